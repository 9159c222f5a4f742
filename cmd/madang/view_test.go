package main

import (
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/madangtest"
)

func TestViewerMovesThroughABlend(t *testing.T) {
	data := figure.New(figure.Style{})
	blend := []int{data.Clip("Idle"), data.Clip("Walk"), data.Clip("Run")}
	g := madangtest.Start(t, madang.Config{Width: 64, Height: 64}, func(s *madang.Scene) error { return addViewer(s, data, 0, blend, false) })
	o, _ := g.Scene().Find("viewer")
	v, _ := madang.Get[*viewer](o)
	g.Scene().Camera().Layers = 0
	for range 17 {
		g.Tap(input.ArrowUp)
	}
	if want := "Walk 30%   Run 70%   (↑ ↓ to blend)"; v.label != want || v.shown.Clip() != blend[2] {
		t.Errorf("the viewer says %q and shows mostly clip %d, want %q", v.label, v.shown.Clip(), want)
	}
}
