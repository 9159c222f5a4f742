package anim

import (
	"slices"

	"github.com/madang-engine/madang/internal/flat"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// Rig turns every way in which a model moves into one: each vertex follows weighted bones of a single
// palette. A rigid part is a part with one bone.
type Rig struct {
	Bones      []Bone
	FirstMorph []int // by node: where its weights begin among the model's
	Morphs     []Morph

	model *model.Model
	known map[Bone]int
	clips []clip // the default pose, then the model's
	limbs []limb // by node
	reach float32
	graph *Graph

	carrier int     // the node that root motion was taken from, or model.None
	sockets []int   // nodes that have an entry only for what is attached to them
	borne   float32 // the furthest that anything attached reaches from its bone

	pose    *model.Pose // to work in
	palette []vmath.Affine

	index       uint32    // in State.rigs; 0 unless it is there
	record      flat.Span // in Tables.Clips: its head, then a texel for each clip
	shapeRecord flat.Span // there too: the box of each bone, then the node of each socket
	changed     bool      // its records are out of date
}

// Bone is an entry of a palette.
type Bone struct {
	Node        int
	InverseBind vmath.Affine
	bounds      vmath.Box // of the vertices that it moves, at any morph weights, before it moves them
}

// Morph is one morph target on one node.
type Morph struct {
	Low, High float32 // the weights that bounds allow for
	travel    float32 // the furthest that a weight of 1 moves a vertex
}

// NewRig begins the rig of a valid model, which must not change afterwards. It is finished once every
// primitive has been through Skin, and after that all that is drawn through Enclose.
func NewRig(m *model.Model) *Rig {
	g := &Rig{
		FirstMorph: make([]int, len(m.Nodes)), model: m, known: map[Bone]int{},
		clips: make([]clip, 1+len(m.Clips)), limbs: make([]limb, len(m.Nodes)), graph: new(Graph), carrier: model.None,
	}
	for n, node := range m.Nodes {
		g.FirstMorph[n] = len(g.Morphs)
		for _, weight := range node.Weights {
			g.Morphs = append(g.Morphs, Morph{Low: min(weight, 0), High: max(weight, 1)})
		}
	}
	g.widenMorphRanges(m)
	g.clips[0].missing = 1
	for i := range m.Clips {
		c := &g.clips[i+1]
		c.source, c.number, c.duration, c.steps = &m.Clips[i], i+1, m.Clips[i].Duration, bakeSteps(&m.Clips[i])
		c.missing = max((c.steps+pageSteps-1)/pageSteps, 1)
		if root := c.source.Root; root != nil && g.carrier == model.None {
			g.carrier = m.Node(root.Bone)
		}
	}
	for i := range g.clips {
		g.clips[i].alone.clip = &g.clips[i]
	}
	return g
}

// Record returns where the records of the rig's clips begin in Tables.Clips.
func (g *Rig) Record() uint32 { return g.record.Start + uint32(rigTexels) }

// Reach returns how far from the origin any blend of the clips baked so far may take a vertex.
func (g *Rig) Reach() float32 { return g.reach }

// Entries returns the length of a palette: the bones, the morph weights, a box around the pose, and the sockets.
func (g *Rig) Entries() int { return g.boxEntry() + 1 + len(g.sockets) }

func (g *Rig) boxEntry() int { return len(g.Bones) + g.morphEntries() }

// morphEntries counts a dozen weights as one.
func (g *Rig) morphEntries() int { return (len(g.Morphs) + 11) / 12 }

// MorphTexels returns the room that the morph weights take.
func (g *Rig) MorphTexels() int { return 3 * g.morphEntries() }

func (g *Rig) scratch() *model.Pose {
	if g.pose == nil {
		g.pose = g.model.NewPose()
	}
	return g.pose
}

// Palette appends each bone's matrix in a pose.
func (g *Rig) Palette(matrices []vmath.Affine, pose *model.Pose) []vmath.Affine {
	for _, b := range g.Bones {
		matrices = append(matrices, b.InverseBind.Mul(pose.World[b.Node]))
	}
	return matrices
}

// Skin returns a primitive's influences in terms of the palette, which gains only the joints that are used.
func (g *Rig) Skin(node int, p *model.Primitive) [][]model.Influences {
	m := g.model
	find := func(node int, inverseBind vmath.Affine) uint16 {
		b := Bone{node, inverseBind, vmath.EmptyBox}
		index, found := g.known[b]
		if !found {
			index = len(g.Bones)
			g.Bones, g.known[b] = append(g.Bones, b), index
		}
		return uint16(index)
	}
	if m.Nodes[node].Skin == model.None || len(p.Influences) == 0 {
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

func (g *Rig) widenMorphRanges(m *model.Model) {
	for _, clip := range m.Clips {
		for _, channel := range clip.Channels {
			if channel.Property != model.Weights {
				continue
			}
			morphs := g.Morphs[g.FirstMorph[channel.Node]:][:len(m.Nodes[channel.Node].Weights)]
			for i, value := range channel.Values {
				target := &morphs[i%len(morphs)]
				target.Low, target.High = min(target.Low, value), max(target.High, value)
			}
		}
	}
}

// Enclose grows the bones' boxes to hold a primitive. A skinned vertex is a weighted mean of points in
// those boxes, so the box around them, posed, holds it too.
func (g *Rig) Enclose(node int, p *model.Primitive) {
	g.known = nil
	for v, position := range p.Positions {
		box := vmath.Box{Min: position, Max: position}
		for t, target := range p.Targets {
			if target.Positions != nil {
				m := &g.Morphs[g.FirstMorph[node]+t]
				low, high := target.Positions[v].Scale(m.Low), target.Positions[v].Scale(m.High)
				box = vmath.Box{Min: box.Min.Add(low.Min(high)), Max: box.Max.Add(low.Max(high))}
				m.travel = max(m.travel, target.Positions[v].Len())
			}
		}
		for _, set := range p.Influences {
			for k, weight := range set[v].Weights {
				if weight > 0 {
					b := &g.Bones[set[v].Joints[k]]
					b.bounds = b.bounds.Union(box)
				}
			}
		}
	}
}
