package madang

import (
	"log/slog"

	"github.com/madang-engine/madang/audio"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/internal/anim"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/world"
)

// Scene is a world of GameObjects, with the assets that they use. It starts with a camera and a sun.
//
// Objects lie in flat arrays by slot, which the renderer shares, so no part of a frame walks the tree.
type Scene struct {
	game     *Game
	renderer *render.Renderer
	anim     *anim.State
	time     Time
	closed   bool
	drawing  bool

	world      world.World
	tags       *Table[string]
	layerNames [LayerCount]string
	doomed     []GameObject

	scripts  scripts
	systems  systems
	tables   []anyTable // those with a listener
	parallel parallelRun

	assets assets
	stage  stage
	canvas canvas

	playheads playheads
}

func newScene(g *Game) (*Scene, error) {
	s := &Scene{game: g, time: Time{Scale: 1, FixedStep: 1.0 / 60}, layerNames: [LayerCount]string{"Default"}}
	s.anim = anim.New()
	s.world.Start(s.boneSpace)
	options := render.Options{World: &s.world, Animation: s.anim, Profiler: g.profiler}
	options.Log = func(message string) { g.config.Logger.Debug(message) }
	var err error
	if s.renderer, err = render.New(g.device, options); err != nil {
		return nil, err
	}
	s.tags = NewTable[string](s, nil)
	s.startScripts()
	s.assets = newAssets(s)
	SystemOf[collisions](s) // now, as the first query may come inside Parallel
	s.startStage()
	return s, nil
}

// checkOpen panics unless the scene may be read.
func (s *Scene) checkOpen() {
	if s.checkGoroutine(); s.closed {
		panic(endedRule)
	}
}

// check panics unless the scene may be changed now.
func (s *Scene) check() {
	if s.checkOpen(); s.world.Editing {
		panic("madang: a function given to Parallel may read the scene, but change only its own object's transform, colour, data and clips")
	}
}

// checkNotDrawing guards what would change batches that the GPU has been told of.
func (s *Scene) checkNotDrawing() {
	if s.drawing {
		panic("madang: Draw must not make or destroy objects, or change how they are rendered")
	}
}

// Time returns the scene's clock.
func (s *Scene) Time() *Time { return &s.time }

// Input returns the keys, mouse and gamepads as they are in this frame. Its bindings outlast the scene.
func (s *Scene) Input() *input.State { return &s.game.input }

// Window returns the game's window.
func (s *Scene) Window() *Window { return &s.game.window }

// Audio returns the mixer, whose listener follows the main camera. Without a sound device it plays in silence.
func (s *Scene) Audio() *audio.Mixer { return s.game.audio() }

// Device returns the GPU, for components that draw. What they make with it is theirs to release.
func (s *Scene) Device() *gfx.Device { return s.game.device }

// Switch ends this scene after the present frame, frees all that it holds, and has setup fill a new one.
func (s *Scene) Switch(setup func(*Scene) error) { s.game.next = setup }

// Quit ends the game after the present frame.
func (s *Scene) Quit() { s.game.done = true }

// Fail ends the game after the present frame, and has Run return err. With nil it does nothing.
func (s *Scene) Fail(err error) { s.game.fail(err) }

// Logger returns that of the game's Config, for a system's warnings.
func (s *Scene) Logger() *slog.Logger { return s.game.config.Logger }

// update runs a frame's game code and brings every world matrix up to date.
func (s *Scene) update(seconds float64) {
	s.time.advance(seconds)
	s.time.FPS = s.game.fps.fps
	s.world.SetClock(s.time.Total)
	s.followClips()
	s.world.MoveBones()
	s.assets.Update()
	s.updateInterface()
	s.tick()
	s.game.profiler.Begin(render.StageTransforms)
	s.world.Update()
}

// close gives every component its OnDestroy, which may still use the scene, and then lets go of it all.
func (s *Scene) close() {
	s.scripts.removeAll()
	s.closeSystems()
	s.closeInterface()
	s.closeStage()
	s.assets.close()
	s.renderer.Close()
	*s = Scene{game: s.game, closed: true}
}
