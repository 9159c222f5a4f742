package platform

// Event is one thing that happened to a window or its devices. Its Kind says which fields are set.
type Event struct {
	Kind Kind
	// On is true for a press, and for focus gained.
	On bool
	// Code is a key's USB HID usage, or one of the Mouse, Pad or Axis constants.
	Code uint8
	// Pad is a gamepad's slot, below MaxPads. A pad keeps its slot until it is unplugged.
	Pad           uint8
	Rune          rune
	X, Y          float32
	Width, Height int
	Composition   string
	Caret         int
}

// Kind is the sort of an Event.
type Kind uint8

// The kinds of event, each with the fields it sets.
const (
	CloseRequest Kind = iota + 1 // the user asked to close the window
	Resize                       // Width, Height: as Window.Size
	Resumed                      // Poll was held up, as by a drag of the window: discard the time that passed
	Focus                        // On
	Key                          // Code, On; auto-repeat presses again without releasing
	Text                         // Rune: a printable character
	Compose                      // Composition: an input method's unfinished text, empty when it ends; Caret: a byte of it
	MouseMove                    // X, Y: pixels from the top left; sent while the cursor is free
	MouseDelta                   // X, Y: raw motion, right and down; sent while the cursor is captured
	MouseButton                  // Code, On
	MouseWheel                   // X, Y: notches, right and away from the user
	PadAdded                     // Pad
	PadRemoved                   // Pad
	PadButton                    // Pad, Code, On
	PadAxis                      // Pad, Code, X: -1 to 1, right and up; 0 to 1 for a trigger
)

// MaxPads is how many gamepads can be in use at once.
const MaxPads = 8

// Mouse buttons.
const (
	MouseLeft = iota
	MouseMiddle
	MouseRight
	MouseBack
	MouseForward
	MouseButtons // how many there are
)

// Gamepad buttons, named after their places on an Xbox pad and numbered as SDL does.
const (
	PadA = iota
	PadB
	PadX
	PadY
	PadBack
	PadGuide
	PadStart
	PadLeftStick
	PadRightStick
	PadLeftBumper
	PadRightBumper
	PadUp
	PadDown
	PadLeft
	PadRight
	PadButtons // how many there are
)

// Gamepad axes, numbered as SDL does.
const (
	AxisLeftX = iota
	AxisLeftY
	AxisRightX
	AxisRightY
	AxisLeftTrigger
	AxisRightTrigger
	PadAxes // how many there are
)

// AxisValue turns a gamepad's 16-bit reading into -1 to 1.
func AxisValue(raw int16) float32 { return max(float32(raw)/32767, -1) }
