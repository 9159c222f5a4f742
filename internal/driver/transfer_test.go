package driver_test

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/madang-engine/madang/gfx"
)

// collect ends frames until a copy has arrived, which it must by the third.
func collect[T any](g *gpu, r *gfx.Readback, count int) []T {
	g.t.Helper()
	values := make([]T, count)
	for frames := 0; !must(r.Poll(gfx.Bytes(values))); frames++ {
		if frames == 3 {
			g.t.Fatal("a copy has not arrived after three frames")
		}
		g.check(g.Submit(nil, false))
	}
	return values
}

// TestAreasOfTextures holds random writes and reads against the same ones done on the CPU.
func TestAreasOfTextures(t *testing.T) {
	onEachBackend(t, func(g *gpu) {
		source := rand.NewChaCha8([32]byte{})
		random, readback := rand.New(source), g.NewReadback()
		defer readback.Release()
		const width, height = 13, 7
		anyArea := func() image.Rectangle {
			return image.Rect(random.IntN(width+1), random.IntN(height+1), random.IntN(width+1), random.IntN(height+1))
		}
		for _, format := range []gfx.Format{gfx.R8, gfx.SRGBA8, gfx.Ushort4, gfx.Uint4} {
			texture := must(g.NewTexture(gfx.TextureDesc{Width: 2 * width, Height: 2 * height, Layers: 2, Mips: 2, Shape: gfx.Array, Format: format}))
			level, size := gfx.Level{Layer: 1, Mip: 1}, format.Size()
			model := make([]byte, width*height*size)
			row := func(area image.Rectangle, y int) []byte { return model[(y*width+area.Min.X)*size:][:area.Dx()*size] }
			for range 6 {
				for range 3 {
					area, data := anyArea(), []byte(nil)
					for y := area.Min.Y; y < area.Max.Y; y++ {
						_, _ = source.Read(row(area, y))
						data = append(data, row(area, y)...)
					}
					texture.WriteArea(level, area, data)
				}
				area, want := anyArea(), []byte(nil)
				for y := area.Min.Y; y < area.Max.Y; y++ {
					want = append(want, row(area, y)...)
				}
				texture.ReadLater(level, area, readback)
				equal(g, area, collect[byte](g, readback, len(want)), want...)
			}
			equal(g, texture, texels[byte](g, texture, level), model...)
			equal(g, "another layer", texels[byte](g, texture, gfx.Level{Mip: 1}), make([]byte, len(model))...)
		}
	})
}

func TestEachDrawSeesTheAreasWrittenBeforeIt(t *testing.T) {
	onEachBackend(t, func(g *gpu) {
		picture := must(g.NewTexture(gfx.TextureDesc{Width: 2, Height: 2, Format: gfx.Float4}))
		g.Bind("picture", picture)
		g.Bind("filter", must(g.Sampler(gfx.SamplerDesc{})))
		g.clear(black)
		g.useQuads("PSFlat", gfx.PipelineDesc{})
		for x, color := range []float4{red, green, blue} {
			picture.WriteArea(gfx.Level{}, image.Rect(1, 0, 2, 1), gfx.Bytes(color[:]))
			g.drawQuad(quad{Rect: column(x), Lookup: float4{0.75, 0.25}})
		}
		g.showsColumns("the top right texel", "rgb.....")
	})
}

func TestAReadbackBringsWhatWasThereWhenItStarted(t *testing.T) {
	onEachBackend(t, func(g *gpu) {
		depth, words := g.target(gfx.Depth32), filled[uint32](g, 4, gfx.UseStorage, 1, 2, 3, 4)
		ofColor, ofDepth, ofWords, dropped := g.NewReadback(), g.NewReadback(), g.NewReadback(), g.NewReadback()
		g.SetTarget(gfx.Target{Color: g.screen, Depth: depth, ClearColor: true, ClearDepth: true})
		g.useQuads("PSColor", gfx.PipelineDesc{})
		g.drawQuad(quad{Color: red, Depth: at(0.5)})
		g.screen.ReadLater(gfx.Level{}, image.Rect(2, 3, 4, 4), ofColor)
		depth.ReadLater(gfx.Level{}, image.Rect(0, 0, side, side), ofDepth)
		words.ReadLater(4, 8, ofWords)
		words.ReadLater(0, 16, dropped)
		dropped.Release()
		g.drawQuad(quad{Color: green, Depth: at(0.25)})
		words.Fill(0)
		words.Release()
		if must(ofWords.Poll(make([]byte, 8))) || !ofWords.Pending() {
			g.t.Error("a copy arrived before its frame was submitted, so Poll has waited")
		}
		equal(g, "colours", collect[float4](g, ofColor, 2), red, red)
		equal(g, "depths", collect[float32](g, ofDepth, side*side), slices.Repeat([]float32{0.5}, side*side)...)
		equal(g, "words", collect[uint32](g, ofWords, 2), 2, 3)
		if must(ofWords.Poll(nil)) || ofWords.Pending() {
			g.t.Error("a copy arrived twice")
		}
		g.showsColumns("the draws around them", "gggggggg")

		large := make([]uint32, 1<<18)
		large[len(large)-1] = 7
		filled(g, 0, gfx.UseRead, large...).ReadLater(0, 4*len(large), ofWords)
		g.check(g.Wait())
		if got := make([]uint32, len(large)); !must(ofWords.Poll(gfx.Bytes(got))) || !slices.Equal(got, large) {
			g.t.Error("a larger copy is not there after Wait")
		}
	})
}

func TestThreeReadbacksBringEveryFrame(t *testing.T) {
	onEachBackend(t, func(g *gpu) {
		word := g.buffer(4, 0, gfx.UseStorage)
		ring := [3]*gfx.Readback{g.NewReadback(), g.NewReadback(), g.NewReadback()}
		var got []uint32
		for frame := range uint32(9) {
			r, value := ring[frame%3], []uint32{99}
			if must(r.Poll(gfx.Bytes(value))) {
				got = append(got, value[0])
			}
			word.Fill(frame)
			word.ReadLater(0, 4, r)
			g.check(g.Submit(nil, false))
		}
		equal(g, "frames", got, 0, 1, 2, 3, 4, 5)
	})
}
