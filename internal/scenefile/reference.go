package scenefile

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/madang-engine/madang/internal/asset"
	"github.com/madang-engine/madang/internal/jsonfile"
)

// reference is how a component's data names something outside itself. The dollars let it be found,
// and kept true, in the data of a component whose type is unknown.
type reference struct {
	Object    int               `json:"$object"`
	Component *int              `json:"$component"` // of that object's, from 0
	Asset     map[string]string `json:",embed"`     // one key, under a dollar and the name of its kind
}

func (ref *reference) isNull() bool {
	return ref.Object == 0 && ref.Component == nil && len(ref.Asset) == 0
}

// assetOf returns the kind and the key of the asset that a reference names. The kind is nil if it names none.
func (all *Kinds) assetOf(ref *reference) (*AssetKind, string, error) {
	for member, key := range ref.Asset {
		name, marked := strings.CutPrefix(member, "$")
		switch k := all.assetsByName[name]; {
		case !marked || k == nil:
			return nil, "", fmt.Errorf("a reference has no field %q", member)
		case len(ref.Asset) > 1 || ref.Object != 0 || ref.Component != nil:
			return nil, "", errors.New("a reference must name one thing")
		default:
			return k, key, nil
		}
	}
	return nil, "", nil
}

// refer spells a field that holds a handle, an asset or a component. What has been destroyed is null.
func (w *Writer) refer(text []byte, pointer any) ([]byte, error) {
	field := reflect.ValueOf(pointer).Elem()
	if field.IsZero() {
		return append(text, "null"...), nil
	}
	switch w.Kinds.sortOf(field.Type()) {
	case toAsset:
		spelled, err := w.spellAsset(field.Interface())
		return append(text, spelled...), err
	case toObject:
		id, name, alive := w.Scene.Referent(pointer)
		if !alive {
			return append(text, "null"...), nil
		}
		if w.numbers[id.Slot] == 0 {
			return nil, fmt.Errorf("it refers to %q, which is not in the file", name)
		}
		text = strconv.AppendInt(append(text, `{"$object":`...), int64(w.numbers[id.Slot]), 10)
		return append(text, '}'), nil
	}
	at, found := w.places[field.Interface()]
	if !found {
		return nil, fmt.Errorf("it points to a %v that is on no object in the file", field.Type())
	}
	return fmt.Appendf(text, `{"$object":%d,"$component":%d}`, at.object+1, at.part), nil
}

func (w *Writer) spellAsset(value any) (text []byte, err error) {
	if text = w.spelled[value]; text != nil {
		return text, nil
	}
	if w.Shared {
		return nil, ErrNotHere
	}
	k, key := w.Kinds.assets[reflect.TypeOf(value)], ""
	if k.Key != nil {
		key, err = k.Key(w, value)
	} else if e := w.Assets.Of(&k.Kind, value); e != nil {
		key, err = w.Source(e)
	} else {
		err = fmt.Errorf("its %s has been released, or is not one that this scene has loaded", k.Name)
	}
	if err != nil {
		return nil, err
	}
	if text, err = json.Marshal(map[string]string{"$" + k.Name: key}); err == nil {
		w.spelled[value] = text
	}
	return text, err
}

// parseReference returns the null reference for null.
func parseReference(text []byte) (ref reference, _ error) {
	if digits, found := bytes.CutPrefix(text, []byte(`{"$object":`)); found && len(digits) > 1 && digits[len(digits)-1] == '}' {
		digits = bytes.TrimPrefix(digits[:len(digits)-1], []byte(" "))
		if id, err := strconv.Atoi(string(digits)); err == nil && digits[0] > '0' {
			return reference{Object: id}, nil
		}
	}
	if string(text) == "null" {
		return ref, nil
	}
	if len(text) == 0 || text[0] != '{' {
		return ref, errors.New(`it must be null or a reference, such as {"$object": 1}`)
	}
	parsed := new(reference)
	if err := json.Unmarshal(text, parsed, plainOptions); err != nil {
		path, cause := jsonfile.Explain(err)
		return ref, fmt.Errorf("%s: %w", path.LastToken(), cause)
	}
	return *parsed, nil
}

// link is a handle in a component, and the index of the object that it is to stand for.
type link struct {
	handle any
	object int
}

// resolve returns an asset or a component, or else nil and the index of an object.
func (r *Reader) resolve(ref *reference) (target any, object int, _ error) {
	switch k, key, err := r.kinds.assetOf(ref); {
	case err != nil:
		return nil, 0, err
	case k != nil && r.Shared:
		return nil, 0, ErrNotHere
	case k != nil && k.Find != nil:
		target, err = k.Find(r, key)
		return target, 0, err
	case k != nil:
		target, err = r.Open(&k.Kind, asset.Request{Path: key})
		return target, 0, err
	}
	i, found := r.indexOf(ref.Object)
	if !found {
		return nil, 0, fmt.Errorf("no object has the id %d", ref.Object)
	}
	if ref.Component == nil {
		return nil, i, nil
	}
	if count := len(r.File.Objects[i].Components); *ref.Component < 0 || *ref.Component >= count {
		return nil, 0, fmt.Errorf("object %d has %d components, and so none at index %d", ref.Object, count, *ref.Component)
	}
	part := &r.parts[i][*ref.Component]
	if part.stored() {
		return nil, 0, fmt.Errorf("it must not point to a %v, which is stored", part.Kind.Type.Elem())
	}
	return part.Value, 0, nil
}

// follow sets a field to what the text of a reference names. A handle has to wait for its object, and is returned as a link.
func (r *Reader) follow(text []byte, field any) (waiting link, err error) {
	target, object := r.named[string(text)], 0
	if target == nil {
		ref, err := parseReference(text)
		if err != nil || ref.isNull() {
			return link{}, err
		}
		if target, object, err = r.resolve(&ref); err != nil {
			return link{}, err
		}
		if len(ref.Asset) > 0 {
			r.named[string(text)] = target
		}
	}
	switch v := reflect.ValueOf(field).Elem(); {
	case target == nil && r.kinds.sortOf(v.Type()) == toObject:
		return link{field, object}, nil
	case target == nil:
		return link{}, fmt.Errorf("it must refer to a %v, not a %v", v.Type(), r.kinds.object)
	case reflect.TypeOf(target) != v.Type():
		return link{}, fmt.Errorf("it must refer to a %v, not a %T", v.Type(), target)
	default:
		v.Set(reflect.ValueOf(target))
		return link{}, nil
	}
}
