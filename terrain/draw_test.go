package terrain_test

import (
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/terrain"
	"github.com/madang-engine/madang/vmath"
)

// strays counts the pixels that show ground where a ray finds none, or the reverse.
func strays(s *madang.Scene, camera *madang.Camera, picture *image.NRGBA, area image.Rectangle) (count int) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			ray := camera.Ray(vmath.V2(float32(x)+0.5, float32(y)+0.5))
			if _, hit := s.Raycast(ray, 1e4, madang.AllLayers); hit == (picture.NRGBAAt(x, y) == magenta) {
				count++
			}
		}
	}
	return count
}

// hill is a bumpy one that comes down to 0 within 20 m of its middle, so that no view sees its underside.
func hill(x, z float32) float32 {
	return (9 + waves(3*x, 3*z)) * (1 - vmath.Smoothstep(5, 20, vmath.V2(x, z).Len()))
}

func TestWhatIsDrawnIsTheCollider(t *testing.T) {
	g, s := start(t)
	land := build(t, s, terrain.Desc{Height: hill, Columns: 43, Rows: 54})
	s.Camera().Tolerance = 0
	s.Camera().LookAt(vmath.V3(5, 14, -50), vmath.V3(0, 5, 0))
	check := func(when string) {
		t.Helper()
		g.Frames(1)
		if count := strays(s, s.Camera(), g.Picture(), g.Picture().Rect); count > 3 {
			t.Errorf("%s, the picture and the collider differ in %d pixels", when, count)
		}
	}
	check("at first")
	must(t, land.Raise(terrain.Brush{Center: vmath.V3(-12, 0, 3), Radius: 6}, 30))
	check("after an edit")
	land.Object().SetTransform(vmath.Transform{Position: vmath.V3(4, -3, 9), Rotation: vmath.AxisAngle(vmath.Up, 1), Scale: vmath.V3(-1.2, 0.7, 0.8)})
	check("once it is moved, turned and mirrored")
	land.Object().SetActive(false)
	check("while it is inactive")
}

func TestEachCameraGetsItsDetail(t *testing.T) {
	g, s := start(t)
	build(t, s, terrain.Desc{Columns: 1025, Rows: 200, Height: func(x, z float32) float32 { return hill(vmath.Abs(x)-450, z) }})
	left, right := s.Camera(), s.New("other").AddCamera()
	left.Viewport, right.Viewport = madang.Rect{Width: 0.5, Height: 1}, madang.Rect{X: 0.5, Width: 0.5, Height: 1}
	right.Clear, right.Background = left.Clear, left.Background
	left.LookAt(vmath.V3(-450, 12, -20), vmath.V3(-450, 12, 0))
	right.Orthographic, right.Height = true, 20
	right.LookAt(vmath.V3(450, 60, -500), vmath.V3(450, 12, 0))
	g.Frames(1)
	for camera, area := range map[*madang.Camera]image.Rectangle{left: image.Rect(0, 0, 80, 120), right: image.Rect(80, 0, 160, 120)} {
		if count := strays(s, camera, g.Picture(), area); count > 5 {
			t.Errorf("%q differs from the full ground in %d pixels", camera.Object().Name(), count)
		}
	}
	if count := patchCount(s); count > 400 {
		t.Errorf("there are %d patches, of the 832 that full detail takes", count)
	}
}

func patchCount(s *madang.Scene) (count int) {
	parts, _ := s.Find("terrain parts")
	for _, o := range parts.Children(nil) {
		if r, _ := madang.Get[madang.Renderer](o); r.Enabled() {
			count++
		}
	}
	return count
}

func TestLevelsDoNotCrack(t *testing.T) {
	g, s := start(t)
	build(t, s, terrain.Desc{Columns: 1000, Rows: 777, Height: func(x, z float32) float32 { return 3 * waves(x, z) }})
	// From far above, with another camera close to the ground, every level is in view at once.
	s.Camera().Far = 2000
	walker := s.New("walker").AddCamera()
	walker.Viewport, walker.Priority, walker.Far = madang.Rect{Width: 0.01, Height: 0.01}, -1, 1
	for i := range 4 {
		at := vmath.V3(float32(i)*37.3-60, 25, float32(i)*-11.9)
		walker.Object().SetPosition(at)
		s.Camera().FieldOfView = 0.35
		s.Camera().LookAt(at.Add(vmath.V3(150, 800, -250)), at)
		s.Camera().Tolerance = 100
		g.Frames(1)
		if count := strays(s, s.Camera(), g.Picture(), g.Picture().Rect); count > 0 {
			t.Errorf("view %d: the background shows through %d pixels", i, count)
		}
	}
}

func TestLevelsDoNotPop(t *testing.T) {
	g, s := start(t)
	build(t, s, terrain.Desc{Columns: 257, Height: waves, Layers: primaries()})
	// A camera that stands still, and asks for little, watches the detail that another brings.
	s.Camera().FieldOfView, s.Camera().Tolerance = 0.4, 100
	s.Camera().LookAt(vmath.V3(0, 200, -300), vmath.V3(10, 0, 0))
	walker := s.New("walker").AddCamera()
	walker.Viewport, walker.Priority, walker.Far = madang.Rect{Width: 0.01, Height: 0.01}, -1, 1
	walkTo := func(x float32) (*image.NRGBA, int) {
		walker.Object().SetPosition(vmath.V3(x, 10, 3))
		g.Frames(1)
		return g.Picture(), patchCount(s)
	}
	from, to := float32(0), float32(13)
	before, count := walkTo(from)
	after, other := walkTo(to)
	if count == other || differing(before, after) < 100 {
		t.Fatalf("the walk changes %d pixels, and %d patches to %d: too little to judge by", differing(before, after), count, other)
	}
	for to-from > 0.01 { // close in on a step at which a patch is split or joined
		if picture, now := walkTo((from + to) / 2); now == count {
			from, before = (from+to)/2, picture
		} else {
			to, after = (from+to)/2, picture
		}
	}
	// Any step morphs the ground a little, which on some GPUs shows in scattered pixels.
	earlier, _ := walkTo(2*from - to)
	if changed, usual := differing(before, after), differing(earlier, before); changed > 5+2*usual {
		t.Errorf("a step of %v m changes %d pixels, and the one before it %d", to-from, changed, usual)
	}
}

func TestRulesAndPaint(t *testing.T) {
	g, s := start(t)
	layers := append(primaries(), terrain.Layer{}, terrain.Layer{}, terrain.Layer{Name: "also red", Color: vmath.RGB(1, 0, 0)})
	land := build(t, s, terrain.Desc{Columns: 121, Layers: layers, Height: func(x, _ float32) float32 { return vmath.Clamp(x+20, 0, 40) }})
	lookDown(s, 120)
	expect := func(x, z float32, hue, layer string) {
		t.Helper()
		g.Frames(1)
		if got := hueAt(s, g.Picture(), vmath.V3(x, 0, z)); got != hue || land.LayerAt(x, z) != layer {
			t.Errorf("at (%v, %v) the picture is %s and the layer %q, want %s and %q", x, z, got, land.LayerAt(x, z), hue, layer)
		}
	}
	expect(-40, 10, "green", "green")
	expect(-10, 10, "red", "red")
	expect(40, 10, "blue", "blue")

	brush := terrain.Brush{Center: vmath.V3(40, 0, 30), Radius: 8, Hardness: 0.5}
	must(t, land.Paint(brush, "green", 1))
	expect(40, 30, "green", "green")
	expect(40, -30, "blue", "blue")
	for range 300 {
		must(t, land.Paint(brush, "also red", 0.002))
	}
	expect(40, 30, "red", "also red")
	must(t, land.Paint(brush, "", 1))
	expect(40, 30, "blue", "blue")
	must(t, land.Level(brush, 0))
	expect(40, 30, "green", "green")
	land.Layers[2].Height = terrain.Below(5)
	expect(-40, 10, "blue", "blue")
}

func TestLayerAtIsWhatShows(t *testing.T) {
	g, s := start(t)
	land := build(t, s, terrain.Desc{Columns: 161, Rows: 121, Layers: primaries(), Height: terrain.Hills(3, 70, 120)})
	land.Layers[2].Height = terrain.Above(12)
	lookDown(s, 120)
	g.Frames(1)
	picture, seen, wrong := g.Picture(), map[string]int{}, 0
	for i := range 160 * 120 {
		x, z := float32(i%160)-79.5, float32(i/160)-59.5
		layer := land.LayerAt(x, z)
		if seen[layer]++; layer != hueAt(s, picture, vmath.V3(x, 0, z)) {
			wrong++
		}
	}
	if min(seen["red"], seen["green"], seen["blue"]) < 500 || wrong > 400 {
		t.Errorf("of %v, %d pixels show another layer", seen, wrong)
	}
}

func TestTiledTextures(t *testing.T) {
	g, s := start(t)
	texture := func(size int, linear bool, at func(x, y int) color.NRGBA) *madang.Texture {
		picture := image.NewNRGBA(image.Rect(0, 0, size, size))
		for i := range size * size {
			picture.SetNRGBA(i%size, i/size, at(2*(i%size)/size, 2*(i/size)/size))
		}
		made, err := s.NewTexture(picture, madang.TextureOptions{Linear: linear})
		must(t, err)
		return made
	}
	red, green, blue := color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 255, 0, 255}, color.NRGBA{0, 0, 255, 255}
	quarters := texture(32, false, func(x, y int) color.NRGBA { return [...]color.NRGBA{red, green, green, green}[2*y+x] })
	land := build(t, s, terrain.Desc{Columns: 41, Layers: []terrain.Layer{
		{Texture: quarters, Tile: 10}, {Name: "plain"}, {Name: "blue", Texture: texture(4, false, func(_, _ int) color.NRGBA { return blue })},
	}})
	must(t, land.Paint(terrain.Brush{Center: vmath.V3(12, 0, 12), Radius: 5, Hardness: 1}, "blue", 1))
	lookDown(s, 40)
	g.Frames(1)
	for at, want := range map[vmath.Vec3]string{
		{X: -17.5, Z: -2.5}: "red", {X: -7.5, Z: 7.5}: "red", {X: -12.5, Z: -2.5}: "green", {X: -17.5, Z: -7.5}: "green", {X: 12, Z: 12}: "blue",
	} {
		if got := hueAt(s, g.Picture(), at); got != want {
			t.Errorf("at %v it is %s, want %s", at, got, want)
		}
	}

	s.Sun().Shine(vmath.V3(-1, -0.5, -1))
	brightness := func(normal color.NRGBA) uint8 {
		land.Layers[0] = terrain.Layer{Color: vmath.RGB(0.3, 0.3, 0.3), NormalMap: texture(2, true, func(_, _ int) color.NRGBA { return normal })}
		g.Frames(1)
		return g.Picture().NRGBAAt(60, 60).G
	}
	flat, right, up := brightness(color.NRGBA{128, 128, 255, 255}), brightness(color.NRGBA{200, 128, 230, 255}), brightness(color.NRGBA{128, 200, 230, 255})
	if right < flat+10 || up < flat+10 {
		t.Errorf("normals that lean to the sun give %d and %d, and a flat one %d", right, up, flat)
	}
}

func TestShadowsAndFog(t *testing.T) {
	g, s := start(t)
	land := build(t, s, terrain.Desc{Columns: 65, Layers: []terrain.Layer{{Color: vmath.RGB(0.5, 0.5, 0.5)}}})
	s.Environment().Shadows, s.Environment().ShadowSize = true, 256
	s.Sun().Shine(vmath.V3(1, -1, 0))
	s.Camera().LookAt(vmath.V3(0, 25, -25), vmath.Vec3{})
	at := func(x, z float32) color.NRGBA {
		g.Frames(1)
		pixel, _ := s.Camera().ToScreen(vmath.V3(x, 0, z))
		return g.Picture().NRGBAAt(int(pixel.X), int(pixel.Y))
	}
	lit := at(7, 0)
	must(t, land.Raise(terrain.Brush{Center: vmath.V3(-5, 0, 0), Radius: 5, Hardness: 0.5}, 15))
	if shaded, beside := at(7, 0), at(7, -10); shaded.G > lit.G-30 || beside.G < lit.G-5 {
		t.Errorf("ground that was %v is %v behind a tower, and %v beside its shadow", lit, shaded, beside)
	}
	s.Environment().Fog, s.Environment().FogColor = 1, vmath.RGB(1, 0, 0)
	if fogged := at(7, 0); fogged.G > 5 {
		t.Errorf("in red fog it is %v", fogged)
	}
}

func TestItFollowsItsObjectsLayerAndSwitch(t *testing.T) {
	g, s := start(t)
	land := build(t, s, terrain.Desc{Columns: 9, Layers: primaries()})
	lookDown(s, 10)
	expect := func(when, want string) {
		t.Helper()
		g.Frames(1)
		if got := hueAt(s, g.Picture(), vmath.Vec3{}); got != want {
			t.Errorf("%s it shows %s, want %s", when, got, want)
		}
	}
	expect("at first", "green")
	land.Object().SetLayer(3)
	s.Camera().Layers = madang.Layer(3).Mask()
	expect("on the camera's layer", "green")
	land.Object().SetEnabled(land, false)
	expect("switched off", "nothing")
}

func TestTheDefaultLook(t *testing.T) {
	g := madangtest.Start(t, madang.Config{Width: 480, Height: 270}, func(s *madang.Scene) error {
		land := build(t, s, terrain.Desc{Height: terrain.Hills(1, 60, 300)})
		return land.Scatter(terrain.Grass(), terrain.Pines())
	})
	g.Frames(1)
	g.ExpectPicture("testdata/meadow.png")
}

func TestDeferredLightingKeepsTheGroundsLook(t *testing.T) {
	g := madangtest.Start(t, madang.Config{Width: 240, Height: 136}, func(*madang.Scene) error { return nil })
	s, camera := g.Scene(), g.Scene().Camera()
	land := build(t, s, terrain.Desc{Height: terrain.Hills(1, 40, 150), Columns: 257, Cell: 2})
	s.Environment().Effects = madang.Effects{Bloom: true}
	compare := func(what string) {
		t.Helper()
		var pictures [2]*image.NRGBA
		for i := range pictures {
			s.Environment().DeferredLighting = i == 1
			g.Frames(1)
			pictures[i] = g.Picture()
		}
		if count := differing(pictures[0], pictures[1]); count > len(pictures[0].Pix)/4/50 {
			t.Errorf("%s, %d pixels differ", what, count)
		}
		if !slices.ContainsFunc(s.Stats().Passes, func(p madang.PassTime) bool { return p.Name == "terrain" }) {
			t.Errorf("%s, the ground has no pass", what)
		}
	}
	camera.LookAt(vmath.V3(0, land.Height(0, -20)+2, -20), vmath.V3(0, land.Height(0, 20), 20))
	compare("from the ground")
	camera.Near = 0.01
	camera.LookAt(vmath.V3(100, 150, -300), vmath.Vec3{})
	land.Object().SetTransform(vmath.Transform{Position: vmath.V3(-150, -3, 9), Rotation: vmath.AxisAngle(vmath.Up, 1), Scale: vmath.V3(-1.2, 0.7, 0.8)})
	build(t, s, terrain.Desc{Height: terrain.Hills(2, 10, 80), Columns: 129, Layers: primaries()}).Object().SetPosition(vmath.V3(150, 30, -100))
	compare("with a second terrain and a mirrored one")
	camera.Orthographic, camera.Height, camera.Viewport = true, 200, madang.Rect{X: 0.25, Y: 0.1, Width: 0.7, Height: 0.8}
	compare("in an orthographic inset")
	if count := g.Allocations(); count != 0 {
		t.Errorf("a frame allocates %d times", count)
	}
}
