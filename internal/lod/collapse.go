package lod

import (
	"math"
	"slices"

	"github.com/madang-engine/madang/vmath"
)

// How much each kind of change costs, beside moving the surface along its normal.
const (
	slideCost  = 0.001 // moving along the surface
	volumeCost = 4     // moving the mean of the triangles round an edge
	motionCost = 0.1   // moving differently in another pose

	// Moving an edge sideways costs as much as moving a strip this wide, over the square root of the model's area.
	borderCost = 0.01
	swatchCost = 0.003
	seamCost   = 0.0005

	// A point matters by the share of views that show it, and more for those with it on the outline.
	// One that none shows still matters, because the part that covers it can be hidden.
	hiddenCost  = 0.1
	outlineCost = 3
)

// A collapser removes triangles by merging the ends of edges, cheapest first.
type collapser struct {
	mesh   // the corners of a dead triangle are none
	source *source
	points []point
	next   []uint32 // by corner: the next at the same point
	queue  queue

	alive     int
	collapses uint32
	worst     float32 // the greatest mean squared error of a merged point

	weight, quartic float64 // the sums over all points of weight, and of that times the squared error squared

	ring []uint32 // the live corners at both ends of the edge in hand
}

type point struct {
	quadric quadric // of its place in bind space; gives the model-space error
	weight  float32 // the model-space area that it stands for
	cost    float32 // of the collapses that made it
	first   uint32  // corner
	valence uint32
	moved   uint32 // the collapse that last changed it
	queued  uint32 // the collapse that last queued an edge to it
}

func (p *point) quartic() float64 {
	if !(p.weight > 0) {
		return 0
	}
	return float64(p.cost) * float64(p.cost) / float64(p.weight)
}

func newCollapser(s *source, g *gallery) *collapser {
	c := &collapser{
		mesh: mesh{
			slices.Clone(s.positions), slices.Clone(s.skins), slices.Clone(s.origins), slices.Clone(s.pinned),
			slices.Clone(s.corners), s.sources,
		},
		source: s,
		points: make([]point, len(s.positions)),
		next:   make([]uint32, len(s.corners)),
		queue:  queue{entries: make([]candidate, 1, len(s.corners)+1)},
		alive:  s.triangleCount(),
	}
	for i := range c.points {
		c.points[i].first = none
	}
	for corner, i := range c.corners {
		p := &c.points[i]
		c.next[corner], p.first = p.first, uint32(corner)
		p.valence++
	}
	c.addQuadrics(g)
	for i, twin := range s.twin {
		if edge := uint32(i); edge < twin || s.twin[twin] != edge {
			c.enqueue(c.corners[edge], c.corners[nextCorner(edge)])
		}
	}
	return c
}

func (c *collapser) addQuadrics(g *gallery) {
	s := c.source
	size := vmath.Sqrt(s.area)
	for _, t := range s.sources {
		points := s.corners[3*t : 3*t+3]
		normal, frame := s.normals[t], s.frame(&s.skins[points[0]])
		area, bindArea := s.modelArea(&s.mesh, t), s.areaNormal(t).Len()/2
		if !(area > 0 && bindArea > 0) {
			continue
		}
		rise := frame.Determinant() * bindArea / area // in model space, for a unit along the normal
		var plane quadric
		plane.addPlane(normal, s.positions[points[0]], 0, area/3*rise*rise)
		for i, from := range points {
			c.points[from].quadric.add(&plane)
			c.points[from].weight += area / 3
			c.holdEdge(3*t+uint32(i), size)
		}
	}
	for i := range c.points {
		q := &c.points[i].quadric
		q.addPoint(c.positions[i], slideCost*q.trace())
		importance := hiddenCost + g.seen[i] + outlineCost*g.outlined[i]
		q.scale(float64(importance))
		c.points[i].weight *= importance
		c.weight += float64(c.points[i].weight)
	}
}

// holdEdge keeps an edge from sliding sideways if it is a border, a blade or a seam.
func (c *collapser) holdEdge(edge uint32, size float32) {
	s, twin := c.source, c.source.twin[edge]
	var cost float32
	switch {
	case twin == none:
		cost = borderCost
	case s.normals[edge/3].Dot(s.normals[twin/3]) < -0.5:
		cost = borderCost / 2 // the twin adds the other half
	case s.seams[edge]&chartSeam == 0:
		return
	case s.swatchOf(edge/3) != s.swatchOf(twin/3):
		cost = swatchCost
	default:
		cost = seamCost
	}
	from, to := s.corners[edge], s.corners[nextCorner(edge)]
	run, scale := s.positions[to].Sub(s.positions[from]), s.scale(&s.skins[from])
	area := run.Len() * scale * size * cost
	var q quadric
	q.addPlane(run.Cross(s.normals[edge/3]).Normalize(), s.positions[from], 0, area*scale*scale)
	for _, i := range [2]uint32{from, to} {
		c.points[i].quadric.add(&q)
		c.points[i].weight += area
	}
}

// enqueue prices an edge by its quadrics alone. The rest of the cost waits until it reaches the front.
func (c *collapser) enqueue(a, b uint32) {
	if c.pinned[b] { // a is the one that stays
		if a, b = b, a; c.pinned[b] {
			return
		}
	}
	q := c.points[a].quadric
	q.add(&c.points[b].quadric)
	_, cost := c.settle(a, &q)
	c.queue.push(candidate{a: a, b: b, stamp: c.collapses}, rankOf(cost))
}

// settle returns the best place that a point may take under a quadric, and its cost.
func (c *collapser) settle(point uint32, q *quadric) (vmath.Vec3, float32) {
	if c.pinned[point] {
		return c.positions[point], q.at(c.positions[point])
	}
	return q.minimum(c.positions[point])
}

// reduce collapses edges until at most count triangles are left, or none can go.
func (c *collapser) reduce(count int) draft {
	const mostValence = 48
	for c.alive > count {
		edge, r, ok := c.queue.pop()
		if !ok {
			break
		}
		a, b := &c.points[edge.a], &c.points[edge.b]
		if a.moved > edge.stamp || b.moved > edge.stamp || a.valence == 0 || b.valence == 0 {
			continue
		}
		if a.valence+b.valence > mostValence {
			c.queue.push(edge, r+doubling)
			continue
		}
		c.ring = c.appendCorners(c.appendCorners(c.ring[:0], edge.a), edge.b)
		position, cost := c.place(edge.a, edge.b)
		cost += c.gapCost(edge.a, edge.b, position)
		if due := rankOf(cost); due > r+1 {
			c.queue.push(edge, due)
		} else if r < due+4*doubling && c.folds(edge.a, edge.b, position) {
			c.queue.push(edge, r+doubling)
		} else {
			c.collapse(edge.a, edge.b, position, cost)
		}
	}
	return draft{c.snapshot(), c.deviation()}
}

// appendCorners appends the live corners at a point, and unlinks the dead.
func (c *collapser) appendCorners(ring []uint32, point uint32) []uint32 {
	for link := &c.points[point].first; *link != none; {
		if corner := *link; c.corners[corner] == none {
			*link = c.next[corner]
		} else {
			ring = append(ring, corner)
			link = &c.next[corner]
		}
	}
	return ring
}

// place finds where a and b should merge: near the planes they stand for, and keeping the volume.
func (c *collapser) place(a, b uint32) (position vmath.Vec3, cost float32) {
	origin := c.positions[a]
	var gradient vmath.Vec3
	var offset, area float32
	for _, corner := range c.ring {
		at, u, v := c.corners[corner], c.corners[nextCorner(corner)], c.corners[previousCorner(corner)]
		if at == b && (u == a || v == a) {
			continue // counted at a
		}
		p := c.positions[at]
		normal := c.positions[u].Sub(p).Cross(c.positions[v].Sub(p))
		gradient, offset, area = gradient.Add(normal), offset+normal.Dot(p.Sub(origin)), area+normal.Len()
	}
	q := c.points[a].quadric
	q.add(&c.points[b].quadric)
	if area > 0 {
		q.addPlane(gradient.Scale(1/area), origin, offset/area, volumeCost*q.trace())
	}
	return c.settle(a, &q)
}

// gapCost prices merging points that differ in colour, or in how joints or morph targets move them.
func (c *collapser) gapCost(a, b uint32, position vmath.Vec3) float32 {
	s := c.source
	gap := s.skinGap(position, &c.skins[a], &c.skins[b])
	if from, to := c.origins[a], c.origins[b]; s.partOf[from/3] == s.partOf[to/3] {
		if colors := s.part(from / 3).Colors; colors != nil {
			c0, c1, scale := colors[s.vertices[from]], colors[s.vertices[to]], s.scale(&c.skins[a])
			change := vmath.V4(c0.R-c1.R, c0.G-c1.G, c0.B-c1.B, c0.A-c1.A)
			gap = max(gap, min(change.Dot(change), 1)*squaredDistance(c.positions[a], c.positions[b])*scale*scale)
		}
		for _, target := range s.part(from / 3).Targets {
			if deltas := target.Positions; len(deltas) > 0 {
				delta := s.frame(&c.skins[a]).Direction(deltas[s.vertices[from]].Sub(deltas[s.vertices[to]]))
				gap = max(gap, delta.Dot(delta))
			}
		}
	}
	wa, wb := c.points[a].weight, c.points[b].weight
	if !(gap > 0 && wa+wb > 0) {
		return 0
	}
	return motionCost * gap * wa / (wa + wb) * wb
}

// folds reports whether the collapse would turn a triangle over.
func (c *collapser) folds(a, b uint32, position vmath.Vec3) bool {
	for _, corner := range c.ring {
		u, v := c.corners[nextCorner(corner)], c.corners[previousCorner(corner)]
		if u == a || u == b || v == a || v == b {
			continue
		}
		base := c.positions[u]
		edge := c.positions[v].Sub(base)
		before, after := edge.Cross(c.positions[c.corners[corner]].Sub(base)), edge.Cross(position.Sub(base))
		if before.Dot(after) < 0.1*before.Len()*after.Len() {
			return true
		}
	}
	return false
}

// collapse merges b into a.
func (c *collapser) collapse(a, b uint32, position vmath.Vec3, cost float32) {
	c.collapses++
	t := along(position, c.positions[a], c.positions[b])
	if c.skins[a] != c.skins[b] {
		c.skins[a] = mixInfluences(&c.skins[a], &c.skins[b], t)
	}
	if t > 0.5 {
		c.origins[a] = c.origins[b]
	}
	c.positions[a] = position
	kept, gone := &c.points[a], &c.points[b]
	c.quartic -= kept.quartic() + gone.quartic()
	kept.quadric.add(&gone.quadric)
	kept.weight += gone.weight
	kept.cost = cost
	c.quartic += kept.quartic()
	kept.moved, gone.moved = c.collapses, c.collapses
	if kept.weight > 0 {
		c.worst = max(c.worst, cost/kept.weight)
	}

	kept.first, kept.valence = none, kept.valence+gone.valence
	for _, corner := range c.ring {
		if c.corners[corner] == b {
			c.corners[corner] = a
			if c.corners[nextCorner(corner)] == a || c.corners[previousCorner(corner)] == a {
				c.remove(corner / 3)
			}
		}
	}
	for _, corner := range c.ring {
		if c.corners[corner] == none {
			continue
		}
		c.next[corner], kept.first = kept.first, corner
		for _, neighbor := range [2]uint32{c.corners[nextCorner(corner)], c.corners[previousCorner(corner)]} {
			if p := &c.points[neighbor]; p.queued != c.collapses {
				p.queued = c.collapses
				c.enqueue(a, neighbor)
			}
		}
	}
}

func (c *collapser) remove(t uint32) {
	for corner := 3 * t; corner < 3*t+3; corner++ {
		c.points[c.corners[corner]].valence--
		c.corners[corner] = none
	}
	c.alive--
}

// A draft is the shape of a level.
type draft struct {
	*mesh
	deviation float32 // in model space
}

// deviation lies between the mean and the greatest distance from the source: it is twice the
// fourth-power mean, unless one small feature has suffered much more.
func (c *collapser) deviation() float32 {
	mean := math.Sqrt(math.Sqrt(max(c.quartic, 0) / max(c.weight, 1e-60)))
	return max(2*float32(mean), vmath.Sqrt(c.worst)/3)
}

// snapshot copies the live triangles.
func (c *collapser) snapshot() *mesh {
	m := &mesh{corners: make([]uint32, 0, 3*c.alive), sources: make([]uint32, 0, c.alive)}
	for _, t := range c.sources {
		if c.corners[3*t] != none {
			m.corners = append(m.corners, c.corners[3*t:3*t+3]...)
			m.sources = append(m.sources, t)
		}
	}
	c.sources = slices.Clone(m.sources)
	used := renumber(m.corners, len(c.positions))
	m.positions, m.origins = gather(c.positions, used), gather(c.origins, used)
	m.skins, m.pinned = gather(c.skins, used), gather(c.pinned, used)
	return m
}
