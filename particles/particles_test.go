package particles_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/particles"
	"github.com/madang-engine/madang/vmath"
)

const side = 64

var (
	red, green, blue = vmath.RGB(1, 0, 0), vmath.RGB(0, 1, 0), vmath.RGB(0, 0, 1)
	once             = []particles.Burst{{Count: 1}}
)

// start begins a game whose camera sees 8 m by 8 m of black, around the origin, from 10 m along -Z.
func start(t testing.TB) (*madangtest.Game, *madang.Scene) {
	t.Helper()
	g := madangtest.Start(t, madang.Config{Width: side, Height: side, RawColor: true}, func(s *madang.Scene) error {
		env, camera := s.Environment(), s.Camera()
		env.Shadows, env.AntiAliasing, env.ToneMapping, env.Fog = false, false, false, 0
		camera.Clear, camera.Background, camera.Orthographic, camera.Height = madang.ClearToColor, vmath.Black, true, 8
		camera.LookAt(vmath.V3(0, 0, -10), vmath.Vec3{})
		return nil
	})
	return g, g.Scene()
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// sheet returns a texture of plain frames, side by side.
func sheet(t testing.TB, s *madang.Scene, colors ...color.NRGBA) *madang.Texture {
	t.Helper()
	pixels := image.NewNRGBA(image.Rect(0, 0, 8*len(colors), 8))
	for i := range 8 * 8 * len(colors) {
		pixels.SetNRGBA(i/8, i%8, colors[i/64])
	}
	texture, err := s.NewTexture(pixels, madang.TextureOptions{})
	must(t, err)
	return texture
}

// squares returns an emitter of still, unlit squares of a metre.
func squares(t testing.TB, s *madang.Scene, c vmath.Color) particles.Emitter {
	return particles.Emitter{
		Life: particles.Range{Min: 10}, Glow: 1, Colors: []vmath.Color{c}, Texture: sheet(t, s, color.NRGBA{255, 255, 255, 255}),
	}
}

func pixelAt(g *madangtest.Game, x, y float32) color.NRGBA {
	pixel, _ := g.Scene().Camera().ToScreen(vmath.V3(x, y, 0))
	return g.Picture().NRGBAAt(int(pixel.X), int(pixel.Y))
}

func expect(t *testing.T, g *madangtest.Game, x, y float32, want vmath.Color) {
	t.Helper()
	got := pixelAt(g, x, y)
	if off := vmath.V3(float32(got.R)-255*want.R, float32(got.G)-255*want.G, float32(got.B)-255*want.B); off.Abs().Largest() > 8 {
		t.Errorf("at (%v, %v) the picture is %v, want %v", x, y, got, want)
	}
}

// middle returns the centre of the picture's light, in metres.
func middle(g *madangtest.Game) (center vmath.Vec2) {
	var sum float32
	for i, pixels := 0, g.Picture().Pix; i < side*side; i++ {
		weight := float32(pixels[4*i])
		center, sum = center.Add(vmath.V2(float32(i%side)+0.5-side/2, side/2-float32(i/side)-0.5).Scale(weight)), sum+weight
	}
	return center.Scale(8 / (side * sum))
}

func TestForcesGiveTheirKnownPaths(t *testing.T) {
	g, s := start(t)
	slowed := 1 - float32(math.Exp(-2))
	for name, c := range map[string]struct {
		change func(*particles.Emitter)
		want   vmath.Vec2
	}{
		"speed":   {func(*particles.Emitter) {}, vmath.V2(0, 2)},
		"gravity": {func(e *particles.Emitter) { e.Gravity = vmath.V3(2, -8, 0) }, vmath.V2(1, -2)},
		"wind":    {func(e *particles.Emitter) { e.Drag, e.Wind = 2, vmath.V3(4, 0, 0) }, vmath.V2(4-2*slowed, slowed)},
		"swirl":   {func(e *particles.Emitter) { e.Gravity.X, e.Swirl = 4, math.Pi }, vmath.V2(-2, 2)},
		"landing": {func(e *particles.Emitter) { e.Gravity, e.Lands, e.Floor = vmath.V3(8, -16, 0), true, -1 }, vmath.V2(1, -1)},
	} {
		e, o := squares(t, s, red), s.New(name)
		e.Bursts, e.Speed.Min = once, 2
		c.change(&e)
		particles.Add(o, e)
		g.Skip(1)
		if got := middle(g); !(got.Sub(c.want).Len() < 0.1) {
			t.Errorf("%s: after a second it is at %v, want %v", name, got, c.want)
		}
		o.Destroy()
	}
}

func TestShapes(t *testing.T) {
	g, s := start(t)
	for shape, want := range map[particles.Shape][3]float32{ // from above: the middle, a side and a corner
		particles.Sphere: {1, 1, 0}, particles.Box: {1, 1, 1}, particles.Cylinder: {1, 1, 0}, particles.Ring: {0, 1, 0},
	} {
		e, o := squares(t, s, red), s.New("shape")
		e.Bursts, e.Shape, e.Extent = []particles.Burst{{Count: 800}}, shape, vmath.V3(3, 1, 3)
		o.SetEuler(vmath.V3(math.Pi/2, 0, 0))
		particles.Add(o, e)
		g.Frames(1)
		expect(t, g, 0, 0, red.Scale(want[0]))
		expect(t, g, 2.8, 0, red.Scale(want[1]))
		expect(t, g, 2.9, 2.9, red.Scale(want[2]))
		o.Destroy()
	}
}

func TestRateBurstsAndDuration(t *testing.T) {
	g, s := start(t)
	e := particles.Add(s.New("e"), particles.Emitter{
		Rate: 100.5, Bursts: []particles.Burst{{Count: 1000, At: 0.3, Every: 0.5}, {Count: 7}}, Duration: 1, Life: particles.Range{Min: 2}, Size: particles.Range{Min: 0.01},
	})
	if g.Skip(1.5); e.Count() != 100+2000+7 {
		t.Errorf("there are %d particles, want 2107", e.Count())
	}
	if g.Skip(1.6); e.Count() != 0 {
		t.Errorf("%d particles outlive their Life", e.Count())
	}
}

func TestCurvesAndFlipBooksFollowLife(t *testing.T) {
	g, s := start(t)
	curved, book := squares(t, s, red), squares(t, s, vmath.White)
	curved.Life.Min, curved.Colors, curved.Growth = 1, []vmath.Color{red, green, blue}, []float32{1, 5}
	book.Life.Min, book.Book.Columns = 1, 3
	book.Texture = sheet(t, s, color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 255, 0, 255}, color.NRGBA{0, 0, 255, 255})
	particles.Add(s.New("curved"), curved).EmitAt(vmath.V3(-2, 0, 0), 1)
	particles.Add(s.New("book"), book).EmitAt(vmath.V3(2, 0, 0), 1)
	g.Frames(1)
	expect(t, g, -2, 0, red)
	expect(t, g, -2, 1.3, vmath.Black)
	expect(t, g, 2, 0, red)
	g.Skip(0.5)
	expect(t, g, -2, 1.3, green)
	expect(t, g, 2, 0, green)
	g.Skip(0.25)
	expect(t, g, -2, 0, green.Lerp(blue, 0.5))
	expect(t, g, 2, 0, blue)
	g.Skip(0.3)
	expect(t, g, 2, 0, vmath.Black)
}

func TestTrailsFollowThePath(t *testing.T) {
	g, s := start(t)
	e := squares(t, s, red)
	e.Gravity.Y, e.Trail, e.Segments, e.Size.Min = -24, 1, 12, 0.5
	particles.Add(s.New("e"), e).Emit(particles.Emission{Position: vmath.V3(-3, 0, 0), Count: 1, Velocity: vmath.V3(6, 12, 0)})
	g.Skip(1)
	for x := float32(-2.75); x < 2.8; x += 0.5 {
		expect(t, g, x, 3-x*x/3, red)
	}
	expect(t, g, 0, 1, vmath.Black)
}

func TestMeshesAreSolidAndCastShadows(t *testing.T) {
	g, s := start(t)
	s.Environment().Shadows, s.Environment().ShadowSize = true, 256
	sun(s).Shine(vmath.V3(1, 0, 1))
	wall(s, 0, s.NewMaterial("wall", s.Lit(madang.Opaque)))
	particles.Add(s.New("e"), particles.Emitter{Mesh: s.Cube(), Colors: []vmath.Color{red}}).EmitAt(vmath.V3(-1, 0, -2), 1)
	g.Frames(1)
	if cube := pixelAt(g, -1, 0); cube.R < 100 || cube.G > 40 {
		t.Errorf("the cube is %v", cube)
	}
	if shade, lit := pixelAt(g, 1, 0), pixelAt(g, 1, 2); shade.G > lit.G-50 {
		t.Errorf("its shadow is %v, and the wall %v", shade, lit)
	}
}

func sun(s *madang.Scene) *madang.Light {
	for _, light := range madang.Listed[madang.Light](s) {
		return light
	}
	return nil
}

func wall(s *madang.Scene, z float32, material *madang.Material) madang.MeshRenderer {
	o := s.New("wall")
	o.SetPosition(vmath.V3(0, 0, z))
	o.SetScale(vmath.V3(8, 8, 1))
	return o.RenderMesh(s.Rectangle(), material)
}

func TestLightShadowAndFog(t *testing.T) {
	g, s := start(t)
	env, e := s.Environment(), squares(t, s, vmath.White)
	env.Shadows, env.ShadowSize, env.Ambient, e.Glow = true, 256, 0, 0
	sun(s).Shine(vmath.Up.Neg())
	roof := s.New("roof")
	roof.SetPosition(vmath.V3(2, 3, 0))
	roof.SetScale(vmath.V3(4, 0.1, 4))
	roof.RenderMesh(s.Cube(), s.NewMaterial("roof", s.Lit(madang.Opaque)))
	smoke := particles.Add(s.New("e"), e)
	smoke.EmitAt(vmath.V3(-2, 0, 0), 1)
	smoke.EmitAt(vmath.V3(2, 0, 0), 1)
	if g.Frames(1); pixelAt(g, -2, 0).G < 120 {
		t.Errorf("in the sun it is %v", pixelAt(g, -2, 0))
	}
	expect(t, g, 2, 0, vmath.Black)

	lamp := s.New("lamp").AddLight(madang.PointLight)
	lamp.Color = blue
	lamp.Object().SetPosition(vmath.V3(2, 0, 1))
	if g.Frames(1); pixelAt(g, 2, 0).B < 60 {
		t.Errorf("with a lamp behind it, it is %v", pixelAt(g, 2, 0))
	}
	env.Fog, env.FogColor = 2, green
	g.Frames(1)
	expect(t, g, -2, 0, green)
	smoke.Additive = 1
	g.Frames(1)
	expect(t, g, -2, 0, vmath.Black)
}

func TestSoftAgainstWhatIsOpaque(t *testing.T) {
	g, s := start(t)
	wall(s, 0, s.NewMaterial("wall", s.Unlit(madang.Opaque))).SetColor(vmath.Black)
	e := squares(t, s, red)
	e.Softness = 1
	emitter, places := particles.Add(s.New("e"), e), []vmath.Vec3{{X: -2, Z: -2}, {Z: -0.5}, {X: 2, Z: 0.5}}
	for _, at := range places {
		emitter.EmitAt(at, 1)
	}
	g.Frames(1)
	for _, at := range places {
		expect(t, g, at.X, 0, red.Scale(vmath.Clamp(-at.Z, 0, 1)))
	}
}

func TestFaintSpecksAreThinnedAndKeepTheirLight(t *testing.T) {
	g, s := start(t)
	for _, c := range []struct{ alpha, pixels, shown float32 }{
		{1, 2.5, 1}, {0.35, 2.5, 1}, {0.1, 2.5, 0.3}, {0.4, 1.25, 0.3}, {0.14, 4, 1},
	} {
		e, o := squares(t, s, red.WithAlpha(c.alpha)), s.New("specks")
		e.Size.Min = c.pixels * 8 / side
		specks := particles.Add(o, e)
		for i := range 256 { // each in a square of 4 pixels
			specks.EmitAt(vmath.V3(float32(i%16)/2-3.75, float32(i/16)/2-3.75, 0), 1)
		}
		g.Frames(1)
		var shown, light float32
		for i, picture := 0, g.Picture(); i < 256; i++ {
			if r := picture.NRGBAAt(i%16*4+1, i/16*4+1).R; r > 0 {
				shown, light = shown+1.0/256, light+float32(r)/255/256
			}
		}
		want := c.alpha * min(c.pixels*c.pixels/(2.5*2.5), 1)
		if vmath.Abs(shown-c.shown) > 0.08 || vmath.Abs(light/want-1) > 0.2 {
			t.Errorf("%+v: %.2f of them show, with %.2f of the light", c, shown, light/want)
		}
		o.Destroy()
	}
}

func TestSortedAcrossEmittersAndWithTransparentObjects(t *testing.T) {
	g, s := start(t)
	// Enough for each thread of the scan to take several groups, at shuffled depths.
	front, back := particles.Add(s.New("front"), squares(t, s, red)), particles.Add(s.New("back"), squares(t, s, blue))
	for i := range 9000 {
		at := vmath.V3(float32(i%4*2-3), 0, 2+float32(i*7919%9000)/500)
		front.EmitAt(at, 1)
		back.EmitAt(at, 1)
	}
	front.EmitAt(vmath.V3(-3, 0, 1.9), 1)
	back.EmitAt(vmath.V3(-1, 0, 1.9), 1)
	front.EmitAt(vmath.V3(1, 0, -1), 1)
	front.EmitAt(vmath.V3(3, 0, 0.5), 1)
	glass := s.NewMaterial("glass", s.Unlit(madang.Transparent))
	wall(s, 0, glass).SetColor(green.WithAlpha(0.5))
	wall(s, 1, glass).SetColor(green.WithAlpha(0.5))
	g.Frames(1)
	expect(t, g, -3, 0, red.Lerp(green, 0.75))
	expect(t, g, -1, 0, blue.Lerp(green, 0.75))
	expect(t, g, 1, 0, red)
	expect(t, g, 3, 0, red.Lerp(green, 0.5))
}

func TestSortedAmongManyTransparentObjectsInPerspective(t *testing.T) {
	g, s := start(t)
	s.Camera().Orthographic = false
	glass := s.NewMaterial("glass", s.Unlit(madang.Transparent))
	for i := range 100 {
		wall(s, float32(i)/10, glass).SetColor(green.WithAlpha(0.3))
	}
	e := particles.Add(s.New("e"), squares(t, s, red))
	e.EmitAt(vmath.V3(-1.5, 0, -0.5), 1)
	e.EmitAt(vmath.V3(0, 0, 5), 1)
	g.Frames(1)
	expect(t, g, -1.5, 0, red)
	expect(t, g, 0, 0, green)
}

func TestAPostPassChangesNothing(t *testing.T) {
	g, s := start(t)
	s.Environment().ToneMapping = true
	e := squares(t, s, vmath.RGB(1, 0.3, 0.1))
	e.Glow = 4
	particles.Add(s.New("e"), e).EmitAt(vmath.Vec3{}, 1)
	g.Frames(1)
	c := pixelAt(g, 0, 0)
	s.AddPass("nothing", madang.AtPost, madang.PassFunc(func(*madang.View) {}))
	g.Frames(1)
	expect(t, g, 0, 0, vmath.RGB(float32(c.R)/255, float32(c.G)/255, float32(c.B)/255))
}

func TestBirthsDoNotDependOnTheFrameRate(t *testing.T) {
	g, s := start(t)
	s.Camera().Object().SetActive(false)
	rapid.Check(t, func(t *rapid.T) {
		o, rate := s.New("e"), rapid.Float32Range(0, 500).Draw(t, "rate")
		defer o.Destroy()
		e := particles.Add(o, particles.Emitter{Rate: rate, Life: particles.Range{Min: 9}, Bursts: []particles.Burst{{Count: 1000, Every: 0.125}}})
		for _, ticks := range rapid.SliceOfN(rapid.IntRange(1, 16), 1, 4).Draw(t, "frames") {
			if err := g.Step(float64(ticks) / 64); err != nil {
				t.Fatal(err)
			}
		}
		if want := float64(rate)*e.Age + 1000*math.Ceil(e.Age*8); math.Abs(float64(e.Count())-want) > 1.001 {
			t.Fatalf("%d were born in %v s, want %v", e.Count(), e.Age, want)
		}
	})
}

func TestEmittersFollowTheirObjects(t *testing.T) {
	g, s := start(t)
	o, e := s.New("e"), squares(t, s, red)
	e.Rate = 600
	o.SetPosition(vmath.V3(-3, 0, 0))
	emitter := particles.Add(o, e)
	g.Frames(1)
	o.SetPosition(vmath.V3(3, 0, 0))
	g.Frames(1)
	for x := float32(-3); x < 3; x += 0.5 {
		expect(t, g, x, 0, red)
	}
	o.Remove(emitter)
	e.Attached = true
	particles.Add(o, e)
	g.Frames(1)
	o.SetActive(false)
	o.SetPosition(vmath.V3(0, 2, 0))
	g.Frames(1)
	expect(t, g, 3, 0, vmath.Black)
	expect(t, g, 0, 2, red)
	o.SetLayer(3)
	s.Camera().Layers = s.Camera().Layers.Without(3)
	g.Frames(1)
	expect(t, g, 0, 2, vmath.Black)
}

func TestRunsRepeatAndPause(t *testing.T) {
	var pictures [2][]byte
	for i := range pictures {
		g, s := start(t)
		smoke := particles.Smoke()
		smoke.Rate, smoke.Gravity.Z = 400, 20
		particles.Add(s.New("smoke"), smoke)
		particles.Add(s.New("fire"), particles.Fire())
		g.Skip(1)
		s.Time().Scale = 0
		g.Frames(3 * i)
		pictures[i] = g.Picture().Pix
		if pixelAt(g, 0, 0.3).R < 200 {
			t.Error("there is no fire")
		}
	}
	if !bytes.Equal(pictures[0], pictures[1]) {
		t.Error("a second run, which was then paused, differs from the first")
	}
}

func TestClonesAndLoadsBeginInFullFlow(t *testing.T) {
	g, s := start(t)
	o := s.New("e")
	o.SetPosition(vmath.V3(-2, -3, 0))
	e := particles.Add(o, particles.Emitter{
		Rate: 50, Speed: particles.Range{Min: 5}, Glow: 1, Colors: []vmath.Color{red}, Bursts: []particles.Burst{{Count: 900}},
	})
	g.Skip(1.5)
	clone := o.Clone()
	clone.SetPosition(vmath.V3(2, -3, 0))
	e.Colors[0] = blue
	check := func() {
		t.Helper()
		if g.Frames(1); pixelAt(g, -2, 1).B < 200 || pixelAt(g, 2, 1).R < 200 {
			t.Errorf("the columns are %v and %v", pixelAt(g, -2, 1), pixelAt(g, 2, 1))
		}
	}
	check()
	path := filepath.Join(t.TempDir(), "scene.json")
	must(t, s.Save(path))
	must(t, s.Restore(path))
	check()
	o, _ = s.Find("e")
	if e, _ = madang.Get[*particles.Emitter](o); e.Count() > 60 {
		t.Errorf("a load has %d particles, so it played the burst again", e.Count())
	}
}

func TestTheLimitDropsBirths(t *testing.T) {
	g, s := start(t)
	s.Camera().Layers = 0
	e := particles.Add(s.New("e"), particles.Emitter{Trail: 1, Segments: 50})
	e.EmitAt(vmath.Vec3{}, math.MaxInt32)
	s.Camera().Object().SetActive(false)
	if g.Frames(1); e.Count() != particles.MaxParticles/50 {
		t.Errorf("there are %d trails of 50 segments", e.Count())
	}
}

func TestBadFieldsPanicByName(t *testing.T) {
	_, s := start(t)
	for name, e := range map[string]particles.Emitter{
		"Rate": {Rate: float32(math.NaN())}, "Life": {Life: particles.Between(-1, 1)}, "Look": {Look: 9},
		"Every": {Bursts: []particles.Burst{{Every: 1e-9}}}, "Book.Frames": {Book: particles.FlipBook{Frames: 2}},
	} {
		func() {
			defer func() {
				if message := fmt.Sprint(recover()); !strings.Contains(message, name) {
					t.Errorf("a bad %s gave %q", name, message)
				}
			}()
			particles.Add(s.New("e"), e)
		}()
	}
}

func TestEmittingInParallelPanics(t *testing.T) {
	_, s := start(t)
	e := particles.Add(s.New("e"), particles.Dust())
	defer func() {
		if message := fmt.Sprint(recover()); !strings.Contains(message, "Parallel") {
			t.Errorf("it gave %q", message)
		}
	}()
	s.Parallel([]madang.GameObject{s.New("o")}, func(int, *vmath.Transform) { e.EmitAt(vmath.Vec3{}, 1) })
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	g, s := start(t)
	particles.Add(s.New("fire"), particles.Fire())
	particles.Add(s.New("rubble"), particles.Emitter{Rate: 20, Mesh: s.Cube()})
	o := s.New("sparks")
	sparks := particles.Add(o, particles.Sparks())
	o.OnTick(func(madang.GameObject) { sparks.EmitAt(vmath.Vec3{}, 3) })
	g.Skip(5)
	if n := g.Allocations(); n != 0 {
		t.Errorf("%d allocations a frame", n)
	}
}
