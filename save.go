package madang

import (
	"fmt"
	"strings"

	"github.com/madang-engine/madang/internal/asset"
	"github.com/madang-engine/madang/internal/jsonfile"
	"github.com/madang-engine/madang/internal/scenefile"
	"github.com/madang-engine/madang/internal/world"
)

// Save writes the scene's objects, layer names and environment as JSON, to a path of the system's
// whatever Config.Assets is. The file is replaced whole or not at all, and keeps its permissions.
// The quality settings of the [Environment] are left out. If the path ends in ".zst" the file is compressed.
//
// Nothing is dropped in silence: a component that has not been registered, an asset that a load could
// not find again, or a reference to an object that is not saved is an error. See [Register] and
// [GameObject.SetSaved].
func (s *Scene) Save(path string) error {
	s.check()
	s.endSetup()
	nameTargets(s)
	file := scenefile.File{Format: scenefile.SceneFormat, Environment: &savedEnvironment{Environment: *s.Environment()}, Layers: map[uint8]string{}}
	for l, name := range s.layerNames {
		if name != "" {
			file.Layers[uint8(l)] = name
		}
	}
	return save(s, path, file, sceneParts{s}.roots())
}

// Saved reports whether SetSaved has left o itself in files, as it is at first.
func (o GameObject) Saved() bool { return !o.read().Flags[o.slot].Has(world.Unsaved) }

// SetSaved with false leaves o and its descendants out of files. If o is a root, it also lives
// through Load and Restore, which suits menus, effects and what the program builds for itself.
func (o GameObject) SetSaved(saved bool) { o.change().Flags[o.slot].Put(world.Unsaved, !saved) }

// sceneWriter is a scene that is being saved. The built-in kinds add their methods to it.
type sceneWriter struct {
	sceneParts
	*scenefile.Writer
	fileOwned asset.Set
	ranks     map[*script]int
	unsent    map[*script][]scenefile.Event
}

func save(s *Scene, path string, file scenefile.File, roots []world.ID) error {
	defer s.take().End()
	w := &sceneWriter{sceneParts: sceneParts{s}, fileOwned: s.assets.level.held.Last(), ranks: map[*script]int{}, unsent: s.playheads.unsent()}
	w.Writer = &scenefile.Writer{Scene: w, Kinds: s.game.kinds.Kinds, Assets: s.assets.Library, File: file, Settings: w.sky, Compress: strings.HasSuffix(path, ".zst")}
	if w.isScene() {
		for _, listed := range s.scripts.lists {
			for rank, e := 0, listed.Front(); e != nil; rank, e = rank+1, e.Next() {
				w.ranks[e.Value.(*script)] = rank
			}
		}
	}
	pieces, err := w.Encode(roots)
	if err == nil {
		err = jsonfile.Write(path, pieces...)
	}
	if err != nil {
		return fmt.Errorf("saving %s: %w", path, err)
	}
	return nil
}

func (w *sceneWriter) isScene() bool { return w.File.Format == scenefile.SceneFormat }

// Parts adds what a file holds and a clone does not.
func (w *sceneWriter) Parts(parts []scenefile.Part, id world.ID) []scenefile.Part {
	first := len(parts)
	parts = w.sceneParts.Parts(parts, id)
	for i, sc := range w.object(id).scripts() {
		if parts[first+i].Rank = w.ranks[sc]; w.unsent[sc] != nil {
			parts[first+i].Hear().Due = w.unsent[sc]
		}
	}
	return parts
}
