package madang

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"regexp"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/madang-engine/madang/audio"
)

// reference is how a component's data names something outside itself. The dollars let it be found,
// and kept true, in the data of a component whose type is unknown.
type reference struct {
	Object    int    `json:"$object,omitzero"`
	Component *int   `json:"$component,omitzero"` // of that object's, from 0
	Model     string `json:"$model,omitzero"`
	Mesh      string `json:"$mesh,omitzero"`
	Material  string `json:"$material,omitzero"`
	Texture   string `json:"$texture,omitzero"`
	Prefab    string `json:"$prefab,omitzero"`
	Sound     string `json:"$sound,omitzero"`
}

// Inside a string the quotes would be escaped, so this matches only the start of a JSON object.
var referenceStart = regexp.MustCompile(`\{\s*"\$(object|component|model|mesh|material|texture|prefab|sound)"`)

// handles makes each kind of value that stands for an object.
var handles = map[reflect.Type]func(GameObject) handle{
	reflect.TypeFor[GameObject]():    func(o GameObject) handle { return o },
	reflect.TypeFor[Renderer]():      func(o GameObject) handle { return Renderer{o} },
	reflect.TypeFor[MeshRenderer]():  func(o GameObject) handle { return MeshRenderer{Renderer{o}} },
	reflect.TypeFor[ModelRenderer](): func(o GameObject) handle { return ModelRenderer{Renderer{o}} },
	reflect.TypeFor[ModelAnimator](): func(o GameObject) handle { return ModelAnimator{ModelRenderer{Renderer{o}}} },
}

type handle interface{ referent() GameObject }

func (o GameObject) referent() GameObject { return o }
func (r Renderer) referent() GameObject   { return r.object }

func (r registry) isReference(t reflect.Type) bool {
	switch t {
	case reflect.TypeFor[*Model](), reflect.TypeFor[*Mesh](), reflect.TypeFor[*Material](),
		reflect.TypeFor[*Texture](), reflect.TypeFor[*Prefab](), reflect.TypeFor[*audio.Sound]():
		return true
	}
	return t.Kind() == reflect.Struct && handles[t] != nil || t.Kind() == reflect.Pointer && r.names[t] != ""
}

// writeReference is offered a pointer to every value in a component.
func (w *sceneWriter) writeReference(e *jsontext.Encoder, pointer any) error {
	field := reflect.ValueOf(pointer).Elem()
	if !w.scene.game.registry.isReference(field.Type()) {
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
	switch target := target.(type) {
	case *Model:
		ref.Model, err = w.model(target)
	case *Mesh:
		ref.Mesh, err = w.source(target.asModel())
	case *Material:
		ref.Material, err = w.material(target)
	case *Texture:
		ref.Texture, err = w.texture(target)
	case *Prefab:
		ref.Prefab, err = w.source(target)
	case *audio.Sound:
		ref.Sound, err = w.sound(target)
	default:
		if ref = w.components[target]; ref.Object != 0 {
			break
		}
		h, isHandle := target.(handle)
		if !isHandle || handles[reflect.TypeOf(target)] == nil {
			return nil, fmt.Errorf("it points to a %T that is on no object in the file", target)
		}
		if !h.referent().Alive() {
			return jsontext.Value("null"), nil
		}
		if ref.Object = w.ids[h.referent()]; ref.Object == 0 {
			err = fmt.Errorf("it refers to %q, which is not in the file", h.referent().Name())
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
	if !r.scene.game.registry.isReference(field.Type()) {
		return errors.ErrUnsupported
	}
	if kind := d.PeekKind(); kind != '{' && kind != 'n' {
		return errors.New(`it must be null or a reference, such as {"$object": 1}`)
	}
	var ref reference
	if err := json.UnmarshalDecode(d, &ref); err != nil || ref == (reference{}) {
		return err
	}
	target, err := r.resolve(ref)
	if err != nil {
		return err
	}
	if o, isObject := target.(GameObject); isObject && handles[field.Type()] != nil {
		target = handles[field.Type()](o)
	}
	if reflect.TypeOf(target) != field.Type() {
		return fmt.Errorf("it must refer to a %v, not a %T", field.Type(), target)
	}
	field.Set(reflect.ValueOf(target))
	return nil
}

// skipReference stands in for readReference where there is nothing to refer to.
func (r registry) skipReference(d *jsontext.Decoder, pointer any) error {
	if !r.isReference(reflect.TypeOf(pointer).Elem()) {
		return errors.ErrUnsupported
	}
	return d.SkipValue()
}

func (r *sceneReader) resolve(ref reference) (any, error) {
	switch {
	case ref.Model != "":
		return r.model(ref.Model)
	case ref.Mesh != "":
		return r.mesh(ref.Mesh)
	case ref.Material != "":
		return r.material(ref.Material)
	case ref.Texture != "":
		return r.texture(ref.Texture)
	case ref.Prefab != "":
		return r.prefab(ref.Prefab)
	case ref.Sound != "":
		return r.sound(ref.Sound)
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
