package render

import (
	"image"
	"slices"

	"github.com/madang-engine/madang/gfx"
)

// smoother holds what antialias.hlsl works in.
type smoother struct {
	smoothing *gfx.Constants[smoothConstants]
	copies    []targetCopy // one for each size of target
}

type smoothConstants struct{ Left, Top, Right, Bottom int32 }

// targetCopy is what the pass reads, as it cannot read what it draws on.
type targetCopy struct {
	*gfx.Texture
	used bool // since the last sweep
}

// AntiAlias smooths the edges within an area of a finished picture. It reads nothing outside the area.
func (r *Renderer) AntiAlias(target *gfx.Texture, area image.Rectangle) {
	r.options.Profiler.Begin(PassAntiAlias)
	source := r.copyFor(target)
	if source == nil {
		return
	}
	d := r.device
	d.SetTarget(gfx.Target{})
	source.CopyFrom(target, gfx.Level{}, gfx.Level{})
	r.smoothing.Set(&smoothConstants{int32(area.Min.X), int32(area.Min.Y), int32(area.Max.X - 1), int32(area.Max.Y - 1)})
	d.Bind("Smoothing", r.smoothing)
	d.Bind("Unsmoothed", source)
	d.SetTarget(gfx.Target{Color: target})
	d.SetViewport(gfx.Viewport{X: area.Min.X, Y: area.Min.Y, Width: area.Dx(), Height: area.Dy()})
	r.drawScreen("antialias", "PSSmooth", gfx.Blend{}, gfx.Depth{Compare: gfx.Always, NoWrite: true})
}

func (r *Renderer) copyFor(target *gfx.Texture) *gfx.Texture {
	desc := target.Desc()
	desc.Usage = gfx.UseRead
	for i := range r.copies {
		if c := &r.copies[i]; c.Desc() == desc {
			c.used = true
			return c.Texture
		}
	}
	made, err := r.device.NewTexture(desc)
	if r.fail(err); err == nil {
		r.copies = append(r.copies, targetCopy{made, true})
	}
	return made
}

// sweepCopies frees the copies that the last frame did without.
func (r *Renderer) sweepCopies() {
	for i := range r.copies {
		c := &r.copies[i]
		if !c.used {
			c.Release()
			c.Texture = nil
		}
		c.used = false
	}
	r.copies = slices.DeleteFunc(r.copies, func(c targetCopy) bool { return c.Texture == nil })
}
