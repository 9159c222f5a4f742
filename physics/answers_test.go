package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/physics"
	"github.com/madang-engine/madang/vmath"
)

func TestFreeFall(t *testing.T) {
	l := newLab(t)
	stone := l.body(ball(0.5), v3(0, 0, 0), physics.Body{Velocity: v3(3, 0, 0)})
	feather := l.body(cube, v3(0, 0, 5), physics.Body{Damping: 4})
	balloon := l.body(cube, v3(0, 0, 10), physics.Body{Weightless: true})
	l.run(2)
	l.expectVec("the position", stone.CenterOfMass(), v3(6, -gravity*2*2/2, 0), 0.05)
	l.expectVec("the velocity", stone.Velocity(), v3(3, -gravity*2, 0), 0.001)
	l.expect("the terminal speed", feather.Velocity().Y, -gravity/4, 0.03)
	l.expectVec("what is weightless", balloon.CenterOfMass(), v3(0, 0, 10), 0)
}

func TestPendulumsKeepTime(t *testing.T) {
	l := newLab(t)
	const length, angle = 2, 0.2
	tilt := vmath.AxisAngle(vmath.Forward, angle)
	for _, c := range []struct {
		name      string
		shape     madang.Collider
		joint     physics.Joint
		effective float64 // the length of the simple pendulum that keeps the same time
	}{
		{"a rod", ball(0.1), physics.Joint{Kind: physics.Distance}, length},
		{"a rope", ball(0.1), physics.Joint{Kind: physics.Distance, Max: length}, length},
		{"a ball", ball(1), physics.Joint{Kind: physics.Ball, Anchor: v3(0, length, 0)}, length + 0.4/length},
		{"a hinged beam", box(0.01, 2*length, 0.01), physics.Joint{Kind: physics.Hinge, Anchor: v3(0, length, 0), Axis: vmath.Forward}, length * 4.0 / 3},
	} {
		l.clear()
		bob := l.body(c.shape, tilt.Rotate(v3(0, -length, 0)), physics.Body{})
		bob.Object().SetRotation(tilt)
		physics.Join(bob.Object(), c.joint)
		var crossings []float32
		var time, last, widest float32
		l.eachStep(func() {
			x := bob.CenterOfMass().X
			if last > 0 && x <= 0 {
				crossings, widest = append(crossings, time-x/(x-last)/60), 0
			}
			time, last, widest = time+1.0/60, x, max(widest, x)
		})
		period := float32(2 * math.Pi * math.Sqrt(c.effective/gravity) * (1 + angle*angle/16))
		l.run(float64(period) * 4.15)
		if len(crossings) != 4 {
			t.Fatalf("%s passed the middle at %v", c.name, crossings)
		}
		l.expect("the period of "+c.name, (crossings[3]-crossings[0])/3, period, period/500)
		l.expect("the fourth swing of "+c.name, widest, length*vmath.Sin(angle), 0.01)
	}
}

func TestSlopes(t *testing.T) {
	l := newLab(t)
	const angle = 0.5
	sin, cos := vmath.Sin(angle), vmath.Cos(angle)
	field, _ := l.field("field", 12)
	for name, ground := range map[string]madang.Collider{"box": {Shape: madang.BoxShape, Size: v3(30, 1, 30), Center: v3(0, -0.5, 0)}, "mesh": l.sheet("sheet", 12, level), "field": field} {
		for _, c := range []struct {
			what         string
			shape        madang.Collider
			friction     float32
			acceleration float32
		}{
			{"a box that holds", cube, 0.6, 0},
			{"a box that slides", cube, 0.3, gravity * (sin - 0.3*cos)},
			{"a hull that slides", l.prism("prism", 7, 0.8, 1), 0.3, gravity * (sin - 0.3*cos)},
			{"a box on ice", cube, physics.NoFriction, gravity * sin},
			{"a ball that rolls", ball(0.5), 0.6, gravity * (sin - 0.006*cos) * 5 / 7},
		} {
			l.clear()
			tilt := vmath.AxisAngle(v3(1, 0, 2), angle)
			l.static(ground, v3(0, 0, 0)).SetRotation(tilt)
			start, normal := tilt.Rotate(v3(0.3, 0.5, 0.1)), tilt.Rotate(vmath.Up)
			r := l.body(c.shape, start, physics.Body{Friction: c.friction})
			r.Object().SetRotation(tilt)
			l.run(1.5)
			downhill := normal.Scale(normal.Y).Sub(vmath.Up).Normalize()
			l.expectVec(fmt.Sprintf("on a %s, the velocity of %s", name, c.what), r.Velocity(), downhill.Scale(1.5*c.acceleration), 0.01+c.acceleration/70)
			l.expectVec(fmt.Sprintf("on a %s, the way of %s", name, c.what), r.CenterOfMass().Sub(start), downhill.Scale(1.5*1.5/2*c.acceleration), 0.005+c.acceleration/70)
		}
	}
}

func TestARollingBallStops(t *testing.T) {
	l := newLab(t)
	l.floor()
	r := l.body(ball(0.5), v3(0, 0.5, 0), physics.Body{Velocity: v3(0.3, 0, 0), Spin: v3(0, 0, -0.6)})
	l.run(9)
	if l.expect("its way", r.CenterOfMass().X, 0.3*0.3/2/(0.005*gravity*5/7), 0.02); !r.Asleep() {
		t.Errorf("it rolls on at %v", r.Velocity())
	}
}

func TestBounceHeight(t *testing.T) {
	l := newLab(t)
	for _, bounce := range []float32{0, 0.5, 0.8, 1} {
		for _, drop := range []float32{1, 2.03, 5} {
			for _, shape := range []madang.Collider{ball(0.5), cube} {
				l.clear()
				l.floor()
				r := l.body(shape, v3(0, drop+0.5, 0), physics.Body{Bounce: bounce})
				e := listen(r.Object())
				var highest float32
				l.eachStep(func() {
					if len(e.contacts) == 1 {
						highest = max(highest, r.CenterOfMass().Y-0.5)
					}
				})
				l.run(2.2 * math.Sqrt(2*float64(drop)/gravity))
				l.expect(fmt.Sprintf("the rise of shape %d with Bounce %v from %v m", shape.Shape, bounce, drop), highest, bounce*bounce*drop, 0.004+0.02*bounce*drop)
			}
		}
	}
}

func TestCollisionsKeepMomentum(t *testing.T) {
	l := newLab(t)
	l.world.Gravity = vmath.Vec3{}
	a := l.body(ball(0.5), v3(-2, 0, 0), physics.Body{Mass: 1, Bounce: 1, Velocity: v3(4, 0, 0)})
	b := l.body(ball(0.5), v3(0, 0, 0), physics.Body{Mass: 3})
	l.run(1)
	l.expectVec("the light ball", a.Velocity(), v3(-2, 0, 0), 0.001)
	l.expectVec("the heavy ball", b.Velocity(), v3(2, 0, 0), 0.001)

	l.clear()
	var swarm []physics.Rigid
	for i, shape := range []madang.Collider{cube, ball(0.5), capsule(0.3, 1.5), l.prism("prism", 5, 0.5, 1), box(2, 0.2, 0.5), cube} {
		from := vmath.AxisAngle(v3(0.1, 1, 0.2), float32(i)).Rotate(v3(4, 0, 0))
		swarm = append(swarm, l.body(shape, from, physics.Body{Mass: float32(1 + i), Velocity: from.Neg().Add(v3(1, 0, 0)), Spin: from, NeverSleeps: true}))
	}
	total := func() (momentum vmath.Vec3, energy float32) {
		for _, r := range swarm {
			momentum, energy = momentum.Add(r.Velocity().Scale(r.Mass())), energy+r.Mass()*r.Velocity().Dot(r.Velocity())/2
		}
		return momentum, energy
	}
	momentum, energy := total()
	l.run(2)
	after, left := total()
	l.expectVec("the momentum", after, momentum, 0.005)
	if left > energy/2 {
		t.Errorf("of %v J, %v are left after a crash", energy, left)
	}
}

func TestATumblingBoxKeepsItsAngularMomentum(t *testing.T) {
	l := newLab(t)
	r := l.body(box(1, 2, 3), v3(0, 0, 0), physics.Body{Mass: 12, Weightless: true})
	r.AddSpinImpulse(v3(8, 5, 3))
	l.expectVec("the spin", r.Spin(), v3(8.0/13, 5.0/10, 3.0/5), 0.001)
	l.run(5)
	_, q := r.Pose()
	l.expectVec("the angular momentum", q.Rotate(q.Inverse().Rotate(r.Spin()).Mul(v3(13, 10, 5))), v3(8, 5, 3), 0.1)
}

func TestStacksStand(t *testing.T) {
	l := newLab(t)
	for name, masses := range map[string][]float32{
		"100 on 1":      {1, 100},
		"100 on 1 on 1": {1, 1, 1, 1, 100},
		"in turns":      {1, 100, 1, 100},
		"twenty":        {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1},
	} {
		l.clear()
		l.floor()
		var top physics.Rigid
		for i, mass := range masses {
			top = l.body(cube, v3(0.02*float32(i%3), float32(i)+0.5, 0), physics.Body{Mass: mass})
		}
		start := top.CenterOfMass()
		l.run(5)
		l.expectVec("the top of "+name, top.CenterOfMass(), start, 0.03)
		if !top.Asleep() {
			t.Errorf("%s is still awake, at %v", name, top.Velocity())
		}
	}
}

func TestHullsAndLogsStack(t *testing.T) {
	l := newLab(t)
	l.floor()
	drum := l.prism("drum", 16, 0.5, 1)
	var tops [2]physics.Rigid
	for i := range 6 {
		tops[0] = l.body(drum, v3(5+0.03*float32(i%2), float32(i)+0.5, 0), physics.Body{})
		tops[0].Object().SetEuler(v3(0, float32(i), 0))
		turn := vmath.AxisAngle(vmath.Up, float32(i%2)*math.Pi/2)
		for _, side := range []float32{-0.6, 0.6} {
			tops[1] = l.body(capsule(0.2, 2.4), turn.Rotate(v3(0, 0.2+0.4*float32(i), side)), physics.Body{})
			tops[1].Object().SetRotation(vmath.AxisAngle(vmath.Forward, math.Pi/2).Mul(turn))
		}
	}
	starts := [2]vmath.Vec3{tops[0].CenterOfMass(), tops[1].CenterOfMass()}
	l.run(3)
	l.expectVec("the top drum", tops[0].CenterOfMass(), starts[0], 0.01)
	l.expectVec("the top log", tops[1].CenterOfMass(), starts[1], 0.01)
	l.expect("the number awake", float32(l.world.Awake()), 0, 0)
}

func TestBodiesOfAnySizeAndPlaceComeToRest(t *testing.T) {
	l := newLab(t)
	for _, c := range []struct{ size, far float32 }{{0.01, 0}, {0.1, 0}, {40, 0}, {1, 4000}} {
		l.clear()
		l.static(l.sheet("sheet", 2, level), v3(c.far, 0, c.far)).SetScale(vmath.One.Scale(50 * c.size))
		var dice []physics.Rigid
		for i := range 6 {
			r := l.body(cube, v3(c.far+c.size*float32(i%2)/3, c.size*float32(1+2*i), c.far), physics.Body{})
			r.Object().SetScale(vmath.One.Scale(c.size))
			r.Object().SetEuler(v3(float32(i), 0.5, 0.6))
			dice = append(dice, r)
		}
		l.run(4 + 4*math.Sqrt(float64(c.size)))
		for _, r := range dice {
			if y := r.CenterOfMass().Y / c.size; !r.Asleep() || y < 0.48 {
				t.Errorf("a die of %v m, %v m out, is %v sizes high with a velocity of %v", c.size, c.far, y, r.Velocity())
			}
		}
	}
}

func TestAChainDoesNotStretch(t *testing.T) {
	l := newLab(t)
	const links = 20
	for _, weight := range []float32{1, 100} {
		l.clear()
		var chain []physics.Rigid
		var last madang.GameObject
		for i := range links {
			mass := float32(1)
			if i == links-1 {
				mass = weight
			}
			r := l.body(capsule(0.05, 0.5), v3(0.25+0.5*float32(i), 0, 0), physics.Body{Mass: mass})
			r.Object().SetRotation(vmath.AxisAngle(vmath.Forward, math.Pi/2))
			physics.Join(r.Object(), physics.Joint{Kind: physics.Ball, Other: last, Anchor: v3(0, 0.25, 0)})
			chain, last = append(chain, r), r.Object()
		}
		var widest, lowest float32
		l.eachStep(func() {
			var end vmath.Vec3
			var gaps float32
			for _, r := range chain {
				space := r.Object().World()
				gaps, end = gaps+end.Distance(space.Point(v3(0, 0.25, 0))), space.Point(v3(0, -0.25, 0))
			}
			widest, lowest = max(widest, gaps), min(lowest, end.Y)
		})
		l.run(5)
		l.expect(fmt.Sprintf("the stretch of 10 m with %v kg at the end", weight), widest, 0, 0.1)
		l.expect("its lowest point", lowest, -10, 0.3)
	}
}

func TestBulletsStopAtAThinWall(t *testing.T) {
	l := newLab(t)
	walls := map[string]madang.Collider{"box": box(8, 0.01, 8), "mesh": l.sheet("sheet", 4, level), "hull": l.prism("plate", 6, 4, 0.01)}
	bullets := map[string]madang.Collider{"ball": ball(0.02), "cube": box(0.04, 0.04, 0.04), "dart": capsule(0.01, 0.2), "hull": l.prism("slug", 6, 0.02, 0.05)}
	for wallName, wall := range walls {
		l.clear()
		l.static(wall, v3(0, 0, 0))
		shots := map[string]physics.Rigid{}
		for name, bullet := range bullets {
			for i, speed := range []float32{30, 300, 1500} {
				at := v3(float32(len(shots))*0.3-2, 7, 0.37*float32(i))
				r := l.body(bullet, at, physics.Body{Velocity: v3(0, -speed, 0), Spin: v3(float32(20*i), 0, 3)})
				r.Object().SetEuler(at)
				shots[fmt.Sprintf("a %s at %v m/s", name, speed)] = r
			}
		}
		l.eachStep(func() {
			for name, r := range shots {
				if p := r.CenterOfMass(); p.Y < 0 && p.Len() < 3 || r.Velocity().Y < -10 && p.Y < 0 && v3(p.X, 0, p.Z).Len() < 3 {
					t.Errorf("%s has gone through a %s to %v", name, wallName, p)
					delete(shots, name)
				}
			}
		})
		l.run(0.5)
	}
}

func TestABulletHitsABodyAndMissesWhatItPasses(t *testing.T) {
	l := newLab(t)
	l.world.Gravity = vmath.Vec3{}
	l.static(cube, v3(-6, 0.53, 0))
	l.static(ball(0.5), v3(-4, 0, 0.53))
	plate := l.body(box(0.02, 1, 1), v3(0, 0, 0), physics.Body{Mass: 0.99})
	bullet := l.body(ball(0.02), v3(-9, 0, 0), physics.Body{Mass: 0.01, Velocity: v3(800, 0, 0)})
	l.run(0.1)
	l.expectVec("the plate's velocity", plate.Velocity(), v3(8, 0, 0), 0.1)
	if bullet.CenterOfMass().X > plate.CenterOfMass().X {
		t.Error("the bullet has gone through")
	}
}

func TestWhatIsStruckDoesNotGoThroughAWall(t *testing.T) {
	l := newLab(t)
	l.static(l.sheet("sheet", 4, level), v3(0, 0, 0))
	pea := l.body(ball(0.05), v3(0.3, 0.5, 0.2), physics.Body{Weightless: true})
	l.body(ball(0.3), v3(0.3, 0.9, 0.2), physics.Body{Velocity: v3(0, -100, 0)})
	l.eachStep(func() {
		if p := pea.CenterOfMass(); p.Y < 0 && p.Len() < 3 {
			t.Fatalf("it is at %v", p)
		}
	})
	l.run(0.5)
}

func TestMassComesFromTheShape(t *testing.T) {
	l := newLab(t)
	const r, h = 0.5, 1.0 // the capsule's radius, and half its tube
	tube, caps := 2*math.Pi*r*r*h, 4*math.Pi*r*r*r/3
	across := float32(tube*(r*r/4+h*h/3) + caps*(0.4*r*r+h*h+0.75*h*r))
	for _, c := range []struct {
		name    string
		shape   madang.Collider
		scale   vmath.Vec3
		volume  float32
		inertia vmath.Vec3
	}{
		{"ball", ball(1), vmath.One, 4 * math.Pi / 3, vmath.One.Scale(0.4 * 4 * math.Pi / 3)},
		{"scaled box", cube, v3(1, 2, 3), 6, v3(6.5, 5, 2.5)},
		{"mirrored hull", l.prism("hull", 4, math.Sqrt2/2, 1), v3(1, -2, 3), 6, v3(6.5, 5, 2.5)},
		{"capsule", capsule(r, 3), vmath.One, float32(tube + caps), v3(across, float32(tube*r*r/2+caps*0.4*r*r), across)},
	} {
		c.shape.Center = v3(0, 0, 1)
		b := l.body(c.shape, v3(0, 0, 0), physics.Body{Density: 1})
		b.Object().SetScale(c.scale)
		b.AddSpinImpulse(c.inertia)
		l.expect("the mass of a "+c.name, b.Mass(), c.volume, 0.001)
		l.expectVec("its centre", b.CenterOfMass(), v3(0, 0, c.scale.Z), 0.001)
		l.expectVec("its spin", b.Spin(), vmath.One, 0.003)
	}
}

func TestForcesAndLocks(t *testing.T) {
	l := newLab(t)
	l.world.Gravity = vmath.Vec3{}
	free := l.body(ball(1), v3(0, 0, 0), physics.Body{Mass: 5})
	flat := l.body(box(1, 2, 3), v3(0, 0, 20), physics.Body{Mass: 5, Locked: physics.MoveZ | physics.TurnX | physics.TurnY, Velocity: v3(0, 0, 9)})
	flat.Object().SetEuler(v3(0.3, 0.4, 0))
	l.eachStep(func() {
		for _, r := range []physics.Rigid{free, flat} {
			r.AddForce(v3(10, 0, 5))
			r.AddTorque(v3(2, 0, 4))
		}
	})
	l.run(1)
	l.expectVec("the velocity", free.Velocity(), v3(2, 0, 1), 0.001)
	l.expectVec("the spin", free.Spin(), v3(1, 0, 2), 0.001)
	l.expectVec("the locked velocity", flat.Velocity(), v3(2, 0, 0), 0.001)
	if spin := flat.Spin(); spin.X != 0 || spin.Y != 0 || spin.Z <= 0 {
		t.Errorf("the locked spin is %v", spin)
	}
	free.AddImpulseAt(v3(0, 10, 0), free.CenterOfMass().Add(v3(1, 0, 0)))
	l.expectVec("the struck point", free.VelocityAt(free.CenterOfMass().Add(v3(1, 0, 0))), v3(2, 9, 1), 0.01)
}
