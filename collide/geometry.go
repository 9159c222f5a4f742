package collide

import (
	"errors"
	"fmt"

	"github.com/madang-engine/madang/vmath"
)

// What can be wrong with the data of a Geometry. Its constructor's error wraps one of these.
var (
	ErrEmpty      = errors.New("nothing to collide with")
	ErrNotFinite  = errors.New("not finite")
	ErrDegenerate = errors.New("no volume")
	ErrRange      = errors.New("out of range")
)

// Geometry is a *Hull, a *Mesh, a *HeightField or a *Compound. Any number of shapes may share one.
type Geometry interface {
	// Bounds returns the smallest box around it, in its own space.
	Bounds() vmath.Box
	kind() Kind
}

// Place returns a geometry in a space, which may be scaled, sheared, mirrored or flat.
// A space that has shrunk to a line or less gives a point.
func Place(space *vmath.Affine, g Geometry) Shape {
	return place(space, g.kind(), g)
}

func place(space *vmath.Affine, kind Kind, g Geometry) Shape {
	s := Shape{Center: space.Origin, Axes: [3]vmath.Vec3{space.X, space.Y, space.Z}, Kind: kind, Geometry: g}
	var thinnest int
	var base vec
	for i := range 3 {
		if face := wide(s.Axes[(i+1)%3]).cross(wide(s.Axes[(i+2)%3])); !(face.dot(face) <= base.dot(base)) {
			thinnest, base = i, face
		}
	}
	if base == (vec{}) {
		return Sphere(space.Origin, 0)
	}
	// Queries need the inverse, so a flat space gets a hair of thickness.
	normal, hair := base.unit().narrow(), 1e-6*vmath.Sqrt(float32(base.len()))
	if vmath.Abs(s.Axes[thinnest].Dot(normal)) < hair/2 {
		s.Axes[thinnest] = s.Axes[thinnest].Add(normal.Scale(hair))
	}
	return s
}

// Space returns the matrix that places the Geometry of s in the world.
func (s *Shape) Space() vmath.Affine {
	return vmath.Affine{X: s.Axes[0], Y: s.Axes[1], Z: s.Axes[2], Origin: s.Center}
}

// toWorld is Space().Point, without the copy.
func (s *Shape) toWorld(p vmath.Vec3) vmath.Vec3 {
	return s.Axes[0].Scale(p.X).Add(s.Axes[1].Scale(p.Y)).Add(s.Axes[2].Scale(p.Z)).Add(s.Center)
}

// inverse returns the matrix that takes a direction in the world into the space of s.
func (s *Shape) inverse() matrix {
	x, y, z := wide(s.Axes[0]), wide(s.Axes[1]), wide(s.Axes[2])
	scale := 1 / x.cross(y).dot(z)
	return matrix{y.cross(z).scale(scale), z.cross(x).scale(scale), x.cross(y).scale(scale)}
}

func (s *Shape) geometryBounds() vmath.Box {
	switch g := s.Geometry.(type) {
	case *Hull:
		return g.bounds.Transform(s.Space())
	case *Mesh:
		return g.Bounds().Transform(s.Space())
	case *HeightField:
		return g.Bounds().Transform(s.Space())
	case *Compound:
		return widen(g.tree.bounds().Transform(s.Space()), vmath.One.Scale(g.radius*s.stretch()))
	}
	a, b, c := s.Axes[0], s.Axes[1], s.Axes[2]
	return vmath.Box{Min: a.Min(b).Min(c).Add(s.Center), Max: a.Max(b).Max(c).Add(s.Center)}
}

// stretch returns the length of the longest axis, which scales what is round.
func (s *Shape) stretch() float32 {
	return vmath.Sqrt(max(square(s.Axes[0]), square(s.Axes[1]), square(s.Axes[2])))
}

// sound reports whether a coordinate is a number whose square is one too.
func sound(x float32) bool { return x > -far && x < far }

func checkPoints(what string, points []vmath.Vec3) error {
	for i, p := range points {
		if !sound(p.X) || !sound(p.Y) || !sound(p.Z) {
			return fmt.Errorf("%s %d is %w: %v", what, i, ErrNotFinite, p)
		}
	}
	return nil
}
