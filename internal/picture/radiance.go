package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"math"
	"sync"

	"github.com/madang-engine/madang/vmath"
)

// HDR is linear light, which may be brighter than white.
type HDR struct {
	Rect   image.Rectangle
	Halves [][4]uint16 // RGBA as 16-bit floats, row by row from the top
}

const halfOne, halfLargest = 0x3C00, 0x7BFF

// halfScale moves a 16-bit float's exponent to where a 32-bit float has it.
const halfScale = 1 << (127 - 15)

// srgbOfHalf has a byte for each 16-bit float from 0 to 1.
var srgbOfHalf = sync.OnceValue(func() *[halfOne + 1]uint8 {
	var table [halfOne + 1]uint8
	for half := range table {
		linear := math.Float32frombits(uint32(half)<<13) * halfScale
		table[half] = uint8(vmath.ToSRGB(linear)*255 + 0.5)
	}
	return &table
})

// ColorModel is that of At.
func (*HDR) ColorModel() color.Model { return color.NRGBAModel }

// Bounds returns Rect.
func (h *HDR) Bounds() image.Rectangle { return h.Rect }

// At returns a pixel as sRGB, and no brighter than white.
func (h *HDR) At(x, y int) color.Color {
	if !image.Pt(x, y).In(h.Rect) {
		return color.NRGBA{}
	}
	srgb, p := srgbOfHalf(), h.Halves[y*h.Rect.Dx()+x]
	return color.NRGBA{R: srgb[min(p[0], halfOne)], G: srgb[min(p[1], halfOne)], B: srgb[min(p[2], halfOne)], A: 255}
}

func openRadiance(file []byte) (opened, error) {
	header, rest, _ := bytes.Cut(file, []byte("\n\n"))
	size, data, found := bytes.Cut(rest, []byte("\n"))
	if !found {
		return opened{}, damaged(io.ErrUnexpectedEOF)
	}
	var width, height int
	var ySign rune
	_, err := fmt.Sscanf(string(size), "%cY %d +X %d", &ySign, &height, &width)
	if err != nil || bytes.Contains(header, []byte("FORMAT=32-bit_rle_xyze")) {
		return opened{}, formatError("it is a Radiance picture that is turned, mirrored or in XYZ colours; save it again as plain RGBE")
	}
	const longestRun = 127
	return opened{width, height, width * height * 4 / longestRun, func() (image.Image, error) {
		return decodeRadiance(data, width, height, ySign == '+')
	}}, nil
}

func decodeRadiance(data []byte, width, height int, fromBottom bool) (_ image.Image, err error) {
	h := &HDR{image.Rect(0, 0, width, height), make([][4]uint16, width*height)}
	row := make([]byte, 4*width)
	for y := range height {
		if data, err = readRadianceRow(data, row); err != nil {
			return nil, err
		}
		if fromBottom {
			y = height - 1 - y
		}
		for x := range width {
			// Three bytes share the exponent in the fourth.
			scale, to := math.Ldexp(1.0/halfScale, int(row[4*x+3])-136), &h.Halves[y*width+x]
			for channel, value := range row[4*x:][:3] {
				to[channel] = uint16(min(math.Float32bits(float32(float64(value)*scale))>>13, halfLargest))
			}
			to[3] = halfOne
		}
	}
	return h, nil
}

// readRadianceRow reads whole pixels or, after a mark, runs of each of their four bytes in turn.
func readRadianceRow(data, row []byte) (rest []byte, err error) {
	width := len(row) / 4
	data, packed := bytes.CutPrefix(data, []byte{2, 2, byte(width >> 8), byte(width)})
	if !packed {
		if copy(row, data) < len(row) {
			return nil, io.ErrUnexpectedEOF
		}
		return data[len(row):], nil
	}
	for channel := range 4 {
		for x := 0; x < width; {
			if len(data) < 2 {
				return nil, io.ErrUnexpectedEOF
			}
			count, step := int(data[0]), 1
			if count > 128 {
				count, step = count-128, 0
			}
			size := 2 + (count-1)*step
			if count == 0 || x+count > width || size > len(data) {
				return nil, errors.New("a run does not fit its row")
			}
			for n := range count {
				row[4*(x+n)+channel] = data[1+n*step]
			}
			x, data = x+count, data[size:]
		}
	}
	return data, nil
}
