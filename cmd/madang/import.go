package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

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
	if err := replaceFile(c.Output, m.WriteGLB); err != nil {
		return fmt.Errorf("%s: %w", c.Output, err)
	}
	_, err = fmt.Fprintf(results, "%s: %d meshes, %d materials, %d clips\n", c.Output, len(m.Meshes), len(m.Materials), len(m.Clips))
	return err
}

// replaceFile writes a file whole or not at all, so a game that is watching it never reads half.
func replaceFile(name string, write func(io.Writer) error) error {
	file, err := os.CreateTemp(filepath.Dir(name), ".madang-*")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	if err := errors.Join(write(file), file.Chmod(0o644), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), name)
}
