package input

import "github.com/madang-engine/madang/internal/platform"

// Event is one thing that happened to the window or a device. The engine gets them from the system;
// a test makes its own with the functions that return one.
type Event = platform.Event

// KeyEvent presses or releases a key. It types nothing: see TextEvents.
func KeyEvent(k Key, pressed bool) Event {
	return Event{Kind: platform.Key, Code: uint8(k), On: pressed}
}

// TextEvents types text.
func TextEvents(text string) []Event {
	var events []Event
	for _, r := range text {
		events = append(events, Event{Kind: platform.Text, Rune: r})
	}
	return events
}

// CompositionEvent replaces an input method's unfinished text, with the caret at its end. An empty one ends it.
func CompositionEvent(text string) Event {
	return Event{Kind: platform.Compose, Composition: text, Caret: len(text)}
}

// FocusEvent gives the window focus or takes it away.
func FocusEvent(focused bool) Event { return Event{Kind: platform.Focus, On: focused} }

// ResizeEvent gives a headless game's window a size in pixels; 0×0 minimises it.
func ResizeEvent(width, height int) Event {
	return Event{Kind: platform.Resize, Width: width, Height: height}
}

// MouseButtonEvent presses or releases a mouse button.
func MouseButtonEvent(b MouseButton, pressed bool) Event {
	return Event{Kind: platform.MouseButton, Code: uint8(b), On: pressed}
}

// MouseMoveEvent moves the free cursor to a pixel.
func MouseMoveEvent(x, y float32) Event { return Event{Kind: platform.MouseMove, X: x, Y: y} }

// MouseDeltaEvent moves the mouse right and down without moving the cursor, as when it is captured.
func MouseDeltaEvent(x, y float32) Event { return Event{Kind: platform.MouseDelta, X: x, Y: y} }

// WheelEvent turns the wheel by notches: x to the right, y away from the user.
func WheelEvent(x, y float32) Event { return Event{Kind: platform.MouseWheel, X: x, Y: y} }

// PadConnectEvent plugs a gamepad in or unplugs it. It panics unless 0 <= slot < MaxPads.
func PadConnectEvent(slot int, connected bool) Event {
	if connected {
		return Event{Kind: platform.PadAdded, Pad: padSlot(slot)}
	}
	return Event{Kind: platform.PadRemoved, Pad: padSlot(slot)}
}

// PadButtonEvent presses or releases a gamepad button. It panics unless 0 <= slot < MaxPads.
func PadButtonEvent(slot int, b PadButton, pressed bool) Event {
	return Event{Kind: platform.PadButton, Pad: padSlot(slot), Code: uint8(b), On: pressed}
}

// PadAxisEvent moves a gamepad axis; the dead zone applies. It panics unless 0 <= slot < MaxPads.
func PadAxisEvent(slot int, a PadAxis, value float32) Event {
	return Event{Kind: platform.PadAxis, Pad: padSlot(slot), Code: uint8(a), X: value}
}
