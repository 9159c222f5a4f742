package main

import (
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/madangtest"
)

func TestPicture(t *testing.T) {
	g := madangtest.Start(t, madang.Config{Width: 480, Height: 270}, setup)
	g.Skip(0.5)
	g.ExpectPicture("testdata/cameras.png")
	g.ExpectColor(434, 59, 0xe5383b)  // the marker in the minimap
	g.ExpectColor(213, 247, 0xe5383b) // a heart
}
