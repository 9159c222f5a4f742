//go:build linux || darwin

package native

import "github.com/madang-engine/madang/internal/platform/sdl"

var open, openSpeaker = sdl.Open, sdl.OpenSpeaker

// LacksConsole is false, since standard error goes to a terminal or to the desktop's log.
func LacksConsole() bool { return false }

// Alert does nothing.
func Alert(_, _ string) {}
