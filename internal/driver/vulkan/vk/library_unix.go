//go:build !windows

package vk

import (
	"runtime"

	"github.com/ebitengine/purego"

	"github.com/madang-engine/madang/internal/platform/library"
)

// openLibrary returns the address of vkGetInstanceProcAddr.
func openLibrary() (uintptr, error) {
	handle, _, err := library.Open(library.Vulkan(runtime.GOOS)...)
	if err != nil {
		return 0, err
	}
	return purego.Dlsym(handle, "vkGetInstanceProcAddr")
}
