package gfx_test

import (
	"image"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/wine"
	"github.com/madang-engine/madang/vmath"
)

func bindInputs(d *gfx.Device, values ...vmath.Vec4) {
	inputs := structured(d, len(values))
	inputs.Write(0, gfx.Bytes(values))
	d.Bind("Inputs", inputs)
}

func wantVectors(t *testing.T, got []vmath.Vec4, want ...vmath.Vec4) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(a, b vmath.Vec4) bool { return a.Sub(b).Dot(a.Sub(b)) < 1e-8 }) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func TestRemaindersHaveTheSignOfTheDividend(t *testing.T) {
	d := open(t)
	bindInputs(d, vmath.V4(-5, 5, -7, 7), vmath.V4(4, -4, -3, 3))
	each := vmath.V4(-1, 1, -1, 1)
	wantVectors(t, run(t, d, "CSRemainders", 6), each, vmath.V4(-1, -2, -1, 1), each, each, vmath.V4(-1, -1, 1, -1.5), vmath.V4(-1.5, 1.5, 1, 0))
}

func TestFunctionsOfMatrices(t *testing.T) {
	d := open(t)
	bindInputs(d, vmath.V4(-4, 1, 8, 0.25), vmath.V4(4, 0.5, -8, 0))
	wantVectors(t, run(t, d, "CSMatrices", 5),
		vmath.V4(2, 0.625, -4, 0), vmath.V4(4, 1, 8, 0), vmath.V4(4, 1, 8, 0), vmath.V4(-1, 1, 2, 0), vmath.V4(1, 0.5, 0, 0))
}

func TestATexelShowsAsItself(t *testing.T) {
	d := open(t)
	texel := color.NRGBA{200, 128, 50, 255}
	picture := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	picture.SetNRGBA(0, 0, texel)
	written := must(d.NewTexture(gfx.TextureDesc{Width: 1, Height: 1}))
	written.Write(gfx.Level{}, picture.Pix)
	for _, texture := range []*gfx.Texture{must(d.NewImageTexture(gfx.ImageOptions{}, picture)), written} {
		target := must(d.NewTexture(gfx.TextureDesc{Width: 4, Height: 4, Usage: gfx.UseTarget}))
		d.SetTarget(gfx.Target{Color: target})
		texturedQuad(d)
		d.Bind("Texture", texture)
		d.DrawIndexed(6, 0, 0)
		wantPixels(t, target, map[image.Point]color.NRGBA{{2, 2}: texel})
	}
}

// vertexShader compiles one that returns the value.
func vertexShader(t *testing.T, declarations, value string) *gfx.Shader {
	path := filepath.Join(t.TempDir(), "mine.hlsl")
	if err := os.WriteFile(path, []byte(declarations+"\nfloat4 VS() : SV_Position { return "+value+"; }"), 0o644); err != nil {
		t.Fatal(err)
	}
	return must(gfx.CompileProgram(path)).Shaders()[0]
}

func TestAnUnmarkedMatrixIsRefused(t *testing.T) {
	if wine.Running() {
		t.Skip("Wine's D3DCompile lacks structured buffers")
	}
	d := open(t)
	vs := vertexShader(t, "cbuffer C { matrix World; }; struct S { float4x4 bone; }; StructuredBuffer<S> Bones;", "World[1] + Bones[0].bone[1]")
	_, err := gfx.NewConstantsFor[vmath.Mat4](d, vs, "C")
	wantError(t, err, "its matrix World", "write row_major", "or column_major", "#pragma pack_matrix")

	canvas(d)
	d.SetPipeline(must(d.Pipeline(gfx.PipelineDesc{Vertex: vs})))
	d.Bind("Bones", must(d.NewBuffer(gfx.BufferDesc{Size: 64, Stride: 64})))
	wantPanic(t, "its matrix bone", func() { d.Draw(3, 0) })
	d.SetPipeline(must(d.Pipeline(gfx.PipelineDesc{Vertex: vertexShader(t, "float4x4 World;", "World[1]")})))
	for _, constants := range []gfx.Resource{must(gfx.NewConstants[vmath.Mat4](d)), must(d.NewBuffer(gfx.BufferDesc{Size: 64, Usage: gfx.UseConstant}))} {
		d.Bind("$Globals", constants)
		wantPanic(t, "its matrix World", func() { d.Draw(3, 0) })
	}
}

func TestTransformMustMeanWhatItGets(t *testing.T) {
	d := open(t)
	for _, c := range []struct{ members, used, want string }{
		{"WVP", "WVP", "float4x4 WVP lies where World does"},
		{"gWorldViewProj", "gWorldViewProj", "lies where World does"},
		{"mat", "mat", "lies where World does"},
		{"World, ViewProjection", "World", "ViewProjection lies where View does"},
		{"W, V, P, VP, WVP", "WVP", "VP lies where WorldView does"},
		{"World, View, Projection, WorldView, WorldViewProjection", "World", ""},
		{"g_matWorld, g_matView, g_matProj, g_matWV, g_matWVP", "g_matWVP", ""},
		{"a, b, c, d, e", "e", ""},
		{"model, view, proj", "proj", ""},
	} {
		vs := vertexShader(t, "cbuffer Transform { float4x4 "+c.members+"; };", c.used+"[0]")
		if _, err := gfx.NewConstantsFor[gfx.Transform](d, vs, "Transform"); c.want != "" {
			wantError(t, err, c.want)
		} else if err != nil {
			t.Error(err)
		}
	}
}
