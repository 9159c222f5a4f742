package nav_test

import (
	"slices"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/collide"
	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/nav"
	"github.com/madang-engine/madang/vmath"
)

var v3 = vmath.V3

// stage is a scene that draws nothing.
type stage struct {
	*nav.World
	t    testing.TB
	game *madangtest.Game
	s    *madang.Scene
}

func empty(t testing.TB) *stage {
	game := madangtest.Start(t, madang.Config{Width: 64, Height: 64}, func(*madang.Scene) error { return nil })
	game.Send(input.ResizeEvent(0, 0))
	return &stage{nav.Of(game.Scene()), t, game, game.Scene()}
}

// field is a stage with a square floor whose top is at 0.
func field(t testing.TB, width float32) *stage {
	st := empty(t)
	st.box(v3(0, -0.5, 0), v3(width, 1, width))
	return st
}

func (st *stage) box(center, size vmath.Vec3) madang.GameObject {
	o := st.s.New("box")
	o.SetPosition(center)
	o.SetCollider(madang.Collider{Shape: madang.BoxShape, Size: size})
	return o
}

// wall stands along X, at a Z of 0.
func (st *stage) wall(from, to float32) madang.GameObject {
	return st.box(v3((from+to)/2, 1.5, 0), v3(to-from, 3, 0.5))
}

func (st *stage) mesh(corners []vmath.Vec3) {
	mesh, err := collide.NewMesh(corners, nil)
	st.must(err)
	st.s.SetGeometry("level", mesh)
	st.s.New("level").SetCollider(madang.Collider{Shape: madang.GeometryShape, Geometry: "level"})
}

func (st *stage) must(err error) {
	if st.t.Helper(); err != nil {
		st.t.Fatal(err)
	}
}

func (st *stage) expect(holds bool, format string, arguments ...any) {
	if st.t.Helper(); !holds {
		st.t.Fatalf(format, arguments...)
	}
}

func (st *stage) bake() *stage {
	st.must(st.Bake(nav.Settings{}))
	return st
}

func (st *stage) agent(at vmath.Vec3, c nav.Walker) nav.Agent {
	o := st.s.New("agent")
	o.SetPosition(at)
	return st.Add(o, c)
}

// army stands in ranks around a point.
func (st *stage) army(count, files int, at vmath.Vec3) (agents []nav.Agent) {
	for i := range count {
		offset := v3(float32(i%files)-float32(files-1)/2, 0, float32(i/files)-float32((count-1)/files)/2)
		agents = append(agents, st.agent(at.Add(offset.Scale(1.1)), nav.Walker{}))
	}
	return agents
}

func send(agents []nav.Agent, to vmath.Vec3) {
	for _, a := range agents {
		a.GoTo(to)
	}
}

func at(a nav.Agent) vmath.Vec3 { return a.Object().WorldPosition() }

// run has frames of a tenth of a second, and calls each after every one.
func (st *stage) run(seconds float32, each ...func()) {
	for range int(seconds * 10) {
		st.must(st.game.Step(0.1))
		for _, f := range each {
			f()
		}
	}
}

// until runs until all the agents have a status, and returns how long that took.
func (st *stage) until(status nav.Status, seconds float32, agents []nav.Agent, each ...func()) (took float32) {
	st.t.Helper()
	for {
		late := slices.IndexFunc(agents, func(a nav.Agent) bool { return a.Status() != status })
		if late < 0 {
			return took
		}
		st.expect(took < seconds, "after %v s agent %d is %v at %v, and not %v", seconds, late, agents[late].Status(), at(agents[late]), status)
		st.run(0.1, each...)
		took += 0.1
	}
}

func one(a nav.Agent) []nav.Agent { return []nav.Agent{a} }

// closest returns the least distance between two agents.
func closest(agents []nav.Agent) float32 {
	least := float32(1e9)
	for i, a := range agents {
		for _, b := range agents[:i] {
			least = min(least, at(a).Distance(at(b)))
		}
	}
	return least
}

func positions(agents []nav.Agent) (all []vmath.Vec3) {
	for _, a := range agents {
		all = append(all, at(a))
	}
	return all
}

// lawful returns a check, by the colliders themselves, that agents stand on a floor and have passed through nothing.
func (st *stage) lawful(agents []nav.Agent) func() {
	before := positions(agents)
	return func() {
		for i, a := range agents {
			now := at(a)
			_, floored := st.s.Raycast(vmath.Ray{Origin: now.Add(v3(0, 0.3, 0)), Direction: v3(0, -1, 0)}, 0.7, madang.AllLayers)
			st.expect(floored, "agent %d is adrift at %v", i, now)
			if step := now.Sub(before[i]); step.Len() > 1e-4 {
				_, hit := st.s.Raycast(vmath.Ray{Origin: before[i].Add(v3(0, 0.6, 0)), Direction: step.Normalize()}, step.Len(), madang.AllLayers)
				st.expect(!hit, "agent %d went through something from %v to %v", i, before[i], now)
			}
			before[i] = now
		}
	}
}
