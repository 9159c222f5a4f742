package madang

import (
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

	// Passes has the time of each stage of a frame while profiling is on. The GPU's is a frame or two old.
	Passes [render.PassCount]PassTime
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
	held, calls, profiler := s.renderer.Stats(), s.game.device.Stats(), s.game.profiler
	stats := Stats{
		Objects: s.world.Count, Instances: held.Instances, Batches: held.Batches,
		Draws: calls.Draws, Dispatches: calls.Dispatches, GPUMemory: s.game.device.Info().Memory,
	}
	for pass := range render.PassCount {
		stats.Passes[pass] = PassTime{pass.String(), profiler.CPU[pass], profiler.GPU[pass]}
	}
	return stats
}
