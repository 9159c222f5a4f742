package terrain

import (
	"image"
	"math/bits"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/gfx"
)

var clamped = madang.TextureOptions{Sampler: gfx.SamplerDesc{WrapU: gfx.Clamp, WrapV: gfx.Clamp}}

// mirror keeps a grid's samples in a texture. It makes the mipmaps itself, so that a change costs only its area.
type mirror[T any] struct {
	texture *madang.Texture
	size    image.Point
	mips    [][]T                      // the first is the grid's own
	halve   func(means, near, far []T) // from two rows that are twice as long
	packed  []T
}

func (m *mirror[T]) open(s *madang.Scene, samples []T, size image.Point, format gfx.Format, halve func(means, near, far []T)) (err error) {
	*m = mirror[T]{size: size, mips: [][]T{samples}, halve: halve}
	for mip := 1; mip < bits.Len(uint(min(size.X, size.Y))); mip++ {
		m.mips = append(m.mips, make([]T, (size.X>>mip)*(size.Y>>mip)))
	}
	m.texture, err = s.NewEmptyTexture(gfx.TextureDesc{Width: size.X, Height: size.Y, Mips: len(m.mips), Format: format}, clamped)
	return err
}

// write follows a change to an area of the samples. It does nothing before open.
func (m *mirror[T]) write(area image.Rectangle) {
	gpu, _ := m.texture.GPU()
	for mip := 0; mip < len(m.mips) && gpu != nil && !area.Empty(); mip++ {
		samples, width := m.mips[mip], m.size.X>>mip
		if mip > 0 {
			area = image.Rect(area.Min.X/2, area.Min.Y/2, (area.Max.X+1)/2, (area.Max.Y+1)/2).Intersect(image.Rect(0, 0, width, m.size.Y>>mip))
			finer, stride := m.mips[mip-1], m.size.X>>(mip-1)
			for z := area.Min.Y; z < area.Max.Y; z++ {
				rows := finer[2*z*stride+2*area.Min.X:]
				m.halve(samples[z*width+area.Min.X:][:area.Dx()], rows, rows[stride:])
			}
		}
		rows := samples[area.Min.Y*width : area.Max.Y*width]
		if area.Dx() < width {
			m.packed = m.packed[:0]
			for z := range area.Dy() {
				m.packed = append(m.packed, rows[z*width+area.Min.X:][:area.Dx()]...)
			}
			rows = m.packed
		}
		gpu.WriteArea(gfx.Level{Mip: mip}, area, gfx.Bytes(rows))
	}
}

func halveHeights(means, near, far []float32) {
	for i := range means {
		means[i] = (near[2*i] + near[2*i+1] + far[2*i] + far[2*i+1]) / 4
	}
}

func halveCoats(means, near, far []coat) {
	for i := range means {
		for c := range means[i] {
			means[i][c] = uint8((int(near[2*i][c]) + int(near[2*i+1][c]) + int(far[2*i][c]) + int(far[2*i+1][c]) + 2) / 4)
		}
	}
}
