package shader

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

// A compiler works on a source without includes.
type compiler struct {
	// compile turns one entry point into one code and its description.
	// It may return the description along with an error about the code.
	compile func(source, entry string, stage Stage) (*Entry, error)
	// preprocess expands macros and leaves out what an #if does.
	preprocess func(source string) (string, error)
}

// compilerLog is what a compiler said when it refused a source, which it knows as unitName.
type compilerLog string

func (l compilerLog) Error() string { return string(l) }

// The files that a tool reads and writes.
const (
	unitName   = "unit.hlsl"
	outputName = "code"
)

var (
	// ErrNoCompiler is wrapped by the error for a compiler that is not installed.
	ErrNoCompiler = errors.New("no shader compiler")
	// ErrNoEntryPoint is wrapped by the error for a file that has none.
	ErrNoEntryPoint = errors.New("no entry point")

	errNoEntry = errors.New("the compiler finds no such entry point")
)

// Installed returns the codes whose compilers are on this machine.
func Installed() (codes Codes) {
	for _, c := range []Codes{SPIRV, DXBC} {
		if _, err := findCompilers(c); err == nil {
			codes |= c
		}
	}
	return codes
}

// findCompilers returns the compilers for the codes, SPIR-V's first.
func findCompilers(codes Codes) (found []compiler, _ error) {
	var missing []error
	for i, find := range []func() (compiler, error){findGlslang, findDXBCCompiler} {
		if codes != 0 && codes&(1<<i) == 0 {
			continue
		}
		if c, err := find(); err != nil {
			missing = append(missing, err)
		} else {
			found = append(found, c)
		}
	}
	if len(found) == 0 || codes != 0 && len(missing) > 0 {
		return nil, errors.Join(missing...)
	}
	return found, nil
}

// toolPaths returns the copies of a program on PATH and in the engine's cache folder, in that order.
func toolPaths(name string) (paths []string) {
	places := []string{name}
	if cache, err := os.UserCacheDir(); err == nil {
		places = append(places, filepath.Join(cache, "madang", "bin", name))
	}
	for _, place := range places {
		if path, err := exec.LookPath(place); err == nil {
			paths = append(paths, path)
		}
	}
	return paths
}

const toolTimeout = 2 * time.Minute

// runTool runs a tool on source in a folder of its own, and returns its messages and, if args name it, its output file.
func runTool(tool, source string, args ...string) (code []byte, log string, _ error) {
	dir, err := os.MkdirTemp("", "madang-shader")
	if err != nil {
		return nil, "", err
	}
	defer os.RemoveAll(dir)
	if err := os.WriteFile(filepath.Join(dir, unitName), []byte(source), 0o600); err != nil {
		return nil, "", err
	}
	ctx, cancel := context.WithTimeout(context.Background(), toolTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, tool, append(args, unitName)...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if log = string(out); err != nil {
		return nil, log, compilerLog(fmt.Sprintf("%s: %v\n%s", filepath.Base(tool), err, log))
	}
	if slices.Contains(args, outputName) {
		code, err = os.ReadFile(filepath.Join(dir, outputName))
	}
	return code, log, err
}

// profile returns the Direct3D compilers' name for a stage.
func (s Stage) profile() string { return string(s[:1]) + "s_5_0" }
