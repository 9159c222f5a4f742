package ground

import (
	"math/bits"

	"github.com/madang-engine/madang/nav/internal/planar"
	"github.com/madang-engine/madang/vmath"
)

// Spot is a place on the ground. It is valid until the next Install.
type Spot struct {
	planar.V
	cell  Coord
	Tile  *Tile
	Patch uint16
}

// On returns the spot's patch.
func (s *Spot) On() *Patch { return &s.Tile.Patches[s.Patch] }

// Y returns the height of the ground.
func (s *Spot) Y() float32 { return s.Tile.height(s.On(), bitOf(s.cell)) }

// Point returns the spot in space.
func (s *Spot) Point() vmath.Vec3 { return s.At(s.Y()) }

// SamePatch reports whether two spots are on one patch.
func (s *Spot) SamePatch(other *Spot) bool { return s.Tile == other.Tile && s.Patch == other.Patch }

// Locate finds the spot that is at a point, or about a step above or below it.
func (g *Ground) Locate(s *Spot, p vmath.Vec3) bool {
	s.V = planar.Of(p)
	return g.enter(s, g.cellOf(s.V), p.Y)
}

// Touch reads some of what Locate would at a point, for the sake of the cache.
func (g *Ground) Touch(p planar.V) uint64 {
	cell := g.cellOf(p)
	if t := g.Tile(Coord{cell.X >> 6, cell.Z >> 6}); t != nil {
		if i := int(t.first[blockOf(cell)]); i < len(t.Patches) {
			return t.Patches[i].Cells + uint64(t.Patches[i].uneven)
		}
	}
	return 0
}

func (g *Ground) enter(s *Spot, cell Coord, y float32) bool {
	t := g.Tile(Coord{cell.X >> 6, cell.Z >> 6})
	if t == nil {
		return false
	}
	patch := t.find(cell, y, g.rise+g.Cell)
	if patch >= 0 {
		s.cell, s.Tile, s.Patch = cell, t, uint16(patch)
	}
	return patch >= 0
}

// Walk moves a spot straight towards a point, and reports whether it got there. If not, it stops in
// the last cell before the ground ends.
func (g *Ground) Walk(s *Spot, to planar.V) bool { return g.WalkWithin(s, to, endless) }

// WalkWithin is Walk that also stops before ground that is dearer than a cost.
func (g *Ground) WalkWithin(s *Spot, to planar.V, cost float32) bool {
	end, cells := g.cellOf(to), s.On().Cells
	if cells == wholeBlock && sameBlock(end, s.cell) {
		s.V, s.cell = to, end
		return true
	}
	// Each axis has the share of the way at which its next cell begins.
	from, way := s.Scale(g.perMetre), to.Sub(s.V).Scale(g.perMetre)
	stepX, nextX, strideX := crossings(from.X, way.X, s.cell.X, end.X)
	stepZ, nextZ, strideZ := crossings(from.Z, way.Z, s.cell.Z, end.Z)
	for start := s.cell; s.cell != end; {
		cell := s.cell
		if cell.Z == end.Z || cell.X != end.X && nextX < nextZ {
			cell.X, nextX = cell.X+stepX, nextX+strideX
		} else {
			cell.Z, nextZ = cell.Z+stepZ, nextZ+strideZ
		}
		if sameBlock(cell, s.cell) {
			if cells>>bitOf(cell)&1 != 0 {
				s.cell = cell
				continue
			}
		} else if next := *s; g.enter(&next, cell, s.Y()) && next.On().Cost <= cost {
			*s, cells = next, next.On().Cells
			continue
		}
		if s.cell != start {
			s.V = g.centerOf(s.cell)
		}
		return false
	}
	s.V = to
	return true
}

func sameBlock(a, b Coord) bool { return ((a.X^b.X)|(a.Z^b.Z))>>3 == 0 }

func crossings(from, way float32, cell, end int32) (step int32, next, stride float32) {
	if stride = 1 / planar.Max(planar.Abs(way), 1e-9); end > cell {
		return 1, planar.Mul(float32(cell+1)-from, stride), stride
	}
	return -1, planar.Mul(from-float32(cell), stride), stride
}

// Sees reports whether a straight walk over ground no dearer than a cost leads from a spot to a point on the ground.
func (g *Ground) Sees(from Spot, to vmath.Vec3, cost float32) bool {
	return g.WalkWithin(&from, planar.Of(to), cost) && planar.Abs(from.Y()-to.Y) < g.Height/2
}

// veers are ever wider turns to the right, each as long as a slide along a wall at that angle is.
var veers = [...]planar.V{{X: 0.32, Z: 0.88}, {X: 0.49, Z: 0.59}, {X: 0.43, Z: 0.25}, {X: 0.25, Z: 0.04}}

// Slide moves a spot by an offset, or along the wall that is in the way. It reports whether none was.
func (g *Ground) Slide(s *Spot, offset planar.V) bool {
	start := *s
	if g.Walk(s, start.Add(offset)) {
		return true
	} else if s.Sub(start.V).Len() > 2*g.Cell { // it slides from the wall on, in the next step
		return false
	}
	offset = offset.Limit(4 * g.Cell)
	// Looking past the next few cells finds the run of a wall rather than that of its jagged edge.
	for _, ahead := range [...]float32{3 * g.Cell, 0} {
		for _, veer := range veers {
			for range 2 {
				step := veer.Turn(offset)
				*s, veer.X = start, -veer.X
				if probe := start; g.Walk(&probe, start.Add(step.Unit().Scale(ahead))) && g.Walk(s, start.Add(step)) {
					return false
				}
			}
		}
	}
	*s = start
	return false
}

// Leave returns a point just outside a spot's patch by one of its edges, or one on the way there.
// A straight walk leads to it.
func (g *Ground) Leave(s *Spot, e Edge) planar.V {
	gate := e.Gate
	for range 2 { // keep off the posts
		if inner := gate & (gate<<1 | 1) & (gate>>1 | 0x80); inner != 0 {
			gate = inner
		}
	}
	var cells uint64
	for ; gate != 0; gate &= gate - 1 {
		cells |= 1 << rimBit(e.Side, bits.TrailingZeros8(gate))
	}
	return g.thread(s, cells, e.Side.Outward().Scale(g.Cell))
}

// Approach returns a point of a spot's own patch, or one on the way there. A straight walk leads to it.
func (g *Ground) Approach(s *Spot, to planar.V) planar.V {
	if probe := *s; g.Walk(&probe, to) {
		return to
	}
	return g.thread(s, 1<<bitOf(g.cellOf(to)), planar.V{})
}

// thread finds the shortest way within a patch to any of some cells and then on by an offset, and
// returns the last point of it that is in sight.
func (g *Ground) thread(s *Spot, cells uint64, beyond planar.V) planar.V {
	p, at := s.On(), uint64(1)<<bitOf(s.cell)
	var rings [blockCells * blockCells]uint64
	count := 0
	for ; cells&at == 0; count++ {
		if count == len(rings) {
			return s.V
		}
		rings[count], cells = cells, spread(cells)&p.Cells
	}
	center := func(cell uint64) planar.V { return g.centerOf(s.Tile.cellAt(p, bits.TrailingZeros64(cell))) }
	for i := count - 1; i >= 0; i-- {
		at = spread(at) & rings[i]
		at &= -at
		rings[i] = at
	}
	if probe, last := *s, center(at).Add(beyond); g.Walk(&probe, last) || count == 0 {
		return last
	}
	for _, cell := range rings[:count-1] {
		if probe := *s; g.Walk(&probe, center(cell)) {
			return probe.V
		}
	}
	return center(rings[count-1])
}
