package physics

import (
	"cmp"
	"fmt"
	"math"

	"github.com/madang-engine/madang/collide"
	"github.com/madang-engine/madang/vmath"
)

const (
	leastMass = 1e-9
	// bareRadius is that of the ball which a body with no collider turns like.
	bareRadius = 0.5
)

type massProperties struct {
	mass      float32
	lightness vec     // the inverse of the mass along each of the world's axes, or 0 if that is locked
	radius    float32 // of a ball about the centre that holds it all
	center    vec     // in the unscaled space of its object
	even      bool    // it turns as easily about every axis
	// In its own space: the tensor, and its inverse.
	inertia, agility matrix
}

// solid sums up convex shapes. Where they overlap, both count.
type solid struct {
	volume float32
	origin vec    // of the moments; near the shapes, to keep them precise
	first  vec    // the integral of position
	second matrix // and of its outer product
}

func (s *solid) add(shape *collide.Shape) {
	if s.volume == 0 {
		s.origin = shape.Bounds().Center()
	}
	for i := range shape.PartCount() {
		switch part := shape.Part(i); part.Kind {
		case collide.RoundKind:
			r, h := part.Radius, part.Half[1]
			tube, ball := 2*math.Pi*r*r*h, 4*math.Pi/3*r*r*r
			s.addPoint(part.Center, tube+ball)
			s.second.addDiagonal(vmath.One.Scale((tube/4 + ball/5) * r * r))
			s.second.addSquare(part.Axes[1], tube*h*h*(1.0/3)+ball*h*(h+0.75*r)-tube*r*r/4)
		case collide.BoxKind:
			half := vmath.V3(part.Half[0], part.Half[1], part.Half[2])
			half = half.Max(vmath.One.Scale(half.Largest() / 1000)) // a sheet has some mass too
			volume := 8 * half.X * half.Y * half.Z
			s.addPoint(part.Center, volume)
			s.second.addSquare(part.Axes[0], volume*half.X*half.X/3)
			s.second.addSquare(part.Axes[1], volume*half.Y*half.Y/3)
			s.second.addSquare(part.Axes[2], volume*half.Z*half.Z/3)
		case collide.HullKind:
			part.Center = part.Center.Sub(s.origin)
			part.Triangles(part.Bounds(), func(t collide.Triangle) { s.addCone(&t.Corners) })
		}
	}
}

func (s *solid) addPoint(at vec, volume float32) {
	at = at.Sub(s.origin)
	s.volume, s.first = s.volume+volume, s.first.Add(at.Scale(volume))
	s.second.addSquare(at, volume)
}

// addCone adds the tetrahedron between the origin and a triangle, or takes it away if that faces the origin.
func (s *solid) addCone(corners *[3]vec) {
	volume, sum := corners[0].Cross(corners[1]).Dot(corners[2])/6, corners[0].Add(corners[1]).Add(corners[2])
	s.volume, s.first = s.volume+volume, s.first.Add(sum.Scale(volume/4))
	for _, p := range [...]vec{corners[0], corners[1], corners[2], sum} {
		s.second.addSquare(p, volume/20)
	}
}

func (m *massProperties) weigh(s *solid, settings *Body, bare bool) error {
	m.mass = cmp.Or(settings.Mass, s.volume*cmp.Or(settings.Density, DefaultDensity))
	if bare {
		s.add(new(collide.Sphere(vec{}, bareRadius)))
	}
	switch {
	case bare && m.mass == 0:
		return fmt.Errorf("it has %w: it needs a Mass or a collider", ErrNoMass)
	case !sound(m.mass) || !vmath.Finite(s.second.trace()):
		return fmt.Errorf("its mass or its size is %w: %v kg in %v m³", ErrRange, m.mass, s.volume)
	case m.mass < leastMass || s.volume < 1e-15:
		return fmt.Errorf("it has %w: %v kg in %v m³", ErrNoMass, m.mass, s.volume)
	}
	center := s.first.Scale(1 / s.volume)
	m.inertia = s.second
	m.inertia.addSquare(center, -s.volume)
	m.inertia.scale(-m.mass / s.volume)
	m.inertia.addDiagonal(vmath.One.Scale(-1.0001 * m.inertia.trace())) // a little more, so that a needle is not infinitely quick
	m.agility = m.inertia
	m.agility.invert()
	m.center, m.lightness = center.Add(s.origin), settings.Locked.free(MoveX).Scale(1/m.mass)

	uneven := m.inertia
	uneven.scale(3 / m.inertia.trace())
	uneven.addDiagonal(vmath.One.Neg())
	m.even = square(uneven.x)+square(uneven.y)+square(uneven.z) < 1e-8
	return nil
}

// agilityInWorld gives the inverse of the inertia as the body is turned now, with its locks.
func (b *body) agilityInWorld(m *matrix) {
	switch locked := b.settings.Locked & Turns; {
	case locked != 0:
		free := locked.free(TurnX)
		m.setTurned(&b.inertia, &b.basis)
		m.mask(free)
		m.addDiagonal(vmath.One.Sub(free).Scale(b.inertia.trace()))
		m.invert()
		m.mask(free)
	case b.even:
		*m = b.agility
	default:
		m.setTurned(&b.agility, &b.basis)
	}
}

// extent is the size of a shape about its body's centre of mass.
type extent struct {
	reach     float32 // of its farthest point
	sway      float32 // the same without the radius of what is round, which turning does not move
	thickness float32 // the radius of about the largest ball in its thickest part
	heart     vec     // the centre of that ball
}

func extentOf(shape *collide.Shape, kinematic bool) (e extent) {
	for i := range shape.PartCount() {
		part := shape.Part(i)
		heart, sway, thickness := part.Center, part.Center.Len(), part.Radius
		switch part.Kind {
		case collide.RoundKind:
			sway += part.Half[1]
		case collide.BoxKind:
			sway, thickness = sway+vmath.V3(part.Half[0], part.Half[1], part.Half[2]).Len(), min(part.Half[0], part.Half[1], part.Half[2])
		case collide.HullKind:
			heart, sway, thickness = measureHull(&part)
		default:
			bounds := part.Bounds()
			sway = bounds.Min.Abs().Max(bounds.Max.Abs()).Len()
		}
		if e.reach, e.sway = max(e.reach, sway+part.Radius), max(e.sway, sway); thickness >= e.thickness {
			e.thickness, e.heart = thickness, heart
		}
	}
	if e.thickness = max(e.thickness, e.reach/100); kinematic {
		e.thickness = farthest // tolerances follow the dynamic side
	}
	return e
}

func measureHull(shape *collide.Shape) (heart vec, reach, thickness float32) {
	hull, space := shape.Geometry.(*collide.Hull), shape.Space()
	for _, vertex := range hull.Vertices {
		vertex = space.Point(vertex)
		heart, reach = heart.Add(vertex.Scale(1/float32(len(hull.Vertices)))), max(reach, vertex.Len())
	}
	thickness = reach
	for _, face := range hull.Faces {
		thickness = min(thickness, space.Normal(face.Normal).Dot(space.Point(hull.Vertices[face.Corners[0]]).Sub(heart)))
	}
	return heart, reach, thickness
}
