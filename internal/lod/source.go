package lod

import (
	"math"
	"slices"

	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// A source is the full-detail model, as one mesh whose corners lead back to the parts' vertices.
type source struct {
	mesh
	parts []model.Primitive
	poses [][]vmath.Affine

	vertices    []uint32     // by corner: its vertex in its part
	twin        []uint32     // by edge
	seams       []seam       // by edge
	partOf      []uint32     // by triangle
	normals     []vmath.Vec3 // by triangle
	chartOf     []uint32     // by triangle
	shellOf     []uint32     // by triangle: which connected piece it is in
	swatchCount int
	charts      []chart
	frames      []vmath.Affine // by joint: its matrix in the pose where it is largest
	mirrored    []bool         // by part
	scenery     []bool         // by part
	area        float32        // in model space
}

// A seam says what jumps across an edge.
type seam uint8

const (
	creaseSeam seam = 1 << iota // normals
	chartSeam                   // texture coordinates or colours
	partSeam                    // the part
	borderSeam                  // everything: there is nothing on the other side
)

// A chart is a patch of one part with no jump in texture coordinates or colours.
type chart struct {
	low, high [2]vmath.Vec2 // the bounds of each UV set
	swatch    uint32        // shared by charts that probably look alike
}

func newSource(parts []model.Primitive, poses [][]vmath.Affine) *source {
	s := &source{parts: parts, poses: poses}
	s.joinParts()
	s.normals = s.unitNormals()
	s.twin = s.twins(s.normals)
	s.findSeams()
	s.findCharts()
	s.findSwatches()
	s.findScenery()
	var shells uint32
	s.shellOf, shells = s.regions(borderSeam)
	s.pinned = make([]bool, len(s.positions))
	s.pinRims(shells)
	s.pinBuds(shells)
	s.frames = append(s.frames, poses[0]...)
	for _, pose := range poses[1:] {
		for j, m := range pose {
			if vmath.Abs(m.Determinant()) > 1.1*vmath.Abs(s.frames[j].Determinant()) {
				s.frames[j] = m
			}
		}
	}
	s.mirrored = make([]bool, len(parts))
	for _, t := range s.sources {
		s.area += s.modelArea(&s.mesh, t)
		if s.frame(&s.skins[s.corners[3*t]]).Determinant() < 0 {
			s.mirrored[s.partOf[t]] = true
		}
	}
	return s
}

func (s *source) modelArea(m *mesh, t uint32) float32 {
	a, b, c := m.triangle(t)
	frame := s.frame(&m.skins[m.corners[3*t]])
	return frame.Direction(b.Sub(a)).Cross(frame.Direction(c.Sub(a))).Len() / 2
}

// joinParts welds across parts too, so that no crack opens where two materials meet.
func (s *source) joinParts() {
	var vertices, corners int
	for _, p := range s.parts {
		vertices, corners = vertices+len(p.Positions), corners+len(p.Indices)
	}
	positions, skins := make([]vmath.Vec3, 0, vertices), make([]model.Influences, 0, vertices)
	s.corners, s.vertices = make([]uint32, 0, corners), make([]uint32, 0, corners)
	s.sources, s.partOf = make([]uint32, 0, corners/3), make([]uint32, 0, corners/3)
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
		if twin == none {
			s.seams[edge] = borderSeam | partSeam | chartSeam | creaseSeam
			continue
		}
		if s.partOf[edge/3] != s.partOf[twin/3] {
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

// regions numbers the patches that the given kinds of seam enclose, and returns each triangle's.
func (s *source) regions(walls seam) (regionOf []uint32, count uint32) {
	regionOf = slices.Repeat([]uint32{none}, s.triangleCount())
	var stack []uint32
	for _, seed := range s.sources {
		if regionOf[seed] != none {
			continue
		}
		regionOf[seed] = count
		for stack = append(stack, seed); len(stack) > 0; {
			t := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			for edge := 3 * t; edge < 3*t+3; edge++ {
				if next := s.twin[edge] / 3; s.seams[edge]&walls == 0 && regionOf[next] == none {
					regionOf[next] = count
					stack = append(stack, next)
				}
			}
		}
		count++
	}
	return regionOf, count
}

func (s *source) findCharts() {
	chartOf, count := s.regions(chartSeam)
	low := vmath.V2(math.MaxFloat32, math.MaxFloat32)
	high := low.Scale(-1)
	s.chartOf, s.charts = chartOf, slices.Repeat([]chart{{low: [2]vmath.Vec2{low, low}, high: [2]vmath.Vec2{high, high}, swatch: none}}, int(count))
	for c, v := range s.vertices {
		s.charts[chartOf[c/3]].include(s.part(uint32(c/3)), v)
	}
}

// findSwatches groups charts by material, colour and rough place in the texture.
func (s *source) findSwatches() {
	type likeness struct {
		material      int
		u, v, r, g, b int32
	}
	swatches := map[likeness]uint32{}
	for t, i := range s.chartOf {
		c := &s.charts[i]
		if c.swatch != none {
			continue
		}
		uv, tint := c.low[0].Lerp(c.high[0], 0.5).Scale(8), s.tintAt(spot{uint32(t), centroid()}).Scale(4)
		if s.part(uint32(t)).UVs[0] == nil {
			uv = vmath.Vec2{}
		}
		key := likeness{s.part(uint32(t)).Material, int32(uv.X), int32(uv.Y), int32(tint.X), int32(tint.Y), int32(tint.Z)}
		if _, known := swatches[key]; !known {
			swatches[key] = uint32(len(swatches))
		}
		c.swatch = swatches[key]
	}
	s.swatchCount = len(swatches)
}

func (s *source) swatchOf(t uint32) uint32 { return s.charts[s.chartOf[t]].swatch }

func (c *chart) include(p *model.Primitive, v uint32) {
	for i, set := range p.UVs {
		if len(set) > 0 {
			c.low[i] = vmath.V2(min(c.low[i].X, set[v].X), min(c.low[i].Y, set[v].Y))
			c.high[i] = vmath.V2(max(c.high[i].X, set[v].X), max(c.high[i].Y, set[v].Y))
		}
	}
}

func (c *chart) clamp(uv vmath.Vec2, set int) vmath.Vec2 {
	low, high := c.low[set], c.high[set]
	return vmath.V2(vmath.Clamp(uv.X, low.X, high.X), vmath.Clamp(uv.Y, low.Y, high.Y))
}
