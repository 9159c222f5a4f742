package crowd

import (
	"math"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/render/gpu"
)

// keptTiles is the tiles along a side of a kept map.
//
//hlsl:const records.hlsli
const keptTiles = 16

const (
	// keptTexels is how many texels of copying one triangle repays.
	keptTexels = 8
	// slightSize is the texels across the largest caster whose changes may wait for a frame.
	slightSize = 12
	// longestWait is the seconds that such a frame may last.
	longestWait = 0.05
	// mostKeptDraws keeps a tile's mark within its word.
	mostKeptDraws = 1 << 30
)

// keptMap is a shadow map that lasts from frame to frame, so that only the tiles in which something has
// changed are drawn again. keep.hlsli finds those.
type keptMap struct {
	scratch      *gpu.Scratch
	notes, tiles *gpu.Buffer

	holds   keptView
	shifted bool // that changed in the last frame
	draws   int  // since it was last drawn whole; 0 if it holds nothing
	clock   float64
	slight  float32 // slightSize, or 0 after a long frame
}

// keptView is all that a kept map depends on, apart from its casters.
type keptView struct {
	render.Keep
	texture   *gfx.Texture
	layers    uint32
	tolerance float32
}

// keep returns the map on which to draw a view, or nil if it is better drawn from nothing.
func (p *Pass) keep(v *render.View) *keptMap {
	g, size := p.renderer.GPU, v.Viewport.Width
	if v.Keep == nil || v.Tolerance <= 0 || p.layout.keptTriangles*keptTexels < size*size || gpu.TexelSize*p.renderer.Slots() > g.MaxBuffer {
		return nil
	}
	k := p.kept[v.Keep]
	if k == nil {
		k = &keptMap{scratch: g.NewScratch(), notes: g.NewBuffer(gfx.UseStorage), tiles: g.NewBuffer(gfx.UseStorage)}
		p.kept[v.Keep] = k
	}
	texture := k.scratch.Texture(gfx.TextureDesc{Width: size, Height: size, Layers: 1, Mips: 1, Format: gfx.Depth32, Usage: gfx.UseTarget})
	holds, shifted, clock := keptView{*v.Keep, texture, v.Layers, v.Tolerance}, k.shifted, p.poses.anim.Clock()
	if k.slight = 0; math.Abs(clock-k.clock) <= longestWait {
		k.slight = slightSize
	}
	k.holds, k.shifted, k.clock = holds, holds != k.holds, clock
	if k.tiles.Fit(4 * keptTiles * keptTiles); k.notes.Fit(gpu.TexelSize*p.renderer.Slots()) || k.shifted || k.draws == mostKeptDraws {
		k.draws = 0
	}
	if g.Err != nil || shifted && k.shifted { // the sun or the camera is turning, and nothing would last
		return nil
	}
	if k.draws++; k.draws == 1 {
		k.tiles.Fill(2*1 + 1) // all are spoilt in this draw
		k.notes.Fill(0)       // or a still caster would be noted where it lay in the last map
	}
	return k
}

// drawKept brings a kept map up to date, copies it to the view's, and adds what materials displace, which may always be changing.
func (p *Pass) drawKept(v *render.View) {
	g, k, shown := p.renderer.GPU, p.keeping, v.Target
	bindBoth(g.Device, "KeptMarks", "KeptMarksOut", k.tiles)
	g.Device.Bind("NotesOut", k.notes.Buffer)
	g.Device.Bind("RankWordsOut", p.culler.ranks.Buffer)
	p.cull(v, everything)

	v.Target = gfx.Target{Depth: k.holds.texture}
	v.SetTarget()
	if wipe := g.Pipeline(gfx.PipelineDesc{Vertex: cullProgram.Entry("VSWipe"), Depth: gfx.Depth{Compare: gfx.Always}}); g.Err == nil {
		g.Device.SetPipeline(wipe)
		g.Device.Draw(6*keptTiles*keptTiles, 0)
	}
	if p.drawSlices(v); p.raster.leaves == depths {
		p.raster.layDepths(v)
	}

	g.Device.SetTarget(gfx.Target{})
	shown.Depth.CopyFrom(k.holds.texture, gfx.Level{}, shown.DepthLevel)
	v.Target = shown
	v.SetTarget()
	for i := range p.layout.draws {
		if d := &p.layout.draws[i]; p.renderer.Batches[d.Batch].Displaced && v.Levels[d.Batch].Any() {
			p.drawWhole(v, d, i)
		}
	}
}

// stampDraws gives each batch bits that change with the way that it is drawn in a shadow.
func (l *layout) stampDraws(r *render.Renderer) {
	type manner struct {
		section               *render.Section
		mirrored, doubleSided bool
	}
	for _, d := range l.draws {
		b, record := &r.Batches[d.Batch], &l.batches[d.Batch]
		record.flags += uint32(render.Stamp(manner{d.Section, b.Mirrored, d.Material.DoubleSided()})) << batchStampShift
		if d.Domain == render.Mask || b.Shape.Rewritable() {
			record.flags |= batchRestless
		}
	}
}
