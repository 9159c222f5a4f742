// These tests are what it means to be a back end. Each runs on every one that the system has,
// through package gfx, with validation on.
package driver_test

//go:generate go run ../shader/build testdata/draw.hlsl testdata/compute.hlsl testdata/registers.hlsl

import (
	"errors"
	"math"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/vmath"
)

// side is the width and height of a target, which the shaders know too.
const side = 8

type float4 = [4]float32

var (
	black = float4{0, 0, 0, 0}
	white = float4{1, 1, 1, 1}
	red   = float4{1, 0, 0, 1}
	green = float4{0, 1, 0, 1}
	blue  = float4{0, 0, 1, 1}
)

// quad is the cbuffer of draw.hlsl. With no Rect it covers the viewport.
type quad struct{ Rect, Color, Depth, Lookup float4 }

// gpu is a device under test, with a target and the shaders' constants ready.
type gpu struct {
	*gfx.Device
	t       testing.TB
	screen  *gfx.Texture // Float4
	quad    *gfx.Constants[quad]
	numbers *gfx.Constants[[4]uint32]
}

// idle holds devices between tests, because opening one takes Wine a second.
var idle struct {
	sync.Mutex
	devices []*gpu
}

func TestMain(m *testing.M) {
	m.Run()
	for _, g := range idle.devices {
		g.Close()
	}
}

// onEachBackend runs a test on devices that earlier tests may have used.
func onEachBackend(t *testing.T, test func(g *gpu)) {
	t.Parallel()
	for _, backend := range gfx.Backends() {
		t.Run(backend, func(t *testing.T) {
			g := takeIdle(backend)
			if g == nil {
				g = open(t, backend, true)
			}
			g.t = t
			g.Bind("Quad", g.quad)
			test(g)
			g.check(g.Submit(nil, false))
			g.check(g.Wait())
			idle.Lock()
			defer idle.Unlock()
			idle.devices = append(idle.devices, g)
		})
	}
}

func takeIdle(backend string) *gpu {
	idle.Lock()
	defer idle.Unlock()
	for i, g := range idle.devices {
		if g.Info().Backend == backend {
			idle.devices = slices.Delete(idle.devices, i, i+1)
			return g
		}
	}
	return nil
}

// onNewDevices runs a test on devices of its own, and closes them.
func onNewDevices(t *testing.T, test func(g *gpu)) {
	for _, backend := range gfx.Backends() {
		t.Run(backend, func(t *testing.T) {
			g := open(t, backend, true)
			defer g.Close()
			test(g)
		})
	}
}

// open opens a device. The system's default back end must work; another is tested as far as it can be.
func open(t testing.TB, backend string, validate bool) *gpu {
	g := &gpu{t: t}
	options := gfx.Options{Backend: backend}
	if validate {
		options.Debug = func(message string) { g.t.Errorf("validation: %s", message) }
	}
	var err error
	if g.Device, err = gfx.Open(options); err != nil && backend != gfx.Backends()[0] {
		if errors.Is(err, gfx.ErrNoDriver) {
			t.Skip(err)
		} else if validate {
			t.Logf("without validation: %v", err)
			return open(t, backend, false)
		}
	}
	g.check(err)
	g.screen = g.target(gfx.Float4)
	g.quad = must(gfx.NewConstants[quad](g.Device))
	g.numbers = must(gfx.NewConstants[[4]uint32](g.Device))
	g.Bind("Quad", g.quad)
	g.Bind("Numbers", g.numbers)
	return g
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (g *gpu) check(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatal(err)
	}
}

var shaders = sync.OnceValue(func() map[string]*gfx.Shader {
	byName := map[string]*gfx.Shader{}
	for _, file := range []string{"testdata/draw.shader", "testdata/compute.shader", "testdata/registers.shader"} {
		for _, s := range must(gfx.LoadProgram(must(os.ReadFile(file)))).Shaders() {
			byName[s.Name()] = s
		}
	}
	return byName
})

// use sets a graphics pipeline. An empty name leaves the pixel shader out.
func (g *gpu) use(vertex, pixel string, desc gfx.PipelineDesc) {
	desc.Vertex, desc.Pixel = shaders()[vertex], shaders()[pixel]
	p, err := g.Pipeline(desc)
	g.check(err)
	g.SetPipeline(p)
}

func (g *gpu) useQuads(pixel string, desc gfx.PipelineDesc) {
	desc.Topology = gfx.TriangleStrip
	g.use("VSQuad", pixel, desc)
}

func (g *gpu) useCompute(name string) {
	g.SetPipeline(must(g.Pipeline(gfx.PipelineDesc{Compute: shaders()[name]})))
}

func (g *gpu) drawQuad(q quad) {
	if q.Rect == (float4{}) {
		q.Rect = float4{-1, 1, 1, -1}
	}
	g.quad.Set(&q)
	g.Draw(4, 0)
}

// column is the rectangle of one column of pixels.
func column(x int) float4 { return float4{float32(x)/4 - 1, 1, float32(x+1)/4 - 1, -1} }

func at(depth float32) float4 { return float4{depth, depth} }

func (g *gpu) target(format gfx.Format) *gfx.Texture {
	return must(g.NewTexture(gfx.TextureDesc{Width: side, Height: side, Format: format, Usage: gfx.UseTarget | gfx.UseRead}))
}

func (g *gpu) buffer(size, stride int, usage gfx.Usage) *gfx.Buffer {
	return must(g.NewBuffer(gfx.BufferDesc{Size: size, Stride: stride, Usage: usage}))
}

func filled[T any](g *gpu, stride int, usage gfx.Usage, values ...T) *gfx.Buffer {
	b := g.buffer(len(gfx.Bytes(values)), stride, usage)
	b.Write(0, gfx.Bytes(values))
	return b
}

func colorOf(c float4) vmath.Color { return vmath.Color{R: c[0], G: c[1], B: c[2], A: c[3]} }

// clear makes the screen the target, all of one colour.
func (g *gpu) clear(to float4) {
	g.SetTarget(gfx.Target{Color: g.screen, ClearColor: true, ClearTo: colorOf(to)})
}

func texels[T any](g *gpu, t *gfx.Texture, level gfx.Level) []T {
	g.t.Helper()
	desc := t.Desc()
	size := max(1, desc.Width>>level.Mip) * max(1, desc.Height>>level.Mip) * desc.Format.Size()
	values := make([]T, size/len(gfx.Bytes(make([]T, 1))))
	g.check(t.Read(level, gfx.Bytes(values)))
	return values
}

func contents[T any](g *gpu, b *gfx.Buffer) []T {
	g.t.Helper()
	values := make([]T, b.Size()/len(gfx.Bytes(make([]T, 1))))
	g.check(b.Read(0, gfx.Bytes(values)))
	return values
}

func (g *gpu) pixels() []float4 { return texels[float4](g, g.screen, gfx.Level{}) }

func equal[T comparable](g *gpu, what any, got []T, want ...T) {
	g.t.Helper()
	if !slices.Equal(got, want) {
		g.t.Errorf("%+v: got %v, want %v", what, got, want)
	}
}

// near allows for a filter's or a blend's 8 bits of precision.
func (g *gpu) near(what any, got, want float4) {
	g.t.Helper()
	for i := range got {
		if !(math.Abs(float64(got[i]-want[i])) <= 0.01) {
			g.t.Errorf("%+v: got %v, want %v", what, got, want)
			return
		}
	}
}

// shows compares the screen with rows of letters: . for black, # for white, and r, g and b.
// Rows that are left out are black, and a space matches anything.
func (g *gpu) shows(what any, rows ...string) {
	g.t.Helper()
	letters := map[float4]byte{black: '.', white: '#', red: 'r', green: 'g', blue: 'b'}
	want := strings.Join(rows, "") + strings.Repeat(".", side*(side-len(rows)))
	var got []byte
	same := true
	for i, pixel := range g.pixels() {
		for c := range pixel {
			pixel[c] = float32(math.Round(float64(pixel[c])*1000) / 1000)
		}
		letter, ok := letters[pixel]
		if !ok {
			letter = '?'
		}
		same = same && (want[i] == ' ' || want[i] == letter)
		if got = append(got, letter); i%side == side-1 {
			got = append(got, "   "+want[i+1-side:i+1]+"\n"...)
		}
	}
	if !same {
		g.t.Errorf("%+v: got, and wanted:\n%s", what, got)
	}
}

// showsColumns is shows for a screen whose rows are all alike.
func (g *gpu) showsColumns(what any, row string) {
	g.t.Helper()
	g.shows(what, slices.Repeat([]string{row}, side)...)
}
