package main

import (
	"image"
	"image/color"
	"math"

	"github.com/madang-engine/madang/vmath"
)

var (
	warmGranite, greyGranite = vmath.Hex(0xc4b494), vmath.Hex(0xaea690)
	soil, moss               = vmath.Hex(0x6b604a), vmath.Hex(0x627838)
	litCloud, shadedCloud    = vmath.Hex(0xfffaf2), vmath.Hex(0xd5dfee)
)

// paint returns a square tile, whose colours a function gives for u and v from 0 to 1.
func paint(side int, at func(u, v float32) vmath.Color) image.Image {
	tile := image.NewNRGBA(image.Rect(0, 0, side, side))
	// A square root is near enough to sRGB's curve, and far quicker.
	encode := func(linear float32) uint8 { return uint8(255 * vmath.Sqrt(vmath.Clamp(linear, 0, 1))) }
	for y := range side {
		for x := range side {
			c := at(float32(x)/float32(side), float32(y)/float32(side))
			tile.SetNRGBA(x, y, color.NRGBA{encode(c.R), encode(c.G), encode(c.B), uint8(255 * c.A)})
		}
	}
	return tile
}

// pavingAt paints rows of rough granite slabs, with moss between them.
func pavingAt(u, v float32) vmath.Color {
	const rows = 10
	rough := noise(u, v, 40, 2) - 0.5
	row, down := wrap(v+0.005*rough, rows)
	slabs := 6 + row*7%3
	slab, across := wrap(u+0.005*rough+hash(row), slabs)
	toJoint := min(min(across, 1-across)/float32(slabs), min(down, 1-down)/rows)

	stone := warmGranite.Lerp(greyGranite, hash(row*16+slab+99))
	stone = stone.Scale(0.86 + 0.14*hash(row*16+slab+999) + 0.14*rough + 0.22*noise(u, v, 200, 2))
	damp := vmath.Smoothstep(0.4, 0.75, noise(u, v, 5, 2))
	return soil.Lerp(moss, damp).Lerp(stone, vmath.Smoothstep(0.0005, 0.0025+0.005*damp, toJoint)).WithAlpha(1)
}

func cloudAt(u, v float32) vmath.Color {
	thickness := noise(u, v, 4, 6)
	return litCloud.Lerp(shadedCloud, vmath.Smoothstep(0.6, 0.8, thickness)).WithAlpha(vmath.Smoothstep(0.5, 0.66, thickness))
}

// noise is fractal value noise from 0 to 1, which repeats when u or v grows by 1.
func noise(u, v float32, cells, octaves int) float32 {
	var sum, weights float32
	for weight := float32(1); octaves > 0; octaves, cells, weight = octaves-1, 2*cells, 0.55*weight {
		x, across := wrap(u, cells)
		y, down := wrap(v, cells)
		along := func(y int) float32 {
			first := (y + cells) * cells
			return vmath.Lerp(hash(first+x), hash(first+(x+1)%cells), vmath.Smoothstep(0, 1, across))
		}
		sum += weight * vmath.Lerp(along(y), along((y+1)%cells), vmath.Smoothstep(0, 1, down))
		weights += weight
	}
	return sum / weights
}

// wrap divides each unit into cells, and returns the one that t is in and how far across it.
func wrap(t float32, cells int) (cell int, share float32) {
	scaled := float64(t+1) * float64(cells)
	floor := math.Floor(scaled)
	return int(floor) % cells, float32(scaled - floor)
}

// hash returns a number from 0 to 1 that looks random.
func hash(i int) float32 {
	h := uint32(i) * 0x9e3779b1
	h = (h ^ h>>15) * 0x85ebca6b
	return float32((h^h>>13)*0xc2b2ae35>>8) / (1 << 24)
}
