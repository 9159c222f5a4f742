package scenefile

import (
	"errors"
	"reflect"
	"strconv"
	"sync"

	"github.com/go-json-experiment/json"

	"github.com/madang-engine/madang/internal/jsonfile"
	"github.com/madang-engine/madang/internal/parallel"
)

// A component is read before its object exists, and mostly on another core. That only notes where its
// references lie. The scene's goroutine then follows them, and handles are set once the objects are built.
// Where that will not do, the scene's goroutine reads the component itself, which also gives any error its place.

// decoded is what another core has made of a component's data.
type decoded struct {
	form       any // what the data has been read into; nil if it has not
	tried      bool
	references []fieldReference
}

type fieldReference struct {
	reference
	field any
}

// decoder reads components on one core at a time.
type decoder struct {
	options     json.Options
	start, size uintptr // of the form that it is filling
	references  []fieldReference
}

func (r *Reader) newDecoder() any {
	d := &decoder{}
	d.options = r.kinds.reading(func(ref reference, field any) error {
		// One in a slice or a map may yet be moved.
		if reflect.ValueOf(field).Pointer()-d.start >= d.size {
			return errNotHere
		}
		d.references = append(d.references, fieldReference{ref, field})
		return nil
	})
	return d
}

func (d *decoder) decode(part *Part, data []byte) decoded {
	if part.Kind == nil || part.Kind.custom || data == nil {
		return decoded{}
	}
	form := part.form()
	d.start, d.size, d.references = reflect.ValueOf(form).Pointer(), reflect.TypeOf(form).Elem().Size(), nil
	if json.Unmarshal(data, form, d.options) != nil {
		return decoded{tried: true}
	}
	return decoded{form, true, d.references}
}

// form returns what to read the component's data into.
func (p *Part) form() any {
	if p.Kind.NewForm != nil {
		return p.Kind.NewForm()
	}
	return p.Value
}

// reset undoes any reading of the component, and keeps its address.
func (p *Part) reset() {
	if p.Kind != nil {
		reflect.ValueOf(p.Value).Elem().Set(reflect.ValueOf(p.Kind.New()).Elem())
	}
}

func newValue(k *Kind, name string) any {
	if k == nil {
		return &Unknown{Type: name}
	}
	return k.New()
}

func (r *Reader) newParts(o *Object) []Part {
	var kinds [len(memberNames)]*Kind
	members := kinds[:0]
	for _, name := range memberNames {
		if data := *o.member(name); data != nil && string(data) != "null" {
			members = append(members, r.kinds.members[name])
		}
	}
	parts := make([]Part, 0, len(o.Components)+len(members))
	for _, c := range o.Components {
		k := r.kinds.named[c.Type]
		parts = append(parts, Part{Value: newValue(k, c.Type), Kind: k, State: c.State})
	}
	for _, k := range members {
		parts = append(parts, Part{Value: k.New(), Kind: k})
	}
	return parts
}

func (r *Reader) part(at place) (_ *Part, data []byte) {
	part, o := &r.parts[at.object][at.part], &r.File.Objects[at.object]
	if member := part.member(); member != "" {
		return part, *o.member(member)
	}
	return part, o.Components[at.part].Data
}

// inPart says that an error lies in a component, and inData that it lies in its data.
func (r *Reader) inPart(err error, at place) error {
	if err == nil {
		return nil
	}
	if part, _ := r.part(at); part.member() != "" {
		return jsonfile.In(err, "objects", strconv.Itoa(int(at.object)), part.member())
	}
	return jsonfile.In(err, "objects", strconv.Itoa(int(at.object)), "components", strconv.Itoa(int(at.part)))
}

func (r *Reader) inData(err error, at place) error {
	if part, _ := r.part(at); part.member() == "" {
		err = jsonfile.In(err, "data")
	}
	return r.inPart(err, at)
}

func (r *Reader) readParts() error {
	var first int // of the batch
	batch, decoders := make([][]decoded, min(len(r.parts), batchSize)), sync.Pool{New: r.newDecoder}
	loop := parallel.NewLoop(grain, func(from, to int) {
		d := decoders.Get().(*decoder)
		defer decoders.Put(d)
		for i := from; i < to; i++ {
			batch[i] = batch[i][:0]
			for j := range r.parts[first+i] {
				batch[i] = append(batch[i], d.decode(r.part(place{int32(first + i), int32(j)})))
			}
		}
	})
	for ; first < len(r.parts); first += batchSize {
		count := min(len(r.parts)-first, batchSize)
		loop.Run(count)
		for i := range count {
			if err := r.finishObject(first+i, batch[i]); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *Reader) finishObject(i int, all []decoded) error {
	if o := &r.File.Objects[i]; o.Bone != nil {
		if err := r.checkBone(o); err != nil {
			return jsonfile.In(err, "objects", strconv.Itoa(i), "bone")
		}
	}
	for j := range all {
		if err := r.finish(place{int32(i), int32(j)}, &all[j]); err != nil {
			return err
		}
	}
	beside := values(r.parts[i])
	for j := range r.parts[i] {
		if k := r.parts[i][j].Kind; k != nil && k.Validate != nil {
			if err := k.Validate(beside[j], beside); err != nil {
				return r.inPart(err, place{int32(i), int32(j)})
			}
		}
	}
	return nil
}

// finish follows the references that another core has found in a component, or else reads it.
func (r *Reader) finish(at place, d *decoded) error {
	part, _ := r.part(at)
	if d.form != nil && r.followAll(part, d.references) {
		return r.fromFile(at, d.form)
	}
	if d.tried {
		part.reset()
	}
	r.linked = false
	err := r.read(at)
	if part.linked = r.linked; part.linked {
		r.again = append(r.again, at)
	}
	return err
}

func (r *Reader) followAll(part *Part, references []fieldReference) (ok bool) {
	for i := range references {
		waiting, err := r.follow(&references[i].reference, references[i].field)
		if err != nil {
			return false
		}
		if waiting.handle != nil {
			part.linked, r.links = true, append(r.links, waiting)
		}
	}
	return true
}

// read fills a component on the scene's goroutine.
func (r *Reader) read(at place) error {
	part, data := r.part(at)
	if part.linked && r.File.Format == SceneFormat {
		part.reset()
	}
	switch unknown, _ := part.Value.(*Unknown); {
	case part.name() == "":
		return r.inPart(errors.New("it needs a type"), at)
	case unknown != nil:
		return r.inData(unknown.read(data, r), at)
	case data == nil:
		return nil
	}
	form := part.form()
	if err := json.Unmarshal(data, form, r.options); err != nil {
		return r.inData(err, at)
	}
	return r.fromFile(at, form)
}

func (r *Reader) fromFile(at place, form any) error {
	if part, _ := r.part(at); part.Kind.FromFile != nil {
		return r.inData(part.Kind.FromFile(r, form, part.Value), at)
	}
	return nil
}
