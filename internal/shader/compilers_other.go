//go:build !windows

package shader

import (
	"fmt"
	"os/exec"
	"regexp"
	"strings"
)

// vkd3dTooOld matches the versions before 2, which lack structured buffers or HLSL altogether.
var vkd3dTooOld = regexp.MustCompile(`version [01]\.`)

func findDXBCCompiler() (compiler, error) {
	for _, tool := range toolPaths("vkd3d-compiler") {
		if version, err := exec.Command(tool, "--version").Output(); err != nil || vkd3dTooOld.Match(version) {
			continue
		}
		return func(source, entry string, stage Stage) (*Entry, error) {
			code, log, err := runTool(tool, source, "-x", "hlsl", "-b", "dxbc-tpf", "-e", entry, "-p", stage.profile())
			if strings.Contains(log, fmt.Sprintf("Entry point %q is not defined", entry)) {
				err = errNoEntry
			}
			if err != nil {
				return nil, err
			}
			return entryFromDXBC(entry, stage, code)
		}, nil
	}
	return nil, fmt.Errorf("%w for Direct3D: install vkd3d-compiler 2 or later, as the engine's scripts/dxbc-compiler.sh does", ErrNoCompiler)
}
