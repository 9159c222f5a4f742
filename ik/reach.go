package ik

import (
	"cmp"
	"fmt"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// Reach is a component that bends a limb of two bones to bring its end to a point, or as near as it can.
type Reach struct {
	// End is the hand or the foot. In other limbs than a humanoid's, its parent and grandparent bend.
	End string `json:"end"`
	// Point is in Target's space, or in the world if Target is zero. With both zero, or once Target is
	// destroyed, nothing happens.
	Target madang.GameObject `json:"target,omitzero"`
	Point  vmath.Vec3        `json:"point,omitzero"`
	// Align gives End the rotation of Target. Without it a hand turns with its arm, and a foot stays as it is.
	Align bool `json:"align,omitzero"`
	// Bend is the way, in the object's space, that the joint goes when the clips have the limb straight.
	// Zero means forwards for a knee and backwards for any other.
	Bend  vmath.Vec3 `json:"bend,omitzero"`
	Slack float32    `json:"slack,omitzero"` // how much of the clips' pose is left, from 0 to 1
}

// FinalTick is the scene's to call.
func (r *Reach) FinalTick(o madang.GameObject) {
	j, ok := begin(o)
	if !ok {
		return
	}
	end, weight := j.bone(r.End), strength(r.Slack)
	target, exists := j.place(r.Target, r.Point)
	if end == model.None || !exists || weight == 0 || !vmath.Finite(r.Bend.Len()) {
		return
	}
	upper, lower, bend, isLeg := j.limbOf(end)
	if upper == model.None {
		j.warn(o, fmt.Errorf("%q needs two bones above it to reach with", r.End))
		return
	}
	inLimb := j.pose.Rotation(end).Mul(j.pose.Rotation(lower).Inverse())
	j.pose.Reach(upper, lower, end, j.pose.World[end].Origin.Lerp(target, weight), cmp.Or(r.Bend, bend))
	if !isLeg {
		j.pose.SetRotation(end, inLimb.Mul(j.pose.Rotation(lower)))
	}
	if r.Align && r.Target.Alive() {
		aligned := r.Target.World().Mul(o.World().Inverse()).Decompose().Rotation
		j.pose.SetRotation(end, j.pose.Rotation(end).Slerp(aligned, weight))
	}
}

func (j job) limbOf(end int) (upper, lower int, bend vmath.Vec3, isLeg bool) {
	if h := j.humanoid(); h.err == nil {
		for i, limb := range [...]*model.Limb{&h.Arms[0], &h.Arms[1], &h.Legs[0], &h.Legs[1]} {
			if isLeg := i >= 2; limb.End == end || limb.End != model.None && j.data.Nodes[end].Parent == limb.End {
				return limb.Upper, limb.Lower, j.foldOf(h.Humanoid, limb, isLeg), isLeg
			}
		}
	}
	if lower = j.data.Nodes[end].Parent; lower == model.None {
		return model.None, model.None, bend, false
	}
	return j.data.Nodes[lower].Parent, lower, vmath.Forward.Neg(), false
}

// foldOf returns the way that a knee or an elbow points.
func (j job) foldOf(h *model.Humanoid, limb *model.Limb, isLeg bool) vmath.Vec3 {
	ahead := j.pose.World[limb.Upper].Direction(h.Stance[limb.Upper].Inverse().Direction(vmath.Forward))
	if isLeg {
		return ahead
	}
	return ahead.Neg()
}
