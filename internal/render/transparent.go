package render

import (
	"math"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/flat"
	"github.com/madang-engine/madang/vmath"
)

// sorter holds the transparent queue of one view.
type sorter struct {
	pieces           []piece
	queue            flat.Sorter // of pieces: farthest first, then by slot
	order            []uint32
	slots, wireSlots buffer
}

// piece is one transparent part of one object.
type piece struct {
	slot    uint32
	draw    uint32
	indices indexRange
}

// DrawTransparent draws the transparent queue of the view that DrawOpaque began: part by part, from
// back to front by the centres of their bounds. Neighbours in that order that are alike share a draw.
func (r *Renderer) DrawTransparent() {
	if r.gatherTransparent(); len(r.pieces) == 0 {
		return
	}
	r.begun(PassTransparent)
	r.queue.Sort()
	keys := r.queue.Keys
	r.order = r.order[:0]
	for _, key := range keys {
		r.order = append(r.order, r.pieces[key.Index].slot)
	}
	if r.slots.set(r, gfx.Bytes(r.order)); r.err != nil {
		return
	}
	r.setTarget()
	r.bindScene()
	r.device.SetVertexBuffer(0, r.slots.Buffer)
	for first := 0; first < len(keys); {
		p, end := r.pieces[keys[first].Index], first+1
		for ; end < len(keys); end++ {
			if next := &r.pieces[keys[end].Index]; next.draw != p.draw || next.indices != p.indices {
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
	r.pieces, r.queue.Keys = r.pieces[:0], r.queue.Keys[:0]
	view := &r.view.View
	forward := vmath.V3(view[0].Z, view[1].Z, view[2].Z)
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
				if b.Form == Animator {
					center = r.anim.NodeTransform(slot, part.carrier).Point(part.origin)
				}
				depth := r.world.Matrices.Items[slot].Point(center).Dot(forward) + view[3].Z
				r.queue.Keys = append(r.queue.Keys, flat.Key{Order: uint64(farthestFirst(depth))<<24 | uint64(slot-1), Index: uint32(len(r.pieces))})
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
