package madang

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/madang-engine/madang/internal/asset"
	"github.com/madang-engine/madang/internal/jsonfile"
	"github.com/madang-engine/madang/internal/scenefile"
)

// material adds m to the file, unless it is there, and returns its key. The key of nil is empty.
func (w *sceneWriter) material(m *Material) (_ string, err error) {
	if m == nil {
		return "", nil
	}
	if key, known := w.Key(m.entry); known {
		return key, nil
	} else if w.Shared {
		return "", scenefile.ErrNotHere
	}
	if err := w.Usable(m.entry); err != nil {
		return "", err
	}
	key := w.NewKey(m.entry, m.entry.Name)
	saved := scenefile.Material{Name: scenefile.UnlessUsual(m.entry.Name, key)}
	saved.Private = w.isScene() && m.entry.Name != "" && namesake(w.scene, m.entry.Name, w.fileOwned) != m
	if m.model != nil {
		saved = scenefile.Material{Index: slices.Index(m.model.materials, m)}
		saved.Model, err = w.model(m.model)
	}
	if err == nil && (m.model == nil || m.edited()) {
		if err = w.materialState(m, &saved); err != nil {
			err = fmt.Errorf("material %q: %w", m.entry.Name, err)
		}
	}
	w.File.Materials[key] = saved
	return key, err
}

func (w *sceneWriter) materialState(m *Material, saved *scenefile.Material) (err error) {
	saved.Shader, saved.DoubleSided, saved.Values, saved.Textures = new(""), m.DoubleSided(), m.material.Values(), map[string]string{}
	if m.shader != nil {
		saved.Domain = scenefile.Domain(m.shader.domain)
		*saved.Shader, err = w.Source(m.shader.entry)
	}
	for _, name := range slices.Sorted(maps.Keys(m.textures)) {
		if err == nil {
			saved.Textures[name], err = w.texture(m.textures[name])
		}
	}
	return err
}

// shader names a shader by its source and its domain.
func (w *sceneWriter) shader(sh *Shader) (string, error) {
	source, err := w.Source(sh.entry)
	return source + "#" + scenefile.DomainNames[sh.domain], err
}

type materialFill struct {
	material *Material
	state    materialState
}

// material returns nil for the empty key.
func (r *sceneReader) material(key string) (*Material, error) {
	m, listed := r.materials[key]
	if !listed && key != "" {
		return nil, fmt.Errorf("the file's materials do not include %q", key)
	}
	return m, nil
}

func (r *sceneReader) loadMaterials() (err error) {
	uses := map[string]int{}
	for key, saved := range r.File.Materials {
		if saved.Model == "" && !saved.Private {
			uses[scenefile.OrUsual(saved.Name, key)]++
		}
	}
	r.materials, err = loadTable("materials", r.File.Materials, func(key string, saved scenefile.Material) (*Material, error) {
		saved.Name = new(scenefile.OrUsual(saved.Name, key))
		saved.Private = saved.Private || uses[*saved.Name] > 1 || !r.isScene()
		return r.loadMaterial(saved)
	})
	return err
}

func (r *sceneReader) loadMaterial(saved scenefile.Material) (m *Material, err error) {
	if saved.Model != "" {
		if m, err = r.materialOf(saved.Model, saved.Index); err != nil {
			return nil, err
		}
	}
	if saved.Shader == nil {
		if m != nil && !saved.DoubleSided && Domain(saved.Domain) == Opaque && len(saved.Values)+len(saved.Textures) == 0 {
			return m, nil
		}
		saved.Shader = new(asset.BuiltInPrefix + "lit")
	}
	state := materialState{doubleSided: saved.DoubleSided, values: saved.Values, textures: map[string]*Texture{}}
	if state.shader, err = r.shaderIn(*saved.Shader, Domain(saved.Domain)); err != nil {
		return nil, jsonfile.In(err, "shader")
	}
	for _, name := range slices.Sorted(maps.Keys(saved.Textures)) {
		if state.textures[name], err = r.texture(saved.Textures[name]); err != nil {
			return nil, jsonfile.In(err, "textures", name)
		}
	}
	switch level := &r.scene.assets.level; {
	case m == nil:
		m = r.materialNamed(*saved.Name, saved.Private)
	case !r.isScene() && state.equal(m.state()) && state.equal(level.asSetUp(m)):
		return m, nil
	case !r.isScene(): // which must not change the level, nor be changed by one
		r.standIns[m] = r.materialNamed(m.entry.Name, true)
		m = r.standIns[m]
	}
	r.fills = append(r.fills, materialFill{m, state})
	return m, nil
}

// materialNamed returns the scene's material of a name, so that what the game holds stays in use, or else a new one.
func (r *sceneReader) materialNamed(name string, private bool) *Material {
	m := namesake(r.scene, name, r.fileOwned)
	if m != nil && !private && (!r.fileOwned[m.entry] || !r.kept[m.entry]) {
		m.entry.Hold()
	} else {
		m = r.scene.NewMaterial(name, nil)
		if r.fileOwned[m.entry] = true; private {
			m.entry.Unlist()
		}
	}
	r.Held = append(r.Held, m.entry)
	return m
}

// namesake returns the material that a scene file's of that name fills: the only one that the program
// holds or, if it has none, the one among those that the last file owns.
func namesake(s *Scene, name string, fileOwned asset.Set) *Material {
	var programs, files *Material
	for e := range s.assets.Named(kindOf[Material](s), name) {
		switch {
		case fileOwned[e]:
			files = e.Value.(*Material)
		case programs != nil:
			return nil
		default:
			programs = e.Value.(*Material)
		}
	}
	return cmp.Or(programs, files)
}

// shader takes a source, which may end in # and a domain.
func (r *sceneReader) shader(key string) (*Shader, error) {
	for domain, name := range scenefile.DomainNames {
		if source, found := strings.CutSuffix(key, "#"+name); found {
			return r.shaderIn(source, Domain(domain))
		}
	}
	return r.shaderIn(key, Opaque)
}

func (r *sceneReader) shaderIn(source string, domain Domain) (*Shader, error) {
	if source == "" {
		return nil, nil
	}
	sh, err := find[Shader](r, asset.Request{Path: source})
	if err != nil {
		return nil, err
	}
	return sh.in(domain), nil
}
