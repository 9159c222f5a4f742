package main

import (
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/moby/sys/atomicwriter"

	"github.com/madang-engine/madang/model"
)

type importCommand struct {
	Model  string   `arg:"" help:"A .fbx, .obj, .gltf or .glb file."`
	Clips  []string `arg:"" optional:"" sep:"none" help:"Further files whose clips are added, bound by bone name."`
	Output string   `short:"o" required:"" placeholder:"OUT.glb" help:"The file to write. It holds the textures too."`
}

func (c *importCommand) Run(results io.Writer) error {
	if !strings.EqualFold(filepath.Ext(c.Output), ".glb") {
		return fmt.Errorf("%s: the output's name must end in .glb", c.Output)
	}
	m, err := loadModel(c.Model)
	if err != nil {
		return err
	}
	for _, file := range c.Clips {
		other, err := model.Load(file) // its textures go unused, so its warnings do not matter
		if err != nil {
			return err
		}
		if err := m.AddClips(other); err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
	}
	var file bytes.Buffer
	if err = m.WriteGLB(&file); err == nil {
		err = atomicwriter.WriteFile(c.Output, file.Bytes(), 0o644) // a game that is watching it never reads half
	}
	if err != nil {
		return fmt.Errorf("%s: %w", c.Output, err)
	}
	_, err = fmt.Fprintf(results, "%s: %d meshes, %d materials, %d clips\n", c.Output, len(m.Meshes), len(m.Materials), len(m.Clips))
	return err
}
