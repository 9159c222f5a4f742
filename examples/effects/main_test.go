package main

import (
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/madangtest"
)

func TestPicture(t *testing.T) {
	g := madangtest.Start(t, madang.Config{Width: 480, Height: 270}, setup)
	g.Skip(4.85)
	g.ExpectPicture("testdata/effects.png")
}
