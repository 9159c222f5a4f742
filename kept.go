package madang

import (
	"reflect"

	"github.com/madang-engine/madang/audio"
)

// assetSet is some assets.
type assetSet map[holdable]bool

// lastOf returns the assets that releasing h would free.
func (h holdings) lastOf() assetSet {
	last, counts := assetSet{}, map[holdable]int{}
	for queue := append(holdings{}, h...); len(queue) > 0; queue = queue[1:] {
		a := queue[0]
		if counts[a]++; counts[a] == a.common().holds {
			last[a] = true
			if p, isPrefab := a.(*Prefab); isPrefab {
				queue = append(queue, p.held...)
			}
		}
	}
	return last
}

// add puts in an asset and all that it cannot be drawn without.
func (set assetSet) add(a holdable) {
	if reflect.ValueOf(a).IsNil() || set[a] {
		return
	}
	switch set[a] = true; a := a.(type) {
	case *Model:
		set.add(a.whole)
		for _, m := range a.materials {
			set.add(m)
		}
	case *Material:
		set.add(a.model)
		set.addState(materialState{shader: a.shader, textures: a.textures})
	case *Texture:
		set.add(a.model)
	}
}

func (set assetSet) addState(state materialState) {
	if state.shader != nil {
		set.add(state.shader.shading)
	}
	for _, t := range state.textures {
		set.add(t)
	}
}

// keptAssets returns the assets of the objects that live through a load.
func (s *Scene) keptAssets() assetSet {
	f := assetFinder{s, assetSet{}, map[visit]bool{}}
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
		f.found.add(look.model)
		for index := range look.materials.Len() {
			f.found.add(s.assets.materials[s.renderer.Material(look.materials, index)])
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
	found   assetSet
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
	switch a := reflect.NewAt(pointer.Type().Elem(), pointer.UnsafePointer()).Interface().(type) {
	case *Model, *Material, *Texture, *Prefab:
		f.found.add(a.(holdable))
	case *Mesh:
		f.found.add(a.asModel())
	case *Shader:
		f.found.add(a.shading)
	case *audio.Sound:
		f.found.add(f.scene.assets.sounds[a])
	default:
		return false
	}
	return true
}
