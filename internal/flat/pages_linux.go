package flat

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// preferHugePages spares a large array most of its misses in the TLB, which are much of what a scattered read costs.
func preferHugePages[T any](items []T) {
	if size := len(items) * int(unsafe.Sizeof(items[0])); size >= 4<<20 {
		_ = unix.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(&items[0])), size), unix.MADV_HUGEPAGE) // only a hint
	}
}
