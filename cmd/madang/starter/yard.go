package main

import (
	"strings"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/vmath"
)

// cell is the metres that one character of assets/yard.txt stands for.
const cell = 2

// buildYard lays out assets/yard.txt, where # is a wall and o a persimmon, with its middle on the
// origin. It returns the number of persimmons.
func buildYard(s *madang.Scene) (fruit int, err error) {
	plan, err := assets.ReadFile("assets/yard.txt")
	if err != nil {
		return 0, err
	}
	paving, err := s.LoadTexture("assets/paving.png", madang.TextureOptions{})
	if err != nil {
		return 0, err
	}
	stone, skin := s.NewMaterial("stone", s.Lit(madang.Opaque)), s.NewMaterial("skin", s.Lit(madang.Opaque))
	stone.SetTexture("BaseColorMap", paving)
	skin.SetColor("BaseColor", vmath.Hex(0xff7a1a))

	s.Environment().Ground = vmath.Hex(0x7d9660)

	yard := s.New("yard")
	rows := strings.Fields(strings.TrimPrefix(string(plan), "\ufeff")) // some editors begin a file with this mark
	for z, row := range rows {
		for x, symbol := range row {
			place := vmath.V3(float32(x-len(row)/2), 0, float32(len(rows)/2-z)).Scale(cell)
			floor := yard.NewChild("floor")
			floor.SetPosition(place)
			floor.SetScale(vmath.One.Scale(cell))
			floor.RenderMesh(s.Plane(), stone)
			switch symbol {
			case '#':
				addWall(yard, place, stone)
			case 'o':
				addPersimmon(s, place, skin)
				fruit++
			}
		}
	}
	return fruit, yard.MakeSolid(madang.MeshShape) // as would do for a level from s.Instantiate
}

func addWall(yard madang.GameObject, place vmath.Vec3, stone *madang.Material) {
	wall := yard.NewChild("wall")
	wall.SetPosition(place)
	wall.SetScale(vmath.One.Scale(cell))
	wall.RenderMesh(yard.Scene().Cube(), stone).SetColor(vmath.Hex(0xc4d0e4))
}

func addPersimmon(s *madang.Scene, place vmath.Vec3, skin *madang.Material) {
	fruit := s.New("persimmon")
	fruit.SetScale(vmath.V3(0.7, 0.55, 0.7))
	fruit.SetPosition(place.Add(vmath.Up))
	fruit.RenderMesh(s.Sphere(), skin)
	fruit.SetCollider(madang.Collider{Shape: madang.SphereShape, Radius: 0.8, Trigger: true})
	fruit.OnTick(func(o madang.GameObject) {
		bob := vmath.Sin(3*float32(s.Time().Total) + place.X)
		o.SetPosition(place.Add(vmath.Up.Scale(1 + 0.15*bob)))
	})
}
