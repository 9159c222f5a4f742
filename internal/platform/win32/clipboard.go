//go:build windows

package win32

import (
	"strings"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// holdClipboard waits a little for another program, such as a clipboard's history, to let go of it.
func (w *window) holdClipboard() bool {
	for range 10 {
		if int32(openClipboard.call(w.handle)) != 0 {
			return true
		}
		time.Sleep(5 * time.Millisecond)
	}
	return false
}

func (w *window) Clipboard() string {
	if !w.holdClipboard() {
		return ""
	}
	defer closeClipboard.call()
	memory := getClipboardData.call(cfUnicodeText)
	text := globalLock.call(memory)
	if text == 0 {
		return ""
	}
	defer globalUnlock.call(memory)
	return strings.ReplaceAll(windows.UTF16ToString(unsafe.Slice(pointee[uint16](text), globalSize.call(memory)/2)), "\r\n", "\n")
}

func (w *window) SetClipboard(text string) {
	units, err := windows.UTF16FromString(strings.NewReplacer("\r\n", "\r\n", "\n", "\r\n").Replace(text))
	if err != nil || !w.holdClipboard() {
		return
	}
	defer closeClipboard.call()
	memory := globalAlloc.call(gmemMoveable, uintptr(2*len(units)))
	if memory == 0 {
		return
	}
	copy(unsafe.Slice(pointee[uint16](globalLock.call(memory)), len(units)), units)
	globalUnlock.call(memory)
	emptyClipboard.call()
	if setClipboardData.call(cfUnicodeText, memory) == 0 { // otherwise the memory is the system's
		globalFree.call(memory)
	}
}
