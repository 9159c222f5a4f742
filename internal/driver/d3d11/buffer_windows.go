package d3d11

import (
	"fmt"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/madang-engine/madang/internal/driver"
)

// formats gives each format as a shader reads it.
var formats = [...]uint32{
	driver.Float1: formatFloat1, driver.Float2: formatFloat2, driver.Float3: formatFloat3, driver.Float4: formatFloat4,
	driver.Uint1: formatUint1, driver.Uint2: formatUint2, driver.Uint3: formatUint3, driver.Uint4: formatUint4,
	driver.Int1: formatInt1, driver.Int2: formatInt2, driver.Int3: formatInt3, driver.Int4: formatInt4,
	driver.Half2: formatHalf2, driver.Half4: formatHalf4, driver.Byte4: formatByte4, driver.Ushort4: formatUshort4,
	driver.R8: formatR8, driver.RGBA8: formatRGBA8, driver.SRGBA8: formatSRGBA8, driver.Depth32: formatFloat1,
}

type buffer struct {
	driver.BufferDesc
	device *device
	com    *object
	// Views are made when first bound, one for each element type. A structured buffer's are at NoFormat.
	read, storage [len(formats)]*object
}

func (d *device) NewBuffer(desc driver.BufferDesc) (driver.Resource, error) {
	has := func(u driver.Usage) bool { return desc.Usage&u != 0 }
	native := bufferDesc{
		ByteWidth: uint32(desc.Size),
		Usage:     when(has(driver.UseConstant), usageDynamic),
		BindFlags: shaderBindFlags(desc.Usage) | when(has(driver.UseVertex), bindVertex) |
			when(has(driver.UseIndex), bindIndex) | when(has(driver.UseConstant), bindConstant),
		CPUAccessFlags:      when(has(driver.UseConstant), cpuWrite),
		MiscFlags:           when(has(driver.UseIndirect), miscIndirect) | when(desc.Stride > 0, miscStructured),
		StructureByteStride: uint32(desc.Stride),
	}
	if int(native.ByteWidth) != desc.Size {
		return nil, resultError(resultOutOfMemory, fmt.Sprintf("creating a buffer of %d bytes", desc.Size))
	}
	com, err := withZeros(desc.Size, func(zeros uintptr) (*object, error) {
		return d.create("a buffer", createBuffer,
			uintptr(unsafe.Pointer(&native)), uintptr(unsafe.Pointer(&subresourceData{Memory: zeros})))
	})
	if err != nil {
		return nil, err
	}
	return d.adopt(&buffer{BufferDesc: desc, device: d, com: com}, desc.Size), nil
}

func shaderBindFlags(u driver.Usage) uint32 {
	return when(u&driver.UseRead != 0, bindRead) | when(u&driver.UseStorage != 0, bindStorage)
}

// withZeros lends create a block of zeros, since Direct3D leaves a resource without first contents
// undefined. The block comes from Windows, so that a large one does not swell Go's heap.
func withZeros(size int, create func(zeros uintptr) (*object, error)) (*object, error) {
	zeros, err := windows.VirtualAlloc(0, uintptr(size), windows.MEM_RESERVE|windows.MEM_COMMIT, windows.PAGE_READWRITE)
	if err != nil {
		return nil, fmt.Errorf("d3d11: %w: %d bytes: %w", driver.ErrOutOfMemory, size, err)
	}
	defer func() { _ = windows.VirtualFree(zeros, 0, windows.MEM_RELEASE) }()
	return create(zeros)
}

func (b *buffer) Release() {
	if b.device.disown(b, b.Size) {
		free(b.read[:]...)
		free(b.storage[:]...)
		free(b.com)
	}
}

// elements returns the format and the length of a view whose shader declares the given format.
func (b *buffer) elements(declared driver.Format) (driver.Format, uint32) {
	if b.Stride > 0 {
		return driver.NoFormat, uint32(b.Size / b.Stride)
	}
	return declared, uint32(min(b.Size/declared.Size(), 1<<bufferElementBits))
}

// readView is nil, which reads as zeros, if the buffer is shorter than one element.
func (b *buffer) readView(declared driver.Format) *object {
	format, count := b.elements(declared)
	if b.read[format] == nil && count > 0 {
		desc := readViewDesc{Format: formats[format], ViewDimension: readBuffer, Count: count}
		b.read[format] = newView(b.device, createShaderResourceView, b.com, desc)
	}
	return b.read[format]
}

func (b *buffer) storageView(declared driver.Format) *object {
	format, count := b.elements(declared)
	if b.storage[format] == nil && count > 0 {
		desc := bufferStorageDesc{Format: formats[format], ViewDimension: storageBuffer, Count: count}
		b.storage[format] = newView(b.device, createUnorderedAccessView, b.com, desc)
	}
	return b.storage[format]
}

// newView makes a view for a command. If it cannot, it fails the command and returns nil.
func newView[Desc any](d *device, m method, resource *object, desc Desc) *object {
	view, err := d.create("a view", m, resource.raw(), uintptr(unsafe.Pointer(&desc)))
	d.ok(err)
	return view
}

func (d *device) Fill(r driver.Resource, word uint32) {
	b, format := r.(*buffer), driver.Uint1
	if b.Size > 4<<bufferElementBits { // a view of single words would stop short
		format = driver.Uint1 + driver.Format(b.WidestElement()/4-1)
	}
	view := b.storageView(format)
	if d.err != nil {
		return
	}
	d.arg.words = [4]uint32{word, word, word, word}
	d.context.call(clearUnorderedAccessViewUint, view.raw(), address(&d.arg.words))
}
