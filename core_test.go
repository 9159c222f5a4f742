package madang_test

import (
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/vmath"
)

// coreSide is the width and height, in pixels, of the games that coreStart opens.
const coreSide = 64

// coreStart opens a game whose pixels are what its shaders return. Its camera is that of coreCamera.
func coreStart(t testing.TB) (*madangtest.Game, *madang.Scene) {
	t.Helper()
	g := madangtest.Start(t, madang.Config{Width: coreSide, Height: coreSide, RawColor: true}, coreSetup)
	return g, g.Scene()
}

func coreSetup(s *madang.Scene) error {
	s.Environment().AntiAliasing = false
	coreCamera(s.Camera())
	return nil
}

// coreCamera makes a camera look along +Z at a black square 8 m wide around the origin.
func coreCamera(c *madang.Camera) *madang.Camera {
	c.Orthographic, c.Height, c.Clear, c.Background = true, 8, madang.ClearToColor, vmath.Black
	c.LookAt(vmath.V3(0, 0, -10), vmath.Vec3{})
	return c
}

// coreCase runs a subtest in a new scene of a game, which is far quicker than a new game.
func coreCase(t *testing.T, g *madangtest.Game, name string, test func(t *testing.T, s *madang.Scene)) {
	t.Helper()
	g.Scene().Switch(coreSetup)
	g.Frames(1)
	t.Run(name, func(t *testing.T) { test(t, g.Scene()) })
}

// coreExpect checks the colour that coreCamera sees at a point.
func coreExpect(t *testing.T, g *madangtest.Game, x, y float32, rgb uint32) {
	t.Helper()
	g.ExpectColor(int((4+x)*coreSide/8), int((4-y)*coreSide/8), rgb)
}

// coreMust returns a value, and panics on an error.
func coreMust[T any](value T, err error) T {
	coreCheck(err)
	return value
}

func coreCheck(err error) {
	if err != nil {
		panic(err)
	}
}

// coreQuad returns a square of 1 m that faces coreCamera.
func coreQuad(s *madang.Scene) *madang.Mesh {
	return coreMust(s.NewMesh("quad", gfx.RectangleGeometry[madang.Vertex](1, 1)))
}

func coreUnlit(s *madang.Scene, domain madang.Domain, color vmath.Color) *madang.Material {
	m := s.NewMaterial("unlit", s.Unlit(domain))
	m.SetColor("BaseColor", color)
	return m
}

func corePlace(s *madang.Scene, mesh *madang.Mesh, material *madang.Material, x, y, z float32) madang.MeshRenderer {
	o := s.New("shape")
	o.SetPosition(vmath.V3(x, y, z))
	return o.RenderMesh(mesh, material)
}

var coreRed, coreGreen, coreBlue = vmath.RGB(1, 0, 0), vmath.RGB(0, 1, 0), vmath.RGB(0, 0, 1)

func corePanics(t *testing.T, words string, misuse func()) {
	t.Helper()
	defer func() {
		t.Helper()
		if got := fmt.Sprint(recover()); !strings.Contains(got, words) {
			t.Errorf("the panic is %q; want one with %q", got, words)
		}
	}()
	misuse()
}

func coreEqual[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func coreNear(t *testing.T, what string, got, want vmath.Vec3) {
	t.Helper()
	if !(got.Distance(want) <= 1e-3*max(1, want.Len())) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func coreNearMatrix(t *testing.T, what string, got, want vmath.Affine) {
	t.Helper()
	coreNear(t, what+" X", got.X, want.X)
	coreNear(t, what+" Y", got.Y, want.Y)
	coreNear(t, what+" Z", got.Z, want.Z)
	coreNear(t, what+" origin", got.Origin, want.Origin)
}

// coreRace reports whether the race detector is on, which makes calls into the driver allocate.
func coreRace() bool {
	info, _ := debug.ReadBuildInfo()
	return slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}
