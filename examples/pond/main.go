// Pond shows the three ways to move vertices: the water has a vertex function, the bubbles have a
// whole shader, and the flag is a mesh that Go code rewrites in every frame.
package main

import (
	"embed"
	"errors"
	"log"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/vmath"
)

//go:generate go run ../../cmd/madang shader build water.hlsl bubble.hlsl

//go:embed *.shader
var assets embed.FS

func main() {
	if err := madang.Run(madang.Config{Title: "Pond", Assets: assets}, setup); err != nil {
		log.Fatal(err)
	}
}

func setup(s *madang.Scene) error {
	s.Camera().LookAt(vmath.V3(0, 2.5, -4.5), vmath.V3(0, 0.8, 0))
	return errors.Join(addWater(s), addBubbles(s), addFlag(s))
}

func addWater(s *madang.Scene) error {
	shader, err := s.LoadShader("water.hlsl", madang.Opaque)
	if err != nil {
		return err
	}
	water := s.NewMaterial("water", shader)
	water.SetFloat("WaveHeight", 0.15)
	water.SetReach(madang.Reach{Metres: 0.15}) // so that it can be culled
	grid, err := s.NewMesh("grid", gfx.PlaneGeometry[madang.Vertex](16, 12, 96, 72))
	s.New("water").RenderMesh(grid, water)
	return err
}

func addBubbles(s *madang.Scene) error {
	shader, err := s.LoadShader("bubble.hlsl", madang.Transparent)
	if err != nil {
		return err
	}
	soap := s.NewMaterial("soap", shader)
	soap.SetColor("Rim", vmath.Hex(0xffb0f0))
	for i := range 3 {
		bubble := s.New("bubble")
		bubble.SetPosition(vmath.V3(0.6*float32(i)-2.2, 0.8+0.4*float32(i), 0.5*float32(i)-1))
		bubble.RenderMesh(s.Sphere(), soap)
	}
	return nil
}

func addFlag(s *madang.Scene) error {
	cloth := gfx.PlaneGeometry[madang.Vertex](1, 1, 24, 1)
	mesh, err := s.NewMesh("flag", cloth)
	if err != nil {
		return err
	}
	paint := s.NewMaterial("paint", s.Lit(madang.Opaque))
	paint.SetDoubleSided(true)
	pole := s.New("pole")
	pole.SetScale(vmath.V3(0.06, 2.3, 0.06))
	pole.RenderMesh(s.Capsule(), paint)

	flag := s.New("flag")
	flag.RenderMesh(mesh, paint).SetColor(vmath.Hex(0xe04030))
	flag.OnTick(func(madang.GameObject) {
		for i, v := range cloth.Vertices {
			ripple := 0.25 * v.UV.X * vmath.Sin(9*v.UV.X-5*float32(s.Time().Total))
			// Without a normal, the vertex gets that of its faces.
			cloth.Vertices[i] = madang.Vertex{Position: vmath.V3(2*v.UV.X, 2.2-v.UV.Y, ripple), UV: v.UV}
		}
		s.Fail(mesh.Update(cloth))
	})
	return nil
}
