package picture

import (
	"image"
	"image/color"
	"io"
)

// Places in a DDS file.
const (
	ddsHeight, ddsWidth                 = 12, 16
	ddsFlags, ddsCode, ddsBits, ddsMask = 80, 84, 88, 92
	ddsShape                            = 112
	ddsHeaderSize                       = 128

	// A second header follows if the code is DX10.
	dxgiFormat, dxgiDimension, dxgiFlags, dxgiLayers, dxgiAlpha = 128, 132, 136, 140, 144
	dxgiHeaderSize                                              = 148
)

// ddsLayout is how a DDS file stores a square of pixels: one, or a block of 4×4.
type ddsLayout struct {
	side, size int
	read       func(stored []byte, into *block)
}

func uncompressed(size int, m masks) ddsLayout {
	return ddsLayout{1, size, func(stored []byte, into *block) { into[0] = m.color(number(stored)) }}
}

var (
	bc1, bc2, bc3, bc7 = ddsLayout{4, 8, readBC1}, ddsLayout{4, 16, readBC2}, ddsLayout{4, 16, readBC3}, ddsLayout{4, 16, readBC7}
	bc4, bc4Signed     = ddsLayout{4, 8, unsigned.readBC4}, ddsLayout{4, 8, signed.readBC4}
	bc5, bc5Signed     = ddsLayout{4, 16, unsigned.readBC5}, ddsLayout{4, 16, signed.readBC5}

	rgba8 = uncompressed(4, masks{0xFF, 0xFF00, 0xFF0000, 0xFF000000})
	bgra8 = uncompressed(4, masks{0xFF0000, 0xFF00, 0xFF, 0xFF000000})
	bgrx8 = uncompressed(4, masks{0xFF0000, 0xFF00, 0xFF})

	layoutsByCode = map[string]ddsLayout{
		"DXT1": bc1, "DXT2": bc2, "DXT3": bc2, "DXT4": bc3, "DXT5": bc3,
		"ATI1": bc4, "BC4U": bc4, "BC4S": bc4Signed, "ATI2": bc5, "BC5U": bc5, "BC5S": bc5Signed,
	}
	// The typeless, plain and sRGB values of DXGI_FORMAT share a layout. A texture's use decides which it is.
	layoutsByDXGI = map[uint32]ddsLayout{
		24: uncompressed(4, masks{0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000}),
		27: rgba8, 28: rgba8, 29: rgba8,
		49: uncompressed(2, masks{0xFF, 0xFF00}),
		56: uncompressed(2, masks{0xFFFF, 0xFFFF, 0xFFFF}),
		61: uncompressed(1, masks{0xFF, 0xFF, 0xFF}),
		65: uncompressed(1, masks{3: 0xFF}),
		70: bc1, 71: bc1, 72: bc1, 73: bc2, 74: bc2, 75: bc2, 76: bc3, 77: bc3, 78: bc3,
		79: bc4, 80: bc4, 81: bc4Signed, 82: bc5, 83: bc5, 84: bc5Signed,
		85: uncompressed(2, rgb565),
		87: bgra8, 88: bgrx8, 90: bgra8, 91: bgra8, 92: bgrx8, 93: bgrx8,
		97: bc7, 98: bc7, 99: bc7,
	}
)

const (
	errDDSShape  = formatError("it is a DDS cube, volume or array; save each picture of it as a file of its own")
	errDDSLayout = formatError("it is a DDS file in BC6H, floats or another rare format; " +
		"convert it with DirectXTex's `texconv -ft hdr` or `texconv -ft png`")
)

// openDDS takes the largest picture in the file. The smaller ones are made again on the GPU.
func openDDS(file []byte) (opened, error) {
	if len(file) < ddsHeaderSize {
		return opened{}, damaged(io.ErrUnexpectedEOF)
	}
	const hasCode, cubeOrVolume = 0x4, 0x200200
	word := func(at int) uint32 { return le.Uint32(file[at:]) }
	d := dds{width: int(word(ddsWidth)), height: int(word(ddsHeight)), data: file[ddsHeaderSize:]}
	flat := word(ddsShape)&cubeOrVolume == 0
	switch code := string(file[ddsCode:][:4]); {
	case word(ddsFlags)&hasCode == 0:
		d.ddsLayout = layoutOfMasks(word(ddsFlags), word(ddsBits), masks{word(ddsMask), word(ddsMask + 4), word(ddsMask + 8), word(ddsMask + 12)})
	case code != "DX10":
		d.ddsLayout, d.premultiplied = layoutsByCode[code], code == "DXT2" || code == "DXT4"
	case len(file) < dxgiHeaderSize:
		return opened{}, damaged(io.ErrUnexpectedEOF)
	default:
		const volume, cube, premultiplied = 4, 0x4, 2
		flat = flat && word(dxgiDimension) != volume && word(dxgiFlags)&cube == 0 && word(dxgiLayers) <= 1
		d.ddsLayout, d.premultiplied = layoutsByDXGI[word(dxgiFormat)], word(dxgiAlpha)&7 == premultiplied
		d.data = file[dxgiHeaderSize:]
	}
	if !flat {
		return opened{}, errDDSShape
	} else if d.read == nil {
		return opened{}, errDDSLayout
	}
	squares := (d.width + d.side - 1) / d.side * ((d.height + d.side - 1) / d.side)
	return opened{d.width, d.height, len(file) - len(d.data) + squares*d.size, d.decode}, nil
}

func layoutOfMasks(flags, bits uint32, m masks) ddsLayout {
	const hasAlpha, onlyAlpha, colored, grey = 0x1, 0x2, 0x40, 0x20000
	if bits%8 != 0 || bits == 0 || bits > 32 || flags&(onlyAlpha|colored|grey) == 0 {
		return ddsLayout{}
	}
	if flags&(hasAlpha|onlyAlpha) == 0 {
		m[3] = 0
	}
	if flags&grey != 0 {
		m[1], m[2] = m[0], m[0]
	}
	return uncompressed(int(bits/8), m)
}

type dds struct {
	ddsLayout
	width, height int
	premultiplied bool
	data          []byte
}

func (d *dds) decode() (image.Image, error) {
	pixels, data := image.NewNRGBA(image.Rect(0, 0, d.width, d.height)), d.data
	var square block
	for y := 0; y < d.height; y += d.side {
		for x := 0; x < d.width; x += d.side {
			d.read(data[:d.size], &square)
			data = data[d.size:]
			for i, c := range square[:d.side*d.side] {
				if d.premultiplied {
					c = straightColor(color.RGBA{R: min(c.R, c.A), G: min(c.G, c.A), B: min(c.B, c.A), A: c.A})
				}
				pixels.SetNRGBA(x+i%4, y+i/4, c) // leaves out what lies past the edge
			}
		}
	}
	return pixels, nil
}
