//go:build windows

package native

import "github.com/madang-engine/madang/internal/platform/win32"

var open, openSpeaker = win32.Open, win32.OpenSpeaker
