package madang

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"os"
	"sync"

	"github.com/madang-engine/madang/audio"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/internal/goroutine"
	"github.com/madang-engine/madang/internal/lod"
	"github.com/madang-engine/madang/internal/platform"
	"github.com/madang-engine/madang/internal/platform/native"
	"github.com/madang-engine/madang/internal/render"
)

var errClosed = errors.New("the game is closed")

// Game is a window, a device and the scene that runs on them. [Run] makes one and steps it by the
// clock; tests, tools and benchmarks step it themselves.
type Game struct {
	config   Config
	window   Window
	device   *gfx.Device
	profiler *render.Profiler
	screen   renderTarget
	scene    *Scene
	overlay  Overlay
	kinds    *kinds
	cache    *lod.Cache
	quality  Quality           // that each scene starts with
	settings map[string][]byte // the files of a game that keeps them in memory

	input   input.State
	events  []input.Event
	mixer   *audio.Mixer
	speaker platform.Speaker
	fps     fpsCounter

	next     func(*Scene) error // sets up the scene to switch to
	switched bool               // in the last step
	done     bool
	err      error

	turn   goroutine.Turn
	shared sync.Mutex // for what a function given to Parallel may set: err and mixer
}

// Open starts a game and has setup fill its first scene. Unless the game is headless, every call
// must come from the goroutine that opened it, which on macOS must be main's. A headless game can be
// handed on between steps.
func Open(config Config, setup func(*Scene) error) (*Game, error) {
	if setup == nil {
		panic("madang: a game needs a setup function, and this one is nil")
	}
	config, err := config.withDefaults()
	if err != nil {
		return nil, err
	}
	g := &Game{config: config, cache: config.levelCache()}
	if turn := g.hold(); config.Headless {
		defer turn.End()
	}
	if g.window, err = openWindow(config); err != nil {
		return nil, err
	}
	g.window.check = g.check
	g.input.Guard(g.check)
	options := gfx.Options{Surface: g.window.native.Surface(), Backend: config.Backend, GPU: config.GPU}
	if config.Debug {
		options.Debug = func(message string) { config.Logger.Error(message) }
	}
	if g.device, err = gfx.Open(options); err != nil {
		g.window.native.Close()
		return nil, err
	}
	for _, gpu := range g.device.GPUs() {
		if gpu.Err != nil {
			config.Logger.Warn("going on with the next GPU", "skipped", gpu.Name, "cause", gpu.Err)
		}
	}
	g.chooseQuality(config.Quality)
	g.profiler = render.NewProfiler(g.device)
	g.kinds = builtInKinds(g)
	if err := g.begin(setup); err != nil {
		g.Close()
		return nil, err
	}
	return g, nil
}

// begin ends the present scene, if there is one, before it sets up the next.
func (g *Game) begin(setup func(*Scene) error) (err error) {
	g.endScene()
	if g.scene, err = newScene(g); err != nil {
		return err
	}
	for _, define := range everywhere {
		define(g.scene)
	}
	g.fail(setup(g.scene))
	g.scene.endSetup()
	return g.err
}

func (g *Game) endScene() {
	if g.scene != nil {
		g.scene.close()
		g.scene = nil
	}
	if g.mixer != nil {
		g.mixer.StopAll()
	}
}

// Scene returns the scene that is running.
func (g *Game) Scene() *Scene { return g.scene }

// Done reports whether the window has been closed, the scene has quit or a step has failed.
func (g *Game) Done() bool { return g.done || g.err != nil }

// Send queues events for the next step, as if they came from the window. input.ResizeEvent resizes
// a headless game.
func (g *Game) Send(events ...input.Event) {
	if g.window.headless != nil {
		g.window.headless.Send(events...)
	} else {
		g.events = append(g.events, events...)
	}
}

// Step runs one frame, so many seconds after the last: input, ticks, transforms, cameras. It returns
// when the GPU has the frame, not when it has finished it. After an error it only returns that again.
func (g *Game) Step(seconds float64) error {
	if !(seconds >= 0) {
		panic("madang: a step cannot go back in time")
	}
	defer g.hold().End()
	if g.switched = false; g.err != nil {
		return g.err
	}
	g.profiler.Begin(render.StageTick)
	if g.fps.count(seconds) {
		g.window.showFPS(g.fps.fps)
	}
	if g.poll() {
		seconds = min(seconds, 1.0/60)
	}
	s := g.scene
	s.update(seconds)
	g.listen(seconds)
	g.fail(g.draw())
	s.time.Frame++

	if setup := g.next; setup != nil && !g.Done() {
		g.next, g.switched = nil, true
		g.fail(g.begin(setup))
	}
	return g.err
}

func (g *Game) fail(err error) {
	g.shared.Lock()
	defer g.shared.Unlock()
	if g.err == nil {
		g.err = err
	}
}

// poll advances the input, and reports whether the window held the game up.
func (g *Game) poll() (heldUp bool) {
	g.window.native.SetTextInput(g.input.TextRequest())
	g.events = g.window.native.Poll(g.events)
	for _, e := range g.events {
		g.done = g.done || e.Kind == platform.CloseRequest
		heldUp = heldUp || e.Kind == platform.Resumed
	}
	g.input.Advance(g.events)
	g.events = g.events[:0]
	return heldUp
}

// audio opens the sound device when a game first asks for sound.
func (g *Game) audio() *audio.Mixer {
	g.shared.Lock()
	defer g.shared.Unlock()
	if g.mixer == nil {
		g.mixer = audio.NewMixer(audio.DefaultVoices)
		if !g.config.Headless {
			var err error
			if g.speaker, err = native.OpenSpeaker(g.mixer.Mix); err != nil {
				g.speaker = nil
				g.config.Logger.Warn("going on without sound", "cause", err)
			}
		}
	}
	return g.mixer
}

func (g *Game) listen(seconds float64) {
	if g.mixer == nil {
		return
	}
	if camera := g.scene.Camera(); camera != nil {
		g.mixer.SetListener(camera.Object().World())
	}
	if g.speaker == nil {
		g.mixer.Skip(float32(seconds))
	}
}

func (g *Game) draw() error {
	var shown *gfx.Texture
	if width, height := g.window.Size(); width > 0 && height > 0 {
		if err := g.screen.fit(g.device, width, height, g.config.RawColor); err != nil {
			return err
		}
		if err := g.scene.draw(&g.screen); err != nil {
			return err
		}
		g.profiler.Begin(render.StageInterface)
		if err := g.drawInterface(); err != nil {
			return err
		}
		shown = g.screen.color
	}
	g.profiler.EndFrame()
	return g.device.Submit(shown, g.window.vsync)
}

// Picture waits for the GPU and returns what the last step drew.
func (g *Game) Picture() (*image.NRGBA, error) {
	defer g.hold().End()
	if g.device == nil {
		return nil, errClosed
	}
	if g.screen.color == nil {
		return nil, errors.New("nothing has been drawn yet")
	}
	return g.screen.color.Image()
}

// SavePicture writes Picture to a PNG file.
func (g *Game) SavePicture(path string) error {
	picture, err := g.Picture()
	if err != nil {
		return err
	}
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o666)
}

// Close ends the scene and frees the device and the window. It does nothing the second time.
func (g *Game) Close() {
	defer g.hold().End()
	if g.device == nil {
		return
	}
	g.endScene()
	if g.speaker != nil {
		g.speaker.Close()
	}
	g.device.Close()
	g.window.native.Close()
	g.device, g.done = nil, true
	g.fail(errClosed)
}
