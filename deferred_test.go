package madang_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/vmath"
)

// ripples is a picture that serves as any map, and whose mips differ from it.
func ripples() *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, 64, 64))
	for y := range 64 {
		for x := range 64 {
			wave := func(at int) uint8 { return uint8(128 + 100*math.Sin(float64(at)*math.Pi/4)) }
			picture.SetNRGBA(x, y, color.NRGBA{R: wave(x), G: wave(y), B: 220, A: 255})
		}
	}
	return picture
}

// deferredField fills a scene with side×side objects of every kind of standard material, among others that cannot be deferred.
func deferredField(s *madang.Scene, side int) {
	texture := must(s.NewTexture(ripples(), madang.TextureOptions{}))
	paint := func(domain madang.Domain, maps ...string) *madang.Material {
		m := s.NewMaterial("paint", s.Lit(domain))
		for _, name := range maps {
			m.SetTexture(name, texture)
		}
		return m
	}
	metal := paint(madang.Opaque, "BaseColorMap", "NormalMap", "MetallicRoughnessMap", "OcclusionMap", "EmissiveMap")
	metal.SetFloat("Metallic", 0.7)
	metal.SetColor("Emissive", vmath.RGB(0.5, 0.1, 0))
	paints := []*madang.Material{
		paint(madang.Opaque, "BaseColorMap"), metal, paint(madang.Opaque, "TeamMask"),
		paint(madang.Mask, "BaseColorMap"), newUnlit(s, madang.Opaque, pureRed),
	}
	ground := s.New("ground")
	ground.RenderMesh(s.Cube(), paints[0])
	ground.SetScale(vmath.V3(200, 0.1, 200))
	ground.SetPosition(vmath.V3(0, -0.5, 0))
	crowdGrid(s, side, func(i int, o madang.GameObject) {
		o.RenderMesh(s.Sphere(), paints[i%len(paints)]).SetTeamColor(vmath.RGB(0, 0.2, 1))
		if i%2 == 0 {
			o.SetScale(vmath.V3(-1, 1, 1))
		}
	})
	torch := s.New("torch")
	torch.SetPosition(vmath.V3(0, 1.5, 3))
	torch.AddLight(madang.PointLight)
}

func TestDeferredLightingKeepsThePicture(t *testing.T) {
	for name, c := range map[string]struct {
		side   int
		change func(s *madang.Scene)
	}{
		"a few objects": {4, func(*madang.Scene) {}},
		"a crowd":       {46, func(*madang.Scene) {}},
		"in a corner":   {46, func(s *madang.Scene) { s.Camera().Viewport = madang.Rect{X: 0.3, Y: 0.2, Width: 0.7, Height: 0.8} }},
		"orthographic":  {46, func(s *madang.Scene) { s.Camera().Orthographic, s.Camera().Height = true, 8 }},
		"over time":     {46, func(s *madang.Scene) { s.Environment().Temporal = true }},
	} {
		t.Run(name, func(t *testing.T) {
			var pictures [2]*image.NRGBA
			var dispatches [2]int
			for i, deferred := range []bool{false, true} {
				g, s := crowdStart(t, 160, 96)
				e := s.Environment()
				e.AntiAliasing, e.Shadows, e.ShadowSize, e.DeferredLighting = true, true, 256, deferred
				deferredField(s, c.side)
				s.Camera().LookAt(vmath.V3(0.3, 3, -3), vmath.V3(0, 0, 4))
				c.change(s)
				g.Frames(1)
				if e.Temporal {
					g.Frames(2)
				}
				pictures[i], dispatches[i] = g.Picture(), s.Stats().Dispatches
			}
			// One more lights the pixels, and in a crowd others shade its fragments.
			if more := dispatches[1] - dispatches[0]; more < 1 || (more > 1) != (c.side > 4) {
				t.Errorf("deferring took %d more dispatches", more)
			}
			if difference := madangtest.Difference(pictures[1], pictures[0], 1); difference > 0.005 {
				t.Errorf("the pictures differ by %.4f", difference)
			}
		})
	}
}
