package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/madang-engine/madang/internal/shader"
	"github.com/madang-engine/madang/internal/wine"
)

const (
	materialSource = "#include \"madang/lighting.hlsli\"\r\nfloat4 Shade(Surface surface)\r\n{\r\n    return surface.objectColor;\r\n}\r\n"
	programSource  = "float4 PS() : SV_Target { return 1; }\n"
)

// buildShader returns what the command has left beside the source, if anything.
func buildShader(t *testing.T, folder, source string, flags ...string) (*shader.Bundle, error) {
	t.Helper()
	path := filepath.Join(folder, "my 물; -o.HLSL")
	if err := os.WriteFile(path, []byte("\ufeff"+source), 0o666); err != nil {
		t.Fatal(err)
	}
	_, err := runCommand(append([]string{"shader", "build", path}, flags...)...)
	file, _ := os.ReadFile(filepath.Join(folder, "my 물; -o.shader"))
	bundle, _ := shader.Decode(file)
	return bundle, err
}

func TestShaderBuild(t *testing.T) {
	var flags []string
	installed := shader.Installed()
	switch installed {
	case 0:
		t.Fatal("there is no shader compiler: run scripts/setup.sh test and scripts/dxbc-compiler.sh")
	case shader.SPIRV:
		flags = []string{"--only", "vulkan"}
	case shader.DXBC:
		flags = []string{"--only", "d3d11"}
	}
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "madang"), nil, 0o666); err != nil { // named like the headers' folder
		t.Fatal(err)
	}
	for entry, source := range map[string]string{"PSOpaque": materialSource, "PS": programSource} {
		bundle, err := buildShader(t, folder, source, flags...)
		if err != nil {
			t.Fatal(err)
		}
		e, err := bundle.Entry(entry)
		if err != nil || (len(e.SPIRV) > 0) != (installed&shader.SPIRV != 0) || (len(e.DXBC) > 0) != (installed&shader.DXBC != 0) {
			t.Errorf("%s lacks a back end's code: %v", entry, err)
		}
	}
	for want, source := range map[string]string{
		"-o.HLSL:4: ":              strings.Replace(materialSource, "surface.objectColor", "tint", 1),
		"-o.HLSL:1: ":              strings.Replace(programSource, "1", "tint", 1),
		"must define float4 Shade": "",
	} {
		if wine.Running() { // whose compiler loses count of the lines in lighting.hlsli
			want = strings.TrimSuffix(want, "4: ")
		}
		bundle, err := buildShader(t, folder, source, flags...)
		if err == nil || !strings.Contains(err.Error(), want) || bundle == nil {
			t.Errorf("got %v; want %q, and the last good .shader left alone", err, want)
		}
	}
	for _, name := range []string{"none.hlsl", "main.go"} {
		if _, err := runCommand("shader", "build", name); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s gives %v", name, err)
		}
	}
}

func TestShaderBuildWantsBothCompilers(t *testing.T) {
	if runtime.GOOS == "linux" { // hide vkd3d-compiler, wherever it is
		tools := t.TempDir()
		for _, name := range []string{"glslangValidator", "spirv-opt", "spirv-val"} {
			path, err := exec.LookPath(name)
			if err := errors.Join(err, os.Symlink(path, filepath.Join(tools, name))); err != nil {
				t.Fatal(err)
			}
		}
		t.Setenv("PATH", tools)
		t.Setenv("XDG_CACHE_HOME", tools)
	}
	only, found := map[shader.Codes]string{shader.SPIRV: "vulkan", shader.DXBC: "d3d11"}[shader.Installed()]
	if !found {
		t.Skip("needs one compiler and not the other")
	}
	folder := t.TempDir()
	if bundle, err := buildShader(t, folder, programSource); bundle != nil || err == nil || !strings.Contains(err.Error(), "--only") {
		t.Errorf("got %v; want an error that offers --only", err)
	}
	if bundle, err := buildShader(t, folder, programSource, "--only", only); bundle == nil || err != nil {
		t.Errorf("with --only: %v", err)
	}
}

func TestShaderBuildTakesFX(t *testing.T) {
	path := filepath.Join(t.TempDir(), "old.fx")
	if err := os.WriteFile(path, []byte(programSource), 0o666); err != nil {
		t.Fatal(err)
	}
	only := map[bool]string{true: "d3d11", false: "vulkan"}[runtime.GOOS == "windows"]
	if _, err := runCommand("shader", "build", path, "--only", only); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(strings.TrimSuffix(path, "fx") + "shader"); err != nil {
		t.Error(err)
	}
}
