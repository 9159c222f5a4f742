package picture

import (
	"image"
	"image/color"
	"io"
	"slices"
)

const tgaHeaderSize = 18

// Kinds of TGA file.
const (
	tgaPaletted  = 1
	tgaColor     = 2
	tgaGrey      = 3
	tgaRunLength = 8 // is added to any of them
)

// Flags in the last byte of the header.
const (
	tgaAlphaBits = 0x0F
	tgaFromRight = 0x10
	tgaFromTop   = 0x20
)

type tga struct {
	width, height int
	kind, flags   byte
	packed        bool
	pixelSize     int

	firstEntry, entrySize int
	palette, data         []byte
}

// openTGA goes by whether the header makes sense, as the format has no signature.
func openTGA(file []byte) (opened, error) {
	if len(file) < tgaHeaderSize {
		return opened{}, ErrFormat
	}
	word := func(at int) int { return int(le.Uint16(file[at:])) }
	t := tga{
		width: word(12), height: word(14), kind: file[2] &^ tgaRunLength, packed: file[2]&tgaRunLength != 0, flags: file[17],
		pixelSize: (int(file[16]) + 1) / 8, firstEntry: word(3), entrySize: (int(file[7]) + 1) / 8,
	}
	colorDepths := []byte{15, 16, 24, 32}
	depths := map[byte][]byte{tgaPaletted: {8, 16}, tgaColor: colorDepths, tgaGrey: {8, 16}}[t.kind]
	hasPalette := int(file[1])
	if hasPalette > 1 || !slices.Contains(depths, file[16]) || t.kind == tgaPaletted && !slices.Contains(colorDepths, file[7]) {
		return opened{}, ErrFormat
	}
	paletteAt := tgaHeaderSize + int(file[0])
	dataAt := paletteAt + hasPalette*word(5)*t.entrySize
	least := t.width * t.height * t.pixelSize
	if t.packed {
		least /= 128 // the longest run
	}
	t.palette, t.data = file[min(paletteAt, len(file)):min(dataAt, len(file))], file[min(dataAt, len(file)):]
	return opened{t.width, t.height, dataAt + least, t.decode}, nil
}

func (t *tga) decode() (image.Image, error) {
	pixels := image.NewNRGBA(image.Rect(0, 0, t.width, t.height))
	data, total := t.data, t.width*t.height
	var anyAlpha uint8
	for i := 0; i < total; {
		count, step := total, t.pixelSize
		if t.packed && len(data) > 0 {
			if count = min(int(data[0]&0x7F)+1, total-i); data[0] >= 0x80 {
				step = 0
			}
			data = data[1:]
		}
		size := (count-1)*step + t.pixelSize
		if size > len(data) {
			return nil, io.ErrUnexpectedEOF
		}
		for n := range count {
			x, y, c := (i+n)%t.width, (i+n)/t.width, t.color(data[n*step:][:t.pixelSize])
			if t.flags&tgaFromRight != 0 {
				x = t.width - 1 - x
			}
			if t.flags&tgaFromTop == 0 {
				y = t.height - 1 - y
			}
			pixels.SetNRGBA(x, y, c)
			anyAlpha |= c.A
		}
		i, data = i+count, data[size:]
	}
	// Programs disagree on how to mark a fourth byte as unused, but they leave it zero.
	for i := 3; anyAlpha == 0 && i < len(pixels.Pix); i += 4 {
		pixels.Pix[i] = 255
	}
	return pixels, nil
}

func (t *tga) color(stored []byte) color.NRGBA {
	switch t.kind {
	case tgaGrey:
		c := color.NRGBA{R: stored[0], G: stored[0], B: stored[0], A: 255}
		if len(stored) == 2 {
			c.A = stored[1]
		}
		return c
	case tgaPaletted:
		at := (int(number(stored)) - t.firstEntry) * t.entrySize
		if at < 0 || at >= len(t.palette) {
			return color.NRGBA{A: 255}
		}
		stored = t.palette[at:][:t.entrySize]
	}
	switch len(stored) {
	case 2:
		return masks{0x7C00, 0x03E0, 0x001F, 0x8000 * uint32(min(t.flags&tgaAlphaBits, 1))}.color(number(stored))
	case 3:
		return color.NRGBA{R: stored[2], G: stored[1], B: stored[0], A: 255}
	}
	return color.NRGBA{R: stored[2], G: stored[1], B: stored[0], A: stored[3]}
}
