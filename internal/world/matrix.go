package world

import (
	"sync/atomic"

	"github.com/madang-engine/madang/internal/flat"
	"github.com/madang-engine/madang/internal/parallel"
	"github.com/madang-engine/madang/vmath"
)

// matrices keeps world matrices up to date at a cost that follows what moved.
//
// The descendants of a stale object are stale too. So marking stops at the first stale object on the
// way down, and computing starts from the first fresh one on the way up.
type matrices struct {
	// Matrices is up to date after Update, but for carried objects and gliders. The renderer uploads it as it lies.
	Matrices flat.Array[vmath.Affine]
	// Mirrored holds the objects whose matrix mirrors, and Flipped those for which that has changed,
	// until the renderer takes them out.
	Mirrored, Flipped flat.Set

	locals   [2][]vmath.Transform // the second is empty until the first Edit
	second   flat.Set             // objects whose present transform is in the second
	stale    flat.Set
	parents  flat.Set // objects that have children
	heeded   flat.Set // those of them with one that must be told when they move
	children flat.Set // objects that have a parent, so that moving a root need not read its node
	path     []uint32
	leaves   *parallel.Loop
}

func (w *World) startMatrices(bone func(uint32, Socket) vmath.Affine) {
	w.leaves, w.bone = parallel.NewLoop(64, w.updateLeaves), bone
}

func (w *World) growMatrices(slots int) {
	w.Matrices.Grow(slots)
	w.locals[0] = flat.Grow(w.locals[0], slots)
	if w.locals[1] != nil {
		w.locals[1] = flat.Grow(w.locals[1], slots)
	}
	if w.glides[0] != nil {
		w.makeGlides()
	}
	for _, set := range [...]*flat.Set{&w.Mirrored, &w.Flipped, &w.second, &w.stale, &w.parents, &w.heeded, &w.children, &w.Carried, &w.reseated, &w.unsure, &w.gliders, &w.launching, &w.altered} {
		set.Grow(slots)
	}
}

// Local returns what is stored of an object's transform, which is behind Present if it is a loose glider.
func (w *World) Local(slot uint32) *vmath.Transform { return &w.locals[w.side(slot)][slot] }

// Invalidate notes that an object has moved, and its descendants with it.
func (w *World) Invalidate(top uint32) {
	w.Reseat(top)
	w.spreadMove(top)
}

func (w *World) spreadMove(top uint32) {
	for slot := top; slot != 0; {
		fresh := !w.stale.Has(slot)
		if fresh {
			w.stale.Put(slot, !w.Carried.Has(slot))
			w.Note(Moved, slot)
		}
		if slot == top && !w.heeded.Has(slot) {
			return
		}
		slot = w.Following(slot, top, fresh && w.heeded.Has(slot))
	}
}

// InvalidateChildren is Invalidate for what may hang on the bones of an object whose pose has changed.
// Within Edit, any goroutine may call it for the object that it is editing.
func (w *World) InvalidateChildren(slot uint32) {
	switch {
	case !w.heeded.Has(slot):
	case w.Editing:
		w.posed.AddShared(slot)
	default:
		w.spreadMove(slot)
	}
}

// Matrix returns an object's world matrix. Within Edit it is the one from before.
func (w *World) Matrix(slot uint32) vmath.Affine {
	switch {
	case w.stale.Has(slot):
		w.Refresh(slot)
	case w.Carried.Has(slot):
		return w.Present(slot).Affine().Mul(w.ParentSpace(slot))
	case w.Editing && w.loose(slot), w.gliders.Has(slot) && !w.children.Has(slot):
		return w.Present(slot).Affine()
	}
	return w.Matrices.Items[slot]
}

// Kept returns an object's world matrix where it lies, or else works it out into spare. It is not for use within Edit.
func (w *World) Kept(slot uint32, spare *vmath.Affine) *vmath.Affine {
	if i := slot / 64; (w.stale[i]|w.Carried[i]|w.gliders[i])>>(slot%64)&1 == 0 {
		return &w.Matrices.Items[slot]
	}
	*spare = w.Matrix(slot)
	return spare
}

// Refresh brings an object's matrix up to date, so that its next move is noted.
func (w *World) Refresh(slot uint32) {
	for w.Carried.Has(slot) {
		slot = w.Nodes[slot].Parent
	}
	if !w.stale.Has(slot) {
		return
	}
	w.path = append(w.path[:0], slot)
	for w.children.Has(slot) && w.stale.Has(w.Nodes[slot].Parent) {
		slot = w.Nodes[slot].Parent
		w.path = append(w.path, slot)
	}
	for i := len(w.path) - 1; i >= 0; i-- {
		w.compute(w.path[i])
		w.stale.Put(w.path[i], false)
		w.Matrices.Changed.Add(w.path[i])
	}
}

// loose reports whether an object has no parent and is not heeded, so that its matrix depends on its own
// transform alone, and no other that is kept on it.
func (w *World) loose(slot uint32) bool { return !w.heeded.Has(slot) && !w.children.Has(slot) }

// compute needs the parent to be fresh.
func (w *World) compute(slot uint32) {
	m := &w.Matrices.Items[slot]
	if w.gliders.Has(slot) {
		m.Set(new(w.Present(slot)))
	} else {
		m.Set(w.Local(slot))
	}
	if w.children.Has(slot) {
		if parent := w.Nodes[slot].Parent; w.gliders.Has(parent) && !w.children.Has(parent) {
			m.Then(new(w.Present(parent).Affine())) // it may have been loose when the frame began
		} else {
			m.Then(&w.Matrices.Items[parent])
		}
		w.setMirrored(slot, m.X.Cross(m.Y).Dot(m.Z) < 0)
	} else {
		w.setMirrored(slot, mirrors(w.Local(slot)))
	}
}

func mirrors(t *vmath.Transform) bool { return t.Scale.X*t.Scale.Y*t.Scale.Z < 0 }

func (w *World) setMirrored(slot uint32, mirrored bool) {
	word, bit := &w.Mirrored[slot/64], uint64(1)<<(slot%64)
	if mirrored == (atomic.LoadUint64(word)&bit != 0) {
		return
	}
	if atomic.OrUint64(&w.Flipped[slot/64], bit); mirrored {
		atomic.OrUint64(word, bit)
	} else {
		atomic.AndUint64(word, ^bit)
	}
}

// ParentSpace returns the matrix from the space of an object's local transform to the world.
func (w *World) ParentSpace(slot uint32) vmath.Affine {
	parent := w.Nodes[slot].Parent
	switch {
	case parent == 0:
		return vmath.Identity
	case w.Flags[slot].Has(onBone):
		return w.socket(slot).Mul(w.Matrix(parent))
	}
	return w.Matrix(parent)
}

// Update brings every matrix up to date. It does the parents in order, which leaves every other object
// independent of the rest.
func (w *World) Update() {
	if w.inUse {
		w.forgetHeedless()
	}
	moved := 0
	for i, word := range w.stale {
		if word == 0 {
			continue
		}
		for moved++; w.stale[i]&w.heeded[i] != 0; {
			w.Refresh(flat.Lowest(i, w.stale[i]&w.heeded[i]))
		}
	}
	if moved >= 128 {
		w.leaves.Run(len(w.stale))
	} else if moved > 0 {
		w.updateLeaves(0, len(w.stale))
	}
}

// updateLeaves may run beside itself, so it touches the sets only where it owns the words.
func (w *World) updateLeaves(from, to int) {
	for i := from; i < to; i++ {
		if w.stale[i] == 0 {
			continue
		}
		plain := ^(w.gliders[i] | w.children[i] | w.Mirrored[i])
		for word := w.stale[i]; word != 0; word &= word - 1 {
			slot := flat.Lowest(i, word)
			if t := w.Local(slot); plain&word&-word != 0 && !mirrors(t) {
				w.Matrices.Items[slot].Set(t)
			} else {
				w.compute(slot)
			}
		}
		w.Matrices.Changed[i] |= w.stale[i]
		w.stale[i] = 0
	}
}
