package madang

import (
	"fmt"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/asset"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// Mesh is geometry for a MeshRenderer, with its levels of detail. Update changes it in place.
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

func meshKind() AssetKind[Mesh, Mesh] {
	return AssetKind[Mesh, Mesh]{
		Name: "mesh", builtIn: primitive,
		Read: func(f AssetFile) (Mesh, error) {
			return Mesh{}, asset.Placed(fmt.Errorf("there is no mesh %q; use builtin:cube, sphere, capsule, plane or rectangle, or made:NAME", f.Path()))
		},
		Free: func(s *Scene, m *Mesh) { freeModel(s, m.asModel()) },
	}
}

// MeshLevel is a coarser form of a mesh.
type MeshLevel struct {
	Geometry gfx.Geometry[Vertex]
	// Error is how far it seems to stray from the full mesh, as a length. It is drawn where that is
	// within the camera's Tolerance.
	Error float32
}

// NewMesh prepares triangles, clockwise from the front, such as those of gfx.CubeGeometry[Vertex].
// Without indices, each three vertices make one. Scene files know the mesh by its name.
//
// It makes levels of detail, unless it is given up to 11, each coarser than the last. That suits what
// is better rebuilt than simplified, such as foliage.
func (s *Scene) NewMesh(name string, geometry gfx.Geometry[Vertex], levels ...MeshLevel) (*Mesh, error) {
	defer s.take().End()
	m, err := makeMesh(s, name, geometry, levels...)
	if err == nil {
		keep(s, name, (*Mesh)(m))
	}
	return (*Mesh)(m), err
}

func meshModel(name string, geometry gfx.Geometry[Vertex]) *model.Model {
	p := model.Primitive{Material: model.None}
	if fillPrimitive(&p, geometry); len(p.Colors) == 0 {
		p.Colors = nil
	}
	if len(p.Tangents) == 0 {
		p.Tangents = nil
	}
	return render.MeshModel(name, p)
}

func makeMesh(s *Scene, name string, geometry gfx.Geometry[Vertex], levels ...MeshLevel) (*Model, error) {
	if len(levels) >= render.MaxLevels {
		return nil, fmt.Errorf("mesh %q has %d coarser levels, and the limit is %d", name, len(levels), render.MaxLevels-1)
	}
	coarser, last := make([]render.GivenLevel, len(levels)), float32(0)
	for i, level := range levels {
		if !(level.Error > last && vmath.Finite(level.Error)) {
			return nil, fmt.Errorf("mesh %q: the Error of level %d must be finite and above %v, not %v", name, i, last, level.Error)
		}
		coarser[i], last = render.GivenLevel{Model: meshModel(name, level.Geometry), Error: level.Error}, level.Error
		if err := coarser[i].Model.Validate(); err != nil {
			return nil, fmt.Errorf("mesh %q: level %d: %w", name, i, err)
		}
	}
	m, data := &Model{resource: resource{scene: s}}, meshModel(name, geometry)
	var shape *render.Shape
	err := data.Validate()
	if err == nil {
		shape, err = render.NewShape(data, nil, coarser...)
	}
	if err == nil {
		err = s.renderer.AddShape(shape)
	}
	if err != nil {
		return nil, fmt.Errorf("mesh %q: %w", name, err)
	}
	m.swap(shape, nil)
	return m, nil
}

// Cube returns the scene's cube of 1 m. Like the other ready meshes it is centred on the origin, is
// made by the first call, and lasts as long as the scene. Scale the object for another size.
func (s *Scene) Cube() *Mesh { return primitive(s, "cube") }

// Sphere returns the scene's sphere, which is 1 m across.
func (s *Scene) Sphere() *Mesh { return primitive(s, "sphere") }

// Capsule returns the scene's upright capsule, which is 1 m across and 2 m tall.
func (s *Scene) Capsule() *Mesh { return primitive(s, "capsule") }

// Plane returns the scene's floor of 1 m by 1 m, which faces +Y.
func (s *Scene) Plane() *Mesh { return primitive(s, "plane") }

// Rectangle returns the scene's upright square of 1 m, which faces -Z.
func (s *Scene) Rectangle() *Mesh { return primitive(s, "rectangle") }

// primitive returns nil for any other name, or if the GPU has no room, which ends the game.
func primitive(s *Scene, name string) *Mesh {
	if s.checkOpen(); s.assets.primitives[name] != nil {
		return s.assets.primitives[name]
	}
	defer s.take().End()
	const segments = 48
	var geometry gfx.Geometry[Vertex]
	switch name {
	case "cube":
		geometry = gfx.CubeGeometry[Vertex](1)
	case "sphere":
		geometry = gfx.SphereGeometry[Vertex](0.5, segments)
	case "capsule":
		geometry = gfx.CapsuleGeometry[Vertex](0.5, 2, segments)
	case "plane":
		geometry = gfx.PlaneGeometry[Vertex](1, 1, 1, 1)
	case "rectangle":
		geometry = gfx.RectangleGeometry[Vertex](1, 1)
	default:
		return nil
	}
	m, err := makeMesh(s, name, geometry)
	if s.Fail(err); err == nil {
		s.assets.primitives[name] = (*Mesh)(m)
		s.assets.AddBuiltIn(kindOf[Mesh](s), name, (*Mesh)(m))
	}
	return (*Mesh)(m)
}

// Release frees a mesh from NewMesh. Objects that still have it are skipped. It does nothing the
// second time, or to a ready mesh such as Cube.
func (m *Mesh) Release() { release(m) }

// fillPrimitive copies geometry into the memory that p has. Colours and tangents are left empty if none are given.
func fillPrimitive(p *model.Primitive, geometry gfx.Geometry[Vertex]) {
	p.Positions, p.Normals, p.Tangents, p.UVs[0], p.Colors = p.Positions[:0], p.Normals[:0], p.Tangents[:0], p.UVs[0][:0], p.Colors[:0]
	p.Indices = append(p.Indices[:0], geometry.Indices...)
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
		p.Colors = p.Colors[:0]
	}
	if !tangents {
		p.Tangents = p.Tangents[:0]
	}
	addNormals(p, geometry.Vertices)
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

// Bounds returns the smallest box around the mesh.
func (m *Mesh) Bounds() vmath.Box { return given(m, "mesh").shape.Snug }
