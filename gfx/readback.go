package gfx

import (
	"image"

	"github.com/madang-engine/madang/internal/driver"
)

// Readback brings bytes back from the GPU a few frames late, so that nothing waits for them. It carries
// one copy at a time: [Buffer.ReadLater] or [Texture.ReadLater] starts it, and [Readback.Poll] collects it.
type Readback struct {
	handle
	pending bool
	size    int // of the pending copy
}

// NewReadback makes a readback. It takes the memory that its copies need, and keeps it for the next.
func (d *Device) NewReadback() *Readback {
	return &Readback{handle: handle{d, d.gpu().NewReadback()}}
}

// ReadLater starts to copy size bytes, as earlier commands leave them, into a readback.
// It panics where Read would, and if the readback is pending.
func (b *Buffer) ReadLater(offset, size int, into *Readback) {
	from := b.span(b.device, offset, size)
	b.mustNotBeConstant()
	into.start(b.device, from, size)
}

// ReadLater starts to copy a rectangle of one level, as earlier commands leave it, into a readback.
// It panics for an area that WriteArea would refuse, and if the readback is pending.
func (t *Texture) ReadLater(from Level, area image.Rectangle, into *Readback) {
	region, size := t.part(t.device, from, area)
	into.start(t.device, region, size)
}

func (r *Readback) start(d *Device, from driver.Region, size int) {
	if r == nil {
		misuse("the readback is nil")
	}
	into := r.on(d, "the readback")
	if r.pending {
		misuse("the readback is pending: Poll until it has arrived, or use another")
	}
	if r.pending, r.size = true, size; size > 0 {
		d.driver.ReadLater(into, from, size)
	}
}

// Pending reports whether a copy has been started and Poll has not yet handed it over.
func (r *Readback) Pending() bool { return r.pending }

// Poll fills data with the pending copy if that has arrived, and reports whether it did so. It never waits.
// A copy has arrived by the third Submit after it was started, or after a Wait. It panics if a copy is
// pending and data is not its size.
func (r *Readback) Poll(data []byte) (arrived bool, err error) {
	from := r.on(r.device, "the readback")
	if !r.pending {
		return false, nil
	}
	if len(data) != r.size {
		misuse("the readback brings %d bytes, not %d", r.size, len(data))
	}
	if arrived = r.size == 0; !arrived {
		arrived, err = r.device.driver.Poll(from, data)
	}
	r.pending = !arrived
	return arrived, err
}

// Release frees the readback, and drops a pending copy. It does nothing the second time, or to nil.
func (r *Readback) Release() {
	if r != nil {
		r.release()
		r.pending = false
	}
}
