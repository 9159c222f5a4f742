package madang

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/madang-engine/madang/internal/asset"
)

// reference is how a component's data names something outside itself. The dollars let it be found,
// and kept true, in the data of a component whose type is unknown.
type reference struct {
	Object    int               `json:"$object,omitzero"`
	Component *int              `json:"$component,omitzero"` // of that object's, from 0
	Assets    map[string]string `json:",embed"`              // one key, by the name of its kind
}

// Inside a string the quotes would be escaped, so this matches only the start of a JSON object.
var referenceStart = regexp.MustCompile(`\{\s*"\$(object|component|model|mesh|material|texture|prefab|sound)"`)

// isHandle reports whether a type's values stand for objects.
func (all *kinds) isHandle(t reflect.Type) bool {
	k := all.byType[t]
	return t == reflect.TypeFor[GameObject]() || k != nil && t != k.pointer && t != k.pointer.Elem()
}

// handle returns the value of such a type that stands for an object.
func (all *kinds) handle(t reflect.Type, o GameObject) any {
	if k := all.byType[t]; k != nil && o.Alive() {
		h, _ := k.shown[slices.IndexFunc(k.shown, func(h Handle) bool { return reflect.TypeOf(h.sample) == t })].boxed(o)
		return h
	} else if k != nil {
		return reflect.Zero(t).Interface()
	}
	return o
}

func referent(handle any) GameObject {
	if o, isObject := handle.(GameObject); isObject {
		return o
	}
	return handle.(interface{ Object() GameObject }).Object()
}

func (all *kinds) isReference(t reflect.Type) bool {
	if all.assets[t] != nil {
		return true
	}
	if t.Kind() == reflect.Pointer {
		k := all.byType[t]
		return k != nil && k.name != "" && k.read == nil
	}
	return t.Kind() == reflect.Struct && all.isHandle(t)
}

// writeReference is offered a pointer to every value in a component.
func (w *sceneWriter) writeReference(e *jsontext.Encoder, pointer any) error {
	field := reflect.ValueOf(pointer).Elem()
	if !w.scene.game.kinds.isReference(field.Type()) {
		return errors.ErrUnsupported
	}
	text, err := w.refer(field.Interface())
	if err != nil {
		return err
	}
	return e.WriteValue(text)
}

// refer spells a handle, an asset or a component. What has been destroyed is null.
func (w *sceneWriter) refer(target any) (_ jsontext.Value, err error) {
	if reflect.ValueOf(target).IsZero() {
		return jsontext.Value("null"), nil
	}
	var ref reference
	switch k := w.scene.game.kinds.assets[reflect.TypeOf(target)]; {
	case k != nil:
		ref.Assets = map[string]string{}
		ref.Assets["$"+k.Name], err = w.assetKey(k, target)
	default:
		if ref = w.components[target]; ref.Object != 0 {
			break
		}
		if !w.scene.game.kinds.isHandle(reflect.TypeOf(target)) {
			return nil, fmt.Errorf("it points to a %T that is on no object in the file", target)
		}
		if !referent(target).Alive() {
			return jsontext.Value("null"), nil
		}
		if ref.Object = w.ids[referent(target)]; ref.Object == 0 {
			err = fmt.Errorf("it refers to %q, which is not in the file", referent(target).Name())
		}
	}
	if err != nil {
		return nil, err
	}
	return json.Marshal(&ref)
}

// readReference is offered a pointer to every value in a component.
func (r *sceneReader) readReference(d *jsontext.Decoder, pointer any) error {
	field := reflect.ValueOf(pointer).Elem()
	if !r.scene.game.kinds.isReference(field.Type()) {
		return errors.ErrUnsupported
	}
	if kind := d.PeekKind(); kind != '{' && kind != 'n' {
		return errors.New(`it must be null or a reference, such as {"$object": 1}`)
	}
	var ref reference
	if err := json.UnmarshalDecode(d, &ref); err != nil || ref.Object == 0 && ref.Component == nil && len(ref.Assets) == 0 {
		return err
	}
	target, err := r.resolve(ref)
	if err != nil {
		return err
	}
	if o, isObject := target.(GameObject); isObject && r.scene.game.kinds.isHandle(field.Type()) {
		target = r.scene.game.kinds.handle(field.Type(), o)
	}
	if reflect.TypeOf(target) != field.Type() {
		return fmt.Errorf("it must refer to a %v, not a %T", field.Type(), target)
	}
	field.Set(reflect.ValueOf(target))
	return nil
}

// skipReference stands in for readReference where there is nothing to refer to.
func (all *kinds) skipReference(d *jsontext.Decoder, pointer any) error {
	if !all.isReference(reflect.TypeOf(pointer).Elem()) {
		return errors.ErrUnsupported
	}
	return d.SkipValue()
}

func (r *sceneReader) resolve(ref reference) (any, error) {
	for name, key := range ref.Assets {
		switch k := r.scene.game.kinds.assetNamed[strings.TrimPrefix(name, "$")]; {
		case k == nil:
			return nil, fmt.Errorf("there is no kind of asset %q", name)
		case k.find != nil:
			return k.find(r, key)
		default:
			e, err := r.open(&k.Kind, asset.Request{Path: key})
			if err != nil {
				return nil, err
			}
			return e.Value, nil
		}
	}
	i, found := r.indices[ref.Object]
	switch {
	case !found:
		return nil, fmt.Errorf("no object has the id %d", ref.Object)
	case ref.Component == nil:
		return r.objects[i], nil
	case *ref.Component < 0 || *ref.Component >= len(r.components[i]):
		return nil, fmt.Errorf("object %d has %d components, and so none at index %d", ref.Object, len(r.components[i]), *ref.Component)
	}
	return r.components[i][*ref.Component], nil
}

// unknownComponent keeps the data of a type that has not been registered, to be saved again.
type unknownComponent struct {
	name    string
	between [][]byte // the text around the references
	Targets []any    // of the references; exported for Clone
}

func (u *unknownComponent) read(data []byte, r *sceneReader) error {
	for from := 0; ; {
		match := referenceStart.FindIndex(data[from:])
		if match == nil {
			u.between = append(u.between, data)
			return nil
		}
		var ref reference
		start := from + match[0]
		d := jsontext.NewDecoder(bytes.NewBuffer(data[start:]))
		if json.UnmarshalDecode(d, &ref, json.RejectUnknownMembers(true)) != nil {
			from += match[1] // it only looked like one
			continue
		}
		target, err := r.resolve(ref)
		if err != nil {
			return err
		}
		u.between, u.Targets = append(u.between, data[:start]), append(u.Targets, target)
		data, from = data[start+int(d.InputOffset()):], 0
	}
}

func (u *unknownComponent) write(w *sceneWriter) (data jsontext.Value, _ error) {
	for i, target := range u.Targets {
		text, err := w.refer(target)
		if err != nil {
			return nil, err
		}
		data = append(append(data, u.between[i]...), text...)
	}
	return append(data, u.between[len(u.Targets)]...), nil
}
