package vulkan

import (
	"image"
	"slices"

	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/vulkan/vk"
)

// bound is what the command buffer has been told already, and need not be told again.
type bound struct {
	graphics, compute bindPoint
	viewport          driver.Viewport
	scissor           image.Rectangle
	vertices          [driver.MaxVertexBuffers]vertexBinding
	indices           vk.Buffer
	indexSize         int
	writes            []vk.WriteDescriptorSet // scratch
}

type bindPoint struct {
	variant     *variant
	descriptors []descriptor // one for each of its bindings
}

// descriptor is what one binding points at, in whichever field its kind uses.
type descriptor struct {
	buffer vk.DescriptorBufferInfo
	image  vk.DescriptorImageInfo
	view   vk.BufferView
}

type vertexBinding struct {
	buffer vk.Buffer
	offset int
}

func (b *bound) reset() {
	*b = bound{
		graphics: bindPoint{descriptors: b.graphics.descriptors},
		compute:  bindPoint{descriptors: b.compute.descriptors},
		writes:   b.writes,
	}
}

func (d *device) Draw(draw *driver.Draw) {
	arguments, indirect := draw.Indirect.Resource.(*buffer)
	if draw.Viewport.Width <= 0 || draw.Viewport.Height <= 0 || !d.beginPass() {
		return
	}
	p := draw.Pipeline.(*pipeline)
	v := p.forTarget(d.pass.key.formats)
	if !d.bind(vk.PipelineBindPointGraphics, &d.bound.graphics, p, v, draw.Resources) {
		return
	}
	// The pass began with everything ready to be read, so a draw only notes what it reads.
	for _, r := range draw.Resources {
		switch r := r.(type) {
		case *buffer:
			r.readAt = d.hazards.epoch
		case *texture:
			r.readAt = d.hazards.epoch
		}
	}
	d.setViewport(draw.Viewport)
	d.setScissor(draw.Scissor)
	indices, indexed := draw.Indices.(*buffer)
	if indexed {
		d.bindIndices(indices, draw.IndexSize)
	}

	// Vulkan counts the base vertex and the first instance into a shader's IDs, and Direct3D does
	// not. So a direct draw starts from 0, and its vertex buffers start further on.
	// No buffer can start before its first byte, so a negative base does reach SV_VertexID.
	vertex, instance := draw.First, draw.FirstInstance
	if indirect {
		vertex, instance = 0, 0
	} else if indexed {
		vertex = max(draw.BaseVertex, 0)
	}
	switch {
	case !d.bindVertices(p, draw, vertex, instance):
		return
	case indirect:
		d.drawIndirect(arguments, draw.Indirect.Offset, draw.Repeat, indexed)
	case indexed:
		d.vk.CmdDrawIndexed(d.commands, uint32(draw.Count), uint32(draw.Instances), uint32(draw.First), int32(draw.BaseVertex-vertex), 0)
	default:
		d.vk.CmdDraw(d.commands, uint32(draw.Count), uint32(draw.Instances), 0, 0)
	}
	if d.rebindOnce(vk.PipelineBindPointGraphics, v) {
		d.vk.CmdDraw(d.commands, 0, 0, 0, 0)
	}
}

// rebindOnce says whether it has bound v again, in which case an empty command must follow.
//
// Where a constant decides whether most of a shader runs, Mesa 22's software driver may compile the
// shader anew, and leak it, whenever constants are bound: a millisecond for every command. It stops
// for good on the first try that gains nothing, and a try with no new constants is one.
func (d *device) rebindOnce(point vk.PipelineBindPoint, v *variant) bool {
	if v.used || !d.adapter.info.Software {
		return false
	}
	v.used = true
	d.vk.CmdBindPipeline(d.commands, point, v.handle)
	return true
}

func (d *device) drawIndirect(arguments *buffer, offset, count int, indexed bool) {
	arguments.readAt = d.hazards.epoch
	most := int(d.adapter.limits.MaxDrawIndirectCount) // 1 without multiDrawIndirect
	split := d.adapter.info.Software && count > 1
	if split {
		most = 1
	}
	for first := 0; first < count; first += most {
		n := uint32(min(most, count-first))
		if indexed {
			d.vk.CmdDrawIndexedIndirect(d.commands, arguments.handle, offset+20*first, n, 20)
		} else {
			d.vk.CmdDrawIndirect(d.commands, arguments.handle, offset+16*first, n, 16)
		}
		if split {
			d.flush()
		}
	}
}

func (d *device) setViewport(v driver.Viewport) {
	if v != d.bound.viewport {
		d.bound.viewport = v
		// A negative height puts +Y up.
		d.vk.CmdSetViewport(d.commands, 0, []vk.Viewport{{
			X: float32(v.X), Y: float32(v.Y + v.Height), Width: float32(v.Width), Height: -float32(v.Height), MaxDepth: 1,
		}})
	}
}

func (d *device) setScissor(r image.Rectangle) {
	if r != d.bound.scissor {
		d.bound.scissor = r
		d.vk.CmdSetScissor(d.commands, 0, []vk.Rect2D{{
			Offset: vk.Offset2D{X: int32(r.Min.X), Y: int32(r.Min.Y)}, Extent: vk.Extent2D{Width: uint32(r.Dx()), Height: uint32(r.Dy())},
		}})
	}
}

func (d *device) bindIndices(b *buffer, size int) {
	b.readAt = d.hazards.epoch
	if b.handle == d.bound.indices && size == d.bound.indexSize {
		return
	}
	d.bound.indices, d.bound.indexSize = b.handle, size
	indexType := vk.IndexTypeUint32
	if size == 2 {
		indexType = vk.IndexTypeUint16
	}
	d.vk.CmdBindIndexBuffer(d.commands, b.handle, 0, indexType)
}

// bindVertices starts each buffer at a vertex or an instance, and says whether all reach that far.
func (d *device) bindVertices(p *pipeline, draw *driver.Draw, vertex, instance int) bool {
	for _, i := range p.slots {
		b, slot := draw.Vertices[i].(*buffer), &p.desc.Slots[i]
		b.readAt = d.hazards.epoch
		binding := vertexBinding{b.handle, vertex * slot.Stride}
		if slot.PerInstance {
			binding.offset = instance * slot.Stride
		}
		if binding.offset >= b.size {
			return false
		}
		if binding != d.bound.vertices[i] {
			d.bound.vertices[i] = binding
			d.vk.CmdBindVertexBuffers(d.commands, uint32(i), []vk.Buffer{b.handle}, []int{binding.offset})
		}
	}
	return true
}

func (d *device) Dispatch(dispatch *driver.Dispatch) {
	p := dispatch.Pipeline.(*pipeline)
	if !d.leavePass(dispatch.Resources...) ||
		!d.bind(vk.PipelineBindPointCompute, &d.bound.compute, p, p.variants[0], dispatch.Resources) {
		return
	}
	for i, r := range dispatch.Resources {
		switch p.bindings[i].Kind {
		case driver.Texture:
			d.useTexture(r.(*texture), vk.ImageLayoutShaderReadOnlyOptimal, nothing)
		case driver.RWTexture:
			d.useTexture(r.(*texture), vk.ImageLayoutGeneral, everything)
		case driver.TypedBuffer, driver.StructuredBuffer:
			d.use(&r.(*buffer).history, nothing)
		case driver.RWTypedBuffer, driver.RWStructuredBuffer:
			d.use(&r.(*buffer).history, everything)
		}
	}
	if arguments, ok := dispatch.Indirect.Resource.(*buffer); ok {
		d.use(&arguments.history, nothing)
		d.sync()
		d.vk.CmdDispatchIndirect(d.commands, arguments.handle, dispatch.Indirect.Offset)
	} else {
		d.sync()
		d.vk.CmdDispatch(d.commands, uint32(dispatch.Groups[0]), uint32(dispatch.Groups[1]), uint32(dispatch.Groups[2]))
	}
	if d.rebindOnce(vk.PipelineBindPointCompute, p.variants[0]) {
		d.Dispatch(&driver.Dispatch{Pipeline: p, Resources: dispatch.Resources})
	}
}

// bind sends a pipeline and those of its descriptors that have changed, and says whether it could.
func (d *device) bind(point vk.PipelineBindPoint, state *bindPoint, p *pipeline, v *variant, resources []driver.Resource) bool {
	if d.err != nil {
		return false
	}
	if v != state.variant {
		state.variant = v
		state.descriptors = slices.Grow(state.descriptors[:0], len(p.bindings))[:len(p.bindings)]
		clear(state.descriptors)
		d.vk.CmdBindPipeline(d.commands, point, v.handle)
	}
	writes := d.bound.writes[:0]
	for i, binding := range p.bindings {
		sent := &state.descriptors[i]
		if wanted := describe(binding, resources[i]); wanted != *sent {
			*sent = wanted
			writes = append(writes, vk.WriteDescriptorSet{
				DstBinding: uint32(binding.Slot), DescriptorCount: 1, DescriptorType: descriptorTypes[binding.Kind],
				BufferInfo: &sent.buffer, ImageInfo: &sent.image, TexelBufferView: &sent.view,
			})
		}
	}
	d.bound.writes = writes
	if len(writes) > 0 && d.err == nil {
		d.vk.CmdPushDescriptorSetKHR(d.commands, point, p.layout, 0, writes)
	}
	return d.err == nil
}

func describe(binding driver.Binding, r driver.Resource) (d descriptor) {
	switch binding.Kind {
	case driver.Constants:
		c := r.(*constantBuffer)
		if p, ok := c.Current(&c.device.frame.constants, c.device.batch); ok {
			d.buffer = vk.DescriptorBufferInfo{Buffer: p.Buffer.handle, Offset: p.Offset, Range: p.Size}
		}
	case driver.Sampler:
		d.image.Sampler = r.(*sampler).handle
	case driver.Texture:
		d.image = vk.DescriptorImageInfo{ImageView: r.(*texture).sampled, ImageLayout: vk.ImageLayoutShaderReadOnlyOptimal}
	case driver.RWTexture:
		d.image = vk.DescriptorImageInfo{ImageView: r.(*texture).storage, ImageLayout: vk.ImageLayoutGeneral}
	case driver.TypedBuffer, driver.RWTypedBuffer:
		d.view = r.(*buffer).view(binding.Format)
	case driver.StructuredBuffer, driver.RWStructuredBuffer:
		b := r.(*buffer)
		d.buffer = vk.DescriptorBufferInfo{Buffer: b.handle, Range: b.size}
	}
	return d
}
