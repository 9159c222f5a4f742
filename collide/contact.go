package collide

import "github.com/madang-engine/madang/vmath"

// Contact is where a shape comes nearest to another.
type Contact struct {
	Gap    float32    // negative by the depth of an overlap
	Point  vmath.Vec3 // on the other shape
	Normal vmath.Vec3 // out of the other shape
	Piece  uint32     // the other shape's triangle or part, if it is not convex
}

// Against returns the contact of s, which must be convex, with the nearest piece of any shape.
// Only a round s is told the depth of an overlap: any other gets a Gap of 0 or less, and may get no Normal.
func (s *Shape) Against(other *Shape) Contact {
	if s.mustBeConvex(); other.Convex() {
		return s.separation(other)
	}
	return s.againstWithin(other, far)
}

func (s *Shape) mustBeConvex() {
	if !s.Convex() {
		panic("collide: only a convex shape can be cast or measured against another")
	}
}

// againstWithin is Against for a caller that has no use for a gap of bound or more.
func (s *Shape) againstWithin(other *Shape, bound float32) Contact {
	if other.Convex() {
		return s.separation(other)
	}
	nearest, around := Contact{Gap: far}, s.region()
	around.nearest, around.length = true, max(bound+s.Radius, 0)
	other.pieces(&around, func(piece Shape, index uint32) {
		if c := s.separation(&piece); c.Gap < nearest.Gap {
			nearest, nearest.Piece = c, index
			around.length = min(around.length, max(c.Gap+s.Radius, 0))
		}
	})
	return nearest
}

// separation is Against for two convex shapes.
func (s *Shape) separation(other *Shape) Contact {
	switch {
	case s.Kind != RoundKind || other.Kind == HullKind:
		return s.againstConvex(other)
	case other.Kind == BoxKind:
		return s.againstBox(other)
	case other.Kind == TriangleKind:
		return s.againstTriangle(other)
	}
	// The nearest points of two segments: that of the lines, then each clamped in turn.
	u, v, apart := s.Axes[1], other.Axes[1], s.Center.Sub(other.Center)
	var along float32
	if across := u.Cross(v); square(across) > 1e-12 {
		along = limit(v.Cross(apart).Dot(across)/square(across), s.Half[1])
	}
	core := v.Scale(limit(apart.Add(u.Scale(along)).Dot(v), other.Half[1]))
	between := apart.Sub(core)
	between = between.Sub(u.Scale(limit(between.Dot(u), s.Half[1])))

	distance := between.Len()
	if distance < 1e-6 {
		between = perpendicular(u, v)
	}
	normal := between.Normalize()
	return Contact{distance - s.Radius - other.Radius, other.Center.Add(core).Add(normal.Scale(other.Radius)), normal, 0}
}

// perpendicular returns a direction at right angles to two others, which may be parallel.
func perpendicular(u, v vmath.Vec3) vmath.Vec3 {
	if across := u.Cross(v); square(across) > 1e-8 {
		return across
	}
	if vmath.Abs(u.Z) < 0.9 {
		return u.Cross(vmath.Forward)
	}
	return u.Cross(vmath.Right)
}

func (s *Shape) againstBox(box *Shape) Contact {
	center, axis := box.toLocal(s.Center.Sub(box.Center)), box.toLocal(s.Axes[1])
	along := nearestAlong(center, axis, s.Half[1], box.Half)
	var nearest, outside [3]float32
	for i := range 3 {
		at := center[i] + along*axis[i]
		nearest[i] = limit(at, box.Half[i])
		outside[i] = at - nearest[i]
	}
	point, between := box.Center.Add(box.fromLocal(nearest)), box.fromLocal(outside)
	if distance := between.Len(); distance > 1e-5 {
		return Contact{distance - s.Radius, point, between.Scale(1 / distance), 0}
	}
	depth, normal := s.penetration(box)
	return Contact{-depth - s.Radius, point, normal, 0}
}

// nearestAlong returns how far from its centre a segment comes nearest to a box, in whose space it is.
// The slope of the squared distance only rises, and is linear between the planes of the box's faces.
func nearestAlong(center, axis [3]float32, reach float32, half [3]float32) float32 {
	if reach == 0 {
		return 0
	}
	slope := func(along float32) (sum float32) {
		for i := range 3 {
			at := center[i] + along*axis[i]
			sum += (at - limit(at, half[i])) * axis[i]
		}
		return sum
	}
	low, high, falling, rising := -reach, reach, slope(-reach), slope(reach)
	if falling >= 0 {
		return low
	}
	if rising <= 0 {
		return high
	}
	for i := range 3 {
		for _, face := range [2]float32{-half[i], half[i]} {
			if along := (face - center[i]) / axis[i]; low < along && along < high {
				if there := slope(along); there < 0 {
					low, falling = along, there
				} else {
					high, rising = along, there
				}
			}
		}
	}
	return vmath.Lerp(low, high, falling/(falling-rising))
}
