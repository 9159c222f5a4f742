package anim

import (
	"sync"
	"sync/atomic"

	"github.com/madang-engine/madang/internal/flat"
)

const (
	// maxTracks is the most clips that one object mixes. Beyond it the oldest, by then faint, is dropped.
	maxTracks = 16
	// With more than manyFading older tracks in a scene the most is crowdedTracks, which keeps those of
	// a million objects within one buffer.
	manyFading, crowdedTracks = 1_500_000, 3

	spillBlock = 256
)

// fades hands out the items of Tables.Fading.
//
// While the state is shared, that array must not move and the free list must not change. So goroutines
// count their way down the list, go on into the spill when it runs out, and only flag what they drop.
type fades struct {
	free    []uint32
	deepest int

	anyDropped atomic.Bool
	_          [64]byte // keeps the counter off the cache lines that every goroutine reads
	taken      atomic.Int64
	spillLock  sync.Mutex
	spill      []*[spillBlock]Track // goes on from the end of Tables.Fading
	_          [64]byte
}

// older returns a track that a newer one fades in over.
func (s *State) older(index uint32) *Track {
	if int(index) < len(s.Fading.Items) {
		return &s.Fading.Items[index]
	}
	return s.spilled(int(index) - len(s.Fading.Items))
}

func (s *State) editOlder(index uint32) *Track {
	if int(index) < len(s.Fading.Items) {
		s.mark(s.Fading.Changed, index)
		return &s.Fading.Items[index]
	}
	return s.spilled(int(index) - len(s.Fading.Items))
}

func (s *State) spilled(i int) *Track {
	s.spillLock.Lock()
	defer s.spillLock.Unlock()
	for len(s.spill) <= i/spillBlock {
		s.spill = append(s.spill, new([spillBlock]Track))
	}
	return &s.spill[i/spillBlock][i%spillBlock]
}

func (s *State) keepFading(t *Track) (index uint32) {
	if s.shared {
		if left := len(s.free) - int(s.taken.Add(1)); left >= 0 {
			index = s.free[left]
		} else {
			index = uint32(len(s.Fading.Items) - 1 - left)
		}
		*s.editOlder(index) = *t
		return index
	}
	if len(s.free) == 0 {
		s.growFading(0)
	}
	index, s.free = s.free[len(s.free)-1], s.free[:len(s.free)-1]
	*s.Fading.Edit(index) = *t
	return index
}

// growFading adds some tracks that are in use, and more that are free.
func (s *State) growFading(used int) {
	end := len(s.Fading.Items) + used
	size := end + max(end/8, 64)
	// Growing stalls a frame, so where many objects fade it is done once, with room for all.
	if slots := len(s.Tracks.Items); end > slots/256 {
		size = max(size, slots+slots/8)
	}
	s.Fading.Grow(size)
	s.free = flat.Grow(s.free, size)[:len(s.free)]
	for index := size - 1; index >= end; index-- {
		s.free = append(s.free, uint32(index))
	}
}

// settleFades does what goroutines had to put off.
func (s *State) settleFades() {
	end, left := len(s.Fading.Items), len(s.free)-int(s.taken.Swap(0))
	if s.free = s.free[:max(left, 0)]; left < 0 {
		s.growFading(-left)
		for i := range -left {
			*s.Fading.Edit(uint32(end + i)) = s.spill[i/spillBlock][i%spillBlock]
		}
		s.spill = nil
	}
	if s.anyDropped.Swap(false) {
		for index := range s.Fading.Changed.All() {
			if t := &s.Fading.Items[index]; t.clip&trackDropped != 0 {
				t.clip &^= trackDropped
				s.release(index)
			}
		}
	}
}

func (s *State) limitFades() {
	if s.deepest = maxTracks; len(s.Fading.Items)-len(s.free) > manyFading {
		s.deepest = crowdedTracks
	}
}

// dropFaded frees the tracks that no longer show. Doing so only when an object's tracks change anyway
// means that the end of a fade costs nothing.
func (s *State) dropFaded(t *Track) {
	for depth := 2; t.from != 0; depth++ {
		if t.weightAt(s.clock) == 1 || depth == s.deepest {
			s.dropOlder(t)
			return
		}
		t = s.editOlder(t.from)
	}
}

func (s *State) dropOlder(t *Track) {
	switch {
	case t.from == 0:
	case s.shared:
		s.editOlder(t.from).clip |= trackDropped
		raise(&s.anyDropped)
	default:
		s.release(t.from)
	}
	t.from = 0
}

// release frees a track and all that are older.
func (s *State) release(index uint32) {
	for ; index != 0; index = s.Fading.Items[index].from {
		s.free = append(s.free, index)
	}
}
