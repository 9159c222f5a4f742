package picture

import (
	"image/color"
	"math"
)

// block is 4×4 pixels, row by row. BC1 to BC5 store each as a place between two end values.
type block [16]color.NRGBA

var rgb565 = masks{0xF800, 0x07E0, 0x001F}

// between returns the value so many steps of the way from a to b.
func between(a, b uint8, step, steps int) uint8 {
	return uint8((int(a)*(steps-step) + int(b)*step + steps/2) / steps)
}

func readBC1(stored []byte, into *block) {
	readColors(stored, le.Uint16(stored) <= le.Uint16(stored[2:]), into)
}

func readColors(stored []byte, hasClear bool, into *block) {
	a, b := rgb565.color(number(stored[:2])), rgb565.color(number(stored[2:4]))
	mix := func(step, steps int) color.NRGBA {
		return color.NRGBA{R: between(a.R, b.R, step, steps), G: between(a.G, b.G, step, steps), B: between(a.B, b.B, step, steps), A: 255}
	}
	palette := [4]color.NRGBA{a, b, mix(1, 3), mix(2, 3)}
	if hasClear {
		palette[2], palette[3] = mix(1, 2), color.NRGBA{}
	}
	for i := range into {
		into[i] = palette[le.Uint32(stored[4:])>>(2*i)&3]
	}
}

func readBC2(stored []byte, into *block) {
	readColors(stored[8:], false, into)
	for i := range into {
		into[i].A = uint8(le.Uint64(stored)>>(4*i)&15) * 17
	}
}

func readBC3(stored []byte, into *block) {
	readColors(stored[8:], false, into)
	for i, alpha := range unsigned.readChannel(stored) {
		into[i].A = alpha
	}
}

// signedness is what turns a stored end value into one from 0 to 255, by exclusive or.
type signedness uint8

const unsigned, signed signedness = 0, 0x80

func (s signedness) readChannel(stored []byte) (values [16]uint8) {
	a, b := stored[0]^uint8(s), stored[1]^uint8(s)
	palette, steps := [8]uint8{a, b, 7: 255}, 5
	if a > b {
		steps = 7
	}
	for step := 1; step < steps; step++ {
		palette[1+step] = between(a, b, step, steps)
	}
	for i := range values {
		values[i] = palette[le.Uint64(stored)>>(16+3*i)&7]
	}
	return values
}

func (s signedness) readBC4(stored []byte, into *block) {
	for i, grey := range s.readChannel(stored) {
		into[i] = color.NRGBA{R: grey, G: grey, B: grey, A: 255}
	}
}

// readBC5 works out blue, which the format leaves out of the normal maps that it is made for.
func (s signedness) readBC5(stored []byte, into *block) {
	green := s.readChannel(stored[8:])
	for i, red := range s.readChannel(stored) {
		x, y := float64(red)/127.5-1, float64(green[i])/127.5-1
		into[i] = color.NRGBA{R: red, G: green[i], B: uint8(128 + 127.5*math.Sqrt(max(1-x*x-y*y, 0))), A: 255}
	}
}
