package render

import "github.com/madang-engine/madang/gfx"

// onlyAlpha replaces the target's alpha, and keeps its colour.
var onlyAlpha = gfx.Blend{Enabled: true, Color: gfx.Equation{Target: gfx.One}, Alpha: gfx.Equation{Source: gfx.One}}

// useShownMark sets a pipeline that gives an alpha of 1 to what a whole shader has just drawn, and reports
// whether that is needed. On a target that keeps light, alpha says how much of a pixel skips the tone
// curve. Only a shader that includes output.hlsli knows that, and no blend can write a constant.
func (v *View) useShownMark(d *Draw, mirrored bool) bool {
	s, c := d.Material.shader, v.renderer.GPU
	if !v.KeepsLight || v.Shadow || d.Domain == Transparent || s.domains[d.Domain].Includes("madang/output.hlsli") {
		return false
	}
	desc := s.describe(variant{domain: d.Domain, mode: d.Section.mode, doubleSided: d.Material.doubleSided, mirrored: mirrored})
	desc.Pixel, desc.Blend, desc.Depth = clearProgram.Entry("PSShown"), onlyAlpha, gfx.Depth{Compare: gfx.Equal, NoWrite: true}
	p := c.Pipeline(desc)
	if p != nil {
		c.Device.SetPipeline(p)
	}
	return p != nil
}
