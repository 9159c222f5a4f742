package terrain

import (
	"cmp"
	"fmt"
	"image"
	"image/draw"
	"math"
	"slices"

	"github.com/madang-engine/madang/collide"
	"github.com/madang-engine/madang/internal/parallel"
	"github.com/madang-engine/madang/vmath"
)

const (
	defaultSamples    = 513
	minCell, maxCell  = 0.001, 1000
	maxHeight         = 1e6
	stepsPerMetre     = 1024
	rowsPerJob        = 16
	layersPerPaintMap = 4
)

// grid is the heights and the paint, by sample. It needs no scene.
type grid struct {
	field *collide.HeightField
	size  image.Point // whose Y is the ground's Z
	cell  float32
	step  float64                               // of which every height is a multiple, so that files are both small and exact
	paint [MaxLayers / layersPerPaintMap][]coat // nil until one of its layers is painted
}

// coat is how much of four layers has been painted on a sample. The rules share out what all eight leave of 255.
type coat [layersPerPaintMap]uint8

// newGrid returns a grid that has no heights yet.
func newGrid(size image.Point, cell float32) (*grid, error) {
	if min(size.X, size.Y) < 2 || max(size.X, size.Y) > MaxSamples {
		return nil, fmt.Errorf("%w: %d by %d samples; a side takes 2 to %d", ErrSize, size.X, size.Y, MaxSamples)
	}
	if !(cell >= minCell && cell <= maxCell) {
		return nil, fmt.Errorf("%w: a Cell is from %v to %v m, not %v", ErrSize, minCell, maxCell, cell)
	}
	_, exponent := math.Frexp(float64(min(cell, 1)))
	return &grid{size: size, cell: cell, step: math.Ldexp(1.0/stepsPerMetre, exponent-1)}, nil
}

func sampleGrid(desc Desc) (*grid, error) {
	size := image.Pt(cmp.Or(desc.Columns, defaultSamples), cmp.Or(desc.Rows, desc.Columns, defaultSamples))
	switch {
	case desc.Image == nil && desc.Relief != 0:
		return nil, fmt.Errorf("%w: there is a Relief and no Image", ErrHeight)
	case desc.Image == nil:
	case desc.Height != nil || desc.Columns != 0 || desc.Rows != 0:
		return nil, fmt.Errorf("%w: an Image takes the place of Height, Columns and Rows", ErrSize)
	case desc.Relief == 0:
		return nil, fmt.Errorf("%w: an Image needs a Relief, the height of its white", ErrHeight)
	default:
		size = desc.Image.Bounds().Size()
	}
	g, err := newGrid(size, cmp.Or(desc.Cell, 1))
	if err != nil {
		return nil, err
	}
	fill := func(int, []float32) {}
	if desc.Image != nil {
		fill = imageRows(desc.Image, desc.Relief)
	} else if corner := g.corner(); desc.Height != nil {
		fill = func(z int, row []float32) {
			for x := range row {
				row[x] = desc.Height(corner.X+float32(x)*g.cell, corner.Z+float32(z)*g.cell)
			}
		}
	}
	heights := make([]float32, size.X*size.Y)
	parallel.NewLoop(rowsPerJob, func(from, to int) {
		for z := from; z < to; z++ {
			row := heights[z*size.X:][:size.X]
			fill(z, row)
			for x, height := range row {
				row[x] = g.round(height)
			}
		}
	}).Run(size.Y)
	return g, g.adopt(heights)
}

func imageRows(picture image.Image, relief float32) func(z int, row []float32) {
	bounds := picture.Bounds()
	pixels, direct := picture.(image.RGBA64Image)
	if !direct {
		grey := image.NewGray16(bounds)
		draw.Draw(grey, bounds, picture, bounds.Min, draw.Src)
		pixels = grey
	}
	return func(z int, row []float32) {
		for x := range row {
			c := pixels.RGBA64At(bounds.Min.X+x, bounds.Max.Y-1-z)
			row[x] = float32(int(c.R)+int(c.G)+int(c.B)) / (3 * math.MaxUint16) * relief
		}
	}
}

// adopt gives a new grid its heights, which are whole steps.
func (g *grid) adopt(heights []float32) (err error) {
	for i, height := range heights {
		if !soundHeight(height) {
			at := g.space().Point(vmath.V3(float32(i%g.size.X), 0, float32(i/g.size.X)))
			return badHeight(at.X, at.Z, height)
		}
	}
	g.field, err = collide.NewHeightField(g.size.X, g.size.Y, heights)
	return err
}

func soundHeight(height float32) bool { return height >= -maxHeight && height <= maxHeight }

func badHeight(x, z, height float32) error {
	return fmt.Errorf("%w: %v at (%v, %v); it must be a number within %.0f m of 0", ErrHeight, height, x, z, maxHeight)
}

func (g *grid) round(height float32) float32 {
	return float32(math.Floor(float64(height)/g.step+0.5) * g.step)
}

func (g *grid) clone() *grid {
	clone := *g
	clone.field, _ = collide.NewHeightField(g.size.X, g.size.Y, slices.Clone(g.field.Heights())) // they have passed once
	for i := range g.paint {
		clone.paint[i] = slices.Clone(g.paint[i])
	}
	return &clone
}

func (g *grid) area() image.Rectangle { return image.Rectangle{Max: g.size} }

// corner returns where the first sample lies in the object's space.
func (g *grid) corner() vmath.Vec3 {
	return vmath.V3(float32(g.size.X-1), 0, float32(g.size.Y-1)).Scale(-g.cell / 2)
}

// space returns the matrix from the height field's space, which counts in cells, to the object's.
func (g *grid) space() vmath.Affine {
	return vmath.Affine{X: vmath.V3(g.cell, 0, 0), Y: vmath.Up, Z: vmath.V3(0, 0, g.cell), Origin: g.corner()}
}

// height returns a sample, or beyond the edge the nearest.
func (g *grid) height(x, z int) float32 {
	return g.field.Heights()[min(max(z, 0), g.size.Y-1)*g.size.X+min(max(x, 0), g.size.X-1)]
}

// corners returns the cell that a place is in, and the weights of its four samples.
func (g *grid) corners(x, z float32) (column, row int, weights [4]float32) {
	column, u := collide.CellAt(x, g.size.X)
	row, v := collide.CellAt(z, g.size.Y)
	return column, row, [4]float32{(1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v}
}

// gradient returns the rise to a metre along X and Z, as smooth as the ground is shaded.
func (g *grid) gradient(x, z float32) (rise vmath.Vec2) {
	column, row, weights := g.corners(x, z)
	for i, weight := range weights {
		x, z := column+i%2, row+i/2
		across, along := min(x+1, g.size.X-1)-max(x-1, 0), min(z+1, g.size.Y-1)-max(z-1, 0)
		rise.X += weight * (g.height(x+1, z) - g.height(x-1, z)) / float32(across)
		rise.Y += weight * (g.height(x, z+1) - g.height(x, z-1)) / float32(along)
	}
	return rise.Scale(1 / g.cell)
}

// painted returns how much of each layer has been painted at a place, from 0 to 1.
func (g *grid) painted(x, z float32) (shares [MaxLayers]float32) {
	column, row, weights := g.corners(x, z)
	for p, coats := range g.paint {
		for i := 0; i < len(weights) && coats != nil; i++ {
			for layer, amount := range coats[(row+i/2)*g.size.X+column+i%2] {
				shares[p*layersPerPaintMap+layer] += weights[i] * float32(amount) / math.MaxUint8
			}
		}
	}
	return shares
}
