// Madang inspects, converts, shows and benchmarks models with the Madang engine.
package main

import (
	"io"
	"os"
	"slices"

	"github.com/alecthomas/kong"
)

// commands has one field for each command. A command's Run method may take an io.Writer, which is
// for its results; progress goes to standard error.
type commands struct {
	Demo   demoCommand   `cmd:"" help:"Show the built-in crowd, with a fly camera. Without a display, write a picture."`
	View   viewCommand   `cmd:"" help:"Orbit a model in a window, and step through its clips."`
	Render renderCommand `cmd:"" help:"Draw one picture of a model or a scene, with no window."`
	Info   infoCommand   `cmd:"" help:"List a model's nodes, meshes, joints, clips and materials, and measure a pose."`
	Import importCommand `cmd:"" help:"Convert FBX, OBJ or glTF to one .glb file, merging clips from further files."`
	Shader shaderCommand `cmd:"" help:"Work with HLSL."`
	Bench  benchCommand  `cmd:"" help:"Measure the engine."`
	New    newCommand    `cmd:"" help:"Write a small working game with a test."`
	Doctor doctorCommand `cmd:"" help:"Say which back ends, devices and tools work here, and how to install what is missing."`

	DoctorDraw doctorDrawCommand `cmd:"" hidden:""`
}

func main() {
	parser := newParser(os.Stdout)
	parser.FatalIfErrorf(execute(parser, os.Args[1:]))
}

func newParser(results io.Writer) *kong.Kong {
	return kong.Must(new(commands),
		kong.Name("madang"),
		kong.Description("The tools of the Madang game engine."),
		kong.BindTo(results, (*io.Writer)(nil)),
	)
}

func execute(parser *kong.Kong, args []string) error {
	if len(args) == 0 || args[0] == "help" { // `madang help shader build` is `madang shader build --help`
		args = slices.Concat(args[min(len(args), 1):], []string{"--help"})
	}
	command, err := parser.Parse(args)
	if err != nil {
		return err
	}
	return command.Run()
}
