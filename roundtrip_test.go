package madang_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/vmath"
)

// saveDescribe lists all that the public API tells of some trees, with no help from the files' code.
func saveDescribe(roots ...madang.GameObject) (lines []string) {
	objects := slices.Clone(roots)
	for i := 0; i < len(objects); i++ {
		objects = objects[i].Children(objects)
	}
	say := func(facts ...any) { lines = append(lines, fmt.Sprintln(facts...)) }
	material := func(m *madang.Material) string {
		if m == nil {
			return "none"
		}
		return fmt.Sprint(m.Name(), m.Floats(nil, "BaseColor"), m.DoubleSided(), m.Shader().Domain(), m.Texture("BaseColorMap") != nil)
	}
	owner := map[madang.Component]string{}
	for i, o := range objects {
		for j, c := range o.Components(nil) {
			owner[c] = fmt.Sprint(i, j)
		}
	}
	for _, o := range objects {
		say(o.Name(), o.Tag(), o.Layer(), o.ActiveSelf(), o.Transform(), slices.Index(objects, o.Parent()))
		say(o.Collider())
		say(o.AttachedTo())
		mesh, isMesh := madang.Get[madang.MeshRenderer](o)
		body, isModel := madang.Get[madang.ModelRenderer](o)
		if a, found := madang.Get[madang.ModelAnimator](o); found {
			body, isModel = a.ModelRenderer, true
			say(a.Clip(), math.Round(float64(a.Time())*1000), a.Speed(), a.Paused(), a.Loops(), a.Finished())
		}
		if isMesh {
			say(mesh.Mesh() == o.Scene().Cube(), material(mesh.Material()), mesh.Color(), mesh.Data(), mesh.Enabled(), mesh.CastsShadow())
		} else if isModel {
			say(body.Hidden("Flag"), material(body.Material(0)), material(body.Material(1)), body.Color(), body.Data(), body.Enabled(), body.CastsShadow())
			say(body.Morph("Left"))
		}
		for _, c := range o.Components(nil) {
			switch say(fmt.Sprintf("%T", c), o.Enabled(c)); c := c.(type) {
			case *madang.Camera:
				say(c.Priority, c.Layers, c.Orthographic, c.FieldOfView, c.Height, c.Near, c.Far, c.Viewport, c.Clear, c.Background, c.Tolerance)
			case *madang.Light:
				say(c.Kind, c.Color, c.Intensity, c.Range, c.InnerAngle, c.OuterAngle)
			case *madang.RootMotion:
				say(c.Collide, c.Footing, c.Velocity)
			case *saveGuard:
				say(c.Health, c.Route, c.Route == nil, c.Bag, slices.Index(objects, c.Post), owner[c.Captain], material(c.Coat))
				for _, friend := range c.Friends {
					say(slices.Index(objects, friend))
				}
			}
		}
	}
	return lines
}

func saveDescribeScene(s *madang.Scene) []string {
	var roots []madang.GameObject
	facts := fmt.Sprint(*s.Environment(), s.Len(), s.Camera().Object().Transform(), s.Sun().Object().Transform())
	for l := range madang.Layer(madang.LayerCount) {
		roots, facts = s.Roots(roots, l), facts+","+s.LayerName(l)
	}
	return append(saveDescribe(roots...), facts)
}

// saveRandom adds objects with a little of everything, all under the first if oneTree is set.
func saveRandom(s *madang.Scene, seed uint64, count int, oneTree bool) (objects []madang.GameObject) {
	r := rand.New(rand.NewPCG(seed, 0))
	coin := func() bool { return r.IntN(2) == 0 }
	number := func() float32 { return float32(r.NormFloat64() * math.Pow(10, float64(r.IntN(8)-5))) }
	vector := func() vmath.Vec3 { return vmath.V3(number(), number(), number()) }
	word := func() string {
		return []string{"", "a", "마당", `"}],\`, "two\nlines", `{"$object": 1}`, "made:a", "a (2)"}[r.IntN(8)]
	}
	sign, materials := must(s.LoadModel("sign.glb")), []*madang.Material{nil}
	for range 4 {
		m := s.NewMaterial(word(), s.Unlit(madang.Domain(r.IntN(3))))
		m.SetVector("BaseColor", vector().Vec4(1))
		if m.SetDoubleSided(coin()); coin() {
			m.SetTexture("BaseColorMap", must(s.LoadTexture("green.png", madang.TextureOptions{Linear: coin()})))
		}
		materials = append(materials, m)
	}
	material := func() *madang.Material { return materials[r.IntN(len(materials))] }
	object := func() madang.GameObject { return objects[r.IntN(len(objects))] }
	var guards []*saveGuard
	for i := range count {
		o := s.New(word())
		if i > 0 && (oneTree || coin()) {
			parent := object()
			check(o.SetParent(parent))
			if body, found := madang.Get[madang.ModelAnimator](parent); found {
				check(body.Attach(o, "Flag"))
			}
		}
		objects = append(objects, o)
		o.SetTag(word())
		o.SetLayer(madang.Layer(r.IntN(madang.LayerCount)))
		o.SetActive(r.IntN(5) > 0)
		o.SetTransform(vmath.Transform{Position: vector(), Rotation: vmath.Euler(vector()), Scale: vector()})
		if coin() {
			o.SetCollider(madang.Collider{Shape: madang.ColliderShape(r.IntN(3)), Center: vector(), Size: vmath.One, Radius: 1 + r.Float32(), Height: 4, Trigger: coin(), Ignore: madang.LayerMask(r.Uint32()), Disabled: coin()})
		}
		var shown madang.Renderer
		var body madang.ModelRenderer
		switch r.IntN(4) {
		case 0:
			shown = o.RenderMesh([]*madang.Mesh{nil, s.Cube()}[r.IntN(2)], material()).Renderer
		case 1:
			body = o.Render(sign)
		case 2:
			a := o.Animate(sign)
			if a.SetSpeed(number()); coin() {
				a.Start(r.IntN(2), madang.Playback{Once: coin()})
				a.Seek(float32(r.IntN(12)) / 10)
			}
			a.SetPaused(coin())
			body = a.ModelRenderer
		}
		if body.Object() == o {
			if shown = body.Renderer; coin() {
				body.SetHidden("Flag", coin())
				body.SetMorph("Left", r.Float32())
				body.SetMaterial(r.IntN(2), material())
			}
		}
		if shown.Object() == o && coin() {
			shown.SetColor(vmath.Color{R: number(), A: number()})
			shown.SetData(vector().Vec4(number()))
			shown.SetEnabled(coin())
			shown.SetCastsShadow(coin())
		}
		for range r.IntN(3) {
			switch r.IntN(6) {
			case 0:
				c := o.AddCamera()
				c.Priority, c.Layers, c.Clear, c.Tolerance, c.Viewport = r.IntN(5)-2, madang.LayerMask(r.Uint32()), madang.Clear(r.IntN(4)), 0, madang.Rect{X: r.Float32()}
			case 1:
				o.AddLight(madang.LightKind(r.IntN(3))).Intensity = number()
			case 2:
				o.Add(&madang.RootMotion{Velocity: vector(), Footing: madang.Footing{StepHeight: r.Float32()}})
			default:
				guards = append(guards, &saveGuard{Health: r.Int64(), Route: [][]vmath.Vec3{nil, {}, {vector()}}[r.IntN(3)], Bag: map[string]float64{word(): r.NormFloat64()}, Coat: material()})
				o.Add(guards[len(guards)-1])
				o.SetEnabled(guards[len(guards)-1], coin())
			}
		}
	}
	for _, guard := range guards {
		guard.Post, guard.Friends, guard.Captain = object(), []madang.GameObject{object(), {}}, guards[r.IntN(len(guards))]
	}
	s.NameLayer(madang.Layer(r.IntN(madang.LayerCount)), word())
	s.Environment().Fog, s.Environment().Shadows, s.Environment().Ambient = r.Float32(), coin(), float32(r.IntN(2))
	return objects
}

func TestSaveRoundTrip(t *testing.T) {
	g, s, dir := saveStart(t)
	for seed := range uint64(25) {
		objects := saveRandom(s, seed, 30, seed%2 == 0)
		if seed%2 == 0 {
			check(objects[0].SavePrefab(dir.path("prefab.json")))
			want, prefab := saveDescribe(objects[0]), must(s.LoadPrefab("prefab.json"))
			for _, copied := range []madang.GameObject{objects[0].Clone(), prefab.Spawn(), prefab.Spawn()} {
				if diff := cmp.Diff(want, saveDescribe(copied)); diff != "" {
					t.Fatalf("seed %d: a copy differs:\n%s", seed, diff)
				}
				copied.Destroy()
			}
			prefab.Release()
		}
		s.Camera().Object().SetLayer(31) // so that the oldest comes last in the file
		s.Sun().Object().SetLayer(31)
		want := saveDescribeScene(s)
		check(s.Save(dir.path("first.json")))
		check(s.Restore(dir.path("first.json")))
		if diff := cmp.Diff(want, saveDescribeScene(s)); diff != "" {
			t.Fatalf("seed %d: the scene differs:\n%s", seed, diff)
		}
		check(s.Save(dir.path("second.json")))
		if diff := cmp.Diff(dir.read("first.json"), dir.read("second.json")); diff != "" {
			t.Fatalf("seed %d: the second file differs:\n%s", seed, diff)
		}
		dir.write("empty.json", `{"format": "madang scene", "version": 1}`)
		check(s.Load("empty.json"))
		s.New("Camera").AddCamera()
		s.New("Sun").AddLight(madang.DirectionalLight)
	}
	g.Frames(1)
}
