package madang_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/vmath"
)

// newLampStudio is dark, and lets so many lights cast shadows.
func newLampStudio(t *testing.T, budget int) *lightingStudio {
	st := newLightingStudio(t)
	st.settings.Shadows, st.settings.ShadowSize, st.settings.LightShadows, st.scene.Sun().Intensity = true, 256, budget, 0
	return st
}

// shade hangs a square halfway between a light and a point of the floor.
func (st *lightingStudio) shade(l *madang.Light, point vmath.Vec3) madang.MeshRenderer {
	return st.add(st.matt, l.Object().Position().Lerp(point, 0.5), 0.3)
}

// share is how much of a light the last shot shows at a point of the floor, in one channel.
func (st *lightingStudio) share(l *madang.Light, point vmath.Vec3) float32 {
	return st.at(point).Dot(vmath.V3(l.Color.R, l.Color.G, l.Color.B).Normalize()) / vmath.V3(l.Color.R, l.Color.G, l.Color.B).Len() / lightingFalloff(l, point)
}

func (st *lightingStudio) expectShare(what string, l *madang.Light, point vmath.Vec3, want float32) {
	st.t.Helper()
	if got := st.share(l, point); vmath.Abs(got-want) > 0.1 {
		st.t.Errorf("%s: %v has %.2f of the light, want %g", what, point, got, want)
	}
}

func TestLampsCastShadowsInEveryDirection(t *testing.T) {
	st := newLampStudio(t, 2)
	l := st.lamp(madang.PointLight, vmath.V3(0, 2, 0))
	l.Intensity, l.InnerAngle, l.OuterAngle = 3, 1.4, 1.5
	points := []vmath.Vec3{{X: 3}, {X: -3}, {Z: 3}, {Z: -3}, {X: 1}, {X: 2, Z: 2}}
	for _, point := range points {
		st.shade(l, point)
	}
	for _, l.Kind = range []madang.LightKind{madang.PointLight, madang.SpotLight} {
		st.shoot()
		for _, point := range points {
			st.expectShare("in shadow", l, point, 0)
			st.expectShare("beside it", l, point.Add(vmath.V3(0, 0, 0.6)), 1)
		}
	}
	l.InnerAngle, l.OuterAngle = 0.8, 0.9
	st.shoot()
	st.expectShare("in a narrow cone", l, vmath.Right, 0)
	st.expectShare("beside it", l, vmath.V3(1, 0, 0.6), 1)

	for what, setting := range map[string]*bool{"the light's": &l.Shadows, "the environment's": &st.settings.Shadows} {
		*setting = false
		st.shoot()
		st.expectShare("without "+what+" Shadows", l, vmath.Right, 1)
		*setting = true
	}
	st.scene.SetQuality(madang.LowQuality)
	st.shoot()
	st.expectShare("at low quality", l, vmath.Right, 1)
}

func TestLampShadowsHaveNoAcneAndRiseToTheCeiling(t *testing.T) {
	st := newLampStudio(t, 2)
	l := st.lamp(madang.PointLight, vmath.Vec3{})
	for _, way := range skyWays {
		for _, height := range []float32{0.3, 2} {
			l.Object().SetPosition(way.Scale(height))
			l.Shadows = false
			st.face(way)
			bare := st.picture
			l.Shadows = true
			if difference := madangtest.Difference(st.shoot(), bare, 1); difference > 0.001 {
				t.Errorf("facing %v, %g m from the light, the floor shadows itself by %.4f", way, height, difference)
			}
		}
		// The camera looks from between the floor and a copy of it, which hides the light.
		st.scene.Camera().Near = 9.5
		lid := st.add(st.matt, way, 1).Object()
		lid.SetRotation(st.floor.Object().Rotation())
		st.shoot()
		st.expectGray(fmt.Sprint("facing ", way), vmath.Vec3{}, 0)
		lid.Destroy()
	}
}

func TestLampShadowsAreDrawnOnlyWhenSomethingChanges(t *testing.T) {
	st := newLampStudio(t, 2)
	l, point := st.lamp(madang.PointLight, vmath.V3(0, 2, 0)), vmath.V3(3, 0, 0)
	caster := st.shade(l, point)
	draws := func() int { st.Frames(3); return st.scene.Stats().Draws }
	still := draws()
	expectEqual(t, "allocations", st.Allocations(), 0)
	l.Shadows = false
	expectEqual(t, "draws of a still scene", still, draws())
	l.Shadows = true
	st.Frames(1)

	there := caster.Object().Position()
	for what, change := range map[string]func(gone bool){
		"hidden": func(gone bool) { caster.SetEnabled(!gone) },
		"exempt": func(gone bool) { caster.SetCastsShadow(!gone) },
		"moved": func(gone bool) {
			if caster.Object().SetPosition(there); gone {
				caster.Object().Translate(vmath.V3(100, 0, 0))
			}
		},
	} {
		change(true)
		st.shoot()
		st.expectShare(what, l, point, 1)
		change(false)
		st.shoot()
		st.expectShare("no longer "+what, l, point, 0)
	}
	l.Object().Translate(vmath.V3(0, 0, 1))
	st.shoot()
	st.expectShare("after the light has moved", l, vmath.V3(3, 0, -1), 0)
}

func TestLampsThatLookSmallDrawSmallerMaps(t *testing.T) {
	st := newLampStudio(t, 2)
	st.settings.ShadowSize = 1024
	l, points := st.lamp(madang.PointLight, vmath.V3(0, 2, 0)), []vmath.Vec3{{X: 3}, {Z: -3}, {X: -1}}
	l.Intensity = 3
	for _, point := range points {
		st.add(st.matt, l.Object().Position().Lerp(point, 0.5), 0.5)
	}
	camera, size := st.scene.Camera(), 0
	st.scene.AddPass("measure", madang.AtShadow, madang.PassFunc(func(v *madang.View) { size = v.Viewport.Width }))
	height := camera.Height
	for _, c := range []struct {
		zoom float32
		size int
	}{{1, 182}, {8, 512}, {1, 182}, {0.9, 182}, {0.6, 128}} {
		camera.Height = height / c.zoom
		st.shoot()
		expectEqual(t, fmt.Sprint("texels at a zoom of ", c.zoom), size, c.size)
		for i := 0; i < len(points) && c.zoom <= 1; i++ {
			st.expectShare("in shadow", l, points[i], 0)
			st.expectShare("beside it", l, points[i].Add(vmath.V3(0.9, 0, 0.9)), 1)
		}
	}
}

func TestLampShadowsFadeAsLightsChangePlaces(t *testing.T) {
	st := newLampStudio(t, 1)
	red, blue := st.lamp(madang.SpotLight, vmath.V3(-2, 3, 0)), st.lamp(madang.SpotLight, vmath.V3(2, 3, 0))
	red.Color, red.InnerAngle, red.OuterAngle = vmath.RGB(1, 0, 0), 0.8, 0.9
	blue.Color, blue.InnerAngle, blue.OuterAngle, blue.Intensity = vmath.RGB(0, 0, 1), 0.8, 0.9, 3
	underRed, underBlue := vmath.V3(-2, 0, 1), vmath.V3(2, 0, 1)
	st.shade(red, underRed)
	st.shade(blue, underBlue)
	st.shoot()
	st.expectShare("the brighter", red, underRed, 0)
	st.expectShare("the dimmer", blue, underBlue, 1)

	blue.Intensity = 5.5
	st.Frames(4)
	st.shoot()
	st.expectShare("one that is barely outshone", red, underRed, 0)

	red.Intensity = 2
	last := vmath.V2(0, 1)
	for range 36 {
		st.shoot()
		now := vmath.V2(st.share(red, underRed), st.share(blue, underBlue))
		if now.Sub(last).Len() > 0.1 {
			t.Fatalf("the shares of light leap from %.2f to %.2f", last, now)
		}
		last = now
	}
	st.expectShare("the dimmed", red, underRed, 1)
	st.expectShare("the other", blue, underBlue, 0)
}

func TestManyTorchesOverACrowdKeepToTheBudget(t *testing.T) {
	st := newLampStudio(t, 2)
	for i := range 5000 {
		st.add(st.matt, vmath.V3(float32(i%70)-35, 1, float32(i/70)-35), 0.3)
	}
	for i := range 400 {
		st.lamp(madang.PointLight, vmath.V3(float32(i%20)-10, 2, float32(i/20)-10)).Range = 3
	}
	views := 0
	st.scene.AddPass("count", madang.AtShadow, madang.PassFunc(func(*madang.View) { views++ }))
	st.Frames(4)
	if views == 0 || views > 4*12 {
		t.Errorf("four frames drew %d shadow maps", views)
	}
	expectEqual(t, "allocations", st.Allocations(), 0)
}

func TestLightsOfAnOlderFileCastNoShadows(t *testing.T) {
	_, s := startGame(t)
	s.New("lamp").AddLight(madang.PointLight)
	path := filepath.Join(t.TempDir(), "scene.json")
	check(s.Save(path))
	for _, want := range []bool{true, false} {
		check(s.Restore(path))
		for _, l := range madang.Listed[madang.Light](s) {
			expectEqual(t, "Shadows", l.Shadows, want && l.Kind == madang.PointLight)
		}
		check(os.WriteFile(path, regexp.MustCompile(`,\s*"Shadows":\s*true`).ReplaceAll(must(os.ReadFile(path)), nil), 0o600))
	}
}

func TestMaterialWithNoRoomForLampShadowsStillDraws(t *testing.T) {
	source, sum := "#include \"madang/lighting.hlsli\"\nSamplerState Map0Sampler;\n", "1"
	for i := range 12 {
		source += fmt.Sprintf("Texture2D Map%d;\n", i)
		sum += fmt.Sprintf(" * Map%d.Sample(Map0Sampler, s.uv).rgb", i)
	}
	// The normal is given, as Wine's Direct3D 12 misreads SV_IsFrontFace in what Wine's compiler makes.
	source += "float4 Shade(Surface s) { Finish f = DefaultFinish(s); f.normal = float3(0, 1, 0); f.roughness = 1; f.baseColor = " + sum + "; return float4(Illuminate(s, f), 1); }\n"
	path := filepath.Join(t.TempDir(), "many.hlsl")
	check(os.WriteFile(path, []byte(source), 0o600))
	st := newLampStudio(t, 1)
	l := st.lamp(madang.SpotLight, vmath.V3(0, 3, 0))
	st.floor.SetMaterial(st.scene.NewMaterial("many", must(st.scene.LoadShader(path, madang.Opaque))))
	st.shade(l, vmath.Right)
	st.shoot()
	st.expectShare("behind a caster", l, vmath.Right, 1)
	if log := fmt.Sprint(st.Log()); !strings.Contains(log, "share samplers") {
		t.Errorf("the log says %s", log)
	}
}
