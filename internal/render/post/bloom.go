package post

import (
	"image"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/render/gpu"
	"github.com/madang-engine/madang/vmath"
)

const (
	// bloomRows is the height at which halving stops, so that a glow covers the same share of any screen.
	bloomRows = 16
	// bloomSpread is the share of the light that each size leaves to the coarser ones.
	bloomSpread = 0.7
)

// bloomConstants is one step from a size to the next.
//
//hlsl:cbuffer records.hlsli Blooming
type bloomConstants struct {
	BloomArea   vmath.Vec4 // the origin and the size of what is read, in texels
	BloomTexel  vmath.Vec2 // one over the size of its texture
	BloomSize   vmath.Vec2 // of what is written
	BloomSpread float32
}

// Bloom makes the glow around what is brighter than white, which tone mapping then adds.
type Bloom struct {
	Strength float32 // for the next view, which must keep light; 0 for none

	gpu              *gpu.Context
	blooming         *gfx.Constants[bloomConstants]
	halves, gathered *gpu.Scratch
	levels           []*gfx.Texture
	glow             *gfx.Texture
}

// NewBloom returns the pass.
func NewBloom(c *gpu.Context) *Bloom {
	return &Bloom{gpu: c, blooming: gpu.NewConstants[bloomConstants](c), halves: c.NewScratch(), gathered: c.NewScratch()}
}

// Draw leaves the view's picture as it is.
func (b *Bloom) Draw(v *render.View) {
	if b.glow = nil; b.Strength == 0 {
		return
	}
	bindPicture(b.gpu, v)
	b.gpu.Device.Bind("Blooming", b.blooming)
	source, area := v.Target.Color, v.Viewport
	area.X, area.Y = area.X-v.Shift.X, area.Y-v.Shift.Y
	step := func(entry string, to *gpu.Scratch, size image.Point) {
		target := to.Texture(lightDesc(size))
		if b.gpu.Err != nil {
			return
		}
		width, height := source.Size()
		b.blooming.Set(&bloomConstants{vec4(area), vmath.V2(1/float32(width), 1/float32(height)), vec2(size), bloomSpread})
		b.gpu.Device.Bind("BloomSource", source)
		b.gpu.Device.Bind("BloomOut", target)
		dispatch(b.gpu, bloomProgram, entry, size)
		source, area = target, gfx.Viewport{Width: size.X, Height: size.Y}
	}

	step("CSExcess", b.halves, halved(sizeOf(area)))
	for b.levels = b.levels[:0]; area.Height > bloomRows && b.gpu.Err == nil; {
		b.levels = append(b.levels, source)
		step("CSHalve", b.halves, halved(sizeOf(area)))
	}
	for i := len(b.levels) - 1; i >= 0; i-- {
		b.gpu.Device.Bind("BloomLevel", b.levels[i])
		step("CSGather", b.gathered, image.Pt(b.levels[i].Size()))
	}
	b.glow = source
}
