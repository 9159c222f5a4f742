package madang_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/internal/race"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// clipData has hips in a turned and scaled rig. In a second, Walk takes them 2 m ahead, Side 1 m to
// the right, and Arc a quarter of the way round a circle of radius 1.
func clipData() *model.Model {
	rig := vmath.Transform{Rotation: vmath.AxisAngle(vmath.Right, math.Pi/2), Scale: vmath.One.Scale(0.5)}
	clip := func(name string, pose func(time float32) (vmath.Vec3, float32)) model.Clip {
		moves, turns := model.Channel{Node: 1}, model.Channel{Node: 1, Property: model.Rotation}
		for key := range 31 {
			time := float32(key) / 30
			at, turn := pose(time)
			p, q := rig.Affine().Inverse().Point(at), vmath.AxisAngle(vmath.Up, turn).Mul(rig.Rotation.Inverse())
			moves.Times, moves.Values = append(moves.Times, time), append(moves.Values, p.X, p.Y, p.Z)
			turns.Times, turns.Values = moves.Times, append(turns.Values, q.X, q.Y, q.Z, q.W)
		}
		return model.Clip{Name: name, Duration: 1, Channels: []model.Channel{moves, turns}}
	}
	return &model.Model{
		Name: "walker",
		Nodes: []model.Node{
			{Name: "Rig", Parent: model.None, Local: rig, Mesh: model.None, Skin: model.None},
			{Name: "Hips", Local: vmath.NoTransform, Mesh: 0, Skin: model.None},
		},
		Meshes: []model.Mesh{{Primitives: []model.Primitive{{
			Material: model.None, Indices: []uint32{0, 1, 2}, Positions: []vmath.Vec3{{}, vmath.Up, vmath.Right},
			Normals: []vmath.Vec3{vmath.Forward, vmath.Forward, vmath.Forward},
		}}}},
		Clips: []model.Clip{
			clip("Walk", func(time float32) (vmath.Vec3, float32) { return vmath.V3(0, 1+time*(1-time), 2*time), 0 }),
			clip("Side", func(time float32) (vmath.Vec3, float32) { return vmath.V3(time, 1, 0), 0 }),
			clip("Arc", func(time float32) (vmath.Vec3, float32) {
				angle := time * math.Pi / 2
				return vmath.V3(1.2-vmath.Cos(angle), 1, vmath.Sin(angle)), angle
			}),
			{Name: "Still"},
		},
	}
}

func clipRun(t *testing.T, g *madangtest.Game, seconds, frame float64) {
	t.Helper()
	for range int(math.Round(seconds / frame)) {
		check(g.Step(frame))
	}
}

type clipEar struct {
	heard string
	then  func(name string)
}

func (e *clipEar) OnAnimationEvent(_ madang.GameObject, event madang.AnimationEvent) {
	if e.heard += event.Name; e.then != nil {
		e.then(event.Name)
	}
}

func TestAnimationEvents(t *testing.T) {
	g, s := collisionScene(t)
	m := must(s.NewModel(clipData()))
	m.AddEvent("Walk", 1, "]")
	m.AddEvent("Walk", 0, "[")
	m.AddEvent("Walk", 0.5, "m")
	m.AddEvent("Side", 0.25, "s")
	m.AddEvent("Still", 0, "0")
	if events := m.Events(); len(events) != 5 || events[2] != (madang.AnimationEvent{Name: "[", Clip: "Walk"}) {
		t.Errorf("the events are %v", events)
	}
	expectPanic(t, "lasts 1 s", func() { m.AddEvent("Walk", 1.1, "late") })
	expectPanic(t, "no clip", func() { m.AddEvent("Fly", 0, "x") })

	var a madang.ModelAnimator
	var ear *clipEar
	for _, frame := range []float64{1.0 / 60, 0.25} {
		run := func(seconds float64) { clipRun(t, g, seconds, frame) }
		for _, c := range []struct {
			name, want string
			play       func()
		}{
			{"loop", "[m][m][", func() { a.Play("Walk"); run(2) }},
			{"once", "[m]", func() { a.PlayOnce("Walk"); run(2) }},
			{"by the time it has finished", "[m]", func() { a.PlayOnce("Walk"); g.Until(2, a.Finished) }},
			{"many laps a frame", strings.Repeat("[m]", 30) + "[", func() { a.SetSpeed(120); a.Play("Walk"); run(0.25) }},
			{"backwards", "]m[]m", func() { a.SetSpeed(-1); a.Play("Walk"); run(1.5) }},
			{"backwards once", "]m[", func() { a.SetSpeed(-1); a.PlayOnce("Walk"); run(1.5) }},
			{"turning back", "[mm", func() { a.Play("Walk"); run(0.75); a.SetSpeed(-1); run(0.5) }},
			{"paused on an event", "[m", func() {
				a.Play("Walk")
				run(0.5)
				a.SetPaused(true)
				run(0.5)
				a.SetPaused(false)
				run(0.25)
			}},
			{"seek past", "][", func() { a.Play("Walk"); a.Seek(0.75); run(0.5) }},
			{"seek back onto", "[mm", func() { a.Play("Walk"); run(0.75); a.Seek(0.5); run(0.25) }},
			{"cross-fade", "[s", func() { a.Play("Walk"); run(0.25); a.CrossFade("Side", 1); run(1) }},
			{"no length", "0", func() { a.Play("Still"); run(0.5) }},
			{"inactive", "][", func() { a.Play("Walk"); a.Object().SetActive(false); run(0.75); a.Object().SetActive(true); run(0.25) }},
			{"a call starts another clip", "[s", func() {
				ear.then = func(string) { ear.then = nil; a.PlayOnce("Side") }
				a.SetSpeed(8)
				a.Play("Walk")
				run(0.5)
			}},
			{"a call destroys the object", "[", func() {
				ear.then = func(string) { a.Object().Destroy() }
				a.SetSpeed(8)
				a.Play("Walk")
				run(0.5)
			}},
		} {
			a, ear = s.New("walker").Animate(m), &clipEar{}
			a.Object().Add(ear)
			if c.play(); ear.heard != c.want {
				t.Errorf("%s, in frames of %.3f s: heard %q, want %q", c.name, frame, ear.heard, c.want)
			}
			a.Object().Destroy()
			run(frame)
		}
	}
}

// Each change of speed rounds the phase, and these frames often end exactly on an event.
func TestAnimationEventsComeOnceWhileTheSpeedChanges(t *testing.T) {
	g, s := collisionScene(t)
	m := must(s.NewModel(clipData()))
	for i := range 10 {
		m.AddEvent("Walk", float32(i)/10, string(rune('0'+i)))
	}
	r := rand.New(rand.NewPCG(1, 2))
	ears, twentieths := make([]clipEar, 50), make([]int, 50)
	for i := range ears {
		a, speed := s.New("walker").Animate(m), 1
		a.Play("Walk")
		a.Object().Add(&ears[i])
		a.Object().OnTick(func(madang.GameObject) {
			twentieths[i] += speed
			speed = r.IntN(6)
			a.SetSpeed(float32(speed))
		})
	}
	clipRun(t, g, 10, 0.05)
	for i, ear := range ears {
		// Rounding adds up, so an event exactly at the end may be still to come.
		all := strings.Repeat("0123456789", 100)
		if ear.heard != all[:twentieths[i]/2+1] && ear.heard != all[:(twentieths[i]+1)/2] {
			t.Fatalf("after %d twentieths of the clip, heard %q", twentieths[i], ear.heard)
		}
	}
}

func TestRootMotion(t *testing.T) {
	g, s := collisionScene(t)
	data := clipData()
	for _, wrong := range []model.RootMotion{{Bone: "Tail"}, {Bone: "Hips", Clips: []string{"Fly"}}} {
		if data.ExtractRootMotion(wrong) == nil {
			t.Errorf("no error for %+v", wrong)
		}
	}
	for range 2 {
		check(data.ExtractRootMotion(model.RootMotion{Bone: "Hips", Turn: true}))
	}
	m, original := must(s.NewModel(data)), must(s.NewModel(clipData()))
	spawn := func(m *madang.Model, root *madang.RootMotion) (madang.GameObject, madang.ModelAnimator) {
		o := s.New("walker")
		o.Add(root)
		return o, o.Animate(m)
	}

	t.Run("the bone goes where it would have gone", func(t *testing.T) {
		for _, clip := range []string{"Walk", "Arc"} {
			var pair [2]madang.ModelAnimator
			for i, m := range []*madang.Model{m, original} {
				o, a := spawn(m, &madang.RootMotion{})
				o.SetTransform(vmath.Transform{Position: vmath.One, Rotation: vmath.AxisAngle(vmath.Up, 1), Scale: vmath.V3(-2, 2, 2)})
				a.PlayOnce(clip)
				pair[i] = a
			}
			for range 12 {
				clipRun(t, g, 0.1, 0.1)
				got, want := pair[0].Bone("Hips"), pair[1].Bone("Hips")
				expectWithin(t, clip+": the hips", got.Origin, want.Origin, 0.005)
				expectWithin(t, clip+": their forward", got.Z, want.Z, 0.005)
			}
			if at := pair[0].Object().Position(); at.Distance(vmath.One) < 2 || at.Y != 1 {
				t.Errorf("%s: the object is at %v", clip, at)
			}
		}
	})
	t.Run("loops", func(t *testing.T) {
		for _, speed := range []float32{1, -1, 41, -41} {
			walker, a := spawn(m, &madang.RootMotion{})
			circler, b := spawn(m, &madang.RootMotion{})
			a.SetSpeed(speed)
			b.SetSpeed(speed)
			a.Play("Walk")
			b.Play("Arc")
			clipRun(t, g, 2, 2.0/13)
			expectWithin(t, "the walker", walker.Position(), vmath.V3(0, 0, 4*speed), 0.005)
			expectWithin(t, "half way round", circler.Position(), vmath.V3(2.4, 0, 0), 0.005)
			expectWithin(t, "its forward", circler.Forward(), vmath.V3(0, 0, -1), 0.005)
		}
	})
	t.Run("cross-fades and seeks", func(t *testing.T) {
		for _, frame := range []float64{0.05, 0.25} {
			o, a := spawn(m, &madang.RootMotion{})
			a.Play("Walk")
			a.Seek(0.9)
			a.CrossFade("Side", 0.6)
			clipRun(t, g, 1, frame)
			expectWithin(t, "the walker", o.Position(), vmath.V3(0.7, 0, 0.6), 0.001)
		}
	})
	t.Run("collides, and allocates nothing", func(t *testing.T) {
		collisionGround(s)
		wall := collisionBox(s, vmath.V3(0, 0, 1.5), vmath.V3(9, 9, 1))
		root := &madang.RootMotion{Collide: true, Velocity: vmath.V3(0, -5, 0)}
		o, a := spawn(m, root)
		o.SetPosition(vmath.Up)
		o.SetCollider(collisionPerson)
		o.Add(&clipEar{})
		m.AddEvent("Walk", 0.5, "")
		a.Play("Walk")
		clipRun(t, g, 1, 0.1)
		expectWithin(t, "the walker", o.Position(), vmath.V3(0, 0, 0.6), 0.01)
		if last := root.Movement(); !last.Grounded || last.Wall.Object != wall {
			t.Errorf("the last move is %+v", last)
		}
		a.SetSpeed(60)
		if race.Enabled() {
			return // Allocations would skip the parent test
		}
		if allocations := g.Allocations(); allocations != 0 {
			t.Errorf("%d allocations a frame", allocations)
		}
	})
}

func TestColliderOnABone(t *testing.T) {
	g, s := collisionScene(t)
	a := s.New("walker").Animate(must(s.NewModel(clipData())))
	fist := collisionObject(s, "fist", vmath.Vec3{}, collisionZone)
	check(a.Attach(fist, "Hips"))
	a.PlayOnce("Side")
	for _, step := range []struct {
		x    float32
		take func()
	}{{0, func() {}}, {0.5, func() { clipRun(t, g, 0.5, 0.25) }}, {0.1, func() { a.Seek(0.1) }}} {
		step.take()
		hit, _ := s.Nearest(vmath.V3(9, 1, 0), 99, madang.AllLayers)
		expectWithin(t, "the fist's tip", hit.Point, vmath.V3(step.x+0.5, 1, 0), 0.001)
	}
}

func TestRootMotionKeepsAFiguresPoses(t *testing.T) {
	data, original := figure.New(figure.Style{}), figure.New(figure.Style{})
	check(data.ExtractRootMotion(model.RootMotion{Bone: "Hips", Turn: true}))
	got, want, hand := data.NewPose(), original.NewPose(), data.Node("RightHand")
	for i, clip := range data.Clips {
		for phase := 0.0; phase <= 1; phase += 1.0 / 16 {
			for _, pose := range []*model.Pose{got, want} {
				pose.Sample(i, float32(phase)*clip.Duration)
				pose.Update()
			}
			travel := clip.Travel(0, phase)
			moved := vmath.AxisAngle(vmath.Up, travel.Turn).Rotate(got.World[hand].Origin).Add(travel.Offset)
			expectWithin(t, clip.Name+": the hand", moved, want.World[hand].Origin, 0.01)
		}
	}
}
