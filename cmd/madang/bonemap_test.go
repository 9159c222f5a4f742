package main

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/model"
)

func TestBoneMapServesImportAndSaves(t *testing.T) {
	t.Chdir(t.TempDir())
	hero, walk := figure.New(figure.Style{}), figure.New(figure.Style{})
	hero.Clips, walk.Clips = nil, walk.Clips[1:2]
	walk.Nodes[walk.Node("LeftThigh")].Name = "b7"
	walk.Nodes[walk.Node("LeftShin")].Name = "b8"
	files := map[string][]byte{"bones.json": []byte(`{"b7": "LeftThigh", "b8": "LeftShin"}`), "bad.json": []byte(`["b7"]`)}
	for name, m := range map[string]*model.Model{"hero.glb": hero, "walk.glb": walk} {
		var file bytes.Buffer
		if err := m.WriteGLB(&file); err != nil {
			t.Fatal(err)
		}
		files[name] = file.Bytes()
	}
	for name, data := range files {
		if err := os.WriteFile(name, data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for clips, works := range map[string]bool{"walk.glb": false, "bad.json": false, "none.json": false, "bones.json": true} {
		command := importCommand{Model: "hero.glb", Clips: []string{"walk.glb", clips}, Output: "out.glb"}
		if err := command.Run(io.Discard); (err == nil) != works {
			t.Errorf("with %s: %v", clips, err)
		}
	}

	saved := filepath.Join(t.TempDir(), "scene.json")
	madangtest.Start(t, madang.Config{Width: 16, Height: 16}, func(s *madang.Scene) error {
		m, err := s.LoadModel("hero.glb", "bones.json", "walk.glb")
		if err != nil {
			return err
		}
		s.New("hero").Render(m)
		return s.Save(saved)
	})
	madangtest.Start(t, madang.Config{Width: 16, Height: 16}, func(s *madang.Scene) error {
		if err := s.Restore(saved); err != nil {
			return err
		}
		o, _ := s.Find("hero")
		if r, _ := madang.Get[madang.ModelRenderer](o); !slices.Equal(r.Model().Clips(), []string{"Walk"}) {
			t.Errorf("the restored model has the clips %q", r.Model().Clips())
		}
		return nil
	})
}
