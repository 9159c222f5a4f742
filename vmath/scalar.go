package vmath

import "math"

// Sqrt is math.Sqrt for float32.
func Sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// Abs is math.Abs for float32.
func Abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// Sin is math.Sin for float32.
func Sin(x float32) float32 { return float32(math.Sin(float64(x))) }

// Cos is math.Cos for float32.
func Cos(x float32) float32 { return float32(math.Cos(float64(x))) }

// Tan is math.Tan for float32.
func Tan(x float32) float32 { return float32(math.Tan(float64(x))) }

// Atan2 is math.Atan2 for float32.
func Atan2(y, x float32) float32 { return float32(math.Atan2(float64(y), float64(x))) }

// Sign returns -1 for a negative x, and otherwise 1.
func Sign(x float32) float32 {
	if x < 0 {
		return -1
	}
	return 1
}

// Finite reports whether x is neither infinite nor NaN.
func Finite(x float32) bool { return Abs(x) <= math.MaxFloat32 }

// Clamp returns x limited to the range from low to high.
func Clamp(x, low, high float32) float32 { return min(max(x, low), high) }

// Lerp returns a at t = 0 and b at t = 1.
func Lerp(a, b, t float32) float32 { return a + (b-a)*t }

// Smoothstep rises smoothly from 0 to 1 as x goes from one value to the other, which may be the lower.
func Smoothstep(from, to, x float32) float32 {
	t := (x - from) / (to - from)
	switch {
	case t <= 0:
		return 0
	case t >= 1:
		return 1
	}
	return t * t * (3 - 2*t)
}

// Radians converts from degrees.
func Radians(degrees float32) float32 { return degrees * (math.Pi / 180) }

func reciprocal(x float32) float32 {
	if x == 0 {
		return 0
	}
	return 1 / x
}
