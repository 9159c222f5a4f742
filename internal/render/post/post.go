// Package post holds the passes that work on a finished picture, and lets other passes read one.
package post

import (
	"embed"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/render/gpu"
)

//go:generate go run ../../shader/records
//go:generate go run ../../shader/build -include ../include antialias.hlsl tonemap.hlsl temporal.hlsl occlusion.hlsl bloom.hlsl

//go:embed *.shader
var bundles embed.FS

var (
	antialiasProgram = gpu.Embedded(bundles, "antialias.shader")
	tonemapProgram   = gpu.Embedded(bundles, "tonemap.shader")
	temporalProgram  = gpu.Embedded(bundles, "temporal.shader")
	occlusionProgram = gpu.Embedded(bundles, "occlusion.shader")
	bloomProgram     = gpu.Embedded(bundles, "bloom.shader")
)

// Reader binds what madang/post.hlsli declares.
type Reader struct {
	device         *gfx.Device
	sampler        *gfx.Sampler
	colors, depths *gpu.Scratch
}

// NewReader returns one that has made no copies yet.
func NewReader(c *gpu.Context) *Reader {
	return &Reader{c.Device, c.Sampler(gfx.SamplerDesc{WrapU: gfx.Clamp, WrapV: gfx.Clamp}), c.NewScratch(), c.NewScratch()}
}

// Bind binds the sampler and no textures, so that a pass which has not asked for one cannot read an old one.
func (r *Reader) Bind() {
	r.device.Bind("SceneSampler", r.sampler)
	r.device.Bind("SceneColor", nil)
	r.device.Bind("SceneDepth", nil)
}

// Color binds a copy of the picture so far. It leaves no target set.
func (r *Reader) Color(v *render.View) *gfx.Texture {
	t := r.colors.Copy(v.Target.Color)
	r.device.Bind("SceneColor", t)
	return t
}

// Depth binds the view's depths, or a copy if they are still to be drawn on. It may leave no target set.
func (r *Reader) Depth(v *render.View, drawnOn bool) *gfx.Texture {
	t := v.Target.Depth
	if drawnOn {
		t = r.depths.Copy(t)
	}
	r.device.Bind("SceneDepth", t)
	return t
}
