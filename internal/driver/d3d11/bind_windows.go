package d3d11

import (
	"image"
	"slices"

	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/dxgi"
)

// Direct3D refuses to have a resource bound as an input and as an output at once: it binds nil in
// one of the two places. So storage views are bound for one dispatch only, a resource leaves every
// input before it becomes an output, and a target leaves the context before compute touches it.

type stage int

const (
	vertexStage stage = iota
	pixelStage
	computeStage
	stageCount
)

var stages = [stageCount]struct{ create, setShader, setConstants, setSamplers, setViews dxgi.Method }{
	{createVertexShader, vsSetShader, vsSetConstantBuffers, vsSetSamplers, vsSetShaderResources},
	{createPixelShader, psSetShader, psSetConstantBuffers, psSetSamplers, psSetShaderResources},
	{createComputeShader, csSetShader, csSetConstantBuffers, csSetSamplers, csSetShaderResources},
}

// viewable is a buffer or a texture. The format is that of a typed buffer's elements.
type viewable interface {
	readView(driver.Format) *dxgi.Object
	storageView(driver.Format) *dxgi.Object
}

// bindings mirrors the context, to leave out calls that change nothing and to find hazards.
// The zero value is the state after ClearState.
type bindings struct {
	used   bool // by a draw or dispatch since ClearState
	stages [stageCount]stageBindings
	fixedState
	vertices [driver.MaxVertexBuffers]input
	indices  input
	viewport driver.Viewport
	scissor  image.Rectangle
	target   target
}

type stageBindings struct {
	shader    *dxgi.Object
	constants [constantSlots]*dxgi.Object
	samplers  [samplerSlots]*dxgi.Object
	views     [readSlots]*dxgi.Object
	viewed    [readSlots]viewable
	viewsUsed int // later slots are empty
}

// input is a vertex or index buffer.
type input struct {
	buffer *buffer
	stride uint32
}

func (in input) com() *dxgi.Object {
	if in.buffer == nil {
		return nil
	}
	return in.buffer.com
}

// target is the colour textures and then the depth, with nil for each that is left out.
type target struct {
	textures [depthTarget + 1]*texture
	views    [depthTarget + 1]*dxgi.Object
}

const depthTarget = driver.MaxColorTargets

func (t *target) uses(r viewable) bool {
	picture, ok := r.(*texture)
	return ok && slices.Contains(t.textures[:], picture)
}

// setSlot binds an object to one slot of a stage, unless it is there.
func (d *device) setSlot(set dxgi.Method, held []*dxgi.Object, slot int, o *dxgi.Object) {
	if dxgi.Changed(&held[slot], o) {
		d.context.Call(set, uintptr(slot), 1, dxgi.Address(&held[slot]))
	}
}

// bindShader binds a stage's shader and inputs, and returns the resources that follow its own.
func (d *device) bindShader(s stage, p *pipeline, resources []driver.Resource) []driver.Resource {
	d.bound.used = true
	shader, held, methods := &p.shaders[s], &d.bound.stages[s], &stages[s]
	if dxgi.Changed(&held.shader, shader.com) {
		d.context.Call(methods.setShader, shader.com.Raw(), 0, 0)
	}
	for i, b := range shader.bindings {
		switch b.Kind {
		case driver.Constants:
			d.setSlot(methods.setConstants, held.constants[:], b.Slot, resources[i].(*buffer).com)
		case driver.Sampler:
			d.setSlot(methods.setSamplers, held.samplers[:], b.Slot, resources[i].(*sampler).com)
		case driver.Texture, driver.TypedBuffer, driver.StructuredBuffer:
			r := asViewable(resources[i])
			held.viewed[b.Slot], held.viewsUsed = r, max(held.viewsUsed, b.Slot+1)
			d.setSlot(methods.setViews, held.views[:], b.Slot, r.readView(b.Format))
		}
	}
	return resources[len(shader.bindings):]
}

// asViewable spells out the types, because an assertion to an interface allocates now and then.
func asViewable(r driver.Resource) viewable {
	if b, ok := r.(*buffer); ok {
		return b
	}
	return r.(*texture)
}

func (d *device) bindFixedState(s *fixedState) {
	held := &d.bound.fixedState
	if dxgi.Changed(&held.layout, s.layout) {
		d.context.Call(iaSetInputLayout, s.layout.Raw())
	}
	if dxgi.Changed(&held.topology, s.topology) {
		d.context.Call(iaSetPrimitiveTopology, s.topology)
	}
	if dxgi.Changed(&held.rasterizer, s.rasterizer) {
		d.context.Call(rsSetState, s.rasterizer.Raw())
	}
	if dxgi.Changed(&held.blend, s.blend) {
		const everySample = 0xffffffff
		d.context.Call(omSetBlendState, s.blend.Raw(), 0, everySample)
	}
	if dxgi.Changed(&held.depth, s.depth) {
		d.context.Call(omSetDepthStencilState, s.depth.Raw(), 0)
	}
}

func (d *device) bindViewport(v driver.Viewport) {
	if dxgi.Changed(&d.bound.viewport, v) {
		d.arg.viewport = dxgi.ViewportOf(v)
		d.context.Call(rsSetViewports, 1, dxgi.Address(&d.arg.viewport))
	}
}

func (d *device) bindScissor(r image.Rectangle) {
	if dxgi.Changed(&d.bound.scissor, r) {
		d.arg.scissor = dxgi.RectOf(r)
		d.context.Call(rsSetScissorRects, 1, dxgi.Address(&d.arg.scissor))
	}
}

func (d *device) bindVertices(slot int, in input) {
	if dxgi.Changed(&d.bound.vertices[slot], in) {
		stride, offset := &d.arg.words[0], &d.arg.words[1]
		d.arg.objects[0], *stride, *offset = in.com(), in.stride, 0
		d.context.Call(iaSetVertexBuffers, uintptr(slot), 1, dxgi.Address(&d.arg.objects), dxgi.Address(stride), dxgi.Address(offset))
	}
}

func (d *device) bindIndices(in input) {
	if dxgi.Changed(&d.bound.indices, in) {
		d.context.Call(iaSetIndexBuffer, in.com().Raw(), uintptr(dxgi.IndexFormat(int(in.stride))), 0)
	}
}

func (d *device) bindTarget(t *target) {
	held := &d.bound.target
	if held.views == t.views {
		return
	}
	*held = *t
	for _, picture := range t.textures {
		if picture != nil {
			d.unbindInputs(picture)
		}
	}
	d.context.Call(omSetRenderTargets, driver.MaxColorTargets, dxgi.Address(&held.views), t.views[depthTarget].Raw())
}

// unbindTarget takes the target off the context if r is part of it. The next draw puts it back.
func (d *device) unbindTarget(r viewable) {
	if d.bound.target.uses(r) {
		d.bindTarget(&target{})
	}
}

// unbindInputs empties every slot through which r is read.
func (d *device) unbindInputs(r viewable) {
	for s := range d.bound.stages {
		held := &d.bound.stages[s]
		for slot, viewed := range held.viewed[:held.viewsUsed] {
			if viewed == r {
				held.viewed[slot] = nil
				d.setSlot(stages[s].setViews, held.views[:], slot, nil)
			}
		}
	}
	for slot, in := range d.bound.vertices {
		if r == in.buffer {
			d.bindVertices(slot, input{})
		}
	}
	if r == d.bound.indices.buffer {
		d.bindIndices(input{})
	}
}

// unbindConstants comes before a buffer is written. Wine shows the new contents only to the first
// stage that uses them, unless the others have it bound afresh.
func (d *device) unbindConstants(b *buffer) {
	for s := range d.bound.stages {
		held := d.bound.stages[s].constants[:]
		for slot, com := range held {
			if com == b.com {
				d.setSlot(stages[s].setConstants, held, slot, nil)
			}
		}
	}
}

func (d *device) unbindAll() {
	if d.bound.used {
		d.context.Call(clearState)
		d.bound = bindings{}
	}
}
