package picture

import (
	"image/color"
	"math/bits"
)

// bc7Mode says how a block spends its bits. Its pixels fall into groups, by one of 64 patterns,
// and each pixel is a place between its group's two end colours.
type bc7Mode struct {
	groups                      int
	pattern, rotation, swap     int // the widths of fields
	color, alpha                int // the widths of an end's channels
	lowBits                     int // for each group: none, one that its ends share, or one each
	placeWidth, alphaPlaceWidth int
}

var bc7Modes = [8]bc7Mode{
	{3, 4, 0, 0, 4, 0, 2, 3, 0},
	{2, 6, 0, 0, 6, 0, 1, 3, 0},
	{3, 6, 0, 0, 5, 0, 0, 2, 0},
	{2, 6, 0, 0, 7, 0, 2, 2, 0},
	{1, 0, 2, 1, 5, 6, 0, 2, 3},
	{1, 0, 2, 0, 7, 8, 0, 2, 2},
	{1, 0, 0, 0, 7, 7, 2, 4, 0},
	{2, 6, 0, 0, 5, 5, 2, 2, 0},
}

// The patterns give each pixel's group, in one bit or in two. Pixel 0 and one pixel of each further
// group are anchors, whose places are stored a bit shorter; each is a hexadecimal digit here.
var (
	patternsOfTwo = [64]uint16{
		0xCCCC, 0x8888, 0xEEEE, 0xECC8, 0xC880, 0xFEEC, 0xFEC8, 0xEC80, 0xC800, 0xFFEC, 0xFE80, 0xE800, 0xFFE8, 0xFF00, 0xFFF0, 0xF000,
		0xF710, 0x008E, 0x7100, 0x08CE, 0x008C, 0x7310, 0x3100, 0x8CCE, 0x088C, 0x3110, 0x6666, 0x366C, 0x17E8, 0x0FF0, 0x718E, 0x399C,
		0xAAAA, 0xF0F0, 0x5A5A, 0x33CC, 0x3C3C, 0x55AA, 0x9696, 0xA55A, 0x73CE, 0x13C8, 0x324C, 0x3BDC, 0x6996, 0xC33C, 0x9966, 0x0660,
		0x0272, 0x04E4, 0x4E40, 0x2720, 0xC936, 0x936C, 0x39C6, 0x639C, 0x9336, 0x9CC6, 0x817E, 0xE718, 0xCCF0, 0x0FCC, 0x7744, 0xEE22,
	}
	patternsOfThree = [64]uint32{
		0xAA685050, 0x6A5A5040, 0x5A5A4200, 0x5450A0A8, 0xA5A50000, 0xA0A05050, 0x5555A0A0, 0x5A5A5050,
		0xAA550000, 0xAA555500, 0xAAAA5500, 0x90909090, 0x94949494, 0xA4A4A4A4, 0xA9A59450, 0x2A0A4250,
		0xA5945040, 0x0A425054, 0xA5A5A500, 0x55A0A0A0, 0xA8A85454, 0x6A6A4040, 0xA4A45000, 0x1A1A0500,
		0x0050A4A4, 0xAAA59090, 0x14696914, 0x69691400, 0xA08585A0, 0xAA821414, 0x50A4A450, 0x6A5A0200,
		0xA9A58000, 0x5090A0A8, 0xA8A09050, 0x24242424, 0x00AA5500, 0x24924924, 0x24499224, 0x50A50A50,
		0x500AA550, 0xAAAA4444, 0x66660000, 0xA5A0A5A0, 0x50A050A0, 0x69286928, 0x44AAAA44, 0x66666600,
		0xAA444444, 0x54A854A8, 0x95809580, 0x96969600, 0xA85454A8, 0x80959580, 0xAA141414, 0x96960000,
		0xAAAA1414, 0xA05050A0, 0xA0A5A5A0, 0x96000000, 0x40804080, 0xA9A8A9A8, 0xAAAAAA44, 0x2A4A5254,
	}
	anchorsOfTwo = [64]uint8{
		0xF, 0xF, 0xF, 0xF, 0xF, 0xF, 0xF, 0xF, 0xF, 0xF, 0xF, 0xF, 0xF, 0xF, 0xF, 0xF,
		0xF, 0x2, 0x8, 0x2, 0x2, 0x8, 0x8, 0xF, 0x2, 0x8, 0x2, 0x2, 0x8, 0x8, 0x2, 0x2,
		0xF, 0xF, 0x6, 0x8, 0x2, 0x8, 0xF, 0xF, 0x2, 0x8, 0x2, 0x2, 0x2, 0xF, 0xF, 0x6,
		0x6, 0x2, 0x6, 0x8, 0xF, 0xF, 0x2, 0x2, 0xF, 0xF, 0xF, 0xF, 0xF, 0x2, 0x2, 0xF,
	}
	anchorsOfThree = [64]uint8{
		0x3F, 0x38, 0x8F, 0x3F, 0x8F, 0x3F, 0x3F, 0x8F, 0x8F, 0x8F, 0x6F, 0x6F, 0x6F, 0x5F, 0x3F, 0x38,
		0x3F, 0x38, 0x8F, 0x3F, 0x3F, 0x38, 0x6F, 0x8A, 0x35, 0x8F, 0x68, 0x6A, 0x8F, 0x5F, 0xAF, 0x8F,
		0x8F, 0x3F, 0x3F, 0x5A, 0x6A, 0x8A, 0x89, 0xAF, 0x6F, 0x3F, 0x8F, 0x5F, 0x3F, 0x6F, 0x6F, 0x8F,
		0x3F, 0x3F, 0x5F, 0x5F, 0x5F, 0x8F, 0x5F, 0xAF, 0x5F, 0xAF, 0x8F, 0xDF, 0x3F, 0xCF, 0x3F, 0x38,
	}
)

// bitReader gives out a block's bits from the lowest.
type bitReader struct{ low, high uint64 }

func (r *bitReader) take(width int) uint8 {
	value := uint8(r.low & (1<<width - 1))
	r.low, r.high = r.low>>width|r.high<<(64-width), r.high>>width
	return value
}

func readBC7(stored []byte, into *block) {
	if stored[0] == 0 { // reserved
		*into = block{}
		return
	}
	r, number := bitReader{le.Uint64(stored), le.Uint64(stored[8:])}, bits.TrailingZeros8(stored[0])
	r.take(number + 1)
	mode := &bc7Modes[number]
	pattern, rotation, swap := r.take(mode.pattern), r.take(mode.rotation), r.take(mode.swap)
	ends := r.ends(mode)
	var anchors uint8
	switch mode.groups {
	case 2:
		anchors = anchorsOfTwo[pattern]
	case 3:
		anchors = anchorsOfThree[pattern]
	}
	colorPlaces := r.places(mode.placeWidth, anchors)
	alphaPlaces := colorPlaces
	if mode.alphaPlaceWidth > 0 {
		alphaPlaces = r.places(mode.alphaPlaceWidth, 0)
	}
	if swap == 1 {
		colorPlaces, alphaPlaces = alphaPlaces, colorPlaces
	}
	for i := range into {
		group := [4]uint32{2: uint32(patternsOfTwo[pattern]) >> i & 1, 3: patternsOfThree[pattern] >> (2 * i) & 3}[mode.groups]
		a, b := &ends[2*group], &ends[2*group+1]
		c := [4]uint8{3: between(a[3], b[3], alphaPlaces[i], 64)}
		for channel := range 3 {
			c[channel] = between(a[channel], b[channel], colorPlaces[i], 64)
		}
		if rotation > 0 {
			c[rotation-1], c[3] = c[3], c[rotation-1]
		}
		into[i] = color.NRGBA{R: c[0], G: c[1], B: c[2], A: c[3]}
	}
}

// ends reads each group's two colours, and widens their channels to eight bits.
func (r *bitReader) ends(mode *bc7Mode) (ends [6][4]uint8) {
	widths := [4]int{mode.color, mode.color, mode.color, mode.alpha}
	for channel, width := range widths {
		for end := range 2 * mode.groups {
			ends[end][channel] = r.take(width)
		}
	}
	var low uint8
	extra := min(mode.lowBits, 1)
	for end := range 2 * mode.groups {
		if end%2 < mode.lowBits {
			low = r.take(1)
		}
		for channel, width := range widths {
			value := (ends[end][channel]<<extra | low) << (8 - width - extra)
			ends[end][channel] = value | value>>(width+extra)
		}
		if mode.alpha == 0 {
			ends[end][3] = 255
		}
	}
	return ends
}

// places reads where each pixel lies between its ends, from 0 to 64.
func (r *bitReader) places(width int, anchors uint8) (places [16]int) {
	most := 1<<width - 1
	for i := range places {
		stored := width
		if i == 0 || i == int(anchors&15) || i == int(anchors>>4) {
			stored--
		}
		places[i] = (int(r.take(stored))*64 + most/2) / most
	}
	return places
}
