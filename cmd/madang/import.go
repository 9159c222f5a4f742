package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/moby/sys/atomicwriter"

	"github.com/madang-engine/madang/model"
)

type importCommand struct {
	Model  string   `arg:"" help:"A .fbx, .obj, .gltf or .glb file."`
	Clips  []string `arg:"" optional:"" sep:"none" help:"Further files whose clips are added, retargeted if need be, and a .json map of their bones."`
	Output string   `short:"o" required:"" placeholder:"OUT.glb" help:"The file to write. It holds the textures too."`
}

func (c *importCommand) Run(results io.Writer) error {
	if !strings.EqualFold(filepath.Ext(c.Output), ".glb") {
		return fmt.Errorf("%s: the output's name must end in .glb", c.Output)
	}
	m, err := loadModelWithClips(c.Model, c.Clips)
	if err != nil {
		return err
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

// loadModelWithClips is loadModel with the clips of further files.
func loadModelWithClips(file string, clipFiles []string) (*model.Model, error) {
	m, err := loadModel(file)
	if err != nil {
		return nil, err
	}
	told := len(m.Warnings)
	err = m.AddClipFiles(clipFiles, func(name string) (*model.Model, error) { return model.Load(name) }, os.ReadFile)
	warn(file, m.Warnings[told:])
	return m, err
}
