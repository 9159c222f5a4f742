//go:build windows

package win32

import (
	"debug/pe"
	"unsafe"

	"golang.org/x/sys/windows"
)

// LacksConsole reports whether the program was linked with -H=windowsgui.
func LacksConsole() bool {
	var module windows.Handle
	if windows.GetModuleHandleEx(windows.GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT, nil, &module) != nil {
		return false
	}
	// A module's handle is the address of its file's image.
	const signatureOffset, signatureSize = 0x3C, 4
	file := uintptr(module) + uintptr(*pointee[uint32](uintptr(module) + signatureOffset)) + signatureSize
	return pointee[pe.OptionalHeader64](file+unsafe.Sizeof(pe.FileHeader{})).Subsystem == pe.IMAGE_SUBSYSTEM_WINDOWS_GUI
}

// Alert shows an error in a message box, and waits until that is closed.
func Alert(title, message string) {
	_, _ = windows.MessageBox(0, wide(message), wide(title), windows.MB_ICONERROR|windows.MB_SETFOREGROUND) // there is no other way to tell
}
