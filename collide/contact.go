package collide

import "github.com/madang-engine/madang/vmath"

// Contact is where a round shape comes nearest to another shape.
type Contact struct {
	Gap    float32    // negative by the depth of an overlap
	Point  vmath.Vec3 // on the other shape
	Normal vmath.Vec3 // out of the other shape
	Rise   float32    // the Y of Normal, or at a box's edge that of the most level face there
}

// Against returns the contact of s, which must be round, with any shape.
func (s *Shape) Against(other *Shape) Contact {
	if other.IsBox {
		return s.againstBox(other)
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
	return Contact{distance - s.Radius - other.Radius, other.Center.Add(core).Add(normal.Scale(other.Radius)), normal, normal.Y}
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
	rise := float32(-1)
	for i := range 3 {
		at := center[i] + along*axis[i]
		nearest[i] = limit(at, box.Half[i])
		if outside[i] = at - nearest[i]; outside[i] > 1e-4 {
			rise = max(rise, box.Axes[i].Y)
		} else if outside[i] < -1e-4 {
			rise = max(rise, -box.Axes[i].Y)
		}
	}
	point, between := box.Center.Add(box.fromLocal(nearest)), box.fromLocal(outside)
	if distance := between.Len(); distance > 1e-5 {
		normal := between.Scale(1 / distance)
		return Contact{distance - s.Radius, point, normal, max(rise, normal.Y)}
	}
	depth, normal := s.penetration(box)
	return Contact{-depth - s.Radius, point, normal, normal.Y}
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

// sweep moves a round shape along a direction of length 1, and returns how far it gets before it is
// within margin of another shape. A move that never comes within half the margin, or never comes
// nearer, is free: that is what lets a shape slide along what it has just hit.
//
// The gap is a convex function of the distance moved, so Newton's method never steps past the hit.
func (s Shape) sweep(direction vmath.Vec3, length, margin float32, other Shape) (distance float32, c Contact, hit bool) {
	origin, start := other.Center, s.Center.Sub(other.Center) // small numbers are precise
	other.Center = vmath.Vec3{}
	for range 32 {
		s.Center = start.Add(direction.Scale(distance))
		c = s.Against(&other)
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
	c.Point = c.Point.Add(origin)
	return distance, c, true
}

// Cast returns where a round shape, moved along a direction of length 1, first touches another.
// One that it touches from the start is not hit.
func (s *Shape) Cast(direction vmath.Vec3, length float32, other *Shape) (distance float32, c Contact, hit bool) {
	if other.IsBox && s.Radius == 0 && s.Half[1] == 0 {
		return other.pierce(vmath.Ray{Origin: s.Center, Direction: direction}, length)
	}
	if s.Against(other).Gap <= 0 {
		return 0, Contact{}, false
	}
	return s.sweep(direction, min(length, far), 0, *other)
}

// pierce casts a ray at a box, which a sweep cannot do: with no gap left, it finds no normal.
func (s *Shape) pierce(ray vmath.Ray, length float32) (enter float32, c Contact, hit bool) {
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
	c.Point, c.Rise = ray.At(enter), c.Normal.Y
	return enter, c, enter > 0 && enter <= length
}
