package terrain_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/madang-engine/madang/terrain"
)

func TestFilesAreSmall(t *testing.T) {
	_, s := start(t)
	land := build(t, s, terrain.Desc{Height: terrain.Hills(1, 60, 300)})
	must(t, land.Scatter(terrain.Grass(), terrain.Pines()))
	must(t, land.Paint(terrain.Brush{Radius: 50}, "dirt", 1))
	path := filepath.Join(t.TempDir(), "scene.json")
	must(t, s.Save(path))
	info, err := os.Stat(path)
	must(t, err)
	if perSample := float64(info.Size()) / (513 * 513); perSample > 1.8 {
		t.Errorf("the file takes %.2f bytes a sample", perSample)
	} else {
		t.Log(perSample, "bytes a sample")
	}
}

func TestDamagedFiles(t *testing.T) {
	_, s := start(t)
	land := build(t, s, terrain.Desc{Columns: 33, Height: waves})
	must(t, land.Scatter(terrain.Pines()))
	path := filepath.Join(t.TempDir(), "scene.json")
	must(t, s.Save(path))
	text, err := os.ReadFile(path)
	must(t, err)
	for _, c := range []struct {
		find, put string
		want      error
	}{
		{`("Ground": ".{40})[^"]*`, "$1", terrain.ErrDamaged},
		{`("Ground": ".{400}).{4}`, "${1}AAAA", terrain.ErrDamaged},
		{`"Ground": "[^"]*"`, `"Ground": null`, terrain.ErrDamaged},
		{`"Name": "dirt"`, `"Name": "rock"`, terrain.ErrLayer},
		{`"Density": [0-9.]*`, `"Density": 9999`, terrain.ErrScatter},
		{`"Plant": "pine"`, `"Plant": "oak"`, terrain.ErrScatter},
	} {
		must(t, os.WriteFile(path, regexp.MustCompile(c.find).ReplaceAll(text, []byte(c.put)), 0o600))
		if err := s.Restore(path); err == nil || !strings.Contains(err.Error(), c.want.Error()) {
			t.Fatalf("with %s: got %v, want %v", c.put, err, c.want)
		}
	}
	if !land.Object().Alive() {
		t.Error("a refused file has changed the scene")
	}
}
