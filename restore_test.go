package madang_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/vmath"
)

const restoreByHand = `{
  "format": "madang scene",
  "version": 1,
  "environment": {"antiAliasing": false},
  "materials": {
    "paint": {"shader": "builtin:unlit", "textures": {"BaseColorMap": "blue.png"}}
  },
  "objects": [
    {"position": [0, 0, -10], "components": [
      {"type": "Camera", "data": {"orthographic": true, "height": 8, "clear": "color"}}
    ]},
    {"id": 1, "name": "sign", "euler": [0, 0, 1.5708], "layer": 2,
      "renderer": {"model": "sign.glb", "animator": {"clip": "Slide"}}},
    {"id": 2, "parent": 1, "bone": "Flag", "position": [2, 0, 0],
      "renderer": {"mesh": "builtin:cube", "material": "paint"},
      "collider": {"shape": "sphere", "radius": 1},
      "components": [{"type": "Guard", "data": {
        "Health": 3,
        "Post": {"$object": 1}
      }}]}
  ]
}`

func TestLoadReportsMistakesAndChangesNothing(t *testing.T) {
	g, s, dir := saveStart(t)
	placeMesh(s, s.Cube(), s.NewMaterial("paint", s.Unlit(madang.Opaque)), 0, 0, 0)
	want := saveDescribeScene(s)
	for _, c := range []struct {
		old, wrong string
		line       int
		cause      string
	}{
		{`"version": 1,`, `"version": 3, "new": 1,`, 3, "version 3 is from a later Madang"},
		{`"version": 1,`, ``, 1, "version: it must be a number from 1 up"},
		{`madang scene`, `madang prefab`, 2, `it must be "madang scene"`},
		{`"Health": 3,`, `"Health": 3`, 19, "invalid character"},
		{`"Health": 3,`, `"Health": 3, "Health": 4,`, 18, `"Health" is there twice`},
		{`"Health": 3`, `"Helth": 3`, 18, `there is no field "Helth"`},
		{`"Health": 3`, `"Health": "3"`, 18, "data/Health: it must be a number"},
		{`"Health": 3`, `"Health": 3.5`, 18, "3.5 does not fit in int64"},
		{`"$object": 1`, `"$object": 9`, 19, "no object has the id 9"},
		{`{"$object": 1}`, `1`, 19, "null or a reference"},
		{`"Post": {"$object": 1}`, `"Lamp": {"$object": 2, "$component": 0}`, 19, "must refer to a *madang.Light"},
		{`"Post": {"$object": 1}`, `"Lamp": {"$object": 2, "$component": 1}`, 19, "none at index 1"},
		{`"type": "Guard", `, ``, 17, "it needs a type"},
		{"  ]\n}", "  ]", 21, "the file ends too soon"},
		{`[2, 0, 0]`, `[2, 0]`, 14, "position: it must be 3 numbers, not 2"},
		{`[2, 0, 0]`, `[2, 0, 1e99]`, 14, "1e99 does not fit in float32"},
		{`"position": [2`, `"positon": [2`, 14, `no field "positon"`},
		{`"euler": [0, 0, 1.5708]`, `"rotation": [0, 0, 0, 0]`, 12, "all zeros"},
		{`"parent": 1`, `"parent": 2`, 14, "no object before this one has the id 2"},
		{`"id": 2`, `"id": 1`, 14, "another object has the id 1"},
		{`"layer": 2`, `"layer": 32`, 12, "layer 32 does not exist"},
		{`"Flag"`, `"Hand"`, 14, `no model with a node "Hand"`},
		{`"Slide"`, `"Run"`, 13, `no clip "Run"; it has ["Slide" "Drop"]`},
		{`"animator"`, `"hidden": ["Hat"], "animator"`, 13, `no node "Hat"`},
		{`"animator"`, `"morphs": {"Up": 1}, "animator"`, 13, `no morph target "Up"`},
		{`"animator"`, `"materials": {"2": "paint"}, "animator"`, 13, "none at index 2"},
		{`sign.glb`, `sing.glb`, 13, "sing.glb"},
		{`blue.png`, `beep.wav`, 6, "beep.wav: it is not a PNG"},
		{`builtin:cube`, `made:rock`, 15, `must first make one mesh, and no more, named "rock"`},
		{`builtin:cube`, `builtin:cone`, 15, `no mesh "builtin:cone"`},
		{`"material": "paint"`, `"material": "pain"`, 15, `do not include "pain"`},
		{`"radius": 1`, `"radius": -1`, 16, "positive Radius"},
		{`"sphere"`, `"ball"`, 16, `no collider shape "ball"`},
		{`"color"}`, `"colour"}`, 10, `"colour" is not one of ["sky" "color"`},
		{`"height": 8`, `"height": 0`, 10, "positive Height"},
		{`"height": 8`, `"target": {"$texture": "blue.png"}`, 10, "must be a render texture"},
		{`[{"type": "Guard"`, `[{"type": "RootMotion", "data": {"collide": true, "footing": {"maxSlope": 45}}}, {"type": "Guard"`, 17, "MaxSlope"},
	} {
		dir.write("level.json", "\ufeff"+strings.ReplaceAll(strings.Replace(restoreByHand, c.old, c.wrong, 1), "\n", "\r\n"))
		expectError(t, s.Load("level.json"), fmt.Sprintf("level.json:%d: ", c.line), c.cause)
		if diff := cmp.Diff(want, saveDescribeScene(s)); diff != "" {
			t.Fatalf("after %q the scene differs:\n%s", c.wrong, diff)
		}
	}
	dir.write("level.json", restoreByHand)
	check(s.Load("level.json"))
	check(g.Step(0))
	expectColorAt(t, g, 0, 0, 0xff0000)
	expectColorAt(t, g, -2, 0, 0xffffff)
	expectColorAt(t, g, -2, 2, 0x0000ff)
}

func TestTheManualsSceneLoads(t *testing.T) {
	g, s, dir := saveStart(t)
	_, example, _ := strings.Cut(string(must(os.ReadFile("docs/saving.md"))), "```json")
	example, _, _ = strings.Cut(example, "```")
	dir.write("level.json", example)
	dir.put("guard.glb", encodeGLB(figure.New(figure.Style{})))
	check(s.Load("level.json"))
	g.Frames(1)
	expectEqual(t, "the guard's post", saveGuardOf(saveFind(s, "guard")).Post, saveFind(s, "gate"))
}

func TestLoadSurvivesRandomEdits(t *testing.T) {
	g, s, dir := saveStart(t)
	lines := strings.Split(string(must(os.ReadFile("testdata/version1.json"))), "\n")
	r, loaded := rand.New(rand.NewPCG(1, 2)), 0
	for range 400 {
		edited, i := append([]string{}, lines...), r.IntN(len(lines))
		words := strings.FieldsFunc(lines[i], func(c rune) bool { return strings.ContainsRune(" ,:[]{}", c) })
		if edited[i] = ""; len(words) > 0 && r.IntN(4) > 0 {
			edited[i] = strings.Replace(lines[i], words[r.IntN(len(words))], []string{"null", "-1", "0", "2", "99", `""`, "{}", "[]", `"target"`}[r.IntN(9)], 1)
		}
		dir.write("level.json", strings.Join(edited, "\n"))
		if err := s.Load("level.json"); err != nil {
			expectError(t, err, "level.json:")
		} else if loaded++; loaded%4 == 0 {
			g.Frames(1)
		}
	}
	if loaded < 40 || loaded > 360 {
		t.Errorf("%d of 400 files loaded; the edits should leave some of each kind", loaded)
	}
}

func TestLoadLimits(t *testing.T) {
	_, s, dir := saveStart(t)
	o := s.New("top")
	for range 20_000 { // deeper than JSON may nest
		o = o.NewChild("link")
	}
	check(s.Save(dir.path("chain.json")))
	check(s.Load("chain.json"))
	expectEqual(t, "the number of objects", s.Len(), 20_003)

	dir.write("many.json", `{"format": "madang scene", "version": 1, "objects": [`+strings.Repeat("{},", 1<<22)+"{}]}")
	expectError(t, s.Load("many.json"), "many.json:1: objects: there are 4194305, and the limit is 4194304")
}

type restoreChest struct{}

func (*restoreChest) OnDestroy(o madang.GameObject) { o.Scene().New("loot") }

type restoreHydra struct{ tired bool }

func (h *restoreHydra) OnDestroy(o madang.GameObject) {
	if !h.tired {
		o.Scene().New("head").Add(h)
	}
}

func TestLoadKeepsWhatIsNotSaved(t *testing.T) {
	g, s, dir := saveStart(t)
	minimap := s.New("minimap").AddCamera()
	minimap.Object().SetSaved(false)
	minimap.Viewport.Width = 0.1
	paint, quad := newUnlit(s, madang.Opaque, pureRed), newQuad(s)
	gone := s.New("gone")
	placeMesh(s, quad, paint, 0, 0, 0).Object().Add(&saveGuard{Post: gone})
	gone.Destroy()
	check(s.Save(dir.path("game.json")))

	paint.SetColor("BaseColor", pureBlue)
	s.New("chest").Add(&restoreChest{})
	s.New("button").OnTick(func(madang.GameObject) { check(s.Load("game.json")) })
	g.Frames(2)
	expectEqual(t, "the number of objects", s.Len(), 4)
	expectEqual(t, "the minimap's life", minimap.Object().Alive(), true)
	expectEqual(t, "the main camera", s.Camera().Object().Name(), "Camera")
	expectEqual(t, "a destroyed object", saveGuardOf(saveFind(s, "shape")).Post, madang.GameObject{})
	expectColorAt(t, g, 0, 0, 0xff0000)
	paint.SetColor("BaseColor", pureGreen)
	g.Frames(1)
	expectColorAt(t, g, 0, 0, 0x00ff00)

	hydra := &restoreHydra{}
	s.New("head").Add(hydra)
	expectPanic(t, "spawn from a Tick", func() { check(s.Load("game.json")) })
	hydra.tired = true
}

func TestPrefab(t *testing.T) {
	g, s, dir := saveStart(t)
	arrow := placeMesh(s, s.Cube(), newUnlit(s, madang.Opaque, pureRed), 0, 0, 0).Object()
	check(arrow.SavePrefab(dir.path("arrow.json")))
	arrow.Destroy()
	archer := s.New("archer")
	archer.Add(&saveGuard{Arrow: must(s.LoadPrefab("arrow.json")), Post: s.Sun().Object()})
	expectError(t, archer.SavePrefab(dir.path("archer.json")), `it refers to "Sun", which is not in the file`)
	saveGuardOf(archer).Post = archer
	check(archer.SavePrefab(dir.path("archer.json")))

	s = saveReload(g, dir)
	prefab := saveGuardOf(must(s.LoadPrefab("archer.json")).Spawn()).Arrow
	expectEqual(t, "the scene's arrow", saveGuardOf(saveFind(s, "archer")).Arrow, prefab)
	prefab.Spawn()
	prefab.Spawn().SetPosition(vmath.V3(2, 0, 0))
	g.Frames(1)
	expectColorAt(t, g, 2, 0, 0xff0000)
	expectEqual(t, "the number of batches", s.Stats().Batches, 1)

	dir.write("arrow.json", strings.Replace(dir.read("arrow.json"), "[1, 0, 0, 1]", "[0, 1, 0, 1]", 1))
	await(t, g, "the reload", func() bool { return hasLogged(g, "reloaded arrow.json") })
	prefab.Spawn().SetPosition(vmath.V3(-2, 0, 0))
	g.Frames(1)
	expectColorAt(t, g, -2, 0, 0x00ff00)
	expectColorAt(t, g, 2, 0, 0xff0000)

	dir.write("loop.json", strings.Replace(dir.read("archer.json"), "arrow.json", "loop.json", 1))
	expectError(t, errorOf(s.LoadPrefab("loop.json")), "loop.json refers to itself")
	expectError(t, errorOf(s.LoadPrefab("saved.json")), `it must be "madang prefab"`)
	dir.write("two.json", `{"format": "madang prefab", "version": 1, "objects": [{}, {}]}`)
	expectError(t, errorOf(s.LoadPrefab("two.json")), "one root")
	dir.write("one.json", `{"format": "madang prefab", "version": 1, "objects": [{}]}`)
	one := must(s.LoadPrefab("one.json"))
	one.Release()
	expectPanic(t, "has been released", func() { one.Spawn() })
}

func TestClone(t *testing.T) {
	g, s, _ := saveStart(t)
	type notes struct {
		Seen  map[madang.GameObject][]int
		Boss  madang.Component
		Rules *int
		steps int
	}
	parent, ticked := s.New("parent"), map[madang.GameObject]int{}
	o := parent.NewChild("original")
	hand := o.NewChild("hand")
	guard := &saveGuard{Post: parent, Friends: []madang.GameObject{hand}, Lamp: hand.AddLight(madang.PointLight), Route: make([]vmath.Vec3, 1)}
	own := &notes{map[madang.GameObject][]int{hand: {1}}, guard, new(int), 5}
	o.Add(guard)
	o.Add(own)
	o.OnTick(func(o madang.GameObject) { ticked[o]++ })

	clone := o.Clone()
	guard.Route[0].X, own.Seen[hand][0] = 9, 9
	g.Frames(1)
	itsHand, itsGuard := clone.Children(nil)[0], saveGuardOf(clone)
	itsNotes, _ := madang.Get[*notes](clone)
	expectEqual(t, "what it shares", [...]any{clone.Parent(), itsGuard.Post, itsNotes.Rules, itsNotes.steps}, [...]any{parent, parent, own.Rules, 5})
	expectEqual(t, "what it has for itself", [...]any{itsGuard.Friends[0], itsGuard.Lamp.Object(), itsNotes.Boss, itsGuard.Route[0], itsNotes.Seen[itsHand][0]},
		[...]any{itsHand, itsHand, itsGuard, vmath.Vec3{}, 1})
	expectEqual(t, "the starts and ticks", [...]int{itsGuard.starts, ticked[clone], ticked[o]}, [...]int{1, 1, 1})
}

func BenchmarkCopy(b *testing.B) {
	_, s, dir := saveStart(b)
	o := s.New("guard")
	o.Animate(must(s.LoadModel("sign.glb"))).Play("Slide")
	o.SetCollider(madang.Collider{Radius: 0.5})
	o.Add(&saveGuard{Health: 3, Post: o})
	check(o.SavePrefab(dir.path("guard.json")))
	for name, copied := range map[string]func() madang.GameObject{"clone": o.Clone, "spawn": must(s.LoadPrefab("guard.json")).Spawn} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				copied().Destroy()
			}
		})
	}
}
