package main

import (
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/madangtest"
)

func TestPicture(t *testing.T) {
	g := madangtest.Start(t, madang.Config{Width: 480, Height: 270, Assets: assets}, setup)
	g.Skip(1.6)
	g.ExpectPicture("testdata/material.png")
	if batches := g.Scene().Stats().Batches; batches != 2 {
		t.Errorf("there are %d batches, want one for the dancers and one for the floor", batches)
	}
}
