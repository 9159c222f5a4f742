// Package madangtest steps a game in a test, with no window: it injects input, runs frames of
// 1/60 s and compares pictures. The driver's validation is on, and what it reports fails the test.
package madangtest

import (
	"cmp"
	"context"
	"image"
	"log/slog"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/internal/race"
	"github.com/madang-engine/madang/vmath"
)

// FrameTime is the seconds in each frame that Frames runs.
const FrameTime = 1.0 / 60

// Game is a headless game whose errors fail a test.
type Game struct {
	*madang.Game
	t   testing.TB
	log *recorder
}

// Start opens a game, 320×180 unless the config has a size, and closes it when the test ends.
// A benchmark runs without validation. The quality is low unless the config has one, so that a picture
// is the same on every device.
func Start(t testing.TB, config madang.Config, setup func(*madang.Scene) error) *Game {
	t.Helper()
	log := &recorder{t: t}
	_, benchmark := t.(*testing.B)
	config.Width, config.Height = cmp.Or(config.Width, 320), cmp.Or(config.Height, 180)
	config.Quality = cmp.Or(config.Quality, madang.LowQuality)
	config.Headless, config.Debug, config.Logger = true, !benchmark, slog.New(log)
	game, err := madang.Open(config, setup)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(game.Close)
	return &Game{game, t, log}
}

// Frames runs so many frames.
func (g *Game) Frames(count int) {
	for range count {
		if err := g.Step(FrameTime); err != nil {
			g.t.Helper()
			g.t.Fatal(err)
		}
	}
}

// Skip runs so many seconds of frames but draws only the last, which is far quicker on a software
// driver. To the game, its window is minimised until that frame.
func (g *Game) Skip(seconds float64) {
	g.t.Helper()
	width, height := g.Scene().Window().Size()
	g.Send(input.ResizeEvent(0, 0))
	g.Frames(int(math.Round(seconds/FrameTime)) - 1)
	g.Send(input.ResizeEvent(width, height))
	g.Frames(1)
}

// Until runs frames until done reports true, and fails the test if that takes more than so many seconds of the game.
func (g *Game) Until(seconds float64, done func() bool) {
	g.t.Helper()
	for frames := 0; !done(); frames++ {
		if float64(frames)*FrameTime > seconds {
			g.t.Fatalf("still waiting after %g s of the game", seconds)
		}
		g.Frames(1)
	}
}

// Press holds keys down from the next frame on.
func (g *Game) Press(keys ...input.Key) { g.keys(keys, true) }

// Release lets keys go in the next frame.
func (g *Game) Release(keys ...input.Key) { g.keys(keys, false) }

func (g *Game) keys(keys []input.Key, pressed bool) {
	for _, key := range keys {
		g.Send(input.KeyEvent(key, pressed))
	}
}

// Tap runs one frame in which a key is Down and one in which it is Up.
func (g *Game) Tap(key input.Key) {
	g.t.Helper()
	g.Send(input.KeyEvent(key, true), input.KeyEvent(key, false))
	g.Frames(2)
}

// Click moves the mouse to a pixel, and runs one frame in which its left button is Down and one in which it is Up.
func (g *Game) Click(pixel vmath.Vec2) {
	g.t.Helper()
	g.Send(input.MouseMoveEvent(pixel.X, pixel.Y), input.MouseButtonEvent(input.MouseLeft, true), input.MouseButtonEvent(input.MouseLeft, false))
	g.Frames(2)
}

// Picture returns what the last frame drew.
func (g *Game) Picture() *image.NRGBA {
	g.t.Helper()
	picture, err := g.Game.Picture()
	if err != nil {
		g.t.Fatal(err)
	}
	return picture
}

// Allocations returns the mean number of heap allocations in a frame, rounded down, once the game
// has settled, which takes from 25 to 85 frames. The test must not be parallel. Under the race
// detector, which makes calls into the driver allocate, it skips the rest of the test.
func (g *Game) Allocations() int {
	if race.Enabled() {
		g.t.Helper()
		g.t.Skip("allocations cannot be counted under the race detector")
	}
	stockGoroutines()
	g.Frames(5)
	// Each core grows buffers of its own when it first gets work, so more cores settle later.
	// What every frame allocates shows in every count.
	least := g.meanAllocations()
	for recounts := 3; recounts > 0 && least > 0; recounts-- {
		least = min(least, g.meanAllocations())
	}
	return least
}

func (g *Game) meanAllocations() int {
	const frames = 20
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	g.Frames(frames)
	runtime.ReadMemStats(&after)
	return int(after.Mallocs-before.Mallocs) / frames
}

// stockGoroutines fills the runtime's lists of spare goroutines. There is one for each core, so on many
// cores they take hundreds of frames to fill, during which starting a goroutine can allocate.
func stockGoroutines() {
	var all sync.WaitGroup
	release := make(chan struct{})
	for range 128 * runtime.GOMAXPROCS(0) {
		all.Go(func() { <-release })
	}
	close(release)
	all.Wait()
}

// Log returns the warnings and debug messages so far, one to an element.
func (g *Game) Log() []string {
	g.log.mu.Lock()
	defer g.log.mu.Unlock()
	return slices.Clone(g.log.lines)
}

// recorder is a slog.Handler that fails a test on an error and keeps the rest.
type recorder struct {
	t     testing.TB
	mu    sync.Mutex
	lines []string
}

func (r *recorder) Enabled(context.Context, slog.Level) bool { return true }
func (r *recorder) WithAttrs([]slog.Attr) slog.Handler       { return r }
func (r *recorder) WithGroup(string) slog.Handler            { return r }

func (r *recorder) Handle(_ context.Context, record slog.Record) error {
	words := []string{record.Message}
	for attribute := range record.Attrs {
		words = append(words, attribute.String())
	}
	if record.Level >= slog.LevelError {
		r.t.Error(strings.Join(words, " "))
		return nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.lines = append(r.lines, strings.Join(words, " "))
	return nil
}
