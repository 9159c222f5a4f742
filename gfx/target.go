package gfx

import (
	"image"

	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/vmath"
)

// MaxColorTargets is the most colour textures that one draw draws on.
const MaxColorTargets = driver.MaxColorTargets

// Target is what draws draw on: colour textures, a depth texture, or both, all of one size.
type Target struct {
	Color, Depth           *Texture
	ColorLevel, DepthLevel Level
	ClearColor             bool // to ClearTo
	ClearDepth             bool // to 1
	ClearTo                vmath.Color
	// More takes SV_Target1 and those after it. Any may be left out.
	More [MaxColorTargets - 1]ColorTarget
}

// ColorTarget is a colour texture of a [Target] beyond its first.
type ColorTarget struct {
	Texture *Texture
	Level   Level
	Clear   bool // to ClearTo
	ClearTo vmath.Color
}

// attachments is the textures of the current target.
type attachments struct {
	colors [MaxColorTargets]*Texture
	used   int // colors from here on are nil
	depth  *Texture
	size   image.Point // zero for no target
}

// mark sets the flag by which a draw sees at once that it would read its own target.
func (a *attachments) mark(drawnOn bool) {
	for _, t := range a.colors[:a.used] {
		if t != nil {
			t.drawnOn = drawnOn
		}
	}
	if a.depth != nil {
		a.depth.drawnOn = drawnOn
	}
}

// SetTarget chooses, and may clear, what the draws that follow draw on, until the next SetTarget or
// Submit. It sets the viewport and the scissor to all of it. The zero Target sets none, which frees the
// last one to be read. It panics for a texture without UseTarget or in the wrong role, for a level that
// is given twice, or if the sizes differ.
func (d *Device) SetTarget(t Target) {
	gpu := d.gpu()
	colors := [MaxColorTargets]ColorTarget{{t.Color, t.ColorLevel, t.ClearColor, t.ClearTo}}
	copy(colors[1:], t.More[:])
	a, next := attachments{depth: t.Depth}, &d.nextTarget
	*next = driver.Target{ClearDepth: t.ClearDepth}
	for i := range colors {
		c := &colors[i]
		if c.Texture == nil {
			continue
		}
		for j := range i {
			if colors[j].Texture == c.Texture && colors[j].Level == c.Level {
				misuse("colour targets %d and %d are the same level of %v", j, i, c.Texture)
			}
		}
		a.colors[i], a.used = c.Texture, i+1
		next.Colors[i] = driver.ColorTarget{
			Region: a.fit(d, c.Texture, c.Level, false),
			Clear:  c.Clear, ClearTo: [4]float32{c.ClearTo.R, c.ClearTo.G, c.ClearTo.B, c.ClearTo.A},
		}
	}
	if t.Depth != nil {
		next.Depth = a.fit(d, t.Depth, t.DepthLevel, true)
	}
	d.target.mark(false)
	a.mark(true)
	d.target, d.viewport, d.scissor = a, Viewport{Width: a.size.X, Height: a.size.Y}, image.Rectangle{Max: a.size}
	if a.size.X > 0 {
		gpu.SetTarget(next)
	}
}

// fit returns a level of a texture, or panics if it cannot join the others in that role.
func (a *attachments) fit(d *Device, t *Texture, l Level, depth bool) driver.Region {
	if t.desc.Usage&UseTarget == 0 {
		misuse("a target needs UseTarget, and this is %v", t)
	}
	if depth != (t.desc.Format == Depth32) {
		misuse("a target's Depth has the format Depth32 and its Color another, and this is %v", t)
	}
	region, size := t.level(d, l)
	if a.size.X > 0 && size != a.size {
		misuse("one texture of the target is %dx%d and another %dx%d: they must be of one size", a.size.X, a.size.Y, size.X, size.Y)
	}
	a.size = size
	return region
}

// checkTarget panics unless the pipeline can draw on the current target.
func (d *Device) checkTarget(p *Pipeline) {
	a := &d.target
	if a.size.X == 0 {
		misuse("no target is set: call SetTarget in each frame")
	}
	if a.depth != nil {
		a.depth.on(d, "the depth target")
	}
	for i, color := range a.colors[:a.used] {
		if color == nil {
			continue
		}
		color.on(d, "the colour target")
		if output := p.outputs[i]; output != "" && output != formats[color.desc.Format].scalar {
			misuse("%v writes %s values to SV_Target%d, and that target is %v", p.key.pixel, output, i, color)
		}
	}
}

// SetViewport fits the picture of the draws that follow into a part of the target. With an empty
// viewport they do nothing. It panics if the viewport reaches outside the target.
func (d *Device) SetViewport(v Viewport) {
	if size := d.target.size; min(v.X, v.Y, v.Width, v.Height) < 0 || v.Width > size.X-v.X || v.Height > size.Y-v.Y {
		misuse("the viewport %+v reaches outside the %dx%d target", v, size.X, size.Y)
	}
	d.viewport = v
}

// SetScissor cuts off what the draws that follow would draw outside a rectangle of the target, without
// moving or scaling it. The rectangle may reach outside the target. With an empty one they do nothing.
func (d *Device) SetScissor(r image.Rectangle) {
	d.scissor = r.Intersect(image.Rectangle{Max: d.target.size})
}
