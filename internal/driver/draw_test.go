package driver_test

import (
	"fmt"
	"testing"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/wine"
)

// useCounters draws points whose vertices and instances each hold their own number.
func (g *gpu) useCounters(vertexShader string, stepRate int) {
	g.clear(black)
	g.use(vertexShader, "PSColor", gfx.PipelineDesc{Topology: gfx.Points, Layout: gfx.Layout{
		{Semantic: "VERTEX", Format: gfx.Float1},
		{Semantic: "INSTANCE", Format: gfx.Float1, Slot: 5, PerInstance: true, StepRate: stepRate},
	}})
	counter := filled[float32](g, 0, gfx.UseVertex, 0, 1, 2, 3, 4, 5, 6, 7)
	g.SetVertexBuffer(0, counter)
	g.SetVertexBuffer(5, counter)
}

// read lists, as "IDs=values", what VSByID drew.
func (g *gpu) read() (drawn []string) {
	for i, p := range g.pixels() {
		if p[3] != 0 {
			drawn = append(drawn, fmt.Sprintf("%d,%d=%.0f,%.0f", i%side, i/side, p[0], p[1]))
		}
	}
	return drawn
}

func TestIDsLeaveOutWhereADrawStarts(t *testing.T) {
	onEachBackend(t, func(g *gpu) {
		g.useCounters("VSByID", 1)
		g.DrawInstanced(2, 2, 0, 5)
		equal(g, "a first instance", g.read(), "0,0=0,5", "1,0=1,5", "0,1=0,6", "1,1=1,6")

		g.clear(black)
		g.Draw(2, 3)
		equal(g, "a first vertex", g.read(), "0,0=3,0", "1,0=4,0")

		for _, indices := range []*gfx.Buffer{
			must(gfx.NewIndexBuffer(g.Device, []uint16{7, 1, 3})),
			must(gfx.NewIndexBuffer(g.Device, []uint32{7, 1, 3})),
		} {
			g.clear(black)
			g.SetIndexBuffer(indices)
			g.DrawIndexedInstanced(2, 1, 1, 4, 2)
			equal(g, "a base vertex", g.read(), "1,0=5,2", "3,0=7,2")
		}

		g.useCounters("VSByValue", 1)
		g.DrawIndexed(2, 0, -1)
		g.shows("a negative base vertex", "#.....#.")
	})
}

func TestStepRate(t *testing.T) {
	onEachBackend(t, func(g *gpu) {
		g.useCounters("VSByID", 3)
		g.DrawInstanced(1, 7, 0, 2)
		equal(g, "a step rate of 3", g.read(), "0,0=0,2", "0,1=0,2", "0,2=0,2", "0,3=0,3", "0,4=0,3", "0,5=0,3", "0,6=0,4")
	})
}

func TestIndirectDraws(t *testing.T) {
	onEachBackend(t, func(g *gpu) {
		g.useCounters("VSByValue", 1)
		g.DrawInstanced(1, 1, 7, 3) // where this starts must not carry over
		g.DrawIndirect(filled[uint32](g, 0, gfx.UseIndirect,
			99,
			2, 1, 0, 0,
			8, 0, 0, 0,
			3, 2, 4, 1,
			8, 8, 0, 0), 4, 3)
		g.shows("three records", "##......", "....###.", "....###.", ".......#")

		g.clear(black)
		g.SetIndexBuffer(must(gfx.NewIndexBuffer(g.Device, []uint16{0, 2, 4})))
		g.DrawIndexedIndirect(filled[int32](g, 0, gfx.UseIndirect,
			3, 1, 0, 0, 0,
			2, 2, 1, 3, 2,
			1, 1, 2, -1, 1), 0, 3)
		g.shows("three indexed records", "#.#.#...", "...#....", ".....#.#", ".....#.#")

		g.useCounters("VSByID", 1)
		g.DrawIndirect(filled[uint32](g, 0, gfx.UseIndirect, 1, 2, 0, 0), 0, 1)
		equal(g, "IDs where all starts at 0", g.read(), "0,0=0,0", "0,1=0,1")
	})
}

// TestComputeFeedsADraw is the shape of culling on the GPU.
func TestComputeFeedsADraw(t *testing.T) {
	onEachBackend(t, func(g *gpu) {
		arguments := g.buffer(20, 0, gfx.UseIndirect|gfx.UseStorage)
		indices := g.buffer(16, 0, gfx.UseIndex|gfx.UseStorage)
		for frame, want := range [][]string{{"##......"}, {"........", "##......"}, {"........", "........", "##......"}} {
			g.useCompute("CSArguments")
			g.Bind("words", arguments)
			g.numbers.Set(&[4]uint32{2, 1, 0, uint32(frame)})
			g.Dispatch(1, 1, 1)
			g.useCounters("VSByValue", 1)
			g.DrawIndirect(arguments, 4, 1)
			g.check(g.Submit(nil, false))
			g.shows("arguments", want...)
		}

		g.useCompute("CSCount")
		g.Bind("words", indices)
		g.numbers.Set(&[4]uint32{3})
		g.Dispatch(1, 1, 1)
		g.useCounters("VSByValue", 1)
		g.SetIndexBuffer(indices)
		g.DrawIndexed(4, 0, 0)
		g.shows("indices", "...####.")

		vertices := g.buffer(16, 0, gfx.UseVertex|gfx.UseStorage)
		g.Bind("words", vertices)
		g.useCompute("CSCount")
		g.Dispatch(1, 1, 1)
		g.use("VSUints", "PSColor", gfx.PipelineDesc{Topology: gfx.Points, Layout: gfx.Layout{{Semantic: "VALUE", Format: gfx.Uint4, PerInstance: true}}})
		g.SetVertexBuffer(0, vertices)
		g.Draw(1, 0)
		g.near("instances", g.pixels()[0], float4{3, 4, 5, 6})
	})
}

func TestVertexFormats(t *testing.T) {
	onEachBackend(t, func(g *gpu) {
		floats, uints, ints := gfx.Bytes([]float32{2, 3, 4, 5}), gfx.Bytes([]uint32{2, 3, 4, 5}), gfx.Bytes([]int32{-2, 3, 4, 5})
		halves := gfx.Bytes([]uint16{0x4000, 0x4200, 0x4400, 0x4500})
		for _, c := range []struct {
			format gfx.Format
			shader string
			data   []byte
			want   float4
		}{
			{gfx.Float1, "VSFloats", floats, float4{2, 0, 0, 1}},
			{gfx.Float2, "VSFloats", floats, float4{2, 3, 0, 1}},
			{gfx.Float3, "VSFloats", floats, float4{2, 3, 4, 1}},
			{gfx.Float4, "VSFloats", floats, float4{2, 3, 4, 5}},
			{gfx.Uint1, "VSUints", uints, float4{2, 0, 0, 1}},
			{gfx.Uint2, "VSUints", uints, float4{2, 3, 0, 1}},
			{gfx.Uint3, "VSUints", uints, float4{2, 3, 4, 1}},
			{gfx.Uint4, "VSUints", uints, float4{2, 3, 4, 5}},
			{gfx.Int1, "VSInts", ints, float4{-2, 0, 0, 1}},
			{gfx.Int2, "VSInts", ints, float4{-2, 3, 0, 1}},
			{gfx.Int3, "VSInts", ints, float4{-2, 3, 4, 1}},
			{gfx.Int4, "VSInts", ints, float4{-2, 3, 4, 5}},
			{gfx.Half2, "VSFloats", halves, float4{2, 3, 0, 1}},
			{gfx.Half4, "VSFloats", halves, float4{2, 3, 4, 5}},
			{gfx.Byte4, "VSUints", []byte{2, 3, 4, 255}, float4{2, 3, 4, 255}},
			{gfx.Ushort4, "VSUints", gfx.Bytes([]uint16{2, 3, 4, 60000}), float4{2, 3, 4, 60000}},
			{gfx.R8, "VSFloats", []byte{51, 9, 9, 9}, float4{0.2, 0, 0, 1}},
			{gfx.RGBA8, "VSFloats", []byte{51, 102, 0, 255}, float4{0.2, 0.4, 0, 1}},
		} {
			if c.format == gfx.Int3 && wine.OverOpenGL(g.Info().Backend) {
				continue // Wine refuses this layout
			}
			g.clear(black)
			g.use(c.shader, "PSColor", gfx.PipelineDesc{
				Topology: gfx.Points,
				Layout:   gfx.Layout{{Semantic: "VALUE", Format: c.format, Offset: 4}},
				Strides:  [gfx.MaxVertexBuffers]int{32},
			})
			vertices := g.buffer(64, 0, gfx.UseVertex)
			vertices.Write(32+4, c.data)
			g.SetVertexBuffer(0, vertices)
			g.Draw(1, 1)
			g.near(c.format, g.pixels()[0], c.want)
		}
	})
}

func TestAVertexShaderReadsBuffers(t *testing.T) {
	onEachBackend(t, func(g *gpu) {
		g.clear(black)
		g.use("VSBuffers", "PSColor", gfx.PipelineDesc{Topology: gfx.Points})
		g.Bind("colors", filled(g, 16, gfx.UseRead, red, black, red))
		g.Bind("quads", filled(g, 0, gfx.UseRead, [4]uint32{}, [4]uint32{0, 1, 0, 1}, [4]uint32{0, 1, 1, 0}))
		g.Draw(3, 0)
		g.shows("a structured and a typed buffer", "rg#.....")
	})
}

func TestEachDrawSeesWhatWasWrittenBeforeIt(t *testing.T) {
	onEachBackend(t, func(g *gpu) {
		sequence := []float4{red, green, blue, white}
		colors, source := g.buffer(16, 16, gfx.UseRead|gfx.UseStorage), filled(g, 16, gfx.UseRead, sequence...)
		picture := must(g.NewTexture(gfx.TextureDesc{Width: 1, Height: 1, Format: gfx.Float4}))
		g.Bind("colors", colors)
		g.Bind("picture", picture)
		g.Bind("filter", must(g.Sampler(gfx.SamplerDesc{})))
		for _, c := range []struct {
			what, shader string
			write        func(i int)
		}{
			{"constants", "PSColor", func(int) {}},
			{"a buffer", "PSBuffer", func(i int) { colors.Write(0, gfx.Bytes(sequence[i:i+1])) }},
			{"a copy", "PSBuffer", func(i int) { colors.CopyFrom(source, 16*i, 0, 16) }},
			{"a texture", "PSFlat", func(i int) { picture.Write(gfx.Level{}, gfx.Bytes(sequence[i:i+1])) }},
		} {
			g.clear(black)
			g.useQuads(c.shader, gfx.PipelineDesc{})
			for i, color := range sequence {
				c.write(i)
				g.drawQuad(quad{Rect: column(i), Color: color})
			}
			g.showsColumns(c.what, "rgb#....")
		}

		g.clear(red)
		g.useQuads("PSBuffer", gfx.PipelineDesc{})
		for x, word := range []uint32{0, 0x3F800000, 0} {
			colors.Fill(word)
			g.drawQuad(quad{Rect: column(x)})
		}
		g.showsColumns("a fill", ".#.rrrrr")
	})
}

func TestConstantsLastUntilWrittenAgain(t *testing.T) {
	onEachBackend(t, func(g *gpu) {
		once := must(gfx.NewConstants[quad](g.Device))
		once.Set(&quad{Rect: column(0), Color: green})
		g.useQuads("PSColor", gfx.PipelineDesc{})
		for frame := range 8 {
			g.clear(black)
			g.Bind("Quad", g.quad)
			g.drawQuad(quad{Rect: column(1), Color: red})
			g.Bind("Quad", once)
			g.Draw(4, 0)
			g.check(g.Submit(nil, false))
			if frame >= 5 {
				g.showsColumns(frame, "gr......")
			}
		}
	})
}

func TestAFrameHoldsMegabytesOfConstants(t *testing.T) {
	onEachBackend(t, func(g *gpu) {
		type large struct {
			Rect, Color, Depth, Lookup float4
			_                          [1000]float4
		}
		constants := must(gfx.NewConstants[large](g.Device))
		g.Bind("Quad", constants)
		g.clear(black)
		add := gfx.Equation{Source: gfx.One, Target: gfx.One}
		g.useQuads("PSColor", gfx.PipelineDesc{Blend: gfx.Blend{Enabled: true, Color: add, Alpha: add}})
		for i := range 200 {
			constants.Set(&large{Rect: column(0), Color: float4{float32(i)}})
			g.Draw(4, 0)
		}
		g.near("the sum of every version", g.pixels()[0], float4{199 * 200 / 2})
	})
}

func TestABranchFollowsItsConstant(t *testing.T) {
	onEachBackend(t, func(g *gpu) {
		for range 2 {
			g.clear(black)
			g.useQuads("PSBranch", gfx.PipelineDesc{})
			g.Bind("colors", filled(g, 16, gfx.UseRead, white))
			for x := range 4 {
				g.numbers.Set(&[4]uint32{uint32(x % 2)})
				g.drawQuad(quad{Rect: column(x), Color: red})
			}
			g.showsColumns("in a pixel shader", "r#r#....")

			words := g.buffer(16, 0, gfx.UseStorage)
			g.Bind("words", words)
			g.useCompute("CSBranch")
			for i := range uint32(4) {
				g.numbers.Set(&[4]uint32{i % 2, 0, i})
				g.Dispatch(1, 1, 1)
			}
			equal(g, "in a compute shader", contents[uint32](g, words), 7, 1, 7, 1)
		}
	})
}
