package lod

import (
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// A wedge is a vertex of a coarse level: the attributes that some of the corners at a point share.
type wedge struct {
	point  uint32
	at     spot // where on the source its attributes come from
	uvs    [2]vmath.Vec2
	slack  [2]float32 // how far each UV may move for the sake of sharing
	normal vmath.Vec3 // the sum over its corners
	next   uint32     // at the same point
}

// A dresser gives a coarse mesh the attributes of the source.
type dresser struct {
	*mesh
	source  *source
	anchors []spot // by triangle: the place on the source that it looks like
	wedges  []wedge
	wedgeOf []uint32 // by corner
}

var uvSlack float32 = 0.15

func newDresser(s *source, m *mesh) *dresser {
	d := &dresser{mesh: m, source: s, anchors: make([]spot, m.triangleCount())}
	for t, start := range m.sources {
		a, b, c := m.triangle(uint32(t))
		d.anchors[t], _ = s.walk(start, blend(a, b, c, centroid), partSeam)
	}
	return d
}

// makeWedges looks up each corner on the source, within the chart of its triangle's anchor. Corners
// share a wedge if their UVs agree and the cosine between their normals is at least creaseCos.
func (d *dresser) makeWedges(creaseCos float32) {
	s := d.source
	d.wedgeOf = make([]uint32, len(d.corners))
	d.wedges = make([]wedge, 1, len(d.corners)/2+1) // 0 ends a list
	firsts := make([]uint32, len(d.positions))
	for t, anchor := range d.anchors {
		var corners [3]wedge
		for i := range corners {
			point := d.corners[3*t+i]
			at, _ := s.walk(anchor.triangle, d.positions[point], chartSeam|creaseSeam)
			normal := s.normalAt(at.inside())
			if s.stoppedByCrease(at) {
				at, _ = s.walk(at.triangle, d.positions[point], chartSeam)
			}
			corners[i] = wedge{point: point, at: at.inside(), uvs: s.uvsAt(at), normal: normal}
		}
		for i := range corners {
			w := &corners[i]
			for set, uv := range w.uvs {
				w.slack[set] = uvSlack * min(uv.Sub(corners[(i+1)%3].uvs[set]).Len(), uv.Sub(corners[(i+2)%3].uvs[set]).Len())
			}
			d.wedgeOf[3*t+i] = d.share(w, &firsts[w.point], creaseCos)
		}
	}
}

// share returns a wedge in the list that can stand for w, adding w if there is none.
func (d *dresser) share(w *wedge, first *uint32, creaseCos float32) uint32 {
	const longestSearch = 16
	s := d.source
	for i, tries := *first, 0; i != 0 && tries < longestSearch; i, tries = d.wedges[i].next, tries+1 {
		other := &d.wedges[i]
		if s.partOf[other.at.triangle] == s.partOf[w.at.triangle] &&
			other.uvs[0].Sub(w.uvs[0]).Len() <= min(w.slack[0], other.slack[0])+1e-5 &&
			other.uvs[1].Sub(w.uvs[1]).Len() <= min(w.slack[1], other.slack[1])+1e-5 &&
			other.normal.Dot(w.normal) >= creaseCos*other.normal.Len() &&
			(s.chartOf[other.at.triangle] == s.chartOf[w.at.triangle] || s.colorAt(other.at) == s.colorAt(w.at)) {
			other.normal = other.normal.Add(w.normal)
			return i
		}
	}
	w.next, *first = *first, uint32(len(d.wedges))
	d.wedges = append(d.wedges, *w)
	return *first
}

// primitives returns the level's parts.
func (d *dresser) primitives() []model.Primitive {
	s := d.source
	ordered := cacheOrder(d.wedgeOf, len(d.wedges))
	wedges := gather(d.wedges, renumber(ordered, len(d.wedges)))
	members, indices := make([][]*wedge, len(s.parts)), make([][]uint32, len(s.parts))
	numbers := make([]uint32, len(wedges))
	for i := range wedges {
		part := s.partOf[wedges[i].at.triangle]
		numbers[i] = uint32(len(members[part]))
		members[part] = append(members[part], &wedges[i])
	}
	for _, i := range ordered {
		part := s.partOf[wedges[i].at.triangle]
		indices[part] = append(indices[part], numbers[i])
	}
	parts := make([]model.Primitive, len(s.parts))
	for i := range parts {
		if parts[i] = s.parts[i]; parts[i].Mode == model.Triangles {
			parts[i] = d.vertices(uint32(i), members[i])
			parts[i].Indices = indices[i]
		}
	}
	return parts
}

// vertices returns a part's wedges as a primitive with no indices.
func (d *dresser) vertices(part uint32, wedges []*wedge) model.Primitive {
	s := d.source
	nearest := make([]uint32, len(wedges))
	skins := make([]model.Influences, len(wedges))
	for i, w := range wedges {
		nearest[i], skins[i] = s.nearestVertex(w.at), d.skins[w.point]
	}
	p := gatherVertices(&s.parts[part], nearest)
	p.Influences = [][]model.Influences{skins}
	moves := make(map[uint32]uint32) // by point: the vertex whose morphs all its wedges follow, so none cracks
	for i, w := range wedges {
		p.Positions[i] = d.positions[w.point]
		if normal := w.normal.Normalize(); p.Normals != nil && normal != (vmath.Vec3{}) {
			p.Normals[i] = normal
		}
		if p.Tangents != nil && p.Normals != nil {
			tangent, normal := p.Tangents[i].XYZ(), p.Normals[i]
			if across := tangent.Sub(normal.Scale(tangent.Dot(normal))); across.Len() > 1e-3 {
				p.Tangents[i] = across.Normalize().Vec4(p.Tangents[i].W)
			}
		}
		if p.Colors != nil {
			p.Colors[i] = s.colorAt(w.at)
		}
		for set, uvs := range p.UVs {
			if uvs != nil {
				uvs[i] = w.uvs[set]
			}
		}
		if len(p.Targets) == 0 {
			continue
		}
		if origin := d.origins[w.point]; s.partOf[origin/3] == part {
			moves[w.point] = s.vertices[origin]
		} else if _, known := moves[w.point]; !known {
			moves[w.point] = nearest[i]
		}
		for j, target := range p.Targets {
			if target.Positions != nil {
				target.Positions[i] = s.parts[part].Targets[j].Positions[moves[w.point]]
			}
		}
	}
	return p
}
