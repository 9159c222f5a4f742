package d3d11

import (
	"image"
	"runtime"
	"slices"
	"unsafe"

	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/dxgi"
)

// UpdateSubresource has the driver find memory for each call's data, which suits small writes.
// Large ones go through staging buffers that are kept from frame to frame.
const (
	chunkSize  = 4 << 20
	largeWrite = chunkSize / 4
	maxChunks  = 64  // beyond these, a write waits for the oldest
	chunkLife  = 300 // frames for which an unused chunk is kept
)

// staging is the memory through which data reaches and leaves the GPU.
type staging struct {
	chunks   []chunk      // least recently used first
	readback *dxgi.Object // a buffer of chunkSize
	texture  stagingTexture
}

type chunk struct {
	com   *dxgi.Object
	frame uint64 // that last used it
}

// trim frees one chunk that has lain idle, as those that loaded a level do.
func (s *staging) trim(frame uint64) {
	if len(s.chunks) > 0 && frame-s.chunks[0].frame > chunkLife {
		dxgi.Free(s.chunks[0].com)
		s.chunks = slices.Delete(s.chunks, 0, 1)
	}
}

func (s *staging) close() {
	for _, c := range s.chunks {
		dxgi.Free(c.com)
	}
	dxgi.Free(s.readback, s.texture.com)
}

func (d *device) Write(to driver.Region, data []byte) {
	if d.err != nil || len(data) == 0 {
		return
	}
	switch r := to.Resource.(type) {
	case *texture:
		d.writeTexture(r, to, data)
	case *buffer:
		if r.Usage&driver.UseConstant != 0 {
			d.unbindConstants(r)
			d.overwrite(r.com, mapDiscard, data)
		} else {
			d.writeBuffer(r, to.Offset, data)
		}
	}
}

func (d *device) writeBuffer(b *buffer, offset int, data []byte) {
	for len(data) >= largeWrite {
		n := min(len(data), b.pieceSize())
		chunk := d.nextChunk()
		if d.err != nil || !d.overwrite(chunk, mapWrite, data[:n]) {
			return
		}
		d.copyBytes(b.com, offset, chunk, 0, n)
		offset, data = offset+n, data[n:]
	}
	if len(data) > 0 {
		d.update(b.com, 0, d.span(offset, len(data)), data, 0)
	}
}

// pieceSize is the most that one chunk carries of the buffer without splitting a structure.
func (b *buffer) pieceSize() int { return chunkSize - chunkSize%max(b.Stride, 1) }

// nextChunk prefers a chunk that the GPU has finished with. Any would do, since Map waits.
func (d *device) nextChunk() *dxgi.Object {
	s := &d.staging
	var com *dxgi.Object
	if n := len(s.chunks); n == maxChunks || n > 0 && s.chunks[0].frame < d.frames.finished {
		com = s.chunks[0].com
		s.chunks = slices.Delete(s.chunks, 0, 1)
	} else if com = d.newStagingBuffer(chunkSize, cpuWrite); com == nil {
		return nil
	}
	s.chunks = append(s.chunks, chunk{com, d.frames.current})
	return com
}

func (d *device) newStagingBuffer(size int, access uint32) *dxgi.Object {
	desc := bufferDesc{ByteWidth: uint32(size), Usage: usageStaging, CPUAccessFlags: access}
	com, err := d.create("a staging buffer", createBuffer, uintptr(unsafe.Pointer(&desc)), 0)
	d.ok(err)
	return com
}

func (d *device) writeTexture(t *texture, to driver.Region, data []byte) {
	pitch := to.AreaIn(&t.TextureDesc).Dx() * t.Format.Size()
	if !t.isDepth() {
		d.update(t.com, t.subresource(to.Layer, to.Mip), d.box(to.Area), data, pitch)
		return
	}
	// UpdateSubresource may not write to a depth texture.
	s := &d.staging.texture
	d.fit(s, t, to)
	d.mapRows(s, mapWrite, func(y int, row []byte) { copy(row, data[y*pitch:]) })
	if d.err == nil {
		d.copySubresource(t.com, t.subresource(to.Layer, to.Mip), s.com, 0)
	}
}

func (d *device) Read(from driver.Region, data []byte) error {
	if d.err != nil {
		return d.err
	}
	switch r := from.Resource.(type) {
	case *texture:
		d.copyOut(&d.staging.texture, r, from)
		d.readRows(&d.staging.texture, data)
	case *buffer:
		d.readBuffer(r, from.Offset, data)
	}
	d.Report()
	return d.err
}

func (d *device) readBuffer(b *buffer, offset int, data []byte) {
	s := &d.staging
	if s.readback == nil {
		s.readback = d.newStagingBuffer(chunkSize, cpuRead)
	}
	for len(data) > 0 && d.err == nil {
		n := min(len(data), b.pieceSize())
		d.copyBytes(s.readback, 0, b.com, offset, n)
		d.readBytes(s.readback, data[:n])
		offset, data = offset+n, data[n:]
	}
}

// readBytes fills data from the start of a staging buffer.
func (d *device) readBytes(com *dxgi.Object, data []byte) {
	if d.mapMemory(com, mapRead) {
		copy(data, unsafe.Slice(d.arg.mapping.Data, len(data)))
		d.context.Call(unmapResource, com.Raw(), 0)
	}
}

// stagingTexture is a texture that the CPU can map.
type stagingTexture struct {
	com      *dxgi.Object
	desc     textureDesc
	rowBytes int
}

// fit makes s like a region of t, or fails the device.
func (d *device) fit(s *stagingTexture, t *texture, r driver.Region) {
	desc, area := t.mipDesc(r.Mip), r.AreaIn(&t.TextureDesc)
	desc.Width, desc.Height = uint32(area.Dx()), uint32(area.Dy())
	desc.Usage, desc.CPUAccessFlags = usageStaging, cpuRead|cpuWrite
	if dxgi.Changed(&s.desc, desc) {
		dxgi.Free(s.com)
		com, err := d.newTexture(desc, nil)
		s.com, s.rowBytes = com, area.Dx()*t.Format.Size()
		d.ok(err)
	}
}

func (d *device) copyOut(s *stagingTexture, t *texture, from driver.Region) {
	if d.fit(s, t, from); d.err == nil {
		d.context.Call(copySubresourceRegion, s.com.Raw(), 0, 0, 0, 0, t.com.Raw(), t.subresource(from.Layer, from.Mip), d.box(from.Area))
	}
}

func (d *device) readRows(s *stagingTexture, data []byte) {
	d.mapRows(s, mapRead, func(y int, row []byte) { copy(data[y*len(row):], row) })
}

func (d *device) mapRows(s *stagingTexture, mode uintptr, visit func(y int, row []byte)) {
	if !d.mapMemory(s.com, mode) {
		return
	}
	rows, pitch := int(s.desc.Height), int(d.arg.mapping.RowPitch)
	memory := unsafe.Slice(d.arg.mapping.Data, (rows-1)*pitch+s.rowBytes)
	for y := range rows {
		visit(y, memory[y*pitch:][:s.rowBytes])
	}
	d.context.Call(unmapResource, s.com.Raw(), 0)
}

func (d *device) Copy(to, from driver.Region, size int) {
	if d.err != nil {
		return
	}
	switch source := from.Resource.(type) {
	case *texture:
		t := to.Resource.(*texture)
		d.copySubresource(t.com, t.subresource(to.Layer, to.Mip), source.com, source.subresource(from.Layer, from.Mip))
	case *buffer:
		if size > 0 {
			d.copyBytes(to.Resource.(*buffer).com, to.Offset, source.com, from.Offset, size)
		}
	}
}

func (d *device) copyBytes(to *dxgi.Object, toOffset int, from *dxgi.Object, fromOffset, size int) {
	d.context.Call(copySubresourceRegion, to.Raw(), 0, uintptr(toOffset), 0, 0, from.Raw(), 0, d.span(fromOffset, size))
}

// copySubresource passes no box, as a copy of depth must not.
func (d *device) copySubresource(to *dxgi.Object, toIndex uintptr, from *dxgi.Object, fromIndex uintptr) {
	d.context.Call(copySubresourceRegion, to.Raw(), toIndex, 0, 0, 0, from.Raw(), fromIndex, 0)
}

// span returns a box argument for a range of a buffer.
func (d *device) span(offset, size int) uintptr {
	d.arg.box = dxgi.BoxOf(image.Rect(offset, 0, offset+size, 1))
	return dxgi.Address(&d.arg.box)
}

// box returns a box argument for a region of a texture: none for all of it, as a copy of depth needs.
func (d *device) box(area image.Rectangle) uintptr {
	if area.Empty() {
		return 0
	}
	d.arg.box = dxgi.BoxOf(area)
	return dxgi.Address(&d.arg.box)
}

func (d *device) update(to *dxgi.Object, subresource, box uintptr, data []byte, rowPitch int) {
	// The data came through an interface's method, so it is on the heap and stays put.
	d.context.Call(updateSubresource, to.Raw(), subresource, box, uintptr(unsafe.Pointer(&data[0])), uintptr(rowPitch), 0)
	runtime.KeepAlive(data)
}

// mapMemory maps a resource into d.arg.mapping and reports whether it could.
func (d *device) mapMemory(com *dxgi.Object, mode uintptr) bool {
	return d.err == nil &&
		d.ok(d.Check(d.context.Call(mapResource, com.Raw(), 0, mode, 0, dxgi.Address(&d.arg.mapping)), "mapping memory"))
}

// overwrite puts data at the start of a buffer that the CPU can map, and reports whether it could.
func (d *device) overwrite(com *dxgi.Object, mode uintptr, data []byte) bool {
	if !d.mapMemory(com, mode) {
		return false
	}
	copy(unsafe.Slice(d.arg.mapping.Data, len(data)), data)
	d.context.Call(unmapResource, com.Raw(), 0)
	return true
}
