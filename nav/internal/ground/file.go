package ground

import (
	"errors"
	"math"

	"github.com/madang-engine/madang/collide"
	"github.com/madang-engine/madang/nav/internal/planar"
	"github.com/madang-engine/madang/vmath"
)

// SavedTile is a tile as a file holds it.
type SavedTile struct {
	Coord
	Print   uint64
	Patches []SavedPatch
	Heights [][blockCells * blockCells]float32
}

// SavedPatch is a patch as a file holds it.
type SavedPatch struct {
	Cells      uint64
	Block      uint8
	Cost, Base float32
	Slope      planar.V
	Uneven     uint32
}

// Save returns the tiles as a file holds them.
func (g *Ground) Save() (saved []SavedTile) {
	for _, t := range g.Tiles {
		if t == nil {
			continue
		}
		patches := make([]SavedPatch, len(t.Patches))
		for i, p := range t.Patches {
			patches[i] = SavedPatch{p.Cells, p.block, p.Cost, p.base, p.slope, p.uneven}
		}
		saved = append(saved, SavedTile{t.Coord, t.print, patches, t.heights})
	}
	return saved
}

var errUnsound = errors.New("a tile is damaged")

// Restore returns saved tiles, for a Source's Known.
func Restore(saved []SavedTile) (map[Coord]*Tile, error) {
	known := map[Coord]*Tile{}
	for _, s := range saved {
		t := &Tile{Coord: s.Coord, print: s.Print, heights: s.Heights}
		for i, p := range s.Patches {
			if i == MaxPatches || p.Cells == 0 || int(p.Block) >= tileBlocks*tileBlocks || i > 0 && p.Block < s.Patches[i-1].Block ||
				int(p.Uneven) > len(s.Heights) || !(p.Cost > 0) || !vmath.Finite(p.Cost+p.Base+p.Slope.Len()) {
				return nil, errUnsound
			}
			t.Patches = append(t.Patches, Patch{Cells: p.Cells, Cost: p.Cost, block: p.Block, base: p.Base, slope: p.Slope, uneven: p.Uneven})
			t.first[p.Block+1]++
		}
		for block := range tileBlocks * tileBlocks {
			t.first[block+1] += t.first[block]
		}
		known[t.Coord] = t
	}
	return known, nil
}

// fingerprint hashes all in a box that baking looks at, in any order.
func (s *Source) fingerprint(box vmath.Box) (sum uint64) {
	add := func(points ...vmath.Vec3) {
		var h uint64
		for _, p := range points {
			for _, x := range [...]float32{p.X, p.Y, p.Z} {
				h = (h ^ h>>29 + uint64(math.Float32bits(x)) + 1) * 0x9e3779b97f4a7c15
			}
		}
		sum += h ^ h>>32
	}
	addShape := func(shape *collide.Shape, cost float32) {
		add(shape.Center, shape.Axes[0], shape.Axes[1], shape.Axes[2], vmath.V3(shape.Half[0], shape.Half[1], shape.Half[2]), vmath.V3(shape.Radius, cost, 0))
	}
	s.Shapes.Within(box, Solid, func(id uint32) {
		s.Shapes.Shape(id).Parts(box, func(part collide.Shape, _ uint32) {
			if part.Convex() {
				addShape(&part, 0)
			}
			part.Triangles(box, func(t collide.Triangle) { add(t.Corners[:]...) })
		})
	})
	for i := range s.Areas {
		if a := &s.Areas[i]; a.Box.Bounds().Overlaps(box) {
			addShape(&a.Box, a.Cost)
		}
	}
	return sum
}
