package scenefile

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/madang-engine/madang/internal/asset"
	"github.com/madang-engine/madang/internal/jsonfile"
	"github.com/madang-engine/madang/internal/world"
	"github.com/madang-engine/madang/vmath"
)

// Target is a scene that a file is read into.
type Target interface {
	Scene
	// LoadTables checks the file's settings and loads the assets of its tables, before any object is looked at.
	LoadTables() error
	// Bone looks among an object's components for the index of a bone. Any goroutine may call it, and RestScale.
	Bone(parts []Part, name string) (node int, found bool)
	// RestScale returns the scale that the default pose gives that bone, and whether it is the same along every axis.
	RestScale(parts []Part, node int) (rest vmath.Vec3, even bool)
}

// Reader checks all of a file and loads its assets first, so that building its objects cannot fail.
type Reader struct {
	File  File
	Scene Target
	Held  asset.Holdings // what it has loaded
	// Shared is true while all cores are at work. A kind that would load or note anything must then return ErrNotHere.
	Shared bool

	source  jsonfile.File
	kinds   *Kinds
	assets  *asset.Library
	found   map[openKey]any
	named   map[string]any // assets, by the text of a reference
	indices map[int]int    // by id, of the objects whose id is not one more than their index
	decoder *decoder       // of the scene's goroutine

	parts   [][]Part // by object: those of its list, and then its members
	objects []ID     // nil until they are built
	links   [][]link // the handles that wait for them
	again   []place  // the components whose handles cannot be reached, which are read again then
	strange bool     // a component is of no known kind
}

type openKey struct {
	kind    *asset.Kind
	paths   string
	options any
}

// Check leaves the scene as it was if it returns an error.
func (r *Reader) Check(s Target, kinds *Kinds, assets *asset.Library) error {
	r.Scene, r.kinds, r.assets, r.found, r.indices = s, kinds, assets, map[openKey]any{}, map[int]int{}
	r.named, r.decoder = map[string]any{}, r.newDecoder()
	if err := r.check(); err != nil {
		r.Held.Release()
		return r.source.Blame(err)
	}
	if r.strange {
		r.warnOfUnknown()
	}
	return nil
}

func (r *Reader) check() error {
	f := &r.File
	for l := range f.Layers {
		if l >= world.LayerCount {
			return jsonfile.In(noSuchLayer(l), "layers", fmt.Sprint(l))
		}
	}
	if f.Format == PrefabFormat && (len(f.Objects) == 0 || f.Environment != nil || f.Layers != nil) {
		return errors.New("a prefab must have an object, and neither layers nor an environment")
	}
	if err := r.Scene.LoadTables(); err != nil {
		return err
	}
	r.listParts()
	for i := range f.Objects { // all are made before any is filled, since one may point to another
		if err := r.checkOutline(i); err != nil {
			return jsonfile.In(err, "objects", strconv.Itoa(i))
		}
		for j := range r.parts[i] {
			if part := &r.parts[i][j]; !part.stored() {
				part.Value = newValue(part.Kind, f.Objects[i].Components[j].Type)
				r.strange = r.strange || part.Kind == nil
			}
		}
	}
	return r.readParts()
}

func noSuchLayer(l uint8) error {
	return fmt.Errorf("layer %d does not exist; layers run from 0 to %d", l, world.LayerCount-1)
}

func (r *Reader) indexOf(id int) (index int, found bool) {
	if index, found = r.indices[id]; found {
		return index, true
	}
	return id - 1, 0 < id && id <= len(r.File.Objects) && r.File.Objects[id-1].ID == id
}

func (r *Reader) checkOutline(i int) error {
	o := &r.File.Objects[i]
	parent, hasParent := r.indexOf(o.Parent)
	namesake, taken := r.indexOf(o.ID)
	switch {
	case taken && namesake < i:
		return jsonfile.In(fmt.Errorf("another object has the id %d", o.ID), "id")
	case o.Parent != 0 && (!hasParent || parent >= i):
		return jsonfile.In(fmt.Errorf("no object before this one has the id %d", o.Parent), "parent")
	case i > 0 && !hasParent && r.File.Format == PrefabFormat:
		return errors.New("it needs a parent, as a prefab has one root")
	case o.Layer >= world.LayerCount:
		return jsonfile.In(noSuchLayer(o.Layer), "layer")
	case o.Rotation != nil && o.Euler != nil:
		return jsonfile.In(errors.New("give a rotation or euler, not both"), "euler")
	case o.Rotation != nil && *o.Rotation == vmath.Quat{}:
		return jsonfile.In(errZeroRotation, "rotation")
	}
	if o.Euler != nil {
		o.Rotation = new(vmath.Euler(*o.Euler))
	} else if q := o.Rotation; q != nil && vmath.Abs(vmath.Vec4(*q).Dot(vmath.Vec4(*q))-1) > 1e-4 {
		*q = q.Normalize() // only what a person has rounded, so that a round trip keeps every bit
	}
	if o.ID != 0 && o.ID != i+1 {
		r.indices[o.ID] = i
	}
	return nil
}

// checkBone runs once the components of the object's parent have been read.
func (r *Reader) checkBone(o *Object) error {
	var parts []Part
	if parent, hasParent := r.indexOf(o.Parent); hasParent {
		parts = r.parts[parent]
	}
	var found bool
	if o.Node, found = r.Scene.Bone(parts, *o.Bone); !found {
		return fmt.Errorf("its parent has no model with a node %q", *o.Bone)
	}
	if r.File.Version == 1 {
		rest, even := r.Scene.RestScale(parts, o.Node)
		migrateBone(o, rest, even)
	}
	return nil
}

// migrateBone puts an object of a version 1 file where it was. There it took the whole scale of its bone.
func migrateBone(o *Object, rest vmath.Vec3, even bool) {
	if !even {
		o.BoneScale = true // no transform could make up for it in every pose
		return
	}
	o.Position, o.Scale = o.Position.Mul(rest), UnlessUsual(OrUsual(o.Scale, vmath.One).Mul(rest), vmath.One)
}

// Open returns the asset that a source names, and holds it once however often it is asked for.
func (r *Reader) Open(k *asset.Kind, source asset.Request) (any, error) {
	key := openKey{k, source.Path, source.Options}
	if len(source.More) > 0 {
		key.paths += "\x00" + strings.Join(source.More, "\x00")
	}
	if known := r.found[key]; known != nil {
		return known, nil
	} else if r.Shared {
		return nil, ErrNotHere
	}
	e, err := r.assets.Open(k, source, &r.Held)
	if err != nil {
		return nil, err
	}
	r.found[key] = e.Value
	return e.Value, nil
}

// warnOfUnknown points out what may be a slip in a type's name.
func (r *Reader) warnOfUnknown() {
	var first place
	unknown := map[string]bool{}
	for i, parts := range r.parts {
		for j := range parts {
			if parts[j].Kind == nil {
				if len(unknown) == 0 {
					first = place{int32(i), int32(j)}
				}
				unknown[parts[j].name()] = true
			}
		}
	}
	cause := fmt.Errorf("components %q have not been registered; they do nothing, but will be saved again", slices.Sorted(maps.Keys(unknown)))
	r.assets.Logger.Warn(r.source.Locate(r.inPart(cause, first)).Error())
}

// Build adds the file's objects to the scene, and returns them. A prefab may be built any number of
// times, and a scene once. Only a game's own Unmarshal can fail now, and the objects are there even so.
func (r *Reader) Build() (objects []ID, err error) {
	objects = make([]ID, len(r.File.Objects))
	for i := range objects {
		var parent ID
		if index, hasParent := r.indexOf(r.File.Objects[i].Parent); hasParent {
			parent = objects[index]
		}
		objects[i] = r.Scene.Create(&r.File.Objects[i], parent)
	}
	r.objects = objects
	if r.File.Format == PrefabFormat {
		r.renewParts()
	}
	for _, links := range r.links {
		for _, waiting := range links {
			r.setHandle(waiting)
		}
	}
	for _, at := range r.again {
		if failure := r.decoder.read(at); err == nil {
			err = failure
		}
	}
	assemble(r.Scene, objects, r.File.Objects, r.parts)
	return objects, r.source.Locate(err)
}

// renewParts gives a spawn components of its own. Members are plain data that Attach copies, and they
// stay: a reload since they were checked may have taken away what they name.
func (r *Reader) renewParts() {
	r.links, r.again, r.parts = nil, r.again[:0], slices.Clone(r.parts)
	for i := range r.parts {
		r.parts[i] = slices.Clone(r.parts[i])
		for j := range r.parts[i] {
			if part := &r.parts[i][j]; part.member() == "" || part.linked {
				part.Value, part.touched, r.again = newValue(part.Kind, part.name()), false, append(r.again, place{int32(i), int32(j)})
			}
		}
	}
}

// setHandle does nothing until the objects have been built.
func (r *Reader) setHandle(l link) {
	if r.objects != nil {
		r.Scene.SetHandle(l.handle, r.objects[l.object])
	}
}
