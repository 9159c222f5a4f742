package main

import (
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/madangtest"
)

func TestPicture(t *testing.T) {
	g := madangtest.Start(t, madang.Config{Width: 480, Height: 270, Assets: assets}, setup)
	g.Skip(1)
	g.ExpectPicture("testdata/pond.png")
}
