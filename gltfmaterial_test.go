package madang_test

import (
	"image"
	"image/color"
	"os"
	"strings"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// tile is a model that fills a lightingStudio's view, with U from 0 at the left to 1 at the right.
// Its material is white and matt.
type tile struct {
	*model.Primitive
	material *model.Material
	data     *model.Model
}

func newTile() tile {
	geometry := gfx.PlaneGeometry[madang.Vertex](8, 8, 1, 1)
	p := model.Primitive{Indices: geometry.Indices}
	for _, v := range geometry.Vertices {
		p.Positions, p.Normals, p.UVs[0] = append(p.Positions, v.Position), append(p.Normals, v.Normal), append(p.UVs[0], v.UV)
	}
	data := &model.Model{
		Nodes:     []model.Node{{Parent: model.None, Skin: model.None, Local: vmath.NoTransform}},
		Meshes:    []model.Mesh{{Primitives: []model.Primitive{p}}},
		Materials: []model.Material{model.DefaultMaterial},
	}
	data.Materials[0].Metallic = 0
	return tile{&data.Meshes[0].Primitives[0], &data.Materials[0], data}
}

// tileStripes returns a square image of upright stripes that take turns at two shades of grey.
func tileStripes(count int, first, second uint8) *model.Image {
	pixels := image.NewNRGBA(image.Rect(0, 0, count, count))
	for i := range count * count {
		gray := [2]uint8{first, second}[i%2]
		pixels.SetNRGBA(i%count, i/count, color.NRGBA{R: gray, G: gray, B: gray, A: 255})
	}
	return &model.Image{Pixels: pixels}
}

func newTileStudio(t *testing.T) *lightingStudio {
	st := newLightingStudio(t)
	st.floor.Remove()
	return st
}

// shootTile takes a picture of a tile alone.
func (st *lightingStudio) shootTile(shown tile) *image.NRGBA {
	o := st.scene.New("tile")
	defer o.Destroy()
	o.Render(must(st.scene.NewModel(shown.data)))
	return st.shoot()
}

// expectColumns checks the middle of each of some equal columns, from left to right.
func (st *lightingStudio) expectColumns(what string, grays ...float32) {
	st.t.Helper()
	for i, gray := range grays {
		st.expectGray(what, vmath.V3(8*(float32(i)+0.5)/float32(len(grays))-4, 0, 0), gray)
	}
}

func TestMapsFollowTheirSamplerTransformAndUVSet(t *testing.T) {
	st := newTileStudio(t)
	twice := [2]vmath.Vec3{{X: 2}, {Y: 1}}
	for _, c := range []struct {
		name string
		use  model.Map
		want []float32
	}{
		{"repeat", model.Map{Transform: twice, Nearest: true, WrapV: model.Clamp}, []float32{0, 1, 0, 1}},
		{"clamp", model.Map{Transform: twice, Nearest: true, WrapU: model.Clamp}, []float32{0, 1, 1, 1}},
		{"mirror", model.Map{Transform: twice, Nearest: true, WrapU: model.Mirror}, []float32{0, 1, 1, 0}},
		{"offset", model.Map{Transform: [2]vmath.Vec3{{X: 2, Z: 0.5}, {Y: 1}}, Nearest: true}, []float32{1, 0, 1, 0}},
		{"turned", model.Map{Transform: [2]vmath.Vec3{{Y: 1.5}, {X: 1}}, Nearest: true}, []float32{1, 1, 1, 1}},
		{"second set", model.Map{Transform: twice, Nearest: true, UVSet: 1}, []float32{1, 0, 1, 0}},
		{"smooth", model.Map{Transform: [2]vmath.Vec3{{Z: 0.5}, {Y: 1}}}, []float32{0.5}},
	} {
		shown := newTile()
		for _, uv := range shown.UVs[0] {
			shown.UVs[1] = append(shown.UVs[1], vmath.V2(1-uv.X, uv.Y))
		}
		c.use.Image = tileStripes(2, 0, 255)
		shown.material.Unlit, shown.material.BaseColorMap = true, c.use
		st.shootTile(shown)
		st.expectColumns(c.name, c.want...)
	}
}

func TestOneImageIsColorInOneMapAndDataInAnother(t *testing.T) {
	st := newTileStudio(t)
	st.scene.Sun().Intensity = 0
	st.settings.Zenith, st.settings.Horizon, st.settings.Ground, st.settings.Ambient = vmath.White, vmath.White, vmath.White, 1
	shown, gray := newTile(), tileStripes(2, 128, 128)
	shown.material.Emissive, shown.material.EmissiveMap.Image, shown.material.OcclusionMap.Image = vmath.White, gray, gray
	st.shootTile(shown)
	st.expectColumns("the glow and the sky's light", vmath.FromSRGB(0.5)+0.5)
}

func TestSquashedTexturesStaySharp(t *testing.T) {
	st := newTileStudio(t)
	shown := newTile()
	use := &shown.material.BaseColorMap
	shown.material.Unlit, use.Image = true, tileStripes(16, 0, 255)

	device := st.scene.Device()
	_, sampler := must(st.scene.NewModel(shown.data)).Materials()[0].Texture("BaseColorMap").GPU()
	if sampler != must(device.Sampler(gfx.SamplerDesc{Anisotropy: 8})) {
		t.Error("the map's sampler is not the anisotropic one")
	}
	if info := device.Info(); info.Software && info.Backend == "vulkan" || strings.Contains(os.Getenv("MESA_EXTENSION_OVERRIDE"), "anisotropic") {
		return // Mesa's software driver is run without the filter, under Wine too
	}

	// Four texels fall in a pixel along the stripes, where a plain mipmap would blur them to grey.
	use.Transform = [2]vmath.Vec3{{X: 1}, {Y: 32}}
	st.shootTile(shown)
	if dark, light := st.at(vmath.V3(0.25, 0, 0)).X, st.at(vmath.V3(0.75, 0, 0)).X; light-dark < 0.6 {
		t.Errorf("the stripes are %.2f and %.2f", dark, light)
	}
}

func TestDistantTexturesUseMipmaps(t *testing.T) {
	st, shown := newTileStudio(t), newTile()
	use := &shown.material.BaseColorMap
	shown.material.Unlit, use.Image = true, tileStripes(16, 0, 255)

	// Every pixel falls in the middle of a dark stripe.
	use.Transform = [2]vmath.Vec3{{X: 32, Z: 1.0 / 32}, {Y: 32}}
	st.shootTile(shown)
	st.expectColumns("with mipmaps", 0.5, 0.5)
	use.NoMips = true
	st.shootTile(shown)
	st.expectColumns("without", 0, 0)
}

func TestVertexColorsTintTheMaterial(t *testing.T) {
	st := newTileStudio(t)
	shown := newTile()
	shown.material.Unlit, shown.material.BaseColor, shown.material.AlphaMode = true, vmath.RGB(1, 0.5, 1), model.Blend
	for _, uv := range shown.UVs[0] {
		shown.Colors = append(shown.Colors, vmath.RGB(uv.X, 1, 0.1).WithAlpha(0.5))
	}
	st.shootTile(shown)
	st.expect("left", vmath.V3(-2, 0, 0), vmath.V3(0.125, 0.25, 0.05))
	st.expect("right", vmath.V3(2, 0, 0), vmath.V3(0.375, 0.25, 0.05))
}

func TestMorphTargetsTurnNormals(t *testing.T) {
	st := newTileStudio(t)
	shown, tilt := newTile(), vmath.V3(2, 0, 0)
	shown.Targets, shown.data.Meshes[0].TargetNames = []model.Target{{Normals: []vmath.Vec3{tilt, tilt, tilt, tilt}}}, []string{"Tilt"}
	shown.data.Nodes[0].Weights = []float32{0.5}
	st.shootTile(shown)
	st.expectColumns("at 45°", shadowSunlit)
}

func TestPointsAndLinesWithoutNormalsShowTheirColor(t *testing.T) {
	st := newTileStudio(t)
	st.scene.Sun().Shine(vmath.Up)
	for mode, pixels := range map[model.Mode]int{model.Points: 2, model.Lines: 32} {
		shown := newTile()
		shown.material.BaseColor = pureRed
		*shown.Primitive = model.Primitive{Mode: mode, Indices: []uint32{0, 1}, Positions: []vmath.Vec3{lightingPixel(-1), lightingPixel(1)}}
		picture, red := st.shootTile(shown), 0
		for i := 0; i < len(picture.Pix); i += 4 {
			if picture.Pix[i] > 200 && picture.Pix[i+1] < 50 {
				red++
			}
		}
		if red < pixels || red > pixels+1 {
			t.Errorf("mode %d shows %d red pixels, want %d", mode, red, pixels)
		}
	}
}
