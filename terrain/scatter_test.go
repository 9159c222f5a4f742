package terrain_test

import (
	"errors"
	"maps"
	"slices"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/terrain"
	"github.com/madang-engine/madang/vmath"
)

func TestScatteringByTheHundredThousand(t *testing.T) {
	_, s := start(t)
	land := build(t, s, terrain.Desc{Columns: 201, Cell: 2, Height: waves})
	land.Object().SetPosition(vmath.V3(7, 8, 9))
	tufts := terrain.Scatter{Plant: terrain.Tuft, Density: 0.625, Scale: terrain.Span{From: 1, To: 2}}
	must(t, land.Scatter(tufts))
	all := land.Scattered(nil, 0)
	if len(all) < 99_800 || len(all) > 100_200 {
		t.Errorf("there are %d, want 100,000", len(all))
	}
	for _, o := range all {
		p, size := o.WorldPosition(), o.Scale().Y
		if vmath.Abs(p.Y-land.Height(p.X, p.Z)) > 0.002 || max(vmath.Abs(p.X-7), vmath.Abs(p.Z-9)) > 200 || size < 1 || size > 2 || o.Up().Y < 0.999 {
			t.Fatalf("one stands as %+v", o.Transform())
		}
	}
}

func TestScatterRulesAndSeeds(t *testing.T) {
	_, s := start(t)
	land := build(t, s, terrain.Desc{Columns: 121, Layers: primaries(), Height: func(x, _ float32) float32 { return vmath.Clamp(x+20, 0, 40) }})
	base := terrain.Scatter{Plant: terrain.Tuft, Density: 0.2}
	for name, c := range map[string]struct {
		change   func(*terrain.Scatter)
		from, to float32
	}{
		"layer":  {func(s *terrain.Scatter) { s.Layer = "green" }, -60, -20},
		"slope":  {func(s *terrain.Scatter) { s.Slope = terrain.Above(0.4) }, -20, 20},
		"height": {func(s *terrain.Scatter) { s.Height = terrain.Span{From: 10, To: 20} }, -10, 0},
	} {
		land.Scatters = nil
		scatter := base
		c.change(&scatter)
		must(t, land.Scatter(scatter))
		all := places(land, 0)
		if want := (c.to - c.from) * 120 * base.Density; vmath.Abs(float32(len(all))-want) > want/10 {
			t.Errorf("by %s there are %d, want %v", name, len(all), want)
		}
		for p := range all {
			if p.X < c.from-1 || p.X > c.to+1 {
				t.Fatalf("by %s, one stands at %v", name, p)
			}
		}
	}
	other, clumped := base, base
	other.Seed, clumped.Clumps, land.Scatters = 5, 10, nil
	must(t, land.Scatter(base, base, other, clumped))
	if !maps.Equal(places(land, 0), places(land, 1)) || maps.Equal(places(land, 0), places(land, 2)) {
		t.Error("the places must follow the seed, and nothing else")
	}
	if share := float32(len(places(land, 3))) / float32(len(places(land, 0))); share < 0.35 || share > 0.65 {
		t.Errorf("clumps leave %v of them", share)
	}
}

func TestScatteredThingsFollowEdits(t *testing.T) {
	_, s := start(t)
	dancer, err := s.NewModel(figure.New(figure.Style{}))
	must(t, err)
	land := build(t, s, terrain.Desc{Columns: 65})
	must(t, land.Scatter(terrain.Scatter{Model: dancer, Density: 0.1, Layer: "grass", Collider: madang.Collider{Radius: 0.1}}))
	before := land.Scattered(nil, 0)
	felled := before[0].Position()
	before[0].Destroy()
	must(t, land.Raise(terrain.Brush{Radius: 100, Hardness: 1}, 2))
	for _, o := range before[1:] {
		if !o.Alive() || o.Position().Y != 2 {
			t.Fatal("one has been replaced, or left behind")
		}
	}
	if hit, _ := dropRay(s, before[1].Position().X, before[1].Position().Z); hit.Object != before[1] {
		t.Errorf("a ray at one finds %+v", hit)
	}
	all := places(land, 0)
	if felled.Y = 2; all[felled] {
		t.Error("one that was destroyed has come back")
	}
	brush := terrain.Brush{Radius: 12, Hardness: 1}
	must(t, land.Paint(brush, "dirt", 1))
	for p := range places(land, 0) {
		if vmath.V2(p.X, p.Z).Len() < 11 {
			t.Errorf("one stands on dirt at %v", p)
		}
	}
	if must(t, land.Paint(brush, "", 1)); !maps.Equal(places(land, 0), all) {
		t.Error("they have not grown back with the grass")
	}
}

func TestARangeFollowsEveryCamera(t *testing.T) {
	g, s := start(t)
	land := build(t, s, terrain.Desc{Columns: 101, Cell: 100})
	s.Camera().Object().SetPosition(vmath.V3(-4000, 2, 0))
	must(t, land.Scatter(terrain.Scatter{Plant: terrain.Tuft, Density: 4, Range: 10}))
	near := func(x float32) map[vmath.Vec3]bool {
		all := places(land, 0)
		maps.DeleteFunc(all, func(p vmath.Vec3, _ bool) bool { return p.Distance(vmath.V3(x, 2, 0)) > 10 })
		return all
	}
	first := near(-4000)
	s.Camera().Object().SetPosition(vmath.V3(0, 2, 0))
	s.New("other").AddCamera().Object().SetPosition(vmath.V3(3000, 2, 0))
	g.Frames(1)
	const want = 1206 // in a circle of 9.8 m
	for _, got := range []int{len(first), len(near(0)), len(near(3000))} {
		if got < want-40 || got > want+40 {
			t.Errorf("%d are in range of a camera, want %d", got, want)
		}
	}
	if all := len(places(land, 0)); len(near(-4000)) > 0 || all > 8*want {
		t.Errorf("there are %d, and %d where a camera was", all, len(near(-4000)))
	}
	s.Camera().Object().SetPosition(vmath.V3(-4000, 2, 0))
	if g.Frames(1); !maps.Equal(near(-4000), first) {
		t.Error("others have grown while the camera was away")
	}
}

func TestGrassSways(t *testing.T) {
	g, s := start(t)
	land := build(t, s, terrain.Desc{Columns: 5})
	s.Camera().LookAt(vmath.V3(0, 0.5, -3), vmath.Vec3{})
	change := func() int {
		g.Frames(1)
		before := g.Picture()
		g.Skip(0.7)
		return differing(before, g.Picture())
	}
	bare := change()
	must(t, land.Scatter(terrain.Grass()))
	if grown := change(); bare > 0 || grown < 500 {
		t.Errorf("%d pixels of bare ground move, and %d of grass", bare, grown)
	}
}

func TestBadScatters(t *testing.T) {
	_, s := start(t)
	land := build(t, s, terrain.Desc{})
	for name, change := range map[string]func(*terrain.Scatter){
		"nothing":        func(s *terrain.Scatter) { s.Plant = "" },
		"no material":    func(c *terrain.Scatter) { c.Plant, c.Mesh = "", s.Cube() },
		"no density":     func(s *terrain.Scatter) { s.Density = 0 },
		"a NaN density":  func(s *terrain.Scatter) { s.Density = nan },
		"too many":       func(s *terrain.Scatter) { s.Density = 100 },
		"no such layer":  func(s *terrain.Scatter) { s.Layer = "moss" },
		"no size":        func(s *terrain.Scatter) { s.Scale = terrain.Below(2) },
		"a bad range":    func(s *terrain.Scatter) { s.Range = -1 },
		"a bad collider": func(s *terrain.Scatter) { s.Collider.Radius = 0 },
	} {
		bad := terrain.Pines()
		change(&bad)
		if err := land.Scatter(terrain.Grass(), bad); !errors.Is(err, terrain.ErrScatter) || len(land.Scatters) > 0 {
			t.Errorf("%s: got %v, and %d scatters", name, err, len(land.Scatters))
		}
	}
}

func TestChangingTheListKeepsWhatHasNotChanged(t *testing.T) {
	g, s := start(t)
	land := build(t, s, terrain.Desc{Columns: 17})
	var objects [3][]madang.GameObject
	for i := range objects {
		must(t, land.Scatter(terrain.Scatter{Plant: terrain.Tuft, Density: 0.1, Seed: uint64(i)}))
		objects[i] = land.Scattered(nil, i)
	}
	land.Scatters = []terrain.Scatter{land.Scatters[2], land.Scatters[0]}
	g.Frames(1)
	if !slices.Equal(land.Scattered(nil, 0), objects[2]) || !slices.Equal(land.Scattered(nil, 1), objects[0]) {
		t.Error("those that are still listed have other objects")
	}
	if slices.ContainsFunc(objects[1], madang.GameObject.Alive) {
		t.Error("the one that was taken out still has objects")
	}
}
