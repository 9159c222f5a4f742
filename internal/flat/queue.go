package flat

import "iter"

// Queue is a set of slots that is walked and emptied at a cost that follows what was put in it.
type Queue struct {
	set     Set
	words   []uint32 // of the set, that have been written to
	written Set      // the same
}

// Grow makes room for slots below count.
func (q *Queue) Grow(count int) {
	q.set.Grow(count)
	q.written.Grow(len(q.set))
}

// AddWord adds some slots, given as one word of a set.
func (q *Queue) AddWord(word uint32, slots uint64) {
	if q.set[word] |= slots; slots != 0 && !q.written.Has(word) {
		q.written.Add(word)
		q.words = append(q.words, word)
	}
}

// Remove takes a slot out.
func (q *Queue) Remove(slot uint32) { q.set.Put(slot, false) }

// Pending reports whether anything has been added since the last Drain.
func (q *Queue) Pending() bool { return len(q.words) > 0 }

// Drain yields the slots and empties q. Nothing may be added meanwhile.
func (q *Queue) Drain() iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for _, i := range q.words {
			for ; q.set[i] != 0; q.set[i] &= q.set[i] - 1 {
				if !yield(Lowest(int(i), q.set[i])) {
					return
				}
			}
		}
		for _, i := range q.words {
			q.written.Put(i, false)
		}
		q.words = q.words[:0]
	}
}
