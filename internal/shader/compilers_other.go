//go:build !windows

package shader

import (
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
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
			code, log, err := runTool(tool, source, "-x", "hlsl", "-b", "dxbc-tpf", "-e", entry, "-p", stage.profile(), "-o", outputName)
			if strings.Contains(log, fmt.Sprintf("Entry point %q is not defined", entry)) {
				return nil, errNoEntry
			}
			if log, ok := errors.AsType[compilerLog](err); ok {
				return nil, correctLines(preprocess, source, log)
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

var (
	vkd3dError = regexp.MustCompile(regexp.QuoteMeta(unitName) + `:(\d+):\d+: E5`) // from after the preprocessor
	lineMarker = regexp.MustCompile(`MADANG_LINE_(\d+)`)
)

// correctLines mends the line numbers in vkd3d's messages, which count the lines that its
// preprocessor puts out, less the pragmas. It preprocesses the source again with each line marked.
func correctLines(preprocess func(string) (string, error), source string, log compilerLog) compilerLog {
	lines := strings.Split(source, "\n")
	continued := false
	for i, line := range lines {
		line = strings.TrimSpace(line)
		if line != "" && line[0] != '#' && !continued {
			lines[i] = fmt.Sprintf("MADANG_LINE_%d %s", i+1, line)
		}
		continued = strings.HasSuffix(line, `\`)
	}
	out, err := preprocess(strings.Join(lines, "\n"))
	if err != nil {
		return log
	}
	lines = slices.DeleteFunc(strings.Split(out, "\n"), func(line string) bool { return strings.HasPrefix(line, "#") })
	return compilerLog(vkd3dError.ReplaceAllStringFunc(string(log), func(place string) string {
		n, _ := strconv.Atoi(vkd3dError.FindStringSubmatch(place)[1])
		for n = min(n, len(lines)); n > 0; n-- {
			if m := lineMarker.FindStringSubmatch(lines[n-1]); m != nil {
				return unitName + ":" + m[1] + ": E5"
			}
		}
		return place
	}))
}
