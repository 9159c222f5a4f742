package main

import (
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/vmath"
)

func TestPicture(t *testing.T) {
	g := madangtest.Start(t, madang.Config{Width: 640, Height: 360}, setup)
	g.Skip(1)
	g.ExpectPicture("testdata/playground.png")
}

func TestPlaying(t *testing.T) {
	g := madangtest.Start(t, madang.Config{Width: 64, Height: 36}, setup)
	find := func(name string) madang.GameObject {
		o, _ := g.Scene().Find(name)
		return o
	}
	hero := find("hero")
	runFrom := func(x, z float32, seconds float64) {
		hero.SetPosition(vmath.V3(x, 0, z))
		g.Press(input.W)
		g.Skip(seconds)
		g.Release(input.W)
	}

	runFrom(0, 5, 4)
	if at, open := hero.Position(), find("door").Right().Z; at.Z < 12 || at.Z > 13 || vmath.Abs(at.Y-0.15) > 0.02 || open < 0.8 {
		t.Errorf("he should be on the floor at the back of the house, and is at %v; the door points along %v", at, find("door").Right())
	}

	runFrom(-4.5, -1, 1.55)
	g.Skip(2)
	if tilt := find("see-saw").Forward().Y; tilt > -0.15 || hero.Position().Y < 0.1 {
		t.Errorf("the see-saw rises by %v towards him, at %v; it should have tipped", tilt, hero.Position())
	}

	before := find("crate").Position()
	runFrom(3.5, 1, 0.05)
	g.Tap(input.F)
	if g.Skip(1); find("crate").Position().Y > before.Y-0.2 {
		t.Errorf("a crate that lay asleep at %v has not fallen into the hole beneath it", before)
	}
	before = find("crate").Position()
	runFrom(3.5, 1, 2)
	if moved := find("crate").Position().Distance(before); moved < 0.5 {
		t.Errorf("a crate has been pushed %v m", moved)
	}

	runFrom(0, -2, 0.1)
	g.Tap(input.F)
	runFrom(0, -2, 0.6)
	if y := hero.Position().Y; y > -0.3 {
		t.Errorf("in the hole that he has dug he stands at %v", y)
	}
}

func TestHeroActs(t *testing.T) {
	g := madangtest.Start(t, madang.Config{Width: 64, Height: 36}, setup)
	o, _ := g.Scene().Find("hero")
	a, _ := madang.Get[madang.ModelAnimator](o)

	o.SetPosition(vmath.V3(2, 0, 1.5))
	g.Skip(1)
	if gaze := a.Bone("Head").Z; gaze.X < 0.4 || gaze.Y > -0.1 {
		t.Errorf("he looks along %v, and not at the crates", gaze)
	}

	o.SetPosition(vmath.V3(-4.5, 1, 1.5))
	g.Skip(2)
	if tilt := a.Bone("LeftFoot").Z.Y; tilt < 0.1 {
		t.Errorf("on the see-saw his foot rises by %v", tilt)
	}

	o.SetPosition(vmath.V3(0, 0, -9))
	g.Press(input.W)
	g.Tap(input.E)
	g.Skip(0.4)
	if arms := a.Layer("arms").State(); arms != "swinging" || a.State() != "moving" {
		t.Errorf("he is %s, and his arms are %s", a.State(), arms)
	}
	if g.Skip(2); a.Layer("arms").State() != "ready" {
		t.Error("his swing does not end")
	}
}
