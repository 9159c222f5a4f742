package d3d12

import (
	"image"

	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/dxgi"
)

// bound is what the command list has been told already, and need not be told again.
type bound struct {
	heap              *descriptorHeap
	graphics, compute root
	pipeline          *dxgi.Object
	topology          uintptr
	target            target
	formats           targetFormats
	viewport          driver.Viewport
	scissor           image.Rectangle
	vertices          [driver.MaxVertexBuffers]input
	indices           input
}

// root is a root signature's arguments. Draws and dispatches each have their own.
type root struct {
	setSignature, setTable, setConstants dxgi.Method

	signature *dxgi.Object
	arguments [maxParameters]uintptr
	views     [2][]uintptr // in the tables of the first stage and of the pixel shader
}

// maxParameters is more than fit, since all but four take two words.
const maxParameters = maxRootWords/2 + 4

func (r *root) viewsOf(p *parameter) *[]uintptr {
	return &r.views[dxgi.When(p.visibility == visibleToPixel, 1)]
}

// input is a vertex or index buffer.
type input struct {
	buffer *buffer
	stride int
}

func (b *bound) reset() {
	*b = bound{
		graphics: root{setSignature: setGraphicsSignature, setTable: setGraphicsTable, setConstants: setGraphicsConstants, views: b.graphics.views},
		compute:  root{setSignature: setComputeSignature, setTable: setComputeTable, setConstants: setComputeConstants, views: b.compute.views},
	}
}

// useResources readies what a pipeline's shaders read and write.
func (d *device) useResources(p *pipeline, resources []driver.Resource) {
	for i := range p.parameters {
		table := &p.parameters[i]
		if table.holds != holdsViews {
			continue
		}
		for j := range table.bindings {
			b := &table.bindings[j]
			switch r := resources[b.index].(type) {
			case *buffer:
				d.useBuffer(r.resource, stateFor(b, table.visibility))
			case *texture:
				if b.writes() {
					d.use(r.resource, stateStorage)
				} else {
					d.use(r.resource, stateSampled)
				}
			}
		}
	}
}

func stateFor(b *binding, visibility uint32) state {
	switch {
	case b.writes():
		return stateStorage
	case visibility == visibleToPixel:
		return statePixel
	}
	return stateNonPixel
}

// bind sends a pipeline, and those of its arguments that have changed.
func (d *device) bind(r *root, p *pipeline, compiled *dxgi.Object, resources []driver.Resource) {
	if dxgi.Changed(&d.bound.pipeline, compiled) {
		d.record(setPipelineState, compiled.Raw())
	}
	// If the heap is outgrown on the way, the tables must all be made again in the new one.
	for heap := (*descriptorHeap)(nil); heap != d.bound.heap && d.err == nil; {
		heap = d.bound.heap
		if dxgi.Changed(&r.signature, p.root) {
			clear(r.arguments[:])
			d.record(r.setSignature, p.root.Raw())
		}
		for i := range p.parameters {
			d.bindParameter(r, i, &p.parameters[i], resources)
		}
	}
}

func (d *device) bindParameter(r *root, i int, p *parameter, resources []driver.Resource) {
	set, argument := r.setTable, r.arguments[i]
	switch p.holds {
	case holdsConstants:
		set, argument = r.setConstants, resources[p.bindings[0].index].(*constantBuffer).address()
	case holdsSamplers:
		var samplers [samplerSlots]*sampler
		for j := range p.bindings {
			samplers[j] = resources[p.bindings[j].index].(*sampler)
		}
		argument = d.samplerTable(&samplers)
	case holdsViews:
		held := r.viewsOf(p)
		views, same := (*held)[:0], argument != 0
		for j := range p.bindings {
			view := d.viewOf(&p.bindings[j], resources[p.bindings[j].index])
			same = same && view == (*held)[j] && view != d.descriptors.brief
			views = append(views, view)
		}
		if *held = views; !same {
			argument = d.viewTable(views)
		}
	}
	if dxgi.Changed(&r.arguments[i], argument) {
		d.record(set, uintptr(i), argument)
	}
}

func (d *device) viewOf(b *binding, r driver.Resource) uintptr {
	switch r := r.(type) {
	case *buffer:
		if b.writes() {
			return r.storageView(b.Format)
		}
		return r.readView(b.Format)
	case *texture:
		if b.writes() {
			return r.storageView()
		}
		return r.readView()
	}
	return d.descriptors.brief // see GenerateMips
}

func (d *device) bindInputs(p *pipeline, draw *driver.Draw) {
	if dxgi.Changed(&d.bound.topology, dxgi.Topologies[p.topology]) {
		d.record(iaSetPrimitiveTopology, d.bound.topology)
	}
	for _, slot := range p.slots {
		if b := draw.Vertices[slot.number].(*buffer); dxgi.Changed(&d.bound.vertices[slot.number], input{b, slot.stride}) {
			d.arg.vertices = vertexView{b.address + uintptr(b.offset), uint32(b.Size), uint32(slot.stride)}
			d.record(iaSetVertexBuffers, uintptr(slot.number), 1, dxgi.Address(&d.arg.vertices))
		}
	}
	if b, ok := draw.Indices.(*buffer); ok && dxgi.Changed(&d.bound.indices, input{b, draw.IndexSize}) {
		d.arg.indices = indexView{b.address + uintptr(b.offset), uint32(b.Size), dxgi.IndexFormat(draw.IndexSize)}
		d.record(iaSetIndexBuffer, dxgi.Address(&d.arg.indices))
	}
	if dxgi.Changed(&d.bound.viewport, draw.Viewport) {
		d.arg.viewport = dxgi.ViewportOf(draw.Viewport)
		d.record(rsSetViewports, 1, dxgi.Address(&d.arg.viewport))
	}
	if dxgi.Changed(&d.bound.scissor, draw.Scissor) {
		d.arg.scissor = dxgi.RectOf(draw.Scissor)
		d.record(rsSetScissorRects, 1, dxgi.Address(&d.arg.scissor))
	}
}
