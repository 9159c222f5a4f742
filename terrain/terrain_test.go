package terrain_test

import (
	"errors"
	"image"
	"image/color"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/terrain"
	"github.com/madang-engine/madang/vmath"
)

var nan = float32(math.NaN())

func TestHeightsOfAFunction(t *testing.T) {
	_, s := start(t)
	land := build(t, s, terrain.Desc{Height: waves, Columns: 21, Rows: 40, Cell: 0.5})
	if size := land.Bounds().Size(); size.X != 10 || size.Z != 19.5 {
		t.Errorf("its size is %v", size)
	}
	for _, at := range []vmath.Vec2{{X: -5, Y: -9.75}, {X: 5, Y: 9.75}, {X: 1.5, Y: 0.25}} {
		if got, want := land.Height(at.X, at.Y), waves(at.X, at.Y); vmath.Abs(got-want) > 0.001 {
			t.Errorf("the height at %v is %v, want %v", at, got, want)
		}
	}
	if got, want := land.Height(1e9, nan), land.Height(5, -9.75); got != want && got != land.Height(-5, -9.75) {
		t.Errorf("far outside, the height is %v, want a corner's", got)
	}
	if got, want := land.Height(99, 0.25), land.Height(5, 0.25); got != want {
		t.Errorf("beyond the edge the height is %v, want %v", got, want)
	}
}

func TestHeightsOfAnImage(t *testing.T) {
	_, s := start(t)
	bounds := image.Rect(10, 20, 15, 23)
	deep, shallow, paletted := image.NewGray16(bounds), image.NewGray(bounds), image.NewPaletted(bounds, color.Palette{color.Black, color.White})
	deep.SetGray16(14, 20, color.Gray16{Y: 300}) // between two steps of 8 bits
	shallow.SetGray(14, 20, color.Gray{Y: 51})
	paletted.SetColorIndex(14, 20, 1)
	for picture, want := range map[image.Image]float32{deep: 0.4578, shallow: 20, paletted: 100, struct{ image.Image }{deep}: 0.4578} {
		land := build(t, s, terrain.Desc{Image: picture, Relief: 100, Cell: 2})
		if got := land.Height(4, 2); vmath.Abs(got-want) > 0.001 || land.Height(4, -2) != 0 || land.Height(-4, 2) != 0 {
			t.Errorf("%T: the top right corner is %v high, want %v and the others 0", picture, got, want)
		}
	}
}

func TestQueriesMatchTheColliderWhereverItIs(t *testing.T) {
	_, s := start(t)
	land := build(t, s, terrain.Desc{Height: waves, Columns: 50, Rows: 37, Cell: 1.5})
	rapid.Check(t, func(t *rapid.T) {
		number := func(name string, from, to float32) float32 { return rapid.Float32Range(from, to).Draw(t, name) }
		o := land.Object()
		o.SetPosition(vmath.V3(number("x", -99, 99), number("y", -99, 99), number("z", -99, 99)))
		o.SetEuler(vmath.V3(number("tilt", 0, 0.1), number("turn", -4, 4), 0))
		o.SetScale(vmath.V3(number("width", 1, 2), number("relief", 0.5, 2), number("depth", 1, 2)))
		at := o.World().Point(vmath.V3(number("u", -30, 30)+0.013, 0, number("v", -20, 20)+0.027))
		hit, found := dropRay(s, at.X, at.Z)
		if height := land.Height(at.X, at.Z); !found || hit.Object != o || vmath.Abs(hit.Point.Y-height) > 0.002 {
			t.Fatalf("the height is %v, and a ray finds %+v", height, hit)
		}
		if normal := land.Normal(at.X, at.Z); normal.Distance(hit.Normal) > 0.002 && normal == land.Normal(at.X+0.001, at.Z-0.002) && normal == land.Normal(at.X-0.001, at.Z+0.002) {
			t.Fatalf("the normal is %v, and a ray finds %v", normal, hit.Normal)
		}
	})
}

func TestQueriesInsideParallel(t *testing.T) {
	_, s := start(t)
	land := build(t, s, terrain.Desc{Height: waves, Columns: 65})
	land.Object().SetPosition(vmath.V3(0, 5, 0))
	crowd := make([]madang.GameObject, 2000)
	for i := range crowd {
		crowd[i] = s.New("walker")
	}
	s.Parallel(crowd, func(i int, local *vmath.Transform) {
		x, z := float32(i%50-25), float32(i/50-20)
		if land.LayerAt(x, z) != "" && land.Normal(x, z).Y > 0 {
			local.Position = vmath.V3(x, land.Height(x, z), z)
		}
	})
	for _, o := range crowd {
		if p := o.Position(); vmath.Abs(p.Y-5-waves(p.X, p.Z)) > 0.001 {
			t.Fatalf("one stands at %v", p)
		}
	}
	before := land.Height(0, 0)
	defer func() {
		if recover() == nil || land.Height(0, 0) != before {
			t.Error("an edit inside Parallel must panic, and change nothing")
		}
	}()
	s.Parallel(crowd[:1], func(int, *vmath.Transform) { _ = land.Raise(terrain.Brush{Radius: 3}, 1) })
}

func TestBadDescriptions(t *testing.T) {
	_, s := start(t)
	picture, o := image.NewGray(image.Rect(0, 0, 4, 4)), s.New("land")
	layers := func(l ...terrain.Layer) terrain.Desc { return terrain.Desc{Layers: l} }
	for name, c := range map[string]struct {
		desc terrain.Desc
		want error
	}{
		"one sample":       {terrain.Desc{Columns: 1}, terrain.ErrSize},
		"too many":         {terrain.Desc{Rows: 4098}, terrain.ErrSize},
		"a negative cell":  {terrain.Desc{Cell: -1}, terrain.ErrSize},
		"a NaN cell":       {terrain.Desc{Cell: nan}, terrain.ErrSize},
		"an empty image":   {terrain.Desc{Image: &image.Gray{}, Relief: 1}, terrain.ErrSize},
		"an endless image": {terrain.Desc{Image: image.White, Relief: 1}, terrain.ErrSize},
		"two sources":      {terrain.Desc{Image: picture, Relief: 1, Height: waves}, terrain.ErrSize},
		"no relief":        {terrain.Desc{Image: picture}, terrain.ErrHeight},
		"a NaN relief":     {terrain.Desc{Image: picture, Relief: nan}, terrain.ErrHeight},
		"a pole":           {terrain.Desc{Columns: 5, Height: func(x, _ float32) float32 { return 1 / x }}, terrain.ErrHeight},
		"hills of no size": {terrain.Desc{Columns: 5, Height: terrain.Hills(1, 1, 0)}, terrain.ErrHeight},
		"nine layers":      {layers(make([]terrain.Layer, 9)...), terrain.ErrLayer},
		"namesakes":        {layers(terrain.Layer{Name: "a"}, terrain.Layer{Name: "a"}), terrain.ErrLayer},
		"degrees":          {layers(terrain.Layer{}, terrain.Layer{Slope: terrain.Above(30)}), terrain.ErrLayer},
		"an open span":     {layers(terrain.Layer{}, terrain.Layer{Height: terrain.Span{From: 30}}), terrain.ErrLayer},
		"a NaN colour":     {layers(terrain.Layer{Color: vmath.RGB(nan, 0, 0)}), terrain.ErrLayer},
	} {
		if _, err := terrain.New(o, c.desc); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
	if len(o.Components(nil)) > 0 || len(o.Children(nil)) > 0 {
		t.Error("a refusal has left something on the object")
	}
	o.SetCollider(madang.Collider{Radius: 1})
	if _, err := terrain.New(o, terrain.Desc{}); !errors.Is(err, terrain.ErrTaken) {
		t.Errorf("beside a collider: got %v", err)
	}
}

func TestABadFieldEndsTheGame(t *testing.T) {
	g, s := start(t)
	build(t, s, terrain.Desc{Columns: 9}).Layers[1].Tile = -1
	if err := g.Step(0.1); !errors.Is(err, terrain.ErrLayer) {
		t.Errorf("got %v", err)
	}
}

func TestItLeavesNothingBehind(t *testing.T) {
	g, s := start(t)
	cycle := func() (objects int, memory any) {
		land := build(t, s, terrain.Desc{Columns: 300})
		must(t, land.Scatter(terrain.Pines()))
		must(t, land.Paint(terrain.Brush{Radius: 5}, "rock", 1))
		g.Frames(1)
		o := land.Object()
		o.Remove(land)
		if _, solid := dropRay(s, 0, 0); solid || len(o.Children(nil)) > 0 {
			t.Error("its collider or its parts are still there")
		}
		o.Destroy()
		g.Frames(6)
		return s.Len(), s.Stats().GPUMemory
	}
	objects, memory := cycle()
	if objectsNow, memoryNow := cycle(); objectsNow != objects || memoryNow != memory {
		t.Errorf("%d objects and %v bytes have become %d and %v", objects, memory, objectsNow, memoryNow)
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	g, s := start(t)
	s.Camera().Viewport = madang.Rect{Width: 0.1, Height: 0.1}
	land, grass := build(t, s, terrain.Desc{Height: waves, Columns: 129}), terrain.Grass()
	grass.Range, grass.Density = 10, 2
	must(t, land.Scatter(grass))
	frame := 0
	s.Camera().Object().OnTick(func(o madang.GameObject) {
		frame++
		o.SetPosition(vmath.V3(float32(frame%8*8-30), 5, 0))
		brush := terrain.Brush{Center: o.Position(), Radius: 4}
		s.Fail(land.Level(brush, 1))
		s.Fail(land.Paint(brush, "dirt", 1))
	})
	g.Frames(24)
	if count := g.Allocations(); count != 0 {
		t.Errorf("a frame that moves the camera, digs and paints allocates %d times", count)
	}
}
