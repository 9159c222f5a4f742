package physics_test

import (
	"bytes"
	"errors"
	"fmt"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"testing"

	"pgregory.net/rapid"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/collide"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/physics"
	"github.com/madang-engine/madang/vmath"
)

func TestWhatIsDrawnFallsInOneLine(t *testing.T) {
	l := newLab(t)
	l.floor()
	for i, c := range []struct {
		mesh   *madang.Mesh
		scale  vmath.Vec3
		height float32
	}{{l.s.Cube(), v3(1, 2, 3), 1}, {l.s.Sphere(), vmath.One, 0.5}, {l.s.Capsule(), vmath.One, 1}, {l.s.Sphere(), v3(2, 1, 2), 0.5}} {
		o := l.s.New("thing")
		o.RenderMesh(c.mesh, nil)
		o.SetScale(c.scale)
		r := physics.Add(o, physics.Body{})
		o.SetPosition(v3(float32(5*i), 1.5, 0))
		l.run(1)
		if l.expect(fmt.Sprint("the height of thing ", i), o.Position().Y, c.height, 0.03); r.Err() != nil {
			t.Error(r.Err())
		}
	}
}

func TestBodiesAreDrawnBetweenSteps(t *testing.T) {
	l := newLab(t)
	r := l.body(cube, v3(0, 0, 0), physics.Body{Weightless: true, Velocity: v3(6, 0, 0)})
	l.Frames(2)
	for range 12 {
		before := r.Object().Position().X
		if err := l.Step(1.0 / 200); err != nil {
			t.Fatal(err)
		}
		l.expect("a frame's move", r.Object().Position().X-before, 6.0/200, 1e-4)
	}
}

func TestPlatformsCarryBodies(t *testing.T) {
	l := newLab(t)
	velocity := v3(1.5, 0.5, 0)
	for name, drive := range map[string]func(physics.Rigid){
		"by velocity": func(r physics.Rigid) { r.SetVelocity(velocity) },
		"in Tick": func(r physics.Rigid) {
			r.Object().OnTick(func(o madang.GameObject) { o.Translate(velocity.Scale(l.s.Time().Delta)) })
		},
		"in FixedTick": func(r physics.Rigid) { l.eachStep(func() { r.Object().Translate(velocity.Scale(l.s.Time().Delta)) }) },
	} {
		for _, rate := range []int{24, 60, 144} {
			l.clear()
			platform, crate := l.body(box(4, 1, 4), v3(0, -0.5, 0), physics.Body{Kinematic: true}), l.body(cube, v3(0, 0.5, 0), physics.Body{})
			l.run(1)
			drive(platform)
			for range rate {
				if err := l.Step(1 / float64(rate)); err != nil {
					t.Fatal(err)
				}
			}
			what := fmt.Sprintf("moved %s at %d frames a second, ", name, rate)
			l.expectVec(what+"the crate's velocity", crate.Velocity(), velocity, 0.02)
			l.expectVec(what+"its place on the platform", crate.Object().Position().Sub(platform.Object().Position()), v3(-0.15, 1, 0), 0.15)
		}
	}
}

func TestATurntableCarriesABodyAndAJumpDoesNot(t *testing.T) {
	l := newLab(t)
	table, crate := l.body(box(6, 1, 6), v3(0, -0.5, 0), physics.Body{Kinematic: true}), l.body(cube, v3(2, 0.5, 0), physics.Body{})
	turning := table.Object().OnTick(func(o madang.GameObject) { o.Rotate(vmath.Up, 0.5*l.s.Time().Delta) })
	l.run(2)
	l.expectVec("the crate's spin", crate.Spin(), v3(0, 0.5, 0), 0.01)
	l.expect("its speed", crate.Velocity().Len(), 1, 0.03)
	table.Object().Remove(turning)
	l.run(1.5)
	if l.world.Awake() != 0 {
		t.Error("they stay awake when the table has stopped")
	}
	table.Teleport(v3(0, -0.5, 0.5), vmath.NoRotation)
	l.Frames(3)
	l.expectVec("the crate's velocity after a teleport", crate.Velocity(), v3(0, 0, 0), 0.01)
}

func TestMovePushesBodies(t *testing.T) {
	l := newLab(t)
	l.floor()
	for _, c := range []struct{ mass, goes float32 }{{2, 3}, {100, 3}, {2000, 0}} {
		crate := l.body(cube, v3(1, 0.5, 0), physics.Body{Mass: c.mass})
		l.run(1)
		hero := l.static(capsule(0.3, 1.8), v3(0, 0.91, 0))
		hero.OnTick(func(o madang.GameObject) { o.Move(v3(1.5, -1, 0).Scale(l.s.Time().Delta), madang.Footing{}) })
		l.run(2.4)
		l.expect(fmt.Sprintf("the way of a crate of %v kg", c.mass), crate.CenterOfMass().X-1, c.goes, 0.01+c.goes/6)
		hero.Destroy()
		crate.Object().Destroy()
	}
}

func TestAWalkerTipsASeeSaw(t *testing.T) {
	l := newLab(t)
	l.floor()
	plank := l.body(box(6, 0.1, 1), v3(0, 0.6, 0), physics.Body{})
	hinge := physics.Join(plank.Object(), physics.Joint{Kind: physics.Hinge, Axis: vmath.Forward})
	l.run(1)
	hero := l.static(capsule(0.3, 1.8), v3(2, 1.7, 0))
	hero.OnTick(func(o madang.GameObject) { o.Move(v3(0, -3, 0).Scale(l.s.Time().Delta), madang.Footing{}) })
	l.run(2)
	l.expect("its angle", hinge.Position(), -0.185, 0.01)
}

func TestSleepersWakeWhenTheyShould(t *testing.T) {
	l := newLab(t)
	for name, c := range map[string]struct {
		change func(shelf madang.GameObject, low physics.Rigid)
		wakes  bool
	}{
		"the shelf is destroyed":   {func(shelf madang.GameObject, _ physics.Rigid) { shelf.Destroy() }, true},
		"the shelf is moved":       {func(shelf madang.GameObject, _ physics.Rigid) { shelf.Translate(v3(9, 0, 0)) }, true},
		"the shelf is inactive":    {func(shelf madang.GameObject, _ physics.Rigid) { shelf.SetActive(false) }, true},
		"its collider is off":      {func(shelf madang.GameObject, _ physics.Rigid) { shelf.SetColliderEnabled(false) }, true},
		"it becomes a body":        {func(shelf madang.GameObject, _ physics.Rigid) { physics.Add(shelf, physics.Body{}) }, true},
		"the low one is destroyed": {func(_ madang.GameObject, low physics.Rigid) { low.Object().Destroy() }, true},
		"the low one is moved":     {func(_ madang.GameObject, low physics.Rigid) { low.Object().Translate(v3(9, 0, 0)) }, true},
		"the low one shrinks":      {func(_ madang.GameObject, low physics.Rigid) { low.Object().SetScale(v3(1, 0.2, 1)) }, true},
		"something passes by":      {func(madang.GameObject, physics.Rigid) { l.body(ball(0.1), v3(0, 3, 0.7), physics.Body{}) }, false},
	} {
		for _, loaded := range []bool{false, true} {
			l.clear()
			shelf := l.static(cube, v3(0, -0.5, 0))
			low, high := l.body(cube, v3(0, 0.5, 0), physics.Body{Asleep: loaded}), l.body(cube, v3(0, 1.5, 0), physics.Body{Asleep: loaded})
			if l.Frames(2); !loaded {
				l.run(1)
			}
			if l.world.Awake() != 0 {
				t.Fatalf("%s: they never slept", name)
			}
			c.change(shelf, low)
			l.run(0.45)
			if fell := high.Object().Position().Y < 1.2; fell != c.wakes || !c.wakes && !loaded && !high.Asleep() {
				t.Errorf("when %s (put down asleep: %v), the high one is at %v", name, loaded, high.Object().Position())
			}
		}
	}
}

func TestChildrenMakeOneBody(t *testing.T) {
	l := newLab(t)
	l.floor()
	room := l.s.New("room")
	room.SetTransform(vmath.Transform{Position: v3(5, 1, 0), Rotation: vmath.AxisAngle(vmath.Up, 1), Scale: v3(-2, 2, 2)})
	table := room.NewChild("table")
	table.SetCollider(box(1, 0.1, 1))
	r := physics.Add(table, physics.Body{Density: 10})
	var legs []madang.GameObject
	for i := range 4 {
		leg := table.NewChild("leg")
		leg.SetPosition(v3(float32(i&1)-0.5, -0.2, float32(i>>1)-0.5))
		leg.SetCollider(box(0.1, 0.4, 0.1))
		legs = append(legs, leg)
	}
	l.run(1.5)
	l.expect("the mass", r.Mass(), 10*8*(0.1+4*0.004), 0.001)
	l.expectVec("the table", table.WorldPosition(), v3(5, 0.8, 0), 0.005)
	l.expectVec("its rotation in the room", table.Euler(), v3(0, 0, 0), 0.005)
	for _, leg := range legs {
		if err := leg.SetParentInPlace(madang.GameObject{}); err != nil {
			t.Fatal(err)
		}
		leg.Translate(v3(0, 0, 9))
	}
	l.run(1.5)
	l.expect("its height with no legs", table.WorldPosition().Y, 0.1, 0.005)
}

func TestWakeRousesAWholeStack(t *testing.T) {
	l := newLab(t)
	l.floor()
	low := l.body(cube, v3(0, 0.5, 0), physics.Body{})
	l.body(cube, v3(0, 1.5, 0), physics.Body{})
	l.run(1.5)
	before := l.world.Awake()
	low.Wake()
	if l.Frames(2); before != 0 || l.world.Awake() != 2 {
		t.Errorf("%d were awake, and now %d are", before, l.world.Awake())
	}
}

func TestSleepersStayPutUnderAMovingAncestor(t *testing.T) {
	l := newLab(t)
	l.floor()
	parent := l.body(ball(0.5), v3(0, 9, 9), physics.Body{Weightless: true, Velocity: v3(1, 0, 0), Spin: v3(0, 1, 0)}).Object()
	var crates []madang.GameObject
	for i := range 3 {
		crate := l.body(cube, v3(float32(2*i), 0.5, 0), physics.Body{}).Object()
		if err := crate.SetParentInPlace(parent); err != nil {
			t.Fatal(err)
		}
		crates, parent = append(crates, crate), crate
	}
	l.run(2)
	for i, crate := range crates {
		l.expectVec("a crate", crate.WorldPosition(), v3(float32(2*i), 0.5, 0), 0.002)
	}
	l.expect("the number awake", float32(l.world.Awake()), 1, 0)
}

func TestABodyCanBeSwitchedOff(t *testing.T) {
	l := newLab(t)
	r := l.body(cube, v3(0, 0, 0), physics.Body{Velocity: v3(1, 0, 0), Weightless: true})
	o := r.Object()
	for name, set := range map[string]func(bool){"active": o.SetActive, "enabled": func(on bool) { o.SetEnabled(r, on) }} {
		set(false)
		start := o.Position()
		l.run(0.5)
		l.expectVec("when not "+name+", its move", o.Position(), start, 0)
		set(true)
		l.run(0.5)
		l.expect("its move afterwards", o.Position().X-start.X, 0.5, 0.02)
	}
	if o.Remove(r); r.Exists() {
		t.Error("it is still there after Remove")
	}
}

func TestBodiesAndJointsCloneAndSave(t *testing.T) {
	l := newLab(t)
	l.floor()
	l.body(cube, v3(0, 0.5, 9), physics.Body{}).Object().SetName("sleeper")
	post := l.s.New("post")
	post.SetPosition(v3(0, 2, 0))
	door, hinge := l.door(physics.Joint{Other: post, Min: -1, Max: 1, Motor: 100, Speed: 0.5})
	door.Object().SetName("door")
	if err := door.Object().SetParent(post); err != nil {
		t.Fatal(err)
	}
	l.run(1)

	twin := post.Clone()
	twin.SetName("twin")
	twin.SetPosition(v3(5, 2, 0))
	path := filepath.Join(t.TempDir(), "scene.json")
	if err := l.s.Save(path); err != nil {
		t.Fatal(err)
	}
	l.run(2)
	l.expect("the original's angle", hinge.Position(), 1, 0.005)
	for _, when := range []string{"cloned", "loaded"} {
		for name, x := range map[string]float32{"post": 0, "twin": 5} {
			top, _ := l.s.Find(name)
			o, _ := top.Child("door")
			l.expectVec(when+", the door of the "+name, o.WorldPosition(), v3(x, 2, 0).Add(vmath.AxisAngle(vmath.Up, 1).Rotate(v3(0.5, 0, 0))), 0.005)
		}
		if err := l.s.Restore(path); err != nil {
			t.Fatal(err)
		}
		l.Frames(2)
		if sleeper, _ := l.s.Find("sleeper"); !physics.Of(sleeper).Asleep() || l.world.Awake() != 2 {
			t.Errorf("after a load %d are awake", l.world.Awake())
		}
		l.run(2)
	}
}

func TestACloneTakesItsAnchorInTheWorldAlong(t *testing.T) {
	l := newLab(t)
	door, _ := l.door(physics.Joint{})
	l.Frames(2)
	twin := door.Object().Clone()
	twin.Translate(v3(0, 0, 7))
	l.run(0.5)
	l.expectVec("the clone", twin.Position(), v3(0.5, 0, 7), 0.005)
}

func TestFaultsAreNamedAndDoNotSpread(t *testing.T) {
	l := newLab(t)
	nan := float32(math.NaN())
	flat := l.sheet("flat", 1, level)
	for name, c := range map[string]struct {
		spoil func(r physics.Rigid)
		want  error
	}{
		"a NaN position":   {func(r physics.Rigid) { r.Object().SetPosition(v3(0, nan, 0)) }, physics.ErrNotFinite},
		"a NaN rotation":   {func(r physics.Rigid) { r.Object().SetRotation(vmath.Quat{X: nan}) }, physics.ErrNotFinite},
		"a NaN scale":      {func(r physics.Rigid) { r.Object().SetScale(v3(nan, 1, 1)) }, physics.ErrNotFinite},
		"a NaN velocity":   {func(r physics.Rigid) { r.SetVelocity(v3(nan, 0, 0)) }, physics.ErrNotFinite},
		"an endless force": {func(r physics.Rigid) { r.AddForce(v3(0, float32(math.Inf(1)), 0)) }, physics.ErrNotFinite},
		"a NaN mass":       {func(r physics.Rigid) { r.Object().Add(physics.Body{Mass: nan}) }, physics.ErrNotFinite},
		"a negative mass":  {func(r physics.Rigid) { r.Object().Add(physics.Body{Mass: -1}) }, physics.ErrNoMass},
		"too much bounce":  {func(r physics.Rigid) { r.Object().Add(physics.Body{Bounce: 2}) }, physics.ErrRange},
		"no size":          {func(r physics.Rigid) { r.Object().SetScale(v3(0, 0, 0)) }, physics.ErrNoMass},
		"no collider":      {func(r physics.Rigid) { r.Object().RemoveCollider() }, physics.ErrNoMass},
		"a flat hull":      {func(r physics.Rigid) { r.Object().SetCollider(flat) }, collide.ErrDegenerate},
		"an empty mesh":    {func(r physics.Rigid) { r.Object().SetCollider(madang.Collider{Shape: madang.MeshShape}) }, collide.ErrEmpty},
	} {
		l.clear()
		l.floor()
		low, bad := l.body(cube, v3(0, 0.5, 0), physics.Body{}), l.body(cube, v3(0, 1.5, 0), physics.Body{})
		physics.Join(bad.Object(), physics.Joint{Kind: physics.Ball, Other: low.Object(), Collide: true})
		l.Frames(3)
		logged := len(l.Log())
		c.spoil(bad)
		l.run(0.3)
		if !errors.Is(bad.Err(), c.want) || len(l.Log()) != logged+1 {
			t.Errorf("%s gives the error %v, and logs %q", name, bad.Err(), l.Log()[logged:])
		}
		l.expectVec("after "+name+", its neighbour", low.CenterOfMass(), v3(0, 0.5, 0), 0.005)

		bad.Object().SetTransform(vmath.Transform{Position: v3(0, 1.5, 0), Rotation: vmath.NoRotation, Scale: vmath.One})
		bad.Object().SetCollider(cube)
		if bad.Object().Add(physics.Body{}); bad.Err() != nil {
			t.Errorf("after %s it cannot be put right: %v", name, bad.Err())
		}
	}
	l.clear()
	r := l.body(cube, v3(0, 0, 0), physics.Body{})
	joint := physics.Join(r.Object(), physics.Joint{Kind: physics.Hinge, Speed: nan, Motor: 1})
	if l.run(1); !errors.Is(joint.Err(), physics.ErrNotFinite) || !(r.CenterOfMass().Y < -4) {
		t.Errorf("a NaN in a joint gives %v, and leaves its body at %v", joint.Err(), r.CenterOfMass())
	}
}

// Whatever a game does to its objects, every body stays finite and its object shows where it is.
func TestAnyChangesKeepTheWorldSound(t *testing.T) {
	l := newLab(t)
	shapes := l.shapes()
	rapid.Check(t, func(t *rapid.T) {
		l.clear()
		l.floor()
		var objects []madang.GameObject
		pick := func(t *rapid.T) madang.GameObject {
			i := rapid.IntRange(0, 5).Draw(t, "object")
			for len(objects) <= i {
				objects = append(objects, madang.GameObject{})
			}
			if !objects[i].Alive() {
				objects[i] = l.body(shapes[i%len(shapes)], v3(0.7*float32(i%3), 0.4+0.7*float32(i/3), 0), physics.Body{Asleep: i%2 == 0}).Object()
			}
			return objects[i]
		}
		flag := func(t *rapid.T) bool { return rapid.Bool().Draw(t, "flag") }
		t.Repeat(map[string]func(*rapid.T){
			"step":     func(*rapid.T) { l.run(0.05) },
			"wait":     func(*rapid.T) { l.run(0.6) },
			"destroy":  func(t *rapid.T) { pick(t).Destroy() },
			"activate": func(t *rapid.T) { pick(t).SetActive(flag(t)) },
			"move":     func(t *rapid.T) { pick(t).Translate(v3(0.1, 0.1, 0)) },
			"adopt":    func(t *rapid.T) { _ = pick(t).SetParentInPlace(pick(t)) },
			"collider": func(t *rapid.T) { pick(t).SetCollider(rapid.SampledFrom(shapes).Draw(t, "shape")) },
			"hollow":   func(t *rapid.T) { pick(t).RemoveCollider() },
			"describe": func(t *rapid.T) { pick(t).Add(physics.Body{Kinematic: flag(t), Disabled: flag(t), Asleep: flag(t)}) },
			"remove": func(t *rapid.T) {
				if r := physics.Of(pick(t)); r.Exists() {
					r.Object().Remove(r)
				}
			},
			"join": func(t *rapid.T) {
				physics.Join(pick(t), physics.Joint{Kind: physics.JointKind(rapid.IntRange(0, 4).Draw(t, "kind")), Other: pick(t), BreakForce: 1e4})
			},
			"": func(t *rapid.T) {
				for _, o := range objects {
					if !o.Alive() || !physics.Of(o).Exists() || !physics.Of(o).Asleep() || physics.Of(o).Mass() == 0 {
						continue
					}
					if p, _ := physics.Of(o).Pose(); !(p.Distance(o.WorldPosition()) < 0.001) {
						t.Fatalf("a sleeping body is at %v, and its object at %v", p, o.WorldPosition())
					}
				}
			},
		})
	})
}

func TestGizmosShowBodiesAndJoints(t *testing.T) {
	game := madangtest.Start(t, madang.Config{}, func(s *madang.Scene) error {
		s.Camera().Object().SetPosition(v3(1, 2.5, -5))
		s.Camera().Object().LookAt(v3(0, 0.7, 0))
		s.Camera().Clear, s.Camera().Background = madang.ClearToColor, vmath.Hex(0)
		return nil
	})
	l := &lab{game, t, game.Scene(), physics.In(game.Scene())}
	l.world.Gizmos = true
	l.body(box(6, 0.2, 2), v3(0, -0.1, 0), physics.Body{Kinematic: true})
	l.body(l.prism("prism", 6, 0.5, 1), v3(-2, 0.5, 0), physics.Body{})
	l.body(ball(0.5), v3(2, 0.5, 0), physics.Body{NeverSleeps: true})
	sign := l.body(capsule(0.2, 1), v3(0, 1, 0), physics.Body{NeverSleeps: true})
	physics.Join(sign.Object(), physics.Joint{Kind: physics.Hinge, Anchor: v3(0, 1, 0), Axis: vmath.Right})
	l.run(1)

	// Vulkan and Direct3D differ in which pixels a line covers, so the blocks are wider than ExpectPicture's.
	file, err := os.ReadFile("testdata/gizmos.png")
	if err != nil {
		t.Fatal(err)
	}
	want, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	if d := madangtest.Difference(l.Picture(), want, 20); d > 0.045 {
		t.Errorf("the gizmos differ from testdata/gizmos.png by %.3f", d)
	}
}
