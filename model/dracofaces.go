package model

import (
	"encoding/binary"
	"fmt"
	"slices"
)

// assimp loses Draco's indices unless they have 16 bits, so those of a larger primitive come from Draco's
// own program. That cannot do the whole job: it writes no joints, tangents or second set of UVs.
var dracoDecoder = converter{
	program: "draco_decoder",
	install: "a primitive of more than 65,536 vertices needs the draco_decoder program: install draco (Debian, Ubuntu, Homebrew, vcpkg)",
}

// dracoFaces returns the indices of a compressed primitive that has so many.
func dracoFaces(packed []byte, corners int) ([]uint32, error) {
	const input, output = "packed.drc", "plain.ply"
	ply, _, err := dracoDecoder.run(map[string][]byte{input: packed}, output, "-i", input, "-o", output)
	if err != nil {
		return nil, fmt.Errorf("%w; %s", err, dracoCure)
	}
	// The faces end the file. Each is a count and three indices, then perhaps a count and six texture
	// coordinates. The header would say how large those are, but it breaks off at a type that PLY lacks.
	for _, size := range []int{faceSize, faceSize + 1 + 6, faceSize + 1 + 6*2, faceSize + 1 + 6*4} {
		if indices := facesAtEnd(ply, corners/3, size); indices != nil {
			return indices, nil
		}
	}
	return nil, errDracoMismatch
}

const faceSize = 1 + 3*4

// facesAtEnd returns nil unless a file ends in so many triangles of a size.
func facesAtEnd(ply []byte, count, size int) (indices []uint32) {
	if len(ply)/size < count {
		return nil
	}
	for face := range slices.Chunk(ply[len(ply)-count*size:], size) {
		if face[0] != 3 || size > faceSize && face[faceSize] != 6 {
			return nil
		}
		for corner := range slices.Chunk(face[1:faceSize], 4) {
			indices = append(indices, binary.LittleEndian.Uint32(corner))
		}
	}
	return indices
}
