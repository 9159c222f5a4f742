package d3d12

import (
	"unsafe"

	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/dxgi"
)

// signature is a root signature, which follows from the shaders' bindings. Each stage has one
// parameter for each constant buffer, a table of views and a table of samplers. Two stages with
// all their 14 constant buffers take 60 of the 64 words that Direct3D allows.
//
// A table has one range for each binding, wherever its register is. So there are no gaps, which the
// lowest tier of binding would want filled.
type signature struct {
	root            *dxgi.Object
	parameters      []parameter
	views, samplers int // descriptors in all its tables
}

type parameter struct {
	holds      holds
	visibility uint32
	bindings   []binding
}

// holds is what a parameter passes.
type holds uint8

const (
	holdsConstants holds = iota
	holdsViews
	holdsSamplers
)

type binding struct {
	driver.Binding
	index int // in a command's resources
}

func (b *binding) writes() bool {
	return b.Kind == driver.RWTexture || b.Kind == driver.RWTypedBuffer || b.Kind == driver.RWStructuredBuffer
}

func (d *device) newSignature(desc *driver.PipelineDesc) (s signature, err error) {
	if d.err != nil {
		return s, d.err
	}
	first := s.addStage(desc.Compute, visibleToAll, 0)
	first = s.addStage(desc.Vertex, visibleToVertex, first)
	s.addStage(desc.Pixel, visibleToPixel, first)

	parameters := make([]rootParameter, len(s.parameters))
	for i, p := range s.parameters {
		parameters[i] = p.describe()
	}
	native := rootSignatureDesc{
		NumParameters: uint32(len(parameters)), Parameters: unsafe.SliceData(parameters),
		Flags: dxgi.When(len(desc.Elements) > 0, rootAllowsVertices),
	}
	// Version 1.0 lets no driver assume that what a descriptor points to stays as it is.
	var blob *dxgi.Object
	r, _, _ := d3d12SerializeRootSignature.Call(uintptr(unsafe.Pointer(&native)), rootVersion, uintptr(unsafe.Pointer(&blob)), 0)
	if err := d.Check(dxgi.Result(r), "describing a root signature"); err != nil {
		return s, err
	}
	defer dxgi.Free(blob)
	s.root, err = d.create("a root signature", createRootSignature, &iidRootSignature, 0, blob.Get(getBufferPointer), blob.Get(getBufferSize))
	return s, err
}

// addStage takes a shader whose resources start at first among a command's, and returns where they end.
func (s *signature) addStage(shader *driver.Shader, visibility uint32, first int) int {
	if shader == nil {
		return first
	}
	views, samplers := parameter{holds: holdsViews, visibility: visibility}, parameter{holds: holdsSamplers, visibility: visibility}
	for i, b := range shader.Bindings {
		switch b := (binding{b, first + i}); b.Kind {
		case driver.Constants:
			s.parameters = append(s.parameters, parameter{holdsConstants, visibility, []binding{b}})
		case driver.Sampler:
			samplers.bindings = append(samplers.bindings, b)
		default:
			views.bindings = append(views.bindings, b)
		}
	}
	for _, table := range []parameter{views, samplers} {
		if table.bindings != nil {
			s.parameters = append(s.parameters, table)
		}
	}
	s.views += len(views.bindings)
	s.samplers += len(samplers.bindings)
	return first + len(shader.Bindings)
}

func (p *parameter) describe() rootParameter {
	if p.holds == holdsConstants {
		return rootParameter{ParameterType: parameterConstants, Number: uint32(p.bindings[0].Slot), ShaderVisibility: p.visibility}
	}
	ranges := make([]descriptorRange, len(p.bindings))
	for i, b := range p.bindings {
		ranges[i] = descriptorRange{RangeType: rangeRead, NumDescriptors: 1, BaseShaderRegister: uint32(b.Slot), OffsetInDescriptorsFromTableStart: uint32(i)}
		if b.Kind == driver.Sampler {
			ranges[i].RangeType = rangeSampler
		} else if b.writes() {
			ranges[i].RangeType = rangeStorage
		}
	}
	return rootParameter{ParameterType: parameterTable, Number: uint32(len(ranges)), Ranges: &ranges[0], ShaderVisibility: p.visibility}
}
