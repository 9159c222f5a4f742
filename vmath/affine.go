package vmath

// Transform scales, then rotates, then moves.
type Transform struct {
	Position Vec3
	Rotation Quat
	Scale    Vec3
}

// NoTransform leaves everything where it is.
var NoTransform = Transform{Rotation: NoRotation, Scale: One}

// Affine returns t as a matrix.
func (t Transform) Affine() (m Affine) {
	m.Set(&t)
	return m
}

// Set makes a what t.Affine returns. In a loop over many it is several times as fast, as it copies neither.
func (a *Affine) Set(t *Transform) {
	q, s := t.Rotation, t.Scale
	x, y, z := 2*q.X, 2*q.Y, 2*q.Z
	xx, yy, zz := q.X*x, q.Y*y, q.Z*z
	xy, xz, yz := q.X*y, q.X*z, q.Y*z
	wx, wy, wz := q.W*x, q.W*y, q.W*z
	a.X = Vec3{(1 - yy - zz) * s.X, (xy + wz) * s.X, (xz - wy) * s.X}
	a.Y = Vec3{(xy - wz) * s.Y, (1 - xx - zz) * s.Y, (yz + wx) * s.Y}
	a.Z = Vec3{(xz + wy) * s.Z, (yz - wx) * s.Z, (1 - xx - yy) * s.Z}
	a.Origin = t.Position
}

// Lerp mixes position and scale linearly and rotation by Slerp.
func (t Transform) Lerp(u Transform, weight float32) Transform {
	return Transform{
		t.Position.Lerp(u.Position, weight),
		t.Rotation.Slerp(u.Rotation, weight),
		t.Scale.Lerp(u.Scale, weight),
	}
}

// Affine is a 4×3 matrix. Its rows are where the three axes and the origin go.
type Affine struct{ X, Y, Z, Origin Vec3 }

// Identity is the matrix that changes nothing.
var Identity = Affine{X: Right, Y: Up, Z: Forward}

// Direction transforms v without moving it.
func (a Affine) Direction(v Vec3) Vec3 { return combine(v, a.X, a.Y, a.Z) }

// Point transforms p.
func (a Affine) Point(p Vec3) Vec3 { return combine(p, a.X, a.Y, a.Z).Add(a.Origin) }

// Normal transforms a surface normal, to length 1, so that it still points out of the surface.
func (a Affine) Normal(n Vec3) Vec3 {
	n = Affine{X: a.Y.Cross(a.Z), Y: a.Z.Cross(a.X), Z: a.X.Cross(a.Y)}.Direction(n).Normalize()
	if a.Determinant() < 0 {
		return n.Neg()
	}
	return n
}

// Mul returns the transform a followed by b.
func (a Affine) Mul(b Affine) Affine {
	a.Then(&b)
	return a
}

// Then makes a what a.Mul(*b) returns, without the copying.
func (a *Affine) Then(b *Affine) {
	x, y, z, origin := b.X, b.Y, b.Z, b.Origin
	a.X, a.Y, a.Z, a.Origin = combine(a.X, x, y, z), combine(a.Y, x, y, z), combine(a.Z, x, y, z), combine(a.Origin, x, y, z).Add(origin)
}

// combine weighs three axes by v. Unlike a whole matrix, they stay in registers.
func combine(v, x, y, z Vec3) Vec3 {
	return Vec3{v.X*x.X + v.Y*y.X + v.Z*z.X, v.X*x.Y + v.Y*y.Y + v.Z*z.Y, v.X*x.Z + v.Y*y.Z + v.Z*z.Z}
}

// Determinant is the factor by which a changes volume. It is negative when a mirrors.
func (a Affine) Determinant() float32 { return a.X.Cross(a.Y).Dot(a.Z) }

// Inverse returns the matrix that undoes a, or zero if a flattens space.
func (a Affine) Inverse() Affine {
	s := reciprocal(a.Determinant())
	x, y, z := a.Y.Cross(a.Z).Scale(s), a.Z.Cross(a.X).Scale(s), a.X.Cross(a.Y).Scale(s)
	inverse := Affine{X: Vec3{x.X, y.X, z.X}, Y: Vec3{x.Y, y.Y, z.Y}, Z: Vec3{x.Z, y.Z, z.Z}}
	inverse.Origin = inverse.Direction(a.Origin).Neg()
	return inverse
}

// Scale returns the length of each axis.
func (a Affine) Scale() Vec3 { return Vec3{a.X.Len(), a.Y.Len(), a.Z.Len()} }

// Decompose splits a into scale, rotation and position. A mirror becomes a negative X scale,
// and shear is lost.
func (a Affine) Decompose() Transform {
	scale := a.Scale()
	if a.Determinant() < 0 {
		scale.X = -scale.X
	}
	forward, up := a.Z, a.Y
	if scale.Z == 0 && scale.X*scale.Y != 0 {
		forward = a.X.Cross(a.Y)
	} else if scale.Z == 0 && scale != (Vec3{}) { // one axis is left, and any turn about it will do
		forward = perpendicular(a.X.Add(a.Y).Normalize())
	}
	if scale.Y == 0 {
		up = forward.Cross(a.X)
	}
	return Transform{a.Origin, LookRotation(forward, up), scale}
}

// Mat4 returns a with a fourth column of (0, 0, 0, 1).
func (a Affine) Mat4() Mat4 {
	return Mat4{a.X.Vec4(0), a.Y.Vec4(0), a.Z.Vec4(0), a.Origin.Vec4(1)}
}
