package madang_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/vmath"
	"pgregory.net/rapid"
)

func shifted(g gfx.Geometry[madang.Vertex], by vmath.Vec3) gfx.Geometry[madang.Vertex] {
	for i := range g.Vertices {
		g.Vertices[i].Position = g.Vertices[i].Position.Add(by)
	}
	return g
}

func TestUpdatedMeshLooksLikeANewOne(t *testing.T) {
	g, s := startGame(t)
	s.Camera().Tolerance = 0
	course := newCourse(s, madang.Opaque, vmath.White)
	course.SetFloat("g_showNormals", -1)
	course.SetReach(madang.Reach{})
	materials := []*madang.Material{s.NewMaterial("lit", s.Lit(madang.Opaque)), newUnlit(s, madang.Transparent, vmath.White), course}
	s.Environment().Shadows = false
	mesh := newQuad(s)
	var objects []madang.MeshRenderer
	for range 20 {
		objects = append(objects, placeMesh(s, mesh, nil, 0, 0, 0))
	}
	rapid.Check(t, func(t *rapid.T) {
		away := vmath.V3(float32(rapid.IntRange(-100, 100).Draw(t, "away")), 0, 0)
		geometry := shifted(gfx.SphereGeometry[madang.Vertex](float32(rapid.IntRange(1, 3).Draw(t, "radius")), rapid.IntRange(4, 12).Draw(t, "segments")), away)
		colored, smooth := rapid.Bool().Draw(t, "coloured"), rapid.Bool().Draw(t, "smooth")
		for i := range geometry.Vertices {
			if geometry.Vertices[i].Color = (vmath.Color{}); colored {
				geometry.Vertices[i].Color = vmath.RGB(1, geometry.Vertices[i].UV.Y, 0)
			}
		}
		if !smooth {
			var corners []madang.Vertex
			for _, i := range geometry.Indices {
				corners = append(corners, madang.Vertex{Position: geometry.Vertices[i].Position, Color: geometry.Vertices[i].Color})
			}
			geometry = gfx.Geometry[madang.Vertex]{Vertices: corners}
		}
		material, count := rapid.SampledFrom(materials).Draw(t, "material"), rapid.SampledFrom([]int{1, len(objects)}).Draw(t, "count")
		show := func(mesh *madang.Mesh) {
			for i, o := range objects {
				if o.SetMaterial(material); i >= count {
					o.SetMaterial(nil)
				}
				o.SetMesh(mesh)
				o.Object().SetPosition(away.Neg())
			}
		}
		fresh := must(s.NewMesh("fresh", geometry))
		defer fresh.Release()
		show(fresh)
		want := crowdRedraw(g)
		show(mesh)
		crowdRedraw(g)
		check(mesh.Update(geometry))
		if difference := madangtest.Difference(crowdRedraw(g), want, 1); difference > 0.02 || mesh.Bounds() != fresh.Bounds() {
			t.Fatalf("the picture differs by %v, and the bounds are %v for %v", difference, mesh.Bounds(), fresh.Bounds())
		}
	})
}

func TestMeshUpdatesWithoutAllocating(t *testing.T) {
	g, s := startGame(t)
	mesh, frame := newQuad(s), 0
	forms := []gfx.Geometry[madang.Vertex]{gfx.SphereGeometry[madang.Vertex](2, 16), {}, {Vertices: make([]madang.Vertex, 6)}}
	forms[2].Vertices[0].Color = pureRed
	placeMesh(s, mesh, newUnlit(s, madang.Opaque, pureRed), 0, 0, 0).Object().OnTick(func(madang.GameObject) {
		check(mesh.Update(forms[frame%len(forms)]))
		frame++
	})
	for _, rgb := range []uint32{0xff0000, 0, 0, 0xff0000} {
		g.Frames(1)
		expectColorAt(t, g, 1, 1, rgb)
	}
	expectEqual(t, "the allocations", g.Allocations(), 0)
}

func TestShadowsAndRaysFollowAnUpdatedMesh(t *testing.T) {
	st := newShadowStudio(t)
	mesh := must(st.scene.NewMesh("roof", gfx.PlaneGeometry[madang.Vertex](1, 1, 1, 1)))
	roof := st.add(st.matt, vmath.V3(0, 3, 200), 1)
	roof.SetMesh(mesh)
	check(roof.Object().MakeSolid(madang.MeshShape))
	for _, z := range []float32{1, -2} {
		check(mesh.Update(shifted(gfx.PlaneGeometry[madang.Vertex](2, 2, 3, 3), vmath.V3(-2, 0, z-200))))
		down := vmath.Ray{Origin: vmath.V3(-2, 5, z), Direction: vmath.Up.Neg()}
		drawn, _ := st.scene.RaycastDrawn(down, 3, madang.AllLayers)
		st.shoot()
		solid, _ := st.scene.Raycast(down, 3, madang.AllLayers)
		expectEqual(t, "what the rays hit", [2]madang.GameObject{drawn.Object, solid.Object}, [2]madang.GameObject{roof.Object(), roof.Object()})
		st.expectShadow(fmt.Sprint("at ", z), vmath.V3(1, 0, z), 2)
		expectNear(t, "the centre of the bounds", roof.Bounds().Center(), vmath.V3(-2, 3, z))
	}
	check(mesh.Update(gfx.Geometry[madang.Vertex]{}))
	st.shoot()
	down := vmath.Ray{Origin: vmath.V3(0, 5, 200), Direction: vmath.Up.Neg()}
	_, drawn := st.scene.RaycastDrawn(down, 3, madang.AllLayers)
	_, solid := st.scene.Raycast(vmath.Ray{Origin: vmath.V3(-2, 5, -2), Direction: down.Direction}, 3, madang.AllLayers)
	expectEqual(t, "a hit on an empty mesh, or bounds", drawn || solid || !roof.Bounds().Empty(), false)
	st.expectGray("under an empty mesh", vmath.V3(1, 0, -2), shadowSunlit)
}

func TestBadUpdateLeavesTheMesh(t *testing.T) {
	g, s := startGame(t)
	mesh, three := newQuad(s), make([]madang.Vertex, 3)
	placeMesh(s, mesh, newUnlit(s, madang.Opaque, pureRed), 0, 0, 0)
	for range 2 {
		for words, geometry := range map[string]gfx.Geometry[madang.Vertex]{
			"no indices": {Vertices: three[:2]}, "2 indices": {Vertices: three, Indices: []uint32{0, 1}},
			"the index 3": {Vertices: three, Indices: []uint32{0, 1, 3}},
			"not finite":  {Vertices: []madang.Vertex{2: {UV: vmath.V2(0, float32(math.NaN()))}}},
		} {
			expectError(t, mesh.Update(geometry), `"quad"`, words)
		}
		g.Frames(1)
		expectColorAt(t, g, 0, 0, 0xff0000)
		check(mesh.Update(gfx.RectangleGeometry[madang.Vertex](2, 2)))
	}
	expectPanic(t, "NewMesh", func() { _ = s.Cube().Update(gfx.Geometry[madang.Vertex]{}) })
	mesh.Release()
	expectError(t, mesh.Update(gfx.Geometry[madang.Vertex]{}), "released")
	g.Frames(1)
	expectColorAt(t, g, 0, 0, 0)
}
