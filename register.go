package madang

import (
	"cmp"
	"encoding"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/go-json-experiment/json"
)

// registry is the components that a game's files can hold.
type registry struct {
	makers map[string]func() Component
	names  map[reflect.Type]string // by the pointer type
}

func newRegistry() registry {
	r := registry{map[string]func() Component{}, map[reflect.Type]string{}}
	r.add("Camera", func() Component { return newCamera() })
	r.add("Light", func() Component { return newLight(DirectionalLight) })
	r.add("RootMotion", func() Component { return new(RootMotion) })
	return r
}

func (r registry) add(name string, maker func() Component) {
	r.makers[name], r.names[reflect.TypeOf(maker())] = maker, name
}

// Register lets scene and prefab files hold components of type *T, under a name. It lasts for the
// game, through every Switch, and a repeat does nothing.
//
// T's exported fields are saved, as JSON. They may hold GameObjects, render components, pointers to
// registered components, and a *Model, *Mesh, *Material, *Texture, *Prefab or *audio.Sound. Any other
// field, such as an unexported one, a function or an interface, must have the tag `json:"-"`. It is
// zero after a load, so set it in Start.
//
// Register panics if a field would be lost unmarked, or if the name or the type is taken.
func Register[T any](s *Scene, name string) {
	s.check()
	r, t := s.game.registry, reflect.TypeFor[*T]()
	switch known, registered := r.names[t]; {
	case registered && known == name:
		return
	case registered:
		panic(fmt.Sprintf("madang: %v is registered already, as %q", t, known))
	case name == "" || r.makers[name] != nil:
		panic(fmt.Sprintf("madang: %v needs a name that no other component has, not %q", t, name))
	case t.Elem().Kind() == reflect.Pointer:
		panic(fmt.Sprintf("madang: Register takes the type that a component points to, not %v", t.Elem()))
	}
	if err := r.savable(t.Elem(), map[reflect.Type]bool{}); err != nil {
		panic(fmt.Sprintf("madang: %v cannot be registered: %v; tag the field `json:\"-\"` to leave it out of files", t, err))
	}
	r.add(name, func() Component { return new(T) })
}

// savable returns an error if JSON would drop or refuse a part of a type.
func (r registry) savable(t reflect.Type, seen map[reflect.Type]bool) error {
	if seen[t] || r.isReference(t) || spellsItself(t) {
		return nil
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Func, reflect.Chan, reflect.Interface, reflect.Complex64, reflect.Complex128, reflect.UnsafePointer:
		return fmt.Errorf("a %v cannot be saved", t)
	case reflect.Map:
		if key := reflect.Zero(t.Key()); key.Kind() != reflect.String && !key.CanInt() && !key.CanUint() && !spellsItself(t.Key()) {
			return fmt.Errorf("a map's keys must be text or whole numbers, not %v", t.Key())
		}
		return r.savable(t.Elem(), seen)
	case reflect.Pointer, reflect.Slice, reflect.Array:
		return r.savable(t.Elem(), seen)
	case reflect.Struct:
		if name := shadowed(t, map[string]bool{}); name != "" {
			return fmt.Errorf("embedding gives it two fields named %s", name)
		}
		for field := range t.Fields() {
			if err := r.savableField(field, seen); err != nil {
				return fmt.Errorf("field %s: %w", field.Name, err)
			}
		}
	}
	return nil
}

func (r registry) savableField(field reflect.StructField, seen map[reflect.Type]bool) error {
	tag := field.Tag.Get("json")
	name, _, _ := strings.Cut(tag, ",")
	switch {
	case tag == "-" || field.Name == "_":
		return nil
	case field.Anonymous && name == "" && r.isReference(field.Type):
		return errors.New("it needs a name, as an embedded reference is not saved")
	case !field.IsExported() && (!field.Anonymous || field.Type.Kind() != reflect.Struct):
		return errors.New("it is not exported")
	}
	return r.savable(field.Type, seen)
}

// shadowed returns a name that is taken twice once embedded structs are spread out, as JSON has them.
func shadowed(t reflect.Type, taken map[string]bool) string {
	for field := range t.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if field.Anonymous && name == "" && field.Type.Kind() == reflect.Struct {
			if name = shadowed(field.Type, taken); name != "" {
				return name
			}
		} else if name = cmp.Or(name, field.Name); name != "-" && name != "_" {
			if taken[name] {
				return name
			}
			taken[name] = true
		}
	}
	return ""
}

func spellsItself(t reflect.Type) bool {
	t = reflect.PointerTo(t)
	return t.Implements(reflect.TypeFor[json.Marshaler]()) || t.Implements(reflect.TypeFor[json.MarshalerTo]()) ||
		t.Implements(reflect.TypeFor[encoding.TextMarshaler]())
}

// checkComponent returns an error if one of the engine's components would make a frame panic.
func checkComponent(c Component, collider *Collider) error {
	switch c := c.(type) {
	case *Camera:
		if c.Target != nil && c.Target.target.depth == nil {
			return errors.New("a camera's Target must be a render texture")
		}
		if rule := c.brokenRule(); rule != "" {
			return errors.New("a camera " + rule)
		}
	case *RootMotion:
		if c.Collide && (collider == nil || collider.Shape == BoxShape) {
			return errors.New("a RootMotion with Collide needs a sphere or capsule collider")
		}
		if c.Collide {
			return c.Footing.validate()
		}
	}
	return nil
}
