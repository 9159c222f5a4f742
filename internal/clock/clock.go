//go:build !windows

// Package clock reads a monotonic clock that is fine enough to time a frame.
package clock

import "time"

var start = time.Now()

// Now returns the time since some moment before the program's first call.
func Now() time.Duration { return time.Since(start) }
