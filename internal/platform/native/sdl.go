//go:build linux || darwin

package native

import "github.com/madang-engine/madang/internal/platform/sdl"

var open, openSpeaker = sdl.Open, sdl.OpenSpeaker
