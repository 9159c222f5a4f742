package physics

import (
	"math"
	"slices"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/vmath"
)

// usher is the system that runs before all else in each phase, and puts the objects where game code
// should find them: at the end of the last step for FixedTick, and between two steps for the frame.
type usher struct{ world *World }

func (*usher) Order() int { return math.MinInt }

func (u *usher) FixedTick(s *madang.Scene) {
	u.world.strike(&u.world.fixedBeat, s.Time().Delta, s.Time().FixedStep)
	u.world.showAwake(1)
}

func (u *usher) Tick(s *madang.Scene) {
	t := s.Time()
	u.world.strike(&u.world.frameBeat, t.Delta, t.FixedFraction()*t.FixedStep)
	u.world.showAwake(t.FixedFraction())
}

// display writes the poses of bodies to their objects.
type display struct {
	shownAt               float32 // the fraction of the last step that the awake ones show
	showing, showingAwake bool
	strays                []*body

	fraction float32
	batch    []*body
	objects  []madang.GameObject
	showJob  func(int, *vmath.Transform)
}

const notShown = -1

func (w *World) showAwake(fraction float32) {
	if w.shownAt != fraction {
		w.shownAt, w.showingAwake = fraction, true
		w.show(w.awake, fraction)
		w.showingAwake = false
	}
	w.showStrays(fraction)
}

// stray notes that a body's object is not where it should be: it has just fallen asleep, or an ancestor has carried it off.
func (w *World) stray(b *body) {
	if !b.astray {
		b.astray, w.strays = true, append(w.strays, b)
	}
}

func (w *World) showStrays(fraction float32) {
	for len(w.strays) > 0 { // showing one may move those under it
		count := len(w.strays)
		for _, b := range w.strays {
			b.astray = false
		}
		w.show(w.strays, fraction)
		w.strays = slices.Delete(w.strays, 0, count)
	}
}

// show places ancestors first, as a transform is relative to the parent.
func (w *World) show(bodies []*body, fraction float32) {
	w.showing, w.fraction = true, fraction
	for depth, deepest := 0, 0; depth <= deepest; depth++ {
		for _, b := range bodies {
			if deepest = max(deepest, b.depth); b.depth == depth && b.inPlay && b.lead.beat == nil {
				w.batch, w.objects = append(w.batch, b), append(w.objects, b.node.object)
			}
		}
		if len(w.batch) > 0 {
			w.scene.Parallel(w.objects, w.showJob)
			w.nodes.Sync()
			w.batch, w.objects = emptied(w.batch), w.objects[:0]
		}
	}
	w.showing = false
}

func (w *World) showOne(i int, local *vmath.Transform) {
	b := w.batch[i]
	p := b.pose
	if w.fraction == 0 {
		p = b.previous
	} else if w.fraction < 1 {
		p = pose{b.previous.position.Lerp(p.position, w.fraction), b.previous.rotation.Slerp(p.rotation, w.fraction)}
	}
	b.shown = b.origin(p)
	if parent := w.objects[i].Parent(); parent == (madang.GameObject{}) && local.Scale.Y > 0 && local.Scale.Z > 0 {
		local.Position, local.Rotation = b.shown.position, b.shown.rotation
	} else if toParent := w.objects[i].ParentSpace().Inverse(); toParent != (vmath.Affine{}) {
		forward, up := b.shown.rotation.Rotate(vec{Z: vmath.Sign(local.Scale.Z)}), b.shown.rotation.Rotate(vec{Y: vmath.Sign(local.Scale.Y)})
		local.Position, local.Rotation = toParent.Point(b.shown.position), vmath.LookRotation(toParent.Direction(forward), toParent.Direction(up))
	}
}
