package gfx_test

import (
	_ "embed"
	"errors"
	"fmt"
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/vmath"
)

//go:generate go run ../internal/shader/build testdata/test.hlsl

//go:embed testdata/test.shader
var testFile []byte

var (
	program  = must(gfx.LoadProgram(testFile))
	identity = vmath.Mat4{{X: 1}, {Y: 1}, {Z: 1}, {W: 1}}

	black = color.NRGBA{0, 0, 0, 255}
	red   = color.NRGBA{255, 0, 0, 255}
	green = color.NRGBA{0, 255, 0, 255}
	blue  = color.NRGBA{0, 0, 255, 255}
	white = color.NRGBA{255, 255, 255, 255}
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func entry(name string) *gfx.Shader { return must(program.Shader(name)) }

// open returns a device whose every validation message fails the test.
func open(t testing.TB) *gfx.Device {
	return openWith(t, gfx.Options{Debug: func(message string) { t.Error(message) }})
}

func openWith(t testing.TB, options gfx.Options) *gfx.Device {
	d, err := gfx.Open(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(d.Close)
	return d
}

// canvas sets a black 16 x 16 target.
func canvas(d *gfx.Device) *gfx.Texture {
	target := must(d.NewTexture(gfx.TextureDesc{Width: 16, Height: 16, Format: gfx.RGBA8, Usage: gfx.UseTarget | gfx.UseRead}))
	d.SetTarget(gfx.Target{Color: target, ClearColor: true, ClearTo: vmath.Color{A: 1}})
	return target
}

func setGeometry[V any](d *gfx.Device, g gfx.Geometry[V]) {
	vertices, indices, err := g.Upload(d)
	d.SetVertexBuffer(0, must(vertices, err))
	d.SetIndexBuffer(indices)
}

func bindTransform(d *gfx.Device, transform gfx.Transform) *gfx.Constants[gfx.Transform] {
	c := must(gfx.NewConstants[gfx.Transform](d))
	c.Set(&transform)
	d.Bind("Transform", c)
	return c
}

func wantPixels(t *testing.T, target *gfx.Texture, want map[image.Point]color.NRGBA) {
	t.Helper()
	picture := must(target.Image())
	for at, c := range want {
		if got := picture.NRGBAAt(at.X, at.Y); got != c {
			t.Errorf("pixel %v is %v, want %v", at, got, c)
		}
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got %v\nwant a message with %q", err, part)
		}
	}
}

func wantPanic(t *testing.T, part string, f func()) {
	t.Helper()
	defer func() {
		t.Helper()
		wantError(t, errors.New(fmt.Sprint(recover())), "gfx: ", part)
	}()
	f()
}

func TestUnknownBackend(t *testing.T) {
	t.Setenv("MADANG_BACKEND", "glide")
	_, err := gfx.Open(gfx.Options{})
	if wantError(t, err, `"glide"`, gfx.Backends()[0]); !errors.Is(err, gfx.ErrNoDriver) {
		t.Errorf("%v does not wrap ErrNoDriver", err)
	}
}
