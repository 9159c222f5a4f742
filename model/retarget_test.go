package model_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/internal/corpus"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// scheme names the trunk from the hips to the head, and then an arm and a leg of three and four bones.
type scheme struct {
	trunk, limbs string
	sides        [2]string
}

var schemes = []scheme{
	{"m:Hips m:Spine m:Spine1 m:Spine2 m:Neck m:Head", "m:%sArm m:%sForeArm m:%sHand m:%sUpLeg m:%sLeg m:%sFoot m:%sToeBase", [2]string{"Left", "Right"}},
	{"pelvis spine_01 spine_02 spine_03 spine_04 spine_05 neck_01 neck_02 head", "upperarm_%s lowerarm_%s hand_%s thigh_%s calf_%s foot_%s ball_%s", [2]string{"l", "r"}},
	{"DEF-spine DEF-spine.001 DEF-spine.002 DEF-spine.003 DEF-spine.004 DEF-spine.005 DEF-spine.006",
		"DEF-upper_arm.%s DEF-forearm.%s DEF-hand.%s DEF-thigh.%s DEF-shin.%s DEF-foot.%s DEF-toe.%s", [2]string{"L", "R"}},
	{"Hip Waist Chest Head", "%sUpperArm %sForeArm %sHand %sThigh %sCalf %sFoot %sToe", [2]string{"L", "R"}},
	{"hips spine chest head", "%sarm %sforearm %shand %supleg %sleg %sfoot %stoe", [2]string{"left", "right"}},
	{"hips spine chest head", "upperarm.%s lowerarm.%s wrist.%s upperleg.%s lowerleg.%s foot.%s toes.%s", [2]string{"l", "r"}},
}

// person is a generated humanoid, with what the test knows of it.
type person struct {
	*model.Model
	hips, head int
	limbs      [4][]int // arm, leg, arm, leg
	leg, ankle float32
	facing     vmath.Quat
}

// newPerson draws proportions, an angle for the arms, bone axes, a unit and a heading. With loose, its legs hang from the armature.
func newPerson(s scheme, random *rand.Rand, loose bool) person {
	between := func(low, high float32) float32 { return vmath.Lerp(low, high, random.Float32()) }
	size, unit := between(0.4, 3), []float32{1, 0.01}[random.IntN(2)]
	thigh, shin, droop := size*between(0.35, 0.5), size*between(0.35, 0.5), between(0, 1)
	p := person{Model: &model.Model{Name: "person"}, leg: thigh + shin, ankle: size * between(0.06, 0.1)}
	p.facing = vmath.AxisAngle(vmath.Up, float32(random.IntN(4))*math.Pi/2)
	var world []vmath.Affine
	var skin model.Skin
	add := func(name string, parent int, at vmath.Vec3) int {
		axes := vmath.Euler(vmath.V3(between(0, 7), between(0, 7), between(0, 7)))
		own := vmath.Transform{Position: p.facing.Rotate(at), Rotation: axes, Scale: vmath.One.Scale(unit)}.Affine()
		if world = append(world, own); parent != model.None {
			skin.Joints, skin.InverseBind = append(skin.Joints, len(p.Nodes)), append(skin.InverseBind, own.Inverse())
			own = own.Mul(world[parent].Inverse())
		}
		p.Nodes = append(p.Nodes, model.Node{Name: name, Parent: parent, Local: own.Decompose(), Mesh: model.None, Skin: model.None})
		return len(p.Nodes) - 1
	}
	waist, trunk := p.leg+p.ankle, strings.Fields(s.trunk)
	p.hips, p.head = 1, add("Armature", model.None, vmath.Vec3{})
	for i, name := range trunk {
		p.head = add(name, p.head, vmath.V3(0, waist+0.7*size*float32(i)/float32(len(trunk)-1), 0))
	}
	add("eye", p.head, vmath.V3(0, waist+0.8*size, 0.1))
	arm, chest := size*between(0.2, 0.35), map[int]int{4: 3, 6: 4, 7: 4, 9: 6}[len(trunk)]
	for side, x := range []float32{-1, 1} {
		out, shoulder, hip := vmath.V3(x*vmath.Cos(droop), -vmath.Sin(droop), 0), vmath.V3(0.2*size*x, waist+size/2, 0), 0.1*size*x
		places := []vmath.Vec3{shoulder, shoulder.Add(out.Scale(arm)), shoulder.Add(out.Scale(1.9 * arm)),
			{X: hip, Y: waist}, {X: hip, Y: waist - thigh}, {X: hip, Y: p.ankle}, {X: hip, Z: 0.15 * p.leg}}
		parent := chest
		for i, name := range strings.Fields(s.limbs) {
			if i == 3 {
				parent = map[bool]int{false: p.hips, true: 0}[loose]
			}
			parent = add(fmt.Sprintf(name, s.sides[side]), parent, places[i])
			p.limbs[2*side+min(i/3, 1)] = append(p.limbs[2*side+min(i/3, 1)], parent)
		}
	}
	p.Skins = []model.Skin{skin}
	return p
}

// dance adds a clip that turns every bone at random, and keeps the left foot flat on the floor and the right one above it.
func (p person) dance(random *rand.Rand) {
	clip := model.Clip{Name: "Dance", Duration: 0.3}
	times := []float32{0, 0.1, 0.2, 0.3}
	for node := range p.Nodes {
		clip.Channels = append(clip.Channels, model.Channel{Node: node, Property: model.Rotation, Times: times})
	}
	hips := model.Channel{Node: p.hips, Property: model.Position, Times: times}
	for _, time := range times {
		pose, ankle := p.NewPose(), p.limbs[1][2]
		flat := pose.Rotation(ankle)
		for node := p.hips; node < len(p.Nodes); node++ {
			pose.Turn(node, vmath.AxisAngle(vmath.V3(random.Float32()-0.5, random.Float32()-0.5, random.Float32()-0.5), 0.3*random.Float32()))
		}
		pose.Turn(p.limbs[3][0], vmath.AxisAngle(p.facing.Rotate(vmath.Right), -1.9))
		pose.SetRotation(ankle, flat)
		step := p.facing.Rotate(vmath.V3(0, p.ankle-pose.World[ankle].Origin.Y, time*p.leg))
		pose.SetPosition(p.hips, pose.World[p.hips].Origin.Add(step))
		for node, local := range pose.Local {
			q := local.Rotation
			clip.Channels[node].Values = append(clip.Channels[node].Values, q.X, q.Y, q.Z, q.W)
		}
		at := pose.Local[p.hips].Position
		hips.Values = append(hips.Values, at.X, at.Y, at.Z)
	}
	clip.Channels = append(clip.Channels, hips)
	p.Clips = append(p.Clips, clip)
}

func poseAt(m *model.Model, clip int, time float32) *model.Pose {
	pose := m.NewPose()
	pose.Sample(clip, time)
	pose.Update()
	return pose
}

func degreesBetween(a, b vmath.Vec3) float32 {
	return vmath.Atan2(a.Cross(b).Len(), a.Dot(b)) / vmath.Radians(1)
}

// expectFollows compares the last clip of one person with the first of another.
func expectFollows(t rapid.TB, hero, source person) {
	t.Helper()
	if err := hero.Validate(); err != nil {
		t.Fatal(err)
	}
	turn, rests := source.facing.Inverse().Mul(hero.facing), [2]*model.Pose{hero.NewPose(), source.NewPose()}
	for _, time := range []float32{0, 0.1, 0.15, 0.3} {
		got, want := poseAt(hero.Model, len(hero.Clips)-1, time), poseAt(source.Model, 0, time)
		for limb, bones := range hero.limbs {
			for i := range 2 {
				a := got.World[bones[i+1]].Origin.Sub(got.World[bones[i]].Origin)
				b := want.World[source.limbs[limb][i+1]].Origin.Sub(want.World[source.limbs[limb][i]].Origin)
				if off := degreesBetween(a, turn.Rotate(b)); !(off < 1) {
					t.Fatalf("at %v s %s is %v° off", time, hero.Nodes[bones[i]].Name, off)
				}
			}
		}
		gaze := func(p person, rest, pose *model.Pose) vmath.Vec3 {
			return p.facing.Mul(rest.Rotation(p.head).Inverse()).Mul(pose.Rotation(p.head)).Rotate(vmath.Forward)
		}
		if off := degreesBetween(gaze(hero, rests[0], got), turn.Rotate(gaze(source, rests[1], want))); !(off < 2) {
			t.Fatalf("at %v s the head is %v° off", time, off)
		}
		if height := got.World[hero.limbs[1][2]].Origin.Y - hero.ankle; time != 0.15 && !(vmath.Abs(height) < 0.01*hero.leg) {
			t.Fatalf("at %v s the foot is %v above the floor", time, height)
		}
		waist := got.World[hero.limbs[1][0]].Origin.Lerp(got.World[hero.limbs[3][0]].Origin, 0.5)
		if ahead := hero.facing.Inverse().Rotate(waist).Z / hero.leg; !(vmath.Abs(ahead-time) < 0.01) {
			t.Fatalf("at %v s it has gone %v lengths of its leg", time, ahead)
		}
	}
}

func TestRetargetedClipFollowsItsSource(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 1))
		hero := newPerson(rapid.SampledFrom(schemes).Draw(t, "hero"), random, rapid.Bool().Draw(t, "loose legs"))
		source := newPerson(rapid.SampledFrom(schemes).Draw(t, "source"), random, false)
		if source.dance(random); rapid.Bool().Draw(t, "no skin") {
			source.Skins = nil
		}
		if err := hero.AddClips(source.Model); err != nil {
			t.Fatal(err)
		}
		expectFollows(t, hero, source)
	})
}

func TestBoneMapExplainsOtherNames(t *testing.T) {
	for _, obscure := range [][2]bool{{true, false}, {false, true}, {true, true}} {
		random := rand.New(rand.NewPCG(1, 2))
		hero, source := newPerson(schemes[len(schemes)-1], random, false), newPerson(schemes[len(schemes)-1], random, false)
		source.dance(random)
		bones := model.BoneMap{}
		for i, node := range slices.Clone(hero.Nodes) {
			if obscure[0] {
				hero.Nodes[i].Name = fmt.Sprint("h", i)
			}
			if obscure[1] {
				source.Nodes[i].Name = fmt.Sprint("s", i)
			}
			if bones[source.Nodes[i].Name] = hero.Nodes[i].Name; obscure[0] && obscure[1] && i > 0 && node.Name != "eye" {
				bones[source.Nodes[i].Name], bones[hero.Nodes[i].Name] = node.Name, node.Name
			}
		}
		wantError(t, hero.AddClips(source.Model), source.Nodes[3].Name, "bone map", "LeftUpperArm")
		hero.Bones = model.BoneMap{source.Nodes[1].Name: "Hpis"}
		wantError(t, hero.AddClips(source.Model), `"Hpis"`)
		hero.Bones = bones
		if err := hero.AddClips(source.Model); err != nil {
			t.Fatal(err)
		}
		expectFollows(t, hero, source)
	}
}

func TestClipsOfTheSameSkeletonKeepTheirKeysDespiteExtraBones(t *testing.T) {
	hero, source := figure.New(figure.Style{}), figure.New(figure.Style{Look: figure.Dokkaebi})
	source.Skins, source.Meshes, source.Nodes = nil, nil, slices.DeleteFunc(source.Nodes, func(n model.Node) bool { return n.Mesh != model.None })
	for i, local := range poseAt(source, 2, 0.1).Local { // as a clip's file may rest
		source.Nodes[i].Local = local
	}
	own := source.Clips[0].Channels
	source.Nodes = append(source.Nodes, model.Node{Name: "LeftEye", Parent: source.Node("Head"), Local: vmath.NoTransform, Mesh: model.None, Skin: model.None})
	source.Clips[0].Channels = append(own, model.Channel{Node: len(source.Nodes) - 1, Times: []float32{0}, Values: []float32{0, 0, 1}})
	if err := hero.AddClips(source); err != nil {
		t.Fatal(err)
	}
	same(t, "channels", hero.Clips[hero.Clip("Idle 2")].Channels, own)
	wantError(t, fmt.Errorf("%v", hero.Warnings), `["LeftEye"]`)
}

func TestEndlessClipIsRefused(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	hero, source := newPerson(schemes[0], random, false), newPerson(schemes[1], random, false)
	source.dance(random)
	source.Clips[0].Duration = 1e9
	wantError(t, hero.AddClips(source.Model), "too long")
}

// lowestOfBody leaves out what the hands hold.
func lowestOfBody(m *model.Model, pose *model.Pose) float32 {
	box := vmath.EmptyBox
	for node, point := range pose.Surface() {
		if name := m.Nodes[node].Name; !strings.Contains(name, "Sword") && !strings.Contains(name, "Shield") {
			box = box.Include(point)
		}
	}
	return box.Min.Y
}

func TestRetargetBetweenRealModels(t *testing.T) {
	type sample struct{ file, walk, limbs string }
	samples := []sample{
		{"Knight.glb", "Walking_A", "upperarm.l lowerarm.l wrist.l upperleg.r lowerleg.r foot.r"},
		{"RobotExpressive.glb", "Walking", "UpperArm.L LowerArm.L Palm2.L UpperLeg.R LowerLeg.R LowerLeg.R_end"},
		{"CesiumMan.glb", "", "Skeleton_arm_joint_L__4_ Skeleton_arm_joint_L__3_ Skeleton_arm_joint_L__2_ leg_joint_R_1 leg_joint_R_2 leg_joint_R_3"},
		{"", "Walk", "LeftArm LeftForearm LeftHand RightThigh RightShin RightFoot"},
	}
	models := map[sample]model.Model{}
	for _, r := range samples {
		m := figure.New(figure.Style{})
		if r.file != "" {
			m = must(model.Load(corpus.Path(t, "models/"+r.file)))
		}
		m.Clips = slices.Clip(m.Clips[m.Clip(r.walk):][:1])
		models[r] = *m
	}
	for _, from := range samples {
		for _, to := range samples {
			source, hero := models[from], models[to]
			if err := hero.AddClips(&source); err != nil {
				t.Fatal(err)
			}
			legs := [2]float32{must(hero.Humanoid()).LegLength(), must(source.Humanoid()).LegLength()}
			for i := range 6 {
				time := source.Clips[0].Duration * float32(i) / 6.3
				got, want := poseAt(&hero, 1, time), poseAt(&source, 0, time)
				along := func(m *model.Model, pose *model.Pose, r sample, bone int) vmath.Vec3 {
					names := strings.Fields(r.limbs)
					return pose.World[m.Node(names[bone+1])].Origin.Sub(pose.World[m.Node(names[bone])].Origin)
				}
				for _, bone := range []int{0, 1, 3, 4} {
					if off := degreesBetween(along(&hero, got, to, bone), along(&source, want, from, bone)); !(off < 10) {
						t.Errorf("%s on %s: bone %d is %v° off at %v s", from.file, to.file, bone, off, time)
					}
				}
				if gap := lowestOfBody(&hero, got)/legs[0] - lowestOfBody(&source, want)/legs[1]; !(vmath.Abs(gap) < 0.1) {
					t.Errorf("%s on %s: the feet are %v of a leg higher at %v s", from.file, to.file, gap, time)
				}
			}
		}
	}
}

func TestReachBringsTheEndToItsTarget(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 1))
		p := newPerson(schemes[0], random, false)
		pose, leg, ahead := p.NewPose(), p.limbs[1], p.facing.Rotate(vmath.Forward)
		hip, flat, share := pose.World[leg[0]].Origin, pose.Rotation(leg[2]), 0.3+random.Float32()
		way := vmath.V3(random.Float32()-0.5, -1, random.Float32()-0.5).Normalize()
		pose.Reach(leg[0], leg[1], leg[2], hip.Add(way.Scale(share*p.leg)), ahead)
		if miss := pose.World[leg[2]].Origin.Distance(hip.Add(way.Scale(min(share, 1) * p.leg))); !(miss < 1e-3*p.leg) {
			t.Fatalf("it misses by %v", miss)
		}
		knee := pose.World[leg[1]].Origin.Sub(hip)
		if knee.Sub(way.Scale(knee.Dot(way))).Dot(ahead) < -1e-3 || vmath.Abs(vmath.Vec4(flat).Dot(vmath.Vec4(pose.Rotation(leg[2])))) < 0.9999 {
			t.Fatal("the knee bends back, or the foot has turned")
		}
	})
}

// BenchmarkRetarget times the figure's seven clips going to another skeleton.
func BenchmarkRetarget(b *testing.B) {
	source, hero := figure.New(figure.Style{}), newPerson(schemes[1], rand.New(rand.NewPCG(1, 2)), false)
	for b.Loop() {
		hero.Clips = nil
		if err := hero.AddClips(source); err != nil {
			b.Fatal(err)
		}
	}
}
