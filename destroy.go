package madang

import "fmt"

// maxRespawns is how often OnDestroy may replace what is being destroyed before it is taken to go on for ever.
const maxRespawns = 16

// Destroy removes o and its descendants at once. Their components get OnDestroy first, parents
// before children, while all of them can still be used; a descendant that an OnDestroy moves elsewhere
// lives on. Destroy does nothing if o is already destroyed, and panics if each OnDestroy adds another to them.
func (o GameObject) Destroy() {
	if !o.Alive() || o.node().flags&dying != 0 {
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
	if !o.Alive() {
		return
	}
	for slot := o.slot; ; {
		for s.nodes[slot].firstChild != 0 {
			slot = s.nodes[slot].firstChild
		}
		parent := s.nodes[slot].parent
		s.free(slot)
		if slot == o.slot {
			return
		}
		slot = parent
	}
}

// warnOfDestruction removes the components under top, and reports whether there were any and top is still alive.
func (s *Scene) warnOfDestruction(top uint32) bool {
	s.nodes[top].flags |= dying
	first := len(s.doomed) // a Destroy inside OnDestroy stacks its objects on top of these
	for slot := top; slot != 0; slot = s.following(slot, top, true) {
		if s.nodes[slot].flags |= doomed; s.nodes[slot].scripts != 0 {
			s.doomed = append(s.doomed, s.object(slot))
		}
	}
	last, root := len(s.doomed), s.object(top)
	for i := first; i < last; i++ {
		if o := s.doomed[i]; o.Alive() && s.nodes[o.slot].flags&doomed != 0 {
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
		was := s.nodes[slot].flags&doomed != 0
		s.nodes[slot].flags.put(doomed, false)
		slot = s.following(slot, top, was)
	}
}

func (s *Scene) free(slot uint32) {
	s.leaveBone(slot)
	s.forgetCollider(slot)
	s.unlink(slot)
	s.renderer.Clear(slot)
	s.anim.Bind(slot, nil)
	s.nodes[slot] = node{}
	s.generations[slot]++
	s.names[slot] = ""
	s.stale.Put(slot, false)
	s.freeSlots = append(s.freeSlots, slot)
	s.count--
}
