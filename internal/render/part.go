package render

import (
	"fmt"
	"slices"

	"github.com/madang-engine/madang/internal/anim"
	"github.com/madang-engine/madang/internal/lod"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// The limits of one shape, counting a mesh once for each node that uses it.
const (
	maxBones    = 1 << 16
	maxVertices = 1 << 23
)

// Part is one primitive on one node.
type Part struct {
	Center  vmath.Vec3 // in the default pose
	Carrier int        // the node that moves most of it, which for a rigid part is its own
	Origin  vmath.Vec3 // the centre in that node's space
	Indices [MaxLevels]Range

	node           int
	vertices       Range // at full detail, among its shape's
	unpackedAtRest bool  // the shape's buffer for whole shaders holds it, in the default pose
}

// Range is a run of vertices, indices or clusters.
type Range struct{ First, Count uint32 }

// newParts returns the parts of a model, and their geometry with joints renumbered into the rig's palette.
func newParts(m *model.Model, g *anim.Rig, rest *model.Pose) (parts []Part, geometry []model.Primitive, err error) {
	optimized, vertices := map[*model.Primitive]model.Primitive{}, 0
	for n, node := range m.Nodes {
		if node.Mesh == model.None {
			continue
		}
		for i := range m.Meshes[node.Mesh].Primitives {
			source := &m.Meshes[node.Mesh].Primitives[i]
			p, done := optimized[source]
			if !done {
				p = lod.Optimize(*source)
				optimized[source] = p
			}
			if len(p.Indices) == 0 {
				continue
			}
			vertices += len(p.Positions)
			if vertices > maxVertices || len(g.Bones)+1 >= maxBones {
				return nil, nil, fmt.Errorf("it has more than %d vertices or %d moving parts and joints", maxVertices, maxBones-1)
			}
			p.Influences = g.Skin(n, &p)
			parts, geometry = append(parts, place(g, n, &p, rest)), append(geometry, p)
		}
	}
	if len(g.Bones) >= maxBones {
		return nil, nil, fmt.Errorf("it has more than %d moving parts and joints", maxBones-1)
	}
	return parts, geometry, nil
}

// place finds where a primitive lies in the default pose, and turns its triangles over if that pose mirrors it.
func place(g *anim.Rig, node int, p *model.Primitive, rest *model.Pose) Part {
	posed, unposed := vmath.EmptyBox, vmath.EmptyBox
	var matrix vmath.Affine
	last, heaviest, carried := -1, int(p.Influences[0][0].Joints[0]), map[int]int{}
	for v, position := range p.Positions {
		if joint := int(p.Influences[0][v].Joints[0]); joint != last {
			matrix, last = g.Bones[joint].InverseBind.Mul(rest.World[g.Bones[joint].Node]), joint
		}
		if carried[last]++; last != heaviest && carried[last] > carried[heaviest] {
			heaviest = last
		}
		posed, unposed = posed.Include(matrix.Point(position)), unposed.Include(position)
	}
	if matrix.Determinant() < 0 && p.Mode == model.Triangles {
		p.Indices = slices.Clone(p.Indices)
		for i := 0; i < len(p.Indices); i += 3 {
			p.Indices[i+1], p.Indices[i+2] = p.Indices[i+2], p.Indices[i+1]
		}
	}
	carrier := &g.Bones[heaviest]
	return Part{node: node, Center: posed.Center(), Carrier: carrier.Node, Origin: carrier.InverseBind.Point(unposed.Center())}
}
