package madang_test

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// crowdStart opens a game with a black background and no shadows, so that only the crowd counts in a picture.
func crowdStart(t testing.TB, width, height int) (*madangtest.Game, *madang.Scene) {
	t.Helper()
	g := madangtest.Start(t, madang.Config{Width: width, Height: height}, func(s *madang.Scene) error {
		s.Environment().AntiAliasing, s.Environment().Shadows, s.Camera().Clear = false, false, madang.ClearToColor
		return nil
	})
	return g, g.Scene()
}

// crowdGrid adds side×side objects, 1.5 m apart and turned at random, from z = 0 onwards.
func crowdGrid(s *madang.Scene, side int, show func(i int, o madang.GameObject)) {
	random := rand.New(rand.NewPCG(5, 6))
	for i := range side * side {
		o := s.New("member")
		o.SetPosition(vmath.V3(1.5*float32(i%side-side/2), 0, 1.5*float32(i/side)))
		o.Rotate(vmath.Up, random.Float32()*2*math.Pi)
		show(i, o)
	}
}

func crowdOfDancers(s *madang.Scene, side int) (dancer *madang.Model, crowd []madang.ModelAnimator) {
	dancer = must(s.NewModel(figure.New(figure.Style{})))
	crowdGrid(s, side, func(i int, o madang.GameObject) {
		a := o.Animate(dancer)
		a.Play([]string{"Walk", "Run", "Attack", "Dance"}[i%4])
		a.Seek(0.37 * float32(i))
		crowd = append(crowd, a)
	})
	return dancer, crowd
}

// crowdRedraw draws the same moment again.
func crowdRedraw(g *madangtest.Game) *image.NRGBA {
	check(g.Step(0))
	return g.Picture()
}

func crowdCoverage(picture *image.NRGBA) (lit float64) {
	for i := 0; i < len(picture.Pix); i += 4 {
		if picture.Pix[i]|picture.Pix[i+1]|picture.Pix[i+2] != 0 {
			lit++
		}
	}
	return lit
}

// crowdExpectLikeExact holds the last frame to the same one at full detail.
func crowdExpectLikeExact(t *testing.T, g *madangtest.Game, when string, cameras ...*madang.Camera) {
	t.Helper()
	got, tolerance := g.Picture(), cameras[0].Tolerance
	for _, c := range cameras {
		c.Tolerance = 0
	}
	want := crowdRedraw(g)
	for _, c := range cameras {
		c.Tolerance = tolerance
	}
	difference, coverage := madangtest.Difference(got, want, 16), crowdCoverage(got)/crowdCoverage(want)
	if crowdCoverage(want) < 500 || difference > 0.1 || math.Abs(coverage-1) > 0.05 {
		t.Errorf("%s, the picture differs by %.3f and covers %.3f of the exact one's %v pixels", when, difference, coverage, crowdCoverage(want))
	}
}

func TestCrowdLooksExact(t *testing.T) {
	g, s := crowdStart(t, 160, 96)
	_, crowd := crowdOfDancers(s, 20)
	camera := s.Camera()
	for step := range 4 {
		along := float32(step)
		camera.LookAt(vmath.V3(3*along, 2+along*along, -3-5*along), vmath.V3(0, 0, 12))
		for i := step; i < len(crowd); i += 5 {
			crowd[i].CrossFade("Idle", 0.1)
		}
		g.Frames(3)
		crowdExpectLikeExact(t, g, fmt.Sprint("at step ", step, " of a flight"), camera)
	}

	camera.LookAt(vmath.V3(-12, 1.5, 32), vmath.V3(0, 1, 10))
	g.Frames(1)
	crowdExpectLikeExact(t, g, "in the first frame after a cut", camera)

	above := s.New("above").AddCamera()
	above.Orthographic, above.Height, above.Clear = true, 40, madang.ClearToColor
	above.LookAt(vmath.V3(0, 30, -10), vmath.V3(0, 0, 15))
	camera.Viewport, above.Viewport = madang.Rect{Width: 0.5, Height: 1}, madang.Rect{X: 0.5, Width: 0.5, Height: 1}
	g.Frames(1)
	crowdExpectLikeExact(t, g, "with two cameras", camera, above)
}

func TestCrossFadeTowardsAFarClipLooksExact(t *testing.T) {
	g, s := crowdStart(t, 160, 96)
	dancer := figure.New(figure.Style{})
	root := slices.IndexFunc(dancer.Nodes, func(n model.Node) bool { return n.Parent == model.None && n.Mesh == model.None })
	s.Camera().LookAt(vmath.V3(0, 1, -2), vmath.V3(0, 1, 0))
	for _, metres := range []float32{20, 300} {
		dancer.Clips = append(dancer.Clips, model.Clip{Name: fmt.Sprint(metres), Duration: 1, Channels: []model.Channel{
			{Node: root, Property: model.Position, Times: []float32{0}, Values: []float32{0, 0, metres}},
		}})
	}
	a := s.New("dancer").Animate(must(s.NewModel(dancer)))
	for _, far := range []string{"20", "300"} {
		a.Play("Idle")
		g.Frames(1)
		a.CrossFade(far, 1000)
		g.Frames(1)
		crowdExpectLikeExact(t, g, "as a fade to "+far+" m away begins", s.Camera())
	}
}

func TestPropsLookExact(t *testing.T) {
	g, s := crowdStart(t, 160, 96)
	material := s.NewMaterial("stone", s.Lit(madang.Opaque))
	crowdGrid(s, 40, func(_ int, o madang.GameObject) { o.RenderMesh(s.Capsule(), material) })
	s.Camera().LookAt(vmath.V3(0, 30, -30), vmath.V3(0, 0, 30))
	g.Frames(1)
	crowdExpectLikeExact(t, g, "from afar", s.Camera())
}

func TestDistantCharactersMove(t *testing.T) {
	g, s := crowdStart(t, 160, 96)
	crowdOfDancers(s, 20)
	s.Camera().LookAt(vmath.V3(0, 40, -40), vmath.V3(0, 0, 15)) // each is two pixels tall
	g.Frames(1)
	before := g.Picture()
	check(g.Step(0.2))
	if difference := madangtest.Difference(g.Picture(), before, 1); difference < 0.1 {
		t.Errorf("in a fifth of a second the picture changed by only %.3f", difference)
	}
}

// The compute rasteriser and occlusion culling work only on large batches and heavy views. The
// reference has neither: its batches are small, and its view is so wide that a pyramid would not pay.
func TestShortCutsKeepEveryPixel(t *testing.T) {
	const side, width, height = 24, 96, 64
	for name, c := range map[string]struct {
		eye    vmath.Vec3
		size   float32
		domain madang.Domain
	}{
		"a field behind a fence":        {vmath.V3(0.3, 2.5, -6), 1, madang.Opaque},
		"from above":                    {vmath.V3(0, 25, -20), 1, madang.Opaque},
		"more survivors than have room": {vmath.V3(0, 1, -14), 4, madang.Mask}, // a cut-out hides nothing
	} {
		t.Run(name, func(t *testing.T) {
			g, s := crowdStart(t, width, height)
			dancer, crowd := crowdOfDancers(s, side)
			for _, a := range crowd {
				a.Object().SetScale(vmath.One.Scale(c.size))
			}
			material := dancer.Materials()[0]
			material.SetShader(s.Lit(c.domain))
			material.SetDoubleSided(c.domain == madang.Mask)
			for x := -4; x <= 4 && c.domain == madang.Opaque; x += 2 {
				placeMesh(s, s.Cube(), newUnlit(s, madang.Opaque, pureRed), float32(x), 1, -2).Object().SetScale(vmath.V3(1.5, 2.5, 0.1))
			}
			s.Camera().LookAt(c.eye, vmath.V3(0, 1, 12))
			s.Camera().Tolerance = 0
			g.Frames(1)
			got, dispatches := g.Picture(), s.Stats().Dispatches

			for i, a := range crowd {
				if i%16 == 0 {
					material = material.Clone("copy")
				}
				a.SetMaterial(0, material)
			}
			g.Send(input.ResizeEvent(width*16, height))
			want := crowdRedraw(g)
			if s.Stats().Dispatches >= dispatches {
				t.Fatalf("the reference took %d dispatches, and the crowd path %d", s.Stats().Dispatches, dispatches)
			}
			middle := want.SubImage(image.Rect(0, 0, width, height).Add(image.Pt(width*15/2, 0)))
			if difference := madangtest.Difference(got, middle, 1); difference > 0.01 {
				t.Errorf("the pictures differ by %.4f", difference)
			}
		})
	}
}

// BenchmarkProps times whole frames of 100,000 lit statues, the GPU's work included.
func BenchmarkProps(b *testing.B) {
	for _, view := range []string{"all", "field", "walled"} {
		for _, tolerance := range []float32{1, 0} {
			b.Run(fmt.Sprintf("%s/tolerance=%v", view, tolerance), func(b *testing.B) {
				g, s := crowdStart(b, 1280, 720)
				statue := must(s.NewModel(figure.New(figure.Style{})))
				crowdGrid(s, 317, func(_ int, o madang.GameObject) { o.Render(statue) })
				camera := s.Camera()
				camera.Tolerance, camera.Far = tolerance, 2000
				camera.LookAt(vmath.V3(0, 12, -20), vmath.V3(0, 0, 40))
				switch view {
				case "all":
					camera.LookAt(vmath.V3(0, 290, -150), vmath.V3(0, 0, 238))
				case "walled":
					placeMesh(s, s.Cube(), newUnlit(s, madang.Opaque, pureRed), 0, 0, -10).Object().SetScale(vmath.V3(100, 40, 1))
				}
				for range 2 {
					g.Frames(1)
					check(s.Device().Wait())
				}
				for b.Loop() {
					g.Frames(1)
					check(s.Device().Wait())
				}
			})
		}
	}
}
