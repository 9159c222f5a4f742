package vulkan

import (
	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/vulkan/vk"
)

// readback is mapped memory that a copy lands in.
type readback struct {
	device  *device
	memory  arena
	landing piece
	batch   uint64 // that holds the copy
}

func newReadback(d *device) *readback {
	return &readback{device: d, memory: arena{usage: vk.BufferUsageTransferDstBit, place: forReadback, align: texelAlignment}}
}

func (d *device) NewReadback() driver.Resource {
	r := newReadback(d)
	d.adopt(r, 0)
	return r
}

func (r *readback) Release() { r.device.release(r, 0) }
func (r *readback) destroy() { r.memory.destroy() }

func (d *device) Read(from driver.Region, data []byte) error {
	d.ReadLater(d.readback, from, len(data))
	if d.Wait() == nil {
		d.copier.copy(data, d.readback.landing.bytes)
	}
	return d.err
}

func (d *device) ReadLater(into driver.Resource, from driver.Region, size int) {
	if !d.leavePass(from.Resource) {
		return
	}
	r := into.(*readback)
	r.memory.reset()
	landing, ok := r.memory.take(d, size)
	if !ok {
		return
	}
	switch source := from.Resource.(type) {
	case *buffer:
		d.use(&source.history, nothing)
		d.sync()
		d.vk.CmdCopyBuffer(d.commands, source.handle, landing.buffer,
			[]vk.BufferCopy{{SrcOffset: from.Offset, DstOffset: landing.offset, Size: size}})
	case *texture:
		d.useTexture(source, vk.ImageLayoutTransferSrcOptimal, nothing)
		d.sync()
		d.vk.CmdCopyImageToBuffer(d.commands, source.handle, source.layout, landing.buffer,
			[]vk.BufferImageCopy{source.copyRegion(from, landing.offset)})
	}
	d.syncHost()
	r.landing, r.batch = landing, d.batch
}

func (d *device) Poll(from driver.Resource, data []byte) (bool, error) {
	r := from.(*readback)
	if d.retireFinished(); d.err != nil || r.batch > d.finished {
		return false, d.err
	}
	d.copier.copy(data, r.landing.bytes)
	return true, nil
}
