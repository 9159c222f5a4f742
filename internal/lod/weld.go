package lod

import (
	"math"
	"math/bits"

	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// SamePosition maps each vertex to the first that always has its posed position: the first with
// equal position, influences and morph position deltas.
func SamePosition(p model.Primitive) []uint32 {
	return positionWelder(&p).firsts()
}

func positionWelder(p *model.Primitive) *welder {
	w := newWelder(len(p.Positions))
	compare(w, p.Positions, hashVec3)
	for _, set := range p.Influences {
		compare(w, set, hashInfluences)
	}
	for _, target := range p.Targets {
		compare(w, target.Positions, hashVec3)
	}
	return w
}

// sameVertex maps each vertex to the first that equals it in everything.
func sameVertex(p *model.Primitive) []uint32 {
	w := positionWelder(p)
	compare(w, p.Normals, hashVec3)
	compare(w, p.Tangents, hashVec4)
	compare(w, p.Colors, func(c vmath.Color) uint64 { return hashVec4(vmath.V4(c.R, c.G, c.B, c.A)) })
	for _, set := range p.UVs {
		compare(w, set, hashVec2)
	}
	for _, target := range p.Targets {
		compare(w, target.Normals, hashVec3)
	}
	return w.firsts()
}

// A welder finds the equal rows of a table that it is given column by column.
type welder struct {
	hashes  []uint64
	columns []func(i, j uint32) bool
}

func newWelder(rows int) *welder { return &welder{hashes: make([]uint64, rows)} }

// compare adds a column to w, unless it is empty.
func compare[T comparable](w *welder, column []T, hash func(T) uint64) {
	if len(column) == 0 {
		return
	}
	for i, value := range column {
		if value != column[i] { // a NaN equals nothing, so keep many of them out of one slot
			w.hashes[i] += uint64(i)
		}
		w.hashes[i] = mix(w.hashes[i], hash(value))
	}
	w.columns = append(w.columns, func(i, j uint32) bool { return column[i] == column[j] })
}

// firsts maps each row to the first that equals it.
func (w *welder) firsts() []uint32 {
	first := make([]uint32, len(w.hashes))
	slots := make([]uint32, 2<<bits.Len(uint(len(first)))) // a row plus 1
	mask := uint64(len(slots) - 1)
	for i, hash := range w.hashes {
		slot := hash & mask
		for slots[slot] != 0 && !w.equal(slots[slot]-1, uint32(i)) {
			slot = (slot + 1) & mask
		}
		if slots[slot] == 0 {
			slots[slot] = uint32(i) + 1
		}
		first[i] = slots[slot] - 1
	}
	return first
}

func (w *welder) equal(i, j uint32) bool {
	if w.hashes[i] != w.hashes[j] {
		return false
	}
	for _, equal := range w.columns {
		if !equal(i, j) {
			return false
		}
	}
	return true
}

func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a^0x9e3779b97f4a7c15, b^0xd1b54a32d192ed03)
	return high ^ low
}

// hashVec2 adds zero to turn -0 into 0, which it equals.
func hashVec2(v vmath.Vec2) uint64 {
	return uint64(math.Float32bits(v.X+0))<<32 | uint64(math.Float32bits(v.Y+0))
}

func hashVec3(v vmath.Vec3) uint64 { return hashVec4(v.Vec4(0)) }

func hashVec4(v vmath.Vec4) uint64 {
	return mix(hashVec2(vmath.V2(v.X, v.Y)), hashVec2(vmath.V2(v.Z, v.W)))
}

func hashInfluences(in model.Influences) uint64 {
	j, w := in.Joints, in.Weights
	joints := uint64(j[0]) | uint64(j[1])<<16 | uint64(j[2])<<32 | uint64(j[3])<<48
	return mix(joints, hashVec4(vmath.V4(w[0], w[1], w[2], w[3])))
}
