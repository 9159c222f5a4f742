package driver_test

import (
	"image"
	"testing"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/wine"
)

// middleOf returns what a shader reads in the middle of a texture. It draws on the screen.
func (g *gpu) middleOf(t *gfx.Texture) float4 {
	g.clear(black)
	g.useQuads("PSFlat", gfx.PipelineDesc{})
	g.Bind("picture", t)
	g.Bind("filter", must(g.Sampler(gfx.SamplerDesc{})))
	g.drawQuad(quad{Lookup: float4{0.5, 0.5}})
	return g.pixels()[0]
}

func TestSeveralTargets(t *testing.T) {
	onEachBackend(t, func(g *gpu) {
		first, second, third, fourth := g.target(gfx.RGBA8), g.target(gfx.Half4), g.target(gfx.Uint4), g.target(gfx.Float4)
		target := gfx.Target{Color: first, Depth: g.target(gfx.Depth32), ClearColor: true, ClearTo: colorOf(blue), ClearDepth: true}
		target.More[0] = gfx.ColorTarget{Texture: second, Clear: true, ClearTo: colorOf(float4{4, 5, 6, 7})}
		target.More[1] = gfx.ColorTarget{Texture: third, Clear: true, ClearTo: colorOf(float4{9, 8, 7, 6})}
		target.More[2] = gfx.ColorTarget{Texture: fourth, Clear: true, ClearTo: colorOf(white)}
		holds := func(what string, a, b float4, c [4]uint32, d float4) {
			g.t.Helper()
			g.near(what+", first", g.middleOf(first), a)
			g.near(what+", second", g.middleOf(second), b)
			equal(g, what+", third", texels[[4]uint32](g, third, gfx.Level{})[:1], c)
			g.near(what+", fourth", g.middleOf(fourth), d)
		}
		draw := func(target gfx.Target, shader string, desc gfx.PipelineDesc) {
			g.SetTarget(target)
			g.useQuads(shader, desc)
			g.drawQuad(quad{Color: red, Depth: at(0.5)})
		}
		cleared, written := [4]uint32{9, 8, 7, 6}, [4]uint32{1, 2, 3, 4}

		g.SetTarget(target)
		if wine.OverOpenGL(g.Info().Backend) { // which clears integers to the bits of a float
			copy(gfx.Bytes(cleared[:]), gfx.Bytes([]float32{9, 8, 7, 6}))
		}
		holds("cleared", blue, float4{4, 5, 6, 7}, cleared, white)

		draw(target, "PSSeveral", gfx.PipelineDesc{})
		g.drawQuad(quad{Color: white, Depth: at(0.75)}) // hidden in all four
		holds("drawn on", red, blue, written, green)

		add := gfx.Equation{Source: gfx.One, Target: gfx.One}
		draw(target, "PSSeveral", gfx.PipelineDesc{MoreBlends: [3]gfx.Blend{{Enabled: true, Color: add, Alpha: add}, {}, {NoColor: true}}})
		holds("each with its own blend", red, float4{4, 5, 7, 8}, written, white)

		draw(target, "PSSecond", gfx.PipelineDesc{})
		holds("one written", blue, red, cleared, white)

		draw(target, "PSPair", gfx.PipelineDesc{})
		holds("an array written", red, blue, cleared, white)

		g.SetTarget(target)
		draw(gfx.Target{More: [3]gfx.ColorTarget{2: {Texture: fourth}}}, "PSSeveral", gfx.PipelineDesc{})
		holds("three left out", blue, float4{4, 5, 6, 7}, cleared, green)
	})
}

func TestTwoLayersOfOneTextureAsTargets(t *testing.T) {
	onEachBackend(t, func(g *gpu) {
		layers := must(g.NewTexture(gfx.TextureDesc{Width: side, Height: side, Layers: 2, Shape: gfx.Array, Format: gfx.Float4, Usage: gfx.UseTarget}))
		g.SetTarget(gfx.Target{Color: layers, ColorLevel: gfx.Level{Layer: 1}, More: [3]gfx.ColorTarget{{Texture: layers}}})
		g.useQuads("PSPair", gfx.PipelineDesc{})
		g.drawQuad(quad{Color: red})
		g.near("layer 0", texels[float4](g, layers, gfx.Level{})[0], blue)
		g.near("layer 1", texels[float4](g, layers, gfx.Level{Layer: 1})[0], red)
	})
}

func TestHalfFloatsAreBlendedAndFilteredBeyondOne(t *testing.T) {
	onEachBackend(t, func(g *gpu) {
		for format, want := range map[gfx.Format]float4{gfx.Half4: {20, -2, 0.5, 1}, gfx.Half2: {20, -2, 0, 1}} {
			light := g.target(format)
			g.SetTarget(gfx.Target{Color: light, ClearColor: true, ClearTo: colorOf(float4{8, 0, 0, 1})})
			g.useQuads("PSColor", gfx.PipelineDesc{Blend: gfx.AlphaBlend()})
			g.drawQuad(quad{Rect: column(3), Color: float4{56, -8, 2, 0.5}}) // half of what is sampled
			g.near(format, g.middleOf(light), want)
		}
	})
}

func TestScissor(t *testing.T) {
	onEachBackend(t, func(g *gpu) {
		g.clear(black)
		g.useQuads("PSColor", gfx.PipelineDesc{})
		g.SetScissor(image.Rect(1, 1, 4, 3))
		g.drawQuad(quad{Color: red})
		g.check(g.Wait()) // it outlasts a pass and a command buffer
		g.drawQuad(quad{Rect: column(3), Color: green})
		g.SetScissor(image.Rect(6, -5, 100, 1))
		g.drawQuad(quad{Color: blue})
		g.SetScissor(image.Rect(20, 20, 30, 30))
		g.drawQuad(quad{Color: white})
		g.SetScissor(image.Rect(0, 3, 6, 4))
		g.SetViewport(gfx.Viewport{X: 4, Width: 4, Height: 8})
		g.drawQuad(quad{Color: white})
		g.shows("cut, not moved", "......bb", ".rrg....", ".rrg....", "....##..")

		g.clear(blue)
		g.drawQuad(quad{Rect: column(0), Color: red})
		g.showsColumns("after SetTarget", "rbbbbbbb")
	})
}
