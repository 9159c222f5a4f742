package terrain

import (
	"math"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/vmath"
)

// Plant is a generated plant that sways in the wind. Near the end of its Scatter's Range it shrinks away.
type Plant string

// The plants.
const (
	Tuft Plant = "tuft" // of grass, about 0.4 m tall, which takes all its colour from the Scatter
	Pine Plant = "pine" // about 9 m tall
)

const tuftHeight, pineHeight = 0.42, 9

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
	geometry     func() gfx.Geometry[madang.Vertex]
	domain       madang.Domain
	height, sway float32 // in metres, and how far the wind moves its top
	mottle       float32 // as a Layer's
}{
	Tuft: {tuftGeometry, madang.Opaque, tuftHeight, 0.16, 1},
	Pine: {pineGeometry, madang.Mask, pineHeight, 0.25, 0.6},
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
	if l.mesh, err = s.NewMesh(name, kind.geometry()); err != nil {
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

func around(angle float32) vmath.Vec3 { return vmath.V3(vmath.Cos(angle), 0, vmath.Sin(angle)) }

// tuftGeometry is blades whose normals point up, so that they are lit as the ground is.
func tuftGeometry() (g gfx.Geometry[madang.Vertex]) {
	const blades, spread = 36, 0.36
	d := newDice(1, 0, 0)
	for i := range blades {
		root := around(float32(i) * 2.4).Scale(spread * vmath.Sqrt((float32(i)+0.5)/blades))
		lean, height, shade := around(d.between(0, 2*math.Pi)), d.between(0.16, tuftHeight), d.between(0.55, 1)
		side, droop := lean.Cross(vmath.Up).Scale(d.between(0.006, 0.011)), d.between(0.25, 1)
		first := uint32(len(g.Vertices))
		for _, corner := range [...]struct{ up, across float32 }{{0, -1}, {0, 1}, {0.6, -0.9}, {0.6, 0.9}, {1, 0}} {
			up := corner.up
			at := root.Add(side.Scale(corner.across)).Add(lean.Scale(droop * height * up * up))
			at.Y = height*up - 0.02
			g.Vertices = append(g.Vertices, madang.Vertex{
				Position: at, Normal: vmath.Up.Add(lean.Scale(0.35 * up)).Normalize(),
				Color: vmath.RGB(0.3, 0.34, 0.33).Lerp(vmath.RGB(shade, 0.2+0.72*shade, 0.75*shade), up).WithAlpha(0.6 + 0.4*up),
			})
		}
		g.Indices = append(g.Indices, first, first+2, first+1, first+1, first+2, first+3, first+2, first+4, first+3)
	}
	return g
}

// pineGeometry is a trunk and a spiral of drooping boughs, each a fan of slim sprigs.
func pineGeometry() (g gfx.Geometry[madang.Vertex]) {
	const height, sides, boughs = pineHeight, 7, 150
	add := func(at, normal vmath.Vec3, color vmath.Color, uv vmath.Vec2) uint32 {
		g.Vertices = append(g.Vertices, madang.Vertex{Position: at, Normal: normal.Normalize(), UV: uv, Color: color})
		return uint32(len(g.Vertices) - 1)
	}
	bark, inner, outer := vmath.Hex(0x4a423a), vmath.Hex(0x222e20), vmath.Hex(0x3e5030)
	top := add(vmath.V3(0, height, 0), vmath.Up, inner, vmath.Vec2{})
	for i := range uint32(sides) {
		out := around(2 * math.Pi * float32(i) / sides)
		foot := add(out.Scale(0.21).Sub(vmath.Up), out, bark.Scale(0.7+0.3*float32(i%2)).WithAlpha(1), vmath.Vec2{}) // deep enough for a slope
		g.Indices = append(g.Indices, foot, top, top+1+(i+1)%sides)
	}
	d := newDice(2, 0, 0)
	for i := range boughs {
		down := float32(math.Pow(float64(float32(i)+d.roll())/boughs, 0.8)) // long boughs need more company
		out, length := around(float32(i)*2.4+d.roll()), (0.2+2.1*down)*d.between(0.7, 1.15)
		side, base, shade := out.Cross(vmath.Up), vmath.V3(0, vmath.Lerp(height+0.1, 2.3, down), 0), d.between(0.7, 1.2)
		corner := func(along, across, hang float32) uint32 {
			at := base.Add(out.Scale(length * along)).Add(side.Scale(length * across))
			at.Y -= length * ((0.85-0.4*along)*along + hang)
			light := min(along+vmath.Abs(across), 1)
			color, uv := inner.Lerp(outer, light*light*shade).WithAlpha(0.5+0.5*light), vmath.V2(length*along, 0)
			if across != 0 {
				uv = vmath.V2(uv.X-2*length*vmath.Abs(across), 1)
			}
			return add(at, out.Add(side.Scale(2*across)).Add(vmath.Up), color, uv)
		}
		spine, sprigs := corner(0, 0, 0), 3+int(4*length)
		for s := range sprigs {
			along := float32(s+1) / float32(sprigs)
			next, reach := corner(along, 0, 0), 0.1+0.9*along*(1-along)
			left := corner(along+d.between(0.02, 0.12), -reach*d.between(0.5, 1), reach*d.between(0.2, 0.9))
			right := corner(along+d.between(0.02, 0.12), reach*d.between(0.5, 1), reach*d.between(0.2, 0.9))
			g.Indices, spine = append(g.Indices, spine, next, left, spine, right, next), next
		}
	}
	return g
}
