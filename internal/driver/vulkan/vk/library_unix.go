//go:build !windows

package vk

import (
	"cmp"
	"runtime"

	"github.com/ebitengine/purego"
)

// openLibrary returns the address of vkGetInstanceProcAddr.
func openLibrary() (uintptr, error) {
	names := []string{"libvulkan.so.1"}
	if runtime.GOOS == "darwin" {
		// The Vulkan SDK and Homebrew install where dlopen does not look. MoltenVK works without a loader too.
		names = nil
		for _, file := range []string{"libvulkan.1.dylib", "libMoltenVK.dylib"} {
			for _, folder := range []string{"", "@executable_path/../Frameworks/", "/usr/local/lib/", "/opt/homebrew/lib/"} {
				names = append(names, folder+file)
			}
		}
	}
	var first error
	for _, name := range names {
		library, err := purego.Dlopen(name, purego.RTLD_NOW|purego.RTLD_LOCAL)
		if err == nil {
			return purego.Dlsym(library, "vkGetInstanceProcAddr")
		}
		first = cmp.Or(first, err)
	}
	return 0, first
}
