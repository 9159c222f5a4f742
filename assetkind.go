package madang

import (
	"fmt"
	"reflect"

	"github.com/madang-engine/madang/internal/asset"
	"github.com/madang-engine/madang/internal/scenefile"
)

// AssetKind is all that the engine needs to know of a type of asset, which a game holds as a *T. Data
// is what reading a file gives, and is often T itself. The engine's own assets are described in the same way.
type AssetKind[T, Data any] struct {
	// Name is what messages and scene files call it: a component's *T field is saved as {"$name": "path"}.
	Name string
	// Read is the slow part of a load or a reload. It may run on any goroutine, so it must not touch the scene.
	// Without it, assets come only from [AddAsset].
	Read func(file AssetFile) (Data, error)
	// Install gives the result to the asset, on the scene's goroutine. The asset is the zero T in a first load, and
	// the one in use in a reload; on an error it must stay as it was. If Data is T, the default is to assign it.
	Install func(s *Scene, asset *T, data Data) error
	// Free runs once: after the last release, or when the scene ends. It may be left out.
	Free func(s *Scene, asset *T)
	// NoReload keeps an asset as it is when its files change.
	NoReload bool

	recall  func(*T) any                   // what a reload's Read must know of the asset
	uses    func(*T, func(*asset.Entry))   // the assets that must outlive a load if this one does
	builtIn func(s *Scene, name string) *T // nil for an unknown name
	rename  string                         // how to tell two of one name apart

	// For the kinds of which a scene file says more than the source.
	key  func(*sceneWriter, *T) (string, error)
	find func(*sceneReader, string) (*T, error)
}

// AssetFile is the file that an [AssetKind] is to read.
type AssetFile struct{ file *asset.File }

// Path returns the file's path among the game's assets, with forward slashes.
func (f AssetFile) Path() string { return f.file.Path }

// Bytes returns the whole file, which may have up to 1 GiB.
func (f AssetFile) Bytes() ([]byte, error) { return f.file.Read(f.file.Path) }

// ReadFile returns another of the game's files, such as one that this file names. The asset reloads when either changes.
func (f AssetFile) ReadFile(path string) ([]byte, error) { return f.file.Read(asset.CleanPath(path)) }

// decoding returns the Read of a kind that is one file.
func decoding[Data any](decode func([]byte) (Data, error)) func(AssetFile) (Data, error) {
	return func(f AssetFile) (Data, error) {
		text, err := f.Bytes()
		if err != nil {
			return *new(Data), err
		}
		return decode(text)
	}
}

func defineBuiltInAssets(all *kinds, g *Game) {
	defineAsset(all, modelKind(g.cache))
	defineAsset(all, meshKind())
	defineAsset(all, textureKind())
	defineAsset(all, materialKind())
	defineAsset(all, shaderKind(g))
	defineAsset(all, programKind(g))
	defineAsset(all, soundKind())
	defineAsset(all, fontKind())
	defineAsset(all, prefabKind())
}

// DefineAsset describes the assets of type *T. Call it before the first is loaded, and before a component
// with a *T field is registered. It lasts for the game, through every Switch, and a repeat does nothing.
//
// It panics if the name is empty, if the name or the type is taken, or if Install is missing and Data is not T.
func DefineAsset[T, Data any](s *Scene, kind AssetKind[T, Data]) {
	s.check()
	defineAsset(s.game.kinds, kind)
}

func defineAsset[T, Data any](all *kinds, described AssetKind[T, Data]) {
	if data := reflect.TypeFor[Data](); described.Read != nil && described.Install == nil && data != reflect.TypeFor[T]() {
		panic(fmt.Sprintf("madang: %v needs an Install, as its Read gives a %v", reflect.TypeFor[T](), data))
	}
	mustDefine(all.DefineAsset(eraseAsset(described), scenefile.FieldOf[*T]()))
}

func eraseAsset[T, Data any](d AssetKind[T, Data]) *scenefile.AssetKind {
	k := &scenefile.AssetKind{Kind: asset.Kind{Name: d.Name, Type: reflect.TypeFor[*T](), NoReload: d.NoReload, Rename: d.rename}}
	k.Install = func(e *asset.Entry, data any) error {
		if d.Install == nil {
			*e.Value.(*T) = *data.(*T)
			return nil
		}
		return d.Install(e.Library.Owner.(*Scene), e.Value.(*T), *data.(*Data))
	}
	if d.Read != nil {
		k.Read = func(f *asset.File) (any, error) {
			data, err := d.Read(AssetFile{f})
			return &data, err
		}
	}
	if d.Free != nil {
		k.Free = func(e *asset.Entry) { d.Free(e.Library.Owner.(*Scene), e.Value.(*T)) }
	}
	if k.Type.Implements(reflect.TypeFor[tracked]()) {
		k.Bind = func(e *asset.Entry) { *e.Value.(tracked).header() = resource{e.Library.Owner.(*Scene), e} }
		k.EntryOf = func(value any) *asset.Entry { return value.(tracked).header().entry }
	}
	if d.recall != nil {
		k.Recall = func(value any) any { return d.recall(value.(*T)) }
	}
	if d.uses != nil {
		k.Uses = func(value any, use func(*asset.Entry)) { d.uses(value.(*T), use) }
	}
	if d.builtIn != nil {
		k.BuiltIn = func(l *asset.Library, name string) *asset.Entry {
			s := l.Owner.(*Scene)
			return entryOf(s, d.builtIn(s, name))
		}
	}
	if d.key != nil {
		k.Key = func(w *scenefile.Writer, value any) (string, error) { return d.key(w.Scene.(*sceneWriter), value.(*T)) }
		k.Find = func(r *scenefile.Reader, key string) (any, error) { return d.find(r.Scene.(*sceneReader), key) }
	}
	return k
}

func kindOf[T any](s *Scene) *asset.Kind {
	k := s.game.kinds.Asset(reflect.TypeFor[*T]())
	if k == nil {
		panic(fmt.Sprintf("madang: %v is no kind of asset; call DefineAsset first", reflect.TypeFor[T]()))
	}
	return &k.Kind
}
