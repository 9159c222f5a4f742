package ik

import (
	"cmp"
	"math"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// Look is a component that turns the head towards a point. The neck and the chest take a share. The head
// eases after a point that jumps, and goes back to its clips while the point is behind it.
type Look struct {
	// Point is in Target's space, or in the world if Target is zero. With both zero, or once Target is
	// destroyed, there is nothing to look at.
	Target madang.GameObject `json:"target,omitzero"`
	Point  vmath.Vec3        `json:"point,omitzero"`
	// Bone turns alone in place of a humanoid's head: an animal's head, or a turret. It must face +Z in the default pose.
	Bone  string  `json:"bone,omitzero"`
	Limit float32 `json:"limit,omitzero"` // the most radians to either side; 0 means 80°
	Ease  float32 `json:"ease,omitzero"`  // the seconds in which it makes most of a turn; 0 means 0.25
	Slack float32 `json:"slack,omitzero"` // how much of the clips' pose is left, from 0 to 1

	Gaze Gaze `json:"gaze,omitzero"` // how far it has got
}

// Gaze is where a Look is looking, relative to the way that its model faces.
type Gaze struct {
	Yaw    float32 `json:"yaw"`    // to the right
	Pitch  float32 `json:"pitch"`  // down
	Weight float32 `json:"weight"` // 0 while it follows the clips
}

const (
	steepestGaze = 1.1 // radians up or down
	givesUpAfter = 0.7 // radians beyond the limit
	chestShare   = 0.25
	neckShare    = 0.3
)

// FinalTick is the scene's to call.
func (l *Look) FinalTick(o madang.GameObject) {
	j, ok := begin(o)
	if !ok {
		return
	}
	head, rest, facing := model.None, vmath.NoRotation, vmath.NoRotation
	var body *model.Humanoid
	if l.Bone != "" {
		head = j.bone(l.Bone)
		rest = defaultRotation(j.data, head)
	} else if h := j.humanoid(); h.err != nil {
		j.warn(o, h.err)
	} else {
		if body, head = h.Humanoid, h.Head; head == model.None {
			head = h.Chest()
		}
		rest, facing = h.Stance[head].Decompose().Rotation, h.Facing
	}
	if head == model.None {
		return
	}
	before, unface := j.pose.Rotation(head), facing.Inverse()
	own := gazeAlong(rest.Inverse().Mul(before).Mul(unface).Rotate(vmath.Forward))
	point, exists := j.place(l.Target, l.Point)
	wanted := gazeAlong(unface.Rotate(point.Sub(j.pose.World[head].Origin)))
	l.follow(j, own, wanted, exists)

	// Level the head's own gaze out of the way, so that looking up and aside adds no roll.
	yaw, pitch := own.Yaw+l.Gaze.Weight*shorter(l.Gaze.Yaw-own.Yaw), l.Gaze.Weight*(l.Gaze.Pitch-own.Pitch)
	turn := unface.Mul(vmath.AxisAngle(vmath.Up, -own.Yaw)).Mul(vmath.Euler(vmath.V3(pitch, yaw, 0))).Mul(facing)
	if body != nil {
		if chest := body.Chest(); chest != body.Hips {
			j.pose.Turn(chest, vmath.NoRotation.Slerp(turn, chestShare))
		}
		for _, neck := range body.Neck {
			j.pose.Turn(neck, vmath.NoRotation.Slerp(turn, neckShare/float32(len(body.Neck))))
		}
	}
	j.pose.SetRotation(head, before.Mul(turn))
}

func (l *Look) follow(j job, own, wanted Gaze, exists bool) {
	g, limit, step := &l.Gaze, cmp.Or(max(l.Limit, 0), vmath.Radians(80)), j.ease(cmp.Or(max(l.Ease, 0), 0.25))
	if g.Weight < 1e-3 {
		g.Yaw, g.Pitch = own.Yaw, own.Pitch
	}
	if exists && vmath.Abs(wanted.Yaw) < limit+givesUpAfter {
		toYaw := vmath.Clamp(wanted.Yaw, -limit, limit) - g.Yaw
		if limit >= math.Pi {
			toYaw = shorter(toYaw)
		}
		g.Yaw, g.Pitch = shorter(g.Yaw+step*toYaw), vmath.Lerp(g.Pitch, vmath.Clamp(wanted.Pitch, -steepestGaze, steepestGaze), step)
		wanted.Weight = strength(l.Slack)
	}
	if g.Weight = vmath.Lerp(g.Weight, wanted.Weight, step); !vmath.Finite(g.Yaw + g.Pitch + g.Weight) {
		*g = Gaze{}
	}
}

func gazeAlong(v vmath.Vec3) Gaze {
	return Gaze{Yaw: vmath.Atan2(v.X, v.Z), Pitch: vmath.Atan2(-v.Y, vmath.V2(v.X, v.Z).Len())}
}

// shorter returns the same turn, from -π to π.
func shorter(angle float32) float32 { return float32(math.Remainder(float64(angle), 2*math.Pi)) }

func defaultRotation(m *model.Model, node int) vmath.Quat {
	world := vmath.Identity
	for ; node != model.None; node = m.Nodes[node].Parent {
		world = world.Mul(m.Nodes[node].Local.Affine())
	}
	return world.Decompose().Rotation
}
