package madang_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/internal/corpus"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/motion"
	"github.com/madang-engine/madang/vmath"
)

// dancerGraph has blends and layers of each kind, and no states.
func dancerGraph() motion.Graph {
	return motion.Graph{
		Parameters: []string{"speed", "x", "y"},
		Blends: []motion.Blend{
			{Name: "Gait", X: "speed", Points: []motion.Point{{Clip: "Idle"}, {Clip: "Walk", X: figure.WalkSpeed}, {Clip: "Run", X: figure.RunSpeed}}},
			{Name: "Square", X: "x", Y: "y", Points: []motion.Point{
				{Clip: "Idle"}, {Clip: "Walk", X: 1, Offset: 0.5}, {Clip: "Dance", Y: 1}, {Clip: "Run", X: 1, Y: 1}, {Clip: "Hit", X: -1, Y: 0.5},
			}},
		},
		Layers: []motion.Layer{
			{Name: "Upper", Bones: map[string]float32{"Spine": 0.5, "Chest": 1, "LeftArm": 0}},
			{Name: "Flinch", Additive: true},
			{Name: "Lean", Additive: true, Reference: "Idle", Bones: map[string]float32{"Spine": 1}},
		},
	}
}

func withGraph(s *madang.Scene, data *model.Model, graph motion.Graph) *madang.Model {
	m := must(s.NewModel(data))
	check(m.SetGraph(graph))
	return m
}

// actAtRandom makes one call on an animator with dancerGraph.
func actAtRandom(a madang.ModelAnimator, random *rand.Rand) {
	clips := []string{"Gait", "Square", "Gait", "Walk", "Attack", "Die"}
	clip, fade := clips[random.IntN(len(clips))], float32(random.IntN(4))/2
	layer := a.Layer([]string{"", "Upper", "Flinch", "Lean"}[random.IntN(4)])
	switch random.IntN(10) {
	case 0, 1, 2:
		layer.Play(clip, fade)
	case 3:
		layer.PlayOnce(clip, fade)
	case 4:
		layer.Stop(fade)
	case 5:
		a.Layer("Upper").SetWeight(random.Float32())
	case 6:
		a.SetSpeed(random.Float32()*3 - 1)
	case 7:
		layer.Seek(random.Float32())
	default:
		a.Set("speed", 4*random.Float32())
		a.Set("x", 3*random.Float32()-1.5)
		a.Set("y", 2*random.Float32()-0.5)
	}
}

func shownPose(a madang.ModelAnimator) *model.Pose {
	pose := a.Model().Data().NewPose()
	a.Pose(pose.Local)
	pose.Update()
	return pose
}

func expectSamePose(t *testing.T, what string, got, want madang.ModelAnimator) {
	t.Helper()
	a, b := shownPose(got), shownPose(want)
	for n := range a.World {
		if apart := a.World[n].Point(vmath.One).Distance(b.World[n].Point(vmath.One)); !(apart < 2e-3) {
			t.Fatalf("%s: node %d is %v away", what, n, apart)
		}
	}
}

func TestGPUMatchesTheCPUForRandomActs(t *testing.T) {
	p, random := newPoseProbe(t, poseStart(t), figure.New(figure.Style{})), rand.New(rand.NewPCG(14, 0))
	check(p.Model().SetGraph(dancerGraph()))
	for step := range 25 {
		for range 4 {
			actAtRandom(p.ModelAnimator, random)
		}
		p.wait(random.Float32() / 2)
		if step%8 == 7 {
			pose, weights := shownPose(p.ModelAnimator), make([]float32, len(p.data.Nodes))
			for n := range weights {
				weights[n], pose.Local[n].Scale.Y = float32(random.IntN(3))/2, 1+float32(step/20)*random.Float32()/4
				pose.Local[n].Position.X += random.Float32() / 10
			}
			check(p.SetPose(pose.Local, weights))
		}
		p.expect(fmt.Sprint("step ", step), shownPose(p.ModelAnimator))
	}
}

// A tolerance of many pixels makes a large character as coarse as a far one.
func TestFarActorsStayNearTheirPose(t *testing.T) {
	p, random := newPoseProbe(t, poseStart(t), figure.New(figure.Style{})), rand.New(rand.NewPCG(15, 0))
	check(p.Model().SetGraph(dancerGraph()))
	for step := range 24 {
		for range 4 {
			actAtRandom(p.ModelAnimator, random)
		}
		tolerance := float32(int(20) << (step % 3))
		p.cameras[0].Tolerance, p.cameras[1].Tolerance, p.slack = tolerance, tolerance, tolerance
		p.wait(random.Float32() / 2)
		p.expect(fmt.Sprint("step ", step), shownPose(p.ModelAnimator))
	}
}

func TestBlendsMatchTheOracle(t *testing.T) {
	_, s := startGame(t)
	compared := 0
	for line := range bytes.Lines(must(os.ReadFile(corpus.Path(t, "poses.jsonl")))) {
		type moment struct {
			Clip         int
			Time, Weight float32
		}
		var want struct {
			Model string
			moment
			Blend    *moment
			Min, Max [3]float32
		}
		check(json.Unmarshal(line, &want))
		if want.Blend == nil || !slices.Contains([]string{"Fox.glb", "Knight.glb", "Wolf.glb", "CesiumMan.glb", "RiggedFigure.glb", "BoxAnimated.glb"}, filepath.Base(want.Model)) {
			continue
		}
		data, blend := must(model.Load(corpus.Path(t, want.Model))), motion.Blend{Name: "blend", X: "x"}
		pose := data.NewPose()
		skeleton := &model.Model{Nodes: slices.Clone(data.Nodes)} // which needs no levels of detail
		for n := range skeleton.Nodes {
			skeleton.Nodes[n].Mesh, skeleton.Nodes[n].Skin = model.None, model.None
		}
		for i, at := range []moment{want.moment, *want.Blend} {
			clip := data.Clips[at.Clip]
			clip.Name = fmt.Sprint(i)
			skeleton.Clips = append(skeleton.Clips, clip)
			blend.Points = append(blend.Points, motion.Point{Clip: clip.Name, X: float32(i), Offset: min(at.Time/clip.Duration, 1-1e-6)})
		}
		a := s.New("blended").Animate(withGraph(s, skeleton, motion.Graph{Parameters: []string{"x"}, Blends: []motion.Blend{blend}}))
		a.Set("x", want.Blend.Weight)
		a.Play("blend")
		a.Pose(pose.Local)
		pose.Update()
		// The oracle's sizes are in the file's own axes, of which one is mirrored here.
		size := vmath.V3(want.Max[0]-want.Min[0], want.Max[1]-want.Min[1], want.Max[2]-want.Min[2])
		expectWithin(t, want.Model, pose.Bounds().Size(), size, 2e-4*size.Len())
		expectWithin(t, want.Model, vmath.V3(0, pose.Bounds().Min.Y, 0), vmath.V3(0, want.Min[1], 0), 1e-4*size.Len())
		compared++
	}
	if compared < 6 {
		t.Errorf("only %d blends were compared", compared)
	}
}

// The poses to expect are mixed here by package model, morph weights included.
func TestBlendsAndLayersMixAsPosesDo(t *testing.T) {
	g := poseStart(t)
	for seed := range uint64(3) {
		inNewScene(t, g, fmt.Sprint("random tree ", seed), func(t *testing.T, _ *madang.Scene) {
			data := poseTree(rand.New(rand.NewPCG(seed, 0)))
			for i := range data.Clips {
				data.Clips[i].Name = fmt.Sprint(i)
			}
			p := newPoseProbe(t, g, data)
			check(p.Model().SetGraph(motion.Graph{
				Parameters: []string{"x"},
				Blends:     []motion.Blend{{Name: "blend", X: "x", Points: []motion.Point{{Clip: "2", X: 3, Offset: 0.25}, {Clip: "0", X: 1}}}},
				Layers:     []motion.Layer{{Name: "whole"}, {Name: "added", Additive: true}},
			}))
			p.Set("x", 1.6)
			p.Play("blend")
			p.Seek(0.4 * p.Duration())
			pose := p.at(0, 0.4*data.Clips[0].Duration)
			pose.Blend(p.at(2, 0.65*data.Clips[2].Duration), 0.3)
			p.expect("a blend", pose)

			whole := p.Layer("whole")
			whole.Play("3", 0)
			whole.Seek(1)
			whole.SetWeight(0.75)
			pose.Blend(p.at(3, 1), 0.75)
			p.expect("a layer", pose)

			// Added to its own first frame, a clip is itself.
			whole.Stop(0)
			p.Play("0")
			p.Layer("added").Play("0", 0)
			p.Layer("added").Seek(1.3)
			p.expect("an additive layer", p.at(0, 1.3))
		})
	}
	inNewScene(t, g, "more joints than a group has threads", func(t *testing.T, _ *madang.Scene) {
		p := newPoseProbe(t, g, poseChain(200, 4, vmath.Vec3{}))
		pose := p.at(0, 0.6*p.data.Clips[0].Duration)
		check(p.SetPose(pose.Local, nil))
		p.expect("its own pose", pose)
	})
}

func TestALayerKeepsToItsBones(t *testing.T) {
	_, s := startGame(t)
	data := figure.New(figure.Style{})
	a := s.New("dancer").Animate(withGraph(s, data, dancerGraph()))
	a.Play("Walk")
	a.Seek(0.3)
	a.Layer("Upper").Play("Attack", 0)
	a.Layer("Upper").Seek(0.4)
	walk, attack, got := data.NewPose(), data.NewPose(), shownPose(a)
	walk.Sample(data.Clip("Walk"), 0.3)
	attack.Sample(data.Clip("Attack"), 0.4)
	for bone, weight := range map[string]float32{"Hips": 0, "LeftShin": 0, "Spine": 0.5, "RightForearm": 1, "LeftForearm": 0} {
		n := data.Node(bone)
		expectNearMatrix(t, bone, got.Local[n].Affine(), walk.Local[n].Lerp(attack.Local[n], weight).Affine())
	}
}

// slides returns a model whose node "root" goes along Z at a steady speed, in a clip for each duration
// and speed. The node "top" is on it.
func slides(names string, durationsAndSpeeds ...float32) *model.Model {
	m := &model.Model{Name: "slides", Nodes: []model.Node{
		{Name: "root", Parent: model.None, Local: vmath.NoTransform, Mesh: model.None, Skin: model.None},
		{Name: "top", Local: vmath.NoTransform, Mesh: model.None, Skin: model.None},
	}}
	for i, name := range strings.Fields(names) {
		d, speed := durationsAndSpeeds[2*i], durationsAndSpeeds[2*i+1]
		m.Clips = append(m.Clips, model.Clip{Name: name, Duration: d, Channels: []model.Channel{{Times: []float32{0, d}, Values: []float32{0, 0, 0, 0, 0, d * speed}}}})
	}
	return m
}

func gaitSlides() (*model.Model, motion.Graph) {
	return slides("idle walk run swing", 3, 0, 1, 1.2, 0.6, 4, 0.5, 10), motion.Graph{
		Parameters: []string{"speed", "dead"},
		Blends:     []motion.Blend{{Name: "gait", X: "speed", Points: []motion.Point{{Clip: "idle"}, {Clip: "walk", X: 1.2}, {Clip: "run", X: 4}}}},
		Layers:     []motion.Layer{{Name: "upper", Bones: map[string]float32{"top": 1}}, {Name: "whole"}},
	}
}

func TestRootMotionGoesThroughBlendsAndLayers(t *testing.T) {
	g, s := startGame(t)
	data, graph := gaitSlides()
	check(data.ExtractRootMotion(model.RootMotion{Bone: "root"}))
	o := s.New("walker")
	a := o.Animate(withGraph(s, data, graph))
	o.Add(&madang.RootMotion{})
	a.Play("gait")
	g.Frames(1)
	expectSpeed := func(what string, want float32) {
		t.Helper()
		from := o.Position().Z
		for range 10 {
			check(g.Step(0.1))
		}
		if got := o.Position().Z - from; vmath.Abs(got-want) > 0.03*want+1e-4 {
			t.Errorf("%s goes at %v m/s, want %v", what, got, want)
		}
	}
	// The clips carry the object at the speed that the blend is set to, so feet that the game moves at it do not slide.
	for _, speed := range []float32{0, 0.6, 1.2, 2, 3.3} {
		a.Set("speed", speed)
		expectSpeed("the blend", speed)
	}
	a.Layer("upper").Play("swing", 0)
	expectSpeed("with a layer above the root, it", 3.3)
	a.Layer("whole").Play("swing", 0)
	a.Layer("whole").SetWeight(0.5)
	expectEqual(t, "the weight is a half", vmath.Abs(a.Layer("whole").Weight()-0.5) < 1e-4, true)
	expectSpeed("with half a layer on the root, it", (3.3+10)/2)
}

type eventLog struct{ Heard []string }

func (l *eventLog) OnAnimationEvent(_ madang.GameObject, event madang.AnimationEvent) {
	l.Heard = append(l.Heard, event.Name)
}

func (l *eventLog) take() string {
	defer func() { l.Heard = nil }()
	return strings.Join(l.Heard, " ")
}

func stepSeconds(g *madangtest.Game, seconds float64) {
	for range int(seconds*20 + 0.5) {
		check(g.Step(0.05))
	}
}

func TestEventsComeThroughBlendsAndLayers(t *testing.T) {
	g, s := startGame(t)
	m := withGraph(s, slides("idle walk run swing", 1, 0, 1, 1, 1, 1, 0.5, 1), func() motion.Graph { _, graph := gaitSlides(); return graph }())
	m.AddEvent("walk", 0.5, "step")
	m.AddEvent("run", 0.5, "stride")
	m.AddEvent("swing", 0.2, "hit")
	m.AddEvent("swing", 0.5, "end")
	o, log := s.New("fighter"), new(eventLog)
	a := o.Animate(m)
	o.Add(log)
	a.Play("gait")
	for i := range 40 {
		a.Set("speed", 1.3+float32(i)/100)
		stepSeconds(g, 0.05)
	}
	expectEqual(t, "what a blend sends", log.take(), "step step")
	a.Set("speed", 3.9)
	upper := a.Layer("upper")
	upper.PlayOnce("swing", 0.1)
	stepSeconds(g, 0.3)
	expectEqual(t, "the layer plays", upper.Playing("swing"), true)
	stepSeconds(g, 0.7)
	heard := strings.Fields(log.take())
	slices.Sort(heard)
	expectEqual(t, "what both send", strings.Join(heard, " "), "end hit stride")
	expectEqual(t, "the layer has let go by itself", fmt.Sprint(upper.Clip(), upper.Fading()), "-1 false")
}

func fighterGraph() (*model.Model, motion.Graph) {
	data, graph := gaitSlides()
	graph.States = []motion.State{
		{Name: "Move", Clip: "gait"}, {Name: "First", Clip: "swing", Once: true}, {Name: "Second", Clip: "run", Once: true}, {Name: "Dead", Clip: "idle", Once: true},
		{Name: "Rest", Layer: "upper"}, {Name: "Wave", Layer: "upper", Clip: "walk"},
	}
	graph.Transitions = []motion.Transition{
		{To: "Dead", When: "dead != 0"},
		{From: "Move", To: "First", Trigger: "attack", When: "speed < 3 && speed >= 0", Fade: 0.1},
		{From: "First", To: "Second", Trigger: "attack", AtEnd: true},
		{From: "First", To: "Move", AtEnd: true, Fade: 0.2},
		{From: "Second", To: "Move", AtEnd: true},
		{From: "Rest", To: "Wave", Trigger: "wave"},
		{From: "Wave", To: "Rest", AtEnd: true, When: "speed > 0"},
	}
	return data, graph
}

func TestStatesEndByThemselves(t *testing.T) {
	g, s := startGame(t)
	data, graph := fighterGraph()
	m := withGraph(s, data, graph)
	m.AddEvent("swing", 0.5, "end")
	m.AddEvent("run", 0, "begin")
	o, log := s.New("fighter"), new(eventLog)
	a := o.Animate(m)
	o.Add(log)
	expectState := func(want string) {
		t.Helper()
		expectEqual(t, "the state", a.State()+" "+a.Layer("upper").State(), want)
	}
	expectState("Move Rest")
	a.Trigger("attack")
	expectState("First Rest")
	stepSeconds(g, 0.45)
	check(g.Step(0.09))
	expectState("Move Rest")
	expectWithin(t, "the time since the attack ended", vmath.V3(a.Time(), 0, 0), vmath.V3(0.04, 0, 0), 1e-4)
	expectEqual(t, "the events", log.take(), "end")

	a.Trigger("attack")
	stepSeconds(g, 0.1)
	a.Trigger("attack") // which waits for the end
	expectState("First Rest")
	stepSeconds(g, 0.5)
	expectState("Second Rest")
	expectEqual(t, "the events", log.take(), "end begin")
	a.SetPaused(true)
	stepSeconds(g, 1)
	expectState("Second Rest")
	a.SetPaused(false)
	a.SetSpeed(2)
	stepSeconds(g, 0.3)
	expectState("Move Rest")

	a.SetSpeed(1)
	a.Trigger("wave")
	stepSeconds(g, 1.5)
	a.Set("speed", 1)
	expectState("Move Wave")
	stepSeconds(g, 0.55) // to the end of the second lap
	expectState("Move Rest")

	a.Set("dead", 1)
	a.Trigger("attack")
	expectState("Dead Rest")
	a.Set("dead", 0)
	a.Play("walk")
	expectState(" Rest")
	a.Enter("Move", 0)
	expectState("Move Rest")
}

func TestBadGraphsAreRefused(t *testing.T) {
	_, s := startGame(t)
	data, good := fighterGraph()
	m := withGraph(s, data, good)
	for words, spoil := range map[string]func(*motion.Graph){
		`no clip "hop"`:          func(g *motion.Graph) { g.Blends[0].Points[1].Clip = "hop" },
		"place of another":       func(g *motion.Graph) { g.Blends[0].Points[1].X = 0 },
		"no parameter for it":    func(g *motion.Graph) { g.Blends[0].Points[1].Y = 1 },
		"a clip has that name":   func(g *motion.Graph) { g.Blends[0].Name = "run" },
		`no node "arm"`:          func(g *motion.Graph) { g.Layers[0].Bones["arm"] = 1 },
		"from 0 to 1":            func(g *motion.Graph) { g.Layers[0].Bones["top"] = 2 },
		"name of its own":        func(g *motion.Graph) { g.States[1].Name = "Move" },
		"the most is 4":          func(g *motion.Graph) { g.Layers = make([]motion.Layer, 5) },
		"different layers":       func(g *motion.Graph) { g.Transitions[1].To = "Wave" },
		"not a comparison":       func(g *motion.Graph) { g.Transitions[0].When = "dead = 1" },
		`no parameter "health"`:  func(g *motion.Graph) { g.Transitions[0].When = "health < 1" },
		"When, Trigger or AtEnd": func(g *motion.Graph) { g.Transitions[0].When = "" },
	} {
		graph := m.Graph()
		spoil(&graph)
		expectError(t, m.SetGraph(graph), words)
	}
	a := s.New("fighter").Animate(m)
	expectEqual(t, "the state", a.State(), "Move")
	expectPanic(t, `no parameter "sped"; it has ["speed" "dead"]`, func() { a.Set("sped", 1) })
	expectPanic(t, `no trigger "jump"`, func() { a.Trigger("jump") })
	expectPanic(t, "has 2 nodes", func() { a.Pose(nil) })
}

func TestActsCloneAndSave(t *testing.T) {
	g, s := startGame(t)
	graph := dancerGraph()
	graph.States = []motion.State{{Name: "Move", Clip: "Gait"}, {Name: "Hit", Clip: "Hit", Once: true}}
	graph.Transitions = []motion.Transition{{To: "Hit", Trigger: "hit", Fade: 0.3}, {From: "Hit", To: "Move", AtEnd: true, Fade: 0.3}}
	m := withGraph(s, figure.New(figure.Style{}), graph)
	other, loaded := startGame(t)
	must(loaded.NewModel(figure.New(figure.Style{}))) // which gets its graph from the file
	for _, scene := range []*madang.Scene{s, loaded} {
		scene.Camera().Layers = 0
	}
	a, random := s.New("dancer").Animate(m), rand.New(rand.NewPCG(3, 0))
	path := filepath.Join(t.TempDir(), "dance.json")
	for round := range 30 {
		for range 3 {
			actAtRandom(a, random)
			check(g.Step(random.Float64() / 10))
		}
		switch a.SetPaused(round%7 == 6); round % 5 {
		case 1:
			a.Enter("Move", 0.5)
			a.Trigger("hit")
		case 2:
			check(a.SetPose(shownPose(a).Local, slices.Repeat([]float32{0.3}, len(m.Data().Nodes))))
		case 3:
			a.ClearPose()
		}
		check(s.Save(path))
		check(loaded.Load(path))
		check(other.Step(0))
		found, _ := loaded.Find("dancer")
		read, _ := madang.Get[madang.ModelAnimator](found)
		clone, _ := madang.Get[madang.ModelAnimator](a.Object().Clone())
		for range 3 {
			expectSamePose(t, fmt.Sprint("the clone, in round ", round), clone, a)
			expectSamePose(t, fmt.Sprint("the loaded one, in round ", round), read, a)
			expectEqual(t, "their states", clone.State()+read.State(), a.State()+a.State())
			check(g.Step(0.09))
			check(other.Step(0.09))
		}
		clone.Object().Destroy()
		g.Frames(1)
	}
}

func TestACrowdActsInsideParallel(t *testing.T) {
	g, s := startGame(t)
	data, graph := fighterGraph()
	graph.States, graph.Transitions = graph.States[4:], graph.Transitions[5:]
	m := withGraph(s, data, graph)
	s.Camera().Layers = 0
	objects, animators := make([]madang.GameObject, 2000), make([]madang.ModelAnimator, 2000)
	for i := range objects {
		objects[i] = s.New("fighter")
		animators[i] = objects[i].Animate(m)
	}
	frame, half := 0, len(objects)/2
	act := func(i int, _ *vmath.Transform) {
		a, turn := animators[i], i%half+frame
		switch a.Set("speed", float32(turn%9)/2); turn % 7 {
		case 0:
			a.CrossFade("gait", 0.2)
		case 1:
			a.Trigger("wave")
		case 2:
			a.Layer("whole").PlayOnce("swing", 0.1)
		}
	}
	step := func() {
		s.Parallel(objects[:half], act)
		for i := half; i < len(objects); i++ {
			act(i, nil)
		}
		frame++
		check(g.Step(0.1))
	}
	for range 30 {
		step()
	}
	for i := range half {
		expectNearMatrix(t, "the pose", animators[i].Bone("top"), animators[half+i].Bone("top"))
	}
	if count := testing.AllocsPerRun(5, func() { s.Parallel(objects, act); s.Parallel(objects, act) }); count > 0 {
		t.Errorf("acting allocates %v times", count)
	}
}
