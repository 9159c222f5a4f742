// Package gpu owns what the renderer's passes make on the device: buffers that grow, copies of flat
// arrays to which only changes are sent, and the engine's embedded shaders.
package gpu

import "github.com/madang-engine/madang/gfx"

// safeBuffer is within the 128 MB that Direct3D guarantees for one resource.
const safeBuffer = 120 << 20

// The shape of a dispatch: it is at most GridWidth groups wide, and wraps into rows.
//
//hlsl:const records.hlsli
const (
	GroupSize = 64
	GridWidth = 32768
)

// Context owns what the passes of one scene make on a device. A failure to make something is kept
// in Err, and until somebody looks, calls do what they can.
type Context struct {
	Device    *gfx.Device
	MaxBuffer int // bytes in a buffer whose size is the renderer's to choose
	Err       error

	owned     []interface{ Release() }
	buffers   []*Buffer
	scratches []*Scratch
	patch     *patch
}

// NewContext returns a context on a device.
func NewContext(device *gfx.Device) *Context {
	info := device.Info()
	c := &Context{Device: device, MaxBuffer: min(info.MaxBuffer, info.MaxElements*TexelSize, safeBuffer)}
	c.patch = newPatch(c)
	return c
}

// Fail keeps err if it is the first. With nil it does nothing.
func (c *Context) Fail(err error) {
	if c.Err == nil {
		c.Err = err
	}
}

// Own has Close release something.
func (c *Context) Own(resource interface{ Release() }) { c.owned = append(c.owned, resource) }

// Close frees all that c owns.
func (c *Context) Close() {
	for _, owned := range c.owned {
		owned.Release()
	}
	for _, b := range c.buffers {
		b.Release()
	}
	for _, s := range c.scratches {
		for _, t := range s.textures {
			t.Release()
		}
	}
}

// NewConstants makes a constant buffer that lasts as long as c.
func NewConstants[T any](c *Context) *gfx.Constants[T] {
	constants, err := gfx.NewConstants[T](c.Device)
	c.Fail(err)
	c.Own(constants)
	return constants
}

// Sampler is the device's, less the error.
func (c *Context) Sampler(desc gfx.SamplerDesc) *gfx.Sampler {
	s, err := c.Device.Sampler(desc)
	c.Fail(err)
	return s
}

// Pipeline is the device's, less the error.
func (c *Context) Pipeline(desc gfx.PipelineDesc) *gfx.Pipeline {
	p, err := c.Device.Pipeline(desc)
	c.Fail(err)
	return p
}

// Kernel returns the pipeline of a compute shader.
func (c *Context) Kernel(s *gfx.Shader) *gfx.Pipeline {
	return c.Pipeline(gfx.PipelineDesc{Compute: s})
}

// Dispatch runs a kernel on at least so many threads.
func (c *Context) Dispatch(kernel *gfx.Pipeline, threads int) {
	groups := (threads + GroupSize - 1) / GroupSize
	c.Device.SetPipeline(kernel)
	c.Device.Dispatch(min(groups, GridWidth), (groups+GridWidth-1)/GridWidth, 1)
}

// DrawScreen runs one of a program's pixel shaders over the viewport, at the far plane.
func (c *Context) DrawScreen(p *Program, pixel string, blend gfx.Blend, depth gfx.Depth) {
	pipeline := c.Pipeline(gfx.PipelineDesc{Vertex: p.Entry("VSScreen"), Pixel: p.Entry(pixel), Blend: blend, Depth: depth})
	if c.Err == nil {
		c.Device.SetPipeline(pipeline)
		c.Device.Draw(3, 0)
	}
}
