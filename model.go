package madang

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// Model is a model that is ready to draw, with its levels of detail, materials and clips.
type Model struct {
	scene     *Scene
	index     uint32
	shape     *render.Shape
	materials []*Material
	list      render.Materials
}

// LoadModel reads a .glb, .gltf, .fbx or .obj file.
func (s *Scene) LoadModel(path string) (*Model, error) {
	var data *model.Model
	var err error
	if files := s.game.config.Assets; files != nil {
		data, err = model.LoadFS(files, path)
	} else {
		data, err = model.Load(path)
	}
	if err != nil {
		return nil, err
	}
	return s.NewModel(data)
}

// NewModel prepares a model that a program has built or edited. The data must not change afterwards.
func (s *Scene) NewModel(data *model.Model) (*Model, error) {
	m, err := s.newShape(data)
	if err != nil {
		return nil, err
	}
	sources := data.Materials
	if usesDefaultMaterial(data) {
		sources = append(slices.Clip(sources), model.DefaultMaterial)
	}
	images := map[imageUse]*Texture{}
	for i := range sources {
		material, err := s.convertMaterial(&sources[i], images)
		if err != nil {
			return nil, fmt.Errorf("model %q: %w", data.Name, err)
		}
		m.materials, m.list = append(m.materials, material), m.list+render.ListOf(material.material)
	}
	return m, nil
}

func (s *Scene) newShape(data *model.Model) (*Model, error) {
	s.check()
	if err := data.Validate(); err != nil {
		return nil, fmt.Errorf("model %q: %w", data.Name, err)
	}
	shape, err := render.NewShape(data)
	if err == nil {
		err = s.renderer.AddShape(shape)
	}
	if err != nil {
		return nil, fmt.Errorf("model %q: %w", data.Name, err)
	}
	m := &Model{scene: s, index: uint32(len(s.assets.models)), shape: shape}
	s.assets.models = append(s.assets.models, m)
	return m, nil
}

func usesDefaultMaterial(data *model.Model) bool {
	return slices.ContainsFunc(data.Meshes, func(mesh model.Mesh) bool {
		return slices.ContainsFunc(mesh.Primitives, func(p model.Primitive) bool { return p.Material == model.None })
	})
}

// in returns what a scene and its renderer know m by. m may be nil.
func (m *Model) in(s *Scene) (uint32, *render.Shape) {
	if m == nil {
		return 0, nil
	}
	s.checkOwner(m.scene, "model or mesh")
	return m.index, m.shape
}

func (m *Model) materialList() render.Materials {
	if m == nil {
		return ""
	}
	return m.list
}

// Data returns what the model was made from, which must not be changed.
func (m *Model) Data() *model.Model { return m.shape.Model }

// Bounds returns a box around the default pose.
func (m *Model) Bounds() vmath.Box { return m.shape.Bounds }

// Materials returns the model's materials in the file's order, then the default one if a part has
// none. Changing one changes every object that shows the model.
func (m *Model) Materials() []*Material { return slices.Clone(m.materials) }

// Clips returns the names of the clips, by index.
func (m *Model) Clips() (names []string) {
	for _, clip := range m.Data().Clips {
		names = append(names, clip.Name)
	}
	return names
}

// Morphs returns the names of the morph targets, each once.
func (m *Model) Morphs() (names []string) {
	data := m.Data()
	for _, node := range data.Nodes {
		for i := range node.Weights {
			if name := targetName(data.Meshes[node.Mesh], i); !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

func targetName(mesh model.Mesh, index int) string {
	if name := mesh.TargetNames[index]; name != "" {
		return name
	}
	return strconv.Itoa(index)
}
