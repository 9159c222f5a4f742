package d3d12

import (
	"unsafe"

	"github.com/madang-engine/madang/internal/driver/dxgi"
	"github.com/madang-engine/madang/internal/driver/gpumem"
)

// A view is made once, in a heap that only the CPU sees, and copied into a table of the frame's own
// heap whenever a shader's set of views changes. A heap of samplers is too small for that, so each
// set of samplers that has been used keeps its table.
const (
	viewsPerPage = 1024
	tablesStep   = 4096 // descriptors in a frame's first heap
	// Shaders see heaps of at most a million views, and an arena adds up to half to what it needs.
	maxTableViews = 600_000
	maxSamplers   = 2048 // in a heap that shaders see, on any GPU
)

type descriptors struct {
	pages []*descriptorHeap
	spare []uintptr // places in the pages
	brief uintptr   // for a view that is copied as soon as it is made

	// The command list copies a target's views, so the same few places serve for all.
	colors, depth *descriptorHeap

	samplers      *descriptorHeap
	samplersUsed  int
	samplerTables map[[samplerSlots]*sampler]uintptr
}

type descriptorHeap struct {
	com              *dxgi.Object
	cpu, gpu, stride uintptr
}

func (h *descriptorHeap) onCPU(i int) uintptr { return h.cpu + uintptr(i)*h.stride }
func (h *descriptorHeap) onGPU(i int) uintptr { return h.gpu + uintptr(i)*h.stride }

func (h *descriptorHeap) Destroy() {
	if h != nil {
		dxgi.Free(h.com)
	}
}

// newDescriptorHeap returns a heap, or else fails the device.
func (d *device) newDescriptorHeap(kind uint32, count int, flags uint32) *descriptorHeap {
	desc := descriptorHeapDesc{Type: kind, NumDescriptors: uint32(count), Flags: flags}
	com, err := d.create("a descriptor heap", createDescriptorHeap, &iidDescriptorHeap, uintptr(unsafe.Pointer(&desc)))
	if d.fail(err) {
		return nil
	}
	h := &descriptorHeap{com: com, stride: uintptr(d.com.Call(getDescriptorSize, uintptr(kind)))}
	// A handle is a structure, so it comes back through a first argument although it would fit a register.
	com.CallEscaping(getCPUStart, uintptr(unsafe.Pointer(&h.cpu)))
	if flags&shaderVisible != 0 {
		com.CallEscaping(getGPUStart, uintptr(unsafe.Pointer(&h.gpu)))
	}
	return h
}

func (d *device) openDescriptors() {
	d.descriptors = descriptors{
		colors:        d.newDescriptorHeap(descriptorsOfColors, depthTarget, 0),
		depth:         d.newDescriptorHeap(descriptorsOfDepths, 1, 0),
		samplers:      d.newDescriptorHeap(descriptorsOfSamplers, maxSamplers, shaderVisible),
		samplerTables: map[[samplerSlots]*sampler]uintptr{},
	}
	d.descriptors.brief = d.newView()
}

func (s *descriptors) close() {
	for _, h := range append(s.pages, s.colors, s.depth, s.samplers) {
		h.Destroy()
	}
}

// newView returns a place for a view, or else fails the device.
func (d *device) newView() (view uintptr) {
	s := &d.descriptors
	if len(s.spare) == 0 {
		page := d.newDescriptorHeap(descriptorsOfViews, viewsPerPage, 0)
		if page == nil {
			return 0
		}
		s.pages = append(s.pages, page)
		for i := range viewsPerPage {
			s.spare = append(s.spare, page.onCPU(i))
		}
	}
	last := len(s.spare) - 1
	view, s.spare = s.spare[last], s.spare[:last]
	return view
}

// freeViews takes back each place that is not 0.
func (d *device) freeViews(views ...uintptr) {
	for _, view := range views {
		if view != 0 {
			d.descriptors.spare = append(d.descriptors.spare, view)
		}
	}
}

// newReadView returns a shader resource view of all of r, or else fails the device.
func newReadView[Desc any](d *device, r *resource, desc Desc) uintptr {
	view := d.newView()
	if d.err == nil {
		d.verify.viewed(view, r.com.Raw(), allSubresources, false)
		d.com.CallEscaping(createShaderResourceView, r.com.Raw(), uintptr(unsafe.Pointer(&desc)), view)
	}
	return view
}

// newStorageView is newReadView for an unordered access view.
func newStorageView[Desc any](d *device, r *resource, desc Desc) uintptr {
	view := d.newView()
	if d.err == nil {
		d.verify.viewed(view, r.com.Raw(), allSubresources, true)
		d.com.CallEscaping(createUnorderedAccessView, r.com.Raw(), 0, uintptr(unsafe.Pointer(&desc)), view)
	}
	return view
}

// newTables returns an arena that counts in descriptors.
func (d *device) newTables() gpumem.Arena[*descriptorHeap] {
	return gpumem.Arena[*descriptorHeap]{Align: 1, Step: tablesStep, Discard: d.discard, New: func(size int) (*descriptorHeap, bool) {
		h := d.newDescriptorHeap(descriptorsOfViews, size, shaderVisible)
		return h, h != nil
	}}
}

// makeRoom comes first in a command that fills tables, for it may end the batch to empty a heap.
// It says whether the command may go on.
func (d *device) makeRoom(views, samplers int) bool {
	s := &d.descriptors
	if s.samplersUsed+samplers > maxSamplers && d.Wait() == nil {
		s.samplersUsed = 0
		clear(s.samplerTables)
	}
	if d.err == nil && d.frame.tables.Exceeds(maxTableViews, views) {
		d.fail(d.Wait())
	}
	return d.err == nil
}

// takeTable returns the start of a table of views. If that is in another heap, the tables that were
// bound are lost.
func (d *device) takeTable(size int) (cpu, gpu uintptr) {
	p, ok := d.frame.tables.Take(size)
	if !ok {
		return 0, 0
	}
	if dxgi.Changed(&d.bound.heap, p.Buffer) {
		d.bound.graphics.signature, d.bound.compute.signature = nil, nil
		d.arg.objects = [2]*dxgi.Object{p.Buffer.com, d.descriptors.samplers.com}
		d.record(setDescriptorHeaps, 2, dxgi.Address(&d.arg.objects))
	}
	return p.Buffer.onCPU(p.Offset), p.Buffer.onGPU(p.Offset)
}

// viewTable returns a new table of views, which must lie in the device's own memory.
func (d *device) viewTable(views []uintptr) (table uintptr) {
	if d.arg.handle, table = d.takeTable(len(views)); d.err == nil {
		count := &d.arg.words[0]
		*count = uint32(len(views))
		const oneEach = 0
		d.com.Call(copyDescriptors, 1, dxgi.Address(&d.arg.handle), dxgi.Address(count),
			uintptr(len(views)), dxgi.Address(&views[0]), oneEach, descriptorsOfViews)
	}
	return table
}

// samplerTable returns a table of the samplers that come before the first nil.
func (d *device) samplerTable(set *[samplerSlots]*sampler) uintptr {
	s := &d.descriptors
	table, ok := s.samplerTables[*set]
	if !ok {
		table = s.samplers.onGPU(s.samplersUsed)
		s.samplerTables[*set] = table
		for i := 0; i < len(set) && set[i] != nil; i++ {
			d.com.Call(createSampler, dxgi.Address(&set[i].desc), s.samplers.onCPU(s.samplersUsed))
			s.samplersUsed++
		}
	}
	return table
}
