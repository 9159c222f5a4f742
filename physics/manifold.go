package physics

import (
	"github.com/madang-engine/madang/internal/flat"
	"github.com/madang-engine/madang/vmath"
)

const (
	maxPoints    = 4
	maxManifolds = 32 // of one pair
)

// manifold is up to four points at which two fixtures touch with one normal. It is in the spaces of
// their bodies, so it stays good for as long as those barely move against each other. It remembers
// its forces, which are the solver's first guess in the next step.
type manifold struct {
	normal vec // out of b, in its space
	count  int32

	friction, bounce float32

	slide vec // the force of friction, in the world
	twist float32

	impulse float32 // along the normal, in the last step
	speed   float32 // at which the sides were closing as that began
	points  [maxPoints]point
}

// point is on the core of each shape, a radius under its surface, so that it stays put as a ball rolls.
type point struct {
	onA, onB         vec
	radiusA, radiusB float32
	force            float32
}

// patch is a manifold in the making: any number of points, measured from the collider's origin.
type patch struct {
	normal vec
	points []point // whose force holds the gap
}

// addPoint takes where the cores of a and b are nearest, with a as it has been shifted.
func (c *collider) addPoint(normal, onA, onB vec) {
	var best *patch
	facing := float32(-2)
	for i := range c.patches {
		if dot := c.patches[i].normal.Dot(normal); dot > facing {
			best, facing = &c.patches[i], dot
		}
	}
	if count := len(c.patches); facing < 0.9999 && count < maxManifolds {
		c.patches = flat.Grow(c.patches, count+1)
		best = &c.patches[count]
		best.normal, best.points = normal, best.points[:0]
	} else if facing < 0.7 {
		return
	}
	onA = onA.Sub(c.shift)
	best.points = append(best.points, point{onA, onB, c.a.Radius, c.b.Radius, onA.Sub(onB).Dot(normal) - c.a.Radius - c.b.Radius})
}

// keep makes the patches a pair's manifolds, and hands each old force on to the nearest new point.
func (c *collider) keep(p *pair) {
	a, b := p.a.body, p.b.body
	c.old = append(c.old[:0], p.manifolds...)
	if p.manifolds = p.manifolds[:0]; len(c.patches) == 0 {
		return
	}
	if len(c.patches) > cap(p.manifolds) {
		p.manifolds = make([]manifold, max(2*len(c.patches), 6))
	}
	p.manifolds = p.manifolds[:len(c.patches)]
	toB := c.origin.Sub(b.position)
	for i := range c.patches {
		patch, m := &c.patches[i], &p.manifolds[i]
		points := patch.reduce(c.slop)
		m.friction, m.bounce = surface(a, b)
		m.normal, m.count, m.slide, m.twist, m.impulse = b.basis.undo(patch.normal), int32(len(points)), vec{}, 0, 0
		for j := range points {
			from := &points[j]
			m.points[j] = point{a.basis.undo(from.onA), b.basis.undo(from.onB.Add(toB)), from.radiusA, from.radiusB, 0}
		}
	}
	for i := range c.old {
		c.old[i].bequeath(p.manifolds)
	}
}

func (m *manifold) bequeath(heirs []manifold) {
	var heir *manifold
	facing := float32(0.9)
	for i := range heirs {
		if dot := heirs[i].normal.Dot(m.normal); dot > facing {
			heir, facing = &heirs[i], dot
		}
	}
	if heir == nil {
		return
	}
	heir.slide, heir.twist = heir.slide.Add(m.slide), heir.twist+m.twist
	for i := range m.points[:m.count] {
		nearest, least := 0, float32(farthest)
		for j := range heir.points[:heir.count] {
			if distance := square(heir.points[j].onA.Sub(m.points[i].onA)); distance < least {
				nearest, least = j, distance
			}
		}
		heir.points[nearest].force += m.points[i].force
	}
}

// reduce picks the points that hold up the widest area, beginning with a deep one on the rim. It
// drops those that add less than some width.
func (p *patch) reduce(width float32) []point {
	points := p.points
	if len(points) == 1 {
		return points
	}
	middle, deepest := vec{}, float32(farthest)
	for i := range points {
		middle, deepest = middle.Add(points[i].onA), min(deepest, points[i].force)
	}
	middle = middle.Scale(1 / float32(len(points)))
	kept := 0
	pick := func(least float32, score func(*point) float32) bool {
		best, most := -1, float32(-1)
		for i := kept; i < len(points); i++ {
			if s := score(&points[i]); s > least {
				if s /= points[i].force - deepest + width; s > most { // one that is in the air counts for less
					best, most = i, s
				}
			}
		}
		if best >= 0 {
			points[kept], points[best] = points[best], points[kept]
			kept++
		}
		return best >= 0
	}
	pick(0, func(q *point) float32 { return 1 + q.onA.Distance(middle) })
	first := points[0].onA
	if !pick(width, func(q *point) float32 { return q.onA.Sub(first).Cross(p.normal).Len() }) {
		return points[:kept]
	}
	second := points[1].onA
	side := second.Sub(first).Cross(p.normal).Normalize()
	if !pick(width, func(q *point) float32 { return vmath.Abs(q.onA.Sub(first).Dot(side)) }) {
		return points[:kept]
	}
	// The last lies farthest outside the triangle, by the area that it adds.
	third := points[2].onA
	up := p.normal.Scale(vmath.Sign(second.Sub(first).Cross(third.Sub(first)).Dot(p.normal)))
	u, v, w := second.Sub(first).Cross(up), third.Sub(second).Cross(up), first.Sub(third).Cross(up)
	pick(width*first.Distance(second), func(q *point) float32 {
		return max(q.onA.Sub(first).Dot(u), q.onA.Sub(second).Dot(v), q.onA.Sub(third).Dot(w))
	})
	return points[:kept]
}
