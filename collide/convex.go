package collide

import (
	"math"

	"github.com/madang-engine/madang/vmath"
)

// support returns the point of a convex shape, without its radius, that lies farthest along a
// direction. It is measured from the shape's Center.
func (s *Shape) support(direction vec) (point vec) {
	x, y, z := wide(s.Axes[0]), wide(s.Axes[1]), wide(s.Axes[2])
	local := vec{x.dot(direction), y.dot(direction), z.dot(direction)}
	switch s.Kind {
	case RoundKind:
		return y.scale(math.Copysign(float64(s.Half[1]), local.y))
	case BoxKind:
		point = vec{math.Copysign(float64(s.Half[0]), local.x), math.Copysign(float64(s.Half[1]), local.y), math.Copysign(float64(s.Half[2]), local.z)}
	case TriangleKind:
		if local.x >= local.y && local.x >= local.z {
			return x
		} else if local.y >= local.z {
			return y
		}
		return z
	default:
		farthest := math.Inf(-1)
		for _, vertex := range s.Geometry.(*Hull).Vertices {
			if along := wide(vertex).dot(local); along > farthest {
				farthest, point = along, wide(vertex)
			}
		}
	}
	return x.scale(point.x).add(y.scale(point.y)).add(z.scale(point.z))
}

// simplex is up to four differences between a point of one shape and a point of another.
type simplex struct {
	points  [4]vec
	onOther [4]vec
	count   int
}

// blend is a point of a simplex, and how much each corner weighs in it.
type blend struct {
	point   vec
	weights [4]float64
}

func nearer(a, b blend) blend {
	if b.point.dot(b.point) < a.point.dot(a.point) {
		return b
	}
	return a
}

// againstConvex finds the nearest points of any two convex shapes as Gilbert, Johnson and Keerthi do:
// it moves a simplex towards the origin through the set of all their differences.
func (s *Shape) againstConvex(other *Shape) Contact {
	offset := wide(s.Center).sub(wide(other.Center))
	var x simplex
	var point vec
	between, least := offset, math.Inf(1)
	for range 64 {
		onOther := other.support(between)
		next := offset.add(s.support(between.scale(-1))).sub(onOther)
		if x.count > 0 && least-between.dot(next) <= 1e-12*least {
			break
		}
		x.points[x.count], x.onOther[x.count] = next, onOther
		x.count++
		best := x.nearest()
		if !(best.point.dot(best.point) < least) {
			break
		}
		between, least, point = best.point, best.point.dot(best.point), x.reduce(&best.weights)
		if least < 1e-14 || x.count == 4 {
			c := Contact{Gap: -s.Radius - other.Radius, Point: point.add(wide(other.Center)).narrow()}
			if s.Kind == RoundKind {
				var depth float32
				depth, c.Normal = s.hullPenetration(other)
				c.Gap -= depth
			}
			return c
		}
	}
	distance := math.Sqrt(least)
	normal := between.scale(1 / distance)
	point = point.add(normal.scale(float64(other.Radius))).add(wide(other.Center))
	return Contact{Gap: float32(distance) - s.Radius - other.Radius, Point: point.narrow(), Normal: normal.narrow()}
}

// reduce drops the corners that have no weight, and returns the blend's point on the other shape.
func (x *simplex) reduce(weights *[4]float64) (onOther vec) {
	kept := 0
	for i, weight := range weights[:x.count] {
		if weight > 0 {
			onOther = onOther.add(x.onOther[i].scale(weight))
			x.points[kept], x.onOther[kept] = x.points[i], x.onOther[i]
			kept++
		}
	}
	x.count = kept
	return onOther
}

// nearest returns the point that is nearest to the origin, among those in which the last corner counts.
func (x *simplex) nearest() blend {
	switch x.count {
	case 1:
		return blend{x.points[0], [4]float64{1}}
	case 2:
		return x.onEdge(0, 1)
	case 3:
		return x.onFace(0, 1, 2)
	}
	a, b, c, d := x.points[0], x.points[1], x.points[2], x.points[3]
	weights := [4]float64{b.cross(c).dot(d), c.cross(a).dot(d), a.cross(b).dot(d), b.cross(a).dot(c)}
	volume := weights[0] + weights[1] + weights[2] + weights[3]
	inside := math.Abs(volume) > 1e-13*a.len()*b.len()*(c.len()+d.len())
	for i := range weights {
		weights[i] /= volume
		inside = inside && weights[i] >= 0
	}
	if inside {
		return blend{weights: weights}
	}
	return nearer(nearer(x.onFace(0, 1, 3), x.onFace(1, 2, 3)), x.onFace(0, 2, 3))
}

func (x *simplex) onEdge(i, last int) (b blend) {
	edge := x.points[i].sub(x.points[last])
	along := clamp01(-x.points[last].dot(edge) / edge.dot(edge))
	b.point, b.weights[i], b.weights[last] = x.points[last].add(edge.scale(along)), along, 1-along
	return b
}

func (x *simplex) onFace(i, j, last int) (b blend) {
	corner := x.points[last]
	u, v := x.points[i].sub(corner), x.points[j].sub(corner)
	normal := u.cross(v)
	if area := normal.dot(normal); area > 1e-20*u.dot(u)*v.dot(v) {
		if s, t := v.cross(corner).dot(normal)/area, corner.cross(u).dot(normal)/area; s >= 0 && t >= 0 && s+t <= 1 {
			b.point, b.weights[i], b.weights[j], b.weights[last] = normal.scale(normal.dot(corner)/area), s, t, 1-s-t
			return b
		}
	}
	return nearer(x.onEdge(i, last), x.onEdge(j, last))
}

// hullPenetration returns the shortest push that takes the segment of a round shape out of a hull.
func (s *Shape) hullPenetration(other *Shape) (depth float32, direction vmath.Vec3) {
	hull, space := other.Geometry.(*Hull), other.Space()
	space.Origin = other.Center.Sub(s.Center)
	depth = far
	try := func(axis, onHull vmath.Vec3) {
		if overlap := s.reach(axis) + axis.Dot(space.Point(onHull)); overlap < depth {
			depth, direction = overlap, axis
		}
	}
	for _, face := range hull.Faces {
		try(space.Normal(face.Normal), hull.Vertices[face.Corners[0]])
	}
	if s.Half[1] > 0 {
		// An edge counts if it is on the hull's outline, as seen along the segment.
		for _, edge := range hull.Edges {
			left, right := space.Normal(hull.Faces[edge.Faces[0]].Normal), space.Normal(hull.Faces[edge.Faces[1]].Normal)
			if a, b := left.Dot(s.Axes[1]), right.Dot(s.Axes[1]); a*b < -1e-10 {
				if axis := left.Scale(vmath.Abs(b)).Add(right.Scale(vmath.Abs(a))).Normalize(); square(axis) > 0 {
					try(axis, hull.Vertices[edge.Ends[0]])
				}
			}
		}
	}
	return max(depth, 0), direction
}
