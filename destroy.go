package madang

import (
	"fmt"

	"github.com/madang-engine/madang/internal/world"
)

// maxRespawns is how often OnDestroy may replace what is being destroyed before it is taken to go on for ever.
const maxRespawns = 16

// Destroy removes o and its descendants at once. Their components get OnDestroy first, parents
// before children, while all of them can still be used; a descendant that an OnDestroy moves elsewhere
// lives on. Destroy does nothing if o is already destroyed, and panics if each OnDestroy adds another to them.
func (o GameObject) Destroy() {
	if !o.Alive() || o.change().Flags[o.slot].Has(world.Dying) {
		return
	}
	s := o.scene
	s.checkNotDrawing()
	// OnDestroy may rearrange the tree, so look again until a walk finds nobody left to tell.
	for round := 1; s.warnOfDestruction(o.slot); round++ {
		if round > maxRespawns {
			panic(fmt.Sprintf("madang: %q cannot be destroyed while OnDestroy keeps adding components to it or its descendants", o.Name()))
		}
	}
	if o.Alive() {
		s.world.Remove(o.slot, s.clearLook)
	}
}

// warnOfDestruction removes the components under top, and reports whether there were any and top is still alive.
func (s *Scene) warnOfDestruction(top uint32) bool {
	s.world.Flags[top] |= world.Dying
	first := len(s.doomed) // a Destroy inside OnDestroy stacks its objects on top of these
	for slot := range s.world.Tree(top) {
		if s.world.Flags[slot] |= world.Doomed; s.scripts.on(slot) != nil {
			s.doomed = append(s.doomed, s.object(slot))
		}
	}
	last, root := len(s.doomed), s.object(top)
	for i := first; i < last; i++ {
		if o := s.doomed[i]; o.Alive() && s.world.Flags[o.slot].Has(world.Doomed) {
			o.removeComponents()
		}
	}
	s.doomed = s.doomed[:first]
	return last > first && root.Alive()
}

// reprieve takes an object that has moved out of the destruction that is under way. If it is still
// under the dying object, Destroy's next look finds it.
func (s *Scene) reprieve(top uint32) {
	for slot := top; slot != 0; {
		was := s.world.Flags[slot].Has(world.Doomed)
		s.world.Flags[slot].Put(world.Doomed, false)
		slot = s.world.Following(slot, top, was)
	}
}
