//go:build linux || darwin

package sdl

import (
	"slices"

	"github.com/madang-engine/madang/internal/platform"
)

// pad is an open game controller, or zero in a free slot.
type pad struct {
	controller uintptr
	joystick   int32
}

func (w *window) slotOf(joystick int32) int {
	return slices.IndexFunc(w.pads[:], func(p pad) bool { return p.controller != 0 && p.joystick == joystick })
}

func (w *window) addPad(index int32) platform.Event {
	joystick := w.sdl.joystickGetDeviceInstanceID(index)
	slot := slices.Index(w.pads[:], pad{})
	if slot < 0 || w.slotOf(joystick) >= 0 {
		return platform.Event{}
	}
	controller := w.sdl.gameControllerOpen(index)
	if controller == 0 {
		return platform.Event{}
	}
	w.pads[slot] = pad{controller, joystick}
	return platform.Event{Kind: platform.PadAdded, Pad: uint8(slot)}
}

func (w *window) translatePad(e *event) platform.Event {
	slot, b := w.slotOf(e.source), body[padBody](e)
	switch {
	case slot < 0:
	case e.kind == eventPadRemoved:
		w.sdl.gameControllerClose(w.pads[slot].controller)
		w.pads[slot] = pad{}
		return platform.Event{Kind: platform.PadRemoved, Pad: uint8(slot)}
	case e.kind == eventPadAxis:
		value := platform.AxisValue(b.value)
		if b.code == platform.AxisLeftY || b.code == platform.AxisRightY {
			value = -value // SDL's Y points down
		}
		return platform.Event{Kind: platform.PadAxis, Pad: uint8(slot), Code: b.code, X: value}
	case b.code < platform.PadButtons:
		return platform.Event{Kind: platform.PadButton, Pad: uint8(slot), Code: b.code, On: e.kind == eventPadButtonDown}
	}
	return platform.Event{}
}
