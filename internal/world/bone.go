package world

import (
	"github.com/madang-engine/madang/internal/flat"
	"github.com/madang-engine/madang/vmath"
)

// Socket is where an object hangs on its parent's model.
type Socket struct {
	Node   int
	Scaled bool // it takes the scale of the default pose too, as a file may ask
}

// carrying keeps track of the objects that are on a bone, or under one that is.
//
// Those move in every frame, so no matrix is kept for them. Matrix works one out when it is asked, and
// the GPU does the same for itself. Unless a table watches one, its bearer does not know of it.
type carrying struct {
	// Carried holds those objects.
	Carried flat.Set

	bones    []uint32 // by slot: twice the node, and one more if it is scaled
	boned    int      // how many objects are on one
	bone     func(parent uint32, socket Socket) vmath.Affine
	reseated flat.Set // they have become or ceased to be carried, or moved on what carries them
	unsure   flat.Set // parents that may no longer be heeded
	inUse    bool     // something has been attached, at some time
}

// JoinBone makes a child's transform relative to a node of its parent's model.
func (w *World) JoinBone(slot uint32, socket Socket) {
	if !w.Flags[slot].Has(onBone) {
		w.boned++
	}
	w.Flags[slot] |= onBone
	w.bones, w.inUse = flat.Grow(w.bones, len(w.Nodes)), true
	if w.bones[slot] = uint32(2 * socket.Node); socket.Scaled {
		w.bones[slot]++
	}
	w.spreadCarrying(slot)
	w.unsure.Add(w.Nodes[slot].Parent)
	w.Invalidate(slot)
}

// LeaveBone makes it relative to the parent again, if it was on a bone.
func (w *World) LeaveBone(slot uint32) {
	if w.Flags[slot].Has(onBone) {
		w.Flags[slot].Put(onBone, false)
		w.boned--
		w.spreadCarrying(slot)
		w.Invalidate(slot)
	}
}

// Bone returns where an object is attached, if it is.
func (w *World) Bone(slot uint32) (_ Socket, attached bool) {
	if !w.Flags[slot].Has(onBone) {
		return Socket{}, false
	}
	return Socket{int(w.bones[slot] / 2), w.bones[slot]%2 != 0}, true
}

// socket returns the matrix from an attached object's bone to its parent.
func (w *World) socket(slot uint32) vmath.Affine {
	socket, _ := w.Bone(slot)
	return w.bone(w.Nodes[slot].Parent, socket)
}

// spreadCarrying comes after an object has changed its parent or its bone.
func (w *World) spreadCarrying(top uint32) {
	for slot := top; slot != 0; {
		carried := w.Flags[slot].Has(onBone) || w.Carried.Has(w.Nodes[slot].Parent)
		changed := carried != w.Carried.Has(slot)
		if changed {
			w.Carried.Put(slot, carried)
			w.stale.Put(slot, !carried)
			w.heeded.Put(slot, false) // until its children have had their turn
			w.Note(Moved, slot)
		}
		if changed && (!carried || slot == top) {
			w.reseated.Add(slot)
		}
		if w.heeds(slot) {
			w.heed(slot)
		}
		slot = w.Following(slot, top, changed)
	}
}

// heeds reports whether an object must be told when its parent moves.
func (w *World) heeds(slot uint32) bool {
	if !w.Carried.Has(slot) || w.heeded.Has(slot) {
		return true
	}
	for i := 0; i < len(w.watched) && w.listed.Has(slot); i++ {
		if w.watched[i].Find(slot) >= 0 {
			return true
		}
	}
	return false
}

// heed has it told from now on.
func (w *World) heed(slot uint32) {
	for parent := w.Nodes[slot].Parent; parent != 0 && !w.heeded.Has(parent); parent = w.Nodes[parent].Parent {
		if w.heeded.Add(parent); !w.Carried.Has(parent) {
			return
		}
	}
}

// forgetHeedless lets a bearer whose children are all carried move as cheaply as one with none.
func (w *World) forgetHeedless() {
	for parent := range w.unsure.All() {
		heeded := false
		for child := range w.Ring(w.Nodes[parent].FirstChild) {
			if heeded = w.heeds(child); heeded {
				break
			}
		}
		w.heeded.Put(parent, heeded)
		w.unsure.Put(parent, false)
	}
}

// MoveBones tells the tables that watch carried objects that time has passed.
func (w *World) MoveBones() {
	for i := 0; i < len(w.Carried) && w.boned > 0; i++ {
		w.noteMoves(i, w.Carried[i])
	}
}

// Reseat has TakeReseated yield an object, if it is carried.
func (w *World) Reseat(slot uint32) {
	if w.Carried.Has(slot) {
		w.reseated.Add(slot)
	}
}

// TakeReseated calls changed for each object that has become or ceased to be carried, or whose place on
// what carries it has changed. It brings Mirrored up to date for them, and comes after Update.
func (w *World) TakeReseated(changed func(slot uint32)) {
	if !w.inUse {
		return
	}
	for i, word := range w.Flipped {
		for word &= w.parents[i]; word != 0; word &= word - 1 {
			for child := range w.Ring(w.Nodes[flat.Lowest(i, word)].FirstChild) {
				w.Reseat(child)
			}
		}
	}
	for top := range w.reseated.All() {
		if !w.Carried.Has(top) {
			changed(top)
			continue
		}
		for slot := range w.Tree(top) {
			mirrored := w.Mirrored.Has(w.Nodes[slot].Parent) != mirrors(w.Local(slot))
			if socket, _ := w.Bone(slot); socket.Scaled && w.socket(slot).Determinant() < 0 {
				mirrored = !mirrored
			}
			w.setMirrored(slot, mirrored)
			changed(slot)
		}
	}
	clear(w.reseated)
}
