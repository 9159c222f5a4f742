package terrain

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/vmath"
)

// Scatter describes things that stand all over a terrain. They are ordinary objects, which the
// terrain makes, moves and removes as its ground changes. One that the game destroys stays away.
type Scatter struct {
	// What stands there is a Plant, a Model, or a Mesh with a Material.
	Plant    Plant            `json:",omitzero"`
	Model    *madang.Model    `json:",omitzero"`
	Mesh     *madang.Mesh     `json:",omitzero"`
	Material *madang.Material `json:",omitzero"`
	Color    vmath.Color      `json:",omitzero"` // which tints it; white unless set
	Collider madang.Collider  `json:",omitzero"` // of each, if it is set
	NoShadow bool             `json:",omitzero"`

	Density float32 // to a square metre, where nothing below thins them
	Seed    uint64  `json:",omitzero"`
	Scale   Span    `json:",omitzero"` // from which each takes its size; 1 unless set
	Lean    float32 `json:",omitzero"` // from 0, upright, to 1, square on to the ground

	Layer         string  `json:",omitzero"` // the name of the one that they keep to
	Slope, Height Span    `json:",omitzero"` // that they keep to
	Clumps        float32 `json:",omitzero"` // the width in metres of woods and clearings, which halve their number

	// With a Range they exist only within so many metres of a camera, and so may cover any area.
	Range float32 `json:",omitzero"`
}

// Scatter adds to Scatters, and makes the objects at once: with a Range, those near the cameras.
// The same ground and description always give the same objects. On an error it adds nothing.
func (t *Terrain) Scatter(scatters ...Scatter) error {
	t.change()
	before := t.Scatters
	t.Scatters = slices.Concat(before, scatters)
	err := t.applyFields()
	if err != nil {
		t.Scatters = before
	}
	return err
}

// Scattered appends the objects that there are of one of Scatters, by its index.
func (t *Terrain) Scattered(objects []madang.GameObject, index int) []madang.GameObject {
	if t.owner(); index < 0 || index >= len(t.Scatters) {
		panic(fmt.Sprintf("terrain: there are %d Scatters, and so none at index %d", len(t.Scatters), index))
	}
	if index < len(t.Felled.crops) {
		for _, p := range t.Felled.crops[index].plots {
			for _, o := range p.objects {
				if o.Alive() {
					objects = append(objects, o)
				}
			}
		}
	}
	return objects
}

func (t *Terrain) checkScatters(scatters []Scatter) error {
	for i := range scatters {
		if err := scatters[i].check(t.Ground, t.Layers); err != nil {
			return fmt.Errorf("%w %d: %w", ErrScatter, i, err)
		}
	}
	return nil
}

func (s *Scatter) check(g *grid, layers []Layer) error {
	const maxDensity = 1e4
	forms := 0
	for _, has := range [...]bool{s.Plant != "", s.Model != nil, s.Mesh != nil} {
		if has {
			forms++
		}
	}
	size := g.corner().Scale(-2)
	if s.Range > 0 {
		size = size.Min(vmath.One.Scale(2 * s.Range))
	}
	// A strip narrower than the spacing still has a row of places.
	side := func(metres float32) float32 { return max(metres*vmath.Sqrt(s.Density), 1) }
	switch places := side(size.X) * side(size.Z); {
	case forms != 1 || (s.Mesh != nil) != (s.Material != nil):
		return errors.New("it needs just one of a Plant, a Model, and a Mesh with a Material")
	case s.Plant != "" && species[s.Plant].levels == nil:
		return fmt.Errorf("there is no Plant %q", s.Plant)
	case !(s.Density > 0 && s.Density <= maxDensity):
		return fmt.Errorf("its Density must be above 0 and at most %v, not %v", maxDensity, s.Density)
	case !isSize(s.Range) || !isSize(s.Clumps) || !isColor(s.Color) || !isShare(s.Lean):
		return errors.New("its Range, Clumps and Color must be finite and not negative, and its Lean from 0 to 1")
	case !s.Slope.sound() || !s.Height.sound() || !s.Scale.sound():
		return errors.New(spanRule)
	case s.Scale != Span{} && (s.Scale.From <= 0 || s.Scale.To > maxHeight):
		return fmt.Errorf("its Scale must be above 0 and at most %.0f, not %v", maxHeight, s.Scale)
	case s.Slope.From > math.Pi/2:
		return errors.New("its Slope is in radians, and none is over π/2")
	case s.Layer != "" && layerNamed(layers, s.Layer) < 0:
		return noSuchLayer(layers, s.Layer)
	case places > MaxScattered:
		return fmt.Errorf("it has %.0f places to try, and the limit is %d; lower its Density, or give it a shorter Range", places, MaxScattered)
	case s.Collider != madang.Collider{}:
		return s.Collider.Validate()
	}
	return nil
}

func (s Span) holds(x float32) bool { return s == Span{} || x >= s.From && x <= s.To }

// stand is how one thing stands on the ground, in the terrain's own space.
type stand struct {
	transform vmath.Transform
	data      vmath.Vec4 // for plant.hlsl
}

// standAt returns what stands at a spot of the crop's lattice, if anything does. Each spot has dice of
// its own, so what happens on one changes no other.
func (c *crop) standAt(spot image.Point) (_ stand, grows bool) {
	g, d := c.terrain.Ground, newDice(c.Seed, spot.X, spot.Y)
	x, z := (float32(spot.X)+d.roll())*c.spacing, (float32(spot.Y)+d.roll())*c.spacing
	if x > float32(g.size.X-1) || z > float32(g.size.Y-1) {
		return stand{}, false
	}
	vigour, luck := float32(1), d.roll()
	if c.Clumps > 0 {
		place, shift := g.space().Point(vmath.V3(x, 0, z)).Scale(1/(8*c.Clumps)), float32(c.Seed*97%noiseSize)/noiseSize
		if vigour = vmath.Smoothstep(0.44, 0.56, noiseAt(place.X+shift, place.Z-3*shift)); vigour <= luck {
			return stand{}, false
		}
	}
	at := g.siteAt(x, z)
	if !c.Slope.holds(at.slope) || !c.Height.holds(at.height) {
		return stand{}, false
	}
	if c.layer >= 0 {
		if vigour *= vmath.Smoothstep(0.45, 0.85, g.shares(c.terrain.layers, at)[c.layer]); vigour <= luck {
			return stand{}, false
		}
	}

	scale := cmp.Or(c.Scale, Span{1, 1})
	size := vmath.Lerp(scale.From, scale.To, d.roll()*vigour) // small at the edge of where they grow
	turn, up := d.between(0, 2*math.Pi), vmath.V3(-c.Lean*at.rise.X, 1, -c.Lean*at.rise.Y).Normalize()
	across := vmath.V3(vmath.Cos(turn), 0, vmath.Sin(turn))
	return stand{
		vmath.Transform{
			Position: g.space().Point(vmath.V3(x, at.height, z)), Rotation: vmath.LookRotation(across.Cross(up), up), Scale: vmath.One.Scale(size),
		},
		vmath.V4(x*g.cell, z*g.cell, c.Range/size, d.roll()),
	}, true
}
