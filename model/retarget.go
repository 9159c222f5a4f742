package model

import (
	"fmt"
	"slices"

	"github.com/madang-engine/madang/vmath"
)

// Two skeletons that were made apart share neither bone axes nor a rest pose, so no key of one means
// anything to the other. What they share is the body: each bone is turned, in the model's space, as far
// from its stance as its match is from its own, once the two stances have been made to agree.

// retarget carries clips from one humanoid to another.
type retarget struct {
	from, to figure
	matches  []match // each after the one that carries it
	stride   float32 // the length of to's legs over from's
}

// figure is one side of a retarget.
type figure struct {
	*Humanoid
	model *Model
	pose  *Pose
}

// match is a bone, and the one of the clip's that it follows.
type match struct {
	from, to int
	carrier  int        // the bone that it hangs from in the body, if it does not in the hierarchy, or None
	align    vmath.Quat // turns its stance onto that of from
	offset   vmath.Quat // its rotation, relative to from's

	// A limb's bone is also aimed, as a clip may move joints as well as turn them.
	along   vmath.Vec3 // in its own space; zero if it is not aimed
	aimBone int        // of the clip's
	aimAt   vmath.Vec3 // in aimBone's space
}

// newRetarget also matches the other bones of the body that a binding pairs, such as a tail's.
func newRetarget(from, to figure, binding []int) *retarget {
	r := &retarget{from: from, to: to, stride: to.LegLength() / from.LegLength()}
	r.add(from.Hips, to.Hips, None, vmath.NoRotation)
	r.matchChain(from.Spine, to.Spine)
	r.matchChain(from.Neck, to.Neck)
	r.add(from.Head, to.Head, r.matches[len(r.matches)-1].to, vmath.NoRotation)
	for side := range to.Arms {
		r.matchArm(&from.Arms[side], &to.Arms[side])
		r.matchLeg(&from.Legs[side], &to.Legs[side])
	}

	placed, align := make([]bool, len(to.model.Nodes)), make([]vmath.Quat, len(to.model.Nodes))
	for _, m := range r.matches {
		align[m.to] = m.align
		for node := m.to; node != None && !placed[node]; node = to.model.Nodes[node].Parent {
			placed[node] = true
		}
	}
	source := slices.Repeat([]int{None}, len(to.model.Nodes))
	for node, match := range binding {
		if match != None && from.names[node].part == noPart && from.model.Under(node, from.Hips) {
			source[match] = node
		}
	}
	for i, node := range to.model.Nodes {
		if align[i] == (vmath.Quat{}) && node.Parent != None {
			align[i] = align[node.Parent]
		}
		if !placed[i] && align[i] != (vmath.Quat{}) {
			r.add(source[i], i, None, align[i])
		}
	}
	return r
}

// add returns nil unless both bones exist.
func (r *retarget) add(from, to, carrier int, align vmath.Quat) *match {
	if from == None || to == None {
		return nil
	}
	if r.to.model.Under(to, carrier) {
		carrier = None
	}
	offset := r.to.Stance[to].Decompose().Rotation.Mul(align).Mul(r.from.Stance[from].Decompose().Rotation.Inverse())
	r.matches = append(r.matches, match{from: from, to: to, carrier: carrier, align: align, offset: offset})
	return &r.matches[len(r.matches)-1]
}

// matchChain spreads one chain over another of any length, and keeps their tops together.
func (r *retarget) matchChain(from, to []int) {
	for i, bone := range to {
		if len(from) > 0 {
			r.add(from[((i+1)*len(from)-1)/len(to)], bone, r.matches[len(r.matches)-1].to, vmath.NoRotation)
		}
	}
}

func (r *retarget) matchArm(from, to *Limb) {
	carrier := r.to.Chest()
	if r.add(from.Shoulder, to.Shoulder, carrier, vmath.NoRotation) != nil {
		carrier = to.Shoulder
	}
	align := r.matchLimb(from, to, carrier)
	hand := from.End
	if hand != None { // a wrist may have a hand under it
		name := r.from.names[hand]
		hand = max(hand, boneSearch{r.from.model, r.from.names}.first(hand, name.side, handPart))
	}
	if r.add(hand, to.End, to.Last(), align) == nil {
		return
	}
	for finger, bones := range to.Fingers {
		for i := range min(len(bones), len(from.Fingers[finger])) {
			r.add(from.Fingers[finger][i], bones[i], to.End, align)
		}
	}
}

// matchLeg leaves the feet as they stand: flat, whatever way their bones point.
func (r *retarget) matchLeg(from, to *Limb) {
	r.matchLimb(from, to, r.to.Hips)
	r.add(from.End, to.End, to.Last(), vmath.NoRotation)
	r.add(from.Toe, to.Toe, to.End, vmath.NoRotation)
	if from.End == None {
		r.add(from.Last(), to.End, to.Last(), vmath.NoRotation)
	}
}

// matchLimb returns the turn that aligns the limb's last bone.
func (r *retarget) matchLimb(from, to *Limb, carrier int) vmath.Quat {
	align := vmath.NoRotation
	aim := func(source, bone, carrier, aimBone int, aimAt, tip vmath.Vec3) {
		along := tip.Sub(r.to.Stance[bone].Origin)
		align = align.Mul(vmath.TurnBetween(align.Rotate(along), aimAt.Sub(r.from.Stance[source].Origin)))
		m := r.add(source, bone, carrier, align)
		m.along = r.to.Stance[bone].Decompose().Rotation.Inverse().Rotate(along)
		m.aimBone, m.aimAt = aimBone, r.from.Stance[aimBone].Inverse().Point(aimAt)
	}
	end := from.End
	if end == None {
		end = from.Last()
	}
	switch {
	case to.Lower == None:
		aim(from.Upper, to.Upper, carrier, end, from.Tip, to.Tip)
		return align
	case from.Lower == None:
		aim(from.Upper, to.Upper, carrier, end, from.Tip, r.to.Stance[to.Lower].Origin)
	default:
		aim(from.Upper, to.Upper, carrier, from.Lower, r.from.Stance[from.Lower].Origin, r.to.Stance[to.Lower].Origin)
	}
	aim(from.Last(), to.Lower, to.Upper, end, from.Tip, to.Tip)
	return align
}

// alike reports whether the two are one skeleton, so that the keys of one suit the other as they are.
func (r *retarget) alike(binding []int) bool {
	unit := unitRatio(r.from.model.Nodes, r.to.model.Nodes, binding)
	for i, m := range r.matches {
		if r.to.names[m.to].part == noPart && i > 0 {
			continue
		}
		match := binding[m.from]
		if match != m.to && (match == None || r.to.names[match] != r.to.names[m.to]) {
			return false
		}
		from, to := r.from.model.Nodes[m.from].Local.Position.Scale(unit), r.to.model.Nodes[match].Local.Position
		slack := 0.02 * r.to.LegLength() * r.to.Stance[match].Inverse().Scale().Largest()
		if i > 0 && m.carrier == None && from.Distance(to) > slack {
			return false
		}
		const sameAxes = 0.966 // the cosine of half of 30°
		if r.from.bound && r.to.bound && m.along != (vmath.Vec3{}) && vmath.Abs(m.offset.W) < sameAxes {
			return false
		}
	}
	return true
}

// followed returns which of the clip's nodes have a say in the result.
func (r *retarget) followed() []bool {
	followed := make([]bool, len(r.from.model.Nodes))
	for _, m := range r.matches {
		for node := m.from; node != None && !followed[node]; node = r.from.model.Nodes[node].Parent {
			followed[node] = true
		}
	}
	return followed
}

// follow poses to as from is posed.
func (r *retarget) follow() {
	from, to, turn := r.from.pose, r.to.pose, r.from.Facing.Inverse().Mul(r.to.Facing)
	for _, m := range r.matches {
		rotation := m.offset.Mul(from.Rotation(m.from))
		if m.along != (vmath.Vec3{}) {
			aim := from.World[m.aimBone].Point(m.aimAt).Sub(from.World[m.from].Origin)
			rotation = rotation.Mul(vmath.TurnBetween(rotation.Rotate(m.along), aim))
		}
		to.SetRotation(m.to, rotation.Mul(turn))
	}
	r.carry()

	// Other proportions would leave the feet in the air or the ground, so the lower foot sets the height.
	wanted := turn.Rotate(r.from.hipJoints(from.World).Sub(r.from.home)).Scale(r.stride).Add(r.to.home)
	shift := wanted.Sub(r.to.hipJoints(to.World))
	shift.Y = r.from.clearance()*r.stride - r.to.clearance()
	to.SetPosition(r.to.Hips, to.World[r.to.Hips].Origin.Add(shift))
	r.carry()
}

func (r *retarget) carry() {
	for _, m := range r.matches {
		if m.carrier != None {
			inCarrier := r.to.Stance[m.carrier].Inverse().Point(r.to.Stance[m.to].Origin)
			r.to.pose.SetPosition(m.to, r.to.pose.World[m.carrier].Point(inCarrier))
		}
	}
}

// clearance returns how far the lowest part of a sole is above the floor.
func (f *figure) clearance() float32 {
	soles := vmath.EmptyBox
	for side := range f.Legs {
		for _, point := range f.Legs[side].Sole(f.pose) {
			soles = soles.Include(point)
		}
	}
	return soles.Min.Y - f.home.Y
}

// clips returns all of from's, for to's nodes. Morph weights go by the binding.
func (r *retarget) clips(binding []int) ([]Clip, error) {
	clips, numbers := slices.Clone(r.from.model.Clips), 0.0
	for _, clip := range clips {
		numbers += (float64(len(densestTimes(&clip))) + float64(clip.Duration/rootKeyGap)) * float64(4*len(r.matches))
	}
	if numbers > maxGeometryBytes/4 {
		return nil, fmt.Errorf("the clips of %q are too long to retarget: their keys would pass the limit of %d MiB", r.from.model.Name, maxGeometryBytes/mebibyte)
	}
	for i := range clips {
		clips[i].Channels, clips[i].Root = r.channels(i), r.rootPath(clips[i].Root)
		for _, c := range r.from.model.Clips[i].Channels {
			if c.Property == Weights && bindsWhole(r.from.model, r.to.model, binding, &c) {
				c.Node = binding[c.Node]
				clips[i].Channels = append(clips[i].Channels, c)
			}
		}
	}
	return clips, nil
}

func densestTimes(clip *Clip) (times []float32) {
	for _, c := range clip.Channels {
		if len(c.Times) > len(times) {
			times = c.Times
		}
	}
	return times
}

func (r *retarget) channels(index int) []Channel {
	clip := &r.from.model.Clips[index]
	times, interpolation := filledTimes(append(slices.Clone(densestTimes(clip)), clip.Duration)), Step
	if slices.ContainsFunc(clip.Channels, func(c Channel) bool { return c.Interpolation != Step }) {
		interpolation = Linear
	}
	var channels []Channel
	for i, m := range r.matches {
		channels = append(channels, Channel{Node: m.to, Property: Rotation, Interpolation: interpolation, Times: times})
		if i == 0 || m.carrier != None {
			channels = append(channels, Channel{Node: m.to, Property: Position, Interpolation: interpolation, Times: times})
		}
	}
	for _, time := range times {
		r.from.pose.Sample(index, time)
		r.from.pose.Update()
		r.follow()
		for i := range channels {
			c := &channels[i]
			c.Values = append(c.Values, c.Property.of(&r.to.pose.Local[c.Node])...)
		}
	}
	return channels
}

func (r *retarget) rootPath(from *RootPath) *RootPath {
	if from == nil {
		return nil
	}
	path, turn := &RootPath{Times: from.Times}, r.from.Facing.Inverse().Mul(r.to.Facing)
	for _, travel := range from.Travels {
		path.Travels = append(path.Travels, Travel{turn.Rotate(travel.Offset).Scale(r.stride), travel.Turn})
	}
	return path
}
