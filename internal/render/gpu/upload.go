package gpu

import (
	"embed"
	"math/bits"
	"unsafe"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/flat"
)

//go:generate go run ../../shader/records
//go:generate go run ../../shader/build -include ../include patch.hlsl

//go:embed *.shader
var bundles embed.FS

var patchProgram = Embedded(bundles, "patch.shader")

// UploadEnd brings the GPU's copy of a heap up to date, with room for spare items after the last.
func UploadEnd[T any](b *Buffer, h *flat.Heap[T], spare int) {
	size := int(unsafe.Sizeof(h.Items[0]))
	if b.Fit(max(min((cap(h.Items)+spare)*size, b.context.MaxBuffer), (len(h.Items)+spare)*size)) {
		h.Copied = 0
	}
	if b.Buffer != nil {
		b.Write(h.Copied*size, gfx.Bytes(h.Items[h.Copied:]))
		for _, i := range h.Edited {
			if i < h.Copied {
				b.Write(i*size, gfx.Bytes(h.Items[i:i+1]))
			}
		}
	}
	h.Copied, h.Edited = len(h.Items), h.Edited[:0]
}

// UploadChanges brings the GPU's copy of an array up to date. T is a whole number of texels,
// and b has UseStorage.
func UploadChanges[T any](b *Buffer, a flat.Array[T]) {
	size := int(unsafe.Sizeof(a.Items[0]))
	if b.Fit(len(a.Items) * size) {
		b.Set(gfx.Bytes(a.Items))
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
		p := &b.context.patch
		p.items, p.data = p.items[:0], p.data[:0]
		for index := range a.Changed.All() {
			p.items, p.data = append(p.items, index), append(p.data, gfx.Bytes(a.Items[index:index+1])...)
		}
		p.apply(b.context, b.Buffer, size)
	}
	clear(a.Changed)
}

// patch holds scattered changes on their way into a buffer.
type patch struct {
	items                  []uint32
	data                   []byte
	itemBuffer, dataBuffer *Buffer
	kernel                 *gfx.Pipeline
	constants              *gfx.Constants[patchConstants]
}

//hlsl:cbuffer records.hlsli Patching
type patchConstants struct {
	PatchTexels, ItemTexels uint32
}

func newPatch(c *Context) patch {
	return patch{
		itemBuffer: c.NewBuffer(0), dataBuffer: c.NewBuffer(0),
		kernel: c.Kernel(patchProgram.Entry("CSPatch")), constants: NewConstants[patchConstants](c),
	}
}

func (p *patch) apply(c *Context, target *gfx.Buffer, itemSize int) {
	p.itemBuffer.Set(gfx.Bytes(p.items))
	p.dataBuffer.Set(p.data)
	if c.Err != nil {
		return
	}
	texels := len(p.data) / TexelSize
	p.constants.Set(&patchConstants{uint32(texels), uint32(itemSize / TexelSize)})
	c.Device.Bind("Patching", p.constants)
	c.Device.Bind("PatchedItems", p.itemBuffer.Buffer)
	c.Device.Bind("Patch", p.dataBuffer.Buffer)
	c.Device.Bind("PatchedOut", target)
	c.Dispatch(p.kernel, texels)
}
