package nav

import (
	"math"

	"github.com/madang-engine/madang"
)

// headStart is the system that has the crowd's next phase worked out while the frame is drawn, when most
// cores would stand idle. It runs after all of the game's code, because any call on an agent waits for that work.
type headStart struct {
	world *World
	moved bool // a fixed step has run in this frame
}

func (*headStart) Order() int { return math.MaxInt }

func (h *headStart) FixedTick(*madang.Scene) { h.moved = true }

// FinalTick lets no fixed step come between the work and its phase, as what the game does in one must count at any frame rate.
func (h *headStart) FinalTick(s *madang.Scene) {
	if w := h.world; h.moved && isPhase(w.unstepped+float64(s.Time().FixedStep)) {
		w.crowd().Anticipate()
	}
	h.moved = false
}
