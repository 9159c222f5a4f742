package main

import (
	"image"
	"log/slog"
	"os"
	"slices"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/madangtest"
)

// drawCheckScene draws a scene after a change to it. The game lasts as long as the test.
func drawCheckScene(t *testing.T, scene checkScene, change func(*madang.Scene)) (*madang.Scene, *image.NRGBA) {
	t.Helper()
	log := &faultCounter{Handler: slog.NewTextHandler(t.Output(), nil)}
	game, err := scene.open(madang.Config{Debug: true, Logger: slog.New(log)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if game.Close(); log.faults.Load() > 0 {
			t.Error("validation has found a fault")
		}
	})
	change(game.Scene())
	if err := drawCheckFrames(game); err != nil {
		t.Fatal(err)
	}
	picture, err := game.Picture()
	if err != nil {
		t.Fatal(err)
	}
	return game.Scene(), picture
}

// The pictures are held to half the tolerance, so that the rest is left for real GPUs.
func TestCheckPictures(t *testing.T) {
	if testing.Short() {
		t.Skip("slow: draws every scene")
	}
	computed := map[string][]string{"crowd": {"raster"}, "deferred-crowd": {"raster", "shade"}}
	for _, scene := range checkScenes {
		t.Run(scene.name, func(t *testing.T) {
			s, picture := drawCheckScene(t, scene, func(s *madang.Scene) { s.SetProfiling(true) })
			if os.Getenv("MADANG_UPDATE") == "1" {
				madangtest.ExpectImage(t, picture, scene.picturePath())
				return
			}
			difference, err := scene.difference(picture)
			if t.Logf("%.1f%% off", 100*difference); err != nil || difference > checkTolerance/2 {
				t.Errorf("that is too much (%v); if the picture is meant to change, run make pictures", err)
			}
			for _, pass := range computed[scene.name] {
				if !slices.ContainsFunc(s.Stats().Passes, func(p madang.PassTime) bool { return p.Name == pass && p.CPU > 0 }) {
					t.Errorf("the scene does not reach the pass %q: %v", pass, s.Stats().Passes)
				}
			}
		})
	}
}
