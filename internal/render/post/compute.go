package post

import (
	"image"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/render/gpu"
	"github.com/madang-engine/madang/vmath"
)

// lightDesc describes a texture of light that a compute shader writes.
func lightDesc(size image.Point) gfx.TextureDesc {
	return gfx.TextureDesc{Width: size.X, Height: size.Y, Layers: 1, Mips: 1, Format: gfx.Half4, Usage: gfx.UseRead | gfx.UseStorage}
}

// bindPicture lets shaders read what a view has drawn. It leaves no target set.
func bindPicture(c *gpu.Context, v *render.View) {
	c.Device.SetTarget(gfx.Target{})
	v.Bind()
	c.Device.Bind("Picture", v.Target.Color)
	c.Device.Bind("PictureDepth", v.Target.Depth)
	c.Device.Bind("PostSampler", c.Sampler(gfx.SamplerDesc{WrapU: gfx.Clamp, WrapV: gfx.Clamp, NoMips: true}))
}

// dispatch runs a compute shader of 8×8 threads for each pixel of a picture.
func dispatch(c *gpu.Context, p *gpu.Program, entry string, size image.Point) {
	if kernel := c.Kernel(p.Entry(entry)); c.Err == nil {
		c.Device.SetPipeline(kernel)
		c.Device.Dispatch((size.X+7)/8, (size.Y+7)/8, 1)
	}
}

func halved(size image.Point) image.Point { return size.Add(image.Pt(1, 1)).Div(2) }

func sizeOf(v gfx.Viewport) image.Point { return image.Pt(v.Width, v.Height) }

func viewportOf(r image.Rectangle) gfx.Viewport {
	return gfx.Viewport{X: r.Min.X, Y: r.Min.Y, Width: r.Dx(), Height: r.Dy()}
}

func vec2(p image.Point) vmath.Vec2 { return vmath.V2(float32(p.X), float32(p.Y)) }

// vec4 returns the origin and the size.
func vec4(v gfx.Viewport) vmath.Vec4 {
	return vmath.Vec4{X: float32(v.X), Y: float32(v.Y), Z: float32(v.Width), W: float32(v.Height)}
}
