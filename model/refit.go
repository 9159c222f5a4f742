package model

import (
	"math"
	"slices"

	"github.com/madang-engine/madang/vmath"
)

// Two files of one skeleton agree on its bones, but often not on what holds them. One exporter writes
// the hips with Y up; another writes them with Z up, in centimetres, under an armature that is turned
// and scaled to make up for it. So the keys at the top of a skeleton need more than a change of unit.

// refit carries keys from the nodes of one model to those of another.
type refit struct {
	from, to           []Node
	fromWorld, toWorld []vmath.Affine // in the default pose
	binding            []int          // by from's nodes
	holder             []bool         // by to's nodes: it lies above joints, and is neither one nor below one
	unit               float32
}

func newRefit(from, to *Model, binding []int) *refit {
	r := &refit{
		from: from.Nodes, to: to.Nodes, fromWorld: from.NewPose().World, toWorld: to.NewPose().World,
		binding: binding, holder: make([]bool, len(to.Nodes)), unit: unitRatio(from.Nodes, to.Nodes, binding),
	}
	bone := make([]bool, len(to.Nodes))
	for _, skin := range to.Skins {
		for _, joint := range skin.Joints {
			bone[joint] = true
		}
	}
	for i, node := range to.Nodes {
		bone[i] = bone[i] || node.Parent != None && bone[node.Parent]
	}
	for i, node := range slices.Backward(to.Nodes) {
		if node.Parent != None && (bone[i] || r.holder[i]) && !bone[node.Parent] {
			r.holder[node.Parent] = true
		}
	}
	return r
}

// apply converts the keys of channels that still name from's nodes.
func (r *refit) apply(channels []Channel) {
	moved := map[int]bool{}
	for _, c := range channels {
		if c.Property != Weights && !r.holder[r.binding[c.Node]] {
			moved[c.Node] = true
		}
	}
	for i := range channels {
		c := &channels[i]
		above := r.from[c.Node].Parent
		for above != None && !moved[above] {
			above = r.from[above].Parent
		}
		switch {
		case r.holder[r.binding[c.Node]]:
			r.ofHolder(c.Node).apply(c)
		case above == None:
			r.ofRoot(c.Node).apply(c)
		default:
			unchanged(r.unit).apply(c)
		}
	}
}

// keyChange is what happens to one node's keys.
type keyChange struct {
	before, after vmath.Quat // turn a rotation; the second also turns a position
	length        float32    // multiplies a position
	offset        vmath.Vec3 // is added to it
	scale         vmath.Vec3
}

func unchanged(length float32) keyChange {
	return keyChange{before: vmath.NoRotation, after: vmath.NoRotation, length: length, scale: vmath.One}
}

// apply gives a channel new values, as the old ones are shared.
func (k keyChange) apply(c *Channel) {
	if k == unchanged(1) || c.Property == Weights || k == unchanged(k.length) && c.Property != Position {
		return
	}
	c.Values = slices.Clone(c.Values)
	if c.Property == Rotation {
		rotations := grouped[vmath.Quat](c.Values)
		for i, q := range rotations {
			rotations[i] = k.before.Mul(q).Mul(k.after)
		}
		return
	}
	vectors := grouped[vmath.Vec3](c.Values)
	for i, v := range vectors {
		if c.Property == Scale {
			vectors[i] = v.Mul(k.scale)
		} else if vectors[i] = k.after.Rotate(v).Scale(k.length); c.Interpolation != CubicSpline || i%3 == 1 {
			vectors[i] = vectors[i].Add(k.offset) // a tangent has no place
		}
	}
}

// spaces returns where the parents of a node and of its match stand in their models.
func (r *refit) spaces(node int) (from, to vmath.Transform) {
	from, to = vmath.NoTransform, vmath.NoTransform
	if parent := r.from[node].Parent; parent != None {
		from = r.fromWorld[parent].Decompose()
	}
	if parent := r.to[r.binding[node]].Parent; parent != None {
		to = r.toWorld[parent].Decompose()
	}
	return from, to
}

// ofHolder moves an armature from its own default pose as the clip moves the other from that one's.
func (r *refit) ofHolder(node int) keyChange {
	from, to := r.from[node].Local, r.to[r.binding[node]].Local
	fromSpace, toSpace := r.spaces(node)
	if from == to && fromSpace == toSpace {
		return unchanged(1)
	}
	k := unchanged(ratio(fromSpace.Scale.Len(), toSpace.Scale.Len()))
	k.after = fromSpace.Rotation.Mul(toSpace.Rotation.Inverse())
	k.before = to.Rotation.Mul(from.Rotation.Mul(k.after).Inverse())
	k.offset = to.Position.Sub(k.after.Rotate(from.Position).Scale(k.length))
	k.scale = vmath.V3(ratio(to.Scale.X, from.Scale.X), ratio(to.Scale.Y, from.Scale.Y), ratio(to.Scale.Z, from.Scale.Z))
	return k
}

// ofRoot takes the highest bone that a clip moves into the space of its new parent. An armature may
// also be turned on purpose, to face or stand another way, and then the bone under it is not turned
// back. The bone's default pose in the two files tells which it is.
func (r *refit) ofRoot(node int) keyChange {
	from, to := r.from[node].Local, r.to[r.binding[node]].Local
	misfit := func(turn vmath.Quat) float32 {
		cosine := vmath.Abs(vmath.Vec4(from.Rotation.Mul(turn)).Dot(vmath.Vec4(to.Rotation)))
		angle := 2 * math.Acos(float64(min(cosine, 1)))
		// Where a bone stands counts for more, since a clip's file may rest in the clip's first pose.
		if a, b := turn.Rotate(from.Position), to.Position; a.Len() > 1e-4 && b.Len() > 1e-4 {
			angle += 2 * math.Acos(float64(vmath.Clamp(a.Normalize().Dot(b.Normalize()), -1, 1)))
		}
		return float32(angle)
	}
	fromSpace, toSpace := r.spaces(node)
	heading := fromSpace.Rotation.Inverse().Mul(toSpace.Rotation) // from one space to the other, as the model sees it
	heading = vmath.Quat{Y: heading.Y, W: heading.W}.Normalize()

	grown := powerOfTen(ratio(to.Scale.Len(), from.Scale.Len())) // the bone itself may hold the unit
	k := unchanged(r.unit * grown)
	k.scale = vmath.One.Scale(grown)
	for _, inModel := range []vmath.Quat{vmath.NoRotation, heading} {
		if turn := fromSpace.Rotation.Mul(inModel).Mul(toSpace.Rotation.Inverse()); misfit(turn) < misfit(k.after)-0.01 {
			k.after = turn
		}
	}
	return k
}

// ratio is 1 where a division gives nothing of use.
func ratio(a, b float32) float32 {
	if r := a / b; vmath.Finite(r) && r != 0 {
		return r
	}
	return 1
}

// unitRatio is the power of ten that turns one skeleton's lengths into another's. Converters differ:
// some leave an FBX file's bones in centimetres under a scaled root, and some rewrite them in metres.
func unitRatio(from, to []Node, binding []int) float32 {
	var ratios []float32
	for i, match := range binding {
		if match != None {
			if ratio := to[match].Local.Position.Len() / from[i].Local.Position.Len(); vmath.Finite(ratio) && ratio > 0 {
				ratios = append(ratios, ratio)
			}
		}
	}
	if len(ratios) == 0 {
		return 1
	}
	slices.Sort(ratios)
	return powerOfTen(ratios[len(ratios)/2])
}

// powerOfTen rounds a ratio to that between metres and centimetres or millimetres, or else to 1.
func powerOfTen(ratio float32) float32 {
	exponent := math.Round(math.Log10(float64(ratio)))
	if math.Abs(exponent) != 2 && math.Abs(exponent) != 3 {
		return 1
	}
	return float32(math.Pow(10, exponent))
}
