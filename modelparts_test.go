package madang_test

import (
	"image"
	"image/color"
	"path/filepath"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// threeSquares has white parts of one material, "a", "b" and "c", at x = -2, 0 and 2.
func threeSquares(unlit bool) *model.Model {
	white := model.DefaultMaterial
	white.Unlit, white.Metallic = unlit, 0
	m := &model.Model{Name: "squares", Materials: []model.Material{white}, Meshes: []model.Mesh{{Primitives: []model.Primitive{squarePrimitive()}}}}
	for i, name := range []string{"a", "b", "c"} {
		m.Nodes = append(m.Nodes, model.Node{Name: name, Parent: model.None, Local: vmath.NoTransform, Skin: model.None})
		m.Nodes[i].Local.Position.X = float32(2*i - 2)
	}
	return m
}

func TestAModelsUsualParts(t *testing.T) {
	g, s := startGame(t)
	m := must(s.NewModel(threeSquares(true)))
	place := func(y float32) madang.ModelRenderer {
		o := s.New("squares")
		o.SetPosition(vmath.V3(0, y, 0))
		return o.Render(m)
	}
	earlier, own := place(3), place(1)
	own.SetHidden("c", true)
	m.SetHiddenParts("a")
	m.SetTeamParts("b")
	later := place(-1)
	earlier.SetTeamColor(pureRed)
	expectEqual(t, "the team colour", earlier.TeamColor(), pureRed)
	own.SetTeamColor(pureGreen)
	later.SetTeamColor(pureBlue)
	later.SetHidden("a", false)
	later.Object().Clone().Translate(vmath.V3(0, -2, 0))
	expectPanic(t, `no node "d"`, func() { m.SetTeamParts("d") })

	path := filepath.Join(t.TempDir(), "squares.json")
	check(s.Save(path))
	for range 2 {
		g.Frames(1)
		for y, colors := range map[float32][3]uint32{3: {0, 0xff0000, 0xffffff}, 1: {0, 0x00ff00, 0}, -1: {0xffffff, 0x0000ff, 0xffffff}, -3: {0xffffff, 0x0000ff, 0xffffff}} {
			for i, rgb := range colors {
				expectColorAt(t, g, float32(2*i-2), y, rgb)
			}
		}
		g, s = startGame(t)
		must(s.NewModel(threeSquares(true)))
		check(s.Load(path))
	}
}

func TestTeamColorByAMask(t *testing.T) {
	g, s := startGame(t)
	mask := image.NewGray(image.Rect(0, 0, 8, 1))
	for x := range 4 {
		mask.SetGray(x, 0, color.Gray{255})
	}
	material := s.NewMaterial("cloth", s.Lit(madang.Opaque))
	material.SetTexture("TeamMask", must(s.NewTexture(mask, madang.TextureOptions{Linear: true})))
	quad := placeMesh(s, newQuad(s), material, 0, 0, 0)
	quad.Object().SetScale(vmath.One.Scale(8))
	quad.SetTeamColor(pureRed)
	g.Frames(1)
	if masked, rest := g.Picture().NRGBAAt(pixelAt(-2, 0)), g.Picture().NRGBAAt(pixelAt(2, 0)); masked.G > masked.R/3 || rest.G < rest.R/4*3 || rest.R < 30 {
		t.Errorf("the masked half is %v and the other %v", masked, rest)
	}
}
