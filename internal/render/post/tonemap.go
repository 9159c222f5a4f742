package post

import (
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/render/gpu"
	"github.com/madang-engine/madang/vmath"
)

// ToneMap gives a view that keeps light its floating-point target, and as the last pass to see that
// light turns it into colours. Other views need neither: their materials apply the same curve.
type ToneMap struct {
	gpu           *gpu.Context
	light, colors *gpu.Scratch
}

// NewToneMap returns the pass.
func NewToneMap(c *gpu.Context) *ToneMap { return &ToneMap{c, c.NewScratch(), c.NewScratch()} }

// Begin comes between a view's Aim and its passes.
func (t *ToneMap) Begin(v *render.View) {
	if !v.KeepsLight {
		return
	}
	desc := v.Output.Desc()
	desc.Format = gfx.Half4
	light := t.light.Texture(desc)
	if light == nil {
		return
	}
	if !v.Target.ClearColor {
		t.convert(v, "PSKeep", light)
	}
	unit := func(x float32) float32 { return vmath.Clamp(x, 0, 1) }
	c := v.Target.ClearTo
	v.Target.Color, v.Target.ClearTo = light, vmath.Color{R: unit(c.R), G: unit(c.G), B: unit(c.B), A: 2 - unit(c.A)}
}

// Draw leaves the colours on the view's Output, unless anti-aliasing is about to carry them there.
func (t *ToneMap) Draw(v *render.View) {
	if !v.KeepsLight {
		return
	}
	colors := v.Output
	if viewportOf(v.Smooth) == v.Viewport {
		colors = t.colors.Texture(colors.Desc())
	}
	shader := "PSToneMapClear"
	if v.Sky || v.Target.ClearColor && v.Target.ClearTo.A == 1 {
		shader = "PSToneMap"
	}
	if colors != nil {
		v.Bind()
		t.convert(v, shader, colors)
		v.Target.Color = colors
	}
}

func (t *ToneMap) convert(v *render.View, shader string, to *gfx.Texture) {
	d := t.gpu.Device
	d.SetTarget(gfx.Target{Color: to})
	d.SetViewport(v.Viewport)
	d.Bind("Picture", v.Target.Color)
	t.gpu.DrawScreen(tonemapProgram, shader, gfx.Blend{}, gfx.Depth{})
}
