package input

import (
	"fmt"
	"maps"
	"slices"

	"github.com/madang-engine/madang/vmath"
)

// Control is something that can be held: a Key, a MouseButton, or a PadButton of any pad.
type Control interface {
	phase(*State) Phase
	String() string
}

// Axis is something with a value: a PadAxis of any pad, a MouseAxis, a Pair, or a Scaled axis.
type Axis interface{ value(*State) float32 }

// Axis2D is something with a direction: a Stick of any pad, or a Cross.
type Axis2D interface{ vector(*State) vmath.Vec2 }

// Bind names an action that any of the controls performs, in place of its earlier controls.
func (s *State) Bind(action string, controls ...Control) {
	s.check()
	for _, c := range controls {
		if other, ok := c.(Action); ok {
			panic(fmt.Sprintf("input: %q cannot be bound to the action %q; an Action is for a Pair or a Cross", action, other))
		}
	}
	if _, known := s.actions[action]; !known {
		s.actionNames = append(s.actionNames, action)
	}
	bind(&s.actions, action, controls)
}

// BindAxis names an axis that any of the sources moves, in place of its earlier sources.
func (s *State) BindAxis(name string, sources ...Axis) {
	s.check()
	bind(&s.axes, name, sources)
}

// BindAxis2D names a direction that any of the sources gives, in place of its earlier sources.
func (s *State) BindAxis2D(name string, sources ...Axis2D) {
	s.check()
	bind(&s.axes2D, name, sources)
}

// Guard has check called before a binding changes. The engine's panics if that is not allowed at the moment.
func (s *State) Guard(check func()) { s.guard = check }

func (s *State) check() {
	if s.guard != nil {
		s.guard()
	}
}

// Action is Down when the first of an action's controls is pressed, and Up when the last is released.
// It panics if Bind has not been given the name.
func (s *State) Action(name string) Phase {
	var phase Phase
	for _, c := range bound(s.actions, name, "Bind") {
		phase = either(phase, c.phase(s))
	}
	return phase
}

// Axis is the value of whichever source is furthest from zero. It panics if BindAxis has not been given the name.
func (s *State) Axis(name string) float32 {
	var value float32
	for _, a := range bound(s.axes, name, "BindAxis") {
		value = stronger(value, a.value(s))
	}
	return value
}

// Axis2D is the longest of the sources' directions: X right, Y up, and never longer than 1, so that
// diagonals are no faster. It panics if BindAxis2D has not been given the name.
func (s *State) Axis2D(name string) vmath.Vec2 {
	var vector vmath.Vec2
	for _, a := range bound(s.axes2D, name, "BindAxis2D") {
		vector = longer(vector, a.vector(s))
	}
	return vector
}

func bind[T any](bindings *map[string][]T, name string, sources []T) {
	if *bindings == nil {
		*bindings = map[string][]T{}
	}
	(*bindings)[name] = slices.Clone(sources)
}

func bound[T any](bindings map[string][]T, name, method string) []T {
	sources, ok := bindings[name]
	if !ok {
		panic(fmt.Sprintf("input: %q must be given to %s before it is read; so far it has had %q",
			name, method, slices.Sorted(maps.Keys(bindings))))
	}
	return sources
}

// Pair is an axis of two controls: -1, 1, or 0 when neither or both are held. Either may be nil.
type Pair struct{ Negative, Positive Control }

// Cross is a direction of four controls. Any may be nil.
type Cross struct{ Up, Left, Down, Right Control }

// WASD is the Cross of W, A, S and D.
func WASD() Cross { return Cross{W, A, S, D} }

// Arrows is the Cross of the arrow keys.
func Arrows() Cross { return Cross{ArrowUp, ArrowLeft, ArrowDown, ArrowRight} }

// DPad is the Cross of a gamepad's directional pad.
func DPad() Cross { return Cross{PadUp, PadLeft, PadDown, PadRight} }

// MouseAxis is one part of State.MouseDelta or State.Wheel. It is a distance moved in this frame,
// without limit, so unlike a stick it is not to be multiplied by delta time.
type MouseAxis uint8

// The mouse axes.
const (
	MouseX MouseAxis = iota
	MouseY
	WheelX
	WheelY
)

// Scaled is an axis multiplied by a factor: a sensitivity, or -1 to invert it.
type Scaled struct {
	Axis Axis
	By   float32
}

func (k Key) phase(s *State) Phase { return s.Key(k) }

func (b MouseButton) phase(s *State) Phase { return s.Mouse(b) }

func (b PadButton) phase(s *State) (phase Phase) {
	for i := range s.pads {
		phase = either(phase, s.pads[i].Button(b))
	}
	return phase
}

func (a PadAxis) value(s *State) (value float32) {
	for i := range s.pads {
		value = stronger(value, s.pads[i].Axis(a))
	}
	return value
}

func (a MouseAxis) value(s *State) float32 {
	return [...]float32{s.delta.X, s.delta.Y, s.wheel.X, s.wheel.Y}[a]
}

func (a Scaled) value(s *State) float32 { return a.Axis.value(s) * a.By }

func (p Pair) value(s *State) float32 { return weight(s, p.Positive) - weight(s, p.Negative) }

func (k Stick) vector(s *State) (vector vmath.Vec2) {
	for i := range s.pads {
		vector = longer(vector, s.pads[i].Stick(k))
	}
	return vector
}

func (c Cross) vector(s *State) vmath.Vec2 {
	v := vmath.V2(Pair{c.Left, c.Right}.value(s), Pair{c.Down, c.Up}.value(s))
	return v.Scale(1 / max(1, v.Len()))
}

func weight(s *State, c Control) float32 {
	if c != nil && c.phase(s).Held() {
		return 1
	}
	return 0
}

func either(a, b Phase) Phase { return phaseOf(a.wasHeld() || b.wasHeld(), a.Held() || b.Held()) }

func stronger(a, b float32) float32 {
	if vmath.Abs(b) > vmath.Abs(a) {
		return b
	}
	return a
}

func longer(a, b vmath.Vec2) vmath.Vec2 {
	if b.Dot(b) > a.Dot(a) {
		return b
	}
	return a
}
