package madang_test

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/corpus"
	"github.com/madang-engine/madang/internal/race"
	"github.com/madang-engine/madang/internal/wine"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

func placePoster(s *madang.Scene, texture *madang.Texture, x float32) madang.MeshRenderer {
	material := newUnlit(s, madang.Opaque, vmath.White)
	material.SetTexture("BaseColorMap", texture)
	return placeMesh(s, s.Rectangle(), material, x, 0, 0)
}

func TestLossyWebPTextureHasItsFullRange(t *testing.T) {
	const halfClearRed = "UklGRmQAAABXRUJQVlA4WAoAAAAQAAAADwAADwAAQUxQSAoAAAABB9C/iAhERP8DVlA4IDQAAAAQAgCdASoQABAAAIAIJaACdLoB+AH6AAPIAP77sCv/uXtI85bf9y+f/7DYeD8SB//YPgAA"
	g, s := startWithAssets(t, inMemory(map[string][]byte{"red.webp": must(base64.StdEncoding.DecodeString(halfClearRed))}))
	placePoster(s, must(s.LoadTexture("red.webp", madang.TextureOptions{})), 0)
	g.Frames(1)
	expectColorAt(t, g, 0, 0, 0xff1400)
}

func TestAssetsAreShared(t *testing.T) {
	dir := basicFolder(t)
	t.Chdir(string(dir))
	for name, fsys := range map[string]fs.FS{"paths": nil, "folder": os.DirFS("."), "embedded": inMemory(basicAssets())} {
		t.Run(name, func(t *testing.T) {
			g, s := startWithAssets(t, fsys)
			sign, green := must(s.LoadModel("sign.glb")), must(s.LoadTexture("green.png", madang.TextureOptions{}))
			expectEqual(t, "the model by another path", must(s.LoadModel(`.\art\..\sign.glb`)), sign)
			if fsys == nil {
				expectEqual(t, "the model by its full path", must(s.LoadModel(dir.path("sign.glb"))), sign)
			}
			expectEqual(t, "the texture", must(s.LoadTexture("./green.png", madang.TextureOptions{})), green)
			expectEqual(t, "sharing with other options", must(s.LoadTexture("green.png", madang.TextureOptions{Linear: true})) == green, false)
			expectEqual(t, "the sound", must(s.LoadSound("beep.wav")), must(s.LoadSound("./beep.wav")))
			s.New("sign").Render(sign)
			placePoster(s, green, 2)
			g.Frames(1)
			expectColorAt(t, g, 0, 0, 0xff0000)
			expectColorAt(t, g, 2, 0, 0x00ff00)
			if _, err := s.LoadModel("none.glb"); !errors.Is(err, fs.ErrNotExist) {
				t.Errorf("a missing file gives %v", err)
			}
			s.Switch(plainSetup)
			g.Frames(1)
			expectPanic(t, "another scene", func() { g.Scene().New("sign").Render(sign) })
			sign.Release()
		})
	}
}

func TestBadAssetsNameFileAndCause(t *testing.T) {
	g, dir := startInFolder(t)
	s := g.Scene()
	var wide bytes.Buffer
	check(png.Encode(&wide, image.NewGray(image.Rect(0, 0, gfx.MaxTextureSize+1, 1))))
	dir.put("wide.png", wide.Bytes())
	dir.put("cut.png", solidPNG(0, 64)[:60])
	dir.put("cut.glb", basicAssets()["sign.glb"][:200])
	dir.write("folder.png/file", "")
	for name, cause := range map[string]string{"wide.png": "scale it down", "cut.png": "truncated", "beep.wav": "not a PNG", "folder.png": "must be a file"} {
		expectError(t, errorOf(s.LoadTexture(name, madang.TextureOptions{})), name, cause)
	}
	expectError(t, errorOf(s.LoadModel("cut.glb")), "cut.glb", "truncated")
	expectError(t, errorOf(s.LoadSound("blue.png")), "blue.png")
	expectError(t, errorOf(s.LoadShader("blue.png", madang.Opaque)), "blue.png")
	expectError(t, errorOf(s.NewMesh("torn", gfx.Geometry[madang.Vertex]{Vertices: make([]madang.Vertex, 3), Indices: []uint32{0, 1, 3}})), "torn")
	expectError(t, errorOf(s.NewRenderTexture(0, 8)), "Width")

	dir.put("cut.glb", basicAssets()["sign.glb"])
	must(s.LoadModel("cut.glb")) // a failure is not remembered
}

// assetsGate holds back the opening of one file.
type assetsGate struct {
	fs.FS
	name string
	open chan struct{}
}

func (g assetsGate) Open(name string) (fs.File, error) {
	if name == g.name {
		<-g.open
	}
	return g.FS.Open(name)
}

func TestPreload(t *testing.T) {
	gate := assetsGate{inMemory(basicAssets()), "sign.glb", make(chan struct{})}
	g, s := startWithAssets(t, gate)
	loading := s.Preload().Textures(madang.TextureOptions{}, "green.png", "none.png").Sounds("beep.wav")
	expectEqual(t, "the progress before a frame", loading.Progress(), 0)
	await(t, g, "the small files", loading.Done)
	loading.Models("sign.glb")
	g.Frames(3)
	expectEqual(t, "the progress while the model is read", loading.Progress(), 0.75)
	close(gate.open)
	await(t, g, "the model", loading.Done)
	expectError(t, loading.Err(), "none.png")

	memory := s.Stats().GPUMemory
	sign := must(s.LoadModel("sign.glb"))
	expectEqual(t, "the memory after LoadModel", s.Stats().GPUMemory, memory)
	s.New("sign").Render(sign)
	expectEqual(t, "a second preload", s.Preload().Models("sign.glb").Done(), true)

	early := s.Preload().Textures(madang.TextureOptions{}, "blue.png")
	placePoster(s, must(s.LoadTexture("blue.png", madang.TextureOptions{})), 2)
	expectEqual(t, "a preload that a load has overtaken", early.Done(), true)
	g.Frames(1)
	expectColorAt(t, g, 0, 0, 0xff0000)
	expectColorAt(t, g, 2, 0, 0x0000ff)

	late := s.Preload().Textures(madang.TextureOptions{Linear: true}, "blue.png")
	g.Close()
	expectError(t, late.Err(), "the scene ended")
}

func TestReloadKeepsWhatTheGameHasSet(t *testing.T) {
	g, dir := startInFolder(t)
	s := g.Scene()
	sign, green := must(s.LoadModel("sign.glb")), must(s.LoadTexture("green.png", madang.TextureOptions{}))
	sign.Materials()[1].SetColor("BaseColor", vmath.RGB(1, 1, 0))
	walker, still := s.New("walker").Animate(sign), s.New("still").Render(sign)
	walker.Play("Slide")
	walker.Seek(0.5)
	walker.SetMorph("Left", 1)
	check(walker.Attach(placePoster(s, green, 2).Object(), "Flag"))
	still.Object().SetPosition(vmath.V3(3, -3, 0))
	still.SetHidden("Flag", true)
	still.SetMaterial(0, newUnlit(s, madang.Opaque, vmath.RGB(1, 0, 1)))
	must(s.Instantiate(sign)).SetPosition(vmath.V3(-3, -3, 0))
	awaitColorAt(t, g, 1, 0, 0xff0000)

	// The artist repaints it, and the exporter writes the clips and materials in another order.
	next := signModel(0x00ffff)
	slices.Reverse(next.Clips)
	slices.Reverse(next.Materials)
	next.Meshes[0].Primitives[0].Material, next.Meshes[1].Primitives[0].Material = 1, 0
	dir.put("sign.glb", encodeGLB(next))
	awaitColorAt(t, g, 1, 0, 0x00ffff)
	for at, rgb := range map[[2]float32]uint32{{-1, 2}: 0xffff00, {3, 2}: 0x00ff00, {3, -3}: 0xff00ff, {3, -1}: 0, {-3, -3}: 0x00ffff, {-3, -1}: 0xffff00} {
		expectColorAt(t, g, at[0], at[1], rgb)
	}
	expectEqual(t, "the clip", walker.Playing("Slide"), true)

	dir.put("sign.glb", encodeGLB(next)[:100])
	await(t, g, "the warning", func() bool { return hasLogged(g, "keeping the last good model: sign.glb") })
	expectColorAt(t, g, 1, 0, 0x00ffff)

	next.Nodes, next.Clips = next.Nodes[:1], nil
	dir.put("sign.glb", encodeGLB(next))
	awaitColorAt(t, g, 0, 0, 0x00ffff)
	expectColorAt(t, g, 2, 0, 0x00ff00) // it has lost its bone

	dir.put("green.tmp", solidPNG(0x0000ff, 4)) // as most editors save
	check(os.Rename(dir.path("green.tmp"), dir.path("green.png")))
	awaitColorAt(t, g, 2, 0, 0x0000ff)
	expectEqual(t, "the size", fmt.Sprint(green.Size()), "4 4")

	beep, file := must(s.LoadSound("beep.wav")), basicAssets()["beep.wav"]
	length := beep.Duration()
	s.Audio()
	dir.put("beep.wav", bytes.Replace(bytes.Replace(file, []byte("RIFF\x28"), []byte("RIFF\x2a"), 1), []byte("\x04\x00\x00\x00\x00\x10"), []byte("\x06\x00\x00\x00\x00\x00\x00\x10"), 1))
	await(t, g, "the longer sound", func() bool { return beep.Duration() > length })
	if !race.Enabled() {
		expectEqual(t, "the allocations while files are watched", g.Allocations(), 0)
	}
}

func TestReloadOutlastsTheFolder(t *testing.T) {
	if wine.Running() {
		t.Skip("Wine does not report that a watched folder is gone")
	}
	g, dir := startInFolder(t)
	dir.put("art/wall.png", solidPNG(0xff0000, 2))
	placePoster(g.Scene(), must(g.Scene().LoadTexture("art/wall.png", madang.TextureOptions{})), 0)
	check(os.RemoveAll(dir.path("art")))
	await(t, g, "the warning", func() bool { return hasLogged(g, "keeping the last good texture") })
	dir.put("art/wall.png", solidPNG(0x00ff00, 2))
	awaitColorAt(t, g, 0, 0, 0x00ff00)
}

func TestReleaseFreesMemory(t *testing.T) {
	g, dir := startInFolder(t)
	s, big := g.Scene(), signModel(0)
	big.Materials[0].BaseColorMap.Image.Pixels = solidPicture(0xff0000, 512)
	dir.put("big.glb", encodeGLB(big))
	dir.put("big.png", solidPNG(0x00ff00, 512))
	memory := func() int {
		g.Frames(4) // the GPU lets go a few frames later
		return s.Stats().GPUMemory
	}
	var after []int
	for range 6 {
		sign, texture := must(s.LoadModel("big.glb")), must(s.LoadTexture("big.png", madang.TextureOptions{}))
		ball := must(s.NewMesh("ball", gfx.SphereGeometry[madang.Vertex](0.5, 32)))
		walker, poster, level := s.New("walker").Animate(sign), placePoster(s, texture, 2), must(s.Instantiate(sign))
		walker.Play("Drop")
		poster.SetMesh(ball)
		must(s.LoadModel("big.glb")).Release()
		held := memory()
		expectColorAt(t, g, 0, 0, 0xff0000)
		expectColorAt(t, g, 2, 0, 0x00ff00)

		sign.Release()
		sign.Release()
		texture.Release()
		if freed := held - memory(); freed < 2*512*512*4 {
			t.Fatalf("releasing two textures of 1 MiB freed %d bytes", freed)
		}
		expectColorAt(t, g, 0, 0, 0)
		expectColorAt(t, g, 2, 0, 0)
		walker.CrossFade("Slide", 0.1) // what has a released model still works
		expectError(t, errorOf(s.Instantiate(sign)), "released")
		poster.Material().Release()
		for _, o := range []madang.GameObject{walker.Object(), poster.Object(), level} {
			o.Destroy()
		}
		ball.Release()
		after = append(after, memory())
	}
	expectEqual(t, "the memory after six rounds, against that after three,", after[5], after[2])
}

func TestInstantiate(t *testing.T) {
	g, _ := startInFolder(t)
	s, data := g.Scene(), signModel(0xff0000)
	data.Nodes[1].Weights[0] = 1
	data.Nodes = append(data.Nodes, model.Node{Name: "Twin", Parent: 1, Skin: model.None, Local: vmath.Transform{Position: vmath.V3(2, 0, 0), Rotation: vmath.NoRotation, Scale: vmath.V3(-1, 1, 1)}})
	sign := must(s.NewModel(data))
	whole := s.New("whole").Render(sign)
	g.Frames(1)
	want := g.Picture()
	whole.Object().Destroy()
	level := must(s.Instantiate(sign))
	g.Frames(1)
	expectEqual(t, "the difference from the whole model", madangtest.Difference(g.Picture(), want, 1), 0)

	flag, _ := level.Child("Flag")
	flag.Translate(vmath.V3(0, -4, 0))
	g.Frames(1)
	expectColorAt(t, g, 0, 0, 0xff0000)
	expectColorAt(t, g, -2, -2, 0xffffff)
	expectColorAt(t, g, 2, -2, 0xff0000)
	batches := s.Stats().Batches
	must(s.Instantiate(sign))
	g.Frames(1)
	expectEqual(t, "the batches with a second copy", s.Stats().Batches, batches)
	expectError(t, errorOf(s.Instantiate(must(s.NewModel(figure.New(figure.Style{}))))), "has a skin")
}

func TestLevelThatRepeatsAMesh(t *testing.T) {
	forest := func(trees int) *model.Model {
		tree := model.Primitive{Material: model.None, Indices: []uint32{0, 1, 2}, Positions: make([]vmath.Vec3, 10_000)}
		for i := range tree.Positions {
			tree.Positions[i] = [...]vmath.Vec3{{X: -1, Y: -1}, {Y: 1}, {X: 1, Y: -1}}[i%3]
		}
		tree.Normals = slices.Repeat([]vmath.Vec3{{Z: -1}}, len(tree.Positions))
		data := &model.Model{Name: "forest", FileUnit: 1, Meshes: []model.Mesh{{Primitives: []model.Primitive{tree}}}}
		for i := range trees {
			data.Nodes = append(data.Nodes, model.Node{Parent: model.None, Skin: model.None, Local: vmath.NoTransform})
			data.Nodes[i].Local.Position.X = 2 * float32(i)
		}
		return data
	}
	g, s := startGame(t)
	m := must(s.NewModel(forest(40)))
	expectNear(t, "the far corner", m.Bounds().Max, vmath.V3(79, 1, 0))
	level := must(s.Instantiate(m))
	g.Frames(1)
	want := g.Picture()
	level.Destroy()
	s.New("whole").Render(m)
	g.Frames(1)
	expectEqual(t, "the difference between the whole and its pieces", madangtest.Difference(g.Picture(), want, 1), 0)
	expectEqual(t, "whether any tree shows", crowdCoverage(want) > 200, true)
}

func TestReadyMeshes(t *testing.T) {
	g, s := startGame(t)
	red := newUnlit(s, madang.Opaque, pureRed)
	for mesh, size := range map[*madang.Mesh]vmath.Vec3{
		s.Cube(): vmath.One, s.Sphere(): vmath.One, s.Capsule(): {X: 1, Y: 2, Z: 1}, s.Rectangle(): {X: 1, Y: 1}, s.Plane(): {X: 1, Z: 1},
	} {
		mesh.Release()
		expectNear(t, "the far corner", mesh.Bounds().Max, size.Scale(0.5))
		o := placeMesh(s, mesh, red, 0, 0, 0).Object()
		if o.SetScale(vmath.V3(3, 3, 3)); mesh == s.Plane() {
			o.Rotate(vmath.Right, vmath.Radians(-90))
		}
		g.Frames(1)
		expectColorAt(t, g, 1.3, 0, 0xff0000)
		expectColorAt(t, g, 1.7, 0, 0)
		o.Destroy()
	}
}

func TestClipsFromOtherFiles(t *testing.T) {
	g, dir := startInFolder(t)
	s, rise := g.Scene(), signModel(0)
	rise.Clips = rise.Clips[1:]
	rise.Clips[0].Name, rise.Clips[0].Channels[0].Values[4] = "Rise", 2
	dir.put("rise.glb", encodeGLB(rise))
	loading := s.Preload().ModelWithClips("sign.glb", "rise.glb")
	sign := must(s.LoadModel("sign.glb", "rise.glb"))
	expectEqual(t, "the preload", loading.Done(), true)
	expectEqual(t, "the clips", fmt.Sprint(sign.Clips(), must(s.LoadModel("sign.glb")).Clips()), "[Slide Drop Rise] [Slide Drop]")
	a := s.New("sign").Animate(sign)
	a.PlayOnce("Rise")
	a.Seek(1)
	saveReload(g, dir)
	check(g.Step(0))
	expectColorAt(t, g, 0, 2, 0xff0000)

	rise.Clips[0].Channels[0].Values[4] = 3
	dir.put("rise.glb", encodeGLB(rise))
	awaitColorAt(t, g, 0, 3, 0xff0000)
	rise.Nodes[0].Name = "Tail"
	dir.put("other.glb", encodeGLB(rise))
	expectError(t, errorOf(g.Scene().LoadModel("sign.glb", "other.glb")), "other.glb", "Tail")
}

func TestOBJAndFBXAreModels(t *testing.T) {
	corpus.NeedAssimp(t)
	files := map[string][]byte{
		"art/wall.OBJ": []byte("mtllib wall.mtl\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nusemtl paint\nf 1/1 4/1 3/1 2/1\n"),
		"art/wall.mtl": []byte("newmtl paint\nKd 1 1 1\nmap_Kd green.png\n"), "art/green.png": solidPNG(0x00ff00, 2),
	}
	show := func(s *madang.Scene) {
		wall := must(s.LoadModel("art/wall.OBJ"))
		for _, material := range wall.Materials() {
			material.SetShader(s.Unlit(madang.Opaque))
			material.SetDoubleSided(true)
		}
		must(s.Instantiate(wall))
	}
	g, s := startWithAssets(t, inMemory(files))
	show(s)
	g.Frames(1)
	expectColorAt(t, g, 0, 0, 0x00ff00)

	g, dir := startInFolder(t)
	for name, data := range files {
		dir.put(name, data)
	}
	show(g.Scene())
	saveReload(g, dir)
	dir.put("art/green.png", solidPNG(0x0000ff, 2))
	awaitColorAt(t, g, 0, 0, 0x0000ff)

	if testing.Short() {
		return
	}
	fbx := corpus.Path(t, "fbx/Velociraptor.fbx")
	dir.put(filepath.Base(fbx), must(os.ReadFile(fbx)))
	raptor := must(g.Scene().LoadModel("Velociraptor.fbx"))
	if clips := strings.Join(raptor.Clips(), " "); len(raptor.Clips()) != 6 || !strings.Contains(clips, "Run") {
		t.Errorf("the FBX file has the clips %s", clips)
	}
}
