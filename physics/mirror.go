package physics

import (
	"slices"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/vmath"
)

// node is what the World knows of an object. This file keeps that true as the scene changes.
type node struct {
	object  madang.GameObject
	body    *body
	fixture *fixture
	links   []*link // at either end
	solid   bool    // it has a collider that is in play and is no trigger
	altered bool    // more than its place may have changed
}

func (w *World) find(o madang.GameObject) *node {
	if n := w.nodes.Get(o); n != nil {
		return *n
	}
	return nil
}

// note returns an object's node, and has the mirror look at it.
func (w *World) note(o madang.GameObject) *node {
	n := w.find(o)
	if n == nil {
		n = &node{object: o}
	}
	w.nodes.Set(o, n)
	return n
}

func (w *World) alter(o madang.GameObject) { w.note(o).altered = true }

// alterTree is for a change in which body the colliders at and under an object belong to.
func (w *World) alterTree(top madang.GameObject) {
	w.eachUnder(top, func(o madang.GameObject) {
		if w.find(o) != nil {
			w.alter(o)
		}
	})
}

func (w *World) eachUnder(top madang.GameObject, visit func(madang.GameObject)) {
	w.walk = append(w.walk[:0], top)
	for i := 0; i < len(w.walk); i++ {
		visit(w.walk[i])
		w.walk = w.walk[i].Children(w.walk)
	}
}

// owner returns the nearest body at or above an object that is not disabled, or else the ground.
func (w *World) owner(o madang.GameObject) *body {
	for ; o.Alive(); o = o.Parent() {
		if n := w.find(o); n != nil && n.body != nil && !n.body.settings.Disabled {
			return n.body
		}
	}
	return &w.ground
}

func (w *World) setBody(o madang.GameObject, settings *Body) {
	w.watchColliders()
	n := w.note(o)
	if n.body == nil {
		n.body = &body{node: n}
		n.body.setPose(poseOf(vmath.NoTransform))
	}
	b := n.body
	if b.settings.Kinematic != settings.Kinematic {
		w.takeOut(b)
	}
	b.settings, b.logged, b.lead, b.rest = *settings, nil, lead{}, 0
	if settings.Validate() == nil {
		b.setVelocity(settings.Velocity, settings.Spin)
	}
	w.alterTree(o)
	w.relink(n)
}

func (w *World) removeBody(o madang.GameObject) {
	n := w.find(o)
	w.takeOut(n.body)
	n.body = nil
	w.alterTree(o)
	w.relink(n)
}

func (w *World) mirror(changes *madang.Changes[*node]) {
	for _, row := range changes.Destroyed {
		w.forget(row.Value)
	}
	for _, objects := range [...][]madang.GameObject{changes.Activated, changes.Altered} {
		for _, o := range objects {
			n := w.find(o)
			n.altered = true
			w.review(n)
		}
	}
	for _, o := range changes.Moved {
		n := w.find(o)
		if b := n.body; !w.showingAwake || b == nil || !b.awake || !b.dynamic { // or else it is the World's own doing
			w.review(n)
		}
	}
	for _, b := range w.stale {
		w.build(b)
	}
	w.stale = emptied(w.stale)
}

func (w *World) forget(n *node) {
	w.removeFixture(n)
	if n.body != nil {
		w.takeOut(n.body)
		n.body = nil
	}
	for len(n.links) > 0 {
		joint := n.links[0].joint
		joint.Broken = true
		w.unlink(joint)
	}
}

func (w *World) review(n *node) {
	if b := n.body; b != nil {
		if b.inPlay {
			w.follow(b)
		}
		if n.altered || !b.inPlay {
			w.spoil(b)
		}
	}
	if n.altered || n.body == nil || !n.body.inPlay {
		w.wakeLinked(n)
	}
	if n.altered {
		c, has := n.object.Collider()
		n.solid = has && !c.Trigger && !c.Disabled && n.object.Active()
		if !n.solid {
			w.removeFixture(n)
		}
	}
	if n.solid {
		w.reviewFixture(n)
	}
	n.altered = false
}

func (w *World) reviewFixture(n *node) {
	f := n.fixture
	if f != nil && !n.altered && f.body != &w.ground && (f.body == n.body || w.showing) {
		return
	}
	owner := w.owner(n.object)
	if f == nil || f.body != owner {
		w.removeFixture(n)
		f = &fixture{body: owner, node: n}
		if n.fixture, n.altered = f, true; owner != &w.ground {
			owner.fixtures = append(owner.fixtures, f)
		}
	}
	if n.altered {
		c, _ := n.object.Collider()
		f.layer, f.ignore, f.pushable = uint32(n.object.Layer().Mask()), uint32(c.Ignore), false
	}
	if owner == &w.ground {
		w.placeStatic(f)
	} else if n.altered || !f.inPlace() {
		w.spoil(owner)
	}
}

func (w *World) removeFixture(n *node) {
	f := n.fixture
	if f == nil {
		return
	}
	w.unindex(f)
	if n.fixture = nil; f.body != &w.ground {
		f.body.fixtures = slices.DeleteFunc(f.body.fixtures, func(other *fixture) bool { return other == f })
		w.spoil(f.body)
	}
}

func (w *World) placeStatic(f *fixture) {
	shape, err := w.colliders.Shape(f.node.object, f.node.object.World())
	bounds := shape.Bounds()
	if err != nil || !soundVec(bounds.Min) || !soundVec(bounds.Max) {
		w.unindex(f)
		return
	}
	if f.id != 0 && !f.node.altered && shape == f.shape {
		return
	}
	f.shape, f.bounds, f.fat, f.thickness = shape, bounds, bounds, farthest
	w.reindex(f)
	w.disturb(f)
}

// follow takes up what the game has done to a body's object.
func (w *World) follow(b *body) {
	t := b.node.object.World().Decompose()
	now := poseOf(t)
	if !now.sound() || !near(t.Scale, b.scale) || w.depthOf(b) != b.depth {
		w.spoil(b)
	}
	moved, turned := !near(now.position, b.shown.position), !(angleBetween(now.rotation, b.shown.rotation) < 1e-5)
	switch {
	case !now.sound() || !moved && !turned:
	case w.showing && (b.dynamic || b.propelled()):
		w.stray(b)
	case !b.dynamic && !b.propelled() && b.born != w.steps:
		w.leadTo(b, now)
	default:
		origin := b.origin(b.pose)
		if moved {
			origin.position = now.position
		}
		if turned {
			origin.rotation = now.rotation
		}
		b.shown = now
		b.jump(origin)
		if b.born == w.steps && !b.awake { // it is still being set up
			w.spoil(b)
		} else {
			b.rest = 0
			w.wake(b)
		}
	}
}

// near reports whether two vectors differ by no more than rounding.
func near(a, b vec) bool { return square(a.Sub(b)) <= 1e-11+1e-12*square(b) }

func (w *World) depthOf(b *body) (depth int) {
	for b = w.owner(b.node.object.Parent()); b != &w.ground; b = w.owner(b.node.object.Parent()) {
		depth++
	}
	return depth
}
