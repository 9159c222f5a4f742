package nav_test

import (
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/nav"
	"github.com/madang-engine/madang/vmath"
)

func TestOneWhoConfrontsLeavesTheRanksAndComesBack(t *testing.T) {
	st := field(t, 80).bake()
	agents := st.army(9, 3, v3(0, 0, -10))
	st.March(agents, v3(0, 0, 10), nav.Formation{})
	st.run(2)
	a, foe := agents[4], v3(8, 0, -8)
	order := a.Walker().Order
	st.s.Parallel([]madang.GameObject{a.Object()}, func(int, *vmath.Transform) { a.Confront(foe, 1.5) })
	st.until(nav.Arrived, 30, agents[:4])
	st.expect(vmath.Abs(at(a).Distance(foe)-1.5) < 0.3 && a.Status() == nav.Idle, "it is %v at %v", a.Status(), at(a))

	stood, behind := at(a), v3(-30, 0, -30)
	a.Confront(behind, 100)
	st.run(2)
	facing := a.Object().Forward().Dot(behind.Sub(stood).Normalize())
	st.expect(at(a).Distance(stood) < 0.05 && facing > 0.98, "it went from %v to %v, and faces %v", stood, at(a), a.Object().Forward())

	a.Resume()
	st.until(nav.Arrived, 30, one(a))
	place := order.Point.Add(v3(order.Slot.X, 0, order.Slot.Y))
	st.expect(at(a).Distance(place) < 1.3, "it is at %v, and its place is %v", at(a), place)
}

func TestConfrontingStopsAtAWall(t *testing.T) {
	st := field(t, 20)
	st.wall(-10, 10)
	a := st.bake().agent(v3(0, 0, -3), nav.Walker{})
	a.Confront(v3(0, 0, 5), 0)
	st.run(5, st.lawful(one(a)))
	st.expect(at(a).Z > -1 && at(a).Z < 0, "it is at %v", at(a))
}

func TestMarchAllocatesNothingTheSecondTime(t *testing.T) {
	st := field(t, 80).bake()
	agents := st.army(100, 10, v3(0, 0, 0))
	count := testing.AllocsPerRun(3, func() { st.March(agents, v3(0, 0, 20), nav.Formation{}) })
	st.expect(count == 0, "%v allocations", count)
}

func TestRemoveTakesAnAgentOutWithoutAllocating(t *testing.T) {
	st := field(t, 80).bake()
	agents := st.army(40, 10, v3(0, 0, 0))
	gone := 0
	count := testing.AllocsPerRun(len(agents)-1, func() { st.Remove(agents[gone].Object()); gone++ })
	_, walks := madang.Get[nav.Agent](agents[0].Object())
	st.expect(count == 0 && !walks, "%v allocations, and it is still an agent: %v", count, walks)
}
