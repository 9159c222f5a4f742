// Package sketch draws what lasts for one frame, in batches: quads on the screen, and sprites, bars
// and lines in the world. Colours are linear, and look the same on an sRGB target and on a raw one.
package sketch

import (
	"cmp"
	_ "embed"
	"math/bits"
	"sync"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/vmath"
)

//go:generate go run ../shader/records
//go:generate go run ../shader/build -include ../render/include sketch.hlsl

//go:embed sketch.shader
var bundle []byte

var program = sync.OnceValues(func() (*gfx.Program, error) { return gfx.LoadProgram(bundle) })

// View is where a batch is seen from.
//
//hlsl:cbuffer records.hlsli Sketch
type View struct {
	ToClip   vmath.Mat4
	Right    vmath.Vec3
	raw      float32 // 1 if the target stores results as they are
	Up       vmath.Vec3
	Layers   uint32
	Pixels   vmath.Vec2 // of the viewport, for bars
	PerMetre float32    // pixels, a metre from the camera
}

// Picture is a texture and the way to sample it. The zero value is no picture.
type Picture struct {
	Texture *gfx.Texture
	Sampler *gfx.Sampler
}

// Texture is what holds a picture.
type Texture interface {
	GPU() (*gfx.Texture, *gfx.Sampler)
}

// PictureOf returns the picture of a texture, or none for nil. It panics if the texture has been released.
func PictureOf(t Texture) (p Picture) {
	if t == nil {
		return p
	}
	if p.Texture, p.Sampler = t.GPU(); p.Texture == nil {
		panic("ui: a sprite's texture is nil, has been released, or belongs to a scene that has ended")
	}
	return p
}

// Region returns the corners, in UV, of a part of p that is given in pixels, and half a texel.
// A part with no size is all of p.
func (p Picture) Region(x, y, width, height float32) (corners vmath.Vec4, halfTexel vmath.Vec2) {
	if p.Texture == nil {
		return corners, halfTexel
	}
	columns, rows := p.Texture.Size()
	u, v := 1/float32(columns), 1/float32(rows)
	if width == 0 && height == 0 {
		return vmath.V4(0, 0, 1, 1), vmath.V2(u/2, v/2)
	}
	return vmath.V4(x*u, y*v, (x+width)*u, (y+height)*v), vmath.V2(u/2, v/2)
}

// stream is a list of vertices or instances, and what it takes to draw them.
// It makes nothing on the GPU before its first draw.
type stream[V any] struct {
	items    []V
	pipeline *gfx.Pipeline
	view     *gfx.Constants[View]
	buffer   *gfx.Buffer
	blank    Picture // bound where there is no picture
	depth    gfx.Depth
	sent     int // items that the buffer has already, for an earlier view
}

func (s *stream[V]) open(d *gfx.Device, entry string, topology gfx.Topology) error {
	shaders, err := program()
	if err != nil {
		return err
	}
	over := gfx.Equation{Source: gfx.One, Target: gfx.InverseSourceAlpha}
	desc := gfx.PipelineDesc{
		Layout: gfx.InstanceLayoutOf[V](0, 1), Topology: topology, Rasterizer: gfx.Rasterizer{Cull: gfx.CullNone},
		Blend: gfx.Blend{Enabled: true, Color: over, Alpha: over}, Depth: cmp.Or(s.depth, gfx.Depth{Compare: gfx.LessEqual, NoWrite: true}),
	}
	if topology == gfx.Lines {
		desc.Layout = gfx.LayoutOf[V]()
	}
	if desc.Vertex, err = shaders.Shader("VS" + entry); err != nil {
		return err
	}
	if desc.Pixel, err = shaders.Shader("PS" + entry); err != nil {
		return err
	}
	if s.view, err = gfx.NewConstants[View](d); err != nil {
		return err
	}
	if s.blank.Texture, err = d.NewTexture(gfx.TextureDesc{Width: 1, Height: 1}); err != nil {
		return err
	}
	if s.blank.Sampler, err = d.Sampler(gfx.SamplerDesc{WrapU: gfx.Clamp, WrapV: gfx.Clamp}); err != nil {
		return err
	}
	s.pipeline, err = d.Pipeline(desc)
	return err
}

// begin uploads the items and binds all but the pictures, for a target that is already set.
func (s *stream[V]) begin(d *gfx.Device, entry string, topology gfx.Topology, target *gfx.Texture, view View) (err error) {
	if s.pipeline == nil {
		if err := s.open(d, entry, topology); err != nil {
			return err
		}
	}
	data := gfx.Bytes(s.items)
	if s.buffer == nil || s.buffer.Size() < len(data) {
		s.buffer.Release()
		if s.buffer, err = d.NewBuffer(gfx.BufferDesc{Size: max(1<<bits.Len(uint(len(data))), 1<<14), Usage: gfx.UseVertex}); err != nil {
			return err
		}
	}
	if s.sent != len(s.items) {
		s.buffer.Write(0, data)
	}
	if target.Desc().Format == gfx.RGBA8 {
		view.raw = 1
	}
	s.view.Set(&view)
	d.Bind("Sketch", s.view)
	d.SetPipeline(s.pipeline)
	d.SetVertexBuffer(0, s.buffer)
	return nil
}

// run is neighbouring instances that share a draw. It ends where the next begins.
type run struct {
	picture Picture
	first   int
}

// extend returns runs with the instance at index in it. One without a picture joins any run.
func extend(runs []run, picture Picture, index int) []run {
	last := len(runs) - 1
	switch {
	case last >= 0 && runs[last].picture.Texture == nil:
		runs[last].picture = picture
	case last < 0 || picture.Texture != nil && picture != runs[last].picture:
		return append(runs, run{picture, index})
	}
	return runs
}

func (s *stream[V]) drawRuns(d *gfx.Device, runs []run) {
	for i, r := range runs {
		end := len(s.items)
		if i+1 < len(runs) {
			end = runs[i+1].first
		}
		if r.picture.Texture == nil {
			r.picture = s.blank
		}
		d.Bind("Picture", r.picture.Texture)
		d.Bind("PictureSampler", r.picture.Sampler)
		d.DrawInstanced(4, end-r.first, 0, r.first)
	}
}

// Release frees what was made on the GPU.
func (s *stream[V]) Release() {
	s.view.Release()
	s.buffer.Release()
	s.blank.Texture.Release()
	*s = stream[V]{}
}
