package render

import (
	"math"
	"slices"
)

// AnyAmong reports whether a pass draws among the objects of the transparent queue.
func (r *Renderer) AnyAmong() bool {
	return slices.ContainsFunc(r.passes, func(e *Entry) bool { return e.Among })
}

// CutSlab has those passes draw what they have left from a depth on. Their own turn in the list draws the rest.
func (r *Renderer) CutSlab(v *View, depth float32) {
	v.SlabNear = depth
	for _, e := range r.passes {
		if e.Among && r.GPU.Err == nil {
			r.Profiler.Begin(e.Name)
			e.Pass.Draw(v)
		}
	}
	v.SlabNear, v.SlabFar = -math.MaxFloat32, depth
}
