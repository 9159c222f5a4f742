package model_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// rig is one way to export a skeleton whose hips stand a metre up, with a hand half a metre aside.
type rig struct {
	turn       vmath.Quat // of the armature, which the hips undo
	unit       float32    // of the bones
	unitInHips bool       // rather than in the armature
}

// hips returns the local transform that puts the hips at a place in the model.
func (r rig) hips(position vmath.Vec3, rotation vmath.Quat) vmath.Transform {
	local := vmath.Transform{Position: r.turn.Inverse().Rotate(position), Rotation: rotation.Mul(r.turn.Inverse()), Scale: vmath.One}
	if r.unitInHips {
		local.Scale = vmath.One.Scale(r.unit)
	} else {
		local.Position = local.Position.Scale(1 / r.unit)
	}
	return local
}

func (r rig) model() *model.Model {
	armature := vmath.Transform{Rotation: r.turn, Scale: vmath.One}
	if !r.unitInHips {
		armature.Scale = vmath.One.Scale(r.unit)
	}
	bone := vmath.Transform{Position: vmath.V3(0.25/r.unit, 0, 0), Rotation: vmath.NoRotation, Scale: vmath.One}
	m := &model.Model{Skins: []model.Skin{{Joints: []int{1}, InverseBind: []vmath.Affine{vmath.Identity}}}}
	for i, local := range []vmath.Transform{armature, r.hips(vmath.Up, vmath.NoRotation), bone, bone} {
		m.Nodes = append(m.Nodes, model.Node{Name: []string{"Armature", "Hips", "Arm", "Hand"}[i], Parent: i - 1, Local: local, Mesh: model.None, Skin: model.None})
	}
	return m
}

// walking has a clip that holds the hips a step ahead and turned. With baked, it keys every node, as Blender does.
func (r rig) walking(baked bool) *model.Model {
	m := r.model()
	m.Clips = []model.Clip{{Name: "Walk"}}
	for i, node := range m.Nodes {
		if l := node.Local; baked || i == 1 {
			if i == 1 {
				l = r.hips(vmath.V3(0, 1, 1), vmath.AxisAngle(vmath.Forward, 1))
			}
			p, q, s := l.Position, l.Rotation, l.Scale
			for property, values := range [][]float32{{p.X, p.Y, p.Z}, {q.X, q.Y, q.Z, q.W}, {s.X, s.Y, s.Z}} {
				m.Clips[0].Channels = append(m.Clips[0].Channels, model.Channel{Node: i, Property: model.Property(property), Times: []float32{0}, Values: values})
			}
		}
	}
	return m
}

func handInClip(m *model.Model) vmath.Vec3 {
	pose := m.NewPose()
	pose.Sample(0, 0)
	pose.Update()
	return pose.World[m.Node("Hand")].Origin
}

func TestAddedClipPosesAsInItsOwnFileHoweverTheArmaturesLie(t *testing.T) {
	rigs := rapid.Custom(func(t *rapid.T) rig {
		quarters := func(label string) float32 { return float32(rapid.IntRange(0, 3).Draw(t, label)) * math.Pi / 2 }
		return rig{
			vmath.Euler(vmath.V3(quarters("x"), quarters("y"), quarters("z"))),
			rapid.SampledFrom([]float32{1, 0.01}).Draw(t, "unit"), rapid.Bool().Draw(t, "unit in hips"),
		}
	})
	rapid.Check(t, func(t *rapid.T) {
		hero, walk := rigs.Draw(t, "hero").model(), rigs.Draw(t, "walk").walking(rapid.Bool().Draw(t, "baked"))
		if err := hero.AddClips(walk); err != nil {
			t.Fatal(err)
		}
		if got, want := handInClip(hero), handInClip(walk); got.Sub(want).Len() > 1e-3 {
			t.Fatalf("the hand is at %v, want %v", got, want)
		}
	})
}

func TestAddedClipFollowsAnArmatureThatIsPlacedOnPurpose(t *testing.T) {
	place := vmath.Transform{Position: vmath.V3(3, 0, 0), Rotation: vmath.AxisAngle(vmath.Up, 2), Scale: vmath.One.Scale(2)}
	for _, turn := range []vmath.Quat{vmath.NoRotation, vmath.AxisAngle(vmath.Right, math.Pi/2)} {
		hero, walk := rig{turn: turn, unit: 0.01}.model(), rig{turn: vmath.NoRotation, unit: 1}.walking(false)
		hero.Nodes[0].Local = hero.Nodes[0].Local.Affine().Mul(place.Affine()).Decompose()
		if err := hero.AddClips(walk); err != nil {
			t.Fatal(err)
		}
		same(t, "the hand", handInClip(hero), place.Affine().Point(handInClip(walk)))
	}
}
