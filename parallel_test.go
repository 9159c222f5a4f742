package madang_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/vmath"
)

func TestParallel(t *testing.T) {
	g, s := startGame(t)
	objects, children := make([]madang.GameObject, 20_000), map[int]madang.GameObject{}
	for i := range objects {
		objects[i] = s.New("o")
		if i%100 == 0 {
			children[i] = objects[i].NewChild("child")
		}
	}
	objects[7].Destroy()
	objects[3], objects[19_999] = objects[19_999], objects[3]
	g.Frames(1)
	calls := make([]int, len(objects))
	s.Parallel(objects, func(i int, local *vmath.Transform) {
		local.Position.X = float32(i)
		calls[i]++
	})
	expectEqual(t, "a child, at once", children[500].WorldPosition().X, 500)
	g.Frames(1)
	expectEqual(t, "the calls for a destroyed object", calls[7], 0)
	for i, o := range objects {
		if o.Alive() && (calls[i] != 1 || o.WorldPosition().X != float32(i)) {
			t.Fatalf("object %d had %d calls and is at %v", i, calls[i], o.WorldPosition())
		}
	}
	for i, child := range children {
		expectEqual(t, fmt.Sprint("child ", i), child.WorldPosition().X, float32(i))
	}

	idle := func(int, *vmath.Transform) {}
	expectPanic(t, "each object once", func() { s.Parallel(append(objects, objects[0]), idle) })
	expectPanic(t, "each object once", func() { s.Parallel([]madang.GameObject{objects[0], objects[0]}, idle) })
	shape := placeMesh(s, newQuad(s), nil, 0, 0, 0)
	for _, change := range []func(o madang.GameObject){
		func(madang.GameObject) { s.New("o") }, madang.GameObject.Destroy, func(o madang.GameObject) { o.Clone() },
		func(o madang.GameObject) { o.SetPosition(vmath.Up) }, func(o madang.GameObject) { o.SetActive(false) },
		func(o madang.GameObject) { o.SetTag("tag") }, func(o madang.GameObject) { o.SetLayer(1) }, func(o madang.GameObject) { o.SetSaved(false) },
		func(o madang.GameObject) { o.SetCollider(madang.Collider{Radius: 1}) }, func(o madang.GameObject) { o.AddLight(madang.PointLight) },
		func(madang.GameObject) { shape.SetEnabled(false) }, func(madang.GameObject) { shape.SetMaterial(nil) },
		func(madang.GameObject) { shape.SetMesh(nil) }, func(madang.GameObject) { shape.SetCastsShadow(false) },
		func(madang.GameObject) { shape.Remove() }, func(madang.GameObject) { shape.SetColor(pureRed) }, // it is not in the list
	} {
		expectPanic(t, "given to Parallel", func() { s.Parallel(objects, func(i int, _ *vmath.Transform) { change(objects[i]) }) })
	}
	s.Parallel(objects, idle)
}

// Every object takes the place of its neighbour, which other goroutines are moving meanwhile.
func TestParallelReadsTheSceneAsItWas(t *testing.T) {
	g, s := startGame(t)
	const count = 3000
	parent, objects := s.New("parent"), make([]madang.GameObject, count)
	for i := range objects {
		if objects[i] = s.New(fmt.Sprint(i)); i%7 == 0 {
			check(objects[i].SetParent(parent))
		} else if i%11 == 0 {
			objects[i].NewChild("child")
		}
		objects[i].SetPosition(vmath.V3(float32(i), 0, 0))
		objects[i].SetCollider(madang.Collider{Radius: 0.25})
	}
	for round := range 3 {
		wrong := make([]bool, count)
		s.Parallel(objects, func(i int, local *vmath.Transform) {
			next, place := objects[(i+1)%count], vmath.V3(float32((i+1+round)%count), 0, 0)
			hit, _ := s.Raycast(vmath.Ray{Origin: place.Add(vmath.Up), Direction: vmath.Up.Neg()}, 2, madang.AllLayers)
			_, collides := madang.Get[madang.Collider](next)
			wrong[i] = next.WorldPosition() != place || hit.Object != next || !collides || next.Name() != fmt.Sprint((i+1)%count)
			local.Position = next.Position()
		})
		for i, o := range objects {
			if want := float32((i + 1 + round) % count); wrong[i] || o.WorldPosition().X != want {
				t.Fatalf("in round %d, object %d read wrongly (%v) or is at %v, want %v", round, i, wrong[i], o.WorldPosition().X, want)
			}
		}
		g.Frames(round)
	}
}

func TestParallelPaintsAndPlays(t *testing.T) {
	g, s := startGame(t)
	quad, white, arm := newQuad(s), newUnlit(s, madang.Opaque, vmath.White), must(s.NewModel(poseArm()))
	var objects, props []madang.GameObject
	for i := range 2000 {
		if i%2 == 0 {
			objects = append(objects, placeMesh(s, quad, white, 0, 0, float32(i)).Object())
			continue
		}
		o := s.New("arm")
		o.SetPosition(vmath.V3(100, 0, 0))
		objects, props = append(objects, o), append(props, s.New("prop"))
		check(o.Animate(arm).Attach(props[len(props)-1], arm.Data().Nodes[arm.Data().Clips[arm.Data().Clip("Slide")].Channels[0].Node].Name))
	}
	g.Frames(1)
	before := props[0].WorldPosition()
	s.Parallel(objects, func(i int, _ *vmath.Transform) {
		r, _ := madang.Get[madang.Renderer](objects[i])
		r.SetColor(pureGreen)
		r.SetData(vmath.V4(float32(i), 0, 0, 0))
		if a, animated := madang.Get[madang.ModelAnimator](objects[i]); animated {
			a.CrossFade("Twist", 1)
			a.Play("Slide")
			a.Seek(a.Duration() / 2)
		}
	})
	for i, o := range objects {
		if r, _ := madang.Get[madang.Renderer](o); r.Data().X != float32(i) {
			t.Fatalf("object %d has the data %v", i, r.Data())
		}
	}
	for _, prop := range props {
		if prop.WorldPosition() == before || prop.WorldPosition() != props[0].WorldPosition() {
			t.Fatalf("a prop is at %v; it was at %v, and the first is at %v", prop.WorldPosition(), before, props[0].WorldPosition())
		}
	}
	g.Frames(1)
	expectColorAt(t, g, 0, 0, 0x00ff00)
}

func TestPureReadsWorkInsideParallel(t *testing.T) {
	_, s, dir := saveStart(t)
	dir.write("dot.png", dir.read("blue.png"))
	cube, lit, sign, dot := s.Cube(), s.Lit(madang.Mask), must(s.LoadModel("sign.glb")), must(s.LoadTexture("dot.png", madang.TextureOptions{}))
	objects := make([]madang.GameObject, 600)
	for i := range objects {
		objects[i] = s.New("reader")
	}
	read := func() string {
		width, _ := dot.Size()
		return fmt.Sprint(s.Stats().Objects, len(s.Roots(nil, 0)), s.Cube() == cube, s.Lit(madang.Mask) == lit, lit.In(madang.Opaque).Domain(),
			sign.Clips(), sign.Events(), sign.Bounds(), sign.Materials()[0].Name(), width)
	}
	want, got := read(), make([]string, len(objects))
	s.Parallel(objects, func(i int, _ *vmath.Transform) { got[i] = read() })
	expectEqual(t, "what was read", fmt.Sprint(slices.Compact(got)), "["+want+"]")
}
