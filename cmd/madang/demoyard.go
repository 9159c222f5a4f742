package main

import (
	"image"
	"image/color"
	"math"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/vmath"
)

const (
	plainRadius = 2600 // metres; a million characters reach 2,200
	groundTile  = 24   // metres
)

var flyingRoom = vmath.Box{Min: vmath.V3(-plainRadius, 0.4, -plainRadius), Max: vmath.V3(plainRadius, 1500, plainRadius)}

// buildYard makes all of the demo but its crowd: a plain among mountains, late in the afternoon.
func buildYard(s *madang.Scene) error {
	camera := s.Camera()
	camera.FieldOfView, camera.Near, camera.Far = vmath.Radians(42), 0.4, 16000
	camera.LookAt(vmath.V3(0, 3.1, -0.6), vmath.V3(0, 0.8, 20))

	sun := s.Sun()
	sun.Color, sun.Intensity = vmath.Hex(0xffe9c8), 1.5
	sun.Shine(vmath.V3(0.75, -0.48, 0.42))

	e := s.Environment()
	e.Zenith, e.Horizon, e.Ground = vmath.Hex(0x2f6fc4), vmath.Hex(0xbcd3ea), vmath.Hex(0x8d8060)
	e.Fog, e.Ambient, e.ShadowDistance = 1.0/4000, 1.2, 120
	if !s.Device().Info().Software {
		e.ShadowSize = 2048
	}
	return addGround(s)
}

func addGround(s *madang.Scene) error {
	texture, err := s.NewTexture(paintGround(512), madang.TextureOptions{Sampler: gfx.SamplerDesc{Anisotropy: 4}})
	if err != nil {
		return err
	}
	plain := gfx.PlaneGeometry[madang.Vertex](8*plainRadius, 8*plainRadius, 8, 8)
	for i := range plain.Vertices {
		v := &plain.Vertices[i]
		v.UV = vmath.V2(v.Position.X, v.Position.Z).Scale(1.0 / groundTile)
	}
	mesh, err := s.NewMesh("plain", plain)
	if err != nil {
		return err
	}
	material := s.NewMaterial("plain", s.Lit(madang.Opaque))
	material.SetTexture("BaseColorMap", texture)
	material.SetFloat("Roughness", 1)
	s.New("plain").RenderMesh(mesh, material).SetCastsShadow(false)
	return nil
}

// paintGround returns a tile of trodden earth and grass.
func paintGround(side int) image.Image {
	earth, grass := vmath.Hex(0xb89f74), vmath.Hex(0x7f9448)
	tile := image.NewNRGBA(image.Rect(0, 0, side, side))
	for y := range side {
		for x := range side {
			u, v := float32(x)/float32(side), float32(y)/float32(side)
			c := earth.Lerp(grass, vmath.Clamp(6*noise(u, v, 5, 6)-2.4, 0, 1)).Scale(0.8 + 0.4*noise(u, v, side/4, 2))
			tile.SetNRGBA(x, y, color.NRGBA{srgbByte(c.R), srgbByte(c.G), srgbByte(c.B), 255})
		}
	}
	return tile
}

func srgbByte(linear float32) uint8 { return uint8(255*vmath.ToSRGB(vmath.Clamp(linear, 0, 1)) + 0.5) }

// noise is fractal value noise from 0 to 1, which repeats when u or v grows by 1.
func noise(u, v float32, cells, octaves int) float32 {
	var sum, weights float32
	for weight := float32(1); octaves > 0; octaves, cells, weight = octaves-1, 2*cells, 0.55*weight {
		split := func(t float32) (cell int, share float32) {
			floor := float32(math.Floor(float64(t) * float64(cells)))
			t = t*float32(cells) - floor
			return int(floor)%cells + cells, t * t * (3 - 2*t)
		}
		corner := func(x, y int) float32 {
			h := uint32(x%cells+y%cells*cells+cells*7919) * 0x9e3779b1
			h = (h ^ h>>15) * 0x85ebca6b
			return float32((h^h>>13)*0xc2b2ae35>>8) / (1 << 24)
		}
		x, across := split(u)
		y, down := split(v)
		sum += weight * vmath.Lerp(vmath.Lerp(corner(x, y), corner(x+1, y), across), vmath.Lerp(corner(x, y+1), corner(x+1, y+1), across), down)
		weights += weight
	}
	return sum / weights
}
