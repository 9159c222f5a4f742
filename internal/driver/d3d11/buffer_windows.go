package d3d11

import (
	"fmt"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/dxgi"
)

type buffer struct {
	driver.BufferDesc
	device *device
	com    *dxgi.Object
	// Views are made when first bound, one for each element type. A structured buffer's are at NoFormat.
	read, storage [len(dxgi.Formats)]*dxgi.Object
}

func (d *device) NewBuffer(desc driver.BufferDesc) (driver.Resource, error) {
	has := func(u driver.Usage) bool { return desc.Usage&u != 0 }
	native := bufferDesc{
		ByteWidth: uint32(desc.Size),
		Usage:     dxgi.When(has(driver.UseConstant), usageDynamic),
		BindFlags: shaderBindFlags(desc.Usage) | dxgi.When(has(driver.UseVertex), bindVertex) |
			dxgi.When(has(driver.UseIndex), bindIndex) | dxgi.When(has(driver.UseConstant), bindConstant),
		CPUAccessFlags:      dxgi.When(has(driver.UseConstant), cpuWrite),
		MiscFlags:           dxgi.When(has(driver.UseIndirect), miscIndirect) | dxgi.When(desc.Stride > 0, miscStructured),
		StructureByteStride: uint32(desc.Stride),
	}
	if int(native.ByteWidth) != desc.Size {
		return nil, d.Explain(dxgi.ResultOutOfMemory, fmt.Sprintf("creating a buffer of %d bytes", desc.Size))
	}
	com, err := withZeros(desc.Size, func(zeros uintptr) (*dxgi.Object, error) {
		return d.create("a buffer", createBuffer,
			uintptr(unsafe.Pointer(&native)), uintptr(unsafe.Pointer(&subresourceData{Memory: zeros})))
	})
	if err != nil {
		return nil, err
	}
	return d.adopt(&buffer{BufferDesc: desc, device: d, com: com}, desc.Size), nil
}

func shaderBindFlags(u driver.Usage) uint32 {
	return dxgi.When(u&driver.UseRead != 0, bindRead) | dxgi.When(u&driver.UseStorage != 0, bindStorage)
}

// withZeros lends create a block of zeros, since Direct3D leaves a resource without first contents
// undefined. The block comes from Windows, so that a large one does not swell Go's heap.
func withZeros(size int, create func(zeros uintptr) (*dxgi.Object, error)) (*dxgi.Object, error) {
	zeros, err := windows.VirtualAlloc(0, uintptr(size), windows.MEM_RESERVE|windows.MEM_COMMIT, windows.PAGE_READWRITE)
	if err != nil {
		return nil, fmt.Errorf("d3d11: %w: %d bytes: %w", driver.ErrOutOfMemory, size, err)
	}
	defer func() { _ = windows.VirtualFree(zeros, 0, windows.MEM_RELEASE) }()
	return create(zeros)
}

func (b *buffer) Release() {
	if b.device.disown(b, b.Size) {
		dxgi.Free(b.read[:]...)
		dxgi.Free(b.storage[:]...)
		dxgi.Free(b.com)
	}
}

// readView is nil, which reads as zeros, if the buffer is shorter than one element.
func (b *buffer) readView(declared driver.Format) *dxgi.Object {
	format, count := dxgi.BufferView(b.BufferDesc, declared)
	if b.read[format] == nil && count > 0 {
		desc := readViewDesc{Format: dxgi.Formats[format], ViewDimension: readBuffer, Count: count}
		b.read[format] = newView(b.device, createShaderResourceView, b.com, desc)
	}
	return b.read[format]
}

func (b *buffer) storageView(declared driver.Format) *dxgi.Object {
	format, count := dxgi.BufferView(b.BufferDesc, declared)
	if b.storage[format] == nil && count > 0 {
		desc := bufferStorageDesc{Format: dxgi.Formats[format], ViewDimension: storageBuffer, Count: count}
		b.storage[format] = newView(b.device, createUnorderedAccessView, b.com, desc)
	}
	return b.storage[format]
}

// newView makes a view for a command. If it cannot, it fails the command and returns nil.
func newView[Desc any](d *device, m dxgi.Method, resource *dxgi.Object, desc Desc) *dxgi.Object {
	view, err := d.create("a view", m, resource.Raw(), uintptr(unsafe.Pointer(&desc)))
	d.ok(err)
	return view
}

func (d *device) Fill(r driver.Resource, word uint32) {
	b := r.(*buffer)
	view := b.storageView(dxgi.FillFormat(b.BufferDesc))
	if d.err != nil {
		return
	}
	d.arg.words = [4]uint32{word, word, word, word}
	d.context.Call(clearUnorderedAccessViewUint, view.Raw(), dxgi.Address(&d.arg.words))
}
