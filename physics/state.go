package physics

import (
	"github.com/madang-engine/madang/collide"
	"github.com/madang-engine/madang/vmath"
)

// body is a Body in the simulation. What each pair of neighbours reads in every step comes first.
type body struct {
	pose          // of its centre of mass, at the end of the last step
	travel  vec   // how far it is expected to go in this step
	index   int32 // in World.awake
	dynamic bool
	awake   bool
	listed  bool // in World.awake, where a body that is taken out of play stays until the next step
	inPlay  bool
	stale   bool // it is in World.stale, to be built again
	astray  bool // it is in World.strays
	escaped bool // a fixture has left its fat box
	steady  bool // it has barely moved since its contacts were worked out, and is not about to
	basis   matrix

	velocity, spin vec
	force, torque  vec     // for the next step
	rest           float32 // seconds for which it has been nearly still
	crept          float32 // how far any part of it has gone since it was last not steady
	massProperties

	previous   pose // a step earlier
	shown      pose // of its object, as last written or read
	scale      vec
	depth      int // how many bodies are among its object's ancestors
	born       uint64
	nextAsleep *body // round its island

	node     *node
	fixtures []*fixture
	core     *fixture // the thickest
	lead     lead
	settings Body

	err, logged, unfitted error
}

// fixture is a collider in the simulation.
type fixture struct {
	body        *body     // World.ground if it belongs to none
	bounds, fat vmath.Box // of all that it may touch in this step, and in the next few
	swing       float32   // how far its surface may move in this step by turning
	extent

	shape collide.Shape // in the world
	local collide.Shape // about its body's centre of mass
	space vmath.Affine  // of its object, in the unscaled space of its body's

	id            uint32 // in World.index; 0 while it is not there
	layer, ignore uint32
	queued        bool // it is in World.unpaired
	pushable      bool
	neighbours    []neighbour
	node          *node
}

func (b *body) describe() Body {
	d := b.settings
	if d.Velocity, d.Spin = b.velocity, b.spin; b.lead.beat != nil {
		d.Velocity, d.Spin = vec{}, vec{}
	}
	if b.inPlay && !b.stale {
		d.Asleep = b.dynamic && !b.awake
	}
	return d
}

// origin returns the pose of a body's object, given that of its centre of mass.
func (b *body) origin(p pose) pose {
	if b.center != (vec{}) {
		p.position = p.position.Sub(p.rotation.Rotate(b.center))
	}
	return p
}

// jump puts a body's object at a pose, with nothing to draw in between.
func (b *body) jump(origin pose) {
	b.setPose(pose{origin.position.Add(origin.rotation.Rotate(b.center)), origin.rotation})
	b.previous = b.pose
}

func (b *body) setPose(p pose) {
	b.pose, b.steady, b.crept = p, false, farthest
	b.basis.setRotation(p.rotation)
}

func (b *body) velocityAt(point vec) vec {
	return b.velocity.Add(b.spin.Cross(point.Sub(b.position)))
}

// kick applies an impulse at the centre of mass and an angular one.
func (b *body) kick(impulse, angular vec) {
	var agility matrix
	b.agilityInWorld(&agility)
	b.setVelocity(b.velocity.Add(impulse.Mul(b.lightness)), b.spin.Add(agility.apply(angular)))
}

// The limits of speed, which keep every product in a step finite.
const (
	maxSpeed = 2000
	maxSpin  = 300
)

func (b *body) setVelocity(velocity, spin vec) {
	if locked := b.settings.Locked; locked != 0 && !b.settings.Kinematic {
		velocity, spin = velocity.Mul(locked.free(MoveX)), spin.Mul(locked.free(TurnX))
	}
	b.velocity, b.spin = limited(velocity, maxSpeed), limited(spin, maxSpin)
}

// limited is shortened for a vector whose square may be too large to be a number.
func limited(v vec, length float32) vec {
	if square(v) <= length*length {
		return v
	}
	return shortened(v.Scale(length/v.Abs().Largest()), length)
}
