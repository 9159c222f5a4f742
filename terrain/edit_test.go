package terrain_test

import (
	"errors"
	"maps"
	"path/filepath"
	"testing"

	"pgregory.net/rapid"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/terrain"
	"github.com/madang-engine/madang/vmath"
)

func TestBrushes(t *testing.T) {
	_, s := start(t)
	land := build(t, s, terrain.Desc{Columns: 65})
	land.Object().SetTransform(vmath.Transform{Position: vmath.V3(100, 10, 0), Rotation: vmath.NoRotation, Scale: vmath.V3(2, 4, 2)})
	var heard []vmath.Box
	s.Colliders().Watch(func(change madang.ColliderChange) {
		if !change.Edited.Empty() {
			heard = append(heard, change.Edited)
		}
	})
	expect := func(x, want float32) {
		t.Helper()
		if hit, _ := dropRay(s, x, 0); vmath.Abs(land.Height(x, 0)-want) > 0.002 || vmath.Abs(hit.Point.Y-want) > 0.002 {
			t.Errorf("at %v the height is %v and a ray finds %v, want %v", x, land.Height(x, 0), hit.Point.Y, want)
		}
	}
	brush := terrain.Brush{Center: vmath.V3(110, 0, 0), Radius: 8, Hardness: 0.5}
	must(t, land.Raise(brush, -6))
	expect(110, 4)
	expect(114, 4)
	expect(116, 7)
	expect(118, 10)
	if len(heard) != 1 || heard[0].Min.X > 102 || heard[0].Max.X < 118 || heard[0].Size().X > 25 || heard[0].Min.Y > 4 || heard[0].Max.Y < 10 {
		t.Errorf("a watcher has heard of %v", heard)
	}
	must(t, land.Level(brush, 50))
	expect(108, 50)
	must(t, land.Sculpt(terrain.Brush{Radius: 1e30, Hardness: 1}, func(x, _, _ float32) float32 { return land.Height(x-20, 0) }))
	expect(128, 50)
	expect(148, 10)
	must(t, land.Raise(terrain.Brush{Center: vmath.V3(-1e30, 0, 0), Radius: 5}, 1))
}

func TestBadEditsChangeNothing(t *testing.T) {
	_, s := start(t)
	land, good := build(t, s, terrain.Desc{Columns: 17}), terrain.Brush{Radius: 5}
	halfBad := func(_, z, _ float32) float32 { return vmath.Sqrt(1 - z) }
	for name, c := range map[string]struct{ got, want error }{
		"no radius":      {land.Raise(terrain.Brush{}, 1), terrain.ErrBrush},
		"a NaN centre":   {land.Raise(terrain.Brush{Center: vmath.V3(nan, 0, 0), Radius: 1}, 1), terrain.ErrBrush},
		"too hard":       {land.Level(terrain.Brush{Radius: 1, Hardness: 2}, 1), terrain.ErrBrush},
		"a NaN height":   {land.Sculpt(good, halfBad), terrain.ErrHeight},
		"too high":       {land.Raise(good, 1e20), terrain.ErrHeight},
		"no such layer":  {land.Paint(good, "lava", 1), terrain.ErrLayer},
		"too much paint": {land.Paint(good, "rock", 2), terrain.ErrBrush},
	} {
		if !errors.Is(c.got, c.want) {
			t.Errorf("%s: got %v, want %v", name, c.got, c.want)
		}
	}
	if land.Bounds().Size().Y != 0 || land.LayerAt(0, 0) != "grass" {
		t.Error("the ground has changed")
	}
}

// A copy is made from the whole grid at once, so it shows what each edit should have brought up to date.
func TestEditedGroundEqualsItsCopies(t *testing.T) {
	g, s := start(t)
	land := build(t, s, terrain.Desc{Columns: 150, Rows: 91, Height: terrain.Hills(1, 10, 60)})
	cubes := terrain.Scatter{Mesh: s.Cube(), Material: s.NewMaterial("cube", s.Lit(madang.Opaque)), Density: 0.2, Layer: "grass", Lean: 1}
	must(t, land.Scatter(cubes))
	s.Camera().LookAt(vmath.V3(0, 170, -170), vmath.Vec3{}) // far enough for mipmaps
	edit := rapid.Custom(func(t *rapid.T) func() error {
		number := func(name string, from, to int) float32 { return float32(rapid.IntRange(from, to).Draw(t, name)) }
		brush := terrain.Brush{Center: vmath.V3(number("x", -80, 80), 0, number("z", -50, 50)), Radius: number("radius", 1, 20), Hardness: 0.5}
		if layer := rapid.SampledFrom([]string{"", "grass", "rock", "raise", "raise"}).Draw(t, "layer"); layer != "raise" {
			return func() error { return land.Paint(brush, layer, 0.9) }
		}
		metres := number("metres", -9, 9)
		return func() error { return land.Raise(brush, metres) }
	})
	for seed := range 60 {
		must(t, edit.Example(seed)())
	}
	land.Scattered(nil, 0)[7].Destroy()
	g.Frames(1)
	picture, scattered, heights := g.Picture(), places(land, 0), heightsOf(land)
	expect := func(name string, copied *terrain.Terrain) {
		t.Helper()
		g.Frames(1)
		if count := differing(picture, g.Picture()); count > 2 { // a GPU may draw two things at one depth in either order
			t.Errorf("%s: %d pixels differ", name, count)
		}
		if got := places(copied, 0); !maps.Equal(got, scattered) {
			t.Errorf("%s: %d things are scattered, and not the same %d", name, len(got), len(scattered))
		}
		if heightsOf(copied) != heights {
			t.Errorf("%s: the heights differ", name)
		}
		if hit, _ := dropRay(s, 1, 2); hit.Object != copied.Object() || vmath.Abs(hit.Point.Y-copied.Height(1, 2)) > 0.001 {
			t.Errorf("%s: a ray finds %+v", name, hit)
		}
	}

	objects := s.Len()
	clone, _ := madang.Get[*terrain.Terrain](land.Object().Clone())
	must(t, land.Raise(terrain.Brush{Radius: 30}, 5))
	must(t, land.Paint(terrain.Brush{Radius: 30}, "dirt", 1))
	land.Object().Destroy()
	expect("a clone", clone)
	if s.Len() > objects {
		t.Errorf("%d objects have become %d", objects, s.Len())
	}

	path := filepath.Join(t.TempDir(), "scene.json")
	must(t, s.Save(path))
	must(t, clone.Raise(terrain.Brush{Radius: 30}, 5))
	must(t, s.Restore(path))
	expect("a restored one", find(t, s))

	g, s = start(t)
	must(t, s.Restore(path))
	expect("one in another game", find(t, s))

	must(t, find(t, s).Object().SavePrefab(path))
	find(t, s).Object().Destroy()
	prefab, err := s.LoadPrefab(path)
	must(t, err)
	prefab.Spawn()
	expect("a spawned one", find(t, s))
}

func heightsOf(land *terrain.Terrain) (heights [150 * 91]float32) {
	for i := range heights {
		heights[i] = land.Height(float32(i%150)-74.5, float32(i/150-45))
	}
	return heights
}

func find(t *testing.T, s *madang.Scene) *terrain.Terrain {
	t.Helper()
	for _, land := range madang.Listed[terrain.Terrain](s) {
		return land
	}
	t.Fatal("there is no terrain")
	return nil
}
