// Package world holds a scene's objects: their hierarchy, their matrices and what has changed of
// both. It needs no device.
//
// An object is a slot in flat arrays, and slot 0 is no object. Nothing here checks a slot; the
// handles of package madang do.
package world

import (
	"math/bits"

	"github.com/madang-engine/madang/internal/flat"
	"github.com/madang-engine/madang/vmath"
)

// LayerCount is the number of layers.
const LayerCount = 32

// World is all the objects of one scene.
type World struct {
	Nodes       []Node
	Generations []uint32 // odd while a slot is in use
	Names       []string
	Layers      []uint8
	Flags       []Flags
	Roots       [LayerCount]uint32 // the first of each layer's ring
	Count       int

	// Switched holds the objects that have become active or inactive, until the renderer takes them out.
	Switched flat.Set

	used      flat.Set
	firstFree int // no word of used before this one has room
	joinings  uint64
	tables    []*Rows
	watched   []*Rows  // those of them that collect changes
	listed    flat.Set // objects that may have a row in one of those

	matrices
	gliding
	carrying
	editor
}

// Flags is what can be true of an object.
type Flags uint8

// The flags. Those after onBone mean nothing here: they are the scene's.
const (
	SwitchedOff Flags = 1 << iota
	Inactive          // it or an ancestor is switched off
	onBone
	Ordered // it or a descendant has components in the schedule
	Dying   // Destroy has been called on it
	Doomed  // it is under one that is dying
	Unsaved
)

// Has reports whether any of some flags is set.
func (f Flags) Has(flags Flags) bool { return f&flags != 0 }

// Put sets or clears flags.
func (f *Flags) Put(flags Flags, on bool) {
	if *f &^= flags; on {
		*f |= flags
	}
}

// Start readies the zero World, which must not be copied afterwards. bone returns the matrix from a
// socket to the object that has it, and may be called from any goroutine.
func (w *World) Start(bone func(parent uint32, socket Socket) vmath.Affine) {
	w.startMatrices(bone)
	w.Reserve(0)
	w.used.Add(0)
}

// Reserve makes room for count more objects, and reports whether the arrays have grown.
func (w *World) Reserve(count int) bool {
	slots := w.Count + count + 1
	if slots <= len(w.Nodes) {
		return false
	}
	slots = (slots + 63) &^ 63
	w.Nodes, w.Generations, w.Names = flat.Grow(w.Nodes, slots), flat.Grow(w.Generations, slots), flat.Grow(w.Names, slots)
	w.Layers, w.Flags = flat.Grow(w.Layers, slots), flat.Grow(w.Flags, slots)
	w.used.Grow(slots)
	w.listed.Grow(slots)
	w.Switched.Grow(slots)
	w.growMatrices(slots)
	return true
}

// New adds a root of layer 0 at the origin, in room that has been reserved. It takes the lowest free
// slot, so objects that are made together lie in that order whatever has been destroyed before.
func (w *World) New(name string) uint32 {
	for ^w.used[w.firstFree] == 0 {
		w.firstFree++
	}
	slot := uint32(64*w.firstFree + bits.TrailingZeros64(^w.used[w.firstFree]))
	w.used.Add(slot)
	w.Count++
	w.Generations[slot]++
	w.Names[slot], *w.Local(slot) = name, vmath.NoTransform
	w.stale.Add(slot)
	w.link(slot, 0)
	return slot
}

// Remove takes away an object and its descendants. It calls gone for each, children first.
func (w *World) Remove(top uint32, gone func(slot uint32)) {
	for slot := top; ; {
		for w.Nodes[slot].FirstChild != 0 {
			slot = w.Nodes[slot].FirstChild
		}
		parent := w.Nodes[slot].Parent
		gone(slot)
		if w.free(slot); slot == top {
			return
		}
		slot = parent
	}
}

func (w *World) free(slot uint32) {
	w.dropRows(slot)
	w.LeaveBone(slot)
	w.Reseat(slot)
	w.Carried.Put(slot, false)
	w.unlink(slot)
	w.Nodes[slot], w.Names[slot], w.Layers[slot], w.Flags[slot] = Node{}, "", 0, 0
	w.Generations[slot]++
	w.stale.Put(slot, false)
	w.gliders.Put(slot, false)
	w.used.Put(slot, false)
	w.firstFree = min(w.firstFree, int(slot/64))
	w.Count--
}

// SetActive switches an object on or off, and its descendants with it.
func (w *World) SetActive(slot uint32, active bool) {
	w.Flags[slot].Put(SwitchedOff, !active)
	w.spreadActivity(slot)
}

func (w *World) spreadActivity(top uint32) {
	for slot := top; slot != 0; {
		flags := &w.Flags[slot]
		off := flags.Has(SwitchedOff) || w.Flags[w.Nodes[slot].Parent].Has(Inactive)
		changed := off != flags.Has(Inactive)
		if changed {
			flags.Put(Inactive, off)
			w.Switched.Add(slot)
			w.Note(Activated, slot)
		}
		slot = w.Following(slot, top, changed)
	}
}
