package model

import (
	"unsafe"

	"github.com/madang-engine/madang/vmath"
)

// The functions that mirror turn glTF's axes into the engine's, and back again.

func mirrorVectors(vectors []vmath.Vec3) {
	for i := range vectors {
		vectors[i].X = -vectors[i].X
	}
}

func mirrorRotation(q vmath.Quat) vmath.Quat { return vmath.Quat{X: q.X, Y: -q.Y, Z: -q.Z, W: q.W} }

func mirrorTransform(t vmath.Transform) vmath.Transform {
	t.Position.X, t.Rotation = -t.Position.X, mirrorRotation(t.Rotation)
	return t
}

// mirrorTangents also negates W, because a mirror reverses the cross product that gives the bitangent.
func mirrorTangents(tangents []vmath.Vec4) {
	for i, t := range tangents {
		tangents[i].X, tangents[i].W = -t.X, -t.W
	}
}

func mirrorAffine(a vmath.Affine) vmath.Affine {
	a.X.Y, a.X.Z, a.Y.X, a.Z.X, a.Origin.X = -a.X.Y, -a.X.Z, -a.Y.X, -a.Z.X, -a.Origin.X
	return a
}

func mirrorKeys(property Property, values []float32) {
	switch property {
	case Position:
		mirrorVectors(grouped[vmath.Vec3](values))
	case Rotation:
		rotations := grouped[vmath.Quat](values)
		for i, q := range rotations {
			rotations[i] = mirrorRotation(q)
		}
	}
}

func reverseWinding(triangles []uint32) {
	for i := 0; i+2 < len(triangles); i += 3 {
		triangles[i+1], triangles[i+2] = triangles[i+2], triangles[i+1]
	}
}

// affineOf drops a matrix's last column. glTF's columns are the engine's rows.
func affineOf(m vmath.Mat4) vmath.Affine {
	return vmath.Affine{X: m[0].XYZ(), Y: m[1].XYZ(), Z: m[2].XYZ(), Origin: m[3].XYZ()}
}

// floatGroup is a type that is nothing but float32s.
type floatGroup interface {
	float32 | vmath.Vec2 | vmath.Vec3 | vmath.Vec4 | vmath.Quat | vmath.Color |
		vmath.Transform | vmath.Affine | vmath.Mat4
}

func widthOf[T floatGroup]() int { return int(unsafe.Sizeof(*new(T))) / 4 }

// grouped views numbers as vectors, without copying.
func grouped[T floatGroup](numbers []float32) []T {
	if len(numbers) < widthOf[T]() {
		return nil
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&numbers[0])), len(numbers)/widthOf[T]())
}

// flat views vectors as numbers, without copying.
func flat[T floatGroup](groups []T) []float32 {
	return unsafe.Slice((*float32)(unsafe.Pointer(unsafe.SliceData(groups))), len(groups)*widthOf[T]())
}

// numbersOf views one vector as numbers, without copying.
func numbersOf[T floatGroup](group *T) []float32 { return flat(unsafe.Slice(group, 1)) }

// roundingError is how far from 1 a length or a sum may be and still be left as the file has it,
// so that saving and loading again changes no bit.
const roundingError = 1e-5

func nearOne(x float32) bool { return vmath.Abs(x-1) < roundingError }

func unitRotation(q vmath.Quat) vmath.Quat {
	if nearOne(vmath.Vec4(q).Dot(vmath.Vec4(q))) {
		return q
	}
	return q.Normalize()
}

// unitVector returns v at length 1, and whether it had a direction to keep.
func unitVector(v vmath.Vec3) (vmath.Vec3, bool) {
	if nearOne(v.Dot(v)) {
		return v, true
	}
	v = v.Normalize()
	return v, nearOne(v.Dot(v))
}
