package madang

import (
	"reflect"

	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// Clone copies o and its descendants, and returns the copy of o, which has the same parent.
// The copies share o's assets. Their components need not be registered, and get their own Start.
//
// A component is copied as by assignment. Then, in its exported fields, slices and maps are copied
// too, and what refers to one of the objects or their components is turned to the copy. Other
// pointers, and all unexported fields, are left as they were.
func (o GameObject) Clone() GameObject {
	s := o.scene
	o.node()
	var originals []GameObject
	for slot := o.slot; slot != 0; slot = s.following(slot, o.slot, true) {
		originals = append(originals, s.object(slot))
	}
	c := cloning{map[GameObject]GameObject{}, map[Component]Component{}}
	for _, original := range originals {
		outline, look := original.outline(), s.appearanceOf(original.slot)
		c.objects[original] = s.create(&outline, &look, c.object(original.Parent()))
		c.objects[original].SetSaved(original.Saved())
		for _, sc := range original.scripts() {
			c.components[sc.component] = shallowCopy(sc.component)
		}
	}
	for _, component := range c.components {
		c.redirect(reflect.ValueOf(component).Elem())
	}
	for _, original := range originals {
		for _, sc := range original.scripts() {
			c.objects[original].addSwitched(c.components[sc.component], sc.disabled).heard = sc.heard
		}
	}
	return c.objects[o]
}

func shallowCopy(original Component) Component {
	value := reflect.ValueOf(original).Elem()
	pointer := reflect.New(value.Type())
	pointer.Elem().Set(value)
	switch c := pointer.Interface().(type) {
	case *Camera:
		c.script = nil
	case *Light:
		c.script = nil
	}
	return pointer.Interface()
}

// cloning leads from the originals to their copies.
type cloning struct {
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
	case t.Kind() == reflect.Struct && handles[t] != nil && v.CanSet():
		v.Set(reflect.ValueOf(handles[t](c.object(v.Interface().(handle).referent()))))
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

// outline returns what o has besides a parent, a render component and other components.
func (o GameObject) outline() savedObject {
	t := o.Transform()
	saved := savedObject{
		Name: o.Name(), Tag: o.Tag(), Layer: o.Layer(), Inactive: !o.ActiveSelf(),
		Position: t.Position, Rotation: unlessUsual(t.Rotation, vmath.NoRotation), Scale: unlessUsual(t.Scale, vmath.One),
	}
	if bone, attached := o.AttachedTo(); attached {
		saved.Bone, saved.BoneScale = new(bone), o.scene.assets.level.boneScaled[o.slot]
	}
	if collider, found := o.Collider(); found {
		saved.Collider = new(collider)
	}
	return saved
}

// create adds an object that has no components yet. look may be nil.
func (s *Scene) create(outline *savedObject, look *appearance, parent GameObject) GameObject {
	o := s.New(outline.Name)
	o.SetTag(outline.Tag)
	o.SetLayer(outline.Layer)
	o.SetTransform(vmath.Transform{Position: outline.Position, Rotation: orUsual(outline.Rotation, vmath.NoRotation), Scale: orUsual(outline.Scale, vmath.One)})
	if parent.slot != 0 {
		s.move(o.slot, parent.slot)
	}
	if outline.Bone != nil {
		// Since a prefab was checked, a reload may have taken the bone away.
		if node := (ModelRenderer{Renderer{parent}}).data().Node(*outline.Bone); node != model.None {
			if s.joinBone(o.slot, node); outline.BoneScale {
				s.assets.level.boneScaled[o.slot] = true
			}
		}
	}
	if outline.Inactive {
		o.SetActive(false)
	}
	if look != nil {
		look.applyTo(o)
	}
	if outline.Collider != nil {
		o.SetCollider(*outline.Collider)
	}
	return o
}

func (o GameObject) addSwitched(c Component, disabled bool) *script {
	o.Add(c)
	sc := o.scripts()[len(o.scripts())-1]
	sc.disabled = disabled
	return sc
}
