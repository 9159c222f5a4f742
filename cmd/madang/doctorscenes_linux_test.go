package main

import (
	"slices"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/vmath"
)

// Each case takes one feature out of a scene, as a faulty driver might.
func TestCheckPicturesShowWhatIsMissing(t *testing.T) {
	if testing.Short() {
		t.Skip("slow: draws every scene several times")
	}
	object := func(s *madang.Scene, name string) madang.GameObject {
		o, _ := s.Find(name)
		return o
	}
	material := func(s *madang.Scene, name string) *madang.Material {
		r, _ := madang.Get[madang.MeshRenderer](object(s, name))
		return r.Material()
	}
	without := func(name string) func(*madang.Scene) {
		return func(s *madang.Scene) { object(s, name).SetActive(false) }
	}
	for _, c := range []struct {
		scene, lacks string
		change       func(*madang.Scene)
	}{
		{"meshes", "a mesh", without("capsule")},
		{"meshes", "the lamp", without("lamp")},
		{"textures", "a colour map", func(s *madang.Scene) { material(s, "magnified").SetTexture("BaseColorMap", nil) }},
		{"textures", "a normal map", func(s *madang.Scene) { material(s, "bumpy").SetTexture("NormalMap", nil) }},
		{"textures", "cutting out", func(s *madang.Scene) { material(s, "cut out").SetShader(s.Unlit(madang.Opaque)) }},
		{"textures", "mipmaps", func(s *madang.Scene) {
			m := material(s, "mipmapped")
			texture, _ := m.Texture("BaseColorMap").GPU()
			pixels, err := texture.Image()
			if err != nil {
				t.Fatal(err)
			}
			plain, _ := s.NewTexture(pixels, madang.TextureOptions{Sampler: gfx.SamplerDesc{NoMips: true}})
			m.SetTexture("BaseColorMap", plain)
		}},
		{"skinning", "one pose", func(s *madang.Scene) {
			animator, _ := madang.Get[madang.ModelAnimator](object(s, "Run"))
			animator.Play("Idle")
		}},
		{"shadows", "the sun's", func(s *madang.Scene) {
			ball, _ := madang.Get[madang.MeshRenderer](object(s, "ball")) // which is out of the lamp's reach
			ball.SetCastsShadow(false)
		}},
		{"shadows", "the lamp's", func(s *madang.Scene) { s.Environment().LightShadows = 0 }},
		{"transparency", "blending", func(s *madang.Scene) { material(s, "pane").SetShader(s.Unlit(madang.Opaque)) }},
		{"transparency", "order", func(s *madang.Scene) { // the same on the screen, but furthest
			pane, eye := object(s, "pane"), s.Camera().Object().Position()
			pane.SetPosition(eye.Lerp(pane.Position(), 1.35))
			pane.SetScale(pane.Scale().Scale(1.35))
		}},
		{"particles", "lit ones", without("water")},
		{"particles", "shining ones", without("fire")},
		{"text", "the canvas", without("interface")},
		{"text", "the label", without("label")},
		{"effects", "bloom", func(s *madang.Scene) { s.Environment().Bloom = false }},
		{"effects", "occlusion", func(s *madang.Scene) { s.Environment().AmbientOcclusion = false }},
		{"effects", "the grade", func(s *madang.Scene) { s.Environment().Grade = madang.Grade{} }},
		{"crowd", "every tenth", func(s *madang.Scene) {
			for i, o := range s.Roots(nil, 0) {
				if o.Name() == "dancer" && i%10 == 0 {
					o.SetScale(vmath.Vec3{})
				}
			}
		}},
		{"deferred-crowd", "shadows", func(s *madang.Scene) { s.Environment().Shadows = false }},
	} {
		t.Run(c.scene+" without "+c.lacks, func(t *testing.T) {
			scene := checkScenes[slices.IndexFunc(checkScenes, func(s checkScene) bool { return s.name == c.scene })]
			_, picture := drawCheckScene(t, scene, c.change)
			difference, err := scene.difference(picture)
			if t.Logf("%.1f%% off", 100*difference); err != nil || difference <= checkTolerance {
				t.Errorf("that would pass (%v)", err)
			}
		})
	}
}
