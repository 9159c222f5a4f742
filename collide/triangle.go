package collide

import (
	"math"

	"github.com/madang-engine/madang/vmath"
)

// Triangle is a piece of a shape's surface, in the world.
type Triangle struct {
	// Corners run clockwise from the front, under a mirror too. The front of a height field is its top,
	// and that of a box or a hull its outside; a mesh's triangles may face either way.
	Corners [3]vmath.Vec3
	// Index is its number in the mesh as given, or in the height field; for a box or a hull, its face's.
	Index uint32

	marks marks
}

// Normal returns the direction of t's front, at length 1.
func (t *Triangle) Normal() vmath.Vec3 {
	a := wide(t.Corners[0])
	return wide(t.Corners[1]).sub(a).cross(wide(t.Corners[2]).sub(a)).unit().narrow()
}

// Smooth reports whether the edge from a corner to the next is hidden from one side: the surface
// beyond it rises, or falls by less than 3°. What touches such an edge should be pushed along the
// triangle's normal, or it would catch on the seams of a flat floor. An edge is smooth only between
// triangles of one shape that share both its ends.
func (t *Triangle) Smooth(edge int, front bool) bool {
	if front {
		return t.marks&(smoothFront<<edge) != 0
	}
	return t.marks&(smoothBack<<edge) != 0
}

// Shape returns t as a shape, for any query.
func (t *Triangle) Shape() Shape { return Shape{Kind: TriangleKind, Axes: t.Corners} }

// Triangles visits the triangles of s that reach into a box, and perhaps some near it, always in the
// same order. Those of a compound are its parts' own, and a round shape has none.
func (s *Shape) Triangles(within vmath.Box, visit func(Triangle)) {
	r := region{core: finite(within)}
	s.parts(&r, func(part Shape, _ uint32) {
		if part.Kind == BoxKind {
			part = part.asHull()
		}
		mirrored := part.Space().Determinant() < 0
		place := func(a, b, c vmath.Vec3, index uint32, m marks) {
			if mirrored { // which swaps the first edge and the last
				const first, last = smoothFront | smoothBack, (smoothFront | smoothBack) << 2
				b, c, m = c, b, m&^(first|last)|m&first<<2|m&last>>2
			}
			visit(Triangle{[3]vmath.Vec3{part.toWorld(a), part.toWorld(b), part.toWorld(c)}, index, m})
		}
		switch g := part.Geometry.(type) {
		case *Mesh:
			part.surface(&r, func(a, b, c vmath.Vec3, at uint32) { place(a, b, c, g.triangles[at].index, g.marks[at]) })
		case *HeightField:
			part.surface(&r, func(a, b, c vmath.Vec3, at uint32) { place(a, b, c, at, g.marks(&part, at)) })
		case *Hull:
			if part.Bounds().Overlaps(within) {
				g.triangles(place)
			}
		default:
			if part.Kind == TriangleKind && part.Bounds().Overlaps(within) {
				visit(Triangle{Corners: [3]vmath.Vec3{part.Center.Add(part.Axes[0]), part.Center.Add(part.Axes[1]), part.Center.Add(part.Axes[2])}})
			}
		}
	})
}

// finite cuts a box down to where shapes can be.
func finite(b vmath.Box) vmath.Box {
	return vmath.Box{Min: b.Min.Max(vmath.One.Scale(-far)), Max: b.Max.Min(vmath.One.Scale(far))}
}

// cornersFrom returns the corners of a triangle, measured from a point.
func (s *Shape) cornersFrom(point vmath.Vec3) (a, b, c vec) {
	offset := wide(s.Center).sub(wide(point))
	return wide(s.Axes[0]).add(offset), wide(s.Axes[1]).add(offset), wide(s.Axes[2]).add(offset)
}

// covers reports whether the line through the origin along a direction passes through a triangle.
// It errs a little towards yes, so that no line slips between two that share an edge.
func covers(a, b, c, direction vec) bool {
	u, v, w := a.cross(b).dot(direction), b.cross(c).dot(direction), c.cross(a).dot(direction)
	if u+v+w < 0 {
		u, v, w = -u, -v, -w
	}
	slack := -1e-7 * (u + v + w)
	return u >= slack && v >= slack && w >= slack && slack < 0
}

// pierceTriangle casts a ray at either side of a triangle.
func (s *Shape) pierceTriangle(ray vmath.Ray, length float32) (distance float32, _ Contact, hit bool) {
	a, b, c := s.cornersFrom(ray.Origin)
	direction := wide(ray.Direction)
	if !covers(a, b, c, direction) {
		return 0, Contact{}, false
	}
	normal := b.sub(a).cross(c.sub(a))
	if normal.dot(direction) > 0 {
		normal = normal.scale(-1)
	}
	along := normal.dot(a) / normal.dot(direction)
	if !(along > 0 && float32(along) <= length) {
		return 0, Contact{}, false
	}
	return float32(along), Contact{Point: wide(ray.Origin).add(direction.scale(along)).narrow(), Normal: normal.unit().narrow()}, true
}

// keepsOffPlane reports whether a convex shape stays more than a gap from the plane of a triangle
// all through a move. Besides saving time, that keeps what slides over a floor off its seams.
func (s *Shape) keepsOffPlane(direction vmath.Vec3, length, gap float32, triangle *Shape) bool {
	a, b, c := triangle.cornersFrom(s.Center)
	towards := b.sub(a).cross(c.sub(a)).unit()
	if towards.dot(a) < 0 {
		towards = towards.scale(-1)
	}
	room := towards.dot(a.sub(s.support(towards))) - float64(s.Radius+gap)
	return room > 0 && room > towards.dot(wide(direction))*float64(length)
}

// againstTriangle returns the contact of a round shape. If its segment passes through the triangle,
// the way out is to the side that its centre is on, or else upwards.
func (s *Shape) againstTriangle(triangle *Shape) Contact {
	a, b, c := triangle.cornersFrom(s.Center)
	normal := b.sub(a).cross(c.sub(a)).unit()
	height := -normal.dot(a) // of the centre
	if height < -1e-6 || height < 1e-6 && normal.y < 0 {
		normal, height = normal.scale(-1), -height
	}
	half := wide(s.Axes[1]).scale(float64(s.Half[1])) // to the end that is lower over the triangle
	if half.dot(normal) > 0 {
		half = half.scale(-1)
	}
	lowest := height + half.dot(normal)
	contact := func(distance float64, point, normal vec) Contact {
		return Contact{Gap: float32(distance) - s.Radius, Point: point.add(wide(s.Center)).narrow(), Normal: normal.narrow()}
	}

	nearest := half // of the segment to the plane
	if lowest < 0 {
		nearest = half.scale(clamp01(height / (height - lowest)))
	}
	if covers(a.sub(nearest), b.sub(nearest), c.sub(nearest), normal) {
		return contact(lowest, nearest.sub(normal.scale(max(lowest, 0))), normal)
	}

	// The distance is convex along the segment, so if it is not least over the face, it is at an edge.
	var point, between vec
	least := math.Inf(1)
	for range 3 {
		onEdge, onSegment := nearestOnSegments(a, b.sub(a), half, half.scale(-2))
		if apart := onSegment.sub(onEdge); apart.dot(apart) < least {
			least, point, between = apart.dot(apart), onEdge, apart
		}
		a, b, c = b, c, a
	}
	if least < 1e-14 {
		if normal == (vec{}) {
			normal.y = 1
		}
		return contact(min(lowest, 0), point, normal)
	}
	distance := math.Sqrt(least)
	return contact(distance, point, between.scale(1/distance))
}

// nearestOnSegments returns the nearest points of the segments from p to p+u and from q to q+v.
func nearestOnSegments(p, u, q, v vec) (onFirst, onSecond vec) {
	apart := q.sub(p)
	if vv := v.dot(v); vv > 0 {
		across := u.cross(v)
		along := clamp01(apart.cross(v).dot(across) / across.dot(across))
		q = q.add(v.scale(clamp01(u.scale(along).sub(apart).dot(v) / vv)))
	}
	return p.add(u.scale(clamp01(q.sub(p).dot(u) / u.dot(u)))), q
}
