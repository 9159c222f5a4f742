package main

import (
	"errors"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/vmath"
)

var (
	granite   = vmath.Hex(0xc4b9a5)
	slate     = vmath.Hex(0x555c68)
	plaster   = vmath.Hex(0xe9e0c9)
	oxblood   = vmath.Hex(0x93291f)
	verdigris = vmath.Hex(0x2f7a68)
	timber    = vmath.Hex(0x6b4a2c)
	gold      = vmath.Hex(0xf0c04a)
)

const bannerHeight, terraceHeight = 4.6, 7

// outfits are those of swordsmen and then archers, by side.
var outfits = [2][2]figure.Style{
	{{Sash: vmath.Hex(0x2f7be8), Trousers: vmath.Hex(0x6c88b8)}, {Archer: true, Coat: vmath.Hex(0x1f86a0), Sash: vmath.Hex(0x58c8e0)}},
	{{Look: figure.Dokkaebi, Coat: vmath.Hex(0xd8502a)}, {Look: figure.Dokkaebi, Archer: true}},
}

type shape struct {
	name     string
	mesh     *madang.Mesh
	material *madang.Material
}

// art is all that is drawn, computed when the game starts.
type art struct {
	soldiers [2][2]*madang.Model
	banners  [2]shape

	wall, ruin, gate, corner, stairs, ramp, terrace, block shape // of stone
	doors, gatehouse, pavilion, hall, keep, brazier        shape
	catapult, arm, stone, arrow, flame                     shape
}

func (a *art) soldier(r *regiment) *madang.Model {
	if r.Archers {
		return a.soldiers[r.Side][1]
	}
	return a.soldiers[r.Side][0]
}

func newArt(s *madang.Scene) (a art, err error) {
	for side, styles := range outfits {
		for kind, style := range styles {
			if a.soldiers[side][kind], err = s.NewModel(figure.New(style)); err != nil {
				return a, err
			}
		}
	}
	courses, err := s.NewTexture(masonry(), madang.TextureOptions{Name: "masonry"})
	stone, paint := s.NewMaterial("stone", s.Lit(madang.Opaque)), s.NewMaterial("paint", s.Lit(madang.Opaque))
	stone.SetTexture("BaseColorMap", courses)
	stone.SetFloat("Roughness", 0.95)
	paint.SetFloat("Roughness", 0.8)
	fire := s.NewMaterial("fire", s.Lit(madang.Opaque))
	fire.SetColor("Emissive", vmath.RGB(9, 3, 0.4))
	build := func(name string, material *madang.Material, work func(*mason)) shape {
		var m mason
		work(&m)
		mesh, failure := s.NewMesh(name, m.Geometry)
		err = errors.Join(err, failure)
		return shape{name, mesh, material}
	}
	a.wall, a.ruin, a.gate, a.corner = build("wall", stone, wall), build("ruin", stone, ruin), build("gate", stone, archway), build("corner", stone, corner)
	a.stairs, a.ramp, a.terrace = build("stairs", stone, stairs), build("ramp", stone, ramp), build("terrace", stone, terrace)
	a.block = build("block", paint, func(m *mason) { m.box(granite.Lerp(vmath.Black, 0.3), v3(0, -0.5, 0), vmath.One) })
	a.doors, a.gatehouse, a.keep = build("doors", paint, doors), build("gatehouse", paint, gatehouse), build("keep", paint, keep)
	a.pavilion = build("pavilion", paint, func(m *mason) { m.storey(vmath.Vec3{}, v3(4.6, 3.8, 4.6), false) })
	a.hall = build("hall", paint, func(m *mason) { m.storey(vmath.Vec3{}, v3(14, 4.5, 8), true) })
	a.brazier, a.arrow = build("brazier", paint, brazier), build("arrow", paint, arrow)
	a.catapult, a.arm = build("catapult", paint, catapultFrame), build("arm", paint, catapultArm)
	a.stone = build("stone", paint, func(m *mason) { m.Geometry = gfx.SphereGeometry[madang.Vertex](0.7, 8) })
	a.flame = build("flame", fire, flame)
	for side, name := range [...]string{"blue banner", "red banner"} {
		a.banners[side] = build(name, paint, func(m *mason) { banner(m, sideColors[side]) })
	}
	return a, err
}
