package madang

import (
	"fmt"
	"slices"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/vmath"
)

// Update replaces the triangles of a mesh from NewMesh, for all the objects that show it. There may be
// any number, or none. The geometry is copied, and nothing is allocated once the mesh has been as large.
// From then on the mesh has no levels of detail.
//
// On an error the mesh is as it was. It panics for a ready mesh such as Cube, which others share.
func (m *Mesh) Update(geometry gfx.Geometry[Vertex]) error {
	s := given(m, "mesh").scene
	defer s.take().End()
	name := m.shape.Model.Name
	if s.checkNotDrawing(); s.assets.primitives[name] == m {
		panic(fmt.Sprintf("madang: the ready %s cannot be updated; make one with NewMesh", name))
	}
	if m.entry.Released {
		return fmt.Errorf("mesh %q has been released", name)
	}
	if err := m.update(geometry); err != nil {
		return fmt.Errorf("mesh %q: %w", name, err)
	}
	return nil
}

func (m *Mesh) update(geometry gfx.Geometry[Vertex]) error {
	if err := checkGeometry(geometry); err != nil {
		return err
	}
	r, shape, indices := m.scene.renderer, m.shape, len(geometry.Indices)
	if geometry.Indices == nil {
		indices = len(geometry.Vertices)
	}
	if !shape.Rewritable() {
		shape = render.NewRewritableShape(shape.Model.Name)
		if err := r.AddShape(shape); err != nil {
			return err
		}
	}
	if err := r.MakeRoom(shape, len(geometry.Vertices), indices); err != nil {
		if shape != m.shape {
			r.ReleaseShape(shape)
		}
		return err
	}
	fillPrimitive(&shape.Model.Meshes[0].Primitives[0], geometry)
	if r.Rewrite(shape); shape != m.shape {
		m.asModel().swap(shape, nil)
	}
	return nil
}

// checkGeometry finds what model.Validate would, before anything has been overwritten.
func checkGeometry(g gfx.Geometry[Vertex]) error {
	switch {
	case g.Indices == nil && len(g.Vertices)%3 != 0:
		return fmt.Errorf("it has %d vertices and no indices, but needs groups of 3", len(g.Vertices))
	case len(g.Indices)%3 != 0:
		return fmt.Errorf("it has %d indices, but needs groups of 3", len(g.Indices))
	case len(g.Indices) > 0 && int(slices.Max(g.Indices)) >= len(g.Vertices):
		return fmt.Errorf("it has the index %d, but only %d vertices", slices.Max(g.Indices), len(g.Vertices))
	}
	for i := range g.Vertices {
		v := &g.Vertices[i]
		p, n, t, c := v.Position, v.Normal, v.Tangent, v.Color
		for _, x := range [...]float32{p.X, p.Y, p.Z, n.X, n.Y, n.Z, t.X, t.Y, t.Z, t.W, v.UV.X, v.UV.Y, c.R, c.G, c.B, c.A} {
			if !vmath.Finite(x) {
				return fmt.Errorf("there is a number in vertex %d that is not finite: %g", i, x)
			}
		}
	}
	return nil
}
