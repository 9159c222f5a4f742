package madang_test

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/internal/race"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/vmath"
)

// lightingStudio is a white, matt floor, seen from above at 16 pixels a metre with +Z up, and a sun
// overhead. Every other effect is off.
type lightingStudio struct {
	*madangtest.Game
	t        *testing.T
	scene    *madang.Scene
	settings *madang.Environment
	square   *madang.Mesh // a metre wide, facing up
	matt     *madang.Material
	floor    madang.MeshRenderer
	picture  *image.NRGBA
}

// lightingMatt is what the floor shows of a light that shines straight on it: 96% scattered, 1% mirrored.
const lightingMatt = 0.97

func newLightingStudio(t *testing.T) *lightingStudio {
	st := &lightingStudio{t: t}
	st.Game = madangtest.Start(t, madang.Config{Width: 128, Height: 128}, func(s *madang.Scene) (err error) {
		st.scene, st.settings, st.matt = s, s.Environment(), s.NewMaterial("matt", s.Lit(madang.Opaque))
		st.settings.Ambient, st.settings.Shadows, st.settings.ToneMapping, st.settings.AntiAliasing = 0, false, false, false
		st.matt.SetFloat("Roughness", 1)
		s.Sun().Color = vmath.White
		s.Sun().Shine(vmath.Up.Neg())
		camera := s.Camera()
		camera.Orthographic, camera.Height, camera.Far, camera.Clear = true, 8, 20, madang.ClearToColor
		camera.Object().SetPosition(vmath.V3(0, 10, 0))
		camera.Object().SetRotation(vmath.LookRotation(vmath.Up.Neg(), vmath.Forward))
		st.square, err = s.NewMesh("square", gfx.PlaneGeometry[madang.Vertex](1, 1, 1, 1))
		return err
	})
	st.floor = st.add(st.matt, vmath.Vec3{}, 40)
	return st
}

func (st *lightingStudio) add(m *madang.Material, position vmath.Vec3, size float32) madang.MeshRenderer {
	o := st.scene.New("square")
	o.SetPosition(position)
	o.SetScale(vmath.One.Scale(size))
	return o.RenderMesh(st.square, m)
}

func (st *lightingStudio) lamp(kind madang.LightKind, position vmath.Vec3) *madang.Light {
	l := st.scene.New("lamp").AddLight(kind)
	l.Object().SetPosition(position)
	l.Shine(vmath.Up.Neg())
	return l
}

// texture makes a row of texels that is not smoothed.
func (st *lightingStudio) texture(texels ...color.NRGBA) *madang.Texture {
	picture := image.NewNRGBA(image.Rect(0, 0, len(texels), 1))
	for x, texel := range texels {
		picture.SetNRGBA(x, 0, texel)
	}
	texture := must(st.scene.NewTexture(picture, madang.TextureOptions{Linear: true, Sampler: gfx.SamplerDesc{Mag: gfx.Nearest}}))
	return texture
}

func (st *lightingStudio) shoot() *image.NRGBA {
	st.t.Helper()
	st.Frames(1)
	st.picture = st.Picture()
	return st.picture
}

// at returns the linear colour that the last shot shows at a point.
func (st *lightingStudio) at(point vmath.Vec3) vmath.Vec3 {
	pixel, _ := st.scene.Camera().ToScreen(point)
	c := st.picture.NRGBAAt(int(pixel.X), int(pixel.Y))
	return vmath.V3(vmath.FromSRGB(float32(c.R)/255), vmath.FromSRGB(float32(c.G)/255), vmath.FromSRGB(float32(c.B)/255))
}

func (st *lightingStudio) expect(what string, point, want vmath.Vec3) {
	st.t.Helper()
	if got := st.at(point); got.Sub(want).Abs().Largest() > 0.006+0.04*want.Largest() {
		st.t.Errorf("%s: %v shows %.3f, want %.3f", what, point, got, want)
	}
}

func (st *lightingStudio) expectGray(what string, point vmath.Vec3, want float32) {
	st.t.Helper()
	st.expect(what, point, vmath.One.Scale(want))
}

func TestDirectionalLightsFollowTheCosineAndAdd(t *testing.T) {
	st := newLightingStudio(t)
	sun := st.scene.Sun()
	for _, angle := range []float32{0, 0.6, 1.2, 2} {
		sun.Shine(vmath.V3(vmath.Sin(angle), -vmath.Cos(angle), 0))
		st.shoot()
		st.expectGray("the sun", vmath.Vec3{}, lightingMatt*max(vmath.Cos(angle), 0))
	}
	sun.Shine(vmath.Up.Neg())
	sun.Color = vmath.RGB(0.5, 0, 0)
	second := st.lamp(madang.DirectionalLight, vmath.V3(500, -500, 0))
	second.Color = vmath.RGB(0, 0.25, 0)
	st.shoot()
	st.expect("two lights", vmath.V3(3, 0, 3), vmath.V3(0.5, 0.25, 0).Scale(lightingMatt))

	sun.Object().Destroy()
	st.Frames(1)
	if st.shoot(); st.scene.Sun() != second {
		t.Error("the second light has not become the sun")
	}
	st.expect("the second alone", vmath.Vec3{}, vmath.V3(0, 0.25*lightingMatt, 0))
	second.Object().SetEnabled(second, false)
	st.shoot()
	st.expectGray("no light", vmath.Vec3{}, 0)
}

// lightingFalloff is what the floor shows of a point light.
func lightingFalloff(l *madang.Light, point vmath.Vec3) float32 {
	toLight := l.Object().Position().Sub(point)
	distance := toLight.Len()
	window := max(1-float32(math.Pow(float64(distance/l.Range), 4)), 0)
	return lightingMatt * l.Intensity * window * window * toLight.Y / (distance * distance * distance)
}

// lightingPixel is the middle of the pixel at so many metres right of the studio's centre.
func lightingPixel(x float32) vmath.Vec3 { return vmath.V3(x+1.0/32, 0, 1.0/32) }

func TestPointLightFallsWithTheSquareOfDistance(t *testing.T) {
	st := newLightingStudio(t)
	st.scene.Sun().Intensity = 0
	l := st.lamp(madang.PointLight, vmath.V3(0, 2, 0))
	l.Intensity, l.Range = 3, 4
	st.shoot()
	for x := float32(-3.75); x < 4; x += 0.25 {
		st.expectGray("falloff", lightingPixel(x), lightingFalloff(l, lightingPixel(x)))
	}
}

func TestSpotLightKeepsToItsCone(t *testing.T) {
	st := newLightingStudio(t)
	st.scene.Sun().Intensity = 0
	l := st.lamp(madang.SpotLight, vmath.V3(0, 2, 0))
	l.Intensity = 3
	for _, radii := range [][2]float32{{0.5, 1.5}, {2, 3.6}, {1, 1}} {
		l.InnerAngle, l.OuterAngle = vmath.Atan2(radii[0], 2), vmath.Atan2(radii[1], 2)
		st.shoot()
		inside := lightingPixel(radii[0] - 0.25)
		st.expectGray("inside", inside, lightingFalloff(l, inside))
		st.expectGray("outside", lightingPixel(radii[1]+0.125), 0)
		if between := lightingPixel((radii[0] + radii[1]) / 2); radii[0] < radii[1] {
			if share := st.at(between).X / lightingFalloff(l, between); share < 0.1 || share > 0.5 {
				t.Errorf("half way through the edge, %.2f of the light is left", share)
			}
		}
	}
}

func TestHundredsOfLightsAllShine(t *testing.T) {
	st := newLightingStudio(t)
	st.scene.Sun().Intensity = 0
	random := rand.New(rand.NewPCG(1, 2))
	var lights []*madang.Light
	for range 300 {
		lights = append(lights, st.lamp(madang.PointLight, vmath.V3(12*random.Float32()-6, 0.4+random.Float32(), 12*random.Float32()-6)))
	}
	camera := st.scene.Camera()
	expectLit := func(what string, reach, intensity float32) {
		for _, l := range lights {
			l.Range, l.Intensity = reach, intensity
		}
		st.shoot()
		for range 200 {
			pixel := vmath.V2(float32(64+random.IntN(64))+0.5, float32(64+random.IntN(64))+0.5)
			ray := camera.Ray(pixel)
			point, want := ray.At(-ray.Origin.Y/ray.Direction.Y), float32(0)
			for _, l := range lights {
				want += lightingFalloff(l, point)
			}
			st.expectGray(what, point, min(want, 1))
		}
	}
	expectLit("small lights", 1.5, 0.1)
	expectLit("more than the lists can hold", 30, 0.04)
	camera.Orthographic, camera.Viewport = false, madang.Rect{X: 0.25, Y: 0.5, Width: 0.75, Height: 0.5}
	camera.LookAt(vmath.V3(0, 7, -3), vmath.Vec3{})
	expectLit("in perspective, in a viewport", 1.5, 0.1)
}

func TestStandardMaterialMaps(t *testing.T) {
	st := newLightingStudio(t)
	left, right := vmath.V3(-2, 0, 0), vmath.V3(2, 0, 0)
	black, white := color.NRGBA{A: 255}, color.NRGBA{R: 255, G: 255, B: 255, A: 255}
	halves := st.texture(black, white)

	st.scene.Sun().Intensity = 0.5
	st.matt.SetFloat("Roughness", 0.8)
	lean := st.shoot()
	st.matt.SetTexture("OcclusionMap", halves)
	if difference := madangtest.Difference(st.shoot(), lean, 1); difference > 0.005 {
		t.Errorf("occlusion, with no ambient light, changes the picture by %.3f", difference)
	}

	st.scene.Sun().Intensity = 0
	gray := vmath.RGB(0.5, 0.5, 0.5)
	st.settings.Zenith, st.settings.Horizon, st.settings.Ground, st.settings.Ambient = gray, gray, gray, 1
	st.shoot()
	st.expectGray("occluded", left, 0)
	st.expectGray("open to an even sky", right, 0.5)
	st.matt.SetFloat("OcclusionStrength", 0.5)
	st.shoot()
	st.expectGray("half occluded", left, 0.25)

	st.settings.Ambient = 0
	st.matt.SetColor("Emissive", vmath.RGB(0.5, 0.25, 0))
	st.matt.SetTexture("EmissiveMap", halves)
	st.matt.SetFloat("EmissiveMapU", -1, 0, 1)
	st.shoot()
	st.expect("glowing, by a mirrored map", left, vmath.V3(0.5, 0.25, 0))
	st.expectGray("not glowing", right, 0)

	// Straight on, GGX mirrors F0 / (4 roughness⁴).
	st.scene.Sun().Intensity = 0.1
	st.matt.SetColor("Emissive", vmath.Black)
	st.matt.SetFloat("Metallic", 1)
	st.matt.SetFloat("Roughness", 1)
	st.matt.SetTexture("MetallicRoughnessMap", st.texture(color.NRGBA{G: 255, A: 255}, color.NRGBA{G: 128, B: 255, A: 255}))
	st.shoot()
	st.expectGray("a rough dielectric", left, 0.1*lightingMatt)
	st.expectGray("a smooth metal", right, 0.1*16/4)
}

func TestNormalMapNeedsNoTangents(t *testing.T) {
	st := newLightingStudio(t)
	st.scene.Sun().Shine(vmath.V3(-1, -2, -2))
	st.matt.SetDoubleSided(true)
	st.matt.SetTexture("NormalMap", st.texture(color.NRGBA{R: 170, G: 212, B: 212, A: 255})) // (1, 2, 2) / 3
	geometry := gfx.PlaneGeometry[madang.Vertex](1, 1, 1, 1)
	for i := range geometry.Vertices {
		geometry.Vertices[i].Tangent = vmath.Vec4{}
	}
	bare := must(st.scene.NewMesh("bare", geometry))
	for _, c := range []struct {
		name         string
		euler, scale vmath.Vec3
		cosine       float32
	}{
		{"as it is", vmath.Vec3{}, vmath.One, 1},
		{"turned", vmath.V3(0, math.Pi/2, 0), vmath.One, 4.0 / 9},
		{"mirrored", vmath.Vec3{}, vmath.V3(-1, 1, 1), 7.0 / 9},
		{"from behind", vmath.V3(math.Pi, 0, 0), vmath.One, 7.0 / 9},
	} {
		st.floor.Object().SetEuler(c.euler)
		st.floor.Object().SetScale(c.scale.Scale(4))
		for _, mesh := range []*madang.Mesh{st.square, bare} {
			st.floor.SetMesh(mesh)
			st.shoot()
			st.expectGray(c.name, vmath.Vec3{}, lightingMatt*c.cosine)
		}
	}
}

func TestLightingIsPaidForOnlyWhenUsed(t *testing.T) {
	st := newLightingStudio(t)
	st.matt.SetShader(st.scene.Unlit(madang.Opaque))
	st.add(st.scene.NewMaterial("out of sight", st.scene.Lit(madang.Opaque)), vmath.V3(100, 0, 0), 1)
	plain, before := st.shoot(), st.scene.Stats()

	st.lamp(madang.PointLight, vmath.Up)
	st.settings.Shadows, st.settings.ToneMapping, st.settings.Fog, st.settings.Exposure = true, true, 1, 0.1
	if madangtest.Difference(st.shoot(), plain, 1) != 0 {
		t.Error("lighting has changed an unlit material")
	}
	if after := st.scene.Stats(); after.Draws != before.Draws || after.Dispatches != before.Dispatches || after.GPUMemory != before.GPUMemory {
		t.Errorf("with nothing lit in sight, the frame went from %+v to %+v", before, after)
	}
}

func TestLightingAllocatesNothingAndIsFreed(t *testing.T) {
	g := madangtest.Start(t, madang.Config{Width: 32, Height: 32}, func(*madang.Scene) error { return nil })
	g.Frames(1)
	empty := g.Scene().Stats().GPUMemory
	g.Scene().Switch(func(s *madang.Scene) error {
		s.Environment().ShadowSize = 64
		s.New("lamp").AddLight(madang.SpotLight)
		cube, err := s.NewMesh("cube", gfx.CubeGeometry[madang.Vertex](1))
		s.New("cube").RenderMesh(cube, s.NewMaterial("white", s.Lit(madang.Opaque)))
		return err
	})
	if !race.Enabled() {
		expectEqual(t, "the allocations in a frame", g.Allocations(), 0)
	}
	for _, size := range []int{48, 64, 32} {
		g.Scene().Environment().ShadowSize = 4 * size
		g.Send(input.ResizeEvent(size, size))
		g.Frames(2)
	}
	g.Scene().Switch(func(*madang.Scene) error { return nil })
	g.Frames(5)
	if now := g.Scene().Stats().GPUMemory; now != empty {
		t.Errorf("an empty scene held %d bytes, and after a lit one holds %d", empty, now)
	}
}
