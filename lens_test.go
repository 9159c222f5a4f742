package madang_test

import (
	"bytes"
	"image"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/ui"
	"github.com/madang-engine/madang/vmath"
)

func TestMagnifyKeepsToTheWindow(t *testing.T) {
	g, s := startGame(t)
	target := placeMesh(s, s.Cube(), s.NewMaterial("white", s.Unlit(madang.Opaque)), 2, 2, 0).Object()
	target.SetScale(vmath.V3(2.2, 2.2, 1)) // its edges lie within the large pixels
	target.SetCollider(madang.Collider{Shape: madang.BoxShape, Size: vmath.One})
	paths := [2]string{filepath.Join(t.TempDir(), "plain.json"), filepath.Join(t.TempDir(), "magnified.json")}
	check(s.Save(paths[0]))
	g.Frames(1)
	sharp, ray := g.Picture(), s.Camera().Ray(vmath.V2(48, 16))

	s.Camera().Magnify(gameSide / 4)
	check(s.Save(paths[1]))
	if !bytes.Equal(must(os.ReadFile(paths[0])), must(os.ReadFile(paths[1]))) {
		t.Error("Magnify changes the file")
	}
	for range 2 {
		g.Frames(2)
		expectColorAt(t, g, 2, 2, 0xffffff)
		expectColorAt(t, g, -2, -2, 0)
		if bytes.Equal(g.Picture().Pix, sharp.Pix) {
			t.Error("the picture is not magnified")
		}
		pixel, _ := s.Camera().ToScreen(vmath.V3(2, 2, 0))
		expectNear(t, "ToScreen", vmath.V3(pixel.X, pixel.Y, 0), vmath.V3(48, 16, 0))
		expectNear(t, "Ray", s.Camera().Ray(vmath.V2(48, 16)).Origin, ray.Origin)
		if _, found := s.Camera().Pick(vmath.V2(48, 16), madang.AllLayers); !found {
			t.Error("Pick misses")
		}
		check(s.Restore(paths[0]))
	}

	// A call in every frame costs nothing, and later cameras and the canvas lie on top, sharp.
	inset := frontCamera(s.New("inset").AddCamera())
	inset.Viewport, inset.Background, inset.Layers = madang.Rect{Width: 5.0 / gameSide, Height: 0.5}, pureBlue, madang.NoLayers
	caller := s.New("caller")
	caller.OnTick(func(madang.GameObject) {
		s.Camera().Magnify(gameSide / 4)
		s.Canvas().Fill(ui.Rect{X: 41, Y: 41, Width: 1, Height: 1}, pureGreen)
	})
	expectEqual(t, "the garbage of a frame", g.Allocations(), 0)
	for at, rgb := range map[image.Point]uint32{{4, 9}: 0x0000ff, {5, 9}: 0, {41, 41}: 0x00ff00, {42, 41}: 0, {48, 16}: 0xffffff} {
		g.ExpectColor(at.X, at.Y, rgb)
	}
	caller.Destroy()
	inset.Object().Destroy()
	s.Camera().Magnify(0)
	if g.Frames(1); !bytes.Equal(g.Picture().Pix, sharp.Pix) {
		t.Error("Magnify(0) does not bring the sharp picture back")
	}
}

func TestAnEndlessFarGivesTheSamePicture(t *testing.T) {
	g := madangtest.Start(t, madang.Config{Width: 96, Height: 64}, func(s *madang.Scene) error {
		grey := s.NewMaterial("grey", s.Lit(madang.Opaque))
		for i := range 200 {
			placeMesh(s, s.Sphere(), grey, float32(i%20-10), 1, float32(i/20*3))
		}
		placeMesh(s, s.Plane(), grey, 0, 0, 0).Object().SetScale(vmath.V3(60, 1, 60))
		lamp := s.New("lamp")
		lamp.SetPosition(vmath.V3(0, 1, -2))
		lamp.AddLight(madang.PointLight).Color = pureRed
		s.New("moon").AddLight(madang.DirectionalLight).Color = pureBlue
		s.Camera().LookAt(vmath.V3(0, 4, -8), vmath.Up)
		return nil
	})
	s := g.Scene()
	for _, orthographic := range []bool{false, true} {
		s.Camera().Orthographic, s.Camera().Far = orthographic, 1000
		g.Frames(1)
		want := g.Picture()
		for _, far := range []float32{1e20, math.MaxFloat32, float32(math.Inf(1))} {
			s.Camera().Far = far
			if g.Frames(2); madangtest.Difference(g.Picture(), want, 1) > 0.003 {
				t.Errorf("a Far of %v changes %v of the picture (orthographic: %v)", far, madangtest.Difference(g.Picture(), want, 1), orthographic)
			}
		}
	}
}

func TestASenselessCameraIsNamed(t *testing.T) {
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	for _, test := range []struct {
		words string
		spoil func(*madang.Camera)
	}{
		{"finite position", func(c *madang.Camera) { c.Object().SetPosition(vmath.V3(0, nan, 0)) }},
		{"finite position", func(c *madang.Camera) { c.Object().SetPosition(vmath.V3(inf, 0, 0)) }},
		{"finite position", func(c *madang.Camera) { c.Object().SetEuler(vmath.V3(nan, 0, 0)) }},
		{"finite position", func(c *madang.Camera) { c.LookAt(vmath.One, vmath.V3(nan, 0, 0)) }},
		{"Near < Far", func(c *madang.Camera) { c.Far = nan }},
		{"Near < Far", func(c *madang.Camera) { c.Near = -inf }},
		{"positive Height", func(c *madang.Camera) { c.Height = inf }},
		{"Tolerance", func(c *madang.Camera) { c.Tolerance = nan }},
		{"fractions", func(c *madang.Camera) { c.Viewport = madang.Rect{X: 10, Y: 10, Width: 32, Height: 32} }},
		{"fractions", func(c *madang.Camera) { c.Viewport = madang.Rect{Y: 32, Width: 64, Height: 32} }},
		{"fractions", func(c *madang.Camera) { c.Viewport.X = nan }},
	} {
		g, s := startGame(t)
		test.spoil(s.Camera())
		expectPanic(t, test.words, func() { g.Frames(1) })
	}
	g, s := startGame(t)
	placeMesh(s, s.Cube(), newUnlit(s, madang.Opaque, pureRed), 0, 0, 0)
	s.Camera().Object().SetScale(vmath.Vec3{})
	s.New("slid away").AddCamera().Viewport.X = 1
	g.Frames(1)
	expectColorAt(t, g, 0, 0, 0xff0000)
}

func TestBillboardsFadeInFog(t *testing.T) {
	g := madangtest.Start(t, madang.Config{Width: 32, Height: 32}, func(*madang.Scene) error { return nil })
	s := g.Scene()
	white := ui.Sprite{Texture: must(s.NewTexture(solidPicture(0xffffff, 1), madang.TextureOptions{})), Color: pureRed}
	var board madang.Billboard
	s.New("").OnTick(func(madang.GameObject) { s.DrawBillboard(board) })
	s.Environment().Fog = 0.1
	middle := func(b madang.Billboard, away float32) vmath.Vec3 {
		board = b
		board.Position, board.Size = vmath.V3(0, 1, away-10), vmath.V2(away/4, away/4)
		g.Frames(1)
		c := g.Picture().NRGBAAt(16, 15)
		return vmath.V3(float32(c.R), float32(c.G), float32(c.B))
	}
	fog, red := middle(madang.Billboard{}, -5), vmath.V3(255, 0, 0)
	expectWithin(t, "a billboard deep in fog", middle(madang.Billboard{Sprite: white}, 200), fog, 3)
	expectWithin(t, "a spark deep in fog", middle(madang.Billboard{Sprite: white, Additive: true}, 200), fog, 3)
	expectWithin(t, "a marker on top", middle(madang.Billboard{Sprite: white, OnTop: true}, 200), red, 3)
	expectWithin(t, "a moon", middle(madang.Billboard{Sprite: white, NoFog: true}, 200), red, 3)
	if half := middle(madang.Billboard{Sprite: white}, 7); half.Y < fog.Y/2 || half.Y > fog.Y-20 {
		t.Errorf("half way into fog of %v it is %v", fog, half)
	}
}
