package madang

import (
	"fmt"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/asset"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/ui"
)

// assets is all that a scene has loaded or made, and the ways from what the renderer knows back to that.
type assets struct {
	*asset.Library

	models     modelList
	primitives map[string]*Mesh
	materials  map[*render.Material]*Material
	blank      *gfx.Texture       // what a released texture shows
	shaders    map[string]*Shader // those that are built in
	fonts      map[*ui.Font]*fontFile
	level      level
}

func newAssets(s *Scene) assets {
	return assets{
		Library: asset.NewLibrary(asset.Files{FS: s.game.config.Assets}, s.game.config.Logger, s),
		models:  modelList{all: []*Model{nil}}, primitives: map[string]*Mesh{}, materials: map[*render.Material]*Material{},
		shaders: map[string]*Shader{}, fonts: map[*ui.Font]*fontFile{}, level: newLevel(),
	}
}

func (all *assets) close() {
	all.Close()
	all.blank.Release()
}

// resource is in each asset whose methods need its scene.
type resource struct {
	scene *Scene
	entry *asset.Entry
}

type tracked interface{ header() *resource }

func (r *resource) header() *resource { return r }

// LoadAsset reads a file as a kind from [DefineAsset] says, or returns the scene's copy of it.
func LoadAsset[T any](s *Scene, path string) (*T, error) {
	return load[T](s, asset.Request{Path: path})
}

func load[T any](s *Scene, request asset.Request) (*T, error) {
	defer s.take().End()
	e, err := s.assets.Load(kindOf[T](s), request)
	if err != nil {
		return nil, err
	}
	return e.Value.(*T), nil
}

// AddAsset hands the scene an asset that the program has made, to be released and freed as a loaded one is.
// Scene files know it as "made:" and its name. It panics if the scene has the asset already.
func AddAsset[T any](s *Scene, name string, made *T) {
	defer s.take().End()
	if _, own := any(given(made, "asset")).(tracked); own || entryOf(s, made) != nil {
		panic(fmt.Sprintf("madang: this %T belongs to a scene already", made))
	}
	keep(s, name, made)
}

func keep[T any](s *Scene, name string, made *T) *asset.Entry {
	return s.assets.Add(kindOf[T](s), name, made)
}

// ReleaseAsset undoes one LoadAsset or AddAsset, and the last frees the asset. It does nothing after
// that, or to nil, or to an asset that the scene does not have.
func ReleaseAsset[T any](s *Scene, a *T) {
	if given(s, "scene").closed {
		return
	}
	s.checkGoroutine()
	if e := entryOf(s, a); e.Releasable() && e.Library == s.assets.Library {
		defer s.take().End()
		s.checkNotDrawing()
		e.Release()
	}
}

// release is ReleaseAsset for an asset that knows its scene. a may be nil.
func release[T any, P interface {
	*T
	tracked
}](a P) {
	if a != nil && a.header().scene != nil {
		ReleaseAsset(a.header().scene, (*T)(a))
	}
}

// entryOf returns nil for nil, and for an asset that the scene knows nothing of.
func entryOf[T any](s *Scene, a *T) *asset.Entry {
	if k := kindOf[T](s); a != nil {
		return s.assets.Of(k, a)
	}
	return nil
}

// checkOwner panics unless an asset belongs to s.
func (s *Scene) checkOwner(owner *Scene, kind string) {
	if owner != s {
		panic(fmt.Sprintf("madang: this %s belongs to another scene; each scene loads its own", kind))
	}
}
