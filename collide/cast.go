package collide

import "github.com/madang-engine/madang/vmath"

// Cast returns where s, which must be convex, first touches another shape as it moves along a
// direction of length 1. What it touches from the start is not hit: a convex shape, or that one
// triangle or part of any other. A shape with corners stops about 0.1 mm short.
func (s *Shape) Cast(direction vmath.Vec3, length float32, other *Shape) (distance float32, c Contact, hit bool) {
	s.mustBeConvex()
	if length = min(length, far); other.Convex() {
		return s.castAtConvex(direction, length, other)
	}
	path := s.region()
	path.direction, path.length = direction, length
	other.pieces(&path, func(piece Shape, index uint32) {
		if along, contact, found := s.castAtConvex(direction, length, &piece); found && (!hit || along < distance) {
			distance, c, hit, path.length = along, contact, true, along
			c.Piece = index
		}
	})
	return distance, c, hit
}

func (s *Shape) castAtConvex(direction vmath.Vec3, length float32, other *Shape) (distance float32, c Contact, hit bool) {
	// A sweep needs some gap between the shapes' cores to the end, or it finds no normal.
	var margin float32
	if s.Kind == RoundKind && s.Radius == 0 && s.Half[1] == 0 {
		switch ray := (vmath.Ray{Origin: s.Center, Direction: direction}); other.Kind {
		case BoxKind:
			return other.pierceBox(ray, length)
		case TriangleKind:
			return other.pierceTriangle(ray, length)
		case HullKind:
			return other.pierceHull(ray, length)
		}
	} else if s.Kind != RoundKind || other.Kind > BoxKind {
		size := s.Center.Sub(other.Center).Len()
		if other.Kind == TriangleKind {
			size += other.Axes[0].Len()
		}
		margin = max(1e-4+4e-7*size-s.Radius-other.Radius, 0)
	}
	if other.Kind == TriangleKind && s.keepsOffPlane(direction, length, 0, other) || s.separation(other).Gap <= 0 {
		return 0, Contact{}, false
	}
	return s.sweep(direction, length, margin, other)
}

// sweep moves a convex shape along a direction of length 1, and returns how far it gets before it is
// within margin of another. A move that never comes within half the margin, or never comes
// nearer, is free: that is what lets a shape slide along what it has just hit.
//
// The gap is a convex function of the distance moved, so Newton's method never steps past the hit.
func (s *Shape) sweep(direction vmath.Vec3, length, margin float32, other *Shape) (distance float32, c Contact, hit bool) {
	mover, target, start := *s, *other, s.Center.Sub(other.Center) // small numbers are precise
	target.Center = vmath.Vec3{}
	for range 32 {
		mover.Center = start.Add(direction.Scale(distance))
		now := mover.separation(&target)
		if now.Normal == (vmath.Vec3{}) { // rounding has closed the gap
			break
		}
		c = now
		closing := -c.Normal.Dot(direction)
		if closing < 1e-6 || closing*(length-distance) < max(c.Gap-margin/2, 1e-7) {
			return 0, Contact{}, false
		}
		next := distance + (c.Gap-margin)/closing
		if c.Gap-margin < 1e-5 || next == distance {
			break
		}
		distance = next
	}
	c.Point = c.Point.Add(other.Center)
	return distance, c, true
}

// pierceBox casts a ray at a box.
func (s *Shape) pierceBox(ray vmath.Ray, length float32) (enter float32, c Contact, hit bool) {
	origin, direction := s.toLocal(ray.Origin.Sub(s.Center)), s.toLocal(ray.Direction)
	for i, half := range s.Half {
		normal := s.Axes[i]
		if direction[i] > 0 {
			half, normal = -half, normal.Neg()
		}
		if direction[i] == 0 {
			if vmath.Abs(origin[i]) > half {
				return 0, Contact{}, false
			}
			continue
		}
		if near := (half - origin[i]) / direction[i]; near > enter {
			enter, c.Normal = near, normal
		}
		length = min(length, (-half-origin[i])/direction[i])
	}
	c.Point = ray.At(enter)
	return enter, c, enter > 0 && enter <= length
}

// pierceHull clips a ray by the faces of a hull, in the hull's space.
func (s *Shape) pierceHull(ray vmath.Ray, length float32) (distance float32, c Contact, hit bool) {
	inverse := s.inverse()
	origin, direction := inverse.apply(wide(ray.Origin).sub(wide(s.Center))), inverse.apply(wide(ray.Direction))
	enter, leave := 0.0, float64(length)
	var normal vmath.Vec3
	for _, face := range s.Geometry.(*Hull).Faces {
		height, closing := wide(face.Normal).dot(origin)-float64(face.Offset), -wide(face.Normal).dot(direction)
		switch along := height / closing; {
		case closing == 0 && height > 0:
			return 0, Contact{}, false
		case closing > 0 && along > enter:
			enter, normal = along, face.Normal
		case closing < 0 && along < leave:
			leave = along
		}
	}
	if !(enter > 0 && enter <= leave) {
		return 0, Contact{}, false
	}
	return float32(enter), Contact{Point: ray.At(float32(enter)), Normal: s.Space().Normal(normal)}, true
}
