package world

import (
	"iter"
	"maps"

	"github.com/madang-engine/madang/vmath"
)

// Socket is where an object hangs on its parent's model.
type Socket struct {
	Node   int
	Scaled bool // it takes the scale of the default pose too, as a file may ask
}

// JoinBone makes a child's transform relative to a node of its parent's model.
func (w *World) JoinBone(slot uint32, socket Socket) {
	w.Flags[slot] |= onBone
	w.bones[slot] = socket
	w.Invalidate(slot)
}

// LeaveBone makes it relative to the parent again, if it was on a bone.
func (w *World) LeaveBone(slot uint32) {
	if w.Flags[slot].Has(onBone) {
		w.Flags[slot].Put(onBone, false)
		delete(w.bones, slot)
		w.Invalidate(slot)
	}
}

// Bone returns where an object is attached, if it is.
func (w *World) Bone(slot uint32) (_ Socket, attached bool) {
	if !w.Flags[slot].Has(onBone) {
		return Socket{}, false
	}
	return w.bones[slot], true
}

// OnBones yields the objects that are attached to a bone, in no order.
func (w *World) OnBones() iter.Seq[uint32] { return maps.Keys(w.bones) }

// socket returns the matrix from an attached object's bone to its parent.
func (w *World) socket(slot uint32) vmath.Affine { return w.bone(w.Nodes[slot].Parent, w.bones[slot]) }
