package d3d11

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/madang-engine/madang/internal/driver"
)

var (
	topologies = [...]uintptr{
		driver.Triangles: topologyTriangles, driver.TriangleStrip: topologyTriangleStrip,
		driver.Lines: topologyLines, driver.LineStrip: topologyLineStrip, driver.Points: topologyPoints,
	}
	cullModes   = [...]uint32{driver.CullBack: cullBack, driver.CullFront: cullFront, driver.CullNone: cullNone}
	comparisons = [...]uint32{
		driver.Less: compareLess, driver.LessEqual: compareLessEqual,
		driver.Equal: compareEqual, driver.NotEqual: compareNotEqual,
		driver.GreaterEqual: compareGreaterEqual, driver.Greater: compareGreater,
		driver.Always: compareAlways, driver.Never: compareNever,
	}
	factors = [...]uint32{
		driver.Zero: blendZero, driver.One: blendOne,
		driver.SourceColor: blendSourceColor, driver.InverseSourceColor: blendInverseSourceColor,
		driver.SourceAlpha: blendSourceAlpha, driver.InverseSourceAlpha: blendInverseSourceAlpha,
		driver.TargetColor: blendTargetColor, driver.InverseTargetColor: blendInverseTargetColor,
		driver.TargetAlpha: blendTargetAlpha, driver.InverseTargetAlpha: blendInverseTargetAlpha,
	}
	operations = [...]uint32{
		driver.Add: blendAdd, driver.Subtract: blendSubtract, driver.ReverseSubtract: blendReverseSubtract,
		driver.Min: blendMin, driver.Max: blendMax,
	}
)

type pipeline struct {
	device  *device
	shaders [stageCount]shader
	fixedState
	strides [driver.MaxVertexBuffers]uint32
}

// shader is one stage of a pipeline; the zero value turns the stage off.
type shader struct {
	com      *object
	bindings []driver.Binding
}

// fixedState is all of a graphics pipeline but its shaders. Direct3D returns one object for equal
// descriptions, so pipelines that agree on a state hold the same pointer.
type fixedState struct {
	layout, rasterizer, blend, depth *object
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

	p.topology = topologies[desc.Topology]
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
		free(s.com)
	}
	free(p.layout, p.rasterizer, p.blend, p.depth)
}

// newInputLayout returns nil for a vertex shader that reads no vertices.
func (d *device) newInputLayout(desc *driver.PipelineDesc) (*object, error) {
	if len(desc.Elements) == 0 {
		return nil, nil
	}
	elements := make([]elementDesc, len(desc.Elements))
	for i, e := range desc.Elements {
		slot := desc.Slots[e.Slot]
		elements[i] = elementDesc{
			SemanticName:         unsafe.StringData(e.Semantic + "\x00"),
			SemanticIndex:        uint32(e.Index),
			Format:               formats[e.Format],
			InputSlot:            uint32(e.Slot),
			AlignedByteOffset:    uint32(e.Offset),
			InputSlotClass:       when(slot.PerInstance, perInstance),
			InstanceDataStepRate: when(slot.PerInstance, uint32(slot.StepRate)),
		}
	}
	code := desc.Vertex.Code
	return d.create("an input layout", createInputLayout,
		uintptr(unsafe.Pointer(&elements[0])), uintptr(len(elements)), uintptr(unsafe.Pointer(&code[0])), uintptr(len(code)))
}

func (d *device) newRasterizerState(r driver.Rasterizer) (*object, error) {
	desc := rasterizerDesc{
		FillMode:              fillSolid,
		CullMode:              cullModes[r.Cull],
		FrontCounterClockwise: when(r.CounterClockwise, 1),
		DepthBias:             int32(r.DepthBias),
		SlopeScaledDepthBias:  r.SlopeBias,
		DepthClipEnable:       when(!r.ClampDepth, 1),
		ScissorEnable:         1,
	}
	if r.Wireframe {
		desc.FillMode = fillWireframe
	}
	return d.create("a rasterizer state", createRasterizerState, uintptr(unsafe.Pointer(&desc)))
}

func (d *device) newBlendState(blends [driver.MaxColorTargets]driver.Blend) (*object, error) {
	desc := blendDesc{IndependentBlendEnable: 1}
	for i := range desc.RenderTarget {
		var b driver.Blend
		if i < len(blends) {
			b = blends[i]
		}
		if !b.Enabled {
			b.Color, b.Alpha = driver.Equation{Source: driver.One}, driver.Equation{Source: driver.One}
		}
		desc.RenderTarget[i] = targetBlendDesc{
			BlendEnable:           when(b.Enabled, 1),
			SrcBlend:              factors[b.Color.Source],
			DestBlend:             factors[b.Color.Target],
			BlendOp:               operations[b.Color.Operation],
			SrcBlendAlpha:         factors[b.Alpha.Source],
			DestBlendAlpha:        factors[b.Alpha.Target],
			BlendOpAlpha:          operations[b.Alpha.Operation],
			RenderTargetWriteMask: uint8(when(!b.NoColor, writeColor)),
		}
	}
	return d.create("a blend state", createBlendState, uintptr(unsafe.Pointer(&desc)))
}

func (d *device) newDepthState(depth driver.Depth) (*object, error) {
	noStencil := stencilDesc{stencilKeep, stencilKeep, stencilKeep, compareAlways}
	desc := depthDesc{
		DepthEnable:    1,
		DepthWriteMask: when(!depth.NoWrite, writeDepth),
		DepthFunc:      comparisons[depth.Compare],
		FrontFace:      noStencil,
		BackFace:       noStencil,
	}
	return d.create("a depth state", createDepthStencilState, uintptr(unsafe.Pointer(&desc)))
}
