package vmath

import "math"

// Quat is a rotation, as a unit quaternion.
type Quat struct{ X, Y, Z, W float32 }

// NoRotation is the identity.
var NoRotation = Quat{W: 1}

// AxisAngle turns about an axis, clockwise as seen from the axis's tip. A zero axis gives no rotation.
func AxisAngle(axis Vec3, angle float32) Quat {
	if axis == (Vec3{}) {
		return NoRotation
	}
	sin, cos := math.Sincos(float64(angle) / 2)
	return Quat(axis.Normalize().Scale(float32(sin)).Vec4(float32(cos)))
}

// Euler turns about X, then Y, then Z.
func Euler(angles Vec3) Quat {
	return AxisAngle(Right, angles.X).Mul(AxisAngle(Up, angles.Y)).Mul(AxisAngle(Forward, angles.Z))
}

// LookRotation turns +Z onto forward and keeps +Y as near to up as it can.
// A zero forward gives no rotation.
func LookRotation(forward, up Vec3) Quat {
	z := forward.Normalize()
	if z == (Vec3{}) {
		return NoRotation
	}
	x := up.Normalize().Cross(z)
	if x.Dot(x) < 1e-10 {
		x = perpendicular(z)
	}
	x = x.Normalize()
	return fromAxes(x, z.Cross(x), z)
}

// TurnBetween returns the least rotation that takes one direction to another. If either is zero it gives none.
func TurnBetween(from, to Vec3) Quat {
	from, to = from.Normalize(), to.Normalize()
	if from == (Vec3{}) || to == (Vec3{}) {
		return NoRotation
	}
	half := from.Add(to)
	if half.Dot(half) < 1e-8 {
		return AxisAngle(perpendicular(from), math.Pi)
	}
	return Quat(from.Cross(half).Vec4(half.Dot(half) / 2)).Normalize()
}

// perpendicular returns a direction at a right angle to the unit vector v: Right, where it can.
func perpendicular(v Vec3) Vec3 {
	axis := Right
	if Abs(v.X) > 0.9 {
		axis = Forward
	}
	return axis.Sub(v.Scale(v.Dot(axis)))
}

// fromAxes solves for the largest component first, which keeps the division well away from zero.
func fromAxes(x, y, z Vec3) Quat {
	var q Quat
	switch trace := x.X + y.Y + z.Z; {
	case trace > 0:
		q = Quat{y.Z - z.Y, z.X - x.Z, x.Y - y.X, 1 + trace}
	case x.X >= y.Y && x.X >= z.Z:
		q = Quat{1 + x.X - y.Y - z.Z, x.Y + y.X, z.X + x.Z, y.Z - z.Y}
	case y.Y >= z.Z:
		q = Quat{x.Y + y.X, 1 - x.X + y.Y - z.Z, y.Z + z.Y, z.X - x.Z}
	default:
		q = Quat{z.X + x.Z, y.Z + z.Y, 1 - x.X - y.Y + z.Z, x.Y - y.X}
	}
	return q.Normalize()
}

// Mul returns the rotation q followed by r.
func (q Quat) Mul(r Quat) Quat {
	return Quat{
		r.W*q.X + r.X*q.W + r.Y*q.Z - r.Z*q.Y,
		r.W*q.Y - r.X*q.Z + r.Y*q.W + r.Z*q.X,
		r.W*q.Z + r.X*q.Y - r.Y*q.X + r.Z*q.W,
		r.W*q.W - r.X*q.X - r.Y*q.Y - r.Z*q.Z,
	}
}

// Inverse returns the rotation that undoes q.
func (q Quat) Inverse() Quat { return Quat{-q.X, -q.Y, -q.Z, q.W} }

// Normalize returns q at length 1. The zero quaternion becomes NoRotation.
func (q Quat) Normalize() Quat {
	length := Sqrt(Vec4(q).Dot(Vec4(q)))
	if length == 0 {
		return NoRotation
	}
	return Quat(Vec4(q).Scale(1 / length))
}

// Rotate returns v turned by q.
func (q Quat) Rotate(v Vec3) Vec3 {
	axis := Vec3{q.X, q.Y, q.Z}
	t := axis.Cross(v).Scale(2)
	return v.Add(t.Scale(q.W)).Add(axis.Cross(t))
}

// Slerp turns from q at t = 0 to r at t = 1, at a steady rate and by the shorter way.
func (q Quat) Slerp(r Quat, t float32) Quat {
	a, b := Vec4(q), Vec4(r)
	cos := a.Dot(b)
	if cos < 0 {
		b, cos = b.Scale(-1), -cos
	}
	if cos > 0.9995 {
		return Quat(a.Lerp(b, t)).Normalize()
	}
	angle := float32(math.Acos(float64(cos)))
	return Quat(a.Scale(Sin((1 - t) * angle)).Add(b.Scale(Sin(t * angle)))).Normalize()
}

// Euler returns angles that the function Euler turns back into q, with Y from -π/2 to π/2.
func (q Quat) Euler() Vec3 {
	x, y, z := q.Rotate(Right), q.Rotate(Up), q.Rotate(Forward)
	cosY := Sqrt(x.X*x.X + x.Y*x.Y)
	if cosY < 5e-4 { // X and Z turn about the same axis: give all of it to X
		return Vec3{Atan2(-z.Y, y.Y), Atan2(-x.Z, cosY), 0}
	}
	return Vec3{Atan2(y.Z, z.Z), Atan2(-x.Z, cosY), Atan2(x.Y, x.X)}
}
