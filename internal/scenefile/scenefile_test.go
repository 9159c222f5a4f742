package scenefile_test

import (
	"bytes"
	"fmt"
	"log/slog"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"

	"github.com/madang-engine/madang/internal/asset"
	"github.com/madang-engine/madang/internal/scenefile"
	"github.com/madang-engine/madang/internal/world"
	"github.com/madang-engine/madang/vmath"
)

type ID = scenefile.ID

type paint struct{ name string }

// walker has a reference of each sort, in place and in memory that may move.
type walker struct {
	Steps  int
	Target ID
	Leader *walker
	Paint  *paint
	Route  []ID          `json:",omitzero"`
	Homes  map[string]ID `json:",omitzero"`
}

// yard is the least that is a scene.
type yard struct {
	tree   world.World
	parts  map[ID][]scenefile.Part
	kinds  *scenefile.Kinds
	assets *asset.Library
	walker *scenefile.Kind
	paints [2]*paint
}

func newYard(t *testing.T, knowsWalkers bool) *yard {
	y := &yard{parts: map[ID][]scenefile.Part{}, kinds: scenefile.NewKinds(scenefile.FieldOf[ID]())}
	y.tree.Start(nil)
	y.assets = asset.NewLibrary(asset.Files{}, slog.New(slog.DiscardHandler), nil)
	paints := &scenefile.AssetKind{Kind: asset.Kind{Name: "paint"}}
	check(t, y.kinds.DefineAsset(paints, scenefile.FieldOf[*paint]()))
	for i, name := range []string{"red", "blue"} {
		y.paints[i] = &paint{name}
		y.assets.Add(&paints.Kind, name, y.paints[i])
	}
	if y.walker = (&scenefile.Kind{Name: "Walker", New: func() any { return new(walker) }}); knowsWalkers {
		_, err := y.kinds.Define(y.walker, scenefile.FieldOf[*walker]())
		check(t, err)
	}
	return y
}

func check(t *testing.T, err error) {
	if t.Helper(); err != nil {
		t.Fatal(err)
	}
}

func (y *yard) World() *world.World                { return &y.tree }
func (y *yard) Outline(id ID) scenefile.Object     { return scenefile.Object{Name: y.tree.Names[id.Slot]} }
func (y *yard) JoinBone(ID, *scenefile.Object)     {}
func (y *yard) Attach(id ID, part *scenefile.Part) { y.parts[id] = append(y.parts[id], *part) }
func (y *yard) SetHandle(handle any, id ID)        { *handle.(*ID) = id }
func (y *yard) LoadTables() error                  { return nil }

func (y *yard) Bone([]scenefile.Part, string) (int, bool)          { return 0, false }
func (y *yard) RestScale([]scenefile.Part, int) (vmath.Vec3, bool) { return vmath.One, true }
func (y *yard) Referent(handle any) (ID, string, bool)             { return *handle.(*ID), "", true }

func (y *yard) Parts(parts []scenefile.Part, id ID) []scenefile.Part {
	return append(parts, y.parts[id]...)
}

func (y *yard) Pointers(components []any, id ID) []any {
	for _, part := range y.parts[id] {
		components = append(components, part.Value)
	}
	return components
}

func (y *yard) Create(outline *scenefile.Object, parent ID) ID {
	y.tree.Reserve(1)
	slot := y.tree.New(outline.Name)
	if parent.Slot != 0 {
		y.tree.Move(slot, parent.Slot)
	}
	return ID{Slot: slot, Generation: y.tree.Generations[slot]}
}

// fill makes one tree of walkers that refer to earlier and later ones, and returns its root.
func (y *yard) fill(count int) ID {
	ids, walkers := []ID{y.Create(&scenefile.Object{Name: "0"}, ID{})}, make([]walker, count)
	for i := 1; i < count; i++ {
		ids = append(ids, y.Create(&scenefile.Object{Name: fmt.Sprint(i)}, ids[0]))
	}
	for i, id := range ids {
		walkers[i] = walker{Steps: i, Target: ids[count-1-i], Leader: &walkers[i*7%count], Paint: y.paints[2*i/count]}
		if i%5 == 0 {
			walkers[i].Route, walkers[i].Homes = []ID{ids[i/2], {}, id}, map[string]ID{"first": ids[0]}
		}
		y.Attach(id, &scenefile.Part{Value: &walkers[i], Kind: y.walker})
	}
	return ids[0]
}

// describe spells out a tree of walkers without this package's help. It marks what lies outside the tree.
func (y *yard) describe(root ID) (lines []string) {
	name := func(id ID) string { return fmt.Sprint(y.tree.Names[id.Slot], y.tree.IsUnder(id.Slot, root.Slot)) }
	homes := map[*walker]ID{}
	for id, parts := range y.parts {
		homes[parts[0].Value.(*walker)] = id
	}
	for slot := range y.tree.Tree(root.Slot) {
		w := y.parts[ID{Slot: slot, Generation: y.tree.Generations[slot]}][0].Value.(*walker)
		line := fmt.Sprint(w.Steps, name(w.Target), name(homes[w.Leader]), w.Paint.name, name(w.Homes["first"]))
		for _, id := range w.Route {
			line += name(id)
		}
		lines = append(lines, line)
	}
	return lines
}

func (y *yard) encode(t *testing.T, format string, root ID) []byte {
	w := scenefile.Writer{Scene: y, Kinds: y.kinds, Assets: y.assets, File: scenefile.File{Format: format}}
	pieces, err := w.Encode([]ID{root})
	check(t, err)
	return slices.Concat(pieces...)
}

func (y *yard) read(format string, text []byte) (*scenefile.Reader, error) {
	r, err := scenefile.Parse("yard.json", text, format, nil)
	if err == nil {
		err = r.Check(y, y.kinds, y.assets)
	}
	return r, err
}

func build(t *testing.T, r *scenefile.Reader) (root ID) {
	objects, err := r.Build()
	check(t, err)
	return objects[0]
}

const severalBatches = 8200

func TestReferencesSurviveAFileOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	from, to := newYard(t, true), newYard(t, true)
	root := from.fill(severalBatches)
	text := from.encode(t, scenefile.SceneFormat, root)
	r, err := to.read(scenefile.SceneFormat, text)
	check(t, err)
	loaded := build(t, r)
	if !slices.Equal(from.describe(root), to.describe(loaded)) {
		t.Error("the loaded walkers differ")
	}
	if runtime.GOMAXPROCS(1); !bytes.Equal(text, to.encode(t, scenefile.SceneFormat, loaded)) {
		t.Error("one core writes another file than eight")
	}
}

func TestSpawnsAndClonesReferToThemselves(t *testing.T) {
	y := newYard(t, true)
	root := y.fill(20)
	r, err := y.read(scenefile.PrefabFormat, y.encode(t, scenefile.PrefabFormat, root))
	check(t, err)
	for i, other := range []ID{build(t, r), build(t, r), scenefile.Clone(y, y.kinds, root)} {
		if got, want := y.describe(other), y.describe(root); other == root || !slices.Equal(got, want) {
			t.Errorf("copy %d is %q, not %q", i, got, want)
		}
	}
}

func TestAToolKeepsWhatItDoesNotKnow(t *testing.T) {
	game, tool := newYard(t, true), newYard(t, false)
	text := game.encode(t, scenefile.SceneFormat, game.fill(20))
	r, err := tool.read(scenefile.SceneFormat, text)
	check(t, err)
	if again := tool.encode(t, scenefile.SceneFormat, scenefile.Clone(tool, tool.kinds, build(t, r))); !bytes.Equal(text, again) {
		t.Errorf("%s became %s", text, again)
	}
}

func TestTheFirstMistakeInALargeFileHasItsLine(t *testing.T) {
	y := newYard(t, true)
	text := string(y.encode(t, scenefile.SceneFormat, y.fill(severalBatches)))
	for _, c := range []struct{ old, wrong, cause string }{
		{`"Steps": 5000,`, `"Steps": true,`, "objects/5000/components/0/data/Steps: it must be a number"},
		{`"name": "5000",`, `"nam": "5000",`, `objects/5000/nam: there is no field "nam"`},
		{`"name": "5000",`, `"name": "5000",,`, "invalid character ','"},
		{`"name": "5000",`, `"name": "5000"],`, "invalid character ']'"},
		{`{"$paint": "made:blue"}`, `{"$paint": "made:pink"}`, "objects/4100/components/0/data/Paint: the program must first make one paint"},
		{`{"$paint": "made:blue"}`, `{"$pint": "made:blue"}`, `objects/4100/components/0/data/Paint: a reference has no field "$pint"`},
	} {
		line := 1 + strings.Count(text[:strings.Index(text, c.old)], "\n")
		spoilt := strings.Replace(strings.Replace(text, c.old, c.wrong, 1), `"Steps": 8000,`, `"Steps": [],`, 1)
		_, err := y.read(scenefile.SceneFormat, []byte(spoilt))
		if want := fmt.Sprintf("yard.json:%d: %s", line, c.cause); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("the error is %v, not %s", err, want)
		}
	}
}

func TestAFileMayBeInUTF16(t *testing.T) {
	y := newYard(t, true)
	root := y.fill(3)
	y.tree.Names[root.Slot] = "마당 🌳"
	text := bytes.ReplaceAll(y.encode(t, scenefile.PrefabFormat, root), []byte("\n"), []byte("\r\n"))
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		wide, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().Bytes(text)
		check(t, err)
		r, err := y.read(scenefile.PrefabFormat, wide)
		check(t, err)
		if got, want := y.describe(build(t, r)), y.describe(root); !slices.Equal(got, want) {
			t.Errorf("it is %q, not %q", got, want)
		}
	}
}

// heir still reads a field under the name that it once had.
type heir struct{ Target, Old ID }

func (h *heir) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	type plain heir
	err := json.UnmarshalDecode(d, (*plain)(h))
	if h.Old != (ID{}) {
		*h = heir{Target: h.Old}
	}
	return err
}

func TestAnUnmarshalMethodSeesItsHandles(t *testing.T) {
	y := newYard(t, false)
	_, err := y.kinds.Define(&scenefile.Kind{Name: "Heir", New: func() any { return new(heir) }}, scenefile.FieldOf[*heir]())
	check(t, err)
	r, err := y.read(scenefile.SceneFormat, []byte(`{"format": "madang scene", "version": 1,
		"objects": [{"id": 1, "components": [{"type": "Heir", "data": {"Old": {"$object": 1}}}]}]}`))
	check(t, err)
	root := build(t, r)
	if got := *y.parts[root][0].Value.(*heir); got != (heir{Target: root}) {
		t.Errorf("it is %+v", got)
	}
}
