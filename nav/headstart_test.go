package nav_test

import (
	"slices"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/nav"
	"github.com/madang-engine/madang/vmath"
)

// shover pushes one agent after another, in each fixed step up to the 240th, and then notes where all are.
type shover struct {
	agents []nav.Agent
	steps  int
	ended  []vmath.Vec3
}

func (s *shover) FixedTick(madang.GameObject) {
	if s.steps++; s.steps < 240 {
		s.agents[s.steps*37%len(s.agents)].Push(v3(1, 0, 0))
	}
	for i := 0; s.steps == 240 && i < len(s.agents); i++ {
		s.ended = append(s.ended, s.agents[i].Position())
	}
}

func TestSteeringBesideTheDrawingChangesNothing(t *testing.T) {
	march := func(fixedStep float32, frame float64, watched bool) []vmath.Vec3 {
		st := field(t, 60).bake()
		game := &shover{agents: st.army(900, 30, v3(-12, 0, -25))}
		send(game.agents, v3(0, 0, 20))
		st.s.New("game").Add(game)
		if st.s.Time().FixedStep = fixedStep; watched {
			st.game.Send(input.ResizeEvent(8, 8))
			st.s.AddPass("watch", madang.AtCompute, madang.PassFunc(func(*madang.View) {
				st.expect(game.agents[len(game.agents)-1].Status() != nav.NoWay, "the last has no way")
			}))
		}
		for game.ended == nil {
			st.must(st.game.Step(frame))
		}
		return game.ended
	}
	for _, fixedStep := range []float32{1.0 / 120, 1.0 / 50} {
		want := march(fixedStep, 1.0/60, false)
		for frame, watched := range map[float64]bool{1.0 / 144: false, 1.0 / 20: true} {
			if !slices.Equal(march(fixedStep, frame, watched), want) {
				t.Errorf("with fixed steps of %v s, frames of %.3f s give another march", fixedStep, frame)
			}
		}
	}
}
