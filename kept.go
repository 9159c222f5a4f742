package madang

import (
	"reflect"

	"github.com/madang-engine/madang/internal/asset"
)

// keptAssets returns the assets of the objects that live through a load.
func (s *Scene) keptAssets() asset.Set {
	f := assetFinder{s, asset.Set{}, map[visit]bool{}}
	var objects []GameObject
	for l := range Layer(LayerCount) {
		for _, root := range s.Roots(nil, l) {
			if !root.Saved() {
				objects = append(objects, root)
			}
		}
	}
	for i := 0; i < len(objects); i++ {
		o := objects[i]
		objects = o.Children(objects)
		look := s.appearanceOf(o.slot)
		f.found.Add(entryOf(s, look.model))
		for index := range look.materials.Len() {
			f.found.Add(entryOf(s, s.assets.materials[s.renderer.Material(look.materials, index)]))
		}
		for _, c := range o.pointers() {
			k := s.game.kinds.byType[reflect.TypeOf(c)]
			f.search(reflect.ValueOf(c).Elem(), k != nil && k.name != "")
		}
	}
	return f.found
}

// assetFinder looks for assets in components.
type assetFinder struct {
	scene   *Scene
	found   asset.Set
	visited map[visit]bool
}

type visit struct {
	kind    reflect.Type
	address uintptr
	length  int
}

// search follows a pointer only where a save would, since another may lead to what other goroutines are changing.
func (f assetFinder) search(v reflect.Value, saved bool) {
	switch t := v.Type(); t.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); !isScalar(field.Type()) {
				f.search(field, saved && isSaved(t.Field(i)))
			}
		}
	case reflect.Interface:
		if !v.IsNil() {
			f.search(v.Elem(), false)
		}
	case reflect.Pointer:
		if !v.IsNil() && !f.note(v) && saved && !f.scene.game.kinds.isReference(t) && f.isNew(v, 0) {
			f.search(v.Elem(), true)
		}
	case reflect.Array, reflect.Slice, reflect.Map:
		if !isScalar(t.Elem()) && (t.Kind() == reflect.Array || f.isNew(v, v.Len())) {
			for _, element := range v.Seq2() {
				f.search(element, saved)
			}
		}
	}
}

func isScalar(t reflect.Type) bool {
	return t.Kind() <= reflect.Complex128 || t.Kind() == reflect.String
}

func (f assetFinder) isNew(v reflect.Value, length int) bool {
	at := visit{v.Type(), v.Pointer(), length}
	seen := f.visited[at]
	f.visited[at] = true
	return !seen
}

// note reports whether a pointer is to an asset, and adds it if so. It may come from an unexported field.
func (f assetFinder) note(pointer reflect.Value) bool {
	k := f.scene.game.kinds.assets[pointer.Type()]
	if k != nil {
		f.found.Add(f.scene.assets.Of(&k.Kind, reflect.NewAt(k.Type.Elem(), pointer.UnsafePointer()).Interface()))
	}
	return k != nil
}
