package model

import (
	"cmp"
	"fmt"
	"slices"
)

// A file past one of these limits is refused before the memory is taken. docs/models.md lists them.
const (
	mebibyte = 1 << 20

	maxFileBytes     = 512 * mebibyte  // the model's file and those it names, together
	maxGeometryBytes = 512 * mebibyte  // vertices, indices, skins and keys, once unpacked
	maxModelBytes    = 1024 * mebibyte // those and the images' pixels
	maxJSONObjects   = 1 << 19
	maxJSONValues    = 1 << 23
	maxUnstored      = 1 << 22 // elements of an accessor that has no buffer view
	maxInstances     = 1 << 18 // of EXT_mesh_gpu_instancing; each becomes a node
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
	primitives := d.scenePrimitives()
	d.positionUsers = map[ref]int{}
	for _, p := range primitives {
		d.positionUsers[p.Attributes["POSITION"]]++
	}
	claims := d.memory
	for _, p := range primitives {
		if err := d.claimPrimitive(p, &claims); err != nil {
			return err
		}
	}
	for _, clip := range d.doc.Animations {
		for _, channel := range clip.Channels {
			if curve, err := at(clip.Samplers, channel.Sampler, "sampler"); err == nil {
				if err := cmp.Or(claims.spend(d.shape(curve.Input)), claims.spend(d.shape(curve.Output))); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// scenePrimitives lists each primitive once. It needs the nodes to have the document's meshes still.
func (d *decoder) scenePrimitives() (primitives []*gltfPrimitive) {
	seen := make([]bool, len(d.doc.Meshes))
	for _, node := range d.model.Nodes {
		if node.Mesh != None && !seen[node.Mesh] {
			seen[node.Mesh] = true
			for i := range d.doc.Meshes[node.Mesh].Primitives {
				primitives = append(primitives, &d.doc.Meshes[node.Mesh].Primitives[i])
			}
		}
	}
	return primitives
}

func (d *decoder) claimPrimitive(p *gltfPrimitive, claims *budget) error {
	vertices, _ := d.shape(p.Attributes["POSITION"])
	corners, _ := d.shape(cmp.Or(p.Indices, p.Attributes["POSITION"]))
	if d.sharesVertices(p) {
		vertices = min(vertices, corners/6) // as in a closed mesh, which has the fewest
	}
	if p.Attributes["NORMAL"] == 0 && (p.Mode == nil || *p.Mode >= modeTriangles) {
		vertices += corners // flat faces have vertices of their own
	}
	vertexSize := 0
	add := func(r ref) {
		_, size := d.shape(r)
		vertexSize += size
	}
	for _, name := range []string{"POSITION", "NORMAL", "TANGENT", "TEXCOORD_0", "TEXCOORD_1", "COLOR_0", "JOINTS_0", "WEIGHTS_0"} {
		add(p.Attributes[name])
	}
	for _, target := range p.Targets {
		add(target.Position)
		add(target.Normal)
	}
	return cmp.Or(claims.spend(corners, 4), claims.spend(vertices, vertexSize))
}

// shape returns how many elements an accessor has and the bytes in each once unpacked: zeros, if
// there is no such accessor.
func (d *decoder) shape(r ref) (count, size int) {
	if r == 0 || r.index() >= len(d.doc.Accessors) {
		return 0, 0
	}
	a := &d.doc.Accessors[r.index()]
	return int(a.Count), 4 * max(slices.Index(elementTypes, a.Type), 1)
}
