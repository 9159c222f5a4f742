package madang

import (
	"fmt"
	"slices"

	"github.com/madang-engine/madang/internal/asset"
	"github.com/madang-engine/madang/internal/lod"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// Instantiate expands a model into a tree with one object for each node, and returns its root. Each
// is then culled, given its level of detail, moved or destroyed by itself, which suits a level.
//
// A node with a mesh gets a ModelRenderer. Its model is a piece of m: shared by all nodes with that
// mesh, prepared by the first call, and reloaded and released with m. Clips play no part, and a skin is an error.
//
// A node with a light gets a Light, and one with a camera gets a Camera that is switched off.
func (s *Scene) Instantiate(m *Model) (GameObject, error) {
	defer s.take().End()
	s.checkOwner(given(m, "model").scene, "model")
	data := m.Data()
	var meshes []int
	hasChildren := make([]bool, 1+len(data.Nodes))
	for _, node := range data.Nodes {
		hasChildren[1+node.Parent] = true
		if node.Skin != model.None {
			return GameObject{}, fmt.Errorf("model %q: node %q has a skin, which needs the whole model; use Animate", data.Name, node.Name)
		}
		if node.Mesh != model.None {
			meshes = append(meshes, node.Mesh)
		}
	}
	if err := m.cut(meshes...); err != nil {
		return GameObject{}, err
	}
	s.Reserve(1 + len(data.Nodes))
	objects := append(make([]GameObject, 0, 1+len(data.Nodes)), s.New(data.Name))
	exposure := exposure(data)
	for i, node := range data.Nodes {
		o := objects[1+node.Parent].NewChild(node.Name)
		o.SetTransform(node.Local)
		o.addFixtures(&data.Nodes[i], hasChildren[1+i], exposure)
		if objects = append(objects, o); node.Mesh == model.None {
			continue
		}
		r := o.Render(m.pieces[node.Mesh])
		for i, weight := range node.Weights {
			if weight != 0 {
				r.SetMorph(targetName(data.Meshes[node.Mesh], i), weight)
			}
		}
	}
	return objects[0], nil
}

// cut makes those pieces that m does not have yet.
func (m *Model) cut(meshes ...int) error {
	if m.entry.Released {
		return fmt.Errorf("model %q has been released", m.entry.Name)
	}
	slices.Sort(meshes)
	meshes = slices.DeleteFunc(slices.Compact(meshes), func(mesh int) bool { return m.pieces[mesh] != nil })
	shapes, err := pieceShapes(m.Data(), meshes, m.cache)
	if m.pieces == nil {
		m.pieces = map[int]*Model{}
	}
	for i := 0; i < len(meshes) && err == nil; i++ {
		mesh := meshes[i]
		if err = m.scene.renderer.AddShape(shapes[mesh]); err == nil {
			m.pieces[mesh] = &Model{whole: m, mesh: mesh}
			keep(m.scene, m.entry.Name, m.pieces[mesh]).Disown()
			m.pieces[mesh].swap(shapes[mesh], m.pieceMaterials(mesh))
		}
	}
	return asset.InFile(m.entry.Name, err)
}

func pieceShapes(data *model.Model, meshes []int, cache *lod.Cache) (map[int]*render.Shape, error) {
	shapes := map[int]*render.Shape{}
	for _, mesh := range meshes {
		var err error
		if shapes[mesh], err = pieceShape(data, mesh, cache); err != nil {
			return nil, err
		}
	}
	return shapes, nil
}

// pieceShape prepares one mesh, with a material for each primitive. It is empty if a reload has taken the mesh away.
func pieceShape(data *model.Model, index int, cache *lod.Cache) (*render.Shape, error) {
	var mesh model.Mesh
	if index < len(data.Meshes) {
		mesh = data.Meshes[index]
	}
	piece := &model.Model{Name: mesh.Name, FileUnit: data.FileUnit, Nodes: []model.Node{{
		Name: mesh.Name, Parent: model.None, Skin: model.None, Local: vmath.NoTransform, Weights: make([]float32, len(mesh.TargetNames)),
	}}}
	mesh.Primitives = slices.Clone(mesh.Primitives)
	for i := range mesh.Primitives {
		p, material := &mesh.Primitives[i], model.DefaultMaterial
		if p.Material != model.None {
			material = data.Materials[p.Material]
		}
		p.Material, piece.Materials = i, append(piece.Materials, material)
	}
	piece.Meshes = []model.Mesh{mesh}
	return render.NewShape(piece, cache)
}

func (m *Model) pieceMaterials(mesh int) (materials []*Material) {
	if data := m.Data(); mesh < len(data.Meshes) {
		for _, p := range data.Meshes[mesh].Primitives {
			if p.Material == model.None {
				p.Material = len(data.Materials)
			}
			materials = append(materials, m.materials[p.Material])
		}
	}
	return materials
}
