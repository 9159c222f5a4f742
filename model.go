package madang

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/madang-engine/madang/internal/lod"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// Model is a model that is ready to draw, with its levels of detail, materials and clips.
type Model struct {
	asset
	index     uint32 // in the scene's models; 0 while the renderer does not have the shape
	shape     *render.Shape
	materials []*Material
	list      render.Materials
	events    map[string][]AnimationEvent // by the name of their clip
	origins   map[AnimationEvent]eventOrigin
	textures  []*Texture
	clipFiles []string
	cache     *lod.Cache // nil if code made it: a game that makes a mesh in every frame would fill the disk

	pieces map[int]*Model // by mesh: those that Instantiate has made
	whole  *Model         // that this is a piece of
	mesh   int            // of the whole
}

// LoadModel reads a .glb, .gltf, .fbx or .obj file, or returns the scene's copy of it.
//
// It adds the clips of any further files, as [model.Model.AddClips] does: they bind by the names of
// bones. With other clip files it is another model.
func (s *Scene) LoadModel(path string, clipFiles ...string) (*Model, error) {
	return load(s.modelFile(path, clipFiles))
}

func (s *Scene) modelFile(path string, clipFiles []string) *Model {
	m := &Model{asset: s.fileAsset(modelAsset, path, TextureOptions{}), cache: s.game.cache}
	for _, file := range clipFiles {
		m.clipFiles = append(m.clipFiles, cleanPath(file))
		m.key.name += "\x00" + s.assets.files.identify(cleanPath(file))
	}
	return m
}

// readModel also returns the names of all the files that it has read.
func (f assetFiles) readModel(name string, clipFiles []string) (data *model.Model, files []string, err error) {
	if f.fsys == nil {
		data, err = model.Load(name)
	} else {
		data, err = model.LoadFS(f.fsys, name)
	}
	if err != nil {
		return nil, nil, err
	}
	files = slices.Clone(data.Files)
	for _, file := range clipFiles {
		clips, more, err := f.readModel(file, nil)
		if err == nil {
			err = inFile(file, data.AddClips(clips))
		}
		if err != nil {
			return nil, nil, err
		}
		files = append(files, more...)
	}
	return data, files, nil
}

func (m *Model) reader() func() reading {
	files, name, meshes := m.scene.assets.files, m.name, slices.Collect(maps.Keys(m.pieces))
	return func() reading {
		data, read, err := files.readModel(name, m.clipFiles)
		if err != nil {
			return reading{err: err}
		}
		shape, err := m.prepare(data)
		var pieces map[int]*render.Shape
		if err == nil {
			pieces, err = m.pieceShapes(data, meshes)
		}
		return reading{func() error {
			for _, warning := range data.Warnings {
				m.scene.game.config.Logger.Warn(name + ": " + warning)
			}
			return inFile(name, m.install(shape, pieces))
		}, files.onDisk(read...), inFile(name, err)}
	}
}

// NewModel prepares a model that a program has built or edited. The data must not change afterwards.
// Scene files know it by the data's Name, until SetName gives it another.
func (s *Scene) NewModel(data *model.Model) (*Model, error) {
	defer s.take().End()
	m, err := s.makeModel(given(data, "model's data"), func(m *Model, shape *render.Shape) error { return m.install(shape, nil) })
	if err == nil {
		s.keepNamed(m, modelAsset, data.Name)
	}
	return m, err
}

// SetName sets the name by which scene files know a model from NewModel, so that they can tell
// variants of one file apart. It panics for any other model, which they know by its path.
func (m *Model) SetName(name string) {
	defer given(m, "model").scene.take().End()
	if m.fromFile || m.whole != nil {
		panic(fmt.Sprintf("madang: only a model from NewModel can be named, and %q is not one", m.name))
	}
	m.scene.assets.forgetName(m)
	if m.name, m.key.name = name, name; !m.released {
		m.scene.assets.rememberName(m)
	}
}

func (s *Scene) makeModel(data *model.Model, install func(*Model, *render.Shape) error) (*Model, error) {
	m, err := &Model{asset: asset{scene: s}}, data.Validate()
	var shape *render.Shape
	if err == nil {
		shape, err = m.prepare(data)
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
