package madang_test

import (
	"bytes"
	"image"
	"math"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/vmath"
)

func TestNewSceneShowsAWhiteCubeUnderABlueSky(t *testing.T) {
	g := madangtest.Start(t, madang.Config{Width: 64, Height: 64}, func(s *madang.Scene) error {
		cube, err := s.NewMesh("cube", gfx.CubeGeometry[madang.Vertex](3))
		s.New("cube").RenderMesh(cube, s.NewMaterial("white", s.Lit(madang.Opaque)))
		return err
	})
	g.Frames(1)
	picture := g.Picture()
	if c := picture.NRGBAAt(32, 36); min(c.R, c.G, c.B) < 200 || max(c.R, c.G, c.B) > min(c.R, c.G, c.B)+12 {
		t.Errorf("the cube is %v", c)
	}
	if c := picture.NRGBAAt(32, 2); int(c.B) < int(c.R)+50 {
		t.Errorf("the sky is %v", c)
	}
}

func TestSkyFollowsTheSun(t *testing.T) {
	st := newLightingStudio(t)
	st.floor.Remove()
	camera, sun := st.scene.Camera(), st.scene.Sun()
	camera.Orthographic, camera.Clear = false, madang.ClearToSky
	look := func(direction vmath.Vec3) vmath.Vec3 {
		camera.LookAt(vmath.Vec3{}, direction)
		st.shoot()
		return st.at(direction)
	}
	toSun, opposite := vmath.V3(1, 1, 2), vmath.V3(-1, 1, -2)
	sun.Shine(toSun.Neg())
	day := look(opposite)
	if disc := look(toSun); disc != vmath.One {
		t.Errorf("the sun's disc is %v", disc)
	}
	st.settings.Ground = vmath.RGB(0.1, 0.2, 0.3)
	look(vmath.V3(0, -1, 1))
	st.expect("the ground", vmath.V3(0, -1, 1), vmath.V3(0.1, 0.2, 0.3))

	sun.Shine(vmath.Forward.Neg())
	if dusk := look(vmath.V3(0.3, 0.1, 1)); dusk.X < 1.5*dusk.Z {
		t.Errorf("the sunset is %v", dusk)
	}
	sun.Shine(vmath.Up)
	if night := look(opposite); night.Largest() > day.Largest()/10 {
		t.Errorf("the night is %v, and the day %v", night, day)
	}
}

func TestMetalMirrorsTheSkyByItsRoughness(t *testing.T) {
	st := newLightingStudio(t)
	st.scene.Sun().Intensity = 0
	st.settings.Ambient, st.settings.Zenith, st.settings.Horizon, st.settings.Ground = 1, vmath.RGB(0, 0, 1), vmath.RGB(0, 0, 1), vmath.RGB(1, 0, 0)
	st.matt.SetFloat("Metallic", 1)
	st.floor.Object().SetEuler(vmath.V3(0, 0, 0.6)) // it mirrors the sky 21° above the horizon
	st.matt.SetFloat("Roughness", 0)
	st.shoot()
	st.expect("polished", vmath.Vec3{}, vmath.V3(0, 0, 1))
	st.matt.SetFloat("Roughness", 0.5)
	st.shoot()
	if c := st.at(vmath.Vec3{}); c.X < 0.1 || c.Z < c.X {
		t.Errorf("a rough metal shows %v, want the sky with some of the ground", c)
	}
}

func TestFogThickensWithDistance(t *testing.T) {
	st := newLightingStudio(t)
	st.settings.Fog, st.settings.FogColor = 0.1, vmath.RGB(0, 0, 0.5)
	for _, distance := range []float32{1, 10, 19} {
		st.scene.Camera().Object().SetPosition(vmath.V3(0, distance, 0))
		st.shoot()
		left := float32(math.Exp(-0.1 * float64(distance)))
		st.expect("fog", vmath.Vec3{}, vmath.V3(0, 0, 0.5).Lerp(vmath.One.Scale(lightingMatt), left))
	}

	// What is lost in fog must not stand out from the sky behind it.
	camera := st.scene.Camera()
	camera.Orthographic, camera.Clear, st.settings.Fog, st.settings.FogColor = false, madang.ClearToSky, 5, vmath.Color{}
	camera.LookAt(vmath.V3(0, 2, 0), vmath.V3(0, 2, 1))
	with := st.shoot()
	st.floor.Remove()
	if difference := madangtest.Difference(with, st.shoot(), 1); difference > 0.002 {
		t.Errorf("the floor shows through thick fog by %.4f", difference)
	}
}

func TestExposureAndToneMapping(t *testing.T) {
	st := newLightingStudio(t)
	st.scene.Sun().Intensity = 0
	st.matt.SetColor("Emissive", vmath.RGB(0.5, 0.25, 0.125))
	for _, c := range []struct {
		exposure float32
		mapping  bool
		want     vmath.Vec3
	}{
		{0.5, false, vmath.V3(0.25, 0.125, 0.0625)},
		{4, false, vmath.V3(1, 1, 0.5)},
		{1, true, vmath.V3(0.46, 0.21, 0.085)},
		{4, true, vmath.V3(0.96, 0.534, 0.321)},
	} {
		st.settings.Exposure, st.settings.ToneMapping = c.exposure, c.mapping
		st.shoot()
		st.expect("tone mapping", vmath.Vec3{}, c.want)
	}
}

// newEdgeStudio shows an unlit square that is turned by an angle, on a flat colour.
func newEdgeStudio(t *testing.T, angle float32) *lightingStudio {
	st := newLightingStudio(t)
	st.matt.SetShader(st.scene.Unlit(madang.Opaque))
	st.floor.Object().SetScale(vmath.One.Scale(5))
	st.floor.Object().SetEuler(vmath.V3(0, angle, 0))
	return st
}

// edgeError sums how far each pixel is from the share of it that the white square covers.
func edgeError(st *lightingStudio) (sum float32) {
	st.shoot()
	toSquare := st.floor.Object().World().Inverse()
	for i := range 128 * 128 {
		center, covered := vmath.V3(float32(i%128)-63.5, 0, float32(i/128)-63.5).Scale(1.0/16), float32(0)
		for k := range 64 {
			offset := vmath.V3(float32(k%8)-3.5, 0, float32(k/8)-3.5).Scale(1.0 / 128)
			if toSquare.Point(center.Add(offset)).Abs().Largest() < 0.5 {
				covered += 1.0 / 64
			}
		}
		sum += vmath.Abs(st.at(center).X - covered)
	}
	return sum
}

func TestAntiAliasingNearsTrueCoverage(t *testing.T) {
	st := newEdgeStudio(t, 0)
	for _, angle := range []float32{0.05, -0.2, 0.45} {
		st.floor.Object().SetEuler(vmath.V3(0, angle, 0))
		st.settings.AntiAliasing = false
		stepped := edgeError(st)
		st.settings.AntiAliasing = true
		smooth := edgeError(st)
		if t.Logf("at %g: %.1f, then %.1f", angle, stepped, smooth); smooth > stepped*0.6 {
			t.Errorf("at %g radians the error goes from %.1f to %.1f", angle, stepped, smooth)
		}
	}
}

func TestAntiAliasingLeavesFlatAreasAndSmoothsAStackOnce(t *testing.T) {
	st := newEdgeStudio(t, 0.2)
	st.scene.Camera().Background = vmath.Hex(0x123456)
	stepped := st.shoot()
	st.settings.AntiAliasing = true
	smooth := st.shoot()
	for y := 1; y < 127; y++ {
		for x := 1; x < 127; x++ {
			c := stepped.NRGBAAt(x, y)
			plain := c == stepped.NRGBAAt(x-1, y) && c == stepped.NRGBAAt(x+1, y) && c == stepped.NRGBAAt(x, y-1) && c == stepped.NRGBAAt(x, y+1)
			if plain && smooth.NRGBAAt(x, y) != c {
				t.Fatalf("pixel (%d, %d) went from %v to %v", x, y, c, smooth.NRGBAAt(x, y))
			}
		}
	}

	over := st.scene.New("overlay").AddCamera()
	over.Layers, over.Clear = 0, madang.ClearDepth
	for _, over.Viewport = range []madang.Rect{{Width: 1, Height: 1}, {Width: 0.5, Height: 0.5}} {
		if !bytes.Equal(st.shoot().Pix, smooth.Pix) {
			t.Errorf("an empty camera over %v has changed the picture", over.Viewport)
		}
	}

	over.Clear, over.Background = madang.ClearToColor, vmath.Hex(0xff0000)
	st.shoot()
	for i := range 128 * 128 {
		p, want := image.Pt(i%128, i/128), smooth.NRGBAAt(i%128, i/128)
		if p.In(image.Rect(0, 0, 64, 64)) {
			want.R, want.G, want.B = 255, 0, 0
		}
		if got := st.picture.NRGBAAt(p.X, p.Y); got != want {
			t.Fatalf("with an inset, pixel %v is %v, want %v", p, got, want)
		}
	}
}
