package madang_test

import (
	"runtime"
	"testing"

	"golang.org/x/sys/windows"

	"github.com/madang-engine/madang"
)

// Windows makes a call about a window wait for the thread that made it, which may never listen.
func TestOpenStaysOnItsWindowsThread(t *testing.T) {
	g := must(madang.Open(madang.Config{Width: 64, Height: 64}, plainSetup))
	thread := windows.GetCurrentThreadId()
	for range 20 {
		// A new goroutine runs on the thread of one that waits for it, if it can. This one then keeps it.
		taken := make(chan bool)
		go func() {
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			close(taken)
			<-t.Context().Done()
		}()
		<-taken
		if now := windows.GetCurrentThreadId(); now != thread {
			t.Fatalf("the game has moved from thread %d to %d", thread, now) // and Close would hang
		}
	}
	g.Scene().Window().SetSize(80, 48)
	check(g.Step(0))
	g.Close()
}
