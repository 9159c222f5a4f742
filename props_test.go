package madang_test

import (
	"fmt"
	"image/color"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/motion"
	"github.com/madang-engine/madang/vmath"
)

// squarePrimitive is 1 m wide, and faces frontCamera.
func squarePrimitive() model.Primitive {
	return model.Primitive{
		Positions: []vmath.Vec3{{X: -0.5, Y: -0.5}, {X: -0.5, Y: 0.5}, {X: 0.5, Y: 0.5}, {X: 0.5, Y: -0.5}},
		Normals:   []vmath.Vec3{{Z: -1}, {Z: -1}, {Z: -1}, {Z: -1}}, Indices: []uint32{0, 1, 2, 0, 2, 3},
	}
}

// waver returns a model whose "arm" is a green square of 1 m. The clip "across" takes that from x = -3 to 3
// in a second, and "up" does so along Y. The "hand" is on the arm, and moves no vertex.
func waver(s *madang.Scene) *madang.Model {
	green := model.DefaultMaterial
	green.Unlit, green.DoubleSided, green.BaseColor = true, true, pureGreen
	sweep := func(name string, x, y float32) model.Clip {
		return model.Clip{Name: name, Duration: 1, Channels: []model.Channel{{Times: []float32{0, 1}, Values: []float32{-x, -y, 0, x, y, 0}}}}
	}
	return withGraph(s, &model.Model{
		Name: "waver", Materials: []model.Material{green}, Meshes: []model.Mesh{{Primitives: []model.Primitive{squarePrimitive()}}},
		Nodes: []model.Node{
			{Name: "arm", Parent: model.None, Local: vmath.NoTransform, Skin: model.None},
			{Name: "hand", Local: vmath.NoTransform, Mesh: model.None, Skin: model.None},
		},
		Clips: []model.Clip{sweep("across", 3, 0), sweep("up", 0, 3)},
	}, motion.Graph{
		Parameters: []string{"x"},
		Blends:     []motion.Blend{{Name: "both", X: "x", Points: []motion.Point{{Clip: "across", X: 1}, {Clip: "up", X: 2}}}},
	})
}

// pixelsOf counts the pixels of a colour, and returns where frontCamera sees their centre.
func pixelsOf(g *madangtest.Game, want color.NRGBA) (count int, center vmath.Vec3) {
	picture := g.Picture()
	for i := range gameSide * gameSide {
		if x, y := i%gameSide, i/gameSide; picture.NRGBAAt(x, y) == want {
			count, center = count+1, center.Add(vmath.V3((float32(x)+0.5)*8/gameSide-4, 4-(float32(y)+0.5)*8/gameSide, 0))
		}
	}
	return count, center.Scale(1 / float32(max(count, 1)))
}

var redPixel, greenPixel = color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 255, 0, 255}

func TestPropIsDrawnAtThePoseThatItsBearerShows(t *testing.T) {
	g, s := startGame(t)
	a := s.New("bearer").Animate(waver(s))
	a.Set("x", 1.3)
	prop := placeMesh(s, newQuad(s), newUnlit(s, madang.Opaque, pureRed), 0, 0, -0.1).Object()
	var furthest float32
	for _, bone := range []string{"arm", "hand"} {
		check(a.Attach(prop, bone))
		for _, clip := range []string{"across", "both"} {
			a.Play(clip)
			for _, tolerance := range []float32{0, 1, 3, 9} {
				s.Camera().Tolerance = tolerance
				check(g.Step(0.113))
				what := fmt.Sprint(bone, " in ", clip, " at tolerance ", tolerance)
				green, _ := pixelsOf(g, greenPixel)
				red, center := pixelsOf(g, redPixel)
				expectEqual(t, what+": the pixels of the bearer and the prop", fmt.Sprint(green, red), "0 64")
				expectNear(t, what+": its position", prop.WorldPosition(), a.Bone(bone).Point(prop.Position()))
				expectWithin(t, what+": its picture", center, a.Bone(bone).Origin, (2*tolerance+1)*8/gameSide)
				furthest = max(furthest, center.Distance(a.Bone(bone).Origin))
			}
		}
	}
	if furthest < 0.2 {
		t.Errorf("no pose was rounded by more than %v m, so this has shown nothing", furthest)
	}
}

func TestPropsCarryTheirOwn(t *testing.T) {
	g, s := startGame(t)
	m := waver(s)
	hold := func(name, clip string, seconds float32) madang.ModelAnimator {
		a := s.New(name).Animate(m)
		a.Play(clip)
		a.Seek(seconds)
		a.SetPaused(true)
		a.SetEnabled(false)
		return a
	}
	horse, rider, lance := hold("horse", "across", 0.75), hold("rider", "up", 0.25), s.New("lance")
	flag := placeMesh(s, newQuad(s), newUnlit(s, madang.Opaque, pureRed), -40, 0, 0).Object()
	check(flag.SetParent(lance))
	check(rider.Attach(lance, "hand"))
	check(horse.Attach(rider.Object(), "arm"))
	expectFlag := func(what string, x, y float32) {
		t.Helper()
		g.Frames(1)
		count, center := pixelsOf(g, redPixel)
		expectEqual(t, what+": its pixels", count, 64)
		expectWithin(t, what+": its picture", center, vmath.V3(x, y, 0), 0.1)
		expectNear(t, what+": its position", flag.WorldPosition(), vmath.V3(x, y, 0))
	}
	horse.Object().SetPosition(vmath.V3(40, 0, 0))
	expectFlag("with its bearers hidden and far out of view", 1.5, -1.5)
	lance.SetPosition(vmath.V3(0, 1, 0))
	expectFlag("on a lance that has moved", 1.5, -0.5)
	s.Parallel([]madang.GameObject{horse.Object()}, func(_ int, local *vmath.Transform) { local.Position.X, local.Scale.X = -40, -1 })
	expectFlag("mirrored", -1.5, -0.5)
	check(lance.SetParent(horse.Object()))
	expectFlag("taken off the bone", 0, 1)
	check(horse.Attach(lance, "hand"))
	rider.Object().Destroy()
	expectFlag("put back on", -1.5, 1)
}

func TestAPropsColliderFollows(t *testing.T) {
	g, s := startGame(t)
	a, prop, tip := s.New("bearer").Animate(waver(s)), s.New("prop"), s.New("tip")
	a.Play("across")
	check(tip.SetParent(prop))
	check(a.Attach(prop, "hand"))
	g.Frames(1) // after which the bearer takes no notice of them
	tip.SetCollider(madang.Collider{Shape: madang.SphereShape, Radius: 0.1})
	for i, change := range []func(){
		func() {},
		func() { check(g.Step(0.1)) },
		func() { a.Object().Translate(vmath.Up) },
		func() { a.Object().Translate(vmath.Up) },
		func() { a.Seek(0.9) },
		func() {
			s.Parallel([]madang.GameObject{a.Object()}, func(_ int, local *vmath.Transform) { local.Position.X++ })
		},
		func() { s.Parallel([]madang.GameObject{a.Object()}, func(int, *vmath.Transform) { a.Play("up") }) },
	} {
		change()
		at := a.Bone("hand").Origin
		if hit, _ := s.Raycast(vmath.Ray{Origin: at.Sub(vmath.Forward), Direction: vmath.Forward}, 2, madang.AllLayers); hit.Object != tip {
			t.Errorf("after change %d the collider is not at %v", i, at)
		}
	}
}

func TestAPropOnAShearedBoneIsDrawnSquare(t *testing.T) {
	g, s := startGame(t)
	data := slides("still", 1, 0)
	data.Nodes[0].Local.Scale, data.Nodes[1].Local.Rotation = vmath.V3(3, 1, 0.5), vmath.AxisAngle(vmath.Forward, 0.5)
	prop := placeMesh(s, newQuad(s), newUnlit(s, madang.Opaque, pureRed), 2, 1, 0).Object()
	check(s.New("bearer").Render(must(s.NewModel(data))).Attach(prop, "top"))
	g.Frames(1)
	count, center := pixelsOf(g, redPixel)
	expectWithin(t, "its picture", center, prop.WorldPosition(), 0.1)
	if count < 58 || count > 70 {
		t.Errorf("it covers %d pixels, want about 64", count)
	}
}
