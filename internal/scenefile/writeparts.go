package scenefile

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/madang-engine/madang/internal/jsonfile"
	"github.com/madang-engine/madang/vmath"
)

// encoder writes objects on one core at a time.
type encoder struct {
	*Writer
	coder *jsonfile.Coder

	// Of the object that it is writing.
	object Object
	parts  []Part
	beside []any
	data   []byte // of all its parts

	spare []byte
}

func (w *Writer) newEncoder() *encoder {
	return &encoder{Writer: w, coder: w.Kinds.coder(w.refer, func(text []byte, _ any) error {
		_, err := parseReference(text)
		return err
	})}
}

func (e *encoder) writeBlock(b *block, from, to int) {
	b.text, b.holes = b.text[:0], b.holes[:0]
	for i := from; i < to; i++ {
		if text, err := e.appendObject(b.text, i); err == nil {
			b.text = text
		} else {
			b.holes = append(b.holes, hole{i, len(b.text)})
		}
	}
}

func (e *encoder) fillHoles(b *block) (err error) {
	if len(b.holes) == 0 {
		return nil
	}
	text, done := e.spare[:0], 0
	for _, h := range b.holes {
		if text, err = e.appendObject(append(text, b.text[done:h.offset]...), h.object); err != nil {
			return fmt.Errorf("object %q: %w", e.object.Name, err)
		}
		done = h.offset
	}
	b.text, e.spare = append(text, b.text[done:]...), b.text
	return nil
}

var errZeroRotation = errors.New("a rotation cannot be all zeros; [0, 0, 0, 1] is none")

func (e *encoder) appendObject(text []byte, index int) ([]byte, error) {
	o, id, components := &e.object, e.objects[index], e.object.Components[:0]
	*o, e.parts, e.data = e.Scene.Outline(id), e.Scene.Parts(e.parts[:0], id), e.data[:0]
	o.ID, o.Parent, o.Components = index+1, int(e.numbers[e.Scene.World().Nodes[id.Slot].Parent]), components
	if o.Parent == 0 {
		o.Bone, o.BoneScale = nil, false
	}
	if o.Rotation != nil && *o.Rotation == (vmath.Quat{}) {
		return nil, errZeroRotation
	}
	// Those in the list of components come first, so that each has its index there.
	slices.SortStableFunc(e.parts, func(a, b Part) int { return cmp.Compare(a.member(), b.member()) })
	e.beside = appendValues(e.beside[:0], e.parts)
	for i := range e.parts {
		part := &e.parts[i]
		if e.Shared && !part.stored() && (!part.anyCore() || part.Kind.Validate != nil) {
			return nil, ErrNotHere
		}
		switch data, err := e.spell(part); {
		case err != nil:
			return nil, part.blame(err)
		case part.member() != "":
			*o.member(part.member()) = data
		case string(data) == "{}" && part.Kind != nil && !part.Kind.custom && part.Kind.Type.Elem().Kind() == reflect.Struct:
			data = nil
			fallthrough
		default:
			o.Components = append(o.Components, Component{Type: part.name(), State: part.State, Data: data})
		}
	}
	start := len(e.data)
	data, _, err := e.coder.Append(e.data, o)
	if e.data = data; err != nil {
		path, cause := jsonfile.Explain(err)
		return nil, fmt.Errorf("%s: %w", path[min(1, len(path)):], cause)
	}
	if index > 0 {
		text = append(text, ',')
	}
	if len(e.objects) > mostLaidOut {
		return append(append(text, '\n'), data[start:]...), nil
	}
	return jsonfile.AppendLayout(append(text, "\n    "...), data[start:], 2), nil
}

// spell checks a component and returns its text.
func (e *encoder) spell(part *Part) (_ []byte, err error) {
	k, form := part.Kind, part.Value
	if unknown, is := form.(*Unknown); is {
		return unknown.write(e.Writer)
	}
	if k != nil && k.Validate != nil {
		err = k.Validate(form, e.beside)
	}
	if err == nil && part.name() == "" {
		err = fmt.Errorf("%T has not been registered; call Register, or SetSaved(false)", form)
	}
	if err == nil && k.ToFile != nil {
		form, err = k.ToFile(e.Writer, form)
	}
	if err != nil {
		return nil, err
	}
	start := len(e.data)
	data, plain, err := e.coder.Append(e.data, form)
	if e.data = data; err != nil || plain || !k.custom {
		return data[start:], err
	}
	// Its type has a say in the spelling, so make sure that a load can read the result.
	if err := e.coder.Read(data[start:], reflect.New(k.Type.Elem()).Interface()); err != nil {
		path, cause := jsonfile.Explain(err)
		return nil, jsonfile.In(fmt.Errorf("what it writes could not be loaded: %w", cause), slices.Collect(path.Tokens())...)
	}
	return data[start:], nil
}
