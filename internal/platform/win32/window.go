//go:build windows

package win32

import (
	"fmt"
	"slices"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/madang-engine/madang/internal/platform"
)

type window struct {
	handle  uintptr
	class   windowClass
	surface platform.Surface

	width, height       int
	scale               float32
	focused, fullscreen bool
	style               uintptr   // outside full screen
	windowed            placement // where to go back to from full screen

	// events gathers what the window procedure hears, which is not only during Poll.
	events        []platform.Event
	message, next message
	keyboard      keyboard
	mouse         mouse
	pads          pads

	text        platform.TextInput
	composition compositionForm
	candidates  candidateForm
}

// Open shows a window. The caller must have locked its goroutine to its thread.
func Open(options platform.Options) (platform.Window, error) {
	if setProcessDpiAwarenessContext.Find() != nil {
		return nil, fmt.Errorf("open a window: %s is missing; Windows 10 version 1703 or later is needed", setProcessDpiAwarenessContext.Name)
	}
	// This fails, harmlessly, where a manifest or an earlier window has chosen already.
	setProcessDpiAwarenessContext.call(dpiAwarenessContextPerMonitorAwareV2)
	// A scene that loads for five seconds has not hung, and must not be covered with "Not Responding".
	disableProcessWindowsGhosting.call()

	w := &window{pads: newPads(), style: wsOverlappedWindow}
	if err := w.create(options.Title); err != nil {
		return nil, err
	}
	w.stopInputMethod() // a window starts with one
	w.place(options.Width, options.Height)
	showWindow.call(w.handle, windows.SW_SHOW)
	w.SetFullscreen(options.Fullscreen)
	client := w.clientRect()
	w.resize(int(client.width()), int(client.height()))
	w.events = slices.DeleteFunc(w.events, func(e platform.Event) bool { return e.Kind == platform.Resize }) // the first size is no change
	return w, nil
}

func (w *window) create(title string) error {
	// Each window has a class of its own, so that its procedure is its method and no table need find it.
	w.class = windowClass{
		size:      uint32(unsafe.Sizeof(w.class)),
		procedure: windows.NewCallback(w.procedure),
		cursor:    loadCursor.call(0, idcArrow),
		name:      wide(fmt.Sprintf("Madang %p", w)),
	}
	if err := windows.GetModuleHandleEx(windows.GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT, nil, &w.class.instance); err != nil {
		return fmt.Errorf("find the program's module: %w", err)
	}
	instance := uintptr(w.class.instance)
	w.class.icon = loadIcon.call(instance, 1) // the program's own, if it has one
	if atom, _, err := registerClassEx.Call(uintptr(unsafe.Pointer(&w.class))); uint16(atom) == 0 {
		return fmt.Errorf("register the window's class: %w", err)
	}
	handle, _, err := createWindowEx.Call(0, uintptr(unsafe.Pointer(w.class.name)), uintptr(unsafe.Pointer(wide(title))),
		wsOverlappedWindow, cwUseDefault, cwUseDefault, cwUseDefault, cwUseDefault, 0, 0, instance, 0)
	if handle == 0 {
		w.Close()
		return fmt.Errorf("%w: %w", platform.ErrNoDisplay, err)
	}
	w.handle = handle
	w.surface = platform.Surface{HWND: handle, HInstance: instance}
	return nil
}

// place gives the window a drawable area in points and centres it, as far as its monitor allows.
func (w *window) place(width, height int) {
	dpi := getDpiForWindow.call(w.handle)
	w.scale = float32(dpi) / userDefaultScreenDPI
	frame := rect{right: int32(float32(width)*w.scale + 0.5), bottom: int32(float32(height)*w.scale + 0.5)}
	adjustWindowRectExForDpi.call(uintptr(unsafe.Pointer(&frame)), w.style, 0, 0, dpi)
	work := w.monitor().work
	across, down := min(frame.width(), work.width()), min(frame.height(), work.height())
	left, top := work.left+(work.width()-across)/2, work.top+(work.height()-down)/2
	w.move(rect{left, top, left + across, top + down}, 0)
}

func (w *window) move(to rect, flags uintptr) {
	setWindowPos.call(w.handle, 0, uintptr(to.left), uintptr(to.top), uintptr(to.width()), uintptr(to.height()),
		flags|swpNoZOrder|swpNoActivate)
}

func (w *window) monitor() monitorInfo {
	info := monitorInfo{size: uint32(unsafe.Sizeof(monitorInfo{}))}
	getMonitorInfo.call(monitorFromWindow.call(w.handle, monitorDefaultToNearest), uintptr(unsafe.Pointer(&info)))
	return info
}

func (w *window) clientRect() rect {
	var client rect
	getClientRect.call(w.handle, uintptr(unsafe.Pointer(&client)))
	return client
}

func (w *window) Poll(events []platform.Event) []platform.Event {
	for peekMessage.quick(uintptr(unsafe.Pointer(&w.message)), 0, 0, 0, pmRemove) != 0 {
		translateMessage.quick(uintptr(unsafe.Pointer(&w.message)))
		dispatchMessage.quick(uintptr(unsafe.Pointer(&w.message)))
	}
	w.releaseLostModifiers()
	w.endFrameClick()
	events = append(events, w.events...)
	w.events = w.events[:0]
	return w.pads.poll(events)
}

func (w *window) emit(e platform.Event) { w.events = append(w.events, e) }

func (w *window) procedure(handle, id, wParam, lParam uintptr) uintptr {
	switch uint32(id) {
	case wmClose:
		w.emit(platform.Event{Kind: platform.CloseRequest})
		return 0
	case wmSize: // zero when minimised
		w.resize(int(uint16(lParam)), int(uint16(lParam>>16)))
		w.confineCursor()
	case wmMove:
		w.confineCursor()
	case wmDPIChanged:
		w.scale = float32(low(wParam)) / userDefaultScreenDPI
		if w.fullscreen {
			w.move(w.monitor().whole, 0)
		} else {
			w.move(*pointee[rect](lParam), 0)
		}
		return 0
	case wmDisplayChange:
		if w.fullscreen {
			w.move(w.monitor().whole, 0)
		}
	case wmSetFocus, wmKillFocus:
		w.focused = id == wmSetFocus
		w.emit(platform.Event{Kind: platform.Focus, On: w.focused})
		w.confineCursor()
	case wmEraseBkgnd:
		return 1
	case wmSysCommand:
		if wParam&0xFFF0 == scKeyMenu { // Alt or F10 would stop the game to wait in a menu
			return 0
		}
	case wmMouseActivate: // comes before the focus, and the button's own message after it
		w.mouse.onFrame = low(lParam) != htClient
	case wmNCLButtonDown, wmNCRButtonDown: // the default procedure returns only when the button is let go
		w.mouse.onFrame = true
		result := defWindowProc.quick(handle, id, wParam, lParam)
		w.mouse.onFrame = false
		w.resume()
		return result
	case wmExitSizeMove, wmExitMenuLoop:
		w.resume()
	case wmDeviceChange:
		w.pads.rescan = true
	case wmKeyDown, wmKeyUp, wmSysKeyDown, wmSysKeyUp: // on to the default procedure too, for Alt+F4
		w.key(wParam, lParam, id == wmKeyDown || id == wmSysKeyDown)
	case wmChar:
		w.character(rune(uint16(wParam)))
		return 0
	case wmIMESetContext:
		if w.text.Inline {
			lParam &^= iscShowUICompositionWindow
		}
	case wmIMEStartComposition, wmIMEComposition, wmIMEEndComposition:
		if w.inputMethodMessage(uint32(id), lParam) {
			return 0
		}
	case wmInput:
		w.rawMotion(lParam)
	default:
		if w.mouseMessage(uint32(id), wParam, lParam) {
			return 1
		}
	}
	return defWindowProc.quick(handle, id, wParam, lParam)
}

func (w *window) resize(width, height int) {
	if width == 0 || height == 0 {
		width, height = 0, 0
	}
	if width != w.width || height != w.height {
		w.width, w.height = width, height
		w.emit(platform.Event{Kind: platform.Resize, Width: width, Height: height})
	}
}

// resume follows one of Windows's modal loops. They swallow key releases, so focus blinks to let go of everything.
func (w *window) resume() {
	w.emit(platform.Event{Kind: platform.Resumed})
	w.emit(platform.Event{Kind: platform.Focus})
	w.emit(platform.Event{Kind: platform.Focus, On: w.focused})
	w.confineCursor()
}

func (w *window) Size() (width, height int) { return w.width, w.height }

func (w *window) Scale() float32 { return w.scale }

func (w *window) SetTitle(title string) {
	setWindowText.call(w.handle, uintptr(unsafe.Pointer(wide(title))))
}

func (w *window) SetFullscreen(on bool) {
	if on == w.fullscreen {
		return
	}
	w.fullscreen = on
	if on {
		w.windowed.size = uint32(unsafe.Sizeof(w.windowed))
		getWindowPlacement.call(w.handle, uintptr(unsafe.Pointer(&w.windowed)))
		setWindowLong.call(w.handle, gwlStyle, wsPopup|wsVisible)
		w.move(w.monitor().whole, swpFrameChanged)
	} else {
		setWindowLong.call(w.handle, gwlStyle, w.style|wsVisible)
		setWindowPlacement.call(w.handle, uintptr(unsafe.Pointer(&w.windowed)))
		w.move(rect{}, swpFrameChanged|swpNoMove|swpNoSize)
	}
}

func (w *window) SetBorderless(on bool) {
	style := uintptr(wsOverlappedWindow)
	if on {
		style = wsPopup
	}
	if style == w.style {
		return
	}
	w.restore()
	frame := w.clientRect()
	mapWindowPoints.call(w.handle, 0, uintptr(unsafe.Pointer(&frame)), 2)
	adjustWindowRectExForDpi.call(uintptr(unsafe.Pointer(&frame)), style, 0, 0, getDpiForWindow.call(w.handle))
	if hidden := w.monitor().work.top - frame.top; hidden > 0 { // the title bar must stay within reach
		frame.top, frame.bottom = frame.top+hidden, frame.bottom+hidden
	}
	w.style = style
	setWindowLong.call(w.handle, gwlStyle, style|wsVisible)
	w.move(frame, swpFrameChanged)
}

func (w *window) SetSize(width, height int) {
	w.restore()
	w.place(width, height)
}

// restore brings the window back from being minimised, and then from being maximised.
func (w *window) restore() {
	if w.width == 0 {
		showWindow.call(w.handle, windows.SW_RESTORE)
	}
	if int32(isZoomed.call(w.handle)) != 0 {
		showWindow.call(w.handle, windows.SW_RESTORE)
	}
}

func (w *window) Surface() *platform.Surface { return &w.surface }

func (w *window) Close() {
	if w.handle != 0 {
		w.CaptureCursor(false)
		w.ConfineCursor(false)
		w.useCursor(0)
		destroyWindow.call(w.handle)
		w.handle = 0
	}
	unregisterClass.call(uintptr(unsafe.Pointer(w.class.name)), uintptr(w.class.instance))
}
