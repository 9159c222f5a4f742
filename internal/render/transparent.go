package render

import (
	"math"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/flat"
)

// sorter holds the transparent queue of one view.
type sorter struct {
	pieces      []piece
	keys, spare []sortKey
	order       []uint32
	slots       buffer
}

// piece is one transparent part of one object.
type piece struct {
	slot    uint32
	draw    uint32
	indices indexRange
}

type sortKey struct {
	order uint64 // farthest first, then by slot
	piece uint32
}

// DrawTransparent draws the transparent queue of the view that DrawOpaque began: part by part, from
// back to front by the centres of their bounds. Neighbours in that order that are alike share a draw.
func (r *Renderer) DrawTransparent() {
	if r.gatherTransparent(); len(r.pieces) == 0 {
		return
	}
	r.begun(PassTransparent)
	r.keys, r.spare = radixSort(r.keys, flat.Grow(r.spare[:0], len(r.keys)))
	r.order = r.order[:0]
	for _, key := range r.keys {
		r.order = append(r.order, r.pieces[key.piece].slot)
	}
	if r.slots.set(r, gfx.Bytes(r.order)); r.err != nil {
		return
	}
	r.setTarget()
	r.bindScene()
	r.device.SetVertexBuffer(0, r.slots.Buffer)
	for first := 0; first < len(r.keys); {
		p, end := r.pieces[r.keys[first].piece], first+1
		for ; end < len(r.keys); end++ {
			if next := &r.pieces[r.keys[end].piece]; next.draw != p.draw || next.indices != p.indices {
				break
			}
		}
		if r.useShape(&r.layout.transparent[p.draw], false) {
			r.device.DrawIndexedInstanced(int(p.indices.count), end-first, int(p.indices.first), 0, first)
		}
		first = end
	}
}

func (r *Renderer) gatherTransparent() {
	r.pieces, r.keys = r.pieces[:0], r.keys[:0]
	for i, d := range r.layout.transparent {
		b := &r.batches[d.batch]
		if b.finest > b.coarsest {
			continue
		}
		for slot := range r.visible(b) {
			pixels, _, inside := r.measure(b, slot)
			if !inside {
				continue
			}
			level := b.Shape.levelFor(pixels, r.view.Tolerance)
			for _, index := range d.section.parts {
				part := &b.Shape.parts[index]
				if part.indices[level].count == 0 || r.partHidden(slot, index) {
					continue
				}
				center := part.center
				if b.Animated {
					center = r.NodeTransform(slot, part.carrier).Point(part.origin)
				}
				depth := r.view.View.Apply(r.worlds.items[slot].Point(center).Vec4(1)).Z
				r.keys = append(r.keys, sortKey{uint64(farthestFirst(depth))<<24 | uint64(slot-1), uint32(len(r.pieces))})
				r.pieces = append(r.pieces, piece{slot, uint32(i), part.indices[level]})
			}
		}
	}
}

// farthestFirst maps depths to integers in the opposite order.
func farthestFirst(depth float32) uint32 {
	bits := math.Float32bits(depth)
	if bits>>31 != 0 {
		return bits
	}
	return bits ^ math.MaxInt32
}

// radixSort sorts keys by the 56 bits of their order, stably, and returns them and the other slice.
func radixSort(keys, spare []sortKey) (sorted, other []sortKey) {
	for shift := 0; shift < 56; shift += 8 {
		var starts [256]int
		for i := range keys {
			starts[byte(keys[i].order>>shift)]++
		}
		if starts[byte(keys[0].order>>shift)] == len(keys) {
			continue
		}
		total := 0
		for digit, count := range starts {
			starts[digit], total = total, total+count
		}
		for _, key := range keys {
			digit := byte(key.order >> shift)
			spare[starts[digit]] = key
			starts[digit]++
		}
		keys, spare = spare, keys
	}
	return keys, spare
}
