package picture_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image/color"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/madang-engine/madang/internal/picture"
)

func tga(kind, depth, flags byte, width, height uint16, data ...byte) []byte {
	header := []byte{0: 2, 2: kind, 16: depth, 17: flags, 18: 'i', 19: 'd'}
	binary.LittleEndian.PutUint16(header[12:], width)
	binary.LittleEndian.PutUint16(header[14:], height)
	return append(header, data...)
}

// dds takes the five words of a pixel format that follow its flags and code.
func dds(flags uint32, code string, format [5]uint32, width, height uint32, data ...byte) []byte {
	words := [32]uint32{1: 124, 3: height, 4: width, 19: 32, 20: flags}
	copy(words[22:], format[:])
	header, _ := binary.Append(nil, binary.LittleEndian, words)
	copy(header, "DDS ")
	copy(header[84:], code)
	return append(header, data...)
}

// coded is 4×1, the first row of one block.
func coded(code string, data ...[]byte) []byte {
	return dds(4, code, [5]uint32{}, 4, 1, slices.Concat(data...)...)
}

func dxgi(format byte) []byte { return []byte{0: format, 4: 3, 12: 1, 19: 0} }

func radiance(size string, data ...byte) []byte {
	return append([]byte("#?RADIANCE\n# a note\nFORMAT=32-bit_rle_rgbe\n\n"+size+"\n"), data...)
}

type sample struct {
	file []byte
	want []uint32 // RRGGBBAA, from the top left
}

func samples() map[string]sample {
	const red, blue = 0xFF0000FF, 0x0000FFFF
	redToBlue, blueToRed := []byte{0, 0xF8, 0x1F, 0, 0b11_10_01_00, 0, 0, 0}, []byte{0x1F, 0, 0, 0xF8, 0b11_10_01_00, 0, 0, 0}
	channel := func(a, b byte) []byte { return []byte{a, b, 0b10_001_000, 0b111_0, 0, 0, 0, 0} } // places 0, 1, 2 and 7
	paletted := tga(1, 8, 0, 2, 1, 0, 0, 255, 255, 0, 0, 6, 5)
	paletted[1], paletted[3], paletted[5], paletted[7] = 1, 5, 2, 24
	return map[string]sample{
		"TGA from the bottom":   {tga(2, 24, 0, 1, 2, 0, 0, 255, 255, 0, 0), []uint32{blue, red}},
		"TGA from the top":      {tga(2, 32, 0x28, 1, 2, 0, 0, 255, 9, 255, 0, 0, 255), []uint32{0xFF000009, blue}},
		"TGA from the right":    {tga(2, 16, 0x10, 2, 1, 0, 0x7C, 0x1F, 0), []uint32{blue, red}},
		"TGA with unused alpha": {tga(2, 32, 0, 1, 1, 0, 0, 255, 0), []uint32{red}},
		"TGA in runs over rows": {tga(10, 24, 0x20, 2, 2, 0x82, 0, 0, 255, 0, 255, 0, 0), []uint32{red, red, red, blue}},
		"TGA in grey":           {tga(11, 8, 0, 2, 1, 1, 0x11, 0x22), []uint32{0x111111FF, 0x222222FF}},
		"TGA with a palette":    {paletted, []uint32{blue, red}},

		"BC1":                {coded("DXT1", redToBlue), []uint32{red, blue, 0xAA0055FF, 0x5500AAFF}},
		"BC1 with a hole":    {coded("DX10", dxgi(72), blueToRed), []uint32{blue, red, 0x800080FF, 0}},
		"BC2":                {coded("DXT3", []byte{0xF0, 0x21, 7: 0}, blueToRed), []uint32{0x0000FF00, red, 0x5500AA11, 0xAA005522}},
		"BC3":                {coded("DXT5", channel(70, 0), redToBlue), []uint32{0xFF000046, 0x0000FF00, 0xAA00553C, 0x5500AA0A}},
		"BC4":                {coded("ATI1", channel(0, 80)), []uint32{0xFF, 0x505050FF, 0x101010FF, 0xFFFFFFFF}},
		"BC4 signed":         {coded("BC4S", channel(0xB0, 0)), []uint32{0x303030FF, 0x808080FF, 0x404040FF, 0xFFFFFFFF}},
		"BC5":                {coded("ATI2", channel(128, 128), channel(128, 128)), []uint32{0x8080FFFF, 0x8080FFFF, 0x8080FFFF, 0xFFFF80FF}},
		"DDS, 24 bits":       {dds(0x40, "", [5]uint32{24, 0xFF0000, 0xFF00, 0xFF}, 1, 2, 0, 0, 255, 255, 0, 0), []uint32{red, blue}},
		"DDS, grey":          {dds(0x20001, "", [5]uint32{16, 0xFF, 0, 0, 0xFF00}, 1, 1, 0x11, 0x22), []uint32{0x11111122}},
		"DDS, premultiplied": {dds(4, "DX10", [5]uint32{}, 1, 1, []byte{0: 28, 16: 2, 20: 0x33, 23: 0x33}...), []uint32{0xFF000033}},

		"Radiance":             {radiance("-Y 2 +X 1", 128, 64, 0, 129, 0, 0, 128, 140), []uint32{0xFFBC00FF, blue}},
		"Radiance from bottom": {radiance("+Y 2 +X 1", 128, 0, 0, 129, 0, 0, 0, 0), []uint32{0xFF, red}},
		"Radiance in runs": {
			radiance("-Y 1 +X 8", 2, 2, 0, 8, 0x88, 128, 2, 128, 64, 0x86, 0, 0x88, 0, 0x88, 129),
			[]uint32{0xFFFF00FF, 0xFFBC00FF, red, red, red, red, red, red},
		},
	}
}

func TestFormats(t *testing.T) {
	for name, c := range samples() {
		pixels, err := picture.Decode(c.file)
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		var got []uint32
		for pixel := range slices.Chunk(pixels.Pix, 4) {
			got = append(got, binary.BigEndian.Uint32(pixel))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %08X, want %08X", name, got, c.want)
		}
	}
}

// The blocks cover every mode and pattern. The sum is that of the pixels that Pillow 9.4 gives for them.
func TestBC7MatchesAnotherDecoder(t *testing.T) {
	data := dxgi(98)
	for i := range uint16(8192) {
		block := sha256.Sum256(binary.LittleEndian.AppendUint16(nil, i))
		block[0] = (block[0] | 1) << (i % 8)
		data = append(data, block[:16]...)
	}
	pixels, err := picture.Decode(dds(4, "DX10", [5]uint32{}, 512, 256, data...))
	if err != nil {
		t.Fatal(err)
	}
	if sum := crc32.ChecksumIEEE(pixels.Pix); sum != 0x9E9AAB0A {
		t.Errorf("the pixels' sum is %08X", sum)
	}
}

func TestRadianceKeepsItsRange(t *testing.T) {
	decoded, err := picture.DecodeFullRange(radiance("-Y 1 +X 2", 128, 192, 1, 132, 255, 0, 0, 255))
	if err != nil {
		t.Fatal(err)
	}
	want := [][4]uint16{{0x4800, 0x4A00, 0x2C00, 0x3C00}, {0x7BFF, 0, 0, 0x3C00}} // 8, 12 and 1/16; the largest
	if got := decoded.(*picture.HDR).Halves; !slices.Equal(got, want) || decoded.At(1, 0) != (color.NRGBA{R: 255, A: 255}) {
		t.Errorf("got %04X, want %04X", got, want)
	}
}

func TestRefusalsNameTheCure(t *testing.T) {
	cube := coded("DXT1", make([]byte, 48))
	cube[113] = 0xFE
	for cure, file := range map[string][]byte{
		"texconv":            coded("DX10", dxgi(95), make([]byte, 16)),
		"a file of its own":  cube,
		"KTX-Software":       []byte("\xABKTX 20\xBB\r\n\x1A\n"),
		"as Radiance HDR":    []byte("v/1\x01"),
		"as plain RGBE":      radiance("+X 1 -Y 1", 0, 0, 0, 0),
		"TGA, DDS or Radian": []byte("8BPS and the rest of a Photoshop file"),
	} {
		if _, err := picture.Measure(file); !errors.Is(err, picture.ErrFormat) || !strings.Contains(err.Error(), cure) {
			t.Errorf("got %v, want %q", err, cure)
		}
	}
	for _, file := range [][]byte{tga(10, 32, 0, 8192, 8192, 0xFF), dds(4, "DXT1", [5]uint32{}, 8192, 8192), radiance("-Y 8192 +X 8192")} {
		if _, err := picture.Measure(file); err == nil || !strings.Contains(err.Error(), "truncated") {
			t.Errorf("a header that claims too much gives %v", err)
		}
	}
}

func TestDamagedFilesFailOrDecode(t *testing.T) {
	for name, c := range samples() {
		for length := range len(c.file) {
			if _, err := picture.Decode(c.file[:length]); err == nil {
				t.Errorf("%s: %d bytes of %d decoded", name, length, len(c.file))
			}
		}
		random := rand.New(rand.NewPCG(1, 2))
		for range 2000 {
			file := bytes.Clone(c.file)
			for range 2 {
				file[random.IntN(len(file))] = byte(random.Uint32())
			}
			count, _ := picture.Measure(file)
			if pixels, err := picture.Decode(file); err == nil && len(pixels.Pix) != 4*count {
				t.Fatalf("%s: %d bytes for %d pixels", name, len(pixels.Pix), count)
			}
		}
	}
}
