package model_test

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/madang-engine/madang/internal/corpus"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

func first(m *model.Model) *model.Primitive { return &m.Meshes[0].Primitives[0] }

// faceNormal is the side from which a triangle's corners run clockwise.
func faceNormal(vertices []vmath.Vec3, corners []uint32) vmath.Vec3 {
	a, b, c := vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]
	return b.Sub(a).Cross(c.Sub(a)).Normalize()
}

func TestAxesAndFlatNormals(t *testing.T) {
	p := first(triangle().load(t))
	same(t, "positions", p.Positions, points(0, 0, 0, 0, 1, 0, -1, 0, 0))
	same(t, "normals", p.Normals, points(0, 0, 1, 0, 0, 1, 0, 0, 1))
	same(t, "front", faceNormal(p.Positions, p.Indices), vmath.Forward)
	same(t, "material", p.Material, model.None)
}

func TestMirroredNodeKeepsItsNormalsAndShowsInItsDeterminant(t *testing.T) {
	for _, mirror := range [][2]string{{"scale", "[-1,1,1]"}, {"matrix", "[-1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1]"}} {
		m := triangle().withNormals().set("nodes/0/"+mirror[0], mirror[1]).load(t)
		world := m.NewPose().World[0]
		same(t, "vertices", posed(m, "body", model.None, 0), points(0, 0, 0, 1, 0, 0, 0, 1, 0))
		same(t, "normal", world.Normal(first(m).Normals[0]), vmath.Forward)
		same(t, "determinant", world.Determinant(), -1)
	}
}

func TestEveryModeLoadsAsAList(t *testing.T) {
	for mode, want := range map[string]model.Primitive{
		"0": {Mode: model.Points, Indices: []uint32{0, 1, 2, 3}},
		"1": {Mode: model.Lines, Indices: []uint32{0, 1, 2, 3}},
		"2": {Mode: model.Lines, Indices: []uint32{0, 1, 1, 2, 2, 3, 3, 0}},
		"3": {Mode: model.Lines, Indices: []uint32{0, 1, 1, 2, 2, 3}},
		"4": {Mode: model.Triangles, Indices: []uint32{0, 2, 1}},
		"5": {Mode: model.Triangles, Indices: []uint32{0, 2, 1, 1, 2, 3}},
		"6": {Mode: model.Triangles, Indices: []uint32{1, 0, 2, 2, 0, 3}},
	} {
		f := triangle().set(primitive+"mode", mode)
		square := f.floats("VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0)
		p := first(f.attribute("POSITION", square).attribute("NORMAL", square).load(t))
		same(t, "mode "+mode, model.Primitive{Mode: p.Mode, Indices: p.Indices}, want)
	}
}

func TestQuantizedAndSparseAccessors(t *testing.T) {
	f := triangle().withNormals()
	f.attribute("POSITION", accessor[int16](f, "VEC3", 0, 0, 0, -300, 0, 0, 0, 7, 0))
	f.attribute("TEXCOORD_0", accessor[int8](f, "VEC2 normalized", -128, -127, 127, 0, 0, 0))
	p := first(f.load(t))
	same(t, "positions", p.Positions, points(0, 0, 0, 300, 0, 0, 0, 7, 0))
	same(t, "UVs", p.UVs[0], []vmath.Vec2{{X: -1, Y: -1}, {X: 1}, {}})

	p = first(everything().load(t))
	same(t, "sparse target", p.Targets[0].Positions, points(0, 0, 0, 0, 0, 0, -1, 2, 3))
	same(t, "colour", p.Colors[1], vmath.RGB(0, 1, 0))
}

func TestPrimitivesThatShareVerticesKeepOnlyTheirOwn(t *testing.T) {
	f := triangle()
	shared := f.floats("VEC3", 1, 0, 0, 2, 0, 0, 3, 0, 0, 4, 0, 0)
	for i, indices := range [][]uint8{{3, 1}, {0, 2}} {
		f.set("meshes/0/primitives/"+"01"[i:i+1], `{"mode":1,"attributes":{"POSITION":`+shared+`},"indices":`+accessor(f, "SCALAR", indices...)+`}`)
	}
	p := first(f.load(t))
	same(t, "positions", p.Positions, points(-2, 0, 0, -4, 0, 0))
	same(t, "indices", p.Indices, []uint32{1, 0})
}

func TestTangentsAreGeneratedAndSplitAtAMirroredSeam(t *testing.T) {
	f := triangle().texture(dataURI(picture())).set("materials/0/normalTexture/index", "0")
	f.attribute("POSITION", f.floats("VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0, -1, 0, 0))
	f.attribute("NORMAL", f.floats("VEC3", 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1))
	f.attribute("TEXCOORD_0", f.floats("VEC2", 0, 1, 1, 1, 0, 0, 1, 1))
	p := first(f.set(primitive+"indices", accessor[uint8](f, "SCALAR", 0, 1, 2, 0, 2, 3)).load(t))
	same(t, "vertices", len(p.Positions), 6)
	for i, vertex := range p.Indices {
		tangent := p.Tangents[vertex]
		same(t, "tangent", tangent.XYZ(), []vmath.Vec3{{X: -1}, {X: 1}}[i/3])
		same(t, "bitangent", p.Normals[vertex].Cross(tangent.XYZ()).Scale(tangent.W), vmath.Up)
	}
}

func TestGeneratedTangentsAgreeWithAnArtistsOwn(t *testing.T) {
	data := must(os.ReadFile(corpus.Path(t, "models/NormalTangentMirrorTest.glb")))
	given := first(must(model.Decode(data)))
	made := first(must(model.Decode(bytes.Replace(data, []byte(`"TANGENT"`), []byte(`"_ANGENT"`), 1))))
	for i := range given.Indices {
		a, b := given.Tangents[given.Indices[i]], made.Tangents[made.Indices[i]]
		if a.W != b.W || a.XYZ().Dot(b.XYZ()) < 0.99 {
			t.Fatalf("corner %d has the tangent %v, want %v", i, b, a)
		}
	}
}

func TestMaterial(t *testing.T) {
	got := everything().load(t).Materials[0]
	same(t, "pixel", got.BaseColorMap.Image.Pixels.NRGBAAt(0, 0), orange)
	if got.BaseColorMap.Image != got.NormalMap.Image {
		t.Error("two maps of one image do not share it")
	}
	want := model.DefaultMaterial
	want.Emissive, want.NormalScale, want.OcclusionStrength = vmath.RGB(5, 2.5, 0), 2, 0.5
	want.AlphaMode, want.AlphaCutoff, want.DoubleSided, want.Unlit = model.Mask, 0.25, true, true
	want.BaseColorMap = model.Map{
		Image: got.BaseColorMap.Image, Transform: want.BaseColorMap.Transform,
		WrapU: model.Clamp, WrapV: model.Mirror, Nearest: true, NoMips: true,
	}
	want.NormalMap = want.BaseColorMap
	want.NormalMap.Transform = [2]vmath.Vec3(points(2*vmath.Cos(1), 3*vmath.Sin(1), 1, -2*vmath.Sin(1), 3*vmath.Cos(1), 2))
	want.OcclusionMap.Image, want.OcclusionMap.UVSet = got.BaseColorMap.Image, 1
	same(t, "material", got, want)
}

func TestThirdUVSetTakesAFreePlace(t *testing.T) {
	f := triangle().withNormals().texture(dataURI(picture())).set("materials/0/occlusionTexture", `{"index":0,"texCoord":2}`)
	m := f.attribute("TEXCOORD_2", f.floats("VEC2", 7, 8, 0, 0, 0, 0)).load(t)
	same(t, "UV", first(m).UVs[m.Materials[0].OcclusionMap.UVSet][0], vmath.V2(7, 8))
}

func TestImageFormats(t *testing.T) {
	invisible := color.NRGBA{R: 200, G: 100, B: 50}
	gray := image.NewGray(image.Rect(0, 0, 1, 1))
	gray.Pix[0] = 99
	deep := image.NewNRGBA64(gray.Rect)
	deep.SetNRGBA64(0, 0, color.NRGBA64{R: 200 * 257, G: 100 * 257, B: 50 * 257})
	for name, c := range map[string]struct {
		file []byte
		want color.NRGBA
	}{
		"grey":    {encodePNG(gray), color.NRGBA{99, 99, 99, 255}},
		"palette": {encodePNG(image.NewPaletted(gray.Rect, color.Palette{invisible})), invisible},
		"16-bit":  {encodePNG(deep), invisible},
		"WebP":    {must(base64.StdEncoding.DecodeString("UklGRhoAAABXRUJQVlA4TA4AAAAvAAAAEChg/wtQoAIAAA==")), orange},
	} {
		f := triangle().texture(dataURI(c.file))
		if name == "WebP" {
			f.set("textures/0", `{"extensions":{"EXT_texture_webp":{"source":0}}}`).set("extensionsRequired", `["EXT_texture_webp"]`)
		}
		same(t, name, f.load(t).Materials[0].BaseColorMap.Image.Pixels.NRGBAAt(0, 0), c.want)
	}
}

func TestLossyWebPHasItsFullRange(t *testing.T) {
	const halfClearRed = "UklGRmQAAABXRUJQVlA4WAoAAAAQAAAADwAADwAAQUxQSAoAAAABB9C/iAhERP8DVlA4IDQAAAAQAgCdASoQABAAAIAIJaACdLoB+AH6AAPIAP77sCv/uXtI85bf9y+f/7DYeD8SB//YPgAA" // (255, 20, 0)
	got := triangle().texture("data:image/webp;base64," + halfClearRed).load(t).Materials[0].BaseColorMap.Image.Pixels.NRGBAAt(0, 0)
	if got.R < 252 || got.G < 17 || got.G > 23 || got.B > 3 || got.A != 127 {
		t.Errorf("got %v", got)
	}
}

func TestOnlyTheChosenSceneIsRead(t *testing.T) {
	f := triangle().set("scenes/1", `{"name":"night","nodes":[1]}`).set("nodes/1", `{"name":"lamp"}`).set("scene", "1").texture("absent.png")
	m := f.load(t)
	if m.Name != "night" || m.Node("lamp") != 0 || m.Node("body") != model.None || m.Meshes != nil || m.Materials != nil {
		t.Errorf("the default scene is %+v", m)
	}
	same(t, "scene 0", f.texture(dataURI(picture())).load(t, model.WithScene(0)).Nodes[0].Name, "body")
	_, err := model.Decode(f.glb(), model.WithScene(2))
	wantError(t, err, "scene 2 is out of range")
}

func TestClipsWithoutMeshesOrScenesLoad(t *testing.T) {
	f := triangle().set("meshes", "null").set("scenes", "null").set("nodes/0/mesh", "null")
	m := f.channel(0, "scale", "STEP", f.floats("SCALAR", 2), f.floats("VEC3", 1, 2, 3)).set("animations/0/name", `"grow"`).load(t)
	if m.Clip("grow") != 0 || m.Clip("shrink") != model.None || len(m.Clips[0].Channels) != 1 || !m.NewPose().Bounds().Empty() {
		t.Errorf("got %+v", m)
	}
}

func TestFilesAsToolsWriteThem(t *testing.T) {
	for uri, where := range map[string]string{
		"skin.png":                "art/hero/skin.png",
		"./maps/../skin.png":      "art/hero/skin.png",
		`maps\skin.png`:           "art/hero/maps/skin.png",
		"../textures/skin.png":    "art/textures/skin.png",
		`..\..\textures\skin.png`: "textures/skin.png",
		"my skin.png":             "art/hero/my skin.png",
		"my%20skin.png":           "art/hero/my skin.png",
		"a%20b.png":               "art/hero/a%20b.png",
		"100% #1+.png":            "art/hero/100% #1+.png",
		"마당.png":                  "art/hero/마당.png",
		"%EB%A7%88.png":           "art/hero/마.png",
		"caf\u00e9.png":           "art/hero/cafe\u0301.png",
		"Maps/Skin.PNG":           "art/hero/maps/skin.png",
	} {
		f := triangle().texture(uri)
		text := bytes.Replace(f.gltf("hero.bin"), []byte(`"count":3`), []byte(`"count":3.0`), 1)
		names := []string{"art/hero/HERO.GLTF", "art/hero/hero.bin", where}
		fsys := fstest.MapFS{
			names[0]: {Data: slices.Concat([]byte("\ufeff\r\n"), text)}, names[1]: {Data: f.bin}, names[2]: {Data: picture()},
		}
		m, err := model.LoadFS(fsys, "./"+names[0])
		if err != nil {
			t.Errorf("%s: %v", uri, err)
			continue
		}
		same(t, "name", m.Name, "HERO")
		same(t, "files", m.Files, names)

		root := onDisk(t, fsys)
		for i, name := range names {
			names[i] = filepath.Join(root, name)
		}
		fromDisk := must(model.Load(names[0]))
		same(t, "materials", fromDisk.Materials, m.Materials)
		sameFile := func(a, b string) bool { return os.SameFile(must(os.Stat(a)), must(os.Stat(b))) }
		if !slices.EqualFunc(fromDisk.Files, names, sameFile) {
			t.Errorf("got the files %q, want %q", fromDisk.Files, names)
		}
	}
}

func onDisk(t *testing.T, fsys fstest.MapFS) string {
	t.Helper()
	root := t.TempDir()
	if err := os.CopyFS(root, fsys); err != nil {
		t.Fatal(err)
	}
	return root
}

func TestModelKeepsNoHoldOnItsBytes(t *testing.T) {
	data := everything().glb()
	m := must(model.Decode(data))
	clear(data)
	same(t, "model", m, everything().load(t))
}
