package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/model"
)

type doctorCommand struct {
	Check    bool          `help:"Also draw small scenes on each back end, compare them with the expected pictures, and write a report."`
	Output   string        `short:"o" default:"madang-report.zip" placeholder:"OUT.zip" help:"Where --check writes its report; madang-report.zip by default."`
	Patience time.Duration `default:"20s" placeholder:"20s" help:"How long --check lets one scene take before it calls the back end hung."`
}

// A check tries one thing for real, and returns what it found. Its error says what to install.
type check struct {
	name, neededFor string
	try             func() (found string, err error)
}

func (c *doctorCommand) Run(results io.Writer) error {
	if c.Check {
		return c.checkBackends(gfx.Backends(), results)
	}
	return surveyMachine(results)
}

func surveyMachine(results io.Writer) error {
	report := func(c check) bool {
		found, err := c.try()
		if err != nil {
			cause := strings.ReplaceAll(err.Error(), "\n", "; ")
			fmt.Fprintf(results, "missing  %-16s %s\n%26sNeeded %s.\n", c.name, cause, "", c.neededFor)
		} else {
			fmt.Fprintf(results, "ok       %-16s %s\n", c.name, found)
		}
		return err == nil
	}
	fmt.Fprintf(results, "madang on %s/%s, built with %s\n\n", runtime.GOOS, runtime.GOARCH, runtime.Version())
	var working []string
	for _, backend := range gfx.Backends() {
		if report(check{backend, "to draw with this back end", func() (string, error) { return tryBackend(backend) }}) {
			working = append(working, backend)
		}
	}
	if len(working) > 0 {
		config := madang.Config{Title: "madang doctor", Width: 160, Height: 90, Backend: working[0]}
		if report(check{"window", "to play; tests and `madang render` do without", func() (string, error) { return "opens", tryGame(config, nil) }}) {
			report(check{"sound", "to hear a game", func() (string, error) { return "opens", trySound(config) }})
		}
		if config.Headless, config.Debug = true, true; config.Backend == "vulkan" { // Direct3D goes on without its layer
			report(check{"validation", "for MADANG_DEBUG=1 and package madangtest", func() (string, error) { return "loads", tryGame(config, nil) }})
		}
	}
	for _, c := range toolChecks {
		report(c)
	}
	if len(working) == 0 {
		return errors.New("no back end works, so nothing can be drawn")
	}
	return nil
}

var toolChecks = []check{
	{"vulkan shaders", "only to compile shaders of your own", func() (string, error) { return "compile", tryCompiler("vulkan") }},
	{"d3d11 shaders", "only to compile shaders of your own for Windows", func() (string, error) { return "compile", tryCompiler("d3d11") }},
	{"assimp", "only for FBX and OBJ files, and glTF with Draco", program("assimp", "assimp-utils (Debian, Ubuntu) or assimp (Homebrew, vcpkg)")},
	{"draco_decoder", "only for large meshes in glTF with Draco", program("draco_decoder", "draco (Debian, Ubuntu, Homebrew, vcpkg)")},
	{"meshoptimizer", "only for glTF with meshopt", func() (string, error) { return "decodes", tryMeshopt() }},
	{"go", "to build a game", program("go", "Go 1.26 or later, from https://go.dev/dl")},
}

func program(name, install string) func() (string, error) {
	return func() (string, error) {
		path, err := exec.LookPath(name)
		if err != nil {
			err = fmt.Errorf("not on the PATH: install %s", install)
		}
		return path, err
	}
}

// tryMeshopt loads a triangle whose indices are compressed.
func tryMeshopt() error {
	_, err := model.Decode([]byte(`{"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
		"accessors": [{"type": "VEC3", "componentType": 5126, "count": 3}, {"type": "SCALAR", "componentType": 5123, "count": 3, "bufferView": 0}],
		"bufferViews": [{"extensions": {"EXT_meshopt_compression": {"buffer": 0, "byteLength": 8, "byteStride": 2, "count": 3, "mode": "INDICES"}}}],
		"buffers": [{"byteLength": 8, "uri": "data:;base64,0QAEBAAAAAA="}]}`))
	for errors.Unwrap(err) != nil { // the rest is of the triangle
		err = errors.Unwrap(err)
	}
	return err
}

// tryGame draws one frame of an empty scene, after it has shown that to use, unless that is nil.
func tryGame(config madang.Config, use func(*madang.Scene)) error {
	game, err := madang.Open(config, func(*madang.Scene) error { return nil })
	if err != nil {
		return err
	}
	defer game.Close()
	if use != nil {
		use(game.Scene())
	}
	return game.Step(0)
}

func tryBackend(backend string) (found string, err error) {
	err = tryGame(madang.Config{Width: 16, Height: 16, Headless: true, Backend: backend}, func(s *madang.Scene) {
		info := s.Device().Info()
		if found = info.Name + ", " + info.Version; info.Software {
			found += "; this is a software driver, and slow. With a GPU, install its driver"
		}
		if gpus := s.Device().GPUs(); len(gpus) > 1 {
			for i, gpu := range gpus {
				found += fmt.Sprintf("\n%26sMADANG_GPU=%d chooses %s", "", i+1, gpu.Name)
			}
		}
	})
	return found, err
}

func trySound(config madang.Config) error {
	warnings := &warningCatcher{Handler: slog.DiscardHandler}
	config.Logger = slog.New(warnings)
	err := tryGame(config, func(s *madang.Scene) { s.Audio() })
	return errors.Join(err, warnings.cause)
}

// warningCatcher keeps the error of a warning. Without sound a game goes on, and only logs why.
type warningCatcher struct {
	slog.Handler
	cause error
}

func (w *warningCatcher) Enabled(_ context.Context, level slog.Level) bool {
	return level == slog.LevelWarn
}

func (w *warningCatcher) Handle(_ context.Context, record slog.Record) error {
	for attribute := range record.Attrs {
		if err, ok := attribute.Value.Any().(error); ok {
			w.cause = err
		}
	}
	return nil
}

func tryCompiler(backend string) error {
	dir, err := os.MkdirTemp("", "madang-doctor")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "white.hlsl")
	if err := os.WriteFile(path, []byte("float4 PSWhite() : SV_Target { return 1; }\n"), 0o600); err != nil {
		return err
	}
	if _, err := madang.BuildShader(path, backend); err != nil {
		return errors.New(strings.TrimPrefix(err.Error(), path+": "))
	}
	return nil
}
