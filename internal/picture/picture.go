// Package picture decodes the picture files of textures and models, within one set of limits.
package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	_ "image/jpeg" // glTF's own formats
	_ "image/png"

	_ "golang.org/x/image/bmp" // FBX and OBJ files also use BMP and TIFF
	_ "golang.org/x/image/tiff"
	_ "golang.org/x/image/webp"

	"github.com/madang-engine/madang/vmath"
)

// MaxPixels is the most pixels in a picture.
const MaxPixels = 8192 * 8192

// maxSide is that of a texture in Direct3D 11.
const maxSide = 16384

// ErrFormat means that a file is in no format that can be decoded.
const ErrFormat = formatError("it is not a PNG, JPEG, WebP, BMP, TIFF, TGA, DDS or Radiance HDR picture; save it as one")

// formatError is ErrFormat, with a cure of its own.
type formatError string

func (e formatError) Error() string      { return string(e) }
func (formatError) Is(target error) bool { return target == ErrFormat }

// CheckSize returns an error for a picture that is empty or past the limits.
func CheckSize(width, height int) error {
	switch {
	case min(width, height) < 1:
		return fmt.Errorf("it is %d×%d, and so has no pixels", width, height)
	case max(width, height) > maxSide || width*height > MaxPixels:
		return fmt.Errorf("it is %d×%d, and the limits are %d a side and %d pixels in all; scale it down", width, height, maxSide, MaxPixels)
	}
	return nil
}

// Measure checks a file's header and returns how many pixels it has, without taking their memory.
func Measure(file []byte) (pixels int, err error) {
	header, err := open(file)
	return header.width * header.height, err
}

// Decode returns the pixels of a file that passes Measure, laid out as the GPU takes them.
// What is brighter than white becomes white.
func Decode(file []byte) (*image.NRGBA, error) {
	decoded, err := DecodeFullRange(file)
	if err != nil {
		return nil, err
	}
	return straightAlpha(decoded), nil
}

// DecodeFullRange is Decode, except that it returns a Radiance file as an [*HDR].
func DecodeFullRange(file []byte) (image.Image, error) {
	header, err := open(file)
	if err != nil {
		return nil, err
	}
	decoded, err := header.decode()
	if err != nil {
		return nil, damaged(err)
	}
	return decoded, nil
}

// opened is a file whose header has been read.
type opened struct {
	width, height int
	leastBytes    int // a shorter file is refused before its decoder takes the memory
	decode        func() (image.Image, error)
}

func open(file []byte) (header opened, err error) {
	switch starts := func(signature string) bool { return bytes.HasPrefix(file, []byte(signature)) }; {
	case starts("DDS "):
		header, err = openDDS(file)
	case starts("#?"):
		header, err = openRadiance(file)
	case starts("\xABKTX 20"):
		err = formatError("it is a KTX2 texture; install Khronos' KTX-Software and run `ktx extract --transcode rgba8 IN.ktx2 OUT.png`")
	case starts("v/1\x01"):
		err = formatError("it is an OpenEXR picture; save it as Radiance HDR, or as PNG if nothing in it is brighter than white")
	default:
		header, err = openRegistered(file)
	}
	if err == nil {
		err = CheckSize(header.width, header.height)
	}
	if err == nil && len(file) < header.leastBytes {
		err = fmt.Errorf("it is truncated: %d bytes cannot hold %d×%d pixels", len(file), header.width, header.height)
	}
	if err != nil {
		return opened{}, err
	}
	return header, nil
}

// openRegistered opens the formats that package image knows. Any other file may still be a TGA.
func openRegistered(file []byte) (opened, error) {
	config, format, err := image.DecodeConfig(bytes.NewReader(file))
	if errors.Is(err, image.ErrFormat) {
		return openTGA(file)
	} else if err != nil {
		return opened{}, damaged(err)
	}
	header := opened{width: config.Width, height: config.Height, decode: func() (image.Image, error) {
		decoded, _, err := image.Decode(bytes.NewReader(file))
		if err != nil {
			return nil, err
		}
		if format == "webp" {
			expandVideoRange(decoded)
		}
		return straightAlpha(decoded), nil
	}}
	if format == "jpeg" {
		header.leastBytes = config.Width * config.Height / (8 * 8 * 8) // a bit for each block of 8×8
	}
	return header, nil
}

func damaged(cause error) error { return fmt.Errorf("it is truncated or damaged: %w", cause) }

// expandVideoRange corrects lossy WebP, which would look washed out: its luma runs from 16 to 235
// and its chroma from 16 to 240, but package image takes both to run from 0 to 255.
func expandVideoRange(decoded image.Image) {
	planes, ok := decoded.(*image.YCbCr)
	if withAlpha, hasAlpha := decoded.(*image.NYCbCrA); hasAlpha {
		planes = &withAlpha.YCbCr
	} else if !ok {
		return
	}
	expand := func(plane []uint8, zero, newZero, span float32) {
		for i, value := range plane {
			plane[i] = uint8(vmath.Clamp((float32(value)-zero)*(255/span)+newZero+0.5, 0, 255))
		}
	}
	expand(planes.Y, 16, 0, 235-16)
	expand(planes.Cb, 128, 128, 240-16)
	expand(planes.Cr, 128, 128, 240-16)
}

func straightAlpha(from image.Image) *image.NRGBA {
	bounds := from.Bounds()
	switch from := from.(type) {
	case *image.NRGBA:
		return from
	case *image.RGBA:
		if from.Opaque() {
			return (*image.NRGBA)(from)
		}
	}
	to := image.NewNRGBA(bounds)
	if source, ok := from.(interface{ Opaque() bool }); ok && source.Opaque() {
		// With no alpha the two layouts are the same, and only RGBA has fast paths.
		draw.Draw((*image.RGBA)(to), bounds, from, bounds.Min, draw.Src)
		return to
	}
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			to.SetNRGBA(x, y, straightColor(from.At(x, y)))
		}
	}
	return to
}

// straightColor keeps the colour of a transparent pixel, which filtering mixes into its neighbours.
func straightColor(c color.Color) color.NRGBA {
	switch c := c.(type) {
	case color.NRGBA64:
		return color.NRGBA{R: uint8(c.R >> 8), G: uint8(c.G >> 8), B: uint8(c.B >> 8), A: uint8(c.A >> 8)}
	case color.NYCbCrA:
		r, g, b := color.YCbCrToRGB(c.Y, c.Cb, c.Cr)
		return color.NRGBA{R: r, G: g, B: b, A: c.A}
	}
	return color.NRGBAModel.Convert(c).(color.NRGBA)
}
