package madang_test

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/audio"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/vmath"
)

// saveGuard has a field of each kind that a file can hold.
type saveGuard struct {
	Health  int64
	Route   []vmath.Vec3
	Bag     map[string]float64
	Post    madang.GameObject
	Friends []madang.GameObject
	Captain *saveGuard
	Lamp    *madang.Light
	Body    madang.ModelAnimator
	Coat    *madang.Material
	Badge   *madang.Texture
	Shield  *madang.Mesh
	Horse   *madang.Model
	Shout   *audio.Sound
	Arrow   *madang.Prefab

	starts int `json:"-"`
}

func (g *saveGuard) Start(madang.GameObject) { g.starts++ }

type saveMark struct{}

func saveSetup(s *madang.Scene) error {
	madang.Register[saveGuard](s, "Guard")
	madang.Register[saveMark](s, "Mark")
	return plainSetup(s)
}

func saveStart(t testing.TB) (*madangtest.Game, *madang.Scene, folder) {
	g, dir := startInFolder(t)
	check(saveSetup(g.Scene()))
	return g, g.Scene(), dir
}

// saveReload saves the scene and loads it into a new one.
func saveReload(g *madangtest.Game, dir folder) *madang.Scene {
	check(g.Scene().Save(dir.path("saved.json")))
	g.Scene().Switch(func(s *madang.Scene) error { return errors.Join(plainSetup(s), s.Load("saved.json")) })
	check(g.Step(0))
	return g.Scene()
}

func saveFind(s *madang.Scene, name string) madang.GameObject {
	o, found := s.Find(name)
	if !found {
		panic("nothing is named " + name)
	}
	return o
}

func saveGuardOf(o madang.GameObject) *saveGuard {
	guard, _ := madang.Get[*saveGuard](o)
	return guard
}

// saveShowcase builds what testdata/version1.json holds.
func saveShowcase(s *madang.Scene) {
	s.NameLayer(3, "Screens")
	sign := must(s.LoadModel("sign.glb"))
	sign.AddEvent("Slide", 0.5, "halfway")
	sign.Materials()[1].SetColor("BaseColor", vmath.RGB(1, 1, 0))
	walker := s.New("walker").Animate(sign)
	walker.Object().SetPosition(vmath.V3(-2, 1, 0))
	walker.Object().SetCollider(madang.Collider{Shape: madang.CapsuleShape, Radius: 0.5, Height: 2})
	walker.Play("Slide")
	walker.Seek(0.5)
	walker.SetMorph("Left", 1)

	green := newUnlit(s, madang.Mask, vmath.White)
	green.SetTexture("BaseColorMap", must(s.LoadTexture("green.png", madang.TextureOptions{Sampler: gfx.SamplerDesc{Mag: gfx.Nearest}})))
	check(walker.Attach(placeMesh(s, s.Cube(), green, 2, 0, 0).Object(), "Flag"))
	borrowed := newUnlit(s, madang.Opaque, vmath.White)
	borrowed.SetTexture("BaseColorMap", sign.Materials()[0].Texture("BaseColorMap"))
	placeMesh(s, s.Sphere(), borrowed, 3, 3, 0)
	must(s.Instantiate(sign)).SetPosition(vmath.V3(-3, -3, 0))

	eye := s.New("eye").AddCamera()
	eye.Target, eye.Priority, eye.Layers, eye.Clear, eye.Background = must(s.NewRenderTexture(8, 8)), -1, madang.NoLayers, madang.ClearToColor, pureBlue
	screen := s.NewMaterial("screen", s.Unlit(madang.Opaque))
	screen.SetTexture("BaseColorMap", eye.Target)
	placeMesh(s, s.Rectangle(), screen, 3, -3, 0).Object().SetLayer(3)
	walker.Object().Add(&saveGuard{
		Health: 7, Route: []vmath.Vec3{{X: 1}}, Post: eye.Object(), Lamp: s.Sun(), Body: walker, Coat: green,
		Badge: eye.Target, Shield: s.Cube(), Horse: sign, Shout: must(s.LoadSound("beep.wav")),
	})
}

func saveExpectShowcase(t *testing.T, g *madangtest.Game) {
	t.Helper()
	check(g.Step(0))
	for at, rgb := range map[[2]float32]uint32{
		{-1, 1}: 0xff0000, {-3, 3}: 0xffff00, {1, 3}: 0x00ff00, {3, 3}: 0xff0000, {-3, -3}: 0xff0000, {-3, -1}: 0xffff00, {3, -3}: 0x0000ff, {-2, 1}: 0,
	} {
		expectColorAt(t, g, at[0], at[1], rgb)
	}
	s := g.Scene()
	walker, sign := saveFind(s, "walker"), must(s.LoadModel("sign.glb"))
	guard := saveGuardOf(walker)
	eye, _ := madang.Get[*madang.Camera](guard.Post)
	expectEqual(t, "the guard's references", [...]any{guard.Lamp, guard.Body.Object(), guard.Badge, guard.Shield, guard.Horse, guard.Shout},
		[...]any{s.Sun(), walker, eye.Target, s.Cube(), sign, must(s.LoadSound("beep.wav"))})
	expectEqual(t, "the rest", fmt.Sprint(guard.Health, guard.Route, guard.starts, s.Layer("Screens"), sign.Events()), "7 [{1 0 0}] 1 3 [{halfway Slide 0.5}]")
}

func TestSavedSceneLooksTheSame(t *testing.T) {
	g, s, dir := saveStart(t)
	saveShowcase(s)
	saveExpectShowcase(t, g)
	before := g.Picture()
	saveReload(g, dir)
	saveExpectShowcase(t, g)
	expectEqual(t, "the difference", madangtest.Difference(g.Picture(), before, 1), 0)

	memory := g.Scene().Stats().GPUMemory
	for range 10 {
		check(g.Scene().Load("saved.json"))
		saveExpectShowcase(t, g)
	}
	if now := g.Scene().Stats().GPUMemory; now > memory+1024 {
		t.Errorf("ten more loads took the GPU's memory from %d to %d bytes", memory, now)
	}
}

// The file is never written again: it stands for those that players have.
func TestVersion1Loads(t *testing.T) {
	g, s, dir := saveStart(t)
	check(s.Restore("testdata/version1.json"))
	saveExpectShowcase(t, g)

	text := strings.ReplaceAll(string(must(os.ReadFile("testdata/version1.json"))), "\r", "")
	dir.write("notepad.json", "\ufeff"+strings.ReplaceAll(text, "\n", "\r\n"))
	check(s.Load("notepad.json"))
	saveExpectShowcase(t, g)
}

func TestUnknownComponentKeepsItsDataAndReferences(t *testing.T) {
	g, s, dir := saveStart(t)
	saveShowcase(s)
	saveGuardOf(saveFind(s, "walker")).Bag = map[string]float64{"$object": 0.1, `{"$model"`: 1e300}
	saveGuardOf(saveFind(s, "walker")).Health = math.MaxInt64
	check(s.Save(dir.path("game.json")))

	editor, _ := startInFolder(t)
	e := editor.Scene()
	check(e.Restore(dir.path("game.json")))
	if !hasLogged(editor, `components ["Guard"] have not been registered`) {
		t.Errorf("the log is %q", editor.Log())
	}
	saveFind(e, "Sun").NewChild("moves every later id")
	walker := saveFind(e, "walker")
	walker.Clone()
	walker.Destroy()
	check(e.Save(dir.path("edited.json")))

	check(s.Load("edited.json"))
	guard := saveGuardOf(saveFind(s, "walker"))
	expectEqual(t, "the numbers", fmt.Sprint(guard.Health, guard.Bag), `9223372036854775807 map[$object:0.1 {"$model":1e+300]`)
	guard.Health = 7
	saveExpectShowcase(t, g)
}

func TestSaveRefusesWhatItWouldLose(t *testing.T) {
	g, s, dir := saveStart(t)
	type fuse struct{ Left time.Duration }
	madang.Register[fuse](s, "Fuse")
	path := dir.path("saves/game.json")
	dir.write("saves/game.json", "the last save")
	for words, spoil := range map[string]func(o madang.GameObject){
		"OnTick":                             func(o madang.GameObject) { o.OnTick(func(madang.GameObject) {}) },
		"*int has not been registered":       func(o madang.GameObject) { o.Add(new(int)) },
		"position: {NaN 0 0} is not finite":  func(o madang.GameObject) { o.SetPosition(vmath.V3(float32(math.NaN()), 0, 0)) },
		"Guard/Bag/gold":                     func(o madang.GameObject) { o.Add(&saveGuard{Bag: map[string]float64{"gold": math.Inf(1)}}) },
		"Fuse/Left":                          func(o madang.GameObject) { o.Add(&fuse{time.Second}) },
		"tag: invalid UTF-8":                 func(o madang.GameObject) { o.SetTag("\xff") },
		"on no object in the file":           func(o madang.GameObject) { o.Add(&saveGuard{Captain: &saveGuard{}}) },
		"sound has been released, or is not": func(o madang.GameObject) { o.Add(&saveGuard{Shout: new(audio.Sound)}) },
		"needs Near < Far":                   func(o madang.GameObject) { o.AddCamera().Near = 0 },
		`Guard/Post: it refers to "menu"`: func(o madang.GameObject) {
			menu := o.NewChild("menu")
			menu.SetSaved(false)
			o.Add(&saveGuard{Post: menu})
		},
		"give each its own": func(o madang.GameObject) {
			o.Add(&saveGuard{})
			o.NewChild("twin").Add(saveGuardOf(o))
		},
		"texture needs a name": func(o madang.GameObject) {
			o.Add(&saveGuard{Badge: must(s.NewTexture(solidPicture(0, 1), madang.TextureOptions{}))})
		},
		`more than one mesh is named "quad"`: func(o madang.GameObject) {
			newQuad(s)
			o.RenderMesh(newQuad(s), nil)
		},
		`"sign.glb" has been released`: func(o madang.GameObject) { o.Render(must(s.LoadModel("sign.glb"))).Model().Release() },
	} {
		o := s.New("culprit")
		spoil(o)
		expectError(t, s.Save(path), "game.json", `"culprit"`, words)
		o.Destroy()
	}
	expectEqual(t, "the file", dir.read("saves/game.json"), "the last save")
	check(s.Save(path))
	expectEqual(t, "the files in the folder", len(must(os.ReadDir(dir.path("saves")))), 1)
	expectError(t, s.Save(dir.path("nowhere/game.json")), "nowhere")
	if err := s.Restore(dir.path("none.json")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gives %v", err)
	}
	g.Frames(1)
}

func TestRegisterRefusesWhatFilesWouldLose(t *testing.T) {
	_, s, _ := saveStart(t)
	type inner struct{ secret int } //nolint:unused // only Register looks at it
	type hidden struct{ Inner []inner }
	type callback struct{ Done func() }
	type embedded struct{ madang.GameObject }
	type keyed struct{ Hits map[madang.GameObject]int }
	expectPanic(t, "field Inner: field secret: it is not exported", func() { madang.Register[hidden](s, "A") })
	expectPanic(t, "field Done: a func() cannot be saved", func() { madang.Register[callback](s, "A") })
	type twice struct {
		vmath.Vec3
		X int
	}
	expectPanic(t, "two fields named X", func() { madang.Register[twice](s, "A") })
	expectPanic(t, "embedded reference", func() { madang.Register[embedded](s, "A") })
	expectPanic(t, "keys must be text", func() { madang.Register[keyed](s, "A") })
	expectPanic(t, `registered already, as "Guard"`, func() { madang.Register[saveGuard](s, "A") })
	expectPanic(t, `not "Camera"`, func() { madang.Register[int](s, "Camera") })
	expectPanic(t, "points to", func() { madang.Register[*int](s, "A") })
}

func BenchmarkSceneFile(b *testing.B) {
	for _, count := range []int{100, 10_000, 100_000} {
		_, s, dir := saveStart(b)
		sign, path := must(s.LoadModel("sign.glb")), dir.path("crowd.json")
		var last madang.GameObject
		for i := range count {
			o := s.New("guard")
			o.SetPosition(vmath.V3(float32(i)/7, 0, float32(i%100)/3))
			o.Animate(sign).Play("Slide")
			o.SetCollider(madang.Collider{Radius: 0.5})
			o.Add(&saveGuard{Health: int64(i), Post: last})
			last = o
		}
		check(s.Save(path))
		for _, step := range []struct {
			name string
			run  func(string) error
		}{{"save", s.Save}, {"load", s.Restore}} {
			b.Run(fmt.Sprint(step.name, "/", count), func(b *testing.B) {
				b.SetBytes(must(os.Stat(path)).Size())
				for b.Loop() {
					check(step.run(path))
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/object")
			})
		}
	}
}

func TestSaveKeepsTheModeAndLeavesNoLitter(t *testing.T) {
	_, s, dir := saveStart(t)
	path := dir.path("saves/game.json")
	for _, name := range []string{"game.json", ".tmp-game.json123", ".tmp-game.json4567", ".tmp-game.json.notes"} {
		dir.write("saves/"+name, "as a kill leaves it")
	}
	check(os.Chmod(path, 0o600))
	mode := must(os.Stat(path)).Mode()
	check(s.Save(path))
	expectEqual(t, "the mode", must(os.Stat(path)).Mode(), mode)
	expectEqual(t, "the files", fmt.Sprint(must(os.ReadDir(dir.path("saves")))), "[- .tmp-game.json.notes - game.json]")
}

func TestCameraWithoutAFarPlaneIsSaved(t *testing.T) {
	g, s, dir := saveStart(t)
	s.Camera().Far = float32(math.Inf(1))
	expectEqual(t, "Far", saveReload(g, dir).Camera().Far, math.MaxFloat32)
}

func TestACollidersAssetsAreReferences(t *testing.T) {
	type ownCollider struct{}
	_, s, dir := saveStart(t)
	madang.Register[ownCollider](s, "Collider") // the engine's has a key, and takes no name
	check(s.Save(dir.path("bare.json")))
	sign := must(s.LoadModel("sign.glb"))
	s.New("wall").SetCollider(madang.Collider{Shape: madang.MeshShape, Model: sign})
	s.New("rock").SetCollider(madang.Collider{Shape: madang.HullShape, Mesh: s.Cube()})
	check(s.Save(dir.path("level.json")))
	expectEqual(t, "the key is there", strings.Contains(dir.read("level.json"), `"collider": {"shape": "mesh", "model": {"$model": "sign.glb"}}`), true)
	sign.Release()
	check(s.Load("level.json"))
	rock, _ := saveFind(s, "rock").Collider()
	expectEqual(t, "the rock's mesh", rock.Mesh, s.Cube())
	saveFind(s, "wall").SetSaved(false)
	check(s.Load("bare.json"))
	wall, _ := saveFind(s, "wall").Collider()
	expectEqual(t, "the model of the wall that stayed", wall.Model, must(s.LoadModel("sign.glb")))
}

func TestARegisteredTablesRowsAreSavedAndCloned(t *testing.T) {
	type archer struct {
		Arrows int
		Mark   madang.GameObject
	}
	g, s, dir := saveStart(t)
	archers, o := madang.RegisterTable[archer](s, "Archer"), s.New("archer")
	archers.Set(o, archer{7, o})
	twin := o.Clone()
	expectEqual(t, "the clone's row", *archers.Get(twin), archer{7, twin})
	twin.Remove(archer{})
	check(s.Save(dir.path("range.json.zst")))
	g.Scene().Switch(func(s *madang.Scene) error { return s.Restore(dir.path("range.json.zst")) })
	g.Frames(1)
	archers, o = madang.RegisterTable[archer](g.Scene(), "Archer"), saveFind(g.Scene(), "archer")
	expectEqual(t, "the rows in another scene", fmt.Sprint(archers.Values()), fmt.Sprint([]archer{{7, o}}))
}
