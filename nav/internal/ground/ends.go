package ground

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/madang-engine/madang/nav/internal/planar"
)

// Ends returns two spots far apart on the island that has the most cells.
func (g *Ground) Ends() (a, b Spot, found bool) {
	if len(g.islands) == 0 {
		return a, b, false
	}
	areas := make([]int, len(g.islands))
	for s, p := range g.patches() {
		areas[g.Island(&s)] += bits.OnesCount64(p.Cells)
	}
	largest := uint32(slices.Index(areas, slices.Max(areas)))
	// The farthest from any spot is at an end. An open patch wins over any other, so that there is room to stand.
	farthestFrom := func(from Spot) (best Spot) {
		farthest, open := float32(-1), false
		for s, p := range g.patches() {
			d := planar.Distance(s.Point(), from.Point())
			if g.Island(&s) == largest && (p.Open && !open || p.Open == open && d > farthest) {
				best, farthest, open = s, d, p.Open
			}
		}
		return best
	}
	for s := range g.patches() {
		a = farthestFrom(s)
		break
	}
	return a, farthestFrom(a), true
}

// patches yields each patch with a spot on it.
func (g *Ground) patches() iter.Seq2[Spot, *Patch] {
	return func(yield func(Spot, *Patch) bool) {
		for _, t := range g.Tiles {
			for i := 0; t != nil && i < len(t.Patches); i++ {
				p := &t.Patches[i]
				cell := t.cellAt(p, bits.TrailingZeros64(p.Cells))
				if !yield(Spot{g.centerOf(cell), cell, t, uint16(i)}, p) {
					return
				}
			}
		}
	}
}
