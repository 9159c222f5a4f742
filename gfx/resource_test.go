package gfx_test

import (
	"image"
	"image/color"
	"image/draw"
	"slices"
	"testing"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/vmath"
)

func structured(d *gfx.Device, count int) *gfx.Buffer {
	return must(d.NewBuffer(gfx.BufferDesc{Size: 16 * count, Stride: 16, Usage: gfx.UseRead | gfx.UseStorage}))
}

// run dispatches one group and returns what it wrote to Results.
func run(t *testing.T, d *gfx.Device, name string, count int) []vmath.Vec4 {
	results, values := structured(d, count), make([]vmath.Vec4, count)
	d.Bind("Results", results)
	d.SetPipeline(must(d.Pipeline(gfx.PipelineDesc{Compute: entry(name)})))
	d.Dispatch(1, 1, 1)
	if err := results.Read(0, gfx.Bytes(values)); err != nil {
		t.Fatal(err)
	}
	return values
}

type values struct {
	A       vmath.Vec3
	_       float32
	B       vmath.Vec3
	Count   int32
	Weights [2]vmath.Vec4
	Light   struct {
		Direction vmath.Vec3
		Power     float32
	}
	Turn [3]vmath.Vec4
}

func TestConstantsReachTheShader(t *testing.T) {
	d := open(t)
	c := must(gfx.NewConstantsFor[values](d, entry("CSValues"), "Values"))
	v := values{A: vmath.V3(-7, 4, 0), B: vmath.V3(1, 2, 3), Count: -5}
	v.Weights[1], v.Light.Power, v.Turn[2].Y = vmath.V4(5, 6, 0, 0), 7, 8
	c.Set(&v)
	d.Bind("Values", c)
	// The last two are remainders, which have the sign of the dividend.
	want := []vmath.Vec4{vmath.V4(1, 2, 3, -5), vmath.V4(5, 6, 7, 8), vmath.V4(-3, -1, 0, 0)}
	if got := run(t, d, "CSValues", 3); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func constantsError[T any](d *gfx.Device) error {
	_, err := gfx.NewConstantsFor[T](d, entry("CSValues"), "Values")
	return err
}

func TestConstantsMismatch(t *testing.T) {
	d := open(t)
	wantError(t, constantsError[struct{ A, B vmath.Vec3 }](d), "cbuffer Values", "field B is at byte 12 and float3 b is at byte 16", "pad")
	wantError(t, constantsError[struct{ P, Q vmath.Vec3 }](d), "field Q.X is at byte 12 and float3 b is at byte 16")
	wantError(t, constantsError[struct{ B, A vmath.Vec4 }](d), "field B is at byte 0")
	wantError(t, constantsError[struct{ P, Q vmath.Vec4 }](d), "field Q.W and int count")
	wantError(t, constantsError[struct{ A vmath.Vec4 }](d), "no field for float3 b at byte 16")
	wantError(t, constantsError[struct{ On bool }](d), ".On is of type bool")
	wantError(t, constantsError[struct {
		P vmath.Vec4
		Q vmath.Vec3
		N int32
		W [2]vmath.Vec2
	}](d), "field W[1].X is at byte 40 and float2 weights[1] is at byte 48")
	_, err := gfx.NewConstantsFor[values](d, entry("CSCopy"), "Values")
	wantError(t, err, "CSCopy of test.hlsl uses no cbuffer named Values")
}

func TestDispatchMisuse(t *testing.T) {
	d := open(t)
	b := structured(d, 1)
	d.SetPipeline(must(d.Pipeline(gfx.PipelineDesc{Compute: entry("CSCopy")})))
	d.Bind("Results", b)
	d.Bind("Inputs", b)
	wantPanic(t, "both Results and Inputs", func() { d.Dispatch(1, 1, 1) })
	d.Bind("Inputs", must(d.NewBuffer(gfx.BufferDesc{Size: 16, Stride: 8})))
	wantPanic(t, "needs a buffer with Stride 16 and UseRead for StructuredBuffer Inputs", func() { d.Dispatch(1, 1, 1) })
	d.Bind("Inputs", structured(d, 1))
	wantPanic(t, "0 to 65535 groups", func() { d.Dispatch(65536, 1, 1) })
	wantPanic(t, "UseIndirect", func() { d.DispatchIndirect(b, 0) })
	wantPanic(t, "8 bytes at offset 12 lie outside", func() { b.Write(12, make([]byte, 8)) })
	wantPanic(t, "words of 4 bytes", func() { must(d.NewBuffer(gfx.BufferDesc{Size: 16})).Write(2, make([]byte, 4)) })
	wantPanic(t, "into itself", func() { b.CopyFrom(b, 0, 0, 16) })
	b.Release()
	wantPanic(t, "has been released", func() { b.Fill(0) })
}

func TestBufferCopy(t *testing.T) {
	d := open(t)
	words := gfx.BufferDesc{Size: 16, Usage: gfx.UseStorage}
	from, to := must(d.NewBuffer(words)), must(d.NewBuffer(words))
	from.Write(4, gfx.Bytes([]uint32{1, 2}))
	to.Fill(9)
	to.CopyFrom(from, 4, 8, 8)
	got := make([]uint32, 3)
	if err := to.Read(4, gfx.Bytes(got)); err != nil || !slices.Equal(got, []uint32{9, 1, 2}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestBadDescriptions(t *testing.T) {
	d := open(t)
	for want, desc := range map[string]gfx.BufferDesc{
		"positive multiple of 4":  {Size: 6},
		"with no other usage":     {Size: 16, Usage: gfx.UseConstant | gfx.UseRead},
		"up to 65536":             {Size: 65552, Usage: gfx.UseConstant},
		"leave Stride 0":          {Size: 20, Stride: 20, Usage: gfx.UseStorage | gfx.UseIndirect},
		"multiple of its Stride":  {Size: 20, Stride: 8},
		"out of graphics memory:": {Size: 1 << 40},
	} {
		_, err := d.NewBuffer(desc)
		wantError(t, err, want)
	}
	for want, desc := range map[string]gfx.TextureDesc{
		"from 1 to 16384":         {Width: 16385, Height: 1},
		"the most is 3":           {Width: 4, Height: 2, Mips: 4},
		"needs Shape Array":       {Width: 1, Height: 1, Layers: 2},
		"six square layers":       {Width: 2, Height: 1, Shape: gfx.Cube},
		"two or four channels":    {Width: 1, Height: 1, Format: gfx.Float3},
		"does not go with SRGBA8": {Width: 1, Height: 1, Format: gfx.SRGBA8, Usage: gfx.UseStorage},
	} {
		_, err := d.NewTexture(desc)
		wantError(t, err, want)
	}
	_, err := d.NewImageTexture(gfx.ImageOptions{}, quadrants(), image.NewGray(image.Rect(0, 0, 1, 1)))
	wantError(t, err, "layer 1 is 1x1 and layer 0 is 2x2")
	_, err = d.Sampler(gfx.SamplerDesc{Anisotropy: 32})
	wantError(t, err, "Anisotropy")
}

func TestImagesOfEveryKind(t *testing.T) {
	d := open(t)
	wide := image.NewNRGBA(image.Rect(-3, -3, 5, 5))
	wide.SetNRGBA(1, 1, color.NRGBA{200, 100, 50, 3})
	gray := image.NewGray(image.Rect(1, 1, 2, 2))
	gray.Pix[0] = 77
	premultiplied := image.NewRGBA(image.Rect(0, 0, 1, 1))
	premultiplied.SetRGBA(0, 0, color.RGBA{51, 0, 0, 51})
	for picture, want := range map[image.Image]color.NRGBA{
		wide.SubImage(image.Rect(1, 1, 3, 3)): {200, 100, 50, 3},
		gray:                                  {77, 77, 77, 255},
		premultiplied:                         {255, 0, 0, 51},
	} {
		wantPixels(t, must(d.NewImageTexture(gfx.ImageOptions{}, picture)), map[image.Point]color.NRGBA{{}: want})
	}
}

func TestArraysCubesAndMips(t *testing.T) {
	d := open(t)
	faces := make([]image.Image, 6)
	for i := range faces {
		face := image.NewRGBA(image.Rect(0, 0, 2, 2))
		draw.Draw(face, face.Rect, image.NewUniform(color.Gray{uint8(51 * i)}), image.Point{}, draw.Src)
		faces[i] = face
	}
	d.Bind("Layers", must(d.NewImageTexture(gfx.ImageOptions{}, faces[0], quadrants())))
	d.Bind("Sky", must(d.NewImageTexture(gfx.ImageOptions{Shape: gfx.Cube, Linear: true}, faces...)))
	d.Bind("Sampler", must(d.Sampler(gfx.SamplerDesc{})))
	// Mips of sRGB pictures are averaged as light.
	if got := run(t, d, "CSSample", 2); vmath.Abs(got[0].X-0.5) > 0.01 || vmath.Abs(got[1].X-0.4) > 0.01 {
		t.Errorf("got %v, want 0.5 from the array's mip and 0.4 from the cube's +Y", got)
	}
}

func TestComputeWritesATextureOfBytes(t *testing.T) {
	d := open(t)
	painted := must(d.NewTexture(gfx.TextureDesc{Width: 2, Height: 2, Usage: gfx.UseStorage}))
	d.Bind("Canvas", painted)
	d.SetPipeline(must(d.Pipeline(gfx.PipelineDesc{Compute: entry("CSPaint")})))
	d.Dispatch(1, 1, 1)
	copied := must(d.NewTexture(gfx.TextureDesc{Width: 2, Height: 2}))
	copied.CopyFrom(painted, gfx.Level{}, gfx.Level{})
	wantPixels(t, copied, map[image.Point]color.NRGBA{{0, 0}: black, {1, 0}: red, {0, 1}: green})
	wantPanic(t, "has 16 bytes, not 4", func() { copied.Write(gfx.Level{}, make([]byte, 4)) })
}
