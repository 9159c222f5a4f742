// Playground puts a hero on terrain, with a house to enter by its hinged door, crates to push over and
// a see-saw to tip.
package main

import (
	"errors"
	"log"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/physics"
	"github.com/madang-engine/madang/terrain"
	"github.com/madang-engine/madang/vmath"
)

const plaster, slate, timber, oak, stone = 0xe6dcc6, 0x4d5560, 0xb08a5a, 0x74492e, 0x8b8880

func main() {
	if err := madang.Run(madang.Config{Title: "Playground"}, setup); err != nil {
		log.Fatal(err)
	}
}

func setup(s *madang.Scene) error {
	land, err := terrain.New(s.New("land"), terrain.Desc{Height: terrain.Hills(1, 60, 300)})
	if err != nil {
		return err
	}
	s.Environment().Fog = 0.001
	yard := vmath.V3(0, 0, 6)
	if err := errors.Join(
		land.Level(terrain.Brush{Center: yard, Radius: 26, Hardness: 0.5}, 0),
		land.Paint(terrain.Brush{Center: yard, Radius: 12, Hardness: 0.4}, "dirt", 1),
		land.Scatter(terrain.Grass(), terrain.Pines()),
	); err != nil {
		return err
	}
	build(s)
	return addHero(s, land)
}

func build(s *madang.Scene) {
	paint := s.NewMaterial("paint", s.Lit(madang.Opaque))
	box := func(name string, color uint32, at, size vmath.Vec3) madang.GameObject {
		o := s.New(name)
		o.SetPosition(at)
		o.SetScale(size)
		o.RenderMesh(s.Cube(), paint).SetColor(vmath.Hex(color))
		o.SetCollider(madang.Collider{Shape: madang.BoxShape, Size: vmath.One})
		return o
	}

	// What has only a collider stands still.
	box("floor", stone, vmath.V3(0, 0, 10.5), vmath.V3(7, 0.3, 6))
	box("back", plaster, vmath.V3(0, 1.5, 13), vmath.V3(6, 3, 0.2))
	box("lintel", plaster, vmath.V3(0, 2.7, 8), vmath.V3(1.4, 0.6, 0.2))
	box("loft", plaster, vmath.V3(0, 3.1, 10.5), vmath.V3(6.2, 0.2, 5.2))
	for _, side := range []float32{-1, 1} {
		box("front", plaster, vmath.V3(1.85*side, 1.5, 8), vmath.V3(2.3, 3, 0.2))
		box("side", plaster, vmath.V3(3*side, 1.5, 10.5), vmath.V3(0.2, 3, 5))
		box("post", oak, vmath.V3(3*side, 1.5, 8), vmath.V3(0.3, 3, 0.3))
		box("roof", slate, vmath.V3(0, 3.7, 10.5+1.6*side), vmath.V3(7.4, 0.15, 3.5)).SetEuler(vmath.V3(0.42*side, 0, 0))
	}

	// A body has weight, and a joint holds it. A motor with no speed is friction.
	door := box("door", oak, vmath.V3(0, 1.28, 8), vmath.V3(1.26, 2.16, 0.06))
	physics.Add(door, physics.Body{Mass: 15})
	physics.Join(door, physics.Joint{Kind: physics.Hinge, Anchor: vmath.V3(-0.5, 0, 0), Min: -1.6, Max: 1.6, Motor: 5})

	box("trestle", oak, vmath.V3(-4.5, 0.2, 3), vmath.V3(0.8, 0.4, 0.2))
	plank := box("see-saw", timber, vmath.V3(-4.5, 0.55, 3), vmath.V3(1, 0.08, 5))
	plank.SetEuler(vmath.V3(-0.2, 0, 0))
	plank.SetTag("toy")
	physics.Add(plank, physics.Body{Mass: 30})
	physics.Join(plank, physics.Joint{Kind: physics.Hinge, Axis: vmath.Right, Motor: 20})

	for row := range 3 {
		for i := range 3 - row {
			at := vmath.V3(3.5+0.9*float32(i)+0.45*float32(row), 0.4+0.8*float32(row), 3)
			crate := box("crate", []uint32{timber, oak}[(i+row)%2], at, vmath.One.Scale(0.8))
			crate.Rotate(vmath.Up, 0.1*float32(row-i))
			crate.SetTag("toy")
			physics.Add(crate, physics.Body{Mass: 20})
		}
	}
}
