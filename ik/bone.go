package ik

import (
	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// Bone is a component that turns one bone from where the clips put it, or sets its rotation.
type Bone struct {
	Name string `json:"name"`
	// Rotation is about the object's axes, so that it means the same for every rig. Zero is none.
	Rotation vmath.Quat `json:"rotation,omitzero"`
	// Set makes Rotation count from the bone's default pose in its parent, whatever the clips do to the bone.
	Set   bool    `json:"set,omitzero"`
	Slack float32 `json:"slack,omitzero"` // how much of the clips' pose is left, from 0 to 1
}

// FinalTick is the scene's to call.
func (b *Bone) FinalTick(o madang.GameObject) {
	j, ok := begin(o)
	if !ok || !vmath.Finite(vmath.Vec4(b.Rotation).Dot(vmath.Vec4(b.Rotation))) {
		return
	}
	node := j.bone(b.Name)
	if node == model.None {
		return
	}
	local := &j.pose.Local[node].Rotation
	before := *local
	if b.Set {
		*local = j.data.Nodes[node].Local.Rotation
		j.pose.UpdateFrom(node)
	}
	j.pose.Turn(node, b.Rotation.Normalize())
	*local = before.Slerp(*local, strength(b.Slack))
	j.pose.UpdateFrom(node)
}
