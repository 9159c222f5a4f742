package madang_test

import (
	"errors"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/collide"
	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/internal/storeys"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// soupModel has a node for each run of some corners, three to a triangle.
func soupModel(name string, corners []vmath.Vec3, perNode int) *model.Model {
	data := &model.Model{Name: name, FileUnit: 1}
	for positions := range slices.Chunk(corners, perNode) {
		p := model.Primitive{Material: model.None, Positions: positions, Normals: slices.Repeat([]vmath.Vec3{vmath.Up}, len(positions))}
		for i := range positions {
			p.Indices = append(p.Indices, uint32(i))
		}
		data.Nodes = append(data.Nodes, model.Node{Parent: model.None, Skin: model.None, Mesh: len(data.Meshes), Local: vmath.NoTransform})
		data.Meshes = append(data.Meshes, model.Mesh{Primitives: []model.Primitive{p}})
	}
	return data
}

// twoCubes has cubes of 1 m at x = -1 and x = 1.
func twoCubes(height float32) *model.Model {
	var corners []vmath.Vec3
	for _, x := range []float32{-1, 1} {
		box := collide.PlaceBox(&vmath.Identity, vmath.V3(1, height, 1))
		box.Center.X = x
		box.Triangles(box.Bounds(), func(t collide.Triangle) { corners = append(corners, t.Corners[:]...) })
	}
	return soupModel("cubes", corners, 36)
}

// groundAt returns the height of the first collider under a place, or -99.
func groundAt(s *madang.Scene, x, z float32) float32 {
	if hit, found := s.Raycast(vmath.Ray{Origin: vmath.V3(x, 50, z), Direction: vmath.Up.Neg()}, 100, madang.AllLayers); found {
		return float32(math.Round(float64(hit.Point.Y)*1000) / 1000)
	}
	return -99
}

func TestShapesFromAModel(t *testing.T) {
	g, s := collisionScene(t)
	cubes := must(s.NewModel(twoCubes(1)))
	for shape, want := range map[madang.ColliderShape]struct {
		between float32
		filled  bool
	}{madang.MeshShape: {-99, false}, madang.HullShape: {1.5, true}, madang.CompoundShape: {-99, true}} {
		o := s.New("cubes")
		o.SetScale(vmath.V3(-2, 3, 1))
		o.SetCollider(madang.Collider{Shape: shape})
		o.Render(cubes)
		twin := o.Clone()
		twin.SetPosition(vmath.V3(0, 1, 5))
		expectEqual(t, fmt.Sprint("the tops of shape ", shape), [3]float32{groundAt(s, 2.9, 0), groundAt(s, 0, 0), groundAt(s, -2, 5)}, [3]float32{1.5, want.between, 2.5})
		expectEqual(t, "whether it is filled", len(s.OverlapSphere(nil, vmath.V3(2, 0, 0), 0.1, madang.AllLayers)) == 1, want.filled)
		nearest, _ := s.Nearest(vmath.V3(5, 0, 0), 9, madang.AllLayers)
		expectNear(t, "the nearest point", nearest.Point, vmath.V3(3, 0, 0))
		all := s.Colliders()
		expectEqual(t, "the copy's geometry", all.Index().Shape(all.ID(twin)).Geometry, must(all.Shape(o, vmath.Identity)).Geometry)

		above := vmath.Transform{Position: vmath.V3(2, 9, 0), Rotation: vmath.Euler(vmath.V3(0, 0, math.Pi/4)), Scale: vmath.One}.Affine()
		for _, cube := range []madang.Collider{{Shape: madang.BoxShape, Size: vmath.One}, {Shape: madang.HullShape, Mesh: s.Cube()}} {
			hit, _ := s.ShapeCast(cube, above, vmath.V3(0, -2, 0), 99, madang.AllLayers)
			expectWithin(t, "a cube dropped on its edge", hit.Normal.Scale(hit.Distance), vmath.V3(0, 7.5-math.Sqrt2/2, 0), 1e-3)
		}

		var entered int
		collisionObject(s, "zone", vmath.V3(2, 1.8, 0), collisionZone).Add(&collisionSpy{func(_ string, _, other madang.GameObject) {
			if other == o {
				entered++
			}
		}})
		g.Frames(2)
		expectEqual(t, "whether a trigger notices", entered > 0, true)
		for _, root := range s.Roots(nil, 0) {
			root.Destroy()
		}
	}
	expectPanic(t, "ShapeCast takes", func() {
		s.ShapeCast(madang.Collider{Shape: madang.MeshShape, Model: cubes}, vmath.Identity, vmath.Up, 1, madang.AllLayers)
	})
}

func TestColliderFollowsWhatIsDrawn(t *testing.T) {
	g, s := collisionScene(t)
	o := s.New("thing")
	r := o.RenderMesh(s.Cube(), nil)
	check(o.MakeSolid(madang.MeshShape))
	expectEqual(t, "the cube", groundAt(s, 0.01, 0.01), 0.5)
	r.SetMesh(s.Plane())
	expectEqual(t, "the plane", groundAt(s, 0, 0), 0)
	r.Remove()
	expectEqual(t, "nothing", groundAt(s, 0, 0), -99)
	expectEqual(t, "whether the log says why", hasLogged(g, `nothing collides with "thing"`), true)
	cubes := must(s.NewModel(twoCubes(4)))
	o.SetCollider(madang.Collider{Shape: madang.MeshShape, Model: cubes, Size: vmath.V3(1, 2, 1), Center: vmath.Up})
	expectEqual(t, "a model that is not drawn", groundAt(s, 1, 0), 5)
	cubes.Release()
	g.Frames(1)
	expectEqual(t, "a released model", groundAt(s, 1, 0), -99)
}

func TestGeometryThatCannotCollideGivesANamedError(t *testing.T) {
	_, s := collisionScene(t)
	o := s.New("sheet")
	expectEqual(t, "ErrEmpty", errors.Is(o.MakeSolid(madang.MeshShape), collide.ErrEmpty), true)
	o.NewChild("cube").RenderMesh(s.Cube(), nil)
	o.RenderMesh(s.Plane(), nil)
	for _, shape := range []madang.ColliderShape{madang.HullShape, madang.CompoundShape} {
		err := o.MakeSolid(shape)
		expectError(t, err, "sheet", "one plane")
		expectEqual(t, "ErrDegenerate", errors.Is(err, collide.ErrDegenerate), true)
		expectEqual(t, "what it has made solid", groundAt(s, 0, 0), -99)
	}
	o.SetCollider(madang.Collider{Shape: madang.GeometryShape, Geometry: "hills"})
	expectError(t, errorOf(s.Colliders().Shape(o, o.World())), "sheet", "hills")
	for _, c := range []madang.Collider{{Shape: madang.GeometryShape}, {Radius: 1, Mesh: s.Cube()}, {Shape: madang.MeshShape, Geometry: "hills"}} {
		expectError(t, c.Validate(), "collider")
	}
}

func TestSolidsAreSavedAndFollowReloads(t *testing.T) {
	g, dir := startInFolder(t)
	s := g.Scene()
	dir.put("cubes.glb", encodeGLB(twoCubes(1)))
	cubes, field := must(s.LoadModel("cubes.glb")), must(collide.NewHeightField(2, 2, []float32{2, 2, 2, 2}))
	s.SetGeometry("hills", field)
	check(must(s.Instantiate(cubes)).MakeSolid(madang.MeshShape))
	collisionObject(s, "unseen", vmath.V3(0, 0, 5), madang.Collider{Shape: madang.HullShape, Model: cubes})
	collisionObject(s, "cube", vmath.V3(0, 0, 10), madang.Collider{Shape: madang.HullShape, Mesh: s.Cube()})
	collisionObject(s, "hills", vmath.V3(0, 0, 12), madang.Collider{Shape: madang.GeometryShape, Geometry: "hills", Size: vmath.V3(9, 1, 9)})
	tops := func() [4]float32 {
		return [4]float32{groundAt(s, 1, 0), groundAt(s, 0, 5), groundAt(s, 0, 10), groundAt(s, 8, 20)}
	}
	check(s.Save(dir.path("level.json")))
	check(s.Restore(dir.path("level.json")))
	expectEqual(t, "the tops after a load", tops(), [4]float32{0.5, 0.5, 0.5, 2})

	check(field.Edit(image.Rect(0, 0, 2, 2), func(int, int, float32) float32 { return 7 }))
	s.SetGeometry("hills", field)
	g.Frames(1)
	dir.put("cubes.glb", encodeGLB(twoCubes(6)))
	await(t, g, "the taller cubes", func() bool { return tops() == [4]float32{3, 3, 0.5, 7} })
}

func TestAForestSharesItsTree(t *testing.T) {
	_, s := collisionScene(t)
	data := soupModel("forest", slices.Repeat([]vmath.Vec3{{}, vmath.Forward, vmath.Right}, 1000), 3000)
	for i := range 100 {
		data.Nodes = append(data.Nodes, data.Nodes[0])
		data.Nodes[i].Local.Position = vmath.V3(float32(2*i), float32(i%7), 0)
	}
	o := collisionObject(s, "forest", vmath.Vec3{}, madang.Collider{Shape: madang.MeshShape, Model: must(s.NewModel(data))})
	shape := must(s.Colliders().Shape(o, o.World()))
	expectEqual(t, "the last tree", groundAt(s, 198.1, 0.1), 99%7)
	expectEqual(t, "the trees' geometry", shape.Part(99).Geometry, shape.Part(0).Geometry)
}

func TestMoveRidesPlatforms(t *testing.T) {
	_, s := collisionScene(t)
	fall := vmath.V3(0, -0.003, 0)
	for _, stride := range []vmath.Vec3{{X: 0.02}, {X: 2, Z: 1}, {Y: 0.05}, {Y: 3}, {Y: -3}, {X: 0.1, Y: -0.1}} {
		wagon := s.New("wagon")
		for _, place := range []vmath.Vec3{{}, {X: 0.5, Y: 1}, {X: -0.5, Y: 1}} { // a floor and two walls
			side := wagon.NewChild("side")
			side.SetTransform(vmath.Transform{Position: place, Rotation: vmath.AxisAngle(vmath.Forward, place.X*math.Pi), Scale: vmath.V3(2, 0, 2)})
			side.RenderMesh(s.Plane(), nil)
		}
		check(wagon.MakeSolid(madang.MeshShape))
		hero := collisionObject(s, "hero", vmath.Vec3{}, collisionPerson)
		hero.Move(fall, madang.Footing{})
		for range 30 {
			wagon.Translate(stride)
			moved := hero.Move(fall, madang.Footing{})
			expectWithin(t, "the ride", moved.Carried, stride, 1e-4)
		}
		expectWithin(t, "the hero", hero.Position(), wagon.Position(), 0.01)

		// Neither one who is put elsewhere nor the platform's child is carried as well.
		wagon.Translate(stride)
		hero.SetPosition(wagon.Position())
		expectEqual(t, "the ride after a teleport", hero.Move(fall, madang.Footing{}).Carried, vmath.Vec3{})
		check(hero.SetParent(wagon))
		hero.SetPosition(vmath.Vec3{})
		for range 3 {
			hero.Move(fall, madang.Footing{})
			wagon.Translate(stride)
		}
		expectWithin(t, "the child", hero.Position(), vmath.Vec3{}, 0.01)
		wagon.Destroy()
	}

	table, hero := collisionBox(s, vmath.Vec3{}, vmath.V3(9, 0, 9)), collisionObject(s, "hero", vmath.V3(0, 0, 3), collisionPerson)
	var turned float32
	for i := range 51 {
		table.SetEuler(vmath.V3(0, float32(i)*math.Pi/100, 0))
		turned += hero.Move(fall, madang.Footing{}).Turn
	}
	expectWithin(t, "the hero on a turntable", hero.Position().Add(vmath.V3(0, turned, 0)), vmath.V3(3, math.Pi/2, 0), 0.01)
	collisionBox(s, vmath.V3(4, 1, 0), vmath.V3(0, 1, 9))
	for range 20 {
		table.Translate(vmath.V3(0.1, 0, 0))
		hero.Move(fall, madang.Footing{})
	}
	expectWithin(t, "the hero at a wall that stands still", hero.Position(), vmath.V3(3.6, 0, 0), 0.01)
}

func TestPushesAreReported(t *testing.T) {
	g, s := collisionScene(t)
	floor, crate := collisionGround(s), collisionBox(s, vmath.V3(0, 0.5, 0.95), vmath.One)
	hero, all := collisionObject(s, "hero", vmath.Vec3{}, collisionPerson), s.Colliders()
	all.SetPushable(crate, true)
	walk := hero.OnTick(func(o madang.GameObject) { o.Move(vmath.V3(0, -1, 2).Scale(s.Time().Delta), madang.Footing{}) })
	g.Frames(9)
	pushes := slices.Collect(all.Pushes())
	if len(pushes) != 1 || pushes[0].Mover != hero || pushes[0].Wall.Object != crate || pushes[0].Ground.Object.Alive() {
		t.Fatalf("%+v", pushes)
	}
	expectNear(t, "the velocity", pushes[0].Velocity, vmath.V3(0, -1, 2))
	all.SetPushable(floor, true)
	g.Frames(1)
	expectEqual(t, "the ground", slices.Collect(all.Pushes())[0].Ground.Object, floor)
	hero.Remove(walk)
	g.Frames(2)
	expectEqual(t, "pushes once it has stopped", len(slices.Collect(all.Pushes())), 0)
}

func TestWatchersHearOfEachChange(t *testing.T) {
	_, s := collisionScene(t)
	all, o := s.Colliders(), s.New("ball")
	var heard []string
	all.Watch(func(c madang.ColliderChange) {
		heard = append(heard, fmt.Sprint(c.Object == o, !c.Before.Empty(), c.Shape != nil, c.Altered && c.Shape != nil))
	})
	for i, step := range []struct {
		change func()
		want   string // whether it is o, was there, is there and is altered
	}{
		{func() { o.SetCollider(collisionBall) }, "[true false true true]"},
		{func() { o.Translate(vmath.Up) }, "[true true true false]"},
		{func() { o.SetLayer(2) }, "[true true true true]"},
		{func() { o.SetActive(false) }, "[true true false false]"},
		{func() { o.Translate(vmath.Up) }, "[]"},
		{func() { o.SetActive(true) }, "[true false true true]"},
		{func() { o.Destroy() }, "[true true false false]"},
	} {
		heard = nil
		step.change()
		all.Index()
		expectEqual(t, fmt.Sprint("the news of step ", i), fmt.Sprint(heard), step.want)
		for id, listed := range all.All() {
			expectEqual(t, "the listed collider", [2]madang.GameObject{listed, all.Object(id)}, [2]madang.GameObject{o, o})
		}
	}
}

func TestSolidsLeaveOutTriggersAndOtherLayers(t *testing.T) {
	_, s := collisionScene(t)
	wall, coin, ghost := s.New("wall"), s.New("coin"), s.New("ghost")
	wall.SetCollider(madang.Collider{Radius: 1})
	coin.SetCollider(madang.Collider{Radius: 1, Trigger: true})
	ghost.SetCollider(madang.Collider{Radius: 1})
	ghost.SetLayer(1)
	all, names := s.Colliders(), ""
	all.Index().Within(vmath.BoxAround(vmath.Vec3{}, vmath.One), all.Solids(madang.AllLayers.Without(1)), func(id uint32) {
		names += all.Object(id).Name()
	})
	expectEqual(t, "what is solid", names, "wall")
}

func TestFormWatchersNeedNoQuery(t *testing.T) {
	g, s := collisionScene(t)
	o, heard := s.New("thing"), false
	s.Colliders().WatchForms(func(changed madang.GameObject) { heard = changed == o })
	r := o.RenderMesh(s.Cube(), nil)
	for i, change := range []func(){
		func() { o.SetCollider(madang.Collider{Shape: madang.HullShape}) },
		func() { r.SetMesh(s.Sphere()) },
		func() { o.SetColliderEnabled(false) },
		func() { o.SetCollider(madang.Collider{Shape: madang.GeometryShape, Geometry: "hills"}) },
		func() { s.SetGeometry("hills", must(collide.NewHeightField(2, 2, make([]float32, 4)))) },
		o.RemoveCollider,
	} {
		heard = false
		change()
		g.Frames(1)
		expectEqual(t, fmt.Sprint("whether change ", i, " is heard"), heard, true)
	}
}

// solidBuilding is in pieces of 500 triangles, so that some seams are between colliders.
func solidBuilding(s *madang.Scene, place vmath.Transform) madang.GameObject {
	level := must(s.Instantiate(must(s.NewModel(soupModel("building", storeys.Triangles(1), 1500)))))
	level.SetTransform(place)
	check(level.MakeSolid(madang.MeshShape))
	return level
}

func TestACharacterNeverLeavesABuildingOrSticks(t *testing.T) {
	_, s := collisionScene(t)
	level := solidBuilding(s, vmath.Transform{Position: vmath.V3(300, 40, -200), Rotation: vmath.AxisAngle(vmath.Up, 1), Scale: vmath.V3(-1.2, 1, 0.9)})
	level.SetLayer(1)
	steps, r, footing := 100_000, rand.New(rand.NewPCG(1, 2)), madang.Footing{StepHeight: 0.3}
	if testing.Short() {
		steps /= 10
	}
	hero, inside := collisionObject(s, "hero", vmath.Vec3{}, collisionPerson), level.World().Inverse()
	heading := func(angle float32) vmath.Vec3 { return vmath.V3(vmath.Cos(angle), 0, vmath.Sin(angle)) }
	var stride vmath.Vec3
	var airborne, climbs, storey int
	for step := range steps {
		if step%(steps/8) == 0 { // at the foot of each flight, or on the top floor
			storey = step / (steps / 8) % storeys.Count
			hero.SetPosition(level.World().Point(vmath.V3(float32(1+storey%2*18), float32(storey*storeys.Height), 3)))
			stride = level.Forward().Scale(0.25)
		} else if step%(steps/8)%40 == 0 {
			speed := []float32{0.01, 0.05, 0.1, 0.1, 0.3, 30}[r.IntN(6)]
			stride = heading(r.Float32() * 2 * math.Pi).Scale(speed).Add(vmath.V3(0, stride.Y, 0))
		}
		stride.Y -= 0.005
		moved := hero.Move(stride, footing)
		if airborne++; moved.Grounded {
			if airborne, stride.Y = 0, 0; r.IntN(100) == 0 {
				stride.Y = 0.12
			}
		}
		at := inside.Point(hero.Position())
		if at.Min(vmath.Vec3{}) != (vmath.Vec3{}) || max(at.X, at.Z) > storeys.Width || at.Y > storeys.Count*storeys.Height || airborne > 200 {
			t.Fatalf("step %d: at %v, after %d steps in the air", step, at, airborne)
		}
		if len(s.Overlap(nil, collisionPerson, hero.World(), madang.Layer(1).Mask())) > 0 {
			t.Fatalf("step %d: in a wall at %v", step, at)
		}
		if now := int(at.Y+0.1) / storeys.Height; now != storey {
			storey, climbs = now, climbs+1
		}
		// Wherever it is held up, some way leads on.
		for way, here := 0, hero.Position(); moved.Offset.Len() < 1e-3; way++ {
			free := hero.Move(heading(float32(way)*math.Pi/8).Scale(0.1), footing).Offset.Len() > 0.05
			if hero.SetPosition(here); free {
				break
			} else if way == 16 {
				t.Fatalf("step %d: stuck at %v", step, at)
			}
		}
	}
	if climbs < 6 {
		t.Errorf("it changed storeys only %d times", climbs)
	}
}

func TestACrowdMovesAlikeOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var ends [2][]vmath.Vec3
	for run, cores := range []int{1, 4} {
		runtime.GOMAXPROCS(cores)
		_, s := collisionScene(t)
		level := solidBuilding(s, vmath.NoTransform)
		var crowd []madang.GameObject
		for i := range 800 {
			place := vmath.V3(2.5+float32(i%200%20)*0.7, float32(i/200*storeys.Height)+0.2, 0.5+float32(i%200/20)*0.35)
			crowd = append(crowd, collisionObject(s, "walker", place, madang.Collider{Radius: 0.15}))
		}
		s.Colliders().SetPushable(crowd[0], true)
		walk := func(i int, _ *vmath.Transform) {
			crowd[i].Move(collisionStride(i, 0).Add(vmath.V3(0, -0.02, 0)), madang.Footing{})
		}
		for range 30 {
			level.Translate(vmath.V3(0, -1, 0))
			s.Parallel(crowd, walk)
		}
		for _, o := range crowd {
			ends[run] = append(ends[run], o.Position())
		}
		expectPanic(t, "only its own object", func() {
			s.Parallel(crowd[:1], func(int, *vmath.Transform) { crowd[1].Move(vmath.Up, madang.Footing{}) })
		})
	}
	expectEqual(t, "whether the runs agree", slices.Equal(ends[0], ends[1]), true)
}

func TestMoveInParallelIsMove(t *testing.T) {
	g, s := collisionScene(t)
	floor, ghost := collisionGround(s), collisionPerson
	ghost.Ignore = madang.Layer(1).Mask()
	collisionBox(s, vmath.V3(0, 1, 2), vmath.V3(9, 2, 0))
	parent := s.New("parent")
	parent.SetEuler(vmath.V3(0, 1, 0))
	pair := []madang.GameObject{s.New("alone"), parent.NewChild("in parallel")}
	for _, o := range pair {
		o.SetLayer(1)
		o.SetCollider(ghost)
	}
	walk := func(o madang.GameObject) {
		o.Move(vmath.V3(0.02, -0.01, 0), madang.Footing{})
		o.Move(vmath.V3(0, -0.01, 0.1), madang.Footing{})
	}
	update := func(int, *vmath.Transform) { walk(pair[1]) }
	floor.OnTick(func(madang.GameObject) {
		floor.Translate(vmath.V3(0.01, 0, 0))
		walk(pair[0])
		s.Parallel(pair[1:], update)
	})
	g.Frames(30)
	for _, o := range pair {
		expectWithin(t, o.Name(), o.WorldPosition(), vmath.V3(0.89, 0, 1.6), 0.01)
	}
	expectEqual(t, "allocations", g.Allocations(), 0)
}

// What is picked at each pixel is what shows there.
func TestPickDrawnAgreesWithThePicture(t *testing.T) {
	g, s := startGame(t)
	s.Camera().Tolerance = 0
	sign, dancer := must(s.NewModel(signModel(0xffffff))), must(s.NewModel(figure.New(figure.Style{})))
	colors := map[madang.GameObject]uint32{{}: 0}
	add := func(x, y, z float32, scale vmath.Vec3, show func(o madang.GameObject, paint *madang.Material)) {
		o, i := s.New("thing"), len(colors)
		colors[o] = uint32(i&1*0xff0000 | i>>1&1*0xff00 | i>>2*0xff)
		o.SetTransform(vmath.Transform{Position: vmath.V3(x, y, z), Rotation: vmath.NoRotation, Scale: scale})
		show(o, newUnlit(s, madang.Opaque, vmath.Hex(colors[o])))
	}
	paintAll := func(r madang.ModelRenderer, paint *madang.Material) {
		for i := range r.Model().Materials() {
			r.SetMaterial(i, paint)
		}
	}
	var actor madang.ModelAnimator
	add(-2, -3.5, 0, vmath.V3(-3, 3, 3), func(o madang.GameObject, paint *madang.Material) {
		actor = o.Animate(dancer)
		paintAll(actor.ModelRenderer, paint)
		actor.Play("Run")
	})
	add(1, -3, 0, vmath.One, func(o madang.GameObject, paint *madang.Material) {
		a := o.Animate(sign)
		paintAll(a.ModelRenderer, paint)
		a.Play("Slide")
		a.SetMorph("Left", 0.5)
	})
	add(2, 1, 0, vmath.V3(-1, 1, 1), func(o madang.GameObject, paint *madang.Material) {
		r := o.Render(sign)
		paintAll(r, paint)
		r.SetHidden("Flag", true)
	})
	add(0, 1, 5, vmath.V3(5, 3, 1), func(o madang.GameObject, paint *madang.Material) { o.RenderMesh(s.Sphere(), paint) })
	add(0, 0, -5, vmath.V3(9, 9, -1), func(o madang.GameObject, paint *madang.Material) { o.RenderMesh(s.Rectangle(), paint) }) // from behind
	add(0, 0, -6, vmath.One.Scale(3), func(o madang.GameObject, paint *madang.Material) { o.RenderMesh(s.Cube(), paint).SetEnabled(false) })
	add(3, 3, -5, vmath.V3(1, 1, -1), func(o madang.GameObject, paint *madang.Material) {
		paint.SetDoubleSided(true)
		o.RenderMesh(s.Rectangle(), paint)
	})
	for range 2 {
		g.Frames(25)
		picture, wrong, picked := g.Picture(), 0, map[madang.GameObject]int{}
		for i := range gameSide * gameSide {
			x, y := i%gameSide, i/gameSide
			hit, _ := s.Camera().PickDrawn(vmath.V2(float32(x)+0.5, float32(y)+0.5), madang.AllLayers)
			if picked[hit.Object]++; picture.NRGBAAt(x, y) != solidPicture(colors[hit.Object], 1).NRGBAAt(0, 0) {
				wrong++
			}
		}
		if wrong > gameSide*gameSide/300 || len(picked) != 6 {
			t.Errorf("%d pixels differ; those of each object: %v", wrong, picked)
		}
		actor.CrossFade("Dance", 1)
	}
	_, found := s.Camera().PickDrawn(vmath.V2(gameSide/2, gameSide/3), madang.Layer(1).Mask())
	expectEqual(t, "whether another layer has it", found, false)
}

// BenchmarkMoveOnAMesh reports the time for each of a crowd on a million triangles.
func BenchmarkMoveOnAMesh(b *testing.B) {
	const side, count = 708, 10_000
	heights := make([]float32, side*side)
	for i := range heights {
		heights[i] = 6 * vmath.Sin(float32(i%side)/23) * vmath.Cos(float32(i/side)/31)
	}
	field := must(collide.NewHeightField(side, side, heights))
	var corners []vmath.Vec3
	ground := collide.Place(&vmath.Identity, field)
	ground.Triangles(ground.Bounds(), func(t collide.Triangle) { corners = append(corners, t.Corners[:]...) })
	for _, cores := range []string{"OneCore", "Parallel"} {
		b.Run(cores, func(b *testing.B) {
			_, s := collisionScene(b)
			s.SetGeometry("hills", must(collide.NewMesh(corners, nil)))
			collisionObject(s, "hills", vmath.Vec3{}, madang.Collider{Shape: madang.GeometryShape, Geometry: "hills"})
			var crowd []madang.GameObject
			for i := range count {
				x, z := float32(100+i%100*5), float32(100+i/100*5)
				height, _ := field.At(x, z)
				crowd = append(crowd, collisionObject(s, "walker", vmath.V3(x, height, z), collisionPerson))
			}
			walk := func(i int, _ *vmath.Transform) {
				crowd[i].Move(collisionStride(i, 0).Add(vmath.V3(0, -0.01, 0)), madang.Footing{StepHeight: 0.3})
			}
			for b.Loop() {
				if cores == "Parallel" {
					s.Parallel(crowd, walk)
					continue
				}
				for i := range crowd {
					walk(i, nil)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/object")
		})
	}
}

func TestANilHeightFieldForgetsTheName(t *testing.T) {
	_, s := startGame(t)
	s.New("ground").SetCollider(madang.Collider{Shape: madang.GeometryShape, Geometry: "hills"})
	for _, field := range []*collide.HeightField{must(collide.NewHeightField(2, 2, make([]float32, 4))), nil} {
		s.SetGeometry("hills", field)
		_, hit := s.Raycast(vmath.Ray{Origin: vmath.V3(0.5, 1, 0.5), Direction: vmath.Up.Neg()}, 2, madang.AllLayers)
		expectEqual(t, "a ray hits it", hit, field != nil)
	}
}
