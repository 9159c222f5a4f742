package meshopt

import "golang.org/x/sys/windows"

func open() (uintptr, error) {
	handle, err := windows.LoadLibrary("meshoptimizer.dll")
	return uintptr(handle), err
}

func symbol(library uintptr, name string) (uintptr, error) {
	return windows.GetProcAddress(windows.Handle(library), name)
}
