package madang_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// armatureScales are those of an armature and of the hand under it.
var armatureScales = map[string][2]vmath.Vec3{
	"metres":      {vmath.One, vmath.One},
	"centimetres": {vmath.One.Scale(0.01), vmath.One},
	"hundreds":    {vmath.One.Scale(100), vmath.One.Scale(0.5)},
	"mirrored":    {vmath.V3(0.01, 0.01, -0.01), vmath.One},
	"upturned":    {vmath.V3(-2, -2, 2), vmath.One},
	"uneven":      {vmath.V3(0.01, 0.03, 0.02), vmath.One},
	"long hand":   {vmath.One.Scale(0.01), vmath.V3(1, 3, 1)},
}

// armatureModel returns signModel under an armature, with a Hand that "Wave" turns and "Grow" makes three times as large.
func armatureModel(name string) *model.Model {
	m, scales := signModel(0xff0000), armatureScales[name]
	armature, hand := scales[0], scales[1]
	node := func(name string, parent int, local vmath.Transform) model.Node {
		return model.Node{Name: name, Parent: parent, Mesh: model.None, Skin: model.None, Local: local}
	}
	m.Name, m.Nodes = name, append(m.Nodes,
		node("Armature", model.None, vmath.Transform{Rotation: vmath.AxisAngle(vmath.Forward, 0.3), Scale: armature}),
		node("Hand", 2, vmath.Transform{Position: vmath.V3(1/armature.X, 0, 0), Rotation: vmath.AxisAngle(vmath.Forward, 0.5), Scale: hand}))
	from, to := m.Nodes[3].Local.Rotation, vmath.Euler(vmath.V3(0.4, 0.2, 1.5))
	m.Clips = []model.Clip{
		{Name: "Wave", Duration: 1, Channels: []model.Channel{{Node: 3, Property: model.Rotation, Times: []float32{0, 1},
			Values: []float32{from.X, from.Y, from.Z, from.W, to.X, to.Y, to.Z, to.W}}}},
		{Name: "Grow", Duration: 1, Channels: []model.Channel{{Node: 3, Property: model.Scale, Times: []float32{0, 1},
			Values: []float32{hand.X, hand.Y, hand.Z, 3 * hand.X, 3 * hand.Y, 3 * hand.Z}}}},
	}
	return m
}

// handMatrix returns the hand's matrix in its model, with all of its scale.
func handMatrix(data *model.Model, clip int, seconds float32) vmath.Affine {
	pose := data.NewPose()
	pose.Sample(clip, seconds)
	pose.Update()
	return pose.World[3]
}

func TestPropHasItsBearersScale(t *testing.T) {
	g, s := startGame(t)
	for name := range armatureScales {
		data := armatureModel(name)
		a, prop := s.New("bearer").Animate(must(s.NewModel(data))), s.New("prop")
		a.Object().SetScale(vmath.One.Scale(2))
		check(a.Attach(prop, "Hand"))
		for clip, size := range []float32{2, 4} {
			a.Start(clip, madang.Playback{})
			a.Seek(0.5)
			check(g.Step(0))
			what, got := name+" in "+data.Clips[clip].Name, prop.World()
			hand := handMatrix(data, clip, 0.5).Mul(a.Object().World())
			expectNear(t, what+": the scale", got.Decompose().Scale, vmath.One.Scale(size))
			expectNear(t, what+": the shear", vmath.V3(got.X.Dot(got.Y), got.Y.Dot(got.Z), got.Z.Dot(got.X)), vmath.Vec3{})
			expectNear(t, what+": the place", got.Origin, hand.Origin)
			expectNear(t, what+": the direction", prop.Forward(), hand.Z.Normalize())
			expectNearMatrix(t, what+": the bone", a.Bone("Hand"), got)
		}
	}

	data := armatureModel("centimetres")
	data.Nodes[3].Local.Scale = vmath.Vec3{}
	a := s.New("conjurer").Animate(must(s.NewModel(data)))
	expectNear(t, "a bone that starts hidden", a.Bone("Hand").Scale(), vmath.Vec3{})
	a.Play("Grow")
	expectNear(t, "a bone that a clip shows", a.Bone("Hand").Scale(), vmath.One)
}

func TestVersion1PropsStayWhereTheyWere(t *testing.T) {
	g, s, dir := saveStart(t)
	local := vmath.Transform{Position: vmath.V3(10, 20, 30), Rotation: vmath.Euler(vmath.V3(0.1, 0.2, 0.3)), Scale: vmath.V3(100, 50, 25)}
	for name := range armatureScales {
		data := armatureModel(name)
		must(s.NewModel(data))
		scene := fmt.Sprintf(`{"format": "madang scene", "version": 1, "objects": [
			{"id": 1, "name": "bearer", "position": [0, 1, 0], "renderer": {"model": "made:%s", "animator": {"clip": "Wave"}}},
			{"name": "prop", "parent": 1, "bone": "Hand", "position": [10, 20, 30], "euler": [0.1, 0.2, 0.3], "scale": [100, 50, 25]}]}`, name)
		dir.write("scene.json", scene)
		dir.write(name+".json", strings.Replace(scene, "madang scene", "madang prefab", 1))
		expectAsBefore := func(what string, bearer madang.GameObject) {
			a, _ := madang.Get[madang.ModelAnimator](bearer)
			for _, seconds := range []float32{0, 0.5} {
				a.Seek(seconds)
				expectNearMatrix(t, name+" "+what, bearer.Children(nil)[0].World(), local.Affine().Mul(handMatrix(data, 0, seconds)).Mul(bearer.World()))
			}
		}
		expectAsBefore("in a prefab", must(s.LoadPrefab(name+".json")).Spawn())
		check(s.Load("scene.json"))
		expectAsBefore("in a scene", saveFind(s, "bearer"))
		check(s.Save(dir.path("again.json")))
		check(s.Load("again.json"))
		expectAsBefore("saved again", saveFind(s, "bearer"))
		expectAsBefore("cloned", saveFind(s, "bearer").Clone())
		if name == "centimetres" {
			expectNear(t, "the position in metres", saveFind(s, "prop").Position(), vmath.V3(0.1, 0.2, 0.3))
		}
	}
	g.Frames(1)
}
