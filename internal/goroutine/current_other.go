//go:build !amd64 && !arm64

package goroutine

// current takes all goroutines for one.
func current() uintptr { return 1 }
