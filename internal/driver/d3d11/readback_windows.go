package d3d11

import (
	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/dxgi"
)

// readback is staging memory that a copy lands in. Direct3D copies only between resources of one
// type, so it keeps a buffer and a texture, each made when first needed.
type readback struct {
	device  *device
	buffer  *dxgi.Object
	size    int // of the buffer
	texture stagingTexture

	// Of the latest copy.
	ofTexture    bool
	frame, waits uint64
}

func (d *device) NewReadback() driver.Resource { return d.adopt(&readback{device: d}, 0) }

func (r *readback) Release() {
	if r.device.disown(r, 0) {
		dxgi.Free(r.buffer, r.texture.com)
	}
}

func (d *device) ReadLater(into driver.Resource, from driver.Region, size int) {
	if d.err != nil {
		return
	}
	r := into.(*readback)
	r.frame, r.waits = d.frames.current, d.frames.waits
	var t *texture
	if t, r.ofTexture = from.Resource.(*texture); r.ofTexture {
		d.copyOut(&r.texture, t, from)
		return
	}
	if size > r.size {
		dxgi.Free(r.buffer)
		r.buffer, r.size = d.newStagingBuffer(size, cpuRead), size
	}
	if d.err == nil {
		d.copyBytes(r.buffer, 0, from.Resource.(*buffer).com, from.Offset, size)
	}
}

// Poll goes by the frames' queries and not by D3D11_MAP_FLAG_DO_NOT_WAIT, which not every driver heeds.
func (d *device) Poll(from driver.Resource, data []byte) (bool, error) {
	r := from.(*readback)
	if r.waits == d.frames.waits && (r.frame == d.frames.current || !d.retired(r.frame+1)) {
		return false, d.err
	}
	if r.ofTexture {
		d.readRows(&r.texture, data)
	} else {
		d.readBytes(r.buffer, data)
	}
	return d.err == nil, d.err
}
