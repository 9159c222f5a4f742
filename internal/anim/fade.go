package anim

import (
	"sync"
	"sync/atomic"

	"github.com/madang-engine/madang/internal/flat"
)

const (
	// maxTracks is the most clips that one object mixes. Beyond it the oldest, by then faint, is dropped.
	maxTracks = 16
	// With more than manyLinked tracks in Tables.Linked the most is crowdedTracks, and finished fades are swept up.
	manyLinked, crowdedTracks = 1_500_000, 3
	// mostLinked fill a buffer. With that many, a fade is a cut.
	mostLinked = 120 << 20 / 32

	// nothing is a zero track in Tables.Linked, over which any number of others may fade in.
	nothing = 1

	spillBlock = 256
)

// fades hands out the items of Tables.Linked.
//
// While the state is shared, that array must not move and the free list must not change. So goroutines
// count their way down the list, go on into the spill when it runs out, and only flag what they drop.
type fades struct {
	free    []uint32
	deepest int
	swept   float64 // the clock

	anyDropped atomic.Bool
	_          [64]byte // keeps the counter off the cache lines that every goroutine reads
	taken      atomic.Int64
	spillLock  sync.Mutex
	spill      []*[spillBlock]Track // goes on from the end of Tables.Linked
	_          [64]byte
}

func (s *State) linked(index uint32) *Track {
	if int(index) < len(s.Linked.Items) {
		return &s.Linked.Items[index]
	}
	return s.spilled(int(index) - len(s.Linked.Items))
}

func (s *State) editLinked(index uint32) *Track {
	if int(index) < len(s.Linked.Items) {
		s.mark(s.Linked.Changed, index)
		return &s.Linked.Items[index]
	}
	return s.spilled(int(index) - len(s.Linked.Items))
}

func (s *State) spilled(i int) *Track {
	s.spillLock.Lock()
	defer s.spillLock.Unlock()
	for len(s.spill) <= i/spillBlock {
		s.spill = append(s.spill, new([spillBlock]Track))
	}
	return &s.spill[i/spillBlock][i%spillBlock]
}

// keepFading returns what a track that takes the place of t is to fade in over.
func (s *State) keepFading(t *Track) uint32 {
	switch {
	case t.weightAt(s.clock) <= 1e-4: // one that has not begun to show would only crowd out those that do
		return t.from
	case t.clip&trackClip == 0 && t.from == 0:
		return nothing
	case s.linkedInUse()+int(s.taken.Load()) >= mostLinked:
		s.dropOlder(t)
		return 0
	}
	return s.link(t)
}

func (s *State) linkedInUse() int { return len(s.Linked.Items) - len(s.free) }

// link copies a track into Tables.Linked, which may move.
func (s *State) link(t *Track) (index uint32) {
	if s.shared {
		if left := len(s.free) - int(s.taken.Add(1)); left >= 0 {
			index = s.free[left]
		} else {
			index = uint32(len(s.Linked.Items) - 1 - left)
		}
		*s.editLinked(index) = *t
		return index
	}
	if len(s.free) == 0 {
		s.growLinked(0)
	}
	index, s.free = s.free[len(s.free)-1], s.free[:len(s.free)-1]
	*s.Linked.Edit(index) = *t
	return index
}

// growLinked adds some tracks that are in use, and more that are free.
func (s *State) growLinked(used int) {
	end := len(s.Linked.Items) + used
	size := end + max(end/8, 64)
	// Growing stalls a frame, so where many objects fade it is done once, with room for all.
	if slots := len(s.Tracks.Items); end > slots/256 {
		size = max(size, slots+slots/8)
	}
	if end < mostLinked {
		size = min(size, mostLinked+1)
	}
	s.Linked.Grow(size)
	clear(s.Linked.Items[end:]) // maps the memory now, or a later frame would wait for each huge page of it
	s.free = flat.Grow(s.free, size)[:len(s.free)]
	for index := size - 1; index >= end; index-- {
		s.free = append(s.free, uint32(index))
	}
}

// settleFades does what goroutines had to put off.
func (s *State) settleFades() {
	end, left := len(s.Linked.Items), len(s.free)-int(s.taken.Swap(0))
	if s.free = s.free[:max(left, 0)]; left < 0 {
		s.growLinked(-left)
		for i := range -left {
			*s.Linked.Edit(uint32(end + i)) = s.spill[i/spillBlock][i%spillBlock]
		}
		s.spill = nil
	}
	if s.anyDropped.Swap(false) {
		for index := range s.Linked.Changed.All() {
			if t := &s.Linked.Items[index]; t.clip&trackDropped != 0 {
				t.clip &^= trackDropped
				s.release(index)
			}
		}
	}
}

func (s *State) limitFades() {
	if s.deepest = maxTracks; s.linkedInUse() > manyLinked {
		s.deepest = crowdedTracks
	}
	if s.linkedInUse() > mostLinked*3/4 && s.clock > s.swept+1 {
		s.sweep()
	}
}

// sweep frees the tracks under every fade that has ended.
func (s *State) sweep() {
	s.swept = s.clock
	for slot := range uint32(len(s.rigOf)) {
		for layer := 0; s.rigOf[slot] != 0 && layer < s.rig(slot).graph.LayerCount(); layer++ {
			if t := s.head(slot, layer); t.from > nothing && t.weightAt(s.clock) == 1 {
				s.dropOlder(s.editHead(slot, layer))
			}
		}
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
		if t.from == nothing {
			return
		}
		t = s.editLinked(t.from)
	}
}

func (s *State) dropOlder(t *Track) {
	switch {
	case t.from <= nothing:
	case s.shared:
		s.editLinked(t.from).clip |= trackDropped
		raise(&s.anyDropped)
	default:
		s.release(t.from)
	}
	t.from = 0
}

// release frees a track and all that are older.
func (s *State) release(index uint32) {
	for ; index > nothing; index = s.Linked.Items[index].from {
		s.free = append(s.free, index)
	}
}
