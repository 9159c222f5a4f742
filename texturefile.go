package madang

import (
	"fmt"

	"github.com/madang-engine/madang/internal/jsonfile"
	"github.com/madang-engine/madang/internal/scenefile"
)

// texture adds t to the file, unless it is there, and returns its key.
func (w *sceneWriter) texture(t *Texture) (_ string, err error) {
	if key, known := w.Key(t.entry); known {
		return key, nil
	}
	if err := w.Usable(t.entry); err != nil {
		return "", err
	}
	var saved scenefile.Texture
	var key string
	switch {
	case t.target.depth != nil:
		saved.Size[0], saved.Size[1] = t.Size()
		if key = w.NewKey(t.entry, "target"); w.isScene() {
			saved.Name = w.scene.assets.level.targets.of(t, "")
		}
	case t.model != nil:
		saved.Material, saved.Map = t.model.useOf(t)
		key = w.NewKey(t.entry, fmt.Sprintf("%s#%d %s", t.model.entry.Name, saved.Material, saved.Map))
		saved.Model, err = w.model(t.model)
	default:
		saved.Source, err = w.Source(t.entry)
		saved.Linear, saved.Sampler = t.options().Linear, t.options().Sampler
		key = w.NewKey(t.entry, saved.Source)
	}
	w.File.Textures[key] = saved
	return key, err
}

// useOf returns the first place where m's file has one of its textures.
func (m *Model) useOf(t *Texture) (material int, name string) {
	for i, material := range m.materials {
		for _, name := range mapNames {
			if material.original.textures[name] == t {
				return i, name
			}
		}
	}
	panic("madang: a model has a texture that none of its materials came with")
}

// texture takes a key in the file's table or, failing that, a source.
func (r *sceneReader) texture(key string) (*Texture, error) {
	if t, listed := r.textures[key]; listed {
		return t, nil
	}
	return r.loadTexture(key, scenefile.Texture{Source: key})
}

func (r *sceneReader) loadTexture(key string, saved scenefile.Texture) (*Texture, error) {
	switch {
	case saved.Model != "":
		material, err := r.materialOf(saved.Model, saved.Material)
		if err != nil {
			return nil, err
		}
		if t := material.original.textures[saved.Map]; t != nil {
			return t, nil
		}
		return nil, jsonfile.In(fmt.Errorf("material %d of %s has no %q", saved.Material, saved.Model, saved.Map), "map")
	case saved.Size != [2]int{}:
		t, err := r.loadTarget(key, saved.Size)
		return t, jsonfile.In(err, "size")
	}
	options := TextureOptions{Linear: saved.Linear, Sampler: saved.Sampler}
	return find[Texture](r, options.request(saved.Source))
}
