package physics

import (
	"fmt"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/vmath"
)

// Rigid works the Body on an object. It is a handle, which components may keep, clone and save.
// All its vectors are in the world. Its methods panic if the object has no Body, and those that change
// it panic inside Parallel. A number that is not finite is not taken: see Err.
type Rigid struct{ object madang.GameObject }

// Of returns the handle for an object, whether or not that has a Body yet.
func Of(o madang.GameObject) Rigid { return Rigid{o} }

// Object returns the object that r is for.
func (r Rigid) Object() madang.GameObject { return r.object }

// Exists reports whether the object is alive and has a Body. It never panics.
func (r Rigid) Exists() bool {
	_, b := r.find()
	return b != nil
}

// find returns nil if there is no body.
func (r Rigid) find() (*World, *body) {
	if !r.object.Alive() {
		return nil, nil
	}
	if w, found := madang.FindSystem[World](r.object.Scene()); found {
		if n := w.find(r.object); n != nil {
			return w, n.body
		}
	}
	return nil, nil
}

// Body returns the description, with the present Velocity, Spin and Asleep. To change it, give it to Add.
func (r Rigid) Body() Body { return r.read().describe() }

// Err returns why the body is not being simulated, or else the last number that it was given and did
// not take, or nil.
func (r Rigid) Err() error {
	b := r.read()
	if b.err != nil {
		return b.err
	}
	return b.logged
}

// Mass returns the kilograms, or 0 unless the body is dynamic and in play.
func (r Rigid) Mass() float32 { return r.read().mass }

// CenterOfMass returns where that is after the last fixed step.
func (r Rigid) CenterOfMass() vmath.Vec3 { return r.read().position }

// Pose returns the object's position and rotation after the last fixed step. Outside FixedTick the
// object itself is up to a step behind, so that it moves smoothly.
func (r Rigid) Pose() (vmath.Vec3, vmath.Quat) {
	b := r.read()
	origin := b.origin(b.pose)
	return origin.position, origin.rotation
}

// Velocity returns that of the centre of mass.
func (r Rigid) Velocity() vmath.Vec3 { return r.read().velocity }

// VelocityAt returns that of the part of the body that is at a point.
func (r Rigid) VelocityAt(point vmath.Vec3) vmath.Vec3 { return r.read().velocityAt(point) }

// Spin returns the axis that the body turns about, times the radians a second.
func (r Rigid) Spin() vmath.Vec3 { return r.read().spin }

// SetVelocity sets that of the centre of mass. A kinematic body keeps it until it is set again.
func (r Rigid) SetVelocity(velocity vmath.Vec3) {
	if b := r.change("velocity", velocity); b != nil {
		b.release()
		b.setVelocity(velocity, b.spin)
	}
}

// SetSpin is SetVelocity for turning.
func (r Rigid) SetSpin(spin vmath.Vec3) {
	if b := r.change("spin", spin); b != nil {
		b.release()
		b.setVelocity(b.velocity, spin)
	}
}

// AddForce pushes the centre of mass with so many newtons, throughout the next fixed step. Call it in FixedTick.
func (r Rigid) AddForce(force vmath.Vec3) { r.AddForceAt(force, r.CenterOfMass()) }

// AddForceAt is AddForce at a point, which also turns the body.
func (r Rigid) AddForceAt(force, point vmath.Vec3) {
	if b := r.change("force", force, point); b != nil && b.dynamic {
		b.addForce(force, point.Sub(b.position).Cross(force))
	}
}

// AddTorque is AddForce for turning, in newton metres.
func (r Rigid) AddTorque(torque vmath.Vec3) {
	if b := r.change("torque", torque); b != nil && b.dynamic {
		b.addForce(vec{}, torque)
	}
}

func (b *body) addForce(force, torque vec) {
	b.force, b.torque = limited(b.force.Add(force), farthest), limited(b.torque.Add(torque), farthest)
}

// AddImpulse changes the momentum at once, by so many newton seconds.
func (r Rigid) AddImpulse(impulse vmath.Vec3) { r.AddImpulseAt(impulse, r.CenterOfMass()) }

// AddImpulseAt is AddImpulse at a point, which also turns the body.
func (r Rigid) AddImpulseAt(impulse, point vmath.Vec3) {
	if b := r.change("impulse", impulse, point); b != nil && b.dynamic {
		b.kick(impulse, limited(point.Sub(b.position).Cross(impulse), farthest))
	}
}

// AddSpinImpulse changes the angular momentum at once.
func (r Rigid) AddSpinImpulse(impulse vmath.Vec3) {
	if b := r.change("spin impulse", impulse); b != nil && b.dynamic {
		b.kick(vec{}, impulse)
	}
}

// Teleport puts the object somewhere without sweeping up what is in between, and keeps its velocity.
// Only a kinematic body needs it: setting the transform of any other does the same.
func (r Rigid) Teleport(position vmath.Vec3, rotation vmath.Quat) {
	if b := r.change("pose", position, vmath.Vec4(rotation).XYZ(), vec{X: rotation.W}); b != nil {
		b.release()
		b.born = In(r.object.Scene()).steps
		r.object.SetWorldPosition(position)
		r.object.SetWorldRotation(rotation.Normalize())
		b.shown = poseOf(r.object.World().Decompose())
		b.jump(b.shown)
	}
}

// Asleep reports whether a dynamic body has come to rest, and so costs nothing.
func (r Rigid) Asleep() bool { return r.Body().Asleep }

// Wake wakes the body and all that rest with it. Every change to it does that too.
func (r Rigid) Wake() { r.change("") }

func (r Rigid) read() *body {
	w, b := r.find()
	if b == nil {
		panic("physics: this Rigid's object has no Body; give it one with physics.Add")
	}
	w.nodes.Sync()
	return b
}

// change wakes the body and returns it, unless one of some values is unsound.
func (r Rigid) change(what string, values ...vec) *body {
	b, w := r.read(), In(r.object.Scene())
	w.nodes.Set(r.object, b.node) // which refuses inside Parallel
	for _, v := range values {
		if !soundVec(v) {
			w.report(b, fmt.Errorf("a %s is %w: %v", what, ErrNotFinite, v))
			return nil
		}
	}
	b.rest, b.settings.Asleep = 0, false
	w.wake(b)
	return b
}
