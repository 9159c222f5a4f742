package post

import (
	"cmp"
	"image"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/render/gpu"
	"github.com/madang-engine/madang/vmath"
)

// Grade changes the colours of light. The zero Grade is none, and is skipped.
type Grade struct {
	Darks, Lights vmath.Vec3 // by which each is multiplied
	Contrast      float32    // the power, less 1, to which light is raised about middle grey
	Saturation    float32    // 1 leaves it
	Vignette      float32
}

// finishConstants is what tone mapping adds.
//
//hlsl:cbuffer records.hlsli Finishing
type finishConstants struct {
	FinishArea      vmath.Vec4 // the viewport's origin and size
	GradeDarks      vmath.Vec3
	GradeContrast   float32
	GradeLights     vmath.Vec3
	GradeSaturation float32
	PictureShift    vmath.Vec2
	GradeVignette   float32
	BloomStrength   float32
	LeastAlpha      float32
}

// ToneMap gives a view that keeps light its floating-point target, and as the last pass to see that
// light turns it into colours. Other views need neither: their materials apply the same curve.
type ToneMap struct {
	Grade Grade // for the next view

	gpu           *gpu.Context
	bloom         *Bloom
	finishing     *gfx.Constants[finishConstants]
	light, colors *gpu.Scratch
}

// NewToneMap returns the pass.
func NewToneMap(c *gpu.Context, bloom *Bloom) *ToneMap {
	return &ToneMap{gpu: c, bloom: bloom, finishing: gpu.NewConstants[finishConstants](c), light: c.NewScratch(), colors: c.NewScratch()}
}

// Begin comes between a view's Aim and its passes.
func (t *ToneMap) Begin(v *render.View) {
	if !v.KeepsLight {
		return
	}
	light := t.lightOf(v)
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

func (t *ToneMap) lightOf(v *render.View) *gfx.Texture {
	desc := v.Target.Depth.Desc()
	desc.Format = gfx.Half4
	return t.light.Texture(desc)
}

// Reclaim copies a picture that may only be read back to where passes can draw on it. The view must not have been scaled.
func (t *ToneMap) Reclaim(v *render.View) {
	if light := t.lightOf(v); light != nil {
		t.finishing.Set(&finishConstants{PictureShift: vec2(v.Shift)})
		t.gpu.Device.Bind("Finishing", t.finishing)
		t.convert(v, "PSReturn", light)
		v.Target.Color, v.Shift = light, image.Point{}
	}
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
	if colors == nil {
		return
	}
	bindPicture(t.gpu, v)
	shader, opaque := "PSToneMapClear", v.Sky || v.Target.ClearColor && v.Target.ClearTo.A == 1
	if t.Grade != (Grade{}) || t.bloom.glow != nil || v.Shift != (image.Point{}) {
		shader = "PSFinish"
		t.bindFinish(v, opaque)
	} else if opaque {
		shader = "PSToneMap"
	}
	t.convert(v, shader, colors)
	v.Target.Color, v.Shift = colors, image.Point{}
}

func (t *ToneMap) bindFinish(v *render.View, opaque bool) {
	g := cmp.Or(t.Grade, Grade{Darks: vmath.One, Lights: vmath.One, Saturation: 1})
	constants := finishConstants{
		FinishArea: vec4(v.Viewport), PictureShift: vec2(v.Shift), BloomStrength: t.bloom.Strength,
		GradeDarks: g.Darks, GradeLights: g.Lights, GradeContrast: g.Contrast, GradeSaturation: g.Saturation, GradeVignette: g.Vignette,
	}
	if opaque {
		constants.LeastAlpha = 1
	}
	t.finishing.Set(&constants)
	t.gpu.Device.Bind("Finishing", t.finishing)
	t.gpu.Device.Bind("Bloom", cmp.Or(t.bloom.glow, v.Target.Color))
}

func (t *ToneMap) convert(v *render.View, shader string, to *gfx.Texture) {
	d := t.gpu.Device
	d.SetTarget(gfx.Target{Color: to})
	d.SetViewport(v.Viewport)
	d.Bind("Picture", v.Target.Color)
	t.gpu.DrawScreen(tonemapProgram, shader, gfx.Blend{}, gfx.Depth{})
}
