package madang_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/vmath"
	"pgregory.net/rapid"
)

//go:generate go run ./cmd/madang shader build testdata/sway.hlsl testdata/course.hlsl

// testShader returns one of the shaders of testdata.
func testShader(s *madang.Scene, name string, domain madang.Domain) *madang.Shader {
	return must(s.NewShader(materialFiles(name + ".shader")["shaders/"+name+".shader"], domain))
}

func newSway(s *madang.Scene, domain madang.Domain) *madang.Material {
	return s.NewMaterial("sway", testShader(s, "sway", domain))
}

func TestVertexFunctionReadsWhatAMaterialCan(t *testing.T) {
	g, s := startGame(t)
	sway := newSway(s, madang.Opaque)
	first, second := placeMesh(s, s.Rectangle(), sway, 0, 0, 0), placeMesh(s, s.Rectangle(), sway, 0, 0, 0)
	first.SetColor(pureRed)
	second.SetColor(pureGreen)
	second.SetData(vmath.Vec4{Y: -2})
	expect := func(x, y float32, first, second uint32) {
		t.Helper()
		crowdRedraw(g)
		expectColorAt(t, g, x, y, first)
		expectColorAt(t, g, x, y-2, second)
		expectEqual(t, "the covered pixels", crowdCoverage(g.Picture()), 2*8*8)
	}
	sway.SetFloat("Shift", -3)
	expect(-3, 0, 0xff0000, 0x00ff00)
	expectEqual(t, "the batches", s.Stats().Batches, 1)

	heights := must(s.NewFloatTexture(1, 1, 1, []float32{300}, madang.TextureOptions{}))
	sway.SetTexture("Heights", heights)
	sway.SetFloat("Lift", 0.01)
	expect(-3, 3, 0xff0000, 0x00ff00)
	heights.WriteFloats(image.Rect(0, 0, 1, 1), []float32{100})
	sway.SetFloat("Paint", -0.006, -0.006)
	expect(-3, 1, 0x660000, 0x006600)

	sway.SetFloat("Speed", 2)
	g.Skip(2)
	expect(1, 1, 0x660000, 0x006600)
	sway.SetFloat("Speed", 0)
	expectEqual(t, "the allocations", g.Allocations(), 0)
}

// Whatever is culled must be what would not have shown.
func TestDisplacedObjectsNeverVanish(t *testing.T) {
	g, s := startGame(t)
	shader, camera := testShader(s, "sway", madang.Opaque), s.Camera()
	sway, plain := s.NewMaterial("sway", shader), newUnlit(s, madang.Opaque, vmath.White)
	var objects []madang.MeshRenderer
	for range 20 {
		objects = append(objects, placeMesh(s, s.Cube(), plain, 0, 0, 0))
	}
	rapid.Check(t, func(t *rapid.T) {
		vector := func(name string, most float32) vmath.Vec3 {
			number := rapid.Float32Range(-most, most)
			return vmath.V3(number.Draw(t, name), number.Draw(t, name), number.Draw(t, name))
		}
		camera.Orthographic, camera.Far = rapid.Bool().Draw(t, "orthographic"), 30
		domain := rapid.SampledFrom([]madang.Domain{madang.Opaque, madang.Mask, madang.Transparent}).Draw(t, "domain")
		sway.SetShader(shader.In(domain))
		plain.SetShader(s.Unlit(domain))
		place, shift, scale := vector("place", 4), vector("shift", 100), vector("scale", 2).Abs().Add(vmath.One)
		turn := vmath.AxisAngle(vmath.V3(1, 2, 3).Normalize(), rapid.Float32Range(0, 6).Draw(t, "angle"))
		count := rapid.SampledFrom([]int{1, len(objects)}).Draw(t, "count")
		sway.SetFloat("Shift", shift.X, shift.Y, shift.Z)
		local := vmath.Transform{Rotation: turn, Scale: scale}.Affine().Inverse().Direction(shift).Abs()
		sway.SetReach(rapid.SampledFrom([]madang.Reach{
			{Metres: float32(math.Inf(1))}, {Metres: shift.Len()}, {Local: local}, {Metres: shift.Len() / 2, Local: local.Scale(0.5), Simplify: true},
		}).Draw(t, "reach"))
		coverage := func(material *madang.Material, position vmath.Vec3) float64 {
			for i, o := range objects {
				if o.SetMaterial(material); i >= count {
					o.SetMaterial(nil)
				}
				o.Object().SetTransform(vmath.Transform{Position: position, Rotation: turn, Scale: scale})
			}
			return crowdCoverage(crowdRedraw(g))
		}
		if got, want := coverage(sway, place.Sub(shift)), coverage(plain, place); math.Abs(got-want) > 4 {
			t.Fatalf("it covers %v pixels, want %v", got, want)
		}
	})
}

func TestReachCullsAndIsSaved(t *testing.T) {
	g, dir := materialOnDisk(t, "sway.shader")
	s := g.Scene()
	sway := s.NewMaterial("sway", must(s.LoadShader("shaders/sway.shader", madang.Opaque)))
	sway.SetFloat("Shift", -50)
	placeMesh(s, s.Rectangle(), sway, 50, 0, 0)
	expect := func(rgb uint32) {
		t.Helper()
		g.Frames(1)
		expectColorAt(t, g, 0, 0, rgb)
	}
	expect(0xffffff)
	anywhere, broken := sway.Reach(), madang.Reach{Metres: 1, Local: vmath.V3(1, 2, 3), Simplify: true}
	sway.SetReach(broken)
	expect(0)
	for range 20 { // which the GPU culls
		placeMesh(s, s.Rectangle(), sway, 50, 0, 0)
	}
	expect(0)
	expectEqual(t, "the clone's reach", sway.Clone("clone").Reach(), broken)
	expectPanic(t, "0 or more", func() { sway.SetReach(madang.Reach{Local: vmath.V3(0, float32(math.NaN()), 0)}) })

	for reach, rgb := range map[madang.Reach]uint32{broken: 0, anywhere: 0xffffff} {
		sway.SetReach(reach)
		loaded, _ := madang.Get[madang.MeshRenderer](saveFind(saveReload(g, dir), "shape"))
		sway = loaded.Material()
		expectEqual(t, "the loaded reach", sway.Reach(), reach)
		expect(rgb)
	}
}

func TestDisplacedPlaneKeepsItsTriangles(t *testing.T) {
	g, s := startGame(t)
	grid := gfx.PlaneGeometry[madang.Vertex](6, 2, 48, 48)
	for i := range grid.Vertices {
		v := &grid.Vertices[i]
		v.Position, v.Normal = vmath.V3(v.Position.X, v.Position.Z, 0), vmath.V3(0, 0, -1)
	}
	mesh := must(s.NewMesh("sheet", grid))
	for _, domain := range []madang.Domain{madang.Opaque, madang.Transparent} {
		sway := newSway(s, domain)
		sway.SetTexture("Heights", must(s.NewFloatTexture(3, 3, 1, []float32{4: 1, 8: 0}, madang.TextureOptions{})))
		sway.SetFloat("Lift", 3) // the middle alone, since every level keeps the border
		sheet := placeMesh(s, mesh, sway, 0, 0, 0)
		for _, reach := range []madang.Reach{sway.Reach(), {Metres: 3}} {
			sway.SetReach(reach)
			g.Frames(1)
			expectColorAt(t, g, 0, 2.5, 0xffffff)
			expectColorAt(t, g, 2.5, 2.5, 0)
		}
		sheet.Object().Destroy()
	}
}

// A field this heavy would take the compute rasteriser and be culled by occlusion.
func TestDisplacedCrowdComesOutFromBehindAWall(t *testing.T) {
	g, s := crowdStart(t, 96, 64)
	sway, plain := newSway(s, madang.Opaque), newUnlit(s, madang.Opaque, vmath.White)
	placeMesh(s, s.Rectangle(), newUnlit(s, madang.Opaque, vmath.Black), 0, -45, -20).Object().SetScale(vmath.One.Scale(100))
	var field []madang.MeshRenderer
	crowdGrid(s, 40, func(_ int, o madang.GameObject) { field = append(field, o.RenderMesh(s.Cube(), sway)) })
	s.Camera().LookAt(vmath.V3(0, 5, -60), vmath.V3(0, 5, 0))
	sway.SetFloat("Shift", 0, 20, 0)
	sway.SetReach(madang.Reach{Metres: 20, Simplify: true})
	got := crowdRedraw(g)
	for _, r := range field {
		r.SetMaterial(plain)
		r.Object().SetPosition(r.Object().Position().Add(vmath.V3(0, 20, 0)))
	}
	want := crowdRedraw(g)
	if difference := madangtest.Difference(got, want, 4); difference > 0.1 || crowdCoverage(want) < 200 {
		t.Errorf("the picture differs by %v from that of moved objects, which cover %v pixels", difference, crowdCoverage(want))
	}
}

func TestDisplacedShadowHasTheCamerasShape(t *testing.T) {
	st := newShadowStudio(t)
	st.scene.Camera().Object().SetPosition(vmath.V3(1, 10, 0))
	for _, domain := range []madang.Domain{madang.Opaque, madang.Mask} {
		sway := newSway(st.scene, domain)
		sway.SetFloat("Shift", 0, 0, -500)
		sway.SetFloat("Sideways", 1)
		sway.SetFloat("Follow", 1)
		caster := st.add(sway, vmath.V3(-3, 3, 501), 2)
		for _, reach := range []madang.Reach{sway.Reach(), {Metres: 503}} {
			sway.SetReach(reach)
			st.shoot()
			st.expectGray("the caster", vmath.V3(-1, 3, 1), 1)
			st.expectShadow(fmt.Sprint("with a reach of ", reach), vmath.V3(2, 0, 1), 2)
		}
		caster.Object().Destroy()
	}
}

// whiteDancers adds a dozen figures, in various poses, that frontCamera sees.
func whiteDancers(s *madang.Scene) (crowd []madang.ModelAnimator) {
	data := figure.New(figure.Style{})
	for i := range data.Meshes {
		for j := range data.Meshes[i].Primitives {
			data.Meshes[i].Primitives[j].Colors = nil
		}
	}
	dancer := must(s.NewModel(data))
	for i := range 12 {
		a := s.New("dancer").Animate(dancer)
		a.Object().SetPosition(vmath.V3(float32(i%4)*2-3, float32(i/4)*2.5-3.5, 0))
		a.Start(i%len(data.Clips), madang.Playback{})
		a.Seek(0.6)
		crowd = append(crowd, a)
	}
	return crowd
}

func TestVertexFunctionKeepsInstancingAndSkinning(t *testing.T) {
	g, s := startGame(t)
	s.Camera().Tolerance = 0
	crowd, plain, sway := whiteDancers(s), newUnlit(s, madang.Opaque, vmath.White), newSway(s, madang.Opaque)
	for _, a := range crowd {
		a.SetMaterial(0, plain)
	}
	crowdRedraw(g)
	want, draws := crowdRedraw(g), s.Stats().Draws
	sway.SetFloat("Shift", 0, 16, 0)
	for _, a := range crowd {
		a.SetMaterial(0, sway)
		a.Object().SetPosition(a.Object().Position().Sub(vmath.V3(0, 16, 0)))
	}
	crowdRedraw(g)
	if difference := madangtest.Difference(crowdRedraw(g), want, 4); difference > 0.05 || s.Stats().Draws > draws {
		t.Errorf("the picture differs by %v, and takes %d draws for %d", difference, s.Stats().Draws, draws)
	}
}

func TestVertexFunctionIsAskedFor(t *testing.T) {
	g, dir := startInFolder(t)
	s := g.Scene()
	const shade = "float4 Shade(Surface s) { return float4(abs(s.normal), 1); }\n"
	dir.write("none.hlsl", "#include \"madang/vertex.hlsli\"\n"+shade)
	expectError(t, errorOf(s.LoadShader("none.hlsl", madang.Opaque)), "none.hlsl", "void Displace(inout Vertex vertex)")

	// Without the header, the names are the material's to use.
	const turn = "void Displace(inout Vertex v) { v.position.x += 100 * v.normal.z + 102; v.normal = float3(0, 5, 0); }\n"
	dir.write("own.hlsl", "#include \"madang.hlsli\"\nstruct Vertex { float3 position, normal; };\n"+turn+shade)
	placeMesh(s, s.Rectangle(), s.NewMaterial("own", must(s.LoadShader("own.hlsl", madang.Opaque))), 0, 0, 0)
	awaitColorAt(t, g, 0, 0, 0x0000ff)
	dir.write("own.hlsl", "#include \"madang/vertex.hlsli\"\n"+turn+shade)
	awaitColorAt(t, g, 2, 0, 0x00ff00)
}

func TestTextureIsRewrittenInPart(t *testing.T) {
	g, s := startGame(t)
	sharp := madang.TextureOptions{Sampler: gfx.SamplerDesc{Mag: gfx.Nearest}}
	floats, picture := must(s.NewFloatTexture(2, 2, 4, nil, sharp)), must(s.NewTexture(solidPicture(0x0000ff, 2), sharp))
	for x, texture := range map[float32]*madang.Texture{-2: floats, 2: picture} {
		poster := newUnlit(s, madang.Opaque, vmath.White)
		poster.SetTexture("BaseColorMap", texture)
		placeMesh(s, s.Rectangle(), poster, x, 0, 0).Object().SetScale(vmath.V3(4, 4, 1))
	}
	floats.WriteFloats(image.Rect(1, 0, 2, 2), []float32{1, 0, 0, 1, 0, 0.4, 0, 1})
	edited := solidPicture(0xff0000, 2)
	edited.SetNRGBA(0, 1, color.NRGBA{G: 255})
	picture.WriteImage(edited.SubImage(image.Rect(0, 0, 1, 2)))
	g.Frames(1)
	for i, rgb := range []uint32{0, 0xff0000, 0xff0000, 0x0000ff, 0, 0x006600, 0x00ff00, 0x0000ff} {
		expectColorAt(t, g, float32(i%4*2-3), float32(1-i/4*2), rgb)
	}

	expectError(t, errorOf(s.NewFloatTexture(2, 2, 3, nil, sharp)), "1, 2 or 4")
	expectError(t, errorOf(s.NewFloatTexture(2, 2, 1, []float32{1}, sharp)), "need 4")
	expectError(t, errorOf(s.NewFloatTexture(0, 2, 1, nil, sharp)), "Width")
	expectError(t, errorOf(s.NewEmptyTexture(gfx.TextureDesc{Width: 1, Height: 1, Format: gfx.Uint1}, sharp)), "integers")
	expectPanic(t, "a texture of floats", func() { picture.WriteFloats(image.Rect(0, 0, 1, 1), []float32{1}) })
	expectPanic(t, "8-bit", func() { floats.WriteImage(edited) })
	expectPanic(t, "not inside", func() { picture.WriteImage(solidPicture(0, 3)) })
}
