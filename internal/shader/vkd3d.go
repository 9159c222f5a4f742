package shader

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// vkd3dFailure returns the error for a log of vkd3d, which is behind both vkd3d-compiler and Wine's D3DCompile.
// Another compiler's log stays as it is.
func vkd3dFailure(preprocess func(string) (string, error), source, entry string, log compilerLog) error {
	switch {
	case strings.Contains(string(log), fmt.Sprintf("Entry point %q is not defined", entry)):
		return errNoEntry
	case vkd3dError.MatchString(string(log)):
		return correctLines(preprocess, source, log)
	}
	return log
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
