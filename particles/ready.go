package particles

import (
	"math"

	"github.com/madang-engine/madang/vmath"
)

// Smoke returns a grey column, as from a camp fire.
func Smoke() Emitter {
	grey := vmath.RGB(0.3, 0.29, 0.28)
	return Emitter{
		Rate: 14, Extent: vmath.V3(0.2, 0.1, 0.2), Spread: 0.3, Speed: Between(0.9, 1.4), Life: Between(3.5, 5),
		Gravity: vmath.V3(0, 0.55, 0), Drag: 0.6, Wind: vmath.V3(0.5, 0, 0.1), Turbulence: 0.14, Spin: 0.5,
		Size: Between(0.7, 1), Growth: []float32{0.7, 1.7, 2.5, 3.2}, Look: Puff,
		Colors: []vmath.Color{grey.Scale(0.3).WithAlpha(0), grey.Scale(0.5).WithAlpha(0.7), grey.WithAlpha(0.5), grey.WithAlpha(0.3), grey.WithAlpha(0.12), grey.WithAlpha(0)},
	}
}

// Fire returns flames about a metre high. Scale the object for a torch or a house.
func Fire() Emitter {
	return Emitter{
		Rate: 45, Shape: Cylinder, Extent: vmath.V3(0.27, 0, 0.27), Spread: 0.2, Speed: Between(0.3, 0.8), Life: Between(0.55, 0.95),
		Gravity: vmath.V3(0, 2.8, 0), Drag: 0.8, Turbulence: 0.16,
		Size: Between(0.7, 1.05), Growth: []float32{0.7, 1, 0.8, 0.4}, Look: Flame, Glow: 1.5, Additive: 0.4, Softness: 0.35,
		Colors: []vmath.Color{{R: 1, G: 0.7, B: 0.2}, {R: 1, G: 0.55, B: 0.06, A: 0.9}, {R: 0.9, G: 0.3, B: 0.01, A: 0.85}, {R: 0.6, G: 0.11, A: 0.7}, {R: 0.05, G: 0.01, B: 0.005}},
	}
}

// Sparks returns hot streaks that fly and fall. It has no Rate: call Emit, or give it one.
func Sparks() Emitter {
	return Emitter{
		Spread: 1.2, Speed: Between(2, 7), Life: Between(0.35, 0.9), Gravity: vmath.V3(0, -9.8, 0), Drag: 1.2,
		Size: Between(0.025, 0.045), Trail: 0.06, Glow: 3, Additive: 0.5,
		Colors: []vmath.Color{vmath.RGB(1, 0.6, 0.15), vmath.RGB(1, 0.3, 0.02), {R: 0.6, G: 0.08, B: 0.01}},
	}
}

// Dust returns low clouds, as from feet and hooves. It has no Rate: call Emit, or give it one.
func Dust() Emitter {
	earth := vmath.RGB(0.52, 0.42, 0.3)
	return Emitter{
		Shape: Ring, Extent: vmath.V3(0.15, 0, 0.15), Spread: math.Pi / 2, Speed: Between(0.4, 1.3), Life: Between(1.2, 2.2),
		Gravity: vmath.V3(0, 0.45, 0), Drag: 1.8, Wind: vmath.V3(0.3, 0, 0), Turbulence: 0.08, Spin: 0.6,
		Size: Between(0.5, 0.9), Growth: []float32{0.6, 1.4, 1.9}, Look: Puff,
		Colors: []vmath.Color{earth.WithAlpha(0), earth.WithAlpha(0.5), earth.WithAlpha(0.35), earth.WithAlpha(0.2), earth.WithAlpha(0.08), earth.WithAlpha(0)},
	}
}
