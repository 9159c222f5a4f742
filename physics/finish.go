package physics

import "github.com/madang-engine/madang/vmath"

const (
	// bounceSpeed is the least that a hit needs to bounce, so that a ball comes to rest.
	bounceSpeed = 1
	// rollingShare is the part of its friction that slows what rolls, for the same reason.
	rollingShare = 0.01
)

// finishContacts leaves the forces for the next step, and adds what acts once in a step: bounce, and the drag on rolling.
func (g *group) finishContacts(from, to int) {
	contacts, pushed, perSecond := g.contacts[from:to], g.pushed[from:to], 1/g.h
	for i := range contacts {
		c, m := &contacts[i], contacts[i].manifold
		pushed[i] = c.total > 0
		if radius := m.points[0].radiusA + m.points[0].radiusB; radius > 0 && pushed[i] {
			c.slowRolling(radius)
		}
		if c.bounce > 0 || !sound(c.total) { // which spoils its gaps
			c.goodFor = 0
		}
		if c.bounce > 0 && pushed[i] && g.bounce(c) || !sound(c.total) {
			c.slideImpulse, c.twistImpulse = [2]float32{}, 0
			for j := range c.points {
				c.points[j].impulse = 0
			}
		}
		for j := range m.points[:c.count] {
			m.points[j].force = c.points[j].impulse * perSecond
		}
		m.slide = c.tangents[0].Scale(c.slideImpulse[0] * perSecond).Add(c.tangents[1].Scale(c.slideImpulse[1] * perSecond))
		m.twist, m.impulse = c.twistImpulse*perSecond, c.total
	}
}

// bounce has the points that have hit part again, and reports whether there were any.
func (g *group) bounce(c *contact) (bounced bool) {
	a, b, points := c.pair.a.body, c.pair.b.body, c.points[:c.count]
	opening, pull := a.velocity.Sub(b.velocity).Dot(c.normal), c.b.gain.Sub(c.a.gain).Dot(c.normal)/g.h
	for i := range points {
		p := &points[i]
		closing := -opening - p.speed(a.spin, b.spin)
		if closing > bounceSpeed && p.gap < contactMargin/4 {
			// It went on gathering speed over the gap. The springs below take a gap for the speed to part at.
			p.gap, bounced = -c.bounce*vmath.Sqrt(max(closing*closing+2*pull*p.firstGap, 0)), true
		} else {
			p.gap = max(p.gap, 0)
		}
		c.total -= p.impulse
	}
	for pass := 0; bounced && pass < len(points)*len(points); pass++ { // until several points agree
		c.pressOnce(&softness{perSecond: 1 / g.h, rate: 1, leastBias: -maxSpeed, share: 1})
	}
	for i := range points {
		c.total += points[i].impulse
	}
	return bounced
}

// slowRolling resists the spin of round sides against each other.
func (c *contact) slowRolling(radius float32) {
	a, b := c.a, c.b
	rolling := a.spin.Sub(b.spin)
	speed, axis := rolling.Len(), rolling.Normalize()
	turnA, turnB := a.agility.apply(axis), b.agility.apply(axis)
	impulse := min(rollingShare*c.friction*radius*c.total, speed*inverse(turnA.Add(turnB).Dot(axis)))
	c.apply(vec{}, a.spin.Sub(turnA.Scale(impulse)), b.spin.Add(turnB.Scale(impulse)))
}
