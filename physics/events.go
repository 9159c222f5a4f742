package physics

import (
	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/vmath"
)

// Contact is a touch between two objects, as one of them sees it. Each is a body's object, or that of
// a collider with no body. A body with several colliders has a contact for each that touches.
type Contact struct {
	Object, Other madang.GameObject
	Point         vmath.Vec3
	Normal        vmath.Vec3 // out of Other
	Impulse       float32    // along Normal in the last step, in newton seconds
	Speed         float32    // at which they were closing as that step began
}

func (c Contact) reversed() Contact {
	c.Object, c.Other, c.Normal = c.Other, c.Object, c.Normal.Neg()
	return c
}

// The calls that a component on either object may have. They come at the end of a fixed step, and may change the scene.
type (
	// ContactListener is told when two things first press on each other.
	ContactListener interface {
		OnContact(o madang.GameObject, c Contact)
	}
	// ContactEndListener is told when they part. The other may have been destroyed.
	ContactEndListener interface {
		OnContactEnd(o, other madang.GameObject)
	}
	// SleepListener is told when its object's body falls asleep.
	SleepListener interface{ OnSleep(o madang.GameObject) }
	// BreakListener is told when a joint on its object breaks under its load.
	BreakListener interface {
		OnJointBreak(o madang.GameObject, j *Joint)
	}
)

type events struct {
	coming, last happenings

	contactListeners []ContactListener
	endListeners     []ContactEndListener
	sleepListeners   []SleepListener
	breakListeners   []BreakListener
}

type happenings struct {
	touched []Contact
	parted  [][2]madang.GameObject
	slept   []madang.GameObject
	broke   []*link
}

// Touched returns the contacts that began in the last step, each once. It is for a system that runs
// after the World in FixedTick, and is valid until the next step.
func (w *World) Touched() []Contact { return w.last.touched }

// Slept is Touched for the objects whose bodies fell asleep.
func (w *World) Slept() []madang.GameObject { return w.last.slept }

// Contacts appends what the body touches now, awake or not.
func (r Rigid) Contacts(contacts []Contact) []Contact {
	for _, f := range r.read().fixtures {
		for _, n := range f.neighbours {
			if p := n.pair; p.touching && p.a == f {
				contacts = append(contacts, p.contact())
			} else if p.touching {
				contacts = append(contacts, p.contact().reversed())
			}
		}
	}
	return contacts
}

// contact takes its place from the manifold that pressed hardest.
func (p *pair) contact() Contact {
	c, hardest := Contact{Object: p.a.holder().object, Other: p.b.holder().object}, &p.manifolds[0]
	for i := range p.manifolds {
		m := &p.manifolds[i]
		if c.Impulse += m.impulse; m.impulse > hardest.impulse {
			hardest = m
		}
	}
	c.Normal, c.Speed = p.b.body.basis.apply(hardest.normal), hardest.speed
	for i := range hardest.count {
		c.Point = c.Point.Add(p.pointOf(hardest, i))
	}
	c.Point = c.Point.Scale(1 / float32(hardest.count))
	return c
}

// pointOf returns where a point of a manifold is in the world.
func (p *pair) pointOf(m *manifold, i int32) vec {
	b := p.b.body
	return b.position.Add(b.basis.apply(m.points[i].onB.Add(m.normal.Scale(m.points[i].radiusB))))
}

func (w *World) noteTouches() {
	turn := 0
	for i, e := range w.edges {
		first := turn
		if turn += int(e.manifolds); !e.touching && w.solver.pressed(first, turn) {
			p := w.pairs[i]
			p.touching, w.coming.touched = true, append(w.coming.touched, p.contact())
		}
	}
}

func (w *World) noteParting(p *pair) {
	if p.touching {
		p.touching, w.coming.parted = false, append(w.coming.parted, [2]madang.GameObject{p.a.holder().object, p.b.holder().object})
	}
}

func (w *World) noteBreaks() {
	for _, l := range w.joints {
		if l.snapped {
			l.joint.Broken, w.coming.broke = true, append(w.coming.broke, l)
			w.unlink(l.joint)
		}
	}
}

func (w *World) announce() {
	old := &w.last
	w.last, w.coming = w.coming, happenings{old.touched[:0], old.parted[:0], old.slept[:0], emptied(old.broke)}
	for _, both := range w.last.parted {
		for i, o := range both {
			tell(&w.endListeners, o, func(l ContactEndListener) { l.OnContactEnd(o, both[1-i]) })
		}
	}
	for _, c := range w.last.touched {
		tell(&w.contactListeners, c.Object, func(l ContactListener) { l.OnContact(c.Object, c) })
		tell(&w.contactListeners, c.Other, func(l ContactListener) { l.OnContact(c.Other, c.reversed()) })
	}
	for _, broken := range w.last.broke {
		tell(&w.breakListeners, broken.object, func(l BreakListener) { l.OnJointBreak(broken.object, broken.joint) })
	}
	for _, o := range w.last.slept {
		tell(&w.sleepListeners, o, func(l SleepListener) { l.OnSleep(o) })
	}
}

func tell[L madang.Component](room *[]L, o madang.GameObject, call func(L)) {
	if !o.Alive() {
		return
	}
	*room = madang.GetAll(*room, o)
	for _, listener := range *room {
		if o.Running(listener) {
			call(listener)
		}
	}
	*room = emptied(*room)
}
