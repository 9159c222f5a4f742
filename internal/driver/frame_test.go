package driver_test

import (
	"errors"
	"image"
	"slices"
	"testing"
	"time"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/race"
)

func TestInfo(t *testing.T) {
	onEachBackend(t, func(g *gpu) {
		info := g.Info()
		if !slices.Contains(gfx.Backends(), info.Backend) || info.Bytecode != driver.BytecodeOf(info.Backend) ||
			info.Name == "" || info.Version == "" || info.SubpixelBits < 4 || info.MaxBuffer < 1<<27 {
			g.t.Errorf("got %+v", info)
		}
		g.buffer(1<<20, 0, gfx.UseRead)
		must(g.NewTexture(gfx.TextureDesc{Width: 512, Height: 512}))
		if grown := g.Info().Memory - info.Memory; grown < 2<<20 || grown > 3<<20 {
			g.t.Errorf("2 MiB of resources added %d bytes to Memory", grown)
		}
	})
}

func TestWhatIsReleasedLastsAsLongAsItsCommands(t *testing.T) {
	onEachBackend(t, func(g *gpu) {
		start := g.Info().Memory
		g.clear(black)
		g.Bind("filter", must(g.Sampler(gfx.SamplerDesc{})))
		for x, color := range slices.Repeat([]float4{red, green, blue, white}, 2) {
			between, colors := g.target(gfx.RGBA8), filled(g, 16, gfx.UseRead, color)
			g.SetTarget(gfx.Target{Color: between})
			g.useQuads("PSBuffer", gfx.PipelineDesc{})
			g.Bind("colors", colors)
			g.drawQuad(quad{})
			colors.Release()

			g.SetTarget(gfx.Target{Color: g.screen})
			g.useQuads("PSFlat", gfx.PipelineDesc{})
			g.Bind("picture", between)
			g.drawQuad(quad{Rect: column(x)})
			between.Release()
			g.ReleasePipelines(shaders()["PSBuffer"])

			unused := g.target(gfx.RGBA8)
			g.SetTarget(gfx.Target{Color: unused, ClearColor: true})
			unused.Release()
			g.check(g.Submit(nil, false))
		}
		g.showsColumns("eight frames", "rgb#rgb#")
		if now := g.Info().Memory; now != start {
			g.t.Errorf("Memory went from %d to %d", start, now)
		}
	})
}

func TestMemoryThatIsUsedAgainStartsAsZeros(t *testing.T) {
	onEachBackend(t, func(g *gpu) {
		for range 3 {
			b, texture := g.buffer(64, 0, gfx.UseStorage), g.target(gfx.RGBA8)
			equal(g, b, contents[uint32](g, b), make([]uint32, 16)...)
			equal(g, texture, texels[uint32](g, texture, gfx.Level{}), make([]uint32, side*side)...)
			b.Fill(0xFFFFFFFF)
			paint(texture, gfx.Level{}, white)
			b.Release()
			texture.Release()
			g.check(g.Wait())
		}
	})
}

func TestTooMuchIsANamedError(t *testing.T) {
	onEachBackend(t, func(g *gpu) {
		_, err := g.NewTexture(gfx.TextureDesc{Width: 16384, Height: 16384, Layers: 2048, Shape: gfx.Array, Format: gfx.Float4})
		if !errors.Is(err, gfx.ErrOutOfMemory) {
			g.t.Errorf("a texture of 8 TiB: got %v", err)
		}
		g.clear(green)
		g.check(g.Submit(nil, false))
		g.showsColumns("afterwards", "gggggggg")
	})
}

func TestMarks(t *testing.T) {
	t.Parallel()
	onNewDevices(t, func(g *gpu) {
		if times, _ := g.Marks(nil); len(times) != 0 {
			g.t.Errorf("before any frame: got %v", times)
		}
		g.useQuads("PSColor", gfx.PipelineDesc{})
		for frame, count := range []int{2, 0, gfx.MaxMarks, 5, 3, 0, 0} {
			g.clear(black)
			for range count {
				g.Mark()
				g.drawQuad(quad{})
			}
			if frame == 4 {
				g.check(g.Wait()) // in the middle of a frame, this loses none
				g.Mark()
			}
			g.check(g.Submit(nil, false))
		}
		g.check(g.Wait())
		times, frame := g.Marks([]time.Duration{-1})
		if frame != 4 || len(times) != 1+4 || times[1] != 0 || !slices.IsSorted(times) || times[4] <= 0 {
			g.t.Errorf("got %v of frame %d, want -1 and four rising times from 0, of frame 4", times, frame)
		}
	})
}

// busyFrame returns a function that gives every kind of command, then submits.
func (g *gpu) busyFrame() func() {
	words, copied := g.buffer(4<<20, 0, gfx.UseRead|gfx.UseStorage), g.buffer(16, 16, gfx.UseRead)
	arguments := filled[uint32](g, 0, gfx.UseIndirect, 4, 1, 0, 0)
	picture := must(g.NewTexture(gfx.TextureDesc{Width: 2, Height: 2, Mips: 2}))
	depth, more := g.target(gfx.Depth32), [3]gfx.ColorTarget{{Texture: g.target(gfx.Half4), Clear: true}}
	ofWords, ofPixel := g.NewReadback(), g.NewReadback()
	g.Bind("words", words)
	g.Bind("picture", picture)
	g.Bind("filter", must(g.Sampler(gfx.SamplerDesc{})))
	data := make([]byte, words.Size())
	var times []time.Duration
	return func() {
		g.Mark()
		words.Write(0, data)
		picture.Write(gfx.Level{}, data[:16])
		picture.WriteArea(gfx.Level{}, image.Rect(1, 1, 2, 2), data[:4])
		picture.GenerateMips()
		g.useCompute("CSCount")
		g.Dispatch(4, 1, 1)
		copied.CopyFrom(words, 0, 0, 16)
		words.Fill(0)
		g.SetTarget(gfx.Target{Color: g.screen, Depth: depth, ClearColor: true, ClearDepth: true, More: more})
		g.SetScissor(image.Rect(1, 1, 7, 7))
		g.useQuads("PSFlat", gfx.PipelineDesc{})
		for i := range 20 {
			g.drawQuad(quad{Rect: column(i % side)})
		}
		g.DrawIndirect(arguments, 0, 1)
		if must(ofWords.Poll(data[:16])); !ofWords.Pending() {
			words.ReadLater(0, 16, ofWords)
		}
		if must(ofPixel.Poll(data[:16])); !ofPixel.Pending() {
			g.screen.ReadLater(gfx.Level{}, image.Rect(0, 0, 1, 1), ofPixel)
		}
		g.Mark()
		g.check(g.Submit(nil, false))
		times, _ = g.Marks(times[:0])
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	if race.Enabled() {
		t.Skip("the race detector makes sync.Pool allocate")
	}
	onNewDevices(t, func(g *gpu) {
		frame := g.busyFrame()
		for range 8 {
			frame()
		}
		if allocations := testing.AllocsPerRun(20, frame); allocations != 0 {
			g.t.Errorf("got %v allocations a frame", allocations)
		}
	})
}

// BenchmarkDraw is the cost to the caller of a draw with new constants.
func BenchmarkDraw(b *testing.B) {
	g := open(b, gfx.Backends()[0], false)
	defer g.Close()
	g.useQuads("PSColor", gfx.PipelineDesc{})
	g.clear(black)
	for i := 1; b.Loop(); i++ {
		g.drawQuad(quad{Rect: column(side)})
		if i%5000 == 0 {
			b.StopTimer()
			g.check(g.Wait())
			b.StartTimer()
		}
	}
}

// BenchmarkBranchOnAConstant is a frame that a driver may answer by compiling a shader.
func BenchmarkBranchOnAConstant(b *testing.B) {
	g := open(b, gfx.Backends()[0], false)
	defer g.Close()
	g.useQuads("PSBranch", gfx.PipelineDesc{})
	g.Bind("colors", filled(g, 16, gfx.UseRead, white))
	for b.Loop() {
		g.clear(black)
		g.drawQuad(quad{})
		g.check(g.Submit(nil, false))
	}
}

// BenchmarkUpload is a frame that writes 50 MB.
func BenchmarkUpload(b *testing.B) {
	g := open(b, gfx.Backends()[0], false)
	defer g.Close()
	data := slices.Repeat([]byte{1}, 50e6)
	buffer := g.buffer(len(data), 0, gfx.UseRead)
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		buffer.Write(0, data)
		g.check(g.Submit(nil, false))
	}
}
