package render

import (
	"math"
	"slices"
)

// Heights estimates, from a few objects of each batch, the level at which most of a view's scene
// stands and the top of its tallest. Both are the view's own height if there is nothing to go by.
func (v *View) Heights() (floor, top float32) {
	r := v.renderer
	r.heights, top = r.heights[:0], -math.MaxFloat32
	for i := range r.Batches {
		b := &r.Batches[i]
		if b.Shape == nil || v.Layers&(1<<b.Layer) == 0 {
			continue
		}
		for slot, n := b.first, 0; slot != 0 && n < FewMembers; slot, n = r.members[slot].next, n+1 {
			if r.instances.Items[slot].marks&invisibleMarks == 0 {
				world := r.World.Matrix(slot)
				r.heights, top = append(r.heights, world.Origin.Y), max(top, b.Shape.Bounds.Transform(world).Max.Y)
			}
		}
	}
	if len(r.heights) == 0 {
		return v.Position.Y, v.Position.Y
	}
	slices.Sort(r.heights)
	return r.heights[(len(r.heights)-1)/2], top
}
