package ragdoll

import (
	"cmp"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/collide"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/physics"
	"github.com/madang-engine/madang/vmath"
)

const (
	// stiffness is the friction of a joint, as a share of the torque that would hold its limb out level.
	stiffness = 0.12
	gravity   = 9.81
	// These are speeds, as shares of what a fall through the length of the shin or the body would give.
	buckle, shove = 0.4, 0.9
)

// build makes a child of o for each limb, just where a pose has it.
func build(o madang.GameObject, limbs []limb, data *model.Model, pose *model.Pose, how Options) []Part {
	parts, shapes := make([]Part, len(limbs)), make([]collide.Shape, len(limbs))
	scale := o.WorldScale().Abs().Largest()
	for i, l := range limbs {
		name := data.Nodes[l.node].Name
		part, mass := o.NewChild(name), l.share*cmp.Or(how.Mass, 70)
		part.SetTransform(vmath.Transform{Position: pose.World[l.node].Origin, Rotation: l.frame.Mul(pose.Rotation(l.node)), Scale: vmath.One})
		part.SetLayer(cmp.Or(how.Layer, o.Layer()))
		l.collider.Ignore = how.Ignore
		part.SetCollider(l.collider)
		physics.Add(part, physics.Body{Mass: mass, Friction: 0.8, SpinDamping: 1.5, Velocity: how.Velocity})
		parts[i] = Part{Object: part, Bone: name}
		shapes[i], _ = o.Scene().Colliders().Shape(part, part.World()) // boxes and capsules always have a form
		if l.parent == model.None {
			continue
		}
		joint := l.jointTo(part, parts[l.parent].Object)
		joint.Motor = stiffness * mass * gravity * l.length * scale / 2
		if physics.Join(part, joint); l.fold < 0 { // a straight knee would lock
			physics.Of(part).SetVelocity(how.Velocity.Add(part.Forward().Scale(buckle * vmath.Sqrt(gravity*l.length*scale))))
			physics.Of(part).SetSpin(part.Right().Scale(-buckle * vmath.Sqrt(gravity/(l.length*scale))))
		}

		// Parts that start inside each other would burst apart. A rope that never tightens stops them colliding.
		for other := range i {
			if other != l.parent && shapes[i].Overlaps(&shapes[other]) {
				physics.Join(part, physics.Joint{Kind: physics.Distance, Other: parts[other].Object, Max: 1e4})
			}
		}
	}
	return parts
}

// jointTo widens the limits to take in the present pose, so that nothing snaps in the first step.
func (l *limb) jointTo(part, parent madang.GameObject) physics.Joint {
	now := part.Rotation().Mul(parent.Rotation().Inverse())
	j := physics.Joint{Kind: physics.Ball, Other: parent}
	j.Rest.Anchor = parent.Rotation().Inverse().Rotate(part.Position().Sub(parent.Position()))
	if l.fold != 0 {
		upper := now.Inverse().Rotate(vmath.Up)
		j.Kind, j.Axis, j.Rest.Rotation = physics.Hinge, vmath.Right.Scale(l.fold), now
		bent := vmath.Atan2(upper.Cross(vmath.Up).Dot(j.Axis), upper.Y)
		j.Min, j.Max = min(0, -bent), max(0, mostFold-bent)
		return j
	}
	const margin = 0.05
	off := now.Mul(l.neutral.Inverse())
	along := off.Rotate(vmath.Up)
	twist := 2 * vmath.Atan2(off.Y*vmath.Sign(off.W), vmath.Abs(off.W))
	j.Rest.Rotation = l.neutral
	j.Swing = min(max(l.swing, vmath.Atan2(vmath.V2(along.X, along.Z).Len(), along.Y)+margin), 3.1)
	j.Min, j.Max = min(-l.twist, twist-margin), max(l.twist, twist+margin)
	return j
}

// topple tips a body over sideways if it is upright, as the friction in its joints can hold it so.
func topple(parts []Part, root *limb) bool {
	turn := root.standing.Inverse().Mul(parts[0].Object.WorldRotation())
	box := vmath.EmptyBox
	for _, part := range parts {
		box = box.Include(physics.Of(part.Object).CenterOfMass())
	}
	if turn.Rotate(vmath.Up).Y < 0.7 || box.Size().Y <= 0 {
		return false
	}
	spin := turn.Rotate(vmath.Forward).Scale(shove * vmath.Sqrt(gravity/box.Size().Largest()))
	pivot := vmath.V3(box.Center().X, box.Min.Y, box.Center().Z)
	for _, part := range parts {
		r := physics.Of(part.Object)
		r.SetVelocity(spin.Cross(r.CenterOfMass().Sub(pivot)))
		r.SetSpin(spin)
	}
	return true
}

// strike gives an impulse to the part that is nearest to a point.
func strike(parts []Part, impulse, point vmath.Vec3) {
	nearest := physics.Of(parts[0].Object)
	for _, part := range parts[1:] {
		if r := physics.Of(part.Object); r.CenterOfMass().Distance(point) < nearest.CenterOfMass().Distance(point) {
			nearest = r
		}
	}
	nearest.AddImpulse(impulse)
}
