// Material puts a shading function of its own, dissolve.hlsl, on a skinned model. The dancers are
// still one instanced batch, though each has its own pose, colour and progress.
package main

import (
	"embed"
	"log"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/vmath"
)

//go:generate go run ../../cmd/madang shader build dissolve.hlsl

//go:embed dissolve.shader
var assets embed.FS

func main() {
	// Without Assets, and run from this folder, the game compiles dissolve.hlsl whenever it is saved.
	if err := madang.Run(madang.Config{Title: "Material", Assets: assets}, setup); err != nil {
		log.Fatal(err)
	}
}

func setup(s *madang.Scene) error {
	dokkaebi, err := s.NewModel(figure.New(figure.Style{Look: figure.Dokkaebi}))
	if err != nil {
		return err
	}
	dissolve, err := s.LoadShader("dissolve.hlsl", madang.Mask)
	if err != nil {
		return err
	}
	material := dokkaebi.Materials()[0] // which keeps its texture
	material.SetShader(dissolve)
	material.SetDoubleSided(true)
	material.SetFloat("Height", 2.6)
	material.SetFloat("EdgeWidth", 0.2)

	for i, glow := range []uint32{0xff4020, 0xffa020, 0x30ff90, 0x20b0ff, 0xc050ff} {
		o := s.New("dokkaebi")
		o.SetPosition(vmath.V3(1.15*float32(i-2), 0, 0))
		o.LookAt(vmath.V3(0, 0, -8))
		animator := o.Animate(dokkaebi)
		animator.Play("Dance")
		animator.Seek(0.4 * float32(i))
		animator.SetColor(vmath.Hex(glow))
		o.OnTick(func(madang.GameObject) {
			progress := 0.5 - 0.5*vmath.Cos(0.7*float32(s.Time().Total)+0.16*float32(i))
			animator.SetData(vmath.Vec4{X: progress})
		})
	}

	floor := s.New("floor")
	floor.SetScale(vmath.V3(12, 1, 5))
	floor.RenderMesh(s.Plane(), s.NewMaterial("slate", s.Lit(madang.Opaque))).SetColor(vmath.Hex(0x4a5068))
	camera := s.Camera()
	camera.Clear, camera.Background = madang.ClearToColor, vmath.Hex(0x171a26)
	camera.FieldOfView, camera.Near, camera.Far = vmath.Radians(35), 0.05, 100
	camera.LookAt(vmath.V3(0, 1.9, -6), vmath.V3(0, 1, 0))
	return nil
}
