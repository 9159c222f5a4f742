package d3d12

import (
	"image"

	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/dxgi"
	"github.com/madang-engine/madang/internal/driver/gpumem"
)

// zerosSize is the size of the buffer that new resources are filled from. It holds a row of any texture.
const zerosSize = 1 << 20

func (d *device) openTransfers() {
	if d.zeros = d.newHostBuffer(heapUpload, zerosSize); d.zeros != nil {
		clear(d.zeros.bytes)
	}
	var err error
	d.bounce, err = d.commitBuffer(heapDefault, smallBuffer)
	d.fail(err)
}

func (d *device) closeTransfers() {
	d.zeros.Destroy()
	d.free(d.bounce)
}

func (d *device) Write(to driver.Region, data []byte) {
	switch r := to.Resource.(type) {
	case *constantBuffer:
		r.Write(data)
	case *buffer:
		for at := 0; at < len(data); at += gpumem.MaxStaged {
			part := data[at:min(at+gpumem.MaxStaged, len(data))]
			if staged, ok := d.stage(len(part)); ok {
				d.copier.Copy(gpumem.Bytes(staged), part)
				d.upload(r, to.Offset+at, staged.Buffer, staged.Offset, len(part))
			}
		}
	case *texture:
		area := to.AreaIn(&r.TextureDesc)
		rows := rowsOf(r.Format, area.Size())
		staged, ok := d.stage(rows.bytes() + rowsAlignment)
		if !ok {
			return
		}
		staged.Offset, staged.Size = gpumem.AlignUp(staged.Offset, rowsAlignment), rows.bytes()
		d.copyRows(rows, gpumem.Bytes(staged), rows.pitch, data, rows.length)
		d.use(r.resource, stateCopyTo)
		d.copyTexels(levelOf(&to).location(), area.Min, rows.in(staged.Buffer, staged.Offset), image.Rectangle{})
	}
}

// stage returns memory to upload from, unless the device has failed.
func (d *device) stage(size int) (piece, bool) {
	if d.err != nil || d.frame.staging.Exceeds(gpumem.MaxStaged, size) && d.Wait() != nil {
		return piece{}, false
	}
	return d.frame.staging.Take(size)
}

func (d *device) upload(to *buffer, offset int, from *hostBuffer, fromOffset, size int) {
	d.useBuffer(to.resource, stateCopyTo)
	d.copyBytes(to.resource, to.offset+offset, from.resource, fromOffset, size)
}

// writeZeros fills a level of a new colour texture, as many rows at a time as the zeros reach.
func (d *device) writeZeros(to level) {
	size := to.bounds().Size()
	band := zerosSize / rowsOf(to.Format, size).pitch
	for y := 0; y < size.Y; y += band {
		rows := rowsOf(to.Format, image.Pt(size.X, min(band, size.Y-y)))
		d.copyTexels(to.location(), image.Pt(0, y), rows.in(d.zeros, 0), image.Rectangle{})
	}
}

func (d *device) Copy(to, from driver.Region, size int) {
	if d.err != nil {
		return
	}
	switch source := from.Resource.(type) {
	case *texture:
		d.copyLevel(to.Resource.(*texture).resource, levelOf(&to).subresource(), levelOf(&from))
	case *buffer:
		target, holder, offset := to.Resource.(*buffer), source.resource, source.offset+from.Offset
		if holder == target.resource { // no resource can be in both states of a copy
			d.copyBetween(d.bounce, 0, holder, offset, size)
			holder, offset = d.bounce, 0
		}
		d.copyBetween(target.resource, target.offset+to.Offset, holder, offset, size)
	}
}

func (d *device) copyBetween(to *resource, toOffset int, from *resource, fromOffset, size int) {
	d.useBuffer(from, stateCopyFrom)
	d.useBuffer(to, stateCopyTo)
	d.copyBytes(to, toOffset, from, fromOffset, size)
}

func (d *device) copyLevel(to *resource, subresource uint32, from level) {
	d.use(from.resource, stateCopyFrom)
	d.use(to, stateCopyTo)
	d.copyTexels(subresourceOf(to, subresource), image.Point{}, from.location(), image.Rectangle{})
}

// copyBytes records a copy between buffers that have been readied.
func (d *device) copyBytes(to *resource, toOffset int, from *resource, fromOffset, size int) {
	d.sync()
	d.verify.use(from.com.Raw(), allSubresources, stateCopyFrom)
	d.verify.use(to.com.Raw(), allSubresources, stateCopyTo)
	d.record(copyBufferRegion, to.com.Raw(), uintptr(toOffset), from.com.Raw(), uintptr(fromOffset), uintptr(size))
}

// copyTexels is copyBytes for textures. An empty area is all of the source, as a copy of depth needs.
func (d *device) copyTexels(to copyLocation, at image.Point, from copyLocation, area image.Rectangle) {
	d.sync()
	d.verify.location(from, stateCopyFrom)
	d.verify.location(to, stateCopyTo)
	d.arg.to, d.arg.from = to, from
	var box uintptr
	if !area.Empty() {
		d.arg.box = dxgi.BoxOf(area)
		box = dxgi.Address(&d.arg.box)
	}
	d.record(copyTextureRegion, dxgi.Address(&d.arg.to), uintptr(at.X), uintptr(at.Y), 0, dxgi.Address(&d.arg.from), box)
}

func subresourceOf(r *resource, index uint32) copyLocation {
	return copyLocation{Resource: r.com.Raw(), Type: copySubresource, Place: uint64(index)}
}

func (l level) location() copyLocation { return subresourceOf(l.resource, l.subresource()) }

// rows is how texels lie in a buffer for a copy.
type rows struct {
	format        driver.Format
	size          image.Point
	length, pitch int // bytes in a row, and from one to the next
}

func rowsOf(format driver.Format, size image.Point) rows {
	length := size.X * format.Size()
	return rows{format, size, length, gpumem.AlignUp(length, rowAlignment)}
}

func (r rows) bytes() int { return r.size.Y * r.pitch }

func (r rows) in(b *hostBuffer, offset int) copyLocation {
	return copyLocation{
		Resource: b.com.Raw(), Type: copyFootprint, Place: uint64(offset),
		Format: dxgi.TextureFormat(r.format), Width: uint32(r.size.X), Height: uint32(r.size.Y), Depth: 1, RowPitch: uint32(r.pitch),
	}
}

// copyRows copies on the CPU, between rows that lie at two pitches.
func (d *device) copyRows(r rows, to []byte, toPitch int, from []byte, fromPitch int) {
	if toPitch == fromPitch {
		d.copier.Copy(to, from)
		return
	}
	for y := range r.size.Y {
		copy(to[y*toPitch:], from[y*fromPitch:][:r.length])
	}
}
