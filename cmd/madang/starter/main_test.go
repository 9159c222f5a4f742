package main

import (
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/madangtest"
)

func start(t *testing.T) (*madangtest.Game, madang.GameObject, *hero) {
	game := madangtest.Start(t, config, setup)
	o, _ := game.Scene().Find("hero")
	h, _ := madang.Get[*hero](o)
	return game, o, h
}

func TestRunningGathersFruitUntilAWall(t *testing.T) {
	game, o, h := start(t)
	before := h.left
	game.Press(input.D)
	game.Skip(3)
	if h.left != before-1 {
		t.Errorf("%d persimmons are left of %d; one should be gone", h.left, before)
	}
	if x := o.Position().X; x < 8 || x > 9 {
		t.Errorf("the hero is at x = %v; the wall at 9 should have stopped him", x)
	}
	if y := o.Position().Y; y < 0 || y > 0.01 {
		t.Errorf("the hero is at y = %v; he should stand on the floor", y)
	}
}

func TestWinningAndPlayingAgain(t *testing.T) {
	game, o, h := start(t)
	for range h.left {
		fruit, _ := game.Scene().Find("persimmon")
		o.SetPosition(fruit.Position())
		game.Skip(0.1)
	}
	if !h.animator.Playing("Dance") {
		t.Errorf("the hero does not dance, and %d persimmons are left", h.left)
	}
	game.Tap(input.Enter)
	if _, found := game.Scene().Find("persimmon"); !found {
		t.Error("the new game has no persimmons")
	}
}
