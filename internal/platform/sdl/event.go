//go:build linux || darwin

package sdl

import (
	"unsafe"

	"github.com/madang-engine/madang/internal/platform"
)

// SDL_EventType.
const (
	eventQuit            = 0x100
	eventWindow          = 0x200
	eventKeyDown         = 0x300
	eventKeyUp           = 0x301
	eventTextEditing     = 0x302
	eventTextInput       = 0x303
	eventLongTextEditing = 0x305
	eventMouseMotion     = 0x400
	eventMouseButtonDown = 0x401
	eventMouseButtonUp   = 0x402
	eventMouseWheel      = 0x403
	eventPadAxis         = 0x650
	eventPadButtonDown   = 0x651
	eventPadButtonUp     = 0x652
	eventPadAdded        = 0x653
	eventPadRemoved      = 0x654
)

// SDL_WindowEventID.
const (
	windowEventSizeChanged    = 6
	windowEventMinimized      = 7
	windowEventMaximized      = 8
	windowEventRestored       = 9
	windowEventFocusGained    = 12
	windowEventFocusLost      = 13
	windowEventDisplayChanged = 18
)

// event is the union SDL_Event.
type event struct {
	_               [0]uintptr // for its alignment
	kind, timestamp uint32
	source          int32 // a window's id, or a joystick's
	body            [44]byte
}

// The bodies of the union's members.
type (
	keyBody struct {
		_        [4]byte
		scancode uint32 // the USB HID usage, below 256
	}
	motionBody struct {
		_            [2]uint32
		x, y, dx, dy int32
	}
	buttonBody struct {
		_      uint32
		button uint8 // from 1, in the order of platform's
	}
	wheelBody struct {
		_    [4]uint32
		x, y float32 // preciseX and preciseY
	}
	padBody struct {
		code  uint8
		_     [3]byte
		value int16
	}
)

func body[T any](e *event) *T { return (*T)(unsafe.Pointer(&e.body)) }

func (w *window) Poll(events []platform.Event) []platform.Event {
	for w.caller.call(w.sdl.pollEvent, uintptr(unsafe.Pointer(&w.event))) != 0 {
		if w.event.kind == eventTextInput {
			events = appendText(events, w.event.body[:])
		} else if e := w.translate(&w.event); e.Kind != 0 {
			events = append(events, e)
		}
	}
	return events
}

// translate returns the zero Event for what the engine has no use for.
func (w *window) translate(e *event) platform.Event {
	switch e.kind {
	case eventQuit:
		return platform.Event{Kind: platform.CloseRequest}
	case eventWindow:
		return w.translateWindow(e.body[0])
	case eventKeyDown, eventKeyUp:
		code := body[keyBody](e).scancode
		taken := code == usageBackspace && w.composing && e.kind == eventKeyDown // macOS reports it all the same
		if code > 0 && code < 256 && !taken {
			return platform.Event{Kind: platform.Key, Code: uint8(code), On: e.kind == eventKeyDown}
		}
	case eventTextEditing, eventLongTextEditing:
		return w.translateEditing(e)
	case eventMouseMotion:
		m := body[motionBody](e)
		if w.captured {
			return platform.Event{Kind: platform.MouseDelta, X: float32(m.dx), Y: float32(m.dy)}
		}
		return platform.Event{Kind: platform.MouseMove, X: float32(m.x) * w.density, Y: float32(m.y) * w.density}
	case eventMouseButtonDown, eventMouseButtonUp:
		if code := body[buttonBody](e).button - 1; code < platform.MouseButtons {
			return platform.Event{Kind: platform.MouseButton, Code: code, On: e.kind == eventMouseButtonDown}
		}
	case eventMouseWheel:
		m := body[wheelBody](e)
		return platform.Event{Kind: platform.MouseWheel, X: m.x, Y: m.y}
	case eventPadAdded:
		return w.addPad(e.source)
	case eventPadRemoved, eventPadAxis, eventPadButtonDown, eventPadButtonUp:
		return w.translatePad(e)
	}
	return platform.Event{}
}

func (w *window) translateWindow(id byte) platform.Event {
	switch id {
	case windowEventFocusGained, windowEventFocusLost:
		w.composing = false
		return platform.Event{Kind: platform.Focus, On: id == windowEventFocusGained}
	case windowEventSizeChanged, windowEventMinimized, windowEventMaximized, windowEventRestored, windowEventDisplayChanged:
		if w.measure() {
			return platform.Event{Kind: platform.Resize, Width: w.width, Height: w.height}
		}
	}
	return platform.Event{}
}
