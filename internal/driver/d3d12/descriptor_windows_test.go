package d3d12_test

import (
	"testing"

	"github.com/madang-engine/madang/gfx"
)

// Every draw needs a new table of views and a new table of samplers, more than either heap holds.
func TestAFrameOutgrowsItsDescriptorHeaps(t *testing.T) {
	g := open(t, nil, func(message string) { t.Error(message) })
	var pictures [2]*gfx.Texture
	for i := range pictures {
		pictures[i] = must(g.NewTexture(gfx.TextureDesc{Width: 2, Height: 1, Format: gfx.Float1}))
		pictures[i].Write(gfx.Level{}, gfx.Bytes([]float32{float32(i), float32(10 + i)}))
	}
	const columns, rows = 70, 100
	screen := must(g.NewTexture(gfx.TextureDesc{Width: columns, Height: rows, Format: gfx.Float1, Usage: gfx.UseTarget}))
	g.use("VSQuad", "PSFlat")
	g.quad.Set(&quad{Rect: [4]float32{-1, 1, 1, -1}, Lookup: [4]float32{1.25}})
	g.SetTarget(gfx.Target{Color: screen})
	sampler := func(i int) gfx.SamplerDesc { // the first are all different, and the rest are two
		return gfx.SamplerDesc{Min: gfx.Nearest, Mag: gfx.Nearest, WrapU: gfx.Wrap(i % 3 % 2), MipBias: -float32(min(i, 2100)) / 2100}
	}
	for i := range columns * rows {
		g.Bind("picture", pictures[i%2])
		g.Bind("filter", must(g.Sampler(sampler(i))))
		g.SetViewport(gfx.Viewport{X: i % columns, Y: i / columns, Width: 1, Height: 1})
		g.Draw(4, 0)
	}
	got := make([]float32, columns*rows)
	if err := screen.Read(gfx.Level{}, gfx.Bytes(got)); err != nil {
		t.Fatal(err)
	}
	for i := range got {
		want := float32(i % 2)
		if sampler(i).WrapU == gfx.Clamp {
			want += 10
		}
		if got[i] != want {
			t.Fatalf("draw %d read %v, want %v", i, got[i], want)
		}
	}
}
