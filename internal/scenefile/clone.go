package scenefile

import (
	"cmp"
	"reflect"
	"sync"
)

// cloning is one call of Clone, and is used again for its memory.
type cloning struct {
	scene Scene
	kinds *Kinds

	// From the originals to their copies.
	objects    map[ID]ID
	components map[any]any

	ids      []ID
	outlines []Object
	parts    [][]Part // by object, within all
	all      []Part
	copies   []*Part // one for each component, even if that is on several objects
}

var clonings = sync.Pool{New: func() any { return &cloning{objects: map[ID]ID{}, components: map[any]any{}} }}

// Clone copies an object and its descendants, and returns the copy of the first, which has the same parent.
func Clone(s Scene, kinds *Kinds, top ID) ID {
	c, tree := clonings.Get().(*cloning), s.World()
	defer c.end()
	c.scene, c.kinds = s, kinds
	for slot := range tree.Tree(top.Slot) {
		c.ids = append(c.ids, tree.ID(slot))
	}
	for i, original := range c.ids {
		parent, first := tree.ID(tree.Nodes[original.Slot].Parent), len(c.all)
		c.all = s.Parts(c.all, original)
		c.outlines, c.parts = append(c.outlines, s.Outline(original)), append(c.parts, c.all[first:])
		c.ids[i] = s.Create(&c.outlines[i], cmp.Or(c.objects[parent], parent))
		c.objects[original] = c.ids[i]
		for j := range c.parts[i] {
			c.copy(&c.parts[i][j])
		}
	}
	for _, part := range c.copies {
		if part.member() == "" { // a member refers to nothing but assets
			c.redirect(reflect.ValueOf(part.Value).Elem())
		}
		if part.Kind != nil && part.Kind.Clone != nil {
			part.Kind.Clone(part.Value)
		}
	}
	assemble(s, c.ids, c.outlines, c.parts)
	return c.ids[0]
}

// copy has a part point to a copy of its component, as that of a stored one does already.
func (c *cloning) copy(part *Part) {
	if !part.stored() {
		if known := c.components[part.Value]; known != nil {
			part.Value = known
			return
		}
		own := copyOf(reflect.ValueOf(part.Value).Elem()).Addr().Interface()
		c.components[part.Value] = own
		part.Value = own
	}
	c.copies = append(c.copies, part)
}

func (c *cloning) end() {
	if len(c.ids)+len(c.all) > 256 { // every later clone would have to clear its large maps
		return
	}
	clear(c.objects)
	clear(c.components)
	clear(c.all)
	clear(c.parts)
	clear(c.copies)
	c.scene, c.kinds, c.ids, c.outlines, c.parts, c.all, c.copies = nil, nil, c.ids[:0], c.outlines[:0], c.parts[:0], c.all[:0], c.copies[:0]
	clonings.Put(c)
}

// copyOf returns a shallow copy that can be set.
func copyOf(v reflect.Value) reflect.Value {
	own := reflect.New(v.Type()).Elem()
	own.Set(v)
	return own
}

// redirect gives a copied value its own slices and maps, and turns its references to the copies.
func (c *cloning) redirect(v reflect.Value) {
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

func (c *cloning) redirected(v reflect.Value) reflect.Value {
	own := copyOf(v)
	c.redirect(own)
	return own
}
