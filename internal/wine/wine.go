// Package wine tells tests what stands in for Windows, so that they excuse its faults there and nowhere else.
package wine

import (
	"os"
	"runtime"
)

// Running reports whether the program runs under Wine.
func Running() bool { return runtime.GOOS == "windows" && os.Getenv("WINECONFIGDIR") != "" }

// OverOpenGL reports whether a back end is Wine's own Direct3D 11, and neither DXVK's nor Microsoft's.
func OverOpenGL(backend string) bool {
	return Running() && backend == "d3d11" && os.Getenv("MADANG_DXVK") == ""
}
