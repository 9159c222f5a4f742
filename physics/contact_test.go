package physics_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/collide"
	"github.com/madang-engine/madang/physics"
	"github.com/madang-engine/madang/vmath"
)

func (l *lab) shapes() []madang.Collider {
	plank := collide.PlaceBox(&vmath.Identity, v3(1.2, 0.2, 0.4))
	hammer, err := collide.NewCompound(plank, collide.Sphere(v3(0.5, 0.2, 0), 0.25))
	return []madang.Collider{ball(0.4), box(0.7, 0.5, 0.9), capsule(0.25, 1.2), l.prism("prism", 6, 0.4, 0.7), l.geometry("hammer", hammer, err)}
}

// lowest returns the height of a body's lowest point, as package collide measures it.
func (l *lab) lowest(r physics.Rigid) float32 {
	shape, _ := l.s.Colliders().Shape(r.Object(), r.Object().World())
	below := collide.PlaceBox(&vmath.Affine{X: vmath.Right, Y: vmath.Up, Z: vmath.Forward, Origin: v3(0, -2, 0)}, v3(100, 2, 100))
	least := float32(100)
	for i := range shape.PartCount() {
		part := shape.Part(i)
		least = min(least, part.Against(&below).Gap-1)
	}
	return least
}

func TestAnyShapeComesToLieOnAnyGround(t *testing.T) {
	l := newLab(t)
	field, _ := l.field("field", 15)
	slab, hull := box(30, 1, 30), l.prism("slab", 9, 15, 1)
	slab.Center.Y, hull.Center.Y = -0.5, -0.5
	grounds, shapes := []madang.Collider{slab, hull, l.sheet("sheet", 15, level), field}, l.shapes()
	rapid.Check(t, func(t *rapid.T) {
		l.clear()
		vector := func(name string, reach float32) vmath.Vec3 {
			part := rapid.Float32Range(-reach, reach)
			return v3(part.Draw(t, name), part.Draw(t, name), part.Draw(t, name))
		}
		ground := l.static(rapid.SampledFrom(grounds).Draw(t, "ground"), v3(0, 0, 0))
		ground.SetScale(v3(rapid.SampledFrom([]float32{1, -1, 0.7}).Draw(t, "scale"), 1, 1))
		r := l.body(rapid.SampledFrom(shapes).Draw(t, "shape"), vector("place", 1).Add(v3(0, 2, 0)),
			physics.Body{Velocity: vector("velocity", 2).Mul(v3(1, 2, 1)), Spin: vector("spin", 5), SpinDamping: 3})
		r.Object().SetEuler(vector("turn", 3))
		l.eachStep(func() {
			if depth := -l.lowest(r); depth > 0.03 {
				t.Fatalf("it is %v deep in the ground", depth)
			}
		})
		l.run(3)
		if height := l.lowest(r); vmath.Abs(height) > 0.01 {
			t.Fatalf("it ends %v above the ground", height)
		}
	})
}

// heap drops bodies of every shape into a bowl, and returns them when they have had some seconds.
func (l *lab) heap(count int, seconds float64) (bodies []physics.Rigid) {
	l.static(l.sheet("bowl", 12, func(x, z float32) float32 { return 0.15 * (x*x + z*z) }), v3(0, 0, 0))
	random, shapes := rand.New(rand.NewPCG(1, 2)), l.shapes()
	for i := range count {
		r := l.body(shapes[i%len(shapes)], v3(1.5*float32(i%6)-4, 6+1.5*float32(i/36), 1.5*float32(i/6%6)-4), physics.Body{})
		r.Object().SetEuler(v3(random.Float32(), random.Float32(), random.Float32()).Scale(6))
		bodies = append(bodies, r)
	}
	l.run(seconds)
	return bodies
}

func TestAHeapSettlesWithoutOverlaps(t *testing.T) {
	l := newLab(t)
	bodies := l.heap(100, 12)
	if awake := l.world.Awake(); awake > 0 {
		t.Errorf("%d are still awake", awake)
	}
	// What is a little smaller must touch nothing else.
	for _, r := range bodies {
		c, _ := r.Object().Collider()
		smaller := vmath.Transform{Position: r.Object().Position(), Rotation: r.Object().Rotation(), Scale: vmath.One.Scale(0.9)}
		if p := smaller.Position; p.Y < 0.15*(p.X*p.X+p.Z*p.Z) {
			t.Errorf("one has left the bowl, for %v", p)
		} else if found := l.s.Overlap(nil, c, smaller.Affine(), madang.AllLayers); len(found) != 1 && c.Geometry != "hammer" {
			t.Errorf("%+v at %v is deep in %d others", c, p, len(found)-1)
		}
	}
}

func TestNothingLeavesAClosedRoom(t *testing.T) {
	l := newLab(t)
	var corners []vmath.Vec3
	inside := collide.PlaceBox(&vmath.Identity, v3(8, 8, 8))
	inside.Triangles(inside.Bounds(), func(t collide.Triangle) { corners = append(corners, t.Corners[:]...) })
	mesh, err := collide.NewMesh(corners, nil)
	room, shapes := l.geometry("room", mesh, err), append(l.shapes(), box(1.4, 0.03, 0.3), ball(0.03))
	rapid.Check(t, func(t *rapid.T) {
		l.clear()
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		vector := func(reach float32) vmath.Vec3 {
			return v3(random.Float32()-0.5, random.Float32()-0.5, random.Float32()-0.5).Scale(2 * reach)
		}
		speed, bounce := rapid.SampledFrom([]float32{10, 60, 300}).Draw(t, "speed"), rapid.SampledFrom([]float32{0, 0.5, 1}).Draw(t, "bounce")
		l.static(room, v3(0, 0, 0))
		var bodies []physics.Rigid
		for i := range 14 {
			b := physics.Body{Velocity: vector(speed), Spin: vector(30), Bounce: bounce, Weightless: true}
			bodies = append(bodies, l.body(shapes[i%len(shapes)], v3(float32(i%3-1), float32(i/3%3-1), float32(i/9)).Scale(2), b))
		}
		energy := func() (sum float32) {
			for _, r := range bodies {
				sum += r.Mass() * r.Velocity().Dot(r.Velocity()) / 2
			}
			return sum
		}
		most := energy()
		for _, r := range bodies {
			most += r.Mass() * r.Spin().Dot(r.Spin()) / 8 // no shape has more inertia than that
		}
		l.run(0.7)
		for i, r := range bodies {
			if p := r.CenterOfMass(); !(p.Abs().Largest() < 4) {
				t.Fatalf("body %d is at %v", i, p)
			}
		}
		if energy() > most {
			t.Fatalf("they have %v J, and began with at most %v", energy(), most)
		}
	})
}

func TestTheResultIsTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var first []vmath.Vec3
	for _, cores := range []int{1, 2, 5} {
		runtime.GOMAXPROCS(cores)
		l := newLab(t)
		var bodies []physics.Rigid
		for i := range 3 {
			bodies = append(bodies, l.doll(v3(float32(i), 3, 0))...)
		}
		l.body(box(3, 1, 0.3), v3(0, 1, 0), physics.Body{Kinematic: true, Spin: v3(0, 1, 0)})
		var places []vmath.Vec3
		for _, r := range append(bodies, l.heap(500, 2.5)...) {
			places = append(places, r.CenterOfMass(), r.Spin())
		}
		if first == nil {
			first = places
		} else if !slices.Equal(places, first) {
			t.Errorf("on %d cores the bodies end elsewhere", cores)
		}
	}
}

func TestTheResultIsTheSameAtAnyFrameRate(t *testing.T) {
	var first vmath.Vec3
	for i, rate := range []float64{60, 23, 144} {
		l := newLab(t)
		l.floor()
		r := l.body(box(1, 0.5, 2), v3(0, 2, 0), physics.Body{Spin: v3(3, 2, 1)})
		steps, end := 0, vmath.Vec3{}
		l.eachStep(func() {
			r.AddForce(r.Object().Position().Scale(-100))
			if steps++; steps == 60 {
				end = r.Object().Position()
			}
		})
		for steps < 60 {
			if err := l.Step(1 / rate); err != nil {
				t.Fatal(err)
			}
		}
		if i == 0 {
			first = end
		}
		l.expectVec(fmt.Sprint("the place at ", rate, " frames a second"), end, first, 0)
	}
}

func TestNothingTripsOnSeams(t *testing.T) {
	l := newLab(t)
	for name, tile := range map[string]madang.Collider{"boxes": box(2, 1, 2), "hulls": l.prism("tile", 4, vmath.Sqrt(2), 1), "meshes": l.sheet("sheet", 1, level)} {
		for i, shape := range []madang.Collider{cube, ball(0.5), l.prism("puck", 8, 0.6, 1)} {
			for _, speed := range []float32{0.4, 3, 12} {
				l.clear()
				if tile.Center.Y = -0.5; name == "meshes" {
					tile.Center.Y = 0
				}
				for x := range 16 {
					l.static(tile, v3(float32(2*x), 0, 0))
				}
				r := l.body(shape, v3(0.2, 0.5, 0.1), physics.Body{Friction: physics.NoFriction, Velocity: v3(speed, 0, 0)})
				l.run(2.2)
				l.expectVec(fmt.Sprintf("the velocity of shape %d over %s", i, name), r.Velocity(), v3(speed, 0, 0), speed/50)
			}
		}
	}
}

func TestBodiesFollowAnEditOfTheGround(t *testing.T) {
	l := newLab(t)
	ground, field := l.field("field", 16)
	l.static(ground, v3(0, 0, 0))
	sunk, raised, far := l.body(cube, v3(-8, 0.5, 0), physics.Body{}), l.body(cube, v3(0, 0.5, 0), physics.Body{}), l.body(cube, v3(10, 0.5, 0), physics.Body{})
	l.run(1)
	for x, height := range map[int]float32{8: -2, 16: 3} {
		if err := field.Edit(image.Rect(x-2, 14, x+3, 19), func(_, _ int, _ float32) float32 { return height }); err != nil {
			t.Fatal(err)
		}
		l.s.GeometryEdited("field", vmath.BoxAround(v3(float32(x), 0, 16), v3(3, 3, 3)))
	}
	l.Frames(2)
	if !far.Asleep() {
		t.Error("the edit has woken a body far from it")
	}
	l.run(2)
	l.expect("the one in the pit", sunk.CenterOfMass().Y, -1.5, 0.01)
	l.expect("the one on the mound", raised.CenterOfMass().Y, 3.5, 0.01)
}

func TestContactEvents(t *testing.T) {
	l := newLab(t)
	floor := l.floor()
	r := l.body(ball(0.5), v3(1, 2.5, 2), physics.Body{Mass: 3})
	own, floors := listen(r.Object()), listen(floor)
	l.run(2)
	if len(own.contacts) != 1 || len(floors.contacts) != 1 || own.slept != 1 || len(own.ended) != 0 {
		t.Fatalf("the ball heard %+v, and the floor %+v", own, floors)
	}
	c, speed := own.contacts[0], vmath.Sqrt(2*gravity*2)
	if c.Object != r.Object() || c.Other != floor || floors.contacts[0].Other != r.Object() {
		t.Errorf("the contact is %+v", c)
	}
	l.expectVec("the point", c.Point, v3(1, 0, 2), 0.01)
	l.expectVec("the normal", c.Normal, vmath.Up, 0.001)
	l.expectVec("the floor's normal", floors.contacts[0].Normal, vmath.Up.Neg(), 0.001)
	l.expect("the speed", c.Speed, speed, 0.2)
	l.expect("the impulse", c.Impulse, 3*speed, 0.7)
	if now := r.Contacts(nil); len(now) != 1 {
		t.Errorf("it rests on %+v", now)
	} else {
		l.expect("the impulse at rest", now[0].Impulse, 3*gravity/60, 0.01)
	}
	r.SetVelocity(v3(0, 3, 0))
	l.run(1)
	floor.Destroy()
	l.Frames(2)
	if len(own.contacts) != 2 || !slices.Equal(own.ended, []madang.GameObject{floor, floor}) {
		t.Errorf("after a hop and the floor's end, the ball has heard %+v", own)
	}
}

func TestLayersAndTriggersAreNotSolid(t *testing.T) {
	l := newLab(t)
	l.floor()
	shelf := box(20, 0.1, 2)
	shelf.Ignore = madang.Layer(2).Mask()
	l.static(shelf, v3(0, 2, 0)).SetLayer(1)
	l.static(madang.Collider{Shape: madang.BoxShape, Size: v3(20, 0.1, 2), Trigger: true}, v3(0, 1.5, 0))
	ignoring := cube
	ignoring.Ignore = madang.Layer(1).Mask()
	kept, through := l.body(cube, v3(0, 3, 0), physics.Body{}), l.body(ignoring, v3(2, 3, 0), physics.Body{})
	l.run(1.5)
	l.expect("the one that is kept", kept.CenterOfMass().Y, 2.55, 0.005)
	l.expect("the one that ignores the shelf", through.CenterOfMass().Y, 0.5, 0.005)
	kept.Object().SetLayer(2)
	l.run(1.5)
	l.expect("the one that the shelf now ignores", kept.CenterOfMass().Y, 0.5, 0.005)
}

func TestASteadyStepAllocatesNothing(t *testing.T) {
	l := newLab(t)
	l.doll(v3(0, 3, 0))
	l.body(box(3, 1, 0.3), v3(0, 1, 0), physics.Body{Kinematic: true, Spin: v3(0, 1, 0)})
	l.heap(200, 6)
	if count := l.Allocations(); count != 0 || l.world.Awake() < 200 {
		t.Errorf("a frame makes %d allocations, with %d bodies awake", count, l.world.Awake())
	}
}

func BenchmarkSleeping(b *testing.B) {
	for _, count := range []int{0, 100_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			l := newLab(b)
			l.static(box(1000, 1, 1000), v3(0, -0.5, 0))
			for i := range count {
				l.body(cube, v3(float32(i%320*2-320), 0.5, float32(i/320*2-320)), physics.Body{})
			}
			l.body(ball(0.5), v3(-400, 0.5, 0), physics.Body{NeverSleeps: true})
			l.run(1)
			for b.Loop() {
				l.Frames(1)
			}
		})
	}
}

// BenchmarkPyramids has islands of 140 cubes each, to show how the cost grows with their number.
func BenchmarkPyramids(b *testing.B) {
	for _, count := range []int{10, 100} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			l := newLab(b)
			l.floor()
			for i := range count {
				for side := 7; side > 0; side-- {
					for j := range side * side {
						at := v3(float32(j%side)-float32(side)/2, 0, float32(j/side)-float32(side)/2).Scale(1.1)
						l.body(cube, at.Add(v3(float32(i%10*10-50), 7.5-float32(side), float32(i/10*10-50))), physics.Body{NeverSleeps: true})
					}
				}
			}
			l.run(0.2)
			for b.Loop() {
				l.Frames(1)
			}
		})
	}
}
