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
	Carried  vmath.Vec3 // the part of that which its ground took it
	Turn     float32    // the radians about +Y by which that ground has turned, for the game to face it by
	Grounded bool       // it stands on something; never after a move upwards

	// What it stands on, walked into and hit its head on. Where there is none, Object is zero.
	Ground, Wall, Ceiling Hit
}

// Move moves o by an offset in the world as a character moves: it slides along walls, walks up
// slopes and steps, slips down what is too steep, and passes through nothing, however far it goes.
// If it starts inside something it is pushed out first. Gravity is the caller's to add.
//
// If the ground that its last Move left it on has moved, it first rides along, unless o has been put
// elsewhere since. Inside Parallel, o may be the function's own object, and meets the others where
// they were before the call.
//
// Triggers, ignored layers and o's descendants are not in its way, and while its own collider is
// disabled or inactive nothing is. Move panics unless o has a sphere or capsule collider and the
// offset is finite.
func (o GameObject) Move(offset vmath.Vec3, footing Footing) Movement {
	c := o.collisions()
	id := c.id(o)
	b := &c.bodies[id]
	switch {
	case id == 0 || !b.Shape.round():
		panic(fmt.Sprintf("madang: Move needs a sphere or capsule collider, and %q has a %s", o.Name(), colliderShapeNames[o.mustCollider().Shape]))
	case !vmath.Finite(offset.Len()):
		panic(fmt.Sprintf("madang: %q cannot Move by %v; the offset must be finite", o.Name(), offset))
	case footing.validate() != nil:
		panic("madang: " + footing.validate().Error())
	}
	o.changeOwn()
	c.ids.Sync()
	if c.movers[id] == nil {
		c.movers[id] = new(mover)
	}
	m, world := c.movers[id], o.editedWorld()
	walker := collide.Walker{Shape: b.place(world, nil), StepHeight: footing.StepHeight, MaxSlope: cmp.Or(footing.MaxSlope, math.Pi/4)}
	if b.class.Kinds != 0 {
		walker.Blockers = b.others(solidKinds)
	}
	blocks := func(id uint32) bool {
		other := &c.bodies[id]
		return other.heeds(b) && !other.object.IsUnder(o)
	}

	var moved Movement
	start := walker.Shape.Center
	if ground := &c.bodies[m.groundID]; ground.movedAt > m.stoodAt && ground.object == m.ground && ground.class.Kinds != 0 && m.position == world.Origin {
		// All that has moved is at its new place already, and the walk then leaves any overlap with it.
		var ride vmath.Vec3
		ride, moved.Turn = m.ride(vmath.V3(start.X, walker.Shape.Bounds().Min.Y, start.Z))
		walker.Shape.Center = c.index.Slide(walker.Shape, ride, walker.Blockers, func(id uint32) bool {
			return c.bodies[id].movedAt <= m.stoodAt && blocks(id)
		})
		moved.Carried = walker.Shape.Center.Sub(start)
	}
	end := c.index.Walk(walker, offset, blocks)
	if moved.Offset = end.Center.Sub(start); moved.Offset != (vmath.Vec3{}) {
		world.Origin = o.moveTo(world.Origin.Add(moved.Offset))
	}
	touch := func(h *collide.Hit) Hit { return Hit{Object: c.bodies[h.ID].object, Point: h.Point, Normal: h.Normal} }
	moved.Grounded, moved.Ground, moved.Wall, moved.Ceiling = end.Ground.ID != 0, touch(&end.Ground), touch(&end.Wall), touch(&end.Ceiling)

	m.ground, m.groundID, m.stoodAt, m.position = moved.Ground.Object, end.Ground.ID, c.updates, world.Origin
	if moved.Grounded {
		m.groundWorld = m.ground.World()
	}
	if onto, into := c.bodies[end.Ground.ID].pushable, c.bodies[end.Wall.ID].pushable; onto || into {
		m.notePush(o, offset, &moved, onto, into)
		c.pushing.AddShared(id)
	} else {
		m.push.Mover = GameObject{}
	}
	return moved
}

// mover is what an object's last Move has left for its next, and for Colliders.Pushes.
type mover struct {
	position    vmath.Vec3
	ground      GameObject
	groundID    uint32
	groundWorld vmath.Affine
	stoodAt     uint64 // which update of the index it saw

	push      Push
	pushFrame int
}

// ride returns how far the ground has taken a point since then, and how far it has turned about +Y.
func (m *mover) ride(point vmath.Vec3) (offset vmath.Vec3, turn float32) {
	before, now := m.groundWorld, m.ground.World()
	offset = now.Origin.Sub(before.Origin)
	if now.X == before.X && now.Y == before.Y && now.Z == before.Z {
		return offset, 0
	}
	// By rotations, as a flat platform has no inverse.
	change := before.Decompose().Rotation.Inverse().Mul(now.Decompose().Rotation)
	arm, forward := point.Sub(before.Origin), change.Rotate(vmath.Forward)
	return offset.Add(change.Rotate(arm).Sub(arm)), vmath.Atan2(forward.X, forward.Z)
}

func (m *mover) notePush(o GameObject, offset vmath.Vec3, moved *Movement, onto, into bool) {
	time := o.Scene().Time()
	if m.push, m.pushFrame = (Push{Mover: o}), time.Frame; time.Delta > 0 {
		m.push.Velocity = offset.Scale(1 / time.Delta)
	}
	if onto {
		m.push.Ground = moved.Ground
	}
	if into {
		m.push.Wall = moved.Wall
	}
}

// editedWorld is World, but inside Parallel it has the changes that the function has made to o.
func (o GameObject) editedWorld() vmath.Affine {
	w := o.read()
	if !w.Editing {
		return w.Matrix(o.slot)
	}
	return w.Drafted(o.slot).Affine().Mul(w.ParentSpace(o.slot))
}

// moveTo is SetWorldPosition, inside Parallel too. It returns where o then is, after rounding.
func (o GameObject) moveTo(position vmath.Vec3) vmath.Vec3 {
	w := o.read()
	if !w.Editing {
		o.SetWorldPosition(position)
	} else if inverse := w.ParentSpace(o.slot).Inverse(); inverse != (vmath.Affine{}) {
		w.Drafted(o.slot).Position = inverse.Point(position)
	}
	if w.Nodes[o.slot].Parent == 0 {
		return position
	}
	return o.editedWorld().Origin
}
