package madang

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/madang-engine/madang/internal/anim"
	"github.com/madang-engine/madang/internal/asset"
	"github.com/madang-engine/madang/internal/jsonfile"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// fileAssets is what a file has brought into a scene.
type fileAssets struct {
	tables  map[assetKey]any          // by kind and the file's key
	found   map[assetKey]*asset.Entry // by kind, source and options
	held    asset.Holdings
	targets map[string]*fileTarget // by the file's key

	// Changes to assets that the scene had before wait until the whole file has passed.
	models map[*Model]modelUse
	fills  []materialFill

	fileOwned asset.Set               // what only this file, or the scene file before it, holds
	kept      asset.Set               // by the objects that live through the load
	standIns  map[*Material]*Material // a prefab's copies of the models' materials that it changes
}

type assetKey struct {
	kind, name string
	options    any
}

// modelUse is what a file says of a model.
type modelUse struct {
	events   []AnimationEvent
	complete bool
}

type materialFill struct {
	material *Material
	state    materialState
}

// loadTables goes in the order in which entries can name each other.
func (r *sceneReader) loadTables() error {
	r.tables, r.found = map[assetKey]any{}, map[assetKey]*asset.Entry{}
	r.models, r.standIns = map[*Model]modelUse{}, map[*Material]*Material{}
	if err := loadTable(r, "model", r.file.Models, r.loadModel); err != nil {
		return err
	}
	if r.file.Format == sceneFormat {
		r.matchTargets()
	}
	if err := loadTable(r, "texture", r.file.Textures, r.loadTexture); err != nil {
		return err
	}
	uses := map[string]int{}
	for key, saved := range r.file.Materials {
		if saved.Model == "" && !saved.Private {
			uses[orUsual(saved.Name, key)]++
		}
	}
	return loadTable(r, "material", r.file.Materials, func(key string, saved savedMaterial) (*Material, error) {
		saved.Name = new(orUsual(saved.Name, key))
		saved.Private = saved.Private || uses[*saved.Name] > 1 || r.file.Format == prefabFormat
		return r.loadMaterial(saved)
	})
}

func loadTable[S, T any](r *sceneReader, kind string, table map[string]S, load func(string, S) (T, error)) error {
	for _, key := range slices.Sorted(maps.Keys(table)) {
		a, err := load(key, table[key])
		if err != nil {
			return jsonfile.In(err, kind+"s", key)
		}
		r.tables[assetKey{kind: kind, name: key}] = a
	}
	return nil
}

// find returns the asset that a source names.
func find[T any](r *sceneReader, source asset.Request) (*T, error) {
	return valueOf[T](r.open(kindOf[T](r.scene), source))
}

func (r *sceneReader) open(k *asset.Kind, source asset.Request) (_ *asset.Entry, err error) {
	key := assetKey{k.Name, strings.Join(append([]string{source.Path}, source.More...), "\x00"), source.Options}
	if r.found[key] == nil {
		r.found[key], err = r.scene.assets.Open(k, source, &r.held)
	}
	return r.found[key], err
}

func (r *sceneReader) findModel(source string, clipFiles []string) (*Model, error) {
	m, err := find[Model](r, asset.Request{Path: source, More: clipFiles})
	if _, used := r.models[m]; err == nil && !used {
		r.models[m] = modelUse{}
	}
	return m, err
}

func (r *sceneReader) loadModel(_ string, saved savedModel) (*Model, error) {
	m, err := r.findModel(saved.Source, saved.Clips)
	if err != nil {
		return nil, jsonfile.In(err, "source")
	}
	if mesh := saved.Piece; mesh != nil {
		if *mesh < 0 || *mesh >= len(m.Data().Meshes) {
			return nil, jsonfile.In(fmt.Errorf("%s has %d meshes, and so none at index %d", m.entry.Name, len(m.Data().Meshes), *mesh), "piece")
		}
		if err := m.cut(*mesh); err != nil {
			return nil, err
		}
		m = m.pieces[*mesh]
	}
	for i, event := range saved.Events {
		if !m.reaches(event) {
			return nil, jsonfile.In(fmt.Errorf("%s has no clip %q that reaches %v s", m.entry.Name, event.Clip, event.Time), "events", strconv.Itoa(i))
		}
	}
	if use := r.models[m]; saved.Piece == nil {
		r.models[m] = modelUse{append(use.events, saved.Events...), use.complete || saved.Complete}
	}
	return m, nil
}

func (r *sceneReader) loadTexture(key string, saved savedTexture) (*Texture, error) {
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

func (r *sceneReader) materialOf(key string, index int) (*Material, error) {
	m, err := r.model(key)
	if err != nil {
		return nil, jsonfile.In(err, "model")
	}
	if index < 0 || index >= len(m.materials) {
		return nil, fmt.Errorf("%s has %d materials, and so none at index %d", m.entry.Name, len(m.materials), index)
	}
	return m.materials[index], nil
}

func (r *sceneReader) loadMaterial(saved savedMaterial) (m *Material, err error) {
	if saved.Model != "" {
		if m, err = r.materialOf(saved.Model, saved.Index); err != nil {
			return nil, err
		}
	}
	if saved.Shader == nil {
		if m != nil && !saved.DoubleSided && saved.Domain == Opaque && len(saved.Values)+len(saved.Textures) == 0 {
			return m, nil
		}
		saved.Shader = new(asset.BuiltInPrefix + "lit")
	}
	state := materialState{doubleSided: saved.DoubleSided, values: saved.Values, textures: map[string]*Texture{}}
	if state.shader, err = r.shaderIn(*saved.Shader, saved.Domain); err != nil {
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
	case r.file.Format == prefabFormat && state.equal(m.state()) && state.equal(level.asSetUp(m)):
		return m, nil
	case r.file.Format == prefabFormat: // which must not change the level, nor be changed by one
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
	r.held = append(r.held, m.entry)
	return m
}

// model and texture take a key in the file's table or, failing that, a source.
func (r *sceneReader) model(key string) (*Model, error) {
	if m, listed := r.tables[assetKey{kind: "model", name: key}]; listed {
		return m.(*Model), nil
	}
	return r.findModel(key, nil)
}

func (r *sceneReader) texture(key string) (*Texture, error) {
	if t, listed := r.tables[assetKey{kind: "texture", name: key}]; listed {
		return t.(*Texture), nil
	}
	return r.loadTexture(key, savedTexture{Source: key})
}

// material, mesh and shader return nil for the empty key.
func (r *sceneReader) material(key string) (*Material, error) {
	m, listed := r.tables[assetKey{kind: "material", name: key}].(*Material)
	if !listed && key != "" {
		return nil, fmt.Errorf("the file's materials do not include %q", key)
	}
	return m, nil
}

func (r *sceneReader) mesh(source string) (*Mesh, error) {
	if source == "" {
		return nil, nil
	}
	return find[Mesh](r, asset.Request{Path: source})
}

// shader takes a source, which may end in # and a domain.
func (r *sceneReader) shader(key string) (*Shader, error) {
	for domain, name := range domainNames {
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

func (r *sceneReader) appearance(saved *savedRenderer) (_ *appearance, err error) {
	a := &appearance{
		off: saved.Disabled, noShadow: saved.NoShadow, color: orUsual(saved.Color, vmath.White), data: saved.Data,
		hidden: saved.Hidden, morphs: saved.Morphs,
	}
	ofModel := len(saved.Materials)+len(saved.Hidden)+len(saved.Morphs) > 0 || saved.Animator != nil
	switch {
	case saved.Model != nil && saved.Mesh == nil && saved.Material == "":
		return a, r.showModel(saved, a)
	case saved.Mesh == nil || saved.Model != nil || ofModel:
		return nil, errors.New("it needs either a mesh, which takes a material, or a model, which takes materials, hidden, morphs and animator")
	}
	mesh, err := r.mesh(*saved.Mesh)
	if err != nil {
		return nil, jsonfile.In(err, "mesh")
	}
	material, err := r.material(saved.Material)
	a.form, a.model, a.materials = render.Mesh, mesh.asModel(), render.ListOf(material.in(r.scene))
	return a, jsonfile.In(err, "material")
}

func (r *sceneReader) showModel(saved *savedRenderer, a *appearance) (err error) {
	if a.form = render.Model; saved.Animator != nil {
		a.form = render.Animator
	}
	if *saved.Model == "" {
		return nil
	}
	if a.model, err = r.model(*saved.Model); err != nil {
		return jsonfile.In(err, "model")
	}
	m := a.model
	a.materials = m.list
	for index := 0; index < len(m.materials) && len(r.standIns) > 0; index++ {
		if standIn := r.standIns[m.materials[index]]; standIn != nil {
			a.materials, a.replaced = a.materials.With(index, standIn.in(r.scene)), m.materials
		}
	}
	for index, key := range saved.Materials {
		material, err := r.material(key)
		if err == nil {
			_, err = r.materialOf(*saved.Model, index)
		}
		if err != nil {
			return jsonfile.In(err, "materials", strconv.Itoa(index))
		}
		a.materials, a.replaced = a.materials.With(index, material.in(r.scene)), m.materials
	}
	for i, part := range saved.Hidden {
		if !a.hasNode(part) {
			return jsonfile.In(fmt.Errorf("%s has no node %q", m.entry.Name, part), "hidden", strconv.Itoa(i))
		}
	}
	for target := range saved.Morphs {
		if !slices.Contains(m.Morphs(), target) {
			return jsonfile.In(fmt.Errorf("%s has no morph target %q; it has %q", m.entry.Name, target, m.Morphs()), "morphs", target)
		}
	}
	if p := saved.Animator; p != nil {
		a.playback = anim.Playback{Clip: model.None, Speed: orUsual(p.Speed, 1), Paused: p.Paused}
		if p.Clip != nil {
			a.clip, a.seconds, a.playback.Loops = *p.Clip, float64(p.Time), !p.Once
			if a.playback.Clip = m.Data().Clip(a.clip); a.playback.Clip == model.None {
				return jsonfile.In(fmt.Errorf("%s has no clip %q; it has %q", m.entry.Name, a.clip, m.Clips()), "animator", "clip")
			}
		}
	}
	return nil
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
