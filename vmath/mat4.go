package vmath

// Mat4 is a 4×4 matrix by rows, laid out as HLSL's row_major float4x4.
type Mat4 [4]Vec4

// Perspective projects view space to clip space, with depth 0 at near and 1 at far.
// The field of view is vertical, and aspect is width over height.
func Perspective(fieldOfView, aspect, near, far float32) Mat4 {
	focal, depth := 1/Tan(fieldOfView/2), far/(far-near)
	return Mat4{{X: focal / aspect}, {Y: focal}, {Z: depth, W: 1}, {Z: -near * depth}}
}

// Orthographic projects a box centred on the view axis to clip space, with depth 0 at near and 1 at far.
func Orthographic(width, height, near, far float32) Mat4 {
	return Mat4{{X: 2 / width}, {Y: 2 / height}, {Z: 1 / (far - near)}, {Z: near / (near - far), W: 1}}
}

// Apply returns the row vector v times m.
func (m Mat4) Apply(v Vec4) Vec4 {
	return m[0].Scale(v.X).Add(m[1].Scale(v.Y)).Add(m[2].Scale(v.Z)).Add(m[3].Scale(v.W))
}

// Project transforms the point p and divides by W.
func (m Mat4) Project(p Vec3) Vec3 {
	v := m.Apply(p.Vec4(1))
	return v.XYZ().Scale(1 / v.W)
}

// Mul returns the transform m followed by n.
func (m Mat4) Mul(n Mat4) Mat4 {
	return Mat4{n.Apply(m[0]), n.Apply(m[1]), n.Apply(m[2]), n.Apply(m[3])}
}

// Transpose swaps rows and columns.
func (m Mat4) Transpose() Mat4 {
	return Mat4{
		{m[0].X, m[1].X, m[2].X, m[3].X},
		{m[0].Y, m[1].Y, m[2].Y, m[3].Y},
		{m[0].Z, m[1].Z, m[2].Z, m[3].Z},
		{m[0].W, m[1].W, m[2].W, m[3].W},
	}
}

// Inverse returns the matrix that undoes m, or zero if there is none.
func (m Mat4) Inverse() Mat4 {
	a, b, c, d := m[0].XYZ(), m[1].XYZ(), m[2].XYZ(), m[3].XYZ()
	s, t := a.Cross(b), c.Cross(d)
	u, v := a.Scale(m[1].W).Sub(b.Scale(m[0].W)), c.Scale(m[3].W).Sub(d.Scale(m[2].W))
	k := reciprocal(s.Dot(v) + t.Dot(u))
	return Mat4{
		b.Cross(v).Add(t.Scale(m[1].W)).Vec4(-b.Dot(t)).Scale(k),
		v.Cross(a).Sub(t.Scale(m[0].W)).Vec4(a.Dot(t)).Scale(k),
		d.Cross(u).Add(s.Scale(m[3].W)).Vec4(-d.Dot(s)).Scale(k),
		u.Cross(c).Sub(s.Scale(m[2].W)).Vec4(c.Dot(s)).Scale(k),
	}.Transpose()
}
