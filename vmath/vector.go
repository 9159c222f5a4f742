// Package vmath holds the vectors, quaternions, matrices, bounds and rays of the engine.
//
// Space is left-handed with +Y up and +Z forward. Vectors are rows, so transforms read left to
// right: a.Mul(b) applies a, then b, for matrices and quaternions alike. Angles are radians.
package vmath

// Vec2 is a point or direction in the plane.
type Vec2 struct{ X, Y float32 }

// Vec3 is a point or direction in space.
type Vec3 struct{ X, Y, Z float32 }

// Vec4 is a homogeneous point, or any four numbers.
type Vec4 struct{ X, Y, Z, W float32 }

// V2 is short for Vec2{x, y}.
func V2(x, y float32) Vec2 { return Vec2{x, y} }

// V3 is short for Vec3{x, y, z}.
func V3(x, y, z float32) Vec3 { return Vec3{x, y, z} }

// V4 is short for Vec4{x, y, z, w}.
func V4(x, y, z, w float32) Vec4 { return Vec4{x, y, z, w} }

// The axes, and the scale that changes nothing.
var (
	Right   = Vec3{1, 0, 0}
	Up      = Vec3{0, 1, 0}
	Forward = Vec3{0, 0, 1}
	One     = Vec3{1, 1, 1}
)

// Add returns v + w.
func (v Vec2) Add(w Vec2) Vec2 { return Vec2{v.X + w.X, v.Y + w.Y} }

// Sub returns v - w.
func (v Vec2) Sub(w Vec2) Vec2 { return Vec2{v.X - w.X, v.Y - w.Y} }

// Mul returns the product of v and w, component by component.
func (v Vec2) Mul(w Vec2) Vec2 { return Vec2{v.X * w.X, v.Y * w.Y} }

// Scale returns v times s.
func (v Vec2) Scale(s float32) Vec2 { return Vec2{v.X * s, v.Y * s} }

// Dot returns the dot product.
func (v Vec2) Dot(w Vec2) float32 { return v.X*w.X + v.Y*w.Y }

// Len returns the length.
func (v Vec2) Len() float32 { return Sqrt(v.Dot(v)) }

// Normalize returns v at length 1. The zero vector stays zero.
func (v Vec2) Normalize() Vec2 { return v.Scale(reciprocal(v.Len())) }

// Lerp returns v at t = 0 and w at t = 1.
func (v Vec2) Lerp(w Vec2, t float32) Vec2 { return v.Add(w.Sub(v).Scale(t)) }

// Add returns v + w.
func (v Vec3) Add(w Vec3) Vec3 { return Vec3{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// Sub returns v - w.
func (v Vec3) Sub(w Vec3) Vec3 { return Vec3{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Mul returns the product of v and w, component by component.
func (v Vec3) Mul(w Vec3) Vec3 { return Vec3{v.X * w.X, v.Y * w.Y, v.Z * w.Z} }

// Scale returns v times s.
func (v Vec3) Scale(s float32) Vec3 { return Vec3{v.X * s, v.Y * s, v.Z * s} }

// Neg returns -v.
func (v Vec3) Neg() Vec3 { return Vec3{-v.X, -v.Y, -v.Z} }

// Dot returns the dot product.
func (v Vec3) Dot(w Vec3) float32 { return v.X*w.X + v.Y*w.Y + v.Z*w.Z }

// Cross returns the cross product: Right.Cross(Up) is Forward.
func (v Vec3) Cross(w Vec3) Vec3 {
	return Vec3{v.Y*w.Z - v.Z*w.Y, v.Z*w.X - v.X*w.Z, v.X*w.Y - v.Y*w.X}
}

// Len returns the length.
func (v Vec3) Len() float32 { return Sqrt(v.Dot(v)) }

// Distance returns the length of v - w.
func (v Vec3) Distance(w Vec3) float32 { return v.Sub(w).Len() }

// Normalize returns v at length 1. The zero vector stays zero.
func (v Vec3) Normalize() Vec3 { return v.Scale(reciprocal(v.Len())) }

// Lerp returns v at t = 0 and w at t = 1.
func (v Vec3) Lerp(w Vec3, t float32) Vec3 { return v.Add(w.Sub(v).Scale(t)) }

// Min returns the smaller of each pair of components.
func (v Vec3) Min(w Vec3) Vec3 { return Vec3{min(v.X, w.X), min(v.Y, w.Y), min(v.Z, w.Z)} }

// Max returns the larger of each pair of components.
func (v Vec3) Max(w Vec3) Vec3 { return Vec3{max(v.X, w.X), max(v.Y, w.Y), max(v.Z, w.Z)} }

// Abs returns the magnitude of each component.
func (v Vec3) Abs() Vec3 { return Vec3{Abs(v.X), Abs(v.Y), Abs(v.Z)} }

// Largest returns the largest component.
func (v Vec3) Largest() float32 { return max(v.X, v.Y, v.Z) }

// Vec4 extends v with w: 1 for a point, 0 for a direction.
func (v Vec3) Vec4(w float32) Vec4 { return Vec4{v.X, v.Y, v.Z, w} }

// Add returns v + w.
func (v Vec4) Add(w Vec4) Vec4 { return Vec4{v.X + w.X, v.Y + w.Y, v.Z + w.Z, v.W + w.W} }

// Sub returns v - w.
func (v Vec4) Sub(w Vec4) Vec4 { return Vec4{v.X - w.X, v.Y - w.Y, v.Z - w.Z, v.W - w.W} }

// Scale returns v times s.
func (v Vec4) Scale(s float32) Vec4 { return Vec4{v.X * s, v.Y * s, v.Z * s, v.W * s} }

// Dot returns the dot product.
func (v Vec4) Dot(w Vec4) float32 { return v.X*w.X + v.Y*w.Y + v.Z*w.Z + v.W*w.W }

// Lerp returns v at t = 0 and w at t = 1.
func (v Vec4) Lerp(w Vec4, t float32) Vec4 { return v.Add(w.Sub(v).Scale(t)) }

// XYZ drops W.
func (v Vec4) XYZ() Vec3 { return Vec3{v.X, v.Y, v.Z} }
