package scenefile

import (
	"reflect"
	"unsafe"

	"github.com/madang-engine/madang/internal/asset"
	"github.com/madang-engine/madang/internal/world"
)

// KeptAssets returns the assets of the objects that live through a load, given the scene's roots.
func KeptAssets(s Scene, kinds *Kinds, assets *asset.Library, roots []ID) asset.Set {
	f, tree := assetFinder{kinds, assets, asset.Set{}, map[visit]bool{}}, s.World()
	var parts []Part
	for _, root := range roots {
		if !tree.Flags[root.Slot].Has(world.Unsaved) {
			continue
		}
		for slot := range tree.Tree(root.Slot) {
			parts = s.Parts(parts[:0], tree.ID(slot))
			for _, part := range parts {
				f.search(reflect.ValueOf(part.Value).Elem(), part.Kind != nil && part.name() != "")
			}
		}
	}
	return f.found
}

// assetFinder looks for assets in components.
type assetFinder struct {
	kinds   *Kinds
	assets  *asset.Library
	found   asset.Set
	visited map[visit]bool
}

type visit struct {
	kind    reflect.Type
	address unsafe.Pointer // which keeps a copy's memory from being used again
	length  int
}

// search follows a pointer only where a save would, since another may lead to what other goroutines are changing.
func (f assetFinder) search(v reflect.Value, saved bool) {
	switch t := v.Type(); t.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); !isScalar(field.Kind()) {
				f.search(field, saved && isSaved(t.Field(i)))
			}
		}
	case reflect.Interface:
		if !v.IsNil() {
			f.search(v.Elem(), false)
		}
	case reflect.Pointer:
		if !v.IsNil() && !f.note(v) && saved && !f.kinds.isReference(t) && f.isNew(v, 0) {
			f.search(v.Elem(), true)
		}
	case reflect.Array, reflect.Slice, reflect.Map:
		if !isScalar(t.Elem().Kind()) && (t.Kind() == reflect.Array || f.isNew(v, v.Len())) {
			for _, element := range v.Seq2() {
				f.search(element, saved)
			}
		}
	}
}

func isScalar(k reflect.Kind) bool { return k <= reflect.Complex128 || k == reflect.String }

func (f assetFinder) isNew(v reflect.Value, length int) bool {
	at := visit{v.Type(), v.UnsafePointer(), length}
	seen := f.visited[at]
	f.visited[at] = true
	return !seen
}

// note reports whether a pointer is to an asset, and adds it if so. It may come from an unexported field.
func (f assetFinder) note(pointer reflect.Value) bool {
	k := f.kinds.assets[pointer.Type()]
	if k != nil {
		f.found.Add(f.assets.Of(&k.Kind, reflect.NewAt(k.Type.Elem(), pointer.UnsafePointer()).Interface()))
	}
	return k != nil
}
