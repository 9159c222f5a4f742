package physics

import (
	"fmt"
	"math"
	"slices"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/vmath"
)

// JointKind is what a joint leaves free. As text it is "fixed", "ball", "hinge", "slider" or "distance".
type JointKind uint8

// The kinds.
const (
	Fixed    JointKind = iota // nothing
	Ball                      // any turn about the anchor
	Hinge                     // turning about the axis
	Slider                    // moving along the axis
	Distance                  // all but the distance between two anchors: a rod or a rope
)

var jointKindNames = [...]string{"fixed", "ball", "hinge", "slider", "distance"}

// MarshalText returns the kind's name.
func (k JointKind) MarshalText() ([]byte, error) {
	if k > Distance {
		return nil, fmt.Errorf("there is no kind of joint %d", k)
	}
	return []byte(jointKindNames[k]), nil
}

// UnmarshalText reads a kind's name.
func (k *JointKind) UnmarshalText(name []byte) error {
	index := slices.Index(jointKindNames[:], string(name))
	if index < 0 {
		return fmt.Errorf("there is no kind of joint %q; use one of %q", name, jointKindNames)
	}
	*k = JointKind(index)
	return nil
}

// Joint is a component that ties its object's body to another, or to the world. An object may have
// several. After changing its fields, call Apply.
//
// Its position is how far its object is from the rest pose: the radians about Axis for a hinge or a
// ball, and the metres along it for a slider. For a distance joint it is the length.
type Joint struct {
	Kind  JointKind         `json:"kind"`
	Other madang.GameObject `json:"other,omitzero"` // zero for the world

	Anchor      vmath.Vec3 `json:"anchor,omitzero"`      // in its own object's space
	Axis        vmath.Vec3 `json:"axis,omitzero"`        // likewise; zero means +Y
	OtherAnchor vmath.Vec3 `json:"otherAnchor,omitzero"` // of a distance joint, in Other's space

	// Min and Max limit the position. With both 0 it has no limit, and a distance joint keeps its length.
	Min float32 `json:"min,omitzero"`
	Max float32 `json:"max,omitzero"`
	// Swing is the most radians by which a ball's Axis may lean from where it rests; 0 is no limit.
	Swing float32 `json:"swing,omitzero"`

	// A motor drives the position at Speed, with a force or a torque of up to Motor. With no Speed
	// it is friction, which in a ball resists swinging too.
	Motor float32 `json:"motor,omitzero"`
	Speed float32 `json:"speed,omitzero"`

	// It breaks under more than these, averaged over a step; 0 is never.
	BreakForce  float32 `json:"breakForce,omitzero"`
	BreakTorque float32 `json:"breakTorque,omitzero"`
	// Broken is set when it breaks, or Other is destroyed. It then does nothing.
	Broken bool `json:"broken,omitzero"`

	// Collide lets the two bodies collide with each other.
	Collide bool `json:"collide,omitzero"`

	// Rest is where the objects are to each other at position 0. If it is zero, it is taken from
	// where they are at the next step, or at SetRest.
	Rest Rest `json:"rest,omitzero"`

	link *link `json:"-"`
}

// Rest is the pose of a joint's object, as its Other sees it.
type Rest struct {
	Anchor   vmath.Vec3 `json:"anchor"`          // in Other's space
	Rotation vmath.Quat `json:"rotation"`        // relative to Other's
	Length   float32    `json:"length,omitzero"` // of a distance joint
}

// Join puts a joint on an object, and returns it.
func Join(o madang.GameObject, j Joint) *Joint {
	j.link = nil
	o.Add(&j)
	return &j
}

// Validate returns an error if a number is not finite or is out of its range.
func (j *Joint) Validate() error {
	turns := j.Kind == Ball || j.Kind == Hinge
	switch {
	case j.Kind > Distance:
		return fmt.Errorf("a joint's Kind is %w: %d", ErrRange, j.Kind)
	case !soundVec(j.Anchor) || !soundVec(j.Axis) || !soundVec(j.OtherAnchor) || !(pose{j.Rest.Anchor, j.Rest.Rotation}).sound() ||
		!soundVec(vmath.Vec4(j.Rest.Rotation).XYZ()) || !sound(j.Rest.Length):
		return fmt.Errorf("a joint's anchor, axis or rest pose is %w", ErrNotFinite)
	case !sound(j.Min) || !sound(j.Max) || !sound(j.Swing) || !sound(j.Motor) || !sound(j.Speed) || !sound(j.BreakForce) || !sound(j.BreakTorque):
		return fmt.Errorf("a joint's limit, motor or breaking force is %w", ErrNotFinite)
	case j.Min > j.Max, turns && j.Max-j.Min >= 2*math.Pi, j.Kind == Distance && j.Min < 0:
		return fmt.Errorf("a %s joint's limits are %w: from %v to %v", jointKindNames[j.Kind], ErrRange, j.Min, j.Max)
	case j.Swing < 0 || j.Swing > math.Pi:
		return fmt.Errorf("a joint's Swing is %w: %v is not from 0 to π", ErrRange, j.Swing)
	case j.Motor < 0 || j.BreakForce < 0 || j.BreakTorque < 0:
		return fmt.Errorf("a joint's Motor, BreakForce or BreakTorque is %w: below 0", ErrRange)
	}
	return nil
}

// Apply takes up changes to j's fields, and wakes its bodies.
func (j *Joint) Apply() { j.mustLink().world.queue(j) }

// SetRest makes the present pose of the two objects that of position 0.
func (j *Joint) SetRest() {
	l := j.mustLink()
	own, other := l.object.World(), vmath.Identity
	if j.Other.Alive() {
		other = j.Other.World()
	}
	anchor := own.Point(j.Anchor)
	j.Rest = Rest{Anchor: other.Inverse().Point(anchor), Rotation: own.Decompose().Rotation.Mul(other.Decompose().Rotation.Inverse())}
	if j.Kind == Distance {
		j.Rest.Anchor, j.Rest.Length = j.OtherAnchor, anchor.Distance(other.Point(j.OtherAnchor))
	}
	l.carried = nil
	j.Apply()
}

// Position returns the angle, the offset or the length after the last step.
func (j *Joint) Position() float32 { return j.mustLink().position }

// Load returns the force and the torque that the joint bore in the last step that it was awake for.
func (j *Joint) Load() (force, torque float32) { return j.mustLink().force, j.link.torque }

// Err returns why the joint does nothing, if its fields are at fault.
func (j *Joint) Err() error { return j.mustLink().check() }

func (j *Joint) mustLink() *link {
	if j.link == nil {
		panic("physics: this Joint is on no object; make it with physics.Join")
	}
	return j.link
}

func jointKind() madang.ComponentKind[Joint] {
	return madang.ComponentKind[Joint]{
		Name:     "physics.Joint",
		Validate: func(j *Joint, _ []madang.Component) error { return j.Validate() },
		Clone:    func(j *Joint) { j.link = nil },
		Attach: func(j *Joint, o madang.GameObject) {
			if j.link != nil {
				panic("physics: a Joint can be on only one object")
			}
			if j.link = (&link{world: In(o.Scene()), joint: j, object: o}); j.Rest != (Rest{}) {
				j.link.carried = new(o.World())
			}
			j.Apply()
		},
		Detach: func(j *Joint, _ madang.GameObject) {
			j.link.world.unlink(j)
			j.link = nil
		},
	}
}
