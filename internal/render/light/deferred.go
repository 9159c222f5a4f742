package light

import (
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/render/gpu"
)

// Deferred lights the standard materials once a pixel. A pixel shader runs for every triangle that is in front
// when it is drawn, and in blocks of four pixels however small that is.
type Deferred struct {
	gpu           *gpu.Context
	finishes, lit *gpu.Scratch
}

// NewDeferred returns the pass.
func NewDeferred(c *gpu.Context) *Deferred { return &Deferred{c, c.NewScratch(), c.NewScratch()} }

// Begin has the draws that follow leave their lighting to Draw, if the view asks for that.
func (l *Deferred) Begin(v *render.View) {
	if v.Defers && v.KeepsLight && v.SeesDeferrable() {
		desc := v.Target.Color.Desc()
		desc.Format, desc.Usage = gfx.Uint4, gfx.UseTarget|gfx.UseRead
		v.Target.More[render.FinishTarget].Texture = l.finishes.Texture(desc)
	}
}

// Draw lights what has been drawn since Begin.
func (l *Deferred) Draw(v *render.View) {
	d, picture, finishes := l.gpu.Device, v.Target.Color, v.Target.More[render.FinishTarget].Texture
	if finishes == nil {
		return
	}
	v.Target.More[render.FinishTarget].Texture = nil
	desc := picture.Desc()
	desc.Usage = gfx.UseStorage | gfx.UseRead
	lit, kernel := l.lit.Texture(desc), l.gpu.Kernel(deferredProgram.Entry("CSLightDeferred"))
	if l.gpu.Err != nil {
		return
	}
	d.SetTarget(gfx.Target{})
	v.Bind()
	d.Bind("DeferredPicture", picture)
	d.Bind("DeferredFinishes", finishes)
	d.Bind("LitPictureOut", lit)
	d.SetPipeline(kernel)
	d.Dispatch((v.Viewport.Width+7)/8, (v.Viewport.Height+7)/8, 1)
	picture.CopyFrom(lit, gfx.Level{}, gfx.Level{})
}
