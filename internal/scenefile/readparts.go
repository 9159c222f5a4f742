package scenefile

import (
	"errors"
	"reflect"
	"strconv"

	"github.com/madang-engine/madang/internal/jsonfile"
	"github.com/madang-engine/madang/internal/parallel"
)

// decoder reads components on one core at a time. Their objects do not exist yet, so it notes where the handles
// lie, and they are set once the objects are built.
type decoder struct {
	*Reader
	coder  *jsonfile.Coder
	links  []link
	beside []any
	alike  map[memberText]any

	// Of the component that it is reading.
	linked, strayed bool    // it has a handle, and one whose place is not known
	start, size     uintptr // of the memory in which a handle is sure to stay
}

// memberText is that of a member. Attach only copies those, so the objects that have the same one can share its value.
type memberText struct {
	kind *Kind
	text string
}

// Only so many are remembered, of a length that is likely to come again.
const mostAlike, longestAlike = 1024, 128

func (r *Reader) newDecoder() *decoder {
	d := &decoder{Reader: r, alike: map[memberText]any{}}
	d.coder = r.kinds.coder(nil, func(text []byte, field any) error {
		switch waiting, err := r.follow(text, field); {
		case waiting.handle == nil:
			return err
		case r.objects != nil:
			r.setHandle(waiting)
		case reflect.ValueOf(field).Pointer()-d.start < d.size:
			d.links = append(d.links, waiting)
		default:
			d.strayed = true
		}
		d.linked = true
		return nil
	})
	return d
}

// listParts gives each object its parts, which have no values yet.
func (r *Reader) listParts() {
	r.parts = make([][]Part, len(r.File.Objects))
	var members [len(memberNames)]*Kind
	for i, name := range memberNames {
		members[i] = r.kinds.members[name]
	}
	parallel.NewLoop(grain, func(from, to int) {
		count := 0
		for i := from; i < to; i++ {
			count += len(r.File.Objects[i].Components) + 1
		}
		parts := make([]Part, 0, count) // which is enough unless they have both members
		for i := from; i < to; i++ {
			o := &r.File.Objects[i]
			for _, c := range o.Components {
				parts = append(parts, Part{Kind: r.kinds.named[c.Type], State: c.State})
			}
			for j, name := range memberNames {
				if data := *o.member(name); data != nil && string(data) != "null" {
					parts = append(parts, Part{Kind: members[j]})
				}
			}
			r.parts[i], parts = parts[:len(parts):len(parts)], parts[len(parts):]
		}
	}).Run(len(r.parts))
}

func newValue(k *Kind, name string) any {
	if k == nil {
		return &Unknown{Type: name}
	}
	return k.New()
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
	decoders := tools[decoder]{make: r.newDecoder}
	decoders.giveBack(r.decoder)
	done, links := make([]bool, len(r.parts)), make([][]link, grains(len(r.parts)))
	defer func() { r.Shared = false }()
	for from, to := range batches(len(r.parts)) {
		r.Shared = true
		parallel.NewLoop(grain, func(first, end int) {
			d := decoders.take()
			defer decoders.giveBack(d)
			first, end = from+first, from+end
			for i := first; i < end; i++ {
				parent, hasParent := r.indexOf(r.File.Objects[i].Parent)
				done[i] = d.attempt(i, hasParent && (parent < from || parent >= first && done[parent]))
			}
			links[first/grain], d.links = d.links, nil
		}).Run(to - from)
		r.Shared = false
		for i := from; i < to; i++ {
			if !done[i] {
				if err := r.decoder.finish(i); err != nil {
					return err
				}
			}
		}
		r.links, r.decoder.links = append(r.links, r.decoder.links), nil
	}
	r.links = append(r.links, links...)
	return nil
}

// attempt reads what another core may of an object, and reports whether that is all.
func (d *decoder) attempt(i int, parentIsRead bool) (done bool) {
	done = parentIsRead || d.File.Objects[i].Bone == nil
	for j := range d.parts[i] {
		part := &d.parts[i][j]
		done = part.anyCore() && d.read(place{int32(i), int32(j)}) == nil && (part.stored() || part.Kind.Validate == nil) && done
	}
	return done && d.finish(i) == nil
}

// finish reads the rest of an object, and checks it.
func (d *decoder) finish(i int) error {
	if o := &d.File.Objects[i]; o.Bone != nil {
		if err := d.checkBone(o); err != nil {
			return jsonfile.In(err, "objects", strconv.Itoa(i), "bone")
		}
	}
	parts := d.parts[i]
	for j := range parts {
		if !parts[j].ready {
			if err := d.read(place{int32(i), int32(j)}); err != nil {
				return err
			}
		}
	}
	d.beside = appendValues(d.beside[:0], parts)
	for j := range parts {
		if k := parts[j].Kind; k != nil && k.Validate != nil {
			if err := k.Validate(parts[j].Value, d.beside); err != nil {
				return d.inPart(err, place{int32(i), int32(j)})
			}
		}
	}
	return nil
}

// read fills a component, and notes it to be read again if its handles could not be reached otherwise.
func (d *decoder) read(at place) error {
	part, data := d.part(at)
	shares := part.member() != "" && len(data) <= longestAlike
	if shares {
		if known := d.alike[memberText{part.Kind, string(data)}]; known != nil {
			part.Value, part.ready = known, true
			return nil
		}
	}
	if part.Kind == nil && part.name() == "" {
		return d.inPart(errors.New("it needs a type"), at)
	}
	links := len(d.links)
	err := d.fill(part, data)
	if err == nil && d.strayed && d.Shared {
		err = ErrNotHere
	}
	if err != nil || d.strayed {
		d.links = d.links[:links]
	}
	if err != nil {
		return d.inData(err, at)
	}
	if part.ready, part.linked = true, d.linked; d.strayed {
		d.again = append(d.again, at)
	}
	if shares && !part.linked && len(d.alike) < mostAlike {
		d.alike[memberText{part.Kind, string(data)}] = part.Value
	}
	return nil
}

func (d *decoder) fill(part *Part, data []byte) error {
	d.linked, d.strayed = false, false
	if unknown, is := part.Value.(*Unknown); is {
		err := unknown.read(data, d.Reader)
		d.linked, d.strayed = len(unknown.Targets) > 0, len(unknown.Targets) > 0 && d.objects == nil
		return err
	}
	form := part.form()
	if data == nil {
		return nil
	}
	links := len(d.links)
	if d.start, d.size = 0, ^uintptr(0); !d.coder.ReadPlain(data, form) {
		form, d.links = part.form(), d.links[:links]
		d.start, d.size = reflect.ValueOf(form).Pointer(), reflect.TypeOf(form).Elem().Size() // one in a slice or a map may yet be moved
		if part.Kind.custom {
			d.size = 0 // and an Unmarshal method may look at any, or move it
		}
		if err := d.coder.Read(data, form); err != nil {
			return err
		}
	}
	if part.Kind.FromFile != nil {
		return part.Kind.FromFile(d.Reader, form, part.Value)
	}
	return nil
}

// form undoes any reading of the component, and returns what to read its data into. Others may point to it, so it keeps its address.
func (p *Part) form() any {
	if p.Value == nil {
		p.Value = p.Kind.New()
	} else if p.touched {
		reflect.ValueOf(p.Value).Elem().Set(reflect.ValueOf(p.Kind.New()).Elem())
	}
	if p.touched = true; p.Kind.NewForm != nil {
		return p.Kind.NewForm()
	}
	return p.Value
}
