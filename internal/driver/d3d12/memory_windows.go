package d3d12

import (
	"errors"
	"unsafe"

	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/dxgi"
	"github.com/madang-engine/madang/internal/driver/gpumem"
)

// Memory is used again only after the batch that last used it has finished, and the end of a batch
// counts as an aliasing barrier, so none is ever recorded.

// place is the kind of a block of memory. The lowest tier of heaps keeps the first three apart.
type place uint32

const (
	forBuffers  place = heapOnlyBuffers
	forTextures place = heapOnlyTextures
	forTargets  place = heapOnlyTargets
	// A block of this kind is not a heap but a buffer, of which small buffers are parts. As resources
	// of their own, each would take 64 KiB.
	forSmallBuffers place = 0
)

type allocation = gpumem.Allocation[place, *resource]

func (d *device) newBlock(p place, size int) (*resource, error) {
	if p == forSmallBuffers {
		return d.commitBuffer(heapDefault, size)
	}
	desc := heapDesc{SizeInBytes: uint64(gpumem.AlignUp(size, placementAlignment)), Properties: heapProperties{Type: heapDefault}, Flags: uint32(p)}
	com, err := d.create("a heap", createHeap, &iidHeap, uintptr(unsafe.Pointer(&desc)))
	return &resource{com: com}, err
}

func (d *device) freeBlock(b *gpumem.Block[place, *resource]) { d.free(b.Memory) }

// allocate finds memory. If there is none, it waits for what was released to be freed, and tries again.
func (d *device) allocate(p place, size, alignment int) (allocation, error) {
	a, err := d.memory.Take(p, size, alignment)
	if errors.Is(err, driver.ErrOutOfMemory) && d.Wait() == nil {
		return d.memory.Take(p, size, alignment)
	}
	return a, err
}

// placeResource makes a resource in a shared heap. Its contents are undefined.
func (d *device) placeResource(p place, desc resourceDesc, first state) (*resource, allocation, error) {
	need := d.measure(desc)
	if desc.Alignment != 0 && need.Alignment != desc.Alignment {
		desc.Alignment = 0
		need = d.measure(desc)
	}
	if int64(need.SizeInBytes) <= 0 { // Direct3D's way of refusing
		return nil, allocation{}, d.Check(dxgi.ResultOutOfMemory, "measuring a resource")
	}
	a, err := d.allocate(p, int(need.SizeInBytes), int(need.Alignment))
	if err != nil {
		return nil, allocation{}, err
	}
	var fastClear *depthClearValue
	if desc.Flags&allowDepth != 0 {
		fastClear = &depthClearValue{Format: dxgi.FormatDepth32, Depth: 1}
	}
	com, err := d.create("a resource", createPlacedResource, &iidResource,
		a.Block.Memory.com.Raw(), uintptr(a.From), uintptr(unsafe.Pointer(&desc)), uintptr(first), uintptr(unsafe.Pointer(fastClear)))
	if err != nil {
		d.memory.Give(a)
		return nil, allocation{}, err
	}
	return d.track(com, heapDefault, &desc, first), a, nil
}

func (d *device) measure(desc resourceDesc) (need allocationInfo) {
	// A method that returns a structure takes a place for it as its first argument.
	d.com.CallEscaping(getResourceAllocationInfo, uintptr(unsafe.Pointer(&need)), 0, 1, uintptr(unsafe.Pointer(&desc)))
	return need
}

func describeBuffer(size int, flags uint32) resourceDesc {
	return resourceDesc{
		Dimension: dimensionBuffer, Width: uint64(size), Height: 1, DepthOrArraySize: 1, MipLevels: 1,
		Samples: 1, Layout: layoutRows, Flags: flags,
	}
}

// commitBuffer makes a buffer with memory of its own.
func (d *device) commitBuffer(heap uint32, size int) (*resource, error) {
	// A frame's arenas come and go for a while after loading, so this allocates little.
	desc, properties := &d.arg.resource, &d.arg.heap
	*desc, *properties = describeBuffer(size, 0), heapProperties{Type: heap}
	first := [...]state{heapDefault: stateCommon, heapUpload: stateAnyRead, heapReadback: stateCopyTo}[heap]
	com, err := d.create("a buffer", createCommittedResource, &iidResource,
		dxgi.Address(properties), 0, dxgi.Address(desc), uintptr(first), 0)
	if err != nil {
		return nil, err
	}
	return d.track(com, heap, desc, first), nil
}

// track starts to follow a new resource.
func (d *device) track(com *dxgi.Object, heap uint32, desc *resourceDesc, first state) *resource {
	d.verify.created(com.Raw(), heap, desc, first)
	r := &resource{com: com, state: first}
	if desc.Dimension == dimensionBuffer {
		r.address = com.Get(getGPUAddress)
	}
	return r
}

func (d *device) free(r *resource) {
	if r != nil {
		d.verify.destroyed(r.com.Raw())
		dxgi.Free(r.com)
	}
}

// hostBuffer is a buffer that the CPU writes or else reads. It never changes state.
type hostBuffer struct {
	*resource
	device *device
	bytes  []byte // of one for uploading, which stays mapped
}

type (
	arena = gpumem.Arena[*hostBuffer]
	piece = gpumem.Piece[*hostBuffer]
)

func (d *device) newArena(heap uint32, align int) arena {
	return arena{Align: align, Step: gpumem.MinArena, Discard: d.discard, New: func(size int) (*hostBuffer, bool) {
		b := d.newHostBuffer(heap, size)
		return b, b != nil
	}}
}

func (d *device) discard(outgrown gpumem.Destroyer) { d.frame.garbage.Add(outgrown) }

// newHostBuffer returns a buffer for uploading or for reading back, or else fails the device.
func (d *device) newHostBuffer(heap uint32, size int) *hostBuffer {
	r, err := d.commitBuffer(heap, size)
	if d.fail(err) {
		return nil
	}
	b := &hostBuffer{resource: r, device: d}
	if heap == heapUpload {
		if !b.mapReading(0, 0) {
			b.Destroy()
			return nil
		}
		b.bytes = unsafe.Slice(d.arg.mapped, size)
	}
	return b
}

func (b *hostBuffer) mapReading(from, to int) bool {
	d := b.device
	d.arg.bytes = byteRange{uintptr(from), uintptr(to)}
	return !d.fail(d.Check(b.com.Call(mapResource, 0, dxgi.Address(&d.arg.bytes), dxgi.Address(&d.arg.mapped)), "mapping memory"))
}

// read lends visit what the GPU has written. Only mapping anew makes sure that the CPU's cache is not stale.
func (b *hostBuffer) read(offset, size int, visit func([]byte)) {
	if d := b.device; b.mapReading(offset, offset+size) {
		visit(unsafe.Slice(d.arg.mapped, offset+size)[offset:])
		d.arg.bytes = byteRange{} // nothing was written
		b.com.Call(unmapResource, 0, dxgi.Address(&d.arg.bytes))
	}
}

func (b *hostBuffer) Bytes() []byte { return b.bytes }

func (b *hostBuffer) Destroy() {
	if b != nil {
		b.device.free(b.resource)
	}
}
