package model

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	_ "image/jpeg" // glTF's own formats
	_ "image/png"
	"runtime"

	"github.com/madang-engine/madang/vmath"
	_ "golang.org/x/image/bmp" // FBX and OBJ files also use BMP and TIFF
	_ "golang.org/x/image/tiff"
	_ "golang.org/x/image/webp"
	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"
)

var errImageFormat = errors.New("its format is unknown; save it as PNG, JPEG or WebP")

// encodedImage is an image whose header has been checked.
type encodedImage struct {
	label  string
	data   []byte
	pixels int
	into   *Image
}

// readImages checks the size of every image in use before it decodes any.
func (d *decoder) readImages() error {
	d.memory.what, d.memory.limit = "its images and geometry", maxModelBytes
	var images []encodedImage
	for i, into := range d.images {
		if into == nil {
			continue
		}
		encoded, err := d.openImage(i)
		if err != nil {
			return fmt.Errorf("%s: %w", encoded.label, err)
		}
		images = append(images, encoded)
	}
	group, failed := errgroup.WithContext(context.Background())
	group.SetLimit(runtime.GOMAXPROCS(0))
	inFlight := semaphore.NewWeighted(maxImagePixels) // bounds the decoders' working memory
	for _, encoded := range images {
		if inFlight.Acquire(failed, int64(encoded.pixels)) != nil {
			break
		}
		group.Go(func() error {
			defer inFlight.Release(int64(encoded.pixels))
			decoded, format, err := image.Decode(bytes.NewReader(encoded.data))
			if err != nil {
				return fmt.Errorf("%s is truncated or damaged: %w", encoded.label, err)
			}
			if format == "webp" {
				expandVideoRange(decoded)
			}
			encoded.into.Pixels = straightAlpha(decoded)
			return nil
		})
	}
	return group.Wait()
}

func (d *decoder) openImage(index int) (encoded encodedImage, err error) {
	from := &d.doc.Images[index]
	encoded = encodedImage{label: label("image", index, from.Name), into: d.images[index]}
	if from.URI == "" {
		encoded.data, _, err = d.view(from.BufferView)
	} else if encoded.data, err = d.files.readURI(from.URI); err == nil && !isDataURI(from.URI) {
		encoded.label = label("image", index, from.URI)
	}
	if err != nil {
		return encoded, err
	}
	config, format, err := image.DecodeConfig(bytes.NewReader(encoded.data))
	if errors.Is(err, image.ErrFormat) {
		return encoded, errImageFormat
	} else if err != nil {
		return encoded, fmt.Errorf("it is truncated or damaged: %w", err)
	}
	if err := checkImageSize(config.Width, config.Height); err != nil {
		return encoded, err
	}
	encoded.pixels = config.Width * config.Height
	// Its decoder takes all the memory first, and a JPEG spends a bit or more on each block of 8×8.
	if format == "jpeg" && encoded.pixels/(8*8*8) > len(encoded.data) {
		return encoded, fmt.Errorf("it is truncated: %d bytes cannot hold %d×%d pixels", len(encoded.data), config.Width, config.Height)
	}
	return encoded, d.memory.spend(max(4*encoded.pixels, len(encoded.data)), 1)
}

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
