package physics

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/vmath"
)

// link is a Joint in the simulation.
type link struct {
	world    *World
	joint    *Joint
	object   madang.GameObject
	settings Joint // as they were found sound
	queued   bool
	linked   bool
	gathered uint64 // the step that it last acted in, plus 1
	// carried is where its object was when it came with a rest pose, as a prefab's does. If the object is
	// put elsewhere before the first step, an anchor in the world goes with it.
	carried *vmath.Affine

	ends [2]end // its own, and the other
	edge edge
	rows

	position, force, torque float32
}

type end struct {
	node     *node // nil for the world
	anchor   vec   // in the space of the node's object
	rotation vmath.Quat

	// For this step. The frame is in the body's space, and has the joint's axis for its Z.
	body   *body
	frame  pose
	motion *motion
}

func (w *World) queue(j *Joint) {
	if !j.link.queued {
		j.link.queued, w.unlinked = true, append(w.unlinked, j)
	}
}

// relink is for a node that has gained or lost its body.
func (w *World) relink(n *node) {
	for _, l := range n.links {
		w.queue(l.joint)
	}
}

func (w *World) linkJoints() {
	for i := 0; i < len(w.unlinked); i++ {
		if j := w.unlinked[i]; j.link != nil && j.link.queued {
			w.link(j)
			j.link.queued = false
		}
	}
	w.unlinked = emptied(w.unlinked)
	w.nodes.Sync()
}

func (l *link) check() error {
	if other := l.joint.Other; other == l.object || other.Alive() && other.Scene() != l.world.scene {
		return fmt.Errorf("a joint's Other is %w: it must be another object of the same scene", ErrRange)
	}
	return l.joint.Validate()
}

func (w *World) link(j *Joint) {
	l := j.link
	j.Broken = j.Broken || j.Other != madang.GameObject{} && !j.Other.Alive()
	err := l.check()
	if err == nil && !j.Broken {
		l.findRest()
		err = l.check()
	}
	if err != nil {
		w.warn(l.object, err)
	}
	if err != nil || j.Broken {
		w.unlink(j)
		return
	}
	frame := vmath.LookRotation(cmp.Or(j.Axis.Mul(l.object.World().Decompose().Scale), vmath.Up), vmath.Up)
	anchor := j.Rest.Anchor
	if j.Kind == Distance {
		anchor = j.OtherAnchor
	}
	ends := [2]end{w.endAt(l.object, j.Anchor, frame), w.endAt(j.Other, anchor, frame.Mul(j.Rest.Rotation.Normalize()))}
	if ends[0].node != l.ends[0].node || ends[1].node != l.ends[1].node || j.Collide != l.settings.Collide || j.Kind != l.settings.Kind {
		w.unlink(j)
	}
	if l.ends, l.settings = ends, *j; !l.linked {
		l.linked, l.rows = true, rows{}
		for _, e := range l.ends {
			if e.node != nil {
				e.node.links = append(e.node.links, l)
				w.refilter(e.node)
			}
		}
	}
	if n := l.ends[0].node; l.gathered > 0 || n.body == nil || n.body.born != w.steps { // or else it may have been loaded asleep
		w.wakeEnds(l)
	}
}

func (l *link) findRest() {
	j := l.joint
	if j.Rest == (Rest{}) {
		j.SetRest()
	} else if now := l.object.World(); l.carried != nil && *l.carried != now && !j.Other.Alive() {
		move := l.carried.Inverse().Mul(now)
		j.Rest.Anchor, j.OtherAnchor = move.Point(j.Rest.Anchor), move.Point(j.OtherAnchor)
		j.Rest.Rotation = j.Rest.Rotation.Mul(move.Decompose().Rotation)
	}
	l.carried = nil
}

// endAt returns an end on an object, or on the body that the object is a part of.
func (w *World) endAt(o madang.GameObject, anchor vec, rotation vmath.Quat) end {
	if !o.Alive() {
		return end{anchor: anchor, rotation: rotation}
	}
	if n := w.owner(o).node; n != nil && n.object != o {
		anchor = n.object.World().Inverse().Point(o.World().Point(anchor))
		rotation, o = rotation.Mul(o.WorldRotation()).Mul(n.object.WorldRotation().Inverse()), n.object
	}
	n := w.find(o)
	if n == nil {
		n = w.note(o)
	}
	return end{node: n, anchor: anchor, rotation: rotation}
}

func (w *World) unlink(j *Joint) {
	l := j.link
	if !l.linked {
		return
	}
	l.linked = false
	w.wakeEnds(l)
	for _, e := range l.ends {
		if e.node != nil {
			e.node.links = slices.DeleteFunc(e.node.links, func(other *link) bool { return other == l })
			w.refilter(e.node)
		}
	}
}

// refilter has a node's body look again at what it collides with.
func (w *World) refilter(n *node) {
	if n.body == nil || !n.body.dynamic {
		return
	}
	for _, f := range n.body.fixtures {
		if f.id != 0 {
			w.reindex(f)
			w.disturb(f)
		}
	}
}

func (w *World) wakeEnds(l *link) {
	for _, e := range l.ends {
		if e.node != nil && e.node.body != nil && e.node.body.dynamic {
			e.node.body.rest = 0
			w.wake(e.node.body)
		}
	}
}

func (w *World) wakeLinked(n *node) {
	for _, l := range n.links {
		w.wakeEnds(l)
	}
}

// joined reports whether a joint keeps two nodes from colliding.
func joined(a, b *node) bool {
	if len(b.links) < len(a.links) {
		a, b = b, a
	}
	for _, l := range a.links {
		if !l.settings.Collide && (l.ends[0].node == b || l.ends[1].node == b) {
			return true
		}
	}
	return false
}

// gatherJoints lists the joints of an awake body for this step, and wakes their other ends.
func (w *World) gatherJoints(b *body) {
	for _, l := range b.node.links {
		own, other := &l.ends[0], &l.ends[1]
		if l.gathered == w.steps+1 || !l.object.Running(l.joint) || !w.findFrame(own) || !w.findFrame(other) ||
			own.body == other.body || !own.body.dynamic && !other.body.dynamic {
			continue
		}
		l.gathered, w.joints = w.steps+1, append(w.joints, l)
		for _, b := range [...]*body{own.body, other.body} {
			if b.dynamic {
				w.wake(b)
			}
		}
	}
}

// findFrame reports whether an end is in play.
func (w *World) findFrame(e *end) bool {
	e.body, e.frame = &w.ground, pose{e.anchor, e.rotation}
	switch {
	case e.node == nil:
	case e.node.body != nil && !e.node.body.settings.Disabled:
		e.body = e.node.body
		e.frame.position = e.anchor.Mul(e.body.scale).Sub(e.body.center)
		return e.body.inPlay
	case e.node.object.Active():
		space := e.node.object.World()
		e.frame = pose{space.Point(e.anchor), e.rotation.Mul(space.Decompose().Rotation)}
	default:
		return false
	}
	return e.frame.sound()
}

// places returns the link as an edge. An end that is not dynamic always gets a stand-in.
func (l *link) places() edge {
	a, b := l.ends[0].body, l.ends[1].body
	if !a.dynamic {
		a, b = b, a
	}
	if !b.dynamic {
		return edge{a: a.index, b: moving}
	}
	return edge{a: a.index, b: b.index}
}

// restless reports whether the link may move its bodies however slow they are: by a kinematic end, or
// by a motor that has not come to a stop.
func (l *link) restless() bool {
	j := &l.settings
	stopped := j.Min < j.Max && (j.Speed > 0 && l.position > j.Max-1e-3 || j.Speed < 0 && l.position < j.Min+1e-3)
	return j.Motor > 0 && j.Speed != 0 && !stopped || l.ends[0].body.place() == moving || l.ends[1].body.place() == moving
}
