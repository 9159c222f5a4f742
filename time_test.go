package madang_test

import (
	"math"
	"testing"

	"github.com/madang-engine/madang"
)

type timeStepCounter struct {
	steps int
	delta float32
}

func (c *timeStepCounter) FixedTick(o madang.GameObject) {
	c.steps++
	c.delta = o.Scene().Time().Delta
}

func TestTime(t *testing.T) {
	g, _ := startGame(t)
	counter := func(s *madang.Scene) *timeStepCounter {
		c := &timeStepCounter{}
		s.New("counter").Add(c)
		return c
	}
	inNewScene(t, g, "a pause of a minute is clamped", func(t *testing.T, s *madang.Scene) {
		c, clock := counter(s), s.Time()
		check(g.Step(60))
		expectEqual(t, "Delta", clock.Delta, madang.MaxDelta)
		expectEqual(t, "the fixed steps", c.steps, 15)
		clock.Scale, c.steps = 10, 0
		check(g.Step(60))
		expectEqual(t, "Delta", clock.Delta, 10*madang.MaxDelta)
		expectEqual(t, "UnscaledDelta", clock.UnscaledDelta, madang.MaxDelta)
		expectEqual(t, "the fixed steps", c.steps, madang.MaxFixedSteps)
		clock.Scale, c.steps = 1, 0
		g.Frames(1)
		expectEqual(t, "the fixed steps afterwards", c.steps, 1)
	})
	inNewScene(t, g, "fixed steps follow the clock and not the frames", func(t *testing.T, s *madang.Scene) {
		c := counter(s)
		for frame := range 120 {
			g.Frames(1)
			expectEqual(t, "the steps at 60 frames a second", c.steps, frame+1)
		}
		s.Time().FixedStep, c.steps = 0.02, 0
		for range 2 * 144 {
			check(g.Step(1.0 / 144))
		}
		expectEqual(t, "the steps in 2 s", c.steps, 100)
		expectEqual(t, "Delta in FixedTick", c.delta, 0.02)
		expectEqual(t, "Delta after it", s.Time().Delta, 1.0/144)
		expectEqual(t, "FPS", s.Time().FPS, 144)
		expectEqual(t, "Frame", s.Time().Frame, 120+2*144)
		expectEqual(t, "Total", math.Round(s.Time().Total*1e6), 4e6)
	})
	inNewScene(t, g, "a scale of 0 stops the clock and not the ticks", func(t *testing.T, s *madang.Scene) {
		c, ticks := counter(s), 0
		s.New("menu").OnTick(func(madang.GameObject) { ticks++ })
		s.Time().Scale = 0
		g.Frames(3)
		expectEqual(t, "the ticks and fixed steps", [2]int{ticks, c.steps}, [2]int{3, 0})
		expectEqual(t, "Total", s.Time().Total, 0)
		expectEqual(t, "UnscaledTotal", math.Round(s.Time().UnscaledTotal*60), 3)
	})
}
