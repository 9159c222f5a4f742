package gpu

import (
	"math/bits"
	"unsafe"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/flat"
)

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
		p := b.context.patch
		p.source = gfx.Bytes(a.Items)
		b.context.Scatter(a.Changed, size, p.copyItem, b)
		p.source = nil
	}
	clear(a.Changed)
}
