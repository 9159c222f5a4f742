//go:build linux || darwin

package sdl

import (
	"strconv"
	"strings"

	"github.com/ebitengine/purego"

	"github.com/madang-engine/madang/internal/platform/library"
)

// x11Scale is the desktop's scale, which X11 leaves to each program to apply. SDL2 does not report
// it: its DPI is the monitor's own.
func x11Scale() float32 {
	xlib, _, err := library.Open("libX11.so.6")
	if err != nil {
		return 1
	}
	var (
		openDisplay  func(name *byte) uintptr
		getDefault   func(display uintptr, program, option string) string
		closeDisplay func(display uintptr)
	)
	purego.RegisterLibFunc(&openDisplay, xlib, "XOpenDisplay")
	purego.RegisterLibFunc(&getDefault, xlib, "XGetDefault")
	purego.RegisterLibFunc(&closeDisplay, xlib, "XCloseDisplay")
	display := openDisplay(nil)
	if display == 0 {
		return 1
	}
	defer closeDisplay(display)
	const ordinaryDPI = 96
	dpi, _ := strconv.ParseFloat(strings.TrimSpace(getDefault(display, "Xft", "dpi")), 32)
	if scale := dpi / ordinaryDPI; scale >= 0.5 && scale <= 8 {
		return float32(scale)
	}
	return 1
}
