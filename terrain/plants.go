package terrain

import (
	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/vmath"
)

// Plant is a generated plant that sways in the wind. Near the end of its Scatter's Range it shrinks away.
type Plant string

// The plants.
const (
	Tuft Plant = "tuft" // of grass, about 0.4 m tall, which takes all its colour from the Scatter
	Pine Plant = "pine" // about 9 m tall
)

// Grass returns a Scatter for a meadow on the layer "grass", around each camera.
func Grass() Scatter {
	return Scatter{Plant: Tuft, Color: meadow, NoShadow: true, Density: 6, Scale: Span{0.65, 1.3}, Lean: 1, Layer: "grass", Range: 40}
}

// Pines returns a Scatter for woods with solid trunks, on the layer "grass".
func Pines() Scatter {
	return Scatter{
		Plant: Pine, Density: 0.02, Seed: 1, Scale: Span{0.6, 1.5}, Layer: "grass", Slope: Below(vmath.Radians(30)), Clumps: 70,
		Collider: madang.Collider{Shape: madang.CapsuleShape, Radius: 0.2, Height: 8, Center: vmath.V3(0, 3, 0)},
	}
}

// A vertex's alpha is how much of the sky it sees. On a bough, U is the metres along it, and V goes
// from 0 on its spine to 1 at the tip of a sprig.
var species = map[Plant]struct {
	levels       func() []madang.MeshLevel // from the full one
	domain       madang.Domain
	height, sway float32 // in metres, and how far the wind moves its top
	mottle       float32 // as a Layer's
}{
	Tuft: {tuftLevels, madang.Opaque, tuftHeight, 0.16, 1},
	Pine: {pineLevels, madang.Mask, pineHeight, 0.25, 0.6},
}

// look is how a scattered thing is drawn.
type look struct {
	mesh     *madang.Mesh
	material *madang.Material
}

// lookOf returns a plant's, which the first call makes.
func (sys *system) lookOf(plant Plant) (l look, err error) {
	if l, made := sys.plants[plant]; made {
		return l, nil
	}
	s, kind, name := sys.scene, species[plant], "terrain "+string(plant)
	if sys.plant == nil {
		if sys.plant, err = s.NewShader(plantShader, madang.Opaque); err != nil {
			return l, err
		}
	}
	levels := kind.levels()
	if l.mesh, err = s.NewMesh(name, levels[0].Geometry, levels[1:]...); err != nil {
		return l, err
	}
	l.material = s.NewMaterial(name, sys.plant.In(kind.domain))
	l.material.SetDoubleSided(true)
	l.material.SetReach(madang.Reach{Local: vmath.One.Scale(1.5 * kind.sway), Simplify: true})
	l.material.SetTexture("Noise", sys.noise)
	l.material.SetFloat("Tallness", kind.height)
	l.material.SetFloat("Sway", kind.sway)
	l.material.SetFloat("Mottling", kind.mottle)
	sys.plants[plant] = l
	return l, nil
}

// goldenAngle is the turn from each leaf to the next that spreads them most evenly.
const goldenAngle = 2.39996

func around(angle float32) vmath.Vec3 { return vmath.V3(vmath.Cos(angle), 0, vmath.Sin(angle)) }
