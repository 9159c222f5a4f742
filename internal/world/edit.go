package world

import (
	"sync/atomic"

	"github.com/madang-engine/madang/internal/flat"
	"github.com/madang-engine/madang/vmath"
)

// editor lets many goroutines change transforms while all of them still read the world as it was.
//
// Each object has room for two transforms. An edit goes to the spare one, and at the end one bit
// makes that the present one. The matrix of a loose object is written at once, while it is in the
// cache; whoever reads it meanwhile gets it from the old transform.
type editor struct {
	// Editing is true from BeginEdit to EndEdit.
	Editing bool

	claimed flat.Set // objects that an edit has taken
	moved   flat.Set // those of them that have changed
	toggled flat.Set // those that have begun or ceased to glide
	posed   flat.Set // parents whose bones have
	open    []bool   // from Draft to Close; no set, so that goroutines share no word
}

// BeginEdit comes before the goroutines start. Until EndEdit they may read, Claim, Draft, Close and Keep.
func (w *World) BeginEdit() {
	w.Update()
	slots := len(w.Nodes)
	w.locals[1], w.open = flat.Grow(w.locals[1], slots), flat.Grow(w.open, slots)
	w.claimed.Grow(slots)
	w.moved.Grow(slots)
	w.posed.Grow(slots)
	w.toggled.Grow(slots)
	w.Editing = true
}

// Claim takes some objects, given as one word of a set. It reports whether none had been taken before.
func (w *World) Claim(word uint32, objects uint64) bool {
	return atomic.OrUint64(&w.claimed[word], objects)&objects == 0
}

// Open reports whether an object is between Draft and Close.
func (w *World) Open(slot uint32) bool { return w.open[slot] }

// Close ends the changes to an object's draft.
func (w *World) Close(slot uint32) { w.open[slot] = false }

// CloseAll is Close for those that a panic has left open.
func (w *World) CloseAll() { clear(w.open) }

// Draft returns a copy of a claimed object's transform, to be changed until Close.
func (w *World) Draft(slot uint32) *vmath.Transform {
	w.open[slot] = true
	present := w.side(slot)
	draft := &w.locals[present^1][slot]
	if *draft = w.locals[present][slot]; w.gliders.Has(slot) {
		w.glides[present][slot].carry(draft, w.clock)
	}
	return draft
}

// Drafted returns what Draft has, with the changes since.
func (w *World) Drafted(slot uint32) *vmath.Transform { return &w.locals[w.side(slot)^1][slot] }

// Keep has the drafts of some objects, given as one word of a set, count from EndEdit on.
func (w *World) Keep(word uint32, objects uint64) {
	second, loose := w.second[word], ^(w.heeded[word] | w.children[word])
	launching, gliders := atomic.LoadUint64(&w.launching[word]) != 0, w.gliders[word]
	var moved, toggled uint64
	for ; objects != 0; objects &= objects - 1 {
		slot := flat.Lowest(int(word), objects)
		present, bit := second>>(slot%64)&1, uint64(1)<<(slot%64)
		draft := &w.locals[present^1][slot]
		switch {
		case launching && w.glides[present^1][slot].fresh:
			g := &w.glides[present^1][slot]
			if g.fresh = false; g.moves() != (gliders&bit != 0) {
				toggled |= bit
			}
			if g.moves() && !w.children.Has(slot) && draft.Scale == w.locals[present][slot].Scale {
				moved |= bit // and its matrix can wait, as it cannot have begun to mirror
				continue
			}
		case gliders&bit != 0:
			if !w.keepGlide(slot, draft) {
				continue
			}
		case *draft == w.locals[present][slot]:
			continue
		}
		if moved |= bit; loose&bit != 0 {
			w.Matrices.Items[slot].Set(draft)
			w.setMirrored(slot, mirrors(draft))
		}
	}
	if atomic.OrUint64(&w.moved[word], moved); toggled != 0 {
		atomic.OrUint64(&w.toggled[word], toggled)
	}
}

// EndEdit comes when the goroutines are done.
func (w *World) EndEdit() {
	w.Editing = false
	for i, claimed := range w.claimed {
		if claimed == 0 {
			continue
		}
		moved := w.moved[i]
		w.second[i] ^= moved
		w.gliders[i] ^= w.toggled[i]
		linked := moved & (w.heeded[i] | w.children[i])
		w.altered[i] |= moved & w.gliders[i]
		w.Matrices.Changed[i] |= moved &^ linked &^ w.gliders[i]
		w.noteMoves(i, moved&^linked)
		for linked |= w.posed[i]; linked != 0; linked &= linked - 1 {
			w.Invalidate(flat.Lowest(i, linked))
		}
		w.claimed[i], w.moved[i], w.posed[i], w.launching[i], w.toggled[i] = 0, 0, 0, 0, 0
	}
}
