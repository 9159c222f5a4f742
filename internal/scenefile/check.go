package scenefile

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/madang-engine/madang/internal/jsonfile"
)

// typeCheck finds what JSON would drop or refuse in a component's type.
type typeCheck struct {
	*Kinds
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
	c.own = c.own || hasOption(field, "string") || hasOption(field, "embed") || hasOption(field, "omitzero") && jsonfile.JudgesZero(field.Type)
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
