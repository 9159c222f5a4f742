package lod

import (
	"math"

	"github.com/madang-engine/madang/vmath"
)

// A spot is a place on the plane of one of the source's triangles.
type spot struct {
	triangle uint32
	weights  vmath.Vec3 // of its corners; negative beyond its edges
}

func (at spot) byCorner() [3]float32 { return [3]float32{at.weights.X, at.weights.Y, at.weights.Z} }

// inside moves the spot onto its triangle.
func (at spot) inside() spot {
	w := at.weights
	w = w.Add(w.Abs()) // zero where it was negative
	return spot{at.triangle, w.Scale(1 / (w.X + w.Y + w.Z))}
}

// walk crosses the surface from triangle t towards p, as far as it can without crossing a seam of
// the kinds in stops. It returns the nearest spot that it passed.
func (s *source) walk(t uint32, p vmath.Vec3, stops seam) spot {
	const patience = 3 // steps that come no nearer, as when turning round a vertex
	best, nearest := spot{t, centroid()}, float32(math.MaxFloat32)
	for previous, wasted := uint32(none), 0; t != none && wasted < patience; wasted++ {
		a, b, c := s.triangle(t)
		at := spot{t, barycentric(p, a, b, c)}
		if w := at.weights; w.X >= 0 && w.Y >= 0 && w.Z >= 0 && previous == none {
			return at
		}
		if d := squaredDistance(p, blend(a, b, c, at.inside().weights)); d < nearest {
			best, nearest, wasted = at, d, 0
		}
		next, farthest := uint32(none), float32(-1e-3)
		for i, weight := range at.byCorner() {
			edge := nextCorner(3*t + uint32(i))
			if weight < farthest && s.seams[edge]&stops == 0 && s.twin[edge]/3 != previous {
				next, farthest = s.twin[edge]/3, weight
			}
		}
		previous, t = t, next
	}
	return best
}

// stoppedByCrease reports whether a spot lies beyond an edge where only the normals jump.
func (s *source) stoppedByCrease(at spot) bool {
	for i, weight := range at.byCorner() {
		if weight < 0 && s.seams[nextCorner(3*at.triangle+uint32(i))] == creaseSeam {
			return true
		}
	}
	return false
}

func (s *source) nearestVertex(at spot) uint32 {
	var nearest uint32
	for i, weight := range at.byCorner() {
		if weight > at.byCorner()[nearest] {
			nearest = uint32(i)
		}
	}
	return s.vertices[3*at.triangle+nearest]
}

// normalAt returns the shading normal, which is flat if the part has none.
func (s *source) normalAt(at spot) vmath.Vec3 {
	normals, v := s.part(at.triangle).Normals, s.vertices[3*at.triangle:]
	if len(normals) == 0 {
		return s.normals[at.triangle]
	}
	return blend(normals[v[0]], normals[v[1]], normals[v[2]], at.weights).Normalize()
}

// uvAt carries the triangle's mapping on beyond its edges, but not beyond its chart's bounds,
// where an atlas holds something else.
func (s *source) uvAt(at spot, set int) vmath.Vec2 {
	uvs, v, w := s.part(at.triangle).UVs[set], s.vertices[3*at.triangle:], at.weights
	if len(uvs) == 0 {
		return vmath.Vec2{}
	}
	uv := uvs[v[0]].Scale(w.X).Add(uvs[v[1]].Scale(w.Y)).Add(uvs[v[2]].Scale(w.Z))
	return s.charts[s.chartOf[at.triangle]].clamp(uv, set)
}

func (s *source) colorAt(at spot) vmath.Color {
	colors, v, w := s.part(at.triangle).Colors, s.vertices[3*at.triangle:], at.weights
	if len(colors) == 0 {
		return vmath.White
	}
	return colors[v[0]].Lerp(colors[v[1]], w.Y/max(w.X+w.Y, 1e-9)).Lerp(colors[v[2]], w.Z)
}

func (s *source) tintAt(at spot) vmath.Vec3 {
	c := s.colorAt(at)
	return vmath.V3(c.R, c.G, c.B)
}

func (s *source) sameSwatchAndColor(a, b spot) bool {
	return s.swatchOf(a.triangle) == s.swatchOf(b.triangle) && s.colorAt(a) == s.colorAt(b)
}
