package physics

import (
	"errors"
	"fmt"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/collide"
	"github.com/madang-engine/madang/vmath"
)

// What can be wrong with a body or a joint. Its error wraps one of these, or another of package collide's.
var (
	ErrNoMass    = errors.New("no mass")
	ErrNotFinite = collide.ErrNotFinite
	ErrRange     = collide.ErrRange
)

const (
	// DefaultDensity is about that of a packed crate, in kilograms to the cubic metre.
	DefaultDensity = 100
	// DefaultFriction is about that of wood on wood.
	DefaultFriction = 0.5
	// NoFriction is the Friction of what slides for ever, as 0 stands for the default.
	NoFriction = -1
)

// Axes is a set of ways to move, along and about the world's axes.
type Axes uint8

// The six ways, and all three turns.
const (
	MoveX Axes = 1 << iota
	MoveY
	MoveZ
	TurnX
	TurnY
	TurnZ

	Turns = TurnX | TurnY | TurnZ
)

// free returns 0 for each of three ways, from the first, that is in a, and 1 for the others.
func (a Axes) free(first Axes) vec {
	bits := ^(a / first)
	return vmath.V3(float32(bits&1), float32(bits>>1&1), float32(bits>>2&1))
}

// Body describes a rigid body. Its shape is the Collider of its object, and those of the descendants
// that have no body of their own. The zero value falls, slides and comes to rest like a crate.
type Body struct {
	// A kinematic body goes where its object is moved, or where its Velocity and Spin take it. It
	// pushes and carries other bodies, and nothing pushes it.
	Kinematic bool `json:"kinematic,omitzero"`

	Mass    float32 `json:"mass,omitzero"`    // in kilograms; 0 takes it from the volume and Density
	Density float32 `json:"density,omitzero"` // 0 means DefaultDensity

	// Between two bodies Friction is the geometric mean, and Bounce the higher. A collider with no body has neither.
	Friction float32 `json:"friction,omitzero"` // 0 means DefaultFriction; see NoFriction
	Bounce   float32 `json:"bounce,omitzero"`   // the part of its speed that it keeps in a hit, from 0 to 1

	Damping     float32 `json:"damping,omitzero"` // in t seconds the velocity falls by a factor of e^(Damping t)
	SpinDamping float32 `json:"spinDamping,omitzero"`
	Weightless  bool    `json:"weightless,omitzero"`
	Locked      Axes    `json:"locked,omitzero"`
	NeverSleeps bool    `json:"neverSleeps,omitzero"`

	// These are how it starts, and when it is read back, how it is now.
	Velocity vmath.Vec3 `json:"velocity,omitzero"` // of its centre of mass, in the world
	Spin     vmath.Vec3 `json:"spin,omitzero"`     // the axis in the world, times radians a second
	Asleep   bool       `json:"asleep,omitzero"`

	// A disabled body's colliders stand still, as if it were not there.
	Disabled bool `json:"disabled,omitzero"`
}

// Validate returns an error if a number is not finite or is out of its range.
func (b Body) Validate() error {
	switch {
	case !sound(b.Mass) || !sound(b.Density) || !sound(b.Friction) || !sound(b.Bounce) ||
		!sound(b.Damping) || !sound(b.SpinDamping) || !soundVec(b.Velocity) || !soundVec(b.Spin):
		return fmt.Errorf("a body has a number that is %w: %+v", ErrNotFinite, b)
	case b.Mass < 0 || b.Density < 0:
		return fmt.Errorf("a body has %w: its Mass is %v and its Density %v", ErrNoMass, b.Mass, b.Density)
	case b.Friction < 0 && b.Friction != NoFriction:
		return fmt.Errorf("a body's Friction is %w: %v is below 0 and is not NoFriction", ErrRange, b.Friction)
	case b.Bounce < 0 || b.Bounce > 1:
		return fmt.Errorf("a body's Bounce is %w: %v is not from 0 to 1", ErrRange, b.Bounce)
	case b.Damping < 0 || b.SpinDamping < 0:
		return fmt.Errorf("a body's Damping or SpinDamping is %w: %v is below 0", ErrRange, min(b.Damping, b.SpinDamping))
	case b.Locked >= TurnZ<<1:
		return fmt.Errorf("a body's Locked is %w: %d is no set of Axes", ErrRange, b.Locked)
	}
	return nil
}

func (b *Body) friction() float32 {
	if b.Friction == 0 {
		return DefaultFriction
	}
	return max(b.Friction, 0)
}

// Add makes o a rigid body, or replaces its description. If neither o nor a descendant has a
// collider, they get ones that fit what they draw.
//
// A body that cannot be simulated stays where it is and touches nothing until it is put right.
// [Rigid.Err] and the log say why.
func Add(o madang.GameObject, b Body) Rigid {
	w := In(o.Scene())
	o.Add(b)
	if !w.hasCollider(o) {
		w.find(o).body.unfitted = fitCollider(o, b.Kinematic)
	}
	return Rigid{o}
}

func (w *World) hasCollider(o madang.GameObject) (found bool) {
	w.eachUnder(o, func(part madang.GameObject) { found = found || w.colliders.ID(part) != 0 })
	return found
}

func fitCollider(o madang.GameObject, kinematic bool) error {
	if r, draws := madang.Get[madang.MeshRenderer](o); draws {
		s, size := o.Scene(), o.WorldScale()
		round := vmath.Abs(size.X-size.Z) < 1e-3*size.X
		switch mesh := r.Mesh(); {
		case mesh == s.Cube():
			o.SetCollider(madang.Collider{Shape: madang.BoxShape, Size: vmath.One})
		case round && vmath.Abs(size.X-size.Y) < 1e-3*size.X && mesh == s.Sphere():
			o.SetCollider(madang.Collider{Shape: madang.SphereShape, Radius: 0.5})
		case round && mesh == s.Capsule():
			o.SetCollider(madang.Collider{Shape: madang.CapsuleShape, Radius: 0.5, Height: 2})
		}
	}
	if kinematic {
		return o.MakeSolid(madang.MeshShape)
	}
	return o.MakeSolid(madang.HullShape)
}

func bodyKind() madang.ComponentKind[Body] {
	return madang.ComponentKind[Body]{
		Name:     "physics.Body",
		Validate: func(b *Body, _ []madang.Component) error { return b.Validate() },
		Attach:   func(b *Body, o madang.GameObject) { In(o.Scene()).setBody(o, b) },
		Detach:   func(_ *Body, o madang.GameObject) { In(o.Scene()).removeBody(o) },
		Store: &madang.Store[Body]{
			Read: func(o madang.GameObject) (Body, bool) {
				if _, b := Of(o).find(); b != nil {
					return b.describe(), true
				}
				return Body{}, false
			},
			Enabled: func(o madang.GameObject) bool { return !Of(o).Body().Disabled },
			SetEnabled: func(o madang.GameObject, enabled bool) {
				b := Of(o).Body()
				b.Disabled = !enabled
				o.Add(b)
			},
			Handles: []madang.Handle{madang.HandleOf(func(o madang.GameObject) (Rigid, bool) {
				r := Of(o)
				return r, r.Exists()
			})},
		},
	}
}
