package vk

import "golang.org/x/sys/windows"

// openLibrary returns the address of vkGetInstanceProcAddr.
func openLibrary() (uintptr, error) {
	finder := windows.NewLazySystemDLL("vulkan-1.dll").NewProc("vkGetInstanceProcAddr")
	if err := finder.Find(); err != nil {
		return 0, err
	}
	return finder.Addr(), nil
}
