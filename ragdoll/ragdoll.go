// Package ragdoll lets a character fall as a body of joined limbs.
//
//	ragdoll.Fall(soldier, ragdoll.Options{Impulse: blow, At: wound})
//
// Once it has come to rest its limbs leave the simulation and it keeps its pose, at no cost to the CPU.
package ragdoll

import (
	"errors"
	"fmt"
	"slices"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/ik"
	"github.com/madang-engine/madang/internal/permodel"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/nav"
	"github.com/madang-engine/madang/physics"
	"github.com/madang-engine/madang/vmath"
)

// Options is how a character falls. The zero value lets it slump.
type Options struct {
	Velocity vmath.Vec3 // of the whole body, such as that of its run
	// Impulse is a blow, in newton seconds, to the limb that is nearest to the point At in the world.
	// If At is zero it hits the chest.
	Impulse, At vmath.Vec3
	Mass        float32 // in kilograms; 0 means 70

	Layer  madang.Layer     // of the limbs; 0 means the object's
	Ignore madang.LayerMask // what they pass through, such as their own layer, or that of the living
}

// dolls is the system that holds what a scene's ragdolls share.
type dolls struct {
	plans permodel.Cache[[]limb]
}

func init() {
	madang.DefineEverywhere(func(s *madang.Scene) {
		madang.DefineComponent(s, madang.ComponentKind[Falling]{Name: "ragdoll.Falling", Clone: func(f *Falling) { f.pose, f.data = nil, nil }})
		madang.Register[rising](s, "ragdoll.Rising")
	})
}

// Fall hands an animated object over to physics, from the pose that it shows. It pauses its
// clips, ends its glide, and turns off its own Collider, Body, RootMotion and nav.Walker. Any code
// of the game's that moves it is the game's to stop.
// One that is falling already takes only the Impulse, and one that has fallen falls again.
//
// On an error, such as for a model with no mesh or bones to make limbs of, nothing changes. It panics
// unless the object has a ModelAnimator with a model.
func Fall(o madang.GameObject, how Options) error {
	r, shows := madang.Get[madang.ModelAnimator](o)
	if !shows || r.Model() == nil {
		panic(fmt.Sprintf("ragdoll: Fall needs an object with a ModelAnimator and a model, which %q lacks", o.Name()))
	}
	if !vmath.Finite(how.Velocity.Len()+how.Impulse.Len()+how.At.Len()+how.Mass) || how.Mass < 0 {
		return fmt.Errorf("ragdoll: %q needs finite Options and a Mass from 0 up, not %+v", o.Name(), how)
	}
	data := r.Model().Data()
	limbs := madang.SystemOf[dolls](o.Scene()).plans.Get(data, planLimbs)
	if limbs == nil {
		return fmt.Errorf("ragdoll: %q: %w", o.Name(), errNoLimbs)
	}
	f, falling := madang.Get[*Falling](o)
	if !falling {
		f = &Falling{limbs: limbs, data: data, pose: shownPose(r)}
		if err := r.SetPose(f.pose.Local, nil); err != nil {
			return fmt.Errorf("ragdoll: %q: %w", o.Name(), err)
		}
		if up, isRising := madang.Get[*rising](o); isRising {
			o.Remove(up)
		}
		setAlive(o, false)
		o.Glide(vmath.Vec3{}, 0, 0)
		o.Add(ik.Held{})
		f.Parts = build(o, limbs, data, f.pose, how)
		o.Add(f)
	}
	if how.Impulse != (vmath.Vec3{}) && f.whole() {
		if how.At == (vmath.Vec3{}) {
			how.At = physics.Of(f.Parts[min(1, len(f.Parts)-1)].Object).CenterOfMass()
		}
		f.Still = 0
		strike(f.Parts, how.Impulse, how.At)
	}
	return nil
}

var errNoLimbs = errors.New("its model has nothing to make limbs of")

// Down reports whether an object is falling or has fallen.
func Down(o madang.GameObject) bool {
	_, held := madang.Get[ik.Held](o)
	return held
}

func shownPose(a madang.ModelAnimator) *model.Pose {
	pose := a.Model().Data().NewPose()
	a.Pose(pose.Local)
	pose.Update()
	return pose
}

// setAlive switches all that would move the object from under its limbs, or stand in their way.
func setAlive(o madang.GameObject, alive bool) {
	if a, animated := madang.Get[madang.ModelAnimator](o); animated {
		a.SetPaused(!alive)
	}
	if travel, moves := madang.Get[*madang.RootMotion](o); moves {
		o.SetEnabled(travel, alive)
	}
	if agent, walks := madang.Get[nav.Agent](o); walks {
		agent.SetEnabled(alive)
	}
	if _, solid := o.Collider(); solid {
		o.SetColliderEnabled(alive)
	}
	if r := physics.Of(o); r.Exists() {
		body := r.Body()
		body.Disabled = !alive
		physics.Add(o, body)
	}
}

// Falling is the component that an object has from Fall until it comes to rest.
type Falling struct {
	Parts []Part  `json:"parts"` // the hips first
	Age   float32 `json:"age"`   // in seconds
	Still float32 `json:"still"` // for how many of those it has hardly moved
	// Shoves counts the times that it has been pushed over, for stopping upright.
	Shoves int `json:"shoves,omitzero"`

	limbs []limb       `json:"-"`
	data  *model.Model `json:"-"`
	pose  *model.Pose  `json:"-"`
}

// Part is a limb: a child of the ragdoll that has a physics.Body, and the bone that follows it.
type Part struct {
	Object madang.GameObject `json:"object"`
	Bone   string            `json:"bone"`
}

// A ragdoll is at rest when no part has passed a speed for a while. The speed rises with its age, so that a
// twitch cannot keep it awake, and one that never lands is stopped in the end.
const (
	restSpeed       = 0.06
	restSpeedGrowth = 0.04
	restSeconds     = 0.4
	longestFall     = 30
	mostShoves      = 3
)

func (f *Falling) whole() bool {
	return len(f.Parts) > 0 && !slices.ContainsFunc(f.Parts, func(p Part) bool { return !p.Object.Alive() || !physics.Of(p.Object).Exists() })
}

// FinalTick is the scene's to call.
func (f *Falling) FinalTick(o madang.GameObject) {
	if !f.follow(o) {
		f.end(o)
		return
	}
	delta := o.Scene().Time().Delta
	f.Age, f.Still = f.Age+delta, f.Still+delta
	for _, part := range f.Parts {
		if physics.Of(part.Object).Velocity().Len() > restSpeed+restSpeedGrowth*f.Age {
			f.Still = 0
		}
	}
	if f.Still > restSeconds/4 && f.Shoves < mostShoves && topple(f.Parts, &f.limbs[0]) {
		f.Still, f.Shoves = 0, f.Shoves+1
	}
	if f.Still > restSeconds || f.Age > longestFall {
		f.Settle(o)
	}
}

// follow poses the bones as the parts lie. It reports false if those no longer fit the object's model.
func (f *Falling) follow(o madang.GameObject) bool {
	r, shows := madang.Get[madang.ModelAnimator](o)
	if !shows || r.Model() == nil || !f.whole() {
		return false
	}
	if data := r.Model().Data(); f.data != data {
		f.data, f.pose, f.limbs = data, shownPose(r), madang.SystemOf[dolls](o.Scene()).plans.Get(data, planLimbs)
	}
	limbs := f.limbs
	if !slices.EqualFunc(limbs, f.Parts, func(l limb, p Part) bool { return f.data.Nodes[l.node].Name == p.Bone }) {
		return false
	}
	for i := range limbs {
		l, part := &limbs[i], f.Parts[i].Object
		if l.parent == model.None || !f.data.Under(l.node, limbs[l.parent].node) { // the rest keep their bones' lengths
			f.pose.SetPosition(l.node, part.Position())
		}
		f.pose.SetRotation(l.node, l.frame.Inverse().Mul(part.Rotation()))
	}
	return r.SetPose(f.pose.Local, nil) == nil
}

// Settle brings the ragdoll to rest at once, as it lies. The object is moved to the floor under its hips.
func (f *Falling) Settle(o madang.GameObject) {
	if f.follow(o) {
		shift := f.Parts[0].Object.Position()
		for _, part := range f.Parts {
			if c, solid := part.Object.Collider(); solid {
				space := part.Object.Transform().Affine()
				shift.Y = min(shift.Y, lowest(c, space))
			}
		}
		for i := range f.Parts {
			f.Parts[i].Object.SetPosition(f.Parts[i].Object.Position().Sub(shift))
		}
		o.SetWorldPosition(o.World().Point(shift))
		f.follow(o)
	}
	f.end(o)
}

// lowest returns the height of the bottom of a box or a capsule.
func lowest(c madang.Collider, space vmath.Affine) float32 {
	if c.Shape == madang.CapsuleShape {
		c.Size = vmath.V3(0, c.Height-2*c.Radius, 0)
	}
	return vmath.BoxAround(c.Center, c.Size.Scale(0.5)).Transform(space).Min.Y - c.Radius
}

func (f *Falling) end(o madang.GameObject) {
	for _, part := range f.Parts {
		if part.Object.Alive() {
			part.Object.Destroy()
		}
	}
	f.Parts = nil
	o.Remove(f)
}
