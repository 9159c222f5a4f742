package gfx_test

import (
	"image"
	"image/color"
	"os"
	"path/filepath"
	"testing"

	"github.com/madang-engine/madang/gfx"
)

func TestReadyShadersBindByRegister(t *testing.T) {
	d := open(t)
	target := canvas(d)
	d.BindRegister(gfx.B(0), texturedQuad(d), gfx.VertexStage)
	d.BindRegister(gfx.T(0), must(d.NewImageTexture(gfx.ImageOptions{}, quadrants())))
	d.BindRegister(gfx.S(0), must(d.Sampler(gfx.SamplerDesc{Mag: gfx.Nearest})))
	for _, name := range []string{"Transform", "Texture", "Sampler"} {
		d.Bind(name, nil)
	}
	d.DrawIndexed(6, 0, 0)
	wantPixels(t, target, map[image.Point]color.NRGBA{{1, 1}: red, {14, 14}: white})

	for want, resource := range map[string]gfx.Resource{"nothing is bound to that name or to t0": nil, "which is the current target": target} {
		d.BindRegister(gfx.T(0), resource)
		wantPanic(t, want, func() { d.DrawIndexed(6, 0, 0) })
	}
	for _, register := range []gfx.Register{gfx.B(14), gfx.T(128), gfx.S(16), gfx.U(8), gfx.T(-1), {}} {
		wantPanic(t, "has no register", func() { d.BindRegister(register, target) })
	}
}

func TestAReplacementKeepsTheRegistersThatAreBound(t *testing.T) {
	d := open(t)
	pipeline := func(declaration string) *gfx.Pipeline {
		path := filepath.Join(t.TempDir(), "mine.hlsl")
		source := declaration + " { float4 place; };\nfloat4 VS() : SV_Position { return place; }"
		if err := os.WriteFile(path, []byte(source), 0o644); err != nil {
			t.Fatal(err)
		}
		return must(d.Pipeline(gfx.PipelineDesc{Vertex: must(gfx.CompileProgram(path)).Shaders()[0]}))
	}
	old, moved := pipeline("cbuffer Mine"), pipeline("#define PLACE b3\ncbuffer Mine : register(PLACE)")
	constants := must(gfx.NewConstants[[4]float32](d))
	d.BindRegister(gfx.B(0), constants)
	wantError(t, moved.CheckReplaces(old), "now has Mine at b3, and Go code binds it at b0")
	d.Bind("Mine", constants)
	if err := moved.CheckReplaces(old); err != nil {
		t.Errorf("bound by name: %v", err)
	}
}
