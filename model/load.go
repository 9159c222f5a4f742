package model

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// Option changes how a file is loaded.
type Option func(*decoder)

// WithScene picks one of a file's scenes, counted from 0, in place of its default scene.
func WithScene(index int) Option { return func(d *decoder) { d.scene = &index } }

// Load reads a .glb, .gltf, .fbx or .obj file and the files that it names. Those may lie up to two
// folders above the model's own, short of the root of the disk. FBX, OBJ and Draco need the assimp program,
// and meshopt needs the meshoptimizer library.
func Load(file string, options ...Option) (*Model, error) {
	absolute, err := filepath.Abs(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	root, name := filepath.Dir(absolute), filepath.Base(absolute)
	for range 2 {
		if parent := filepath.Dir(root); parent != filepath.Dir(parent) {
			root, name = parent, path.Join(filepath.Base(root), name)
		}
	}
	m, err := load(os.DirFS(root), name, options)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	for i, name := range m.Files {
		m.Files[i] = filepath.Join(root, filepath.FromSlash(name))
	}
	return m, nil
}

// LoadFS is Load from a file system, such as an embed.FS. The model may name any file in it.
func LoadFS(fsys fs.FS, name string, options ...Option) (*Model, error) {
	if fsys == nil {
		panic("model: the file system is nil")
	}
	m, err := load(fsys, path.Clean(name), options)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return m, nil
}

// Decode reads a .glb or .gltf file that names no other file. The model keeps no hold on data.
func Decode(data []byte, options ...Option) (*Model, error) {
	source := newFiles(nil, "")
	if err := source.size.spend(len(data), 1); err != nil {
		return nil, err
	}
	if err := checkContent(data); err != nil {
		return nil, err
	}
	return decodeGLTF(source, data, options)
}

func decodeGLTF(source *files, data []byte, options []Option) (*Model, error) {
	d, err := newDecoder(source, data)
	if err != nil {
		return nil, err
	}
	d.authored = true
	d.warnOfExtensions()
	return d.decode(options)
}

func load(fsys fs.FS, name string, options []Option) (*Model, error) {
	source := newFiles(fsys, name)
	data, err := source.read(name)
	if err != nil {
		return nil, err
	}
	decode := decodeGLTF
	switch strings.ToLower(path.Ext(name)) {
	case ".fbx":
		decode = decodeFBX
	case ".obj":
		decode = decodeOBJ
	}
	m, err := decode(source, data, options)
	if err != nil {
		return nil, err
	}
	m.Name, m.Files = source.stem, source.names
	return m, nil
}

// decoder turns one glTF document into a Model.
type decoder struct {
	doc    *document
	bin    []byte
	files  *files
	scene  *int
	model  *Model
	memory budget

	authored bool // as glTF; to what it converts, assimp adds extensions that are only its guesses

	positionUsers map[ref]int // how many of the scene's primitives have each accessor as their positions

	buffers   [][]byte    // those read so far
	times     [][]float32 // by accessor: channels share them
	nodeIndex []int       // from the document's nodes to the model's, or None
	uvSources [][2]whole  // by the model's material: the TEXCOORD sets that fill Primitive.UVs
	images    []*Image    // by the document's image, or nil if unused

	glossy   map[int]glossySurface // by the model's material
	unpacked map[*gltfPackedView][]byte
}

func newDecoder(source *files, data []byte) (*decoder, error) {
	doc, bin, err := parse(data)
	if err != nil {
		return nil, err
	}
	return &decoder{
		doc: doc, bin: bin, files: source, model: &Model{FileUnit: 1},
		memory:   budget{what: "its vertices, indices and keys", limit: maxGeometryBytes},
		buffers:  make([][]byte, len(doc.Buffers)),
		times:    make([][]float32, len(doc.Accessors)),
		glossy:   map[int]glossySurface{},
		unpacked: map[*gltfPackedView][]byte{},
	}, nil
}

func (d *decoder) decode(options []Option) (*Model, error) {
	for _, option := range options {
		option(d)
	}
	for _, step := range []func() error{
		d.readNodes, d.checkClaims, d.unpackDraco, d.readSkins, d.readMeshes, d.readClips, d.readInstances,
		d.readImages, d.convertGlossiness, d.model.Validate,
	} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return d.model, nil
}

// keepUsed renumbers indices into a list of count items so that they count only the items in use,
// and returns those items' old indices in order. The indices are in range, or None.
func keepUsed(count int, indices []*int) (used []int) {
	renumbered := make([]int, count)
	for _, index := range indices {
		if *index != None {
			renumbered[*index] = 1
		}
	}
	for old, mark := range renumbered {
		if mark != 0 {
			renumbered[old], used = len(used), append(used, old)
		}
	}
	for _, index := range indices {
		if *index != None {
			*index = renumbered[*index]
		}
	}
	return used
}

// label names an item in an error.
func label(kind string, index int, name string) string {
	if name == "" {
		return fmt.Sprintf("%s %d", kind, index)
	}
	return fmt.Sprintf("%s %d %.80q", kind, index, name)
}
