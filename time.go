package madang

import (
	"time"

	"github.com/madang-engine/madang/internal/clock"
)

// Now reads the monotonic clock by which Run times frames. Unlike time.Now, it is finer than a
// millisecond on Windows too.
func Now() time.Duration { return clock.Now() }

// MaxDelta is the most real time, in seconds, that one frame counts. After a longer pause the game
// goes on from where it was.
const MaxDelta = 0.25

// MaxFixedSteps is the most fixed steps in one frame. Time beyond them is dropped.
const MaxFixedSteps = 16

// Time is a scene's clock, in seconds. Set Scale and FixedStep; the engine sets the rest.
type Time struct {
	Scale     float32 // 1 at first; 0 pauses ticks' time and all animation
	FixedStep float32 // 1/60 at first

	Delta         float32 // scaled time since the last frame; inside FixedTick, FixedStep
	UnscaledDelta float32
	Total         float64 // scaled time since the scene began
	UnscaledTotal float64
	Frame         int // frames of this scene before the present one
	FPS           int // frames in the last whole second

	frameDelta float32
	fixedSteps int
	unstepped  float64 // scaled time that no fixed step has covered yet
}

// FixedFraction returns how far the frame is past the last fixed step, from 0 to 1 of a step. What
// moves in fixed steps looks smooth if it is drawn that far between its last two places.
func (t *Time) FixedFraction() float32 { return min(float32(t.unstepped)/t.FixedStep, 1) }

func (t *Time) advance(seconds float64) {
	if !(t.Scale >= 0 && t.FixedStep > 0) {
		panic("madang: Time.Scale must not be negative, and Time.FixedStep must be positive")
	}
	seconds = min(seconds, MaxDelta)
	scaled, step := seconds*float64(t.Scale), float64(t.FixedStep)
	t.UnscaledDelta, t.Delta, t.frameDelta = float32(seconds), float32(scaled), float32(scaled)
	t.UnscaledTotal += seconds
	t.Total += scaled

	// The slack keeps frames that are as long as the step from getting none and then two.
	t.unstepped += scaled
	steps := int(t.unstepped/step + 1e-4)
	t.unstepped = max(t.unstepped-float64(steps)*step, 0)
	t.fixedSteps = min(steps, MaxFixedSteps)
}

// fpsCounter counts the frames in each second of real time.
type fpsCounter struct {
	frames  int
	elapsed float64
	fps     int
}

// count reports whether a second has ended.
func (c *fpsCounter) count(seconds float64) bool {
	c.frames++
	if c.elapsed += seconds; c.elapsed < 1-1e-6 {
		return false
	}
	*c = fpsCounter{fps: int(float64(c.frames)/c.elapsed + 0.5)}
	return true
}
