package model

import (
	"slices"
	"strings"

	"github.com/madang-engine/madang/vmath"
)

// An FBX transform has eleven parts. When a bone uses more than three, as Mixamo's do, assimp puts
// a node above it for each: a pivot. They would triple the skeleton, a character and its clips would
// not have the same ones, and assimp 5.2 applies them twice when it animates the bone. So they are
// folded back into their bones.

const pivotMark = "_$AssimpFbx$_" // between the bone's name and the part's

// pivotParts runs from the parent's side to the bone's.
var pivotParts = [...]string{
	"Translation", "RotationOffset", "RotationPivot", "PreRotation", "Rotation", "PostRotation",
	"RotationPivotInverse", "ScalingOffset", "ScalingPivot", "Scaling", "ScalingPivotInverse",
}

// partOf is the part that each property of a bone's own channel stands for.
var partOf = [...]int{Position: 0, Rotation: 4, Scale: 9}

// pivotChain is the whole transform of a node that has pivots.
type pivotChain struct {
	parts [len(pivotParts)]vmath.Transform
	own   vmath.Affine
}

// partChannel animates one part of a chain.
type partChannel struct {
	Channel
	part   int
	ofBone bool // assimp has multiplied a bone's own rotation keys by the parts on either side
}

func (chain pivotChain) at(time float32, channels []partChannel) vmath.Transform {
	for _, c := range channels {
		c.Sample(time, c.Property.of(&chain.parts[c.part]))
		if c.ofBone && c.Property == Rotation {
			chain.parts[c.part-1], chain.parts[c.part+1] = vmath.NoTransform, vmath.NoTransform
		}
	}
	product := chain.own
	for _, part := range slices.Backward(chain.parts[:]) {
		product = product.Mul(part.Affine())
	}
	return product.Decompose()
}

// pivotFolder's slices are by the model's nodes before folding.
type pivotFolder struct {
	part   []int         // which one a pivot is, or None
	owner  []int         // the node whose transform takes in this one's pivot or channels
	chains []*pivotChain // nil for a node that takes in nothing
	index  []int         // after folding; for a pivot, that of the nearest node above it
}

func (m *Model) foldPivots(memory *budget) error {
	f := findPivots(m.Nodes)
	var nodes []Node
	for i, node := range m.Nodes {
		if node.Parent != None {
			node.Parent = f.index[node.Parent]
		}
		if f.chains[i] != nil {
			node.Local = f.chains[i].at(0, nil)
		}
		if f.index[i] = node.Parent; f.part[i] == None {
			f.index[i], nodes = len(nodes), append(nodes, node)
		}
	}
	m.Nodes = nodes
	for _, skin := range m.Skins {
		for i, joint := range skin.Joints {
			skin.Joints[i] = f.index[joint]
		}
	}
	for i := range m.Clips {
		if err := f.foldClip(&m.Clips[i], memory); err != nil {
			return err
		}
	}
	return nil
}

func findPivots(nodes []Node) *pivotFolder {
	count := len(nodes)
	f := &pivotFolder{slices.Repeat([]int{None}, count), make([]int, count), make([]*pivotChain, count), make([]int, count)}
	chainOf := func(owner int) *pivotChain {
		if f.chains[owner] == nil {
			f.chains[owner] = &pivotChain{own: nodes[owner].Local.Affine()}
			for i := range pivotParts {
				f.chains[owner].parts[i] = vmath.NoTransform
			}
		}
		return f.chains[owner]
	}
	// The nodes of a "geometric" transform lie between a mesh and its pivots. They stay, as they
	// must not move the mesh's children, and the highest of them stands in for the mesh's node.
	for i, node := range nodes {
		f.owner[i] = i
		bone, _, _ := strings.Cut(node.Name, pivotMark)
		if node.Parent != None && strings.HasPrefix(nodes[node.Parent].Name, bone+pivotMark+"Geometric") {
			f.owner[i] = f.owner[node.Parent]
			chainOf(f.owner[i])
		}
	}
	for i, node := range slices.Backward(nodes) {
		if node.Parent == None {
			continue
		}
		pivot := &nodes[node.Parent]
		_, name, _ := strings.Cut(pivot.Name, pivotMark)
		if part := slices.Index(pivotParts[:], name); part >= 0 && pivot.Mesh == None {
			f.part[node.Parent], f.owner[node.Parent] = part, f.owner[i]
			chainOf(f.owner[i]).parts[part] = pivot.Local
		}
	}
	return f
}

func (f *pivotFolder) foldClip(clip *Clip, memory *budget) error {
	var folded []Channel
	var owners []int
	moving := map[int][]partChannel{}
	for _, c := range clip.Channels {
		owner, part := f.owner[c.Node], f.part[c.Node]
		if c.Property == Weights || f.chains[owner] == nil {
			c.Node = f.index[c.Node]
			folded = append(folded, c)
			continue
		}
		if moving[owner] == nil {
			owners = append(owners, owner)
		}
		if part == None {
			part = partOf[c.Property]
		}
		moving[owner] = append(moving[owner], partChannel{c, part, f.part[c.Node] == None})
	}
	for _, owner := range owners {
		var times []float32
		for _, c := range moving[owner] {
			times = append(times, c.Times...)
		}
		slices.Sort(times)
		times = slices.Compact(times)
		if err := memory.spend(len(times), 4+4*widthOf[vmath.Transform]()); err != nil {
			return err
		}
		var values [len(partOf)][]float32
		for _, time := range times {
			local := f.chains[owner].at(time, moving[owner])
			for property := range values {
				values[property] = append(values[property], Property(property).of(&local)...)
			}
		}
		for property, keys := range values {
			folded = append(folded, Channel{Node: f.index[owner], Property: Property(property), Times: times, Values: keys})
		}
	}
	clip.Channels = folded
	return nil
}
