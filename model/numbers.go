package model

import (
	"unsafe"

	"github.com/madang-engine/madang/vmath"
)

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
