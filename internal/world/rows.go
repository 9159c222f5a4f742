package world

import (
	"iter"

	"github.com/madang-engine/madang/internal/flat"
)

// Change is something that can happen to an object, short of its end.
type Change uint8

// The changes.
const (
	Moved Change = iota
	Activated
	Altered // its layer, its parent or its components
	changeCount
)

const pageSize = 1024

// Rows numbers some of the objects from 0 up, without gaps. Where there are none of them it takes a
// pointer for each page of slots.
type Rows struct {
	Slots []uint32 // by row; 0 for one that has been vacated

	pages   []*[pageSize]uint32 // by slot: the row plus one
	world   *World
	gone    func(slot uint32)
	watched bool
	members flat.Set // if it is watched
	changes [changeCount]flat.Queue
}

// AddRows has r follow the world: gone gets each of its objects that is about to be removed, and must
// Vacate its row. If r is watched, it also collects their changes.
func (w *World) AddRows(r *Rows, watched bool, gone func(slot uint32)) {
	r.world, r.watched, r.gone = w, watched, gone
	if w.tables = append(w.tables, r); watched {
		w.watched = append(w.watched, r)
	}
}

// Find returns an object's row, or -1.
func (r *Rows) Find(slot uint32) int {
	if page := int(slot / pageSize); page < len(r.pages) && r.pages[page] != nil {
		return int(r.pages[page][slot%pageSize]) - 1
	}
	return -1
}

// Append gives an object that has no row the next.
func (r *Rows) Append(slot uint32) {
	page := int(slot / pageSize)
	if r.pages = flat.Grow(r.pages, page+1); r.pages[page] == nil {
		r.pages[page] = new([pageSize]uint32)
	}
	r.Slots = flat.Grow(r.Slots, len(r.Slots)+1)
	r.put(len(r.Slots)-1, slot)
	if r.world.listed.Add(slot); r.watched {
		r.members.Grow(int(slot) + 1)
		r.members.Add(slot)
		r.world.heed(slot)
		for i := range r.changes {
			r.changes[i].Grow(int(slot) + 1)
		}
	}
}

func (r *Rows) put(row int, slot uint32) {
	r.Slots[row], r.pages[slot/pageSize][slot%pageSize] = slot, uint32(row)+1
}

// Vacate takes an object out, and leaves a gap where its row was.
func (r *Rows) Vacate(row int) {
	slot := r.Slots[row]
	r.Slots[row], r.pages[slot/pageSize][slot%pageSize] = 0, 0
	if r.watched {
		r.members.Put(slot, false)
		for i := range r.changes {
			r.changes[i].Remove(slot)
		}
	}
}

// Fill moves the last row into a gap, which may be that row itself.
func (r *Rows) Fill(gap int) {
	last := len(r.Slots) - 1
	if gap != last {
		r.put(gap, r.Slots[last])
	}
	r.Slots = r.Slots[:last]
}

// Note records a change to one of r's objects, if r is watched.
func (r *Rows) Note(change Change, slot uint32) {
	if word := slot / 64; int(word) < len(r.members) {
		r.changes[change].AddWord(word, r.members[word]&(1<<(slot%64)))
	}
}

// Pending reports whether Take may yield anything.
func (r *Rows) Pending(change Change) bool { return r.changes[change].Pending() }

// Take yields the objects that have changed in some way since it last did, each once.
func (r *Rows) Take(change Change) iter.Seq[uint32] { return r.changes[change].Drain() }

// Note records a change to an object with all that watch it.
func (w *World) Note(change Change, slot uint32) {
	if w.listed.Has(slot) {
		for _, r := range w.watched {
			r.Note(change, slot)
		}
	}
}

// noteMoves is Note for word i of a set.
func (w *World) noteMoves(i int, slots uint64) {
	if slots&w.listed[i] == 0 {
		return
	}
	for _, r := range w.watched {
		if i < len(r.members) && slots&r.members[i] != 0 {
			r.changes[Moved].AddWord(uint32(i), slots&r.members[i])
		}
	}
}

func (w *World) dropRows(slot uint32) {
	if !w.listed.Has(slot) {
		return
	}
	w.listed.Put(slot, false)
	for _, r := range w.tables {
		if r.Find(slot) >= 0 {
			r.gone(slot)
		}
	}
}
