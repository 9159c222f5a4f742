package render

import (
	"math"
	"math/bits"
	"unsafe"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/flat"
	"github.com/madang-engine/madang/vmath"
)

// texel is the unit in which shaders read buffers.
type texel [4]uint32

const texelSize = 16

// vectorTexel holds a vector and a whole number.
func vectorTexel(v vmath.Vec3, w uint32) texel {
	return texel{math.Float32bits(v.X), math.Float32bits(v.Y), math.Float32bits(v.Z), w}
}

// buffer is a GPU buffer that is made again, empty, when it is too small.
type buffer struct {
	*gfx.Buffer
	usage gfx.Usage
}

// fit makes room for size bytes, and reports whether the contents were lost.
func (b *buffer) fit(r *Renderer, size int) bool {
	if b.Buffer != nil && size <= b.Size() {
		return false
	}
	if b.Buffer == nil && r.err == nil {
		r.buffers = append(r.buffers, b)
	}
	b.release()
	size = max(size, min(size+size/8, r.maxBuffer), 256)
	made, err := r.device.NewBuffer(gfx.BufferDesc{Size: (size + texelSize - 1) &^ (texelSize - 1), Usage: b.usage | gfx.UseRead})
	b.Buffer = made
	r.fail(err)
	return true
}

// set replaces the contents.
func (b *buffer) set(r *Renderer, data []byte) {
	if b.fit(r, len(data)); b.Buffer != nil && len(data) > 0 {
		b.Write(0, data)
	}
}

func (b *buffer) release() {
	b.Release()
	b.Buffer = nil
}

// mirror is an array with a copy on the GPU, to which only changes are sent. T is a whole number of texels.
type mirror[T any] struct {
	items   []T
	changed flat.Set
	buffer
}

func (m *mirror[T]) grow(count int) {
	m.items = flat.Grow(m.items, count)
	m.changed.Grow(count)
}

func (m *mirror[T]) edit(index uint32) *T {
	m.changed.Add(index)
	return &m.items[index]
}

func (m *mirror[T]) upload(r *Renderer) {
	uploadChanges(r, &m.buffer, flat.Array[T]{Items: m.items, Changed: m.changed})
}

// uploadEnd brings the GPU's copy of a heap up to date, with room for spare items after the last.
func uploadEnd[T any](r *Renderer, b *buffer, h *flat.Heap[T], spare int) {
	size := int(unsafe.Sizeof(h.Items[0]))
	b.usage = gfx.UseStorage
	if b.fit(r, max(min((cap(h.Items)+spare)*size, r.maxBuffer), (len(h.Items)+spare)*size)) {
		h.Copied = 0
	}
	if b.Buffer != nil {
		b.Write(h.Copied*size, gfx.Bytes(h.Items[h.Copied:]))
	}
	h.Copied = len(h.Items)
}

// uploadChanges brings the GPU's copy of an array up to date. T is a whole number of texels.
func uploadChanges[T any](r *Renderer, b *buffer, a flat.Array[T]) {
	size := int(unsafe.Sizeof(a.Items[0]))
	b.usage = gfx.UseStorage
	if b.fit(r, len(a.Items)*size) {
		b.set(r, gfx.Bytes(a.Items))
		clear(a.Changed)
		return
	}
	count, first, end := 0, len(a.Items), 0
	for i, word := range a.Changed {
		if word != 0 {
			count += bits.OnesCount64(word)
			first, end = min(first, i*64+bits.TrailingZeros64(word)), i*64+bits.Len64(word)
		}
	}
	switch {
	case count == 0:
		return
	case end-first <= 4*count+256: // one copy, gaps and all, beats gathering
		b.Write(first*size, gfx.Bytes(a.Items[first:end]))
	default:
		p := &r.patch
		p.items, p.data = p.items[:0], p.data[:0]
		for index := range a.Changed.All() {
			p.items, p.data = append(p.items, index), append(p.data, gfx.Bytes(a.Items[index:index+1])...)
		}
		p.apply(r, b.Buffer, size)
	}
	clear(a.Changed)
}

// patch holds scattered changes on their way into a mirror.
type patch struct {
	items                  []uint32
	data                   []byte
	itemBuffer, dataBuffer buffer
	constants              *gfx.Constants[patchConstants]
}

type patchConstants struct {
	PatchTexels, ItemTexels uint32
}

func (p *patch) apply(r *Renderer, target *gfx.Buffer, itemSize int) {
	p.itemBuffer.set(r, gfx.Bytes(p.items))
	p.dataBuffer.set(r, p.data)
	if r.err != nil {
		return
	}
	texels := len(p.data) / texelSize
	p.constants.Set(&patchConstants{uint32(texels), uint32(itemSize / texelSize)})
	r.device.Bind("Patching", p.constants)
	r.device.Bind("PatchedItems", p.itemBuffer.Buffer)
	r.device.Bind("Patch", p.dataBuffer.Buffer)
	r.device.Bind("PatchedOut", target)
	r.dispatch(r.kernels.patch, texels)
}
