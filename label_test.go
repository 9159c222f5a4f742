package madang_test

import (
	"bytes"
	"image"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/vmath"
)

// startSigns begins a game that sees 8 m by 4 m of blue, at 16 pixels to the metre, and calls draw in each frame.
func startSigns(t *testing.T, draw func(s *madang.Scene)) *madangtest.Game {
	return madangtest.Start(t, madang.Config{Width: 128, Height: 64, RawColor: true}, func(s *madang.Scene) error {
		s.Environment().AntiAliasing = false
		c := s.Camera()
		c.Clear, c.Background, c.Orthographic, c.Height = madang.ClearToColor, vmath.RGB(0, 0, 1), true, 4
		c.LookAt(vmath.V3(0, 0, -10), vmath.Vec3{})
		c.Layers = c.Layers.Without(5)
		wall := s.New("wall") // over the right quarter
		wall.SetPosition(vmath.V3(3, 0, 0))
		wall.SetScale(vmath.V3(2, 4, 1))
		wall.RenderMesh(s.Rectangle(), s.NewMaterial("wall", s.Unlit(madang.Opaque))).SetColor(vmath.RGB(0, 0, 1))
		wall.OnTick(func(madang.GameObject) { draw(s) })
		return nil
	})
}

func redPixels(g *madangtest.Game, area image.Rectangle) (count int) {
	picture := g.Picture()
	for i := range area.Dx() * area.Dy() {
		if picture.NRGBAAt(area.Min.X+i%area.Dx(), area.Min.Y+i/area.Dx()).R > 128 {
			count++
		}
	}
	return count
}

func TestBarsFillAndHideEachOther(t *testing.T) {
	red, size := vmath.RGB(1, 0, 0), vmath.V2(2, 0.75)
	g := startSigns(t, func(s *madang.Scene) {
		s.DrawBar(madang.Bar{Position: vmath.V3(-2, 1, 0), Fill: 0.5, Color: red, Size: size})
		s.DrawBar(madang.Bar{Position: vmath.V3(-2, 1, 1), Fill: 1, Size: size})
		s.DrawBar(madang.Bar{Position: vmath.V3(2, 1, 1), Fill: 1, Color: red, Size: size})
		s.DrawBar(madang.Bar{Position: vmath.V3(0, -1, 0), Fill: 1, Color: red, Size: size, Layer: 5})
	})
	g.Frames(1)
	g.ExpectColor(31, 14, 0xff0000)
	g.ExpectColor(32, 14, 0x303035)
	g.ExpectColor(94, 14, 0xff0000)
	g.ExpectColor(98, 14, 0x0000ff)
	g.ExpectColor(64, 46, 0x0000ff)
	if n := g.Allocations(); n != 0 {
		t.Errorf("%d allocations a frame", n)
	}
}

func TestBarsStaySharpAndHiddenUnderEveryEffect(t *testing.T) {
	g := madangtest.Start(t, madang.Config{Width: 128, Height: 64}, func(s *madang.Scene) error {
		s.Environment().Shadows, s.Environment().Temporal = false, true
		c := s.Camera()
		c.Orthographic, c.Height = true, 4
		c.LookAt(vmath.V3(0, 0, -10), vmath.Vec3{})
		wall := s.New("wall") // over the right half
		wall.SetPosition(vmath.V3(2, 0, 0))
		wall.SetScale(vmath.V3(4, 4, 1))
		wall.RenderMesh(s.Rectangle(), s.NewMaterial("wall", s.Lit(madang.Opaque))).SetColor(vmath.RGB(0, 0, 1))
		wall.OnTick(func(madang.GameObject) {
			s.DrawBar(madang.Bar{Position: vmath.V3(0, 0, 1), Fill: 1, Color: vmath.RGB(1, 0, 0), Size: vmath.V2(4, 1)})
		})
		return nil
	})
	g.Frames(5)
	g.ExpectColor(32, 25, 0x0d0d0d)
	g.ExpectColor(33, 25, 0xff0000)
	g.Scene().Environment().RenderScale = 0.5
	g.Frames(3)
	g.ExpectColor(48, 29, 0xff0000)
	if n := redPixels(g, image.Rect(68, 0, 128, 64)); n > 0 {
		t.Errorf("at half the scale, %d pixels show through the wall", n)
	}
}

func TestLabelsAreDepthTestedAndKeepToTheirViewport(t *testing.T) {
	label := madang.Label{Text: "MMMM", Position: vmath.V3(2, 0, 1), Size: 1, Color: vmath.RGB(1, 0, 0)}
	g := startSigns(t, func(s *madang.Scene) { s.DrawLabel(label) })
	open, wall := image.Rect(0, 0, 96, 64), image.Rect(96, 0, 128, 64)
	if g.Frames(1); redPixels(g, open) < 50 || redPixels(g, wall) > 0 {
		t.Errorf("behind the wall, %d pixels show beside it and %d on it", redPixels(g, open), redPixels(g, wall))
	}
	label.Position.Z = -1
	if g.Frames(1); redPixels(g, wall) < 50 {
		t.Errorf("before the wall, %d pixels show on it", redPixels(g, wall))
	}
	label.Position.X = -2
	g.Scene().Camera().Viewport = madang.Rect{X: 0.5, Width: 0.5, Height: 1}
	if g.Frames(1); redPixels(g, image.Rect(0, 0, 64, 64)) > 0 || redPixels(g, open) < 50 {
		t.Error("at the edge of a viewport, a label is not cut there")
	}
	for _, hide := range []func(){func() { label.Layer = 5 }, func() { label.Layer, label.Size = 0, 0.3 }} {
		hide()
		if g.Frames(1); redPixels(g, open) > 0 {
			t.Errorf("%+v shows", label)
		}
	}
}

func TestNumbersAreWrittenWithoutGarbage(t *testing.T) {
	number, label := 12, madang.Label{Text: "HP ", Size: 1}
	g := startSigns(t, func(s *madang.Scene) { s.DrawNumber(label, number) })
	g.Frames(1)
	twelve := bytes.Clone(g.Picture().Pix)
	number = 21
	if g.Frames(1); bytes.Equal(twelve, g.Picture().Pix) {
		t.Error("12 and 21 look alike")
	}
	if n := g.Allocations(); n != 0 {
		t.Errorf("%d allocations a frame", n)
	}
}

// BenchmarkSigns is a frame at 1080 lines that waits for the GPU, with a sign for each of 100,000 soldiers.
func BenchmarkSigns(b *testing.B) {
	for _, kind := range []string{"none", "bars", "labels"} {
		b.Run(kind, func(b *testing.B) {
			g := madangtest.Start(b, madang.Config{Width: 1920, Height: 1080, Quality: madang.HighQuality}, func(s *madang.Scene) error {
				s.Camera().LookAt(vmath.V3(0, 12, -10), vmath.V3(0, 0, 25))
				s.New("army").OnTick(func(madang.GameObject) {
					for i := range 100_000 {
						switch at := vmath.V3(float32(i%316-158)*1.5, 2, float32(i/316)*1.5); kind {
						case "bars":
							s.DrawBar(madang.Bar{Position: at, Fill: float32(i%10) / 10})
						case "labels":
							s.DrawNumber(madang.Label{Position: at}, i%100)
						}
					}
				})
				return nil
			})
			g.Frames(3)
			for b.Loop() {
				g.Frames(1)
				if err := g.Scene().Device().Wait(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
