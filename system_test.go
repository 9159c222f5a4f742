package madang_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/vmath"
)

// diary is a system that lists the calls of the others.
type diary struct{ calls []string }

func write(s *madang.Scene, call string) {
	d := madang.SystemOf[diary](s)
	d.calls = append(d.calls, call)
}

type earlySystem struct{}

func (*earlySystem) Order() int                { return -1 }
func (*earlySystem) Tick(s *madang.Scene)      { write(s, "early") }
func (*earlySystem) FinalTick(s *madang.Scene) { write(s, "early final") }

type plainSystem struct{}

func (*plainSystem) Start(s *madang.Scene)     { write(s, "start") }
func (*plainSystem) FixedTick(s *madang.Scene) { write(s, "fixed") }
func (*plainSystem) Tick(s *madang.Scene)      { write(s, "plain") }
func (*plainSystem) OnDestroy(s *madang.Scene) { write(s, "end") }

type lateSystem struct{}

func (*lateSystem) Order() int           { return 1 }
func (*lateSystem) Tick(s *madang.Scene) { write(s, "late") }

type mistakenSystem struct{}

func (*mistakenSystem) Tick(madang.GameObject) {}

type (
	unitySystem    struct{}
	misspeltSystem struct{}
)

func (*unitySystem) Update(*madang.Scene)       {}
func (*misspeltSystem) Finaltick(*madang.Scene) {}

func TestASystemIsToldTheRightNames(t *testing.T) {
	_, s := startGame(t)
	expectPanic(t, "name it Tick", func() { madang.SystemOf[unitySystem](s) })
	expectPanic(t, "name it FinalTick", func() { madang.SystemOf[misspeltSystem](s) })
}

func TestSystemsRunInOrder(t *testing.T) {
	g, s := startGame(t)
	d := madang.SystemOf[diary](s)
	madang.SystemOf[lateSystem](s)
	madang.SystemOf[plainSystem](s)
	madang.SystemOf[plainSystem](s)
	madang.SystemOf[earlySystem](s)
	s.New("o").OnTick(func(madang.GameObject) { write(s, "component") })
	expectPanic(t, "method Tick", func() { madang.SystemOf[mistakenSystem](s) })
	s.Switch(plainSetup)
	g.Frames(2)
	expectEqual(t, "the calls", strings.Join(d.calls, ", "), "start, fixed, early, component, plain, late, early final, end")
	expectEqual(t, "the calls in the next scene", len(madang.SystemOf[diary](g.Scene()).calls), 0)
}

// A listener that keeps a copy of what it is told must always have the truth.
func TestTableIsToldOfEveryChange(t *testing.T) {
	g, s := startGame(t)
	type known struct {
		world  vmath.Affine
		active bool
		layer  madang.Layer
		value  int
	}
	values, copies := map[madang.GameObject]int{}, map[madang.GameObject]known{}
	table := madang.NewTable(s, func(c *madang.Changes[int]) {
		update := func(objects []madang.GameObject, change func(madang.GameObject, *known)) {
			for i, o := range objects {
				k := copies[o]
				change(o, &k)
				copies[o] = k
				expectEqual(t, "the place of an object in a list", slices.Index(objects, o), i)
			}
		}
		update(c.Moved, func(o madang.GameObject, k *known) { k.world = o.World() })
		update(c.Activated, func(o madang.GameObject, k *known) { k.active = o.Active() })
		update(c.Altered, func(o madang.GameObject, k *known) { k.layer = o.Layer() })
		for _, row := range c.Destroyed {
			expectEqual(t, "the value of a destroyed object", row.Value, copies[row.Object].value)
			delete(copies, row.Object)
		}
	})
	var objects []madang.GameObject
	rapid.Check(t, func(t *rapid.T) {
		table.Lazy = rapid.Bool().Draw(t, "lazy")
		for range 40 {
			if objects = slices.DeleteFunc(objects, func(o madang.GameObject) bool { return !o.Alive() }); len(objects) < 8 {
				objects = append(objects, s.New("o"))
			}
			o, n := rapid.SampledFrom(objects).Draw(t, "object"), rapid.IntRange(0, 9).Draw(t, "number")
			switch rapid.IntRange(0, 11).Draw(t, "action") {
			case 0, 1:
				table.Set(o, n)
				values[o], copies[o] = n, known{active: o.Active(), layer: o.Layer(), value: n}
			case 2:
				table.Remove(o)
				delete(values, o)
				delete(copies, o)
			case 3:
				o.Destroy()
			case 4:
				_ = o.SetParent(objects[n%len(objects)]) // a cycle changes nothing
			case 5:
				o.SetActive(n%2 == 0)
			case 6:
				o.SetLayer(madang.Layer(n))
			case 7:
				s.Parallel(objects[:n%len(objects)], func(i int, local *vmath.Transform) { local.Position.Y = float32(i * n) })
			case 8:
				o.World()
			case 9:
				table.Sync()
			default:
				o.SetPosition(vmath.V3(float32(n), 0, 0))
			}
		}
		if table.Lazy {
			table.Sync()
		} else {
			g.Frames(1)
		}
		maps.DeleteFunc(values, func(o madang.GameObject, _ int) bool { return !o.Alive() })
		if table.Len() != len(values) || len(copies) != len(values) {
			t.Fatalf("the table has %d objects and its listener %d, want %d", table.Len(), len(copies), len(values))
		}
		for i, o := range table.Objects(nil) {
			if want := (known{o.World(), o.Active(), o.Layer(), values[o]}); copies[o] != want || *table.Get(o) != want.value || table.Values()[i] != want.value {
				t.Fatalf("the listener has %v and the table %d, want %v", copies[o], *table.Get(o), want)
			}
		}
	})
}

func TestTableMayChangeWhileItIsWalked(t *testing.T) {
	_, s := startGame(t)
	table := madang.NewTable[int](s, nil)
	var objects []madang.GameObject
	for i := range 6 {
		objects = append(objects, s.New("o"))
		table.Set(objects[i], i)
	}
	var seen []int
	for o, value := range table.All() {
		if seen = append(seen, *value); *value == 1 {
			objects[0].Destroy()
			objects[3].Destroy()
			table.Remove(o)
			table.Set(s.New("late"), 6)
		}
	}
	expectEqual(t, "the values seen", fmt.Sprint(seen), "[0 1 2 4 5]")
	expectEqual(t, "the values left", fmt.Sprint(slices.Sorted(slices.Values(table.Values()))), "[2 4 5 6]")
	expectEqual(t, "the value of a destroyed object", table.Get(objects[0]), nil)
}

func TestTableCostsNothingForObjectsWithoutIt(t *testing.T) {
	_, s := startGame(t)
	var last madang.GameObject
	for range 200_000 {
		last = s.New("o")
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	madang.NewTable[[64]byte](s, nil).Set(last, [64]byte{})
	if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 50_000 {
		t.Errorf("one row took %d bytes", after.TotalAlloc-before.TotalAlloc)
	}
}

// beacon puts itself in a registry, and keeps its key where a copy would have it too.
type beacon struct {
	Range int
	key   int
	heard []string
}

func TestComponentKindIsToldOfAttachMoveActivationAndClone(t *testing.T) {
	g, s := startGame(t)
	registry, keys := map[int]*beacon{}, 0
	madang.DefineComponent(s, madang.ComponentKind[beacon]{
		Attach:    func(b *beacon, _ madang.GameObject) { keys++; b.key, registry[keys] = keys, b },
		Detach:    func(b *beacon, _ madang.GameObject) { delete(registry, b.key) },
		Clone:     func(b *beacon) { b.heard = []string{"clone"} },
		Moved:     func(b *beacon, o madang.GameObject) { b.heard = append(b.heard, fmt.Sprint(o.WorldPosition().X)) },
		Activated: func(b *beacon, o madang.GameObject) { b.heard = append(b.heard, fmt.Sprint(o.Active())) },
		Listed:    true,
	})
	ship, original := s.New("ship"), &beacon{}
	mast := ship.NewChild("mast")
	mast.Add(original)
	g.Frames(2)
	ship.Translate(vmath.Right)
	ship.Translate(vmath.Right)
	g.Frames(2)
	ship.SetActive(false)
	g.Frames(2)
	expectEqual(t, "what it heard", fmt.Sprint(original.heard), "[0 2 false]")

	clone := mast.Clone()
	var listed []madang.GameObject
	for o := range madang.Listed[beacon](s) {
		listed = append(listed, o)
	}
	expectEqual(t, "whether both are listed in order", slices.Equal(listed, []madang.GameObject{mast, clone}), true)
	expectEqual(t, "what the clone heard", fmt.Sprint(registry[2].heard), "[clone]")
	clone.Destroy()
	expectEqual(t, "whether the original alone is left", len(registry) == 1 && registry[1] == original, true)
	expectError(t, s.Save(filepath.Join(t.TempDir(), "scene.json")), "beacon", "registered")
}

func TestGetAndComponentsSeeEveryKind(t *testing.T) {
	g, s := startGame(t)
	o := placeMesh(s, newQuad(s), newUnlit(s, madang.Opaque, pureRed), 0, 0, 0).Object()
	o.Add(madang.Collider{Radius: 2})
	o.AddLight(madang.PointLight)
	expectEqual(t, "the types", typesOf(o.Components(nil)), "*madang.Light madang.MeshRenderer madang.Collider")
	collider, _ := madang.Get[madang.Collider](o)
	expectEqual(t, "the radius", collider.Radius, 2)
	_, found := madang.Get[interface{ SetColor(vmath.Color) }](o)
	expectEqual(t, "whether an interface finds the renderer", found, true)
	_, found = madang.Get[madang.ModelAnimator](o)
	expectEqual(t, "whether it has an animator", found, false)
	expectPanic(t, "added by value", func() { o.Add(&collider) })

	for _, c := range o.Components(nil) {
		o.SetEnabled(c, false)
		expectEqual(t, fmt.Sprintf("whether the %T is on", c), o.Enabled(c), false)
	}
	g.Frames(1)
	expectColorAt(t, g, 0, 0, 0x000000)
	expectEqual(t, "the colliders in play", len(s.OverlapSphere(nil, vmath.Vec3{}, 1, madang.AllLayers)), 0)
	for _, c := range o.Components(nil) {
		o.Remove(c)
	}
	expectEqual(t, "the types that are left", typesOf(o.Components(nil)), "")
}

func typesOf(components []madang.Component) string {
	var types []string
	for _, c := range components {
		types = append(types, fmt.Sprintf("%T", c))
	}
	return strings.Join(types, " ")
}
