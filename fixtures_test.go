package madang_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// folder is a game's assets on disk.
type folder string

// startInFolder is startGame with a folder of assets: those that basicAssets lists.
func startInFolder(t testing.TB) (*madangtest.Game, folder) {
	t.Helper()
	dir := basicFolder(t)
	g, _ := startWithAssets(t, os.DirFS(string(dir)))
	return g, dir
}

func basicFolder(t testing.TB) folder {
	dir := folder(t.TempDir())
	for name, data := range basicAssets() {
		dir.put(name, data)
	}
	return dir
}

// inMemory returns files that, like embedded ones, are nowhere on disk.
func inMemory(files map[string][]byte) fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, data := range files {
		fsys[name] = &fstest.MapFile{Data: data}
	}
	return fsys
}

func basicAssets() map[string][]byte {
	return map[string][]byte{
		"sign.glb": encodeGLB(signModel(0xff0000)), "green.png": solidPNG(0x00ff00, 2), "blue.png": solidPNG(0x0000ff, 2),
		"beep.wav": []byte("RIFF\x28\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x40\x1f\x00\x00\x80\x3e\x00\x00\x02\x00\x10\x00data\x04\x00\x00\x00\x00\x10\x00\xf0"),
	}
}

func (f folder) path(name string) string { return filepath.Join(string(f), name) }

func (f folder) put(name string, data []byte) {
	check(os.MkdirAll(filepath.Dir(f.path(name)), 0o777))
	check(os.WriteFile(f.path(name), data, 0o666))
}

func (f folder) write(name, text string) { f.put(name, []byte(text)) }

func (f folder) read(name string) string { return string(must(os.ReadFile(f.path(name)))) }

func solidPicture(rgb uint32, side int) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		picture.SetNRGBA(i%side, i/side, color.NRGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 255})
	}
	return picture
}

func solidPNG(rgb uint32, side int) []byte {
	var file bytes.Buffer
	check(png.Encode(&file, solidPicture(rgb, side)))
	return file.Bytes()
}

func encodeGLB(m *model.Model) []byte {
	var file bytes.Buffer
	check(m.WriteGLB(&file))
	return file.Bytes()
}

// signModel returns an unlit model of two squares of 1 m: "Board" at the origin, with a texture of one
// colour, and the white "Flag" 2 m above it, which the morph target "Left" moves 2 m to the left.
// The clip "Slide" moves both 2 m to the right in 1 s, and "Drop" 2 m down.
func signModel(rgb uint32) *model.Model {
	board := model.Primitive{
		Indices:   []uint32{0, 1, 2, 0, 2, 3},
		Positions: []vmath.Vec3{{X: -0.5, Y: -0.5}, {X: -0.5, Y: 0.5}, {X: 0.5, Y: 0.5}, {X: 0.5, Y: -0.5}},
		Normals:   slices.Repeat([]vmath.Vec3{{Z: -1}}, 4), UVs: [2][]vmath.Vec2{make([]vmath.Vec2, 4)},
	}
	flag := board
	flag.Material, flag.Targets = 1, []model.Target{{Positions: slices.Repeat([]vmath.Vec3{{X: -2}}, 4)}}
	paint, cloth, above := model.DefaultMaterial, model.DefaultMaterial, vmath.NoTransform
	paint.Name, paint.Unlit, cloth.Name, cloth.Unlit, above.Position.Y = "paint", true, "cloth", true, 2
	paint.BaseColorMap.Image = &model.Image{Name: "paint", Pixels: solidPicture(rgb, 2)}
	move := func(name string, x, y float32) model.Clip {
		return model.Clip{Name: name, Duration: 1, Channels: []model.Channel{
			{Property: model.Position, Times: []float32{0, 1}, Values: []float32{0, 0, 0, x, y, 0}},
		}}
	}
	return &model.Model{
		Name: "sign", FileUnit: 1, Materials: []model.Material{paint, cloth}, Clips: []model.Clip{move("Slide", 2, 0), move("Drop", 0, -2)},
		Meshes: []model.Mesh{{Name: "board", Primitives: []model.Primitive{board}}, {Name: "flag", Primitives: []model.Primitive{flag}, TargetNames: []string{"Left"}}},
		Nodes: []model.Node{
			{Name: "Board", Parent: model.None, Skin: model.None, Local: vmath.NoTransform},
			{Name: "Flag", Mesh: 1, Skin: model.None, Local: above, Weights: []float32{0}},
		},
	}
}

// await runs frames while other goroutines or the system do their part.
func await(t *testing.T, g *madangtest.Game, what string, done func() bool) {
	t.Helper()
	for giveUp := time.Now().Add(time.Minute); !done(); time.Sleep(10 * time.Millisecond) {
		if check(g.Step(0)); time.Now().After(giveUp) {
			t.Fatalf("%s never came; the log is %q", what, g.Log())
		}
	}
}

// awaitColorAt waits for frontCamera to see a colour at a point.
func awaitColorAt(t *testing.T, g *madangtest.Game, x, y float32, rgb uint32) {
	t.Helper()
	check(g.Step(0))
	await(t, g, "the new colour", func() bool {
		return g.Picture().NRGBAAt(pixelAt(x, y)) == solidPicture(rgb, 1).NRGBAAt(0, 0)
	})
}

func hasLogged(g *madangtest.Game, words string) bool {
	return slices.ContainsFunc(g.Log(), func(line string) bool { return strings.Contains(line, words) })
}
