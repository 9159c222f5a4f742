package madang_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/vmath"
)

// skyFile is a Radiance panorama of the light from each direction.
func skyFile(width int, light func(vmath.Vec3) vmath.Vec3) []byte {
	file := fmt.Appendf(nil, "#?RADIANCE\n\n-Y %d +X %d\n", width/2, width)
	for i := range width * width / 2 {
		turn, down := (float32(i%width)+0.5)/float32(width)*2*math.Pi-math.Pi, (float32(i/width)+0.5)/float32(width)*2*math.Pi
		c := light(vmath.V3(vmath.Sin(turn)*vmath.Sin(down), vmath.Cos(down), vmath.Cos(turn)*vmath.Sin(down)))
		_, exponent := math.Frexp(float64(c.Largest()))
		c = c.Scale(float32(math.Ldexp(256, -exponent)))
		file = append(file, byte(c.X), byte(c.Y), byte(c.Z), byte(exponent+128))
	}
	return file
}

// newSkyStudio makes the test's folder first, so that it is removed after the game has ceased to watch it.
func newSkyStudio(t *testing.T) *lightingStudio {
	t.TempDir()
	return newLightingStudio(t)
}

// useSky lights the studio by a panorama alone.
func (st *lightingStudio) useSky(width int, light func(vmath.Vec3) vmath.Vec3) {
	path := filepath.Join(st.t.TempDir(), "sky.hdr")
	check(os.WriteFile(path, skyFile(width, light), 0o600))
	st.settings.Sky, st.settings.Ambient, st.scene.Sun().Intensity = must(st.scene.LoadTexture(path, madang.TextureOptions{})), 1, 0
}

// skyOfAxes has red grow towards +X, green towards +Y and blue towards +Z.
func skyOfAxes(d vmath.Vec3) vmath.Vec3 { return d.Add(vmath.One).Scale(2) }

var skyWays = []vmath.Vec3{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}, {Z: -1}, vmath.V3(1, 2, -3).Normalize(), vmath.V3(-3, -1, 2).Normalize()}

// face turns the floor and the camera so that the one looks along a normal, at the other.
func (st *lightingStudio) face(normal vmath.Vec3) {
	turn := vmath.LookRotation(normal.Neg(), vmath.Up)
	st.floor.Object().SetRotation(vmath.LookRotation(vmath.Up, vmath.Forward.Neg()).Mul(turn))
	st.scene.Camera().Object().SetRotation(turn)
	st.scene.Camera().Object().SetPosition(normal.Scale(10))
	st.shoot()
}

func TestSkyPictureShowsAndLights(t *testing.T) {
	st := newSkyStudio(t)
	st.useSky(128, skyOfAxes)
	st.settings.SkyStrength, st.scene.Camera().Clear = 0.125, madang.ClearToSky
	for _, st.settings.SkyRotation = range []float32{0, 1} {
		sin, cos := vmath.Sin(st.settings.SkyRotation), vmath.Cos(st.settings.SkyRotation)
		sky := func(d vmath.Vec3) vmath.Vec3 {
			return skyOfAxes(vmath.V3(d.X*cos-d.Z*sin, d.Y, d.X*sin+d.Z*cos)).Scale(0.125)
		}
		for _, way := range skyWays {
			st.matt.SetFloat("Metallic", 0)
			st.matt.SetFloat("Roughness", 1)
			st.face(way)
			st.expect(fmt.Sprint("matt, facing ", way), vmath.Vec3{}, sky(way.Scale(2.0/3)))
			st.matt.SetFloat("Metallic", 1)
			st.matt.SetFloat("Roughness", 0)
			st.shoot()
			st.expect(fmt.Sprint("a mirror, facing ", way), vmath.Vec3{}, sky(way))
			st.floor.SetEnabled(false)
			st.shoot()
			st.expect(fmt.Sprint("the sky, against ", way), vmath.Vec3{}, sky(way.Neg()))
			st.floor.SetEnabled(true)
		}
	}
	expectEqual(t, "allocations", st.Allocations(), 0)
}

func TestSmallSunInASkyPictureKeepsItsLight(t *testing.T) {
	st := newSkyStudio(t)
	sun, covered := vmath.V3(1, 1, 0.3).Normalize(), float32(0)
	const width, brightness = 512, 256
	st.useSky(width, func(d vmath.Vec3) vmath.Vec3 {
		if d.Dot(sun) < 0.999 {
			return vmath.One.Scale(1e-6)
		}
		covered += vmath.Sqrt(1-d.Y*d.Y) * (2 * math.Pi / width) * (2 * math.Pi / width)
		return vmath.One.Scale(brightness)
	})
	for _, way := range skyWays {
		st.face(way)
		if got, want := st.at(vmath.Vec3{}).X, brightness*covered/math.Pi*max(way.Dot(sun), 0); vmath.Abs(got-want) > 0.03+0.1*want {
			t.Errorf("facing %v the floor shows %.3f, want %.3f", way, got, want)
		}
	}
}

func TestFogTakesTheHorizonOfASkyPicture(t *testing.T) {
	st := newSkyStudio(t)
	st.useSky(64, func(d vmath.Vec3) vmath.Vec3 { return vmath.V3(0.4+0.3*d.X, 0.25, 0.4+0.3*d.Z) })
	st.settings.Fog, st.settings.SkyRotation = 10, math.Pi/2
	st.face(vmath.Right.Neg())
	st.expect("towards the picture's middle", vmath.Vec3{}, vmath.V3(0.4, 0.25, 0.7))
	st.face(vmath.Forward)
	st.expect("towards its right", vmath.Vec3{}, vmath.V3(0.7, 0.25, 0.4))
}

func TestSkyPictureFollowsItsTexture(t *testing.T) {
	st := newLightingStudio(t)
	st.settings.Ambient, st.scene.Sun().Intensity = 1, 0
	st.shoot()
	gradient := st.at(vmath.Vec3{})
	st.settings.Sky = st.texture(color.NRGBA{R: 255, A: 255})
	st.shoot()
	st.expect("at first", vmath.Vec3{}, vmath.V3(1, 0, 0))
	st.settings.Sky.WriteImage(&image.NRGBA{Pix: []byte{0, 255, 0, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)})
	st.shoot()
	st.expect("rewritten", vmath.Vec3{}, vmath.V3(0, 1, 0))
	st.settings.Sky.Release()
	st.shoot()
	st.expect("released", vmath.Vec3{}, gradient)
	st.settings.Sky = must(st.scene.NewRenderTexture(4, 4))
	expectPanic(t, "no camera draws on", func() { st.Frames(1) })
}

func TestSkyPictureIsSaved(t *testing.T) {
	assets := fstest.MapFS{"sky.hdr": {Data: skyFile(16, skyOfAxes)}}
	_, s := startWithAssets(t, assets)
	e, dir := s.Environment(), t.TempDir()
	with, without := filepath.Join(dir, "with.json"), filepath.Join(dir, "without.json")
	check(s.Save(without))
	e.Sky, e.SkyRotation, e.SkyStrength = must(s.LoadTexture("sky.hdr", madang.TextureOptions{})), 2, 3
	check(s.Save(with))
	e.Sky.Release()

	check(s.Restore(without))
	expectEqual(t, "the sky of a file without one", e.Sky, nil)
	check(s.Restore(with))
	if width, _ := e.Sky.Size(); width != 16 || e.SkyRotation != 2 || e.SkyStrength != 3 {
		t.Errorf("the sky is %d wide, with a rotation of %g and a strength of %g", width, e.SkyRotation, e.SkyStrength)
	}
	loaded := e.Sky
	check(s.Restore(without))
	if width, _ := loaded.Size(); width != 0 {
		t.Error("the sky has outlived its level")
	}
	delete(assets, "sky.hdr")
	expectError(t, s.Restore(with), "sky.hdr")
	e.Sky = must(s.NewTexture(image.NewNRGBA(image.Rect(0, 0, 2, 1)), madang.TextureOptions{}))
	expectError(t, s.Save(with), "texture")
}

func TestSkyPictureReloads(t *testing.T) {
	g, dir := startInFolder(t)
	s := g.Scene()
	even := func(c vmath.Vec3) []byte { return skyFile(4, func(vmath.Vec3) vmath.Vec3 { return c }) }
	dir.put("sky.hdr", even(vmath.V3(2, 0, 0)))
	e := s.Environment()
	e.Sky, e.ToneMapping, s.Sun().Intensity = must(s.LoadTexture("sky.hdr", madang.TextureOptions{})), false, 0
	s.New("lit").RenderMesh(s.Cube(), s.NewMaterial("lit", s.Lit(madang.Opaque)))
	awaitColorAt(t, g, 0, 0, 0xff0000)
	dir.put("sky.hdr", even(vmath.V3(0, 2, 0)))
	awaitColorAt(t, g, 0, 0, 0x00ff00)
}
