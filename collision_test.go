package madang_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/vmath"
)

var (
	collisionBall    = madang.Collider{Radius: 0.5}
	collisionZone    = madang.Collider{Radius: 0.5, Trigger: true}
	collisionPerson  = madang.Collider{Shape: madang.CapsuleShape, Radius: 0.4, Height: 1.8, Center: vmath.V3(0, 0.9, 0)}
	collisionForever = float32(math.Inf(1))
)

func collisionScene(t testing.TB) (*madangtest.Game, *madang.Scene) {
	t.Helper()
	g := madangtest.Start(t, madang.Config{Width: 32, Height: 32}, func(s *madang.Scene) error {
		s.Camera().Object().SetActive(false)
		return nil
	})
	return g, g.Scene()
}

func collisionObject(s *madang.Scene, name string, at vmath.Vec3, c madang.Collider) madang.GameObject {
	o := s.New(name)
	o.SetPosition(at)
	o.SetCollider(c)
	return o
}

func collisionBox(s *madang.Scene, at, size vmath.Vec3) madang.GameObject {
	return collisionObject(s, "box", at, madang.Collider{Shape: madang.BoxShape, Size: size})
}

func collisionGround(s *madang.Scene) madang.GameObject {
	return collisionBox(s, vmath.V3(0, -0.5, 0), vmath.V3(4000, 1, 4000))
}

func TestColliderFollowsItsObjectAtOnce(t *testing.T) {
	g, s := collisionScene(t)
	parent := s.New("parent")
	o := parent.NewChild("child")
	o.SetCollider(madang.Collider{Shape: madang.BoxShape, Size: vmath.V3(2, 4, 1), Center: vmath.V3(0, 0, 1)})
	expect := func(what string, z float32) {
		t.Helper()
		hit, found := s.Raycast(vmath.Ray{Origin: vmath.V3(0, 0, -100), Direction: vmath.V3(0, 0, 7)}, collisionForever, madang.AllLayers.Without(3))
		if found != (z != 0) || found && (hit.Object != o || vmath.Abs(hit.Distance-100-z) > 1e-3 || hit.Normal.Z > -0.999) {
			t.Errorf("%s: hit %+v, want z = %v", what, hit, z)
		}
	}
	expect("at first", 0.5)
	parent.SetPosition(vmath.V3(0, 0, 10))
	expect("parent moved", 10.5)
	parent.SetScale(vmath.V3(1, 1, -2))
	g.Frames(1)
	expect("mirrored, a frame later", 7)
	parent.SetScale(vmath.One)
	parent.SetEuler(vmath.V3(0, math.Pi/2, 0))
	o.SetPosition(vmath.V3(0, 0, -1))
	expect("turned", 9)
	s.Parallel([]madang.GameObject{parent}, func(_ int, local *vmath.Transform) { local.Position.Z = 20 })
	expect("parent moved in Parallel", 19)
	s.Parallel([]madang.GameObject{o}, func(_ int, local *vmath.Transform) { local.Position.X = -1 })
	expect("moved in Parallel", 20)
	for what, put := range map[string]func(bool){
		"parent inactive": parent.SetActive, "disabled": o.SetColliderEnabled,
		"masked": func(on bool) { o.SetLayer(map[bool]madang.Layer{false: 3}[on]) },
	} {
		put(false)
		expect(what, 0)
		put(true)
		expect("no longer "+what, 20)
	}
	c, _ := o.Collider()
	o.RemoveCollider()
	expect("removed", 0)
	o.SetCollider(c)
	expect("set again", 20)
	o.Destroy()
	if _, found := s.New("heir").Collider(); found {
		t.Error("a new object has the collider of a destroyed one")
	}
	expect("destroyed", 0)
}

func TestColliderAsJSONAndMisuse(t *testing.T) {
	want := collisionPerson
	want.Trigger, want.Disabled, want.Ignore = true, true, 6
	text, err := json.Marshal(want)
	var got madang.Collider
	if err != nil || json.Unmarshal(text, &got) != nil || got != want || !strings.Contains(string(text), `"capsule"`) {
		t.Errorf("%s came back as %+v, %v", text, got, err)
	}
	expectError(t, json.Unmarshal([]byte(`{"shape":"cone"}`), &got), "capsule")
	_, s := collisionScene(t)
	o := s.New("o")
	expectPanic(t, "positive Size", func() { o.SetCollider(madang.Collider{Shape: madang.BoxShape, Radius: 1}) })
	expectPanic(t, "positive Radius", func() { o.SetCollider(madang.Collider{}) })
	expectPanic(t, "has no collider", func() { o.Move(vmath.Up, madang.Footing{}) })
	expectPanic(t, "has a box", func() { collisionGround(s).Move(vmath.Up, madang.Footing{}) })
	o.SetCollider(collisionBall)
	expectPanic(t, "radians", func() { o.Move(vmath.Up, madang.Footing{MaxSlope: 45}) })
	expectPanic(t, "finite", func() { o.Move(vmath.Up.Scale(collisionForever), madang.Footing{}) })
	expectPanic(t, "OnTriggerEnter", func() { o.Add(&collisionMistyped{}) })
}

type collisionMistyped struct{}

func (*collisionMistyped) OnTriggerEnter(madang.GameObject) {}

func TestCollisionQueries(t *testing.T) {
	_, s := collisionScene(t)
	var row []madang.GameObject
	for i := range 40 {
		row = append(row, collisionObject(s, "ball", vmath.V3(float32(2*i), 0, 0), collisionBall))
	}
	row[1].SetCollider(collisionZone)
	row[2].SetLayer(1)
	expect := func(what string, hits []madang.Hit, want ...int) {
		t.Helper()
		var got []int
		for _, hit := range hits {
			got = append(got, slices.Index(row, hit.Object))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s finds %v, want %v", what, got, want)
		}
	}
	ray, kept := vmath.Ray{Direction: vmath.Right}, []madang.Hit{{Distance: 99}}
	expect("RaycastAll", s.RaycastAll(kept, ray, 8, madang.AllLayers), -1, 2, 3, 4)
	expect("a ray with no direction", s.RaycastAll(nil, vmath.Ray{}, 8, madang.AllLayers))
	expect("NearestN", s.NearestN(kept, 4, vmath.V3(4.3, 0, 0), collisionForever, madang.AllLayers), -1, 2, 3, 1, 4)
	expect("NearestN, nearby", s.NearestN(nil, 4, vmath.V3(4.3, 0, 0), 2, madang.Layer(0).Mask()), 3, 1)
	if hit, _ := s.Nearest(vmath.V3(4, 3, 0), 3, madang.AllLayers); hit != (madang.Hit{Object: row[2], Point: vmath.V3(4, 0.5, 0), Normal: vmath.Up, Distance: 2.5}) {
		t.Errorf("Nearest finds %+v", hit)
	}
	if hit, _ := s.SphereCast(ray, 1, 100, madang.AllLayers); hit.Object != row[2] || hit.Distance != 2.5 {
		t.Errorf("SphereCast finds %+v", hit)
	}
	found := s.OverlapSphere(nil, vmath.V3(3, 0, 0), 1, madang.Layer(0).Mask())
	found = s.Overlap(found, madang.Collider{Shape: madang.BoxShape, Size: vmath.V3(1, 1, 20)}, row[9].World(), madang.AllLayers)
	if !slices.Equal(found, []madang.GameObject{row[1], row[9]}) {
		t.Errorf("the overlaps are %v", found)
	}

	camera := s.Camera()
	camera.LookAt(vmath.V3(7, 2, -8), vmath.V3(7, 0, 0))
	for _, camera.Orthographic = range []bool{false, true} {
		pixel, _ := camera.ToScreen(row[4].Position())
		if hit, _ := camera.Pick(pixel, madang.AllLayers); hit.Object != row[4] {
			t.Errorf("Pick finds %+v", hit)
		}
		pixel, _ = camera.ToScreen(row[9].Position())
		if _, found := camera.Pick(pixel, madang.AllLayers); found {
			t.Error("Pick finds what is off the screen")
		}
	}
}

// collisionSpy hands each trigger call to a function.
type collisionSpy struct {
	call func(kind string, o, other madang.GameObject)
}

func (c *collisionSpy) OnTriggerEnter(o, other madang.GameObject) { c.call("enter", o, other) }
func (c *collisionSpy) OnTriggerStay(o, other madang.GameObject)  { c.call("stay", o, other) }
func (c *collisionSpy) OnTriggerExit(o, other madang.GameObject)  { c.call("exit", o, other) }

func TestTriggersMatchBruteForce(t *testing.T) {
	g, s := collisionScene(t)
	r := rand.New(rand.NewPCG(1, 2))
	type pair [2]madang.GameObject
	calls, before, total := map[pair]string{}, map[pair]bool{}, 0
	spy := &collisionSpy{func(kind string, o, other madang.GameObject) { calls[pair{o, other}] += kind }}
	place := func() vmath.Vec3 { return vmath.V3(r.Float32()*5, 0, r.Float32()*5) }
	objects := make([]madang.GameObject, 60)
	for frame := range 150 {
		for i, o := range objects {
			switch r.IntN([]int{5, 100}[frame/10%2]) { // most change, or few
			case 0:
				o.Destroy()
			case 1:
				if o.Alive() {
					o.SetActive(!o.Active())
				}
			case 2, 3:
				if o.Alive() {
					o.SetPosition(place())
				}
			}
			if !o.Alive() {
				objects[i] = collisionObject(s, "", place(), madang.Collider{Radius: 0.5, Trigger: i%3 == 0, Ignore: 1 << r.IntN(9)})
				if objects[i].SetLayer(madang.Layer(r.IntN(3))); i%2 == 0 {
					objects[i].Add(spy)
				}
			}
		}
		now, want := map[pair]bool{}, map[pair]string{}
		for i, a := range objects {
			for _, b := range objects {
				ca, _ := a.Collider()
				cb, _ := b.Collider()
				if i%2 == 0 && a != b && a.Active() && b.Active() && (ca.Trigger || cb.Trigger) &&
					!ca.Ignore.Has(b.Layer()) && !cb.Ignore.Has(a.Layer()) && a.Position().Distance(b.Position()) <= 1 {
					now[pair{a, b}], want[pair{a, b}] = true, map[bool]string{false: "enter", true: "stay"}[before[pair{a, b}]]
				}
			}
		}
		for p := range before {
			if !now[p] && p[0].Alive() && p[0].Active() {
				want[p] = "exit"
			}
		}
		clear(calls)
		if g.Frames(1); !maps.Equal(calls, want) {
			t.Fatalf("frame %d: calls %v, want %v", frame, calls, want)
		}
		before, total = now, total+len(want)
	}
	if total < 1000 {
		t.Errorf("only %d calls", total)
	}
}

func TestTriggerCallsMayChangeTheScene(t *testing.T) {
	for name, c := range map[string]struct {
		onEnter func(o, other madang.GameObject)
		want    string
	}{
		"nothing":            {func(_, _ madang.GameObject) {}, "a enter coin, b enter coin, a stay coin, b stay coin"},
		"destroy the other":  {func(_, other madang.GameObject) { other.Destroy() }, "a enter coin, a exit coin"},
		"deactivate it":      {func(_, other madang.GameObject) { other.SetActive(false) }, "a enter coin, a exit coin"},
		"remove its trigger": {func(_, other madang.GameObject) { other.RemoveCollider() }, "a enter coin, a exit coin"},
		"destroy itself":     {func(o, _ madang.GameObject) { o.Destroy() }, "a enter coin, b enter coin"},
		"replace the other": {func(o, other madang.GameObject) {
			other.Destroy()
			collisionObject(o.Scene(), "new", vmath.Vec3{}, collisionZone)
		}, "a enter coin, a exit coin, a enter new"},
	} {
		g, s := collisionScene(t)
		coin := collisionObject(s, "coin", vmath.Vec3{}, collisionZone)
		var log []string
		for _, name := range []string{"a", "b"} {
			collisionObject(s, name, vmath.Vec3{}, collisionBall).Add(&collisionSpy{func(kind string, o, other madang.GameObject) {
				log = append(log, name+" "+kind+" "+map[bool]string{true: "coin", false: "new"}[other == coin])
				if kind == "enter" {
					c.onEnter(o, other)
				}
			}})
		}
		if g.Frames(2); strings.Join(log, ", ") != c.want {
			t.Errorf("%s: %q, want %q", name, log, c.want)
		}
		g.Close()
	}
}

type collisionStarter struct{ log []string }

func (c *collisionStarter) Start(madang.GameObject)               { c.log = append(c.log, "start") }
func (c *collisionStarter) OnTriggerEnter(_, _ madang.GameObject) { c.log = append(c.log, "enter") }

func TestTriggerWaitsForAComponentToStart(t *testing.T) {
	g, s := collisionScene(t)
	bullet := &collisionStarter{}
	collisionObject(s, "gun", vmath.Vec3{}, collisionBall).OnTick(func(madang.GameObject) {
		if s.Time().Frame == 0 {
			collisionObject(s, "bullet", vmath.Vec3{}, collisionZone).Add(bullet)
		}
	})
	if g.Frames(3); !slices.Equal(bullet.log, []string{"start", "enter"}) {
		t.Errorf("the calls are %q", bullet.log)
	}
}

// collisionCrowd stands count people on a huge box, one to every 4 m².
func collisionCrowd(s *madang.Scene, count int) []madang.GameObject {
	collisionGround(s).SetLayer(1)
	crowd, side := make([]madang.GameObject, count), int(math.Sqrt(float64(count)))
	for i := range crowd {
		crowd[i] = collisionObject(s, "", vmath.V3(float32(i%side)*2, 0.005, float32(i/side)*2), collisionPerson)
	}
	return crowd
}

// collisionStride takes each of a crowd round its own circle, at a run.
func collisionStride(i, frame int) vmath.Vec3 {
	angle := float32(i%97) + float32(frame%120)*math.Pi/60
	return vmath.V3(vmath.Cos(angle), 0, vmath.Sin(angle)).Scale(0.06)
}

func TestCollisionFrameAllocatesNothing(t *testing.T) {
	g, s := collisionScene(t)
	crowd, calls := collisionCrowd(s, 100), 0
	zone := collisionObject(s, "zone", vmath.V3(9, 0, 9), madang.Collider{Radius: 5, Trigger: true})
	zone.Add(&collisionSpy{func(string, madang.GameObject, madang.GameObject) { calls++ }})
	var objects []madang.GameObject
	var hits []madang.Hit
	idle := g.Allocations()
	zone.OnTick(func(madang.GameObject) {
		for i, o := range crowd {
			o.Move(collisionStride(i, s.Time().Frame), madang.Footing{StepHeight: 0.3})
			objects = s.OverlapSphere(objects[:0], o.Position(), 2, madang.AllLayers)
			hits = s.RaycastAll(hits[:0], vmath.Ray{Origin: o.Position().Add(vmath.Up), Direction: vmath.Right}, 9, madang.AllLayers)
			s.Nearest(o.Position(), 9, madang.AllLayers)
			s.Raycast(vmath.Ray{Origin: o.Position(), Direction: vmath.Right}, 9, madang.AllLayers)
		}
	})
	if busy := g.Allocations(); idle != 0 || busy != 0 || calls == 0 {
		t.Errorf("%d allocations at rest and %d on the move, with %d trigger calls", idle, busy, calls)
	}
}

// BenchmarkCollision reports the time for each member of a crowd.
func BenchmarkCollision(b *testing.B) {
	var objects []madang.GameObject
	people := madang.Layer(0).Mask()
	for _, c := range []struct {
		name string
		each func(s *madang.Scene, o madang.GameObject, stride vmath.Vec3)
	}{
		{"Translate", func(_ *madang.Scene, o madang.GameObject, stride vmath.Vec3) { o.Translate(stride) }},
		{"TranslateAndOverlap", func(s *madang.Scene, o madang.GameObject, stride vmath.Vec3) {
			o.Translate(stride)
			objects = s.OverlapSphere(objects[:0], o.Position(), 1, people)
		}},
		{"Move", func(_ *madang.Scene, o madang.GameObject, stride vmath.Vec3) {
			o.Move(stride.Add(vmath.V3(0, -0.01, 0)), madang.Footing{StepHeight: 0.3})
		}},
		{"Raycast", func(s *madang.Scene, o madang.GameObject, stride vmath.Vec3) {
			s.Raycast(vmath.Ray{Origin: o.Position().Add(vmath.Up), Direction: stride}, collisionForever, madang.AllLayers)
		}},
		{"Nearest", func(s *madang.Scene, o madang.GameObject, stride vmath.Vec3) {
			s.Nearest(o.Position().Add(stride.Scale(20)), collisionForever, people)
		}},
	} {
		for _, count := range []int{1000, 100_000} {
			b.Run(fmt.Sprint(c.name, "/", count), func(b *testing.B) {
				_, s := collisionScene(b)
				crowd := collisionCrowd(s, count)
				s.Nearest(vmath.Vec3{}, 1, people)
				var strides [97]vmath.Vec3
				for frame := 0; b.Loop(); frame++ {
					for i := range strides {
						strides[i] = collisionStride(i, frame)
					}
					for i, o := range crowd {
						c.each(s, o, strides[i%len(strides)])
					}
					s.Nearest(vmath.Vec3{}, 1, people) // brings the index up to date
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/object")
			})
		}
	}
}

// BenchmarkTriggers reports the time in a whole frame for each of a crowd that all listen, with a
// trigger for every ten of them.
func BenchmarkTriggers(b *testing.B) {
	for _, percent := range []int{0, 1, 100} {
		for _, count := range []int{1000, 100_000} {
			b.Run(fmt.Sprint(percent, "PercentMoving/", count), func(b *testing.B) {
				g, s := collisionScene(b)
				crowd, spy := collisionCrowd(s, count), &collisionSpy{func(string, madang.GameObject, madang.GameObject) {}}
				for i, o := range crowd {
					if o.Add(spy); i%10 == 0 {
						collisionObject(s, "coin", o.Position().Add(vmath.Up), collisionZone)
					}
				}
				g.Frames(2)
				for frame := 0; b.Loop(); frame++ {
					for i, o := range crowd[:count*percent/100] {
						o.Translate(collisionStride(i, frame))
					}
					g.Frames(1)
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/object")
			})
		}
	}
}
