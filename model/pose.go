package model

import (
	"fmt"
	"slices"

	"github.com/madang-engine/madang/vmath"
)

// Pose is where a model's nodes are at one moment. Its slices are indexed by node, and its methods
// do not allocate. Many poses can share a model, but each is for one goroutine at a time.
type Pose struct {
	Local   []vmath.Transform // relative to the parent
	Weights [][]float32       // of morph targets
	World   []vmath.Affine    // relative to the model, as of the last Update

	model     *Model
	palette   []vmath.Affine // the joint matrices of the skin last used
	lastUnder []int          // by node: the highest index among it and its descendants
}

// NewPose returns the model's default pose, with World filled. The model must pass Validate, and
// its nodes and skins must not change while the pose is in use.
func (m *Model) NewPose() *Pose {
	count, joints := len(m.Nodes), 0
	for _, skin := range m.Skins {
		joints = max(joints, len(skin.Joints))
	}
	p := &Pose{
		Local: make([]vmath.Transform, count), Weights: make([][]float32, count), World: make([]vmath.Affine, count),
		model: m, palette: make([]vmath.Affine, joints), lastUnder: make([]int, count),
	}
	for i := count - 1; i >= 0; i-- {
		p.lastUnder[i] = max(p.lastUnder[i], i)
		if parent := m.Nodes[i].Parent; parent != None {
			p.lastUnder[parent] = max(p.lastUnder[parent], p.lastUnder[i])
		}
	}
	for i := range m.Nodes {
		p.Local[i], p.Weights[i] = m.Nodes[i].Local, slices.Clone(m.Nodes[i].Weights)
	}
	p.Update()
	return p
}

// Sample sets Local and Weights to a clip at a time, which is clamped and never loops. Whatever the
// clip does not animate takes its default, so None gives the default pose. It panics if the model
// has no such clip.
func (p *Pose) Sample(clip int, time float32) {
	if err := checkOptional(clip, len(p.model.Clips), "clip"); err != nil {
		panic(fmt.Sprint("model: Pose.Sample: ", err))
	}
	for i := range p.Local {
		node := &p.model.Nodes[i]
		p.Local[i] = node.Local
		if len(node.Weights) > 0 {
			copy(p.Weights[i], node.Weights)
		}
	}
	if clip == None {
		return
	}
	var times []float32
	var at moment
	channels := p.model.Clips[clip].Channels
	for i := range channels {
		c := &channels[i]
		if len(c.Times) != len(times) || &c.Times[0] != &times[0] { // most channels share their times
			times, at = c.Times, locate(c.Times, time)
		}
		if c.Property == Weights {
			c.sample(at, p.Weights[c.Node])
		} else {
			c.sample(at, c.Property.of(&p.Local[c.Node]))
		}
	}
}

// Blend moves Local and Weights towards another pose: not at all at weight 0, and all the way at 1.
// Rotations take the shorter way. It panics if the other pose is of another model.
func (p *Pose) Blend(other *Pose, weight float32) {
	if other == nil {
		panic("model: the pose to blend with is nil")
	}
	if other.model != p.model {
		panic("model: Pose.Blend needs two poses of the same model")
	}
	for i := range p.Local {
		p.Local[i] = p.Local[i].Lerp(other.Local[i], weight)
		for k, to := range other.Weights[i] {
			p.Weights[i][k] = vmath.Lerp(p.Weights[i][k], to, weight)
		}
	}
}

// Update fills World from Local. Call it after Sample or Blend, and before Vertices or Bounds.
func (p *Pose) Update() { p.update(0, len(p.Local)) }

func (p *Pose) update(first, end int) {
	for i := first; i < end; i++ {
		world := p.Local[i].Affine()
		if parent := p.model.Nodes[i].Parent; parent != None {
			world = world.Mul(p.World[parent])
		}
		p.World[i] = world
	}
}

// Vertices appends to dst the positions of one primitive of a node's mesh, morphed, skinned and
// relative to the model. It panics if the node has no such primitive.
func (p *Pose) Vertices(dst []vmath.Vec3, node, primitive int) []vmath.Vec3 {
	mesh := p.model.Nodes[node].Mesh
	if mesh == None {
		panic("model: Pose.Vertices needs a node with a mesh")
	}
	source := &p.model.Meshes[mesh].Primitives[primitive]
	start := len(dst)
	dst = append(dst, source.Positions...)
	p.deform(dst[start:], 0, node, source, p.jointMatrices(node))
	return dst
}

// Bounds returns the smallest box around every posed vertex. It is empty if there is no mesh.
func (p *Pose) Bounds() vmath.Box {
	bounds := vmath.EmptyBox
	var batch [256]vmath.Vec3
	for node := range p.model.Nodes {
		mesh := p.model.Nodes[node].Mesh
		if mesh == None {
			continue
		}
		palette, primitives := p.jointMatrices(node), p.model.Meshes[mesh].Primitives
		for i := range primitives {
			for first := 0; first < len(primitives[i].Positions); first += len(batch) {
				vertices := batch[:copy(batch[:], primitives[i].Positions[first:])]
				p.deform(vertices, first, node, &primitives[i], palette)
				for _, vertex := range vertices {
					bounds = bounds.Include(vertex)
				}
			}
		}
	}
	return bounds
}

// jointMatrices returns nil for a node with no skin.
func (p *Pose) jointMatrices(node int) []vmath.Affine {
	if p.model.Nodes[node].Skin == None {
		return nil
	}
	skin := &p.model.Skins[p.model.Nodes[node].Skin]
	for i, joint := range skin.Joints {
		p.palette[i] = skin.InverseBind[i].Mul(p.World[joint])
	}
	return p.palette
}

// deform poses vertices, which hold the primitive's positions from first on.
func (p *Pose) deform(vertices []vmath.Vec3, first, node int, source *Primitive, palette []vmath.Affine) {
	for k, target := range source.Targets {
		if weight := p.Weights[node][k]; weight != 0 && len(target.Positions) > 0 {
			for i := range vertices {
				vertices[i] = vertices[i].Add(target.Positions[first+i].Scale(weight))
			}
		}
	}
	if palette == nil || len(source.Influences) == 0 {
		for i, vertex := range vertices {
			vertices[i] = p.World[node].Point(vertex)
		}
		return
	}
	for i, vertex := range vertices {
		var sum vmath.Vec3
		for _, set := range source.Influences {
			in := &set[first+i]
			for k := 0; k < len(in.Weights) && in.Weights[k] > 0; k++ {
				sum = sum.Add(palette[in.Joints[k]].Point(vertex).Scale(in.Weights[k]))
			}
		}
		vertices[i] = sum
	}
}
