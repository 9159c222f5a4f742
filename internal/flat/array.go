package flat

import "math/bits"

// Array is a slice that records which items have changed, for whoever keeps a copy of it.
type Array[T any] struct {
	Items   []T
	Changed Set
}

// Grow makes room for count items, which may move them.
func (a *Array[T]) Grow(count int) {
	a.Items = Grow(a.Items, count)
	a.Changed.Grow(count)
}

// Edit returns an item to change.
func (a *Array[T]) Edit(index uint32) *T {
	a.Changed.Add(index)
	return &a.Items[index]
}

// Pool hands out ranges of an array. Sizes are rounded up to one of eight steps in each doubling, and a
// freed range waits for the next request of its size, so no step takes a search.
type Pool[T any] struct {
	Array[T]
	vacant map[int][]uint32
}

// Span is a range of a pool.
type Span struct {
	Start uint32
	Size  int
}

// NewPool returns a pool whose first items stay zero.
func NewPool[T any](reserved int) Pool[T] {
	p := Pool[T]{vacant: map[int][]uint32{}}
	p.Grow(reserved)
	return p
}

// Take returns a range of zeros. Taking again may move the items.
func (p *Pool[T]) Take(size int) Span {
	s, room := Span{uint32(len(p.Items)), size}, roundedSize(size)
	if vacant := p.vacant[room]; len(vacant) > 0 {
		s.Start, p.vacant[room] = vacant[len(vacant)-1], vacant[:len(vacant)-1]
	} else {
		p.Grow(len(p.Items) + room)
	}
	clear(p.EditSpan(s))
	return s
}

// Fits reports whether Take would leave the pool within so many items.
func (p *Pool[T]) Fits(size, most int) bool {
	room := roundedSize(size)
	return len(p.vacant[room]) > 0 || len(p.Items)+room <= most
}

func roundedSize(size int) int {
	step := 1 << max(bits.Len(uint(size))-4, 0)
	return (size + step - 1) &^ (step - 1)
}

// EditSpan returns a range to change.
func (p *Pool[T]) EditSpan(s Span) []T {
	for i := range uint32(s.Size) {
		p.Changed.Add(s.Start + i)
	}
	return p.Items[s.Start:][:s.Size]
}

// Give takes a range back.
func (p *Pool[T]) Give(s Span) {
	if room := roundedSize(s.Size); room > 0 {
		p.vacant[room] = append(p.vacant[room], s.Start)
	}
}

// Heap is a slice that is filled at its end, and now and then closed up.
type Heap[T any] struct {
	Items  []T
	Copied int // items from the start that are as a copy has them, apart from those in Edited
	Edited []int
}

// Edit returns an item to be changed in place.
func (h *Heap[T]) Edit(index int) *T {
	if len(h.Edited) > h.Copied { // copying them all is then less work
		h.Edited, h.Copied = h.Edited[:0], 0
	}
	if index < h.Copied {
		h.Edited = append(h.Edited, index)
	}
	return &h.Items[index]
}

// Take adds items, whose contents are undefined, and returns the index of the first.
func (h *Heap[T]) Take(count int) int {
	start := len(h.Items)
	h.Items = Grow(h.Items, start+count)
	return start
}

// Move copies items to an index that is not above theirs.
func (h *Heap[T]) Move(to, from, count int) {
	if to != from {
		copy(h.Items[to:], h.Items[from:][:count])
		h.Copied = min(h.Copied, to)
	}
}

// Cut drops the items from an index on.
func (h *Heap[T]) Cut(end int) { h.Items, h.Copied = h.Items[:end], min(h.Copied, end) }
