package madang_test

import (
	"math"
	"strings"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/madangtest"
)

// callLog is the calls that components have had, as words such as "a.Tick".
type callLog []string

func (l *callLog) add(o madang.GameObject) *callLogger {
	c := &callLogger{log: l}
	o.Add(c)
	return c
}

// expect checks the calls since the last check, of all kinds or of one.
func (l *callLog) expect(t *testing.T, kind, want string) {
	t.Helper()
	var got []string
	for _, call := range *l {
		if name, found := strings.CutSuffix(call, kind); found {
			got = append(got, name)
		}
	}
	expectEqual(t, "the order of calls", strings.Join(got, " "), want)
	*l = nil
}

type callLogger struct {
	log       *callLog
	onDestroy func(madang.GameObject)
}

func (c *callLogger) note(o madang.GameObject, call string) { *c.log = append(*c.log, o.Name()+call) }
func (c *callLogger) Start(o madang.GameObject)             { c.note(o, ".Start") }
func (c *callLogger) FixedTick(o madang.GameObject)         { c.note(o, ".Fixed") }
func (c *callLogger) Tick(o madang.GameObject)              { c.note(o, ".Tick") }
func (c *callLogger) FinalTick(o madang.GameObject)         { c.note(o, ".Final") }
func (c *callLogger) OnDestroy(o madang.GameObject) {
	if c.note(o, ".Destroy"); c.onDestroy != nil {
		c.onDestroy(o)
	}
}

type componentHealth struct{ points int }

type componentMisdeclared struct{}

func (*componentMisdeclared) Tick() {}

func TestComponentCalls(t *testing.T) {
	g, _ := startGame(t)
	inNewScene(t, g, "each kind of call ends before the next begins", func(t *testing.T, s *madang.Scene) {
		var log callLog
		a := s.New("a")
		log.add(a.NewChild("b"))
		log.add(a)
		g.Frames(1)
		log.expect(t, "", "a.Start b.Start a.Fixed b.Fixed a.Tick b.Tick a.Final b.Final")
		check(g.Step(2 * madangtest.FrameTime))
		log.expect(t, "", "a.Fixed b.Fixed a.Fixed b.Fixed a.Tick b.Tick a.Final b.Final")
		a.Destroy()
		g.Frames(1)
		log.expect(t, "", "a.Destroy b.Destroy")
	})
	inNewScene(t, g, "layers list roots, and children follow their parents", func(t *testing.T, s *madang.Scene) {
		var log callLog
		late, early := s.New("late"), s.New("early")
		late.SetLayer(5)
		child := early.NewChild("child")
		child.SetLayer(9)
		for _, o := range []madang.GameObject{late, s.New("second"), child, early} {
			log.add(o)
		}
		g.Frames(1)
		log.expect(t, ".Tick", "early child second late")
		expectEqual(t, "the roots of the child's layer", len(s.Roots(nil, 9)), 0)
	})
	inNewScene(t, g, "Start waits until the component is live, and comes once", func(t *testing.T, s *madang.Scene) {
		var log callLog
		o := s.New("o")
		c := log.add(o)
		o.SetEnabled(c, false)
		g.Frames(1)
		o.SetEnabled(c, true)
		o.SetActive(false)
		g.Frames(1)
		log.expect(t, "", "")
		for range 2 {
			o.SetActive(true)
			g.Frames(1)
			o.SetActive(false)
		}
		log.expect(t, ".Start", "o")
		o.Remove(c)
		log.expect(t, "", "o.Destroy")
	})
	inNewScene(t, g, "edits inside Tick skip and double no Tick", func(t *testing.T, s *madang.Scene) {
		var log callLog
		a, b, c, d, e := s.New("a"), s.New("b"), s.New("c"), s.New("d"), s.New("e")
		for _, o := range []madang.GameObject{a, b, c, d, e} {
			log.add(o)
		}
		b.OnTick(func(madang.GameObject) {
			check(a.SetParent(e))
			check(d.SetParent(a))
			c.Destroy()
			b.Destroy()
			log.add(s.New("new")) // in a slot that was just freed
		})
		g.Frames(1)
		log.expect(t, ".Tick", "a b d e")
		g.Frames(1)
		log.expect(t, ".Tick", "e a d new")
	})
	inNewScene(t, g, "OnDestroy can rescue a child", func(t *testing.T, s *madang.Scene) {
		var log callLog
		rocket := s.New("rocket")
		trail := rocket.NewChild("trail")
		log.add(trail)
		log.add(trail.NewChild("spark"))
		log.add(rocket.NewChild("fin"))
		log.add(rocket).onDestroy = func(madang.GameObject) { check(trail.SetParentInPlace(madang.GameObject{})) }
		rocket.Destroy()
		log.expect(t, ".Destroy", "rocket fin")
		g.Frames(1)
		log.expect(t, ".Tick", "trail spark")
	})
	inNewScene(t, g, "OnDestroy can destroy and make objects", func(t *testing.T, s *madang.Scene) {
		var log callLog
		before, top := s.Len(), s.New("top")
		middle := top.NewChild("middle")
		log.add(top)
		log.add(middle.NewChild("bottom"))
		log.add(middle).onDestroy = func(o madang.GameObject) {
			log.add(o.NewChild("late"))
			o.Destroy()
			top.Destroy()
			log.add(s.New("debris"))
		}
		middle.Destroy()
		log.expect(t, ".Destroy", "middle top bottom late")
		expectEqual(t, "Len", s.Len(), before+1)
	})
	inNewScene(t, g, "a scene's end tells every component, while the camera is still there", func(t *testing.T, s *madang.Scene) {
		var log callLog
		first, second := s.New("first"), s.New("second")
		log.add(first).onDestroy = func(madang.GameObject) { log.add(s.New("late")) }
		log.add(second).onDestroy = func(madang.GameObject) { expectEqual(t, "a camera", s.Camera() != nil, true) }
		s.Switch(plainSetup)
		g.Frames(1)
		log.expect(t, ".Destroy", "second first late")
		expectEqual(t, "Alive", first.Alive(), false)
		expectPanic(t, "has ended", func() { first.Name() })
		expectPanic(t, "has ended", func() { s.New("too late") })
	})
	inNewScene(t, g, "an OnDestroy that respawns its own kind never hangs the game", func(t *testing.T, s *madang.Scene) {
		var log callLog
		breed := func(name string, heir func(madang.GameObject) madang.GameObject) madang.GameObject {
			var respawn func(madang.GameObject)
			respawn = func(o madang.GameObject) { log.add(heir(o)).onDestroy = respawn }
			o := s.New(name)
			log.add(o).onDestroy = respawn
			return o
		}
		itself := func(o madang.GameObject) madang.GameObject { return o }
		child := func(o madang.GameObject) madang.GameObject { return o.NewChild("child") }
		expectPanic(t, "keeps adding components", breed("itself", itself).Destroy)
		expectPanic(t, "keeps adding components", breed("parent", child).Destroy)
		hydra := breed("hydra", func(madang.GameObject) madang.GameObject { return s.New("hydra") })
		s.Switch(plainSetup)
		g.Frames(1)
		expectEqual(t, "the old scene's life", hydra.Alive(), false)
		expectEqual(t, "the objects of the new one", g.Scene().Len(), 2)
	})
	inNewScene(t, g, "Get", func(t *testing.T, s *madang.Scene) {
		var log callLog
		o, health := s.New("o"), &componentHealth{7}
		o.Add(health)
		logger, renderer := log.add(o), o.RenderMesh(nil, nil)
		byType, _ := madang.Get[*componentHealth](o)
		byInterface, _ := madang.Get[madang.Ticker](o)
		byHandle, _ := madang.Get[madang.MeshRenderer](o)
		_, animated := madang.Get[madang.ModelAnimator](o)
		expectEqual(t, "what Get found", byType.points == 7 && byInterface == logger && byHandle == renderer && !animated, true)
		expectEqual(t, "the count of components", len(o.Components(nil)), 3)
		expectEqual(t, "the allocations", testing.AllocsPerRun(10, func() {
			madang.Get[*componentHealth](o)
			madang.Get[*madang.Camera](o)
			madang.Get[madang.MeshRenderer](o)
		}), 0)
		o.Remove(health)
		_, found := madang.Get[*componentHealth](o)
		expectEqual(t, "found after Remove", found, false)
	})
}

func TestCoreMisusePanicsWithTheRule(t *testing.T) {
	g, old := startGame(t)
	foreignMesh, foreignMaterial := newQuad(old), newUnlit(old, madang.Opaque, pureRed)
	old.Switch(plainSetup)
	g.Frames(1)
	s := g.Scene()
	o, arm := s.New("o"), must(s.NewModel(poseArm()))
	animator := s.New("arm").Animate(arm)
	removed := s.New("removed").RenderMesh(nil, nil)
	removed.Remove()
	replaced := s.New("replaced").RenderMesh(nil, nil)
	replaced.Remove()
	replaced.Object().Animate(arm)
	nan := float32(math.NaN())
	for words, misuse := range map[string]func(){
		"zero GameObject":               func() { madang.GameObject{}.Position() },
		"must be a pointer":             func() { o.Add(componentHealth{}) },
		"pointer, not <nil>":            func() { o.Add(nil) },
		"method Tick of":                func() { o.Add(&componentMisdeclared{}) },
		`is not on "o"`:                 func() { o.Remove(&componentHealth{}) },
		"layer 32 does not exist":       func() { o.SetLayer(32) },
		"call NameLayer first":          func() { s.Layer("Water") },
		"at most 16777216 objects":      func() { s.Reserve(math.MaxInt) },
		"at most one render component":  func() { animator.Object().RenderMesh(nil, nil) },
		`of "removed" has been removed`: func() { removed.SetColor(pureRed) },
		`"replaced" has no MeshRender`:  func() { replaced.SetMesh(nil) },
		"model or mesh belongs to":      func() { s.New("a").RenderMesh(foreignMesh, nil) },
		"material belongs to another":   func() { s.New("b").RenderMesh(nil, foreignMaterial) },
		`no clip "Fly"; it has ["Slide`: func() { animator.Play("Fly") },
		"none at index 99":              func() { animator.Start(99, madang.Playback{}) },
		"none at index 5":               func() { animator.SetMaterial(5, nil) },
		`no node "Tail"`:                func() { animator.Bone("Tail") },
		`no morph target "Smile"`:       func() { animator.SetMorph("Smile", 1) },
		"speed must be finite":          func() { animator.SetSpeed(nan) },
		"time must be finite":           func() { animator.Seek(nan) },
		"has no model":                  func() { s.New("c").Animate(nil).Play("Slide") },
		"back in time":                  func() { _ = g.Step(-1) },
	} {
		expectPanic(t, words, misuse)
	}
	g.Frames(1)
	s.Time().FixedStep = 0
	expectPanic(t, "FixedStep must be positive", func() { g.Frames(1) })
}

type updater struct{}

func (*updater) Update(madang.GameObject) {}

type misspeller struct{}

func (*misspeller) Tick(madang.GameObject)      {}
func (*misspeller) Finaltick(madang.GameObject) {}

type lateUpdater struct{}

func (*lateUpdater) LateUpdate(madang.GameObject) {}

type ownUpdater struct{}

func (*ownUpdater) Tick(madang.GameObject) {}
func (*ownUpdater) Update(float32)         {}

func TestMethodsThatWouldNeverBeCalledAreToldTheirNames(t *testing.T) {
	_, s := startGame(t)
	o := s.New("o")
	expectPanic(t, "name it Tick", func() { o.Add(&updater{}) })
	expectPanic(t, "name it FinalTick", func() { o.Add(&misspeller{}) })
	expectPanic(t, "name it FinalTick", func() { o.Add(&lateUpdater{}) })
	o.Add(&ownUpdater{})
}
