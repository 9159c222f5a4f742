package model

import "fmt"

// A file past one of these limits is refused before the memory is taken. docs/models.md lists them.
const (
	mebibyte = 1 << 20

	maxFileBytes     = 512 * mebibyte  // the model's file and those it names, together
	maxGeometryBytes = 512 * mebibyte  // vertices, indices, skins and keys, once unpacked
	maxModelBytes    = 1024 * mebibyte // those and the images' pixels
	maxJSONObjects   = 1 << 20
	maxJSONValues    = 1 << 23
	maxImageSide     = 16384
	maxImagePixels   = 8192 * 8192
	maxInfluenceSets = 8
	maxSceneElements = 1 << 28 // corners, vertices and joints, counted again for each node that uses them
)

// budget counts bytes against a limit. It is charged for each use of a piece of a file, so data
// that is named many times over cannot multiply past the limit.
type budget struct {
	what         string
	limit, spent int64
}

func (b *budget) spend(count, size int) error {
	b.spent += int64(count) * int64(size)
	if b.spent > b.limit {
		return fmt.Errorf("%s pass the limit of %d MiB", b.what, b.limit/mebibyte)
	}
	return nil
}
