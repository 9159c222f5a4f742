package lod

import "github.com/madang-engine/madang/vmath"

// stoppedByCrease reports whether a spot lies beyond an edge where only the normals jump.
func (s *source) stoppedByCrease(at spot) bool {
	for i, weight := range at.weights {
		if weight < 0 && s.seams[nextCorner(3*at.triangle+uint32(i))] == creaseSeam {
			return true
		}
	}
	return false
}

func (s *source) nearestVertex(at spot) uint32 {
	var nearest uint32
	for i, weight := range at.weights {
		if weight > at.weights[nearest] {
			nearest = uint32(i)
		}
	}
	return s.vertices[3*at.triangle+nearest]
}

// normalAt returns the shading normal, or straight up if the part has none.
func (s *source) normalAt(at spot) vmath.Vec3 {
	normals, v := s.part(at.triangle).Normals, s.vertices[3*at.triangle:]
	if len(normals) == 0 {
		return vmath.Up
	}
	return blend(normals[v[0]], normals[v[1]], normals[v[2]], at.weights).Normalize()
}

// uvsAt carries the triangle's mapping on beyond its edges, but not beyond its chart's bounds,
// where an atlas holds something else.
func (s *source) uvsAt(at spot) (uvs [2]vmath.Vec2) {
	v, w, bounds := s.vertices[3*at.triangle:], at.weights, &s.charts[s.chartOf[at.triangle]]
	for i, set := range s.part(at.triangle).UVs {
		if len(set) > 0 {
			uv := set[v[0]].Scale(w[0]).Add(set[v[1]].Scale(w[1])).Add(set[v[2]].Scale(w[2]))
			low, high := bounds.low[i], bounds.high[i]
			uvs[i] = vmath.V2(vmath.Clamp(uv.X, low.X, high.X), vmath.Clamp(uv.Y, low.Y, high.Y))
		}
	}
	return uvs
}

func (s *source) colorAt(at spot) vmath.Color {
	colors, v, w := s.part(at.triangle).Colors, s.vertices[3*at.triangle:], at.weights
	if len(colors) == 0 {
		return vmath.White
	}
	return colors[v[0]].Lerp(colors[v[1]], w[1]/max(w[0]+w[1], 1e-9)).Lerp(colors[v[2]], w[2])
}
