package physics

import "github.com/madang-engine/madang/vmath"

type vec = vmath.Vec3

// matrix is a rotation, or a symmetric tensor. Its rows are where the three axes go.
type matrix struct{ x, y, z vec }

func (m *matrix) apply(v vec) vec {
	return vec{
		X: v.X*m.x.X + v.Y*m.y.X + v.Z*m.z.X,
		Y: v.X*m.x.Y + v.Y*m.y.Y + v.Z*m.z.Y,
		Z: v.X*m.x.Z + v.Y*m.y.Z + v.Z*m.z.Z,
	}
}

// undo applies the transpose, which undoes a rotation.
func (m *matrix) undo(v vec) vec {
	return vec{
		X: v.X*m.x.X + v.Y*m.x.Y + v.Z*m.x.Z,
		Y: v.X*m.y.X + v.Y*m.y.Y + v.Z*m.y.Z,
		Z: v.X*m.z.X + v.Y*m.z.Y + v.Z*m.z.Z,
	}
}

func (m *matrix) setRotation(q vmath.Quat) {
	var a vmath.Affine
	a.Set(&vmath.Transform{Rotation: q, Scale: vmath.One})
	m.x, m.y, m.z = a.X, a.Y, a.Z
}

// setTurned makes m a tensor as it is after a rotation.
func (m *matrix) setTurned(tensor, by *matrix) {
	m.x = by.apply(tensor.apply(vec{X: by.x.X, Y: by.y.X, Z: by.z.X}))
	m.y = by.apply(tensor.apply(vec{X: by.x.Y, Y: by.y.Y, Z: by.z.Y}))
	m.z = by.apply(tensor.apply(vec{X: by.x.Z, Y: by.y.Z, Z: by.z.Z}))
}

// addSquare adds the outer product of v with itself, times a weight.
func (m *matrix) addSquare(v vec, weight float32) {
	w := v.Scale(weight)
	m.x, m.y, m.z = m.x.Add(w.Scale(v.X)), m.y.Add(w.Scale(v.Y)), m.z.Add(w.Scale(v.Z))
}

func (m *matrix) addDiagonal(v vec) { m.x.X, m.y.Y, m.z.Z = m.x.X+v.X, m.y.Y+v.Y, m.z.Z+v.Z }

func (m *matrix) scale(by float32) { m.x, m.y, m.z = m.x.Scale(by), m.y.Scale(by), m.z.Scale(by) }

// mask clears the rows and columns for which keep is 0.
func (m *matrix) mask(keep vec) {
	m.x, m.y, m.z = m.x.Mul(keep).Scale(keep.X), m.y.Mul(keep).Scale(keep.Y), m.z.Mul(keep).Scale(keep.Z)
}

func (m *matrix) trace() float32 { return m.x.X + m.y.Y + m.z.Z }

// invert is for a tensor. It works near 1, as a determinant soon leaves the range of a float32.
func (m *matrix) invert() {
	unit := 1 / m.trace()
	m.scale(unit)
	first := m.x
	m.x, m.y, m.z = m.y.Cross(m.z), m.z.Cross(m.x), m.x.Cross(m.y)
	m.scale(unit / first.Dot(m.x))
}

type pose struct {
	position vec
	rotation vmath.Quat
}

func poseOf(t vmath.Transform) pose { return pose{t.Position, t.Rotation} }

// farthest is the limit of coordinates, speeds and forces, whose squares must be numbers too.
const farthest = 1e15

func sound(x float32) bool { return x > -farthest && x < farthest }

func soundVec(v vec) bool { return square(v) < farthest*farthest }

func (p pose) sound() bool { return soundVec(p.position) && sound(p.rotation.W) }

// turned returns a rotation after a further, small one about a vector, whose length is the angle.
func turned(q vmath.Quat, by vec) vmath.Quat {
	by = by.Scale(0.5 + square(by)/24) // the tangent of half the angle
	return q.Mul(vmath.Quat{X: by.X, Y: by.Y, Z: by.Z, W: 1}).Normalize()
}

// turnBetween returns the shortest turn from one rotation to another, as a vector whose length is the angle.
func turnBetween(from, to vmath.Quat) vec {
	q := from.Inverse().Mul(to)
	axis := vmath.Vec4(q).XYZ().Scale(vmath.Sign(q.W))
	return axis.Normalize().Scale(2 * vmath.Atan2(axis.Len(), vmath.Abs(q.W)))
}

// angleBetween is near enough for small angles, and much cheaper than turnBetween.
func angleBetween(q, r vmath.Quat) float32 {
	a, b := vmath.Vec4(q), vmath.Vec4(r)
	d := a.Sub(b.Scale(vmath.Sign(a.Dot(b))))
	return 2 * vmath.Sqrt(d.Dot(d))
}

// across returns two directions at right angles to a third and to each other.
func across(n vec) (u, v vec) {
	sign := vmath.Sign(n.Y)
	a := -1 / (sign + n.Y)
	b := n.X * n.Z * a
	return vec{X: 1 + sign*n.X*n.X*a, Y: -sign * n.X, Z: sign * b}, vec{X: b, Y: -n.Z, Z: sign + n.Z*n.Z*a}
}

func square(v vec) float32 { return v.X*v.X + v.Y*v.Y + v.Z*v.Z }

// shortened returns v at no more than a length.
func shortened(v vec, length float32) vec {
	if s := square(v); s > length*length {
		return v.Scale(length / vmath.Sqrt(s))
	}
	return v
}

// stretch makes a box hold all that it passes on a move, and a margin.
func stretch(b *vmath.Box, move vec, margin float32) {
	half := move.Scale(0.5)
	reach := half.Abs().Add(vec{X: margin, Y: margin, Z: margin})
	b.Min, b.Max = b.Min.Add(half).Sub(reach), b.Max.Add(half).Add(reach)
}

func holds(outer, inner *vmath.Box) bool {
	return outer.Min.X <= inner.Min.X && outer.Min.Y <= inner.Min.Y && outer.Min.Z <= inner.Min.Z &&
		outer.Max.X >= inner.Max.X && outer.Max.Y >= inner.Max.Y && outer.Max.Z >= inner.Max.Z
}

// emptied lets go of what a list points to, and keeps its memory.
func emptied[T any](items []T) []T {
	clear(items)
	return items[:0]
}
