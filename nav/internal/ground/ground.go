// Package ground finds where a walker's centre may be among solid shapes, and moves it there.
//
// The plane is cut into cells half a walker's radius wide. A block is 8×8 cells, and a patch is the
// cells of a block that hang together, as one 64-bit mask. So a block has a patch for each storey, and
// one for each side of a wall. A tile is 8×8 blocks and is baked as a whole; its patches that hang
// together are a region. Patches and regions are the nodes of a fine and a coarse graph.
package ground

import (
	"math"

	"github.com/madang-engine/madang/nav/internal/planar"
	"github.com/madang-engine/madang/vmath"
)

const (
	blockCells = 8
	tileBlocks = 8
	tileCells  = blockCells * tileBlocks

	// MaxTiles is the most tiles in the rectangle around a ground.
	MaxTiles = 1 << 19
	// MaxPatches is the most in a tile, which is 128 whole storeys. It also bounds a tile's hops.
	MaxPatches = 1 << 13

	wholeBlock = math.MaxUint64
)

// Walker is whom a ground is for. Slope is in radians.
type Walker struct{ Radius, Height, Step, Slope float32 }

// Ground is all the tiles. Any number of goroutines may read it while none changes it.
type Ground struct {
	Walker
	Cell    float32 // the width of one
	Version int     // counts its changes
	OneWay  bool    // some link is
	Tiles   []*Tile // row by row; nil where nobody can stand

	perMetre  float32 // cells
	rise      float32 // the most between cells that are joined
	upright   float32 // the least Y of a floor's normal
	rectangle Rect
	islands   []uint32 // for each region, from its tile's firstRegion on
	hopping   []*Tile  // those that have hops
}

// Coord is a tile's place.
type Coord struct{ X, Z int32 }

// Beside returns the next place on a side.
func (c Coord) Beside(s Side) Coord { return Coord{c.X + sideSteps[s].X, c.Z + sideSteps[s].Z} }

// Around returns the square that reaches some tiles from c on every side.
func (c Coord) Around(tiles int32) Rect {
	return Rect{Coord{c.X - tiles, c.Z - tiles}, Coord{c.X + tiles + 1, c.Z + tiles + 1}}
}

// Rect is the tiles from Min up to but not including Max.
type Rect struct{ Min, Max Coord }

// Side is one of a square's four. Its upper bit is the axis, and its lower bit the sign.
type Side uint8

// The sides.
const (
	West Side = iota
	East
	South
	North
)

var sideSteps = [4]Coord{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}

// Opposite returns the side across from s.
func (s Side) Opposite() Side { return s ^ 1 }

// Outward returns the direction out through s.
func (s Side) Outward() planar.V {
	return planar.V{X: float32(sideSteps[s].X), Z: float32(sideSteps[s].Z)}
}

// Tile is a square of the ground, with all its storeys.
type Tile struct {
	Coord
	Patches []Patch
	first   [tileBlocks*tileBlocks + 1]uint16 // each block's patches
	Traffic
	Graphs  [2]Graph // by Level
	Hops    []Hop
	Retired bool // another has taken its place

	heights     [][blockCells * blockCells]float32
	firstRegion uint32
	print       uint64 // of what it was baked from
}

// Patch is the cells of one block that hang together.
type Patch struct {
	Cells  uint64  // bit 8z + x
	Cost   float32 // of a metre, where plain ground is 1
	Region uint16
	Open   bool // it is whole, and can be left anywhere

	block  uint8
	base   float32  // the height at the first cell's centre,
	slope  planar.V // and what each cell adds,
	uneven uint32   // unless this is an index in the tile's heights, plus 1
}

// New returns a ground with no tiles.
func New(w Walker) *Ground {
	cell := w.Radius / 2
	sin, cos := math.Sincos(float64(w.Slope))
	rise := planar.Max(w.Step, planar.Min(1.05*cell*float32(sin/cos), w.Height/2))
	return &Ground{Walker: w, Cell: cell, perMetre: 1 / cell, rise: rise + 1e-3, upright: float32(cos) - 1e-3}
}

// BlockSize returns the width of a block.
func (g *Ground) BlockSize() float32 { return planar.Mul(g.Cell, blockCells) }

// Tile returns the one at a place, or nil.
func (g *Ground) Tile(c Coord) *Tile {
	if i := g.rectangle.index(c); i >= 0 {
		return g.Tiles[i]
	}
	return nil
}

func (r *Rect) index(c Coord) int {
	x, z, width := uint32(c.X-r.Min.X), uint32(c.Z-r.Min.Z), uint32(r.Max.X-r.Min.X)
	if x < width && z < uint32(r.Max.Z-r.Min.Z) {
		return int(z*width + x)
	}
	return -1
}

// Count returns the number of tiles in r.
func (r Rect) Count() int { return max(int(r.Max.X-r.Min.X), 0) * max(int(r.Max.Z-r.Min.Z), 0) }

// All yields the places in r, row by row.
func (r Rect) All(yield func(Coord) bool) {
	for z := r.Min.Z; z < r.Max.Z; z++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if !yield(Coord{x, z}) {
				return
			}
		}
	}
}

// Under returns the tiles that something in a box has a bearing on.
func (g *Ground) Under(box vmath.Box) Rect {
	if box.Empty() {
		return Rect{}
	}
	low, high := g.cellOf(planar.Of(box.Min)), g.cellOf(planar.Of(box.Max))
	return Rect{Coord{(low.X - border) >> 6, (low.Z - border) >> 6}, Coord{(high.X+border)>>6 + 1, (high.Z+border)>>6 + 1}}
}

// Clip returns the part of r that g has room for.
func (g *Ground) Clip(r Rect) Rect { return r.Intersect(g.rectangle) }

// Intersect returns the tiles that are in both.
func (r Rect) Intersect(other Rect) Rect {
	return Rect{Coord{max(r.Min.X, other.Min.X), max(r.Min.Z, other.Min.Z)}, Coord{min(r.Max.X, other.Max.X), min(r.Max.Z, other.Max.Z)}}
}

// Cover makes room for some tiles. It reports false, and does nothing, if that would pass MaxTiles.
func (g *Ground) Cover(r Rect) bool {
	old := g.rectangle
	if r.Count() == 0 {
		return true
	} else if old.Count() > 0 {
		r = Rect{Coord{min(r.Min.X, old.Min.X), min(r.Min.Z, old.Min.Z)}, Coord{max(r.Max.X, old.Max.X), max(r.Max.Z, old.Max.Z)}}
	}
	if r == old || r.Count() > MaxTiles {
		return r == old
	}
	tiles := make([]*Tile, r.Count())
	for _, t := range g.Tiles {
		if t != nil {
			tiles[r.index(t.Coord)] = t
		}
	}
	g.Tiles, g.rectangle = tiles, r
	return true
}

func (g *Ground) cellOf(p planar.V) Coord {
	return Coord{planar.Floor(planar.Mul(p.X, g.perMetre)), planar.Floor(planar.Mul(p.Z, g.perMetre))}
}

func (g *Ground) centerOf(cell Coord) planar.V {
	return planar.V{X: float32(cell.X) + 0.5, Z: float32(cell.Z) + 0.5}.Scale(g.Cell)
}

// bitOf returns a cell's number in its block.
func bitOf(cell Coord) uint { return uint(cell.Z&7<<3 | cell.X&7) }

func blockOf(cell Coord) int { return int(cell.Z&56 | cell.X>>3&7) }

// cellAt returns the cell that a bit of a patch stands for.
func (t *Tile) cellAt(p *Patch, bit int) Coord {
	return Coord{t.X<<6 | int32(p.block&7)<<3 | int32(bit&7), t.Z<<6 | int32(p.block&56) | int32(bit>>3)}
}

func (t *Tile) height(p *Patch, bit uint) float32 {
	if p.uneven != 0 {
		return t.heights[p.uneven-1][bit&63]
	}
	return p.base + p.slope.Dot(planar.V{X: float32(bit & 7), Z: float32(bit >> 3)})
}

// find returns the patch that has a cell nearest to a height and within a tolerance, or -1.
func (t *Tile) find(cell Coord, y, tolerance float32) int {
	found, block, bit := -1, blockOf(cell), bitOf(cell)
	for i := int(t.first[block]); i < int(t.first[block+1]); i++ {
		if p := &t.Patches[i]; p.Cells>>bit&1 != 0 {
			if off := planar.Abs(t.height(p, bit) - y); off <= tolerance {
				found, tolerance = i, off
			}
		}
	}
	return found
}
