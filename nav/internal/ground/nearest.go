package ground

import (
	"math/bits"
	"math/rand/v2"

	"github.com/madang-engine/madang/nav/internal/planar"
	"github.com/madang-engine/madang/vmath"
)

// Nearest returns the spot nearest to a point, within a distance.
func (g *Ground) Nearest(p vmath.Vec3, distance float32) (best Spot, found bool) {
	if g.Locate(&best, p) && planar.Abs(best.Y()-p.Y) <= distance {
		return best, true
	}
	// Most answers are close by, and so the search widens only as it must.
	for reach := planar.Min(distance, g.BlockSize()); ; reach = planar.Min(4*reach, distance) {
		if best, found = g.nearestWithin(p, reach); found || !(reach < distance) {
			return best, found
		}
	}
}

func (g *Ground) nearestWithin(point vmath.Vec3, distance float32) (best Spot, found bool) {
	flat, own := planar.Of(point), g.cellOf(planar.Of(point))
	for c := range g.Around(point, distance).All {
		t := g.Tile(c)
		if t == nil {
			continue
		}
		for i := range t.Patches {
			p := &t.Patches[i]
			if g.centerOf(t.cellAt(p, 4<<3|4)).Sub(flat).Len() > distance+g.BlockSize() {
				continue
			}
			for rest := p.Cells; rest != 0; rest &= rest - 1 {
				bit := bits.TrailingZeros64(rest)
				s := Spot{flat, t.cellAt(p, bit), t, uint16(i)}
				if s.cell != own {
					s.V = g.centerOf(s.cell)
				}
				if d := planar.Distance(s.Point(), point); d < distance || d == distance && !found {
					best, found, distance = s, true, d
				}
			}
		}
	}
	return best, found
}

// Around returns the places of the tiles within a distance of a point, and a few more.
func (g *Ground) Around(p vmath.Vec3, distance float32) Rect {
	return g.Clip(g.Under(vmath.BoxAround(p, vmath.V3(distance, distance, distance))))
}

// Sample throws a dart at the square around a point, and returns one of the spots that it passes through.
func (g *Ground) Sample(dice *rand.Rand, around vmath.Vec3, distance float32) (s Spot, hit bool) {
	width := float32(tileCells) * g.Cell
	throw := func(middle float32, first, end int32) float32 {
		return planar.Lerp(planar.Max(middle-distance, float32(first)*width), planar.Min(middle+distance, float32(end)*width), dice.Float32())
	}
	s.V = planar.V{X: throw(around.X, g.rectangle.Min.X, g.rectangle.Max.X), Z: throw(around.Z, g.rectangle.Min.Z, g.rectangle.Max.Z)}
	s.cell = g.cellOf(s.V)
	if s.Tile = g.Tile(Coord{s.cell.X >> 6, s.cell.Z >> 6}); s.Tile == nil {
		return s, false
	}
	storeys, block := 0, blockOf(s.cell)
	for i := s.Tile.first[block]; i < s.Tile.first[block+1]; i++ {
		if s.Tile.Patches[i].Cells>>bitOf(s.cell)&1 != 0 {
			if storeys++; dice.IntN(storeys) == 0 {
				s.Patch = i
			}
		}
	}
	return s, storeys > 0
}

// Outline visits the sides of a tile's cells at which the ground ends.
func (g *Ground) Outline(t *Tile, visit func(a, b vmath.Vec3)) {
	for i := range t.Patches {
		p := &t.Patches[i]
		for rest := p.Cells; rest != 0 && !p.Open; rest &= rest - 1 {
			bit := bits.TrailingZeros64(rest)
			cell, y := t.cellAt(p, bit), t.height(p, uint(bit))
			for s := range Side(4) {
				if !g.enter(new(Spot), cell.Beside(s), y) {
					out := s.Outward().Scale(g.Cell / 2)
					middle := g.centerOf(cell).Add(out)
					visit(middle.Add(out.Right()).At(y), middle.Sub(out.Right()).At(y))
				}
			}
		}
	}
}
