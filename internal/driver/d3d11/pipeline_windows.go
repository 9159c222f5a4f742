package d3d11

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/dxgi"
)

type pipeline struct {
	device  *device
	shaders [stageCount]shader
	fixedState
	strides [driver.MaxVertexBuffers]uint32
}

// shader is one stage of a pipeline; the zero value turns the stage off.
type shader struct {
	com      *dxgi.Object
	bindings []driver.Binding
}

// fixedState is all of a graphics pipeline but its shaders. Direct3D returns one object for equal
// descriptions, so pipelines that agree on a state hold the same pointer.
type fixedState struct {
	layout, rasterizer, blend, depth *dxgi.Object
	topology                         uintptr
}

func (d *device) NewPipeline(desc *driver.PipelineDesc) (driver.Resource, error) {
	p := &pipeline{device: d}
	if err := p.build(desc); err != nil {
		p.free()
		return nil, err
	}
	return d.adopt(p, 0), nil
}

func (p *pipeline) build(desc *driver.PipelineDesc) error {
	d := p.device
	for s, source := range [stageCount]*driver.Shader{desc.Vertex, desc.Pixel, desc.Compute} {
		if source == nil {
			continue
		}
		com, err := d.create("shader "+source.Entry, stages[s].create,
			uintptr(unsafe.Pointer(unsafe.SliceData(source.Code))), uintptr(len(source.Code)), 0)
		if err != nil {
			return err
		}
		p.shaders[s] = shader{com, slices.Clone(source.Bindings)}
	}
	if desc.Compute != nil {
		return nil
	}

	p.topology = dxgi.Topologies[desc.Topology]
	for i, slot := range desc.Slots {
		p.strides[i] = uint32(slot.Stride)
	}
	var errs [4]error
	p.layout, errs[0] = d.newInputLayout(desc)
	p.rasterizer, errs[1] = d.newRasterizerState(desc.Rasterizer)
	p.blend, errs[2] = d.newBlendState(desc.Blends)
	p.depth, errs[3] = d.newDepthState(desc.Depth)
	return cmp.Or(errs[:]...)
}

func (p *pipeline) Release() {
	if p.device.disown(p, 0) {
		p.free()
	}
}

func (p *pipeline) free() {
	for _, s := range p.shaders {
		dxgi.Free(s.com)
	}
	dxgi.Free(p.layout, p.rasterizer, p.blend, p.depth)
}

// newInputLayout returns nil for a vertex shader that reads no vertices.
func (d *device) newInputLayout(desc *driver.PipelineDesc) (*dxgi.Object, error) {
	if len(desc.Elements) == 0 {
		return nil, nil
	}
	elements := dxgi.Elements(desc)
	code := desc.Vertex.Code
	return d.create("an input layout", createInputLayout,
		uintptr(unsafe.Pointer(&elements[0])), uintptr(len(elements)), uintptr(unsafe.Pointer(&code[0])), uintptr(len(code)))
}

func (d *device) newRasterizerState(r driver.Rasterizer) (*dxgi.Object, error) {
	desc := rasterizerDesc{Rasterizer: dxgi.RasterizerOf(r), ScissorEnable: 1}
	return d.create("a rasterizer state", createRasterizerState, uintptr(unsafe.Pointer(&desc)))
}

func (d *device) newBlendState(blends [driver.MaxColorTargets]driver.Blend) (*dxgi.Object, error) {
	desc := blendDesc{IndependentBlendEnable: 1}
	for i := range desc.RenderTarget {
		var b driver.Blend
		if i < len(blends) {
			b = blends[i]
		}
		desc.RenderTarget[i] = targetBlendDesc{
			BlendEnable:           dxgi.When(b.Enabled, 1),
			Equations:             dxgi.EquationsOf(b),
			RenderTargetWriteMask: dxgi.WriteMask(b),
		}
	}
	return d.create("a blend state", createBlendState, uintptr(unsafe.Pointer(&desc)))
}

func (d *device) newDepthState(depth driver.Depth) (*dxgi.Object, error) {
	desc := dxgi.DepthOf(depth)
	return d.create("a depth state", createDepthStencilState, uintptr(unsafe.Pointer(&desc)))
}
