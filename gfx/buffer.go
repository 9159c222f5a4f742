package gfx

import (
	"errors"
	"fmt"
	"reflect"
	"unsafe"

	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/shader"
)

// BufferDesc describes a buffer: its Size in bytes, a multiple of 4, and its Usage, by default UseRead.
// With a Stride it is a StructuredBuffer, whose only usages are UseRead and UseStorage. Without,
// shaders see it as a Buffer<T> or RWBuffer<T> of the type they declare.
type BufferDesc = driver.BufferDesc

// Buffer is bytes on the GPU.
type Buffer struct {
	handle
	desc BufferDesc

	// These are known of a buffer that was made from Go values.
	vertex    reflect.Type
	constants *constantLayout
	indexSize int
	count     int // vertices or indices, without padding
}

// NewBuffer makes a buffer of zeros.
func (d *Device) NewBuffer(desc BufferDesc) (*Buffer, error) {
	if d == nil {
		misuse("the device is nil")
	}
	if desc.Usage == 0 {
		desc.Usage = UseRead
	}
	b := &Buffer{handle: handle{device: d}, desc: desc, indexSize: 4, count: desc.Size / 4}
	err := checkBuffer(desc, &d.info)
	if err == nil {
		b.resource, err = d.gpu().NewBuffer(desc)
	}
	if err != nil {
		return nil, fmt.Errorf("gfx: %v: %w", b, err)
	}
	return b, nil
}

// maxResource is the most bytes that Direct3D 11 gives one resource.
const maxResource = 1<<31 - 1

func checkBuffer(b BufferDesc, device *Info) error {
	const views = UseRead | UseStorage
	switch {
	case b.Size <= 0 || b.Size%4 != 0:
		return errors.New("its Size must be a positive multiple of 4")
	case b.Usage >= UseTarget:
		return errors.New("only a texture can have UseTarget")
	case b.Usage&UseConstant != 0 && b.Usage != UseConstant:
		return errors.New("UseConstant goes with no other usage")
	case b.Usage == UseConstant && (b.Size%16 != 0 || b.Size > shader.MaxConstants):
		return fmt.Errorf("a constant buffer's Size is a multiple of 16, up to %d", shader.MaxConstants)
	case b.Stride < 0 || b.Stride%4 != 0 || b.Stride > shader.MaxStride:
		return fmt.Errorf("its Stride must be a multiple of 4, up to %d", shader.MaxStride)
	case b.Stride > 0 && b.Usage&^views != 0:
		return errors.New("a Stride makes it a StructuredBuffer, which has only UseRead and UseStorage: leave Stride 0, and declare a Buffer<T> or RWBuffer<T> in HLSL")
	case b.Stride > 0 && b.Size%b.Stride != 0:
		return errors.New("its Size must be a multiple of its Stride")
	case b.Stride > 0 && b.Size > device.MaxBuffer:
		return fmt.Errorf("%w: shaders on this device see at most %d bytes of a structured buffer", ErrOutOfMemory, device.MaxBuffer)
	case b.Stride == 0 && b.Usage&views != 0 && b.Size/b.WidestElement() > device.MaxElements:
		return fmt.Errorf("%w: shaders on this device see at most %d elements of a Buffer<T>", ErrOutOfMemory, device.MaxElements)
	case b.Size > maxResource:
		return fmt.Errorf("%w: a buffer must be smaller than 2 GiB", ErrOutOfMemory)
	}
	return nil
}

// Bytes returns the memory of a slice, without copying. T must hold no pointers.
func Bytes[T any](values []T) []byte {
	var zero T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(zero)))
}

// NewVertexBuffer makes a buffer of vertices, or of per-instance values. It remembers V, and a draw
// panics if its layout does not fit that type.
func NewVertexBuffer[V any](d *Device, vertices []V) (*Buffer, error) {
	t := reflect.TypeFor[V]()
	if _, err := vertexFields(t); err != nil {
		return nil, fmt.Errorf("gfx: %w", err)
	}
	b, err := d.newFilledBuffer(UseVertex, Bytes(vertices))
	if err == nil {
		b.vertex, b.count = t, len(vertices)
	}
	return b, err
}

// NewIndexBuffer makes a buffer of indices. Any other buffer with UseIndex holds 32-bit ones.
func NewIndexBuffer[I uint16 | uint32](d *Device, indices []I) (*Buffer, error) {
	b, err := d.newFilledBuffer(UseIndex, Bytes(indices))
	if err == nil {
		b.indexSize, b.count = int(unsafe.Sizeof(I(0))), len(indices)
	}
	return b, err
}

func (d *Device) newFilledBuffer(usage Usage, data []byte) (*Buffer, error) {
	if odd := len(data) % 4; odd != 0 {
		data = append(data[:len(data):len(data)], make([]byte, 4-odd)...)
	}
	b, err := d.NewBuffer(BufferDesc{Size: len(data), Usage: usage})
	if err == nil {
		b.Write(0, data)
	}
	return b, err
}

// String describes the buffer.
func (b *Buffer) String() string {
	if b.desc.Stride != 0 {
		return fmt.Sprintf("a buffer of %d bytes with Stride %d and %s", b.desc.Size, b.desc.Stride, usageName(b.desc.Usage))
	}
	return fmt.Sprintf("a buffer of %d bytes with %s", b.desc.Size, usageName(b.desc.Usage))
}

// Size returns the bytes in the buffer.
func (b *Buffer) Size() int { return b.desc.Size }

// Release frees the buffer once the GPU has finished with it. It does nothing the second time, or to nil.
func (b *Buffer) Release() {
	if b != nil {
		b.release()
	}
}

// span returns the place of size bytes at offset, or panics if they are not whole elements of the buffer.
func (b *Buffer) span(d *Device, offset, size int) driver.Region {
	r := b.on(d, "the buffer")
	if offset < 0 || size < 0 || size > b.desc.Size-offset {
		misuse("%d bytes at offset %d lie outside %v", size, offset, b)
	}
	if stride := b.desc.Stride; stride > 0 && (offset%stride != 0 || size%stride != 0) {
		misuse("a structured buffer is used in whole structures, and %d bytes at offset %d split one of %v", size, offset, b)
	}
	if (offset|size)%4 != 0 {
		misuse("a buffer is used in words of 4 bytes, not %d bytes at offset %d", size, offset)
	}
	return driver.Region{Resource: r, Offset: offset}
}

func (b *Buffer) mustNotBeConstant() {
	if b.desc.Usage == UseConstant {
		misuse("a constant buffer cannot be read or copied")
	}
}

// Write copies data into the buffer for the commands that follow; earlier ones see what was there.
// It panics unless the bytes are whole words inside the buffer: of a structured buffer whole structures,
// and of a constant buffer, all of it.
func (b *Buffer) Write(offset int, data []byte) {
	to := b.span(b.device, offset, len(data))
	if b.desc.Usage == UseConstant && len(data) != b.desc.Size {
		misuse("a constant buffer is written whole: got %d bytes for %v", len(data), b)
	}
	if len(data) > 0 {
		b.device.driver.Write(to, data)
	}
}

// Read waits for earlier commands and fills data from the buffer.
// It panics for a constant buffer, or unless the bytes are whole words or structures, as for Write.
func (b *Buffer) Read(offset int, data []byte) error {
	from := b.span(b.device, offset, len(data))
	b.mustNotBeConstant()
	if len(data) == 0 {
		return nil
	}
	return b.device.driver.Read(from, data)
}

// Fill sets every 32-bit word. It panics unless the buffer has UseStorage.
func (b *Buffer) Fill(word uint32) {
	r := b.on(b.device, "the buffer")
	if b.desc.Usage&UseStorage == 0 {
		misuse("Fill needs UseStorage, and this is %v", b)
	}
	b.device.driver.Fill(r, word)
}

// CopyFrom copies size bytes, on the GPU, from sourceOffset in another buffer to offset in this one.
// It panics where Read would, for either buffer, and if both are structured but differ in Stride.
func (b *Buffer) CopyFrom(source *Buffer, sourceOffset, offset, size int) {
	if source == nil {
		misuse("the buffer to copy from is nil")
	}
	to, from := b.span(b.device, offset, size), source.span(b.device, sourceOffset, size)
	b.mustNotBeConstant()
	source.mustNotBeConstant()
	if source == b {
		misuse("a buffer cannot be copied into itself")
	}
	if b.desc.Stride > 0 && source.desc.Stride > 0 && b.desc.Stride != source.desc.Stride {
		misuse("a copy between structured buffers needs one Stride, and this is from %v to %v", source, b)
	}
	if size > 0 {
		b.device.driver.Copy(to, from, size)
	}
}
