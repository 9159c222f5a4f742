package madang_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/vmath"
)

// levelFile returns a hand-written scene with frontCamera, some members and some more objects.
func levelFile(members string, objects ...string) string {
	camera := `{"name": "Camera", "position": [0, 0, -10], "components": [{"type": "Camera", "data": {"orthographic": true, "height": 8, "clear": "color"}}]}`
	return `{"format": "madang scene", "version": 2, ` + members + `"objects": [` + strings.Join(append([]string{camera, levelSun}, objects...), ",") + `]}`
}

const (
	levelSun  = `{"name": "Sun", "components": [{"type": "Light"}]}`
	levelSign = `{"name": "sign", "renderer": {"model": "sign.glb", "animator": {}}}`
	levelWall = `{"name": "wall", "position": [-3, 0, 0], "renderer": {"mesh": "builtin:cube", "material": "body"}}`
)

func levelStart(t *testing.T) (*madangtest.Game, *madang.Scene, folder) {
	g, s, dir := saveStart(t)
	dir.write("empty.json", levelFile(""))
	dir.write("plain.json", levelFile("", levelSign))
	dir.write("tinted.json", levelFile(`"layers": {"4": "Ghosts"}, "environment": {"Fog": 0.5},
		"models": {"sign.glb": {"source": "sign.glb", "events": [{"Name": "creak", "Clip": "Slide", "Time": 0.25}]}},
		"materials": {"cloth": {"model": "sign.glb", "index": 1, "shader": "builtin:unlit", "doubleSided": true, "textures": {"BaseColorMap": "green.png"}}},`, levelSign))
	for _, color := range []string{"green", "blue"} {
		dir.write(color+".json", levelFile(`"materials": {"body": {"shader": "builtin:unlit", "textures": {"BaseColorMap": "`+color+`.png"}}},`, levelWall))
	}
	return g, s, dir
}

func levelSwitch(g *madangtest.Game, setup func(s *madang.Scene)) *madang.Scene {
	g.Scene().Switch(func(s *madang.Scene) error {
		check(saveSetup(s))
		setup(s)
		return nil
	})
	check(g.Step(0))
	return g.Scene()
}

func levelExpect(t *testing.T, g *madangtest.Game, x, y float32, rgb uint32) {
	t.Helper()
	check(g.Step(0))
	expectColorAt(t, g, x, y, rgb)
}

func TestLoadUndoesChangesToModels(t *testing.T) {
	g, s, dir := levelStart(t)
	sign := must(s.LoadModel("sign.glb"))
	s.New("sign").Animate(sign)
	check(s.Save(dir.path("game.json")))
	sign.Materials()[1].SetColor("BaseColor", pureBlue)
	sign.AddEvent("Drop", 1, "thud")
	check(s.Restore(dir.path("game.json")))
	levelExpect(t, g, 0, 2, 0xffffff)
	expectEqual(t, "the events after Restore", len(sign.Events()), 0)

	for _, next := range []string{"plain.json", "empty.json"} {
		check(s.Load("tinted.json"))
		levelExpect(t, g, 0, 2, 0x00ff00)
		check(s.Load(next))
		s.New("spawned").Render(sign)
		levelExpect(t, g, 0, 2, 0xffffff)
		expectEqual(t, "the events and layers in "+next, fmt.Sprint(sign.Events(), s.LayerName(0), s.LayerName(4)), "[]Default")
	}
}

func TestLoadKeepsWhatSetupDid(t *testing.T) {
	g, _, dir := levelStart(t)
	var sign *madang.Model
	s := levelSwitch(g, func(s *madang.Scene) {
		sign = must(s.LoadModel("sign.glb"))
		sign.Materials()[1].SetColor("BaseColor", pureBlue)
		sign.AddEvent("Drop", 1, "thud")
		s.NameLayer(7, "Foes")
		check(s.Load("plain.json"))
	})
	levelExpect(t, g, 0, 2, 0x0000ff)
	sign.AddEvent("Slide", 1, "late")
	sign.AddEvent("Slide", 1, "late")
	check(s.Save(dir.path("game.json")))
	for _, file := range []string{"tinted.json", "game.json", "plain.json"} {
		check(s.Load(file))
	}
	levelExpect(t, g, 0, 2, 0x0000ff)
	expectEqual(t, "the events and the layer", fmt.Sprint(sign.Events(), s.Layer("Foes")), "[{thud Drop 1} {late Slide 1}] 7")

	// A game saved before the program had the event and the tint looks as it did, and still works.
	s = levelSwitch(g, func(s *madang.Scene) { check(s.Load("plain.json")) })
	check(s.Save(dir.path("old.json")))
	levelSwitch(g, func(s *madang.Scene) {
		sign = must(s.LoadModel("sign.glb"))
		sign.Materials()[1].SetColor("BaseColor", pureBlue)
		sign.AddEvent("Drop", 1, "thud")
		check(s.Load("old.json"))
	})
	levelExpect(t, g, 0, 2, 0xffffff)
	expectEqual(t, "the events", fmt.Sprint(sign.Events()), "[{thud Drop 1}]")
}

func TestLevelAndPrefabKeepTheirOwnMaterials(t *testing.T) {
	g, s, dir := levelStart(t)
	body := newUnlit(s, madang.Opaque, pureRed).Clone("body")
	sign := must(s.LoadModel("sign.glb"))
	sign.Materials()[1].SetColor("BaseColor", pureRed)
	sign.AddEvent("Drop", 1, "thud")
	crate := placeMesh(s, s.Cube(), body, 3, 0, 0).Object()
	crate.NewChild("label").Render(sign)
	check(crate.SavePrefab(dir.path("crate.json")))

	s = levelSwitch(g, func(s *madang.Scene) { check(s.Load("plain.json")) })
	prefab := must(s.LoadPrefab("crate.json"))
	prefab.Spawn()
	levelExpect(t, g, 0, 2, 0xffffff)
	levelExpect(t, g, 3, 2, 0xff0000)
	for _, file := range []string{"tinted.json", "green.json"} {
		check(s.Load(file))
		prefab.Spawn()
		levelExpect(t, g, 3, 0, 0xff0000)
		levelExpect(t, g, 3, 2, 0xff0000)
	}
	levelExpect(t, g, -3, 0, 0x00ff00)
	expectEqual(t, "the events", fmt.Sprint(must(s.LoadModel("sign.glb")).Events()), "[{thud Drop 1}]")

	// The program's material of that name is the one that a level fills, and that a save brings back into use.
	body = s.NewMaterial("body", s.Unlit(madang.Opaque))
	check(s.Load("blue.json"))
	prefab.Spawn()
	check(s.Save(dir.path("game.json")))
	check(s.Load("game.json"))
	body.SetColor("BaseColor", vmath.Black)
	levelExpect(t, g, -3, 0, 0)
	levelExpect(t, g, 3, 0, 0xff0000)

	body.SetColor("BaseColor", vmath.RGB(1, 1, 0))
	check(s.Load("empty.json"))
	placeMesh(s, s.Cube(), body, 0, 0, 0)
	levelExpect(t, g, 0, 0, 0xffff00)
}

type levelHUD struct{ icons map[string]*madang.Texture }

func TestKeptObjectKeepsItsAssets(t *testing.T) {
	g, s, dir := levelStart(t)
	check(s.Load("empty.json"))
	for _, c := range []struct {
		file, name string
		x, y       float32
	}{{"green.json", "wall", -3, 0}, {"tinted.json", "sign", 0, 2}} {
		check(s.Load(c.file))
		kept := saveFind(s, c.name)
		kept.SetSaved(false)
		for _, next := range []string{"empty.json", "blue.json", "blue.json"} {
			if check(s.Load(next)); next == "blue.json" {
				s.Roots(nil, 0)[len(s.Roots(nil, 0))-1].SetPosition(vmath.V3(3, 0, 0))
			}
			levelExpect(t, g, c.x, c.y, 0x00ff00)
		}
		levelExpect(t, g, 3, 0, 0x0000ff)
		kept.Destroy()
	}

	// So do its components, and the program's own materials. Each is freed by the first load after its last use.
	dir.write("guard.json", levelFile("", `{"name": "guard", "components": [{"type": "Guard", "data": {"Badge": {"$texture": "green.png"}}}]}`))
	for name, keep := range map[string]func(*madang.Texture) (drop func()){
		"a saved field": func(*madang.Texture) func() {
			saveFind(s, "guard").SetSaved(false)
			return saveFind(s, "guard").Destroy
		},
		"an unexported field": func(badge *madang.Texture) func() {
			o := s.New("HUD")
			o.SetSaved(false)
			o.Add(&levelHUD{map[string]*madang.Texture{"badge": badge}})
			return o.Destroy
		},
		"a material": func(badge *madang.Texture) func() {
			m := newUnlit(s, madang.Opaque, vmath.White)
			m.SetTexture("BaseColorMap", badge)
			return m.Release
		},
	} {
		check(s.Load("guard.json"))
		badge := saveGuardOf(saveFind(s, "guard")).Badge
		drop := keep(badge)
		check(s.Load("empty.json"))
		expectEqual(t, "the size of a texture in "+name, fmt.Sprint(badge.Size()), "2 2")
		drop()
		check(s.Load("empty.json"))
		expectEqual(t, "the size of a texture no longer in "+name, fmt.Sprint(badge.Size()), "0 0")
	}
}

func TestRenderTextureOutlivesRestore(t *testing.T) {
	g, _, dir := levelStart(t)
	var held *madang.Texture
	setup := func(side int) func(*madang.Scene) {
		return func(s *madang.Scene) {
			for _, color := range []vmath.Color{pureRed, pureBlue} {
				eye := s.New("eye").AddCamera()
				held = must(s.NewRenderTexture(side, side))
				eye.Target, eye.Priority, eye.Layers, eye.Clear, eye.Background = held, -1, madang.NoLayers, madang.ClearToColor, color
			}
			screen := newUnlit(s, madang.Opaque, vmath.White)
			screen.SetTexture("BaseColorMap", held)
			placeMesh(s, s.Rectangle(), screen, 0, 0, 0).Object().SetSaved(false)
		}
	}
	expectUpdates := func(s *madang.Scene, file string) {
		t.Helper()
		for range 2 {
			check(s.Load(file))
			levelExpect(t, g, 0, 0, 0x0000ff)
			for _, o := range s.Roots(nil, 0) {
				if eye, found := madang.Get[*madang.Camera](o); found && eye.Background == pureBlue {
					eye.Background = pureGreen
				}
			}
			levelExpect(t, g, 0, 0, 0x00ff00)
			expectEqual(t, "the size", fmt.Sprint(held.Size()), "8 8")
		}
	}
	s := levelSwitch(g, setup(8))
	check(s.Save(dir.path("game.json")))
	saveFind(s, "eye").Destroy()
	expectUpdates(s, "game.json")
	check(s.Load("empty.json"))
	expectUpdates(s, "game.json")
	expectUpdates(levelSwitch(g, setup(16)), "game.json")

	dir.write("unnamed.json", strings.NewReplacer(`, "name": "eye"}`, "}", `, "name": "eye (2)"}`, "}").Replace(dir.read("game.json")))
	expectUpdates(levelSwitch(g, setup(8)), "unnamed.json")

	// The other way round: the camera stays, and the screen is in the file.
	s = levelSwitch(g, setup(8))
	for _, o := range s.Roots(nil, 0) {
		o.SetSaved(o.Name() != "eye")
	}
	check(s.Save(dir.path("game.json")))
	check(s.Load("game.json"))
	levelExpect(t, g, 0, 0, 0x0000ff)
}

func levelQuality(s *madang.Scene) string {
	e := s.Environment()
	return fmt.Sprint(e.Shadows, e.ShadowSize, e.AntiAliasing)
}

func TestQualityIsThePlayers(t *testing.T) {
	_, s, dir := levelStart(t)
	check(s.Save(dir.path("game.json")))
	for _, word := range []string{"Shadows", "ShadowSize", "AntiAliasing"} {
		expectEqual(t, word+" in the file", strings.Contains(dir.read("game.json"), word), false)
		dir.write("level.json", levelFile(`"environment": {"`+word+`": `+map[bool]string{true: "64", false: "true"}[word == "ShadowSize"]+`},`))
		expectError(t, s.Load("level.json"), "level.json:1: environment: ", "the player's")
	}
	e := s.Environment()
	e.Shadows, e.ShadowSize, e.AntiAliasing = false, 256, true
	for _, file := range []string{"game.json", "plain.json"} {
		check(s.Load(file))
		expectEqual(t, "the settings after "+file, levelQuality(s), "false 256 true")
	}
}

type levelListener struct {
	Heard  []string
	action func() `json:"-"`
}

func (l *levelListener) OnAnimationEvent(_ madang.GameObject, event madang.AnimationEvent) {
	if l.Heard = append(l.Heard, event.Name); event.Name == "a" && l.action != nil {
		l.action()
	}
}

func TestEventComesOnceThroughASave(t *testing.T) {
	g, s, dir := levelStart(t)
	madang.Register[levelListener](s, "Listener")
	sign := must(s.LoadModel("sign.glb"))
	for name, at := range map[string]float32{"start": 0, "a": 0.4, "b": 0.5, "end": 1} {
		sign.AddEvent("Slide", at, name)
	}
	steps := func(count int) {
		for range count {
			check(g.Step(0.05))
		}
	}
	for _, speed := range []float32{5, -5} {
		want := map[bool]string{true: "[start a b end]", false: "[end b a start]"}[speed > 0]
		for saveAt := -1; saveAt <= 5; saveAt++ { // -1 is inside the call for an event
			check(s.Load("empty.json"))
			o, listener := s.New("walker"), &levelListener{}
			o.Add(listener)
			a := o.Animate(sign)
			a.SetSpeed(speed)
			a.PlayOnce("Slide")
			var clone madang.GameObject
			save := func() {
				check(s.Save(dir.path("game.json")))
				check(o.SavePrefab(dir.path("walker.json")))
			}
			if listener.action = save; saveAt >= 0 {
				listener.action = nil
				steps(saveAt)
				save()
				clone = o.Clone()
			}
			steps(6)
			expectHeard := func(what string, o madang.GameObject) {
				listener, _ := madang.Get[*levelListener](o)
				expectEqual(t, fmt.Sprint("what ", what, " from step ", saveAt, " heard"), fmt.Sprint(listener.Heard), want)
			}
			if clone.Alive() {
				expectHeard("a clone", clone)
			}
			check(s.Restore(dir.path("game.json")))
			restored, prefab := saveFind(s, "walker"), must(s.LoadPrefab("walker.json"))
			spawn := prefab.Spawn()
			prefab.Release()
			steps(6)
			expectHeard("a save", restored)
			expectHeard("a prefab", spawn)
		}
	}
}

func TestVariantsOfAModelAreSaved(t *testing.T) {
	g, _, dir := levelStart(t)
	var red, blue *madang.Model
	setup := func(s *madang.Scene) {
		red, blue = must(s.NewModel(signModel(0xff0000))), must(s.NewModel(signModel(0x0000ff)))
	}
	s := levelSwitch(g, setup)
	s.New("red").Render(red)
	s.New("blue").Render(blue).Object().SetPosition(vmath.V3(2, 0, 0))
	expectError(t, s.Save(dir.path("game.json")), `more than one model is named "sign"`, "SetName")
	blue.SetName("blue sign")
	check(s.Save(dir.path("game.json")))
	s = levelSwitch(g, setup)
	blue.SetName("blue sign")
	check(s.Load("game.json"))
	levelExpect(t, g, 0, 0, 0xff0000)
	levelExpect(t, g, 2, 0, 0x0000ff)
	expectPanic(t, "only a model from NewModel", func() { must(s.LoadModel("sign.glb")).SetName("other") })
}

// levelState tells all that the public API can of a scene, and of the assets that its objects use.
func levelState(s *madang.Scene, body *madang.Material) []string {
	lines := append(saveDescribeScene(s), fmt.Sprint(s.Len()))
	material := func(m *madang.Material) {
		width := -1
		if texture := m.Texture("BaseColorMap"); texture != nil {
			width, _ = texture.Size()
		}
		lines = append(lines, fmt.Sprint(m == body, m.Shader() == s.Lit(m.Shader().Domain()), m.Floats(nil, "Roughness"), width))
	}
	for _, o := range s.Roots(nil, 0) {
		if a, found := madang.Get[madang.ModelAnimator](o); found {
			material(a.Material(0))
			material(a.Material(1))
			lines = append(lines, fmt.Sprint(a.Model().Events()))
		} else if r, found := madang.Get[madang.MeshRenderer](o); found {
			material(r.Material())
		}
	}
	return lines
}

func TestLoadGivesTheSameSceneWhateverCameBefore(t *testing.T) {
	g, _, dir := levelStart(t)
	dir.put("green.png", solidPNG(0x00ff00, 4))
	dir.put("blue.png", solidPNG(0x0000ff, 8))
	dir.write("prefab.json", `{"format": "madang prefab", "version": 2, "materials": {"body": {"domain": "mask"},
		"paint": {"model": "sign.glb", "values": {"Roughness": [0.125]}}}, "objects": [`+levelSign+`]}`)
	dir.write("crate.json", `{"format": "madang prefab", "version": 2, "materials": {"body": {"domain": "mask"}}, "objects": [`+levelWall+`]}`)
	var body *madang.Material
	var sign *madang.Model
	setup := func(s *madang.Scene) {
		body, sign = s.NewMaterial("body", s.Unlit(madang.Opaque)), must(s.LoadModel("sign.glb"))
		sign.Materials()[0].SetFloat("Roughness", 0.25)
		sign.AddEvent("Drop", 1, "thud")
		s.NameLayer(7, "Foes")
	}
	byHand, want := []string{"empty.json", "plain.json", "tinted.json", "green.json", "blue.json"}, map[string][]string{}
	for _, file := range byHand {
		s := levelSwitch(g, setup)
		check(s.Load(file))
		want[file] = levelState(s, body)
	}
	for seed := range uint64(15) {
		r := rand.New(rand.NewPCG(seed, 0))
		s, files := levelSwitch(g, setup), append([]string{}, byHand...)
		ownEvents := false // which last through a level that is written by hand
		number := func() float32 { return float32(r.IntN(5)) / 4 }
		material := func() *madang.Material {
			all := append(sign.Materials(), body)
			if wall, found := s.Find("wall"); found {
				shown, _ := madang.Get[madang.MeshRenderer](wall)
				all = append(all, shown.Material())
			}
			return all[r.IntN(len(all))]
		}
		actions := []func(){
			func() { material().SetColor("BaseColor", vmath.RGB(number(), 0, 0)) },
			func() { material().SetFloat("Roughness", number()) },
			func() { material().SetDoubleSided(r.IntN(2) == 0) },
			func() { material().SetShader(s.Lit(madang.Domain(r.IntN(3)))) },
			func() { material().SetTexture("BaseColorMap", material().Texture("BaseColorMap")) },
			func() { sign.AddEvent("Slide", number(), "step"); ownEvents = true },
			func() { s.NameLayer(madang.Layer(r.IntN(8)), []string{"", "x"}[r.IntN(2)]) },
			func() { s.Environment().Fog = number() },
			func() { s.New("sign").Animate(sign) },
			func() { placeMesh(s, s.Cube(), material(), 0, 0, 0).Object().SetName("wall") },
			func() { must(s.LoadPrefab([]string{"prefab.json", "crate.json"}[r.IntN(2)])).Spawn() },
			func() {
				file := fmt.Sprintf("save%d.json", len(files))
				check(s.Save(dir.path(file)))
				files, want[file] = append(files, file), levelState(s, body)
			},
		}
		for range 120 {
			if action := r.IntN(len(actions) + 4); action < len(actions) {
				actions[action]()
				continue
			}
			file := files[r.IntN(len(files))]
			check(s.Load(file))
			var options cmp.Options
			if ownEvents && !strings.HasPrefix(file, "save") {
				options = append(options, cmp.FilterValues(func(a, _ string) bool { return strings.HasPrefix(a, "[{thud") }, cmp.Ignore()))
			}
			if diff := cmp.Diff(want[file], levelState(s, body), options); diff != "" {
				t.Fatalf("seed %d: %s differs:\n%s", seed, file, diff)
			}
		}
	}
}

func TestVersion1QualityYieldsToThePlayer(t *testing.T) {
	g, _, dir := levelStart(t)
	dir.write("old.json", `{"format": "madang scene", "version": 1, "environment": {"Shadows": false, "ShadowSize": 512, "AntiAliasing": false}}`)
	s := levelSwitch(g, func(s *madang.Scene) { s.Environment().AntiAliasing = true })
	for _, step := range [][2]string{{"old.json", "false 512 false"}, {"plain.json", "true 1024 true"}, {"old.json", "false 512 false"}} {
		check(s.Load(step[0]))
		expectEqual(t, "the settings of "+step[0], levelQuality(s), step[1])
	}
	s.Environment().Shadows, s.Environment().ShadowSize = true, 2048
	for range 2 {
		check(s.Load("old.json"))
		expectEqual(t, "the player's settings", levelQuality(s), "true 2048 false")
	}
}

func TestLoadBringsBackNothingReleased(t *testing.T) {
	g, _, _ := levelStart(t)
	var cloth *madang.Material
	var blue *madang.Texture
	s := levelSwitch(g, func(s *madang.Scene) {
		cloth, blue = must(s.LoadModel("sign.glb")).Materials()[1], must(s.LoadTexture("blue.png", madang.TextureOptions{}))
		cloth.SetTexture("BaseColorMap", blue)
	})
	cloth.SetTexture("BaseColorMap", nil)
	blue.Release()
	check(s.Load("plain.json"))
	levelExpect(t, g, 0, 2, 0xffffff)
}

func TestKeptSpawnOutlivesItsLevelsPrefab(t *testing.T) {
	g, s, dir := levelStart(t)
	dir.write("wall.json", `{"format": "madang prefab", "version": 2,
		"materials": {"body": {"shader": "builtin:unlit", "textures": {"BaseColorMap": "green.png"}}}, "objects": [`+levelWall+`]}`)
	dir.write("mason.json", levelFile("", `{"name": "mason", "components": [{"type": "Guard", "data": {"Arrow": {"$prefab": "wall.json"}}}]}`))
	check(s.Load("mason.json"))
	saveGuardOf(saveFind(s, "mason")).Arrow.Spawn().SetSaved(false)
	for range 2 {
		check(s.Load("empty.json"))
		levelExpect(t, g, -3, 0, 0x00ff00)
	}
}

func TestLoadKeepsTheMainCameraMagnified(t *testing.T) {
	g, s, _ := levelStart(t)
	check(s.Load("plain.json"))
	s.Camera().Magnify(gameSide / 4)
	g.Frames(1)
	before := g.Picture()
	check(s.Load("plain.json"))
	g.Frames(1)
	expectEqual(t, "the difference", madangtest.Difference(g.Picture(), before, 1), 0)
}
