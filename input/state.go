// Package input turns a window's events into what a game asks each frame: the phase of every key and
// button, the mouse, typed text, gamepads, and named actions and axes over all of them.
package input

import (
	"unicode/utf8"

	"github.com/madang-engine/madang/internal/platform"
	"github.com/madang-engine/madang/vmath"
)

// MouseButton is a button of the mouse.
type MouseButton uint8

// The mouse buttons.
const (
	MouseLeft    MouseButton = platform.MouseLeft
	MouseMiddle  MouseButton = platform.MouseMiddle
	MouseRight   MouseButton = platform.MouseRight
	MouseBack    MouseButton = platform.MouseBack
	MouseForward MouseButton = platform.MouseForward
)

// State is the input of one frame. The zero State is ready to use: it has focus and nothing is held.
// It must not be copied after use.
type State struct {
	unfocused bool
	keys      [256]button
	struck    [256]bool
	typing    typing

	mouse                  [platform.MouseButtons]button
	position, delta, wheel vmath.Vec2
	cursor                 vmath.Vec2 // followed without focus too, for the click that brings focus back
	cursorKnown            bool       // whether a move from cursor is the hand's own motion

	pads [MaxPads]Pad

	actions map[string][]Control
	axes    map[string][]Axis
	axes2D  map[string][]Axis2D
	guard   func()

	actionNames []string
	rebinding   rebinding
}

// Advance begins a frame with the events since the last one. The engine calls it before any Tick.
func (s *State) Advance(events []Event) {
	s.delta, s.wheel = vmath.Vec2{}, vmath.Vec2{}
	s.typing.begin()
	s.rebinding.captured = nil
	clear(s.struck[:])
	for _, e := range events {
		s.track(e)
		if !s.unfocused && !s.capture(e) {
			s.count(e)
		}
	}
	if !s.unfocused {
		s.position = s.cursor
	}
	s.typing.text = string(s.typing.typed)
	advanceAll(s.keys[:])
	advanceAll(s.mouse[:])
	for i := range s.pads {
		s.pads[i].advance(!s.unfocused)
	}
}

// track handles the events that must be followed with or without focus.
func (s *State) track(e Event) {
	switch e.Kind {
	case platform.Focus:
		s.unfocused = !e.On
		if s.unfocused {
			s.releaseAll()
		}
	case platform.MouseMove:
		to := vmath.V2(e.X, e.Y)
		if s.cursorKnown {
			s.delta = s.delta.Add(to.Sub(s.cursor))
		}
		s.cursor, s.cursorKnown = to, !s.unfocused
	case platform.PadAdded:
		s.pads[e.Pad].connected = true
	case platform.PadRemoved:
		s.pads[e.Pad].unplug()
	case platform.PadAxis:
		s.pads[e.Pad].raw[e.Code] = e.X
	}
}

// count handles the events that count only with focus.
func (s *State) count(e Event) {
	switch e.Kind {
	case platform.Key:
		s.keys[e.Code].set(e.On)
		s.struck[e.Code] = s.struck[e.Code] || e.On
	case platform.Text:
		s.typing.typed = utf8.AppendRune(s.typing.typed, e.Rune)
	case platform.Compose:
		s.typing.compose(e.Composition, e.Caret)
	case platform.MouseDelta:
		s.delta = s.delta.Add(vmath.V2(e.X, e.Y))
		s.cursorKnown = false // the system may put the cursor anywhere when it is freed
	case platform.MouseButton:
		s.mouse[e.Code].set(e.On)
	case platform.MouseWheel:
		s.wheel = s.wheel.Add(vmath.V2(e.X, e.Y))
	case platform.PadButton:
		s.pads[e.Pad].buttons[e.Code].set(e.On)
	case platform.PadAxis:
		s.pads[e.Pad].pullTrigger(PadAxis(e.Code), e.X)
	}
}

func (s *State) releaseAll() {
	releaseAll(s.keys[:])
	releaseAll(s.mouse[:])
	for i := range s.pads {
		releaseAll(s.pads[i].buttons[:])
	}
	s.cursorKnown = false
	s.rebinding.waiting, s.rebinding.hidden = false, nil
	s.typing.compose("", 0)
}

// Focused reports whether the window has focus. Losing it releases every key and button,
// and nothing counts until it returns.
func (s *State) Focused() bool { return !s.unfocused }

// Key is the phase of a key. A tap shorter than a frame is Down in this frame and Up in the next.
func (s *State) Key(k Key) Phase { return s.keys[k].phase }

// Repeated reports whether a key was pressed or auto-repeated in this frame, as a menu's arrows
// and a text field's Backspace want.
func (s *State) Repeated(k Key) bool { return s.struck[k] }

// Mouse is the phase of a mouse button.
func (s *State) Mouse(b MouseButton) Phase { return s.mouse[b].phase }

// MousePosition is the cursor's place in pixels from the window's top left corner.
// It stands still while the cursor is captured.
func (s *State) MousePosition() vmath.Vec2 { return s.position }

// MouseDelta is how far the mouse moved in this frame, right and down: in pixels while the cursor
// is free, and in the mouse's own counts, without acceleration, while it is captured.
func (s *State) MouseDelta() vmath.Vec2 { return s.delta }

// Wheel is how many notches the wheel turned in this frame: Y away from the user, X to the right.
// A touchpad gives fractions.
func (s *State) Wheel() vmath.Vec2 { return s.wheel }

// Pad is the gamepad in a slot. An empty slot's pad is at rest. It panics unless 0 <= slot < MaxPads.
func (s *State) Pad(slot int) *Pad { return &s.pads[padSlot(slot)] }
