package lod

import (
	"math"

	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// A source is the full-detail model, as one mesh whose corners lead back to the parts' vertices.
type source struct {
	mesh
	parts []model.Primitive
	poses [][]vmath.Affine

	vertices []uint32     // by corner: its vertex in its part
	twin     []uint32     // by edge
	seams    []seam       // by edge
	partOf   []uint32     // by triangle
	normals  []vmath.Vec3 // by triangle
	chartOf  []uint32     // by triangle
	charts   []chart
	frames   []vmath.Affine // by joint: its matrix in the pose where it is largest
}

// A seam says what jumps across an edge.
type seam uint8

const (
	creaseSeam seam = 1 << iota // normals
	chartSeam                   // texture coordinates or colours
	partSeam                    // the part; or there is nothing on the other side
)

// A chart is a patch of one part with no jump in texture coordinates or colours.
type chart struct {
	low, high [2]vmath.Vec2 // the bounds of each UV set
}

func newSource(parts []model.Primitive, poses [][]vmath.Affine) *source {
	s := &source{parts: parts, poses: poses}
	s.joinParts()
	s.normals = s.unitNormals()
	s.twin = s.twins(s.normals)
	s.findSeams()
	s.findCharts()
	s.frames = append(s.frames, poses[0]...)
	for _, pose := range poses[1:] {
		for j, m := range pose {
			if vmath.Abs(m.Determinant()) > 1.1*vmath.Abs(s.frames[j].Determinant()) {
				s.frames[j] = m
			}
		}
	}
	return s
}

// joinParts welds across parts too, so that no crack opens where two materials meet.
func (s *source) joinParts() {
	var positions []vmath.Vec3
	var skins []model.Influences
	starts := make([]uint32, len(s.parts))
	for i, p := range s.parts {
		if p.Mode != model.Triangles || len(p.Indices) == 0 {
			continue
		}
		if len(p.Influences) == 0 {
			panic("lod: every part needs influences")
		}
		starts[i] = uint32(len(positions))
		positions = append(positions, p.Positions...)
		for _, in := range p.Influences[0] {
			skins = append(skins, strongest(in, 4))
		}
	}
	w := newWelder(len(positions))
	compare(w, positions, hashVec3)
	compare(w, skins, hashInfluences)
	compare(w, s.morphHashes(starts, len(positions)), func(hash uint64) uint64 { return hash })
	same := w.firsts()

	for i, p := range s.parts {
		if p.Mode != model.Triangles {
			continue
		}
		for rest, same := p.Indices, same[starts[i]:]; len(rest) >= 3; rest = rest[3:] {
			a, b, c := same[rest[0]], same[rest[1]], same[rest[2]]
			if distinct(a, b, c) && finite(positions[a].Add(positions[b]).Add(positions[c])) {
				s.corners = append(s.corners, a, b, c)
				s.vertices = append(s.vertices, rest[:3]...)
				s.sources = append(s.sources, uint32(len(s.sources)))
				s.partOf = append(s.partOf, uint32(i))
			}
		}
	}
	used := renumber(s.corners, len(positions))
	s.positions, s.skins = gather(positions, used), gather(skins, used)
	s.origins = make([]uint32, len(used))
	for c, point := range s.corners {
		s.origins[point] = uint32(c)
	}
}

// morphHashes tells apart vertices that a morph target separates, such as closed lips.
func (s *source) morphHashes(starts []uint32, count int) []uint64 {
	hashes := make([]uint64, count)
	for i, p := range s.parts {
		if p.Mode != model.Triangles || len(p.Indices) == 0 {
			continue
		}
		for _, target := range p.Targets {
			for v, delta := range target.Positions {
				if hash := &hashes[int(starts[i])+v]; delta != (vmath.Vec3{}) {
					*hash = mix(*hash, hashVec3(delta))
				}
			}
		}
	}
	return hashes
}

func finite(v vmath.Vec3) bool { return v.Dot(v) <= math.MaxFloat32 }

func (s *source) part(t uint32) *model.Primitive { return &s.parts[s.partOf[t]] }

// frame takes the bind space of a point with these influences to model space.
func (s *source) frame(in *model.Influences) *vmath.Affine { return &s.frames[in.Joints[0]] }

// scale is the model-space length of a unit of that bind space.
func (s *source) scale(in *model.Influences) float32 {
	m := s.frame(in)
	return vmath.Sqrt((m.X.Dot(m.X) + m.Y.Dot(m.Y) + m.Z.Dot(m.Z)) / 3)
}

func (s *source) findSeams() {
	s.seams = make([]seam, len(s.corners))
	for i, twin := range s.twin {
		edge := uint32(i)
		if twin == none || s.partOf[edge/3] != s.partOf[twin/3] {
			s.seams[edge] = partSeam | chartSeam | creaseSeam
			continue
		}
		p := s.part(edge / 3)
		s.seams[edge] = seamBetween(p, s.vertices[edge], s.vertices[nextCorner(twin)]) |
			seamBetween(p, s.vertices[nextCorner(edge)], s.vertices[twin])
	}
}

func seamBetween(p *model.Primitive, a, b uint32) (jumps seam) {
	if a == b {
		return 0
	}
	if len(p.Normals) > 0 && p.Normals[a].Dot(p.Normals[b]) < 0.99 {
		jumps |= creaseSeam
	}
	for _, set := range p.UVs {
		if len(set) > 0 && set[a].Sub(set[b]).Len() > 1e-4 {
			jumps |= chartSeam
		}
	}
	if len(p.Colors) > 0 && p.Colors[a] != p.Colors[b] {
		jumps |= chartSeam
	}
	return jumps
}

func (s *source) findCharts() {
	s.chartOf = make([]uint32, s.triangleCount())
	seen := make([]bool, s.triangleCount())
	var stack []uint32
	for seed := range seen {
		if seen[seed] {
			continue
		}
		seen[seed] = true
		far := vmath.V2(math.MaxFloat32, math.MaxFloat32)
		c := chart{low: [2]vmath.Vec2{far, far}, high: [2]vmath.Vec2{far.Scale(-1), far.Scale(-1)}}
		for stack = append(stack, uint32(seed)); len(stack) > 0; {
			t := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			s.chartOf[t] = uint32(len(s.charts))
			for edge := 3 * t; edge < 3*t+3; edge++ {
				c.include(s.part(t), s.vertices[edge])
				if next := s.twin[edge] / 3; s.seams[edge]&chartSeam == 0 && !seen[next] {
					seen[next] = true
					stack = append(stack, next)
				}
			}
		}
		s.charts = append(s.charts, c)
	}
}

func (c *chart) include(p *model.Primitive, v uint32) {
	for i, set := range p.UVs {
		if len(set) > 0 {
			c.low[i] = vmath.V2(min(c.low[i].X, set[v].X), min(c.low[i].Y, set[v].Y))
			c.high[i] = vmath.V2(max(c.high[i].X, set[v].X), max(c.high[i].Y, set[v].Y))
		}
	}
}

// A spot is a place on the plane of one of the source's triangles.
type spot struct {
	triangle uint32
	weights  [3]float32 // of its corners; negative beyond its edges
}

// inside moves the spot onto its triangle.
func (at spot) inside() spot {
	a, b, c := max(at.weights[0], 0), max(at.weights[1], 0), max(at.weights[2], 0)
	scale := 1 / (a + b + c)
	return spot{at.triangle, [3]float32{a * scale, b * scale, c * scale}}
}

// walk crosses the surface from triangle t towards p, as far as it can without crossing a seam of
// the kinds in stops. It returns the nearest spot that it passed, and the squared distance to it.
func (s *source) walk(t uint32, p vmath.Vec3, stops seam) (spot, float32) {
	const patience = 4 // steps that come no nearer, as when turning round a vertex
	best, nearest := spot{t, centroid}, float32(math.MaxFloat32)
	for previous, wasted := uint32(none), 0; t != none && wasted < patience; wasted++ {
		a, b, c := s.triangle(t)
		at := spot{t, barycentric(p, a, b, c)}
		if d := squaredDistance(p, blend(a, b, c, at.inside().weights)); d < nearest {
			best, nearest, wasted = at, d, 0
		}
		next, farthest := uint32(none), float32(-1e-3)
		for i, weight := range at.weights {
			edge := nextCorner(3*t + uint32(i))
			if weight < farthest && s.seams[edge]&stops == 0 && s.twin[edge]/3 != previous {
				next, farthest = s.twin[edge]/3, weight
			}
		}
		previous, t = t, next
	}
	return best, nearest
}
