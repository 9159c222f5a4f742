package scenefile

import (
	"bytes"
	"cmp"
	"fmt"
	"reflect"

	"github.com/go-json-experiment/json"

	"github.com/madang-engine/madang/internal/asset"
	"github.com/madang-engine/madang/internal/jsonfile"
	"github.com/madang-engine/madang/internal/parallel"
	"github.com/madang-engine/madang/internal/world"
)

// mostLaidOut is the most objects that are laid out to be read. In a larger file each has one line.
const mostLaidOut = 10_000

// Writer turns objects into one file. The kinds fill the tables of its File as they meet assets.
type Writer struct {
	Scene  Scene
	Kinds  *Kinds
	Assets *asset.Library
	File   File
	// Settings, if it is set, adds the assets of the environment to the tables.
	Settings func() error
	Compress bool
	// Shared is true while all cores are at work. A kind that would add to the tables must then return ErrNotHere.
	Shared bool

	objects []ID
	numbers []int32       // by slot: the id in the file, or 0
	places  map[any]place // of the components that are not stored

	keys      map[*asset.Entry]string
	namesakes map[tableKey]int
	spelled   map[any][]byte // the references to assets
}

// place is the index of an object, and that of one of its parts.
type place struct{ object, part int32 }

type tableKey struct {
	kind *asset.Kind
	key  string
}

// block is the text of a grain of objects.
type block struct {
	text  []byte
	holes []hole
}

// hole is where the text of an object belongs that another core could not write.
type hole struct{ object, offset int }

// Encode returns the pieces of a file that holds some roots and their descendants.
func (w *Writer) Encode(roots []ID) ([][]byte, error) {
	w.start()
	if w.Settings != nil {
		if err := w.Settings(); err != nil {
			return nil, err
		}
	}
	if err := w.number(roots); err != nil {
		return nil, err
	}
	var compressor *jsonfile.Compressor
	if w.Compress {
		compressor = jsonfile.NewCompressor()
	}
	pieces, blocks := make([][]byte, 1+grains(len(w.objects))), make([]block, grains(min(len(w.objects), largestBatch)))
	encoders, textSize, fileSize := tools[encoder]{make: w.newEncoder}, 0, 0
	for from, to := range batches(len(w.objects)) {
		blocks, framed := blocks[:grains(to-from)], pieces[1+from/grain:][:grains(to-from)]
		w.share(to-from, func(first, end int) {
			e := encoders.take()
			defer encoders.giveBack(e)
			e.writeBlock(&blocks[first/grain], from+first, from+end)
		})
		e := encoders.take()
		for i := range blocks {
			if err := e.fillHoles(&blocks[i]); err != nil {
				return nil, err
			}
		}
		encoders.giveBack(e)
		parallel.NewLoop(1, func(i, _ int) { framed[i] = compressor.Frame(blocks[i].text) }).Run(len(blocks))
		for i := range blocks {
			textSize, fileSize = textSize+len(blocks[i].text), fileSize+len(framed[i])
		}
		if err := w.checkSize(textSize, fileSize); err != nil {
			return nil, err
		}
	}
	head, tail, err := w.frame()
	if err != nil {
		return nil, err
	}
	pieces[0] = compressor.Frame(head)
	end := compressor.Frame(tail)
	return append(pieces, end), w.checkSize(textSize+len(head)+len(tail), fileSize+len(pieces[0])+len(end))
}

func grains(objects int) int { return (objects + grain - 1) / grain }

// share runs a loop on all cores, in which the scene may be read as it may inside Parallel.
func (w *Writer) share(count int, body func(from, to int)) {
	tree := w.Scene.World()
	tree.BeginEdit()
	w.Shared = true
	defer func() { w.Shared = false; tree.EndEdit() }()
	parallel.NewLoop(grain, body).Run(count)
}

func (w *Writer) checkSize(text, file int) error {
	switch {
	case file > asset.MaxFileSize && !w.Compress:
		return fmt.Errorf("it takes more than %d MiB, which is the limit; a name that ends in .zst has it compressed", asset.MaxFileSize>>20)
	case file > asset.MaxFileSize || text > maxText:
		return fmt.Errorf("it takes more than %d MiB, or its text more than %d, which are the limits", asset.MaxFileSize>>20, maxText>>20)
	}
	return nil
}

func (w *Writer) start() {
	w.File.Version = Version
	w.File.Models, w.File.Textures, w.File.Materials = map[string]Model{}, map[string]Texture{}, map[string]Material{}
	w.keys, w.namesakes, w.spelled = map[*asset.Entry]string{}, map[tableKey]int{}, map[any][]byte{}
}

// number lists the objects, parents first, so that any component can refer to any of them.
func (w *Writer) number(roots []ID) error {
	tree := w.Scene.World()
	w.objects = make([]ID, 0, len(roots))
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

// frame returns the text that comes before the objects, and that which comes after them.
func (w *Writer) frame() (head, tail []byte, err error) {
	if head, err = json.Marshal(&w.File, plainOptions); err != nil {
		path, cause := jsonfile.Explain(err)
		return nil, nil, fmt.Errorf("%s: %w", path, cause)
	}
	head = jsonfile.Layout(head)
	inside := bytes.LastIndexByte(head, '[') + 1 // of the empty list of objects
	if len(w.objects) > 0 {
		tail = []byte("\n  ")
	}
	return head[:inside], append(tail, head[inside:]...), nil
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
