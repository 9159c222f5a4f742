package driver_test

import (
	"slices"
	"testing"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/wine"
)

func TestClipSpaceHasYUpAndDepthFromZero(t *testing.T) {
	onEachBackend(t, func(g *gpu) {
		g.clear(black)
		g.useQuads("PSColor", gfx.PipelineDesc{})
		g.drawQuad(quad{Rect: float4{-1, 1, 0, 0.5}, Color: white})
		g.shows("the top left", "####....", "####....")

		g.useQuads("PSPosition", gfx.PipelineDesc{})
		g.drawQuad(quad{Depth: at(0.25)})
		g.near("SV_Position", g.pixels()[2*side+5], float4{5.5, 2.5, 0.25, 1})

		for clamp, want := range map[bool]string{false: "..####..", true: "########"} {
			g.clear(black)
			g.useQuads("PSColor", gfx.PipelineDesc{Rasterizer: gfx.Rasterizer{ClampDepth: clamp}})
			g.drawQuad(quad{Color: white, Depth: float4{-0.5, 1.5}})
			g.showsColumns("depths from -0.5 to 1.5", want)
		}
	})
}

func TestViewport(t *testing.T) {
	onEachBackend(t, func(g *gpu) {
		g.clear(black)
		g.useQuads("PSColor", gfx.PipelineDesc{})
		g.SetViewport(gfx.Viewport{X: 1, Y: 1, Width: 3, Height: 2})
		g.drawQuad(quad{Rect: float4{-9, 9, 9, -9}, Color: red})
		g.SetViewport(gfx.Viewport{X: 4, Y: 2, Width: 4, Height: 2})
		g.drawQuad(quad{Rect: float4{-1, 1, 0, 0}, Color: green})
		g.shows("two viewports", "........", ".rrr....", ".rrrgg..")
	})
}

func TestCulling(t *testing.T) {
	onEachBackend(t, func(g *gpu) {
		clockwise, counterClockwise := float4{-1, 1, 0, -1}, float4{1, 1, 0, -1}
		for state, want := range map[gfx.Rasterizer]string{
			{}:                       "####....",
			{Cull: gfx.CullFront}:    "....####",
			{Cull: gfx.CullNone}:     "########",
			{CounterClockwise: true}: "....####",
			{CounterClockwise: true, Cull: gfx.CullFront}: "####....",
		} {
			g.clear(black)
			g.useQuads("PSColor", gfx.PipelineDesc{Rasterizer: state})
			g.drawQuad(quad{Rect: clockwise, Color: white})
			g.drawQuad(quad{Rect: counterClockwise, Color: white})
			g.showsColumns(state, want)
		}

		g.useQuads("PSPosition", gfx.PipelineDesc{Rasterizer: gfx.Rasterizer{Cull: gfx.CullNone}})
		g.drawQuad(quad{Rect: clockwise})
		g.drawQuad(quad{Rect: counterClockwise})
		pixels := g.pixels()
		equal(g, "SV_IsFrontFace", []float32{pixels[0][3], pixels[side-1][3]}, 1, -1)
	})
}

func TestTopologies(t *testing.T) {
	onEachBackend(t, func(g *gpu) {
		type pixel = [2]float32
		use := func(desc gfx.PipelineDesc, vertices ...pixel) {
			desc.Layout = gfx.Layout{{Semantic: "POSITION", Format: gfx.Float2}}
			g.clear(black)
			g.use("VSPixels", "PSColor", desc)
			g.SetVertexBuffer(0, filled(g, 0, gfx.UseVertex, vertices...))
		}
		// The APIs differ on the pixels at the ends of a line.
		corners := []pixel{{0, 0}, {4, 0}, {4, 3}, {0, 3}}
		for topology, want := range map[gfx.Topology][]string{
			gfx.Points:    {"#...#...", "........", "........", "#...#..."},
			gfx.Lines:     {" ### ...", "........", "........", " ### ..."},
			gfx.LineStrip: {" ### ...", "....#...", "....#...", " ### ..."},
		} {
			use(gfx.PipelineDesc{Topology: topology}, corners...)
			g.Draw(4, 0)
			g.shows(topology, want...)
		}

		triangle := []pixel{{0, 0}, {4, 0}, {0, 4}}
		use(gfx.PipelineDesc{}, triangle...)
		g.Draw(3, 0)
		g.shows("top and left edges are inside", "####....", "###.....", "##......", "#.......")
		use(gfx.PipelineDesc{Rasterizer: gfx.Rasterizer{Wireframe: true}}, triangle...)
		g.Draw(3, 0)
		g.shows("wireframe", " ### ...", "#..#....", "#.#.....", "##......", " .......")

		use(gfx.PipelineDesc{Topology: gfx.LineStrip}, corners...)
		g.SetIndexBuffer(must(gfx.NewIndexBuffer(g.Device, []uint16{0, 1, 0xFFFF, 2, 3})))
		g.DrawIndexed(5, 0, 0)
		g.shows("the largest index cuts a strip", " ### ...", "........", "........", " ### ...")
	})
}

// passes says whether each comparison passes a value that is below, at and above what is there.
var passes = map[gfx.Compare]string{
	gfx.Less: "#..", gfx.LessEqual: "##.", gfx.Equal: ".#.", gfx.NotEqual: "#.#",
	gfx.GreaterEqual: ".##", gfx.Greater: "..#", gfx.Always: "###", gfx.Never: "...",
}

var belowAtAbove = []float32{0.25, 0.5, 0.75}

func TestDepth(t *testing.T) {
	onEachBackend(t, func(g *gpu) {
		depth := g.target(gfx.Depth32)
		halfway := func() {
			g.SetTarget(gfx.Target{Color: g.screen, Depth: depth, ClearColor: true, ClearDepth: true})
			g.useQuads("", gfx.PipelineDesc{})
			g.drawQuad(quad{Color: red, Depth: at(0.5)})
		}
		for compare, want := range passes {
			halfway()
			g.useQuads("PSColor", gfx.PipelineDesc{Depth: gfx.Depth{Compare: compare}})
			for x, z := range belowAtAbove {
				g.drawQuad(quad{Rect: column(x), Color: white, Depth: at(z)})
			}
			g.showsColumns(compare, want+".....")
		}

		for state, want := range map[gfx.Depth]float32{
			{}: 0.25, {NoWrite: true}: 0.5, {Compare: gfx.Always}: 0.25, {Compare: gfx.Always, NoWrite: true}: 0.5,
		} {
			halfway()
			g.useQuads("PSLeftHalf", gfx.PipelineDesc{Depth: state})
			g.drawQuad(quad{Color: white, Depth: at(0.25)})
			g.showsColumns(state, "####....")
			equal(g, state, texels[float32](g, depth, gfx.Level{})[3:5], want, 0.5)
		}
	})
}

func TestDepthBias(t *testing.T) {
	onEachBackend(t, func(g *gpu) {
		depth := g.target(gfx.Depth32)
		biased := func(state gfx.Rasterizer) float32 {
			g.SetTarget(gfx.Target{Depth: depth, ClearDepth: true})
			g.useQuads("", gfx.PipelineDesc{Rasterizer: state})
			g.drawQuad(quad{Depth: float4{0.5, 0.75}}) // a slope of 1/32 a pixel
			return texels[float32](g, depth, gfx.Level{})[0]
		}
		plain := biased(gfx.Rasterizer{})
		g.near("two pixels of slope", float4{32 * (biased(gfx.Rasterizer{SlopeBias: 2}) - plain)}, float4{2})
		// A unit is the last bit of the depth, 2^-24 here; Vulkan allows twice that.
		if units := (biased(gfx.Rasterizer{DepthBias: -1000}) - plain) * (1 << 24); units > -990 || units < -2010 {
			g.t.Errorf("a bias of -1000 moved the depth by %v units", units)
		}
	})
}

func TestBlending(t *testing.T) {
	onEachBackend(t, func(g *gpu) {
		source, target := float4{0.9, 0.5, 0.2, 0.25}, float4{0.1, 0.3, 0.6, 0.6}
		blend := func(state gfx.Blend) float4 {
			g.clear(target)
			g.useQuads("PSColor", gfx.PipelineDesc{Blend: state})
			g.drawQuad(quad{Color: source})
			return g.pixels()[0]
		}
		apply := func(e gfx.Equation, c int) float32 {
			s, t := source[c], target[c]
			weights := []float32{0, 1, s, 1 - s, source[3], 1 - source[3], t, 1 - t, target[3], 1 - target[3]}
			a, b := s*weights[e.Source], t*weights[e.Target]
			return []float32{a + b, a - b, b - a, min(s, t), max(s, t)}[e.Operation]
		}
		g.near("the zero state", blend(gfx.Blend{}), source)
		g.near("NoColor", blend(gfx.Blend{NoColor: true}), target)

		// Between them these put every factor on both sides, and every operation in both equations.
		alphas := []gfx.Factor{gfx.Zero, gfx.One, gfx.SourceAlpha, gfx.InverseSourceAlpha, gfx.TargetAlpha, gfx.InverseTargetAlpha}
		states := []gfx.Blend{
			{Color: gfx.Equation{Operation: gfx.Min}, Alpha: gfx.Equation{Operation: gfx.Max}},
			{Color: gfx.Equation{Operation: gfx.Max}, Alpha: gfx.Equation{Operation: gfx.Min}},
		}
		for i := range 10 {
			states = append(states, gfx.Blend{
				Color: gfx.Equation{Source: gfx.Factor(i), Target: gfx.Factor((i + 3) % 10), Operation: gfx.Operation(i % 3)},
				Alpha: gfx.Equation{Source: alphas[i%6], Target: alphas[(i+1)%6], Operation: gfx.Operation((i + 1) % 3)},
			})
		}
		for _, b := range states {
			b.Enabled = true
			g.near(b, blend(b), float4{apply(b.Color, 0), apply(b.Color, 1), apply(b.Color, 2), apply(b.Alpha, 3)})
		}
	})
}

func TestOnePipelineSuitsEveryTarget(t *testing.T) {
	onEachBackend(t, func(g *gpu) {
		color := float4{1, 0.2, 0, 0.6}
		for format, want := range map[gfx.Format][]byte{
			gfx.R8: {255}, gfx.RGBA8: {255, 51, 0, 153}, gfx.SRGBA8: {255, 124, 0, 153},
			gfx.Half2: {0, 0x3C, 0x66, 0x32}, gfx.Float1: gfx.Bytes(color[:1]),
		} {
			target := g.target(format)
			g.SetTarget(gfx.Target{Color: target, ClearColor: true, ClearTo: colorOf(color)})
			equal(g, "cleared "+target.String(), texels[byte](g, target, gfx.Level{})[:len(want)], want...)
			g.SetTarget(gfx.Target{Color: target, ClearColor: true})
			g.useQuads("PSColor", gfx.PipelineDesc{})
			g.drawQuad(quad{Color: color})
			equal(g, target, texels[byte](g, target, gfx.Level{})[:len(want)], want...)
		}

		ids := g.target(gfx.Uint1)
		background := uint32(7)
		if wine.OverOpenGL(g.Info().Backend) {
			background = 0 // Wine clears integers to a float's bits, where Windows converts its value
		}
		g.SetTarget(gfx.Target{Color: ids, ClearColor: true, ClearTo: colorOf(float4{float32(background)})})
		g.useQuads("PSUint", gfx.PipelineDesc{})
		g.drawQuad(quad{Rect: column(1), Color: float4{1000}})
		equal(g, ids, texels[uint32](g, ids, gfx.Level{})[:3], background, 1000, background)
	})
}

func TestClearsHappenOnceAndInOrder(t *testing.T) {
	onEachBackend(t, func(g *gpu) {
		other, depth := g.target(gfx.Float4), g.target(gfx.Depth32)
		g.clear(red)
		g.SetTarget(gfx.Target{Color: other})
		g.showsColumns("a clear with no draw", "rrrrrrrr")

		g.clear(green)
		g.check(g.Submit(nil, false))
		g.showsColumns("a clear that ends a frame", "gggggggg")

		g.clear(red)
		g.screen.Write(gfx.Level{}, gfx.Bytes(slices.Repeat([]float4{blue}, side*side)))
		g.useQuads("PSColor", gfx.PipelineDesc{})
		g.drawQuad(quad{Rect: column(0), Color: white})
		g.check(g.Wait())
		g.drawQuad(quad{Rect: column(1), Color: green})
		g.showsColumns("a write after a clear", "#gbbbbbb")

		g.SetTarget(gfx.Target{Color: g.screen, Depth: depth, ClearDepth: true})
		g.drawQuad(quad{Rect: column(2), Color: red, Depth: at(0.25)})
		g.showsColumns("clearing depth keeps colour", "#grbbbbb")
		g.SetTarget(gfx.Target{Color: g.screen, Depth: depth, ClearColor: true})
		g.drawQuad(quad{Color: white, Depth: at(0.5)})
		g.showsColumns("clearing colour keeps depth", "##.#####")
	})
}
