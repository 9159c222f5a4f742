package madang

import (
	"cmp"
	"fmt"
	"math"

	"github.com/madang-engine/madang/collide"
	"github.com/madang-engine/madang/vmath"
)

// Footing says what a character can walk on. The zero value takes slopes of 45° and no steps.
type Footing struct {
	StepHeight float32 // the highest ledge that it steps up, and keeps to the ground going down
	MaxSlope   float32 // the steepest ground, in radians below π/2; 0 means π/4
}

func (f Footing) validate() error {
	if !(f.StepHeight >= 0 && f.MaxSlope >= 0 && f.MaxSlope < math.Pi/2) {
		return fmt.Errorf("a Footing needs a StepHeight from 0 up and a MaxSlope from 0 to below π/2 radians, not %+v", f)
	}
	return nil
}

// Movement is how a Move ended.
type Movement struct {
	Offset   vmath.Vec3 // how far the object went, in the world
	Grounded bool       // it stands on something; never after a move upwards

	// What it stands on, walked into and hit its head on. Where there is none, Object is zero.
	Ground, Wall, Ceiling Hit
}

// Move moves o by an offset in the world as a character moves: it slides along walls, walks up
// slopes and steps, slips down what is too steep, and passes through nothing, however far it goes.
// If it starts inside something it is pushed out first. Gravity is the caller's to add.
//
// Triggers, ignored layers and o's descendants are not in its way, and while its own collider is
// disabled or inactive nothing is. Move panics unless o has a sphere or capsule collider and the
// offset is finite.
func (o GameObject) Move(offset vmath.Vec3, footing Footing) Movement {
	switch {
	case o.mustCollider().Shape == BoxShape:
		panic(fmt.Sprintf("madang: Move needs a sphere or capsule collider, and %q has a box", o.Name()))
	case !vmath.Finite(offset.Len()):
		panic(fmt.Sprintf("madang: %q cannot Move by %v; the offset must be finite", o.Name(), offset))
	case footing.validate() != nil:
		panic("madang: " + footing.validate().Error())
	}
	o.change()
	c, world := o.Scene().colliders(), o.World()
	b := &c.bodies[c.id(o)]
	walker := collide.Walker{Shape: b.place(world), StepHeight: footing.StepHeight, MaxSlope: cmp.Or(footing.MaxSlope, math.Pi/4)}
	if b.class.Kinds != 0 {
		walker.Blockers = b.others(solidKinds)
	}
	end := c.index.Walk(walker, offset, func(id uint32) bool {
		other := &c.bodies[id]
		return other.heeds(b) && !other.object.IsUnder(o)
	})
	if offset = end.Center.Sub(walker.Shape.Center); offset != (vmath.Vec3{}) {
		o.SetWorldPosition(world.Origin.Add(offset))
	}
	touch := func(h collide.Hit) Hit {
		h.Distance = 0
		return c.hit(h)
	}
	return Movement{offset, end.Ground.ID != 0, touch(end.Ground), touch(end.Wall), touch(end.Ceiling)}
}
