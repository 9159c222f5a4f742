package model

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/madang-engine/madang/internal/meshopt"
)

// meshoptCure is a command that unpacks both versions of meshopt, and keeps all that it can be told to.
const meshoptCure = "npx gltfpack -i IN.glb -o OUT.glb -noq -kn -km -ke -kv -ac"

// gltfPackedView is where a buffer view's compressed bytes are, and how they are packed.
type gltfPackedView struct {
	Buffer     ref    `json:"buffer"`
	ByteOffset whole  `json:"byteOffset"`
	ByteLength whole  `json:"byteLength"`
	ByteStride whole  `json:"byteStride"`
	Count      whole  `json:"count"`
	Mode       string `json:"mode"`
	Filter     string `json:"filter"`
}

func (v *gltfView) packed() *gltfPackedView {
	return cmp.Or(v.Extensions.Meshopt, v.Extensions.OlderMeshopt)
}

// unpackView decodes a compressed view once, however many accessors lie in it.
func (d *decoder) unpackView(from *gltfPackedView) ([]byte, error) {
	if data := d.unpacked[from]; data != nil {
		return data, nil
	}
	packed, err := d.bytesOf(from.Buffer, from.ByteOffset, from.ByteLength)
	// Unpacked, it takes the place of a file's bytes.
	if err = cmp.Or(err, d.files.size.spend(int(from.Count), int(from.ByteStride))); err != nil {
		return nil, err
	}
	data, err := meshopt.Stream{Count: int(from.Count), Stride: int(from.ByteStride), Mode: from.Mode, Filter: from.Filter}.Decode(packed)
	if errors.Is(err, meshopt.ErrMissing) || errors.Is(err, meshopt.ErrOld) {
		return nil, fmt.Errorf("it has meshopt compression, and %w; or else install %s and run: %s", err, nodeJS, meshoptCure)
	}
	d.unpacked[from] = data
	return data, err
}
