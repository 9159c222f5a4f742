package blend

import (
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/render/gpu"
)

const (
	// The CPU lists the objects whose wires are drawn, so it takes only small batches. In a crowd of
	// poles the gaps average out.
	wiredMembers = 1024
	// mostWires bounds the wires of a scene, in which an object counts as at least objectWires.
	mostWires, objectWires = 1 << 16, 16
)

// Wires draws a line down each slender piece, which would otherwise miss the centres of pixels.
// It comes when all that is opaque lies behind them.
type Wires struct {
	renderer *render.Renderer
	version  int // of the queues
	draws    []wireDraw
	order    []uint32
	slots    *gpu.Buffer
}

type wireDraw struct {
	*render.Draw
	objects int // whose wires the present view draws
}

// NewWires returns the pass.
func NewWires(r *render.Renderer) *Wires {
	return &Wires{renderer: r, slots: r.GPU.NewBuffer(gfx.UseVertex)}
}

// Prepare lists the draws whose wires can be drawn. Only the standard shaders are known to heed a vertex's alpha.
func (w *Wires) Prepare() {
	r, total := w.renderer, 0
	if w.version == r.Queues.Version {
		return
	}
	w.version, w.draws = r.Queues.Version, w.draws[:0]
	for i := range r.Queues.Solid {
		d := &r.Queues.Solid[i]
		b, ends := &r.Batches[d.Batch], int(d.Section.Wires.Count)
		more := total + b.Count*max(ends/2, objectWires)
		if ends > 0 && d.Domain == render.Opaque && d.Material.Standard() && b.Form != render.Animator && !b.Customized &&
			b.Count <= wiredMembers && more <= mostWires {
			w.draws, total = append(w.draws, wireDraw{Draw: d}), more
		}
	}
}

// Draw draws those that the view may see.
func (w *Wires) Draw(v *render.View) {
	if w.gather(v); len(w.order) == 0 {
		return
	}
	if w.slots.Set(gfx.Bytes(w.order)); w.renderer.GPU.Err != nil {
		return
	}
	v.Use()
	device, first := w.renderer.GPU.Device, 0
	device.SetVertexBuffer(0, w.slots.Buffer)
	for _, d := range w.draws {
		if d.objects > 0 && v.UseWires(d.Draw) {
			device.DrawIndexedInstanced(int(d.Section.Wires.Count), d.objects, int(d.Section.Wires.First), 0, first)
		}
		first += d.objects
	}
}

func (w *Wires) gather(v *render.View) {
	r := w.renderer
	w.order = w.order[:0]
	for i := range w.draws {
		d := &w.draws[i]
		b, first := &r.Batches[d.Batch], len(w.order)
		if v.Levels[d.Batch].Any() {
			for slot := range r.Visible(b) {
				if b.Shape.ShowsWires(new(r.World.Matrix(slot))) {
					w.order = append(w.order, slot)
				}
			}
		}
		d.objects = len(w.order) - first
	}
}
