package madang

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/madang-engine/madang/internal/jsonfile"
)

// Register lets scene and prefab files hold components of type *T, under a name. It lasts for the
// game, through every Switch, and a repeat does nothing. It is [DefineComponent] with only a name.
//
// T's exported fields are saved, as JSON. They may hold GameObjects, render components, pointers to
// registered components, and a *Model, *Mesh, *Material, *Texture, *Prefab or *audio.Sound. Any other
// field, such as an unexported one, a function or an interface, must have the tag `json:"-"`. It is
// zero after a load, so set it in Start.
//
// Register panics if a field would be lost unmarked, or if the name or the type is taken. That includes
// a type with a marshalling method and none to unmarshal, and fields beside an embedded type, such as
// time.Time, whose method would speak for the whole struct.
func Register[T any](s *Scene, name string) {
	if name == "" {
		panic(fmt.Sprintf("madang: %v needs a name that no other component has, not %q", reflect.TypeFor[*T](), name))
	}
	DefineComponent(s, ComponentKind[T]{Name: name})
}

// mustBeSavable also reports whether methods or tags could keep the type from loading.
func (all *kinds) mustBeSavable(pointer reflect.Type) (custom bool) {
	check := typeCheck{kinds: all, seen: map[reflect.Type]bool{}}
	if err := check.savable(pointer.Elem()); err != nil {
		panic(fmt.Sprintf("madang: %v cannot be registered: %v; tag the field `json:\"-\"` to leave it out of files", pointer, err))
	}
	return check.own
}

// typeCheck finds what JSON would drop or refuse in a component's type.
type typeCheck struct {
	*kinds
	seen map[reflect.Type]bool
	own  bool // a method or a tag has a say in how some part is spelled
}

func (c *typeCheck) savable(t reflect.Type) error {
	if c.seen[t] || c.isReference(t) {
		return nil
	}
	c.seen[t] = true
	if methods := jsonfile.MethodsOf(t); methods != (jsonfile.Methods{}) {
		c.own = true
		if err := jsonfile.CheckMethods(t); err != nil || methods.Write != "" {
			return err
		}
	}
	switch t.Kind() {
	case reflect.Func, reflect.Chan, reflect.Interface, reflect.Complex64, reflect.Complex128, reflect.UnsafePointer:
		return fmt.Errorf("a %v cannot be saved", t)
	case reflect.Map:
		if key := reflect.Zero(t.Key()); key.Kind() != reflect.String && !key.CanInt() && !key.CanUint() && jsonfile.MethodsOf(t.Key()).Write == "" {
			return fmt.Errorf("a map's keys must be text or whole numbers, not %v", t.Key())
		}
		return cmp.Or(c.savable(t.Key()), c.savable(t.Elem()))
	case reflect.Pointer, reflect.Slice, reflect.Array:
		return c.savable(t.Elem())
	case reflect.Struct:
		if name := shadowed(t, map[string]bool{}, nil); name != "" {
			return fmt.Errorf("embedding gives it two fields named %s", name)
		}
		for field := range t.Fields() {
			if err := c.savableField(field); err != nil {
				return fmt.Errorf("field %s: %w", field.Name, err)
			}
		}
	}
	return nil
}

func (c *typeCheck) savableField(field reflect.StructField) error {
	switch {
	case isLeftOut(field):
		return nil
	case isEmbedded(field) && c.isReference(field.Type):
		return errors.New("it needs a name, as an embedded reference is not saved")
	case !isSaved(field):
		return errors.New("it is not exported")
	}
	c.own = c.own || hasOption(field, "string") || hasOption(field, "embed")
	return c.savable(field.Type)
}

func isLeftOut(field reflect.StructField) bool {
	return field.Tag.Get("json") == "-" || field.Name == "_"
}

func isSaved(field reflect.StructField) bool {
	return !isLeftOut(field) && (field.IsExported() || field.Anonymous && field.Type.Kind() == reflect.Struct)
}

// isEmbedded reports whether JSON spreads a field's members among those of its struct.
func isEmbedded(field reflect.StructField) bool {
	return field.Anonymous && tagName(field) == "" || hasOption(field, "embed")
}

func tagName(field reflect.StructField) string {
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return name
}

func hasOption(field reflect.StructField, option string) bool {
	return slices.Contains(strings.Split(field.Tag.Get("json"), ",")[1:], option)
}

// shadowed returns a name that is taken twice once embedded structs are spread out, as JSON has them.
func shadowed(t reflect.Type, taken map[string]bool, outer []reflect.Type) string {
	if slices.Contains(outer, t) {
		return t.Name()
	}
	for field := range t.Fields() {
		inner, name := field.Type, cmp.Or(tagName(field), field.Name)
		if inner.Kind() == reflect.Pointer {
			inner = inner.Elem()
		}
		switch {
		case !isSaved(field):
		case isEmbedded(field) && inner.Kind() == reflect.Struct:
			if name := shadowed(inner, taken, append(outer, t)); name != "" {
				return name
			}
		case isEmbedded(field): // a map of all other members, of which there can be one
			name = "(the rest)"
			fallthrough
		default:
			if taken[name] {
				return name
			}
			taken[name] = true
		}
	}
	return ""
}
