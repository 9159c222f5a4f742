package model_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

func TestRequiredFinishesLoadWithAWarning(t *testing.T) {
	for _, name := range []string{"clearcoat", "iridescence", "anisotropy", "specular", "ior", "variants"} {
		list := `["KHR_materials_` + name + `","KHR_materials_sheen","KHR_materials_transmission"]`
		m := triangle().set("extensionsRequired", list).set("extensionsUsed", list).load(t)
		if len(m.Warnings) != 1 || !strings.Contains(m.Warnings[0], name) {
			t.Errorf("%s gives the warnings %q", name, m.Warnings)
		}
	}
}

func TestRefusalNamesAllThatItsCureNeeds(t *testing.T) {
	_, err := model.Decode(triangle().set("extensionsRequired", `["EXT_meshopt_compression","EXT_texture_avif","KHR_texture_basisu"]`).glb())
	wantError(t, err, "EXT_texture_avif", "KHR_texture_basisu", "Node.js", "KTX-Software",
		"ktxdecompress IN.glb OUT.glb && npx @gltf-transform/cli png OUT.glb OUT.glb")
	_, err = model.Decode(triangle().set("extensionsRequired", `["KHR_meshopt_compression","KHR_texture_basisu"]`).glb())
	wantError(t, err, "gltfpack -i IN.glb -o OUT.glb", "ktxdecompress OUT.glb OUT.glb")

	// It would be drawn white.
	_, err = model.Decode(triangle().texture("skin.ktx2").set("textures/0", `{"extensions":{"KHR_texture_basisu":{"source":0}}}`).glb())
	wantError(t, err, "ktxdecompress")
}

func texels(colors ...color.NRGBA) string {
	pixels := image.NewNRGBA(image.Rect(0, 0, len(colors), 1))
	for x, c := range colors {
		pixels.SetNRGBA(x, 0, c)
	}
	return dataURI(encodePNG(pixels))
}

func glossy(fields string) *file {
	f := triangle().texture(texels(orange, color.NRGBA{A: 255})).set("extensionsRequired", `["KHR_materials_pbrSpecularGlossiness"]`)
	return f.set("materials/0", `{"extensions":{"KHR_materials_pbrSpecularGlossiness":{`+fields+`}}}`)
}

func TestGlossinessFactorsGiveBackTheMetalThatTheyCameFrom(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		base, metallic := rapid.Float32Range(0.2, 1).Draw(t, "base"), rapid.Float32Range(0, 1).Draw(t, "metallic")
		specular := vmath.Lerp(0.04, base, metallic)
		diffuse := base * 0.96 * (1 - metallic) / max(1-specular, 1e-6)
		f := glossy(fmt.Sprintf(`"diffuseFactor":[%[1]g,%[1]g,%[1]g,0.5],"specularFactor":[%[2]g,%[2]g,%[2]g],"glossinessFactor":0.75`, diffuse, specular))
		m := must(model.Decode(f.glb())).Materials[0]
		if vmath.Abs(m.BaseColor.G-base) > 0.01 || vmath.Abs(m.Metallic-metallic) > 0.01 || m.Roughness != 0.25 || m.BaseColor.A != 0.5 {
			t.Fatalf("got the colour %v, metallic %g and roughness %g", m.BaseColor, m.Metallic, m.Roughness)
		}
	})
}

func TestGlossinessMapsAreConverted(t *testing.T) {
	m := glossy(`"diffuseTexture":{"index":0},"specularFactor":[0,0,0]`).load(t).Materials[0]
	same(t, "a diffuse map alone", m.BaseColorMap.Image.Pixels.NRGBAAt(0, 0), orange)
	same(t, "its metal", m.Metallic, 0)

	// Matt orange paint, then polished gold.
	gold := color.NRGBA{R: 255, G: 220, B: 150, A: 255}
	f := glossy(`"diffuseTexture":{"index":0},"specularGlossinessTexture":{"index":1}`).set("textures/1/source", "1")
	loaded := f.set("images/1/uri", `"`+texels(color.NRGBA{R: 50, G: 50, B: 50}, gold)+`"`).load(t)
	m = loaded.Materials[0]
	same(t, "colours", m.BaseColorMap.Image.Pixels.Pix, []uint8{255, 128, 0, 64, 255, 220, 150, 255})
	same(t, "roughness and metal", m.MetallicRoughnessMap.Image.Pixels.Pix, []uint8{255, 255, 0, 255, 255, 0, 255, 255})
	roundTrip(t, loaded)

	m = f.set("materials/0/extensions/KHR_materials_pbrSpecularGlossiness/specularGlossinessTexture/texCoord", "1").load(t).Materials[0]
	same(t, "a diffuse map on other coordinates", m.BaseColorMap.Image.Pixels.NRGBAAt(1, 0), color.NRGBA{A: 255})
	same(t, "the other's", m.MetallicRoughnessMap.UVSet, 1)
}

func TestInstancesBecomeNodes(t *testing.T) {
	const attributes = "nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/"
	f := triangle().withNormals().set("nodes/0/translation", "[0,0,10]").set("extensionsRequired", `["EXT_mesh_gpu_instancing"]`)
	f.set(attributes+"TRANSLATION", f.floats("VEC3", 2, 0, 0, 4, 0, 0)).set(attributes+"SCALE", f.floats("VEC3", 1, 1, 1, 3, 3, 3))
	f.set(attributes+"ROTATION", accessor[int8](f, "VEC4 normalized", 0, 0, 0, 127, 0, 0, 90, 90))
	f.set(primitive+"targets/0/POSITION", f.floats("VEC3", 0, 0, 1, 0, 0, 0, 0, 0, 0))
	m := f.channel(0, "weights", "LINEAR", f.floats("SCALAR", 0), f.floats("SCALAR", 1)).load(t)

	var vertices []vmath.Vec3
	pose := m.NewPose()
	pose.Sample(0, 0)
	pose.Update()
	for i, node := range m.Nodes {
		if node.Mesh != model.None {
			vertices = pose.Vertices(vertices, i, 0)
		}
	}
	same(t, "vertices", vertices, points(-2, 0, 11, -3, 0, 10, -2, 1, 10, -4, 0, 13, -4, 3, 10, -1, 0, 10))
	same(t, "meshes", len(m.Meshes), 1)
	roundTrip(t, m)

	_, err := model.Decode(f.set(attributes+"SCALE", f.floats("VEC3", 1, 1, 1)).glb())
	wantError(t, err, "differ in count")
	endless := f.push("accessors", object{"type": "VEC3", "componentType": 5126, "count": 1 << 30})
	_, err = model.Decode(f.set(strings.TrimSuffix(attributes, "/"), `{"TRANSLATION":`+endless+`}`).glb())
	wantError(t, err, "limit")
}

func TestLightsAndCamerasAreReadAndSaved(t *testing.T) {
	f := triangle().set("nodes/0/camera", "0").set("nodes/0/extensions/KHR_lights_punctual/light", "0")
	f.set("extensions/KHR_lights_punctual/lights", `[{"type":"spot","color":[1,0,0],"intensity":20,"spot":{}}]`)
	m := f.set("cameras", `[{"type":"orthographic","orthographic":{"xmag":9,"ymag":2,"znear":0,"zfar":5}}]`).load(t)
	same(t, "light", m.Nodes[0].Light, &model.Light{Kind: model.SpotLight, Color: vmath.RGB(1, 0, 0), Intensity: 20, OuterAngle: math.Pi / 4})
	same(t, "camera", m.Nodes[0].Camera, &model.Camera{Orthographic: true, Height: 4, Far: 5})
	roundTrip(t, m)

	m = f.set("cameras/0/orthographic/zfar", "0").set("extensions/KHR_lights_punctual/lights/0/type", `"area"`).load(t)
	if m.Nodes[0].Light != nil || m.Nodes[0].Camera != nil || len(m.Warnings) != 2 {
		t.Errorf("a broken light and camera give %+v and the warnings %q", m.Nodes[0], m.Warnings)
	}
}

func TestVolumeStainsGlass(t *testing.T) {
	f := triangle().set(primitive+"material", "0").set("materials/0/extensions", `{"KHR_materials_transmission":{"transmissionFactor":1},
		"KHR_materials_volume":{"thicknessFactor":1,"attenuationDistance":2,"attenuationColor":[1,0.25,0]}}`)
	same(t, "colour", f.load(t).Materials[0].BaseColor, vmath.RGB(1, 0.5, 0))
}
