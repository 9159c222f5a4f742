package d3d12

import (
	"slices"
	"unsafe"

	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/dxgi"
	"github.com/madang-engine/madang/internal/shader"
)

// pipeline is shaders and state. Direct3D fixes a graphics pipeline's target formats too, so one is
// compiled for each kind of target as it is first drawn on.
type pipeline struct {
	device *device
	name   string
	signature
	variants []variant // a compute pipeline has one

	desc     graphicsDesc // what the variants have in common
	topology driver.Topology
	slots    []vertexSlot // the vertex buffers that it reads
}

type vertexSlot struct{ number, stride int }

type variant struct {
	variantKey
	com *dxgi.Object
}

type variantKey struct {
	formats targetFormats
	cut     uint32 // the index at which a strip starts anew
}

var primitives = [...]uint32{
	driver.Triangles: primitiveTriangles, driver.TriangleStrip: primitiveTriangles,
	driver.Lines: primitiveLines, driver.LineStrip: primitiveLines, driver.Points: primitivePoints,
}

func (d *device) NewPipeline(desc *driver.PipelineDesc) (driver.Resource, error) {
	p, err := d.newPipeline(desc)
	if err != nil {
		return nil, err
	}
	d.resources.Adopt(p, 0)
	return p, nil
}

func (d *device) newPipeline(desc *driver.PipelineDesc) (_ *pipeline, err error) {
	p := &pipeline{device: d}
	if p.signature, err = d.newSignature(desc); err != nil {
		return nil, err
	}
	if desc.Compute == nil {
		p.describeGraphics(desc)
		return p, nil
	}
	native := computeDesc{Signature: p.root.Raw(), CS: bytecodeOf(desc.Compute)}
	com, err := d.create("shader "+desc.Compute.Entry, createComputePipelineState, &iidPipelineState, uintptr(unsafe.Pointer(&native)))
	if err != nil {
		p.Destroy()
		return nil, err
	}
	p.variants = []variant{{com: com}}
	return p, nil
}

func bytecodeOf(s *driver.Shader) bytecode {
	if s == nil {
		return bytecode{}
	}
	code := shader.NarrowMoves(s.Code)
	return bytecode{unsafe.SliceData(code), uintptr(len(code))}
}

func (p *pipeline) describeGraphics(desc *driver.PipelineDesc) {
	const everySample = 0xffffffff
	p.name, p.topology = desc.Vertex.Entry, desc.Topology
	if desc.Pixel != nil {
		p.name += " and " + desc.Pixel.Entry
	}
	p.desc = graphicsDesc{
		Signature: p.root.Raw(), VS: bytecodeOf(desc.Vertex), PS: bytecodeOf(desc.Pixel),
		BlendState: blendDesc{IndependentBlendEnable: 1}, SampleMask: everySample, Samples: 1,
		RasterizerState:       rasterizerDesc{Rasterizer: dxgi.RasterizerOf(desc.Rasterizer)},
		DepthStencilState:     dxgi.DepthOf(desc.Depth),
		PrimitiveTopologyType: primitives[desc.Topology],
	}
	if elements := dxgi.Elements(desc); len(elements) > 0 {
		p.desc.InputLayout = layoutDesc{&elements[0], uint32(len(elements))}
	}
	for i, b := range desc.Blends {
		p.desc.BlendState.RenderTarget[i] = blendOf(b)
	}
	for _, e := range desc.Elements {
		if slot := (vertexSlot{e.Slot, desc.Slots[e.Slot].Stride}); !slices.Contains(p.slots, slot) {
			p.slots = append(p.slots, slot)
		}
	}
}

func blendOf(b driver.Blend) targetBlendDesc {
	return targetBlendDesc{
		BlendEnable: dxgi.When(b.Enabled, 1), Equations: dxgi.EquationsOf(b), LogicOp: logicNone, RenderTargetWriteMask: dxgi.WriteMask(b),
	}
}

// forDraw returns the graphics pipeline for a kind of target and a size of index, or fails the device.
func (p *pipeline) forDraw(formats targetFormats, indexSize int) *dxgi.Object {
	key := variantKey{formats: formats}
	if p.topology == driver.TriangleStrip || p.topology == driver.LineStrip {
		key.cut = dxgi.When(indexSize == 2, cutAt16Bits) | dxgi.When(indexSize == 4, cutAt32Bits)
	}
	for _, v := range p.variants {
		if v.variantKey == key {
			return v.com
		}
	}
	com := p.device.need(p.compile(key))
	p.variants = append(p.variants, variant{key, com})
	return com
}

func (p *pipeline) compile(key variantKey) (*dxgi.Object, error) {
	desc := p.desc
	desc.IBStripCutValue, desc.NumRenderTargets = key.cut, uint32(key.formats.colors())
	for i := range desc.RTVFormats {
		if i < depthTarget && key.formats[i] != driver.NoFormat {
			desc.RTVFormats[i] = dxgi.Formats[key.formats[i]]
		} else { // Direct3D refuses to blend with nothing
			desc.BlendState.RenderTarget[i] = blendOf(driver.Blend{NoColor: true})
		}
	}
	if key.formats[depthTarget] != driver.NoFormat {
		desc.DSVFormat = dxgi.FormatDepth32
	} else {
		desc.DepthStencilState.DepthEnable, desc.DepthStencilState.DepthWriteMask = 0, 0
	}
	return p.device.create("the pipeline of "+p.name, createGraphicsPipelineState, &iidPipelineState, uintptr(unsafe.Pointer(&desc)))
}

func (p *pipeline) Release() { p.device.release(p) }

func (p *pipeline) Destroy() {
	for _, v := range p.variants {
		dxgi.Free(v.com)
	}
	dxgi.Free(p.root)
}
