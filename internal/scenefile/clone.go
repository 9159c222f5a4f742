package scenefile

import (
	"cmp"
	"reflect"
)

// Clone copies an object and its descendants, and returns the copy of the first, which has the same parent.
func Clone(s Scene, kinds *Kinds, top ID) ID {
	c, tree := cloning{s, kinds, map[ID]ID{}, map[any]any{}}, s.World()
	ids := make([]ID, 0, 4)
	for slot := range tree.Tree(top.Slot) {
		ids = append(ids, tree.ID(slot))
	}
	outlines, parts, all := make([]Object, len(ids)), make([][]Part, len(ids)), make([]Part, 0, len(ids)+3)
	copies := make([]*Part, 0, 8) // one for each component, even if that is on several objects
	for i, original := range ids {
		parent := tree.ID(tree.Nodes[original.Slot].Parent)
		first := len(all)
		all = s.Parts(all, original)
		outlines[i], parts[i] = s.Outline(original), all[first:]
		ids[i] = s.Create(&outlines[i], cmp.Or(c.objects[parent], parent))
		c.objects[original] = ids[i]
		for j := range parts[i] {
			part := &parts[i][j]
			if part.Kind != nil && part.Kind.Stored {
				copies = append(copies, part)
				continue
			}
			if c.components[part.Value] == nil {
				c.components[part.Value], copies = copyOf(reflect.ValueOf(part.Value).Elem()).Addr().Interface(), append(copies, part)
			}
			part.Value = c.components[part.Value]
		}
	}
	for _, part := range copies {
		if part.member() == "" { // a member refers to nothing but assets
			c.redirect(reflect.ValueOf(part.Value).Elem())
		}
		if part.Kind != nil && part.Kind.Clone != nil {
			part.Kind.Clone(part.Value)
		}
	}
	assemble(s, ids, outlines, parts)
	return ids[0]
}

// copyOf returns a shallow copy that can be set.
func copyOf(v reflect.Value) reflect.Value {
	own := reflect.New(v.Type()).Elem()
	own.Set(v)
	return own
}

// cloning leads from the originals to their copies.
type cloning struct {
	scene      Scene
	kinds      *Kinds
	objects    map[ID]ID
	components map[any]any
}

// redirect gives a copied value its own slices and maps, and turns its references to the copies.
func (c cloning) redirect(v reflect.Value) {
	switch t := v.Type(); {
	case c.kinds.sortOf(t) == toObject && v.CanSet():
		if id, _, _ := c.scene.Referent(v.Addr().Interface()); c.objects[id] != (ID{}) {
			c.scene.SetHandle(v.Addr().Interface(), c.objects[id])
		}
	case t.Kind() == reflect.Struct:
		for i := range v.NumField() {
			switch field := v.Field(i); {
			case isScalar(field.Kind()):
			case field.CanSet(), field.Kind() == reflect.Struct && t.Field(i).Anonymous: // whose own fields can be set
				c.redirect(field)
			}
		}
	case t.Kind() == reflect.Array:
		for i := range v.Len() {
			c.redirect(v.Index(i))
		}
	case v.IsZero():
	case t.Kind() == reflect.Pointer:
		if clone, cloned := c.components[v.Interface()]; cloned {
			v.Set(reflect.ValueOf(clone))
		}
	case t.Kind() == reflect.Interface:
		v.Set(c.redirected(v.Elem()))
	case t.Kind() == reflect.Slice:
		v.Set(reflect.AppendSlice(reflect.MakeSlice(t, 0, v.Len()), v))
		for i := range v.Len() {
			c.redirect(v.Index(i))
		}
	case t.Kind() == reflect.Map:
		own := reflect.MakeMapWithSize(t, v.Len())
		for key, value := range v.Seq2() {
			own.SetMapIndex(c.redirected(key), c.redirected(value))
		}
		v.Set(own)
	}
}

func (c cloning) redirected(v reflect.Value) reflect.Value {
	own := copyOf(v)
	c.redirect(own)
	return own
}
