package lod

import (
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// level returns the dressed mesh, given how far its shape deviates.
func (d *dresser) level(deviation float32) Level {
	s := d.source
	ordered := cacheOrder(d.wedgeOf, len(d.wedges))
	used := renumber(ordered, len(d.wedges))
	members, indices := make([][]*wedge, len(s.parts)), make([][]uint32, len(s.parts))
	numbers := make([]uint32, len(used))
	for i, w := range used {
		part := s.partOf[d.wedges[w].at.triangle]
		numbers[i] = uint32(len(members[part]))
		members[part] = append(members[part], &d.wedges[w])
	}
	for _, i := range ordered {
		part := s.partOf[d.wedges[used[i]].at.triangle]
		indices[part] = append(indices[part], numbers[i])
	}
	parts := make([]model.Primitive, len(s.parts))
	for i := range parts {
		if parts[i] = s.parts[i]; parts[i].Mode == model.Triangles {
			parts[i] = d.vertices(uint32(i), members[i])
			parts[i].Indices = indices[i]
		}
	}
	return Level{parts, max(deviation, 0.7*d.slip())}
}

// vertices returns a part's wedges as a primitive with no indices.
func (d *dresser) vertices(part uint32, wedges []*wedge) model.Primitive {
	s := d.source
	nearest := make([]uint32, len(wedges))
	for i, w := range wedges {
		nearest[i] = s.nearestVertex(w.at)
	}
	p := gatherVertices(&s.parts[part], nearest)
	p.Influences = p.Influences[:min(len(p.Influences), 1)]
	for i, w := range wedges {
		p.Positions[i], p.Influences[0][i] = d.positions[w.point], d.skins[w.point]
		if p.Normals != nil && w.normal != (vmath.Vec3{}) {
			p.Normals[i] = w.normal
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
	}
	if len(p.Targets) > 0 {
		d.joinMorphs(p.Targets, part, wedges)
	}
	return p
}

// joinMorphs makes all the wedges at a point morph alike, so that no crack opens between them.
func (d *dresser) joinMorphs(targets []model.Target, part uint32, wedges []*wedge) {
	firsts := make(map[uint32]int)
	for i, w := range wedges {
		first, known := firsts[w.point]
		if !known {
			firsts[w.point], first = i, i
		}
		origin := d.origins[w.point]
		for j, target := range targets {
			switch {
			case target.Positions == nil:
			case d.source.partOf[origin/3] == part:
				target.Positions[i] = d.source.parts[part].Targets[j].Positions[d.source.vertices[origin]]
			default:
				target.Positions[i] = target.Positions[first]
			}
		}
	}
}
