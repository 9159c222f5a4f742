package model_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/madang-engine/madang/internal/corpus"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

func texts(files map[string]string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

func TestMayaFBXMatchesMayasPosedFrames(t *testing.T) {
	corpus.NeedAssimp(t)
	m := must(model.Load(corpus.Path(t, "fbx/maya_kenney_character_7700_binary.fbx")))
	same(t, "unit", m.FileUnit, 0.01)
	for _, frame := range []int{4, 9} {
		var maya []vmath.Vec3 // read here, so that a fault of the OBJ loader cannot hide one of the FBX's
		for line := range strings.Lines(string(must(os.ReadFile(corpus.Path(t, fmt.Sprintf("fbx/maya_kenney_character_%d.obj", frame)))))) {
			var v vmath.Vec3
			if _, err := fmt.Sscanf(line, "v %f %f %f", &v.X, &v.Y, &v.Z); err == nil {
				maya = append(maya, v.Mul(vmath.V3(-0.01, 0.01, 0.01)))
			}
		}
		ours := posed(m, "characterMedium", 0, float32(frame)/24)
		if worst := max(farthest(ours, maya), farthest(maya, ours)); worst > 0.004 { // a thousandth of the model's size
			t.Errorf("in frame %d a vertex is %g m from its place", frame, worst)
		} else {
			t.Logf("frame %d is within %g m", frame, worst)
		}
	}
}

func farthest(from, to []vmath.Vec3) (worst float32) {
	for _, a := range from {
		nearest := float32(math.MaxFloat32)
		for _, b := range to {
			nearest = min(nearest, a.Distance(b))
		}
		worst = max(worst, nearest)
	}
	return worst
}

func TestFBXMatchesItsGLB(t *testing.T) {
	corpus.NeedAssimp(t)
	fbx := must(model.Load(corpus.Path(t, "fbx/Velociraptor.fbx")))
	glb := must(model.Load(corpus.Path(t, "models/Velociraptor.glb")))
	same(t, "bounds", fbx.NewPose().Bounds(), glb.NewPose().Bounds())
	if err := glb.AddClips(fbx); err != nil {
		t.Error(err)
	}
	roundTrip(t, fbx)
}

// fbxText is a text FBX file: a bone, 100 up and turned a quarter about Z by a pre-rotation.
func fbxText(settings, objects, connections string) string {
	return `; FBX 7.4.0 project file
FBXHeaderExtension: {
	FBXVersion: 7400
}
GlobalSettings: {
	Properties70: {
		` + settings + `
	}
}
Objects: {
	Model: 1, "Model::mixamorig:Hips", "LimbNode" {
		Properties70: {
			P: "PreRotation", "Vector3D", "Vector", "",0,0,90
			P: "Lcl Translation", "Lcl Translation", "", "A",0,100,0
		}
	}
` + objects + `
}
Connections: {
	C: "OO",1,0
` + connections + `
}
`
}

// fbxCharacter hangs a textured triangle on the bone.
func fbxCharacter(settings, texture string) string {
	return fbxText(settings, `
	Model: 2, "Model::body", "Mesh" {
	}
	Geometry: 3, "Geometry::body", "Mesh" {
		Vertices: *9 {
			a: 0,0,0,100,0,0,0,100,0
		}
		PolygonVertexIndex: *3 {
			a: 0,1,-3
		}
		LayerElementMaterial: 0 {
			MappingInformationType: "AllSame"
			ReferenceInformationType: "IndexToDirect"
			Materials: *1 {
				a: 0
			}
		}
		Layer: 0 {
			LayerElement: {
				Type: "LayerElementMaterial"
				TypedIndex: 0
			}
		}
	}
	Material: 4, "Material::skin", "" {
		ShadingModel: "phong"
	}
	Texture: 5, "Texture::skin", "" {
		RelativeFilename: "`+texture+`"
	}`, `
	C: "OO",2,1
	C: "OO",3,2
	C: "OO",4,2
	C: "OP",5,4, "DiffuseColor"`)
}

// fbxClip has no mesh. In one second it turns the bone a quarter about X and raises it by 100.
func fbxClip() string {
	curve := func(id int, values string) string {
		return fmt.Sprintf("AnimationCurve: %d, \"AnimCurve::\", \"\" {\nKeyTime: *2 {\na: 0,46186158000\n}\nKeyValueFloat: *2 {\na: %s\n}\n}\n", id, values)
	}
	return fbxText("", `
	AnimationStack: 10, "AnimStack::mixamo.com", "" {
	}
	AnimationLayer: 11, "AnimLayer::Layer0", "" {
	}
	AnimationCurveNode: 12, "AnimCurveNode::R", "" {
	}
	AnimationCurveNode: 14, "AnimCurveNode::T", "" {
	}
	`+curve(13, "0,90")+curve(15, "100,200"), `
	C: "OO",11,10
	C: "OO",12,11
	C: "OP",12,1, "Lcl Rotation"
	C: "OP",13,12, "d|X"
	C: "OO",14,11
	C: "OP",14,1, "Lcl Translation"
	C: "OP",15,14, "d|Y"`)
}

func TestOneFileForTheCharacterAndOneForEachClip(t *testing.T) {
	corpus.NeedAssimp(t)
	fsys := texts(map[string]string{"-o $(hero).FBX": fbxCharacter("", "gone.png"), "Jump.fbx": fbxClip()})
	m := must(model.LoadFS(fsys, "-o $(hero).FBX"))
	if err := m.AddClips(must(model.LoadFS(fsys, "Jump.fbx"))); err != nil {
		t.Fatal(err)
	}
	same(t, "nodes", len(m.Nodes), 3)
	same(t, "files", m.Files, []string{"-o $(hero).FBX", "Jump.fbx"})
	same(t, "warnings", m.Warnings, []string{`texture "gone.png": file does not exist; put it beside the model`})
	same(t, "at rest", posed(m, "body", model.None, 0), points(0, 1, 0, 1, 1, 0, 0, 2, 0))
	same(t, "at the clip's end", posed(m, "body", m.Clip("Jump"), 1), points(0, 2, 0, 0, 2, 1, 0, 3, 0))
}

func TestFBXRotationPivotAndGeometricOffset(t *testing.T) {
	corpus.NeedAssimp(t)
	pivoted := strings.Replace(fbxClip(), `P: "PreRotation", "Vector3D", "Vector", "",0,0,90`, `P: "RotationPivot", "Vector3D", "Vector", "",0,100,0
			P: "GeometricTranslation", "Vector3D", "Vector", "",0,300,0`, 1)
	m := must(model.LoadFS(texts(map[string]string{"a.fbx": pivoted}), "a.fbx"))
	pose := m.NewPose()
	for time, want := range []vmath.Vec3{{Y: 4}, {Y: 3, Z: 2}} {
		pose.Sample(0, float32(time))
		pose.Update()
		same(t, "origin of the geometry", pose.World[m.Node("mixamorig:Hips")].Origin, want)
	}
}

func TestFBXInInchesWithZUp(t *testing.T) {
	corpus.NeedAssimp(t)
	settings := `P: "UpAxis", "int", "Integer", "",2
		P: "FrontAxis", "int", "Integer", "",1
		P: "FrontAxisSign", "int", "Integer", "",-1
		P: "UnitScaleFactor", "double", "Number", "",2.54`
	m := must(model.LoadFS(texts(map[string]string{"a.fbx": fbxCharacter(settings, "")}), "a.fbx"))
	same(t, "vertices", posed(m, "body", model.None, 0), points(0, 0, -2.54, 2.54, 0, -2.54, 0, 0, -5.08))
}

func TestBinaryFBXInMetersWithZUp(t *testing.T) {
	corpus.NeedAssimp(t)
	data := must(os.ReadFile(corpus.Path(t, "fbx/Velociraptor.fbx")))
	load := func() vmath.Vec3 {
		return must(model.LoadFS(fstest.MapFS{"a.fbx": {Data: data}}, "a.fbx")).NewPose().Bounds().Size()
	}
	before := load()
	for name, value := range map[string]any{"UnitScaleFactor": 100.0, "UpAxis": int32(2), "FrontAxis": int32(1)} {
		_, rest, _ := bytes.Cut(data, []byte("\x00"+name+"S"))
		_, rest, _ = bytes.Cut(rest, []byte("S\x00\x00\x00\x00")) // the empty flags; then come a type and the value
		must(binary.Encode(rest[1:], binary.LittleEndian, value))
	}
	same(t, "size", load().Scale(0.01), vmath.V3(before.X, before.Z, before.Y))
}

func TestFBXWithAnEmbeddedTexture(t *testing.T) {
	corpus.NeedAssimp(t)
	const named = `..\..\home\app\skins.fbm\skin.png`
	text := strings.NewReplacer(
		"Objects: {", `Objects: {
	Video: 6, "Video::skin", "Clip" {
		RelativeFilename: "`+named+`"
		Content: , "`+base64.StdEncoding.EncodeToString(picture())+`"
	}`,
		"Connections: {", "Connections: {\nC: \"OO\",6,5",
	).Replace(fbxCharacter("", named))
	m := must(model.LoadFS(texts(map[string]string{"a.fbx": text}), "a.fbx"))
	if m.Warnings != nil {
		t.Fatal(m.Warnings)
	}
	same(t, "pixel", m.Materials[0].BaseColorMap.Image.Pixels.NRGBAAt(0, 0), orange)
}

func TestFBXFindsTexturesThatItNamesOnTheArtistsMachine(t *testing.T) {
	corpus.NeedAssimp(t)
	for named, where := range map[string]string{
		`C:\Users\kim\My Art\Skin 100%.PNG`: "art/skin 100%.png",
		`/home/kim/skin.png`:                "art/textures/skin.png",
		`..\..\..\..\temp\skin.png`:         "art/hero.fbm/skin.png",
		`..\maps\skin.png`:                  "maps/skin.png",
	} {
		fsys := texts(map[string]string{"art/hero.fbx": fbxCharacter("", named), where: string(picture())})
		m := must(model.LoadFS(fsys, "art/hero.fbx"))
		same(t, "files", m.Files, []string{"art/hero.fbx", where})
		same(t, "pixel", m.Materials[0].BaseColorMap.Image.Pixels.NRGBAAt(0, 0), orange)
	}
}

const objTriangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nusemtl skin\nf 1/1 2/2 3/3\n"

func TestOBJWithItsMaterials(t *testing.T) {
	corpus.NeedAssimp(t)
	library := "# Blender 4.0 MTL File\nnewmtl skin\nKd 0 0 0\nmap_Kd -s 1 1 1 my skin.png\nmap_Bump -bm 1.0 my skin.png\n"
	for name, files := range map[string]map[string]string{
		"plain":    {"a.obj": "mtllib my a.mtl\n" + objTriangle, "my a.mtl": library, "my skin.png": string(picture())},
		"several":  {"a.obj": "mtllib b.mtl c.mtl\n" + objTriangle, "b.mtl": "newmtl x", "c.mtl": library, "my skin.png": string(picture())},
		"a folder": {"a.obj": "mtllib m\\a.mtl\n" + objTriangle, "m/a.mtl": library, "m/my skin.png": string(picture())},
		"Windows": {
			"a.obj": "\ufeffmtllib C:\\art\\A.MTL\r\n" + strings.NewReplacer("\n", "\r\n", "2/2 ", "2/2 \\\r\n").Replace(objTriangle),
			"a.mtl": "\ufeff" + strings.ReplaceAll(library, "\n", "\r\n"), "my skin.png": string(picture()),
		},
	} {
		m := must(model.LoadFS(texts(files), "a.obj"))
		same(t, name+": warnings", m.Warnings, nil)
		same(t, name+": files", len(m.Files), len(files))
		same(t, name+": positions", first(m).Positions, points(0, 0, 0, 0, 1, 0, -1, 0, 0))
		same(t, name+": UVs", first(m).UVs[0], []vmath.Vec2{{Y: 1}, {}, {X: 1, Y: 1}})
		same(t, name+": colour", m.Materials[0].BaseColor, vmath.White)
		if m.Materials[0].BaseColorMap.Image == nil || m.Materials[0].NormalMap.Image == nil {
			t.Errorf("%s: a map is missing", name)
		}
	}
}

func TestOBJCutsOutHolesAndGlowsByItsMap(t *testing.T) {
	corpus.NeedAssimp(t)
	for alphas, want := range map[[2]uint8]model.AlphaMode{{255, 0}: model.Mask, {255, 255}: model.Opaque, {0, 90}: model.Opaque} {
		pixels := image.NewNRGBA(image.Rect(0, 0, 2, 1))
		pixels.Pix[3], pixels.Pix[7] = alphas[0], alphas[1]
		m := must(model.LoadFS(texts(map[string]string{
			"a.obj": "mtllib a.mtl\n" + objTriangle, "a.mtl": "newmtl skin\nmap_Kd a.png\nmap_Ke a.png\n", "a.png": string(encodePNG(pixels)),
		}), "a.obj"))
		same(t, fmt.Sprint("the mode for ", alphas), m.Materials[0].AlphaMode, want)
		same(t, "glow", m.Materials[0].Emissive, vmath.White)
	}
}

func TestFBXWithADamagedMeshSaysSo(t *testing.T) {
	corpus.NeedAssimp(t)
	data := must(os.ReadFile(corpus.Path(t, "fbx/Velociraptor.fbx")))
	_, count, _ := bytes.Cut(data, []byte("Verticesd"))
	count[0]++
	m, err := model.LoadFS(fstest.MapFS{"a.fbx": {Data: data}}, "a.fbx")
	if err == nil && !strings.Contains(fmt.Sprint(m.Warnings), "damaged") {
		t.Errorf("it loads with %d meshes and the warnings %q", len(m.Meshes), m.Warnings)
	}
}

func TestOBJCannotMakeAssimpReadAnAbsolutePath(t *testing.T) {
	corpus.NeedAssimp(t)
	root := onDisk(t, texts(map[string]string{"private.mtl": "newmtl skin\nKd 1 0 0\n", "private.png": string(picture())}))
	library := filepath.Join(root, "private.mtl")
	for _, statement := range []string{
		"mtllib " + library, "mtllib ../../../.." + library, "g a\fmtllib " + library, "g a\x00mtllib " + library,
		"mtl\\\nlib " + library, "mtllib local.mtl",
	} {
		folder := onDisk(t, texts(map[string]string{
			"a/b/a.obj": statement + "\n" + objTriangle, "a/b/local.mtl": "newmtl skin\nmap_Kd " + filepath.Join(root, "private.png"),
		}))
		material := must(model.Load(filepath.Join(folder, "a/b/a.obj"))).Materials[0]
		if material.BaseColor.G == 0 || material.BaseColorMap.Image != nil {
			t.Errorf("%q reached a private file", statement)
		}
	}
}

func TestBrokenFBXAndOBJ(t *testing.T) {
	corpus.NeedAssimp(t)
	fsys := texts(map[string]string{
		"cut.fbx": fbxClip()[:300], "lfs.fbx": lfsPointer, "prose.obj": "Dear reader", "range.obj": "v 0 0 0\nf 1 2 3\n", "a.obj": objTriangle,
	})
	for name, cause := range map[string]string{"cut.fbx": "truncated", "lfs.fbx": "Git LFS", "prose.obj": "no faces", "range.obj": "out of range"} {
		_, err := model.LoadFS(fsys, name)
		wantError(t, err, name, cause)
	}
	t.Setenv("PATH", t.TempDir())
	_, err := model.LoadFS(fsys, "a.obj")
	wantError(t, err, "a.obj", "assimp-utils")
}

func TestAddClips(t *testing.T) {
	clips := func(name, hip, knee string) *model.Model {
		f := triangle().set("meshes", "null").set("scenes", `[{"name":"Kick","nodes":[1]}]`)
		f.set("nodes", `[{"name":"`+knee+`"},{"name":"`+hip+`","children":[0]}]`)
		f.channel(0, "translation", "STEP", f.floats("SCALAR", 0), f.floats("VEC3", 0, 0, 2))
		f.channel(1, "translation", "STEP", f.floats("SCALAR", 0), f.floats("VEC3", 0, 0, 1))
		return f.set("animations/0/name", `"`+name+`"`).load(t)
	}
	m := skinned().withNormals().load(t)
	wantError(t, m.AddClips(clips("a", "pelvis", "shin")), `["pelvis" "shin"]`)
	wantError(t, m.AddClips(triangle().load(t)), "no clips")
	for i, names := range [][2]string{{"Armature|mixamo.com|Layer0", "Kick"}, {"Take 001", "Kick 2"}, {"Punch", "Punch"}} {
		if err := m.AddClips(clips(names[0], "rig1:hip", "knee")); err != nil {
			t.Fatal(err)
		}
		same(t, "index of "+names[1], m.Clip(names[1]), i)
		same(t, "vertices", posed(m, "body", i, 0), points(0, 0, 1, -1, 0, 3, 0, 1, 3))
	}
}
