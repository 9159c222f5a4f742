package terrain_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/terrain"
	"github.com/madang-engine/madang/vmath"
)

var magenta = color.NRGBA{255, 0, 255, 255}

// start begins a game with no shadows or smoothing, whose background is magenta.
func start(t testing.TB) (*madangtest.Game, *madang.Scene) {
	t.Helper()
	g := madangtest.Start(t, madang.Config{Width: 160, Height: 120}, func(s *madang.Scene) error {
		s.Environment().Shadows, s.Environment().AntiAliasing, s.Environment().ToneMapping = false, false, false
		s.Camera().Clear, s.Camera().Background = madang.ClearToColor, vmath.RGB(1, 0, 1)
		return nil
	})
	return g, g.Scene()
}

func build(t testing.TB, s *madang.Scene, desc terrain.Desc) *terrain.Terrain {
	t.Helper()
	land, err := terrain.New(s.New("land"), desc)
	must(t, err)
	return land
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func waves(x, z float32) float32 { return 4*vmath.Sin(x/7) + 3*vmath.Cos(z/5) + vmath.Sin(x+z) }

// primaries is layers whose colours can be told apart in any light.
func primaries() []terrain.Layer {
	return []terrain.Layer{
		{Name: "green", Color: vmath.RGB(0, 1, 0)},
		{Name: "red", Color: vmath.RGB(1, 0, 0), Slope: terrain.Above(0.6)},
		{Name: "blue", Color: vmath.RGB(0, 0, 1), Height: terrain.Above(30)},
	}
}

// hueAt names the strongest channel of the pixel at which a point shows.
func hueAt(s *madang.Scene, picture *image.NRGBA, point vmath.Vec3) string {
	pixel, _ := s.Camera().ToScreen(point)
	switch c := picture.NRGBAAt(int(pixel.X), int(pixel.Y)); {
	case c == magenta:
		return "nothing"
	case c.R > max(c.G, c.B):
		return "red"
	case c.G > c.B:
		return "green"
	}
	return "blue"
}

func lookDown(s *madang.Scene, height float32) {
	camera := s.Camera()
	camera.Orthographic, camera.Height = true, height
	camera.Object().SetPosition(vmath.V3(0, 200, 0))
	camera.Object().SetEuler(vmath.V3(vmath.Radians(90), 0, 0))
}

func dropRay(s *madang.Scene, x, z float32) (madang.Hit, bool) {
	return s.Raycast(vmath.Ray{Origin: vmath.V3(x, 300, z), Direction: vmath.Up.Neg()}, 1000, madang.AllLayers)
}

// differing counts the pixels in which two pictures differ by more than a little.
func differing(a, b *image.NRGBA) (count int) {
	for i := 0; i < len(a.Pix); i += 4 {
		for c := i; c < i+3; c++ {
			if max(a.Pix[c], b.Pix[c])-min(a.Pix[c], b.Pix[c]) > 4 {
				count++
				break
			}
		}
	}
	return count
}

func places(land *terrain.Terrain, scatter int) map[vmath.Vec3]bool {
	all := map[vmath.Vec3]bool{}
	for _, o := range land.Scattered(nil, scatter) {
		all[o.Position()] = true
	}
	return all
}
