package madang_test

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/vmath"
)

// gameSide is the width and height, in pixels, of the games that startGame opens.
const gameSide = 64

// startGame opens a game whose pixels are what its shaders return. Its camera is that of frontCamera.
func startGame(t testing.TB) (*madangtest.Game, *madang.Scene) {
	t.Helper()
	return startWithAssets(t, nil)
}

func startWithAssets(t testing.TB, assets fs.FS) (*madangtest.Game, *madang.Scene) {
	t.Helper()
	g := madangtest.Start(t, madang.Config{Width: gameSide, Height: gameSide, RawColor: true, Assets: assets}, plainSetup)
	return g, g.Scene()
}

func plainSetup(s *madang.Scene) error {
	s.Environment().AntiAliasing = false
	frontCamera(s.Camera())
	return nil
}

// frontCamera makes a camera look along +Z at a black square 8 m wide around the origin.
func frontCamera(c *madang.Camera) *madang.Camera {
	c.Orthographic, c.Height, c.Clear, c.Background = true, 8, madang.ClearToColor, vmath.Black
	c.LookAt(vmath.V3(0, 0, -10), vmath.Vec3{})
	return c
}

// inNewScene runs a subtest in a new scene of a game, which is far quicker than a new game.
func inNewScene(t *testing.T, g *madangtest.Game, name string, test func(t *testing.T, s *madang.Scene)) {
	t.Helper()
	g.Scene().Switch(plainSetup)
	g.Frames(1)
	t.Run(name, func(t *testing.T) { test(t, g.Scene()) })
}

// expectColorAt checks the colour that frontCamera sees at a point.
func expectColorAt(t *testing.T, g *madangtest.Game, x, y float32, rgb uint32) {
	t.Helper()
	column, row := pixelAt(x, y)
	g.ExpectColor(column, row, rgb)
}

// pixelAt returns the pixel in which frontCamera sees a point.
func pixelAt(x, y float32) (column, row int) {
	return int((4 + x) * gameSide / 8), int((4 - y) * gameSide / 8)
}

// must returns a value, and panics on an error.
func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// newQuad returns a square of 1 m that faces frontCamera.
func newQuad(s *madang.Scene) *madang.Mesh {
	return must(s.NewMesh("quad", gfx.RectangleGeometry[madang.Vertex](1, 1)))
}

func newUnlit(s *madang.Scene, domain madang.Domain, color vmath.Color) *madang.Material {
	m := s.NewMaterial("unlit", s.Unlit(domain))
	m.SetColor("BaseColor", color)
	return m
}

func placeMesh(s *madang.Scene, mesh *madang.Mesh, material *madang.Material, x, y, z float32) madang.MeshRenderer {
	o := s.New("shape")
	o.SetPosition(vmath.V3(x, y, z))
	return o.RenderMesh(mesh, material)
}

var pureRed, pureGreen, pureBlue = vmath.RGB(1, 0, 0), vmath.RGB(0, 1, 0), vmath.RGB(0, 0, 1)

func expectPanic(t *testing.T, words string, misuse func()) {
	t.Helper()
	defer func() {
		t.Helper()
		if got := fmt.Sprint(recover()); !strings.Contains(got, words) {
			t.Errorf("the panic is %q; want one with %q", got, words)
		}
	}()
	misuse()
}

func expectEqual[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func expectNear(t *testing.T, what string, got, want vmath.Vec3) {
	t.Helper()
	expectWithin(t, what, got, want, 1e-3*max(1, want.Len()))
}

func expectWithin(t *testing.T, what string, got, want vmath.Vec3, slack float32) {
	t.Helper()
	if !(got.Distance(want) <= slack) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func expectNearMatrix(t *testing.T, what string, got, want vmath.Affine) {
	t.Helper()
	expectNear(t, what+" X", got.X, want.X)
	expectNear(t, what+" Y", got.Y, want.Y)
	expectNear(t, what+" Z", got.Z, want.Z)
	expectNear(t, what+" origin", got.Origin, want.Origin)
}

func expectError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("the error is %v; want one with %q", err, part)
		}
	}
}

func errorOf[T any](_ T, err error) error { return err }
