package ik_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/ik"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/vmath"
)

type stage struct {
	*madangtest.Game
	testing.TB
	model      *madang.Model
	hero, twin madang.ModelAnimator // the twin plays the same clip in the same place, and is left alone
}

func newStage(t testing.TB, clip string) *stage {
	st, data := &stage{TB: t}, figure.New(figure.Style{})
	for _, mesh := range data.Meshes { // without its triangles it needs no levels of detail
		mesh.Primitives[0].Indices = mesh.Primitives[0].Indices[:3]
	}
	st.Game = madangtest.Start(t, madang.Config{Width: 32, Height: 32}, func(s *madang.Scene) (err error) {
		if st.model, err = s.NewModel(data); err == nil {
			st.hero, st.twin = s.New("hero").Animate(st.model), s.New("twin").Animate(st.model)
			st.hero.Play(clip)
			st.twin.Play(clip)
			s.Camera().Object().SetPosition(vmath.V3(0, 500, 0))
		}
		return err
	})
	return st
}

func (st *stage) near(what string, got, want vmath.Vec3, within float32) {
	st.Helper()
	if !(got.Distance(want) <= within) {
		st.Errorf("%s is %v, want %v", what, got, want)
	}
}

func (st *stage) block(at, size vmath.Vec3, rotation vmath.Quat) {
	o := st.Scene().New("block")
	o.SetTransform(vmath.Transform{Position: at, Rotation: rotation, Scale: vmath.One})
	o.SetCollider(madang.Collider{Shape: madang.BoxShape, Size: size, Center: vmath.V3(0, -size.Y/2, 0)})
}

func TestBoneTurnsSetsAndLetsGo(t *testing.T) {
	st := newStage(t, "Dance")
	o, turn := st.hero.Object(), vmath.AxisAngle(vmath.Up, 1)
	bone := ik.Add(o, &ik.Bone{Name: "Chest", Rotation: turn})
	st.Game.Skip(0.3)
	st.near("the turned head's axis", st.hero.Bone("Head").Z, turn.Rotate(st.twin.Bone("Head").Z), 0.002)
	st.near("a foot", st.hero.Bone("LeftFoot").Origin, st.twin.Bone("LeftFoot").Origin, 1e-5)

	*bone = ik.Bone{Name: "LeftForearm", Set: true}
	st.Frames(1)
	st.near("the straight arm's axis", st.hero.Bone("LeftForearm").Y, st.hero.Bone("LeftArm").Y, 0.002)

	clone := o.Clone()
	copied, _ := madang.Get[*ik.Bone](clone)
	clone.Remove(copied)
	o.SetEnabled(bone, false)
	st.Frames(1)
	if a, _ := madang.Get[madang.ModelAnimator](clone); st.hero.HasPose() || a.HasPose() {
		t.Error("a pose outlasts its component")
	}
}

func TestLookFollowsATargetAndGivesUpBehind(t *testing.T) {
	st := newStage(t, "Walk")
	target := st.Scene().New("target")
	for _, a := range []madang.ModelAnimator{st.hero, st.twin} {
		a.Object().SetTransform(vmath.Transform{Position: vmath.V3(3, 0, 1), Rotation: vmath.AxisAngle(vmath.Up, 2), Scale: vmath.One.Scale(2)})
	}
	look := ik.Add(st.hero.Object(), &ik.Look{Target: target})
	for _, look.Bone = range []string{"", "Head"} {
		for _, at := range []vmath.Vec3{{X: 4, Y: 4, Z: 3}, {X: -3, Y: 0, Z: 2}} {
			target.SetPosition(st.hero.Object().World().Point(at))
			st.Game.Skip(0.8)
			head := st.hero.Bone("Head")
			st.near("the gaze", head.Z.Normalize(), target.Position().Sub(head.Origin).Normalize(), 0.03)
		}
	}
	target.SetPosition(st.hero.Object().World().Point(vmath.V3(0.1, 1, -5)))
	st.Game.Skip(1)
	st.near("the gaze with a target behind", st.hero.Bone("Head").Z, st.twin.Bone("Head").Z, 0.01)
}

func TestReachHoldsAPointAndKeepsTheBonesWhole(t *testing.T) {
	st := newStage(t, "Walk")
	grip := st.Scene().New("grip")
	grip.SetTransform(vmath.Transform{Position: vmath.V3(-0.1, 1.25, 0.33), Rotation: vmath.AxisAngle(vmath.Right, -1), Scale: vmath.One})
	ik.Add(st.hero.Object(), &ik.Reach{End: "LeftHand", Target: grip, Align: true})
	for range 4 {
		st.Game.Skip(0.2)
		hand := st.hero.Bone("LeftHand")
		st.near("the hand", hand.Origin, grip.Position(), 0.002)
		st.near("its axis", hand.Z, grip.Forward(), 0.002)
		st.near("the forearm's length", vmath.V3(hand.Origin.Distance(st.hero.Bone("LeftForearm").Origin), 0, 0), vmath.V3(0.22, 0, 0), 0.001)
	}
	grip.Destroy()
	st.Frames(1)
	st.near("the hand with no target", st.hero.Bone("LeftHand").Origin, st.twin.Bone("LeftHand").Origin, 1e-4)
}

func TestFeetStandOnStairs(t *testing.T) {
	st := newStage(t, "Idle")
	st.block(vmath.V3(-1, -0.2, 0), vmath.V3(2, 1, 4), vmath.NoRotation)
	st.block(vmath.V3(1, 0.1, 0), vmath.V3(2, 1, 4), vmath.NoRotation)
	st.hero.Object().SetCollider(madang.Collider{Shape: madang.CapsuleShape, Radius: 0.1, Height: 0.3, Center: vmath.V3(0.1, 0.2, 0)})
	feet := ik.Add(st.hero.Object(), &ik.Feet{})
	st.Game.Skip(0.6)
	for bone, lift := range map[string]float32{"LeftFoot": -0.2, "RightFoot": 0.1, "Hips": -0.2} {
		st.near(bone, st.hero.Bone(bone).Origin, st.twin.Bone(bone).Origin.Add(vmath.Up.Scale(lift)), 0.003)
	}
	before := st.hero.Bone("Hips").Origin
	st.hero.Object().Translate(vmath.V3(0, 0, 0.001))
	st.Frames(1)
	st.hero.Object().Translate(vmath.V3(0, 0.1, 0))
	st.Frames(1)
	st.near("the hips as the object hops up a stair", st.hero.Bone("Hips").Origin, before, 0.01)

	feet.Airborne = true
	st.Game.Skip(0.6)
	st.near("a foot in the air", st.hero.Bone("LeftFoot").Origin, st.twin.Bone("LeftFoot").Origin.Add(vmath.V3(0, 0.1, 0)), 0.003)
}

func TestFeetLieAlongSlopes(t *testing.T) {
	for _, axis := range []vmath.Vec3{vmath.Right, vmath.Right.Neg(), vmath.Forward} {
		st, slope := newStage(t, "Walk"), vmath.AxisAngle(axis, 0.4)
		st.block(vmath.Vec3{}, vmath.V3(9, 1, 9), slope)
		ik.Add(st.hero.Object(), &ik.Feet{})
		st.Game.Skip(0.5)
		for range 8 {
			st.Game.Skip(0.13)
			for _, bone := range []string{"LeftToe", "RightToe"} {
				got, level := st.hero.Bone(bone), st.twin.Bone(bone)
				if off := got.Origin.Dot(slope.Rotate(vmath.Up)) - level.Origin.Y; !(off > -0.025 && off < 0.03 || level.Origin.Y > 0.02 && got.Origin.Dot(slope.Rotate(vmath.Up)) > 0) {
					t.Errorf("about %v, %s is %v further from the ground than on the level, where it is %v up", axis, bone, off, level.Origin.Y)
				}
				st.near("the foot's tilt", got.Y, slope.Rotate(level.Y), 0.01)
			}
		}
	}
}

func addAll(o madang.GameObject, target madang.GameObject) {
	ik.Add(o, &ik.Feet{})
	ik.Add(o, &ik.Bone{Name: "Spine", Rotation: vmath.AxisAngle(vmath.Right, 0.2)})
	ik.Add(o, &ik.Look{Target: target})
	ik.Add(o, &ik.Reach{End: "RightHand", Target: target, Slack: 0.5})
}

func TestClonesAndSavesGoOnAsTheOriginal(t *testing.T) {
	st := newStage(t, "Walk")
	s, path := st.Scene(), filepath.Join(t.TempDir(), "scene.json")
	st.block(vmath.Vec3{}, vmath.V3(9, 1, 9), vmath.AxisAngle(vmath.Forward, 0.3))
	target := st.hero.Object().NewChild("target")
	target.SetPosition(vmath.V3(1, 2, 1))
	addAll(st.hero.Object(), target)
	st.Frames(4) // while all of it is still easing in
	if err := s.Save(path); err != nil {
		t.Fatal(err)
	}
	clone, _ := madang.Get[madang.ModelAnimator](st.hero.Object().Clone())
	st.Frames(2)
	want := map[string]vmath.Affine{}
	for _, bone := range []string{"Head", "RightHand", "LeftToe"} {
		want[bone] = st.hero.Bone(bone)
		st.near("the clone's "+bone, clone.Bone(bone).Point(vmath.One), want[bone].Point(vmath.One), 0.002)
	}
	if err := s.Restore(path); err != nil {
		t.Fatal(err)
	}
	st.Frames(2)
	o, _ := s.Find("hero")
	restored, _ := madang.Get[madang.ModelAnimator](o)
	for bone, matrix := range want {
		st.near("the restored "+bone, restored.Bone(bone).Point(vmath.One), matrix.Point(vmath.One), 0.002)
	}
	if count := st.Allocations(); count > 0 {
		t.Errorf("a frame allocates %d times", count)
	}
}

func TestUnknownBoneIsLoggedOnce(t *testing.T) {
	st := newStage(t, "Idle")
	ik.Add(st.hero.Object(), &ik.Bone{Name: "Tail"})
	st.Frames(3)
	if log := fmt.Sprint(st.Game.Log()); strings.Count(log, "Tail") != 1 {
		t.Errorf("the log is %s", log)
	}
}

// BenchmarkCharacters times frames that are not drawn, in which each character has all four components.
func BenchmarkCharacters(b *testing.B) {
	const count = 300
	st := newStage(b, "Walk")
	st.block(vmath.Vec3{}, vmath.V3(900, 1, 900), vmath.AxisAngle(vmath.Right, 0.3))
	addAll(st.hero.Object(), st.twin.Object())
	for i := range count - 1 {
		st.hero.Object().Clone().SetPosition(vmath.V3(float32(i), 0, 0))
	}
	for b.Loop() {
		st.Game.Skip(1)
	}
	b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*60*count), "µs/character")
}

func TestWalkingUpAndDownStairsIsSmooth(t *testing.T) {
	const tread, riser, stairs = 0.35, 0.17, 6
	st := newStage(t, "Walk")
	st.block(vmath.Vec3{}, vmath.V3(9, 1, 40), vmath.NoRotation)
	for i := range stairs {
		st.block(vmath.V3(0, riser*float32(i+1), 3), vmath.V3(3, 2, 2*tread*float32(stairs-i)), vmath.NoRotation)
	}
	o := st.hero.Object()
	o.SetCollider(madang.Collider{Shape: madang.CapsuleShape, Radius: 0.3, Height: 1.8, Center: vmath.V3(0, 0.9, 0)})
	feet := ik.Add(o, &ik.Feet{})
	o.OnTick(func(o madang.GameObject) {
		feet.Airborne = !o.Move(vmath.V3(0, -1, figure.WalkSpeed).Scale(madangtest.FrameTime), madang.Footing{StepHeight: 0.3}).Grounded
	})
	st.Frames(1)
	var jolt, sunk float32
	for frames := 0; o.Position().Z < 6; frames++ {
		hips := st.hero.Bone("Hips").Origin.Y
		if st.Game.Skip(madangtest.FrameTime); frames > 600 {
			t.Fatal("it is stuck at", o.Position())
		}
		jolt = max(jolt, vmath.Abs(st.hero.Bone("Hips").Origin.Y-hips))
		for _, bone := range []string{"LeftToe", "RightToe"} {
			toe := st.hero.Bone(bone).Origin
			ground, _ := st.Scene().Raycast(vmath.Ray{Origin: vmath.V3(1, 5, toe.Z), Direction: vmath.Up.Neg()}, 9, madang.AllLayers)
			sunk = max(sunk, ground.Point.Y-toe.Y)
		}
	}
	if jolt > 0.06 || sunk > 0.02 {
		t.Errorf("the hips jolt by %v in a frame, and a toe sinks by %v", jolt, sunk)
	}
}
