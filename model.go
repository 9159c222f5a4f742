package madang

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/madang-engine/madang/internal/asset"
	"github.com/madang-engine/madang/internal/lod"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/motion"
	"github.com/madang-engine/madang/vmath"
)

// Model is a model that is ready to draw, with its levels of detail, materials and clips.
type Model struct {
	resource
	index     uint32 // in the scene's models; 0 while the renderer does not have the shape
	shape     *render.Shape
	materials []*Material
	list      render.Materials
	events    map[string][]AnimationEvent // by the name of their clip
	origins   map[AnimationEvent]eventOrigin
	graph     *motion.Graph
	parts     usualParts
	textures  []*Texture
	cache     *lod.Cache // nil if code made it: a game that makes a mesh in every frame would fill the disk

	pieces map[int]*Model // by mesh: those that Instantiate has made
	whole  *Model         // that this is a piece of
	mesh   int            // of the whole
}

// modelShapes is what reading a model's file gives.
type modelShapes struct {
	whole  *render.Shape
	pieces map[int]*render.Shape
}

func modelKind(cache *lod.Cache) AssetKind[Model, modelShapes] {
	return AssetKind[Model, modelShapes]{
		Name: "model", Free: freeModel,
		Read: func(f AssetFile) (modelShapes, error) { return readShapes(f.file, cache) },
		Install: func(s *Scene, m *Model, shapes modelShapes) error {
			for _, warning := range shapes.whole.Model.Warnings {
				s.game.config.Logger.Warn(m.entry.Name + ": " + warning)
			}
			m.cache = cache
			return m.install(shapes.whole, shapes.pieces)
		},
		recall: func(m *Model) any { return slices.Collect(maps.Keys(m.pieces)) },
		uses: func(m *Model, use func(*asset.Entry)) {
			use(entryOf(m.scene, m.whole))
			for _, material := range m.materials {
				use(material.entry)
			}
		},
		key: (*sceneWriter).model, find: (*sceneReader).model, rename: "call SetName",
	}
}

// LoadModel reads a .glb, .gltf, .fbx or .obj file, or returns the scene's copy of it.
//
// It adds the clips of any further files, as [model.Model.AddClips] does: they bind by the names of
// bones, or are retargeted. A .json file among them is a [model.BoneMap]. With other clip files it is another model.
func (s *Scene) LoadModel(path string, clipFiles ...string) (*Model, error) {
	return load[Model](s, asset.Request{Path: path, More: clipFiles})
}

func readModel(f *asset.File, name string) (data *model.Model, err error) {
	if f.Files.FS == nil {
		data, err = model.Load(name)
	} else {
		data, err = model.LoadFS(f.Files.FS, name)
	}
	if err == nil {
		f.Watch(data.Files...)
	}
	return data, asset.Placed(err)
}

// readShapes reads a model with its clip files, and prepares it and the pieces that it has.
func readShapes(f *asset.File, cache *lod.Cache) (shapes modelShapes, _ error) {
	data, err := readModel(f, f.Path)
	if err != nil {
		return shapes, err
	}
	loadClips := func(name string) (*model.Model, error) { return readModel(f, name) }
	if err := data.AddClipFiles(f.More, loadClips, f.Read); err != nil {
		return shapes, asset.Placed(err)
	}
	if shapes.whole, err = prepare(data, cache); err == nil {
		meshes, _ := f.Recalled.([]int)
		shapes.pieces, err = pieceShapes(data, meshes, cache)
	}
	return shapes, err
}

// NewModel prepares a model that a program has built or edited. The data must not change afterwards.
// Scene files know it by the data's Name, until SetName gives it another.
func (s *Scene) NewModel(data *model.Model) (*Model, error) {
	defer s.take().End()
	m, err := makeModel(s, given(data, "model's data"), func(m *Model, shape *render.Shape) error { return m.install(shape, nil) })
	if err == nil {
		keep(s, data.Name, m)
	}
	return m, err
}

// SetName sets the name by which scene files know a model from NewModel, so that they can tell
// variants of one file apart. It panics for any other model, which they know by its path.
func (m *Model) SetName(name string) {
	defer given(m, "model").scene.take().End()
	if m.entry.FromFile() || m.whole != nil {
		panic(fmt.Sprintf("madang: only a model from NewModel can be named, and %q is not one", m.entry.Name))
	}
	m.entry.SetName(name)
}

func makeModel(s *Scene, data *model.Model, install func(*Model, *render.Shape) error) (*Model, error) {
	m, err := &Model{resource: resource{scene: s}}, data.Validate()
	var shape *render.Shape
	if err == nil {
		shape, err = prepare(data, nil)
	}
	if err == nil {
		err = install(m, shape)
	}
	if err != nil {
		return nil, fmt.Errorf("model %q: %w", data.Name, err)
	}
	return m, nil
}

// Release undoes one LoadModel or NewModel. The last frees the model with its materials and textures.
// Objects that still have it are skipped, and all that can be asked of them or of m goes on working,
// in the default pose. It does nothing after that, or to a piece that Instantiate made.
func (m *Model) Release() { release(m) }

// in returns what a scene and its renderer know m by. m may be nil.
func (m *Model) in(s *Scene) (uint32, *render.Shape) {
	if m == nil {
		return 0, nil
	}
	if s.checkOwner(m.scene, "model or mesh"); m.index == 0 && !m.keepHollow() {
		return 0, nil
	}
	if m.shape.Postponed {
		m.catchUp()
	}
	return m.index, m.shape
}

func (m *Model) materialList() render.Materials {
	if m == nil {
		return ""
	}
	return m.list
}

// Data returns what the model was made from, which must not be changed. A reload replaces it.
func (m *Model) Data() *model.Model { return given(m, "model").shape.Model }

// Bounds returns the smallest box around the default pose.
func (m *Model) Bounds() vmath.Box { return given(m, "model").shape.Snug }

// Materials returns the model's materials in the file's order, then the default one if a part has
// none. Changing one changes every object that shows the model.
func (m *Model) Materials() []*Material { return slices.Clone(given(m, "model").materials) }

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
