package nav_test

import (
	"math"
	"testing"

	"github.com/madang-engine/madang/nav"
	"github.com/madang-engine/madang/vmath"
)

func TestTwoPassHeadOn(t *testing.T) {
	for name, width := range map[string]float32{"in the open": 20, "in an alley": 1.6, "in a slit": 0.95} {
		t.Run(name, func(t *testing.T) {
			st := empty(t)
			st.box(v3(0, -0.5, 0), v3(width, 1, 20))
			st.bake()
			pair := []nav.Agent{st.agent(v3(0, 0, -5), nav.Walker{}), st.agent(v3(0, 0, 5), nav.Walker{})}
			pair[0].GoTo(v3(0, 0, 5))
			pair[1].GoTo(v3(0, 0, -5))
			took := st.until(nav.Arrived, 25, pair, st.lawful(pair), func() {
				st.expect(width < 1 || closest(pair) > 0.5, "they are %v apart", closest(pair))
			})
			st.expect(at(pair[0]).Z > 4.8 && at(pair[1]).Z < -4.8 && (width < 1 || took < 9.5), "after %v s they are at %v", took, positions(pair))
		})
	}
}

func TestArmiesChangePlacesAndSettle(t *testing.T) {
	st := field(t, 60).bake()
	south, north := st.army(100, 10, v3(0, 0, -14)), st.army(100, 10, v3(0, 0, 14))
	send(south, v3(0, 0, 14))
	send(north, v3(0, 0, -14))
	all := append(south, north...)
	st.until(nav.Arrived, 70, all)
	st.run(8)
	before := positions(all)
	st.run(3)
	for i, a := range all {
		st.expect(at(a).Distance(before[i]) < 0.05, "agent %d has crept from %v to %v", i, before[i], at(a))
		st.expect(at(a).Distance(a.Walker().Order.Point) < 7, "agent %d has settled at %v", i, at(a))
	}
	st.expect(closest(all) > 0.55, "two stand %v apart", closest(all))
}

func TestSecondGateTakesTheOverflow(t *testing.T) {
	st := field(t, 70)
	st.wall(-35, -1)
	st.wall(1, 20)
	st.wall(22, 35)
	agents := st.bake().army(300, 15, v3(0, 0, -15))
	send(agents, v3(0, 0, 20))
	second := map[nav.Agent]bool{}
	st.until(nav.Arrived, 150, agents, func() {
		for _, a := range agents {
			if p := at(a); vmath.Abs(p.Z) < 0.3 && p.X > 10 {
				second[a] = true
			}
		}
	})
	t.Log(len(second))
	st.expect(len(second) > 40 && len(second) < 170, "%d of 300 took the far gate", len(second))
}

func TestCornerIsTakenAbreast(t *testing.T) {
	st := field(t, 80)
	st.box(v3(-20, 2, 0), v3(40, 4, 6))
	agents := st.bake().army(200, 14, v3(-10, 0, -20))
	send(agents, v3(-20, 0, 25))
	var widest float32
	took := st.until(nav.Arrived, 120, agents, func() {
		for _, a := range agents {
			if p := at(a); vmath.Abs(p.Z) < 1 {
				widest = max(widest, p.X)
			}
		}
	})
	st.expect(widest > 4, "the column is %v m wide, and takes %v s", widest, took)
}

func TestSettlingFillsAnAlley(t *testing.T) {
	st := empty(t)
	st.box(v3(0, -0.5, 0), v3(2.4, 1, 80))
	agents := st.bake().army(60, 2, v3(0, 0, -10))
	send(agents, v3(0, 0, 39))
	st.until(nav.Arrived, 90, agents)
	st.run(3)
	st.expect(closest(agents) > 0.45, "two stand %v apart", closest(agents))
}

func TestIdleOnesMakeWay(t *testing.T) {
	st := field(t, 30).bake()
	var idle []nav.Agent
	for i := range 120 {
		idle = append(idle, st.agent(v3(float32(i%40)*0.7-13.65, 0, float32(i/40)*0.7), nav.Walker{}))
	}
	a := st.agent(v3(0.35, 0, -5), nav.Walker{})
	a.GoTo(v3(0.35, 0, 6))
	st.until(nav.Arrived, 16, one(a), func() { st.expect(closest(append(idle, a)) > 0.45, "it barges into somebody at %v", at(a)) })
}

func TestPriorityKeepsItsCourse(t *testing.T) {
	st := field(t, 30).bake()
	king, page := st.agent(v3(0, 0, -5), nav.Walker{Priority: 1, Radius: 0.6}), st.agent(v3(0, 0, 5), nav.Walker{})
	king.GoTo(v3(0, 0, 5))
	page.GoTo(v3(0, 0, -5))
	var kings, pages float32
	st.until(nav.Arrived, 12, []nav.Agent{king, page}, func() {
		kings, pages = max(kings, vmath.Abs(at(king).X)), max(pages, vmath.Abs(at(page).X))
		st.expect(at(king).Distance(at(page)) > 0.75, "they meet at %v", at(king))
	})
	st.expect(pages > 2*kings, "the king swerves by %v and the page by %v", kings, pages)
}

func TestHeapSpreadsOut(t *testing.T) {
	st := field(t, 40).bake()
	var agents []nav.Agent
	for range 200 {
		agents = append(agents, st.agent(v3(1, 0, 1), nav.Walker{}))
	}
	st.run(15)
	st.expect(closest(agents) > 0.5, "two stand %v apart", closest(agents))
}

func TestStoreysIgnoreEachOther(t *testing.T) {
	st := field(t, 20)
	st.box(v3(0, 2.1, 0), v3(20, 0.2, 20))
	st.bake()
	above, below := st.agent(v3(0, 2.2, 0), nav.Walker{}), st.agent(v3(0, 0, -4), nav.Walker{})
	below.GoTo(v3(0, 0, 4))
	st.until(nav.Arrived, 8, one(below), func() {
		st.expect(at(below).X == 0 && at(above).Distance(v3(0, 2.2, 0)) < 1e-4, "they are at %v and %v", at(below), at(above))
	})
}

func TestNoPushGoesThroughAWallOrOffALedge(t *testing.T) {
	st := field(t, 14)
	st.wall(-9, 9).SetEuler(v3(0, 0.4, 0))
	agents := st.bake().army(30, 10, v3(0, 0, -4.6))
	turn := float32(0)
	st.run(15, st.lawful(agents), func() {
		turn += 0.1
		for i, a := range agents {
			a.Push(v3(vmath.Sin(turn), 0, vmath.Cos(turn)).Scale(float32(i * i)))
		}
	})
	st.expect(at(agents[29]).Distance(v3(4.95, 0, -3.5)) > 1, "a push does nothing")
}

func TestWideAgentKeepsOffWalls(t *testing.T) {
	st := field(t, 30)
	st.wall(-15, 0)
	a := st.bake().agent(v3(-6, 0, -3), nav.Walker{Radius: 1})
	a.GoTo(v3(-6, 0, 3))
	st.until(nav.Arrived, 30, one(a), func() {
		off := v3(max(at(a).X, 0), 0, max(vmath.Abs(at(a).Z)-0.25, 0)).Len()
		st.expect(off > 0.85, "it is %v from the wall at %v", off, at(a))
	})
}

func TestFormationBreaksAtAGateAndFormsAgain(t *testing.T) {
	st := field(t, 70)
	st.wall(-35, -1.5)
	st.wall(1.5, 35)
	agents := st.bake().army(48, 6, v3(0, 0, -28))
	agents[0].SetSpeed(1.2)
	st.March(agents, v3(0, 0, 25), nav.Formation{Files: 8, Spacing: 1.5})
	st.run(14)
	bounds := vmath.EmptyBox
	for _, p := range positions(agents) {
		bounds = bounds.Include(p)
	}
	st.expect(bounds.Size().Distance(v3(10.5, 0, 7.5)) < 1, "on the march it measures %v", bounds.Size())
	st.until(nav.Arrived, 80, agents, st.lawful(agents))
	st.run(3)
	for i, a := range agents {
		slot := a.Walker().Order.Slot
		st.expect(at(a).Distance(v3(slot.X, 0, 25+slot.Y)) < 0.35 && a.Object().Forward().Z > 0.95, "agent %d is at %v, for the slot %v", i, at(a), slot)
	}
}

func TestFollowing(t *testing.T) {
	st := field(t, 50)
	st.wall(-25, 10)
	pack := st.bake().army(12, 4, v3(0, 0, -8))
	prey := st.s.New("prey")
	prey.SetPosition(v3(0, 0, 5))
	for _, a := range pack {
		a.Follow(prey, 2)
	}
	near := func() {
		t.Helper()
		st.until(nav.Arrived, 45, pack)
		for i, a := range pack {
			off := at(a).Distance(prey.Position())
			st.expect(off > 1.2 && off < 5, "agent %d waits %v away", i, off)
		}
	}
	near()
	st.run(14, func() { prey.Translate(v3(-0.12, 0, 0.1)) })
	near()
	prey.Destroy()
	st.until(nav.Idle, 0.5, pack)
}

func TestMotionIsSmoothAtAnyFrameRate(t *testing.T) {
	for _, rate := range []float64{24, 60, 144} {
		st := field(t, 30).bake()
		a := st.agent(v3(0, 0, 0), nav.Walker{Speed: 2})
		a.GoTo(v3(-10, 0, 0))
		st.run(2)
		for range int(rate) {
			before := at(a)
			st.must(st.game.Step(1 / rate))
			speed := float64(before.Distance(at(a))) * rate
			st.expect(math.Abs(speed-2) < 0.05, "at %v frames a second it goes at %v", rate, speed)
		}
		st.expect(a.Velocity().Distance(v3(-2, 0, 0)) < 0.02 && a.Object().Forward().X < -0.99, "it reports %v and faces %v", a.Velocity(), a.Object().Forward())
	}
}
