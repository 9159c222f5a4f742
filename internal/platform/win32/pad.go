//go:build windows

package win32

import (
	"time"
	"unsafe"

	"github.com/madang-engine/madang/internal/platform"
)

const (
	xinputSlots = 4
	// Asking about an empty slot can take a millisecond, so between changes of device only one is asked, this often.
	probePeriod = 500 * time.Millisecond
)

// padState is XINPUT_STATE.
type padState struct {
	_        uint32
	buttons  uint16
	triggers [2]uint8
	sticks   [4]int16
}

// buttonMasks are the XINPUT_GAMEPAD bits. XInput keeps the Guide button for the system.
var buttonMasks = [platform.PadButtons]uint16{
	platform.PadUp: 0x1, platform.PadDown: 0x2, platform.PadLeft: 0x4, platform.PadRight: 0x8,
	platform.PadStart: 0x10, platform.PadBack: 0x20, platform.PadLeftStick: 0x40, platform.PadRightStick: 0x80,
	platform.PadLeftBumper: 0x100, platform.PadRightBumper: 0x200,
	platform.PadA: 0x1000, platform.PadB: 0x2000, platform.PadX: 0x4000, platform.PadY: 0x8000,
}

func (s *padState) axis(code uint8) float32 {
	if code >= platform.AxisLeftTrigger {
		return float32(s.triggers[code-platform.AxisLeftTrigger]) / 255
	}
	return platform.AxisValue(s.sticks[code])
}

// pads turns XInput's states into events.
type pads struct {
	// read reports whether a slot has a pad, and if so writes its state.
	read      func(slot uint8, state *padState) bool
	connected [xinputSlots]bool
	last      [xinputSlots]padState
	current   padState
	rescan    bool // ask every slot in the next poll
	probed    uint8
	probedAt  time.Time
}

func newPads() pads {
	present := xinputGetState.Find() == nil // Windows Server has no XInput
	return pads{rescan: true, read: func(slot uint8, state *padState) bool {
		return present && uint32(xinputGetState.quick(uintptr(slot), uintptr(unsafe.Pointer(state)))) == 0
	}}
}

func (p *pads) poll(events []platform.Event) []platform.Event {
	probe := time.Since(p.probedAt) >= probePeriod
	if probe {
		p.probed, p.probedAt = (p.probed+1)%xinputSlots, time.Now()
	}
	for slot := range uint8(xinputSlots) {
		if p.connected[slot] || p.rescan || probe && slot == p.probed {
			events = p.pollSlot(events, slot)
		}
	}
	p.rescan = false
	return events
}

func (p *pads) pollSlot(events []platform.Event, slot uint8) []platform.Event {
	was, last := p.connected[slot], &p.last[slot]
	p.connected[slot] = p.read(slot, &p.current)
	switch {
	case !p.connected[slot] && was:
		*last = padState{}
		return append(events, platform.Event{Kind: platform.PadRemoved, Pad: slot})
	case !p.connected[slot]:
		return events
	case !was:
		events = append(events, platform.Event{Kind: platform.PadAdded, Pad: slot})
	}
	for code, mask := range buttonMasks {
		if (p.current.buttons^last.buttons)&mask != 0 {
			events = append(events, platform.Event{Kind: platform.PadButton, Pad: slot, Code: uint8(code), On: p.current.buttons&mask != 0})
		}
	}
	for code := range uint8(platform.PadAxes) {
		if value := p.current.axis(code); value != last.axis(code) {
			events = append(events, platform.Event{Kind: platform.PadAxis, Pad: slot, Code: code, X: value})
		}
	}
	*last = p.current
	return events
}
