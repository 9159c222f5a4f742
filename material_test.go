package madang_test

import (
	"bytes"
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/shader"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/vmath"
)

//go:generate go run ./cmd/madang shader build testdata/dye.hlsl testdata/fill.hlsl

// materialFiles returns the shaders of testdata as a game would ship them, in a folder "shaders".
func materialFiles(names ...string) map[string][]byte {
	files := map[string][]byte{}
	for _, name := range names {
		files["shaders/"+name] = must(os.ReadFile("testdata/" + name))
	}
	return files
}

func materialOnDisk(t *testing.T, names ...string) (*madangtest.Game, folder) {
	g, dir := startInFolder(t)
	for name, data := range materialFiles(names...) {
		dir.put(name, data)
	}
	return g, dir
}

func materialEdit(dir folder, name, old, edited string) {
	dir.write(name, strings.Replace(dir.read(name), old, edited, 1))
}

func TestOwnMaterial(t *testing.T) {
	g, s := startWithAssets(t, inMemory(materialFiles("dye.hlsl", "dye.hlsli", "dye.shader")))
	shader := must(s.LoadShader("shaders/dye.hlsl", madang.Opaque))
	dye := s.NewMaterial("dye", shader)
	first, second := placeMesh(s, s.Rectangle(), dye, -2, 0, 0), placeMesh(s, s.Rectangle(), dye, 2, 0, 0)
	expect := func(left, right uint32) {
		t.Helper()
		g.Frames(1)
		expectColorAt(t, g, -2, 0, left)
		expectColorAt(t, g, 2, 0, right)
	}
	expect(0, 0)
	dye.SetFloat("Colors", 1, 0, 0, 1, 1, 0.4, 0, 1)
	expect(0xff0000, 0xff0000)
	dye.SetFloat("Choice", 1)
	expect(0xff6600, 0xff6600)
	first.SetColor(pureGreen)
	second.SetData(vmath.Vec4{Z: 1})
	expect(0x006600, 0xff66ff)
	expectEqual(t, "the batches", s.Stats().Batches, 1)
	dye.SetTexture("Pattern", must(s.NewTexture(solidPicture(0x80ffff, 1), madang.TextureOptions{})))
	expect(0x006600, 0x8066ff)
	dye.SetMatrix("Mixer", vmath.Mat4{{Z: 1}}) // adds red to blue, if rows are rows
	second.SetData(vmath.Vec4{})
	expect(0x006600, 0x806680)

	faint := dye.Clone("faint")
	faint.SetFloat("Colors", 0, 0, 0, 0, 0, 1, 0, 0.4)
	second.SetMaterial(faint)
	expect(0x006600, 0x00ff00)
	faint.SetShader(shader.In(madang.Transparent))
	expect(0x006600, 0x006600)
	faint.SetShader(shader.In(madang.Mask))
	expect(0x006600, 0)
	faint.SetFloat("AlphaCutoff", 0.3)
	expect(0x006600, 0x00ff00)

	dye.SetFloat("Choise", 1)
	expectEqual(t, "word of a misspelt name", hasLogged(g, "uses no parameter Choise"), true)
	expectEqual(t, "a warning about the .shader", hasLogged(g, "has changed since"), false)
	shader.Release()
	expect(0, 0)
	dye.SetShader(must(s.NewShader(materialFiles("dye.shader")["shaders/dye.shader"], madang.Opaque)))
	expect(0x006600, 0)
}

func TestOwnMaterialKeepsInstancingAndSkinning(t *testing.T) {
	g, s := startWithAssets(t, inMemory(materialFiles("dye.shader")))
	data := figure.New(figure.Style{})
	for i := range data.Meshes {
		for j := range data.Meshes[i].Primitives {
			data.Meshes[i].Primitives[j].Colors = nil
		}
	}
	dancer := must(s.NewModel(data))
	dye := s.NewMaterial("dye", must(s.LoadShader("shaders/dye.hlsl", madang.Opaque)))
	dye.SetFloat("Colors", 1, 1, 1, 1)
	var crowd []madang.ModelAnimator
	for i := range 12 {
		a := s.New("dancer").Animate(dancer)
		a.Object().SetPosition(vmath.V3(float32(i%4)*2-3, float32(i/4)*2.5-3.5, 0))
		a.Start(i%len(data.Clips), madang.Playback{})
		a.Seek(0.6)
		a.SetColor(vmath.RGB(1, float32(i)/12, 0))
		crowd = append(crowd, a)
	}
	draw := func(material *madang.Material) (draws int) {
		for _, a := range crowd {
			a.SetMaterial(0, material)
		}
		for range 3 {
			check(g.Step(0))
		}
		return s.Stats().Draws
	}
	draws, want := draw(newUnlit(s, madang.Opaque, vmath.White)), g.Picture()
	expectEqual(t, "the draws", draw(dye), draws)
	expectEqual(t, "the batches", s.Stats().Batches, 1)
	expectEqual(t, "the difference from the engine's shader", madangtest.Difference(g.Picture(), want, 1), 0)
	g.Frames(10)
	expectEqual(t, "standing still", madangtest.Difference(g.Picture(), want, 1) == 0, false)
}

func TestShaderReload(t *testing.T) {
	g, dir := materialOnDisk(t, "dye.hlsl", "dye.hlsli", "dye.shader")
	dye := g.Scene().NewMaterial("dye", must(g.Scene().LoadShader("shaders/dye.hlsl", madang.Opaque)))
	dye.SetFloat("Colors", 1, 0, 0, 1)
	placeMesh(g.Scene(), g.Scene().Rectangle(), dye, 0, 0, 0)
	saveReload(g, dir)
	awaitColorAt(t, g, 0, 0, 0xff0000)

	materialEdit(dir, "shaders/dye.hlsli", "return color", "return colour")
	await(t, g, "the error", func() bool { return hasLogged(g, "keeping the last good shader") })
	expectEqual(t, fmt.Sprintf("file and line in %q", g.Log()), hasLogged(g, "dye.hlsli:3: "), true)
	expectColorAt(t, g, 0, 0, 0xff0000)
	materialEdit(dir, "shaders/dye.hlsli", "return colour", "return color.bgra")
	awaitColorAt(t, g, 0, 0, 0x0000ff)
}

func TestShaderMistakes(t *testing.T) {
	g, dir := materialOnDisk(t, "fill.shader")
	load := func(source string) error {
		dir.write("bad.hlsl", "\ufeff#include \"madang.hlsli\"\r\n\r\n"+source+"\r\n")
		return errorOf(g.Scene().LoadShader("bad.hlsl", madang.Opaque))
	}
	expectError(t, load("float4 Shade(Surface s) { return Tint; }"), "bad.hlsl:3: ", "Tint")
	expectError(t, load(`#include "none.hlsli"`), "bad.hlsl:3: ", "none.hlsli")
	expectError(t, load("float4 Paint(Surface s) { return 1; }"), "bad.hlsl", "must define float4 Shade")
	expectError(t, load("Texture2D Vertices; float4 Shade(Surface s) { return Vertices.Load(int3(0, 0, 0)); }"), "bad.hlsl", "another name")
	expectError(t, errorOf(g.Scene().LoadShader("shaders/fill.shader", madang.Opaque)), "fill.shader", "not a material")
}

func TestShippedShaders(t *testing.T) {
	files := materialFiles("dye.hlsl", "dye.hlsli", "dye.shader", "fill.hlsl")
	files["shaders/dye.hlsli"] = append(files["shaders/dye.hlsli"], "static const int Edited = 1;"...)
	g, s := startWithAssets(t, inMemory(files))
	must(s.LoadShader("shaders/dye.hlsl", madang.Opaque))
	expectEqual(t, "word of the edit", hasLogged(g, "shaders/dye.hlsli has changed since shaders/dye.shader was built"), true)
	expectError(t, errorOf(s.LoadProgram("shaders/fill.hlsl")), "`madang shader build` has not been run")

	if runtime.GOOS == "windows" {
		return // which always has a compiler
	}
	g, dir := materialOnDisk(t, "dye.hlsl", "dye.hlsli", "dye.shader")
	materialHideCompilers(t)
	materialEdit(dir, "shaders/dye.hlsli", "return color", "return 2 * color")
	must(g.Scene().LoadShader("shaders/dye.hlsl", madang.Opaque))
	expectEqual(t, "word of what to install", hasLogged(g, "glslang"), true)
}

type materialFiller struct{ pipeline *madang.Pipeline }

func (f *materialFiller) Draw(_ madang.GameObject, device *gfx.Device, _ *madang.Camera) {
	device.SetPipeline(f.pipeline.GPU())
	device.Draw(3, 0)
}

func TestProgramReload(t *testing.T) {
	g, dir := materialOnDisk(t, "fill.hlsl", "fill.shader")
	program := must(g.Scene().LoadProgram("shaders/fill.hlsl"))
	pipeline := must(program.NewPipeline(gfx.PipelineDesc{}, "VS", "PS"))
	expectEqual(t, "an equal pipeline", must(program.NewPipeline(gfx.PipelineDesc{}, "VS", "PS")), pipeline)
	expectError(t, errorOf(program.NewPipeline(gfx.PipelineDesc{}, "VSNone")), "VSNone")
	g.Scene().New("filler").Add(&materialFiller{pipeline})
	awaitColorAt(t, g, 0, 0, 0xff0000)

	materialEdit(dir, "shaders/fill.hlsl", "1, 0, 0, 1", "0, 1, 0, 1")
	awaitColorAt(t, g, 0, 0, 0x00ff00)
	dir.write("shaders/fill.hlsl", "cbuffer Paint { float4 Color; };\n"+strings.Replace(dir.read("shaders/fill.hlsl"), "0, 1, 0, 1", "Color", 1))
	await(t, g, "the warning", func() bool { return hasLogged(g, "Paint, which Go code must bind") })
	expectColorAt(t, g, 0, 0, 0x00ff00)
	dir.write("shaders/fill.hlsl", strings.Replace(string(materialFiles("fill.hlsl")["shaders/fill.hlsl"]), "float4 PS", "uint4 PS", 1))
	await(t, g, "the warning", func() bool { return hasLogged(g, "need another target") })
	expectColorAt(t, g, 0, 0, 0x00ff00)
	program.Release()
	expectEqual(t, "the released pipeline", pipeline.GPU(), nil)
}

// A .shader holds the engine's code, in bytecode that the engine of its day made.
func TestStaleShadersNeverRun(t *testing.T) {
	current := materialFiles("dye.shader")["shaders/dye.shader"]
	bundle := must(shader.Decode(current))
	for i, source := range bundle.Sources {
		if source.Name == "madang/varyings.hlsli" {
			bundle.Sources[i].Hash = shader.Hash([]byte("struct Varyings {};"))
		}
	}
	for name, stale := range map[string][]byte{
		"other headers": bundle.Encode(),
		"version 1":     bytes.Replace(current, []byte("shader\x00\x02"), []byte("shader\x00\x01"), 1),
	} {
		t.Run(name, func(t *testing.T) {
			for _, sources := range [][]string{nil, {"dye.hlsl", "dye.hlsli"}} {
				files := materialFiles(sources...)
				files["shaders/dye.shader"] = stale
				_, s := startWithAssets(t, inMemory(files))
				for _, err := range []error{
					errorOf(s.LoadShader("shaders/dye.hlsl", madang.Opaque)),
					errorOf(s.LoadShader("shaders/dye.shader", madang.Opaque)),
					errorOf(s.LoadProgram("shaders/dye.shader")),
					errorOf(s.NewShader(stale, madang.Opaque)),
				} {
					expectError(t, err, "`madang shader build")
				}
			}

			g, dir := materialOnDisk(t, "dye.hlsl", "dye.hlsli")
			dir.put("shaders/dye.shader", stale)
			dir.write("shaders/madang.hlsli", "#error a copy from an older engine")
			must(g.Scene().LoadShader("shaders/dye.hlsl", madang.Opaque)).Release()
			if runtime.GOOS != "windows" { // which always has a compiler
				materialHideCompilers(t)
				expectError(t, errorOf(g.Scene().LoadShader("shaders/dye.hlsl", madang.Opaque)), "`madang shader build", "glslang")
			}
		})
	}
}

func materialHideCompilers(t *testing.T) {
	for _, variable := range []string{"PATH", "XDG_CACHE_HOME", "HOME"} {
		t.Setenv(variable, t.TempDir())
	}
}

func TestEditsCannotEndAReload(t *testing.T) {
	g, dir := startInFolder(t)
	edit := func(declarations, value string) {
		dir.write("paint.fx", "#include \"madang.hlsli\"\n"+declarations+"\nfloat4 Shade(Surface s) { return "+value+"; }")
	}
	const matrices = "cbuffer Paint { matrix A, B; };"
	edit(matrices, "A[1]")
	s := g.Scene()
	paint := s.NewMaterial("paint", must(s.LoadShader("paint.fx", madang.Opaque)))
	paint.SetMatrix("A", vmath.Mat4{1: {X: 1}})
	paint.SetMatrix("B", vmath.Mat4{1: {Y: 1}})
	placeMesh(s, s.Rectangle(), paint, 0, 0, 0)
	awaitColorAt(t, g, 0, 0, 0xff0000)

	for _, c := range []struct{ declarations, value, logged string }{
		{matrices, "(A > B ? A : B)[1]", "Vulkan cannot run"},
		{"float4 Tint = 1;", "Tint", "initialiser"},
		{"Texture2D<uint> Ids;", "Ids[s.pixel]", "textures hold floats"},
		{"Texture2D SceneLights;", "SceneLights[s.pixel]", "another name"},
	} {
		if runtime.GOOS == "windows" && strings.Contains(c.logged, "Vulkan") {
			continue
		}
		edit(c.declarations, c.value)
		await(t, g, c.logged, func() bool { return hasLogged(g, c.logged) })
		g.Frames(1)
		expectColorAt(t, g, 0, 0, 0xff0000)
	}
	edit(matrices, "saturate(lerp(A, B, s.objectColor.r))[1]")
	awaitColorAt(t, g, 0, 0, 0x00ff00)
}
