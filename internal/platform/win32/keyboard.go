//go:build windows

package win32

import (
	"unicode"
	"unicode/utf16"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/madang-engine/madang/internal/platform"
)

// The USB HID usages of the keys that Windows treats oddly.
const (
	usagePrintScreen = 70
	usageLeftControl = 224
	usageLeftShift   = 225
	usageLeftSuper   = 227
	usageRightShift  = 229
	usageRightAlt    = 230
	usageRightSuper  = 231
)

// usages gives the USB HID usage of each scan code, with kfExtended for the 0xE0 prefix.
// Scan codes name places, so neither the layout nor an input method changes them.
var usages = [2 * kfExtended]uint8{
	0x01: 41, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 45, 46, 42, // Escape, 1 to 0, -, =, Backspace
	0x0F: 43, 20, 26, 8, 21, 23, 28, 24, 12, 18, 19, 47, 48, 40, // Tab, Q to P, [, ], Enter
	0x1D: usageLeftControl, 4, 22, 7, 9, 10, 11, 13, 14, 15, 51, 52, 53, // A to L, ;, ', `
	0x2A: usageLeftShift, 49, 29, 27, 6, 25, 5, 17, 16, 54, 55, 56, usageRightShift, // \, Z to M, comma, period, /
	0x37: 85, 226, 44, 57, // the numpad's *, left Alt, Space, Caps Lock
	0x3B: 58, 59, 60, 61, 62, 63, 64, 65, 66, 67, 72, 71, // F1 to F10, Pause, Scroll Lock
	0x47: 95, 96, 97, 86, 92, 93, 94, 87, 89, 90, 91, 98, 99, // the numpad, row by row
	0x54: usagePrintScreen, // with Alt
	0x56: 100, 68, 69,      // the ISO backslash, F11, F12

	0x11C: 88, 228, // the numpad's Enter, right Control
	0x135: 84, usageRightShift, usagePrintScreen, usageRightAlt, // the numpad's /; East Asian input methods extend Shift
	0x145: 83, 72, 74, 82, 75, // Num Lock, Pause with Control, Home, up, Page Up
	0x14B: 80,                 // left
	0x14D: 79,                 // right
	0x14F: 77, 81, 78, 73, 76, // End, down, Page Down, Insert, Delete
	0x15B: usageLeftSuper, usageRightSuper, 101, // Menu
}

type keyboard struct {
	held          [256]bool
	highSurrogate rune
}

func usageOf(virtualKey, lParam uintptr) uint8 {
	scan := lParam >> 16 & (kfExtended | 0xFF)
	if scan&0xFF == 0 { // on-screen keyboards and macro tools send none
		prefixed := mapVirtualKey.quick(virtualKey, mapvkVKToVSCEx)
		scan |= prefixed & 0xFF
		if prefixed>>8&0xFF == 0xE0 {
			scan |= kfExtended
		}
	}
	return usages[scan]
}

func (w *window) key(virtualKey, lParam uintptr, pressed bool) {
	switch usage := usageOf(virtualKey, lParam); {
	case usage == 0, usage == usageLeftControl && w.altGrFollows():
	case virtualKey == windows.VK_PROCESSKEY && pressed && w.text.On: // a Backspace or Enter that the input method took must not act twice
	case usage == usagePrintScreen && !pressed: // only its release is sent
		w.setKey(usage, true)
		w.setKey(usage, false)
	default:
		w.setKey(usage, pressed)
	}
}

func (w *window) setKey(usage uint8, pressed bool) {
	w.keyboard.held[usage] = pressed
	w.emit(platform.Event{Kind: platform.Key, Code: usage, On: pressed})
}

// altGrFollows reports whether the current message is the false Control that Windows sends before AltGr.
func (w *window) altGrFollows() bool {
	now := uint32(getMessageTime.quick())
	return peekMessage.quick(uintptr(unsafe.Pointer(&w.next)), 0, wmKeyDown, wmSysKeyUp, pmNoRemove) != 0 &&
		w.next.time == now && w.next.id != wmChar && usageOf(0, w.next.l) == usageRightAlt
}

// releaseLostModifiers makes up the releases that Windows never sends: of one Shift while the other
// is held, and of the Windows key after a shortcut of the shell's.
func (w *window) releaseLostModifiers() {
	for _, k := range [...]struct {
		usage   uint8
		virtual uintptr
	}{
		{usageLeftShift, windows.VK_LSHIFT}, {usageRightShift, windows.VK_RSHIFT},
		{usageLeftSuper, windows.VK_LWIN}, {usageRightSuper, windows.VK_RWIN},
	} {
		if w.keyboard.held[k.usage] && low(getKeyState.quick(k.virtual)) >= 0 {
			w.setKey(k.usage, false)
		}
	}
}

// character takes one UTF-16 unit. A character beyond the basic plane comes as two.
func (w *window) character(unit rune) {
	first := w.keyboard.highSurrogate
	w.keyboard.highSurrogate = 0
	if utf16.IsSurrogate(unit) {
		if unit < 0xDC00 {
			w.keyboard.highSurrogate = unit
		}
		if unit = utf16.DecodeRune(first, unit); unit == unicode.ReplacementChar {
			return
		}
	}
	if !unicode.IsControl(unit) {
		w.emit(platform.Event{Kind: platform.Text, Rune: unit})
	}
}
