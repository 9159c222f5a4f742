package madang

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/madang-engine/madang/audio"
	"github.com/madang-engine/madang/model"
)

// source returns what a load can find an asset by.
func (w *sceneWriter) source(held holdable) (string, error) {
	a := held.common()
	if err := w.usable(a); err != nil {
		return "", err
	}
	switch {
	case a.fromFile && (strings.HasPrefix(a.name, builtInPrefix) || strings.HasPrefix(a.name, madePrefix)):
		return "./" + a.name, nil
	case a.fromFile, a.key.name == "" && strings.HasPrefix(a.name, builtInPrefix):
		return a.name, nil
	case a.name == "":
		return "", fmt.Errorf("its %s needs a name, by which a load can find the one that the program has made", a.key.kind)
	case w.scene.assets.only(a.key.kind, a.name) != held && a.key.kind == modelAsset:
		return "", fmt.Errorf("more than one model is named %q, so a load could not tell them apart; call SetName", a.name)
	case w.scene.assets.only(a.key.kind, a.name) != held:
		return "", fmt.Errorf("more than one %s is named %q, so a load could not tell them apart", a.key.kind, a.name)
	}
	return madePrefix + a.name, nil
}

func (w *sceneWriter) usable(a *asset) error {
	if w.scene.checkOwner(a.scene, "asset"); a.released {
		return fmt.Errorf("its %s %q has been released", cmp.Or(a.key.kind, modelAsset), a.name)
	}
	return nil
}

// newKey gives an asset its place in one of the file's tables.
func (w *sceneWriter) newKey(a holdable, kind assetKind, name string) string {
	wanted := assetKey{kind: kind, name: cmp.Or(name, string(kind))}
	key := wanted
	for w.namesakes[key] > 0 {
		w.namesakes[wanted]++
		key.name = fmt.Sprintf("%s (%d)", wanted.name, w.namesakes[wanted])
	}
	w.namesakes[key], w.keys[a] = 1, key.name
	return key.name
}

// model adds m to the file, unless it is there, and returns its key. So do texture and material. The key of nil is empty.
func (w *sceneWriter) model(m *Model) (string, error) {
	if key, known := w.keys[m]; known || m == nil {
		return key, nil
	}
	if m.whole != nil {
		whole, err := w.model(m.whole)
		key := w.newKey(m, modelAsset, fmt.Sprintf("%s#%d", whole, m.mesh))
		w.file.Models[key] = savedModel{Source: w.file.Models[whole].Source, Clips: m.whole.clipFiles, Piece: &m.mesh}
		return key, err
	}
	source, err := w.source(m)
	key := w.newKey(m, modelAsset, source)
	w.file.Models[key] = savedModel{Source: source, Clips: m.clipFiles, Events: reachableEvents(m), Complete: w.file.Format == sceneFormat}
	for _, material := range m.materials {
		if err == nil && material.edited() {
			_, err = w.material(material)
		}
	}
	return key, err
}

// reachableEvents leaves out those whose clip a reload has removed or cut short, which a load would refuse.
func reachableEvents(m *Model) []AnimationEvent {
	return slices.DeleteFunc(m.Events(), func(event AnimationEvent) bool { return !m.reaches(event) })
}

func (m *Model) reaches(event AnimationEvent) bool {
	clip := m.Data().Clip(event.Clip)
	return clip != model.None && event.Time >= 0 && event.Time <= m.Data().Clips[clip].Duration
}

func (w *sceneWriter) texture(t *Texture) (_ string, err error) {
	if key, known := w.keys[t]; known {
		return key, nil
	}
	if err := w.usable(&t.asset); err != nil {
		return "", err
	}
	var saved savedTexture
	var key string
	switch {
	case t.target.depth != nil:
		saved.Size[0], saved.Size[1] = t.Size()
		if key = w.newKey(t, textureAsset, "target"); w.file.Format == sceneFormat {
			saved.Name = w.scene.assets.level.targets.of(t, "")
		}
	case t.model != nil:
		saved.Material, saved.Map = t.model.useOf(t)
		key = w.newKey(t, textureAsset, fmt.Sprintf("%s#%d %s", t.model.name, saved.Material, saved.Map))
		saved.Model, err = w.model(t.model)
	default:
		saved.Source, err = w.source(t)
		saved.Linear, saved.Sampler = t.key.options.Linear, t.key.options.Sampler
		key = w.newKey(t, textureAsset, saved.Source)
	}
	w.file.Textures[key] = saved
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

func (w *sceneWriter) material(m *Material) (_ string, err error) {
	if key, known := w.keys[m]; known || m == nil {
		return key, nil
	}
	if err := w.usable(&m.asset); err != nil {
		return "", err
	}
	key := w.newKey(m, materialAsset, m.name)
	saved := savedMaterial{Name: unlessUsual(m.name, key)}
	saved.Private = w.file.Format == sceneFormat && m.name != "" && w.scene.assets.namesake(m.name, w.fileOwned) != m
	if m.model != nil {
		saved = savedMaterial{Index: slices.Index(m.model.materials, m)}
		saved.Model, err = w.model(m.model)
	}
	if err == nil && (m.model == nil || m.edited()) {
		if err = w.materialState(m, &saved); err != nil {
			err = fmt.Errorf("material %q: %w", m.name, err)
		}
	}
	w.file.Materials[key] = saved
	return key, err
}

func (w *sceneWriter) materialState(m *Material, saved *savedMaterial) (err error) {
	saved.Shader, saved.DoubleSided, saved.Values, saved.Textures = new(""), m.DoubleSided(), m.material.Values(), map[string]string{}
	if m.shader != nil {
		saved.Domain = m.shader.domain
		*saved.Shader, err = w.source(m.shader.shading)
	}
	for _, name := range slices.Sorted(maps.Keys(m.textures)) {
		if err == nil {
			saved.Textures[name], err = w.texture(m.textures[name])
		}
	}
	return err
}

func (w *sceneWriter) sound(sound *audio.Sound) (string, error) {
	if f := w.scene.assets.sounds[sound]; f != nil {
		return w.source(f)
	}
	return "", errors.New("a sound must come from LoadSound")
}
