package main

import (
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/collide"
	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

func TestViewWalksInsideAClosedRoom(t *testing.T) {
	// A slab 3 m thick, a roof, and a wall towards -Z, all far from the origin.
	p := model.Primitive{Material: model.None}
	for _, b := range [][2]vmath.Vec3{{{Y: -1.5}, {X: 12, Y: 3, Z: 12}}, {{Y: 3}, {X: 12, Y: 0.2, Z: 12}}, {{Y: 1.5, Z: -4.5}, {X: 12, Y: 3, Z: 1}}} {
		box := collide.PlaceBox(&vmath.Identity, b[1])
		box.Center = b[0].Add(vmath.V3(500, 20, 0))
		box.Triangles(box.Bounds(), func(triangle collide.Triangle) {
			for _, corner := range triangle.Corners {
				p.Indices, p.Positions, p.Normals = append(p.Indices, uint32(len(p.Indices))), append(p.Positions, corner), append(p.Normals, triangle.Normal())
			}
		})
	}
	room := &model.Model{
		Name: "room", FileUnit: 1, Meshes: []model.Mesh{{Primitives: []model.Primitive{p}}},
		Nodes: []model.Node{{Parent: model.None, Skin: model.None, Local: vmath.NoTransform}},
	}
	g := madangtest.Start(t, madang.Config{Width: 64, Height: 64}, func(s *madang.Scene) error { return addViewer(s, room, model.None, nil, false) })
	eye := g.Scene().Camera().Object()
	g.Frames(1)
	orbiting := eye.Position()
	g.Tap(input.Enter)
	g.Press(input.W)
	g.Skip(3)
	if want := vmath.V3(0, 3+eyeHeight, -3.7); eye.Position().Distance(want) > 0.02 {
		t.Errorf("the eye is at %v, want %v", eye.Position(), want)
	}
	g.Tap(input.Enter)
	if eye.Position() != orbiting {
		t.Errorf("the eye is back at %v, want %v", eye.Position(), orbiting)
	}
}
