package lod

import "math"

// A candidate is an edge that waits to collapse.
type candidate struct {
	a, b  uint32
	stamp uint32 // the number of collapses when it was priced: it is stale if an end has moved since
	next  uint32 // in its bucket, or in the free list
}

// A rank is a cost on a logarithmic scale.
type rank uint32

const (
	rankShift      = 20
	doubling  rank = 1 << (23 - rankShift)
	ranks     rank = 255 * doubling // infinity and NaN lie beyond
)

func rankOf(cost float32) rank { return rank(math.Float32bits(cost) &^ (1 << 31) >> rankShift) }

// A queue yields the candidates of lowest rank first, in constant time. Entry 0 is unused, so that
// 0 ends a list.
type queue struct {
	buckets [ranks]uint32
	entries []candidate
	free    uint32
	lowest  rank
}

// push drops a candidate that is beyond the last rank.
func (q *queue) push(c candidate, r rank) {
	if r >= ranks {
		return
	}
	slot := q.free
	if slot == 0 {
		slot = uint32(len(q.entries))
		q.entries = append(q.entries, candidate{})
	}
	q.free = q.entries[slot].next
	c.next = q.buckets[r]
	q.entries[slot], q.buckets[r], q.lowest = c, slot, min(q.lowest, r)
}

func (q *queue) pop() (c candidate, r rank, ok bool) {
	for ; q.lowest < ranks; q.lowest++ {
		if slot := q.buckets[q.lowest]; slot != 0 {
			c = q.entries[slot]
			q.buckets[q.lowest] = c.next
			q.entries[slot].next, q.free = q.free, slot
			return c, q.lowest, true
		}
	}
	return c, 0, false
}
