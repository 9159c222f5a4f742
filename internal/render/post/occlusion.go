package post

import (
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/render/gpu"
	"github.com/madang-engine/madang/vmath"
)

//hlsl:cbuffer records.hlsli Occluding
type occlusionConstants struct {
	OcclusionPhase  vmath.Vec2 // turns and shifts the samples from frame to frame
	OcclusionRadius float32
}

// Occlusion darkens corners, and the ground about what stands on it, in a view that keeps light.
// It comes before anything is blended over the opaque queue.
type Occlusion struct {
	Radius float32 // in metres, for the next view; 0 for none

	gpu                *gpu.Context
	occluding          *gfx.Constants[occlusionConstants]
	horizons, darkened *gpu.Scratch
}

// NewOcclusion returns the pass.
func NewOcclusion(c *gpu.Context) *Occlusion {
	return &Occlusion{gpu: c, occluding: gpu.NewConstants[occlusionConstants](c), horizons: c.NewScratch(), darkened: c.NewScratch()}
}

// Draw gives the view another picture to go on with.
func (o *Occlusion) Draw(v *render.View) {
	if o.Radius == 0 {
		return
	}
	size, desc := sizeOf(v.Viewport), v.Target.Color.Desc()
	desc.Usage |= gfx.UseStorage
	horizons, darkened := o.horizons.Texture(lightDesc(halved(size))), o.darkened.Texture(desc)
	if o.gpu.Err != nil {
		return
	}
	d := o.gpu.Device
	o.occluding.Set(&occlusionConstants{vmath.V2(halton(v.Phase, 5), halton(v.Phase, 7)), o.Radius})
	bindPicture(o.gpu, v)
	d.Bind("Occluding", o.occluding)
	d.Bind("HorizonsOut", horizons)
	dispatch(o.gpu, occlusionProgram, "CSHorizons", halved(size))
	d.Bind("Horizons", horizons)
	d.Bind("DarkenedOut", darkened)
	dispatch(o.gpu, occlusionProgram, "CSDarken", size)
	v.Target.Color = darkened
}

// halton returns the number at an index of a sequence that fills the range from 0 to 1 evenly.
func halton(index, base int) (x float32) {
	for unit := float32(1); index > 0; index /= base {
		unit /= float32(base)
		x += unit * float32(index%base)
	}
	return x
}
