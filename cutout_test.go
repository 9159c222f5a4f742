package madang_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// cutoutPicture is green wherever it has any alpha, and red elsewhere.
func cutoutPicture(side int, alpha func(x, y int) uint8) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		c := color.NRGBA{G: 255, A: alpha(i%side, i/side)}
		if c.A == 0 {
			c = color.NRGBA{R: 255}
		}
		picture.SetNRGBA(i%side, i/side, c)
	}
	return picture
}

// cutoutFence has wires of so many texels in every eight.
func cutoutFence(wire int) *image.NRGBA {
	return cutoutPicture(256, func(x, y int) uint8 {
		if x%8 < wire || y%8 < wire {
			return 255
		}
		return 0
	})
}

// cutoutCard returns a model of a square of 1 m that faces frontCamera.
func cutoutCard(picture *image.NRGBA, cutoff float32) *model.Model {
	m := signModel(0)
	m.Nodes, m.Clips = m.Nodes[:1], nil
	m.Meshes[0].Primitives[0].UVs[0] = []vmath.Vec2{{Y: 1}, {}, {X: 1}, {X: 1, Y: 1}}
	paint := &m.Materials[0]
	paint.AlphaMode, paint.AlphaCutoff, paint.BaseColorMap.Image.Pixels = model.Mask, cutoff, picture
	return m
}

func TestCutoutsKeepTheirCoverage(t *testing.T) {
	const side = 320
	g := madangtest.Start(t, madang.Config{Width: side, Height: side}, plainSetup)
	soft := cutoutPicture(256, func(x, y int) uint8 {
		return uint8(128 + 127*math.Sin(float64(x)*math.Pi/8)*math.Sin(float64(y)*math.Pi/8))
	})
	card := func(picture *image.NRGBA, cutoff float32) func(*madang.Scene, madang.GameObject) {
		return func(s *madang.Scene, o madang.GameObject) { o.Render(must(s.NewModel(cutoutCard(picture, cutoff)))) }
	}
	for name, c := range map[string]struct {
		show func(*madang.Scene, madang.GameObject)
		want float32
	}{
		"a fence":       {card(cutoutFence(2), 0.5), 0.44},
		"a sieve":       {card(cutoutFence(5), 0.5), 0.86},
		"a low cutoff":  {card(soft, 0.2), 0.86},
		"a high cutoff": {card(soft, 0.8), 0.14},
		"a user's texture": {func(s *madang.Scene, o madang.GameObject) {
			material := newUnlit(s, madang.Mask, vmath.White)
			material.SetTexture("BaseColorMap", must(s.NewTexture(cutoutFence(2), madang.TextureOptions{})))
			o.RenderMesh(newQuad(s), material)
		}, 0.44},
	} {
		inNewScene(t, g, name, func(t *testing.T, s *madang.Scene) {
			o := s.New("card")
			c.show(s, o)
			for _, pixels := range []float32{300, 200, 150, 128, 110, 96, 80, 64, 47, 32, 29, 16} {
				o.SetScale(vmath.One.Scale(pixels * 8 / side))
				got := sceneryGreen(crowdRedraw(g)) / (pixels * pixels)
				if vmath.Abs(got-c.want) > 0.06 {
					t.Errorf("at %v pixels it covers %.2f of its square, want %v", pixels, got, c.want)
				}
			}
		})
	}
}

func TestCutoutEdgesStayCrisp(t *testing.T) {
	g, s := startGame(t)
	disc := cutoutPicture(512, func(x, y int) uint8 {
		if math.Hypot(float64(x)-255.5, float64(y)-255.5) < 200 {
			return 255
		}
		return 0
	})
	o := s.New("disc").Render(must(s.NewModel(cutoutCard(disc, 0.5)))).Object()
	for _, metres := range []float32{3, 5.3, 8} {
		o.SetScale(vmath.One.Scale(metres))
		picture, radius := crowdRedraw(g), float64(metres)*gameSide/8*200/512
		for i := range gameSide * gameSide {
			x, y := i%gameSide, i/gameSide
			out := math.Hypot(float64(x)+0.5-gameSide/2, float64(y)+0.5-gameSide/2) - radius
			if shows := picture.NRGBAAt(x, y).G > 0; math.Abs(out) > 0.15 && shows != (out < 0) {
				t.Fatalf("at %v m, the pixel %.2f outside the edge shows: %v", metres, out, shows)
			}
		}
	}
}

func TestFarCutoutsCastShadows(t *testing.T) {
	g, s := crowdStart(t, 192, 128)
	s.Environment().Shadows, s.Environment().Ambient = true, 0
	s.Sun().Shine(vmath.V3(1, -1, 0))
	placeMesh(s, s.Plane(), s.NewMaterial("ground", s.Lit(madang.Opaque)), 0, 0, 0).Object().SetScale(vmath.One.Scale(100))
	material := s.NewMaterial("fence", s.Lit(madang.Mask))
	material.SetDoubleSided(true)
	material.SetTexture("BaseColorMap", must(s.NewTexture(cutoutFence(2), madang.TextureOptions{})))
	fence := placeMesh(s, must(s.NewMesh("fence", gfx.PlaneGeometry[madang.Vertex](2, 2, 1, 1))), material, -5, 5, 0)
	camera := s.Camera()
	camera.FieldOfView = 0.03
	camera.LookAt(vmath.V3(0, 40, -30), vmath.Vec3{})
	light := func() (sum float64) {
		picture := crowdRedraw(g)
		for i := range 32 * 32 {
			sum += math.Pow(float64(picture.NRGBAAt(80+i%32, 48+i/32).G)/255, 2.2)
		}
		return sum
	}
	shaded := light()
	fence.SetEnabled(false)
	if share := shaded / light(); share < 0.45 || share > 0.75 {
		t.Errorf("the fence lets %.2f of the light through", share)
	}
}
