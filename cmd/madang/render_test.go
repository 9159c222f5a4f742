package main

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/physics"
	"github.com/madang-engine/madang/terrain"
	"github.com/madang-engine/madang/vmath"
)

func writeFile(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

// writeSquares writes a glTF file of two squares that face +Z, some way from the origin: a red one on
// the left and a green one on the right. In the second of its clip Swap, they change places.
func writeSquares(t *testing.T, dir string, side float32) string {
	t.Helper()
	numbers := []float32{
		0, 0, 0, side, 0, 0, side, side, 0, 0, 0, 0, side, side, 0, 0, side, 0,
		0, 1,
		0, 0, 0, side, 0, 0, 0, 0, 0,
	}
	buffer, _ := binary.Append(nil, binary.LittleEndian, numbers)
	return writeFile(t, filepath.Join(dir, "squares.gltf"), fmt.Sprintf(`{
		"asset": {"version": "2.0"}, "extensionsUsed": ["KHR_materials_unlit"], "scenes": [{"nodes": [0]}],
		"nodes": [{"children": [1, 2], "translation": [%[2]g, %[2]g, %[2]g]}, {"mesh": 0}, {"mesh": 1, "translation": [%[1]g, 0, 0]}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}, {"primitives": [{"attributes": {"POSITION": 0}, "material": 1}]}],
		"materials": [
			{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}, "extensions": {"KHR_materials_unlit": {}}},
			{"pbrMetallicRoughness": {"baseColorFactor": [0, 1, 0, 1]}, "extensions": {"KHR_materials_unlit": {}}}],
		"animations": [{"name": "Swap", "samplers": [{"input": 1, "output": 2}, {"input": 1, "output": 3}], "channels": [
			{"sampler": 0, "target": {"node": 1, "path": "translation"}}, {"sampler": 1, "target": {"node": 2, "path": "translation"}}]}],
		"accessors": [
			{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 6},
			{"bufferView": 0, "componentType": 5126, "type": "SCALAR", "count": 2, "byteOffset": 72},
			{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 2, "byteOffset": 80},
			{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 2, "byteOffset": 92}],
		"bufferViews": [{"buffer": 0, "byteLength": %[3]d}],
		"buffers": [{"byteLength": %[3]d, "uri": "data:application/octet-stream;base64,%[4]s"}]
	}`, side, 30*side, len(buffer), base64.StdEncoding.EncodeToString(buffer)))
}

// runToPicture runs a command with validation on and an -o flag, and returns what it wrote.
func runToPicture(t *testing.T, args ...string) (picture image.Image, results string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "out.png")
	results, err := runCommand(append(args, "-o", path)...)
	if err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(results, path) {
		t.Errorf("%q does not say where the picture is", results)
	}
	return readPicture(t, path), results
}

func readPicture(t *testing.T, path string) image.Image {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	picture, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

// area returns the box around the pixels that are of one colour, give or take 3 in each byte.
func area(picture image.Image, rgb uint32) (box image.Rectangle) {
	near := func(got, want uint32) bool { return got>>8+3-want&0xff <= 6 }
	for y := picture.Bounds().Min.Y; y < picture.Bounds().Max.Y; y++ {
		for x := picture.Bounds().Min.X; x < picture.Bounds().Max.X; x++ {
			if r, g, b, _ := picture.At(x, y).RGBA(); near(r, rgb>>16) && near(g, rgb>>8) && near(b, rgb) {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

const red, green = 0xff0000, 0x00ff00

func TestRenderFramesAModelOfAnySize(t *testing.T) {
	for _, c := range []struct {
		side          float32
		width, height int
	}{{1e-4, 160, 90}, {1, 60, 160}, {1e5, 200, 50}} {
		size := fmt.Sprintf("%dx%d", c.width, c.height)
		picture, _ := runToPicture(t, "render", writeSquares(t, t.TempDir(), c.side), "--size", size, "--background", "204080")
		whole := image.Rect(0, 0, c.width, c.height)
		left, right := area(picture, red), area(picture, green)
		both := left.Union(right)
		offCentre := both.Min.Add(both.Max).Sub(whole.Max)
		switch {
		case area(picture, 0x204080) != whole:
			t.Errorf("side %g: the background does not reach every edge of %s", c.side, size)
		case left.Empty() || left.Max.X > right.Min.X:
			t.Errorf("side %g: red at %v is not left of green at %v", c.side, left, right)
		case offCentre.X*offCentre.X+offCentre.Y*offCentre.Y > 2, !both.In(whole.Inset(2)), both.Dx() < c.width*4/5 && both.Dy() < c.height*4/5:
			t.Errorf("side %g: the model is at %v in %s", c.side, both, size)
		}
	}
}

func TestRenderPosesAModelAndClampsTheTime(t *testing.T) {
	picture, _ := runToPicture(t, "render", writeSquares(t, t.TempDir(), 1), "--size", "160x90", "--clip", "Swap", "--time", "7.1")
	if left, right := area(picture, green), area(picture, red); left.Dx() < 60 || right.Dx() < 60 || left.Max.X > right.Min.X {
		t.Errorf("green is at %v and red at %v; they should have changed places", left, right)
	}
}

const squaresScene = `{
	"format": "madang scene", "version": 1,
	"models": {"squares": {"source": "squares.gltf"}},
	"objects": [
		{"position": [-31, 30.5, 32], "euler": [0, 3.14159, 0], "components": [{"type": "Camera"}]},
		{"renderer": {"model": "squares", "animator": {"clip": "Swap", "once": true}}}
	]
}`

func TestRenderRunsAScene(t *testing.T) {
	dir, elsewhere := t.TempDir(), t.TempDir()
	writeSquares(t, dir, 1)
	scene := writeFile(t, filepath.Join(dir, "scene.json"), squaresScene)
	first, _ := runToPicture(t, "render", scene, "--size", "160x90", "--background", "#000080")
	if left, right := area(first, red), area(first, green); left.Empty() || left.Max.X > right.Min.X || area(first, 0x80) != first.Bounds() {
		t.Errorf("at first red is at %v and green at %v", left, right)
	}
	scene = writeFile(t, filepath.Join(elsewhere, "SCENE.JSON"), squaresScene)
	later, _ := runToPicture(t, "render", scene, "--size", "160x90", "--time", "1", "--assets", dir)
	if area(later, green) != area(first, red) {
		t.Errorf("after a second green is at %v, not at %v", area(later, green), area(first, red))
	}
}

func TestViewShowsTheFirstClip(t *testing.T) {
	dir := t.TempDir()
	pictures := map[string]image.Image{}
	for _, frames := range []string{"1", "12"} {
		t.Setenv("MADANG_CAPTURE", filepath.Join(dir, "view.png"))
		t.Setenv("MADANG_FRAMES", frames)
		if _, err := runCommand("view", writeSquares(t, dir, 1000), "--size", "160x90"); err != nil {
			t.Fatal(err)
		}
		pictures[frames] = readPicture(t, filepath.Join(dir, "view.png"))
	}
	if area(pictures["1"], red).Dx() < 30 || madangtest.Difference(pictures["12"], pictures["1"], 1) < 0.05 {
		t.Error("the model is not there, or does not move")
	}
}

func TestBadInputIsOneLineWithTheCause(t *testing.T) {
	t.Chdir(t.TempDir())
	writeSquares(t, ".", 1)
	writeFile(t, "cut.glb", "glTF\x02\x00\x00\x00\xff\x00\x00\x00")
	writeFile(t, "bare.gltf", `{"asset": {"version": "2.0"}, "nodes": [{}], "scenes": [{"nodes": [0]}]}`)
	writeFile(t, "scene.json", squaresScene)
	writeFile(t, "typo.json", strings.Replace(squaresScene, `"euler"`, `"oiler"`, 1))
	writeFile(t, "lost.json", strings.Replace(squaresScene, "squares.gltf", "lost.glb", 1))
	writeFile(t, "blind.json", `{"format": "madang scene", "version": 1, "objects": []}`)
	for line, words := range map[string][]string{
		"render absent.glb -o a.png":                       {"absent.glb"},
		"render absent.json -o a.png":                      {"absent.json"},
		"render cut.glb -o a.png":                          {"cut.glb"},
		"render bare.gltf -o a.png":                        {"bare.gltf", "no mesh"},
		"render squares.gltf -o a.png --clip Jump":         {"squares.gltf", "Jump", "Swap"},
		"render squares.gltf -o a.png --time 1":            {"--clip"},
		"render squares.gltf -o a.png --clip 0 --time=NaN": {"not a number"},
		"render squares.gltf -o a.png --size 0x9":          {"--size", "0x9"},
		"render squares.gltf -o a.png --size 99999x9":      {"--size", "16384"},
		"render squares.gltf -o a.png --background red":    {"--background", "RRGGBB"},
		"render squares.gltf -o squares.gltf":              {"squares.gltf", ".png"},
		"render squares.gltf -o no/a.png --size 8x8":       {"a.png"},
		"render typo.json -o a.png":                        {"typo.json:5", "oiler"},
		"render lost.json -o a.png":                        {"lost.json", "lost.glb"},
		"render blind.json -o a.png":                       {"blind.json", "no camera"},
		"render scene.json -o a.png --clip 0":              {"scene.json", "--clip"},
		"render scene.json -o a.png --time 1e9":            {"scene.json", "3600"},
		"view cut.glb":                                     {"cut.glb"},
		"view squares.gltf --clip 1":                       {"squares.gltf", "no clip"},
		"demo --count 0":                                   {"--count"},
		"demo --count 99999999":                            {"--count", "10000000"},
		"demo --seconds=-1":                                {"--seconds"},
		"demo -o a.jpg":                                    {"a.jpg", ".png"},
		"new .":                                            {"not empty"},
		"new cut.glb":                                      {"cut.glb"},
	} {
		_, err := runCommand(strings.Fields(line)...)
		for _, word := range words {
			if err == nil || !strings.Contains(err.Error(), word) || strings.Contains(err.Error(), "\n") {
				t.Errorf("%s: got %v; want one line with %q", line, err, word)
			}
		}
	}
	if _, err := os.Stat("a.png"); err == nil {
		t.Error("a command that failed wrote a picture")
	}
}

func TestRenderShowsAFlatModelWhicheverWayItFaces(t *testing.T) {
	for name, placement := range map[string]string{
		"up": `"rotation": [-0.7071068, 0, 0, 0.7071068]`, "down": `"rotation": [0.7071068, 0, 0, 0.7071068]`,
		"left": `"rotation": [0, 0.7071068, 0, 0.7071068]`, "right": `"rotation": [0, -0.7071068, 0, 0.7071068]`,
		"away": `"rotation": [0, 1, 0, 0]`, "away, by a mirror": `"scale": [1, 1, -1]`,
	} {
		path := writeSquares(t, t.TempDir(), 1)
		text, _ := os.ReadFile(path)
		writeFile(t, path, strings.Replace(string(text), `"children"`, placement+`, "children"`, 1))
		picture, _ := runToPicture(t, "render", path, "--size", "64x64")
		both := area(picture, red).Union(area(picture, green))
		if min(both.Dx(), both.Dy()) < 16 || !both.In(picture.Bounds().Inset(1)) {
			t.Errorf("facing %s, it covers %v", name, both)
		}
	}
}

func TestRenderShowsTerrainAndLetsBodiesFall(t *testing.T) {
	path := filepath.Join(t.TempDir(), "scene.json")
	madangtest.Start(t, madang.Config{Width: 16, Height: 16}, func(s *madang.Scene) error {
		s.Camera().LookAt(vmath.V3(0, 3, -4), vmath.Vec3{})
		crate, paint := s.New("crate"), s.NewMaterial("red", s.Unlit(madang.Opaque))
		crate.RenderMesh(s.Cube(), paint).SetColor(vmath.Hex(red))
		crate.SetPosition(vmath.V3(0, 10, 0))
		physics.Add(crate, physics.Body{})
		if _, err := terrain.New(s.New("land"), terrain.Desc{Columns: 33}); err != nil {
			return err
		}
		return s.Save(path)
	})
	picture, _ := runToPicture(t, "render", path, "--size", "64x64", "--time", "3", "--background", "#000080")
	if crate, sky := area(picture, red), area(picture, 0x80); !image.Pt(32, 28).In(crate) || sky.Max.Y > 16 {
		t.Errorf("the crate is at %v and the sky at %v", crate, sky)
	}
}
