package physics_test

import (
	"math"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/physics"
	"github.com/madang-engine/madang/vmath"
)

// door is 1 m wide and weighs 30 kg, which makes 10 kg m² about its hinge at the origin.
func (l *lab) door(j physics.Joint) (physics.Rigid, *physics.Joint) {
	r := l.body(box(1, 2, 0.02), v3(0.5, 0, 0), physics.Body{Mass: 30})
	j.Kind, j.Anchor = physics.Hinge, v3(-0.5, 0, 0)
	return r, physics.Join(r.Object(), j)
}

func TestAHingesMotorAndLimits(t *testing.T) {
	l := newLab(t)
	door, hinge := l.door(physics.Joint{Min: -0.5, Max: 3.5, Motor: 10, Speed: 2})
	l.run(1)
	l.expectVec("the spin under 10 N m", door.Spin(), v3(0, 1, 0), 0.01)
	l.run(1.2)
	l.expectVec("the spin at the motor's speed", door.Spin(), v3(0, 2, 0), 0.01)
	l.run(2)
	l.expect("the upper limit", hinge.Position(), 3.5, 0.002)
	l.expectVec("the door", door.CenterOfMass(), vmath.AxisAngle(vmath.Up, 3.5).Rotate(v3(0.5, 0, 0)), 0.003)
	if !door.Asleep() {
		t.Error("a motor at its limit keeps the door awake")
	}
	hinge.Speed, hinge.Motor = -5, 1000
	hinge.Apply()
	l.run(1.5)
	l.expect("the lower limit", hinge.Position(), -0.5, 0.005)
}

func TestASliderKeepsToItsRail(t *testing.T) {
	l := newLab(t)
	rail := v3(3, -4, 0).Normalize()
	r := l.body(cube, v3(1, 2, 3), physics.Body{Mass: 2, Spin: v3(1, 2, 3), Velocity: v3(0, 0, 2)})
	slider := physics.Join(r.Object(), physics.Joint{Kind: physics.Slider, Axis: rail, Max: 2})
	l.run(0.5)
	l.expectVec("the velocity", r.Velocity(), rail.Scale(0.8*gravity/2), 0.01)
	l.run(1)
	l.expectVec("the end", r.CenterOfMass(), v3(1, 2, 3).Add(rail.Scale(2)), 0.002)
	l.expectVec("its up", r.Object().Up(), vmath.Up, 0.001)
	slider.Motor, slider.Speed = 100, -1
	slider.Apply()
	l.run(1)
	l.expect("the position after a second's lift", slider.Position(), 1, 0.03)
}

func TestABallJointsLimits(t *testing.T) {
	l := newLab(t)
	arm := l.body(capsule(0.1, 1), v3(0.5, 0, 0), physics.Body{})
	arm.Object().SetRotation(vmath.AxisAngle(vmath.Forward, -math.Pi/2))
	joint := physics.Join(arm.Object(), physics.Joint{Kind: physics.Ball, Anchor: v3(0, -0.5, 0), Swing: 0.6, Min: -0.2, Max: 0.3, Motor: 0.05})
	l.eachStep(func() { arm.AddTorque(arm.Object().Up().Scale(0.5)) })
	l.run(4)
	l.expect("the swing", arm.Object().Up().X, vmath.Cos(0.6), 0.003)
	l.expect("the twist", joint.Position(), 0.3, 0.01)
	l.expectVec("the anchor", arm.Object().World().Point(v3(0, -0.5, 0)), v3(0, 0, 0), 0.002)
}

func TestAFixedJointHoldsUntilItBreaks(t *testing.T) {
	l := newLab(t)
	wall := l.static(cube, v3(0, 0, 0))
	shelf := l.body(box(2, 0.1, 1), v3(1.4, 0, 0), physics.Body{Mass: 10})
	joint := physics.Join(shelf.Object(), physics.Joint{Other: wall, Anchor: v3(-1, 0, 0), BreakForce: 300})
	e := listen(shelf.Object())
	l.run(1)
	force, torque := joint.Load()
	l.expect("the force", force, 10*gravity, 1)
	l.expect("the torque", torque, 10*gravity, 1)
	l.expectVec("the shelf, which overlaps its wall", shelf.CenterOfMass(), v3(1.4, 0, 0), 0.002)

	shelf.AddImpulse(v3(100, 0, 0))
	l.run(0.1)
	if len(e.broke) != 1 || e.broke[0] != joint || !joint.Broken {
		t.Fatalf("%d breaks were heard, and Broken is %v", len(e.broke), joint.Broken)
	}
	if v := shelf.Velocity().X; v < 9.4 {
		t.Errorf("a joint that holds 300 N has slowed it from 10 m/s to %v", v)
	}
}

func TestJoinedBodiesCollideOnlyIfAsked(t *testing.T) {
	l := newLab(t)
	l.floor()
	low, high := l.body(cube, v3(0, 0.5, 0), physics.Body{}), l.body(box(0.5, 0.5, 0.5), v3(0, 1.25, 0), physics.Body{})
	rope := physics.Join(high.Object(), physics.Joint{Kind: physics.Distance, Other: low.Object(), Max: 3, Collide: true})
	l.run(1)
	l.expect("the height with Collide", high.CenterOfMass().Y, 1.25, 0.005)
	rope.Collide = false
	rope.Apply()
	l.run(1)
	l.expect("the height without", high.CenterOfMass().Y, 0.25, 0.005)
	high.Object().Remove(rope)
	l.run(2)
	if d := high.CenterOfMass().Sub(low.CenterOfMass()).Abs().Largest(); d < 0.74 {
		t.Errorf("with no joint they are still %v apart", d)
	}
}

func TestAJointFollowsItsOtherAndLetsGoWithIt(t *testing.T) {
	l := newLab(t)
	for _, kinematic := range []bool{false, true} {
		crane := l.s.New("crane")
		if kinematic {
			physics.Add(crane, physics.Body{Kinematic: true})
		}
		load := l.body(cube, v3(0, -2, 0), physics.Body{})
		rope := physics.Join(load.Object(), physics.Joint{Kind: physics.Distance, Other: crane})
		l.run(1)
		crane.OnTick(func(o madang.GameObject) { o.Translate(v3(0, l.s.Time().Delta, 0)) })
		l.run(1)
		l.expect("the load's height", load.CenterOfMass().Y, -1, 0.06)
		crane.Destroy()
		l.run(1)
		if y := load.CenterOfMass().Y; y > -4 || !rope.Broken {
			t.Errorf("with no crane the load is at %v, and Broken is %v", y, rope.Broken)
		}
		l.clear()
	}
}

// doll makes eleven capsules under one root, each the child of the one that it hangs from.
func (l *lab) doll(at vmath.Vec3) (limbs []physics.Rigid) {
	limb := func(parent madang.GameObject, offset vmath.Vec3, radius, height float32, j physics.Joint) madang.GameObject {
		r := l.body(capsule(radius, height), offset, physics.Body{Density: 1000, SpinDamping: 1})
		if j.Other, j.Motor = parent, 0.5; parent.Alive() {
			if err := r.Object().SetParent(parent); err != nil {
				l.t.Fatal(err)
			}
			j.Anchor = v3(0, -vmath.Sign(offset.Y)*height/2, 0)
			physics.Join(r.Object(), j)
		}
		limbs = append(limbs, r)
		return r.Object()
	}
	socket := physics.Joint{Kind: physics.Ball, Swing: 0.9, Min: -0.4, Max: 0.4}
	knee := physics.Joint{Kind: physics.Hinge, Axis: vmath.Right, Max: 2.2}
	hips := limb(madang.GameObject{}, at, 0.13, 0.3, physics.Joint{})
	chest := limb(hips, v3(0, 0.35, 0), 0.15, 0.4, socket)
	limb(chest, v3(0, 0.33, 0), 0.1, 0.25, socket)
	for _, side := range []float32{-1, 1} {
		limb(limb(hips, v3(0.1*side, -0.35, 0), 0.07, 0.45, socket), v3(0, -0.45, 0), 0.055, 0.45, knee)
		limb(limb(chest, v3(0.22*side, -0.01, 0), 0.045, 0.3, socket), v3(0, -0.3, 0), 0.04, 0.3, knee)
	}
	return limbs
}

func TestRagdollsFallAndSleep(t *testing.T) {
	l := newLab(t)
	l.static(l.sheet("hills", 20, func(x, z float32) float32 { return 0.2 * vmath.Sin(x) * vmath.Cos(z) }), v3(0, 0, 0))
	var limbs []physics.Rigid
	for i := range 8 {
		doll := l.doll(v3(float32(4*i-15), 1.5, 0))
		doll[1].AddImpulse(vmath.AxisAngle(vmath.Up, float32(i)).Rotate(v3(20*float32(i+1), 0, 0)))
		limbs = append(limbs, doll...)
	}
	l.run(8)
	for i, r := range limbs {
		position, _ := r.Pose()
		l.expect("a limb's height", position.Y, 0.15, 0.45)
		l.expectVec("its object", r.Object().WorldPosition(), position, 0.001)
		if !r.Asleep() {
			t.Errorf("limb %d is awake, with a velocity of %v and a spin of %v", i, r.Velocity(), r.Spin())
		}
	}
}
