package gpu

import "github.com/madang-engine/madang/gfx"

// Texel is the unit in which shaders read buffers.
type Texel [4]uint32

// TexelSize is the bytes in one.
const TexelSize = 16

// Buffer is a GPU buffer that is made again, empty, when it is too small. It is nil until it is first fitted.
type Buffer struct {
	*gfx.Buffer
	context *Context
	usage   gfx.Usage
}

// NewBuffer returns a buffer that lasts as long as c. Whatever its usage, shaders can read it.
func (c *Context) NewBuffer(usage gfx.Usage) *Buffer {
	b := &Buffer{context: c, usage: usage | gfx.UseRead}
	c.buffers = append(c.buffers, b)
	return b
}

// LargestBuffer returns the bytes in the largest that NewBuffer has made.
func (c *Context) LargestBuffer() (size int) {
	for _, b := range c.buffers {
		if b.Buffer != nil {
			size = max(size, b.Size())
		}
	}
	return size
}

// Fit makes room for size bytes, and reports whether the contents were lost.
func (b *Buffer) Fit(size int) bool {
	if b.Buffer != nil && size <= b.Size() {
		return false
	}
	b.Release()
	size = max(size, min(size+size/8, b.context.MaxBuffer), 256)
	made, err := b.context.Device.NewBuffer(gfx.BufferDesc{Size: (size + TexelSize - 1) &^ (TexelSize - 1), Usage: b.usage})
	b.Buffer = made
	b.context.Fail(err)
	return true
}

// Set replaces the contents.
func (b *Buffer) Set(data []byte) {
	if b.Fit(len(data)); b.Buffer != nil && len(data) > 0 {
		b.Write(0, data)
	}
}
