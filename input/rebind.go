package input

import (
	"fmt"
	"slices"
	"strings"

	"github.com/madang-engine/madang/internal/platform"
)

// Action is the action of that name as a control, so that a Pair or Cross follows when it is rebound.
// Bind does not take one.
type Action string

func (a Action) phase(s *State) Phase { return s.Action(string(a)) }

// String is the action's name.
func (a Action) String() string { return string(a) }

// Actions returns the names that Bind has had, in the order in which they first came. Do not change the slice.
func (s *State) Actions() []string { return slices.Clip(s.actionNames) }

// Bindings returns an action's controls. Do not change the slice. It panics if Bind has not been given the name.
func (s *State) Bindings(action string) []Control {
	return slices.Clip(bound(s.actions, action, "Bind"))
}

// ParseControl returns the Key, MouseButton or PadButton that prints as name, in either case.
func ParseControl(name string) (Control, error) {
	for code := range 256 {
		controls := []Control{Key(code)}
		if code < platform.MouseButtons {
			controls = append(controls, MouseButton(code))
		}
		if code <= int(PadRightTrigger) {
			controls = append(controls, PadButton(code))
		}
		for _, c := range controls {
			if strings.EqualFold(c.String(), name) {
				return c, nil
			}
		}
	}
	return nil, fmt.Errorf("there is no control %q; names are like W, LeftShift, MouseRight and PadA", name)
}

type rebinding struct {
	waiting  bool
	action   string
	index    int
	captured Control // in this frame
	hidden   Control // from the game, until it is released
}

// Rebind waits for the next key, mouse button or pad button, and makes it the action's control at an index,
// or one more if the index is past the last. The game does not see that press. Escape and losing focus
// cancel it. It panics if Bind has not been given the name, or the index is negative.
func (s *State) Rebind(action string, index int) {
	s.check()
	if bound(s.actions, action, "Bind"); index < 0 {
		panic(fmt.Sprintf("input: Rebind takes an index from 0, not %d", index))
	}
	s.rebinding.waiting, s.rebinding.action, s.rebinding.index = true, action, index
}

// Rebinding returns what Rebind was last given, and whether it is still waiting.
func (s *State) Rebinding() (action string, index int, waiting bool) {
	return s.rebinding.action, s.rebinding.index, s.rebinding.waiting
}

// CancelRebind ends the wait, and leaves the action as it was.
func (s *State) CancelRebind() {
	s.check()
	s.rebinding.waiting = false
}

// Captured returns the control that Rebind has bound in this frame, or nil.
func (s *State) Captured() Control { return s.rebinding.captured }

// capture reports whether an event is Rebind's and not the game's.
func (s *State) capture(e Event) bool {
	r := &s.rebinding
	if !r.waiting && r.hidden == nil {
		return false
	}
	var control Control
	var held bool
	switch e.Kind {
	case platform.Key:
		control, held = Key(e.Code), s.keys[e.Code].pressed
	case platform.MouseButton:
		control, held = MouseButton(e.Code), s.mouse[e.Code].pressed
	case platform.PadButton:
		control, held = PadButton(e.Code), s.pads[e.Pad].buttons[e.Code].pressed
	case platform.PadAxis:
		if PadAxis(e.Code) < LeftTrigger {
			return false
		}
		trigger := PadLeftTrigger + PadButton(PadAxis(e.Code)-LeftTrigger)
		control, held = trigger, s.pads[e.Pad].buttons[trigger].pressed
		e.On = e.X >= triggerPress || control == r.hidden && e.X > triggerRelease
	case platform.PadRemoved:
		if _, onPad := r.hidden.(PadButton); onPad {
			r.hidden = nil
		}
		return false
	default:
		_, onKeyboard := r.hidden.(Key)
		return e.Kind == platform.Text && onKeyboard
	}
	if control == r.hidden {
		if !e.On {
			r.hidden = nil
		}
		return e.On
	}
	if !r.waiting || !e.On || held { // such as the Enter that chose the menu's button, repeating
		return false
	}
	if r.waiting, r.hidden = false, control; control != Escape {
		r.captured, s.actions[r.action] = control, with(s.actions[r.action], r.index, control)
	}
	return true
}

// with returns a copy of controls that has control at an index. If it was at another, the two change places.
func with(controls []Control, index int, control Control) []Control {
	controls = slices.Clone(controls)
	switch was := slices.Index(controls, control); {
	case index >= len(controls) && was < 0:
		return append(controls, control)
	case index >= len(controls):
	case was < 0:
		controls[index] = control
	default:
		controls[index], controls[was] = control, controls[index]
	}
	return controls
}
