package madang

import (
	"cmp"
	"container/list"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/madang-engine/madang/internal/asset"
	"github.com/madang-engine/madang/internal/jsonfile"
	"github.com/madang-engine/madang/internal/scenefile"
	"github.com/madang-engine/madang/internal/world"
)

// Load replaces the scene's objects, layer names and environment with those of a file among the
// game's assets. Only roots that are not Saved stay; the camera and the sun go like any other, so
// handles must be found again. The new components get their Start in the next frame.
//
// Nothing of an earlier level is left: layer names, and the models that the file uses, start from what
// the scene's setup made of them before its first load. The objects that stay keep their assets, and
// the player's quality settings stay too.
//
// An error gives the line and the cause, and leaves the scene as it was.
func (s *Scene) Load(path string) error {
	s.check()
	return replaceScene(s, s.assets.Files, asset.CleanPath(path))
}

// Restore is Load for a path of the system's, as Save takes: it reads a saved game while the assets
// are embedded. The error for a missing file is an fs.ErrNotExist.
func (s *Scene) Restore(path string) error { return replaceScene(s, asset.Files{}, path) }

func replaceScene(s *Scene, files asset.Files, path string) error {
	defer s.take().End()
	s.checkNotDrawing()
	text, err := files.Read(path)
	if err != nil {
		return err
	}
	parsed, err := scenefile.Parse(path, text, scenefile.SceneFormat, &savedEnvironment{Environment: defaultEnvironment(s.game.quality)})
	if err != nil {
		return err
	}
	r := &sceneReader{sceneParts: sceneParts{s}, Reader: parsed, fileOwned: s.assets.level.held.Last(), kept: keptAssets(s), ranks: map[*script]int{}}
	if err := r.check(); err != nil {
		return err
	}
	defer s.magnifyMainCamera(s.mainCameraRows())
	s.endSetup()
	destroySaved(s)
	r.enter()
	r.build()
	for _, listed := range s.scripts.lists {
		putInRank(listed, r.ranks)
	}
	return nil
}

// keptAssets returns the assets of the objects that live through a load.
func keptAssets(s *Scene) asset.Set {
	p := sceneParts{s}
	return scenefile.KeptAssets(p, s.game.kinds.Kinds, s.assets.Library, p.roots())
}

// destroySaved also destroys what an OnDestroy leaves behind, such as loot.
func destroySaved(s *Scene) {
	roots := make([]GameObject, 0, s.Len())
	for round, again := 0, true; again; round++ {
		if again = false; round == maxRespawns {
			panic("madang: a load cannot empty the scene while OnDestroy replaces each object that goes; spawn from a Tick")
		}
		for l := range Layer(LayerCount) {
			for _, o := range s.Roots(roots, l) {
				if o.Alive() && !s.world.Flags[o.slot].Has(world.Unsaved|world.Dying) {
					o.Destroy()
					again = true
				}
			}
		}
		s.tellTables() // so that systems use the room of the old objects for the new
	}
}

// putInRank puts the loaded components of a listed kind back in their places among those that stayed.
func putInRank(listed *list.List, ranks map[*script]int) {
	var stayed, loaded []*script
	for e := listed.Front(); e != nil; e = e.Next() {
		sc := e.Value.(*script)
		if _, ranked := ranks[sc]; ranked {
			loaded = append(loaded, sc)
		} else {
			stayed = append(stayed, sc)
		}
	}
	slices.SortStableFunc(loaded, func(a, b *script) int { return cmp.Compare(ranks[a], ranks[b]) })
	for place := range listed.Len() {
		next := &loaded
		if len(loaded) == 0 || len(stayed) > 0 && place < ranks[loaded[0]] {
			next = &stayed
		}
		listed.MoveToBack((*next)[0].listing)
		*next = (*next)[1:]
	}
}

// sceneReader is a scene that a file is read into. The built-in kinds add their methods to it.
type sceneReader struct {
	sceneParts
	*scenefile.Reader

	// The file's tables, by key.
	models    map[string]*Model
	textures  map[string]*Texture
	materials map[string]*Material
	targets   map[string]*fileTarget

	// Changes to assets that the scene had before wait until the whole file has passed.
	modelUses map[*Model]modelUse
	fills     []materialFill

	fileOwned asset.Set               // what only this file, or the scene file before it, holds
	kept      asset.Set               // by the objects that live through the load
	standIns  map[*Material]*Material // a prefab's copies of the models' materials that it changes
	ranks     map[*script]int         // of a scene's listed components
}

func (r *sceneReader) isScene() bool { return r.File.Format == scenefile.SceneFormat }

func (r *sceneReader) check() error {
	return r.Check(r, r.scene.game.kinds.Kinds, r.scene.assets.Library)
}

// LoadTables goes in the order in which entries can name each other.
func (r *sceneReader) LoadTables() (err error) {
	if r.scene.world.Count+len(r.File.Objects) > MaxObjects {
		return fmt.Errorf("a scene holds at most %d objects", MaxObjects)
	}
	if err := checkQuality(&r.File); err != nil {
		return err
	}
	r.modelUses, r.standIns = map[*Model]modelUse{}, map[*Material]*Material{}
	if r.models, err = loadTable("models", r.File.Models, r.loadModel); err != nil {
		return err
	}
	if r.isScene() {
		r.matchTargets()
	}
	if r.textures, err = loadTable("textures", r.File.Textures, r.loadTexture); err != nil {
		return err
	}
	if err := r.sky(); err != nil {
		return err
	}
	return r.loadMaterials()
}

func loadTable[S, T any](name string, table map[string]S, load func(string, S) (T, error)) (loaded map[string]T, err error) {
	loaded = map[string]T{}
	for _, key := range slices.Sorted(maps.Keys(table)) {
		if loaded[key], err = load(key, table[key]); err != nil {
			return nil, jsonfile.In(err, name, key)
		}
	}
	return loaded, nil
}

// find returns the asset that a source names.
func find[T any](r *sceneReader, source asset.Request) (*T, error) {
	value, err := r.Open(kindOf[T](r.scene), source)
	found, _ := value.(*T)
	return found, err
}

func (r *sceneReader) build() []world.ID {
	r.scene.Reserve(len(r.File.Objects))
	objects, err := r.Build()
	r.scene.Fail(err)
	return objects
}

// Attach takes nothing in the file on trust.
func (r *sceneReader) Attach(id world.ID, part *scenefile.Part) {
	if part.Kind == nil || !part.Kind.Stored {
		r.scene.checkComponentType(reflect.TypeOf(part.Value))
	}
	if sc := r.attach(id, part); sc != nil {
		if resumeHearing(sc, &part.State); sc.listing != nil && r.isScene() {
			r.ranks[sc] = part.Rank
		}
	}
}
