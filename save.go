package madang

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/madang-engine/madang/internal/asset"
	"github.com/madang-engine/madang/internal/jsonfile"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/world"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// Save writes the scene's objects, layer names and environment as JSON, to a path of the system's
// whatever Config.Assets is. The file is replaced whole or not at all, and keeps its permissions.
// The quality settings of the [Environment] are left out.
//
// Nothing is dropped in silence: a component that has not been registered, an asset that a load could
// not find again, or a reference to an object that is not saved is an error. See [Register] and
// [GameObject.SetSaved].
func (s *Scene) Save(path string) error {
	s.check()
	s.endSetup()
	s.nameTargets()
	var roots []GameObject
	file := sceneFile{Format: sceneFormat, Environment: &savedEnvironment{Environment: *s.Environment()}, Layers: map[Layer]string{}}
	for l := range Layer(LayerCount) {
		if roots = s.Roots(roots, l); s.layerNames[l] != "" {
			file.Layers[l] = s.layerNames[l]
		}
	}
	return s.write(path, file, roots)
}

// Saved reports whether SetSaved has left o itself in files, as it is at first.
func (o GameObject) Saved() bool { return !o.read().Flags[o.slot].Has(world.Unsaved) }

// SetSaved with false leaves o and its descendants out of files. If o is a root, it also lives
// through Load and Restore, which suits menus, effects and what the program builds for itself.
func (o GameObject) SetSaved(saved bool) { o.change().Flags[o.slot].Put(world.Unsaved, !saved) }

// sceneWriter turns objects into a sceneFile.
type sceneWriter struct {
	scene   *Scene
	file    sceneFile
	options json.Options // for components' data

	objects    []GameObject
	ids        map[GameObject]int
	components map[Component]reference
	ranks      map[Component]int
	keys       map[tracked]string
	namesakes  map[assetKey]int
	fileOwned  asset.Set
	unsent     map[*script][]AnimationEvent
}

func (s *Scene) write(path string, file sceneFile, roots []GameObject) error {
	defer s.take().End()
	file.Version, file.Models, file.Textures, file.Materials = fileVersion, map[string]savedModel{}, map[string]savedTexture{}, map[string]savedMaterial{}
	w := &sceneWriter{
		scene: s, file: file, ids: map[GameObject]int{}, components: map[Component]reference{}, ranks: map[Component]int{},
		keys: map[tracked]string{}, namesakes: map[assetKey]int{}, fileOwned: s.assets.level.held.Last(), unsent: s.playheads.unsent(),
	}
	w.options = json.JoinOptions(json.FormatNilSliceAsNull(true), json.FormatNilMapAsNull(true),
		fileOptions(jsonfile.Join(fileSpelling, jsonfile.Spelling{Write: json.MarshalToFunc(w.writeReference)})))
	text, err := w.encode(roots)
	if err == nil {
		err = jsonfile.Write(path, text)
	}
	if err != nil {
		return fmt.Errorf("saving %s: %w", path, err)
	}
	return nil
}

func (w *sceneWriter) encode(roots []GameObject) ([]byte, error) {
	if err := w.number(roots); err != nil {
		return nil, err
	}
	w.file.Objects = make([]savedObject, len(w.objects))
	for i, o := range w.objects {
		if err := w.describe(o, &w.file.Objects[i]); err != nil {
			return nil, fmt.Errorf("object %q: %w", o.Name(), err)
		}
	}
	text, err := json.Marshal(&w.file, fileOptions(fileSpelling))
	if err != nil {
		path, cause := jsonfile.Explain(err)
		index, field, _ := strings.Cut(strings.TrimPrefix(string(path), "/objects/"), "/")
		if i, err := strconv.Atoi(index); err == nil {
			return nil, fmt.Errorf("object %q: %s: %w", w.objects[i].Name(), field, cause)
		}
		return nil, fmt.Errorf("%s: %w", path, cause)
	}
	if text = jsonfile.Layout(text); len(text) > asset.MaxFileSize {
		return nil, fmt.Errorf("it takes %d MiB, and the limit is %d", len(text)>>20, asset.MaxFileSize>>20)
	}
	return text, nil
}

// number lists the objects, parents first, so that any component can refer to any of them.
func (w *sceneWriter) number(roots []GameObject) error {
	s := w.scene
	for _, root := range roots {
		for slot := root.slot; slot != 0; {
			saved := !s.world.Flags[slot].Has(world.Unsaved) || slot == root.slot && w.file.Format == prefabFormat
			if saved {
				w.objects = append(w.objects, s.object(slot))
			}
			slot = s.world.Following(slot, root.slot, saved)
		}
	}
	if len(w.objects) > maxSavedObjects {
		return fmt.Errorf("it has %d objects, and the limit is %d", len(w.objects), maxSavedObjects)
	}
	for i, o := range w.objects {
		w.ids[o] = i + 1
		for index, sc := range o.scripts() {
			// Pointers to nothing may all be equal.
			if first := w.components[sc.component]; first.Object != 0 && reflect.TypeOf(sc.component).Elem().Size() > 0 {
				return fmt.Errorf("one %T is on both %q and %q; give each its own", sc.component, w.objects[first.Object-1].Name(), o.Name())
			}
			w.components[sc.component] = reference{Object: i + 1, Component: &index}
		}
	}
	if w.file.Format == sceneFormat {
		for _, listed := range s.scripts.lists {
			for rank, e := 0, listed.Front(); e != nil; rank, e = rank+1, e.Next() {
				w.ranks[e.Value.(*script).component] = rank
			}
		}
	}
	return nil
}

func (w *sceneWriter) describe(o GameObject, saved *savedObject) (err error) {
	*saved = o.outline()
	if saved.ID, saved.Parent = w.ids[o], w.ids[o.Parent()]; saved.Parent == 0 {
		saved.Bone, saved.BoneScale = nil, false
	}
	if o.Rotation() == (vmath.Quat{}) {
		return errZeroRotation
	}
	components := o.pointers()
	for i, component := range components {
		switch c := component.(type) {
		case *appearance:
			if saved.Renderer, err = w.renderer(*c); err != nil {
				return err
			}
			continue
		case *Collider:
			if saved.Collider, err = w.collider(c); err != nil {
				return err
			}
			continue
		}
		c, err := w.component(component, components)
		if err != nil {
			return err
		}
		if i < len(o.scripts()) {
			sc := o.scripts()[i]
			if c.Disabled, c.Rank = sc.disabled, w.ranks[sc.component]; sc.heard.set {
				c.Heard, c.Due = new(sc.heard.phase), w.unsent[sc]
			}
		}
		saved.Components = append(saved.Components, c)
	}
	return nil
}

func (w *sceneWriter) collider(c *Collider) (saved *savedCollider, err error) {
	if saved = (&savedCollider{Collider: *c}); c.Mesh != nil {
		saved.Mesh, err = w.source(c.Mesh.asModel())
	} else {
		saved.Model, err = w.model(c.Model)
	}
	return saved, err
}

func (w *sceneWriter) component(c Component, beside []Component) (saved savedComponent, err error) {
	k := w.scene.game.kinds.byType[reflect.TypeOf(c)]
	switch c := c.(type) {
	case *tickFunc:
		return saved, errors.New("a function from OnTick cannot be saved; use a registered component, or call SetSaved(false)")
	case *unknownComponent:
		saved.Type = c.name
		saved.Data, err = c.write(w)
	default:
		if k == nil || k.name == "" {
			return saved, fmt.Errorf("%T has not been registered; call Register, or SetSaved(false)", c)
		}
		if saved.Type = k.name; k.validate != nil {
			err = k.validate(c, beside)
		}
		if err == nil {
			saved.Data, err = w.data(c, k)
		}
	}
	if err != nil {
		path, cause := jsonfile.Explain(err)
		return saved, fmt.Errorf("%s%s: %w", saved.Type, path, cause)
	}
	return saved, nil
}

// data spells a registered component. Where its type has a say in that, it makes sure that a load can read the result.
func (w *sceneWriter) data(c Component, k *kind) ([]byte, error) {
	t := k.pointer
	if camera, is := c.(*Camera); is && camera.Far > math.MaxFloat32 {
		finite := *camera // JSON has no infinity, and this sees as far
		finite.Far, c = math.MaxFloat32, &finite
	}
	text, err := json.Marshal(c, w.options)
	switch {
	case err != nil:
		return nil, err
	case k.custom:
		options := fileOptions(jsonfile.Join(fileSpelling, jsonfile.Spelling{Read: json.UnmarshalFromFunc(w.scene.game.kinds.skipReference)}))
		if err := json.Unmarshal(text, reflect.New(t.Elem()).Interface(), options); err != nil {
			path, cause := jsonfile.Explain(err)
			return nil, jsonfile.In(fmt.Errorf("what it writes could not be loaded: %w", cause), slices.Collect(path.Tokens())...)
		}
	case t.Elem().Kind() == reflect.Struct && string(text) == "{}":
		return nil, nil
	}
	return text, nil
}

func (w *sceneWriter) renderer(a appearance) (_ *savedRenderer, err error) {
	s, source := w.scene, ""
	saved := &savedRenderer{
		Hidden: a.hidden, Morphs: a.morphs, Color: unlessUsual(a.color, vmath.White), Data: a.data, Disabled: a.off, NoShadow: a.noShadow,
	}
	material := func(i int) (string, error) {
		return w.material(s.assets.materials[s.renderer.Material(a.materials, i)])
	}
	if a.form == render.Mesh {
		if saved.Mesh = &source; a.model != nil {
			source, err = w.source(a.model)
		}
		if err == nil {
			saved.Material, err = material(0)
		}
		return saved, err
	}
	saved.Model = &source
	source, err = w.model(a.model)
	for i := 0; i < len(a.replaced) && err == nil; i++ {
		if a.materials.At(i) != a.model.list.At(i) {
			if saved.Materials == nil {
				saved.Materials = map[int]string{}
			}
			saved.Materials[i], err = material(i)
		}
	}
	if p := a.playback; a.form == render.Animator {
		saved.Animator = &savedAnimator{Speed: unlessUsual(p.Speed, 1), Paused: p.Paused}
		if p.Clip != model.None {
			if a.model.Data().Clip(a.clip) != p.Clip {
				return nil, fmt.Errorf("model %q has more than one clip named %q", a.model.entry.Name, a.clip)
			}
			saved.Animator.Clip, saved.Animator.Time, saved.Animator.Once = new(a.clip), float32(a.seconds), !p.Loops
		}
	}
	return saved, err
}
