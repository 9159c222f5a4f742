package madang

import (
	"sync/atomic"

	"github.com/madang-engine/madang/internal/flat"
	"github.com/madang-engine/madang/internal/parallel"
	"github.com/madang-engine/madang/vmath"
)

// worlds keeps world matrices up to date at a cost that follows what moved. The matrices themselves
// lie in the renderer's array, ready for upload.
//
// The descendants of a stale object are stale too. So marking stops at the first stale object on the
// way down, and computing starts from the first fresh one on the way up.
type worlds struct {
	locals   []vmath.Transform
	stale    flat.Set
	parents  flat.Set // objects that have children
	children flat.Set // objects that have a parent, so that moving a root need not read its node
	path     []uint32
	leaves   *parallel.Loop

	inParallel bool
	edits      *parallel.Loop
	edited     []GameObject
	editor     func(int, *vmath.Transform)
	touched    flat.Set
	placed     []bool // by word of touched: its world matrices are up to date
	failure    atomic.Pointer[string]
}

func (s *Scene) startWorlds() {
	s.leaves = parallel.NewLoop(64, s.updateLeaves)
	s.edits = parallel.NewLoop(2048, s.editRange)
}

func (s *Scene) invalidate(top uint32) {
	for slot := top; slot != 0; {
		fresh := !s.stale.Has(slot)
		if fresh {
			s.stale.Add(slot)
			s.physics.noteMove(slot)
		}
		slot = s.following(slot, top, fresh)
	}
}

func (s *Scene) world(slot uint32) vmath.Affine {
	if s.stale.Has(slot) {
		s.path = s.path[:0]
		for above := slot; above != 0 && s.stale.Has(above); above = s.nodes[above].parent {
			s.path = append(s.path, above)
		}
		for i := len(s.path) - 1; i >= 0; i-- {
			s.computeWorld(s.path[i])
			s.stale.Put(s.path[i], false)
		}
	}
	return *s.renderer.World(slot)
}

// computeWorld needs the parent to be fresh.
func (s *Scene) computeWorld(slot uint32) {
	var space *vmath.Affine
	if s.children.Has(slot) {
		n := &s.nodes[slot]
		if space = s.renderer.World(n.parent); n.flags&onBone != 0 {
			space = new(s.freshParentSpace(slot))
		}
	}
	s.renderer.SetWorld(slot, &s.locals[slot], space)
}

// parentSpace returns the matrix from the space of an object's local transform to the world.
func (s *Scene) parentSpace(slot uint32) vmath.Affine {
	if s.nodes[slot].parent == 0 {
		return vmath.Identity
	}
	s.world(s.nodes[slot].parent)
	return s.freshParentSpace(slot)
}

func (s *Scene) freshParentSpace(slot uint32) vmath.Affine {
	n := &s.nodes[slot]
	space := *s.renderer.World(n.parent)
	if n.flags&onBone != 0 {
		return s.boneSpace(slot).Mul(space)
	}
	return space
}

// updateWorlds does the parents in order, which leaves every other object independent of the rest.
func (s *Scene) updateWorlds() {
	moved := 0
	for i := range s.stale {
		for s.stale[i]&s.parents[i] != 0 {
			s.world(flat.Lowest(i, s.stale[i]&s.parents[i]))
		}
		if s.stale[i] != 0 {
			moved++
		}
	}
	if moved < 128 {
		s.updateLeaves(0, len(s.stale))
	} else {
		s.leaves.Run(len(s.stale))
	}
}

// updateLeaves may run beside itself, so it reads the stale set only where it owns the words.
func (s *Scene) updateLeaves(from, to int) {
	for i := from; i < to; i++ {
		for word := s.stale[i]; word != 0; word &= word - 1 {
			s.computeWorld(flat.Lowest(i, word))
		}
		s.stale[i] = 0
	}
}
