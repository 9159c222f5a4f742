package model_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// compress runs an encoder, with -i and -o, on a file of the given name.
func compress(t *testing.T, name string, data []byte, output, program string, args ...string) []byte {
	t.Helper()
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, name), data, 0o600); err != nil {
		t.Fatal(err)
	}
	command := exec.Command(program, append(args, "-i", name, "-o", output)...)
	command.Dir = folder
	if log, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%s, which scripts/setup.sh test installs: %v\n%s", program, err, log)
	}
	return must(os.ReadFile(filepath.Join(folder, output)))
}

// dancer is a skinned triangle of cloth with a clip.
func dancer() *file {
	f := skinned().withNormals().texture(dataURI(picture())).set("scene", "0")
	f.set(primitive+"indices", accessor[uint16](f, "SCALAR", 0, 1, 2)).set("nodes/1/translation", "[1,2,3]")
	f.set("images/0", `{"mimeType":"image/png","bufferView":`+f.view(picture())+`}`)
	f.attribute("COLOR_0", accessor[uint8](f, "VEC4 normalized", 255, 0, 0, 255, 255, 0, 0, 255, 0, 255, 0, 255))
	f.set("materials/0/extensions/KHR_materials_sheen/sheenColorFactor", "[0,0,1]").set("extensionsUsed", `["KHR_materials_sheen"]`)
	return f.channel(2, "rotation", "LINEAR", f.floats("SCALAR", 0, 1), f.floats("VEC4", 0, 0, 0, 1, 0, 0.6, 0, 0.8))
}

// expectSameDance allows for rounding, and for encoders that reorder vertices and rename nodes.
func expectSameDance(t *testing.T, got, want *model.Model) {
	t.Helper()
	corners := func(m *model.Model) (all []vmath.Vec3) {
		pose := m.NewPose()
		pose.Sample(0, 0.5)
		pose.Update()
		vertices, p := pose.Vertices(nil, slices.IndexFunc(m.Nodes, func(n model.Node) bool { return n.Mesh != model.None }), 0), first(m)
		for _, i := range p.Indices {
			all = append(all, vertices[i].Add(vmath.V3(p.Colors[i].R, p.Colors[i].G, 0)).Add(p.Normals[i]))
		}
		return all
	}
	for _, corner := range corners(want) {
		if !slices.ContainsFunc(corners(got), func(v vmath.Vec3) bool { return v.Sub(corner).Len() < 0.03 }) {
			t.Errorf("the corners are %v, want %v", corners(got), corners(want))
		}
	}
	same(t, "sheen", got.Materials[0].Sheen, want.Materials[0].Sheen)
	roundTrip(t, got)
}

func TestMeshoptKeepsSkinsMorphsClipsAndFinishes(t *testing.T) {
	f := dancer()
	f.set(primitive+"targets/0/POSITION", f.floats("VEC3", 0, 0, 1, 0, 0, 2, 0, 0, 3)).set("meshes/0/weights", "[0.5]")
	for _, level := range []string{"-c", "-cc"} { // the second has filters
		packed := compress(t, "in.glb", f.glb(), "out.glb", "gltfpack", level)
		expectSameDance(t, must(model.Decode(packed)), f.load(t))
		expectSameDance(t, must(model.Decode(bytes.ReplaceAll(packed, []byte("EXT_meshopt"), []byte("KHR_meshopt")))), f.load(t))
	}
}

func TestDamagedMeshoptIsAnError(t *testing.T) {
	for fields, want := range map[string]string{
		`"mode":"ATTRIBUTES","byteStride":12,"count":3`:                       "damaged",
		`"mode":"ATTRIBUTES","byteStride":6,"count":3`:                        "cannot hold",
		`"mode":"ATTRIBUTES","byteStride":12,"count":3,"filter":"QUATERNION"`: "cannot hold",
		`"mode":"TRIANGLES","byteStride":2,"count":4`:                         "cannot hold",
		`"mode":"ATTRIBUTES","byteStride":256,"count":1e9`:                    "limit",
	} {
		f := triangle().set("buffers", `[{"byteLength":36},{"byteLength":36}]`).set("bufferViews/0/buffer", "1")
		_, err := model.Decode(f.set("bufferViews/0/extensions/EXT_meshopt_compression", `{"buffer":0,"byteLength":36,`+fields+`}`).glb())
		wantError(t, err, want)
	}
}

func TestDracoKeepsSkinsClipsAndFinishes(t *testing.T) {
	var plain bytes.Buffer // the encoder needs the bounds that WriteGLB adds
	if err := dancer().load(t).WriteGLB(&plain); err != nil {
		t.Fatal(err)
	}
	packed := compress(t, "in.glb", plain.Bytes(), "out.glb", "draco_transcoder")
	if !bytes.Contains(packed, []byte("KHR_draco_mesh_compression")) {
		t.Fatal("the encoder has not compressed it")
	}
	expectSameDance(t, must(model.Decode(packed)), dancer().load(t))

	t.Setenv("PATH", "")
	_, err := model.Decode(packed)
	wantError(t, err, "Draco", "assimp-utils", "Node.js", "cli copy")
}

// dracoRibbon is a strip whose vertex i is at X = i/2, with its faces in reverse order and a morph
// target that lifts each vertex by its X.
func dracoRibbon(t *testing.T, vertices int) *file {
	var text strings.Builder
	fmt.Fprintf(&text, "ply\nformat binary_little_endian 1.0\nelement vertex %d\nproperty float x\nproperty float y\nproperty float z\n", vertices)
	fmt.Fprintf(&text, "element face %d\nproperty list uchar int vertex_indices\nend_header\n", vertices-2)
	ply, lifts := []byte(text.String()), []float32{}
	for i := range vertices {
		ply, lifts = must(binary.Append(ply, binary.LittleEndian, []float32{float32(i / 2), float32(i % 2), 0})), append(lifts, 0, 0, float32(i/2))
	}
	for i := int32(vertices) - 3; i >= 0; i-- {
		ply = must(binary.Append(append(ply, 3), binary.LittleEndian, []int32{i, i + 1, i + 2}))
	}
	packed := compress(t, "in.ply", ply, "out.drc", "draco_encoder", "-cl", "0", "-qp", "0") // exact, and in order

	f := triangle().set("extensionsRequired", `["KHR_draco_mesh_compression"]`).set("meshes/0/weights", "[1]")
	f.attribute("POSITION", f.push("accessors", object{"type": "VEC3", "componentType": 5126, "count": vertices}))
	f.set(primitive+"indices", f.push("accessors", object{"type": "SCALAR", "componentType": 5125, "count": 3 * (vertices - 2)}))
	f.set(primitive+"extensions/KHR_draco_mesh_compression", `{"attributes":{"POSITION":0},"bufferView":`+f.view(packed)+`}`)
	return f.set(primitive+"targets/0/POSITION", f.floats("VEC3", lifts...))
}

func TestDracoKeepsMorphsAndLargePrimitives(t *testing.T) {
	for _, count := range []int{8, 1<<16 + 8} {
		m := dracoRibbon(t, count).load(t)
		vertices := posed(m, "body", model.None, 0)
		same(t, "corners", len(first(m).Indices), 3*(count-2))
		same(t, "the first corner", vertices[first(m).Indices[0]].Z, float32((count-3)/2))
		if i := slices.IndexFunc(vertices, func(v vmath.Vec3) bool { return v.Z != -v.X }); i >= 0 {
			t.Errorf("of %d vertices, one has another's morph: %v", count, vertices[i])
		}
	}
}

func TestDamagedDracoIsAnError(t *testing.T) {
	_, err := model.Decode(dracoRibbon(t, 8).set("bufferViews/1/byteLength", "30").glb())
	wantError(t, err, "Draco", "damaged")
	_, err = model.Decode(dracoRibbon(t, 8).set("accessors/1/count", "5").glb())
	wantError(t, err, "does not match")
}
