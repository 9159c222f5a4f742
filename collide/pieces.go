package collide

import (
	"math"

	"github.com/madang-engine/madang/vmath"
)

// region is where a query looks, in the world: within a radius of a box that moves along a direction.
// The query shortens the length as it finds things.
type region struct {
	core      vmath.Box
	radius    float32
	direction vmath.Vec3
	length    float32
	nearest   bool // the box stays still, and length takes the place of radius
}

// stop is the length of a region whose query has its answer.
const stop = -far

// region returns the region that a convex shape fills.
func (s *Shape) region() region {
	if s.Kind == RoundKind {
		return region{core: vmath.BoxAround(s.Center, s.Axes[1].Abs().Scale(s.Half[1])), radius: s.Radius}
	}
	return region{core: s.Bounds()}
}

// pieces visits the convex pieces of s that may reach into a region, roughly the nearest first.
// Every query on a shape that is not convex is a loop over these.
func (s *Shape) pieces(r *region, visit func(piece Shape, index uint32)) {
	s.parts(r, func(part Shape, index uint32) {
		if part.Convex() {
			visit(part, index)
			return
		}
		part.surface(r, func(a, b, c vmath.Vec3, at uint32) {
			if s.Kind == CompoundKind {
				at = index
			} else if m, ok := part.Geometry.(*Mesh); ok {
				at = m.triangles[at].index
			}
			visit(Shape{Kind: TriangleKind, Axes: [3]vmath.Vec3{part.toWorld(a), part.toWorld(b), part.toWorld(c)}}, at)
		})
	})
}

// surface visits the triangles of a mesh or a height field that may reach into a region. They are in
// its own space, and come with their place in its storage.
func (s *Shape) surface(r *region, visit func(a, b, c vmath.Vec3, at uint32)) {
	var p probe
	switch g := s.Geometry.(type) {
	case *Mesh:
		p.aim(r, s, g.Bounds(), 0)
		g.search(&p, r, visit)
	case *HeightField:
		p.aim(r, s, g.Bounds(), 0)
		g.search(&p, r, visit)
	}
}

// box is a least and a greatest corner, in a form that can be indexed.
type box [2][3]float32

var noBox = box{{far, far, far}, {-far, -far, -far}}

func boxOf(b vmath.Box) box { return box{parts(b.Min), parts(b.Max)} }

func (b *box) around(p, q, r vmath.Vec3) {
	b[0][0], b[0][1], b[0][2] = min(p.X, q.X, r.X), min(p.Y, q.Y, r.Y), min(p.Z, q.Z, r.Z)
	b[1][0], b[1][1], b[1][2] = -min(-p.X, -q.X, -r.X), -min(-p.Y, -q.Y, -r.Y), -min(-p.Z, -q.Z, -r.Z)
}

func (b *box) include(c *box) {
	b[0][0], b[0][1], b[0][2] = min(b[0][0], c[0][0]), min(b[0][1], c[0][1]), min(b[0][2], c[0][2])
	b[1][0], b[1][1], b[1][2] = max(b[1][0], c[1][0]), max(b[1][1], c[1][1]), max(b[1][2], c[1][2])
}

// probe is a region in the space of a geometry, where it rules boxes out. It errs only on the side of
// letting one in. Lengths stay those of the world.
type probe struct {
	length  float32
	nearest bool

	// A box around the whole region, and how it moves.
	lead, trail [3]float32 // its faces
	pace        [3]float32 // the length that it takes to move by 1
	side        [3]uint8   // of another box that it comes to first
	direction   [3]float32

	// The rounded corners, which on a fine mesh hold most of the triangles that the box meets.
	core, swept box
	metres      [3]float32 // at least, to a unit along each axis
	radius      float32
	extra       float32 // the part of radius that is not the region's own
}

// missed is where a probe enters a box that it does not reach.
const missed = math.MaxFloat32

// aim takes a region, grown by an extra radius, into the space of a shape that has some local bounds.
func (p *probe) aim(r *region, s *Shape, bounds vmath.Box, extra float32) {
	inverse := s.inverse()
	spread := matrix{inverse[0].abs(), inverse[1].abs(), inverse[2].abs()}
	low, high := wide(r.core.Min), wide(r.core.Max)
	middle, farthest := low.add(high).scale(0.5), wide(bounds.Min).abs().add(wide(bounds.Max).abs())
	x, y, z := wide(s.Axes[0]), wide(s.Axes[1]), wide(s.Axes[2])
	// Both this test and the placing of each corner are rounded.
	rounding := 4e-7 * (middle.len() + wide(s.Center).len() + x.abs().scale(farthest.x).add(y.abs().scale(farthest.y)).add(z.abs().scale(farthest.z)).len())
	center := parts(inverse.apply(middle.sub(wide(s.Center))).narrow())
	extent := parts(spread.apply(high.sub(middle).add(vec{rounding, rounding, rounding})).narrow())

	p.length, p.nearest, p.radius, p.extra = r.length, r.nearest, r.radius+extra, extra
	p.direction = parts(inverse.apply(wide(r.direction)).narrow())
	for i := range 3 {
		p.core[0][i], p.core[1][i] = center[i]-extent[i], center[i]+extent[i]
		reach := extent[i] + p.radius*float32(inverse[i].len())
		if p.pace[i] = paceOf(p.direction[i]); p.pace[i] < 0 {
			p.side[i], reach = 1, -reach
		}
		p.lead[i], p.trail[i] = center[i]+reach, center[i]-reach
	}
	if p.radius > 0 || p.nearest {
		// Two bounds on how much shear can shorten a vector: the first is exact without any.
		lengths := vec{x.len(), y.len(), z.len()}
		x, y, z = x.scale(1/lengths.x), y.scale(1/lengths.y), z.scale(1/lengths.z)
		volume := x.cross(y).dot(z)
		least := max(1-math.Abs(x.dot(y))-math.Abs(y.dot(z))-math.Abs(z.dot(x)), volume*volume/2.25)
		p.metres = parts(lengths.scale(0.99999 * math.Sqrt(least)).narrow())
		p.sweepCore()
	}
}

// paceOf returns the length in which one coordinate of a direction moves by 1.
func paceOf(step float32) float32 {
	if vmath.Abs(step) > 1/far {
		return 1 / step
	}
	return far
}

// follow catches up with a region that a query may have shortened.
func (p *probe) follow(r *region) {
	if r.length != p.length {
		p.length = r.length
		p.sweepCore()
	}
}

func (p *probe) sweepCore() {
	p.swept = p.core
	for i, step := range p.direction {
		p.swept[1-p.side[i]&1][i] += step * p.length
	}
}

// enter returns the length at which the probe first reaches a box, which is of no interest if it is
// more than the probe's own.
func (p *probe) enter(b *box) float32 {
	if p.nearest {
		return vmath.Sqrt(p.squareGap(b)) - p.extra
	}
	x, y, z := p.side[0]&1, p.side[1]&1, p.side[2]&1
	enter := -min(0, (p.lead[0]-b[x][0])*p.pace[0], (p.lead[1]-b[y][1])*p.pace[1], (p.lead[2]-b[z][2])*p.pace[2])
	leave := min(p.length, (b[1-x][0]-p.trail[0])*p.pace[0], (b[1-y][1]-p.trail[1])*p.pace[1], (b[1-z][2]-p.trail[2])*p.pace[2])
	if !(enter <= leave) || p.radius > 0 && p.squareGap(b) > p.radius*p.radius {
		return missed
	}
	return enter
}

func (p *probe) squareGap(b *box) float32 {
	x := min(0, p.swept[1][0]-b[0][0], b[1][0]-p.swept[0][0]) * p.metres[0]
	y := min(0, p.swept[1][1]-b[0][1], b[1][1]-p.swept[0][1]) * p.metres[1]
	z := min(0, p.swept[1][2]-b[0][2], b[1][2]-p.swept[0][2]) * p.metres[2]
	return x*x + y*y + z*z
}

// reaches reports whether the probe reaches the bounds of a triangle.
func (p *probe) reaches(a, b, c vmath.Vec3) bool {
	var bounds box
	bounds.around(a, b, c)
	return p.enter(&bounds) <= p.length
}
