package madang_test

import (
	"fmt"
	"image"
	"iter"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/ui"
	"github.com/madang-engine/madang/vmath"
)

func startWithSign(t testing.TB) (*madangtest.Game, *madang.Scene) {
	return startWithAssets(t, inMemory(map[string][]byte{
		"sign.glb": encodeGLB(signModel(0xff0000)), "red.png": solidPNG(0xff0000, 2), "font.ttf": goregular.TTF,
	}))
}

// panicOf returns what a call panics with.
func panicOf(call func()) (cause any) {
	defer func() { cause = recover() }()
	call()
	return nil
}

// panicElsewhere is panicOf on a goroutine of its own.
func panicElsewhere(call func()) any {
	done := make(chan any)
	go func() { done <- panicOf(call) }()
	return <-done
}

// changesTo returns calls that change what a scene's goroutines would share.
func changesTo(s *madang.Scene, folder string) map[string]func() {
	material, c, loading := newUnlit(s, madang.Opaque, pureRed), s.Canvas(), s.Preload()
	texture, sign := must(s.LoadTexture("red.png", madang.TextureOptions{})), must(s.LoadModel("sign.glb"))
	camera, pen, box := s.Camera(), s.Gizmos(pureRed), ui.Rect{Width: 9, Height: 9}
	return map[string]func(){
		"LoadModel":        func() { must(s.LoadModel("sign.glb")) },
		"LoadTexture":      func() { must(s.LoadTexture("red.png", madang.TextureOptions{Linear: true})) },
		"LoadFont":         func() { must(s.LoadFont("font.ttf")) },
		"Preload":          func() { loading.Models("sign.glb") },
		"New":              func() { s.New("") },
		"NewMesh":          func() { newQuad(s) },
		"NewModel":         func() { must(s.NewModel(signModel(0))) },
		"NewTexture":       func() { must(s.NewTexture(solidPicture(0, 1), madang.TextureOptions{})) },
		"NewRenderTexture": func() { must(s.NewRenderTexture(1, 1)) },
		"Instantiate":      func() { must(s.Instantiate(sign)) },
		"Cube":             func() { s.Cube() },
		"Save":             func() { _ = s.Save(filepath.Join(folder, "saved.json")) },
		"NameLayer":        func() { s.NameLayer(1, "one") },
		"Release":          func() { must(s.LoadModel("sign.glb")).Release() },
		"SetFloat":         func() { material.SetFloat("Roughness", 1) },
		"SetTexture":       func() { material.SetTexture("BaseColorMap", texture) },
		"SetShader":        func() { material.SetShader(nil) },
		"SetDoubleSided":   func() { material.SetDoubleSided(true) },
		"Clone":            func() { material.Clone("") },
		"SetTitle":         func() { s.Window().SetTitle("") },
		"CaptureCursor":    func() { s.Window().CaptureCursor(false) },
		"Bind":             func() { s.Input().Bind("jump") },
		"Magnify":          func() { camera.Magnify(9) },
		"Line":             func() { pen.Line(vmath.One, vmath.Up) },
		"DrawBillboard":    func() { s.DrawBillboard(madang.Billboard{}) },
		"Text":             func() { c.Text(box, ui.TextStyle{}, "a") },
		"Textf":            func() { c.Textf(box, ui.TextStyle{}, "%d", 1) },
		"Measure":          func() { c.Measure(9, ui.TextStyle{}, "a") },
		"Fill":             func() { c.Fill(box, pureRed) },
		"Panel":            func() { c.Panel(box, c.Theme.Panel) },
		"Bar":              func() { c.Bar(box, 1, pureRed) },
		"Button":           func() { c.Button(box, "a") },
		"Sprite":           func() { c.Sprite(box, ui.Sprite{}) },
		"Clip":             func() { c.Clip(box, func() {}) },
	}
}

func expectRule(t *testing.T, what string, cause any, words string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(cause), words) {
		t.Errorf("%s panics with %v; want the rule, with %q", what, cause, words)
	}
}

func TestChangesInParallelPanicWithTheRule(t *testing.T) {
	g, s := startWithSign(t)
	objects := []madang.GameObject{s.New("")}
	for name, change := range changesTo(s, t.TempDir()) {
		expectRule(t, name, panicOf(func() { s.Parallel(objects, func(int, *vmath.Transform) { change() }) }), "Parallel")
	}
	for range 10_000 {
		objects = append(objects, s.New(""))
	}
	material := newUnlit(s, madang.Opaque, pureRed)
	s.New("").OnTick(func(madang.GameObject) {
		s.Parallel(objects, func(_ int, local *vmath.Transform) {
			local.Position.X = material.Floats(nil, "BaseColor")[0]
			s.Audio()
			s.Fail(nil)
		})
	})
	g.Frames(1)
	expectEqual(t, "what was read from a material", objects[9999].Position().X, 1)
}

func TestChangesFromAnotherGoroutinePanicWithTheRule(t *testing.T) {
	g, s := startWithSign(t)
	changes := changesTo(s, t.TempDir())
	changes["Step"], changes["Close"] = func() { _ = g.Step(0) }, g.Close
	o := s.New("")
	o.OnTick(func(madang.GameObject) {
		o.Destroy()
		for name, change := range changes {
			expectRule(t, name, panicElsewhere(change), "one goroutine")
		}
	})
	g.Frames(1)
}

func TestACoroutineMayChangeTheScene(t *testing.T) {
	g, s := startWithSign(t)
	changes := changesTo(s, t.TempDir())
	next, stop := iter.Pull(func(yield func(string) bool) {
		for name, change := range changes {
			if change(); !yield(name) {
				return
			}
		}
	})
	defer stop()
	script := s.New("script")
	script.SetSaved(false)
	done := 0
	script.OnTick(func(madang.GameObject) {
		if _, more := next(); more {
			done++
		}
	})
	g.Frames(len(changes) + 1)
	expectEqual(t, "the changes made", done, len(changes))
}

func TestAHeadlessGameCanBeHandedOn(t *testing.T) {
	g, s := startWithSign(t)
	for name, change := range changesTo(s, t.TempDir()) {
		if cause := panicElsewhere(func() { change(); check(g.Step(0)) }); cause != nil {
			t.Errorf("%s: %v", name, cause)
		}
	}
	g.Frames(1)
}

func TestALoadBesideFramesWorksOrPanicsWithTheRule(t *testing.T) {
	g, s := startWithSign(t)
	done := make(chan struct{})
	go func() {
		defer close(done)
		for range 200 {
			if cause := panicOf(func() { must(s.LoadModel("sign.glb")).Release() }); cause != nil {
				expectRule(t, "LoadModel", cause, "one goroutine")
			}
			runtime.Gosched()
		}
	}()
	for {
		select {
		case <-done:
			return
		default:
			g.Frames(1)
			runtime.Gosched()
		}
	}
}

// handlesOf returns one of each handle that a scene gives out.
func handlesOf(s *madang.Scene) []any {
	sign, mesh, material := must(s.LoadModel("sign.glb")), newQuad(s), newUnlit(s, madang.Opaque, pureRed)
	material.SetTexture("BaseColorMap", must(s.LoadTexture("red.png", madang.TextureOptions{})))
	return []any{
		s.Camera(), s.Sun(), s.Unlit(madang.Opaque), s.Gizmos(pureRed), s.Preload(), must(s.LoadFont("font.ttf")),
		s.New("").Render(sign), s.New("").Animate(sign), s.New("").RenderMesh(mesh, material), s.New(""),
		material.Texture("BaseColorMap"), must(s.NewRenderTexture(1, 1)), material, mesh, sign,
	}
}

// callEveryMethod gives each method zeros and nils. It may panic, but not by a fault of Go's.
func callEveryMethod(t *testing.T, state string, handles ...any) {
	t.Helper()
	for _, handle := range handles {
		v := reflect.ValueOf(handle)
		for i := range v.NumMethod() {
			method, name := v.Method(i), v.Type().Method(i).Name
			var arguments []reflect.Value
			for in := range method.Type().Ins() {
				arguments = append(arguments, reflect.Zero(in))
			}
			if method.Type().IsVariadic() {
				arguments = arguments[:len(arguments)-1]
			}
			if strings.HasPrefix(name, "Save") || state == "live" && (name == "Destroy" || name == "Remove" || name == "Quit") {
				continue
			}
			if fault, ok := panicOf(func() { method.Call(arguments) }).(runtime.Error); ok {
				t.Errorf("%s of a %s %T: %v", name, state, handle, fault)
			}
		}
	}
}

func TestNilAndStaleHandlesNameTheMistake(t *testing.T) {
	_, s := startWithSign(t)
	for _, handle := range append(handlesOf(s), (*madang.Prefab)(nil), (*madang.Program)(nil), (*madang.Pipeline)(nil)) {
		callEveryMethod(t, "nil", reflect.Zero(reflect.TypeOf(handle)).Interface())
	}
	callEveryMethod(t, "new", new(madang.Camera), new(madang.Light), new(ui.Font))
	live := handlesOf(s)
	callEveryMethod(t, "live", append(live, s)...)
	callEveryMethod(t, "released", live...)

	g, s := startWithSign(t)
	path := filepath.Join(t.TempDir(), "saved.json")
	check(s.Save(path))
	stale, camera, sun := handlesOf(s), s.Camera(), s.Sun()
	check(s.Restore(path))
	expectPanic(t, "find it again", func() { camera.Ray(vmath.Vec2{}) })
	expectPanic(t, "find it again", func() { sun.Shine(vmath.Up) })
	callEveryMethod(t, "restored", stale...)

	ended, texture := append(handlesOf(s), s, s.Canvas()), must(s.NewRenderTexture(1, 1))
	s.Switch(plainSetup)
	g.Frames(1)
	expectPanic(t, "has ended", func() { texture.Size() })
	callEveryMethod(t, "switched", ended...)

	s = g.Scene()
	for name, call := range map[string]func(){
		"Open":            func() { _, _ = madang.Open(madang.Config{Headless: true}, nil) },
		"NewModel":        func() { _, _ = s.NewModel(nil) },
		"NewTexture":      func() { _, _ = s.NewTexture((*image.NRGBA)(nil), madang.TextureOptions{}) },
		"Instantiate":     func() { _, _ = s.Instantiate(nil) },
		"OnTick":          func() { s.New("").OnTick(nil) },
		"Add":             func() { s.New("").Add((*madang.RootMotion)(nil)) },
		"NewImageTexture": func() { _, _ = s.Device().NewImageTexture(gfx.ImageOptions{}, nil) },
		"NewIndexBuffer":  func() { _, _ = gfx.NewIndexBuffer(nil, []uint16{0}) },
		"NewConstants":    func() { _, _ = gfx.NewConstants[vmath.Vec4](nil) },
		"NewConstantsFor": func() { _, _ = gfx.NewConstantsFor[vmath.Vec4](s.Device(), nil, "") },
		"LoadFS":          func() { _, _ = model.LoadFS(nil, "a.glb") },
		"AddClips":        func() { _ = signModel(0).AddClips(nil) },
		"WriteGLB":        func() { _ = signModel(0).WriteGLB(nil) },
		"Watch":           func() { s.Colliders().Watch(nil) },
		"WatchForms":      func() { s.Colliders().WatchForms(nil) },
		"Parallel":        func() { s.Parallel([]madang.GameObject{s.New("")}, nil) },
		"Blend":           func() { signModel(0).NewPose().Blend(nil, 1) },
		"Replace":         func() { s.Audio().Replace(nil, nil) },
		"WithFallback":    func() { ui.DefaultFont().WithFallback(nil) },
		"Clip":            func() { s.Canvas().Clip(ui.Rect{}, nil) },
	} {
		cause := panicOf(call)
		if rule, _ := cause.(string); !strings.Contains(rule, "nil") {
			t.Errorf("%s with nil panics with %v", name, cause)
		}
	}
	g.Frames(1)
}
