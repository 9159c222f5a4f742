package vmath

import "math"

// Color is linear light with straight (not premultiplied) alpha. Components may exceed 1.
type Color struct{ R, G, B, A float32 }

// White and Black are opaque.
var (
	White = Color{1, 1, 1, 1}
	Black = Color{0, 0, 0, 1}
)

// RGB returns an opaque colour from linear components.
func RGB(r, g, b float32) Color { return Color{r, g, b, 1} }

// Hex returns the opaque colour that a paint program shows as 0xRRGGBB.
func Hex(rgb uint32) Color {
	channel := func(shift int) float32 { return FromSRGB(float32(rgb>>shift&0xff) / 255) }
	return Color{channel(16), channel(8), channel(0), 1}
}

// WithAlpha returns c with another alpha.
func (c Color) WithAlpha(a float32) Color { return Color{c.R, c.G, c.B, a} }

// Scale returns c, s times as bright, with the same alpha.
func (c Color) Scale(s float32) Color { return Color{c.R * s, c.G * s, c.B * s, c.A} }

// Lerp returns c at t = 0 and d at t = 1.
func (c Color) Lerp(d Color, t float32) Color {
	return Color{Lerp(c.R, d.R, t), Lerp(c.G, d.G, t), Lerp(c.B, d.B, t), Lerp(c.A, d.A, t)}
}

// FromSRGB decodes one sRGB component, from 0 to 1, to linear light.
func FromSRGB(v float32) float32 {
	if v <= 0.04045 {
		return v / 12.92
	}
	return float32(math.Pow((float64(v)+0.055)/1.055, 2.4))
}

// ToSRGB is the inverse of FromSRGB.
func ToSRGB(v float32) float32 {
	if v <= 0.0031308 {
		return v * 12.92
	}
	return float32(1.055*math.Pow(float64(v), 1/2.4) - 0.055)
}
