// Package figure generates the engine's own character: a masked sword dancer from a Korean mask
// play, or the dokkaebi, a horned goblin, that he fights.
//
// A figure is 1.8 m tall, stands on y = 0 and faces +Z. It has one material and these clips, in
// this order, all played on the spot:
//
//	Idle, Walk, Run   loop
//	Attack, Hit       play once, from and back to the first pose of Idle
//	Die               plays once and ends lying down
//	Dance             loops
//
// [Gait] blends the first three by speed.
//
// The joints are Hips, Spine, Chest, Neck, Head, Ribbon and RibbonTip, and Arm, Forearm, Hand,
// Thigh, Shin, Foot and Toe with Left or Right before them. The skinned mesh is on the node "Body".
// The weapon is a rigid child of RightHand, named "Sword" or "Club", so it can be hidden.
// An archer has a "Bow" in LeftHand instead, and his Attack is a shot.
package figure

import (
	"cmp"

	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

const (
	// WalkSpeed is the ground speed, in metres a second, at which the feet do not slide in Walk.
	WalkSpeed = 1.2
	// RunSpeed is the ground speed, in metres a second, at which the feet do not slide in Run.
	RunSpeed = 3.6
	// AttackImpact is the time into Attack, in seconds, at which the weapon reaches furthest ahead.
	AttackImpact = impactFrame / float32(frameRate)
	// ArrowLoose is the time into an archer's Attack at which he lets go.
	ArrowLoose = looseFrame / float32(frameRate)
)

// Look chooses a character. All looks have the same joints and clips.
type Look uint8

// The looks.
const (
	Dancer   Look = iota // a smiling wooden mask, a soldier's hat and a sword
	Dokkaebi             // horns, tusks, a tiger's pelt and a club
)

// Style describes a figure. A colour left at zero is the look's own, and alpha is ignored.
type Style struct {
	Look                 Look
	Coat, Sash, Trousers vmath.Color
	Archer               bool // he has a bow in place of the look's weapon
}

// costume is all that differs between looks.
type costume struct {
	name, weaponName string
	body, weapon     []part
}

// New generates a figure. The same style always gives the same model, and models share no memory.
// It panics if the look is not one of the constants.
func New(style Style) *model.Model {
	var c costume
	switch style.Look {
	case Dancer:
		c = dancer(dye(style.Coat, 0x1f5fae), dye(style.Sash, 0xd62f35), dye(style.Trousers, 0xf1ebdc))
	case Dokkaebi:
		c = dokkaebi(dye(style.Coat, 0xf0a830), dye(style.Sash, 0x2f8f74), dye(style.Trousers, 0x3b3552))
	default:
		panic("figure: Style.Look must be Dancer or Dokkaebi")
	}
	holder := hand
	if style.Archer {
		c.name, c.weaponName, c.weapon, holder = c.name+"Archer", "Bow", bow(), left.joint(hand)
	}
	sheet := newAtlas()
	meshes := []model.Mesh{buildMesh("Body", c.body, sheet), buildMesh(c.weaponName, c.weapon, sheet)}
	nodes, skin := skeleton()
	grip := vmath.Transform{Position: vmath.V3(-0.008, -0.075, 0), Rotation: turn(xyz{105, 0, 0}), Scale: vmath.One}
	return &model.Model{
		Name: c.name,
		Nodes: append(nodes,
			model.Node{Name: "Body", Parent: model.None, Local: vmath.NoTransform, Mesh: 0, Skin: 0},
			model.Node{Name: c.weaponName, Parent: int(holder), Local: grip, Mesh: 1, Skin: model.None}),
		Meshes: meshes,
		Skins:  []model.Skin{skin},
		Materials: []model.Material{{
			Name: c.name, BaseColor: vmath.White, Roughness: 0.75, Emissive: vmath.Black,
			NormalScale: 1, OcclusionStrength: 1, AlphaCutoff: 0.5,
			BaseColorMap: model.Map{
				Image:     &model.Image{Name: c.name, Pixels: sheet.pixels},
				Transform: [2]vmath.Vec3{vmath.Right, vmath.Up},
				WrapU:     model.Clamp, WrapV: model.Clamp,
			},
		}},
		Clips: clips(style.Archer),
	}
}

// dye returns the paint for a chosen colour, or for the usual one if none was chosen.
func dye(chosen vmath.Color, usual uint32) rgb {
	c := cmp.Or(chosen, vmath.Hex(usual))
	encode := func(linear float32) float32 { return 255 * vmath.ToSRGB(vmath.Clamp(linear, 0, 1)) }
	return rgb{encode(c.R), encode(c.G), encode(c.B)}
}
