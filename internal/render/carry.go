package render

import (
	"math"

	"github.com/madang-engine/madang/internal/flat"
	"github.com/madang-engine/madang/internal/render/gpu"
	"github.com/madang-engine/madang/vmath"
)

// SeatRecord is where a carried object sits on its parent. The GPU makes its world matrix from that.
//
//hlsl:record records.hlsli
type SeatRecord struct {
	a, b, c vmath.Vec4 // its local matrix
	slot    uint32     // 0 for a seat that is free
	parent  uint32
	above   uint32 // the parent's seat; 0 if that is not carried
	entry   uint32 // of the parent's palette, with seatRigid; all ones unless it is on a bone
}

// seatRigid stands for anim.Socket's Rigid.
//
//hlsl:const records.hlsli
const seatRigid = 1 << 31

// Seats is the objects that are on a bone, or under one that is.
type Seats struct {
	flat.Array[SeatRecord] // the first is none
	// Rounds is how often posing and carrying must take turns, for a bearer that is itself carried.
	Rounds int

	of   []uint32 // by slot
	free []uint32
}

// Any reports whether any seat is taken.
func (s *Seats) Any() bool { return len(s.Items) > len(s.free)+1 }

// take returns an object's seat, which may be a new one.
func (s *Seats) take(slot uint32) uint32 {
	switch s.of = flat.Grow(s.of, int(slot)+1); {
	case s.of[slot] != 0:
	case len(s.free) > 0:
		s.of[slot], s.free = s.free[len(s.free)-1], s.free[:len(s.free)-1]
	default:
		s.of[slot] = uint32(max(len(s.Items), 1))
		s.Grow(int(s.of[slot]) + 1)
	}
	return s.of[slot]
}

func (s *Seats) give(slot uint32) {
	if int(slot) < len(s.of) && s.of[slot] != 0 {
		*s.Edit(s.of[slot]) = SeatRecord{}
		s.free, s.of[slot] = append(s.free, s.of[slot]), 0
	}
}

// reseat brings an object's seat up to date.
func (o *Objects) reseat(slot uint32) {
	w, state := o.World, o.shapes.Animation
	if !w.Carried.Has(slot) {
		o.Seats.give(slot)
		return
	}
	seat, local := SeatRecord{slot: slot, parent: w.Nodes[slot].Parent, entry: math.MaxUint32}, w.Local(slot).Affine()
	if w.Carried.Has(seat.parent) {
		seat.above = o.Seats.take(seat.parent)
	}
	if on, attached := w.Bone(slot); attached {
		shape := o.Shape(seat.parent)
		socket := state.Socket(shape.Rig, on.Node, on.Scaled)
		if local, seat.entry = local.Mul(socket.Before), uint32(socket.Entry); socket.Rigid {
			seat.entry |= seatRigid
		}
		if record := flat.Record[shapeRecord](o.shapes.tables.Items[shape.Record.Start:]); int(record.entries) != shape.Rig.Entries() {
			o.shapes.tables.Edit(shape.Record.Start)
			record.entries, o.stale = uint32(shape.Rig.Entries()), true
		}
	}
	seat.a, seat.b, seat.c = local.X.Vec4(local.Y.X), vmath.V4(local.Y.Y, local.Y.Z, local.Z.X, local.Z.Y), vmath.V4(local.Z.Z, local.Origin.X, local.Origin.Y, local.Origin.Z)
	*o.Seats.Edit(o.Seats.take(slot)) = seat
	o.tellBearers(slot)
}

// tellBearers has each object that carries another posed wherever that one may be seen.
func (o *Objects) tellBearers(slot uint32) {
	w, reach, rounds := o.World, o.roughReach(slot), 0
	if o.Form(slot) == Animator {
		rounds++
	}
	for ; w.Carried.Has(slot); slot = w.Nodes[slot].Parent {
		local, parent := w.Local(slot), w.Nodes[slot].Parent
		reach = local.Position.Len() + reach*local.Scale.Abs().Largest()
		if on, attached := w.Bone(slot); attached {
			if on.Scaled {
				reach *= o.shapes.Animation.BoneSpace(parent, on.Node, true).Scale().Largest()
			}
			o.shapes.Animation.Bear(parent, reach)
			reach, rounds = reach+o.roughReach(parent), rounds+1
		}
	}
	o.Seats.Rounds = max(o.Seats.Rounds, rounds)
}

// roughReach returns how far an object may draw from its origin, though its clips may not be baked yet.
func (o *Objects) roughReach(slot uint32) float32 {
	shape := o.Shape(slot)
	if shape == nil {
		return 0
	}
	reach := shape.Bounds.Min.Abs().Max(shape.Bounds.Max.Abs()).Len()
	if o.Form(slot) == Animator {
		return max(2*reach, shape.Rig.Reach())
	}
	return reach
}

// Worlds returns the GPU's world matrices, to which a pass adds those of the carried objects.
func (o *Objects) Worlds() *gpu.Buffer { return o.worlds }
