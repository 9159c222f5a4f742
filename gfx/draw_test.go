package gfx_test

import (
	"errors"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"testing"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/race"
	"github.com/madang-engine/madang/internal/wine"
	"github.com/madang-engine/madang/vmath"
)

func quadrants() *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, 2, 2))
	for i, c := range []color.NRGBA{red, green, blue, white} {
		picture.SetNRGBA(i%2, i/2, c)
	}
	return picture
}

// texturedQuad sets everything for DrawIndexed(6, 0, 0) to fill the viewport with quadrants.
func texturedQuad(d *gfx.Device) *gfx.Constants[gfx.Transform] {
	d.SetPipeline(must(d.Pipeline(gfx.TexturePipeline())))
	setGeometry(d, gfx.RectangleGeometry[gfx.TextureVertex](2, 2))
	d.Bind("Texture", must(d.NewImageTexture(gfx.ImageOptions{}, quadrants())))
	d.Bind("Sampler", must(d.Sampler(gfx.SamplerDesc{Mag: gfx.Nearest})))
	return bindTransform(d, gfx.NewTransform(identity, identity, identity))
}

func TestReadyShaders(t *testing.T) {
	d := open(t)
	target := canvas(d)
	transform := texturedQuad(d)
	d.DrawIndexed(6, 0, 0)
	wantPixels(t, target, map[image.Point]color.NRGBA{{1, 1}: red, {14, 1}: green, {1, 14}: blue, {14, 14}: white})

	// A cube up and to the right, seen in perspective, shows its outside.
	target = canvas(d)
	world := identity
	world[3] = vmath.V4(2, 2, 5, 1)
	transform.Set(new(gfx.NewTransform(world, identity, vmath.Perspective(vmath.Radians(90), 1, 0.1, 10))))
	cube := gfx.CubeGeometry[gfx.ColorVertex](2)
	for i := range 4 {
		cube.Vertices[i].Color = vmath.Color{G: 1, A: 1}
	}
	setGeometry(d, cube)
	d.SetPipeline(must(d.Pipeline(gfx.ColorPipeline())))
	d.DrawIndexed(len(cube.Indices), 0, 0)
	wantPixels(t, target, map[image.Point]color.NRGBA{{12, 3}: green, {9, 4}: white, {3, 12}: black})
}

func TestInstancesWithStepRate(t *testing.T) {
	type placement struct{ World vmath.Mat4 }
	type tint struct {
		Tint color.NRGBA `gfx:"COLOR1"`
	}
	d := open(t)
	target := canvas(d)
	layout := append(gfx.LayoutOf[vmath.Vec3](), gfx.InstanceLayoutOf[placement](1, 1)...)
	layout = append(layout, gfx.InstanceLayoutOf[tint](2, 2)...)
	d.SetPipeline(must(d.Pipeline(gfx.PipelineDesc{Vertex: entry("VSInstanced"), Pixel: entry("PS"), Layout: layout})))
	places := make([]placement, 4)
	for i := range places {
		places[i].World = identity
		places[i].World[3].X = float32(i)/2 - 0.75
	}
	d.SetVertexBuffer(0, must(gfx.NewVertexBuffer(d, gfx.RectangleGeometry[vmath.Vec3](0.5, 2).Vertices)))
	d.SetVertexBuffer(1, must(gfx.NewVertexBuffer(d, places)))
	d.SetVertexBuffer(2, must(gfx.NewVertexBuffer(d, []tint{{red}, {blue}})))
	d.SetIndexBuffer(must(gfx.NewIndexBuffer(d, []uint16{0, 1, 3}))) // the top right half
	d.DrawIndexedInstanced(3, 4, 0, 0, 0)
	wantPixels(t, target, map[image.Point]color.NRGBA{{3, 1}: red, {7, 1}: red, {11, 1}: blue, {15, 1}: blue, {0, 14}: black})
	wantPanic(t, "needs 5 values in slot 1, and its buffer holds 4", func() { d.DrawIndexedInstanced(3, 5, 0, 0, 0) })
	wantPanic(t, "needs 4 indices, and the index buffer holds 3", func() { d.DrawIndexed(3, 1, 0) })
}

func TestPointsAndPixelW(t *testing.T) {
	d := open(t)
	target := canvas(d)
	d.SetPipeline(must(d.Pipeline(gfx.PipelineDesc{Vertex: entry("VSFar"), Pixel: entry("PSW"), Layout: gfx.LayoutOf[gfx.ColorVertex](), Topology: gfx.Points})))
	d.SetVertexBuffer(0, must(gfx.NewVertexBuffer(d, []gfx.ColorVertex{{Position: vmath.V3(1.0/16, 1.0/16, 0)}})))
	d.Draw(1, 0)
	want := color.NRGBA{204, 0, 0, 255}    // w / 5
	if wine.OverOpenGL(d.Info().Backend) { // which gives 1/w
		want.R = 13
	}
	wantPixels(t, target, map[image.Point]color.NRGBA{{8, 7}: want, {7, 7}: black, {9, 7}: black, {8, 8}: black, {8, 6}: black})
}

func TestCompileProgram(t *testing.T) {
	path := filepath.Join(t.TempDir(), "mine.hlsl")
	source := "float4 VS(float4 p : POSITION) : SV_Position { return p; }\nfloat4 PS() : SV_Target { return float4(0, 0, 1, 1); }"
	if err := os.WriteFile(path, []byte(source), 0o644); err != nil {
		t.Fatal(err)
	}
	d := open(t)
	shaders := must(gfx.CompileProgram(path)).Shaders()
	target := canvas(d)
	setGeometry(d, gfx.RectangleGeometry[gfx.NormalVertex](2, 2))
	d.SetPipeline(must(d.Pipeline(gfx.PipelineDesc{Vertex: shaders[0], Pixel: shaders[1], Layout: gfx.LayoutOf[gfx.NormalVertex]()})))
	d.SetViewport(gfx.Viewport{X: 8, Width: 8, Height: 8})
	d.DrawIndexed(6, 0, 0)
	wantPixels(t, target, map[image.Point]color.NRGBA{{8, 7}: blue, {7, 7}: black, {8, 8}: black})
	if _, err := gfx.CompileProgram(path + ".gone"); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("a missing file gives %v", err)
	}
}

func TestEqualDescriptionsShare(t *testing.T) {
	d := open(t)
	desc := gfx.PipelineDesc{Vertex: entry("VS"), Pixel: entry("PS"), Layout: gfx.LayoutOf[gfx.ColorVertex]()}
	first, ready := must(d.Pipeline(desc)), must(d.Pipeline(gfx.ColorPipeline()))
	desc.Layout = gfx.LayoutOf[gfx.ColorVertex]()
	if must(d.Pipeline(desc)) != first || must(d.Sampler(gfx.SamplerDesc{})) != must(d.Sampler(gfx.SamplerDesc{Min: gfx.Linear})) {
		t.Error("equal descriptions gave different objects")
	}
	d.ReleasePipelines(program.Shaders()...)
	if must(d.Pipeline(desc)) == first || must(d.Pipeline(gfx.ColorPipeline())) != ready {
		t.Error("ReleasePipelines did not free exactly the program's pipelines")
	}
	d.SetPipeline(first)
	wantPanic(t, "the pipeline has been released", func() { d.Draw(3, 0) })
}

func TestDrawMisuse(t *testing.T) {
	d, other := open(t), open(t)
	texture := func(d *gfx.Device, desc gfx.TextureDesc) *gfx.Texture {
		desc.Width, desc.Height = 4, 4
		return must(d.NewTexture(desc))
	}
	released := texture(d, gfx.TextureDesc{})
	released.Release()
	released.Release()
	pending := d.NewReadback()
	texture(d, gfx.TextureDesc{}).ReadLater(gfx.Level{}, image.Rect(0, 0, 1, 1), pending)
	var target *gfx.Texture
	for want, spoil := range map[string]func(){
		"PS of texture.hlsl uses Texture2D Texture, and nothing is bound": func() { d.Bind("Texture", (*gfx.Texture)(nil)) },
		"what is bound to Texture has been released":                      func() { d.Bind("Texture", released) },
		"belongs to another device":                                       func() { d.Bind("Texture", texture(other, gfx.TextureDesc{})) },
		"uses Texture, which is the current target":                       func() { d.Bind("Texture", target) },
		"is a 4x4 SRGBA8 cube texture":                                    func() { d.Bind("Texture", texture(d, gfx.TextureDesc{Shape: gfx.Cube})) },
		"needs a texture of float values":                                 func() { d.Bind("Texture", texture(d, gfx.TextureDesc{Format: gfx.Uint1})) },
		"is a 4x4 SRGBA8 texture with UseTarget":                          func() { d.Bind("Texture", texture(d, gfx.TextureDesc{Usage: gfx.UseTarget})) },
		"needs a sampler without Comparison":                              func() { d.Bind("Sampler", must(d.Sampler(gfx.SamplerDesc{Comparison: true}))) },
		"at least 320 bytes":                                              func() { d.Bind("Transform", must(d.NewBuffer(gfx.BufferDesc{Size: 64, Usage: gfx.UseConstant}))) },
		"no field for float4x4 View":                                      func() { d.Bind("Transform", must(gfx.NewConstants[vmath.Mat4](d))) },
		"no target is set":                                                func() { _ = d.Submit(nil, false) },
		"the colour target has been released":                             func() { target.Release() },
		"writes float values": func() {
			d.SetTarget(gfx.Target{Color: texture(d, gfx.TextureDesc{Format: gfx.Uint1, Usage: gfx.UseTarget})})
		},
		"must be of one size": func() {
			d.SetTarget(gfx.Target{Color: target, Depth: texture(d, gfx.TextureDesc{Format: gfx.Depth32, Usage: gfx.UseTarget})})
		},
		"are the same level": func() { d.SetTarget(gfx.Target{Color: target, More: [3]gfx.ColorTarget{1: {Texture: target}}}) },
		"is 16x16 and another 4x4": func() {
			d.SetTarget(gfx.Target{Color: target, More: [3]gfx.ColorTarget{{Texture: texture(d, gfx.TextureDesc{Usage: gfx.UseTarget})}}})
		},
		"which is the current target: set": func() {
			d.SetTarget(gfx.Target{More: [3]gfx.ColorTarget{2: {Texture: target}}})
			d.Bind("Texture", target)
		},
		"is not inside mip 0": func() { target.WriteArea(gfx.Level{}, image.Rect(15, 0, 17, 1), make([]byte, 8)) },
		"has 8 bytes, not 4":  func() { target.WriteArea(gfx.Level{}, image.Rect(0, 0, 2, 1), make([]byte, 4)) },
		"in whole levels": func() {
			texture(d, gfx.TextureDesc{Format: gfx.Depth32}).WriteArea(gfx.Level{}, image.Rect(0, 0, 1, 1), make([]byte, 4))
		},
		"the readback belongs to another device": func() { target.ReadLater(gfx.Level{}, image.Rect(0, 0, 1, 1), other.NewReadback()) },
		"the readback is pending":                func() { target.ReadLater(gfx.Level{}, image.Rect(0, 0, 1, 1), pending) },
		"brings 4 bytes, not 8":                  func() { _, _ = pending.Poll(make([]byte, 8)) },
		"there is no layer 0, mip 1":             func() { d.SetTarget(gfx.Target{Color: target, ColorLevel: gfx.Level{Mip: 1}}) },
		"outside the 16x16 target":               func() { d.SetViewport(gfx.Viewport{X: 1, Width: 16, Height: 16}) },
		"reads slot 0, which is empty":           func() { d.SetVertexBuffer(0, nil) },
		"call SetIndexBuffer":                    func() { d.SetIndexBuffer(nil) },
		"gfx_test.moved keeps that in field UV":  func() { setGeometry(d, gfx.RectangleGeometry[moved](1, 1)) },
		"needs a graphics pipeline":              func() { d.SetPipeline(must(d.Pipeline(gfx.PipelineDesc{Compute: entry("CSCopy")}))) },
	} {
		target = canvas(d)
		texturedQuad(d)
		wantPanic(t, want, func() {
			spoil()
			d.DrawIndexed(6, 0, 0)
		})
	}
	other.Close()
	wantPanic(t, "the device is closed", func() { _ = other.Wait() })
}

type moved struct {
	Position, Normal vmath.Vec3
	UV               vmath.Vec2
}

func TestFrameAllocatesNothing(t *testing.T) {
	if race.Enabled() {
		t.Skip("the race detector allocates")
	}
	d := openWith(t, gfx.Options{})
	target, transform := canvas(d), texturedQuad(d)
	results := structured(d, 1)
	d.Bind("Inputs", structured(d, 1))
	arguments := must(d.NewBuffer(gfx.BufferDesc{Size: 52, Usage: gfx.UseIndirect}))
	arguments.Write(0, gfx.Bytes([]uint32{1, 1, 1, 3, 1, 0, 0, 0, 3, 1, 3, 0, 0}))
	copying := gfx.PipelineDesc{Compute: entry("CSCopy")}
	value := gfx.NewTransform(identity, identity, identity)
	frame := func() {
		d.Mark()
		d.Bind("Results", results)
		d.BindRegister(gfx.B(0), transform, gfx.VertexStage, gfx.PixelStage)
		d.BindRegister(gfx.U(0), results)
		d.SetPipeline(must(d.Pipeline(copying)))
		d.Dispatch(1, 1, 1)
		d.Dispatch(0, 1, 1)
		d.DispatchIndirect(arguments, 0)
		d.SetTarget(gfx.Target{Color: target, ClearColor: true})
		d.SetPipeline(must(d.Pipeline(gfx.TexturePipeline())))
		transform.Set(&value)
		d.Bind("Transform", transform)
		d.Draw(3, 0)
		d.DrawIndexedIndirect(arguments, 12, 2)
		if err := d.Submit(nil, false); err != nil {
			t.Fatal(err)
		}
	}
	for range 8 {
		frame()
	}
	if n := testing.AllocsPerRun(20, frame); n != 0 {
		t.Errorf("a frame allocates %v times", n)
	}
	if got, want := d.Stats(), (gfx.Stats{Draws: 3, Dispatches: 2}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	wantPixels(t, target, map[image.Point]color.NRGBA{{1, 14}: blue, {14, 14}: white})
}

// An empty viewport stops a draw after every check and before the driver.
func BenchmarkDrawChecks(b *testing.B) {
	d := openWith(b, gfx.Options{})
	canvas(d)
	transform := texturedQuad(d)
	d.SetViewport(gfx.Viewport{})
	b.ReportAllocs()
	for b.Loop() {
		d.Bind("Transform", transform)
		d.DrawIndexed(6, 0, 0)
	}
}
