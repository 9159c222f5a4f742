package input

// Phase is where a key, button or action stands in this frame.
type Phase uint8

// A button goes from None to Down, through Press for as long as it is held, to Up and back to None.
const (
	None  Phase = iota // not held
	Down               // the first frame of a press
	Press              // held since an earlier frame
	Up                 // the frame of the release
)

// Held reports whether the phase is Down or Press.
func (p Phase) Held() bool { return p == Down || p == Press }

// String is the name of the phase's constant.
func (p Phase) String() string { return [...]string{"None", "Down", "Press", "Up"}[p] }

func (p Phase) wasHeld() bool { return p == Press || p == Up }

func phaseOf(wasHeld, held bool) Phase {
	switch {
	case wasHeld && held:
		return Press
	case held:
		return Down
	case wasHeld:
		return Up
	}
	return None
}

// button shows a device's presses and releases one a frame, so that none is too short to be seen.
type button struct {
	phase   Phase
	pressed bool  // as the device last said
	unseen  uint8 // changes that no frame has shown yet
}

func (b *button) set(pressed bool) {
	if pressed == b.pressed {
		return
	}
	b.pressed = pressed
	b.unseen++
	// Taps that come faster than frames merge, or the game would lag behind the hand.
	if b.unseen > 3 {
		b.unseen -= 2
	}
}

func (b *button) advance() {
	held := b.phase.Held()
	if b.unseen > 0 {
		b.unseen--
		held = !held
	}
	b.phase = phaseOf(b.phase.Held(), held)
}

func releaseAll(buttons []button) {
	for i := range buttons {
		buttons[i].set(false)
	}
}

func advanceAll(buttons []button) {
	for i := range buttons {
		buttons[i].advance()
	}
}
