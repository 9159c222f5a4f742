package terrain

import (
	"fmt"
	"math"
	"slices"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/vmath"
)

// Layer is one kind of ground. The first of a terrain's covers all of it. Each later one covers those
// before it where its Slope and Height both hold; with neither, it shows only where it is painted.
type Layer struct {
	Name      string
	Color     vmath.Color     `json:",omitzero"` // which multiplies the Texture; white unless set
	Texture   *madang.Texture `json:",omitzero"`
	NormalMap *madang.Texture `json:",omitzero"`
	Tile      float32         `json:",omitzero"` // the metres that those two span; 4 unless set
	Roughness float32         `json:",omitzero"` // 0.9 unless set

	// Mottle varies the colour, from broad patches down to specks, and Crags adds cracks and bumps.
	// Both are generated, and go from 0 to 1.
	Mottle, Crags float32 `json:",omitzero"`

	Slope, Height Span `json:",omitzero"` // in radians from the level, and in metres
}

// Span is a range of values. The zero Span sets no condition.
type Span struct{ From, To float32 }

// Above returns the span of everything over a value.
func Above(value float32) Span { return Span{value, math.MaxFloat32} }

// Below returns the span of everything under a value.
func Below(value float32) Span { return Span{-math.MaxFloat32, value} }

// meadow is the colour of the default ground, and of the grass that grows on it.
var meadow = vmath.Hex(0x5a6e3c)

// DefaultLayers returns "grass", with "dirt" where that is too steep to hold, and "rock" on cliffs.
func DefaultLayers() []Layer {
	return []Layer{
		{Name: "grass", Color: meadow, Roughness: 1, Mottle: 1, Crags: 0.05},
		{Name: "dirt", Color: vmath.Hex(0x6e6651), Mottle: 0.6, Crags: 0.3, Slope: Above(vmath.Radians(34))},
		{Name: "rock", Color: vmath.Hex(0x7b7d7a), Roughness: 0.8, Mottle: 0.45, Crags: 1, Slope: Above(vmath.Radians(37))},
	}
}

func (s Span) sound() bool { return vmath.Finite(s.From) && vmath.Finite(s.To) && s.From <= s.To }

func isShare(x float32) bool { return x >= 0 && x <= 1 }

func isSize(x float32) bool { return x >= 0 && vmath.Finite(x) }

func isColor(c vmath.Color) bool { return isSize(c.R) && isSize(c.G) && isSize(c.B) && isSize(c.A) }

const spanRule = "a Span goes from a finite number up to another; see Above and Below"

func checkLayers(layers []Layer) error {
	if len(layers) < 1 || len(layers) > MaxLayers {
		return fmt.Errorf("%w: a terrain has 1 to %d, not %d", ErrLayer, MaxLayers, len(layers))
	}
	for i, l := range layers {
		var rule string
		switch {
		case l.Name != "" && layerNamed(layers, l.Name) != i:
			rule = "another has its name"
		case !isColor(l.Color) || !isSize(l.Tile):
			rule = "its Color and Tile must be finite, and not negative"
		case !isShare(l.Roughness) || !isShare(l.Mottle) || !isShare(l.Crags):
			rule = "its Roughness, Mottle and Crags go from 0 to 1"
		case !l.Slope.sound() || !l.Height.sound():
			rule = spanRule
		case l.Slope.From > math.Pi/2:
			rule = "its Slope is in radians, and none is over π/2"
		default:
			continue
		}
		return fmt.Errorf("%w %d, %q: %s", ErrLayer, i, l.Name, rule)
	}
	return nil
}

// layerNamed returns an index, or -1.
func layerNamed(layers []Layer, name string) int {
	return slices.IndexFunc(layers, func(l Layer) bool { return l.Name == name })
}

func noSuchLayer(layers []Layer, name string) error {
	var names []string
	for _, l := range layers {
		names = append(names, l.Name)
	}
	return fmt.Errorf("%w: there is no %q among %q", ErrLayer, name, names)
}

// How the edge of a rule wanders and fades. The shader is given these too.
const (
	wanderTile   = 61   // metres that the noise spans
	slopeWander  = 0.3  // radians from the least noise to the most
	slopeFade    = 0.05 // radians each way
	heightWander = 30   // metres across the ground, and so few of height where that is flat
	heightFade   = 3    // likewise
)

// site is a place on the ground, with what rules ask of it.
type site struct {
	x, z          float32 // in cells
	height, slope float32
	rise          vmath.Vec2
}

func (g *grid) siteAt(x, z float32) site {
	s := site{x: x, z: z, rise: g.gradient(x, z)}
	s.height, _ = g.field.At(x, z)
	s.slope = float32(math.Atan(float64(s.rise.Len())))
	return s
}

// rule returns a layer's spans of slope and height, with what sets no limit moved far out.
func (l *Layer) rule(first bool) (slope, height Span) {
	const endless = 4 * maxHeight
	open := func(s Span) Span {
		if s == (Span{}) || first {
			return Span{-endless, endless}
		}
		return Span{vmath.Clamp(s.From, -endless, endless), vmath.Clamp(s.To, -endless, endless)}
	}
	if slope, height = open(l.Slope), open(l.Height); slope.From <= 0 {
		slope.From = -endless // or level ground would be on its edge
	}
	if l.Slope == (Span{}) && l.Height == (Span{}) && !first {
		slope.From = endless
	}
	return slope, height
}

func (s Span) cover(x, fade float32) float32 {
	return vmath.Smoothstep(-fade, fade, min(x-s.From, s.To-x))
}

// shares returns how much of each layer there is at a site, as Shares in layers.hlsli does.
func (g *grid) shares(layers []Layer, at site) [MaxLayers]float32 {
	wander := noiseAt(at.x*g.cell/wanderTile, at.z*g.cell/wanderTile) - 0.5
	steep := min(at.rise.Len(), 1) + 0.01
	slope, height := at.slope+wander*slopeWander*min(4*at.slope, 1), at.height+wander*heightWander*steep

	shares, left := g.painted(at.x, at.z), float32(1)
	for _, share := range shares[:len(layers)] {
		left -= share
	}
	for i := len(layers) - 1; i >= 0; i-- {
		slopes, heights := layers[i].rule(i == 0)
		taken := max(left, 0) * slopes.cover(slope, slopeFade) * heights.cover(height, heightFade*steep)
		shares[i], left = shares[i]+taken, left-taken
	}
	return shares
}
