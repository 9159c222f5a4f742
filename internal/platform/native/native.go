// Package native opens the window and the speaker of the system that the program is built for.
package native

import (
	"runtime"

	"github.com/madang-engine/madang/internal/goroutine"
	"github.com/madang-engine/madang/internal/platform"
)

// macOS lets only the first thread have windows, and this keeps main on it.
func init() { runtime.LockOSThread() }

// Open shows a window, which belongs to the caller's thread. So the calling goroutine, which on macOS
// must be main's, stays on that thread until Close. Where there is no screen the error is platform.ErrNoDisplay.
func Open(options platform.Options) (platform.Window, error) {
	if goroutine.IsMain() { // with a second lock, Go would refuse to resume the coroutines that main has made
		return open(options)
	}
	runtime.LockOSThread()
	window, err := open(options)
	if err != nil {
		runtime.UnlockOSThread()
		return nil, err
	}
	return lockingWindow{window}, nil
}

type lockingWindow struct{ platform.Window }

func (w lockingWindow) Close() {
	w.Window.Close()
	runtime.UnlockOSThread()
}

// OpenSpeaker starts playing what fill writes. Where there is no sound device the error is platform.ErrNoSpeaker.
func OpenSpeaker(fill platform.Fill) (platform.Speaker, error) { return openSpeaker(fill) }
