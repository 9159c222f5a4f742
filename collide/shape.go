// Package collide holds the geometry of collision, and an index that finds shapes and walks
// characters among them. It knows nothing of scenes.
//
// A [Shape] is a small value in the world: a sphere, a capsule, a box, or a placed [Geometry].
// Queries only read, so any number may run at once while nothing is changed. They allocate nothing,
// and give the same answer in every run.
package collide

import "github.com/madang-engine/madang/vmath"

// Kind says how to read a Shape.
type Kind uint8

// The kinds. Those up to HullKind are convex.
const (
	RoundKind       Kind = iota // all within Radius of a segment along Axes[1]: a capsule, a sphere or a point
	BoxKind                     // Half along each of Axes, which have length 1 and are at right angles
	TriangleKind                // with a corner at Center plus each of Axes
	HullKind                    // a *Hull
	MeshKind                    // a *Mesh
	HeightFieldKind             // a *HeightField
	CompoundKind                // a *Compound
)

// Shape is something solid, in the world. With a Geometry, Center and Axes are the origin and the
// axes of its space, which may be scaled, sheared and mirrored.
type Shape struct {
	Center   vmath.Vec3
	Axes     [3]vmath.Vec3
	Half     [3]float32 // of the box or the segment, along each axis
	Radius   float32
	Kind     Kind
	Geometry Geometry
}

// Convex reports whether s is in one convex piece.
func (s *Shape) Convex() bool { return s.Kind <= HullKind }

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
func PlaceCapsule(space *vmath.Affine, radius, height float32) (s Shape) {
	// Copying a Sphere here would add a tenth to the cost of moving a collider.
	s.Center, s.Axes[1], s.Radius = space.Origin, vmath.Up, radius*vmath.Sqrt(max(square(space.X), square(space.Z)))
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
	return Shape{Center: t.Position, Axes: [3]vmath.Vec3{turned.X, turned.Y, turned.Z}, Half: parts(half), Kind: BoxKind}
}

// Bounds returns an axis-aligned box around s: the smallest, unless s is a Geometry that is turned.
func (s *Shape) Bounds() vmath.Box {
	if s.Kind > BoxKind {
		return s.geometryBounds()
	}
	extent := s.Axes[1].Abs().Scale(s.Half[1]).Add(vmath.One.Scale(s.Radius))
	if s.Kind == BoxKind {
		extent = extent.Add(s.Axes[0].Abs().Scale(s.Half[0])).Add(s.Axes[2].Abs().Scale(s.Half[2]))
	}
	return vmath.Box{Min: s.Center.Sub(extent), Max: s.Center.Add(extent)}
}

// Overlaps reports whether two shapes share a point. A mesh or a height field is only its surface.
func (s *Shape) Overlaps(other *Shape) bool {
	if s.Convex() && other.Convex() {
		return s.overlapsConvex(other)
	}
	return s.overlapsPieces(other)
}

func (s *Shape) overlapsPieces(other *Shape) bool {
	bounds, otherBounds := s.Bounds(), other.Bounds()
	if !s.Convex() && (other.Convex() || square(otherBounds.Size()) < square(bounds.Size())) {
		s, other, otherBounds = other, s, bounds // go through the pieces of the smaller
	}
	outer := region{core: otherBounds}
	s.pieces(&outer, func(piece Shape, _ uint32) {
		inner := piece.region()
		other.pieces(&inner, func(otherPiece Shape, _ uint32) {
			if piece.overlapsConvex(&otherPiece) {
				inner.length, outer.length = stop, stop
			}
		})
	})
	return outer.length == stop
}

func (s *Shape) overlapsConvex(other *Shape) bool {
	switch {
	case s.Kind == RoundKind:
		return s.separation(other).Gap <= 0
	case other.Kind == RoundKind:
		return other.separation(s).Gap <= 0
	case s.Kind == BoxKind && other.Kind == BoxKind:
		depth, _ := s.penetration(other)
		return depth >= 0
	}
	return s.separation(other).Gap <= 0
}

// reach returns how far a box or a round shape, without its radius, extends from its centre along a direction.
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
