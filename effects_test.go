package madang_test

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/vmath"
)

// greenAt returns the green byte of the pixel that shows a point.
func (f field) greenAt(picture *image.NRGBA, point vmath.Vec3) int {
	pixel, _ := f.scene.Camera().ToScreen(point)
	return int(picture.NRGBAAt(int(pixel.X), int(pixel.Y)).G)
}

func TestOcclusionDarkensOnlyLitCorners(t *testing.T) {
	f := startField(t, 65, 63)
	f.scene.Sun().Intensity = 0
	f.box(vmath.V3(-2, 2, 2.5), vmath.V3(4, 4, 1), vmath.White)
	unlit := placeMesh(f.scene, f.scene.Cube(), newUnlit(f.scene, madang.Opaque, vmath.RGB(0.2, 0.2, 0.2)), 2, 0.5, 2.5)
	unlit.Object().SetScale(vmath.V3(2, 1, 1))
	camera := f.scene.Camera()
	camera.LookAt(vmath.V3(0, 3, -4), vmath.V3(0, 0.5, 2))
	for _, camera.Orthographic = range []bool{false, true} {
		camera.Height = 8
		plain, dark := f.again(madang.Effects{}), f.again(madang.Effects{AmbientOcclusion: true})
		lost := func(x, y, z float32) int {
			return f.greenAt(plain, vmath.V3(x, y, z)) - f.greenAt(dark, vmath.V3(x, y, z))
		}
		if corner := lost(-2, 0.3, 2); corner < 8 {
			t.Errorf("the foot of a wall loses %d steps", corner)
		}
		if open, top, kept := lost(0, 0, -1), lost(-2, 3.2, 2), lost(2, 0.3, 2); max(open, top, kept) > 1 {
			t.Errorf("open ground loses %d steps, the wall's top %d and an unlit box %d", open, top, kept)
		}
	}
}

func TestOcclusionEndsAtOneDistanceForAnySize(t *testing.T) {
	for _, height := range []int{360, 1440} {
		f := startField(t, 8, height)
		f.box(vmath.V3(0, 50, 5), vmath.V3(50, 100, 10), vmath.Hex(0x808080))
		for away, darkens := range map[float32]bool{50: true, 250: false} {
			f.scene.Camera().LookAt(vmath.V3(0, 0.7*away, -0.7*away), vmath.Vec3{})
			got, plain := f.again(madang.Effects{AmbientOcclusion: true}), f.again(madang.Effects{Bloom: true})
			if _, most := stepsApart(got, plain, got.Rect); most > 2 != darkens {
				t.Errorf("from %v m and at %d lines, a corner loses %v steps", away, height, most)
			}
		}
	}
}

func TestOnlyWhatIsAboveWhiteGlows(t *testing.T) {
	f := startField(t, 64, 64)
	f.scene.Sun().Intensity, f.scene.Camera().Clear = 0, madang.ClearToColor
	lamp := f.scene.NewMaterial("lamp", f.scene.Lit(madang.Opaque))
	placeMesh(f.scene, f.scene.Cube(), lamp, 0, 3, 0)
	glow := func(brightness float32) (near, far int) {
		lamp.SetColor("Emissive", vmath.RGB(brightness, brightness, brightness))
		picture := f.again(madang.Effects{Bloom: true})
		return f.greenAt(picture, vmath.V3(1, 3, 0)), f.greenAt(picture, vmath.V3(2, 3, 0))
	}
	if near, _ := glow(0.4); near > 0 {
		t.Errorf("there is a glow of %d beside a dim lamp", near)
	}
	for _, brightness := range []float32{10, 1e30} {
		if near, far := glow(brightness); near < 30 || far >= near {
			t.Errorf("a lamp of %g has a glow of %d, and %d further off", brightness, near, far)
		}
	}
	f.scene.Environment().Glow = 0
	if near, _ := glow(10); near > 0 {
		t.Errorf("a Glow of 0 leaves %d", near)
	}
}

func TestDarkColoursKeepTheirHues(t *testing.T) {
	f := startField(t, 64, 64)
	s, adapted := f.scene, madang.Effects{DarkAdaptation: true, Bloom: true}
	if day := f.again(adapted); !slices.Equal(day.Pix, f.again(madang.Effects{Bloom: true}).Pix) {
		t.Error("the picture changes by day")
	}

	// A dim grey with a little blue in it, three times: as light, as a colour, and as a colour that is blended.
	s.Sun().Intensity, s.Environment().Ambient, s.Camera().Clear = 0, 0, madang.ClearToColor
	grey, wall := vmath.RGB(0.012, 0.014, 0.018), s.NewMaterial("wall", s.Lit(madang.Opaque))
	wall.SetColor("Emissive", grey)
	for i, m := range []*madang.Material{wall, newUnlit(s, madang.Opaque, grey), newUnlit(s, madang.Transparent, grey)} {
		placeMesh(s, s.Cube(), m, float32(i-1), 1, -6.5)
	}
	plain, got := f.again(madang.Effects{}), f.again(adapted)
	if was, is := plain.NRGBAAt(12, 32), got.NRGBAAt(12, 32); was.B < 3*was.R || 2*is.B > 3*is.R {
		t.Errorf("the light shows as %v, and without adaptation as %v", is, was)
	}
	if _, most := stepsApart(got, plain, image.Rect(28, 28, 56, 36)); most > 1 {
		t.Errorf("unlit colours change by %v steps", most)
	}
	// A channel that falls on a level has none to share with, and which does depends on the GPU's rounding.
	spread := 0
	for channel := range 3 {
		var levels []int
		for y := 28; y < 36; y++ {
			levels = append(levels, int(got.Pix[got.PixOffset(12, y)+channel]))
		}
		spread = max(spread, slices.Max(levels)-slices.Min(levels))
	}
	expectEqual(t, "the steps over which it is dithered", spread, 1)
}

func TestAGradeChangesLightAndIsSaved(t *testing.T) {
	f := startField(t, 32, 32)
	placeMesh(f.scene, f.scene.Cube(), newUnlit(f.scene, madang.Opaque, pureRed), 0, 1, -7)
	graded := func(grade madang.Grade) (r, g, b int) {
		f.scene.Environment().Grade = grade
		c := f.again(madang.Effects{}).NRGBAAt(2, 29)
		f.ExpectColor(16, 16, 0xff0000)
		return int(c.R), int(c.G), int(c.B)
	}
	r0, g0, b0 := graded(madang.Grade{})
	for grade, holds := range map[madang.Grade]func(r, g, b int) bool{
		{Saturation: -1}:   func(r, g, b int) bool { return r == g && g == b },
		{Warmth: 1}:        func(r, _, b int) bool { return r > r0+5 && b < b0 },
		{Tint: 1}:          func(r, g, _ int) bool { return g-r < g0-r0-5 },
		{Contrast: 1}:      func(_, g, _ int) bool { return g < g0 },
		{Vignette: 1}:      func(_, g, _ int) bool { return g < g0-20 },
		{Darks: pureBlue}:  func(_, g, _ int) bool { return g < g0-20 },
		{Lights: pureBlue}: func(_, g, _ int) bool { return g < g0-5 },

		{Warmth: float32(math.NaN())}: func(r, g, b int) bool { return max(r-r0, r0-r, g-g0, g0-g, b-b0, b0-b) <= 1 },
	} {
		if r, g, b := graded(grade); !holds(r, g, b) {
			t.Errorf("%+v turns %d %d %d into %d %d %d", grade, r0, g0, b0, r, g, b)
		}
	}

	_, s, dir := levelStart(t)
	e, grade := s.Environment(), madang.Grade{Warmth: 0.5, Darks: pureBlue}
	e.Grade, e.Glow = grade, 2
	check(s.Save(dir.path("game.json")))
	e.Grade, e.Glow = madang.Grade{}, 0
	check(s.Load("game.json"))
	expectEqual(t, "the grade", e.Grade, grade)
	expectEqual(t, "the glow", e.Glow, 2)
}

func TestSomePicturesAreTheSameAtAnyQuality(t *testing.T) {
	for _, kind := range []string{"no anti-aliasing", "unlit", "raw"} {
		g := madangtest.Start(t, madang.Config{Width: 32, Height: 32, RawColor: kind == "raw"}, func(*madang.Scene) error { return nil })
		s := g.Scene()
		material := s.NewMaterial("lit", s.Lit(madang.Opaque))
		if kind == "unlit" {
			material = newUnlit(s, madang.Opaque, pureRed)
		}
		placeMesh(s, s.Cube(), material, 0, 1, -7).Object().SetEuler(vmath.V3(0.3, 0.4, 0.5))
		draw := func(q madang.Quality) []byte {
			s.SetQuality(q)
			s.Environment().AntiAliasing, s.Environment().Shadows = kind != "no anti-aliasing", false
			g.Frames(3)
			return g.Picture().Pix
		}
		low := draw(madang.LowQuality)
		if !slices.Equal(low, draw(madang.MediumQuality)) || !slices.Equal(low, draw(madang.HighQuality)) {
			t.Errorf("%s: the presets differ", kind)
		}
	}
}

func TestEffectsKeepToTheirCameras(t *testing.T) {
	f := startField(t, 64, 32)
	f.fence()
	s, e := f.scene, f.scene.Environment()
	left, right := s.Camera(), s.New("right").AddCamera()
	right.LookAt(vmath.V3(0, 1.5, -7), vmath.V3(0, 1.5, 0))
	left.Viewport.Width, right.Viewport = 0.5, madang.Rect{X: 0.5, Width: 0.5, Height: 1}
	projection := right.Projection()
	expectTwins := func(what string) {
		t.Helper()
		f.Frames(3)
		p := f.Picture()
		shifted := &image.NRGBA{Pix: p.Pix[4*32:], Stride: p.Stride, Rect: image.Rect(0, 0, 32, 32)}
		if mean, _ := stepsApart(p, shifted, shifted.Rect); mean > 0.3 || p.NRGBAAt(3, 30).G < 50 {
			t.Errorf("%s, the halves are %.2f steps apart, and the ground is %v", what, mean, p.NRGBAAt(3, 30))
		}
	}
	e.Effects = madang.Effects{Temporal: true, AmbientOcclusion: true, Bloom: true}
	e.Grade.Vignette = 0.2
	expectTwins("at full size")
	e.RenderScale = 0.6
	expectTwins("scaled")
	expectEqual(t, "the projection", right.Projection(), projection)
	expectEqual(t, "the allocations", f.Allocations(), 0)

	// A pass that comes after the mean must get a picture that it may draw on.
	for _, name := range []string{"temporal", "bloom", "tonemap"} {
		pass := s.AddPass("late", madang.AfterPass(name), madang.PassFunc(func(v *madang.View) { v.ReadDepth() }))
		expectTwins("with a pass after " + name)
		pass.Remove()
	}

	held := func() int {
		f.Frames(4)
		return s.Stats().GPUMemory
	}
	before := held()
	f.Send(input.ResizeEvent(3, 1))
	f.Frames(2)
	f.Send(input.ResizeEvent(64, 32))
	if after := held(); after > before+1024 {
		t.Errorf("resizing takes the memory from %d to %d", before, after)
	}
	if right.Object().Destroy(); held() >= before {
		t.Error("a camera that is gone keeps its history")
	}
}
