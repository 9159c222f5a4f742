package ui_test

import (
	"image"
	"testing"

	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/ui"
)

func TestTheTextFieldReachesTheInputInPixels(t *testing.T) {
	var in input.State
	c := ui.NewCanvas()
	c.Begin(ui.Frame{Width: 200, Height: 100, Scale: 2, Input: &in})
	c.SetTextField(c.Screen().Place(ui.BottomRight, 40, 10))
	if got, want := in.TextRequest().Field, image.Rect(120, 80, 200, 100); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
