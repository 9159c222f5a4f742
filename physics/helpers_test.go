package physics_test

import (
	"flag"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/collide"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/physics"
	"github.com/madang-engine/madang/vmath"
)

// TestMain makes the property tests quick, and the same in every run, unless their flags say otherwise.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "30"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}

const gravity = 9.81

var v3 = vmath.V3

// lab is a game with no camera, so that a frame is little more than a step.
type lab struct {
	*madangtest.Game
	t     testing.TB
	s     *madang.Scene
	world *physics.World
}

func newLab(t testing.TB) *lab {
	t.Helper()
	game := madangtest.Start(t, madang.Config{Width: 16, Height: 16}, func(s *madang.Scene) error {
		s.Camera().Object().Destroy()
		return nil
	})
	return &lab{game, t, game.Scene(), physics.In(game.Scene())}
}

// run takes so many seconds of frames at 60 a second, and draws only the last.
func (l *lab) run(seconds float64) { l.Skip(seconds) }

// clear destroys every object, so that one game can serve many cases.
func (l *lab) clear() {
	for layer := range madang.Layer(4) {
		for _, o := range l.s.Roots(nil, layer) {
			o.Destroy()
		}
	}
}

func box(x, y, z float32) madang.Collider {
	return madang.Collider{Shape: madang.BoxShape, Size: v3(x, y, z)}
}

func ball(radius float32) madang.Collider {
	return madang.Collider{Shape: madang.SphereShape, Radius: radius}
}

func capsule(radius, height float32) madang.Collider {
	return madang.Collider{Shape: madang.CapsuleShape, Radius: radius, Height: height}
}

var cube = box(1, 1, 1)

func (l *lab) geometry(name string, g collide.Geometry, err error) madang.Collider {
	l.t.Helper()
	if err != nil {
		l.t.Fatal(err)
	}
	l.s.SetGeometry(name, g)
	return madang.Collider{Shape: madang.GeometryShape, Geometry: name}
}

// prism is a hull with so many sides about Y.
func (l *lab) prism(name string, sides int, radius, height float32) madang.Collider {
	var points []vmath.Vec3
	for i := range sides {
		angle := vmath.Radians(360 * (float32(i) + 0.5) / float32(sides))
		x, z := radius*vmath.Cos(angle), radius*vmath.Sin(angle)
		points = append(points, v3(x, -height/2, z), v3(x, height/2, z))
	}
	hull, err := collide.NewHull(points, collide.MaxHullVertices)
	return l.geometry(name, hull, err)
}

// sheet is a mesh of 1 m cells that reaches so far from the origin.
func (l *lab) sheet(name string, reach int, height func(x, z float32) float32) madang.Collider {
	on := func(x, z int) vmath.Vec3 { return v3(float32(x), height(float32(x), float32(z)), float32(z)) }
	var corners []vmath.Vec3
	for x := -reach; x < reach; x++ {
		for z := -reach; z < reach; z++ {
			corners = append(corners, on(x, z), on(x, z+1), on(x+1, z+1), on(x, z), on(x+1, z+1), on(x+1, z))
		}
	}
	mesh, err := collide.NewMesh(corners, nil)
	return l.geometry(name, mesh, err)
}

func level(_, _ float32) float32 { return 0 }

// field is level ground of 1 m cells about the origin.
func (l *lab) field(name string, reach int) (madang.Collider, *collide.HeightField) {
	size := 2*reach + 1
	field, err := collide.NewHeightField(size, size, make([]float32, size*size))
	c := l.geometry(name, field, err)
	c.Center = v3(float32(-reach), 0, float32(-reach))
	return c, field
}

func (l *lab) static(c madang.Collider, at vmath.Vec3) madang.GameObject {
	o := l.s.New("static")
	o.SetPosition(at)
	o.SetCollider(c)
	return o
}

// floor has its top at 0.
func (l *lab) floor() madang.GameObject { return l.static(box(200, 1, 200), v3(0, -0.5, 0)) }

func (l *lab) body(c madang.Collider, at vmath.Vec3, b physics.Body) physics.Rigid {
	o := l.static(c, at)
	o.SetName("body")
	return physics.Add(o, b)
}

// eachStep calls a function before every step.
func (l *lab) eachStep(f func()) { l.s.New("stepper").Add(&stepper{f}) }

type stepper struct{ f func() }

func (s *stepper) FixedTick(madang.GameObject) { s.f() }

func (l *lab) expect(what string, got, want, tolerance float32) {
	l.t.Helper()
	if !(vmath.Abs(got-want) <= tolerance) {
		l.t.Errorf("%s is %v, want %v ± %v", what, got, want, tolerance)
	}
}

func (l *lab) expectVec(what string, got, want vmath.Vec3, tolerance float32) {
	l.t.Helper()
	if !(got.Distance(want) <= tolerance) {
		l.t.Errorf("%s is %v, want %v ± %v", what, got, want, tolerance)
	}
}

// ear records the calls that its object gets.
type ear struct {
	contacts []physics.Contact
	ended    []madang.GameObject
	slept    int
	broke    []*physics.Joint
}

func listen(o madang.GameObject) *ear {
	e := new(ear)
	o.Add(e)
	return e
}

func (e *ear) OnContact(_ madang.GameObject, c physics.Contact)   { e.contacts = append(e.contacts, c) }
func (e *ear) OnContactEnd(_, other madang.GameObject)            { e.ended = append(e.ended, other) }
func (e *ear) OnSleep(madang.GameObject)                          { e.slept++ }
func (e *ear) OnJointBreak(_ madang.GameObject, j *physics.Joint) { e.broke = append(e.broke, j) }
