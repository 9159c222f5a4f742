package madang_test

import (
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/vmath"
)

// These tests change the scene from the hooks and the loops that the engine is in the middle of.

// onlyOne destroys the object of each copy after the first.
type onlyOne struct{ Level int }

// mayfly is a stored component that does the same.
type mayfly struct{}

func TestAttachMayDestroyWhatIsBeingMade(t *testing.T) {
	g, s, dir := saveStart(t)
	var doomed func(madang.GameObject, any) bool
	attach := func(o madang.GameObject, c any) {
		if doomed != nil && doomed(o, c) {
			o.Destroy()
		}
	}
	flies := madang.NewTable[bool](s, nil)
	madang.DefineComponent(s, madang.ComponentKind[onlyOne]{Name: "onlyOne", Attach: func(c *onlyOne, o madang.GameObject) { attach(o, c) }})
	madang.DefineComponent(s, madang.ComponentKind[mayfly]{
		Name:   "mayfly",
		Attach: func(c *mayfly, o madang.GameObject) { flies.Set(o, false); attach(o, c) },
		Detach: func(_ *mayfly, o madang.GameObject) { flies.Remove(o) },
		Store: &madang.Store[mayfly]{
			Read:       func(o madang.GameObject) (mayfly, bool) { return mayfly{}, flies.Get(o) != nil },
			Enabled:    func(o madang.GameObject) bool { return *flies.Get(o) },
			SetEnabled: func(o madang.GameObject, on bool) { *flies.Get(o) = on },
		},
	})
	o := s.New("original")
	bearer := o.Animate(must(s.LoadModel("sign.glb")))
	o.Add(&onlyOne{})
	o.Add(&saveGuard{Post: o})
	o.Add(mayfly{})
	prop := s.New("prop")
	prop.SetCollider(madang.Collider{Radius: 1})
	check(bearer.Attach(prop, bearer.Model().Data().Nodes[0].Name))
	check(o.SavePrefab(dir.path("prefab.json")))
	check(s.Save(dir.path("scene.json")))
	prefab, count := must(s.LoadPrefab("prefab.json")), s.Len()

	for _, stored := range []bool{false, true} {
		doomed = func(_ madang.GameObject, c any) bool {
			_, is := c.(*mayfly)
			return is == stored
		}
		expectEqual(t, "the clone is alive", o.Clone().Alive(), false)
		expectEqual(t, "the spawn is alive", prefab.Spawn().Alive(), false)
		expectEqual(t, "the objects", s.Len(), count)
	}
	for _, stored := range []bool{false, true} {
		doomed = func(_ madang.GameObject, c any) bool {
			_, is := c.(*mayfly)
			return is == stored
		}
		check(s.Restore(dir.path("scene.json")))
		expectEqual(t, "the objects after a load", s.Len(), count-2)
	}
	g.Frames(1)
}

func TestListedLoopMayDestroyOthers(t *testing.T) {
	_, s := startGame(t)
	madang.DefineComponent(s, madang.ComponentKind[onlyOne]{Listed: true})
	for range 3 {
		parent := s.New("parent")
		parent.Add(&onlyOne{})
		parent.NewChild("child").Add(&onlyOne{})
		parent.NewChild("child").Add(&onlyOne{})
	}
	turns := 0
	for o := range madang.Listed[onlyOne](s) {
		if turns++; turns > 9 {
			t.Fatal("the loop goes on to the components that it adds")
		}
		o.Add(&onlyOne{})
		o.Remove(present(madang.Get[*onlyOne](o)))
	}
	expectEqual(t, "the turns", turns, 9)
	turns = 0
	for o := range madang.Listed[onlyOne](s) {
		expectEqual(t, "the object", o.Name(), "parent")
		o.Destroy()
		turns++
	}
	expectEqual(t, "the turns", turns, 3)
}

func present[T any](value T, found bool) T {
	if !found {
		panic("it is not there")
	}
	return value
}

// A listener that first heard of a change inside Parallel could not answer it.
func TestParallelWaitsForWhatListenersChange(t *testing.T) {
	_, s := startGame(t)
	victim, mover := s.New("victim"), s.New("mover")
	first := madang.NewTable(s, func(c *madang.Changes[int]) {
		for range c.Destroyed {
			s.New("wreck")
		}
	})
	second := madang.NewTable(s, func(*madang.Changes[int]) { victim.Destroy() })
	first.Set(victim, 0)
	second.Set(mover, 0)
	s.Parallel([]madang.GameObject{mover}, func(int, *vmath.Transform) { first.Sync() })
	present(s.Find("wreck"))
}

func TestParallelRefusesAnotherListedObject(t *testing.T) {
	_, s := startGame(t)
	objects := []madang.GameObject{s.New("a"), s.New("b")}
	for _, o := range objects {
		o.RenderMesh(s.Cube(), nil)
		o.SetCollider(madang.Collider{Radius: 1})
	}
	for _, change := range []func(madang.GameObject){
		func(o madang.GameObject) { present(madang.Get[madang.Renderer](o)).SetColor(vmath.Color{}) },
		func(o madang.GameObject) { o.Move(vmath.Up, madang.Footing{}) },
	} {
		for _, own := range []int{1, 0} {
			expectPanic(t, "only its own object", func() {
				s.Parallel(objects, func(i int, _ *vmath.Transform) {
					if i == own {
						change(objects[1-own])
					}
				})
			})
		}
	}
}

func TestTheSceneGoesOnAfterAPanicInParallel(t *testing.T) {
	g, s := startGame(t)
	objects := make([]madang.GameObject, 2000)
	for i := range objects {
		objects[i] = s.New("")
	}
	expectPanic(t, "slip", func() {
		s.Parallel(objects, func(i int, local *vmath.Transform) {
			if local.Position.X = 1; i%700 == 699 {
				panic("slip")
			}
		})
	})
	s.Parallel(objects, func(_ int, local *vmath.Transform) { local.Position.Y = 2 })
	g.Frames(1)
	for _, o := range objects {
		expectEqual(t, "the place in the world", o.WorldPosition(), vmath.V3(o.Position().X, 2, 0))
	}
}

func TestATableOfAnEndedSceneNamesTheMistake(t *testing.T) {
	g, s := startGame(t)
	table := madang.NewTable[int](s, nil)
	table.Set(s.New(""), 1)
	s.Switch(plainSetup)
	g.Frames(1)
	expectPanic(t, "has ended", func() { table.Objects(nil) })
	expectPanic(t, "has ended", func() { table.All()(func(madang.GameObject, *int) bool { return true }) })
}

func TestCollidersThatComeAndGoInOneFrameTakeNoRoom(t *testing.T) {
	_, s := startGame(t)
	for range 1000 {
		o := s.New("")
		if o.SetCollider(madang.Collider{Radius: 1}); s.Colliders().ID(o) > 100 {
			t.Fatalf("the only collider has the number %d", s.Colliders().ID(o))
		}
		o.Destroy()
	}
}
