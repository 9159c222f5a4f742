package figure

import (
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// joint indexes both the model's nodes and its skin.
type joint int

// The limbs' joints are those of the right side, which is +X. The left side's follow them.
const (
	hips joint = iota
	spine
	chest
	neck
	head
	ribbon
	ribbonTip
	arm
	forearm
	hand
	thigh
	shin
	foot
	toe

	limbJoints = toe + 1 - arm
	jointCount = toe + 1 + limbJoints
)

// Lengths in metres, and the angle in degrees at which the arms are modelled.
const (
	legBone      = 0.36 // thigh and shin alike
	ankleHeight  = 0.10
	heelLength   = 0.075
	ribbonLength = 0.19 // each of its two bones
	armSpread    = 35
)

// bones gives each joint's place in its parent. Limbs run down their own Y axis.
var bones = [...]struct {
	name   string
	parent joint
	offset xyz
}{
	hips:      {"Hips", model.None, xyz{0, 0.88, 0}},
	spine:     {"Spine", hips, xyz{0, 0.10, 0}},
	chest:     {"Chest", spine, xyz{0, 0.14, 0}},
	neck:      {"Neck", chest, xyz{0, 0.20, 0}},
	head:      {"Head", neck, xyz{0, 0.07, 0}},
	ribbon:    {"Ribbon", head, xyz{0, 0.13, -0.165}},
	ribbonTip: {"RibbonTip", ribbon, xyz{0, -ribbonLength, 0}},
	arm:       {"Arm", chest, xyz{0.186, 0.108, 0}},
	forearm:   {"Forearm", arm, xyz{0, -0.24, 0}},
	hand:      {"Hand", forearm, xyz{0, -0.22, 0}},
	thigh:     {"Thigh", hips, xyz{0.105, -0.06, 0}},
	shin:      {"Shin", thigh, xyz{0, -legBone, 0}},
	foot:      {"Foot", shin, xyz{0, -legBone, 0}},
	toe:       {"Toe", foot, xyz{0, 0.01 - ankleHeight, 0.11}},
}

// xyz is a vector that is short to write in a table.
type xyz [3]float32

func (v xyz) vec() vmath.Vec3 { return vmath.V3(v[0], v[1], v[2]) }

// turn rolls about Z, pitches about X and then yaws about Y, in degrees. Positive angles lean an
// upright bone left, bow it, and face it right.
func turn(degrees xyz) vmath.Quat {
	a := degrees.vec().Scale(vmath.Radians(1))
	return vmath.AxisAngle(vmath.Forward, a.Z).Mul(vmath.Euler(vmath.V3(a.X, a.Y, 0)))
}

// side is the right or left of the body. Everything is written for the right and mirrored.
type side int

const (
	right side = iota
	left
)

// joint returns the joint that takes j's place on this side.
func (s side) joint(j joint) joint {
	if s == right || j < arm {
		return j
	}
	return arm + (j-arm+limbJoints)%(2*limbJoints)
}

func (s side) vec(v vmath.Vec3) vmath.Vec3 {
	if s == left {
		v.X = -v.X
	}
	return v
}

func (s side) quat(q vmath.Quat) vmath.Quat {
	if s == left {
		q.Y, q.Z = -q.Y, -q.Z
	}
	return q
}

// rig is the local transform of every joint.
type rig [jointCount]vmath.Transform

// bindRig returns the pose in which the body is modelled.
func bindRig() *rig {
	var r rig
	for s := range left + 1 {
		for j, bone := range bones {
			r[s.joint(joint(j))] = vmath.Transform{Position: s.vec(bone.offset.vec()), Rotation: vmath.NoRotation, Scale: vmath.One}
		}
		r[s.joint(arm)].Rotation = s.quat(turn(xyz{0, 0, armSpread}))
	}
	return &r
}

func (j joint) parent() joint {
	if j > toe {
		return left.joint(bones[left.joint(j)].parent)
	}
	return bones[j].parent
}

func (j joint) name() string {
	switch {
	case j > toe:
		return "Left" + bones[left.joint(j)].name
	case j >= arm:
		return "Right" + bones[j].name
	}
	return bones[j].name
}

// world returns a joint's transform in the model's space.
func (r *rig) world(j joint) vmath.Transform {
	t := r[j]
	for j = j.parent(); j != model.None; j = j.parent() {
		t.Position = r[j].Rotation.Rotate(t.Position).Add(r[j].Position)
		t.Rotation = t.Rotation.Mul(r[j].Rotation)
	}
	return t
}

// orient gives a joint a rotation in the model's space.
func (r *rig) orient(j joint, rotation vmath.Quat) {
	r[j].Rotation = rotation.Mul(r.world(j.parent()).Rotation.Inverse()).Normalize()
}

// aim points a bone along a direction in the model's space, with its X axis near to hinge.
func (r *rig) aim(j joint, direction, hinge vmath.Vec3) {
	r.orient(j, vmath.LookRotation(direction.Cross(hinge), direction.Neg()))
}

func skeleton() ([]model.Node, model.Skin) {
	bind := bindRig()
	var nodes []model.Node
	var skin model.Skin
	for j := range jointCount {
		nodes = append(nodes, model.Node{Name: j.name(), Parent: int(j.parent()), Local: bind[j], Mesh: model.None, Skin: model.None})
		skin.Joints = append(skin.Joints, int(j))
		skin.InverseBind = append(skin.InverseBind, bind.world(j).Affine().Inverse())
	}
	return nodes, skin
}

// weights is each joint's pull on a vertex.
type weights [jointCount]float32

// on ties a vertex wholly to one joint.
func on(j joint) weights { return weights{}.toward(j, 1) }

// toward hands a share of the vertex over to another joint.
func (w weights) toward(j joint, share float32) weights {
	for i := range w {
		w[i] *= 1 - share
	}
	w[j] += share
	return w
}

// influences returns the four strongest joints, strongest first.
func (w weights) influences(s side) model.Influences {
	var in model.Influences
	var sum float32
	for i := range in.Joints {
		strongest := hips
		for j := range jointCount {
			if w[j] > w[strongest] {
				strongest = j
			}
		}
		in.Joints[i], in.Weights[i] = uint16(s.joint(strongest)), w[strongest]
		sum += w[strongest]
		w[strongest] = 0
	}
	for i := range in.Weights {
		in.Weights[i] /= sum
	}
	return in
}
