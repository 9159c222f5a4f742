package post

import (
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/render/gpu"
)

// smoothConstants is the outermost pixels that may be read.
//
//hlsl:cbuffer records.hlsli Smoothing
type smoothConstants struct{ Left, Top, Right, Bottom int32 }

// AntiAlias smooths the edges within an area of a finished picture. It reads nothing outside the area.
type AntiAlias struct {
	gpu       *gpu.Context
	smoothing *gfx.Constants[smoothConstants]
	copies    *gpu.Scratch // which it reads, as it cannot read what it draws on
}

// NewAntiAlias returns the pass.
func NewAntiAlias(c *gpu.Context) *AntiAlias {
	return &AntiAlias{c, gpu.NewConstants[smoothConstants](c), c.NewScratch()}
}

// Draw smooths what the view asks for, and leaves it on the view's Output.
func (a *AntiAlias) Draw(v *render.View) {
	area := v.Smooth
	if area.Empty() {
		return
	}
	// Where tone mapping has put the picture aside, that saves the copy, but every pixel must be written.
	source, shader := v.Target.Color, "PSSmoothAll"
	if source == v.Output {
		source, shader = a.copies.Copy(source), "PSSmooth"
	}
	v.Target.Color = v.Output
	d := a.gpu.Device
	a.smoothing.Set(&smoothConstants{int32(area.Min.X), int32(area.Min.Y), int32(area.Max.X - 1), int32(area.Max.Y - 1)})
	d.Bind("Smoothing", a.smoothing)
	d.Bind("Unsmoothed", source)
	d.SetTarget(gfx.Target{Color: v.Output})
	d.SetViewport(viewportOf(area))
	a.gpu.DrawScreen(antialiasProgram, shader, gfx.Blend{}, gfx.Depth{})
}
