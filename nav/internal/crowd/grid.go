package crowd

import (
	"math/bits"
	"slices"

	"github.com/madang-engine/madang/internal/flat"
	"github.com/madang-engine/madang/internal/parallel"
	"github.com/madang-engine/madang/nav/internal/planar"
	"github.com/madang-engine/madang/vmath"
)

// Grid is a snapshot of the agents as they will stand at the end of this step, sorted into cells. It wraps
// around, so its size follows their number and not the map, and a row's cells lie side by side in memory.
type Grid struct {
	crowd       *Crowd
	perMetre    float32 // cells
	width, rows int32   // powers of two
	bodies      []body
	starts      []uint32 // by cell, and one more at the end of each row
	layers      []uint32 // those in each run of cells
	rowLayers   []uint32 // and in each row
	allLayers   uint32
	widest      []float32 // radius in each row
	widestOfAll float32

	rowStarts []uint32
	cursors   []uint32 // by chunk of agents, then by row
	chunk     int      // agents in each

	counting, dealing, sorting *parallel.Loop
}

// body is what others know of an agent.
type body struct {
	at       planar.V
	y        float32
	radius   float32
	velocity planar.V
	id       uint32
	intent   planar.Packed
	priority int8
	marks    uint8 // its layer, and the following
}

const (
	layerMarks  = 31
	settledMark = 32
	fixedMark   = 64
	absentMark  = 128

	runCells   = 16
	mostChunks = 64
)

func newGrid(c *Crowd) *Grid {
	g := &Grid{crowd: c}
	g.counting, g.dealing, g.sorting = parallel.NewLoop(1, g.countChunk), parallel.NewLoop(1, g.dealChunk), parallel.NewLoop(32, g.sortRows)
	return g
}

// cell rounds down by a plain conversion, which is quick, of a number that has been made positive.
func (g *Grid) cell(x float32) int32 {
	const half = 1 << 29
	return int32(float64(planar.Clamp(planar.Mul(x, g.perMetre), -half, half))+half) - half
}

// build takes the snapshot for the step that is about to begin.
// It is a counting sort by row, and then one within each row. Both keep the order of the agents' numbers.
func (g *Grid) build() {
	count := len(g.crowd.Agents)
	if g.perMetre = 1; g.crowd.Ground != nil {
		g.perMetre = 1 / g.crowd.Ground.BlockSize()
	}
	size := max(bits.Len(uint(2*count)), 9)
	g.width, g.rows, g.chunk = 1<<(size-size/2), 1<<(size/2), max(count/mostChunks+1, 4096)
	rows, chunks := int(g.rows), count/g.chunk+1
	g.starts, g.layers = flat.Grow(g.starts, rows*int(g.width+1)), flat.Grow(g.layers, rows*int(g.width/runCells))
	g.widest, g.rowStarts, g.cursors = flat.Grow(g.widest, rows), flat.Grow(g.rowStarts, rows+1), flat.Grow(g.cursors, chunks*rows)
	g.rowLayers = flat.Grow(g.rowLayers, rows)
	g.bodies, g.crowd.byRow = flat.Grow(g.bodies, count), flat.Grow(g.crowd.byRow, count)

	g.crowd.runWithin(g.counting, chunks)
	// Both passes go through the cursors in the order of their memory.
	starts := g.rowStarts[:rows+1]
	clear(starts)
	for counts := range slices.Chunk(g.cursors[:chunks*rows], rows) {
		for row, count := range counts {
			counts[row], starts[row+1] = starts[row+1], starts[row+1]+count
		}
	}
	for row := range rows {
		starts[row+1] += starts[row]
	}
	g.crowd.runWithin(g.dealing, chunks)
	g.crowd.runWithin(g.sorting, rows)
	g.widestOfAll, g.allLayers = 0, 0
	for row, radius := range g.widest[:rows] {
		g.widestOfAll, g.allLayers = planar.Max(g.widestOfAll, radius), g.allLayers|g.rowLayers[row]
	}
}

func (g *Grid) countChunk(chunk, _ int) {
	c, counts := g.crowd, g.cursors[chunk*int(g.rows):][:g.rows]
	clear(counts)
	for id := chunk * g.chunk; id < min((chunk+1)*g.chunk, len(c.Agents)); id++ {
		counts[g.cell(c.next[id].Position.Z)&(g.rows-1)]++ // the absent too, as that spares reading the agents
	}
}

func (g *Grid) dealChunk(chunk, _ int) {
	c, cursors := g.crowd, g.cursors[chunk*int(g.rows):][:g.rows]
	for row := range cursors {
		cursors[row] += g.rowStarts[row]
	}
	for id := chunk * g.chunk; id < min((chunk+1)*g.chunk, len(c.Agents)); id++ {
		a, p := &c.Agents[id], &c.next[id].Position
		cursor := &cursors[g.cell(p.Z)&(g.rows-1)]
		b := &c.byRow[*cursor]
		if *cursor++; !a.Present {
			b.marks = absentMark
			continue
		} else if !a.listed {
			a.listed = true
		}
		b.at, b.y, b.radius, b.id = planar.Of(*p), p.Y, a.Radius, uint32(id)
		b.velocity = b.at.Sub(planar.Of(c.To[id].Position)).Scale(1 / Step)
		if b.intent, b.priority, b.marks = a.intent, a.Priority, a.Layer; a.Fixed {
			b.marks |= fixedMark
		} else if a.Status == Arrived {
			b.marks |= settledMark
		}
	}
}

func (g *Grid) sortRows(from, to int) {
	width := int(g.width)
	for row := from; row < to; row++ {
		bodies, starts := g.crowd.byRow[g.rowStarts[row]:g.rowStarts[row+1]], g.starts[row*(width+1):][:width+1]
		layers, widest := g.layers[row*width/runCells:][:width/runCells], float32(0)
		clear(starts)
		clear(layers)
		for i := range bodies {
			b := &bodies[i]
			if b.marks == absentMark {
				continue
			}
			x := g.cell(b.at.X) & (g.width - 1)
			starts[x+1]++
			layers[x/runCells] |= 1 << (b.marks & layerMarks)
			widest = planar.Max(widest, b.radius)
		}
		// Each cell's start is kept one place up, where filling the cell turns it into that of the next.
		total := g.rowStarts[row]
		for x, count := range starts {
			starts[x], total = total, total+count
		}
		for i := range bodies {
			if b := &bodies[i]; b.marks != absentMark {
				cursor := &starts[g.cell(b.at.X)&(g.width-1)+1]
				g.bodies[*cursor] = *b
				*cursor++
			}
		}
		g.widest[row], g.rowLayers[row] = widest, 0
		for _, some := range layers {
			g.rowLayers[row] |= some
		}
	}
}

// touch reads the first body in the cell of a point.
func (g *Grid) touch(at planar.V) uint64 {
	if i := g.starts[g.cell(at.Z)&(g.rows-1)*(g.width+1)+g.cell(at.X)&(g.width-1)]; int(i) < len(g.bodies) {
		return uint64(g.bodies[i].id)
	}
	return 0
}

// run returns the bodies of a row from one cell to another, or to where the grid wraps, and the cell after those.
func (g *Grid) run(row, first, last int32) (from, to uint32, next int32) {
	x := first & (g.width - 1)
	count := min(last-first+1, g.width-x)
	starts := g.starts[row*(g.width+1)+x:]
	return starts[0], starts[count], first + count
}

// Near visits the agents on some layers within a distance of a point, roughly the nearest first. visit
// gets the square of an agent's distance, and returns the distance that is still of interest.
func (g *Grid) Near(p vmath.Vec3, distance float32, layers uint32, visit func(id uint32, square float32) float32) {
	if g.allLayers&layers == 0 {
		return
	}
	at, home := planar.Of(p), g.cell(p.Z)
	for i := range g.rows {
		away := (i + 1) / 2 * (1 - i&1*2) // 0, -1, 1, -2...
		if float32((i+1)/2-1) > distance*g.perMetre {
			return
		}
		row := (home + away) & (g.rows - 1)
		if g.rowLayers[row]&layers == 0 {
			continue
		}
		first := g.cell(p.X - distance)
		last := min(g.cell(p.X+distance), first+g.width-1)
		for ; first <= last; first = (first | (runCells - 1)) + 1 {
			if g.layers[(row*g.width+first&(g.width-1))/runCells]&layers == 0 {
				continue
			}
			for i, end, _ := g.run(row, first, min(last, first|(runCells-1))); i < end; i++ {
				b := &g.bodies[i]
				off := b.at.Sub(at)
				if square := off.Dot(off) + planar.Mul(b.y-p.Y, b.y-p.Y); square <= distance*distance && layers>>(b.marks&layerMarks)&1 != 0 {
					distance = visit(b.id, square)
				}
			}
		}
	}
}
