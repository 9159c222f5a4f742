package ragdoll_test

import (
	"math"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/ik"
	"github.com/madang-engine/madang/internal/corpus"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/physics"
	"github.com/madang-engine/madang/ragdoll"
	"github.com/madang-engine/madang/vmath"
)

// field opens a game with a floor at y = 0, and a camera that sees nothing.
func field(t testing.TB, data *model.Model) (g *madangtest.Game, m *madang.Model) {
	g = madangtest.Start(t, madang.Config{Width: 64, Height: 64}, func(s *madang.Scene) (err error) {
		s.New("floor").SetCollider(madang.Collider{Shape: madang.BoxShape, Size: vmath.V3(2000, 2, 2000), Center: vmath.V3(0, -1, 0)})
		s.Camera().Object().SetPosition(vmath.V3(0, 5000, 0))
		m, err = s.NewModel(data)
		return err
	})
	return g, m
}

// faceless keeps a model's vertices but hardly a triangle, so that it needs no levels of detail.
func faceless(m *model.Model) *model.Model {
	for _, mesh := range m.Meshes {
		for i := range mesh.Primitives {
			mesh.Primitives[i].Indices = mesh.Primitives[i].Indices[:3]
		}
	}
	return m
}

func fall(t testing.TB, o madang.GameObject, how ragdoll.Options) {
	t.Helper()
	if err := ragdoll.Fall(o, how); err != nil {
		t.Fatal(err)
	}
}

func falling(o madang.GameObject) bool {
	_, found := madang.Get[*ragdoll.Falling](o)
	return found
}

func animator(o madang.GameObject) madang.ModelAnimator {
	a, _ := madang.Get[madang.ModelAnimator](o)
	return a
}

// bones returns where each bone is in the world.
func bones(o madang.GameObject) (places []vmath.Vec3) {
	for _, node := range animator(o).Model().Data().Nodes {
		if node.Mesh == model.None {
			places = append(places, animator(o).Bone(node.Name).Origin)
		}
	}
	return places
}

func farthest(a, b []vmath.Vec3) (most float32) {
	for i := range a {
		most = max(most, a[i].Distance(b[i]))
	}
	return most
}

// body returns the box around the skin in the world, without what it holds.
func body(o madang.GameObject) vmath.Box {
	data := animator(o).Model().Data()
	pose, box := data.NewPose(), vmath.EmptyBox
	animator(o).Pose(pose.Local)
	pose.Update()
	for node, point := range pose.Surface() {
		if data.Nodes[node].Mesh == model.None || data.Nodes[node].Name == "Head" {
			box = box.Include(o.World().Point(point))
		}
	}
	return box
}

func TestFallsFromThePoseThatShowsAndComesToRest(t *testing.T) {
	g, m := field(t, faceless(figure.New(figure.Style{})))
	s, random := g.Scene(), rand.New(rand.NewPCG(14, 2))
	var all []madang.GameObject
	for i, clip := range []string{"Idle", "Walk", "Run", "Attack", "Hit", "Dance", "Run", "Dance"} {
		a := s.New(clip).Animate(m)
		a.Play(clip)
		a.Seek(random.Float32() * a.Duration())
		o := a.Object()
		o.SetTransform(vmath.Transform{Position: vmath.V3(20*float32(i), 0, 0), Rotation: vmath.AxisAngle(vmath.Up, 7*random.Float32()), Scale: vmath.One.Scale(0.7 + random.Float32())})
		o.SetCollider(madang.Collider{Shape: madang.CapsuleShape, Radius: 0.3, Height: 1.8, Center: vmath.V3(0, 0.9, 0)})
		ik.Add(o, &ik.Look{Point: vmath.V3(5, 9, 5)})
		all = append(all, o)
	}
	g.Skip(0.3)
	last := make([][]vmath.Vec3, len(all))
	for i, o := range all {
		last[i] = bones(o)
		fall(t, o, ragdoll.Options{Impulse: vmath.V3(random.Float32()-0.5, 0, random.Float32()-0.5).Scale(float32(30 * i))})
	}
	for frame := 0; physics.In(s).Awake() > 0; frame++ {
		if g.Skip(madangtest.FrameTime); frame > 8*60 {
			t.Fatal("they do not come to rest")
		}
		for i, o := range all {
			now := bones(o)
			if moved := farthest(now, last[i]); !(moved < 0.3) || frame == 0 && i == 0 && moved > 0.02 {
				t.Fatalf("in frame %d a bone of %d jumps by %v", frame, i, moved)
			}
			last[i] = now
		}
	}
	g.Skip(1)
	for i, o := range all {
		size, box := o.Scale().X, body(o)
		if falling(o) || !ragdoll.Down(o) || len(o.Children(nil)) > 0 || farthest(bones(o), last[i]) > 0.002 {
			t.Errorf("%d has not kept its pose and given up its limbs", i)
		}
		if box.Min.Y < -0.2*size || box.Min.Y > 0.03*size || box.Max.Y > 1.05*size {
			t.Errorf("%d lies between the heights %v and %v", i, box.Min.Y/size, box.Max.Y/size)
		}
		if off := o.Position().Sub(animator(o).Bone("Hips").Origin); vmath.V2(off.X, off.Z).Len() > 0.01 || vmath.Abs(o.Position().Y) > 0.03 {
			t.Errorf("%d is at %v, which is not on the floor under its hips", i, o.Position())
		}
		for _, side := range []string{"Left", "Right"} {
			thigh, shin := animator(o).Bone(side+"Thigh"), animator(o).Bone(side+"Shin")
			if forwards := -shin.Y.Normalize().Dot(thigh.Z.Normalize()); forwards > 0.15 {
				t.Errorf("a knee of %d bends forwards by %v", i, forwards)
			}
		}
	}
	if count := g.Allocations(); count > 0 {
		t.Errorf("a frame allocates %d times", count)
	}
}

func TestClonesAndSavesInMidFallAndAtRest(t *testing.T) {
	g, m := field(t, faceless(figure.New(figure.Style{})))
	s, path := g.Scene(), filepath.Join(t.TempDir(), "scene.json")
	o := s.New("hero").Animate(m).Object()
	fall(t, o, ragdoll.Options{Impulse: vmath.V3(0, 0, -80)})
	for _, wait := range []float64{0.2, 8} {
		g.Skip(wait)
		if falling(o) != (wait < 1) {
			t.Fatalf("after %v s it is falling: %v", wait, falling(o))
		}
		if err := s.Save(path); err != nil {
			t.Fatal(err)
		}
		clone := o.Clone()
		clone.Translate(vmath.V3(10, 0, 0))
		g.Skip(0.2)
		want := bones(o)
		clone.Translate(vmath.V3(-10, 0, 0))
		if off := farthest(bones(clone), want); !(off < 0.1) {
			t.Errorf("after %v s the clone is %v off", wait, off)
		}
		if err := s.Restore(path); err != nil {
			t.Fatal(err)
		}
		g.Skip(0.2)
		if o, _ = s.Find("hero"); !ragdoll.Down(o) || !(farthest(bones(o), want) < 0.1) {
			t.Errorf("after %v s the restored one is %v off", wait, farthest(bones(o), want))
		}
	}
}

func TestOneThatStandsStraightIsDrawnInAHeap(t *testing.T) {
	g, m := field(t, figure.New(figure.Style{}))
	camera := g.Scene().Camera().Object()
	camera.SetTransform(vmath.Transform{Position: vmath.V3(0, 0.9, -4), Rotation: vmath.NoRotation, Scale: vmath.One})
	g.Frames(1)
	empty := g.Picture()
	covered := func() (above, below int) {
		picture := g.Picture()
		for i := range 64 * 64 {
			if x, y := i%64, i/64; picture.NRGBAAt(x, y) != empty.NRGBAAt(x, y) && y < 32 {
				above++
			} else if picture.NRGBAAt(x, y) != empty.NRGBAAt(x, y) {
				below++
			}
		}
		return above, below
	}
	o := g.Scene().New("hero").Animate(m).Object()
	g.Frames(1)
	standing, _ := covered()
	fall(t, o, ragdoll.Options{})
	g.Skip(6)
	if above, below := covered(); falling(o) || standing < 20 || above > 0 || below < 20 {
		t.Errorf("it covered %d pixels of the upper half, and now covers %d, and %d of the lower", standing, above, below)
	}
}

func TestRiseBlendsBackToTheClips(t *testing.T) {
	g, m := field(t, faceless(figure.New(figure.Style{})))
	a := g.Scene().New("hero").Animate(m)
	o := a.Object()
	a.Play("Idle")
	o.SetCollider(madang.Collider{Shape: madang.SphereShape, Radius: 0.3})
	fall(t, o, ragdoll.Options{Velocity: vmath.V3(2, 0, 0)})
	g.Skip(1.5)
	lying := bones(o)
	ragdoll.Rise(o, 0.5)
	if g.Frames(1); farthest(bones(o), lying) > 0.03 {
		t.Errorf("it jumps by %v", farthest(bones(o), lying))
	}
	g.Skip(0.6)
	if c, _ := o.Collider(); ragdoll.Down(o) || a.HasPose() || a.Paused() || c.Disabled || a.Bone("Head").Origin.Y < 1.2 {
		t.Error("it is not back on its feet")
	}
}

func TestFallRefusesWhatCannotFall(t *testing.T) {
	g, m := field(t, faceless(figure.New(figure.Style{})))
	o := g.Scene().New("hero").Animate(m).Object()
	for _, how := range []ragdoll.Options{{Mass: -1}, {Impulse: vmath.V3(float32(math.NaN()), 0, 0)}} {
		if ragdoll.Fall(o, how) == nil || ragdoll.Down(o) {
			t.Errorf("it took %+v", how)
		}
	}
	fall(t, o, ragdoll.Options{})
	o.Children(nil)[3].Destroy()
	if g.Frames(2); falling(o) || len(o.Children(nil)) > 0 {
		t.Error("it goes on falling with a limb missing")
	}
}

func TestRealModelsComeToRest(t *testing.T) {
	for _, name := range []string{"CesiumMan.glb", "Knight.glb", "RobotExpressive.glb", "Soldier/character-soldier.glb", "Fox.glb"} {
		data, err := model.Load(corpus.Path(t, "models/"+name))
		if err != nil {
			t.Fatal(err)
		}
		g, m := field(t, faceless(data))
		o := g.Scene().New(name).Animate(m).Object()
		o.SetScale(vmath.One.Scale(1.5 / m.Bounds().Size().Y))
		fall(t, o, ragdoll.Options{})
		g.Skip(8)
		if box := body(o); falling(o) || box.Min.Y < -0.2 || box.Min.Y > 0.05 || box.Max.Y > 1.25 || box.Size().Len() > 5 {
			t.Errorf("%s lies in %v, and is falling: %v", name, box, falling(o))
		}
	}
}

// BenchmarkFalling times the first second of a hundred falls, of which only the last frame is drawn.
func BenchmarkFalling(b *testing.B) {
	const count = 100
	g, m := field(b, figure.New(figure.Style{}))
	for b.Loop() {
		all := g.Scene().New("all")
		for i := range count {
			o := all.NewChild("soldier").Animate(m).Object()
			o.SetPosition(vmath.V3(3*float32(i%10), 0, 3*float32(i/10)))
			fall(b, o, ragdoll.Options{Impulse: vmath.V3(float32(i), 0, 50)})
		}
		g.Skip(1)
		all.Destroy()
	}
	b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*60*count), "µs/ragdoll/frame")
}

// BenchmarkFallen times frames that are not drawn, with 100,000 at rest.
func BenchmarkFallen(b *testing.B) {
	g, m := field(b, figure.New(figure.Style{}))
	o := g.Scene().New("soldier").Animate(m).Object()
	fall(b, o, ragdoll.Options{})
	g.Skip(10)
	for i := range 100_000 - 1 {
		o.Clone().SetPosition(vmath.V3(float32(i%316), 0, float32(i/316)))
	}
	g.Frames(1)
	const seconds = 100
	for b.Loop() {
		g.Skip(seconds)
	}
	b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*60*seconds), "µs/frame")
}

func TestACrowdFallsInAPileOnStairs(t *testing.T) {
	g, m := field(t, faceless(figure.New(figure.Style{})))
	s := g.Scene()
	for i := range 5 {
		s.New("stair").SetCollider(madang.Collider{Shape: madang.BoxShape, Size: vmath.V3(9, 0.4*float32(i+1), 1+0.6*float32(5-i))})
	}
	var all []madang.GameObject
	for i := range 9 { // close enough for their limbs to start inside each other
		o := s.New("soldier").Animate(m).Object()
		o.SetPosition(vmath.V3(0.4*float32(i%3), 1, 0.3*float32(i/3)))
		fall(t, o, ragdoll.Options{Velocity: vmath.V3(0, 0, 1.5)})
		all = append(all, o)
	}
	g.Skip(10)
	for i, o := range all {
		if box := body(o); falling(o) || box.Min.Y < -0.2 || box.Center().Len() > 5 {
			t.Errorf("%d lies in %v, and is falling: %v", i, box, falling(o))
		}
	}
}

func TestFallStopsRootMotionAndAGlide(t *testing.T) {
	g, m := field(t, faceless(figure.New(figure.Style{})))
	o, travel := g.Scene().New("walker").Animate(m).Object(), &madang.RootMotion{Collide: true, Velocity: vmath.V3(0, -5, 0)}
	o.SetCollider(madang.Collider{Shape: madang.CapsuleShape, Radius: 0.3, Height: 1.8, Center: vmath.V3(0, 0.9, 0)})
	o.Add(travel)
	o.Glide(vmath.V3(3, 0, 0), 0, 100)
	fall(t, o, ragdoll.Options{})
	if g.Skip(0.5); o.Position() != (vmath.Vec3{}) {
		t.Errorf("the object has gone to %v from under its limbs", o.Position())
	}
	if ragdoll.Rise(o, 0); !o.Enabled(travel) {
		t.Error("it has risen without its root motion")
	}
}
