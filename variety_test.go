package madang_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/vmath"
)

// variedCrowd draws 900 objects of three shapes and 45 colours, with so many materials, and returns the picture and its calls.
// Batches of 16 or fewer take none of the short cuts.
func variedCrowd(t *testing.T, materials, shadowSize int, domain madang.Domain) (*image.NRGBA, int) {
	g, s := crowdStart(t, 160, 96)
	s.Environment().Shadows, s.Environment().ShadowSize = true, shadowSize
	ground := s.New("ground")
	ground.RenderMesh(s.Cube(), s.NewMaterial("ground", s.Lit(madang.Opaque)))
	ground.SetScale(vmath.V3(200, 0.1, 200))
	dancer := must(s.NewModel(figure.New(figure.Style{})))
	var paints []*madang.Material
	for i := range materials {
		paint := s.NewMaterial("paint", s.Lit(domain))
		paint.SetColor("BaseColor", vmath.RGB(float32(i%5)/4, float32(i%9)/8, 0.5))
		paint.SetDoubleSided(i%5 == 0)
		paints = append(paints, paint)
	}
	crowdGrid(s, 30, func(i int, o madang.GameObject) {
		switch paint := paints[i%materials]; i % 15 {
		case 0:
			o.RenderMesh(s.Sphere(), paint)
		case 1:
			o.RenderMesh(s.Capsule(), paint)
			o.SetScale(vmath.V3(-1, 1, 1))
		default:
			a := o.Animate(dancer)
			a.SetMaterial(0, paint)
			a.Play("Walk")
			a.Seek(0.37 * float32(i))
		}
	})
	s.Camera().LookAt(vmath.V3(0.4, 4, -1), vmath.V3(0, 0, 8))
	s.Camera().Tolerance = 0.25
	g.Frames(1)
	return g.Picture(), s.Stats().Draws + s.Stats().Dispatches
}

func TestCallsFollowMaterialsAndNotLevelsOrCascades(t *testing.T) {
	for name, c := range map[string]struct {
		shadowSize int
		domain     madang.Domain
		mostCalls  int
	}{
		"opaque":                  {1024, madang.Opaque, 400},
		"with shadows in compute": {128, madang.Opaque, 400},
		"cut out":                 {128, madang.Mask, 700},
	} {
		t.Run(name, func(t *testing.T) {
			got, calls := variedCrowd(t, 45, c.shadowSize, c.domain)
			want, plainCalls := variedCrowd(t, 90, c.shadowSize, c.domain)
			difference := madangtest.Difference(got, want, 1)
			if calls > c.mostCalls || difference > 0.002 {
				t.Errorf("it took %d calls in place of %d, and the pictures differ by %.4f", calls, plainCalls, difference)
			}
		})
	}
}

// variedPaint returns one of many standard materials, which differ in every value and map that can be deferred.
func variedPaint(s *madang.Scene, i int) *madang.Material {
	paint := s.NewMaterial("paint", s.Lit(madang.Opaque))
	paint.SetColor("BaseColor", vmath.RGB(1, 1-float32(i%3)/3, 1))
	paint.SetColor("Emissive", vmath.RGB(0, 0, float32(i%2)/2))
	paint.SetFloat("Metallic", float32(i%4)/3)
	paint.SetFloat("Roughness", 0.2+float32(i%5)/5)
	paint.SetFloat("BaseColorMapU", 1, 0, float32(i%2))
	paint.SetFloat("BaseColorMapV", 0, float32(i%3))
	picture := image.NewNRGBA(image.Rect(0, 0, 2, 2))
	for texel := range 4 {
		picture.SetNRGBA(texel%2, texel/2, color.NRGBA{uint8(97 * (i + texel)), uint8(53*i + 128*texel), uint8(151 * i), 255})
	}
	var options madang.TextureOptions
	if i >= 35 {
		options.Sampler = gfx.SamplerDesc{WrapU: gfx.Clamp, WrapV: gfx.Clamp}
	}
	switch texture := must(s.NewTexture(picture, options)); {
	case i == 20:
		paint.SetTexture("EmissiveMap", texture)
	case i%4 != 0:
		paint.SetTexture("BaseColorMap", texture)
	}
	return paint
}

func TestManyMaterialsAreShadedInFewDispatches(t *testing.T) {
	g, s := crowdStart(t, 160, 96)
	s.Environment().AntiAliasing = true
	var paints []*madang.Material
	for i := range 48 {
		paints = append(paints, variedPaint(s, i))
	}
	crowdGrid(s, 46, func(i int, o madang.GameObject) { o.RenderMesh(s.Sphere(), paints[i%len(paints)]) })
	s.Camera().LookAt(vmath.V3(0.3, 9, -5), vmath.V3(0, 0, 6))
	want := crowdRedraw(g)
	s.Environment().DeferredLighting = true
	if difference := madangtest.Difference(crowdRedraw(g), want, 1); difference > 0.005 {
		t.Errorf("deferred, the picture differs by %.4f", difference)
	}
	if dispatches := s.Stats().Dispatches; dispatches > 20 {
		t.Errorf("it took %d dispatches", dispatches)
	}
	expectEqual(t, "allocations", g.Allocations(), 0)
}
