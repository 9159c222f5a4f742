package madang

import (
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// Mesh is geometry for a MeshRenderer, with its levels of detail.
type Mesh Model

// Vertex is one corner of a mesh. Zeros stand for what is not given: normals then follow the faces,
// and if every colour is zero the mesh is white.
type Vertex struct {
	Position vmath.Vec3
	Normal   vmath.Vec3
	Tangent  vmath.Vec4
	UV       vmath.Vec2
	Color    vmath.Color
}

// NewMesh prepares triangles, clockwise from the front, such as those of gfx.CubeGeometry[Vertex].
// Without indices, each three vertices make one.
func (s *Scene) NewMesh(name string, geometry gfx.Geometry[Vertex]) (*Mesh, error) {
	p := model.Primitive{Material: model.None, Indices: geometry.Indices}
	var colored, tangents bool
	for i, v := range geometry.Vertices {
		p.Positions, p.Normals = append(p.Positions, v.Position), append(p.Normals, v.Normal)
		p.Tangents, p.UVs[0], p.Colors = append(p.Tangents, v.Tangent), append(p.UVs[0], v.UV), append(p.Colors, v.Color)
		colored, tangents = colored || v.Color != vmath.Color{}, tangents || v.Tangent != vmath.Vec4{}
		if geometry.Indices == nil {
			p.Indices = append(p.Indices, uint32(i))
		}
	}
	if !colored {
		p.Colors = nil
	}
	if !tangents {
		p.Tangents = nil
	}
	addNormals(&p, geometry.Vertices)
	m, err := s.newShape(&model.Model{
		Name:   name,
		Nodes:  []model.Node{{Name: name, Parent: model.None, Skin: model.None, Local: vmath.NoTransform}},
		Meshes: []model.Mesh{{Name: name, Primitives: []model.Primitive{p}}},
	})
	return (*Mesh)(m), err
}

// addNormals gives each vertex that has no normal the mean of its faces'. It leaves bad indices to Validate.
func addNormals(p *model.Primitive, given []Vertex) {
	for i := 0; i+2 < len(p.Indices); i += 3 {
		a, b, c := p.Indices[i], p.Indices[i+1], p.Indices[i+2]
		if int(max(a, b, c)) >= len(given) {
			return
		}
		face := p.Positions[b].Sub(p.Positions[a]).Cross(p.Positions[c].Sub(p.Positions[a]))
		for _, v := range p.Indices[i : i+3] {
			if given[v].Normal == (vmath.Vec3{}) {
				p.Normals[v] = p.Normals[v].Add(face)
			}
		}
	}
	for v, normal := range p.Normals {
		p.Normals[v] = normal.Normalize()
	}
}

func (m *Mesh) asModel() *Model { return (*Model)(m) }

// Bounds returns a box around the mesh.
func (m *Mesh) Bounds() vmath.Box { return m.shape.Bounds }
