//go:build !windows

package meshopt

import (
	"runtime"

	"github.com/ebitengine/purego"
)

func open() (handle uintptr, err error) {
	names := []string{"libmeshoptimizer.so", "libmeshoptimizer.so.2d"} // its makers give it no version; Debian does
	if runtime.GOOS == "darwin" {
		const name = "libmeshoptimizer.dylib"
		names = []string{"@executable_path/" + name, name, "/opt/homebrew/lib/" + name, "/usr/local/lib/" + name}
	}
	for _, name := range names {
		if handle, err = purego.Dlopen(name, purego.RTLD_NOW|purego.RTLD_LOCAL); err == nil {
			break
		}
	}
	return handle, err
}

func symbol(library uintptr, name string) (uintptr, error) { return purego.Dlsym(library, name) }
