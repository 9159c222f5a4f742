package model

import (
	"fmt"
	"slices"
)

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

// checkClaims adds up the largest things that the scene will unpack, to refuse most files that are
// past the limit with nothing allocated. The budget is still what enforces it.
func (d *decoder) checkClaims() error {
	var primitives []*gltfPrimitive
	d.positionUsers = map[ref]int{}
	seen := make([]bool, len(d.doc.Meshes))
	for _, node := range d.model.Nodes {
		if node.Mesh != None && !seen[node.Mesh] {
			seen[node.Mesh] = true
			for i, p := range d.doc.Meshes[node.Mesh].Primitives {
				primitives = append(primitives, &d.doc.Meshes[node.Mesh].Primitives[i])
				d.positionUsers[p.Attributes["POSITION"]]++
			}
		}
	}
	claims := d.memory
	claim := func(r ref) {
		if r != 0 && r.index() < len(d.doc.Accessors) {
			a := &d.doc.Accessors[r.index()]
			claims.spent += int64(a.Count) * 4 * int64(max(slices.Index(elementTypes, a.Type), 1))
		}
	}
	for _, p := range primitives {
		claim(p.Indices)
		if !d.sharesVertices(p) {
			claim(p.Attributes["POSITION"])
			claim(p.Attributes["NORMAL"])
			for _, target := range p.Targets {
				claim(target.Position)
			}
		}
	}
	for _, clip := range d.doc.Animations {
		for _, channel := range clip.Channels {
			if curve, err := at(clip.Samplers, channel.Sampler, "sampler"); err == nil {
				claim(curve.Input)
				claim(curve.Output)
			}
		}
	}
	return claims.spend(0, 0)
}
