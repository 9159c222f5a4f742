package render

import (
	"hash/maphash"

	"github.com/madang-engine/madang/vmath"
)

// mostCasters is how many objects a Survey looks at.
const mostCasters = 4096

// Caster is an object that casts a shadow.
type Caster struct {
	Box   vmath.Box
	Layer uint8
	Stamp uint64 // differs from one survey to the next if its shadow may
}

// Survey is what the CPU can cheaply tell of the casters in a region, so that a shadow map in which
// nothing has changed need not be drawn again.
type Survey struct {
	Casters []Caster
	Unknown uint32 // the layers that have more, which may be anywhere

	taken   uint64
	batches []batchSurvey
}

type batchSurvey struct {
	casts, restless bool
	sides           uint64 // tells which sections are double-sided
}

var stampSeed = maphash.MakeSeed()

// Stamp hashes a value that holds no pointers.
func Stamp[T comparable](value T) uint64 { return maphash.Comparable(stampSeed, value) }

// Take surveys a region anew. It comes after the frame's Upload.
func (s *Survey) Take(r *Renderer, region vmath.Box) {
	s.Casters, s.Unknown, s.taken = s.Casters[:0], 0, s.taken+1
	s.noteMaterials(r)
	left := mostCasters
	for i, known := range s.batches {
		switch b := &r.Batches[i]; {
		case !known.casts || b.NoShadow:
		case b.Count > left || b.Displaced:
			s.Unknown |= 1 << b.Layer
		default:
			left -= b.Count
			stamp := Stamp([...]uint64{uint64(i), uint64(b.Shape.Revision), uint64(r.Queues.Version), known.sides})
			if known.restless || b.Form == Animator || b.Customized {
				stamp += s.taken
			}
			s.addMembers(r, b, region, stamp)
		}
	}
}

func (s *Survey) noteMaterials(r *Renderer) {
	s.batches = append(s.batches[:0], make([]batchSurvey, len(r.Batches))...)
	for _, queue := range [...][]Draw{r.Queues.Solid, r.Queues.Whole} {
		for _, d := range queue {
			b := &s.batches[d.Batch]
			b.casts, b.restless = true, b.restless || d.Domain == Mask // whose holes may follow anything
			if b.sides *= 3; d.Material.doubleSided {
				b.sides++
			}
			if d.Material.Whole() {
				s.Unknown |= 1 << r.Batches[d.Batch].Layer
			}
		}
	}
}

func (s *Survey) addMembers(r *Renderer, b *Batch, region vmath.Box, stamp uint64) {
	type placed struct {
		world vmath.Affine
		batch uint64
	}
	for slot := range r.Visible(b) {
		if r.World.Carried.Has(slot) { // only the GPU knows just where it is drawn
			s.Unknown |= 1 << b.Layer
			return
		}
		box, world := b.Shape.Bounds, r.World.Matrix(slot)
		if b.Form == Animator {
			box = vmath.BoxAround(vmath.Vec3{}, vmath.One.Scale(r.Animation.Reach(slot)))
		}
		if box = box.Transform(world); box.Overlaps(region) {
			s.Casters = append(s.Casters, Caster{box, b.Layer, Stamp(placed{world, stamp})})
		}
	}
}

// ShadowCost estimates the work of drawing one small shadow map, in units of one object culled.
// The CPU leaves out most draws of small batches.
func (r *Renderer) ShadowCost() int {
	const view, largeDraw, smallDraw = 100_000, 20_000, 1000
	cost := view + r.Slots() + smallDraw*len(r.Queues.Whole)
	for _, d := range r.Queues.Solid {
		if cost += smallDraw; r.Batches[d.Batch].Count > FewMembers {
			cost += largeDraw
		}
	}
	return cost
}
