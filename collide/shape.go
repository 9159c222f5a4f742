// Package collide holds the geometry of spheres, capsules and boxes, and an index that finds them.
package collide

import "github.com/madang-engine/madang/vmath"

// Shape is a box, or else all that lies within Radius of a segment along its second axis: a capsule,
// a sphere or a point.
type Shape struct {
	Center vmath.Vec3
	Axes   [3]vmath.Vec3 // of length 1, at right angles; a round shape has only the second
	Half   [3]float32    // of the box or the segment, along each axis
	Radius float32
	IsBox  bool
}

// Sphere returns a sphere in the world, or with no radius a point.
func Sphere(center vmath.Vec3, radius float32) Shape {
	return Shape{Center: center, Axes: [3]vmath.Vec3{1: vmath.Up}, Radius: radius}
}

// PlaceSphere returns a sphere about the origin of a space, whose longest axis scales it.
func PlaceSphere(space *vmath.Affine, radius float32) Shape {
	return Sphere(space.Origin, radius*vmath.Sqrt(max(square(space.X), square(space.Y), square(space.Z))))
}

// PlaceCapsule returns a capsule along the Y axis of a space. Its height includes the caps, and the
// longer of the other two axes scales its radius.
func PlaceCapsule(space *vmath.Affine, radius, height float32) Shape {
	s := Sphere(space.Origin, radius*vmath.Sqrt(max(square(space.X), square(space.Z))))
	if scale := space.Y.Len(); scale*height/2 > s.Radius {
		s.Axes[1], s.Half[1] = space.Y.Scale(1/scale), scale*height/2-s.Radius
	}
	return s
}

// PlaceBox returns a box about the origin of a space, without the space's shear.
func PlaceBox(space *vmath.Affine, size vmath.Vec3) Shape {
	t := space.Decompose()
	half := t.Scale.Abs().Mul(size).Scale(0.5)
	t.Scale = vmath.One
	turned := t.Affine()
	return Shape{Center: t.Position, Axes: [3]vmath.Vec3{turned.X, turned.Y, turned.Z}, Half: parts(half), IsBox: true}
}

// Bounds returns the smallest axis-aligned box around s.
func (s *Shape) Bounds() vmath.Box {
	extent := s.Axes[1].Abs().Scale(s.Half[1]).Add(vmath.One.Scale(s.Radius))
	if s.IsBox {
		extent = extent.Add(s.Axes[0].Abs().Scale(s.Half[0])).Add(s.Axes[2].Abs().Scale(s.Half[2]))
	}
	return vmath.Box{Min: s.Center.Sub(extent), Max: s.Center.Add(extent)}
}

// Overlaps reports whether two shapes share a point.
func (s *Shape) Overlaps(other *Shape) bool {
	switch {
	case !s.IsBox:
		return s.Against(other).Gap <= 0
	case !other.IsBox:
		return other.Against(s).Gap <= 0
	}
	depth, _ := s.penetration(other)
	return depth >= 0
}

// reach returns how far s, without its radius, extends from its centre along a direction.
func (s *Shape) reach(direction vmath.Vec3) (reach float32) {
	for i, axis := range &s.Axes {
		reach += s.Half[i] * vmath.Abs(axis.Dot(direction))
	}
	return reach
}

// penetration returns the shortest push that takes s, without its radius, out of a box. The depth
// is negative if an axis separates them.
func (s *Shape) penetration(box *Shape) (depth float32, direction vmath.Vec3) {
	depth = far
	apart := s.Center.Sub(box.Center)
	try := func(axis vmath.Vec3) {
		if square(axis) < 1e-8 { // parallel edges, which the faces cover
			return
		}
		if axis = axis.Normalize(); axis.Dot(apart) < 0 {
			axis = axis.Neg()
		}
		if overlap := s.reach(axis) + box.reach(axis) - axis.Dot(apart); overlap < depth {
			depth, direction = overlap, axis
		}
	}
	for i := 0; i < 3 && depth >= 0; i++ {
		try(box.Axes[i])
		try(s.Axes[i])
		for _, axis := range &s.Axes {
			try(axis.Cross(box.Axes[i]))
		}
	}
	return depth, direction
}

// toLocal returns a vector's length along each of a box's axes.
func (s *Shape) toLocal(v vmath.Vec3) [3]float32 {
	return [3]float32{v.Dot(s.Axes[0]), v.Dot(s.Axes[1]), v.Dot(s.Axes[2])}
}

func (s *Shape) fromLocal(v [3]float32) vmath.Vec3 {
	return s.Axes[0].Scale(v[0]).Add(s.Axes[1].Scale(v[1])).Add(s.Axes[2].Scale(v[2]))
}

// far stands in for infinity, and unlike it can be multiplied by zero.
const far = 1e18

func square(v vmath.Vec3) float32 { return v.Dot(v) }

func parts(v vmath.Vec3) [3]float32 { return [3]float32{v.X, v.Y, v.Z} }

func widen(b vmath.Box, by vmath.Vec3) vmath.Box {
	return vmath.Box{Min: b.Min.Sub(by), Max: b.Max.Add(by)}
}

// limit keeps x within bound of zero.
func limit(x, bound float32) float32 {
	if x > bound {
		return bound
	}
	if x < -bound {
		return -bound
	}
	return x
}
