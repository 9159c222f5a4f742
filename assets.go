package madang

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/madang-engine/madang/audio"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render"
)

// assets is all that a scene has loaded or made. It is freed when the scene ends.
type assets struct {
	files      assetFiles
	loaded     map[assetKey]loadable
	named      map[assetKey]map[holdable]bool // what the program made, by the name that it gave
	background background
	watcher    *watcher

	models     []*Model // by node.model; the first is nil
	freeModels []uint32
	hollow     []*Model // released, but objects may still have them
	primitives map[string]*Mesh
	materials  map[*render.Material]*Material
	textures   map[*Texture]bool
	blank      *gfx.Texture // what a released texture shows
	builtIn    map[string]*shading
	sounds     map[*audio.Sound]*soundFile
	level      level
	nesting    []assetKey // the prefabs that are loading, each for the one before
}

type assetKind string

const (
	modelAsset    assetKind = "model"
	meshAsset     assetKind = "mesh"
	textureAsset  assetKind = "texture"
	materialAsset assetKind = "material"
	shaderAsset   assetKind = "shader"
	programAsset  assetKind = "program"
	soundAsset    assetKind = "sound"
	prefabAsset   assetKind = "prefab"
)

// builtInPrefix starts the names of the assets that every scene can make for itself.
const builtInPrefix = "builtin:"

// assetKey is what two loads must have in common to share an asset.
type assetKey struct {
	kind    assetKind
	name    string
	options TextureOptions
}

// asset is what models, textures and the rest have in common.
type asset struct {
	scene    *Scene
	name     string // the path that it was loaded by, or the name that it was made with
	key      assetKey
	fromFile bool
	compiled bool // from HLSL, by this game
	holds    int  // loads that have not been released
	released bool
}

// holdable is any asset.
type holdable interface {
	common() *asset
	free()
}

// loadable is an asset that can come from a file.
type loadable interface {
	holdable
	// reader returns the slow part of a load or a reload, which any goroutine may run.
	reader() func() reading
}

// reading is the outcome of the slow part.
type reading struct {
	install func() error // fills the asset, on the scene's goroutine; on an error it leaves it as it was
	files   []string     // on disk, that it depends on
	err     error
}

func (a *asset) common() *asset { return a }

func (s *Scene) startAssets() {
	s.assets = assets{
		files: assetFiles{s.game.config.Assets}, loaded: map[assetKey]loadable{}, named: map[assetKey]map[holdable]bool{},
		models: []*Model{nil}, primitives: map[string]*Mesh{}, materials: map[*render.Material]*Material{},
		textures: map[*Texture]bool{}, builtIn: map[string]*shading{}, sounds: map[*audio.Sound]*soundFile{},
		level: newLevel(),
	}
}

// updateAssets runs once a frame, before any Tick.
func (s *Scene) updateAssets() {
	s.reloadChanged()
	s.finishJobs()
}

func (s *Scene) closeAssets() {
	s.assets.background.stop()
	s.assets.watcher.close()
	for t := range s.assets.textures {
		t.target.release()
	}
	s.assets.blank.Release()
	for _, a := range s.assets.loaded {
		if p, ok := a.(*Program); ok {
			p.free()
		}
	}
}

// fileAsset describes an asset that is yet to be read.
func (s *Scene) fileAsset(kind assetKind, name string, options TextureOptions) asset {
	s.check()
	name = cleanPath(name)
	return asset{scene: s, name: name, key: assetKey{kind, s.assets.files.identify(name), options}, fromFile: true}
}

// load takes a hold on the scene's copy of an asset. If there is none yet, fresh becomes it.
func load[T loadable](fresh T) (_ T, err error) {
	s, key := fresh.common().scene, fresh.common().key
	defer s.take().End()
	if s.assets.loaded[key] == nil {
		j := s.assets.background.first[key]
		if j == nil {
			j = newJob(fresh)
		}
		if err := s.finish(j); err != nil {
			return *new(T), err
		}
	}
	shared := s.assets.loaded[key]
	shared.common().holds++
	return shared.(T), nil
}

// keepNamed records an asset that the program has made.
func (s *Scene) keepNamed(a holdable, kind assetKind, name string) {
	*a.common() = asset{scene: s, name: name, key: assetKey{kind: kind, name: name}, holds: 1}
	s.assets.rememberName(a)
}

func (all *assets) rememberName(a holdable) {
	key := a.common().key
	if key.name == "" {
		return
	}
	if all.named[key] == nil {
		all.named[key] = map[holdable]bool{}
	}
	all.named[key][a] = true
}

// only returns the asset that the program has made with a name, unless there is none or more than one.
func (all *assets) only(kind assetKind, name string) holdable {
	if namesakes := all.named[assetKey{kind: kind, name: name}]; len(namesakes) == 1 {
		for a := range namesakes {
			return a
		}
	}
	return nil
}

// namesake returns the material that a scene file's of that name fills: the only one that the program
// holds or, if it has none, the one among those that the last file owns.
func (all *assets) namesake(name string, fileOwned assetSet) *Material {
	var programs, files *Material
	for a := range all.named[assetKey{kind: materialAsset, name: name}] {
		switch {
		case fileOwned[a]:
			files = a.(*Material)
		case programs != nil:
			return nil
		default:
			programs = a.(*Material)
		}
	}
	return cmp.Or(programs, files)
}

// release gives up one hold, and frees the asset with the last. What has none belongs to another
// asset or to the scene, and stays. a may be nil.
func release[T interface {
	holdable
	comparable
}](a T) {
	if a == *new(T) {
		return
	}
	c := a.common()
	if c.holds == 0 || c.scene.closed {
		return
	}
	defer c.scene.take().End()
	c.scene.checkNotDrawing()
	if c.holds--; c.holds == 0 {
		discard(a)
	}
}

// discard frees an asset, whoever holds it.
func discard(a holdable) {
	c := a.common()
	c.holds, c.released = 0, true
	if c.fromFile {
		delete(c.scene.assets.loaded, c.key)
		c.scene.assets.watcher.forget(c.key)
	} else {
		c.scene.assets.forgetName(a)
	}
	a.free()
}

func (all *assets) forgetName(a holdable) {
	key := a.common().key
	if delete(all.named[key], a); len(all.named[key]) == 0 {
		delete(all.named, key)
	}
}

// holdings is one hold on each of some assets.
type holdings []holdable

func (h *holdings) release() {
	for _, a := range slices.Backward(*h) {
		release(a)
	}
	*h = nil
}

// checkOwner panics unless an asset belongs to s.
func (s *Scene) checkOwner(owner *Scene, kind string) {
	if owner != s {
		panic(fmt.Sprintf("madang: this %s belongs to another scene; each scene loads its own", kind))
	}
}
