package physics

import (
	"math"

	"github.com/madang-engine/madang/collide"
	"github.com/madang-engine/madang/vmath"
)

// motion is a body while a step is being solved. It fills three cache lines, and contacts use only the first.
type motion struct {
	velocity, spin vec
	moved, turned  vec // since the step began
	lightness      vec
	pressed        bool // deep into something that does not give

	// Its velocity before the constraints acted in this substep.
	coasting, coastingSpin vec
	// What forces add to the velocity in a substep, and what damping leaves of it.
	gain, spinGain vec
	keep, spinKeep float32

	rotation vmath.Quat
	agility  matrix
	_        [20]byte
}

func (g *group) load(from, to int) {
	for i, b := range g.movers[from:to] {
		m := &g.motions[from+i]
		*m = motion{}
		m.velocity, m.spin, m.rotation, m.keep, m.spinKeep = b.velocity, b.spin, b.rotation, 1, 1
		if b.dynamic {
			force := b.force
			if !b.settings.Weightless {
				force = force.Add(g.world.gravity.Scale(b.mass))
			}
			b.agilityInWorld(&m.agility)
			m.lightness, m.gain = b.lightness, limited(force.Mul(b.lightness).Scale(g.h), maxSpeed)
			m.spinGain = limited(m.agility.apply(b.torque.Scale(g.h)), maxSpin)
			m.keep, m.spinKeep = decay(b.settings.Damping*g.h), decay(b.settings.SpinDamping*g.h)
		}
		m.coast()
	}
}

func decay(exponent float32) float32 {
	if exponent == 0 {
		return 1
	}
	return float32(math.Exp(-float64(exponent)))
}

func (m *motion) coast() {
	m.velocity, m.spin = m.velocity.Scale(m.keep).Add(m.gain), m.spin.Scale(m.spinKeep).Add(m.spinGain)
	m.coasting, m.coastingSpin = m.velocity, m.spin
}

// accelerate begins a further substep. Every constraint starts it with the impulse that it ended the
// last with. Their sum on a body is just how much that substep changed its velocity, so none is visited.
func (g *group) accelerate(from, to int) {
	motions := g.motions[from:to]
	for i := range motions {
		m := &motions[i]
		reaction, spinReaction := m.velocity.Sub(m.coasting), m.spin.Sub(m.coastingSpin)
		m.coast()
		m.velocity, m.spin = m.velocity.Add(reaction), m.spin.Add(spinReaction)
	}
}

func (g *group) move(from, to int) {
	motions := g.motions[from:to]
	for i := range motions {
		m := &motions[i]
		turn := m.spin.Scale(g.h)
		m.moved, m.turned, m.rotation = m.moved.Add(m.velocity.Scale(g.h)), m.turned.Add(turn), turned(m.rotation, turn)
	}
}

func (g *group) unload(from, to int) {
	for i, b := range g.movers[from:to] {
		if !b.dynamic {
			continue
		}
		m := &g.motions[from+i]
		b.previous, b.force, b.torque = b.pose, vec{}, vec{}
		end := pose{b.position.Add(m.moved), m.rotation}
		if !end.sound() || !soundVec(m.velocity) || !soundVec(m.spin) { // only masses and forces far out of proportion come to this
			b.velocity, b.spin, b.crept = vec{}, vec{}, farthest
			continue
		}
		before, crept := b.basis, m.moved.Len()+m.turned.Len()*b.radius
		if b.steady {
			crept += b.crept
		}
		b.setPose(end)
		b.crept = crept
		if !b.even && b.settings.Locked&Turns == 0 {
			m.spin = b.tumble(m.spin, &before)
		}
		b.velocity, b.spin = shortened(m.velocity, maxSpeed), shortened(m.spin, maxSpin)
		if f := b.core; f != nil && (m.pressed || max(square(m.moved), 16*square(m.moved.Sub(b.travel))) > f.thickness*f.thickness) {
			g.world.keepOutOfWalls(f, &before)
		}
		if b.rest += g.world.dt; b.settings.NeverSleeps || b.velocity.Len()+b.spin.Len()*b.radius > restSpeed {
			b.rest = 0
		}
	}
}

// tumble returns the spin that keeps a body's angular momentum now that it has turned, and gains no energy.
func (b *body) tumble(spin vec, before *matrix) vec {
	momentum := before.apply(b.inertia.apply(before.undo(spin)))
	after := b.basis.apply(b.agility.apply(b.basis.undo(momentum)))
	if was, is := spin.Dot(momentum), after.Dot(momentum); is > was && was > 0 {
		return after.Scale(vmath.Sqrt(was / is))
	}
	return after
}

// keepOutOfWalls stops a body short of any wall that the middle of its core has crossed. Contacts are
// made for the way that it was going, so this is for one that was struck, spun or squeezed within the step.
func (w *World) keepOutOfWalls(f *fixture, before *matrix) {
	b := f.body
	ray := collide.Sphere(b.previous.position.Add(before.apply(f.heart)), 0)
	way := b.position.Add(b.basis.apply(f.heart)).Sub(ray.Center)
	length, direction, reach := way.Len(), way.Normalize(), vmath.Box{Min: ray.Center, Max: ray.Center}
	if length == 0 {
		return
	}
	stretch(&reach, way, f.thickness/4)
	free := length
	w.index.Within(reach, collide.Class{Layers: ^f.ignore, Kinds: solidKind}, func(id uint32) {
		if wall := w.fixtures[id]; !wall.body.awake && meet(f, wall) {
			if distance, c, hit := ray.Cast(direction, length+f.thickness/4, &wall.shape); hit {
				free = min(free, max(distance-f.thickness/4/max(-c.Normal.Dot(direction), 0.01), 0))
			}
		}
	})
	b.position, b.crept = b.position.Sub(direction.Scale(length-free)), b.crept+length-free
}
