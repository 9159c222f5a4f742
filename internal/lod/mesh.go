package lod

import (
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// A mesh is the shape of a model without its attributes, joined across their seams. Corner c
// belongs to triangle c/3, and also names the edge from there to the next corner.
type mesh struct {
	positions []vmath.Vec3       // by point, in its own bind space
	skins     []model.Influences // by point
	origins   []uint32           // by point: a corner of the source that lies near it
	pinned    []bool             // by point: every level has it, and at the same place
	corners   []uint32           // by corner: its point
	sources   []uint32           // by triangle: a triangle of the source that lies near it, in the same part
}

func nextCorner(c uint32) uint32 {
	if c%3 == 2 {
		return c - 2
	}
	return c + 1
}

func previousCorner(c uint32) uint32 {
	if c%3 == 0 {
		return c + 2
	}
	return c - 1
}

func (m *mesh) triangleCount() int { return len(m.sources) }

func (m *mesh) triangle(t uint32) (a, b, c vmath.Vec3) {
	points := m.corners[3*t : 3*t+3]
	return m.positions[points[0]], m.positions[points[1]], m.positions[points[2]]
}

// areaNormal points out of the front of triangle t, and is twice as long as its area.
func (m *mesh) areaNormal(t uint32) vmath.Vec3 {
	a, b, c := m.triangle(t)
	return b.Sub(a).Cross(c.Sub(a))
}

func (m *mesh) unitNormals() []vmath.Vec3 {
	normals := make([]vmath.Vec3, m.triangleCount())
	for t := range normals {
		normals[t] = m.areaNormal(uint32(t)).Normalize()
	}
	return normals
}

// twins returns, for each edge, the one that runs the other way, or none. Where there are several,
// as on a sheet with two sides, it takes the one that bends least.
func (m *mesh) twins(normals []vmath.Vec3) []uint32 {
	const longestSearch = 64 // keeps the hub of a huge fan from taking quadratic time
	fans := groupBy(m.corners, len(m.positions))
	twins := make([]uint32, len(m.corners))
	for c, from := range m.corners {
		to := m.corners[nextCorner(uint32(c))]
		fan, atEnd := fans.of(to), true
		if len(fan) > longestSearch {
			fan, atEnd = fans.of(from), false
		}
		twins[c] = none
		flattest := float32(-2)
		for _, edge := range fan[:min(len(fan), longestSearch)] {
			if !atEnd {
				edge = previousCorner(edge)
			}
			if m.corners[nextCorner(edge)] == from && m.corners[edge] == to {
				if cos := normals[c/3].Dot(normals[edge/3]); cos > flattest {
					twins[c], flattest = edge, cos
				}
			}
		}
	}
	return twins
}

// barycentric returns the weights of a, b and c that give the point of their plane nearest to p.
func barycentric(p, a, b, c vmath.Vec3) vmath.Vec3 {
	u, v, w := b.Sub(a), c.Sub(a), p.Sub(a)
	uu, uv, vv, wu, wv := float64(u.Dot(u)), float64(u.Dot(v)), float64(v.Dot(v)), float64(w.Dot(u)), float64(w.Dot(v))
	determinant := uu*vv - uv*uv
	if !(determinant > 1e-6*uu*vv) {
		return centroid()
	}
	s, t := float32((vv*wu-uv*wv)/determinant), float32((uu*wv-uv*wu)/determinant)
	return vmath.V3(1-s-t, s, t)
}

func centroid() vmath.Vec3 { return vmath.V3(1./3, 1./3, 1./3) }

func blend(a, b, c vmath.Vec3, w vmath.Vec3) vmath.Vec3 {
	return vmath.V3(a.X*w.X+b.X*w.Y+c.X*w.Z, a.Y*w.X+b.Y*w.Y+c.Y*w.Z, a.Z*w.X+b.Z*w.Y+c.Z*w.Z)
}

// along returns where p lies along the segment from a to b, from 0 to 1.
func along(p, a, b vmath.Vec3) float32 {
	edge := b.Sub(a)
	if t := p.Sub(a).Dot(edge) / edge.Dot(edge); t > 0 {
		return min(t, 1)
	}
	return 0
}

func squaredDistance(a, b vmath.Vec3) float32 {
	d := a.Sub(b)
	return d.Dot(d)
}
