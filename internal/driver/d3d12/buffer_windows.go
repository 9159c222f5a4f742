package d3d12

import (
	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/dxgi"
	"github.com/madang-engine/madang/internal/driver/gpumem"
)

// smallBuffer is the size of the largest buffer that shares a resource.
const smallBuffer = 4 * placementAlignment

// buffer is any buffer but a constant one.
type buffer struct {
	driver.BufferDesc
	*resource     // its own, or one that it shares with other small buffers
	offset    int // in that
	device    *device
	memory    allocation
	// Views are made when first bound, one for each element type. A structured buffer's are at NoFormat.
	read, storage [len(dxgi.Formats)]uintptr
}

func (d *device) NewBuffer(desc driver.BufferDesc) (driver.Resource, error) {
	if d.err != nil {
		return nil, d.err
	}
	if desc.Usage&driver.UseConstant != 0 {
		c := &constantBuffer{d, gpumem.Constants[*hostBuffer]{Data: make([]byte, desc.Size)}}
		d.resources.Adopt(c, desc.Size)
		return c, nil
	}
	b := &buffer{BufferDesc: desc, device: d}
	// What shaders write cannot share a state with what they read.
	if err := b.create(desc.Usage&driver.UseStorage == 0 && desc.Size <= smallBuffer); err != nil {
		return nil, err
	}
	d.resources.Adopt(b, desc.Size)
	for at := 0; at < b.Size; at += zerosSize {
		d.upload(b, at, d.zeros, 0, min(b.Size-at, zerosSize))
	}
	return b, nil
}

func (b *buffer) create(shared bool) (err error) {
	d := b.device
	if !shared {
		desc := describeBuffer(b.Size, dxgi.When(b.Usage&driver.UseStorage != 0, allowStorage))
		b.resource, b.memory, err = d.placeResource(forBuffers, desc, stateCommon)
		return err
	}
	// A view starts on a whole number of its elements, and four structures make that a multiple of 16 bytes too.
	unit := 4 * b.Stride
	if b.memory, err = d.allocate(forSmallBuffers, b.Size+unit, 256); err != nil {
		return err
	}
	b.resource, b.offset = b.memory.Block.Memory, b.memory.From
	if unit > 0 {
		b.offset += unit - 1 - (b.offset+unit-1)%unit
	}
	return nil
}

// moveOut gives a buffer a resource of its own, or fails the device.
func (b *buffer) moveOut() {
	d, other := b.device, &buffer{BufferDesc: b.BufferDesc, device: b.device}
	if d.fail(other.create(false)) {
		return
	}
	d.copyBetween(other.resource, 0, b.resource, b.offset, b.Size)
	*b, *other = *other, *b
	d.discard(other)
	d.bound.indices = input{}
	clear(d.bound.vertices[:])
}

func (b *buffer) Release() { b.device.release(b) }

func (b *buffer) Destroy() {
	d := b.device
	d.freeViews(b.read[:]...)
	d.freeViews(b.storage[:]...)
	if b.memory.Block.Kind != forSmallBuffers {
		d.free(b.resource)
	}
	d.memory.Give(b.memory)
}

func (b *buffer) readView(declared driver.Format) uintptr {
	if b.read[declared] == 0 {
		format, count := dxgi.BufferView(b.BufferDesc, declared)
		b.read[declared] = newReadView(b.device, b.resource, bufferReadDesc{
			Format: dxgi.Formats[format], ViewDimension: readBuffer, Shader4ComponentMapping: sameChannels,
			First: uint64(b.offset / (b.Stride + format.Size())), Count: count, Stride: uint32(b.Stride),
		})
	}
	return b.read[declared]
}

// storageView takes the word of its caller for whether the buffer is structured, since only a typed view can be filled.
func (b *buffer) storageView(declared driver.Format) uintptr {
	if b.storage[declared] == 0 {
		as := b.BufferDesc
		if declared != driver.NoFormat {
			as.Stride = 0
		}
		format, count := dxgi.BufferView(as, declared)
		b.storage[declared] = newStorageView(b.device, b.resource, bufferStorageDesc{
			Format: dxgi.Formats[format], ViewDimension: storageBuffer, Count: count, Stride: uint32(as.Stride),
		})
	}
	return b.storage[declared]
}

func (d *device) Fill(r driver.Resource, word uint32) {
	if !d.makeRoom(1, 0) {
		return
	}
	b := r.(*buffer)
	format := dxgi.FillFormat(b.BufferDesc)
	view := b.storageView(format)
	table := d.viewTable(b.storage[format:][:1])
	d.useBuffer(b.resource, stateStorage)
	d.sync()
	d.verify.table(b.storage[format:][:1], visibleToAll)
	d.arg.words = [4]uint32{word, word, word, word}
	d.record(clearUnorderedAccessViewUint, table, view, b.com.Raw(), dxgi.Address(&d.arg.words), 0, 0)
}

type constantBuffer struct {
	device *device
	gpumem.Constants[*hostBuffer]
}

// address returns where the GPU finds the latest version, or else fails the device.
func (c *constantBuffer) address() uintptr {
	p, ok := c.Current(&c.device.frame.constants, c.device.batch)
	if !ok {
		return 0
	}
	return p.Buffer.address + uintptr(p.Offset)
}

func (c *constantBuffer) Release() { c.device.release(c) }
func (c *constantBuffer) Destroy() {}
