package driver_test

import (
	"testing"

	"github.com/madang-engine/madang/gfx"
)

func TestBindingByRegister(t *testing.T) {
	t.Parallel()
	onNewDevices(t, func(g *gpu) {
		constants := func(x float32) *gfx.Buffer { return filled(g, 0, gfx.UseConstant, float4{x}) }
		// The shaders read past the right edge: left with a sampler that repeats, right with one that clamps.
		picture := func(left, right float32) *gfx.Texture {
			t := must(g.NewTexture(gfx.TextureDesc{Width: 2, Height: 1, Format: gfx.Float1}))
			t.Write(gfx.Level{}, gfx.Bytes([]float32{left, right}))
			return t
		}
		draws := func(what, pixel string, want float4) {
			g.t.Helper()
			g.clear(black)
			g.use("VSWhole", pixel, gfx.PipelineDesc{Topology: gfx.TriangleStrip})
			g.Draw(4, 0)
			g.near(what, g.pixels()[0], want)
		}
		g.BindRegister(gfx.B(0), constants(1))
		g.BindRegister(gfx.B(1), constants(0.25), gfx.VertexStage)
		g.BindRegister(gfx.B(1), constants(2), gfx.PixelStage)
		g.BindRegister(gfx.T(0), picture(3, 4))
		g.BindRegister(gfx.T(2), picture(5, 6))
		g.BindRegister(gfx.T(7), filled(g, 0, gfx.UseRead, float4{7}))
		g.BindRegister(gfx.S(0), must(g.Sampler(gfx.SamplerDesc{Min: gfx.Nearest, Mag: gfx.Nearest})))
		g.BindRegister(gfx.S(1), must(g.Sampler(gfx.SamplerDesc{Min: gfx.Nearest, Mag: gfx.Nearest, WrapU: gfx.Clamp})))
		draws("with register()", "PSFixed", float4{2, 4, 7, 0.25})
		draws("without", "PSFree", float4{1, 5, 0, 0.25})

		u0, u1 := g.buffer(4, 0, gfx.UseStorage), g.buffer(4, 0, gfx.UseStorage)
		g.BindRegister(gfx.U(0), u0)
		g.BindRegister(gfx.U(1), u1)
		g.useCompute("CSRegisters")
		g.Dispatch(1, 1, 1)
		equal(g, "u0 and u1", append(contents[uint32](g, u0), contents[uint32](g, u1)...), 7, 1)

		g.Bind("Tinting", constants(8))
		g.Bind("Free", constants(9))
		draws("with register(), a later name", "PSFixed", float4{8, 4, 7, 0.25})
		draws("without, a later name", "PSFree", float4{9, 5, 0, 0.25})

		g.BindRegister(gfx.B(1), constants(0.5))
		g.BindRegister(gfx.B(0), constants(10))
		draws("with register(), a later register", "PSFixed", float4{0.5, 4, 7, 0.5})
		draws("without, a later register", "PSFree", float4{9, 5, 0, 0.5})

		g.BindRegister(gfx.B(1), nil, gfx.PixelStage)
		g.Bind("Free", nil)
		draws("an emptied register", "PSFixed", float4{8, 4, 7, 0.5})
		draws("an emptied name", "PSFree", float4{10, 5, 0, 0.5})
	})
}
