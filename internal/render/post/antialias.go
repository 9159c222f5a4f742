// Package post holds the passes that work on a finished picture.
package post

import (
	"embed"
	"slices"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/render/gpu"
)

//go:generate go run ../../shader/build -include ../include antialias.hlsl

//go:embed *.shader
var bundles embed.FS

var antialiasProgram = gpu.Embedded(bundles, "antialias.shader")

// AntiAlias smooths the edges within an area of a finished picture. It reads nothing outside the area.
type AntiAlias struct {
	gpu       *gpu.Context
	smoothing *gfx.Constants[smoothConstants]
	copies    []targetCopy // one for each size of target
}

// NewAntiAlias returns the pass.
func NewAntiAlias(c *gpu.Context) *AntiAlias {
	a := &AntiAlias{gpu: c, smoothing: gpu.NewConstants[smoothConstants](c)}
	c.Own(a)
	return a
}

// Release frees the copies.
func (a *AntiAlias) Release() {
	for _, c := range a.copies {
		c.Release()
	}
}

type smoothConstants struct{ Left, Top, Right, Bottom int32 }

// targetCopy is what the pass reads, as it cannot read what it draws on.
type targetCopy struct {
	*gfx.Texture
	used bool // since the last sweep
}

// Draw smooths what the view asks for.
func (a *AntiAlias) Draw(v *render.View) {
	target, area := v.Target.Color, v.Smooth
	if area.Empty() {
		return
	}
	source := a.copyFor(target)
	if source == nil {
		return
	}
	d := a.gpu.Device
	d.SetTarget(gfx.Target{})
	source.CopyFrom(target, gfx.Level{}, gfx.Level{})
	a.smoothing.Set(&smoothConstants{int32(area.Min.X), int32(area.Min.Y), int32(area.Max.X - 1), int32(area.Max.Y - 1)})
	d.Bind("Smoothing", a.smoothing)
	d.Bind("Unsmoothed", source)
	d.SetTarget(gfx.Target{Color: target})
	d.SetViewport(gfx.Viewport{X: area.Min.X, Y: area.Min.Y, Width: area.Dx(), Height: area.Dy()})
	a.gpu.DrawScreen(antialiasProgram, "PSSmooth", gfx.Blend{}, gfx.Depth{Compare: gfx.Always, NoWrite: true})
}

func (a *AntiAlias) copyFor(target *gfx.Texture) *gfx.Texture {
	desc := target.Desc()
	desc.Usage = gfx.UseRead
	for i := range a.copies {
		if c := &a.copies[i]; c.Desc() == desc {
			c.used = true
			return c.Texture
		}
	}
	made, err := a.gpu.Device.NewTexture(desc)
	if a.gpu.Fail(err); err == nil {
		a.copies = append(a.copies, targetCopy{made, true})
	}
	return made
}

// Prepare frees the copies that the last frame did without.
func (a *AntiAlias) Prepare() {
	for i := range a.copies {
		c := &a.copies[i]
		if !c.used {
			c.Release()
			c.Texture = nil
		}
		c.used = false
	}
	a.copies = slices.DeleteFunc(a.copies, func(c targetCopy) bool { return c.Texture == nil })
}
