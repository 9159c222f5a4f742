// Package native opens the window and the speaker of the system that the program is built for.
package native

import "github.com/madang-engine/madang/internal/platform"

// Open shows a window. The caller must have locked its goroutine to its thread, which on macOS must be
// the main one. Where there is no screen the error is platform.ErrNoDisplay.
func Open(options platform.Options) (platform.Window, error) { return open(options) }

// OpenSpeaker starts playing what fill writes. Where there is no sound device the error is platform.ErrNoSpeaker.
func OpenSpeaker(fill platform.Fill) (platform.Speaker, error) { return openSpeaker(fill) }
