package driver_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/madang-engine/madang/gfx"
)

// sample returns what a pixel shader reads at a place.
func (g *gpu) sample(shader string, filter gfx.SamplerDesc, lookup float4) float4 {
	g.clear(black)
	g.useQuads(shader, gfx.PipelineDesc{})
	g.Bind("filter", must(g.Sampler(filter)))
	g.drawQuad(quad{Lookup: lookup})
	return g.pixels()[0]
}

func levels(t *gfx.Texture) (all []gfx.Level) {
	for layer := range t.Desc().Layers {
		for mip := range t.Desc().Mips {
			all = append(all, gfx.Level{Layer: layer, Mip: mip})
		}
	}
	return all
}

// paint fills a level of an RGBA8 texture with one colour.
func paint(t *gfx.Texture, level gfx.Level, c float4) {
	width, height := t.Size()
	texel := []byte{byte(255 * c[0]), byte(255 * c[1]), byte(255 * c[2]), byte(255 * c[3])}
	t.Write(level, slices.Repeat(texel, max(1, width>>level.Mip)*max(1, height>>level.Mip)))
}

func TestEveryLevelOfEveryFormatKeepsItsBytes(t *testing.T) {
	onEachBackend(t, func(g *gpu) {
		random := rand.New(rand.NewPCG(3, 4))
		for format := gfx.Float1; format <= gfx.Depth32; format++ {
			if format.Size() == 12 {
				continue // for vertices only
			}
			desc := gfx.TextureDesc{Width: 5, Height: 3, Layers: 2, Mips: gfx.AllMips, Shape: gfx.Array, Format: format}
			texture, twin := must(g.NewTexture(desc)), must(g.NewTexture(desc))
			written := map[gfx.Level][]byte{}
			for _, level := range levels(texture) {
				data := texels[byte](g, texture, level)
				want := make([]byte, len(data))
				if format == gfx.Depth32 {
					want = gfx.Bytes(slices.Repeat([]float32{1}, len(data)/4))
				}
				equal(g, fmt.Sprint("new: ", texture, level), data, want...)
				for i := range data {
					data[i] = byte(0x10 + random.IntN(0x20)) // as a float of any width, between 0 and 1
				}
				texture.Write(level, data)
				written[level] = data
			}
			for level, want := range written {
				swapped := gfx.Level{Layer: 1 - level.Layer, Mip: level.Mip}
				twin.CopyFrom(texture, level, swapped)
				equal(g, fmt.Sprint("written: ", texture, level), texels[byte](g, texture, level), want...)
				equal(g, fmt.Sprint("copied: ", texture, level), texels[byte](g, twin, swapped), want...)
			}
			texture.Release()
			twin.Release()
		}
	})
}

func TestFiltersAndWraps(t *testing.T) {
	onEachBackend(t, func(g *gpu) {
		picture := must(g.NewTexture(gfx.TextureDesc{Width: 2, Height: 2, Mips: 2}))
		picture.Write(gfx.Level{}, []byte{255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 0, 0, 0, 0})
		paint(picture, gfx.Level{Mip: 1}, white)
		g.Bind("picture", picture)
		type sampler = gfx.SamplerDesc
		const topLeft = 0.25
		for _, c := range []struct {
			filter       sampler
			lookup, want float4
		}{
			{sampler{}, float4{topLeft, topLeft}, red},
			{sampler{}, float4{0.375, topLeft}, float4{0.75, 0.25, 0, 1}},
			{sampler{Mag: gfx.Nearest, Min: gfx.Nearest}, float4{0.375, topLeft}, red},
			{sampler{}, float4{1.25, topLeft}, red},
			{sampler{WrapU: gfx.Clamp}, float4{1.25, 1.25}, green},
			{sampler{WrapV: gfx.Clamp}, float4{1.25, 1.25}, blue},
			{sampler{WrapU: gfx.Mirror}, float4{1.25, topLeft}, green},
			{sampler{WrapU: gfx.Mirror, WrapV: gfx.Mirror}, float4{1.75, 1.75}, red},
			{sampler{}, float4{topLeft, topLeft, 0, 0.25}, float4{1, 0.25, 0.25, 1}},
			{sampler{Mip: gfx.Nearest}, float4{topLeft, topLeft, 0, 0.75}, white},
			{sampler{NoMips: true}, float4{topLeft, topLeft, 0, 1}, red},
		} {
			g.near(c, g.sample("PSFlat", c.filter, c.lookup), c.want)
		}

		const magnified, minified = 0.01, 2
		mixed := float4{0.75, 0.25, 0, 1}
		for _, c := range []struct {
			filter sampler
			step   float32
			want   float4
		}{
			{sampler{}, minified, white},
			{sampler{Anisotropy: 16}, minified, white},
			{sampler{Min: gfx.Nearest}, magnified, mixed},
			{sampler{Mag: gfx.Nearest}, magnified, red},
			{sampler{Min: gfx.Nearest, Mag: gfx.Nearest, NoMips: true}, minified, red},
		} {
			g.near(c, g.sample("PSStretched", c.filter, float4{0.375, topLeft, c.step, c.step}), c.want)
		}

		srgb := must(g.NewTexture(gfx.TextureDesc{Width: 1, Height: 1, Format: gfx.SRGBA8}))
		srgb.Write(gfx.Level{}, []byte{188, 0, 255, 51})
		g.Bind("picture", srgb)
		g.near("sRGB", g.sample("PSFlat", sampler{}, float4{}), float4{0.5, 0, 1, 0.2})
	})
}

func TestDrawingOnLayersAndMips(t *testing.T) {
	onEachBackend(t, func(g *gpu) {
		shade := func(l gfx.Level) float4 { return float4{float32(l.Layer) / 5, float32(l.Mip), 0, 1} }
		faces := []float4{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}
		for _, shape := range []gfx.Shape{gfx.Array, gfx.Cube} {
			texture := must(g.NewTexture(gfx.TextureDesc{Width: 4, Height: 4, Layers: 6, Mips: 2, Shape: shape, Usage: gfx.UseRead | gfx.UseTarget}))
			g.useQuads("PSColor", gfx.PipelineDesc{})
			for _, level := range levels(texture) {
				g.SetTarget(gfx.Target{Color: texture, ColorLevel: level, ClearColor: true, ClearTo: colorOf(white)})
				g.drawQuad(quad{Color: shade(level)})
			}
			g.Bind("layers", texture)
			g.Bind("cube", texture)
			for _, level := range levels(texture) {
				shader, lookup := "PSArray", float4{0.5, 0.5, float32(level.Layer)}
				if shape == gfx.Cube {
					shader, lookup = "PSCube", faces[level.Layer]
				}
				lookup[3] = float32(level.Mip)
				g.near(fmt.Sprint(texture, level), g.sample(shader, gfx.SamplerDesc{}, lookup), shade(level))
			}
		}
	})
}

func TestGenerateMips(t *testing.T) {
	onEachBackend(t, func(g *gpu) {
		// Half of white is 128 as a number, and 188 as light.
		for format, grey := range map[gfx.Format]float32{gfx.RGBA8: 128, gfx.SRGBA8: 188} {
			texture := must(g.NewTexture(gfx.TextureDesc{Width: 8, Height: 2, Layers: 2, Mips: gfx.AllMips, Shape: gfx.Array, Format: format}))
			texture.Write(gfx.Level{}, slices.Repeat([]byte{255, 0, 0, 255, 0, 0, 0, 255}, 8))
			paint(texture, gfx.Level{Layer: 1}, green)
			texture.GenerateMips()
			for layer, want := range []float4{{grey / 255, 0, 0, 1}, green} {
				c := texels[byte](g, texture, gfx.Level{Layer: layer, Mip: 3})
				g.near(texture, float4{float32(c[0]) / 255, float32(c[1]) / 255, float32(c[2]) / 255, float32(c[3]) / 255}, want)
			}
		}

		drawn := must(g.NewTexture(gfx.TextureDesc{Width: side, Height: side, Mips: gfx.AllMips, Usage: gfx.UseRead | gfx.UseTarget}))
		g.SetTarget(gfx.Target{Color: drawn, ClearColor: true, ClearTo: colorOf(blue)})
		g.useQuads("PSLeftHalf", gfx.PipelineDesc{})
		g.drawQuad(quad{Color: red})
		drawn.GenerateMips()
		g.Bind("picture", drawn)
		g.near("of a target", g.sample("PSFlat", gfx.SamplerDesc{}, float4{0, 0, 0, 3}), float4{0.5, 0, 0.5, 1})
	})
}

// TestShadowMaps draws depth alone on the layers of an array, then compares against it.
func TestShadowMaps(t *testing.T) {
	onEachBackend(t, func(g *gpu) {
		shadows := must(g.NewTexture(gfx.TextureDesc{
			Width: side, Height: side, Layers: 3, Shape: gfx.Array, Format: gfx.Depth32, Usage: gfx.UseRead | gfx.UseTarget,
		}))
		g.Bind("shadows", shadows)
		for compare, want := range passes {
			for layer, shader := range []string{"", "PSLeftHalf"} {
				g.SetTarget(gfx.Target{Depth: shadows, DepthLevel: gfx.Level{Layer: layer + 1}, ClearDepth: true})
				g.useQuads(shader, gfx.PipelineDesc{})
				g.drawQuad(quad{Depth: at(0.5)})
			}
			g.clear(black)
			g.useQuads("PSColor", gfx.PipelineDesc{})
			g.drawQuad(quad{Rect: column(7), Color: red}) // so the map is first read in the middle of a pass
			g.useQuads("PSShadow", gfx.PipelineDesc{})
			g.Bind("comparison", must(g.Sampler(gfx.SamplerDesc{Comparison: true, Compare: compare})))
			for x, z := range belowAtAbove {
				g.drawQuad(quad{Rect: column(x), Lookup: float4{0.75, 0.5, 1, z}})
				g.drawQuad(quad{Rect: column(x + 3), Lookup: float4{0.25, 0.5, 2, z}})
			}
			g.check(g.Submit(nil, false))
			g.showsColumns(compare, want+want+".r")
		}

		g.Bind("comparison", must(g.Sampler(gfx.SamplerDesc{Comparison: true})))
		g.near("a layer never drawn on", g.sample("PSShadow", gfx.SamplerDesc{}, float4{0.5, 0.5, 0, 0.75}), white)
		g.near("an edge is filtered", g.sample("PSShadow", gfx.SamplerDesc{}, float4{0.5, 0.5, 2, 0.75}), float4{0.5, 0.5, 0.5, 0.5})
		g.Bind("layers", shadows)
		nearest := gfx.SamplerDesc{Min: gfx.Nearest, Mag: gfx.Nearest, Mip: gfx.Nearest} // not every device filters depth
		g.near("depth read as a number", float4{g.sample("PSArray", nearest, float4{0.5, 0.5, 1})[0]}, float4{0.5})
	})
}

func TestComputeReadsAndWritesTextures(t *testing.T) {
	onEachBackend(t, func(g *gpu) {
		for _, format := range []gfx.Format{gfx.Float4, gfx.Half4, gfx.RGBA8} {
			canvas := must(g.NewTexture(gfx.TextureDesc{Width: side, Height: side, Mips: 2, Format: format, Usage: gfx.UseRead | gfx.UseStorage}))
			g.clear(float4{0, 1, 1, 0})
			g.SetTarget(gfx.Target{})
			g.useCompute("CSInvert")
			g.Bind("picture", g.screen)
			g.Bind("canvas", canvas)
			g.Dispatch(1, 1, 1)
			g.Bind("picture", canvas)
			g.near(canvas, g.sample("PSFlat", gfx.SamplerDesc{}, float4{0.5, 0.5}), red)
		}

		canvases := must(g.NewTexture(gfx.TextureDesc{Width: 2, Height: 2, Layers: 3, Shape: gfx.Array, Format: gfx.Uint1, Usage: gfx.UseStorage}))
		g.useCompute("CSNumberTexels")
		g.Bind("canvases", canvases)
		g.Dispatch(1, 1, 3)
		equal(g, canvases, texels[uint32](g, canvases, gfx.Level{Layer: 2}), 200, 201, 210, 211)
	})
}
