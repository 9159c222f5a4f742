package madang_test

import (
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// layeredTile is a red tile and, later in the same primitive, a blue one beneath it.
func layeredTile() tile {
	shown := newTile()
	for i, position := range shown.Positions {
		shown.Positions, shown.Normals = append(shown.Positions, position.Sub(vmath.Up)), append(shown.Normals, vmath.Up)
		shown.UVs[0] = append(shown.UVs[0], shown.UVs[0][i])
	}
	for _, index := range shown.Indices {
		shown.Indices = append(shown.Indices, index+4)
	}
	shown.Colors = append(slices.Repeat([]vmath.Color{pureRed}, 4), slices.Repeat([]vmath.Color{vmath.RGB(0, 0, 1)}, 4)...)
	return shown
}

func TestBlendedMaterialThatIsSolidHidesItsFarSide(t *testing.T) {
	st, red := newTileStudio(t), vmath.V3(1, 0, 0)
	shown := layeredTile()
	shown.material.Unlit, shown.material.AlphaMode = true, model.Blend
	st.shootTile(shown)
	st.expect("with no map", vmath.Vec3{}, red)

	atlas := tileStripes(4, 255, 255)
	shown.material.BaseColorMap.Image, shown.material.BaseColorMap.Nearest = atlas, true
	st.shootTile(shown)
	st.expect("with a solid map", vmath.Vec3{}, red)

	for y := range 4 {
		atlas.Pixels.SetNRGBA(3, y, color.NRGBA{R: 255, G: 255, B: 255, A: 128})
	}
	st.shootTile(shown)
	st.expect("the solid part of a map", vmath.V3(-3, 0, 0), red)
	if got := st.at(vmath.V3(3, 0, 0)); got.X < 0.2 || got.Z < 0.2 {
		t.Errorf("the clear part of a map shows %v, want both layers", got)
	}
}

func TestBlendedMaterialThatIsSolidStillFades(t *testing.T) {
	st, shown := newTileStudio(t), newTile()
	shown.material.Unlit, shown.material.AlphaMode = true, model.Blend
	m := must(st.scene.NewModel(shown.data))
	r, material := st.scene.New("tile").Render(m), m.Materials()[0]
	for _, step := range []struct {
		what   string
		change func()
		want   float32
	}{
		{"as loaded", func() {}, 1},
		{"by the object's colour", func() { r.SetColor(vmath.White.WithAlpha(0.5)) }, 0.5},
		{"whole again", func() { r.SetColor(vmath.White) }, 1},
		{"by the base colour", func() { material.SetColor("BaseColor", vmath.White.WithAlpha(0.25)) }, 0.25},
		{"by a new map", func() {
			material.SetColor("BaseColor", vmath.White)
			material.SetTexture("BaseColorMap", st.texture(color.NRGBA{R: 255, G: 255, B: 255, A: 128}))
		}, 0.5},
	} {
		step.change()
		st.shoot()
		st.expectColumns(step.what, step.want)
	}
}

func TestGlassShowsWhatIsBehindIt(t *testing.T) {
	st, pane := newTileStudio(t), newTile()
	st.scene.Sun().Shine(vmath.V3(1, -1, 0))
	st.scene.Camera().Background = pureRed
	pane.material.Transmission, pane.material.Roughness = 1, 0
	st.shootTile(pane)
	st.expect("clear", vmath.Vec3{}, vmath.V3(0.96, 0, 0))

	st.scene.Camera().Background, pane.material.BaseColor = vmath.White, vmath.RGB(0, 1, 0)
	st.shootTile(pane)
	if got := st.at(vmath.Vec3{}); got.X < 0.2 || got.Y < 1.5*got.X {
		t.Errorf("green glass before white shows %v", got)
	}

	st.scene.Sun().Shine(vmath.Up.Neg())
	st.scene.Camera().Background = vmath.Black
	pane.material.BaseColor, pane.material.Roughness = vmath.White, 0.4
	if st.shootTile(pane); st.at(vmath.Vec3{}).X < 0.3 {
		t.Errorf("the sun's reflection shows %v", st.at(vmath.Vec3{}))
	}
}

func TestFrameInTheSameMaterialAsGlassIsSolid(t *testing.T) {
	st, window := newTileStudio(t), layeredTile()
	window.material.Transmission, window.material.TransmissionMap.Image = 1, tileStripes(2, 0, 255)
	window.material.BaseColorMap.Image, window.material.BaseColorMap.Nearest = tileStripes(1, 255, 255), true
	st.shootTile(window)
	st.expect("the frame", vmath.V3(-2, 0, 0), vmath.V3(lightingMatt, 0.01, 0.01))
}

func TestSheenKeepsAClothsColor(t *testing.T) {
	st, velvet := newTileStudio(t), newTile()
	velvet.material.BaseColor, velvet.material.Sheen, velvet.material.SheenRoughness = vmath.Black, vmath.RGB(0, 0, 1), 0.6
	velvet.material.SheenMap.Image = tileStripes(2, 255, 0)
	velvet.material.BaseColorMap.Image, velvet.material.BaseColorMap.Nearest = tileStripes(1, 255, 255), true
	st.shootTile(velvet)
	st.expect("with sheen", vmath.V3(-2, 0, 0), vmath.V3(0.01, 0.01, 0.25))
	st.expectGray("where its map is black", vmath.V3(2, 0, 0), 0.01)
}

// instantiateLit expands a tile with further nodes, each a metre above it and pointing down.
func instantiateLit(st *lightingStudio, nodes ...model.Node) madang.GameObject {
	data := newTile().data
	for _, node := range nodes {
		node.Parent, node.Mesh, node.Skin = model.None, model.None, model.None
		node.Local = vmath.Transform{Position: vmath.Up, Rotation: vmath.LookRotation(vmath.Up, vmath.Forward), Scale: vmath.One}
		data.Nodes = append(data.Nodes, node)
	}
	return must(st.scene.Instantiate(must(st.scene.NewModel(data))))
}

func TestInstantiateMakesLightsThatShineAsTheFileHasThem(t *testing.T) {
	st := newTileStudio(t)
	st.scene.Sun().Intensity = 0
	for kind, aside := range map[model.LightKind]float32{model.DirectionalLight: 0.5, model.PointLight: 0.5 / 2.83, model.SpotLight: 0} {
		light := &model.Light{Kind: kind, Color: vmath.White, Intensity: math.Pi / 2, InnerAngle: 0.3, OuterAngle: 0.5}
		level := instantiateLit(st, model.Node{Light: light})
		st.shoot()
		st.expectGray("beneath", vmath.Vec3{}, 0.5*lightingMatt)
		st.expectGray("a metre aside", lightingPixel(-1), aside*lightingMatt)
		level.Destroy()
	}
}

func TestLightsOfEveryExporterAreOfSensibleBrightness(t *testing.T) {
	st := newTileStudio(t)
	for name, c := range map[string]struct {
		kind        model.LightKind
		given, want float32
	}{
		"a web lamp": {model.PointLight, 100, 5}, "Blender's first lamp": {model.PointLight, 54351, 25.3},
		"Blender's first sun": {model.DirectionalLight, 683, 1}, "daylight": {model.DirectionalLight, 100_000, 3},
	} {
		level := instantiateLit(st,
			model.Node{Name: "bright", Light: &model.Light{Kind: c.kind, Color: vmath.White, Intensity: c.given}},
			model.Node{Name: "dim", Light: &model.Light{Kind: c.kind, Color: vmath.White, Intensity: c.given / 4}})
		for child, want := range map[string]float32{"bright": c.want, "dim": c.want / 4} {
			o, _ := level.Child(child)
			if l, _ := madang.Get[*madang.Light](o); vmath.Abs(l.Intensity/want-1) > 0.01 {
				t.Errorf("%s, %s: the intensity is %g, want %g", name, child, l.Intensity, want)
			}
		}
	}
}

func TestInstantiateMakesCamerasThatAreSwitchedOff(t *testing.T) {
	st := newTileStudio(t)
	main := st.scene.Camera()
	o, _ := instantiateLit(st, model.Node{Name: "View", Camera: &model.Camera{FieldOfView: 1, Near: 0.1}}).Child("View")
	camera, found := madang.Get[*madang.Camera](o)
	if !found || o.Enabled(camera) || st.scene.Camera() != main || camera.FieldOfView != 1 {
		t.Fatalf("got the camera %+v", camera)
	}
	if pixel, inFront := camera.ToScreen(vmath.Vec3{}); !inFront || pixel.Sub(vmath.V2(64, 64)).Len() > 0.1 {
		t.Errorf("the tile beneath it is at %v, in front: %t", pixel, inFront)
	}
}
