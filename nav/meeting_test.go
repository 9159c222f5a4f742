package nav_test

import (
	"path/filepath"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/motion"
	"github.com/madang-engine/madang/nav"
	"github.com/madang-engine/madang/ragdoll"
)

// soldier is an agent with a gait blend, a layer that plays and a prop.
func (st *stage) soldier(c nav.Walker) (nav.Agent, madang.ModelAnimator) {
	data := figure.New(figure.Style{})
	for _, mesh := range data.Meshes { // so that it needs no levels of detail
		for i := range mesh.Primitives {
			mesh.Primitives[i].Indices = mesh.Primitives[i].Indices[:3]
		}
	}
	m, err := st.s.NewModel(data)
	st.must(err)
	st.must(m.SetGraph(motion.Graph{
		Parameters: []string{"speed"},
		Blends:     []motion.Blend{{Name: "Gait", X: "speed", Points: []motion.Point{{Clip: "Idle"}, {Clip: "Walk", X: figure.WalkSpeed}}}},
		Layers:     []motion.Layer{{Name: "Upper", Bones: map[string]float32{"Chest": 1}}},
		States:     []motion.State{{Name: "Move", Clip: "Gait"}},
	}))
	o := st.s.New("soldier")
	animator := o.Animate(m)
	animator.Layer("Upper").Play("Attack", 0.1)
	st.must(animator.Attach(st.s.New("torch"), "LeftHand"))
	o.Add(nav.Gait{Parameter: "speed"})
	return st.Add(o, c), animator
}

func (st *stage) saveAndLoad() nav.Agent {
	path := filepath.Join(st.t.TempDir(), "march.json")
	st.must(st.s.Save(path))
	st.must(st.s.Load(path))
	st.run(0.1)
	o, _ := st.s.Find("soldier")
	a, _ := madang.Get[nav.Agent](o)
	return a
}

func TestASoldierIsClonedAndSavedInMidMarch(t *testing.T) {
	st := field(t, 40).bake()
	a, _ := st.soldier(nav.Walker{})
	a.GoTo(v3(0, 0, 8))
	st.run(1)
	twin := a.Object().Clone()
	a.Object().Destroy()
	twin.SetName("soldier")
	st.run(1)
	a = st.saveAndLoad()
	st.run(1)
	animator, _ := madang.Get[madang.ModelAnimator](a.Object())
	torch := a.Object().Children(nil)[0]
	st.expect(animator.Parameter("speed") > 1.3 && animator.Layer("Upper").Playing("Attack"), "its gait is at %v", animator.Parameter("speed"))
	st.expect(torch.WorldPosition().Distance(animator.Bone("LeftHand").Origin) < 1e-3, "its torch is at %v", torch.WorldPosition())
	a.Object().SetActive(false)
	st.run(0.1)
	stood := at(a)
	st.run(1)
	st.expect(at(a) == stood, "while inactive it went from %v to %v", stood, at(a))
	a.Object().SetActive(true)
	st.until(nav.Arrived, 6, one(a))
}

func TestALoadedAgentIsNotPushedByTheOneThatItReplaces(t *testing.T) {
	st := field(t, 40).bake()
	for range 700 { // the first are steered first
		st.Add(st.s.New("reserve"), nav.Walker{Disabled: true})
	}
	for frames := range 8 { // at each phase of a step
		spare := st.Add(st.s.New("spare"), nav.Walker{Disabled: true})
		soldier := st.Add(st.s.New("soldier"), nav.Walker{})
		spare.Object().Destroy() // so that the loaded one has another number
		st.run(1 + float32(frames)/60)
		stood, loaded := at(soldier), st.saveAndLoad()
		st.run(0.5)
		st.expect(at(loaded).Distance(stood) < 1e-3, "it went from %v to %v", stood, at(loaded))
		loaded.Object().Destroy()
		st.run(0.4)
	}
}

func TestAFallenAgentLiesStillAndWalksOnWhenItRises(t *testing.T) {
	st := field(t, 40).bake()
	a, _ := st.soldier(nav.Walker{})
	a.GoTo(v3(0, 0, 12))
	st.run(1)
	fell := at(a)
	st.must(ragdoll.Fall(a.Object(), ragdoll.Options{}))
	st.run(0.5)
	st.expect(at(a) == fell && !st.Baking(), "in its fall it went from %v to %v; baking: %v", fell, at(a), st.Baking())
	a = st.saveAndLoad()
	st.run(4)
	_, minded := st.NearestAgent(fell, 20, madang.AllLayers)
	st.expect(at(a).Distance(fell) < 1.5 && !minded, "it fell at %v and lies at %v; minded: %v", fell, at(a), minded)
	ragdoll.Rise(a.Object(), 0.3)
	st.until(nav.Arrived, 12, one(a))
}

func TestAGaitLeavesAFixedAgentToTheGame(t *testing.T) {
	st := field(t, 10).bake()
	_, animator := st.soldier(nav.Walker{Fixed: true})
	animator.Set("speed", 2)
	st.run(0.5)
	st.expect(animator.Parameter("speed") == 2, "the game set a speed of 2, and it is %v", animator.Parameter("speed"))
}

func TestAnAgentGoesOnUnderAnotherParent(t *testing.T) {
	st := field(t, 40).bake()
	for _, standing := range []bool{false, true} {
		a, group, goal := st.agent(v3(0, 0, 0), nav.Walker{}), st.s.New("group"), v3(0, 0, 4)
		group.SetPosition(v3(5, 0, 0))
		if !standing {
			a.GoTo(goal)
		}
		st.run(1)
		st.must(a.Object().SetParent(group))
		st.run(1)
		a.GoTo(goal)
		st.until(nav.Arrived, 8, one(a))
		st.run(0.5)
		st.expect(at(a).Distance(goal) < 0.6, "it has arrived at %v, with its object at %v", a.Position(), at(a))
		a.Object().Destroy()
	}
}

func TestAFreshGameLoadsAgents(t *testing.T) {
	st, path := field(t, 10), filepath.Join(t.TempDir(), "march.json")
	st.agent(v3(0, 0, 0), nav.Walker{}).Object().Add(nav.Area{Size: v3(1, 1, 1), Cost: 2})
	st.must(st.s.Save(path))
	st.game.Close()
	fresh := madangtest.Start(t, madang.Config{Width: 64, Height: 64}, func(s *madang.Scene) error { return s.Restore(path) })
	o, _ := fresh.Scene().Find("agent")
	_, walks := madang.Get[nav.Agent](o)
	_, costs := madang.Get[nav.Area](o)
	st.expect(walks && costs, "it has only %v", o.Components(nil))
}
