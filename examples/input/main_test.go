package main

import (
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/vmath"
)

func TestPicture(t *testing.T) {
	g := madangtest.Start(t, madang.Config{Width: 480, Height: 270}, setup)
	g.Scene().Camera().Tolerance = 0 // so that the picture does not hang on the choice of levels of detail
	g.Press(input.S, input.D)
	g.Skip(0.5)
	g.ExpectPicture("testdata/input.png")
}

func TestSpeedIsTheSameAtAnyFrameRate(t *testing.T) {
	g := madangtest.Start(t, madang.Config{Width: 16, Height: 16}, setup)
	player, _ := g.Scene().Find("player")
	g.Press(input.W)
	for _, rate := range []int{5, 12} {
		want := player.Position().Add(vmath.Forward.Scale(figure.RunSpeed))
		for range rate {
			if err := g.Step(1 / float64(rate)); err != nil {
				t.Fatal(err)
			}
		}
		if got := player.Position(); got.Distance(want) > 1e-3 {
			t.Errorf("after a second of %d frames the player is at %v, want %v", rate, got, want)
		}
	}
}
