package render

import (
	"fmt"
	"slices"

	"github.com/madang-engine/madang/internal/lod"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// The limits of one shape, counting a mesh once for each node that uses it.
const (
	maxBones    = 1 << 16
	maxVertices = 1 << 23
)

// rig turns every way in which a model moves into one: each vertex follows weighted bones of a single
// palette. A rigid part is a part with one bone.
type rig struct {
	bones      []bone
	firstMorph []int // by node: where its weights begin among the model's
	morphs     []morph
}

type bone struct {
	node        int
	inverseBind vmath.Affine
	bounds      vmath.Box // of the vertices that it moves, at any morph weights, before it moves them
}

type morph struct {
	low, high float32 // the weights that bounds allow for
	travel    float32 // the furthest that a weight of 1 moves a vertex
}

// entries returns the length of a palette, in which a dozen morph weights take the room of a bone.
func (g *rig) entries() int { return len(g.bones) + (len(g.morphs)+11)/12 }

// palette appends each bone's matrix in a pose.
func (g *rig) palette(matrices []vmath.Affine, pose *model.Pose) []vmath.Affine {
	for _, b := range g.bones {
		matrices = append(matrices, b.inverseBind.Mul(pose.World[b.node]))
	}
	return matrices
}

// part is one primitive on one node.
type part struct {
	node    int
	center  vmath.Vec3 // in the default pose
	carrier int        // the node that moves most of it, which for a rigid part is its own
	origin  vmath.Vec3 // the centre in that node's space
	indices [maxLevels]indexRange
}

type indexRange struct{ first, count uint32 }

// newRig returns the rig of a model, its parts, and their geometry with joints renumbered into the palette.
func newRig(m *model.Model, rest *model.Pose) (g rig, parts []part, geometry []model.Primitive, err error) {
	g.firstMorph = make([]int, len(m.Nodes))
	known, optimized, vertices := map[bone]int{}, map[*model.Primitive]model.Primitive{}, 0
	for n, node := range m.Nodes {
		g.firstMorph[n] = len(g.morphs)
		for _, weight := range node.Weights {
			g.morphs = append(g.morphs, morph{low: min(weight, 0), high: max(weight, 1)})
		}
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
			if vertices > maxVertices || len(g.bones)+1 >= maxBones {
				return g, nil, nil, fmt.Errorf("it has more than %d vertices or %d moving parts and joints", maxVertices, maxBones-1)
			}
			rigid := node.Skin == model.None || len(p.Influences) == 0
			p.Influences = g.bind(m, n, &p, rigid, known)
			parts, geometry = append(parts, g.place(n, &p, rest)), append(geometry, p)
		}
	}
	if len(g.bones) >= maxBones {
		return g, nil, nil, fmt.Errorf("it has more than %d moving parts and joints", maxBones-1)
	}
	g.widenMorphRanges(m)
	return g, parts, geometry, nil
}

// bind returns a primitive's influences in terms of the palette, which gains only the joints that are used.
func (g *rig) bind(m *model.Model, node int, p *model.Primitive, rigid bool, known map[bone]int) [][]model.Influences {
	find := func(node int, inverseBind vmath.Affine) uint16 {
		b := bone{node, inverseBind, vmath.EmptyBox}
		index, found := known[b]
		if !found {
			index = len(g.bones)
			g.bones, known[b] = append(g.bones, b), index
		}
		return uint16(index)
	}
	if rigid {
		whole := model.Influences{Joints: [4]uint16{find(node, vmath.Identity)}, Weights: [4]float32{1}}
		return [][]model.Influences{slices.Repeat([]model.Influences{whole}, len(p.Positions))}
	}
	skin := &m.Skins[m.Nodes[node].Skin]
	renumbered := make([]int32, len(skin.Joints)) // plus one
	var sets [][]model.Influences
	for _, set := range p.Influences {
		bound := make([]model.Influences, len(set))
		for v, influences := range set {
			for k, joint := range influences.Joints {
				if influences.Weights[k] > 0 {
					if renumbered[joint] == 0 {
						renumbered[joint] = 1 + int32(find(skin.Joints[joint], skin.InverseBind[joint]))
					}
					bound[v].Joints[k], bound[v].Weights[k] = uint16(renumbered[joint]-1), influences.Weights[k]
				}
			}
		}
		sets = append(sets, bound)
	}
	return sets
}

// place finds where a primitive lies in the default pose, and turns its triangles over if that pose mirrors it.
func (g *rig) place(node int, p *model.Primitive, rest *model.Pose) part {
	posed, unposed := vmath.EmptyBox, vmath.EmptyBox
	var matrix vmath.Affine
	last, heaviest, carried := -1, int(p.Influences[0][0].Joints[0]), map[int]int{}
	for v, position := range p.Positions {
		if joint := int(p.Influences[0][v].Joints[0]); joint != last {
			matrix, last = g.bones[joint].inverseBind.Mul(rest.World[g.bones[joint].node]), joint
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
	carrier := &g.bones[heaviest]
	return part{node: node, center: posed.Center(), carrier: carrier.node, origin: carrier.inverseBind.Point(unposed.Center())}
}

func (g *rig) widenMorphRanges(m *model.Model) {
	for _, clip := range m.Clips {
		for _, channel := range clip.Channels {
			if channel.Property != model.Weights {
				continue
			}
			morphs := g.morphs[g.firstMorph[channel.Node]:][:len(m.Nodes[channel.Node].Weights)]
			for i, value := range channel.Values {
				target := &morphs[i%len(morphs)]
				target.low, target.high = min(target.low, value), max(target.high, value)
			}
		}
	}
}

// bound grows the bones' boxes to hold a primitive. A skinned vertex is a weighted mean of points in
// those boxes, so the box around them, posed, holds it too.
func (g *rig) bound(node int, p *model.Primitive) {
	for v, position := range p.Positions {
		box := vmath.Box{Min: position, Max: position}
		for t, target := range p.Targets {
			if target.Positions != nil {
				m := &g.morphs[g.firstMorph[node]+t]
				low, high := target.Positions[v].Scale(m.low), target.Positions[v].Scale(m.high)
				box = vmath.Box{Min: box.Min.Add(low.Min(high)), Max: box.Max.Add(low.Max(high))}
				m.travel = max(m.travel, target.Positions[v].Len())
			}
		}
		for _, set := range p.Influences {
			for k, weight := range set[v].Weights {
				if weight > 0 {
					b := &g.bones[set[v].Joints[k]]
					b.bounds = b.bounds.Union(box)
				}
			}
		}
	}
}
