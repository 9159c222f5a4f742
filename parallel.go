package madang

import (
	"math"
	"sync/atomic"

	"github.com/madang-engine/madang/internal/flat"
	"github.com/madang-engine/madang/vmath"
)

// Parallel calls update for each of the objects, on all cores, with the object's index and its local
// transform to change. Destroyed objects are skipped. Keep rotations at length 1.
//
// While it runs, any other use of the scene or its objects panics, and so does listing an object
// twice; update may read shared data and write to what belongs to its index. To allocate nothing,
// make the function once rather than in every frame.
func (s *Scene) Parallel(objects []GameObject, update func(i int, local *vmath.Transform)) {
	s.check()
	s.touched.Grow(len(s.nodes))
	s.placed = flat.Grow(s.placed, len(s.touched))
	s.inParallel, s.edited, s.editor = true, objects, update
	s.anim.SetShared(true)
	defer s.endParallel()
	s.edits.Run(len(objects))
}

func (s *Scene) editRange(from, to int) {
	// Neighbours in the list tend to be neighbours in the scene, and then share one atomic claim.
	for from < to {
		word, claim, end := s.edited[from].slot/64, uint64(0), from
		for ; end < to && s.edited[end].slot/64 == word; end++ {
			if o := s.edited[end]; o.Alive() {
				if o.scene != s || claim&(1<<(o.slot%64)) != 0 {
					s.failure.Store(new("madang: Parallel takes each object once, and only from its own scene"))
					return
				}
				claim |= 1 << (o.slot % 64)
			}
		}
		if claim != 0 && atomic.OrUint64(&s.touched[word], claim)&claim != 0 {
			s.failure.Store(new("madang: Parallel takes each object once"))
			return
		}
		for ; from < end; from++ {
			if o := s.edited[from]; o.Alive() {
				s.editor(from, &s.locals[o.slot])
			}
		}
		// A whole word of objects that depend on nothing is finished now, while it is in the cache.
		if claim == math.MaxUint64 && s.parents[word]|s.children[word] == 0 {
			s.stale[word], s.placed[word] = claim, true
			s.updateLeaves(int(word), int(word)+1)
		}
	}
}

func (s *Scene) endParallel() {
	s.inParallel, s.edited, s.editor = false, nil, nil
	s.anim.SetShared(false)
	for i, word := range s.touched {
		for parents := word & s.parents[i]; parents != 0; parents &= parents - 1 {
			s.invalidate(flat.Lowest(i, parents))
		}
		if !s.placed[i] {
			s.stale[i] |= word
		}
		s.physics.noteMoves(i, word)
	}
	clear(s.touched)
	clear(s.placed)
	if failure := s.failure.Swap(nil); failure != nil {
		panic(*failure)
	}
}
