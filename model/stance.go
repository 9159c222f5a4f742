package model

import (
	"slices"

	"github.com/madang-engine/madang/vmath"
)

// A file's default pose may be any frame of a clip. The pose that a body was modelled in survives in
// its skin's inverse bind matrices, though in a space of the exporter's choosing.

// findStance reports whether the body is upright.
func (h *Humanoid) findStance(m *Model) bool {
	pose := m.NewPose()
	standing := slices.Clone(pose.World)
	across := standing[h.Legs[rightSide].Upper].Origin.Sub(standing[h.Legs[leftSide].Upper].Origin)
	h.Facing = vmath.NoRotation
	if right, square := nearestAxis(vmath.V3(across.X, 0, across.Z)); square {
		h.Facing = vmath.LookRotation(right.Cross(vmath.Up), vmath.Up)
	}
	h.bound = h.takeBindPose(m, pose)
	h.Stance = pose.World
	for side := range h.Legs {
		h.Arms[side].findTip(m, pose)
		h.Legs[side].findTip(m, pose)
	}

	hips, feet := h.hipJoints(h.Stance), h.Legs[leftSide].Tip.Lerp(h.Legs[rightSide].Tip, 0.5)
	top := h.Stance[h.Arms[leftSide].Upper].Origin.Lerp(h.Stance[h.Arms[rightSide].Upper].Origin, 0.5)
	if bent := top.Sub(hips).Normalize().Dot(hips.Sub(feet).Normalize()); !(bent > 0.7) || !(h.LegLength() > 0) {
		return false
	}
	toStance := h.Facing.Inverse()
	if h.bound {
		up, _ := nearestAxis(top.Sub(feet))
		right, _ := nearestAxis(h.Stance[h.Legs[rightSide].Upper].Origin.Sub(h.Stance[h.Legs[leftSide].Upper].Origin))
		toStance = vmath.LookRotation(right.Cross(up), up).Inverse()
	}
	h.moveStance(vmath.Transform{Rotation: toStance, Scale: vmath.One})
	hips = h.hipJoints(h.Stance)
	h.moveStance(vmath.Transform{Position: vmath.V3(-hips.X, -h.findFloor(m, pose), -hips.Z), Rotation: vmath.NoRotation, Scale: vmath.One})
	h.findSole(m, pose, &h.Legs[leftSide])
	h.findSole(m, pose, &h.Legs[rightSide])

	// Most models stand at the origin, however their default pose leans or leaps.
	h.home = h.hipJoints(standing)
	height := h.home.Y - h.hipJoints(h.Stance).Y
	if h.home.Y = 0; h.home.Len() < h.LegLength()/2 {
		h.home = vmath.Vec3{}
	}
	if vmath.Abs(height) > h.LegLength()/2 {
		h.home.Y = height
	}
	return true
}

// nearestAxis returns the axis that a direction is within 20° of, or else the direction.
func nearestAxis(v vmath.Vec3) (_ vmath.Vec3, found bool) {
	v = v.Normalize()
	for _, axis := range [...]vmath.Vec3{vmath.Right, vmath.Up, vmath.Forward} {
		if along := v.Dot(axis); vmath.Abs(along) > 0.94 {
			return axis.Scale(vmath.Sign(along)), true
		}
	}
	return v, false
}

// takeBindPose puts it into World, at the model's size, if a skin has one that fits the skeleton.
func (h *Humanoid) takeBindPose(m *Model, pose *Pose) bool {
	needed := []int{h.Hips, h.Chest(), h.Legs[leftSide].Upper, h.Legs[rightSide].Upper, h.Arms[leftSide].Upper, h.Arms[rightSide].Upper}
	index := slices.IndexFunc(m.Skins, func(s Skin) bool {
		return !slices.ContainsFunc(needed, func(node int) bool { return !slices.Contains(s.Joints, node) })
	})
	if index == None {
		return false
	}
	skin, bind := &m.Skins[index], make([]vmath.Affine, len(m.Nodes))
	for i, joint := range skin.Joints {
		bind[joint] = skin.InverseBind[i].Inverse()
	}
	size := ratio(pose.World[h.Hips].Scale().Len(), bind[h.Hips].Scale().Len())
	resize := vmath.Transform{Rotation: vmath.NoRotation, Scale: vmath.V3(size*vmath.Sign(pose.World[h.Hips].Determinant()*bind[h.Hips].Determinant()), size, size)}.Affine()
	for i, node := range m.Nodes {
		switch {
		case bind[i] != vmath.Affine{}:
			bind[i] = bind[i].Mul(resize)
		case node.Parent == None:
			bind[i] = node.Local.Affine()
		default:
			bind[i] = node.Local.Affine().Mul(bind[node.Parent])
		}
	}
	width := func(world []vmath.Affine) float32 { return world[needed[2]].Origin.Distance(world[needed[3]].Origin) }
	if !(vmath.Abs(width(bind)/width(pose.World)-1) < 0.1) {
		return false
	}
	copy(pose.World, bind)
	return true
}

func (l *Limb) findTip(m *Model, pose *Pose) {
	if l.End != None {
		l.Tip = pose.World[l.End].Origin
		return
	}
	last := l.Last()
	var sum vmath.Vec3
	var count float32
	for i, node := range m.Nodes {
		if node.Parent == last && node.Mesh == None {
			sum, count = sum.Add(pose.World[i].Origin), count+1
		}
	}
	if count > 0 {
		l.Tip = sum.Scale(1 / count)
		return
	}
	box, start := vmath.EmptyBox, pose.World[last].Origin
	for node, point := range pose.Surface() {
		if node == last || m.Nodes[node].Parent == last {
			box = box.Include(point)
		}
	}
	switch {
	case !box.Empty():
		l.Tip = start.Lerp(box.Center(), 2)
	case last != l.Upper:
		l.Tip = pose.World[l.Upper].Origin.Lerp(start, 2)
	default:
		l.Tip = start
	}
}

// findFloor returns the height of the soles in the Stance.
func (h *Humanoid) findFloor(m *Model, pose *Pose) float32 {
	ankles, inLeg := min(h.Legs[leftSide].Tip.Y, h.Legs[rightSide].Tip.Y), make([]bool, len(m.Nodes))
	bones := ankles
	for i, node := range m.Nodes {
		inLeg[i] = h.names[i].part >= legPart && h.names[i].part <= toePart || node.Parent != None && inLeg[node.Parent]
		if inLeg[i] && node.Mesh == None {
			bones = min(bones, h.Stance[i].Origin.Y)
		}
	}
	flesh := vmath.EmptyBox
	for node, point := range pose.Surface() {
		if inLeg[node] {
			flesh = flesh.Include(point)
		}
	}
	switch near := h.LegLength() / 5; {
	case !flesh.Empty() && flesh.Min.Y < bones+near:
		return flesh.Min.Y
	case bones > -near/4 && (bones < near || !h.bound && bones < 2*near):
		return 0
	}
	return bones
}

func (h *Humanoid) moveStance(by vmath.Transform) {
	move := by.Affine()
	for i := range h.Stance {
		h.Stance[i].Then(&move)
	}
	for side := range h.Legs {
		h.Arms[side].Tip, h.Legs[side].Tip = move.Point(h.Arms[side].Tip), move.Point(h.Legs[side].Tip)
	}
}

// hipJoints returns the point between the tops of the legs. Rigs differ too much in where they put the Hips.
func (h *Humanoid) hipJoints(world []vmath.Affine) vmath.Vec3 {
	return world[h.Legs[leftSide].Upper].Origin.Lerp(world[h.Legs[rightSide].Upper].Origin, 0.5)
}

// LegLength returns that of a straight leg, from the hip to the ankle.
func (h *Humanoid) LegLength() float32 {
	leg := &h.Legs[leftSide]
	knee := h.Stance[leg.Last()].Origin
	return h.Stance[leg.Upper].Origin.Distance(knee) + knee.Distance(leg.Tip)
}

// findSole takes the length of a foot from its mesh, or else guesses it.
func (h *Humanoid) findSole(m *Model, pose *Pose, leg *Limb) {
	foot, flesh := leg.End, vmath.EmptyBox
	if foot == None {
		foot = leg.Last()
	}
	for node, point := range pose.Surface() {
		if point.Y < h.LegLength()/5 && (node == foot || m.Under(node, foot)) {
			flesh = flesh.Include(point)
		}
	}
	toe, ball := foot, leg.Tip.Z+h.LegLength()/6
	if leg.Toe != None {
		toe, ball = leg.Toe, h.Stance[leg.Toe].Origin.Z
	}
	heel, tip := leg.Tip.Z, ball
	if !flesh.Empty() {
		const rounding = 0.05 // of each end
		heel, tip = vmath.Lerp(flesh.Min.Z, flesh.Max.Z, rounding), vmath.Lerp(flesh.Max.Z, flesh.Min.Z, rounding)
	}
	on := func(node int, z float32) solePoint {
		return solePoint{node, h.Stance[node].Inverse().Point(vmath.V3(leg.Tip.X, 0, z))}
	}
	leg.sole = [...]solePoint{on(foot, heel), on(foot, min(ball, tip)), on(toe, tip)}
}

type solePoint struct {
	node int
	at   vmath.Vec3 // in the node's space
}

// Sole returns where a leg's heel, ball and toe tip are in a pose. In the Stance they are on the floor.
func (l *Limb) Sole(pose *Pose) (points [3]vmath.Vec3) {
	for i, p := range l.sole {
		points[i] = pose.World[p.node].Point(p.at)
	}
	return points
}
