package madang_test

import (
	"math"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/vmath"
)

func TestGivenLevelsOfDetail(t *testing.T) {
	g, s := startGame(t)
	square := func(color vmath.Color) gfx.Geometry[madang.Vertex] {
		geometry := gfx.RectangleGeometry[madang.Vertex](1, 1)
		for i := range geometry.Vertices {
			geometry.Vertices[i].Color = color
		}
		return geometry
	}
	red := square(vmath.RGB(1, 0, 0))
	green, blue := madang.MeshLevel{Geometry: square(vmath.RGB(0, 1, 0)), Error: 0.01}, madang.MeshLevel{Geometry: square(vmath.RGB(0, 0, 1)), Error: 100}
	placeMesh(s, must(s.NewMesh("square", red, green, blue)), newUnlit(s, madang.Opaque, vmath.White), 0, 0, 0)
	for tolerance, want := range map[float32]uint32{0: 0xff0000, 10: 0x00ff00, 1e6: 0x0000ff} {
		s.Camera().Tolerance = tolerance
		g.Frames(1)
		expectColorAt(t, g, 0, 0, want)
	}

	broken := green
	broken.Geometry.Indices = []uint32{0, 1, 99}
	expectError(t, errorOf(s.NewMesh("m", red, blue, green)), "level 1", "above 100")
	expectError(t, errorOf(s.NewMesh("m", red, madang.MeshLevel{Geometry: red, Error: float32(math.NaN())})), "level 0", "NaN")
	expectError(t, errorOf(s.NewMesh("m", red, broken)), "level 0")
	expectError(t, errorOf(s.NewMesh("m", red, madang.MeshLevel{Error: 1})), `"m"`)
	expectError(t, errorOf(s.NewMesh("m", red, make([]madang.MeshLevel, 12)...)), "limit is 11")
}
