package model

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/draw"
	_ "image/jpeg" // glTF's own formats
	_ "image/png"
	"runtime"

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
			decoded, _, err := image.Decode(bytes.NewReader(encoded.data))
			if err != nil {
				return fmt.Errorf("%s is truncated or damaged: %w", encoded.label, err)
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
	config, _, err := image.DecodeConfig(bytes.NewReader(encoded.data))
	if errors.Is(err, image.ErrFormat) {
		return encoded, errImageFormat
	} else if err != nil {
		return encoded, fmt.Errorf("it is truncated or damaged: %w", err)
	}
	if err := checkImageSize(config.Width, config.Height); err != nil {
		return encoded, err
	}
	encoded.pixels = config.Width * config.Height
	return encoded, d.memory.spend(max(4*encoded.pixels, len(encoded.data)), 1)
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
			to.Set(x, y, from.At(x, y))
		}
	}
	return to
}
