package main

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/moby/sys/atomicwriter"

	"github.com/madang-engine/madang"
)

type shaderCommand struct {
	Build shaderBuildCommand `cmd:"" help:"Compile materials or whole shaders, each to a .shader file beside it, for embedding."`
}

type shaderBuildCommand struct {
	Files []string `arg:"" name:"file.hlsl" help:"HLSL, named .hlsl or .fx, that defines Shade, or entry points whose names start with VS, PS or CS."`
	Only  string   `enum:",vulkan,d3d11,d3d12" default:"" placeholder:"vulkan|d3d11|d3d12" help:"Build for one back end. Without this both compilers must be installed, and the game runs on every system."`
}

func (c *shaderBuildCommand) Run(results io.Writer) error {
	for _, file := range c.Files {
		if extension := strings.ToLower(filepath.Ext(file)); extension != ".hlsl" && extension != ".fx" {
			return fmt.Errorf("%s: the name must end in .hlsl or .fx", file)
		}
		built, err := madang.BuildShader(file, c.Only)
		if err != nil {
			return err
		}
		output := strings.TrimSuffix(file, filepath.Ext(file)) + ".shader"
		if err := atomicwriter.WriteFile(output, built, 0o644); err != nil {
			return fmt.Errorf("%s: %w", output, err)
		}
		if _, err := fmt.Fprintln(results, output); err != nil {
			return err
		}
	}
	return nil
}
