package main

import (
	"image"
	"image/color"
	"math"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/vmath"
)

// stencil makes a white material whose alpha is 1 inside a figure that spans -1 to 1, with y up.
func stencil(s *madang.Scene, shader *madang.Shader, width, height int, inside func(x, y float64) bool) (*madang.Material, error) {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			texel := color.NRGBA{R: 255, G: 255, B: 255}
			if inside(2*float64(x)/float64(width)-1, 1-2*float64(y)/float64(height)) {
				texel.A = 255
			}
			picture.SetNRGBA(x, y, texel)
		}
	}
	texture, err := s.NewTexture(picture, madang.TextureOptions{})
	if err != nil {
		return nil, err
	}
	material := s.NewMaterial("stencil", shader)
	material.SetTexture("BaseColorMap", texture)
	material.SetDoubleSided(true)
	return material, nil
}

// inChain is four rings, joined by links that are seen from the side.
func inChain(x, y float64) bool {
	y = math.Remainder(4*y+1, 2)
	ring := math.Hypot(x, y/0.8)
	return 0.5 < ring && ring < 0.95 || math.Abs(x) < 0.2 && math.Abs(y) > 0.35
}

func inHeart(x, y float64) bool {
	return math.Hypot(x, 1.2*y+0.25-0.75*math.Sqrt(math.Abs(x))) < 0.9
}

// crescent is a blade that hangs from the middle of its thick back.
func crescent() (blade gfx.Geometry[madang.Vertex]) {
	const steps = 24
	for _, side := range []float32{-1, 1} {
		for i := range uint32(steps + 1) {
			angle := side * (float32(i)/steps - 0.5) * math.Pi
			x, belly := 1.3*vmath.Sin(angle), vmath.Cos(angle)
			n := uint32(len(blade.Vertices))
			blade.Vertices = append(blade.Vertices,
				madang.Vertex{Position: vmath.V3(x, 0.3-0.25*belly, 0.1*side*belly), Color: vmath.Hex(0x5c6678)},
				madang.Vertex{Position: vmath.V3(x, 0.3-1.2*belly, 0), Color: vmath.White})
			if i < steps {
				blade.Indices = append(blade.Indices, n, n+1, n+2, n+2, n+1, n+3)
			}
		}
	}
	return blade
}
