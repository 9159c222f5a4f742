package model_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

const lfsPointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n"

// jpegHeader starts a progressive picture of 8192×8192.
const jpegHeader = "\xff\xd8\xff\xc2\x00\x11\x08\x20\x00\x20\x00\x03\x01\x11\x00\x02\x11\x00\x03\x11\x00\xff\xda\x00\x0c"

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got the error %v, want one with %q", err, part)
		}
	}
}

func TestBrokenFilesNameFileAndCause(t *testing.T) {
	changed := func(path, text string) []byte { return everything().set(path, text).glb() }
	badIndex := triangle()
	badIndex.set(primitive+"indices", accessor[uint16](badIndex, "SCALAR", 0, 1, 3))
	unordered := triangle()
	unordered.channel(0, "scale", "STEP", unordered.floats("SCALAR", 1, 0), unordered.floats("VEC3", make([]float32, 6)...))
	notFinite := triangle()
	notFinite.attribute("POSITION", notFinite.floats("VEC3", 0, 0, 0, 0, nan, 0, 0, 0, 0))
	for cause, data := range map[string][]byte{
		"the file is empty":                 {},
		"not a model":                       []byte("<html>Not found</html>"),
		"truncated: it has 100 of its":      triangle().glb()[:100],
		"JSON is truncated":                 triangle().gltf("")[:100],
		"git lfs pull":                      []byte(lfsPointer),
		`"lfs.bin": it is a Git LFS`:        triangle().gltf("lfs.bin"),
		`"gone.bin": file does not exist`:   triangle().gltf("gone.bin"),
		`"short.bin" is truncated`:          triangle().gltf("short.bin"),
		"buffer 0: it is missing":           triangle().gltf(""),
		`"gone.png": file does not exist`:   triangle().texture("gone.png").glb(),
		`"short.bin": it is not a PNG`:      triangle().texture("short.bin").glb(),
		"cannot hold 8192×8192":             triangle().texture(dataURI([]byte(jpegHeader))).glb(),
		"image 0: it is truncated":          triangle().texture(dataURI(picture()[:50])).glb(),
		"export the model again as glTF 2":  []byte(`{"nodes":{},"asset":{"version":"1.0"}}`),
		"vertex index 3 is out of range":    badIndex.glb(),
		"times are out of order":            unordered.glb(),
		"positions that is not finite":      notFinite.glb(),
		"mesh 9 is out of range":            changed("nodes/0/mesh", "9"),
		"skin 9 is out of range":            changed("nodes/0/skin", "9"),
		"child node 9 is out of range":      changed("nodes/0/children", "[9]"),
		"material 9 is out of range":        changed(primitive+"material", "9"),
		"accessor 99 is out of range":       changed(primitive+"attributes/NORMAL", "99"),
		"joint 1 is out of range":           changed("skins/0/joints", "[1]"),
		"buffer view 0: it is out of range": changed("bufferViews/0/byteLength", "9999"),
		"count of 1000 is out of range":     changed("accessors/0/count", "1000"),
		`"/accessors/0/count": -3 is out`:   changed("accessors/0/count", "-3"),
		`"/nodes/0/name": the value is of`:  changed("nodes/0/name", "3"),
		"the nodes form a cycle":            changed("nodes/2/children", "[1]"),
		"two parents":                       changed("nodes/0/children", "[2]"),
		"ACME_teleport":                     changed("extensionsRequired", `["ACME_teleport"]`),
		"cli ktxdecompress IN.glb":          changed("extensionsRequired", `["KHR_texture_basisu"]`),
	} {
		fsys := fstest.MapFS{"hero.glb": {Data: data}, "lfs.bin": {Data: []byte(lfsPointer)}, "short.bin": {Data: []byte{1}}}
		_, err := model.LoadFS(fsys, "hero.glb")
		wantError(t, err, "hero.glb: ", cause)
	}
	if _, err := model.Load(filepath.Join(t.TempDir(), "gone.glb")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v for a missing file", err)
	}
}

func TestIgnoredExtensionThatShowsGivesAWarning(t *testing.T) {
	m := triangle().set("extensionsUsed", `["KHR_materials_ior","KHR_materials_clearcoat"]`).load(t)
	if len(m.Warnings) != 1 || !strings.Contains(m.Warnings[0], "KHR_materials_clearcoat") {
		t.Errorf("got the warnings %q", m.Warnings)
	}
}

func TestEveryTruncationIsAnError(t *testing.T) {
	data := everything().glb()
	for length := range data {
		if _, err := model.Decode(data[:length]); err == nil {
			t.Fatalf("%d of %d bytes loaded", length, len(data))
		}
	}
}

func TestModelCannotReadAnAbsolutePathOrURL(t *testing.T) {
	f := triangle()
	root := onDisk(t, fstest.MapFS{"private.bin": {Data: f.bin}, "a/b/c/keep": {}})
	private, file := filepath.Join(root, "private.bin"), filepath.Join(root, "a/b/c/hero.gltf")
	for uri, cause := range map[string]string{
		private: "absolute path or a URL", "file://" + private: "absolute path or a URL", `C:\private.bin`: "absolute path or a URL",
		strings.ReplaceAll(private, "/", "%2F"): "absolute path or a URL",
		"https://example.invalid/a.bin":         "absolute path or a URL",
		"../../../private.bin":                  "outside",
		"..":                                    "a folder",
	} {
		if err := os.WriteFile(file, f.gltf(uri), 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := model.Load(file)
		wantError(t, err, file, cause)
	}
	_, err := model.Decode(f.gltf("hero.bin"))
	wantError(t, err, "use Load or LoadFS")
}

// claiming returns a small PNG file whose header gives another size.
func claiming(width, height uint32) string {
	data := picture()
	binary.BigEndian.PutUint32(data[16:], width)
	binary.BigEndian.PutUint32(data[20:], height)
	binary.BigEndian.PutUint32(data[29:], crc32.ChecksumIEEE(data[12:29]))
	return dataURI(data)
}

func repeated(item string, count int) string {
	return "[" + strings.Repeat(item+",", count-1) + item + "]"
}

func TestLimitsAreReachedBeforeTheMemoryIsTaken(t *testing.T) {
	// Each of these names a megabyte or so thousands of times.
	large := func() *file {
		f := triangle().set(primitive+"mode", "0")
		return f.attribute("POSITION", f.floats("VEC3", make([]float32, 3*100_000)...))
	}
	keys := large()
	keys.channel(0, "scale", "STEP", keys.floats("SCALAR", make([]float32, 100_000)...), "1")
	images := triangle().texture(claiming(8192, 8192))
	for i, role := range []string{"normalTexture", "occlusionTexture", "emissiveTexture"} {
		images.set(fmt.Sprint("images/", i+1, "/uri"), `"`+claiming(8192, 8192)+`"`).set(fmt.Sprint("textures/", i+1, "/source"), fmt.Sprint(i+1))
		images.set("materials/0/"+role+"/index", fmt.Sprint(i+1))
	}
	for name, data := range map[string][]byte{
		"count":       triangle().set("accessors/0/bufferView", "null").set("accessors/0/count", "100000000").glb(),
		"zeros":       triangle().set("accessors/1", `{"componentType":5125,"type":"SCALAR","count":90000000}`).set(primitive+"indices", "1").glb(),
		"huge count":  triangle().set("accessors/0/count", "1e12").glb(),
		"image side":  triangle().texture(claiming(60_000, 1)).glb(),
		"image area":  triangle().texture(claiming(16_384, 16_384)).glb(),
		"many images": images.glb(),
		"objects":     []byte(`{"nodes":` + repeated("{}", 600_000) + "}"),
		"primitives":  large().set("meshes/0/primitives", repeated(`{"attributes":{"POSITION":1},"mode":0}`, 5000)).glb(),
		"flat faces":  large().set("meshes/0/primitives", repeated(`{"attributes":{"POSITION":1}}`, 300)).glb(),
		"targets":     large().set(primitive+"targets", repeated(`{"POSITION":1}`, 5000)).glb(),
		"channels":    keys.set("animations/0/channels", repeated(`{"sampler":0,"target":{"node":0,"path":"scale"}}`, 5000)).glb(),
		"nodes":       large().set("scenes", "null").set("nodes", repeated(`{"mesh":0}`, 5000)).glb(),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := model.Decode(data)
		runtime.ReadMemStats(&after)
		wantError(t, err, "limit")
		if taken := (after.TotalAlloc - before.TotalAlloc) >> 20; taken > 32 {
			t.Errorf("%s: took %d MiB", name, taken)
		}
	}
}

func TestSparseAccessorsCountTowardsTheLimit(t *testing.T) {
	// The primitive uses three vertices, but a sparse accessor is unpacked whole.
	f := everything().set("meshes/0/primitives/0/attributes", `{"POSITION":10}`).set("meshes/0/primitives/1/attributes/POSITION", "10")
	_, err := model.Decode(f.set("accessors/10/count", "100000000").glb())
	wantError(t, err, "accessor 10", "limit of 512 MiB")
}

func TestOversizedFileIsNotRead(t *testing.T) {
	file := filepath.Join(onDisk(t, fstest.MapFS{"vast.glb": {}}), "vast.glb")
	if err := os.Truncate(file, 513<<20); err != nil {
		t.Fatal(err)
	}
	_, err := model.Load(file)
	wantError(t, err, "vast.glb", "limit of 512 MiB")
}

func TestDeepChainOfNodesLoads(t *testing.T) {
	const depth = 100_000
	text := bytes.NewBufferString(`{"asset":{"version":"2.0"},"nodes":[{"name":"tip"}`)
	for i := range depth {
		fmt.Fprintf(text, `,{"children":[%d],"translation":[0,1,0]}`, i)
	}
	m := must(model.Decode(append(text.Bytes(), "]}"...)))
	same(t, "tip", m.NewPose().World[m.Node("tip")].Origin, vmath.V3(0, depth, 0))
}

func TestValidateCatchesEdits(t *testing.T) {
	for cause, edit := range map[string]func(*model.Model){
		"must be None or an earlier node":   func(m *model.Model) { m.Nodes[1].Parent = 2 },
		"mesh 1 is out of range":            func(m *model.Model) { m.Nodes[0].Mesh = 1 },
		"skin -2 is out of range":           func(m *model.Model) { m.Nodes[0].Skin = -2 },
		"transform that is not finite":      func(m *model.Model) { m.Nodes[0].Local.Scale.Y = nan },
		"not of length 1":                   func(m *model.Model) { m.Nodes[0].Local = vmath.Transform{} },
		"0 morph weights, but needs 1":      func(m *model.Model) { m.Nodes[0].Weights = nil },
		"joint node 3 is out of range":      func(m *model.Model) { m.Skins[0].Joints[0] = 3 },
		"0 inverse bind matrices":           func(m *model.Model) { m.Skins[0].InverseBind = nil },
		"mode 3 is out of range":            func(m *model.Model) { first(m).Mode = 3 },
		"material 1 is out of range":        func(m *model.Model) { first(m).Material = 1 },
		"groups of 3":                       func(m *model.Model) { first(m).Indices = first(m).Indices[:2] },
		"vertex index 3 is out of range":    func(m *model.Model) { first(m).Indices[0] = 3 },
		"0 normals, but needs 3":            func(m *model.Model) { first(m).Normals = nil },
		"1 second UVs, but needs 3":         func(m *model.Model) { first(m).UVs[1] = first(m).UVs[1][:1] },
		"0 morph targets, but needs 1":      func(m *model.Model) { first(m).Targets = nil },
		"0 influences, but needs 3":         func(m *model.Model) { first(m).Influences[1] = nil },
		"joint 2 is out of range":           func(m *model.Model) { first(m).Influences[1][2].Joints[3] = 2 },
		"vertex 1 must fall":                func(m *model.Model) { first(m).Influences[0][1].Weights = [4]float32{0.4, 0.6} },
		"vertex 2 must fall":                func(m *model.Model) { first(m).Influences[0][2].Weights[0] = nan },
		"UV set 2 is out of range":          func(m *model.Model) { m.Materials[0].NormalMap.UVSet = 2 },
		"has no pixels":                     func(m *model.Model) { m.Materials[0].NormalMap.Image.Pixels = nil },
		"too few bytes":                     func(m *model.Model) { m.Materials[0].NormalMap.Image.Pixels.Pix = nil },
		"factors that is not finite":        func(m *model.Model) { m.Materials[0].Roughness = nan },
		"channel 0: node 3 is out of range": func(m *model.Model) { m.Clips[0].Channels[0].Node = 3 },
		"no keys":                           func(m *model.Model) { m.Clips[0].Channels[0].Times = nil },
		"6 values, but needs 18":            func(m *model.Model) { m.Clips[0].Channels[1].Interpolation = model.CubicSpline },
		"after the clip's duration":         func(m *model.Model) { m.Clips[0].Duration = 0.5 },
	} {
		m := everything().load(t)
		edit(m)
		wantError(t, m.Validate(), cause)
	}
}
