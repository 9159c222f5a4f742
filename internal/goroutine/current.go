//go:build amd64 || arm64

package goroutine

// current returns the address of the runtime's record of the calling goroutine. Reading the
// goroutine's number from a stack trace would take a thousand times as long.
func current() uintptr
