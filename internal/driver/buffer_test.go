package driver_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/madang-engine/madang/gfx"
)

func TestOneBufferHasManyTypes(t *testing.T) {
	onEachBackend(t, func(g *gpu) {
		words, sums := g.buffer(32, 0, gfx.UseRead|gfx.UseStorage), g.buffer(8, 4, gfx.UseStorage)
		g.Bind("words", words)
		g.Bind("quads", words)
		g.Bind("sums", sums)
		g.numbers.Set(&[4]uint32{10})
		for _, name := range []string{"CSCount", "CSDouble", "CSSumQuads", "CSDouble"} {
			g.useCompute(name)
			g.Dispatch(2, 1, 1)
		}
		equal(g, "as Buffer<uint4>", contents[uint32](g, sums), 2*(10+11+12+13), 2*(14+15+16+17))
		equal(g, "as RWBuffer<uint>", contents[uint32](g, words), 40, 44, 48, 52, 56, 60, 64, 68)
	})
}

func TestStructuredBuffersPingPong(t *testing.T) {
	onEachBackend(t, func(g *gpu) {
		type particle struct{ positionAndMass, velocity float4 }
		const usage = gfx.UseRead | gfx.UseStorage
		a := filled(g, 32, usage, particle{float4{0, 0, 0, 7}, float4{1, 2, 3}}, particle{float4{1, 1, 1, 8}, float4{-1}})
		b := g.buffer(64, 32, usage)
		g.useCompute("CSMove")
		for step := range 10 {
			g.Bind("before", a)
			g.Bind("after", b)
			g.Dispatch(2, 1, 1)
			if a, b = b, a; step%2 == 1 {
				g.check(g.Submit(nil, false))
			}
		}
		equal(g, "after ten steps", contents[particle](g, a),
			particle{float4{10, 20, 30, 7}, float4{1, 2, 3}}, particle{float4{-9, 1, 1, 8}, float4{-1}})
	})
}

func TestAtomicsAndIndirectDispatch(t *testing.T) {
	onEachBackend(t, func(g *gpu) {
		arguments := g.buffer(20, 0, gfx.UseIndirect|gfx.UseStorage)
		words, sums := g.buffer(16, 0, gfx.UseStorage), g.buffer(4, 4, gfx.UseStorage)
		g.Bind("sums", sums)
		for what, dispatch := range map[string]func(){
			"direct":   func() { g.Dispatch(5, 3, 2) },
			"indirect": func() { g.DispatchIndirect(arguments, 4) },
		} {
			g.useCompute("CSArguments")
			g.Bind("words", arguments)
			g.numbers.Set(&[4]uint32{5, 3, 2})
			g.Dispatch(1, 1, 1)

			words.Fill(0)
			sums.Fill(1)
			g.useCompute("CSAtomics")
			g.Bind("words", words)
			dispatch()
			equal(g, what, contents[uint32](g, words), 40*12*4, 39, 11, 3)
			equal(g, what, contents[uint32](g, sums), 40*12*4+1)
			arguments.Fill(0)
			g.DispatchIndirect(arguments, 4)
			equal(g, "no groups", contents[uint32](g, sums), 40*12*4+1)
		}
	})
}

func TestAShaderCannotWritePastABuffer(t *testing.T) {
	onEachBackend(t, func(g *gpu) {
		sums, neighbour := g.buffer(16, 4, gfx.UseStorage), g.buffer(1024, 4, gfx.UseStorage)
		g.useCompute("CSSumQuads")
		g.Bind("quads", filled(g, 0, gfx.UseRead, slices.Repeat([]uint32{1}, 4*256)...))
		g.Bind("sums", sums)
		g.Dispatch(256, 1, 1)
		equal(g, "inside", contents[uint32](g, sums), 4, 4, 4, 4)
		equal(g, "the next buffer", contents[uint32](g, neighbour), make([]uint32, 256)...)
	})
}

// TestCommandsTakeEffectInOrder holds random commands against the same ones done on the CPU.
func TestCommandsTakeEffectInOrder(t *testing.T) {
	onEachBackend(t, func(g *gpu) {
		const size = 16
		random := rand.New(rand.NewPCG(1, 2))
		var buffers [3]*gfx.Buffer
		var models [3][size]uint32
		for i := range buffers {
			buffers[i] = g.buffer(4*size, 0, gfx.UseStorage)
		}
		g.useCompute("CSDouble")
		for step := range 1500 {
			i := random.IntN(3)
			b, model := buffers[i], &models[i]
			count := 1 + random.IntN(4)
			from, to := random.IntN(size-count+1), random.IntN(size-count+1)
			switch choice := random.IntN(20); {
			case choice < 8:
				for j := range count {
					model[to+j] = random.Uint32()
				}
				b.Write(4*to, gfx.Bytes(model[to:to+count]))
			case choice < 13:
				j := (i + 1 + random.IntN(2)) % 3
				copy(model[to:], models[j][from:from+count])
				b.CopyFrom(buffers[j], 4*from, 4*to, 4*count)
			case choice < 15:
				for j := range 4 * count {
					model[j] *= 2
				}
				g.Bind("words", b)
				g.Dispatch(count, 1, 1)
			case choice == 15:
				copy(model[:], slices.Repeat([]uint32{uint32(step)}, size))
				b.Fill(uint32(step))
			case choice == 16:
				b.Release()
				buffers[i], *model = g.buffer(4*size, 0, gfx.UseStorage), [size]uint32{}
			case choice < 19:
				g.check(g.Submit(nil, false))
			default:
				got := make([]uint32, size-from)
				g.check(b.Read(4*from, gfx.Bytes(got)))
				equal(g, step, got, model[from:]...)
			}
		}
	})
}

func TestLargeWritesInEveryFrame(t *testing.T) {
	onEachBackend(t, func(g *gpu) {
		const frames = 5
		data := make([]byte, 9<<20+4)
		large, last := g.buffer(len(data), 0, gfx.UseRead), g.buffer(4*frames, 0, gfx.UseRead)
		_, _ = rand.NewChaCha8([32]byte{}).Read(data)
		for frame := range frames {
			copy(data[len(data)-4:], gfx.Bytes([]uint32{uint32(frame)}))
			large.Write(0, data)
			last.CopyFrom(large, len(data)-4, 4*frame, 4)
			g.check(g.Submit(nil, false))
		}
		equal(g, "each frame's last word", contents[uint32](g, last), 0, 1, 2, 3, 4)
		if !bytes.Equal(contents[byte](g, large), data) {
			g.t.Error("the buffer differs from what was written")
		}
	})
}
