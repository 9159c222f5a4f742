package physics

import (
	"github.com/madang-engine/madang/internal/flat"
	"github.com/madang-engine/madang/vmath"
)

// The narrow phase brings the manifolds of the listed pairs up to date.
type narrowPhase struct {
	edges      []edge      // in step with the pairs
	colliding  []*collider // by worker
	firstPair  int
	collideJob func(worker, from, to int)
}

// edge is all that the serial parts of a step need of a pair, so that they run through little memory.
type edge struct {
	a, b      int32 // in World.awake; b is below 0 unless it is dynamic
	manifolds uint8
	news      news
	touching  bool
}

// The b of an edge or a link that the solver does not move.
const (
	still  = -1
	moving = -2 // kinematic
)

type news uint8

const (
	unlist  news = 1 << iota // it needs no further looks
	unpair                   // the fat boxes have parted
	rouse                    // a side is asleep, and must not be
	parting                  // it was touching, and has no manifold now
)

const (
	collideGrain = 128
	// calmTravel is a move in one step that is too short to be swept.
	calmTravel = 0.003
)

// collide looks at the pairs that have no edge yet, and keeps those that are still worth listing.
func (w *World) collide() {
	w.firstPair = len(w.edges)
	count, kept := len(w.pairs), w.firstPair
	w.edges = flat.Grow(w.edges, count)
	w.crew.Run(count-w.firstPair, collideGrain, w.collideJob)
	for i := w.firstPair; i < count; i++ {
		e, p := w.edges[i], w.pairs[i]
		if e.news != 0 && !w.actOn(p, &e) {
			continue
		}
		if w.edges[kept] = e; kept != i {
			w.pairs[kept] = p
		}
		kept++
	}
	w.pairs, w.edges = append(w.pairs[:kept], w.pairs[count:]...), w.edges[:kept] // with those that have woken
}

// actOn reports whether the pair stays listed.
func (w *World) actOn(p *pair, e *edge) bool {
	if e.news&rouse != 0 {
		w.wakeSides(p)
		e.a, e.b = p.a.body.index, p.b.body.place()
	}
	if e.news&parting != 0 {
		w.noteParting(p)
	}
	if e.news&unpair != 0 {
		w.unpair(p)
	}
	if p.a == nil {
		p.listed, w.freePairs = false, append(w.freePairs, p)
	} else if e.news&unlist != 0 && !p.a.body.awake && !p.b.body.awake {
		p.listed = false
	} else if e.news&unlist != 0 { // it has been woken meanwhile
		w.pairs = append(w.pairs, p)
		return false
	}
	return p.listed
}

// place returns what an edge calls b.
func (b *body) place() int32 {
	switch {
	case b.dynamic:
		return b.index
	case b.awake:
		return moving
	}
	return still
}

func (w *World) collideRange(worker, from, to int) {
	c, pairs, edges := w.colliding[worker], w.pairs[w.firstPair:][from:to], w.edges[w.firstPair:][from:to]
	for i, p := range pairs { // a loop with no branch, so that the processor fetches many pairs at once
		edges[i].manifolds, edges[i].touching = uint8(len(p.manifolds)), p.touching
	}
	for i, p := range pairs {
		if p.a == nil || !p.disturbed && !p.a.body.awake && !p.b.body.awake {
			edges[i] = edge{news: unlist}
			continue
		}
		touched := edges[i].manifolds > 0 || p.unknown
		a, b, news := p.a.body, p.b.body, p.update(c)
		touches := len(p.manifolds) > 0
		if (touched || touches) && (!a.awake || b.dynamic && !b.awake) {
			news |= rouse
		}
		if !touches && p.touching {
			news |= parting
		}
		edges[i] = edge{a.index, b.place(), uint8(len(p.manifolds)), news, p.touching}
	}
}

func (p *pair) update(c *collider) news {
	f, g := p.a, p.b
	if p.steady = p.reusable && !p.disturbed && f.body.steady && g.body.steady; p.steady {
		return 0
	}
	if p.disturbed {
		p.disturbed, p.reusable, p.unknown = false, false, false
		if !meet(f, g) {
			p.manifolds = p.manifolds[:0]
			return unpair
		}
	}
	if !overlap(&f.bounds, &g.bounds) {
		if p.manifolds, p.reusable = p.manifolds[:0], false; !overlap(&f.fat, &g.fat) {
			return unpair
		}
		return 0
	}
	a, b := f.body, g.body
	travel, swing := a.travel.Sub(b.travel), f.swing+g.swing
	offset, turn := b.basis.undo(a.position.Sub(b.position)), a.rotation.Mul(b.rotation.Inverse())
	thickness := min(f.thickness, g.thickness)
	calm := travel.Len() < calmTravel && swing < contactMargin/2
	if calm && p.reusable && offset.Distance(p.offset)+angleBetween(turn, p.turn)*f.sway < min(thickness/50, contactMargin/2) {
		return 0
	}
	if p.offset, p.turn, p.reusable = offset, turn, calm; calm {
		travel = vec{}
	}
	c.travel, c.margin, c.slop = travel, contactMargin+swing, min(thickness/20, 0.003)
	c.collide(f, g)
	c.keep(p)
	return 0
}

// overlap is Box.Overlaps without the copies.
func overlap(a, b *vmath.Box) bool {
	return a.Min.X <= b.Max.X && b.Min.X <= a.Max.X && a.Min.Z <= b.Max.Z && b.Min.Z <= a.Max.Z && a.Min.Y <= b.Max.Y && b.Min.Y <= a.Max.Y
}

// surface returns the friction and the bounce between two bodies, of which the second may be the ground.
func surface(a, b *body) (friction, bounce float32) {
	if friction = a.settings.friction(); b.node != nil {
		friction = vmath.Sqrt(friction * b.settings.friction())
	}
	return friction, max(a.settings.Bounce, b.settings.Bounce)
}
