package collide

import (
	"math"

	"github.com/madang-engine/madang/vmath"
)

// vec is a vector in double precision. A level's triangles may be a kilometre long and a millimetre
// wide, and single precision would lose their normals.
type vec struct{ x, y, z float64 }

func wide(v vmath.Vec3) vec { return vec{float64(v.X), float64(v.Y), float64(v.Z)} }

func (v vec) narrow() vmath.Vec3 { return vmath.V3(float32(v.x), float32(v.y), float32(v.z)) }

func (v vec) add(w vec) vec { return vec{v.x + w.x, v.y + w.y, v.z + w.z} }

func (v vec) sub(w vec) vec { return vec{v.x - w.x, v.y - w.y, v.z - w.z} }

func (v vec) scale(s float64) vec { return vec{v.x * s, v.y * s, v.z * s} }

func (v vec) dot(w vec) float64 { return v.x*w.x + v.y*w.y + v.z*w.z }

func (v vec) cross(w vec) vec { return vec{v.y*w.z - v.z*w.y, v.z*w.x - v.x*w.z, v.x*w.y - v.y*w.x} }

func (v vec) abs() vec { return vec{math.Abs(v.x), math.Abs(v.y), math.Abs(v.z)} }

func (v vec) len() float64 { return math.Sqrt(v.dot(v)) }

// unit returns v at length 1. The zero vector stays zero.
func (v vec) unit() vec {
	if length := v.len(); length > 0 {
		return v.scale(1 / length)
	}
	return vec{}
}

// matrix gives each coordinate of a result as a dot product.
type matrix [3]vec

func (m *matrix) apply(v vec) vec { return vec{m[0].dot(v), m[1].dot(v), m[2].dot(v)} }

func clamp01(x float64) float64 {
	if x > 1 {
		return 1
	}
	if x > 0 {
		return x
	}
	return 0 // for NaN too
}
