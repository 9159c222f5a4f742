package vmath

import "math"

// Box is an axis-aligned box. It is empty when Min exceeds Max.
type Box struct{ Min, Max Vec3 }

// EmptyBox holds nothing; start from it to bound a set of points.
var EmptyBox = Box{One.Scale(math.MaxFloat32), One.Scale(-math.MaxFloat32)}

// BoxAround returns the box that reaches extent from centre along each axis.
func BoxAround(center, extent Vec3) Box { return Box{center.Sub(extent), center.Add(extent)} }

// Empty reports whether b holds no point.
func (b Box) Empty() bool { return b.Min.X > b.Max.X || b.Min.Y > b.Max.Y || b.Min.Z > b.Max.Z }

// Center returns the middle of b.
func (b Box) Center() Vec3 { return b.Min.Add(b.Max).Scale(0.5) }

// Size returns the lengths of b's edges.
func (b Box) Size() Vec3 { return b.Max.Sub(b.Min) }

// Include returns b grown to hold p.
func (b Box) Include(p Vec3) Box { return Box{b.Min.Min(p), b.Max.Max(p)} }

// Union returns the smallest box that holds b and c.
func (b Box) Union(c Box) Box { return Box{b.Min.Min(c.Min), b.Max.Max(c.Max)} }

// Overlaps reports whether b and c share a point.
func (b Box) Overlaps(c Box) bool {
	return b.Min.X <= c.Max.X && c.Min.X <= b.Max.X &&
		b.Min.Y <= c.Max.Y && c.Min.Y <= b.Max.Y &&
		b.Min.Z <= c.Max.Z && c.Min.Z <= b.Max.Z
}

// Transform returns the smallest box that holds b after a.
func (b Box) Transform(a Affine) Box {
	if b.Empty() {
		return b
	}
	center, half := b.Center(), b.Size().Scale(0.5)
	center = a.X.Scale(center.X).Add(a.Y.Scale(center.Y)).Add(a.Z.Scale(center.Z)).Add(a.Origin)
	half = a.X.Abs().Scale(half.X).Add(a.Y.Abs().Scale(half.Y)).Add(a.Z.Abs().Scale(half.Z))
	return Box{center.Sub(half), center.Add(half)}
}

// Ray is a half line. Distances along it are in metres when Direction has length 1.
type Ray struct{ Origin, Direction Vec3 }

// At returns the point at a distance along r.
func (r Ray) At(distance float32) Vec3 { return r.Origin.Add(r.Direction.Scale(distance)) }

// HitBox returns the distance at which r enters b: 0 if it starts inside.
func (r Ray) HitBox(b Box) (distance float32, hit bool) {
	enter, leave := float32(0), float32(math.MaxFloat32)
	slab := func(origin, direction, low, high float32) bool {
		if direction == 0 {
			return low <= origin && origin <= high
		}
		from, to := (low-origin)/direction, (high-origin)/direction
		enter, leave = max(enter, min(from, to)), min(leave, max(from, to))
		return low <= high && enter <= leave
	}
	hit = slab(r.Origin.X, r.Direction.X, b.Min.X, b.Max.X) &&
		slab(r.Origin.Y, r.Direction.Y, b.Min.Y, b.Max.Y) &&
		slab(r.Origin.Z, r.Direction.Z, b.Min.Z, b.Max.Z)
	return enter, hit
}

// Frustum is six planes that face inwards: p is inside one when its dot product with (p, 1) is not negative.
type Frustum [6]Vec4

// FrustumOf returns the volume that a view-projection matrix shows.
func FrustumOf(viewProjection Mat4) Frustum {
	c := viewProjection.Transpose()
	return Frustum{c[3].Add(c[0]), c[3].Sub(c[0]), c[3].Add(c[1]), c[3].Sub(c[1]), c[2], c[3].Sub(c[2])}
}

// Excludes reports whether b lies wholly outside one of the planes.
func (f *Frustum) Excludes(b Box) bool {
	center, extent := b.Center().Vec4(1), b.Size().Scale(0.5)
	for _, plane := range f {
		if plane.Dot(center)+plane.XYZ().Abs().Dot(extent) < 0 {
			return true
		}
	}
	return false
}
