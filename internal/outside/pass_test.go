package outside_test

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/vmath"
)

//go:generate go run ../../cmd/madang shader build testdata/post.hlsl testdata/count.hlsl testdata/manual.hlsl

func sure[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// flatStage is 160×80 pixels of blue, at ten to the metre, with the origin in the middle.
func flatStage(t *testing.T, raw bool) (*madangtest.Game, *madang.Scene) {
	g := madangtest.Start(t, madang.Config{Width: 160, Height: 80, RawColor: raw}, func(s *madang.Scene) error {
		flatten(s.Camera())
		s.Camera().Clear, s.Camera().Background = madang.ClearToColor, vmath.RGB(0, 0, 1)
		s.Environment().AntiAliasing = false
		return nil
	})
	return g, g.Scene()
}

func flatten(c *madang.Camera) *madang.Camera {
	c.Orthographic, c.Height = true, 8
	c.LookAt(vmath.V3(0, 0, -10), vmath.Vec3{})
	return c
}

// box adds a cube of two metres.
func box(s *madang.Scene, shader *madang.Shader, at vmath.Vec3, tint vmath.Color) madang.MeshRenderer {
	o := s.New("box")
	o.SetPosition(at)
	o.SetScale(vmath.One.Scale(2))
	r := o.RenderMesh(s.Cube(), s.NewMaterial("box", shader))
	r.SetColor(tint)
	return r
}

// screenPass is a whole post pass: one pixel shader over the viewport.
func screenPass(s *madang.Scene, file, entry string) madang.PassFunc {
	return screenPassWith(s, gfx.PipelineDesc{Depth: gfx.Depth{Compare: gfx.Always, NoWrite: true}}, file, entry)
}

func screenPassWith(s *madang.Scene, desc gfx.PipelineDesc, file, entry string) madang.PassFunc {
	pipeline := sure(sure(s.LoadProgram("testdata/"+file+".hlsl")).NewPipeline(desc, "VSScreen", entry))
	return func(v *madang.View) { v.DrawScreen(pipeline.GPU()) }
}

// cubePass draws a cube of two metres that the scene knows nothing of.
func cubePass(s *madang.Scene, desc gfx.PipelineDesc, at vmath.Vec3, tint vmath.Color) madang.PassFunc {
	cube := gfx.CubeGeometry[gfx.ColorVertex](2)
	for i := range cube.Vertices {
		cube.Vertices[i].Color = tint
	}
	vertices, indices := sure(gfx.NewVertexBuffer(s.Device(), cube.Vertices)), sure(gfx.NewIndexBuffer(s.Device(), cube.Indices))
	pipeline, world := sure(s.Device().Pipeline(desc)), vmath.Identity
	world.Origin = at
	return func(v *madang.View) {
		v.SetWorld(world.Mat4())
		v.Device.SetPipeline(pipeline)
		v.Device.SetVertexBuffer(0, vertices)
		v.Device.SetIndexBuffer(indices)
		v.Device.DrawIndexed(len(cube.Indices), 0, 0)
	}
}

// pixelsApart returns where some channel differs by more than so many steps.
func pixelsApart(a, b *image.NRGBA, steps uint8) (places []image.Point) {
	for i := range a.Pix {
		if max(a.Pix[i], b.Pix[i])-min(a.Pix[i], b.Pix[i]) > steps {
			places = append(places, image.Pt(i%a.Stride/4, i/a.Stride))
		}
	}
	return slices.Compact(places)
}

func TestOutlinePass(t *testing.T) {
	g, s := flatStage(t, false)
	box(s, s.Lit(madang.Opaque), vmath.Vec3{}, vmath.White)
	g.Frames(1)
	plain := g.Picture()

	outline := s.AddPass("outline", madang.AtPost, screenPassWith(s, gfx.PipelineDesc{}, "post", "PSOutline"))
	g.Frames(1)
	for y := range 80 {
		for x := range 160 {
			p := image.Pt(x, y)
			if (p.In(image.Rect(68, 30, 92, 50)) || p.In(image.Rect(70, 28, 90, 52))) && !p.In(image.Rect(70, 30, 90, 50)) {
				plain.Set(x, y, color.NRGBA{R: 255, A: 255})
			}
		}
	}
	if wrong := pixelsApart(g.Picture(), plain, 1); wrong != nil {
		t.Errorf("%d pixels are wrong, from %v on", len(wrong), wrong[0])
	}
	if count := g.Allocations(); count != 0 {
		t.Errorf("a frame allocates %d times", count)
	}

	held := s.Stats().GPUMemory
	outline.Remove()
	outline.Remove()
	g.Frames(8)
	g.ExpectColor(69, 40, 0x0000ff)
	if now := s.Stats().GPUMemory; now >= held {
		t.Errorf("the GPU holds %d bytes without the pass, and %d with it", now, held)
	}
}

func TestComputePassComesBeforeItsCameraDraws(t *testing.T) {
	g, s := flatStage(t, true)
	flatten(s.New("second").AddCamera()).Viewport = madang.Rect{X: 0.5, Width: 0.5, Height: 1}
	kernel := sure(sure(s.LoadProgram("testdata/count.hlsl")).NewPipeline(gfx.PipelineDesc{}, "CSCount"))
	count, show := sure(s.Device().NewBuffer(gfx.BufferDesc{Size: 4, Usage: gfx.UseStorage | gfx.UseRead})), screenPass(s, "count", "PSCount")
	s.AddPass("show", madang.AtOpaque, madang.PassFunc(func(v *madang.View) {
		v.Device.Bind("Count", count)
		show(v)
	}))
	s.AddPass("count", madang.AtCompute, madang.PassFunc(func(v *madang.View) {
		v.Device.Bind("CountOut", count)
		v.Device.SetPipeline(kernel.GPU())
		for i := 0; v.First && i < 20; i++ {
			v.Device.Dispatch(1, 1, 1)
		}
	}))
	g.Frames(3)
	g.ExpectColor(40, 40, 60<<16)
	g.ExpectColor(120, 40, 60<<16)
}

func TestShadowPassCastsOnTheScene(t *testing.T) {
	g, s := flatStage(t, false)
	s.Environment().Ambient = 0
	s.Sun().Shine(vmath.V3(1, 0, 1))
	box(s, s.Lit(madang.Opaque), vmath.V3(0, 0, 1), vmath.White).Object().SetScale(vmath.V3(16, 8, 2))
	g.Frames(1)
	lit := g.Picture().NRGBAAt(80, 40)

	desc := gfx.ColorPipeline()
	desc.Pixel, desc.Rasterizer.ClampDepth = nil, true
	s.AddPass("caster", madang.AtShadow, cubePass(s, desc, vmath.V3(-4, 0, -4), vmath.White))
	g.Frames(1)
	g.ExpectColor(80, 40, 0)
	if beside := g.Picture().NRGBAAt(80, 10); lit.R < 150 || beside != lit {
		t.Errorf("the wall was %v, and beside the shadow it is %v", lit, beside)
	}
}

func TestPassReadsShadowsThatNoMaterialDoes(t *testing.T) {
	g, s := flatStage(t, false)
	s.Sun().Shine(vmath.V3(0, -1, 0.01))
	roof := box(s, s.Unlit(madang.Opaque), vmath.V3(0, 3, 0), vmath.White)
	s.AddPass("sunlight", madang.AtTransparent, screenPass(s, "count", "PSSunlight"))
	g.Frames(1)
	g.ExpectColor(80, 40, 0)
	roof.Object().Destroy()
	g.Frames(1)
	g.ExpectColor(80, 40, 0xffffff)
}

func TestOpaqueAndTransparentPassesMeetTheQueues(t *testing.T) {
	g, s := flatStage(t, true)
	box(s, s.Unlit(madang.Opaque), vmath.V3(-1, 0, -3), vmath.White)
	box(s, s.Unlit(madang.Transparent), vmath.V3(1, 0, -3), vmath.Black.WithAlpha(0.5))
	glass := gfx.ColorPipeline()
	glass.Blend, glass.Depth.NoWrite = gfx.AlphaBlend(), true
	s.AddPass("glass", madang.AtTransparent, cubePass(s, glass, vmath.V3(0, 1, -1), vmath.RGB(0, 1, 0).WithAlpha(0.5)))
	s.AddPass("solid", madang.AtOpaque, cubePass(s, gfx.ColorPipeline(), vmath.V3(0, 0, 2), vmath.RGB(1, 0, 0)))
	g.Frames(1)
	g.ExpectColor(75, 35, 0xffffff) // the opaque queue hides both
	g.ExpectColor(85, 45, 0x800000) // the transparent queue lies over the solid pass
	g.ExpectColor(85, 35, 0x408000) // and the glass over that
}

func TestPassReadsThePictureThatItDrawsOn(t *testing.T) {
	for _, orthographic := range []bool{true, false} {
		g, s := flatStage(t, true)
		s.Camera().Orthographic = orthographic
		s.Camera().LookAt(vmath.V3(-3, 2, -5), vmath.Vec3{})
		box(s, s.Unlit(madang.Opaque), vmath.Vec3{}, vmath.White)
		position, mirror := screenPass(s, "post", "PSPosition"), screenPass(s, "post", "PSMirror")
		s.AddPass("refract", madang.AtTransparent, madang.PassFunc(func(v *madang.View) {
			v.ReadDepth()
			position(v)
			v.ReadColor()
			mirror(v)
		}))
		g.Frames(1)
		point := vmath.V3(-1, 0.5, 0.5)
		at, _ := s.Camera().ToScreen(point)
		for _, x := range []int{int(at.X), 159 - int(at.X)} {
			c := g.Picture().NRGBAAt(x, int(at.Y))
			if got := vmath.V3(float32(c.R), float32(c.G), float32(c.B)).Scale(4.0 / 255).Sub(vmath.One.Scale(2)); got.Distance(point) > 0.15 {
				t.Errorf("orthographic %v: column %d shows %v, want %v", orthographic, x, got, point)
			}
		}
	}
}

func TestPassesRunInOrderAndAreTimed(t *testing.T) {
	g, s := flatStage(t, false)
	box(s, s.Lit(madang.Opaque), vmath.Vec3{}, vmath.White)
	var ran []string
	add := func(name string, place madang.Place) *madang.AddedPass {
		return s.AddPass(name, place, madang.PassFunc(func(*madang.View) { ran = append(ran, name) }))
	}
	add("last", madang.AfterPass("antialias"))
	add("post1", madang.AtPost)
	add("post2", madang.AtPost)
	add("post0", madang.BeforePass("post1"))
	add("glass", madang.AtTransparent)
	add("solid", madang.AtOpaque)
	add("early1", madang.AfterPass("opaque"))
	add("early2", madang.AfterPass("opaque"))
	add("cast", madang.AtShadow)
	add("compute", madang.AtCompute)
	var once *madang.AddedPass
	skipped := add("skipped", madang.AtPost)
	once = s.AddPass("once", madang.AtCompute, madang.PassFunc(func(*madang.View) { once.Remove(); skipped.Remove() }))
	s.SetProfiling(true)
	g.Frames(1)
	if got, want := strings.Join(ran, " "), "compute cast cast cast cast early1 early2 solid glass post0 post1 post2 last"; got != want {
		t.Errorf("they ran as\n%s, want\n%s", got, want)
	}

	var names []string
	for _, pass := range s.Stats().Passes {
		names = append(names, pass.Name)
	}
	const want = "tick transforms upload compute shadows lights cast clear opaque cull pose raster shade occlusion early1 early2 lighting sky " +
		"solid ambient wires components transparent glass billboards post0 post1 post2 temporal bloom tonemap antialias last interface"
	if got := strings.Join(names, " "); got != want {
		t.Errorf("the stats list\n%s, want\n%s", got, want)
	}
	g.Until(1, func() bool {
		return slices.ContainsFunc(s.Stats().Passes, func(p madang.PassTime) bool { return p.Name == "post1" && p.CPU > 0 })
	})
}

func TestMisusedPassesPanicWithTheRule(t *testing.T) {
	g, s := flatStage(t, false)
	nothing := madang.PassFunc(func(*madang.View) {})
	expect := func(rule string, misuse func()) {
		t.Helper()
		defer func() {
			t.Helper()
			if got := fmt.Sprint(recover()); !strings.Contains(got, rule) {
				t.Errorf("got %q, want %q", got, rule)
			}
		}()
		misuse()
	}
	expect("sky, ambient, wires", func() { s.AddPass("a", madang.BeforePass("nowhere"), nothing) })
	expect("no place", func() { s.AddPass("a", "", nothing) })
	expect("a name", func() { s.AddPass("", madang.AtPost, nothing) })
	expect("not nil", func() { s.AddPass("a", madang.AtPost, madang.PassFunc(nil)) })
	var kept *madang.View
	s.AddPass("a", madang.AtCompute, madang.PassFunc(func(v *madang.View) {
		kept = v
		expect("no picture", func() { v.ReadColor() })
	}))
	g.Frames(1)
	expect("only in the Draw", kept.SetTarget)
}
