// Package flat holds the tools of storage by slot number: sets of slots, slices that grow and a sort.
package flat

import (
	"iter"
	"math/bits"
	"sync/atomic"
)

// Set holds one bit for each slot. Goroutines may share one if each keeps to its own words of 64 slots.
type Set []uint64

// Grow makes room for slots below count.
func (s *Set) Grow(count int) { *s = Grow(*s, (count+63)/64) }

// Has reports whether slot is in s.
func (s Set) Has(slot uint32) bool { return s[slot/64]&(1<<(slot%64)) != 0 }

// Add puts slot in s.
func (s Set) Add(slot uint32) { s[slot/64] |= 1 << (slot % 64) }

// AddShared is Add for goroutines that may be adding to the same word.
func (s Set) AddShared(slot uint32) {
	if word, bit := &s[slot/64], uint64(1)<<(slot%64); atomic.LoadUint64(word)&bit == 0 {
		atomic.OrUint64(word, bit)
	}
}

// Put adds slot to s, or removes it.
func (s Set) Put(slot uint32, in bool) {
	if in {
		s.Add(slot)
	} else {
		s[slot/64] &^= 1 << (slot % 64)
	}
}

// All yields the slots in rising order.
func (s Set) All() iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(Lowest(i, word)) {
					return
				}
			}
		}
	}
}

// Lowest returns the lowest slot in word i of a set.
func Lowest(i int, word uint64) uint32 { return uint32(i*64 + bits.TrailingZeros64(word)) }

// Grow returns items with at least count elements; the new ones are zero. It doubles small slices,
// where append would copy a million elements five times over, and adds a quarter to large ones.
func Grow[T any](items []T, count int) []T {
	if count <= cap(items) {
		return items[:max(count, len(items))]
	}
	room := 2 * cap(items)
	if cap(items) >= 1<<20 {
		room = cap(items) + cap(items)/4
	}
	grown := make([]T, count, max(count, room))
	preferHugePages(grown[:cap(grown)])
	copy(grown, items)
	return grown
}
