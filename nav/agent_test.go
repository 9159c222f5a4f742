package nav_test

import (
	"encoding/binary"
	"hash/fnv"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/internal/race"
	"github.com/madang-engine/madang/nav"
	"github.com/madang-engine/madang/vmath"
)

// skirmish has crossing armies, a formation and a gate that closes, and returns a hash of where all end.
func skirmish(t *testing.T, cores int, frame float64) uint64 {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
	st := field(t, 90)
	st.wall(-45, -3)
	st.wall(3, 20)
	gate := st.wall(-3, 3)
	gate.SetActive(false)
	south, north := st.bake().army(700, 30, v3(0, 0, -16)), st.army(700, 30, v3(5, 0, 16))
	send(south, v3(0, 0, 30))
	st.March(north, v3(0, 0, -30), nav.Formation{})
	for half := range 2 {
		for range int(5/frame + 0.5) {
			st.must(st.game.Step(frame))
		}
		gate.SetActive(half == 0)
	}
	hash := fnv.New64()
	for _, a := range append(south, north...) {
		st.must(binary.Write(hash, binary.LittleEndian, a.Position()))
	}
	return hash.Sum64()
}

// The hash holds every system to the same bits. It changes whenever steering is changed on purpose.
func TestSameOnAnyMachine(t *testing.T) {
	const want = 0x62315bd46eb6ad93
	for cores, frame := range map[int]float64{1: 0.1, 2: 1.0 / 60, 7: 0.25} {
		if got := skirmish(t, cores, frame); got != want {
			t.Errorf("on %d cores, with frames of %.3f s, the hash is %#x", cores, frame, got)
		}
	}
}

func agentsOf(s *madang.Scene) (agents []nav.Agent) {
	for _, o := range s.Roots(nil, 0) {
		if a, found := madang.Get[nav.Agent](o); found {
			agents = append(agents, a)
		}
	}
	return agents
}

func TestSavedMarchGoesOn(t *testing.T) {
	first := field(t, 50)
	first.wall(-25, 5)
	first.s.New("swamp").Add(nav.Area{Size: vmath.One, Cost: 2})
	first.s.New("ladder").Add(nav.Link{To: v3(1, 0, 0)})
	goers, ranks, resting := first.bake().army(20, 5, v3(-8, 0, -8)), first.army(9, 3, v3(12, 0, -15)), first.army(9, 3, v3(-15, 0, -20))
	send(goers, v3(-8, 0, 12))
	send(resting, v3(-15, 0, -20))
	first.March(ranks, v3(15, 0, 15), nav.Formation{})
	first.agent(v3(20, 0, -20), nav.Walker{Speed: 2, Radius: 0.4, Priority: -1}).Follow(ranks[0].Object(), 4)
	first.run(8)
	path := filepath.Join(t.TempDir(), "march.json")
	first.must(first.s.Save(path))

	st := empty(t)
	st.must(st.s.Restore(path))
	agents := agentsOf(st.bake().s)
	st.expect(slices.Equal(positions(agents), positions(agentsOf(first.s))), "they load at %v", positions(agents))
	st.expect(agents[29].Status() == nav.Arrived && agents[38].Walker().Speed == 2, "one that had arrived is %v", agents[29].Status())
	st.until(nav.Arrived, 50, agents, st.lawful(agents))
	for i, goal := range map[int]vmath.Vec3{0: v3(-8, 0, 12), 20: v3(15, 0, 15), 29: v3(-15, 0, -20), 38: v3(15, 0, 15)} {
		st.expect(at(agents[i]).Distance(goal) < 7, "agent %d ends at %v", i, at(agents[i]))
	}
}

func TestAgentFollowsItsObject(t *testing.T) {
	st := field(t, 40).bake()
	a := st.agent(v3(0, 3, 0), nav.Walker{})
	o := a.Object()
	st.run(0.4)
	st.expect(at(a).Y == 0, "dropped from above it is at %v", at(a))
	o.LookAt(v3(5, 0, 0))
	st.run(0.4)
	st.expect(o.Forward().X > 0.999, "it has turned back to %v", o.Forward())

	goal := v3(0, 0, 15)
	a.GoTo(goal)
	st.run(1)
	o.SetPosition(v3(10, 0, 0))
	st.run(0.1)
	st.expect(at(a).Distance(v3(10, 0, 0)) < 0.2, "set down elsewhere it is at %v", at(a))
	for _, enable := range []func(bool){o.SetActive, a.SetEnabled} {
		enable(false)
		before := at(a)
		st.run(1)
		st.expect(at(a) == before, "switched off it moves")
		enable(true)
		st.run(1)
		st.expect(at(a).Distance(before) > 0.5, "switched on it stands")
	}
	cart := st.s.New("cart")
	cart.SetTransform(vmath.Transform{Position: v3(3, 1, 2), Rotation: vmath.AxisAngle(vmath.Up, 1), Scale: v3(2, 2, 2)})
	st.must(o.SetParentInPlace(cart))
	twin, _ := madang.Get[nav.Agent](o.Clone())
	st.until(nav.Arrived, 20, []nav.Agent{a, twin})
	st.expect(at(a).Distance(goal) < 1.3 && at(twin).Distance(goal) < 1.3, "under a parent they end at %v and %v", at(a), at(twin))

	o.Remove(a)
	twin.Object().Destroy()
	st.run(0.3)
	defer func() { st.expect(recover() != nil, "an agent outlasts its component") }()
	a.Stop()
}

func TestNeighborsAgreeWithBruteForce(t *testing.T) {
	st := field(t, 120).bake()
	dice := rand.New(rand.NewPCG(3, 4))
	var agents []nav.Agent
	var objects []madang.GameObject
	for i := range 500 {
		a := st.agent(v3(dice.Float32()*110-55, 0, dice.Float32()*110-55), nav.Walker{Fixed: true})
		a.Object().SetLayer(madang.Layer(min(i%20, 2)))
		agents, objects = append(agents, a), append(objects, a.Object())
	}
	st.run(0.2)
	for _, distance := range []float32{4, 15, 1e30} {
		nearest := make([]nav.Agent, len(agents))
		st.s.Parallel(objects, func(i int, _ *vmath.Transform) {
			if enemy, found := agents[i].Nearest(distance, madang.Layer(1).Mask()); found {
				nearest[i] = enemy
				agents[i].Follow(enemy.Object(), 1)
			}
		})
		for i, a := range agents {
			var want nav.Agent
			least, count := distance, 0
			for _, b := range agents {
				if d := at(a).Distance(at(b)); d <= distance && b.Object().Layer() == 1 {
					if count++; b != a && d < least {
						want, least = b, d
					}
				}
			}
			within := st.Within(nil, at(a), distance, madang.Layer(1).Mask())
			st.expect(nearest[i] == want && len(within) == count, "within %v of agent %d are %d, not %d, or the nearest is wrong", distance, i, len(within), count)
		}
	}
}

func TestSelectionAndGizmos(t *testing.T) {
	st := field(t, 30)
	st.wall(-15, 5)
	agents := st.bake().army(100, 10, v3(0, 0, -7))
	send(agents, v3(0, 0, 8))
	st.run(1)
	st.game.Send(input.ResizeEvent(200, 200))
	camera := st.s.Camera()
	camera.Clear, camera.Background, camera.Height = madang.ClearToColor, vmath.RGB(0, 0, 0), 30
	camera.LookAt(v3(3, 25, -15), v3(0, 0, 0))
	st.Show = nav.ShowGround | nav.ShowPaths | nav.ShowVelocities
	for _, camera.Orthographic = range []bool{false, true} {
		st.run(0.1)
		selected := st.Select(nil, camera, vmath.V2(110, 110), vmath.V2(70, 135), madang.AllLayers)
		for i, a := range agents {
			p, _ := camera.ToScreen(at(a).Add(v3(0, 0.9, 0)))
			st.expect(slices.Contains(selected, a) == (p.X > 70 && p.X < 110 && p.Y > 110 && p.Y < 135), "agent %d at pixel %v is misjudged", i, p)
		}
		st.expect(len(selected) > 5, "only %d are selected", len(selected))
	}
	var cyan, yellow, white int
	for pixel := range slices.Chunk(st.game.Picture().Pix, 4) {
		switch [3]bool{pixel[0] > 128, pixel[1] > 128, pixel[2] > 128} {
		case [3]bool{false, true, true}:
			cyan++
		case [3]bool{true, true, false}:
			yellow++
		case [3]bool{true, true, true}:
			white++
		}
	}
	st.expect(min(cyan, yellow, white) > 50, "the gizmos have %d cyan, %d yellow and %d white pixels", cyan, yellow, white)
}

func TestSteadyFrameAllocatesNothing(t *testing.T) {
	st := field(t, 120)
	st.wall(-60, 10)
	send(st.bake().army(1000, 40, v3(-20, 0, -30)), v3(-40, 0, 50))
	st.run(12)
	if count := testing.AllocsPerRun(30, func() { st.must(st.game.Step(0.1)) }); count > 0 && !race.Enabled() {
		t.Errorf("a step allocates %v times", count)
	}
}

func BenchmarkMarch(b *testing.B) {
	st := field(b, 400)
	st.bake()
	for i := range 25 {
		x, z := float32(i%5-2)*40, float32(i/5-2)*40
		send(st.army(400, 20, v3(x, 0, z)), v3(-2*z, 0, 2*x))
	}
	for b.Loop() {
		st.must(st.game.Step(1.0 / 60))
	}
}
