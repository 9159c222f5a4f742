package vulkan

import (
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/vulkan/vk"
)

// pipeline is shaders and state. Vulkan fixes a graphics pipeline's target formats too, so one is
// compiled for each kind of target as it is first drawn on.
type pipeline struct {
	device    *device
	desc      driver.PipelineDesc // without its shaders
	stages    []vk.PipelineShaderStageCreateInfo
	bindings  []driver.Binding // of every stage, in the order of a command's resources
	slots     []int            // the vertex buffers that it reads
	setLayout vk.DescriptorSetLayout
	layout    vk.PipelineLayout
	variants  []*variant // a compute pipeline has one
}

type variant struct {
	formats targetFormats
	handle  vk.Pipeline
	used    bool
}

func (d *device) NewPipeline(desc *driver.PipelineDesc) (driver.Resource, error) {
	if d.err != nil {
		return nil, d.err
	}
	p := &pipeline{device: d, desc: *desc}
	p.desc.Compute, p.desc.Vertex, p.desc.Pixel = nil, nil, nil
	p.desc.Elements = slices.Clone(desc.Elements)
	for _, e := range desc.Elements {
		if !slices.Contains(p.slots, e.Slot) {
			p.slots = append(p.slots, e.Slot)
		}
	}
	if err := p.create(desc); err != nil {
		p.Destroy()
		return nil, err
	}
	d.resources.Adopt(p, 0)
	return p, nil
}

func (p *pipeline) create(desc *driver.PipelineDesc) error {
	const doing = "creating a pipeline"
	d := p.device
	var bindings []vk.DescriptorSetLayoutBinding
	stages := []vk.ShaderStageFlags{vk.ShaderStageComputeBit, vk.ShaderStageVertexBit, vk.ShaderStageFragmentBit}
	for i, shader := range []*driver.Shader{desc.Compute, desc.Vertex, desc.Pixel} {
		if shader == nil {
			continue
		}
		if err := p.addStage(shader, stages[i]); err != nil {
			return err
		}
		var structured uint32
		for _, b := range shader.Bindings {
			if descriptorTypes[b.Kind] == vk.DescriptorTypeStorageBuffer {
				structured++
			}
			bindings = append(bindings, vk.DescriptorSetLayoutBinding{
				Binding: uint32(b.Slot), DescriptorType: descriptorTypes[b.Kind], DescriptorCount: 1, StageFlags: stages[i],
			})
		}
		if limit := d.adapter.limits.MaxPerStageDescriptorStorageBuffers; structured > limit {
			return fmt.Errorf("vulkan: the shader %s uses %d structured buffers, and this device allows %d", shader.Entry, structured, limit)
		}
	}
	if err := p.checkSupport(); err != nil {
		return err
	}
	if err := check(d.vk.CreateDescriptorSetLayout(d.handle, vk.DescriptorSetLayoutCreateInfo{
		Flags:        vk.DescriptorSetLayoutCreatePushDescriptorBitKHR,
		BindingCount: uint32(len(bindings)), Bindings: unsafe.SliceData(bindings),
	}, &p.setLayout), doing); err != nil {
		return err
	}
	layout := vk.PipelineLayoutCreateInfo{SetLayoutCount: 1, SetLayouts: &p.setLayout}
	if err := check(d.vk.CreatePipelineLayout(d.handle, layout, &p.layout), doing); err != nil || desc.Compute == nil {
		return err
	}
	p.variants = []*variant{{}}
	compute := []vk.ComputePipelineCreateInfo{{Stage: p.stages[0], Layout: p.layout}}
	return check(d.vk.CreateComputePipelines(d.handle, 0, compute, &p.variants[0].handle), doing)
}

func (p *pipeline) addStage(shader *driver.Shader, stage vk.ShaderStageFlags) error {
	d := p.device
	words := make([]uint32, len(shader.Code)/4) // embedded bytes need not be aligned
	copy(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(words))), 4*len(words)), shader.Code)
	const magic = 0x07230203
	if len(words) == 0 || words[0] != magic {
		return fmt.Errorf("vulkan: the shader %s is not SPIR-V", shader.Entry)
	}
	var module vk.ShaderModule
	info := vk.ShaderModuleCreateInfo{CodeSize: 4 * len(words), Code: &words[0]}
	if err := check(d.vk.CreateShaderModule(d.handle, info, &module), "loading the shader "+shader.Entry); err != nil {
		return err
	}
	p.stages = append(p.stages, vk.PipelineShaderStageCreateInfo{Stage: stage, Module: module, Name: vk.CString(shader.Entry)})
	p.bindings = append(p.bindings, shader.Bindings...)
	return nil
}

func (p *pipeline) checkSupport() error {
	a := p.device.adapter
	if len(p.bindings) > a.maxBindings {
		return fmt.Errorf("vulkan: the pipeline's shaders use %d resources, and this device allows %d", len(p.bindings), a.maxBindings)
	}
	for _, i := range p.slots {
		if slot := p.desc.Slots[i]; slot.PerInstance && slot.StepRate > a.maxStepRate {
			return fmt.Errorf("vulkan: slot %d has a step rate of %d, and this device allows %d (more than 1 needs %s)",
				i, slot.StepRate, a.maxStepRate, vk.EXTVertexAttributeDivisorExtensionName)
		}
	}
	if p.desc.Rasterizer.Wireframe && a.features.FillModeNonSolid == 0 {
		return errors.New("vulkan: this device cannot draw wireframes")
	}
	if p.desc.Rasterizer.ClampDepth && a.features.DepthClamp == 0 {
		return errors.New("vulkan: this device cannot clamp depth")
	}
	return nil
}

// forTarget returns the graphics pipeline for a kind of target, or fails the device.
func (p *pipeline) forTarget(target targetFormats) *variant {
	for _, v := range p.variants {
		if v.formats == target {
			return v
		}
	}
	d, desc := p.device, &p.desc
	dynamic := []vk.DynamicState{vk.DynamicStateViewport, vk.DynamicStateScissor}
	info := []vk.GraphicsPipelineCreateInfo{{
		StageCount: uint32(len(p.stages)), Stages: &p.stages[0],
		VertexInputState: p.vertexInput(),
		InputAssemblyState: &vk.PipelineInputAssemblyStateCreateInfo{
			Topology: topologies[desc.Topology],
			// In Direct3D the largest index always cuts a strip.
			PrimitiveRestartEnable: vk.BoolOf(desc.Topology == driver.TriangleStrip || desc.Topology == driver.LineStrip),
		},
		ViewportState:      &vk.PipelineViewportStateCreateInfo{ViewportCount: 1, ScissorCount: 1},
		RasterizationState: rasterization(desc.Rasterizer),
		MultisampleState:   &vk.PipelineMultisampleStateCreateInfo{RasterizationSamples: vk.SampleCount1Bit},
		DepthStencilState: &vk.PipelineDepthStencilStateCreateInfo{
			DepthTestEnable:  vk.BoolOf(desc.Depth != driver.Depth{Compare: driver.Always, NoWrite: true}),
			DepthWriteEnable: vk.BoolOf(!desc.Depth.NoWrite),
			DepthCompareOp:   comparisons[desc.Depth.Compare],
		},
		ColorBlendState: p.colorBlend(target),
		DynamicState:    &vk.PipelineDynamicStateCreateInfo{DynamicStateCount: uint32(len(dynamic)), DynamicStates: &dynamic[0]},
		Layout:          p.layout,
		RenderPass:      d.renderPass(passKey{formats: target}),
	}}
	v := &variant{formats: target}
	if d.err != nil || d.fail(check(d.vk.CreateGraphicsPipelines(d.handle, 0, info, &v.handle), "compiling a pipeline")) {
		return nil
	}
	p.variants = append(p.variants, v)
	return v
}

func (p *pipeline) vertexInput() *vk.PipelineVertexInputStateCreateInfo {
	var attributes []vk.VertexInputAttributeDescription
	for _, e := range p.desc.Elements {
		attributes = append(attributes, vk.VertexInputAttributeDescription{
			Location: uint32(e.Location), Binding: uint32(e.Slot), Format: formats[e.Format], Offset: uint32(e.Offset),
		})
	}
	var bindings []vk.VertexInputBindingDescription
	var divisors []vk.VertexInputBindingDivisorDescriptionEXT
	for _, i := range p.slots {
		slot, rate := p.desc.Slots[i], vk.VertexInputRateVertex
		if slot.PerInstance {
			rate = vk.VertexInputRateInstance
		}
		if slot.PerInstance && slot.StepRate > 1 {
			divisors = append(divisors, vk.VertexInputBindingDivisorDescriptionEXT{Binding: uint32(i), Divisor: uint32(slot.StepRate)})
		}
		bindings = append(bindings, vk.VertexInputBindingDescription{Binding: uint32(i), Stride: uint32(slot.Stride), InputRate: rate})
	}
	info := &vk.PipelineVertexInputStateCreateInfo{
		VertexBindingDescriptionCount: uint32(len(bindings)), VertexBindingDescriptions: unsafe.SliceData(bindings),
		VertexAttributeDescriptionCount: uint32(len(attributes)), VertexAttributeDescriptions: unsafe.SliceData(attributes),
	}
	if len(divisors) > 0 {
		info.Next = (&vk.PipelineVertexInputDivisorStateCreateInfoEXT{
			VertexBindingDivisorCount: uint32(len(divisors)), VertexBindingDivisors: &divisors[0],
		}).Link()
	}
	return info
}

func rasterization(r driver.Rasterizer) *vk.PipelineRasterizationStateCreateInfo {
	info := &vk.PipelineRasterizationStateCreateInfo{
		DepthClampEnable:        vk.BoolOf(r.ClampDepth),
		CullMode:                cullModes[r.Cull],
		FrontFace:               vk.FrontFaceClockwise,
		DepthBiasEnable:         vk.BoolOf(r.DepthBias != 0 || r.SlopeBias != 0),
		DepthBiasConstantFactor: float32(r.DepthBias),
		DepthBiasSlopeFactor:    r.SlopeBias,
		LineWidth:               1,
	}
	if r.CounterClockwise {
		info.FrontFace = vk.FrontFaceCounterClockwise
	}
	if r.Wireframe {
		info.PolygonMode = vk.PolygonModeLine
	}
	return info
}

// colorBlend returns a state for each of a target's colour attachments, or fails the device.
func (p *pipeline) colorBlend(target targetFormats) *vk.PipelineColorBlendStateCreateInfo {
	const channels = vk.ColorComponentRBit | vk.ColorComponentGBit | vk.ColorComponentBBit | vk.ColorComponentABit
	states := make([]vk.PipelineColorBlendAttachmentState, target.colors())
	for i := range states {
		b := p.desc.Blends[i]
		states[i] = vk.PipelineColorBlendAttachmentState{
			BlendEnable:         vk.BoolOf(b.Enabled),
			SrcColorBlendFactor: factors[b.Color.Source],
			DstColorBlendFactor: factors[b.Color.Target],
			ColorBlendOp:        operations[b.Color.Operation],
			SrcAlphaBlendFactor: factors[b.Alpha.Source],
			DstAlphaBlendFactor: factors[b.Alpha.Target],
			AlphaBlendOp:        operations[b.Alpha.Operation],
			ColorWriteMask:      flagIf(!b.NoColor, channels),
		}
		if states[i] != states[0] && p.device.adapter.features.IndependentBlend == 0 {
			p.device.fail(errors.New("vulkan: this device cannot blend or write several targets differently"))
		}
	}
	return &vk.PipelineColorBlendStateCreateInfo{AttachmentCount: uint32(len(states)), Attachments: unsafe.SliceData(states)}
}

func (p *pipeline) Release() { p.device.release(p) }

func (p *pipeline) Destroy() {
	d := p.device
	for _, v := range p.variants {
		d.vk.DestroyPipeline(d.handle, v.handle)
	}
	for _, stage := range p.stages {
		d.vk.DestroyShaderModule(d.handle, stage.Module)
	}
	d.vk.DestroyPipelineLayout(d.handle, p.layout)
	d.vk.DestroyDescriptorSetLayout(d.handle, p.setLayout)
}
