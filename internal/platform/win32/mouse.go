//go:build windows

package win32

import (
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/madang-engine/madang/internal/platform"
)

type mouse struct {
	captured bool
	kept     bool // the game wants the visible cursor confined
	confined bool
	cursor   uintptr // the game's own, if it has one
	onFrame  bool    // a button is held on the title bar or border, so the cursor must stay free

	raw     rawMouse
	rawSize uint32
	// The last place, in pixels, of a device that reports places instead of motion.
	absoluteX, absoluteY float32
	absoluteKnown        bool
}

// mouseMessage reports whether it handled the message.
func (w *window) mouseMessage(id uint32, wParam, lParam uintptr) bool {
	switch id {
	case wmSetCursor:
		if low(lParam) != htClient {
			return false
		}
		setCursor.quick(w.cursor())
	case wmMouseMove:
		if !w.mouse.captured {
			w.emit(platform.Event{Kind: platform.MouseMove, X: float32(low(lParam)), Y: float32(high(lParam))})
		}
	case wmLButtonDown, wmLButtonUp:
		w.button(platform.MouseLeft, id == wmLButtonDown, wParam)
	case wmMButtonDown, wmMButtonUp:
		w.button(platform.MouseMiddle, id == wmMButtonDown, wParam)
	case wmRButtonDown, wmRButtonUp:
		w.button(platform.MouseRight, id == wmRButtonDown, wParam)
	case wmXButtonDown, wmXButtonUp:
		code := uint8(platform.MouseForward)
		if high(wParam) == xButton1 {
			code = platform.MouseBack
		}
		w.button(code, id == wmXButtonDown, wParam)
	case wmMouseWheel:
		w.emit(platform.Event{Kind: platform.MouseWheel, Y: float32(high(wParam)) / wheelDelta})
	case wmMouseHWheel:
		w.emit(platform.Event{Kind: platform.MouseWheel, X: float32(high(wParam)) / wheelDelta})
	default:
		return false
	}
	return true
}

func (w *window) button(code uint8, pressed bool, held uintptr) {
	w.emit(platform.Event{Kind: platform.MouseButton, Code: code, On: pressed})
	// While a button is held the window keeps the mouse, or it would miss a release outside it.
	if pressed {
		setCapture.quick(w.handle)
	} else if held&mkAnyButton == 0 {
		releaseCapture.quick()
	}
}

func (w *window) rawMotion(input uintptr) {
	m := &w.mouse
	m.rawSize = uint32(unsafe.Sizeof(m.raw))
	read := getRawInputData.quick(input, ridInput, uintptr(unsafe.Pointer(&m.raw)), uintptr(unsafe.Pointer(&m.rawSize)),
		unsafe.Sizeof(m.raw.header))
	if int32(read) <= 0 || !m.captured || m.raw.x == 0 && m.raw.y == 0 {
		return
	}
	x, y := float32(m.raw.x), float32(m.raw.y)
	if m.raw.flags&mouseMoveAbsolute != 0 { // remote desktops, virtual machines and tablets
		metric := uintptr(smCXScreen)
		if m.raw.flags&mouseVirtualDesktop != 0 {
			metric = smCXVirtualScreen
		}
		x *= float32(int32(getSystemMetrics.quick(metric))) / 0xFFFF
		y *= float32(int32(getSystemMetrics.quick(metric+1))) / 0xFFFF
		if !m.absoluteKnown {
			m.absoluteX, m.absoluteY, m.absoluteKnown = x, y, true
		}
		x, y, m.absoluteX, m.absoluteY = x-m.absoluteX, y-m.absoluteY, x, y
	}
	w.emit(platform.Event{Kind: platform.MouseDelta, X: x, Y: y})
}

func (w *window) CaptureCursor(on bool) {
	if on == w.mouse.captured {
		return
	}
	w.mouse.captured = on
	device := rawDevice{usagePage: 1, usage: 2, flags: ridevRemove} // generic desktop, mouse
	if on {
		device.flags, device.target = 0, w.handle
	}
	registerRawInputDevices.call(uintptr(unsafe.Pointer(&device)), 1, unsafe.Sizeof(device))
	w.confineCursor()
}

// endFrameClick watches for the release of a button on the frame, which may happen over any window.
func (w *window) endFrameClick() {
	if !w.mouse.onFrame {
		return
	}
	for _, button := range [...]uintptr{windows.VK_LBUTTON, windows.VK_RBUTTON, windows.VK_MBUTTON, windows.VK_XBUTTON1, windows.VK_XBUTTON2} {
		if low(getAsyncKeyState.quick(button)) < 0 {
			return
		}
	}
	w.mouse.onFrame = false
	w.confineCursor()
}

// confineCursor holds a captured or kept cursor for as long as the window has focus, so that Alt+Tab frees it.
func (w *window) confineCursor() {
	m := &w.mouse
	was := m.confined
	m.confined = (m.captured || m.kept) && w.focused && w.width > 0 && !m.onFrame
	m.absoluteKnown = false
	if m.confined {
		client := w.clientRect()
		mapWindowPoints.call(w.handle, 0, uintptr(unsafe.Pointer(&client)), 2)
		clipCursor.call(uintptr(unsafe.Pointer(&client)))
		setCursor.call(w.cursor())
	} else if was {
		clipCursor.call(0)
		setCursor.call(w.cursor())
	}
}
