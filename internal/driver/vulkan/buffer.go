package vulkan

import (
	"fmt"
	"unsafe"

	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/gpumem"
	"github.com/madang-engine/madang/internal/driver/vulkan/vk"
)

// buffer is any buffer but a constant one.
type buffer struct {
	history
	device *device
	handle vk.Buffer
	memory allocation
	size   int
	views  []typedView
}

type typedView struct {
	format driver.Format
	handle vk.BufferView
}

func (d *device) NewBuffer(desc driver.BufferDesc) (driver.Resource, error) {
	if d.err != nil {
		return nil, d.err
	}
	if desc.Usage&driver.UseConstant != 0 {
		c := &constantBuffer{d, gpumem.Constants[*buffer]{Data: make([]byte, desc.Size)}}
		d.resources.Adopt(c, desc.Size)
		return c, nil
	}
	has := func(u driver.Usage) bool { return desc.Usage&u != 0 }
	typed := desc.Stride == 0
	usage := vk.BufferUsageTransferSrcBit | vk.BufferUsageTransferDstBit |
		flagIf(has(driver.UseVertex), vk.BufferUsageVertexBufferBit) |
		flagIf(has(driver.UseIndex), vk.BufferUsageIndexBufferBit) |
		flagIf(has(driver.UseIndirect), vk.BufferUsageIndirectBufferBit) |
		flagIf(has(driver.UseRead) && typed, vk.BufferUsageUniformTexelBufferBit) |
		flagIf(has(driver.UseStorage) && typed, vk.BufferUsageStorageTexelBufferBit) |
		flagIf(!typed, vk.BufferUsageStorageBufferBit)
	b, err := d.createBuffer(desc.Size, usage, forBuffers)
	if err != nil {
		return nil, err
	}
	d.resources.Adopt(b, b.size)
	d.Fill(b, 0)
	return b, nil
}

func (d *device) createBuffer(size int, usage vk.BufferUsageFlags, p place) (*buffer, error) {
	const doing = "creating a buffer"
	b := &buffer{device: d, size: size}
	info := vk.BufferCreateInfo{Size: gpumem.AlignUp(size, texelAlignment), Usage: usage} // room for one element of any view
	err := check(d.vk.CreateBuffer(d.handle, info, &b.handle), doing)
	if err != nil {
		return nil, err
	}
	var need vk.MemoryRequirements
	d.vk.GetBufferMemoryRequirements(d.handle, b.handle, &need)
	if b.memory, err = d.allocate(need, p); err == nil {
		err = check(d.vk.BindBufferMemory(d.handle, b.handle, b.memory.Block.Memory.handle, b.memory.From), doing)
	}
	if err != nil {
		b.Destroy()
		return nil, err
	}
	return b, nil
}

// view returns the buffer as elements of a format, or fails the device.
func (b *buffer) view(format driver.Format) vk.BufferView {
	for _, v := range b.views {
		if v.format == format {
			return v.handle
		}
	}
	d := b.device
	count := max(1, b.size/format.Size())
	if limit := d.adapter.info.MaxElements; count > limit {
		d.fail(fmt.Errorf("vulkan: %w: a typed buffer has %d elements, and this device allows %d; use a structured buffer", driver.ErrOutOfMemory, count, limit))
		return 0
	}
	var handle vk.BufferView
	info := vk.BufferViewCreateInfo{Buffer: b.handle, Format: formats[format], Range: count * format.Size()}
	if err := check(d.vk.CreateBufferView(d.handle, info, &handle), "creating a buffer's view"); err != nil {
		d.fail(err)
		return 0
	}
	b.views = append(b.views, typedView{format, handle})
	return handle
}

// Bytes returns the memory of a buffer that is mapped.
func (b *buffer) Bytes() []byte {
	block := b.memory.Block
	return unsafe.Slice((*byte)(block.Memory.mapped), block.Size)[b.memory.From:b.memory.To]
}

func (b *buffer) Release() { b.device.release(b) }

func (b *buffer) Destroy() {
	d := b.device
	for _, v := range b.views {
		d.vk.DestroyBufferView(d.handle, v.handle)
	}
	d.vk.DestroyBuffer(d.handle, b.handle)
	d.memory.Give(b.memory)
}

type constantBuffer struct {
	device *device
	gpumem.Constants[*buffer]
}

func (c *constantBuffer) Release() { c.device.release(c) }
func (c *constantBuffer) Destroy() {}
