package main

import (
	"os"
	"strings"
	"testing"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/madangtest"
)

func open(t *testing.T) (*gfx.Device, gfx.PipelineDesc) {
	device, err := gfx.Open(gfx.Options{Debug: func(message string) { t.Error(message) }})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(device.Close)
	desc, err := describe()
	if err != nil {
		t.Fatal(err)
	}
	return device, desc
}

func TestPicture(t *testing.T) {
	device, desc := open(t)
	for _, desc.Layout = range []gfx.Layout{desc.Layout, gfx.LayoutOf[Vertex]()} {
		picture, err := draw(device, desc)
		if err != nil {
			t.Fatal(err)
		}
		madangtest.ExpectImage(t, picture, "testdata/inputlayout.png")
	}
}

func TestMistakesGiveTheErrorsInTheManual(t *testing.T) {
	page, err := os.ReadFile("../../docs/examples/inputlayout.md")
	if err != nil {
		t.Fatal(err)
	}
	for i, refusal := range mistakes(open(t)) {
		if refusal == nil || !strings.Contains(string(page), refusal.Error()) {
			t.Errorf("mistake %d gives %v", i+1, refusal)
		}
	}
}
