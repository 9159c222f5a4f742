package madang_test

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/vmath"
)

// field is a lit ground without shadows, and with no effect but temporal anti-aliasing.
type field struct {
	*madangtest.Game
	scene *madang.Scene
	paint *madang.Material
}

func startField(t testing.TB, width, height int) field {
	g := madangtest.Start(t, madang.Config{Width: width, Height: height}, func(*madang.Scene) error { return nil })
	s := g.Scene()
	s.Environment().Shadows, s.Environment().Temporal = false, true
	f := field{g, s, s.NewMaterial("paint", s.Lit(madang.Opaque))}
	f.box(vmath.V3(0, -0.5, 0), vmath.V3(900, 1, 900), vmath.Hex(0x607040))
	return f
}

func (f field) box(at, size vmath.Vec3, color vmath.Color) madang.GameObject {
	o := f.scene.New("box")
	o.SetPosition(at)
	o.SetScale(size)
	o.RenderMesh(f.scene.Cube(), f.paint).SetColor(color)
	return o
}

// again draws the same moment with other effects.
func (f field) again(effects madang.Effects) *image.NRGBA {
	e := f.scene.Environment()
	defer func(old madang.Effects) { e.Effects = old }(e.Effects)
	e.Effects = effects
	check(f.Step(0))
	return f.Picture()
}

// truth draws the same moment with 16 samples in each pixel, and takes their mean as light.
func (f field) truth() *image.NRGBA {
	width, height := f.scene.Window().Size()
	f.scene.Environment().AntiAliasing = false
	f.Send(input.ResizeEvent(4*width, 4*height))
	large, small := f.again(madang.Effects{}), image.NewNRGBA(image.Rect(0, 0, width, height))
	f.scene.Environment().AntiAliasing = true
	f.Send(input.ResizeEvent(width, height))
	for i := range small.Pix {
		x, y, sum := i/4%width, i/4/width, 0.0
		for k := range 16 {
			sum += math.Pow(float64(large.Pix[large.PixOffset(4*x+k%4, 4*y+k/4)+i%4])/255, 2.2)
		}
		small.Pix[i] = uint8(math.Round(255 * math.Pow(sum/16, 1/2.2)))
	}
	return small
}

// stepsApart returns the mean and the largest difference between the colour bytes of two pictures in an area.
func stepsApart(a, b *image.NRGBA, area image.Rectangle) (mean, most float64) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for i := a.PixOffset(area.Min.X, y); i < a.PixOffset(area.Max.X, y); i++ {
			step := math.Abs(float64(a.Pix[i]) - float64(b.Pix[i]))
			mean, most = mean+step, max(most, step)
		}
	}
	return mean / float64(3*area.Dx()*area.Dy()), most
}

func (f field) expectErrorBelow(t *testing.T, share float64) {
	t.Helper()
	got, plain, truth := f.Picture(), f.again(madang.Effects{}), f.truth()
	temporal, _ := stepsApart(got, truth, got.Rect)
	spatial, _ := stepsApart(plain, truth, got.Rect)
	t.Logf("the error is %.2f steps, and %.2f at low quality: %.0f%%", temporal, spatial, 100*temporal/spatial)
	if temporal > share*spatial {
		t.Errorf("it should be at most %.0f%%", 100*share)
	}
}

func TestAFarCrowdNearsItsSupersampledPicture(t *testing.T) {
	// The larger characters show the errors of their levels of detail, and the smaller any blur.
	for _, rows := range []int{4, 12} {
		t.Run(fmt.Sprint(rows, " pixels tall"), func(t *testing.T) {
			f := startField(t, 96, 54)
			dancer, random := must(f.scene.NewModel(figure.New(figure.Style{}))), rand.New(rand.NewPCG(1, 2))
			for i := range 600 {
				o := f.scene.New("walker")
				o.SetPosition(vmath.V3(float32(i%24)*2-24+random.Float32(), 0, float32(i/24)*2-25+random.Float32()))
				o.SetEuler(vmath.V3(0, 6*random.Float32(), 0))
				animator := o.Animate(dancer)
				animator.Play("Walk")
				animator.Seek(random.Float32())
			}
			// The camera moves by 6 pixels a second.
			camera := f.scene.Camera()
			camera.FieldOfView = 0.4 / float32(rows)
			camera.Object().OnTick(func(madang.GameObject) {
				x := 10 / float32(rows) * float32(f.scene.Time().Total)
				camera.LookAt(vmath.V3(x, 100, -200), vmath.V3(x, 0, 0))
			})
			f.Frames(32)
			f.expectErrorBelow(t, 0.54)
		})
	}
}

// fence fills a field with detail that shows any blur.
func (f field) fence() (posts madang.GameObject) {
	posts = f.scene.New("fence")
	for i := range 12 {
		post := f.box(vmath.V3(float32(i)*0.7-4, 1, 0), vmath.V3(0.3, 4, 0.1), vmath.Hex(0xe0d0b0))
		post.SetEuler(vmath.V3(0, 0, 0.3))
		check(post.SetParent(posts))
	}
	f.scene.Camera().LookAt(vmath.V3(0, 1.5, -7), vmath.V3(0, 1.5, 0))
	return posts
}

func TestWhatMovesStaysSharp(t *testing.T) {
	f := startField(t, 64, 48)
	posts := f.fence()
	posts.OnTick(func(o madang.GameObject) { o.Translate(vmath.V3(3*f.scene.Time().Delta, 0, 0)) })
	f.Frames(16)
	f.expectErrorBelow(t, 1.05)
}

func TestLimbsStaySharp(t *testing.T) {
	f := startField(t, 64, 64)
	f.scene.New("dancer").Animate(must(f.scene.NewModel(figure.New(figure.Style{})))).Play("Run")
	f.scene.Camera().LookAt(vmath.V3(2, 1.5, 0.5), vmath.V3(0, 0.9, 0))
	f.Frames(16)
	f.expectErrorBelow(t, 1.2)
}

func TestARenderScaleGathersDetail(t *testing.T) {
	f := startField(t, 64, 48)
	f.fence()
	f.scene.Environment().RenderScale = 0.5
	var drawn int
	f.scene.AddPass("measure", madang.AtPost, madang.PassFunc(func(v *madang.View) { drawn = v.Viewport.Height }))
	f.Frames(32)
	expectEqual(t, "the rows drawn", drawn, 24)
	f.expectErrorBelow(t, 1)

	f.again(madang.Effects{RenderScale: 0.25})
	expectEqual(t, "the rows drawn without Temporal", drawn, 12)
}

func TestARunnerLeavesNoGhost(t *testing.T) {
	f := startField(t, 96, 48)
	f.fence()
	runner := f.scene.New("runner")
	runner.Animate(must(f.scene.NewModel(figure.New(figure.Style{Coat: pureRed})))).Play("Run")
	for i := range 13 {
		runner.SetPosition(vmath.V3(float32(i-12)*0.2, 0.5, -3))
		f.Frames(1)
	}
	got := f.Picture()
	// Nothing else is much redder than it is green.
	behind, _ := f.scene.Camera().ToScreen(vmath.V3(-0.7, 1, -3))
	red := [2]int{}
	for i := 0; i < len(got.Pix); i += 4 {
		if int(got.Pix[i])-int(got.Pix[i+1]) > 25 {
			red[min(i/4%96/int(behind.X), 1)]++
		}
	}
	if red[0] > 0 || red[1] == 0 {
		t.Errorf("%d pixels behind the runner are red, and %d of the rest", red[0], red[1])
	}
}

func TestACutLeavesNoGhost(t *testing.T) {
	f := startField(t, 64, 48)
	f.fence()
	camera := f.scene.Camera()
	for _, eye := range []vmath.Vec3{{X: 4, Y: 2, Z: -6}, {Y: 1.5, Z: 7}, {Y: 1.5, Z: -3}} {
		camera.LookAt(vmath.V3(0, 1.5, -7), vmath.V3(0, 1.5, 0))
		f.Frames(6)
		camera.LookAt(eye, vmath.V3(0, 1.5, 0))
		f.Frames(1)
		got := f.Picture()
		f.scene.Environment().AntiAliasing = false
		unsmoothed, truth := f.again(madang.Effects{}), f.truth()
		after, _ := stepsApart(got, truth, got.Rect)
		// The frame is shifted by up to half a pixel, and so is somewhat worse than one without any past.
		if single, _ := stepsApart(unsmoothed, truth, got.Rect); after > 1.6*single {
			t.Errorf("after a jump to %v the error is %.2f steps, and that of a single frame %.2f", eye, after, single)
		}
	}
	f.Frames(4)
	camera.Cut()
	f.Frames(1)
	got := f.Picture()
	if mean, _ := stepsApart(got, f.again(madang.Effects{}), got.Rect); mean > 0.6 {
		t.Errorf("after Cut the picture is %.2f steps from a new one", mean)
	}
}

// Each has entry points of its own for motion, and the last has too many textures for them on Vulkan.
func TestEveryKindOfMaterialIsDrawnWithMotion(t *testing.T) {
	f := startField(t, 48, 16)
	s := f.scene
	cutOut, sheeny := s.NewMaterial("cut out", s.Lit(madang.Mask)), s.NewMaterial("sheeny", s.Lit(madang.Mask))
	sheeny.SetColor("Sheen", vmath.White)
	for i, m := range []*madang.Material{newSway(s, madang.Opaque), cutOut, sheeny} {
		placeMesh(s, s.Cube(), m, float32(2*i-2), 1, -7.5)
	}
	f.Frames(3)
	got, plain := f.Picture(), f.again(madang.Effects{})
	for _, x := range []int{10, 24, 38} {
		if _, most := stepsApart(got, plain, image.Rect(x, 7, x+1, 9)); most > 4 {
			t.Errorf("column %d is %v, and %v at low quality", x, got.NRGBAAt(x, 8), plain.NRGBAAt(x, 8))
		}
	}
}
