package model

import (
	"context"
	"fmt"
	"runtime"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/madang-engine/madang/internal/picture"
)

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
	return decodeImages(images)
}

func decodeImages(images []encodedImage) error {
	group, failed := errgroup.WithContext(context.Background())
	group.SetLimit(runtime.GOMAXPROCS(0))
	inFlight := semaphore.NewWeighted(picture.MaxPixels) // bounds the decoders' working memory
	for _, encoded := range images {
		if inFlight.Acquire(failed, int64(encoded.pixels)) != nil {
			break
		}
		group.Go(func() (err error) {
			defer inFlight.Release(int64(encoded.pixels))
			if encoded.into.Pixels, err = picture.Decode(encoded.data); err != nil {
				return fmt.Errorf("%s: %w", encoded.label, err)
			}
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
	err = d.measureImage(&encoded)
	return encoded, err
}

func (d *decoder) measureImage(encoded *encodedImage) (err error) {
	if encoded.pixels, err = picture.Measure(encoded.data); err != nil {
		return err
	}
	return d.memory.spend(max(4*encoded.pixels, len(encoded.data)), 1)
}
