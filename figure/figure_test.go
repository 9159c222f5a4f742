package figure_test

import (
	"bytes"
	"reflect"
	"slices"
	"testing"

	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// eachLook runs a test on every look, given the name of its weapon.
func eachLook(t *testing.T, test func(t *testing.T, m *model.Model, weapon string)) {
	for look, weapon := range map[figure.Look]string{figure.Dancer: "Sword", figure.Dokkaebi: "Club"} {
		m := figure.New(figure.Style{Look: look})
		t.Run(m.Name, func(t *testing.T) { test(t, m, weapon) })
	}
}

func node(t *testing.T, m *model.Model, name string) int {
	t.Helper()
	i := slices.IndexFunc(m.Nodes, func(n model.Node) bool { return n.Name == name })
	if i < 0 {
		t.Fatalf("no node %q", name)
	}
	return i
}

func TestModelIsAsDocumented(t *testing.T) {
	eachLook(t, func(t *testing.T, m *model.Model, weapon string) {
		if err := m.Validate(); err != nil {
			t.Fatal(err)
		}
		triangles := 0
		for _, mesh := range m.Meshes {
			triangles += len(mesh.Primitives[0].Indices) / 3
		}
		if triangles < 3000 || triangles > 4500 {
			t.Errorf("%d triangles, want 3,000 to 4,500", triangles)
		}
		pose := m.NewPose()
		if box := pose.Bounds(); vmath.Abs(box.Min.Y) > 0.001 || vmath.Abs(box.Max.Y-1.8) > 0.01 {
			t.Errorf("stands from y = %v to %v, want 0 to 1.8", box.Min.Y, box.Max.Y)
		}
		hand, held := node(t, m, "RightHand"), m.Nodes[node(t, m, weapon)]
		if held.Parent != hand || held.Skin != model.None || held.Mesh == model.None {
			t.Errorf("%s is not a rigid mesh in the right hand: %+v", weapon, held)
		}
		if pose.World[hand].Origin.X <= 0 || pose.World[node(t, m, "LeftToe")].Origin.Z <= 0 {
			t.Error("want the right hand towards +X and the toes towards +Z")
		}
		var names []string
		for _, clip := range m.Clips {
			names = append(names, clip.Name)
		}
		if want := []string{"Idle", "Walk", "Run", "Attack", "Hit", "Die", "Dance"}; !slices.Equal(names, want) {
			t.Errorf("clips are %v, want %v", names, want)
		}
	})
}

func TestSurfacesAreClosedAndFaceOutwards(t *testing.T) {
	eachLook(t, func(t *testing.T, m *model.Model, _ string) {
		for _, mesh := range m.Meshes {
			p := mesh.Primitives[0]
			edges := map[[2]vmath.Vec3]int{}
			var volume float32
			for corner := range slices.Chunk(p.Indices, 3) {
				a, b, c := p.Positions[corner[0]], p.Positions[corner[1]], p.Positions[corner[2]]
				smooth := p.Normals[corner[0]].Add(p.Normals[corner[1]]).Add(p.Normals[corner[2]])
				if b.Sub(a).Cross(c.Sub(a)).Dot(smooth) <= 0 {
					t.Errorf("%s: the triangle at %v is wound against its normals", mesh.Name, a)
				}
				volume += a.Cross(b).Dot(c) / 6
				edges[[2]vmath.Vec3{a, b}]++
				edges[[2]vmath.Vec3{b, c}]++
				edges[[2]vmath.Vec3{c, a}]++
			}
			if volume <= 0 {
				t.Errorf("%s is inside out: its volume is %v", mesh.Name, volume)
			}
			for edge, count := range edges {
				if edges[[2]vmath.Vec3{edge[1], edge[0]}] != count {
					t.Fatalf("%s is open along %v", mesh.Name, edge)
				}
			}
		}
	})
}

func TestEveryPartFitsInTheAtlas(t *testing.T) {
	eachLook(t, func(t *testing.T, m *model.Model, _ string) {
		if pixels := m.Materials[0].BaseColorMap.Image.Pixels; !pixels.Opaque() || pixels.Rect.Dx() != 512 {
			t.Error("want an opaque atlas of 512 texels")
		}
		for _, mesh := range m.Meshes {
			for _, uv := range mesh.Primitives[0].UVs[0] {
				if min(uv.X, uv.Y) <= 0 || max(uv.X, uv.Y) >= 1 {
					t.Fatalf("%s is mapped outside the atlas, at %v", mesh.Name, uv)
				}
			}
		}
	})
}

func TestStyleChangesOnlyThePaint(t *testing.T) {
	usual := figure.New(figure.Style{})
	if !reflect.DeepEqual(usual, figure.New(figure.Style{})) {
		t.Error("one style gave two models")
	}
	paint := func(m *model.Model) []byte { return m.Materials[0].BaseColorMap.Image.Pixels.Pix }
	for _, style := range []figure.Style{{Coat: vmath.Black}, {Sash: vmath.White.Scale(9)}, {Trousers: vmath.Hex(0x336622)}} {
		m := figure.New(style)
		if bytes.Equal(paint(m), paint(usual)) || !reflect.DeepEqual(m.Meshes, usual.Meshes) {
			t.Errorf("%+v should change the atlas and not the meshes", style)
		}
	}
}

func TestUnknownLookPanics(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("no panic")
		}
	}()
	figure.New(figure.Style{Look: figure.Dokkaebi + 1})
}

func BenchmarkNew(b *testing.B) {
	for b.Loop() {
		figure.New(figure.Style{})
	}
}

func TestAnArcherAimsHisBowAheadAndUp(t *testing.T) {
	for _, look := range []figure.Look{figure.Dancer, figure.Dokkaebi} {
		m := figure.New(figure.Style{Look: look, Archer: true})
		if err := m.Validate(); err != nil {
			t.Fatal(err)
		}
		pose := m.NewPose()
		pose.Sample(m.Clip("Attack"), figure.ArrowLoose)
		pose.Update()
		bow := pose.World[node(t, m, "Bow")]
		if bow.Origin.Z < 0.5 || bow.Z.Z < 0.7 || bow.Z.Y < 0.2 || bow.Y.Y < 0.7 {
			t.Errorf("%s holds his bow at %+v", m.Name, bow)
		}
		if uvs := m.Meshes[1].Primitives[0].UVs[0]; slices.ContainsFunc(uvs, func(uv vmath.Vec2) bool { return uv.Y >= 1 }) {
			t.Errorf("the bow of %s is mapped outside the atlas", m.Name)
		}
	}
}
