package madang_test

import (
	"fmt"
	"image"
	"slices"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/internal/race"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/ui"
	"github.com/madang-engine/madang/vmath"
)

// interfaceStage shows ten metres in 100 pixels, with a white cube of 2 m in the middle. Its Tick calls *draw.
func interfaceStage(t *testing.T, draw *func(*madang.Scene)) *madangtest.Game {
	return madangtest.Start(t, madang.Config{Width: 100, Height: 100}, func(s *madang.Scene) error {
		s.Environment().AntiAliasing = false
		camera := s.Camera()
		camera.Clear, camera.Orthographic = madang.ClearToColor, true
		camera.LookAt(vmath.V3(0, 0, -10), vmath.Vec3{})
		cube, err := s.NewMesh("cube", gfx.CubeGeometry[madang.Vertex](2))
		if err != nil {
			return err
		}
		o := s.New("cube")
		o.RenderMesh(cube, s.NewMaterial("white", s.Unlit(madang.Opaque)))
		o.OnTick(func(madang.GameObject) { (*draw)(s) })
		return nil
	})
}

// interfaceInk returns the bounds of the pixels that are pure green.
func interfaceInk(picture *image.NRGBA) (box image.Rectangle) {
	for i := 0; i < len(picture.Pix); i += 4 {
		if x, y := i%picture.Stride/4, i/picture.Stride; picture.Pix[i] < 9 && picture.Pix[i+1] > 246 {
			box = box.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return box
}

func TestGizmos(t *testing.T) {
	draw := func(*madang.Scene) {}
	g := interfaceStage(t, &draw)
	g.Scene().Camera().Layers = madang.AllLayers.Without(3)
	g.Frames(1)
	bare := g.Scene().Stats().Draws
	draw = func(s *madang.Scene) {
		pen := s.Gizmos(pureRed)
		pen.Line(vmath.V3(-4, 0.45, 5), vmath.V3(4, 0.45, 5))
		pen.OnTop = true
		pen.Line(vmath.V3(-4, -0.45, 5), vmath.V3(4, -0.45, 5))
		pen.Layer = 3
		pen.Line(vmath.V3(-4, 2.95, 0), vmath.V3(4, 2.95, 0))
	}
	g.Frames(1)
	g.ExpectColor(20, 45, 0xff0000)
	g.ExpectColor(50, 45, 0xffffff)
	g.ExpectColor(50, 54, 0xff0000)
	g.ExpectColor(50, 20, 0)
	if draws := g.Scene().Stats().Draws - bare; draws != 1 {
		t.Errorf("%d draws", draws)
	}
	for want, shape := range map[image.Rectangle]func(madang.Gizmos){
		image.Rect(30, 20, 70, 80): func(pen madang.Gizmos) { pen.Box(vmath.BoxAround(vmath.Vec3{}, vmath.V3(2, 3, 1))) },
		image.Rect(40, 30, 80, 70): func(pen madang.Gizmos) { pen.Sphere(vmath.V3(1, 0, -5), 2) },
		image.Rect(10, 30, 90, 70): func(pen madang.Gizmos) { pen.Capsule(vmath.V3(-2, 0, 0), vmath.V3(2, 0, 0), 2) },
	} {
		draw = func(s *madang.Scene) { shape(s.Gizmos(pureGreen)) }
		g.Frames(1)
		if got := interfaceInk(g.Picture()); !got.In(want.Inset(-1)) || !want.Inset(1).In(got) {
			t.Errorf("a shape covers %v, not %v", got, want)
		}
	}
	g.ExpectColor(20, 54, 0)
}

func TestSpriteOfANilTexture(t *testing.T) {
	_, s := startGame(t)
	var missing *madang.Texture
	expectPanic(t, "texture is nil", func() { s.Canvas().Sprite(s.Canvas().Screen(), ui.Sprite{Texture: missing}) })
}

func TestBillboards(t *testing.T) {
	var draw func(*madang.Scene)
	g := interfaceStage(t, &draw)
	picture := image.NewGray(image.Rect(0, 0, 2, 1))
	picture.Pix = []byte{255, 255}
	white := must(g.Scene().NewTexture(picture, madang.TextureOptions{}))
	board := func(color vmath.Color, x, y, z float32) madang.Billboard {
		return madang.Billboard{Sprite: ui.Sprite{Texture: white, Color: color}, Position: vmath.V3(x, y, z), Size: vmath.V2(2, 0)}
	}
	draw = func(s *madang.Scene) {
		s.DrawBillboard(board(pureRed, -3, 3, -2))
		s.DrawBillboard(board(pureGreen, -3, 3, 2)) // later, but behind
		s.DrawBillboard(board(pureRed, 1, 0.5, 5))
		marker, spark, hidden := board(pureRed, 1, -0.5, 5), board(pureRed, 3, 3, 0), board(pureRed, 3, -3, 0)
		marker.OnTop, spark.Additive, hidden.Layer = true, true, 3
		for _, b := range [...]madang.Billboard{marker, spark, hidden, board(pureGreen, 3, 3, 1)} {
			s.DrawBillboard(b)
		}
	}
	g.Scene().Camera().Layers = madang.AllLayers.Without(3)
	g.Frames(1)
	for at, rgb := range map[image.Point]uint32{
		{20, 20}: 0xff0000, {55, 45}: 0xffffff, {65, 45}: 0xff0000, {55, 55}: 0xff0000, {80, 20}: 0xffff00, {80, 80}: 0,
	} {
		g.ExpectColor(at.X, at.Y, rgb)
	}
	if garbage := g.Allocations(); garbage > 0 {
		t.Errorf("%d allocations in a frame", garbage)
	}

	g.Scene().Camera().LookAt(vmath.V3(10, 5, 0), vmath.V3(0, 5, 0))
	draw = func(s *madang.Scene) { s.DrawBillboard(board(pureGreen, 0, 5, 0)) }
	g.Frames(1)
	if got := interfaceInk(g.Picture()); got != image.Rect(40, 45, 60, 55) {
		t.Errorf("from the side it covers %v", got)
	}

	// A camera leaves out a billboard of its own target.
	mirror := must(g.Scene().NewRenderTexture(4, 4))
	second := g.Scene().New("second").AddCamera()
	second.Target, second.Priority, second.Clear, second.Background = mirror, -1, madang.ClearToColor, pureRed
	draw = func(s *madang.Scene) {
		s.DrawBillboard(madang.Billboard{Sprite: ui.Sprite{Texture: mirror}, Position: vmath.V3(0, 5, 0), Size: vmath.V2(2, 2)})
	}
	g.Frames(1)
	g.ExpectColor(50, 50, 0xff0000)
}

func overlayGame(tb testing.TB) *madangtest.Game {
	return madangtest.Start(tb, madang.Config{Width: 624, Height: 560}, func(s *madang.Scene) error {
		s.Environment().AntiAliasing = false
		s.Camera().Clear = madang.ClearToColor
		return nil
	})
}

// overlayRow returns a pixel on a row of the tree.
func overlayRow(row int) vmath.Vec2 { return vmath.V2(450, float32(44+16*row)) }

func TestOverlayOpensAndCloses(t *testing.T) {
	g := overlayGame(t)
	g.Frames(1)
	s, closed := g.Scene(), g.Scene().Stats()
	g.Tap(input.F3)
	g.ExpectColor(12, 200, 0x10141f)
	if open := s.Stats(); open.Draws != closed.Draws+1 {
		t.Errorf("open, it has %+v", open)
	}
	g.Until(1, func() bool { return !slices.Equal(s.Stats().Passes, closed.Passes) })
	s.Switch(func(*madang.Scene) error { return nil })
	g.Frames(2)
	if s = g.Scene(); !s.Overlay().Open {
		t.Error("it closed with the scene")
	}
	s.Camera().Clear = madang.ClearToColor
	g.Tap(input.F3)
	g.ExpectColor(12, 200, 0)
	s.Overlay().NoKey = true
	g.Tap(input.F3)
	g.ExpectColor(12, 200, 0)
}

func TestOverlayTree(t *testing.T) {
	g := madangtest.Start(t, madang.Config{Width: 312, Height: 400}, func(*madang.Scene) error { return nil })
	s, overlay := g.Scene(), g.Scene().Overlay()
	hero := s.New("hero")
	hero.NewChild("sword").NewChild("gem")
	hero.NewChild("shield")
	var last madang.GameObject
	for i := range 1000 {
		last = s.New(fmt.Sprint(i))
		last.SetLayer(5)
	}
	click := func(row int) { g.Click(overlayRow(row).Scale(0.5)) }
	expect := func(name string) {
		t.Helper()
		if !overlay.Selected.Alive() || overlay.Selected.Name() != name {
			t.Fatalf("%s is not selected", name)
		}
	}
	first, _ := s.Find("0")
	for _, root := range s.Roots(nil, 0) {
		if root != hero {
			root.Destroy()
		}
	}
	overlay.Open = true
	click(1)
	expect("0")
	click(0)
	click(0) // expands
	click(2)
	expect("shield")
	for _, step := range []struct {
		key  input.Key
		want string
	}{
		{input.PageUp, "sword"}, {input.End, "sword"}, {input.PageDown, "gem"}, {input.PageDown, "shield"}, {input.PageDown, "0"},
		{input.PageUp, "shield"}, {input.PageUp, "gem"},
	} {
		g.Tap(step.key)
		expect(step.want)
	}
	g.Send(input.WheelEvent(0, -2))
	click(0)
	expect("2")
	overlay.Selected.Destroy()
	first.Destroy()
	click(0)
	expect("3")
	overlay.Selected = last
	g.Frames(1)
	click(0)
	expect("981")
}

type overlayHero struct {
	Health int
	Target madang.GameObject
	Home   vmath.Vec3
	Self   *overlayHero
	Any    fmt.Stringer
	Items  map[string]int
	secret int
}

func TestOverlayShowsLiveFields(t *testing.T) {
	g := overlayGame(t)
	hero, o := &overlayHero{}, g.Scene().New("hero")
	hero.Self, hero.Target = hero, o
	o.Add(hero)
	o.Add(new(int))
	*g.Scene().Overlay() = madang.Overlay{Open: true, Selected: o}
	look := func() image.Image {
		g.Frames(2)
		return g.Picture().SubImage(image.Rect(316, 262, 624, 560))
	}
	before := look()
	if hero.secret++; madangtest.Difference(look(), before, 1) != 0 {
		t.Error("an unexported field shows")
	}
	if hero.Health++; madangtest.Difference(look(), before, 1) == 0 {
		t.Error("an exported field does not show")
	}
}

func TestOverlayKeepsTheMouseFromButtons(t *testing.T) {
	g, clicks := overlayGame(t), 0
	s := g.Scene()
	s.New("menu").OnTick(func(madang.GameObject) {
		if s.Canvas().Button(s.Canvas().Screen(), "") {
			clicks++
		}
	})
	s.Overlay().Open = true
	g.Frames(1)
	g.Click(vmath.V2(100, 100))
	if g.Click(vmath.V2(500, 550)); clicks != 1 {
		t.Errorf("%d clicks", clicks)
	}
}

// BenchmarkOverlay reports the CPU time of the interface pass.
func BenchmarkOverlay(b *testing.B) {
	for _, count := range []int{20, 1_000_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			g := overlayGame(b)
			s := g.Scene()
			s.Reserve(count)
			for range count {
				s.Overlay().Selected = s.New("enemy")
			}
			s.Overlay().Open = true
			g.Frames(30)
			b.ReportAllocs()
			var seconds float64
			for b.Loop() {
				g.Frames(1)
				passes := s.Stats().Passes
				seconds += passes[len(passes)-1].CPU.Seconds()
			}
			b.ReportMetric(seconds*1e6/float64(b.N), "µs/overlay")
		})
	}
}

func TestOverlayOfEveryKindAllocatesNothing(t *testing.T) {
	g, s, _ := saveStart(t)
	o, sign := s.New("all"), must(s.LoadModel("sign.glb"))
	body := o.Animate(sign)
	body.Play("Slide")
	body.SetHidden("Flag", true)
	body.SetMaterial(0, nil)
	o.SetCollider(madang.Collider{Radius: 1})
	o.AddLight(madang.PointLight)
	o.Add(&saveGuard{Health: 1000, Post: o, Body: body, Horse: sign})
	s.Overlay().Open, s.Overlay().Selected = true, o
	g.Frames(10)
	for range 100 { // a frame whose times bring a new glyph is not a steady one
		if testing.AllocsPerRun(1, func() { check(g.Step(0)) }) == 0 {
			return
		}
	}
	if !race.Enabled() {
		t.Error("every frame allocates")
	}
}
