// Package clock reads a monotonic clock that is fine enough to time a frame.
package clock

import (
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	kernel32  = windows.NewLazySystemDLL("kernel32.dll")
	counter   = kernel32.NewProc("QueryPerformanceCounter").Addr()
	frequency = query(kernel32.NewProc("QueryPerformanceFrequency").Addr())
)

// Now returns the time since some moment before the program's first call. Here time.Now moves only
// with the system's timer interrupt, in steps of up to 16 ms.
func Now() time.Duration {
	ticks := query(counter)
	return time.Duration(ticks/frequency)*time.Second + time.Duration(ticks%frequency)*time.Second/time.Duration(frequency)
}

func query(procedure uintptr) (value int64) {
	_, _, _ = syscall.SyscallN(procedure, uintptr(unsafe.Pointer(&value))) // neither can fail
	return value
}
