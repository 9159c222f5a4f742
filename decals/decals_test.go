package decals_test

import (
	"fmt"
	"image"
	"image/color"
	"path/filepath"
	"strings"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/decals"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/vmath"
)

var red, green, blue = vmath.RGB(1, 0, 0), vmath.RGB(0, 1, 0), vmath.RGB(0, 0, 1)

// start begins a game that looks down at a black floor.
func start(t testing.TB) (*madangtest.Game, *madang.Scene) {
	t.Helper()
	g := madangtest.Start(t, madang.Config{Width: 128, Height: 128, RawColor: true}, func(s *madang.Scene) error {
		env := s.Environment()
		env.Shadows, env.AntiAliasing, env.ToneMapping, env.Fog = false, false, false, 0
		s.Camera().LookAt(vmath.V3(0, 4, -3), vmath.Vec3{})
		block(s, vmath.V3(0, -0.5, 0), vmath.V3(40, 1, 40))
		return nil
	})
	return g, g.Scene()
}

func block(s *madang.Scene, center, size vmath.Vec3) madang.GameObject {
	o := s.New("block")
	o.SetPosition(center)
	o.SetScale(size)
	o.RenderMesh(s.Cube(), s.NewMaterial("", s.Unlit(madang.Opaque))).SetColor(vmath.Black)
	return o
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func pixelAt(g *madangtest.Game, point vmath.Vec3) color.NRGBA {
	pixel, _ := g.Scene().Camera().ToScreen(point)
	return g.Picture().NRGBAAt(int(pixel.X), int(pixel.Y))
}

func expect(t *testing.T, g *madangtest.Game, point vmath.Vec3, want vmath.Color) {
	t.Helper()
	got := pixelAt(g, point)
	if off := vmath.V3(float32(got.R)-255*want.R, float32(got.G)-255*want.G, float32(got.B)-255*want.B); off.Abs().Largest() > 12 {
		t.Errorf("at %v the picture is %v, want %v", point, got, want)
	}
}

func spots(s *madang.Scene) *decals.Set {
	return decals.Add(s.New("spots"), decals.Set{Look: decals.Spot, Glow: 1})
}

func TestATextureLiesTheRightWayRound(t *testing.T) {
	g, s := start(t)
	pixels := image.NewNRGBA(image.Rect(0, 0, 16, 16)) // red at the top left
	for i := range 256 {
		if pixels.Set(i%16, i/16, color.NRGBA{0, 0, 255, 255}); i%16 < 8 && i < 128 {
			pixels.Set(i%16, i/16, color.NRGBA{255, 0, 0, 255})
		}
	}
	texture, err := s.NewTexture(pixels, madang.TextureOptions{})
	must(t, err)
	block(s, vmath.V3(0, 1, 2.5), vmath.V3(8, 2, 1))
	set := decals.Add(s.New("set"), decals.Set{Texture: texture, Glow: 1})
	set.Stamp(decals.Decal{Position: vmath.V3(-1, 0, 0)})
	set.Stamp(decals.Decal{Position: vmath.V3(1, 0, 0), Angle: vmath.Radians(90)})
	set.Stamp(decals.Decal{Position: vmath.V3(0, 0.7, 2), Normal: vmath.V3(0, 0, -1)})
	g.Frames(1)
	expect(t, g, vmath.V3(-1.25, 0, 0.25), red)
	expect(t, g, vmath.V3(-0.75, 0, 0.25), blue)
	expect(t, g, vmath.V3(-1.25, 0, -0.25), blue)
	expect(t, g, vmath.V3(1.25, 0, 0.25), red)
	expect(t, g, vmath.V3(-0.25, 0.95, 2), red)
	expect(t, g, vmath.Vec3{}, vmath.Black)
}

func TestSlopesArePaintedButNotLegsOrFeet(t *testing.T) {
	g, s := start(t)
	block(s, vmath.V3(0.5, 1, 0.1), vmath.V3(0.2, 2, 0.2))
	block(s, vmath.V3(0, 0.05, -0.3), vmath.V3(0.14, 0.1, 0.3))
	ramp := block(s, vmath.V3(-1.5, 0, 0), vmath.V3(2, 0.01, 2))
	ramp.SetEuler(vmath.V3(0, 0, -0.4))
	spots(s).Stamp(decals.Decal{Size: 12, Color: red})
	g.Frames(1)
	expect(t, g, vmath.V3(0.25, 0, -0.3), red)
	expect(t, g, ramp.World().Point(vmath.V3(-0.05, 0.5, 0)), red)
	expect(t, g, vmath.V3(0.5, 0.3, 0), vmath.Black)
	expect(t, g, vmath.V3(0, 0.1, -0.3), vmath.Black)
}

func TestDecalsAreLit(t *testing.T) {
	g, s := start(t)
	s.Environment().Ambient = 0
	decals.Add(s.New("set"), decals.Set{Color: red}).Stamp(decals.Decal{Size: 3})
	if g.Frames(1); pixelAt(g, vmath.Vec3{}).R < 70 {
		t.Errorf("in the sun it is %v", pixelAt(g, vmath.Vec3{}))
	}
	sun, _ := s.Find("Sun")
	sun.Destroy()
	g.Frames(1)
	expect(t, g, vmath.Vec3{}, vmath.Black)
}

func TestHowLongDecalsLast(t *testing.T) {
	g, s := start(t)
	set, left, right := spots(s), vmath.V3(-1, 0, 0), vmath.V3(1, 0, 0)
	set.Life, set.Limit = 1, 3
	set.Stamp(decals.Decal{Position: left, Color: red})
	set.Show(decals.Decal{Position: right, Color: green})
	g.Frames(1)
	expect(t, g, left, red)
	expect(t, g, right, green)
	g.Frames(1)
	expect(t, g, right, vmath.Black)
	for range 10 {
		set.Stamp(decals.Decal{Color: green})
		g.Frames(1)
	}
	set.Stamp(decals.Decal{Position: right, Color: blue})
	g.Skip(0.87)
	expect(t, g, left, vmath.Black)
	expect(t, g, right, blue.Scale(0.5))
	if g.Skip(0.2); set.Len() != 0 {
		t.Errorf("%d decals outlive their Life", set.Len())
	}
}

func TestSetsCloneAndSave(t *testing.T) {
	g, s := start(t)
	set := spots(s)
	set.Stamp(decals.Decal{Color: red})
	g.Frames(1)
	o, _ := s.Find("spots")
	o.Clone()
	set.Clear()
	set.Stamp(decals.Decal{Position: vmath.V3(1, 0, 0), Color: blue})
	path := filepath.Join(t.TempDir(), "scene.json")
	must(t, s.Save(path))
	set.Stamp(decals.Decal{Color: green})
	must(t, s.Restore(path))
	g.Frames(1)
	expect(t, g, vmath.Vec3{}, red)
	expect(t, g, vmath.V3(1, 0, 0), blue)
}

func TestShowingInParallelPanics(t *testing.T) {
	_, s := start(t)
	set := spots(s)
	defer func() {
		if message := fmt.Sprint(recover()); !strings.Contains(message, "Parallel") {
			t.Errorf("it gave %q", message)
		}
	}()
	s.Parallel([]madang.GameObject{s.New("o")}, func(int, *vmath.Transform) { set.Show(decals.Decal{}) })
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	g, s := start(t)
	set := spots(s)
	set.Limit = 8
	s.New("game").OnTick(func(madang.GameObject) {
		set.Stamp(decals.Decal{})
		set.Show(decals.Decal{})
	})
	g.Skip(1)
	if n := g.Allocations(); n != 0 {
		t.Errorf("%d allocations a frame", n)
	}
}

// BenchmarkFrame is a frame at 1080 lines that waits for the GPU, with a soldier's mark on each square of 1.5 m.
func BenchmarkFrame(b *testing.B) {
	for _, count := range []int{0, 1000, 100_000} {
		for _, kind := range []string{"blood", "rings"} {
			b.Run(fmt.Sprintf("%s/%d", kind, count), func(b *testing.B) {
				g := madangtest.Start(b, madang.Config{Width: 1920, Height: 1080, Quality: madang.HighQuality}, func(s *madang.Scene) error {
					s.Camera().LookAt(vmath.V3(0, 25, -30), vmath.V3(0, 0, 20))
					block(s, vmath.V3(0, -0.5, 0), vmath.V3(1000, 1, 1000))
					columns := int(vmath.Sqrt(float32(count)))
					place := func(add func(decals.Decal)) {
						for i := range count {
							add(decals.Decal{Position: vmath.V3(float32(i%columns-columns/2), 0, float32(i/columns)).Scale(1.5)})
						}
					}
					if o := s.New(kind); kind == "blood" {
						blood := decals.Add(o, decals.Blood())
						blood.Limit = count
						place(blood.Stamp)
					} else {
						rings := decals.Add(o, decals.Rings())
						o.OnTick(func(madang.GameObject) { place(rings.Show) })
					}
					return nil
				})
				g.Frames(3)
				for b.Loop() {
					g.Frames(1)
					must(b, g.Scene().Device().Wait())
				}
			})
		}
	}
}
