package main

import (
	"errors"
	"math"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/vmath"
)

// Lengths are in metres. A million characters reach 2,200.
const (
	yardRadius  = 2600
	worldRadius = 9000
	cloudHeight = 1800
)

var flyingRoom = vmath.Box{Min: vmath.V3(-1800, 0.5, -1800), Max: vmath.V3(1800, 1500, 1800)}

// buildYard makes all of the demo but its crowd: a paved yard among mountains, late in the afternoon.
func buildYard(s *madang.Scene) error {
	camera := s.Camera()
	camera.FieldOfView, camera.Near, camera.Far = vmath.Radians(42), 0.4, 5*worldRadius
	camera.LookAt(vmath.V3(0, 3.3, -0.9), vmath.V3(0, 0.3, 20))

	sun := s.Sun()
	sun.Color, sun.Intensity = vmath.Hex(0xffeacb), 1.7
	sun.Shine(vmath.V3(0.78, -0.5, 0.36))

	e := s.Environment()
	e.Zenith, e.Horizon, e.Ground = vmath.Hex(0x2f74c8), vmath.Hex(0xc3daee), vmath.Hex(0xa89878)
	e.Fog, e.FogColor = 1.0/4500, vmath.Hex(0x9dbfe6).WithAlpha(0.4)
	e.Ambient, e.ShadowDistance = 1.25, 100
	if s.Quality() == madang.LowQuality {
		e.ShadowSize, e.ShadowDistance = 768, 75 // as sharp, but not as far
	}
	return errors.Join(addPaving(s), addMountains(s), addClouds(s), addBanners(s))
}

// newSheet makes a mesh of a grid, whose vertices a function gives for u and v from 0 to 1. If they
// run along +X and +Z, it faces up.
func newSheet(s *madang.Scene, name string, columns, rows int, at func(u, v float32) madang.Vertex) (*madang.Mesh, error) {
	sheet := gfx.PlaneGeometry[madang.Vertex](1, 1, columns, rows)
	for i, flat := range sheet.Vertices {
		sheet.Vertices[i] = at(flat.Position.X+0.5, flat.Position.Z+0.5)
	}
	return s.NewMesh(name, sheet)
}

// backdropOptions suits a texture that fills much of the picture, and is seen at a slant. A software driver pays dearly for a second mip.
func backdropOptions(s *madang.Scene) madang.TextureOptions {
	if s.Quality() == madang.LowQuality {
		return madang.TextureOptions{Sampler: gfx.SamplerDesc{Mip: gfx.Nearest}}
	}
	return madang.TextureOptions{Sampler: gfx.SamplerDesc{Anisotropy: 8}}
}

func newMatt(s *madang.Scene, name string) *madang.Material {
	material := s.NewMaterial(name, s.Lit(madang.Opaque))
	material.SetFloat("Roughness", 1)
	return material
}

// around returns the point on the ground at a bearing from +Z.
func around(bearing, distance float32) vmath.Vec3 {
	return vmath.V3(distance*vmath.Sin(bearing), 0, distance*vmath.Cos(bearing))
}

func addPaving(s *madang.Scene) error {
	const tile = 9
	texture, err := s.NewTexture(paint(1024, pavingAt), backdropOptions(s))
	if err != nil {
		return err
	}
	mesh, err := newSheet(s, "paving", 16, 16, func(u, v float32) madang.Vertex {
		spread := func(t float32) float32 { t = 2*t - 1; return t * t * t * yardRadius * 1.1 } // small triangles nearby keep UVs exact
		p := vmath.V3(spread(u), 0, spread(v))
		return madang.Vertex{Position: p, UV: vmath.V2(0.8*p.X+0.6*p.Z, 0.8*p.Z-0.6*p.X).Scale(1.0 / tile)}
	})
	if err != nil {
		return err
	}
	material := newMatt(s, "paving")
	material.SetTexture("BaseColorMap", texture)
	s.New("paving").RenderMesh(mesh, material).SetCastsShadow(false)
	return nil
}

func addMountains(s *madang.Scene) error {
	forest, rock := vmath.Hex(0x1e4a3c), vmath.Hex(0x7c8378)
	mesh, err := newSheet(s, "mountains", 320, 20, func(u, v float32) madang.Vertex {
		ridge := 1 - vmath.Abs(2*noise(u, v/5, 24, 4)-1)
		height := ridge * ridge * (0.25 + noise(u+0.3, v/4, 9, 2)) * v * min(8*(1-v), 1)
		p := around(2*math.Pi*u, vmath.Lerp(yardRadius, worldRadius, v)).Add(vmath.Up.Scale(1150*height - 2))
		return madang.Vertex{Position: p, Color: forest.Lerp(rock, vmath.Smoothstep(0.35, 0.8, height))}
	})
	if err == nil {
		s.New("mountains").RenderMesh(mesh, newMatt(s, "mountains")).SetCastsShadow(false)
	}
	return err
}

func addClouds(s *madang.Scene) error {
	const tile = 16000
	texture, err := s.NewTexture(paint(512, cloudAt), backdropOptions(s))
	if err != nil {
		return err
	}
	mesh, err := newSheet(s, "clouds", 24, 6, func(u, v float32) madang.Vertex {
		p := around(-2*math.Pi*u, 3*worldRadius*v).Add(vmath.Up.Scale(cloudHeight * (2 - v*v)))
		return madang.Vertex{Position: p, UV: vmath.V2(p.X, p.Z).Scale(1.0 / tile), Color: vmath.White.WithAlpha(1 - v*v)}
	})
	if err != nil {
		return err
	}
	material := s.NewMaterial("clouds", s.Unlit(madang.Transparent))
	material.SetTexture("BaseColorMap", texture)
	s.New("clouds").RenderMesh(mesh, material).SetCastsShadow(false)
	return nil
}

// addBanners stands flags in the five directions' colours among the crowd.
func addBanners(s *madang.Scene) error {
	const count, height = 40, 6.2
	colors := [...]vmath.Color{vmath.Hex(0xd62f35), vmath.Hex(0xf2c230), vmath.Hex(0x1f5fae), vmath.Hex(0xf6f1e4), vmath.Hex(0x1f8a70)}
	pennant, err := newSheet(s, "pennant", 16, 2, func(u, v float32) madang.Vertex {
		wave := u * vmath.Sin(9*u+2*v)
		return madang.Vertex{Position: vmath.V3(2.3*u, height-0.75+1.3*(v-0.5)*(1-0.95*u)-0.3*u*u+0.1*wave, 0.25*wave)}
	})
	if err != nil {
		return err
	}
	pole, err := s.NewMesh("pole", gfx.CapsuleGeometry[madang.Vertex](0.04, 2*height, 6))
	if err != nil {
		return err
	}
	cloth := newMatt(s, "banner")
	cloth.SetDoubleSided(true)
	for i := range count {
		banner := s.New("banner")
		banner.SetPosition(around(bearingOf(i+2), 24+0.2*float32(i*(i+16))))
		banner.RenderMesh(pennant, cloth).SetColor(colors[i%len(colors)])
		banner.NewChild("pole").RenderMesh(pole, cloth).SetColor(vmath.Hex(0x5a3a24))
		banner.OnTick(func(o madang.GameObject) {
			t := s.Time().Total + float64(i)
			o.SetEuler(vmath.V3(0, float32(0.35*math.Sin(1.3*t)+0.12*math.Sin(3.7*t)), 0))
		})
	}
	return nil
}
