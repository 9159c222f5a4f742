//go:build !windows

// Package library finds the shared libraries of Linux and macOS that the engine loads.
package library

import (
	"cmp"

	"github.com/ebitengine/purego"
)

// SDL returns the places to look for SDL2 on a system, which is named as GOOS is.
func SDL(system string) []string {
	if system == "darwin" {
		return onMacOS("libSDL2-2.0.0.dylib")
	}
	return []string{"libSDL2-2.0.so.0"}
}

// Vulkan returns the places to look for Vulkan's loader. MoltenVK works without one too.
func Vulkan(system string) []string {
	if system == "darwin" {
		return append(onMacOS("libvulkan.1.dylib"), onMacOS("libMoltenVK.dylib")...)
	}
	return []string{"libvulkan.so.1"}
}

// onMacOS adds the folders of an application bundle, Homebrew and the Vulkan SDK, where dlopen does not look.
func onMacOS(file string) (paths []string) {
	for _, folder := range []string{"@executable_path/", "@executable_path/../Frameworks/", "", "/opt/homebrew/lib/", "/usr/local/lib/"} {
		paths = append(paths, folder+file)
	}
	return paths
}

// Open loads the first of the paths that it can, for the life of the process.
func Open(paths ...string) (handle uintptr, found string, first error) {
	for _, path := range paths {
		handle, err := purego.Dlopen(path, purego.RTLD_NOW|purego.RTLD_LOCAL)
		if err == nil {
			return handle, path, nil
		}
		first = cmp.Or(first, err)
	}
	return 0, "", first
}
