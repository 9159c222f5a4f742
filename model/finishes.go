package model

import (
	"math"

	"github.com/madang-engine/madang/vmath"
)

// readFinishes reads a material's sheen and glass.
func readFinishes(m *Material, from *materialExtensions) {
	sheen := from.Sheen.Color
	m.Sheen, m.SheenRoughness = vmath.RGB(sheen[0], sheen[1], sheen[2]), from.Sheen.Roughness
	m.Transmission = from.Transmission.Factor

	// Light is not followed through a volume, so its colour stains the surface.
	if v := from.Volume; v.Color != nil && v.Thickness > 0 && v.Distance > 0 && m.Transmission > 0 {
		depth, base := float64(min(v.Thickness/v.Distance, 1)), numbersOf(&m.BaseColor)
		for i, kept := range v.Color {
			base[i] *= vmath.Lerp(1, float32(math.Pow(float64(max(kept, 0)), depth)), min(m.Transmission, 1))
		}
	}
}
