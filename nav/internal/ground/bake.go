package ground

import (
	"math/bits"
	"slices"
	"sync"

	"github.com/madang-engine/madang/collide"
	"github.com/madang-engine/madang/internal/parallel"
	"github.com/madang-engine/madang/nav/internal/planar"
	"github.com/madang-engine/madang/vmath"
)

// Solid is the class of the shapes in a Source.
var Solid = collide.Class{Layers: 1, Kinds: 1}

// Source is what a ground is baked from.
type Source struct {
	Shapes collide.Index
	Areas  []Area
	Known  map[Coord]*Tile // from a file, and taken where they still fit
}

// Area is a box in which ground has a cost. Where several overlap, the dearest counts.
type Area struct {
	Box  collide.Shape
	Cost float32
}

// Bake appends the tiles at some places, for Install, using all cores. One with no patches stands for none.
func (g *Ground) Bake(tiles []*Tile, places []Coord, from *Source) []*Tile {
	tiles = append(tiles, make([]*Tile, len(places))...)
	baked := tiles[len(tiles)-len(places):]
	parallel.NewLoop(1, func(i, _ int) {
		b := bakers.Get().(*baker)
		defer bakers.Put(b)
		baked[i] = b.bake(g, places[i], from)
	}).Run(len(places))
	return tiles
}

var bakers = sync.Pool{New: func() any { return new(baker) }}

// baker is the memory in which one tile after another is made.
type baker struct {
	raster
	floors  []floor // the first is none
	starts  [side*side + 1]int32
	clear   [2][]bool // by floor
	stack   []flooded
	patches []Patch
}

// floor is a cell in which a walker has room to stand.
type floor struct {
	y, ceiling float32
	beside     [4]int32 // by Side: the floor that can be stepped to, or 0
}

type flooded struct{ floor, bit int32 }

func (b *baker) bake(g *Ground, at Coord, from *Source) *Tile {
	b.begin(g, at)
	t := &Tile{Coord: at, print: from.fingerprint(b.box)}
	if known := from.Known[at]; known != nil && known.print == t.print {
		return known
	}
	from.Shapes.Within(b.box, Solid, func(id uint32) { b.shape(from.Shapes.Shape(id)) })
	b.findFloors()
	b.joinFloors()
	b.erode()
	b.patches = b.patches[:0]
	for block := range int32(tileBlocks * tileBlocks) {
		b.findPatches(t, block)
		t.first[block+1] = uint16(len(b.patches))
	}
	t.Patches = slices.Clone(b.patches)
	b.price(t, from.Areas)
	return t
}

func (b *baker) findFloors() {
	b.floors = append(b.floors[:0], floor{})
	for column, at := range &b.lowest {
		for b.starts[column] = int32(len(b.floors)); at != 0; at = b.spans[at].next {
			if s := &b.spans[at]; s.high-s.floor <= b.ground.rise {
				f := floor{y: s.high, ceiling: endless}
				if s.next != 0 {
					f.ceiling = b.spans[s.next].low
				}
				b.floors = append(b.floors, f)
			}
		}
	}
	b.starts[side*side] = int32(len(b.floors))
}

func (b *baker) joinFloors() {
	rise, height := b.ground.rise, b.ground.Height
	join := func(column, next int, s Side) {
		for i := b.starts[column]; i < b.starts[column+1]; i++ {
			for j := b.starts[next]; j < b.starts[next+1]; j++ {
				if f, other := &b.floors[i], &b.floors[j]; planar.Abs(f.y-other.y) <= rise && f.ceiling-other.y >= height && other.ceiling-f.y >= height {
					f.beside[s], other.beside[s.Opposite()] = j, i
				}
			}
		}
	}
	for z := range side {
		for x := range side - 1 {
			join(z*side+x, z*side+x+1, East)
			join(x*side+z, x*side+z+side, North)
		}
	}
}

// erode leaves in clear[0] the floors with an octagon of two cells' radius around them. Two of those
// that lie side by side are always joined, so from here on the masks of patches are enough to walk by.
func (b *baker) erode() {
	for i := range b.clear {
		b.clear[i] = slices.Grow(b.clear[i][:0], len(b.floors))[:len(b.floors)]
	}
	first, second := b.clear[0], b.clear[1]
	for i := range b.floors {
		n := &b.floors[i].beside
		first[i] = n[West] != 0 && n[East] != 0 && n[South] != 0 && n[North] != 0
	}
	for i := range b.floors {
		second[i] = first[i] && first[b.floors[i].beside[West]] && first[b.floors[i].beside[East]]
	}
	for i := range b.floors {
		first[i] = second[i] && second[b.floors[i].beside[South]] && second[b.floors[i].beside[North]]
	}
}

func (b *baker) findPatches(t *Tile, block int32) {
	corner := (border+block>>3*blockCells)*side + border + block&7*blockCells
	for z := range int32(blockCells) {
		for x := range int32(blockCells) {
			column := corner + z*side + x
			for i := b.starts[column]; i < b.starts[column+1]; i++ {
				if b.clear[0][i] && len(b.patches) < MaxPatches {
					p := Patch{block: uint8(block), Cost: 1}
					var heights [blockCells * blockCells]float32
					p.Cells = b.flood(flooded{i, z<<3 | x}, &heights)
					t.fit(&p, &heights, b.ground.Cell/5)
					b.patches = append(b.patches, p)
				}
			}
		}
	}
}

// rims are the cells along each side of a block.
var rims = [4]uint64{0x0101010101010101, 0x8080808080808080, 0xff, 0xff << 56}

// flood takes the clear floors of a block that hang together. A cell's height is midway between those
// around it, which leaves a slope as it is and halves the jolt of a step.
func (b *baker) flood(seed flooded, heights *[blockCells * blockCells]float32) (cells uint64) {
	free := b.clear[0]
	cells, free[seed.floor] = 1<<seed.bit, false
	for b.stack = append(b.stack[:0], seed); len(b.stack) > 0; {
		at := b.stack[len(b.stack)-1]
		b.stack = b.stack[:len(b.stack)-1]
		f := &b.floors[at.floor]
		low, high := f.y, f.y
		for s, step := range [4]int32{-1, 1, -8, 8} {
			next, bit := f.beside[s], (at.bit+step)&63
			low, high = min(low, b.floors[next].y), max(high, b.floors[next].y)
			if free[next] && rims[s]>>(at.bit&63)&1 == 0 && cells>>bit&1 == 0 {
				cells, free[next], b.stack = cells|1<<bit, false, append(b.stack, flooded{next, bit})
			}
		}
		heights[at.bit] = (low + high) / 2
	}
	return cells
}

// fit gives a patch a plane, or if none comes within a tolerance, the heights themselves.
func (t *Tile) fit(p *Patch, heights *[blockCells * blockCells]float32, tolerance float32) {
	meanStep := func(pairs uint64, step int) (mean float32) {
		for rest := pairs; rest != 0; rest &= rest - 1 {
			bit := bits.TrailingZeros64(rest)
			mean += heights[bit+step] - heights[bit]
		}
		return mean / float32(max(bits.OnesCount64(pairs), 1))
	}
	p.slope = planar.V{X: meanStep(p.Cells&(p.Cells>>1)&^rims[East], 1), Z: meanStep(p.Cells&(p.Cells>>8), 8)}
	low, high := float32(endless), float32(-endless)
	for rest := p.Cells; rest != 0; rest &= rest - 1 {
		bit := bits.TrailingZeros64(rest)
		off := heights[bit] - t.height(p, uint(bit))
		low, high = planar.Min(low, off), planar.Max(high, off)
	}
	if p.base = (low + high) / 2; high-low > 2*tolerance {
		t.heights = append(t.heights, *heights)
		p.uneven = uint32(len(t.heights))
	}
}

func (b *baker) price(t *Tile, areas []Area) {
	var priced [MaxPatches]bool
	for _, area := range areas {
		if !area.Box.Bounds().Overlaps(b.box) {
			continue
		}
		for i := range t.Patches {
			p := &t.Patches[i]
			if probe := collide.Sphere(b.ground.Middle(t, i), b.ground.Radius); probe.Overlaps(&area.Box) && (!priced[i] || area.Cost > p.Cost) {
				p.Cost, priced[i] = area.Cost, true
			}
		}
	}
}

// Middle returns a point of a patch that is near its block's centre.
func (g *Ground) Middle(t *Tile, patch int) vmath.Vec3 {
	p := &t.Patches[patch]
	near := uint64(1) << (4<<3 | 4)
	for near&p.Cells == 0 {
		near = spread(near)
	}
	return g.pointOf(t, p, bits.TrailingZeros64(near&p.Cells))
}

func (g *Ground) pointOf(t *Tile, p *Patch, bit int) vmath.Vec3 {
	return g.centerOf(t.cellAt(p, bit)).At(t.height(p, uint(bit)))
}

// spread adds to some cells of a block those beside them.
func spread(cells uint64) uint64 {
	return cells | cells&^rims[West]>>1 | cells&^rims[East]<<1 | cells>>8 | cells<<8
}
