package madang_test

import (
	"image/color"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/vmath"
)

// keptStudio is a crowd under two cameras in one place. The first keeps its far shadow maps, and the second draws them from nothing.
type keptStudio struct {
	*lightingStudio
	crowd   []madang.ModelAnimator
	cameras [2]*madang.Camera
	maps    [2][]float32 // the farthest of each
}

const keptSize = 256

func newKeptStudio(t *testing.T) *keptStudio {
	st := &keptStudio{lightingStudio: newShadowStudio(t)}
	st.settings.ShadowSize, st.settings.ShadowDistance = keptSize, 40
	st.floor.Object().SetScale(vmath.One.Scale(200))
	_, st.crowd = crowdOfDancers(st.scene, 12)
	st.cameras = [...]*madang.Camera{st.scene.Camera(), st.scene.New("second").AddCamera()}
	for i, c := range st.cameras {
		c.Orthographic, c.Far, c.Priority, c.Viewport = false, 100, i, madang.Rect{X: float32(i) / 2, Width: 0.125, Height: 0.125}
		st.maps[i] = make([]float32, keptSize*keptSize)
	}
	st.look(vmath.V3(0, 2, -6))
	st.scene.AddPass("read", madang.AtShadow, madang.PassFunc(func(v *madang.View) {
		if v.Device.SetTarget(gfx.Target{}); v.Target.DepthLevel.Layer == 3 {
			check(v.Target.Depth.Read(v.Target.DepthLevel, gfx.Bytes(st.maps[v.Camera.Priority])))
		}
	}))
	return st
}

func (st *keptStudio) look(from vmath.Vec3) {
	for _, c := range st.cameras {
		c.LookAt(from, from.Add(vmath.V3(0, -1, 10)))
	}
}

// unlike counts the texels in which two maps differ by more than rounding.
func unlike(a, b []float32) (texels int) {
	for i := range a {
		if vmath.Abs(a[i]-b[i]) > 1e-3 {
			texels++
		}
	}
	return texels
}

// stale draws a frame, and counts the texels of the kept map that are out of date.
func (st *keptStudio) stale(seconds float64) int {
	check(st.Step(seconds))
	return unlike(st.maps[0], st.maps[1])
}

func TestKeptShadowsFollowEveryChangeAtOnce(t *testing.T) {
	st := newKeptStudio(t)
	s := st.scene
	own, leaf, sway := s.NewMaterial("own", s.Lit(madang.Opaque)), s.NewMaterial("leaf", s.Lit(madang.Mask)), newSway(s, madang.Opaque)
	leaf.SetTexture("BaseColorMap", st.texture(color.NRGBA{A: 255}, color.NRGBA{A: 160}))
	roof, tile := st.add(own, vmath.V3(-4, 5, 12), 6), st.add(st.matt, vmath.V3(3, 4, 6), 1)
	st.add(leaf, vmath.V3(2, 4, 18), 5)
	st.add(sway, vmath.V3(6, 5, 12), 3)
	mesh := must(s.NewMesh("rewritten", gfx.PlaneGeometry[madang.Vertex](1, 1, 1, 1)))
	check(mesh.Update(gfx.CubeGeometry[madang.Vertex](4)))
	placeMesh(s, mesh, st.matt, -6, 4, 22)
	pillars := [...]madang.MeshRenderer{st.add(st.matt, vmath.V3(-12, 6, 14), 2), st.add(st.matt, vmath.V3(12, 6, 14), 2)}
	roof.Object().SetLayer(2)
	dancer := func(i int) madang.GameObject { return st.crowd[i].Object() }
	st.Frames(3)

	for _, c := range []struct {
		what   string
		change func()
	}{
		{"a caster is destroyed", dancer(50).Destroy},
		{"one is made in its slot", func() { st.add(st.matt, vmath.V3(0, 3, 2), 1) }},
		{"one is inactive", func() { dancer(61).SetActive(false) }},
		{"one casts no shadow", func() { st.crowd[72].SetCastsShadow(false) }},
		{"one jumps", func() { tile.Object().Translate(vmath.V3(0, 0, 8)) }},
		{"one jumps towards the sun", func() { tile.Object().Translate(vmath.V3(-2, 2, 0)) }},
		{"one leaves the map", func() { tile.Object().Translate(vmath.V3(0, 0, 500)) }},
		{"one grows", func() { dancer(83).SetScale(vmath.One.Scale(5)) }},
		{"a giant changes its pose", func() { st.crowd[83].Seek(0.31) }},
		{"a large one creeps", func() { roof.Object().Translate(vmath.V3(0, 0.1, 0)) }},
		{"it turns its back", func() { roof.Object().Rotate(vmath.Forward, 3.1415927) }},
		{"its material gets two sides", func() { own.SetDoubleSided(true) }},
		{"and one again", func() { own.SetDoubleSided(false) }},
		{"it gets another mesh", func() { roof.SetMesh(s.Sphere()) }},
		{"a mesh is rewritten within its bounds", func() { check(mesh.Update(gfx.SphereGeometry[madang.Vertex](2, 8))) }},
		{"a cut-out opens", func() { leaf.SetFloat("AlphaCutoff", 0.9) }},
		{"a material displaces", func() { sway.SetFloat("Shift", 0, 0, 4) }},
		{"the scene grows", func() { s.Reserve(5000); dancer(94).Destroy() }},
		{"the sun turns", func() { s.Sun().Shine(vmath.V3(1, -1.2, 0.1)) }},
		{"one that has stood still since is destroyed", pillars[0].Object().Destroy},
		{"the cameras jump", func() { st.look(vmath.V3(5, 2, -3)) }},
		{"one that has stood still since jumps", func() { pillars[1].Object().Translate(vmath.V3(0, 0, 8)) }},
		{"they see other layers", func() { st.cameras[0].Layers, st.cameras[1].Layers = 1, 1 }},
	} {
		before := append([]float32(nil), st.maps[1]...)
		c.change()
		for frame := range 2 {
			if stale := st.stale(0); stale > 0 {
				t.Errorf("when %s, %d texels are stale in frame %d", c.what, stale, frame)
			}
		}
		if unlike(before, st.maps[1]) == 0 {
			t.Errorf("when %s, no shadow changes", c.what)
		}
	}
}

func TestFarShadowsOfSmallCastersTakeTurns(t *testing.T) {
	st := newKeptStudio(t)
	st.settings.ShadowDistance = 80
	for i, a := range st.crowd {
		a.Object().SetPosition(a.Object().Position().Scale(6))
		a.Play("Walk")
		a.Seek(0.37 * float32(i))
	}
	st.Frames(3)
	for range 2 {
		before := append([]float32(nil), st.maps[1]...)
		for _, a := range st.crowd {
			a.Object().Translate(vmath.V3(0, 0, 0.02))
		}
		stale := st.stale(1.0 / 60)
		if changed := unlike(before, st.maps[1]); stale < changed/8 || stale > changed*2/3 {
			t.Errorf("%d texels have changed, and %d of them wait", changed, stale)
		}
	}
	expectEqual(t, "stale texels a frame after all stood still", st.stale(0), 0)
	expectEqual(t, "stale texels after a long frame", st.stale(0.1), 0)
	expectEqual(t, "allocations", st.Allocations(), 0)
}
