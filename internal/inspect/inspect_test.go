package inspect

import (
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/internal/race"
	"github.com/madang-engine/madang/internal/world"
	"github.com/madang-engine/madang/ui"
	"github.com/madang-engine/madang/vmath"
)

type crate struct {
	Weight float32
	Label  string
	Size   vmath.Vec3
	Owner  world.ID
	Next   *crate
	Items  []int
	hidden int
}

// yard is the least that is a scene. Each object has the same crate.
type yard struct {
	tree  world.World
	crate crate
}

func newYard() *yard {
	y := &yard{}
	y.tree.Start(nil)
	return y
}

func (y *yard) add(name string, parent uint32) uint32 {
	y.tree.Reserve(1)
	slot := y.tree.New(name)
	if parent != 0 {
		y.tree.Move(slot, parent)
	}
	return slot
}

func (y *yard) World() *world.World                 { return &y.tree }
func (y *yard) Labels(world.ID) (tag, layer string) { return "cargo", "Default" }

func (y *yard) Components(components []Component, _ world.ID) []Component {
	plain := Component{Type: reflect.TypeFor[crate](), Value: &y.crate}
	described := plain
	described.Inspect = func(c any, show func(string, any)) { show("hidden", &c.(*crate).hidden) }
	return append(components, plain, described)
}

func (y *yard) NameOf(v reflect.Value) (string, bool) {
	if v.Type() != reflect.TypeFor[world.ID]() {
		return "", false
	}
	return y.tree.Names[v.Field(0).Uint()], true
}

func TestAnOpenTreeListsEveryObjectInOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		y := newYard()
		tree := Tree{world: &y.tree, expanded: map[world.ID]bool{}}
		slots := []uint32{0}
		for range rapid.IntRange(1, 30).Draw(t, "count") {
			slot := y.add("", rapid.SampledFrom(slots).Draw(t, "parent"))
			y.tree.SetLayer(slot, rapid.SampledFrom([]uint8{0, 5, world.LayerCount - 1}).Draw(t, "layer"))
			slots, tree.expanded[y.tree.ID(slot)] = append(slots, slot), true
		}
		var all []world.ID
		for slot := range y.tree.All() {
			all = append(all, y.tree.ID(slot))
		}
		count, first := min(5, len(all)), 0
		for _, scroll := range rapid.SliceOf(rapid.IntRange(-12, 12)).Draw(t, "scrolls") {
			first = min(max(first+scroll, 0), len(all)-count)
			if tree.update(5, scroll, world.ID{}); !slices.Equal(tree.rows, all[first:first+count]) {
				t.Fatalf("from row %d of %v, it lists %v", first, all, tree.rows)
			}
		}
	})
}

func TestValuesTakeOneLine(t *testing.T) {
	y := newYard()
	y.crate = crate{Weight: 2, Label: "tea", Owner: y.tree.ID(y.add("Ann", 0)), Items: make([]int, 1000)}
	y.crate.Next = &y.crate
	got := string(appendValue(nil, y, reflect.ValueOf(y.crate), 3))
	if want := `2.00,  "tea",  0.00,  0.00,  0.00,  Ann,  *inspect.crate,  1000 items`; got != want {
		t.Errorf("it is %s, not %s", got, want)
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	y, overlay, pen := newYard(), &Overlay{}, Pen{Canvas: ui.NewCanvas(), Input: &input.State{}}
	selected := y.tree.ID(y.add("crate", y.add("ship", 0)))
	frame := &Frame{Milliseconds: 16, Passes: []Pass{{Name: "opaque"}}}
	draw := func() {
		y.crate.hidden += 1000
		pen.Begin(ui.Frame{Width: 800, Height: 600, Scale: 1, Input: pen.Input})
		overlay.Draw(pen, y, frame, &selected)
	}
	for range 200 {
		draw()
	}
	if count := testing.AllocsPerRun(100, draw); count != 0 && !race.Enabled() || len(overlay.Tree.rows) != 2 || overlay.Object.height < 15*rowHeight {
		t.Errorf("%d rows and %v points of values take %v allocations", len(overlay.Tree.rows), overlay.Object.height, count)
	}
}
