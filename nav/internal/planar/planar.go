// Package planar is arithmetic on the ground's plane that gives the same bits on every processor.
//
// Go may fuse a product with the sum that follows it, which rounds once instead of twice, unless the
// product is converted. So navigation multiplies through this package wherever it goes on to add.
package planar

import (
	"math"

	"github.com/madang-engine/madang/vmath"
)

// Mul returns the rounded product.
func Mul(a, b float32) float32 { return float32(a * b) }

// Lerp returns a at 0 and b at 1.
func Lerp(a, b, t float32) float32 { return a + Mul(b-a, t) }

// Sqrt is exact on every processor.
func Sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// Abs returns x without its sign.
func Abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// CopySign returns x with the sign of another.
func CopySign(x, sign float32) float32 {
	return math.Float32frombits(math.Float32bits(x)&^(1<<31) | math.Float32bits(sign)&(1<<31))
}

// Positive returns x, or 0 if it is negative. It has no branch.
func Positive(x float32) float32 {
	bits := math.Float32bits(x)
	return math.Float32frombits(bits &^ uint32(int32(bits)>>31))
}

// Min is the built-in min without its care for NaN and -0, which is slow.
func Min(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}

// Max is to max as Min is to min.
func Max(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

// Clamp returns the nearest to x from low to high, and low for NaN.
func Clamp(x, low, high float32) float32 { return Min(Max(x, low), high) }

// Floor rounds down. Numbers past a billion, which processors convert differently, stop there.
func Floor(x float32) int32 {
	if !(Abs(x) < 1e9) {
		x = Clamp(x, -1e9, 1e9)
	}
	i := int32(x)
	if float32(i) > x {
		i--
	}
	return i
}

// V is a point or a direction, seen from above.
type V struct{ X, Z float32 }

// Of drops a point's height.
func Of(p vmath.Vec3) V { return V{p.X, p.Z} }

// At gives v a height.
func (v V) At(y float32) vmath.Vec3 { return vmath.Vec3{X: v.X, Y: y, Z: v.Z} }

// Add returns v + w.
func (v V) Add(w V) V { return V{v.X + w.X, v.Z + w.Z} }

// Sub returns v - w.
func (v V) Sub(w V) V { return V{v.X - w.X, v.Z - w.Z} }

// Scale returns v × s.
func (v V) Scale(s float32) V { return V{float32(v.X * s), float32(v.Z * s)} }

// Dot returns the dot product.
func (v V) Dot(w V) float32 { return float32(v.X*w.X) + float32(v.Z*w.Z) }

// Right returns v turned a quarter to the right.
func (v V) Right() V { return V{v.Z, -v.X} }

// Turn takes v from the space of one who faces along forward, which has length 1, to the world.
func (v V) Turn(forward V) V { return forward.Right().Scale(v.X).Add(forward.Scale(v.Z)) }

// Len returns the length.
func (v V) Len() float32 { return Sqrt(v.Dot(v)) }

// Unit returns v at length 1, or zero for zero.
func (v V) Unit() V {
	if square := v.Dot(v); square > 1e-20 {
		return v.Scale(1 / Sqrt(square))
	}
	return V{}
}

// Limit shortens v to a length, if it is longer.
func (v V) Limit(length float32) V {
	if square := v.Dot(v); square > length*length {
		return v.Scale(length / Sqrt(square))
	}
	return v
}

// Distance is that of two points in space.
func Distance(a, b vmath.Vec3) float32 {
	flat := Of(a).Sub(Of(b))
	return Sqrt(flat.Dot(flat) + Mul(a.Y-b.Y, a.Y-b.Y))
}

// Between returns a at 0 and b at 1.
func Between(a, b vmath.Vec3, t float32) vmath.Vec3 {
	return vmath.Vec3{X: Lerp(a.X, b.X, t), Y: Lerp(a.Y, b.Y, t), Z: Lerp(a.Z, b.Z, t)}
}

// Packed is a direction in two bytes.
type Packed struct{ X, Z int8 }

// Pack takes a V no longer than 1.
func Pack(v V) Packed { return Packed{int8(v.X * 127), int8(v.Z * 127)} }

// V undoes Pack, to a hundredth.
func (p Packed) V() V { return V{float32(p.X), float32(p.Z)}.Scale(1.0 / 127) }
