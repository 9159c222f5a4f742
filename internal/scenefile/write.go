package scenefile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/madang-engine/madang/internal/asset"
	"github.com/madang-engine/madang/internal/jsonfile"
	"github.com/madang-engine/madang/internal/parallel"
	"github.com/madang-engine/madang/internal/world"
	"github.com/madang-engine/madang/vmath"
)

// Objects are read and written in batches. The scene's goroutine does all that touches the scene or runs
// the game's code, and every core helps with the JSON, a grain at a time.
const batchSize, grain = 4096, 64

// Writer turns objects into one file. The kinds fill the tables of its File as they meet assets.
type Writer struct {
	Scene  Scene
	Kinds  *Kinds
	Assets *asset.Library
	File   File
	// Settings, if it is set, adds the assets of the environment to the tables.
	Settings func() error

	objects []ID
	numbers []int32       // by slot: the id in the file, or 0
	places  map[any]place // of the components that are not stored

	keys      map[*asset.Entry]string
	namesakes map[tableKey]int
	spelled   map[any][]byte // the references to assets

	here, anywhere, readBack json.Options // for components' data; the second needs no particular goroutine
}

// place is the index of an object, and that of one of its parts.
type place struct{ object, part int32 }

type tableKey struct {
	kind *asset.Kind
	key  string
}

// draft is an object on its way into the text.
type draft struct {
	Object
	parts []Part // each Value is what is yet to be spelled, or nil
	text  []byte
}

// Encode returns the text of a file that holds some roots and their descendants.
func (w *Writer) Encode(roots []ID) ([]byte, error) {
	w.start()
	if w.Settings != nil {
		if err := w.Settings(); err != nil {
			return nil, err
		}
	}
	if err := w.number(roots); err != nil {
		return nil, err
	}
	texts, size := [][]byte{nil}, 0
	drafts := make([]draft, min(len(w.objects), batchSize))
	loop := parallel.NewLoop(grain, func(from, to int) {
		for i := from; i < to; i++ {
			_ = w.spell(&drafts[i], w.anywhere) // it is tried again, in order
		}
	})
	for batch := range slices.Chunk(w.objects, batchSize) {
		for i, id := range batch {
			if err := w.describe(&drafts[i], id); err != nil {
				return nil, fmt.Errorf("object %q: %w", drafts[i].Name, err)
			}
		}
		loop.Run(len(batch))
		spelled := make([][]byte, len(batch))
		for i := range batch {
			if err := w.spell(&drafts[i], w.here); err != nil {
				return nil, fmt.Errorf("object %q: %w", drafts[i].Name, err)
			}
			spelled[i] = drafts[i].text
		}
		texts = append(texts, slices.Concat(spelled...))
		if size += len(texts[len(texts)-1]); size > asset.MaxFileSize {
			return nil, errTooLarge
		}
	}
	return w.join(texts)
}

func (w *Writer) start() {
	w.File.Version = Version
	w.File.Models, w.File.Textures, w.File.Materials = map[string]Model{}, map[string]Texture{}, map[string]Material{}
	w.keys, w.namesakes, w.spelled = map[*asset.Entry]string{}, map[tableKey]int{}, map[any][]byte{}
	w.here, w.anywhere, w.readBack = w.writing(true), w.writing(false), w.Kinds.reading(func(reference, any) error { return nil })
}

// number lists the objects, parents first, so that any component can refer to any of them.
func (w *Writer) number(roots []ID) error {
	tree := w.Scene.World()
	for _, root := range roots {
		for slot := root.Slot; slot != 0; {
			saved := !tree.Flags[slot].Has(world.Unsaved) || slot == root.Slot && w.File.Format == PrefabFormat
			if saved {
				w.objects = append(w.objects, tree.ID(slot))
			}
			slot = tree.Following(slot, root.Slot, saved)
		}
	}
	if len(w.objects) > MaxObjects {
		return fmt.Errorf("it has %d objects, and the limit is %d", len(w.objects), MaxObjects)
	}
	w.numbers, w.places = make([]int32, len(tree.Nodes)), map[any]place{}
	var components []any
	for i, id := range w.objects {
		w.numbers[id.Slot], components = int32(i+1), w.Scene.Pointers(components[:0], id)
		for j, c := range components {
			// Pointers to nothing may all be equal.
			if first, twice := w.places[c]; twice && reflect.TypeOf(c).Elem().Size() > 0 {
				return fmt.Errorf("one %T is on both %q and %q; give each its own", c, tree.Names[w.objects[first.object].Slot], tree.Names[id.Slot])
			}
			w.places[c] = place{int32(i), int32(j)}
		}
	}
	return nil
}

// describe does all of an object's work that may not be left to another core.
func (w *Writer) describe(d *draft, id ID) error {
	components := d.Components[:0]
	*d = draft{Object: w.Scene.Outline(id), parts: w.Scene.Parts(d.parts[:0], id)}
	d.ID, d.Parent = int(w.numbers[id.Slot]), int(w.numbers[w.Scene.World().Nodes[id.Slot].Parent])
	if d.Parent == 0 {
		d.Bone, d.BoneScale = nil, false
	}
	if d.Rotation != nil && *d.Rotation == (vmath.Quat{}) {
		return errZeroRotation
	}
	// Those in the list of components come first, so that each has its index there.
	slices.SortStableFunc(d.parts, func(a, b Part) int { return cmp.Compare(a.member(), b.member()) })
	beside := values(d.parts)
	for i := range d.parts {
		part := &d.parts[i]
		data, err := w.prepare(part, beside)
		if err != nil {
			return part.blame(err)
		}
		if part.member() == "" {
			components = append(components, Component{Type: part.name(), State: part.State, Data: data})
		}
		if part.Kind == nil || part.Kind.custom {
			part.Value = nil
		}
	}
	d.Components = components
	return nil
}

// prepare checks a component and gives it the form that it has in a file. It spells one that only this goroutine may.
func (w *Writer) prepare(part *Part, beside []any) (data []byte, err error) {
	k := part.Kind
	if unknown, is := part.Value.(*Unknown); is {
		return unknown.write(w)
	}
	if k != nil && k.Validate != nil {
		err = k.Validate(part.Value, beside)
	}
	if err == nil && part.name() == "" {
		err = fmt.Errorf("%T has not been registered; call Register, or SetSaved(false)", part.Value)
	}
	if err == nil && k.ToFile != nil {
		part.Value, err = k.ToFile(w, part.Value)
	}
	if err != nil || !k.custom {
		return nil, err
	}
	// Its type has a say in the spelling, so make sure that a load can read the result.
	if data, err = json.Marshal(part.Value, w.here); err != nil {
		return nil, err
	}
	if err := json.Unmarshal(data, reflect.New(k.Type.Elem()).Interface(), w.readBack); err != nil {
		path, cause := jsonfile.Explain(err)
		return nil, jsonfile.In(fmt.Errorf("what it writes could not be loaded: %w", cause), slices.Collect(path.Tokens())...)
	}
	return data, nil
}

// spell gives a draft its text, unless it has that.
func (w *Writer) spell(d *draft, options json.Options) error {
	if d.text != nil {
		return nil
	}
	for i := range d.parts {
		part := &d.parts[i]
		if part.Value == nil {
			continue
		}
		data, err := json.Marshal(part.Value, options)
		switch {
		case err != nil:
			return part.blame(err)
		case part.member() != "":
			*d.member(part.member()) = data
		case part.Kind.Type.Elem().Kind() != reflect.Struct || string(data) != "{}":
			d.Components[i].Data = data
		}
	}
	text, err := json.Marshal(&d.Object, plainOptions)
	if err != nil {
		path, cause := jsonfile.Explain(err)
		return fmt.Errorf("%s: %w", path[min(1, len(path)):], cause)
	}
	d.text = jsonfile.AppendLayout(append(make([]byte, 0, 2*len(text)), ",\n    "...), text, 2)
	return nil
}

// join puts the objects' texts, each of which starts with a comma, after all else. The first text is free for that.
func (w *Writer) join(texts [][]byte) ([]byte, error) {
	head, err := json.Marshal(&w.File, plainOptions)
	if err != nil {
		path, cause := jsonfile.Explain(err)
		return nil, fmt.Errorf("%s: %w", path, cause)
	}
	if texts[0] = jsonfile.Layout(head); len(texts) > 1 {
		end := bytes.LastIndexByte(texts[0], '[') + 1 // of the empty list of objects
		texts[0], texts[1] = texts[0][:end], texts[1][1:]
		texts = append(texts, []byte("\n  ]\n}\n"))
	}
	text := slices.Concat(texts...)
	if len(text) > asset.MaxFileSize {
		return nil, errTooLarge
	}
	return text, nil
}

// Source returns what a load can find an asset by.
func (w *Writer) Source(e *asset.Entry) (string, error) {
	if err := w.Usable(e); err != nil {
		return "", err
	}
	return e.Source()
}

// Usable returns an error for a released asset, and panics for one of another scene.
func (w *Writer) Usable(e *asset.Entry) error {
	if e.Library != w.Assets {
		panic("madang: this asset belongs to another scene; each scene loads its own")
	}
	return e.Usable()
}

// Key returns an asset's place in one of the file's tables, if NewKey has given it one.
func (w *Writer) Key(e *asset.Entry) (key string, known bool) {
	key, known = w.keys[e]
	return key, known
}

// NewKey gives an asset its place in its kind's table, under the wanted name if that is free.
func (w *Writer) NewKey(e *asset.Entry, name string) string {
	wanted := tableKey{e.Kind, cmp.Or(name, e.Kind.Name)}
	free := wanted
	for w.namesakes[free] > 0 {
		w.namesakes[wanted]++
		free.key = fmt.Sprintf("%s (%d)", wanted.key, w.namesakes[wanted])
	}
	w.namesakes[free], w.keys[e] = 1, free.key
	return free.key
}

var (
	errZeroRotation = errors.New("a rotation cannot be all zeros; [0, 0, 0, 1] is none")
	errTooLarge     = fmt.Errorf("it takes more than %d MiB, which is the limit", asset.MaxFileSize>>20)
)
