package madang_test

import (
	_ "embed"
	"fmt"
	"image/color"
	"math"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

//go:generate go run ./cmd/madang shader build testdata/lit_half.hlsl

//go:embed testdata/lit_half.shader
var shadowHalfShader []byte

// shadowSunlit is what the floor shows in the sun of newShadowStudio.
const shadowSunlit = lightingMatt * math.Sqrt2 / 2

// newShadowStudio has a sun that throws a shadow as far along +X as its caster is high.
func newShadowStudio(t *testing.T) *lightingStudio {
	st := newLightingStudio(t)
	st.settings.Shadows, st.settings.ShadowSize = true, 512
	st.scene.Sun().Shine(vmath.V3(1, -1, 0))
	return st
}

// expectShadow checks the inside of a square's shadow on the floor, and what lies just outside each edge.
func (st *lightingStudio) expectShadow(what string, center vmath.Vec3, size float32) {
	st.t.Helper()
	for _, side := range []vmath.Vec3{vmath.Right, vmath.Right.Neg(), vmath.Forward, vmath.Forward.Neg()} {
		st.expectGray(what+", inside", center.Add(side.Scale(0.35*size)), 0)
		st.expectGray(what+", outside", center.Add(side.Scale(0.65*size)), shadowSunlit)
	}
}

func TestShadowLandsWhereItShould(t *testing.T) {
	st := newShadowStudio(t)
	caster := st.add(st.matt, vmath.V3(-2, 3, 1), 2)
	st.add(st.matt, vmath.V3(-499, 500, -2), 2) // far outside the view, and before every cascade
	st.shoot()
	st.expectShadow("near", vmath.V3(1, 0, 1), 2)
	st.expectShadow("distant", vmath.V3(1, 0, -2), 2)
	st.expectGray("the caster", vmath.V3(-2, 3, 1), shadowSunlit)

	caster.SetCastsShadow(false)
	st.shoot()
	st.expectGray("without a caster", vmath.V3(1, 0, 1), shadowSunlit)
	st.settings.ShadowDistance = 5
	st.shoot()
	st.expectGray("beyond the distance", vmath.V3(1, 0, -2), shadowSunlit)
	st.settings.ShadowDistance, st.settings.Shadows = 0, false
	st.shoot()
	st.expectGray("switched off", vmath.V3(1, 0, -2), shadowSunlit)
}

func TestShadowsReachThroughEveryCascade(t *testing.T) {
	st := newShadowStudio(t)
	camera, caster := st.scene.Camera(), st.add(st.matt, vmath.Vec3{}, 1).Object()
	camera.Orthographic, camera.Far = false, 1000
	st.floor.Object().SetScale(vmath.One.Scale(400))
	for _, height := range []float32{2, 6, 20, 70} {
		camera.Object().SetPosition(vmath.V3(0, height, 0))
		caster.SetTransform(vmath.Transform{Position: vmath.V3(-height/3, height/3, 0), Rotation: vmath.NoRotation, Scale: vmath.One.Scale(height / 4)})
		st.shoot()
		st.expectShadow(fmt.Sprint("from ", height), vmath.Vec3{}, height/4)
	}
}

func TestShadowsHaveNoAcneOrGapAtAnyScale(t *testing.T) {
	st := newShadowStudio(t)
	mesh := must(st.scene.NewMesh("cube", gfx.CubeGeometry[madang.Vertex](1)))
	camera, cube := st.scene.Camera(), st.scene.New("cube")
	block := cube.RenderMesh(mesh, st.matt)
	for _, scale := range []float32{0.001, 1, 1000} {
		camera.Orthographic, camera.Near, camera.Far = false, 0.2*scale, 1000*scale
		camera.LookAt(vmath.V3(1, 2, -2).Scale(scale), vmath.Vec3{})
		st.floor.Object().SetScale(vmath.One.Scale(200 * scale))
		cube.SetScale(vmath.One.Scale(scale))
		cube.SetPosition(vmath.V3(0, scale/2, 0))
		for _, height := range []float32{0.1, 1, 5} {
			st.scene.Sun().Shine(vmath.V3(1, -height, 0.1))
			block.SetEnabled(false)
			st.settings.Shadows = false
			bare := st.shoot()
			st.settings.Shadows = true
			if difference := madangtest.Difference(st.shoot(), bare, 1); difference > 0.001 {
				t.Errorf("at scale %g and slope %g, the floor shadows itself by %.4f", scale, height, difference)
			}
			block.SetEnabled(true)
			st.shoot()
			st.expectGray("at the foot of the cube", vmath.V3(0.54, 0, 0).Scale(scale), 0)
		}
	}
}

func TestShadowsStandStillAsTheCameraMoves(t *testing.T) {
	st := newShadowStudio(t)
	st.settings.ShadowSize = 64 // so that a texel spans several pixels
	st.add(st.matt, vmath.V3(-2, 2, 0), 2).Object().SetEuler(vmath.V3(0, 0.5, 0))
	st.shoot()
	var first [64]vmath.Vec3
	soft := 0
	for i := range first {
		if first[i] = st.at(lightingPixel(float32(i) / 16)); first[i].X > 0.05 && first[i].X < shadowSunlit-0.05 {
			soft++
		}
	}
	if soft < 3 {
		t.Errorf("the shadow's edge is %d pixels wide", soft)
	}
	for range 5 {
		st.scene.Camera().Object().Translate(vmath.V3(1.0/16, 0.01, 1.0/16))
		st.shoot()
		for i, want := range first {
			st.expect("after a move", lightingPixel(float32(i)/16), want)
		}
	}
}

func TestCutOutsCastWhatIsLeft(t *testing.T) {
	st := newShadowStudio(t)
	leaf := st.scene.NewMaterial("leaf", st.scene.Lit(madang.Mask))
	leaf.SetTexture("BaseColorMap", st.texture(color.NRGBA{G: 255, A: 255}, color.NRGBA{}))
	st.add(leaf, vmath.V3(-2, 3, 2), 2)
	own := must(st.scene.NewShader(shadowHalfShader, madang.Mask))
	st.add(st.scene.NewMaterial("own", own), vmath.V3(-2, 3, -2), 2)
	st.shoot()
	for _, z := range []float32{2, -2} {
		st.expectGray("under the solid half", vmath.V3(0.5, 0, z), 0)
		st.expectGray("under the hole", vmath.V3(1.5, 0, z), shadowSunlit)
	}
	st.expect("a user's lit material", vmath.V3(-2.5, 3, -2), vmath.V3(1, 0.5, 0.02).Scale(shadowSunlit))
}

// shadowFlier is a finely cut square, 2 m wide, whose clip carries it 50 m along -X in a second.
func shadowFlier() *model.Model {
	geometry := gfx.PlaneGeometry[madang.Vertex](2, 2, 40, 40)
	p := model.Primitive{Material: model.None, Indices: geometry.Indices}
	for _, v := range geometry.Vertices {
		p.Positions, p.Normals = append(p.Positions, v.Position), append(p.Normals, v.Normal)
	}
	return &model.Model{
		Nodes:  []model.Node{{Parent: model.None, Skin: model.None, Local: vmath.NoTransform}},
		Meshes: []model.Mesh{{Primitives: []model.Primitive{p}}},
		Clips: []model.Clip{{Name: "fly", Duration: 2, Channels: []model.Channel{
			{Property: model.Position, Times: []float32{0, 1, 2}, Values: []float32{0, 0, 0, -50, 0, 0, -50, 0, 0}},
		}}},
	}
}

func TestClipThatLeavesItsBoundsKeepsItsShadow(t *testing.T) {
	st := newShadowStudio(t)
	flier := must(st.scene.NewModel(shadowFlier()))
	spawn := func(z float32) {
		o := st.scene.New("flier")
		o.SetPosition(vmath.V3(45, 6, z))
		animator := o.Animate(flier)
		animator.Play("fly")
		animator.Seek(1.5)
	}
	spawn(2)
	st.shoot()
	st.expectShadow("alone", vmath.V3(1, 0, 2), 2)

	for i := range 10_000 {
		spawn(-2 - 4*float32(i))
	}
	for _, st.scene.Camera().Tolerance = range []float32{0.5, 0} {
		st.shoot()
		st.expectShadow("in a crowd", vmath.V3(1, 0, -2), 2)
	}
}
