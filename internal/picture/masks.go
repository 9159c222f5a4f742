package picture

import (
	"encoding/binary"
	"image/color"
	"math/bits"
)

var le = binary.LittleEndian

// number reads up to four bytes, the lowest first.
func number(stored []byte) (n uint32) {
	for i, b := range stored {
		n |= uint32(b) << (8 * i)
	}
	return n
}

// masks says which bits of a pixel hold red, green, blue and alpha. Without any, a colour is 0 and alpha is solid.
type masks [4]uint32

func (m masks) color(pixel uint32) color.NRGBA {
	c := [4]uint8{3: 255}
	for i, mask := range m {
		shift := bits.TrailingZeros32(mask)
		if value, most := uint64(pixel&mask>>shift), uint64(mask>>shift); most == 255 {
			c[i] = uint8(value)
		} else if most != 0 {
			c[i] = uint8((value*255 + most/2) / most)
		}
	}
	return color.NRGBA{R: c[0], G: c[1], B: c[2], A: c[3]}
}
