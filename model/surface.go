package model

import (
	"math"

	"github.com/madang-engine/madang/vmath"
)

// completeSurface gives triangles unit normals and, if they have a normal map, unit tangents.
func (p *Primitive) completeSurface(normalMap *Map, memory *budget) error {
	if p.Mode != Triangles {
		zeroNonFinite(flat(p.Normals))
		zeroNonFinite(flat(p.Tangents))
		return nil
	}
	if p.Normals == nil {
		if err := memory.spend(len(p.Indices), p.vertexSize()+4*3); err != nil {
			return err
		}
		p.pickVertices(p.Indices) // flat faces share no vertex
		p.Indices, p.Normals = sequence(len(p.Indices)), make([]vmath.Vec3, len(p.Indices))
	}
	p.repairNormals()
	if uvs := p.UVs[normalMap.UVSet]; p.Tangents == nil && normalMap.Image != nil && uvs != nil {
		if err := p.generateTangents(normalMap, memory); err != nil {
			return err
		}
	}
	for i, tangent := range p.Tangents {
		direction, ok := unitVector(tangent.XYZ())
		if !ok {
			direction = vmath.LookRotation(p.Normals[i], vmath.Up).Rotate(vmath.Right)
		}
		p.Tangents[i] = direction.Vec4(1)
		if tangent.W < 0 {
			p.Tangents[i].W = -1
		}
	}
	return nil
}

// repairNormals gives a vertex whose normal has no direction that of one of its faces.
func (p *Primitive) repairNormals() {
	missing := false
	for i, normal := range p.Normals {
		var ok bool
		if p.Normals[i], ok = unitVector(normal); !ok {
			p.Normals[i], missing = vmath.Vec3{}, true
		}
	}
	if !missing {
		return
	}
	for i := 0; i < len(p.Indices); i += 3 {
		corners := p.Indices[i : i+3]
		a, b, c := p.Positions[corners[0]], p.Positions[corners[1]], p.Positions[corners[2]]
		face, ok := unitVector(b.Sub(a).Normalize().Cross(c.Sub(a).Normalize()))
		for _, vertex := range corners {
			if ok && p.Normals[vertex] == (vmath.Vec3{}) {
				p.Normals[vertex] = face
			}
		}
	}
	for i, normal := range p.Normals {
		if normal == (vmath.Vec3{}) {
			p.Normals[i] = vmath.Up
		}
	}
}

// generateTangents follows the method that normal maps are baked with: each face's direction of
// rising u is projected off the vertex's normal and weighted by the corner's angle. A vertex on
// the seam between mirrored halves of the texture is split in two, as their tangents would cancel.
func (p *Primitive) generateTangents(normalMap *Map, memory *budget) error {
	count, uvs := len(p.Positions), p.UVs[normalMap.UVSet]
	if err := memory.spend(count, 4*4+2*4); err != nil {
		return err
	}
	tangents, twins, vertices := make([]vmath.Vec4, count), make([]uint32, count), sequence(count)
	for i := 0; i < len(p.Indices); i += 3 {
		corners := [3]uint32(p.Indices[i:])
		at := [3]vmath.Vec3{p.Positions[corners[0]], p.Positions[corners[1]], p.Positions[corners[2]]}
		s, t := uvs[corners[1]].Sub(uvs[corners[0]]), uvs[corners[2]].Sub(uvs[corners[0]])
		area := s.X*t.Y - t.X*s.Y
		if area == 0 {
			continue
		}
		ab, ac, turn := at[1].Sub(at[0]), at[2].Sub(at[0]), vmath.Sign(area)
		right := ab.Scale(t.Y).Sub(ac.Scale(s.Y)).Scale(turn).Normalize()
		up := ab.Scale(t.X).Sub(ac.Scale(s.X)).Scale(turn) // v runs down the image
		for k, vertex := range corners {
			normal := p.Normals[vertex]
			side := vmath.Sign(normal.Cross(right).Dot(up))
			if tangents[vertex].W == -side {
				if twins[vertex] == 0 {
					twins[vertex] = uint32(len(vertices))
					vertices, tangents = append(vertices, vertex), append(tangents, vmath.Vec4{})
				}
				vertex = twins[vertex]
				p.Indices[i+k] = vertex
			}
			cos := at[(k+1)%3].Sub(at[k]).Normalize().Dot(at[(k+2)%3].Sub(at[k]).Normalize())
			angle := float32(math.Acos(float64(vmath.Clamp(cos, -1, 1))))
			along := right.Sub(normal.Scale(normal.Dot(right))).Normalize()
			tangents[vertex] = tangents[vertex].XYZ().Add(along.Scale(angle)).Vec4(side)
		}
	}
	if len(vertices) > count {
		if err := memory.spend(len(vertices), p.vertexSize()); err != nil {
			return err
		}
		p.pickVertices(vertices)
	}
	p.Tangents = tangents
	return nil
}

// attributes lists the numbers of each vertex attribute but the influences.
func (p *Primitive) attributes(visit func(name string, numbers []float32, width int)) {
	visit("positions", flat(p.Positions), 3)
	visit("normals", flat(p.Normals), 3)
	visit("tangents", flat(p.Tangents), 4)
	visit("UVs", flat(p.UVs[0]), 2)
	visit("second UVs", flat(p.UVs[1]), 2)
	visit("colours", flat(p.Colors), 4)
	for _, target := range p.Targets {
		visit("morph target positions", flat(target.Positions), 3)
		visit("morph target normals", flat(target.Normals), 3)
	}
}

// vertexSize is in bytes.
func (p *Primitive) vertexSize() int {
	size := len(p.Influences) * (4*2 + 4*4)
	p.attributes(func(_ string, numbers []float32, width int) {
		if numbers != nil {
			size += 4 * width
		}
	})
	return size
}

// pickVertices replaces the vertices with those listed. It leaves the indices as they are.
func (p *Primitive) pickVertices(vertices []uint32) {
	pick(&p.Positions, vertices)
	pick(&p.Normals, vertices)
	pick(&p.Tangents, vertices)
	pick(&p.UVs[0], vertices)
	pick(&p.UVs[1], vertices)
	pick(&p.Colors, vertices)
	for i := range p.Influences {
		pick(&p.Influences[i], vertices)
	}
	for i := range p.Targets {
		pick(&p.Targets[i].Positions, vertices)
		pick(&p.Targets[i].Normals, vertices)
	}
}

func pick[T any](attribute *[]T, vertices []uint32) {
	if *attribute == nil {
		return
	}
	picked := make([]T, len(vertices))
	for i, vertex := range vertices {
		picked[i] = (*attribute)[vertex]
	}
	*attribute = picked
}
