package madang

import (
	"reflect"
	"slices"

	"github.com/madang-engine/madang/vmath"
)

// Clone copies o and its descendants, and returns the copy of o, which has the same parent.
// The copies share o's assets. Their components need not be registered, and get their own Start.
//
// A component is copied as by assignment. Then, in its exported fields, slices and maps are copied
// too, and what refers to one of the objects or their components is turned to the copy. Other
// pointers, and all unexported fields, are left as they were.
// A kind's Clone then runs on the copy.
func (o GameObject) Clone() GameObject {
	w, s := o.change(), o.scene
	c := cloning{s.game.kinds, map[GameObject]GameObject{}, map[Component]Component{}}
	var originals []GameObject
	for slot := range w.Tree(o.slot) {
		originals = append(originals, s.object(slot))
	}
	var stored, scripts []script // those of the copies, with nothing attached yet
	for _, original := range originals {
		outline := original.outline()
		clone := s.create(&outline, c.object(original.Parent()))
		clone.SetSaved(original.Saved())
		c.objects[original] = clone
		for _, k := range c.kinds.stored {
			if value := k.read(original); value != nil {
				stored = append(stored, script{component: value, kind: k, object: clone})
			}
		}
		for _, sc := range original.scripts() {
			if c.components[sc.component] == nil {
				c.components[sc.component] = shallowCopy(sc.component)
			}
			scripts = append(scripts, script{component: c.components[sc.component], kind: sc.kind, object: clone, disabled: sc.disabled, heard: sc.heard})
		}
	}
	mended := map[Component]bool{}
	for _, sc := range slices.Concat(stored, scripts) {
		if !mended[sc.component] {
			mended[sc.component] = true
			if c.redirect(reflect.ValueOf(sc.component).Elem()); sc.kind != nil && sc.kind.clone != nil {
				sc.kind.clone(sc.component)
			}
		}
	}
	for _, sc := range stored {
		sc.object.attach(sc)
	}
	for _, original := range originals {
		if socket, attached := w.Bone(original.slot); attached {
			w.JoinBone(c.objects[original].slot, socket)
		}
	}
	for _, sc := range scripts {
		sc.object.attach(sc)
	}
	return c.objects[o]
}

func shallowCopy(original Component) Component {
	value := reflect.ValueOf(original).Elem()
	pointer := reflect.New(value.Type())
	pointer.Elem().Set(value)
	return pointer.Interface()
}

// cloning leads from the originals to their copies.
type cloning struct {
	kinds      *kinds
	objects    map[GameObject]GameObject
	components map[Component]Component
}

func (c cloning) object(o GameObject) GameObject {
	if clone, cloned := c.objects[o]; cloned {
		return clone
	}
	return o
}

// redirect gives a copied value its own slices and maps, and turns its references to the copies.
func (c cloning) redirect(v reflect.Value) {
	switch t := v.Type(); {
	case t.Kind() == reflect.Struct && c.kinds.isHandle(t) && v.CanSet():
		if o := referent(v.Interface()); c.object(o) != o {
			v.Set(reflect.ValueOf(c.kinds.handle(t, c.object(o))))
		}
	case t.Kind() == reflect.Struct:
		for i := range v.NumField() {
			// The fields of an embedded struct can be set although it cannot.
			if field := v.Field(i); field.CanSet() || field.Kind() == reflect.Struct && t.Field(i).Anonymous {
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
	own := reflect.New(v.Type()).Elem()
	own.Set(v)
	c.redirect(own)
	return own
}

// outline returns what o has besides a parent and components.
func (o GameObject) outline() savedObject {
	t := o.Transform()
	saved := savedObject{
		Name: o.Name(), Tag: o.Tag(), Layer: o.Layer(), Inactive: !o.ActiveSelf(),
		Position: t.Position, Rotation: unlessUsual(t.Rotation, vmath.NoRotation), Scale: unlessUsual(t.Scale, vmath.One),
	}
	if bone, attached := o.AttachedTo(); attached {
		socket, _ := o.read().Bone(o.slot)
		saved.Bone, saved.BoneScale = new(bone), socket.Scaled
	}
	return saved
}

// create adds an object that has no components yet.
func (s *Scene) create(outline *savedObject, parent GameObject) GameObject {
	o := s.New(outline.Name)
	o.SetTag(outline.Tag)
	o.SetLayer(outline.Layer)
	o.SetTransform(vmath.Transform{Position: outline.Position, Rotation: orUsual(outline.Rotation, vmath.NoRotation), Scale: orUsual(outline.Scale, vmath.One)})
	if parent.slot != 0 {
		s.move(o.slot, parent.slot)
	}
	if outline.Inactive {
		o.SetActive(false)
	}
	return o
}
