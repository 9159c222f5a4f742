package physics

import "github.com/madang-engine/madang/vmath"

// hardHit is a change of speed that no contact at rest makes.
const hardHit = 0.1

// contact is a manifold as the solver works on it. Each point keeps the sides apart, and friction acts
// once, in their middle: along two tangents, and against twisting.
type contact struct {
	manifold *manifold
	pair     *pair
	a, b     *motion
	goodFor  uint64  // the step in which it can be resumed, or 0
	h        float32 // the substep that its impulses are for

	normal  vec
	give    float32 // the change of speed along the normal for an impulse of 1, without turning
	count   uint8
	static  bool // b does not give, and other workers may be reading it
	resumed bool // from the last step

	friction, bounce float32
	total            float32 // of the impulses along the normal, over the substeps

	points [maxPoints]contactPoint

	twistA, twistB          vec
	twistMass, twistImpulse float32
	slideMass               float32
	slideImpulse            [2]float32
	tangents                [2]vec
	slide                   [2]lever
}

type contactPoint struct {
	lever
	mass, impulse float32
	gap, firstGap float32
	spread        float32 // how far it is from the middle
}

// lever is how a constraint's direction and the spin of its sides act on each other.
type lever struct {
	armA, armB   vec // the speed for a spin, by dot product
	turnA, turnB vec // the spin for an impulse of 1
}

// set returns the change of speed, by turning, for an impulse of 1.
func (l *lever) set(a, b *motion, armA, armB vec) float32 {
	l.armA, l.turnA = armA, a.agility.apply(armA)
	l.armB, l.turnB = armB, b.agility.apply(armB)
	return l.armA.Dot(l.turnA) + l.armB.Dot(l.turnB)
}

func (l *lever) speed(spinA, spinB vec) float32 { return l.armA.Dot(spinA) - l.armB.Dot(spinB) }

func inverse(x float32) float32 {
	if x > 1e-30 {
		return 1 / x
	}
	return 0
}

func (g *group) prepareContacts(from, to int) {
	contacts, sources := g.contacts[from:to], g.sources[from:to]
	step := g.world.steps
	// The pairs and their manifolds lie all over memory. Short loops let the processor fetch many at once.
	for i := range contacts {
		c, p := &contacts[i], g.world.pairs[sources[i].pair]
		m := &p.manifolds[sources[i].manifold]
		c.resumed = p.steady && c.manifold == m && c.goodFor == step && c.h == g.h
		c.pair, c.manifold = p, m
	}
	for i := range contacts {
		c := &contacts[i]
		m := c.manifold
		c.count, c.friction, c.bounce, m.speed = uint8(m.count), m.friction, m.bounce, 0
	}
	for i := range contacts {
		c := &contacts[i]
		c.a, c.b, c.total, c.goodFor, c.h = &g.motions[sources[i].a], &g.motions[sources[i].b], 0, step+1, g.h
		var gap float32
		if c.resumed {
			gap = c.resume()
		} else {
			gap = c.prepare(c.manifold, c.pair.a.body, c.pair.b.body, g.h)
		}
		if c.static && gap < -c.pair.a.thickness/4 {
			c.a.pressed = true
		}
		c.warm()
	}
}

// resume is prepare for a contact between steady bodies, which goes on from where the last step left it.
func (c *contact) resume() float32 {
	points, least := c.points[:c.count], float32(farthest)
	for i := range points {
		p := &points[i]
		if p.firstGap = p.gap; p.gap < least {
			least = p.gap
		}
	}
	return least
}

// prepare returns the least gap.
func (c *contact) prepare(m *manifold, a, b *body, h float32) float32 {
	c.normal, c.static = b.basis.apply(m.normal), !b.dynamic
	lightness, apart := c.a.lightness.Add(c.b.lightness), a.position.Sub(b.position)
	c.give = c.normal.Mul(c.normal).Dot(lightness)

	var onA, onB [maxPoints]vec
	points, least := c.points[:c.count], float32(farthest)
	for i := range points {
		p, from := &points[i], &m.points[i]
		onA[i] = a.basis.apply(from.onA).Sub(c.normal.Scale(from.radiusA))
		onB[i] = b.basis.apply(from.onB).Add(c.normal.Scale(from.radiusB))
		p.gap = onA[i].Sub(onB[i]).Add(apart).Dot(c.normal)
		p.firstGap, p.impulse, p.spread = p.gap, from.force*h, 0
		p.mass = inverse(c.give + p.set(c.a, c.b, onA[i].Cross(c.normal), onB[i].Cross(c.normal)))
		if p.gap < least {
			least = p.gap
		}
	}
	middleA, middleB := onA[0], onB[0]
	if c.twistMass, c.twistImpulse = 0, 0; len(points) > 1 {
		// Points that are still in the air count for little.
		var sum float32
		middleA, middleB = vec{}, vec{}
		for i := range points {
			height := points[i].gap - least + 0.003
			weight := 1 / (height * height)
			middleA, middleB, sum = middleA.Add(onA[i].Scale(weight)), middleB.Add(onB[i].Scale(weight)), sum+weight
		}
		middleA, middleB = middleA.Scale(1/sum), middleB.Scale(1/sum)
		for i := range points {
			points[i].spread = onA[i].Distance(middleA)
		}
		c.twistA, c.twistB = c.a.agility.apply(c.normal), c.b.agility.apply(c.normal)
		c.twistMass, c.twistImpulse = inverse(c.twistA.Add(c.twistB).Dot(c.normal)), m.twist*h
	}
	m.speed = b.velocity.Add(b.spin.Cross(middleB)).Sub(a.velocity).Sub(a.spin.Cross(middleA)).Dot(c.normal)

	// One mass for both tangents, as only then does sliding friction come out against the slide.
	c.tangents[0], c.tangents[1] = across(c.normal)
	var give float32
	for i, t := range &c.tangents {
		give = max(give, t.Mul(t).Dot(lightness)+c.slide[i].set(c.a, c.b, middleA.Cross(t), middleB.Cross(t)))
		c.slideImpulse[i] = m.slide.Dot(t) * h
	}
	c.slideMass = inverse(give + vmath.Abs(c.slide[0].armA.Dot(c.slide[1].turnA)+c.slide[0].armB.Dot(c.slide[1].turnB)))
	return least
}

// warm applies the impulses that are left from the last step.
func (c *contact) warm() {
	spinA, spinB, sum := c.a.spin, c.b.spin, float32(0)
	points := c.points[:c.count]
	for i := range points {
		p := &points[i]
		spinA, spinB, sum = spinA.Add(p.turnA.Scale(p.impulse)), spinB.Sub(p.turnB.Scale(p.impulse)), sum+p.impulse
	}
	if sum == 0 {
		c.slideImpulse, c.twistImpulse = [2]float32{}, 0
		return
	}
	if len(points) > 1 {
		spinA, spinB = spinA.Add(c.twistA.Scale(c.twistImpulse)), spinB.Sub(c.twistB.Scale(c.twistImpulse))
	}
	c.apply(c.normal.Scale(sum), spinA, spinB)
	c.applySlide(c.slideImpulse[0], c.slideImpulse[1], spinA, spinB)
}

// apply gives the sides an impulse and their new spins.
func (c *contact) apply(impulse, spinA, spinB vec) {
	a, b := c.a, c.b
	if a.velocity, a.spin = a.velocity.Add(impulse.Mul(a.lightness)), spinA; !c.static {
		b.velocity, b.spin = b.velocity.Sub(impulse.Mul(b.lightness)), spinB
	}
}

func (c *contact) applySlide(u, v float32, spinA, spinB vec) {
	a, b := c.a, c.b
	if a.spin = spinA.Add(c.slide[0].turnA.Scale(u).Add(c.slide[1].turnA.Scale(v))); !c.static {
		b.spin = spinB.Sub(c.slide[0].turnB.Scale(u).Add(c.slide[1].turnB.Scale(v)))
	}
	impulse := c.tangents[0].Scale(u).Add(c.tangents[1].Scale(v))
	if a.velocity = a.velocity.Add(impulse.Mul(a.lightness)); !c.static {
		b.velocity = b.velocity.Sub(impulse.Mul(b.lightness))
	}
}

func (g *group) pushContacts(from, to int) {
	contacts := g.contacts[from:to]
	for i := range contacts {
		if c := &contacts[i]; c.static {
			c.press(&g.static)
		} else {
			c.press(&g.contact)
		}
	}
}

func (g *group) relaxContacts(from, to int) {
	contacts := g.contacts[from:to]
	for i := range contacts {
		c := &contacts[i]
		c.measure()
		c.press(&g.rigid)
		c.rub()
	}
}

// measure brings the gaps up to date with how the sides have moved in this step.
func (c *contact) measure() {
	a, b, points := c.a, c.b, c.points[:c.count]
	opened, turnedA, turnedB := a.moved.Sub(b.moved).Dot(c.normal), a.turned, b.turned
	for i := range points {
		p := &points[i]
		p.gap = p.firstGap + opened + p.speed(turnedA, turnedB)
	}
}

// press keeps each point from closing by more than its gap, and pushes it out of an overlap.
// In a hard hit it goes round until the points agree, or a box that lands flat would hop and turn.
func (c *contact) press(s *softness) {
	for range 7 {
		if c.pressOnce(s) < hardHit || c.count == 1 {
			return
		}
	}
}

// pressOnce returns how much it has changed the speed at which the sides part.
func (c *contact) pressOnce(s *softness) float32 {
	spinA, spinB, points := c.a.spin, c.b.spin, c.points[:c.count]
	opening := c.a.velocity.Sub(c.b.velocity).Dot(c.normal)
	var sum float32
	for i := range points {
		p := &points[i]
		speed := opening + p.speed(spinA, spinB)
		var drop float32 // in its impulse
		if p.gap > 0 {
			drop = p.mass*speed + p.mass*(p.gap*s.perSecond)
		} else {
			bias := p.gap * s.rate
			if bias < s.leastBias {
				bias = s.leastBias
			}
			drop = p.mass*s.share*speed + (p.mass*bias + p.impulse*s.leak)
		}
		if drop > p.impulse {
			if drop = p.impulse; drop == 0 {
				continue
			}
		}
		spinA, sum, opening = spinA.Sub(p.turnA.Scale(drop)), sum-drop, opening-c.give*drop
		p.impulse -= drop
		spinB = spinB.Add(p.turnB.Scale(drop))
	}
	// This is apply, written out because the compiler does not inline it.
	a, b, impulse := c.a, c.b, c.normal.Scale(sum)
	a.spin = spinA
	if a.velocity = a.velocity.Add(impulse.Mul(a.lightness)); !c.static {
		b.spin = spinB
		b.velocity = b.velocity.Sub(impulse.Mul(b.lightness))
	}
	return vmath.Abs(sum) * c.give
}

// rub stops the sides from twisting and sliding, as far as the force between them allows.
func (c *contact) rub() {
	var load, leverage float32
	points := c.points[:c.count]
	for i := range points {
		load, leverage = load+points[i].impulse, leverage+points[i].impulse*points[i].spread
	}
	if c.total += load; load == 0 && c.slideImpulse == [2]float32{} && c.twistImpulse == 0 {
		return
	}
	spinA, spinB := c.a.spin, c.b.spin
	if len(points) > 1 {
		impulse, most := c.twistImpulse-c.twistMass*spinA.Sub(spinB).Dot(c.normal), c.friction*leverage
		if impulse > most {
			impulse = most
		} else if impulse < -most {
			impulse = -most
		}
		change := impulse - c.twistImpulse
		c.twistImpulse, spinA, spinB = impulse, spinA.Add(c.twistA.Scale(change)), spinB.Sub(c.twistB.Scale(change))
	}
	sliding := c.a.velocity.Sub(c.b.velocity)
	u := c.slideImpulse[0] - c.slideMass*(sliding.Dot(c.tangents[0])+c.slide[0].speed(spinA, spinB))
	v := c.slideImpulse[1] - c.slideMass*(sliding.Dot(c.tangents[1])+c.slide[1].speed(spinA, spinB))
	if most, length := c.friction*load, u*u+v*v; length > most*most {
		scale := most / vmath.Sqrt(length)
		u, v = u*scale, v*scale
	}
	c.applySlide(u-c.slideImpulse[0], v-c.slideImpulse[1], spinA, spinB)
	c.slideImpulse[0], c.slideImpulse[1] = u, v
}
