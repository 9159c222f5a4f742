package render

import (
	"math"
	"slices"

	"github.com/madang-engine/madang/vmath"
)

// FewMembers is the most objects in a batch that the CPU looks at, to skip draws that would be empty.
const FewMembers = 16

// Levels is the levels of detail at which a view may draw a batch.
type Levels struct{ Finest, Coarsest int }

// Any reports whether there are any. If not, the batch is out of sight.
func (l Levels) Any() bool { return l.Finest <= l.Coarsest }

func (v *View) narrowLevels() {
	o := v.renderer.Objects
	v.Levels = v.Levels[:0]
	for i := range o.Batches {
		b, l := &o.Batches[i], Levels{MaxLevels, -1}
		switch {
		case b.Shape == nil || v.Layers&(1<<b.Layer) == 0 || v.Shadow && b.NoShadow:
		case b.Count > FewMembers:
			l = Levels{0, b.LevelFor(0, v.Tolerance)}
		default:
			for slot := range o.Visible(b) {
				if o.World.Carried.Has(slot) { // only the GPU knows just where it is drawn
					l = Levels{0, b.LevelFor(0, v.Tolerance)}
				} else if most, fewest, inside := v.Measure(b, slot, new(o.World.Matrix(slot))); inside {
					l = Levels{min(l.Finest, b.LevelFor(most, v.LeastTolerance())), max(l.Coarsest, b.LevelFor(fewest, v.Tolerance))}
				}
			}
		}
		v.Levels = append(v.Levels, l)
	}
}

// Reads reports whether anything that the view may draw reads a resource that the engine provides.
func (v *View) Reads(resource string) bool {
	reads := func(d Draw) bool {
		return v.Levels[d.Batch].Any() && d.Material.shader != nil && slices.Contains(d.Material.shader.reads, resource)
	}
	q := &v.renderer.Queues
	return v.Lit || slices.ContainsFunc(q.Solid, reads) || slices.ContainsFunc(q.Whole, reads) || slices.ContainsFunc(q.Transparent, reads)
}

// AnyLit reports whether a material in some layers is lit, in sight or not.
func (r *Renderer) AnyLit(layers uint32) bool {
	lit := func(d Draw) bool {
		return layers&(1<<r.Batches[d.Batch].Layer) != 0 && d.Material.shader != nil && slices.Contains(d.Material.shader.reads, "SceneEnvironment")
	}
	return slices.ContainsFunc(r.Queues.Solid, lit) || slices.ContainsFunc(r.Queues.Whole, lit) || slices.ContainsFunc(r.Queues.Transparent, lit)
}

// LeastTolerance is the tolerance for the levels of the smallest characters. A mean of frames shows what is finer than a pixel.
func (v *View) LeastTolerance() float32 {
	if v.Motion != nil {
		return v.Tolerance / 4
	}
	return v.Tolerance
}

// PixelsPerMetre is the size on the target of a metre whose clip w is 1.
func (v *View) PixelsPerMetre() float32 {
	return max(vmath.Abs(v.Projection[0].X)*float32(v.Viewport.Width), vmath.Abs(v.Projection[1].Y)*float32(v.Viewport.Height)) / 2
}

// Measure returns whether an object may be in the frustum, and the most and the fewest pixels that
// cull.hlsl could find in a unit of its model.
func (v *View) Measure(b *Batch, slot uint32, world *vmath.Affine) (most, fewest float32, inside bool) {
	box := b.Shape.Bounds
	if b.Form == Animator {
		box = vmath.BoxAround(vmath.Vec3{}, vmath.One.Scale(v.renderer.Animation.Reach(slot)))
	}
	switch {
	case !b.Displaced:
		box = box.Transform(*world)
	case b.Reach.Metres < Anywhere:
		box = b.Reach.around(box, world)
	default:
		return math.MaxFloat32, 0, true
	}
	if v.Frustum.Excludes(box) {
		return 0, 0, false
	}
	m := &v.ViewProjection
	away := vmath.V3(m[0].W, m[1].W, m[2].W)
	depth, spread := box.Center().Dot(away)+m[3].W, box.Size().Dot(away.Abs())/2
	pixels := vmath.Sqrt(max(world.X.Dot(world.X), world.Y.Dot(world.Y), world.Z.Dot(world.Z))) * v.PixelsPerMetre()
	return 1.01 * pixels / max(depth-spread, 1e-6), 0.99 * pixels / max(depth+spread, 1e-6), true
}
