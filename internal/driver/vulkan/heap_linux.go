package vulkan

import "github.com/ebitengine/purego"

// keepHeap stops glibc from handing freed memory back at once. Lavapipe frees its bins after every
// frame, and faulting them in again takes up to a sixth of the next.
func keepHeap() {
	const topPad = ^uintptr(1) // M_TOP_PAD, which is -2
	if mallopt, err := purego.Dlsym(purego.RTLD_DEFAULT, "mallopt"); err == nil {
		purego.SyscallN(mallopt, topPad, 64<<20)
	}
}
