package d3d12

import (
	"image"

	"github.com/madang-engine/madang/internal/driver"
)

// readback is memory that a copy lands in.
type readback struct {
	device  *device
	memory  arena
	landing piece
	rows    rows   // zero for a copy of a buffer
	batch   uint64 // that holds the copy
}

func (d *device) newReadback() *readback {
	return &readback{device: d, memory: d.newArena(heapReadback, rowsAlignment)}
}

func (d *device) NewReadback() driver.Resource {
	r := d.newReadback()
	d.resources.Adopt(r, 0)
	return r
}

func (r *readback) Release() { r.device.release(r) }
func (r *readback) Destroy() { r.memory.Destroy() }

func (d *device) Read(from driver.Region, data []byte) error {
	d.ReadLater(d.readback, from, len(data))
	if d.Wait() == nil {
		d.readback.deliver(data)
	}
	return d.err
}

func (d *device) ReadLater(into driver.Resource, from driver.Region, size int) {
	if d.err != nil {
		return
	}
	r, source := into.(*readback), levelOf(&from)
	if r.rows, r.batch = (rows{}), d.batch; source.texture != nil {
		r.rows = rowsOf(source.Format, from.AreaIn(&source.TextureDesc).Size())
		size = r.rows.bytes()
	}
	r.memory.Reset()
	var ok bool
	if r.landing, ok = r.memory.Take(size); !ok {
		return
	}
	if b, ok := from.Resource.(*buffer); ok {
		d.useBuffer(b.resource, stateCopyFrom)
		d.copyBytes(r.landing.Buffer.resource, r.landing.Offset, b.resource, b.offset+from.Offset, size)
	} else {
		d.use(source.resource, stateCopyFrom)
		d.copyTexels(r.rows.in(r.landing.Buffer, r.landing.Offset), image.Point{}, source.location(), from.Area)
	}
}

func (d *device) Poll(from driver.Resource, data []byte) (bool, error) {
	r := from.(*readback)
	if d.retire(); d.err != nil || r.batch > d.finished {
		return false, d.err
	}
	r.deliver(data)
	return d.err == nil, d.err
}

func (r *readback) deliver(data []byte) {
	r.landing.Buffer.read(r.landing.Offset, r.landing.Size, func(landed []byte) {
		r.device.copyRows(r.rows, data, r.rows.length, landed, r.rows.pitch)
	})
}
