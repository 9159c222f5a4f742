package madang

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/madang-engine/madang/model"
)

// source returns what a load can find an asset by.
func (w *sceneWriter) source(a tracked) (string, error) {
	w.scene.checkOwner(a.header().scene, "asset")
	return a.header().entry.Source()
}

func (w *sceneWriter) usable(a tracked) error {
	w.scene.checkOwner(a.header().scene, "asset")
	return a.header().entry.Usable()
}

// assetKey returns how a reference names an asset.
func (w *sceneWriter) assetKey(k *assetKind, value any) (string, error) {
	if k.key != nil {
		return k.key(w, value)
	}
	if a, isTracked := value.(tracked); isTracked {
		return w.source(a)
	}
	if e := w.scene.assets.Of(&k.Kind, value); e != nil {
		return e.Source()
	}
	return "", fmt.Errorf("its %s has been released, or is not from this scene's LoadAsset or AddAsset", k.Name)
}

// shader names a shader by its source and its domain.
func (w *sceneWriter) shader(sh *Shader) (string, error) {
	source, err := w.source(sh)
	return source + "#" + domainNames[sh.domain], err
}

// newKey gives an asset its place in one of the file's tables.
func (w *sceneWriter) newKey(a tracked, name string) string {
	kind := a.header().entry.Kind.Name
	wanted := assetKey{kind: kind, name: cmp.Or(name, kind)}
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
		key := w.newKey(m, fmt.Sprintf("%s#%d", whole, m.mesh))
		w.file.Models[key] = savedModel{Source: w.file.Models[whole].Source, Clips: m.whole.entry.Request.More, Piece: &m.mesh}
		return key, err
	}
	source, err := w.source(m)
	key := w.newKey(m, source)
	w.file.Models[key] = savedModel{Source: source, Clips: m.entry.Request.More, Events: reachableEvents(m), Complete: w.file.Format == sceneFormat}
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
	if err := w.usable(t); err != nil {
		return "", err
	}
	var saved savedTexture
	var key string
	switch {
	case t.target.depth != nil:
		saved.Size[0], saved.Size[1] = t.Size()
		if key = w.newKey(t, "target"); w.file.Format == sceneFormat {
			saved.Name = w.scene.assets.level.targets.of(t, "")
		}
	case t.model != nil:
		saved.Material, saved.Map = t.model.useOf(t)
		key = w.newKey(t, fmt.Sprintf("%s#%d %s", t.model.entry.Name, saved.Material, saved.Map))
		saved.Model, err = w.model(t.model)
	default:
		saved.Source, err = w.source(t)
		saved.Linear, saved.Sampler = t.options().Linear, t.options().Sampler
		key = w.newKey(t, saved.Source)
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
	if err := w.usable(m); err != nil {
		return "", err
	}
	key := w.newKey(m, m.entry.Name)
	saved := savedMaterial{Name: unlessUsual(m.entry.Name, key)}
	saved.Private = w.file.Format == sceneFormat && m.entry.Name != "" && namesake(w.scene, m.entry.Name, w.fileOwned) != m
	if m.model != nil {
		saved = savedMaterial{Index: slices.Index(m.model.materials, m)}
		saved.Model, err = w.model(m.model)
	}
	if err == nil && (m.model == nil || m.edited()) {
		if err = w.materialState(m, &saved); err != nil {
			err = fmt.Errorf("material %q: %w", m.entry.Name, err)
		}
	}
	w.file.Materials[key] = saved
	return key, err
}

func (w *sceneWriter) materialState(m *Material, saved *savedMaterial) (err error) {
	saved.Shader, saved.DoubleSided, saved.Values, saved.Textures = new(""), m.DoubleSided(), m.material.Values(), map[string]string{}
	if m.shader != nil {
		saved.Domain = m.shader.domain
		*saved.Shader, err = w.source(m.shader)
	}
	for _, name := range slices.Sorted(maps.Keys(m.textures)) {
		if err == nil {
			saved.Textures[name], err = w.texture(m.textures[name])
		}
	}
	return err
}
