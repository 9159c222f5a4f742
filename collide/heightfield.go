package collide

import (
	"fmt"
	"image"
	"math/bits"

	"github.com/madang-engine/madang/vmath"
)

// MaxHeightFieldSize is the most samples that a height field has along a side.
const MaxHeightFieldSize = 4097

// blockLevel makes the smallest square whose range of heights is kept 8 cells wide.
const blockLevel = 3

// HeightField is ground whose height is given on a grid. In its own space sample (x, z) lies at
// (x, height, z), so the space that places it sets the size of a cell.
//
// Each cell is cut from (x, z) to (x+1, z+1) into two triangles. They have the numbers
// 2*(z*(columns-1)+x) and the next, of which the first has the corner (x, z+1).
type HeightField struct {
	heights       []float32
	columns, rows int
	levels        []spans // of ever larger squares, up to one for the whole
}

// spans holds the lowest and the highest sample of each square of cells.
type spans struct {
	columns, rows int
	of            [][2]float32
}

// NewHeightField makes a height field from rows of heights, each along X. It keeps the slice and does
// not copy it: the caller may go on reading it, but must change it only through Edit.
func NewHeightField(columns, rows int, heights []float32) (*HeightField, error) {
	if min(columns, rows) < 2 || max(columns, rows) > MaxHeightFieldSize || len(heights) != columns*rows {
		return nil, fmt.Errorf("a height field's size is %w: %d by %d with %d heights; a side takes 2 to %d",
			ErrRange, columns, rows, len(heights), MaxHeightFieldSize)
	}
	for i, height := range heights {
		if !sound(height) {
			return nil, badHeight(i%columns, i/columns, height)
		}
	}
	h := &HeightField{heights: heights, columns: columns, rows: rows}
	for level := blockLevel; level <= max(blockLevel, bits.Len(uint(max(columns, rows)-2))); level++ {
		across, along := (columns-2)>>level+1, (rows-2)>>level+1
		h.levels = append(h.levels, spans{across, along, make([][2]float32, across*along)})
	}
	h.measure(image.Rect(0, 0, columns, rows))
	return h, nil
}

func badHeight(x, z int, height float32) error {
	return fmt.Errorf("the height at (%d, %d) is %w: %v", x, z, ErrNotFinite, height)
}

// Size returns the number of samples along X and along Z.
func (h *HeightField) Size() (columns, rows int) { return h.columns, h.rows }

// Heights returns the samples, row by row, which must not be changed.
func (h *HeightField) Heights() []float32 { return h.heights }

// Bounds returns the smallest box around h.
func (h *HeightField) Bounds() vmath.Box {
	span := h.levels[len(h.levels)-1].of[0]
	return vmath.Box{Min: vmath.V3(0, span[0], 0), Max: vmath.V3(float32(h.columns-1), span[1], float32(h.rows-1))}
}

// Square returns a box around one of the squares of 1<<level cells into which h is divided, where the
// first is (0, 0). From level 3 on it is the smallest. Beyond the edge it is empty.
func (h *HeightField) Square(level, x, z int) vmath.Box {
	x, z = x<<level, z<<level
	if min(x, z) < 0 || x >= h.columns-1 || z >= h.rows-1 {
		return vmath.EmptyBox
	}
	kept := min(max(level-blockLevel, 0), len(h.levels)-1)
	spans := &h.levels[kept]
	span := spans.of[z>>(kept+blockLevel)*spans.columns+x>>(kept+blockLevel)]
	return vmath.Box{
		Min: vmath.V3(float32(x), span[0], float32(z)),
		Max: vmath.V3(float32(min(x+1<<level, h.columns-1)), span[1], float32(min(z+1<<level, h.rows-1))),
	}
}

func (*HeightField) kind() Kind { return HeightFieldKind }

// Edit replaces each sample in an area, whose Y is the field's Z, by what change returns. Its cost
// follows the area. A height that is not finite is not taken, and gives an error.
//
// No query may run meanwhile. The bounds may change, so Put its shapes into their Index again.
func (h *HeightField) Edit(area image.Rectangle, change func(x, z int, height float32) float32) (err error) {
	if area = area.Intersect(image.Rect(0, 0, h.columns, h.rows)); area.Empty() {
		return nil
	}
	for z := area.Min.Y; z < area.Max.Y; z++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if height := change(x, z, h.heights[z*h.columns+x]); sound(height) {
				h.heights[z*h.columns+x] = height
			} else if err == nil {
				err = badHeight(x, z, height)
			}
		}
	}
	h.measure(area)
	return err
}

// measure renews the spans of the squares that have a sample in an area.
func (h *HeightField) measure(area image.Rectangle) {
	for i, level := range h.levels {
		shift := blockLevel + i
		for z := max(area.Min.Y-1, 0) >> shift; z <= min((area.Max.Y-1)>>shift, level.rows-1); z++ {
			for x := max(area.Min.X-1, 0) >> shift; x <= min((area.Max.X-1)>>shift, level.columns-1); x++ {
				if i == 0 {
					level.of[z*level.columns+x] = h.span(x<<shift, z<<shift, 1<<shift)
					continue
				}
				span, below := [2]float32{far, -far}, &h.levels[i-1]
				for child := range 4 {
					part := below.of[min(2*z+child/2, below.rows-1)*below.columns+min(2*x+child%2, below.columns-1)]
					span = [2]float32{min(span[0], part[0]), max(span[1], part[1])}
				}
				level.of[z*level.columns+x] = span
			}
		}
	}
}

// span returns the lowest and the highest sample of a square of cells.
func (h *HeightField) span(x, z, cells int) [2]float32 {
	low, high := float32(far), float32(-far)
	for row := z; row <= min(z+cells, h.rows-1); row++ {
		for _, height := range h.heights[row*h.columns+x : row*h.columns+min(x+cells+1, h.columns)] {
			if height < low {
				low = height
			}
			if height > high {
				high = height
			}
		}
	}
	return [2]float32{low, high}
}

func (h *HeightField) point(x, z int) vmath.Vec3 {
	return vmath.V3(float32(x), h.heights[z*h.columns+x], float32(z))
}

// At returns the height and the normal of the surface at a place in its own space. Beyond the edge
// they are those of the nearest place on it.
func (h *HeightField) At(x, z float32) (height float32, normal vmath.Vec3) {
	column, u := CellAt(x, h.columns)
	row, v := CellAt(z, h.rows)
	near, beyond := h.heights[row*h.columns+column:], h.heights[(row+1)*h.columns+column:]
	alongX, alongZ := near[1]-near[0], beyond[1]-near[1]
	if v > u {
		alongX, alongZ = beyond[1]-beyond[0], beyond[0]-near[0]
	}
	return near[0] + u*alongX + v*alongZ, vmath.V3(-alongX, 1, -alongZ).Normalize()
}

// CellAt returns the cell of a height field that a coordinate is in, and how far through it, along an axis
// of at least 2 samples. Beyond either end it gives that end.
func CellAt(x float32, samples int) (cell int, part float32) {
	if !(x > 0) {
		return 0, 0
	}
	x = min(x, float32(samples-1))
	cell = min(int(x), samples-2)
	return cell, x - float32(cell)
}

func (h *HeightField) search(p *probe, r *region, visit func(a, b, c vmath.Vec3, at uint32)) {
	level := blockLevel + len(h.levels) - 1
	var x, z int
	if !p.nearest { // start at the smallest square around the probe's whole way
		cells := func(axis, samples int) (int, int) {
			from, _ := CellAt(p.trail[axis], samples)
			to, _ := CellAt(p.lead[axis]+p.direction[axis]*p.length, samples)
			return min(from, to), max(from, to)
		}
		left, right := cells(0, h.columns)
		near, beyond := cells(2, h.rows)
		if right-left < 4 && beyond-near < 4 {
			for z := near; z <= beyond; z++ {
				for x := left; x <= right; x++ {
					h.searchCell(p, r, x, z, visit)
				}
			}
			return
		}
		level = bits.Len(uint(left ^ right | (near ^ beyond)))
		x, z = left>>level, near>>level
	}
	h.searchSquare(p, r, level, x, z, visit)
}

// searchSquare goes through the quarters of a square of 1<<level cells, the nearest first.
func (h *HeightField) searchSquare(p *probe, r *region, level, x, z int, visit func(a, b, c vmath.Vec3, at uint32)) {
	if level == 0 {
		h.searchCell(p, r, x, z, visit)
		return
	}
	level--
	var enters [4]float32
	for i := range enters {
		x, z := 2*x+i%2, 2*z+i/2
		if enters[i] = missed; x<<level >= h.columns-1 || z<<level >= h.rows-1 {
			continue
		}
		kept := max(level, blockLevel)
		spans := &h.levels[kept-blockLevel]
		span := spans.of[z<<level>>kept*spans.columns+x<<level>>kept]
		enters[i] = p.enter(&box{
			{float32(x << level), span[0], float32(z << level)},
			{float32((x + 1) << level), span[1], float32((z + 1) << level)},
		})
	}
	for {
		first := 0
		for i := 1; i < 4; i++ {
			if enters[i] < enters[first] {
				first = i
			}
		}
		if !(enters[first] <= p.length) {
			return
		}
		enters[first] = missed
		h.searchSquare(p, r, level, 2*x+first%2, 2*z+first/2, visit)
	}
}

func (h *HeightField) searchCell(p *probe, r *region, x, z int, visit func(a, b, c vmath.Vec3, at uint32)) {
	first, last, at := h.point(x, z), h.point(x+1, z+1), uint32(2*(z*(h.columns-1)+x))
	if corner := h.point(x, z+1); p.reaches(first, corner, last) {
		visit(first, corner, last, at)
		p.follow(r)
	}
	if corner := h.point(x+1, z); p.reaches(first, last, corner) {
		visit(first, last, corner, at+1)
		p.follow(r)
	}
}

// cellTriangles gives the corners of a cell's two triangles, and the far corner of the neighbour
// across each edge.
var cellTriangles = [2]struct{ corners, beyond [3]image.Point }{
	{[3]image.Point{{0, 0}, {0, 1}, {1, 1}}, [3]image.Point{{-1, 0}, {1, 2}, {1, 0}}},
	{[3]image.Point{{0, 0}, {1, 1}, {1, 0}}, [3]image.Point{{0, 1}, {2, 1}, {0, -1}}},
}

// marks works out a triangle's smooth edges, at the proportions in which a shape places h.
func (h *HeightField) marks(s *Shape, at uint32) (m marks) {
	cell, triangle := image.Pt(int(at/2)%(h.columns-1), int(at/2)/(h.columns-1)), &cellTriangles[at%2]
	scale := s.Space().Scale()
	point := func(p image.Point) vmath.Vec3 {
		return vmath.V3(float32(p.X), h.heights[(cell.Y+p.Y)*h.columns+cell.X+p.X], float32(p.Y)).Mul(scale)
	}
	a, b, c := point(triangle.corners[0]), point(triangle.corners[1]), point(triangle.corners[2])
	for edge, beyond := range triangle.beyond {
		if cell.Add(beyond).In(image.Rect(0, 0, h.columns, h.rows)) {
			m |= bend(a, b, c, point(beyond)) << edge
		}
		a, b, c = b, c, a
	}
	return m
}

// unearth returns the move that stands a round shape on a height field, if its centre is under that.
func (s *Shape) unearth(round *Shape) vmath.Vec3 {
	h, inverse := s.Geometry.(*HeightField), s.inverse()
	at := inverse.apply(wide(round.Center).sub(wide(s.Center))).narrow()
	height, _ := h.At(at.X, at.Z)
	if at.Y >= height || at.X < 0 || at.Z < 0 || at.X > float32(h.columns-1) || at.Z > float32(h.rows-1) || s.Axes[1].Y <= 0 {
		return vmath.Vec3{}
	}
	up := s.Axes[1].Normalize()
	return s.Axes[1].Scale(height - at.Y).Add(up.Scale(round.reach(up) + round.Radius + Skin))
}
