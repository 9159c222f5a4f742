package nav_test

import (
	"bytes"
	"flag"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/collide"
	"github.com/madang-engine/madang/internal/storeys"
	"github.com/madang-engine/madang/nav"
	"github.com/madang-engine/madang/vmath"
)

func TestGroundKeepsToItsSettings(t *testing.T) {
	ramp := func(degrees float32) func(*stage) {
		return func(st *stage) {
			angle := vmath.Radians(degrees)
			st.box(v3(0, 1, 5), v3(20, 2, 10))
			o := st.box(v3(0, 2, 0), v3(20, 0.01, 8))
			o.SetEuler(v3(-angle, 0, 0))
			o.Translate(o.Forward().Scale(-4))
		}
	}
	step := func(height float32) func(*stage) {
		return func(st *stage) { st.box(v3(0, height/2, 5), v3(20, height, 10)) }
	}
	door := func(width, height float32) func(*stage) {
		return func(st *stage) {
			st.wall(-10, 0.07)
			st.wall(0.07+width, 10)
			st.box(v3(0, height+1, 0), v3(20, 2, 0.5))
		}
	}
	for name, c := range map[string]struct {
		build    func(*stage)
		settings nav.Settings
		y        float32
		passes   bool
	}{
		"step":           {step(0.4), nav.Settings{}, 0.4, true},
		"high step":      {step(0.45), nav.Settings{}, 0.45, false},
		"long legs":      {step(0.7), nav.Settings{Step: 0.8}, 0.7, true},
		"slope":          {ramp(45), nav.Settings{}, 2, true},
		"steep slope":    {ramp(50), nav.Settings{}, 2, false},
		"climber":        {ramp(55), nav.Settings{Slope: 1}, 2, true},
		"door":           {door(0.9, 1.85), nav.Settings{}, 0, true},
		"narrow door":    {door(0.55, 2), nav.Settings{}, 0, false},
		"low door":       {door(2, 1.7), nav.Settings{}, 0, false},
		"mouse hole":     {door(0.5, 1), nav.Settings{Radius: 0.15}, 0, true},
		"ignored layer":  {func(st *stage) { st.wall(-10, 10).SetLayer(3) }, nav.Settings{Ignore: madang.Layer(3).Mask()}, 0, true},
		"inactive wall":  {func(st *stage) { st.wall(-10, 10).SetActive(false) }, nav.Settings{}, 0, true},
		"agent's shield": {func(st *stage) { st.must(st.wall(-10, 10).SetParent(st.agent(v3(0, 0, 0), nav.Walker{}).Object())) }, nav.Settings{}, 0, true},
		"trigger":        {func(st *stage) { st.wall(-10, 10).SetCollider(madang.Collider{Radius: 30, Trigger: true}) }, nav.Settings{}, 0, true},
		"fallen capsule": {func(st *stage) {
			o := st.wall(-10, 10)
			o.SetCollider(madang.Collider{Shape: madang.CapsuleShape, Radius: 0.5, Height: 30})
			o.SetEuler(v3(0, 0, math.Pi/2))
		}, nav.Settings{}, 0, false},
	} {
		t.Run(name, func(t *testing.T) {
			st := field(t, 20)
			c.build(st)
			st.must(st.Bake(c.settings))
			from, to := v3(-3, 0, -8), v3(3, c.y, 6)
			path, found := st.Path(nil, from, to)
			st.expect(found == c.passes && st.Reachable(from, to) == c.passes, "found is %v, with %v", found, path)
			a := st.agent(from, nav.Walker{Radius: c.settings.Radius})
			if a.GoTo(to); c.passes {
				st.until(nav.Arrived, 25, one(a))
				st.expect(at(a).Distance(to) < 0.2, "it stops at %v", at(a))
			} else {
				st.until(nav.NoWay, 1, one(a))
			}
		})
	}
}

func TestCrowdClimbsABuilding(t *testing.T) {
	st := empty(t)
	st.mesh(storeys.Triangles(1))
	st.bake()
	tour := storeys.Tour()
	bottom, top := tour[0], tour[len(tour)-1]
	var agents []nav.Agent
	dice := rand.New(rand.NewPCG(1, 1))
	for i := range 40 { // half go up and half go down
		from, to := bottom, top
		if i%2 == 0 {
			from, to = to, from
		}
		start, _ := st.RandomPoint(dice, from, 2.5)
		agents = append(agents, st.agent(start, nav.Walker{}))
		agents[i].GoTo(to)
	}
	st.until(nav.Arrived, 200, agents, st.lawful(agents))
	for i, a := range agents {
		st.expect(at(a).Distance(a.Walker().Order.Point) < 5, "agent %d has settled at %v", i, at(a))
	}
}

// Among boxes at any angle, every path can be walked, and an agent gets wherever there is one.
func TestAnyWayThatExistsIsWalked(t *testing.T) {
	st := field(t, 24)
	if checks := flag.Lookup("rapid.checks"); checks.Value.String() == checks.DefValue {
		defer func() { st.must(flag.Set(checks.Name, checks.DefValue)) }()
		st.must(flag.Set(checks.Name, "12"))
	}
	rapid.Check(t, func(t *rapid.T) {
		dice := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		between := func(low, high float32) float32 { return vmath.Lerp(low, high, dice.Float32()) }
		anywhere := func() vmath.Vec3 { return v3(between(-12, 12), 0, between(-12, 12)) }
		st.run(0.1) // which takes the last try's objects away
		for range 30 {
			o := st.box(anywhere(), v3(between(0.05, 8), 30, between(0.05, 1)))
			o.SetEuler(v3(0, between(0, 7), 0))
			defer o.Destroy()
		}
		st.bake()
		from, _ := st.Nearest(anywhere(), 10)
		to, _ := st.Nearest(anywhere(), 10)
		path, found := st.Path(nil, from, to)
		if found != st.Reachable(from, to) {
			t.Fatalf("from %v to %v, Path says %v and Reachable does not", from, to, found)
		}
		var length float32
		for i := 1; i < len(path); i++ {
			if end, arrived := st.Walk(path[i-1], path[i]); !arrived {
				t.Fatalf("leg %d of %v ends at %v", i, path, end)
			}
			length += path[i].Distance(path[i-1])
		}
		a := st.agent(from, nav.Walker{Speed: 3})
		defer a.Object().Destroy()
		a.GoTo(to)
		for i := 0; i < int(10*length)+20 && a.Status() != nav.Arrived; i++ {
			st.run(0.1)
		}
		if arrived := a.Status() == nav.Arrived && at(a).Distance(to) < 0.5; arrived != found {
			t.Fatalf("the agent is %v at %v, on the way %v", a.Status(), at(a), path)
		}
	})
}

func TestGateClosesAndOpens(t *testing.T) {
	st := field(t, 40)
	st.wall(-20, -2)
	st.wall(2, 14)
	st.wall(17, 20)
	gate, postern := st.wall(-2, 2), st.wall(14, 17)
	gate.SetActive(false)
	postern.Translate(v3(0, 5, 0))
	agents := st.bake().army(20, 5, v3(0, 0, -14))
	send(agents, v3(0, 0, 12))
	st.run(2)
	gate.SetActive(true)
	st.expect(st.Baking(), "the change has gone unnoticed")
	st.until(nav.Arrived, 60, agents, st.lawful(agents))
	st.expect(at(agents[0]).Z > 5 && !st.Baking(), "the first is at %v", at(agents[0]))

	postern.Translate(v3(0, -5, 0))
	send(agents, v3(0, 0, -12))
	st.until(nav.NoWay, 2, agents)
	gate.Destroy()
	st.until(nav.Arrived, 40, agents)
}

func TestGroundGrowsAndWallsPushAgentsOut(t *testing.T) {
	st := field(t, 10).bake()
	a := st.agent(v3(0, 0, 0.2), nav.Walker{})
	st.run(0.5)
	st.box(v3(0, 5, 0), v3(2, 10, 2))
	st.box(v3(30, -0.5, 0), v3(52, 1, 4))
	st.run(2)
	st.expect(at(a).Z > 1.25 && at(a).Y == 0, "under a new tower it is at %v", at(a))
	a.GoTo(v3(50, 0, 0))
	st.until(nav.Arrived, 45, one(a), st.lawful(one(a)))
}

func TestTerrainIsDug(t *testing.T) {
	st := empty(t)
	land, err := collide.NewHeightField(21, 21, make([]float32, 21*21))
	st.must(err)
	st.s.SetGeometry("land", land)
	st.s.New("land").SetCollider(madang.Collider{Shape: madang.GeometryShape, Geometry: "land"})
	st.expect(st.bake().Reachable(v3(10, 0, 2), v3(10, 0, 18)), "flat land cannot be crossed")
	st.must(land.Edit(image.Rect(0, 10, 21, 11), func(int, int, float32) float32 { return -3 }))
	st.s.GeometryEdited("land", vmath.Box{Min: v3(0, -3, 9), Max: v3(20, 0, 11)})
	st.run(1)
	st.expect(!st.Reachable(v3(10, 0, 2), v3(10, 0, 18)), "a moat can be crossed")
}

func TestAreasHaveCosts(t *testing.T) {
	st := field(t, 40)
	swamp := st.s.New("swamp")
	swamp.Add(nav.Area{Size: v3(10, 2, 10), Cost: 10})
	from, to := v3(0, 0, -10), v3(1, 0, 10)
	a := st.bake().agent(from, nav.Walker{})
	a.GoTo(to)
	st.until(nav.Arrived, 30, one(a), func() { st.expect(at(a).Abs().Largest() > 4.5, "it wades at %v", at(a)) })
	path, _ := st.Path(nil, from, to)
	st.expect(len(path) > 2, "the path is %v", path)
	swamp.Translate(v3(12, 0, 0))
	st.run(1)
	path, _ = st.Path(nil, from, to)
	st.expect(len(path) == 2, "with the swamp gone the path is %v", path)
}

func TestLinks(t *testing.T) {
	st := field(t, 30)
	st.box(v3(0, 2, 10), v3(30, 4, 10))
	below, above := v3(-8, 0, -5), v3(8, 4, 10)
	jump := st.s.New("jump")
	jump.SetPosition(v3(0, 4, 5.5))
	jump.Add(nav.Link{To: v3(0, -4, -2), OneWay: true})
	st.bake()
	st.expect(st.Reachable(above, below) && !st.Reachable(below, above), "a jump must lead down and not up")
	climbers := st.army(12, 4, below)
	send(climbers, above)
	st.until(nav.NoWay, 2, climbers)

	jump.Add(nav.Link{To: v3(0, -4, -1)})
	st.until(nav.Arrived, 50, climbers)
	path, found := st.Path(nil, below, above)
	st.expect(found && at(climbers[0]).Y == 4, "the first is at %v, and the path is %v", at(climbers[0]), path)
	jump.Destroy()
	st.run(0.3)
	st.expect(!st.Reachable(above, below), "the ladder outlasts its object")
}

func TestQueries(t *testing.T) {
	st := field(t, 20)
	_, found := st.Path(nil, v3(0, 0, 0), v3(1, 0, 0))
	st.expect(!found, "there is a path before there is ground")
	st.wall(-10, 10)
	st.bake()
	edge, found := st.Nearest(v3(15, 0, 5), float32(math.Inf(1)))
	st.expect(found && edge.Distance(v3(9.7, 0, 5)) < 0.2, "the nearest is %v", edge)
	_, found = st.Nearest(v3(15, 0, 5), 4)
	st.expect(!found, "Nearest looks too far")
	end, arrived := st.Walk(v3(0, 0, -5), v3(0, 0, 5))
	st.expect(!arrived && end.Z < -0.55 && end.Z > -0.8, "a walk into a wall ends at %v", end)

	objects, points := make([]madang.GameObject, 600), make([]vmath.Vec3, 600)
	for i := range objects {
		objects[i] = st.s.New("asker")
	}
	st.s.Parallel(objects, func(i int, _ *vmath.Transform) {
		p, _ := st.RandomPoint(rand.New(rand.NewPCG(uint64(i), 0)), v3(0, 0, 3), 6)
		if path, found := st.Path(nil, v3(5, 0, 5), p); found {
			points[i] = path[len(path)-1]
		}
	})
	bounds := vmath.EmptyBox
	for _, p := range points {
		st.expect(p.Z > 0.5 && p.Distance(v3(0, 0, 3)) <= 6, "%v is not a point within reach", p)
		bounds = bounds.Include(p)
	}
	st.expect(bounds.Size().X > 11 && bounds.Size().Z > 7.5, "the points fill only %v", bounds)
}

func TestBakeInBackgroundMissesNothing(t *testing.T) {
	st := field(t, 60)
	a := st.agent(v3(0, 0, -5), nav.Walker{})
	a.GoTo(v3(0, 0, 5))
	st.must(st.BakeInBackground(nav.Settings{}))
	wall := st.wall(-30, 30)
	for st.Baking() {
		st.run(0.1)
	}
	st.until(nav.NoWay, 1, one(a))
	wall.Destroy()
	st.until(nav.Arrived, 12, one(a))
}

func TestSavedGround(t *testing.T) {
	first := field(t, 40)
	first.expect(first.WriteGround(new(bytes.Buffer)) != nil, "no ground can be saved")
	first.wall(-20, 15)
	first.must(first.Bake(nav.Settings{Radius: 0.5}))
	var file bytes.Buffer
	first.must(first.WriteGround(&file))
	want, _ := first.Path(nil, v3(0, 0, -5), v3(0, 0, 5))

	st := field(t, 40)
	st.wall(-20, 15)
	flipped := bytes.Clone(file.Bytes())
	flipped[len(flipped)-6] ^= 1
	for _, bad := range [][]byte{nil, []byte("glTF"), file.Bytes()[:file.Len()/2], flipped} {
		st.expect(st.ReadGround(bytes.NewReader(bad)) != nil, "a damaged file of %d bytes is read", len(bad))
	}
	st.must(st.ReadGround(bytes.NewReader(file.Bytes())))
	got, _ := st.Path(nil, v3(0, 0, -5), v3(0, 0, 5))
	st.expect(len(got) > 2 && slices.Equal(got, want), "the path is %v, and was %v", got, want)

	st.wall(15, 20)
	st.must(st.ReadGround(&file))
	st.expect(!st.Reachable(v3(0, 0, -5), v3(0, 0, 5)), "a stale file hides a new wall")
}

func TestBadSettings(t *testing.T) {
	st := field(t, 20).bake()
	nan := float32(math.NaN())
	for says, s := range map[string]nav.Settings{"Radius": {Radius: -1}, "Height": {Height: nan}, "Step": {Step: 2}, "Slope": {Slope: 45}} {
		err := st.Bake(s)
		st.expect(err != nil && strings.Contains(err.Error(), says), "%+v gives %v", s, err)
	}
	st.box(v3(0, -3, 0), v3(1e5, 1, 1e5))
	err := st.Bake(nav.Settings{})
	st.expect(err != nil && strings.Contains(err.Error(), "Bounds"), "an endless sea gives %v", err)
	st.run(0.5)
	st.expect(st.Reachable(v3(0, 0, 0), v3(5, 0, 5)), "an error has lost the ground")
	st.must(st.Bake(nav.Settings{Bounds: vmath.BoxAround(v3(0, 0, 0), v3(10, 0, 10))}))
}

func TestEndsLieOnTheLargestPiece(t *testing.T) {
	st := empty(t)
	_, _, err := st.Ends()
	st.expect(err != nil, "a scene with no ground has ends")
	_, _, err = st.bake().Ends()
	st.expect(err != nil, "an empty ground has ends")

	st.box(v3(-60, -0.5, 0), v3(8, 1, 8))
	st.box(v3(0, -0.5, 0), v3(40, 1, 6))
	st.box(v3(0, 9.5, 0), v3(1.5, 1, 90))
	start, goal, err := st.bake().Ends()
	st.must(err)
	st.expect(start.Distance(goal) > 34 && start.Y < 1 && st.Reachable(start, goal), "the ends are %v and %v", start, goal)
}
