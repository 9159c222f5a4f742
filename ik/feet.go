package ik

import (
	"cmp"
	"errors"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// Feet is a component that plants a humanoid's feet on slopes and stairs. Each foot is kept as far above
// the colliders under it as the clips have it above the model's origin, and the hips sink for the lower one.
type Feet struct {
	// Airborne lets go of the ground. Set it during a jump or a fall, as from Movement.Grounded.
	Airborne bool             `json:"airborne,omitzero"`
	Ground   madang.LayerMask `json:"ground,omitzero"` // what it stands on; 0 means all layers
	// Range is the most that a foot is raised or lowered, as a share of the leg's length; 0 means a half.
	Range float32 `json:"range,omitzero"`
	Slack float32 `json:"slack,omitzero"` // how much of the clips' pose is left, from 0 to 1

	// These are how far it has got: the left and the right foot, the hips, and where the object was in the last frame.
	Steps [2]Step    `json:"steps,omitzero"`
	Hips  float32    `json:"hips,omitzero"`
	Was   vmath.Vec3 `json:"was,omitzero"`
}

// Step is what Feet does to one foot, in the model's space.
type Step struct {
	Lift float32    `json:"lift"`
	Lean vmath.Vec3 `json:"lean"` // the level part of the ground's normal
}

const (
	footEase      = 0.15 // seconds
	steepestTread = 0.6  // the cosine of the slope beyond which ground is a wall
)

var errNoFeet = errors.New("its legs need a thigh, a shin and a foot to be planted")

// FinalTick is the scene's to call.
func (f *Feet) FinalTick(o madang.GameObject) {
	j, ok := begin(o)
	if !ok {
		return
	}
	h := j.humanoid()
	if h.err == nil && (h.Legs[0].End == model.None || h.Legs[1].End == model.None) {
		h.err = errNoFeet
	}
	if h.err != nil {
		j.warn(o, h.err)
		return
	}
	p := planting{job: j, Feet: f, world: o.World(), leg: h.LegLength()}
	p.toModel, p.reach = p.world.Inverse(), p.leg*cmp.Or(max(f.Range, 0), 0.5)
	p.absorbStair()

	var ankles [2]vmath.Vec3
	for side := range f.Steps {
		p.plant(&h.Legs[side], &f.Steps[side])
		ankles[side] = j.pose.World[h.Legs[side].End].Origin.Add(vmath.Up.Scale(f.Steps[side].Lift))
	}
	if f.Hips = vmath.Lerp(f.Hips, min(f.Steps[0].Lift, f.Steps[1].Lift), j.ease(footEase)); !vmath.Finite(f.Hips) {
		f.Hips = 0
	}
	sink := vmath.Up.Scale(f.Hips)
	j.pose.SetPosition(h.Hips, j.pose.World[h.Hips].Origin.Add(sink))
	for side := range f.Steps {
		leg := &h.Legs[side]
		if !j.data.Under(leg.Upper, h.Hips) {
			j.pose.SetPosition(leg.Upper, j.pose.World[leg.Upper].Origin.Add(sink))
		}
		if !j.data.Under(leg.End, leg.Upper) {
			j.pose.SetPosition(leg.End, j.pose.World[leg.End].Origin.Add(sink))
		}
		j.pose.Reach(leg.Upper, leg.Lower, leg.End, ankles[side], j.foldOf(h.Humanoid, leg, true))
	}
}

// planting is one frame's work. Its lengths are in the model's space.
type planting struct {
	job
	*Feet
	world, toModel vmath.Affine
	leg, reach     float32
}

// absorbStair leaves the body where it was when the object jumps up or down a stair, so that it follows smoothly.
func (p *planting) absorbStair() {
	moved := p.toModel.Direction(p.world.Origin.Sub(p.Was))
	if rise := vmath.Abs(moved.Y); !p.Airborne && p.Was != (vmath.Vec3{}) && rise > vmath.V2(moved.X, moved.Z).Len() && rise < p.reach {
		hop := moved.Y * strength(p.Slack)
		p.Steps[0].Lift, p.Steps[1].Lift, p.Hips = p.Steps[0].Lift-hop, p.Steps[1].Lift-hop, p.Hips-hop
	}
	p.Was = p.world.Origin
}

// plant tilts a foot, and works out its lift.
func (p *planting) plant(leg *model.Limb, step *Step) {
	sole := leg.Sole(p.pose)
	var heights [len(sole)]float32
	var found [len(sole)]bool
	var lean vmath.Vec3
	var count float32
	clearance, weight, ease := p.leg, strength(p.Slack), p.ease(footEase)
	for i, point := range sole {
		var normal vmath.Vec3
		if heights[i], normal, found[i] = p.groundAt(point); found[i] {
			lean, count = lean.Add(vmath.V3(normal.X, 0, normal.Z)), count+1
		}
		clearance = min(clearance, max(point.Y, 0))
	}
	step.Lean = step.Lean.Lerp(lean.Scale(weight/max(count, 1)), ease)
	if !vmath.Finite(step.Lift + step.Lean.Len()) {
		*step = Step{}
	}
	normal := step.Lean.Add(vmath.Up.Scale(vmath.Sqrt(max(0, 1-step.Lean.Dot(step.Lean)))))
	p.pose.Turn(leg.End, vmath.TurnBetween(vmath.Up, normal))

	lift := -p.reach
	for i, tilted := range leg.Sole(p.pose) {
		if found[i] { // the tilt has also moved the point along the slope
			ground := heights[i] - tilted.Sub(sole[i]).Dot(step.Lean)/max(normal.Y, steepestTread)
			lift = max(lift, ground+sole[i].Y-tilted.Y)
		}
	}
	if count == 0 {
		step.Lift = vmath.Lerp(step.Lift, 0, ease)
		return
	}
	// A foot in the air has room to ease on to a new height, but it never goes through the ground.
	lift = weight * min(lift, p.reach)
	step.Lift = vmath.Clamp(vmath.Lerp(step.Lift, lift, ease), lift-clearance, p.reach)
}

// groundAt looks above and below a point, as far as a foot can go.
func (p *planting) groundAt(point vmath.Vec3) (height float32, normal vmath.Vec3, found bool) {
	if p.Airborne {
		return 0, normal, false
	}
	down := p.world.Y.Neg()
	ray := vmath.Ray{Origin: p.world.Point(vmath.V3(point.X, p.reach, point.Z)), Direction: down}
	p.poser.hits = p.object.Scene().RaycastAll(p.poser.hits[:0], ray, 2*p.reach*down.Len(), cmp.Or(p.Ground, madang.AllLayers))
	for _, hit := range p.poser.hits {
		// The object's own collider may be on it, under it, or on a parent that carries the model.
		if hit.Object == p.object || hit.Object.IsUnder(p.object) || p.object.IsUnder(hit.Object) && isRound(hit.Object) {
			continue
		}
		if normal = p.toModel.Normal(hit.Normal); normal.Y > steepestTread {
			return p.toModel.Point(hit.Point).Y, normal, true
		}
	}
	return 0, normal, false
}

func isRound(o madang.GameObject) bool {
	c, _ := o.Collider()
	return c.Shape == madang.CapsuleShape || c.Shape == madang.SphereShape
}
