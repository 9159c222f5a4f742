package nav_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/motion"
	"github.com/madang-engine/madang/nav"
	"github.com/madang-engine/madang/vmath"
)

func TestAGaitFollowsItsAgent(t *testing.T) {
	st := field(t, 40).bake()
	dancer, err := st.s.NewModel(figure.New(figure.Style{}))
	st.must(err)
	st.must(dancer.SetGraph(motion.Graph{Parameters: []string{"speed"}}))
	o := st.s.New("walker")
	o.Animate(dancer)
	o.Add(nav.Gait{Parameter: "speed"})
	st.Add(o, nav.Walker{Speed: 2}).GoTo(v3(0, 0, 8))
	path := filepath.Join(t.TempDir(), "walk.json")
	st.must(st.s.Save(path))
	st.must(st.s.Load(path))
	for _, want := range []struct{ after, speed, slack float32 }{{2, 2, 0.05}, {5, 0, 0}} {
		st.game.Frames(int(60 * want.after))
		o, _ = st.s.Find("walker")
		animator, _ := madang.Get[madang.ModelAnimator](o)
		if got := animator.Parameter("speed"); vmath.Abs(got-want.speed) > want.slack {
			t.Errorf("after %v s more the gait is at %v m/s, want %v", want.after, got, want.speed)
		}
	}
	st.must(dancer.SetGraph(motion.Graph{}))
	if err := st.game.Step(0.1); err == nil || !strings.Contains(err.Error(), `"speed"`) {
		t.Errorf("without the parameter the error is %v", err)
	}
}

func TestGaitsThatTakeTurnsFollowTheirAgentsAndTheGame(t *testing.T) {
	st := field(t, 40).bake()
	dancer, err := st.s.NewModel(figure.New(figure.Style{}))
	st.must(err)
	st.must(dancer.SetGraph(motion.Graph{Parameters: []string{"speed"}}))
	for range 50_000 {
		st.s.New("bystander").Add(nav.Gait{Parameter: "speed"})
	}
	o := st.s.New("walker")
	animator := o.Animate(dancer)
	o.Add(nav.Gait{Parameter: "speed"})
	st.Add(o, nav.Walker{Speed: 2}).GoTo(v3(0, 0, 5))
	st.game.Frames(90)
	st.expect(vmath.Abs(animator.Parameter("speed")-2) < 0.1, "on the way the gait is at %v m/s", animator.Parameter("speed"))
	st.game.Frames(200)
	animator.Set("speed", 1)
	st.game.Frames(60)
	st.expect(animator.Parameter("speed") == 0, "at rest the gait is at %v m/s", animator.Parameter("speed"))
}

func TestAGaitInAHugeCrowdIsFinerNearACamera(t *testing.T) {
	st := field(t, 40).bake()
	dancer, err := st.s.NewModel(figure.New(figure.Style{}))
	st.must(err)
	st.must(dancer.SetGraph(motion.Graph{Parameters: []string{"speed"}}))
	for range 240_000 {
		st.s.New("bystander").Add(nav.Gait{Parameter: "speed"})
	}
	o := st.s.New("walker")
	animator, agent := o.Animate(dancer), st.Add(o, nav.Walker{Speed: 1})
	o.Add(nav.Gait{Parameter: "speed"})
	agent.GoTo(v3(0, 0, 15))
	camera := st.s.New("camera").AddCamera()
	for _, c := range []struct{ distance, fieldOfView, speed, slack float32 }{{20, 1, 1, 0.1}, {500, 1, 2, 0.5}, {500, 0.05, 1.7, 0.1}} {
		camera.Object().SetPosition(v3(c.distance, 0, 0))
		camera.FieldOfView = c.fieldOfView
		agent.SetSpeed(c.speed)
		st.run(2)
		st.expect(vmath.Abs(animator.Parameter("speed")-c.speed) <= c.slack, "%+v: the gait is at %v m/s", c, animator.Parameter("speed"))
	}
}
