package madang_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/vmath"
)

func newCourse(s *madang.Scene, domain madang.Domain, color vmath.Color) *madang.Material {
	m := s.NewMaterial("course", testShader(s, "course", domain))
	m.SetColor("g_color", color)
	return m
}

func TestWholeShaderIsAMaterial(t *testing.T) {
	g, s := startGame(t)
	course := newCourse(s, madang.Opaque, pureRed)
	placeMesh(s, s.Rectangle(), course, -2, 0, 0)
	placeMesh(s, s.Rectangle(), newUnlit(s, madang.Opaque, pureBlue), -2.5, 0, -1)
	mirrored := placeMesh(s, s.Rectangle(), course, 2, 0, 0)
	mirrored.Object().SetScale(vmath.V3(-2, 2, 1))
	expect := func(left, right uint32) {
		t.Helper()
		g.Frames(1)
		expectColorAt(t, g, -2.25, 0, 0x0000ff)
		expectColorAt(t, g, -1.55, 0, left)
		expectColorAt(t, g, 2.05, 0, right)
	}
	expect(0xff0000, 0xff0000)
	mirrored.SetColor(vmath.RGB(0.4, 1, 1))
	mirrored.SetData(vmath.Vec4{Z: 1})
	expect(0xff0000, 0x6600ff)
	mirrored.SetColor(vmath.White)
	mirrored.SetData(vmath.Vec4{})
	course.SetMatrix("g_mixer", vmath.Mat4{{Y: 1}}) // adds red to green, if rows are rows
	expect(0xffff00, 0xffff00)

	// The sampler goes with the texture of its register, or these would be blends.
	stripes := solidPicture(0xffffff, 2)
	stripes.SetNRGBA(0, 0, color.NRGBA{G: 255, A: 255})
	stripes.SetNRGBA(0, 1, color.NRGBA{G: 255, A: 255})
	course.SetTexture("g_tex_0", must(s.NewTexture(stripes, madang.TextureOptions{Sampler: gfx.SamplerDesc{Mag: gfx.Nearest}})))
	expect(0xffff00, 0x00ff00)

	course.SetTexture("g_tex_0", nil)
	course.SetFloat("g_color", 0, 0, 0, 1)
	course.SetFloat("g_showNormals", 1)
	expect(0x6600ff, 0x6600ff)
	expectEqual(t, "the allocations", g.Allocations(), 0)
	mirrored.SetEnabled(false)
	expect(0x6600ff, 0)

	// It may move its vertices anywhere, until it promises not to.
	mirrored.SetEnabled(true)
	mirrored.Object().SetPosition(vmath.V3(2, -100, 0))
	course.SetFloat("g_shift", 0, 50, 0)
	expect(0, 0x6600ff)
	course.SetReach(madang.Reach{})
	expect(0, 0)
}

func TestWholeShaderIsSortedAmongTheOthers(t *testing.T) {
	g, s := startGame(t)
	half := func(c vmath.Color) vmath.Color { c.A = 0.5; return c }
	course := newCourse(s, madang.Transparent, half(pureRed))
	placeMesh(s, s.Rectangle(), course, 0, 0, 0)
	placeMesh(s, s.Rectangle(), course, 0, 0, 2)
	between := placeMesh(s, s.Rectangle(), newUnlit(s, madang.Transparent, half(pureGreen)), 0, 0, 0)
	for z, rgb := range map[float32]uint32{-1: 0x608000, 1: 0x9f4000, 3: 0xbf2000} {
		between.Object().SetPosition(vmath.V3(0, 0, z))
		g.Frames(1)
		expectColorAt(t, g, 0, 0, rgb)
	}
}

func TestWholeShaderCastsShadows(t *testing.T) {
	st := newShadowStudio(t)
	course := newCourse(st.scene, madang.Opaque, vmath.White)
	course.SetFloat("g_shift", 0, 0, 0.5)
	caster := st.add(course, vmath.V3(-2, 3, 0), 2)
	st.shoot()
	st.expectGray("the caster", vmath.V3(-2, 3, 1), 1)
	st.expectShadow("opaque", vmath.V3(1, 0, 1), 2)

	course.SetShader(course.Shader().In(madang.Mask))
	course.SetTexture("g_tex_0", st.texture(color.NRGBA{}, color.NRGBA{A: 255}))
	st.shoot()
	st.expectGray("under the hole", vmath.V3(0.5, 0, 1), shadowSunlit)
	st.expectGray("beside the hole", vmath.V3(1.5, 0, 1), 0)
	caster.SetCastsShadow(false)
	st.shoot()
	st.expectGray("without a caster", vmath.V3(1.5, 0, 1), shadowSunlit)
}

func TestWholeShaderGetsPosedVertices(t *testing.T) {
	g, s := startGame(t)
	s.Camera().Tolerance = 0
	crowd := whiteDancers(s)
	crowd[0].Remove()
	still := crowd[0].Object().Render(crowd[1].Model())
	draw := func(material *madang.Material) *image.NRGBA {
		still.SetMaterial(0, material)
		for _, a := range crowd[1:] {
			a.SetMaterial(0, material)
		}
		return crowdRedraw(g)
	}
	for _, domain := range []madang.Domain{madang.Opaque, madang.Transparent} {
		g.Frames(5)
		want := draw(newUnlit(s, domain, vmath.White))
		if difference := madangtest.Difference(draw(newCourse(s, domain, vmath.White)), want, 4); difference > 0.05 {
			t.Errorf("in domain %d the picture differs by %v from that of the engine's shader", domain, difference)
		}
	}
}

type shaderSwapper struct{ swap func() }

func (s *shaderSwapper) Draw(madang.GameObject, *gfx.Device, *madang.Camera) { s.swap() }

func TestShaderOfAnotherKindCanBeSetBetweenCameras(t *testing.T) {
	g, s := startGame(t)
	frontCamera(s.New("second").AddCamera())
	shaders := []*madang.Shader{s.Unlit(madang.Opaque), testShader(s, "course", madang.Opaque), testShader(s, "sway", madang.Opaque), nil}
	material, swapper := newCourse(s, madang.Opaque, vmath.White), &shaderSwapper{}
	placeMesh(s, s.Cube(), material, 0, 0, 0).Object().Add(swapper)
	for _, before := range shaders {
		for _, after := range shaders[:3] {
			material.SetShader(before)
			swapper.swap = func() { material.SetShader(after) }
			g.Frames(2)
			expectColorAt(t, g, 0, 0, 0xffffff)
		}
	}
}

func TestWholeShaderIsSavedAndReloaded(t *testing.T) {
	g, dir := materialOnDisk(t, "course.hlsl", "course.shader")
	s := g.Scene()
	course := s.NewMaterial("course", must(s.LoadShader("shaders/course.hlsl", madang.Opaque)))
	course.SetColor("g_color", pureRed)
	placeMesh(s, s.Rectangle(), course, 0, 0, 0)
	saveReload(g, dir)
	expectColorAt(t, g, 0, 0, 0xff0000)

	materialEdit(dir, "shaders/course.hlsl", "return color", "return color.bgra")
	awaitColorAt(t, g, 0, 0, 0x0000ff)
	materialEdit(dir, "shaders/course.hlsl", "tangent : TANGENT", "tangent : BLENDWEIGHT")
	await(t, g, "the error", func() bool { return hasLogged(g, "BLENDWEIGHT0") })
	expectColorAt(t, g, 0, 0, 0x0000ff)
	dir.write("shaders/course.hlsl", "#include \"madang.hlsli\"\nfloat4 Shade(Surface s) { return s.objectColor; }")
	awaitColorAt(t, g, 0, 0, 0xffffff)
}

func TestWholeShaderMistakes(t *testing.T) {
	g, dir := startInFolder(t)
	const vs, ps = "float4 VS(float4 p : POSITION) : SV_Position { return mul(p, WVP); }\n", "float4 PS() : SV_Target { return 1; }\n"
	const transform = "cbuffer Transform { matrix W, V, P, WV, WVP; };\n"
	for source, words := range map[string]string{
		transform + vs: "no pixel shader",
		transform + vs + "float4 PSOne() : SV_Target { return 1; } float4 PSOther() : SV_Target { return 0; }": "PSOther",
		"cbuffer Transform { matrix WVP; };\n" + vs + ps:                                                       "in that order",
		"cbuffer PerObject { matrix WVP; };\n" + vs + ps:                                                       "cbuffer Transform",
		transform + vs + "uint4 PS() : SV_Target { return 1; }":                                                "integers",
		transform + vs + "Buffer<float4> B; float4 PS() : SV_Target { return B[0]; }":                          "Buffer B",
	} {
		dir.write("bad.hlsl", source)
		expectError(t, errorOf(g.Scene().LoadShader("bad.hlsl", madang.Opaque)), "bad.hlsl", words)
	}
}

// A pixel shader that multiplies a float4 by its light leaves an alpha that means nothing.
func TestOpaqueWholeShaderLooksTheSameUnderAPostPass(t *testing.T) {
	g, s := startGame(t)
	for i, domain := range []madang.Domain{madang.Opaque, madang.Mask} {
		placeMesh(s, s.Rectangle(), newCourse(s, domain, vmath.Color{R: 1, G: 0.8, B: 0.4, A: 0.2}), float32(2*i-1), 0, 0)
	}
	s.AddPass("nothing", madang.AtPost, madang.PassFunc(func(*madang.View) {}))
	g.Frames(1)
	expectColorAt(t, g, -1, 0, 0xffcc66)
	expectColorAt(t, g, 1, 0, 0xffcc66)
}
