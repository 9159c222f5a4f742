// Package blend draws what is laid over the opaque picture: the transparent queue, and wires.
// The CPU lists their objects, and the poses are those that package crowd has left.
package blend

import (
	"math"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/flat"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/render/gpu"
	"github.com/madang-engine/madang/vmath"
)

// Queue draws the transparent queue: part by part, from back to front by the centres of their bounds.
type Queue struct {
	renderer *render.Renderer
	pieces   []piece
	sorter   flat.Sorter // of pieces: farthest first, then by slot
	order    []uint32
	slots    *gpu.Buffer
}

// piece is one transparent part of one object.
type piece struct {
	slot    uint32
	draw    uint32
	part    uint32
	indices render.Range
	depth   float32
	cut     bool // other passes draw what lies behind it first
}

// NewQueue returns the pass.
func NewQueue(r *render.Renderer) *Queue {
	return &Queue{renderer: r, slots: r.GPU.NewBuffer(gfx.UseVertex)}
}

// Draw gives neighbours in the order that are alike one draw.
func (q *Queue) Draw(v *render.View) {
	if q.gather(v); len(q.pieces) == 0 {
		return
	}
	device := q.renderer.GPU.Device
	q.sorter.Sort()
	keys := q.sorter.Keys
	q.order = q.order[:0]
	for _, key := range keys {
		q.order = append(q.order, q.pieces[key.Index].slot)
	}
	if q.slots.Set(gfx.Bytes(q.order)); q.renderer.GPU.Err != nil {
		return
	}
	if q.renderer.AnyAmong() {
		q.chooseCuts()
	}
	v.Use()
	device.SetVertexBuffer(0, q.slots.Buffer)
	for first := 0; first < len(keys); {
		p, end := q.pieces[keys[first].Index], first+1
		if p.cut {
			q.renderer.CutSlab(v, p.depth)
			v.Time("transparent")
			v.Use()
			device.SetVertexBuffer(0, q.slots.Buffer)
		}
		for ; end < len(keys); end++ {
			if next := &q.pieces[keys[end].Index]; next.cut || next.draw != p.draw || next.indices != p.indices {
				break
			}
		}
		if d := &q.renderer.Queues.Transparent[p.draw]; d.Material.Whole() {
			for _, slot := range q.order[first:end] {
				v.DrawWhole(d, slot, int(p.part))
			}
			v.Bind()
			device.SetVertexBuffer(0, q.slots.Buffer)
		} else if v.UseDraw(d, render.Instanced) {
			device.DrawIndexedInstanced(int(p.indices.Count), end-first, int(p.indices.First), 0, first)
		}
		first = end
	}
}

// maxCuts bounds how often other passes are run between pieces.
const maxCuts = 24

// chooseCuts cuts behind every piece, or if they are many, at depths that shrink by a steady ratio.
func (q *Queue) chooseCuts() {
	keys := q.sorter.Keys
	depthOf := func(i int) float32 { return max(q.pieces[keys[i].Index].depth, 0.1) }
	ratio, next := float32(1), float32(math.MaxFloat32)
	if len(keys) > maxCuts {
		ratio = float32(math.Pow(float64(depthOf(len(keys)-1)/depthOf(0)), 1.0/maxCuts))
	}
	for i, key := range keys {
		if depth := depthOf(i); depth < next {
			q.pieces[key.Index].cut, next = true, depth*ratio
		}
	}
}

func (q *Queue) gather(v *render.View) {
	r := q.renderer
	q.pieces, q.sorter.Keys = q.pieces[:0], q.sorter.Keys[:0]
	var spare vmath.Affine
	view := &v.View
	forward := vmath.V3(view[0].Z, view[1].Z, view[2].Z)
	for i, d := range r.Queues.Transparent {
		b := &r.Batches[d.Batch]
		if !v.Levels[d.Batch].Any() {
			continue
		}
		for slot := range r.Visible(b) {
			world := r.World.Kept(slot, &spare)
			pixels, _, inside := v.Measure(b, slot, world)
			if !inside {
				continue
			}
			level := b.LevelFor(pixels, v.Tolerance)
			for _, index := range d.Section.Parts {
				part := &b.Shape.Parts[index]
				if part.Indices[level].Count == 0 || r.PartHidden(slot, index) {
					continue
				}
				center := part.Center
				if b.Form == render.Animator {
					center = r.Animation.NodeTransform(slot, part.Carrier).Point(part.Origin)
				}
				depth := world.Point(center).Dot(forward) + view[3].Z
				q.sorter.Keys = append(q.sorter.Keys, flat.Key{Order: uint64(farthestFirst(depth))<<24 | uint64(slot-1), Index: uint32(len(q.pieces))})
				q.pieces = append(q.pieces, piece{slot, uint32(i), uint32(index), part.Indices[level], depth, false})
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
