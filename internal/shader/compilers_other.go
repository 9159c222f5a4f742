//go:build !windows

package shader

import (
	"errors"
	"fmt"
	"os/exec"
	"regexp"
)

// vkd3dTooOld matches the versions before 2, which lack structured buffers or HLSL altogether.
var vkd3dTooOld = regexp.MustCompile(`version [01]\.`)

func findDXBCCompiler() (compiler, error) {
	for _, tool := range toolPaths("vkd3d-compiler") {
		if version, err := exec.Command(tool, "--version").Output(); err != nil || vkd3dTooOld.Match(version) {
			continue
		}
		preprocess := func(source string) (string, error) {
			text, _, err := runTool(tool, source, "-x", "hlsl", "-E", "-o", outputName)
			return string(text), err
		}
		compile := func(source, entry string, stage Stage) (*Entry, error) {
			code, _, err := runTool(tool, source, "-x", "hlsl", "-b", "dxbc-tpf", "-e", entry, "-p", stage.profile(), "-o", outputName)
			if log, ok := errors.AsType[compilerLog](err); ok {
				return nil, vkd3dFailure(preprocess, source, entry, log)
			}
			if err != nil {
				return nil, err
			}
			return entryFromDXBC(source, entry, stage, code)
		}
		return compiler{compile, preprocess}, nil
	}
	return compiler{}, fmt.Errorf("%w for Direct3D: install vkd3d-compiler 2 or later, as the engine's scripts/dxbc-compiler.sh does", ErrNoCompiler)
}
