package render

import (
	"fmt"
	"math"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render/gpu"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// room is what the buffers of a rewritable shape can hold.
type room struct{ vertices, indices int }

// NewRewritableShape returns a shape of one primitive, which its owner may change before each Rewrite.
// It does without all that is slow to make: levels of detail, clusters and wires.
func NewRewritableShape(name string) *Shape {
	triangle := model.Primitive{
		Material: model.None, Indices: []uint32{0, 1, 2},
		Positions: []vmath.Vec3{{}, vmath.Forward, vmath.Right}, Normals: []vmath.Vec3{vmath.Up, vmath.Up, vmath.Up},
	}
	s := must(NewShape(MeshModel(name, triangle), nil))
	s.Levels, s.sections[0].Wires, s.Wired, s.room = s.Levels[:1], Range{}, false, room{3, 3}
	return s
}

// MeshModel returns the model of a mesh.
func MeshModel(name string, p model.Primitive) *model.Model {
	return &model.Model{
		Name:   name,
		Nodes:  []model.Node{{Name: name, Parent: model.None, Skin: model.None, Local: vmath.NoTransform}},
		Meshes: []model.Mesh{{Name: name, Primitives: []model.Primitive{p}}},
	}
}

// Rewritable reports whether s is from NewRewritableShape.
func (s *Shape) Rewritable() bool { return s.room != room{} }

// MakeRoom comes before a Rewrite of so many vertices and indices. On an error the shape is as it was.
func (all *Shapes) MakeRoom(s *Shape, vertices, indices int) error {
	if vertices > maxVertices {
		return fmt.Errorf("it has more than %d vertices", maxVertices)
	}
	if vertices <= s.room.vertices && indices <= s.room.indices {
		return nil
	}
	next := room{max(s.room.vertices, min(vertices+vertices/2, maxVertices)), max(s.room.indices, indices+indices/2)}
	page, stored, err := all.pages.take(next.vertices*vertexSize+4*next.indices, true)
	if err != nil {
		return fmt.Errorf("storing its geometry: %w", err)
	}
	all.pages.give(s.Page, s.stored)
	s.unpacked.Release()
	s.Page, s.stored, s.firstIndex, s.unpacked, s.room = page, stored, uint32(next.vertices*vertexSize/4), nil, next
	return nil
}

// Rewrite has the GPU, the bounds and the queues follow a change to the primitive of a rewritable shape.
func (r *Renderer) Rewrite(s *Shape) {
	p := &s.Model.Meshes[0].Primitives[0]
	packed, box := r.rewritten[:0], vmath.EmptyBox
	s.rich = false
	for v, position := range p.Positions {
		packed, box = append(packed, packVertex(p, v)), box.Include(position)
		packed[v].influences = gpu.Texel{math.MaxUint16} // all of bone 0
		s.rich = s.rich || packed[v].color != math.MaxUint32
	}
	s.Page.Write(0, gfx.Bytes(packed))
	s.Page.Write(4*int(s.firstIndex), gfx.Bytes(p.Indices))
	r.rewritten = packed

	if s.Snug = box; box.Empty() {
		box = vmath.Box{}
	}
	s.Bounds = box
	r.Animation.Refit(s.Rig, box)

	indices := Range{s.firstIndex, uint32(len(p.Indices))}
	s.Parts[0] = Part{Center: box.Center(), Indices: [MaxLevels]Range{indices}, vertices: Range{Count: uint32(len(packed))}}
	if s.sections[0].Indices[0] != indices {
		s.sections[0].Indices[0], s.Levels[0].Triangles, r.Objects.stale = indices, len(p.Indices)/3, true
	}
	s.Revision++
}
