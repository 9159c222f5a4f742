package madang

import (
	"cmp"
	"container/list"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json"

	"github.com/madang-engine/madang/internal/asset"
	"github.com/madang-engine/madang/internal/jsonfile"
	"github.com/madang-engine/madang/internal/world"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

var errZeroRotation = errors.New("a rotation cannot be all zeros; [0, 0, 0, 1] is none")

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
	return s.replaceWith(s.assets.Files, asset.CleanPath(path))
}

// Restore is Load for a path of the system's, as Save takes: it reads a saved game while the assets
// are embedded. The error for a missing file is an fs.ErrNotExist.
func (s *Scene) Restore(path string) error { return s.replaceWith(asset.Files{}, path) }

func (s *Scene) replaceWith(files asset.Files, path string) error {
	defer s.take().End()
	s.checkNotDrawing()
	text, err := files.Read(path)
	if err != nil {
		return err
	}
	r, err := parseScene(path, text, sceneFormat)
	if err == nil {
		r.fileOwned, r.kept = s.assets.level.held.Last(), s.keptAssets()
		err = r.prepare(s)
	}
	if err != nil {
		return err
	}
	defer s.magnifyMainCamera(s.mainCameraRows())
	s.endSetup()
	s.destroySaved()
	s.enter(r)
	r.build()
	ranks := map[Component]int{}
	for i, components := range r.components {
		for j, c := range components {
			if k := r.kinds[r.file.Objects[i].Components[j].Type]; k != nil && k.listed {
				ranks[c] = r.file.Objects[i].Components[j].Rank
			}
		}
	}
	for _, listed := range s.scripts.lists {
		putInRank(listed, ranks)
	}
	return nil
}

// destroySaved also destroys what an OnDestroy leaves behind, such as loot.
func (s *Scene) destroySaved() {
	for round, again := 0, true; again; round++ {
		if again = false; round == maxRespawns {
			panic("madang: a load cannot empty the scene while OnDestroy replaces each object that goes; spawn from a Tick")
		}
		for l := range Layer(LayerCount) {
			for _, o := range s.Roots(nil, l) {
				if o.Alive() && !s.world.Flags[o.slot].Has(world.Unsaved|world.Dying) {
					o.Destroy()
					again = true
				}
			}
		}
	}
}

// putInRank puts the loaded components of a listed kind back in their places among those that stayed.
func putInRank(listed *list.List, ranks map[Component]int) {
	var stayed, loaded []*script
	for e := listed.Front(); e != nil; e = e.Next() {
		sc := e.Value.(*script)
		if _, ranked := ranks[sc.component]; ranked {
			loaded = append(loaded, sc)
		} else {
			stayed = append(stayed, sc)
		}
	}
	slices.SortStableFunc(loaded, func(a, b *script) int { return cmp.Compare(ranks[a.component], ranks[b.component]) })
	for place := range listed.Len() {
		next := &loaded
		if len(loaded) == 0 || len(stayed) > 0 && place < ranks[loaded[0].component] {
			next = &stayed
		}
		listed.MoveToBack((*next)[0].listing)
		*next = (*next)[1:]
	}
}

// sceneReader checks all of a file and loads its assets first, so that building its objects cannot fail.
type sceneReader struct {
	source jsonfile.File
	file   sceneFile

	scene   *Scene
	options json.Options     // for components' data
	kinds   map[string]*kind // as they were when it was checked
	indices map[int]int      // of the objects, by id
	looks   []*appearance
	fileAssets

	// What references lead to, by object: those of the latest build, or stand-ins before the first.
	objects    []GameObject
	components [][]Component
}

// parseScene needs no scene, so any goroutine may run it.
func parseScene(name string, text []byte, format string) (*sceneReader, error) {
	r := &sceneReader{source: jsonfile.New(name, text)}
	// A later version may differ in all else, and too many objects must not take their memory.
	var head struct {
		Format  string `json:"format"`
		Version int    `json:"version"`
	}
	var size struct {
		Objects []struct{} `json:"objects"`
	}
	if err := r.source.Decode(&head); err != nil {
		return nil, err
	}
	var err error
	switch {
	case head.Format != format:
		err = jsonfile.In(fmt.Errorf("it must be %q, not %q", format, head.Format), "format")
	case head.Version < 1:
		err = jsonfile.In(errors.New("it must be a number from 1 up"), "version")
	case head.Version > fileVersion:
		err = jsonfile.In(fmt.Errorf("version %d is from a later Madang; this one reads up to version %d", head.Version, fileVersion), "version")
	case len(text) > 3*maxSavedObjects && r.source.Decode(&size, json.MatchCaseInsensitiveNames(true)) == nil && len(size.Objects) > maxSavedObjects:
		err = jsonfile.In(fmt.Errorf("there are %d, and the limit is %d", len(size.Objects), maxSavedObjects), "objects")
	}
	if err != nil {
		return nil, r.source.Locate(err)
	}
	if format == sceneFormat {
		r.file.Environment = &savedEnvironment{Environment: defaultEnvironment()}
	}
	return r, r.source.Decode(&r.file, fileOptions(fileSpelling))
}

// prepare leaves the scene as it was if it returns an error.
func (r *sceneReader) prepare(s *Scene) error {
	r.scene, r.kinds, r.indices = s, maps.Clone(s.game.kinds.byName), map[int]int{}
	r.options = fileOptions(jsonfile.Join(fileSpelling, jsonfile.Spelling{Read: json.UnmarshalFromFunc(r.readReference)}))
	if err := r.check(); err != nil {
		r.held.Release()
		return r.source.Locate(err)
	}
	r.warnOfUnknown()
	return nil
}

func (r *sceneReader) check() error {
	objects := r.file.Objects
	for l := range r.file.Layers {
		if l >= LayerCount {
			return jsonfile.In(noSuchLayer(l), "layers", fmt.Sprint(l))
		}
	}
	if r.scene.world.Count+len(objects) > MaxObjects {
		return fmt.Errorf("a scene holds at most %d objects", MaxObjects)
	}
	if r.file.Format == prefabFormat && (len(objects) == 0 || r.file.Environment != nil || r.file.Layers != nil) {
		return errors.New("a prefab must have an object, and neither layers nor an environment")
	}
	if err := r.file.checkQuality(); err != nil {
		return err
	}
	if err := r.loadTables(); err != nil {
		return err
	}
	r.looks, r.objects = make([]*appearance, len(objects)), make([]GameObject, len(objects))
	for i := range objects {
		if err := r.checkObject(i); err != nil {
			return jsonfile.In(err, "objects", strconv.Itoa(i))
		}
	}
	return r.makeComponents()
}

func noSuchLayer(l Layer) error {
	return fmt.Errorf("layer %d does not exist; layers run from 0 to %d", l, LayerCount-1)
}

func (r *sceneReader) checkObject(i int) (err error) {
	o := &r.file.Objects[i]
	parent, hasParent := r.indices[o.Parent]
	_, taken := r.indices[o.ID]
	switch {
	case taken:
		return jsonfile.In(fmt.Errorf("another object has the id %d", o.ID), "id")
	case o.Parent != 0 && !hasParent:
		return jsonfile.In(fmt.Errorf("no object before this one has the id %d", o.Parent), "parent")
	case i > 0 && !hasParent && r.file.Format == prefabFormat:
		return errors.New("it needs a parent, as a prefab has one root")
	case o.Layer >= LayerCount:
		return jsonfile.In(noSuchLayer(o.Layer), "layer")
	case o.Rotation != nil && o.Euler != nil:
		return jsonfile.In(errors.New("give a rotation or euler, not both"), "euler")
	case o.Rotation != nil && *o.Rotation == vmath.Quat{}:
		return jsonfile.In(errZeroRotation, "rotation")
	case o.Bone != nil && (!hasParent || !r.looks[parent].hasNode(*o.Bone)):
		return jsonfile.In(fmt.Errorf("its parent has no model with a node %q", *o.Bone), "bone")
	}
	if o.Collider != nil {
		if err := r.checkCollider(o.Collider); err != nil {
			return jsonfile.In(err, "collider")
		}
	}
	if o.Euler != nil {
		o.Rotation = new(vmath.Euler(*o.Euler))
	} else if q := o.Rotation; q != nil && vmath.Abs(vmath.Vec4(*q).Dot(vmath.Vec4(*q))-1) > 1e-4 {
		*q = q.Normalize() // only what a person has rounded, so that a round trip keeps every bit
	}
	if r.file.Version == 1 && o.Bone != nil {
		migrateBone(o, r.looks[parent])
	}
	if o.ID != 0 {
		r.indices[o.ID] = i
	}
	if o.Renderer != nil {
		r.looks[i], err = r.appearance(o.Renderer)
	}
	return jsonfile.In(err, "renderer")
}

func (r *sceneReader) checkCollider(saved *savedCollider) (err error) {
	if saved.Model != "" {
		if saved.Collider.Model, err = r.model(saved.Model); err != nil {
			return jsonfile.In(err, "model")
		}
	}
	if saved.Mesh != "" {
		if saved.Collider.Mesh, err = r.mesh(saved.Mesh); err != nil {
			return jsonfile.In(err, "mesh")
		}
	}
	return saved.Validate()
}

// makeComponents makes them all before it fills any, since one may point to another.
func (r *sceneReader) makeComponents() error {
	r.components = make([][]Component, len(r.objects))
	for i := range r.file.Objects {
		for _, saved := range r.file.Objects[i].Components {
			if k := r.kinds[saved.Type]; k != nil {
				r.components[i] = append(r.components[i], k.make())
			} else {
				r.components[i] = append(r.components[i], &unknownComponent{name: saved.Type})
			}
		}
	}
	for i, components := range r.components {
		o := &r.file.Objects[i]
		for j, c := range components {
			if err := r.fill(c, o.Components[j]); err != nil {
				return jsonfile.In(err, componentPath(i, j)...)
			}
		}
		if o.Collider != nil {
			components = append(slices.Clip(components), &o.Collider.Collider)
		}
		for j, saved := range o.Components {
			if k := r.kinds[saved.Type]; k != nil && k.validate != nil {
				if err := k.validate(components[j], components); err != nil {
					return jsonfile.In(err, componentPath(i, j)...)
				}
			}
		}
	}
	return nil
}

func componentPath(object, component int) []string {
	return []string{"objects", strconv.Itoa(object), "components", strconv.Itoa(component)}
}

func (r *sceneReader) fill(c Component, saved savedComponent) error {
	if saved.Type == "" {
		return errors.New("it needs a type")
	}
	if unknown, ok := c.(*unknownComponent); ok {
		return jsonfile.In(unknown.read(saved.Data, r), "data")
	}
	if saved.Data != nil {
		if err := json.Unmarshal(saved.Data, c, r.options); err != nil {
			return jsonfile.In(err, "data")
		}
	}
	return nil
}

// warnOfUnknown points out what may be a slip in a type's name.
func (r *sceneReader) warnOfUnknown() {
	var first []string
	unknown := map[string]bool{}
	for i := range r.file.Objects {
		for j, saved := range r.file.Objects[i].Components {
			if r.kinds[saved.Type] == nil {
				if unknown[saved.Type] = true; first == nil {
					first = componentPath(i, j)
				}
			}
		}
	}
	if first != nil {
		cause := fmt.Errorf("components %q have not been registered; they do nothing, but will be saved again", slices.Sorted(maps.Keys(unknown)))
		r.scene.game.config.Logger.Warn(r.source.Locate(jsonfile.In(cause, first...)).Error())
	}
}

// build adds the file's objects to the scene.
func (r *sceneReader) build() {
	s := r.scene
	s.Reserve(len(r.objects))
	for i := range r.file.Objects {
		saved := &r.file.Objects[i]
		var parent GameObject
		if saved.Parent != 0 {
			parent = r.objects[r.indices[saved.Parent]]
		}
		o := s.create(saved, parent)
		if r.objects[i] = o; saved.Bone != nil {
			// Since a prefab was checked, a reload may have taken the bone away.
			if node := s.modelOf(parent.slot).Data().Node(*saved.Bone); node != model.None {
				s.world.JoinBone(o.slot, world.Socket{Node: node, Scaled: saved.BoneScale})
			}
		}
		if r.looks[i] != nil {
			r.looks[i].applyTo(o)
		}
		if saved.Collider != nil {
			o.SetCollider(saved.Collider.Collider)
		}
	}
	s.Fail(r.source.Locate(r.makeComponents()))     // only a user's own Unmarshal can fail the second time
	for _, stored := range [...]bool{true, false} { // so that the others' Attach finds them
		for i, o := range r.objects {
			for j, c := range r.components[i] {
				saved := &r.file.Objects[i].Components[j]
				switch k := r.kinds[saved.Type]; {
				case stored != (k != nil && k.read != nil):
				case !stored:
					s.checkComponentType(reflect.TypeOf(c))
					s.resumeHearing(o.attach(script{component: c, kind: k, disabled: saved.Disabled}), saved)
				default:
					if o.attach(script{component: c, kind: k}); saved.Disabled && k.setEnabled != nil {
						k.setEnabled(o, false)
					}
				}
			}
		}
	}
}
