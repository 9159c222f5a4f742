package input

import (
	"fmt"

	"github.com/madang-engine/madang/internal/platform"
	"github.com/madang-engine/madang/vmath"
)

// MaxPads is the number of gamepad slots. A pad keeps its slot until it is unplugged.
const MaxPads = platform.MaxPads

// PadButton is a button of a gamepad, named after its place on an Xbox pad: PadA is the lowest face button.
type PadButton uint8

// The gamepad buttons. PadUp to PadRight are the directional pad. A trigger counts as a button
// once it is pulled half way.
const (
	PadA            PadButton = platform.PadA
	PadB            PadButton = platform.PadB
	PadX            PadButton = platform.PadX
	PadY            PadButton = platform.PadY
	PadBack         PadButton = platform.PadBack
	PadGuide        PadButton = platform.PadGuide
	PadStart        PadButton = platform.PadStart
	PadLeftStick    PadButton = platform.PadLeftStick
	PadRightStick   PadButton = platform.PadRightStick
	PadLeftBumper   PadButton = platform.PadLeftBumper
	PadRightBumper  PadButton = platform.PadRightBumper
	PadUp           PadButton = platform.PadUp
	PadDown         PadButton = platform.PadDown
	PadLeft         PadButton = platform.PadLeft
	PadRight        PadButton = platform.PadRight
	PadLeftTrigger  PadButton = platform.PadButtons
	PadRightTrigger PadButton = platform.PadButtons + 1
)

// PadAxis is one direction of a stick, from -1 to 1 with right and up positive, or a trigger, from 0 to 1.
type PadAxis uint8

// The gamepad axes.
const (
	LeftX        PadAxis = platform.AxisLeftX
	LeftY        PadAxis = platform.AxisLeftY
	RightX       PadAxis = platform.AxisRightX
	RightY       PadAxis = platform.AxisRightY
	LeftTrigger  PadAxis = platform.AxisLeftTrigger
	RightTrigger PadAxis = platform.AxisRightTrigger
)

// Stick is both axes of a thumb stick.
type Stick uint8

// The sticks.
const (
	LeftStick  = Stick(LeftX)
	RightStick = Stick(RightX)
)

const (
	defaultDeadZone = 0.24 // about what XInput recommends
	triggerDeadZone = 0.12
	// A trigger presses and releases its button at different depths, so that a shaky finger does not chatter.
	triggerPress, triggerRelease = 0.5, 0.4
)

// Pad is one gamepad slot.
type Pad struct {
	connected     bool
	buttons       [PadRightTrigger + 1]button
	raw, axes     [platform.PadAxes]float32
	deadZone      float32
	deadZoneIsSet bool
}

// Connected reports whether a pad is plugged into the slot. Unplugging one releases its buttons.
func (p *Pad) Connected() bool { return p.connected }

// Button is the phase of a button.
func (p *Pad) Button(b PadButton) Phase { return p.buttons[b].phase }

// Axis is the position of an axis, past its dead zone.
func (p *Pad) Axis(a PadAxis) float32 { return p.axes[a] }

// Stick is the position of a stick, past its dead zone. Its length is at most 1.
func (p *Pad) Stick(s Stick) vmath.Vec2 { return vmath.V2(p.axes[s], p.axes[s+1]) }

// SetDeadZone sets how far the sticks must lean before they count, from the next frame on.
// The default is 0.24. It panics unless 0 <= radius < 1.
func (p *Pad) SetDeadZone(radius float32) {
	if !(radius >= 0 && radius < 1) {
		panic(fmt.Sprintf("input: a dead zone must be at least 0 and less than 1, not %v", radius))
	}
	p.deadZone, p.deadZoneIsSet = radius, true
}

func (p *Pad) unplug() {
	p.connected = false
	clear(p.raw[:])
	releaseAll(p.buttons[:])
}

func (p *Pad) pullTrigger(a PadAxis, depth float32) {
	if a >= LeftTrigger {
		b := &p.buttons[PadLeftTrigger+PadButton(a-LeftTrigger)]
		b.set(depth >= triggerPress || b.pressed && depth > triggerRelease)
	}
}

func (p *Pad) advance(focused bool) {
	advanceAll(p.buttons[:])
	clear(p.axes[:])
	if !focused {
		return
	}
	deadZone := float32(defaultDeadZone)
	if p.deadZoneIsSet {
		deadZone = p.deadZone
	}
	// The zone is round, so that it keeps a stick's direction instead of snapping it to an axis.
	for _, s := range [...]Stick{LeftStick, RightStick} {
		v := vmath.V2(p.raw[s], p.raw[s+1])
		if lean := v.Len(); lean > deadZone {
			v = v.Scale(beyond(deadZone, lean) / lean)
			p.axes[s], p.axes[s+1] = v.X, v.Y
		}
	}
	for a := LeftTrigger; a <= RightTrigger; a++ {
		p.axes[a] = beyond(triggerDeadZone, p.raw[a])
	}
}

// beyond stretches the travel outside a dead zone over 0 to 1, so that there is no step at its edge.
func beyond(deadZone, travel float32) float32 {
	return vmath.Clamp((travel-deadZone)/(1-deadZone), 0, 1)
}

func padSlot(slot int) uint8 {
	if slot < 0 || slot >= MaxPads {
		panic(fmt.Sprintf("input: a pad's slot must be from 0 to %d, not %d", MaxPads-1, slot))
	}
	return uint8(slot)
}
