package vulkan

import (
	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/gpumem"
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
	return &readback{device: d, memory: d.newArena(vk.BufferUsageTransferDstBit, forReadback, texelAlignment)}
}

func (d *device) NewReadback() driver.Resource {
	r := newReadback(d)
	d.resources.Adopt(r, 0)
	return r
}

func (r *readback) Release() { r.device.release(r) }
func (r *readback) Destroy() { r.memory.Destroy() }

func (d *device) Read(from driver.Region, data []byte) error {
	d.ReadLater(d.readback, from, len(data))
	if d.Wait() == nil {
		d.copier.Copy(data, gpumem.Bytes(d.readback.landing))
	}
	return d.err
}

func (d *device) ReadLater(into driver.Resource, from driver.Region, size int) {
	if !d.leavePass(from.Resource) {
		return
	}
	r := into.(*readback)
	r.memory.Reset()
	landing, ok := r.memory.Take(size)
	if !ok {
		return
	}
	switch source := from.Resource.(type) {
	case *buffer:
		d.use(&source.history, nothing)
		d.sync()
		d.vk.CmdCopyBuffer(d.commands, source.handle, landing.Buffer.handle,
			[]vk.BufferCopy{{SrcOffset: from.Offset, DstOffset: landing.Offset, Size: size}})
	case *texture:
		d.useTexture(source, vk.ImageLayoutTransferSrcOptimal, nothing)
		d.sync()
		d.vk.CmdCopyImageToBuffer(d.commands, source.handle, source.layout, landing.Buffer.handle,
			[]vk.BufferImageCopy{source.copyRegion(from, landing.Offset)})
	}
	d.syncHost()
	r.landing, r.batch = landing, d.batch
}

func (d *device) Poll(from driver.Resource, data []byte) (bool, error) {
	r := from.(*readback)
	if d.retireFinished(); d.err != nil || r.batch > d.finished {
		return false, d.err
	}
	d.copier.Copy(data, gpumem.Bytes(r.landing))
	return true, nil
}
