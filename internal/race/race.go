// Package race tells tests of the race detector, under which calls into system libraries allocate.
package race

import (
	"runtime/debug"
	"slices"
)

// Enabled reports whether the program was built with -race.
func Enabled() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}
