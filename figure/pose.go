package figure

import (
	"math"
	"slices"

	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

const frameRate = 30

// control is one handle of the puppet. Lengths are in metres and angles in degrees. The limbs'
// controls are mirrored, so the same numbers mean the same on both sides.
type control int

const (
	shift  control = iota // of the hips, from where they are modelled
	pelvis                // angles as for turn
	torso                 // angles from the pelvis, shared by spine and chest
	gaze                  // angles of the head in the model's space, so it holds steady by itself
	wind                  // the air's push on the ribbon, against gravity's 1

	rightArm // swing forwards, raise outwards, twist outwards
	leftArm
	rightElbow // bend the elbow, tip the weapon away, roll the palm up
	leftElbow
	rightStep // where the foot is, were it flat: outwards, up, forwards
	leftStep
	rightAnkle // raise the heel (or the toes, if negative), turn outwards
	leftAnkle

	controlCount
)

// pose sets every control.
type pose [controlCount]xyz

// solve turns controls into joints, all but the ribbon's.
func (p *pose) solve() *rig {
	r := bindRig()
	r[hips].Position = r[hips].Position.Add(p[shift].vec())
	r[hips].Rotation = turn(p[pelvis])
	r[spine].Rotation = vmath.NoRotation.Slerp(turn(p[torso]), 0.5)
	r[chest].Rotation = r[spine].Rotation
	r.orient(neck, r.world(chest).Rotation.Slerp(turn(p[gaze]), 0.5))
	r.orient(head, turn(p[gaze]))
	for s := range left + 1 {
		a, e := p[rightArm+control(s)], p[rightElbow+control(s)]
		r[s.joint(arm)].Rotation = s.quat(turn(xyz{0, a[2], 0}).Mul(turn(xyz{-a[0], 0, a[1]})))
		r[s.joint(forearm)].Rotation = turn(xyz{-e[0], 0, 0})
		r[s.joint(hand)].Rotation = s.quat(turn(xyz{e[1], e[2], 0}))
		r.plant(s, p[rightStep+control(s)], p[rightAnkle+control(s)])
	}
	return r
}

// plant rolls a foot about its heel or ball, and bends the leg to reach it.
func (r *rig) plant(s side, step, ankle xyz) {
	pitch := ankle[0]
	flat, rolled := turn(xyz{0, ankle[1], 0}), turn(ankle)
	pivot := bones[toe].offset.vec()
	if pitch < 0 {
		pivot = vmath.V3(0, -ankleHeight, -heelLength)
	}
	target := s.vec(step.vec().Add(vmath.V3(0, ankleHeight, 0)).Add(flat.Rotate(pivot)).Sub(rolled.Rotate(pivot)))

	// Thigh and shin are equal, so the knee stands out from halfway between hip and ankle.
	reach := target.Sub(r.world(s.joint(thigh)).Position)
	hinge := s.quat(flat).Slerp(r[hips].Rotation, 0.3).Rotate(vmath.Right)
	bend := vmath.Sqrt(max(legBone*legBone-reach.Dot(reach)/4, 0))
	knee := reach.Scale(0.5).Add(reach.Cross(hinge).Normalize().Scale(bend))
	hinge = reach.Cross(hinge).Cross(reach)
	r.aim(s.joint(thigh), knee, hinge)
	r.aim(s.joint(shin), reach.Sub(knee), hinge)
	r.orient(s.joint(foot), s.quat(rolled))
	r[s.joint(toe)].Rotation = turn(xyz{-max(pitch, 0) * ramp(0.14, 0.02, step[1]), 0, 0})
}

// trail hangs a bone of the ribbon behind the back and above the ground.
func (r *rig) trail(j joint, push vmath.Vec3) {
	back := r.world(chest).Rotation
	d := back.Inverse().Rotate(push.Sub(vmath.Up))
	d.Y, d.Z = min(d.Y, -0.3), min(d.Z, -0.2)
	d = back.Rotate(d).Normalize()
	if lowest := (0.04 - r.world(j).Position.Y) / ribbonLength; d.Y < lowest {
		d = vmath.V3(d.X, 0, d.Z).Normalize().Scale(vmath.Sqrt(1 - lowest*lowest))
		d.Y = lowest
	}
	r.aim(j, d, back.Rotate(vmath.Right))
}

// bake keys every joint on each frame of a motion, which is given the frame's number.
func bake(name string, frames int, loops bool, motion func(frame float32) pose) model.Clip {
	times, rigs, winds := make([]float32, frames+1), make([]*rig, frames+1), make([]vmath.Vec3, frames+1)
	for f := range rigs {
		p := motion(float32(f))
		times[f], rigs[f], winds[f] = float32(f)/frameRate, p.solve(), p[wind].vec()
	}
	// The ribbon feels how its root moved a moment ago, and its tip a moment before that.
	past := func(f int) int {
		if loops {
			return (f + frames) % frames
		}
		return max(f, 0)
	}
	for f, r := range rigs {
		for i, j := range []joint{ribbon, ribbonTip} {
			then := f - 2*i
			drag := rigs[past(then-3)].world(ribbon).Position.Sub(rigs[past(then)].world(ribbon).Position)
			r.trail(j, winds[past(then)].Add(drag.Scale(float32(5+4*i))))
		}
	}
	clip := model.Clip{Name: name, Duration: times[frames]}
	positions := model.Channel{Node: int(hips), Property: model.Position, Times: times}
	for _, r := range rigs {
		p := r[hips].Position
		positions.Values = append(positions.Values, p.X, p.Y, p.Z)
	}
	clip.Channels = append(clip.Channels, positions)
	for j := range jointCount {
		values := make([]float32, 0, 4*len(rigs))
		for _, r := range rigs {
			q := r[j].Rotation
			values = append(values, q.X, q.Y, q.Z, q.W)
		}
		clip.Channels = append(clip.Channels, model.Channel{Node: int(j), Property: model.Rotation, Times: times, Values: values})
	}
	return clip
}

// track is a control's keys, each a time and then three values.
type track [][4]float32

// at passes smoothly through the keys without overshooting them, so a foot keyed twice in one
// place stays there. It holds its first and last values.
func (k track) at(time float32) (v xyz) {
	i := slices.IndexFunc(k[1:len(k)-1], func(key [4]float32) bool { return key[0] > time })
	if i < 0 {
		i = len(k) - 2
	}
	span := k[i+1][0] - k[i][0]
	t := vmath.Clamp((time-k[i][0])/span, 0, 1)
	for c := range v {
		v[c] = hermite(k[i][c+1], k.slope(i, c+1)*span, k[i+1][c+1], k.slope(i+1, c+1)*span, t)
	}
	return v
}

// slope is the harmonic mean of the slopes either side of a key, or 0 where the value turns back.
func (k track) slope(i, c int) float32 {
	if i == 0 || i == len(k)-1 {
		return 0
	}
	before, after := (k[i][c]-k[i-1][c])/(k[i][0]-k[i-1][0]), (k[i+1][c]-k[i][c])/(k[i+1][0]-k[i][0])
	if before*after <= 0 {
		return 0
	}
	return 2 * before * after / (before + after)
}

func hermite(from, fromSlope, to, toSlope, t float32) float32 {
	return vmath.Lerp(from, to, ramp(0, 1, t)) + t*(1-t)*((1-t)*fromSlope-t*toSlope)
}

// cos is the cosine of so many turns.
func cos(turns float32) float32 { return vmath.Cos(2 * math.Pi * turns) }

// sin is the sine of so many turns.
func sin(turns float32) float32 { return cos(turns - 0.25) }

// cycle returns how far a side is through its stride: the left is half a turn after the right.
func (s side) cycle(phase float32) float32 {
	phase += float32(s) / 2
	return phase - float32(int(phase))
}
