package outside_test

import (
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/ui"
	"github.com/madang-engine/madang/vmath"
)

// manualBox has testdata/manual.hlsl come by its colour in one way, with so much light of its own.
func manualBox(s *madang.Scene, domain madang.Domain, at vmath.Vec3, way, emitted float32) madang.MeshRenderer {
	r := box(s, sure(s.LoadShader("testdata/manual.hlsl", domain)), at, vmath.White)
	r.SetData(vmath.V4(way, emitted, 0, 0))
	return r
}

func TestPostPassesSeeLightBeyondWhite(t *testing.T) {
	g, s := flatStage(t, true)
	s.Sun().Intensity, s.Environment().Ambient, s.Environment().Exposure = 0, 0, 2
	s.Camera().Background = vmath.Black
	standard := func(domain madang.Domain, x, alpha float32) {
		box(s, s.Lit(domain), vmath.V3(x, 0, 0), vmath.White.WithAlpha(alpha)).Material().SetColor("Emissive", vmath.RGB(6, 4, 2))
	}
	standard(madang.Opaque, -6, 1)
	standard(madang.Mask, -3, 1)
	standard(madang.Transparent, 0, 0.5)
	manualBox(s, madang.Opaque, vmath.V3(3, 0, 0), 0, 4)
	manualBox(s, madang.Opaque, vmath.V3(6, 0, 0), 2, 4)
	box(s, s.Lit(madang.Opaque), vmath.V3(0, 3, 0), vmath.White).Material().SetColor("Emissive", vmath.RGB(2, 2, 2))
	sheened := box(s, s.Lit(madang.Opaque), vmath.V3(3, 3, 0), vmath.White).Material()
	sheened.SetColor("Emissive", vmath.RGB(2, 2, 2))
	sheened.SetColor("Sheen", vmath.White)
	s.AddPass("meter", madang.AtPost, screenPass(s, "post", "PSMeter"))
	g.Frames(1)
	g.ExpectColor(20, 40, 0xbf8040)
	g.ExpectColor(50, 40, 0xbf8040)
	g.ExpectColor(80, 40, 0x604020)
	g.ExpectColor(110, 40, 0x808080)
	g.ExpectColor(140, 40, 0x404040)
	g.ExpectColor(80, 10, 0x404040)
	g.ExpectColor(110, 10, 0x404040)
}

// Less light is the same as less exposure only if the curve comes after the pass.
func TestToneMappingComesAfterPostPasses(t *testing.T) {
	g, s := flatStage(t, false)
	s.Camera().Clear, s.Sun().Intensity, s.Environment().Exposure = madang.ClearToSky, 8, 0.25
	s.New("ball").RenderMesh(s.Sphere(), s.NewMaterial("ball", s.Lit(madang.Opaque))).Object().SetScale(vmath.One.Scale(6))
	g.Frames(1)
	want := g.Picture()
	s.Environment().Exposure = 1
	s.AddPass("dim", madang.AtPost, screenPass(s, "post", "PSDim"))
	g.Frames(1)
	if got := pixelsApart(g.Picture(), want, 1); got != nil {
		t.Errorf("%d pixels differ, from %v on", len(got), got[0])
	}
}

// drawing is a component that draws a cube with gfx, and shows a billboard and a line.
type drawing struct {
	vertices, indices *gfx.Buffer
	pipeline          *gfx.Pipeline
}

func newDrawing(d *gfx.Device) *drawing {
	cube := gfx.CubeGeometry[gfx.ColorVertex](2)
	for i := range cube.Vertices {
		cube.Vertices[i].Color = vmath.RGB(1, 0.02, 0.5)
	}
	return &drawing{sure(gfx.NewVertexBuffer(d, cube.Vertices)), sure(gfx.NewIndexBuffer(d, cube.Indices)), sure(d.Pipeline(gfx.ColorPipeline()))}
}

func (d *drawing) Tick(o madang.GameObject) {
	o.Scene().DrawBillboard(madang.Billboard{Sprite: ui.Sprite{Color: vmath.RGB(1, 0.5, 0)}, Position: vmath.V3(-6, -2.5, 0), Size: vmath.V2(3, 3)})
	o.Scene().Gizmos(vmath.RGB(1, 0.2, 0)).Line(vmath.V3(-8, -1.25, -4), vmath.V3(8, -1.25, -4))
}

func (d *drawing) Draw(_ madang.GameObject, device *gfx.Device, _ *madang.Camera) {
	device.SetPipeline(d.pipeline)
	device.SetVertexBuffer(0, d.vertices)
	device.SetIndexBuffer(d.indices)
	device.DrawIndexed(36, 0, 0)
}

// everyKind fills a stage with each way of putting a colour on it.
func everyKind(s *madang.Scene) {
	for way := range 4 {
		manualBox(s, madang.Opaque, vmath.V3(float32(way)*2.5-6, 2.5, 0), float32(way), 2)
	}
	box(s, s.Unlit(madang.Opaque), vmath.V3(4, 2.5, 0), vmath.White).Object().SetEuler(vmath.V3(0, 0, 0.3))
	box(s, s.Lit(madang.Opaque), vmath.V3(0, 0, 2), vmath.RGB(0.8, 0.6, 0.4)).Object().SetScale(vmath.V3(8, 2, 1))
	box(s, s.Unlit(madang.Transparent), vmath.V3(-4, 0, 0), vmath.White.WithAlpha(0.5))
	box(s, s.Lit(madang.Transparent), vmath.V3(4, 0, 0), vmath.White.WithAlpha(0.5))
	manualBox(s, madang.Transparent, vmath.Vec3{}, 1, 0).SetColor(vmath.White.WithAlpha(0.5))
	o := s.New("drawing")
	o.SetPosition(vmath.V3(0, -2.5, 0))
	o.Add(newDrawing(s.Device()))
}

func TestFloatingPointTargetKeepsThePicture(t *testing.T) {
	over := func(s *madang.Scene, mode madang.Clear) *madang.Camera {
		c := flatten(s.New("over").AddCamera())
		c.Clear, c.Height, c.Viewport = mode, 16, madang.Rect{X: 0.5, Y: 0.25, Width: 0.5, Height: 0.5}
		return c
	}
	for name, arrange := range map[string]func(*madang.Scene) (only *madang.Camera){
		"sky": func(s *madang.Scene) *madang.Camera { s.Camera().Clear = madang.ClearToSky; return nil },
		"clear background": func(s *madang.Scene) *madang.Camera {
			s.Camera().Background = vmath.RGB(0.2, 0.3, 0.4).WithAlpha(0.25)
			box(s, s.Unlit(madang.Opaque), vmath.V3(4, 0, 4), vmath.Black) // behind the lit glass
			return nil
		},
		"raw":      func(*madang.Scene) *madang.Camera { return nil },
		"no curve": func(s *madang.Scene) *madang.Camera { s.Environment().ToneMapping = false; return nil },
		"minimap": func(s *madang.Scene) *madang.Camera {
			over(s, madang.ClearToColor).Background = vmath.RGB(0.3, 0.3, 0.3)
			return nil
		},
		"clear depth":   func(s *madang.Scene) *madang.Camera { over(s, madang.ClearDepth); return nil },
		"upper camera":  func(s *madang.Scene) *madang.Camera { return over(s, madang.ClearDepth) },
		"clear nothing": func(s *madang.Scene) *madang.Camera { return over(s, madang.ClearNothing) },
		"magnified":     func(s *madang.Scene) *madang.Camera { s.Camera().Magnify(40); return nil },
		"texture": func(s *madang.Scene) *madang.Camera {
			c := flatten(s.New("watcher").AddCamera())
			c.Target, c.Priority = sure(s.NewRenderTexture(40, 20)), -1
			box(s, s.Unlit(madang.Opaque), vmath.V3(4, -2.5, 0), vmath.White).Material().SetTexture("BaseColorMap", c.Target)
			return nil
		},
	} {
		g, s := flatStage(t, name == "raw")
		s.Camera().Background = vmath.RGB(0.2, 0.3, 0.4)
		everyKind(s)
		only := arrange(s)
		// Blending in light shows a little more of a bright sky, and a step of one can turn the smoothing of a pixel.
		for smooth, allowed := range map[bool]int{false: 0, true: 40} {
			s.Environment().AntiAliasing = smooth
			g.Frames(1)
			want := g.Picture()
			pass := s.AddPass("same", madang.AtPost, screenPass(s, "post", "PSSame"))
			pass.Camera = only
			g.Frames(1)
			if got := pixelsApart(g.Picture(), want, 3); len(got) > allowed {
				t.Errorf("%s, smooth %v: %d pixels differ, from %v on", name, smooth, len(got), got[0])
			}
			pass.Remove()
		}
		g.Close()
	}
}

func TestAddingToAlphaMakesNoHoleInThePicture(t *testing.T) {
	g, s := flatStage(t, true)
	s.Camera().Background = vmath.RGB(0, 0, 0.25)
	add := gfx.Equation{Source: gfx.One, Target: gfx.One}
	s.AddPass("glow", madang.AtPost, screenPassWith(s, gfx.PipelineDesc{Blend: gfx.Blend{Enabled: true, Color: add, Alpha: add}}, "post", "PSSame"))
	g.Frames(1)
	if got := g.Picture().NRGBAAt(80, 40); got.A != 255 || got.B < 127 || got.B > 128 {
		t.Errorf("twice the background is %v", got)
	}
}

func TestStackedCamerasGetAPostPassOnce(t *testing.T) {
	g, s := flatStage(t, true)
	top := flatten(s.New("top").AddCamera())
	top.Clear, top.Layers = madang.ClearDepth, madang.Layer(1).Mask()
	s.Camera().Layers = madang.Layer(0).Mask()
	box(s, s.Unlit(madang.Opaque), vmath.Vec3{}, vmath.White).Object().SetLayer(1)
	dim := s.AddPass("dim", madang.AtPost, screenPass(s, "post", "PSDim"))
	g.Frames(1)
	g.ExpectColor(10, 40, 0x000040)
	g.ExpectColor(80, 40, 0xffffff)
	dim.Camera = top
	g.Frames(1)
	g.ExpectColor(10, 40, 0x000040)
	g.ExpectColor(80, 40, 0x404040)

	// With nothing under it, a camera starts the picture whatever it clears.
	dim.Camera = nil
	s.Camera().Object().Destroy()
	g.Frames(1)
	g.ExpectColor(80, 40, 0x404040)
}

func TestToneMappingCostsOneDrawAndOnlyWithAPostPass(t *testing.T) {
	g, s := flatStage(t, false)
	s.Environment().AntiAliasing = true
	box(s, s.Lit(madang.Opaque), vmath.Vec3{}, vmath.White)
	g.Frames(1)
	plain, nothing := s.Stats().Draws, madang.PassFunc(func(*madang.View) {})
	for more, place := range []madang.Place{madang.AfterPass("tonemap"), madang.AtPost} {
		s.AddPass("nothing", place, nothing)
		if g.Frames(1); s.Stats().Draws != plain+more {
			t.Errorf("with a pass %s there are %d draws, and %d without", place, s.Stats().Draws, plain)
		}
	}
}
