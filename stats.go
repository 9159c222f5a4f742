package madang

import (
	"slices"
	"time"

	"github.com/madang-engine/madang/internal/render"
)

// Stats is what a scene holds and what its last frame cost.
type Stats struct {
	Objects    int
	Instances  int // objects with a render component
	Batches    int // groups of those that are drawn together
	Draws      int
	Dispatches int
	GPUMemory  int // bytes

	// Passes has the time of each stage of a frame while profiling is on, in order. The GPU's is a frame or
	// two old. Callers may share the slice, so it must not be changed.
	Passes []PassTime
}

// PassTime is the cost of one stage of a frame.
type PassTime struct {
	Name     string
	CPU, GPU time.Duration
}

// SetProfiling switches the timing of passes on or off. It outlasts the scene.
// Passes are also timed while the overlay is open.
func (s *Scene) SetProfiling(on bool) {
	s.game.overlay.profiling, s.game.profiler.Enabled = on, on || s.game.overlay.Open
}

// Stats returns the present figures.
func (s *Scene) Stats() Stats {
	s.checkOpen()
	stats := s.counts()
	stats.Passes = s.passTimes()
	return stats
}

func (s *Scene) counts() Stats {
	held, calls := s.renderer.Stats(), s.game.device.Stats()
	return Stats{
		Objects: s.world.Count, Instances: held.Instances, Batches: held.Batches,
		Draws: calls.Draws, Dispatches: calls.Dispatches, GPUMemory: s.game.device.Info().Memory,
	}
}

// passTimes never changes a slice that it has returned, and makes a new one only when the times differ.
func (s *Scene) passTimes() []PassTime {
	s.game.shared.Lock() // Stats may be called inside Parallel
	defer s.game.shared.Unlock()
	st := &s.stage
	if st.times = s.appendPassTimes(st.times[:0]); !slices.Equal(st.times, st.reported) {
		st.reported = slices.Clone(st.times)
	}
	return st.reported
}

func (s *Scene) appendPassTimes(times []PassTime) []PassTime {
	add := func(names ...string) {
		for _, name := range names {
			if !slices.ContainsFunc(times, func(t PassTime) bool { return t.Name == name }) {
				times = append(times, PassTime{name, s.game.profiler.CPU[name], s.game.profiler.GPU[name]})
			}
		}
	}
	add(render.StageTick, render.StageTransforms, render.StageUpload)
	for _, e := range s.renderer.Passes() {
		add(e.Parts...)
		add(e.Name)
	}
	add(render.StageInterface)
	return times
}
