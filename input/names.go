package input

import "fmt"

// String is the name of the button's constant.
func (b MouseButton) String() string {
	return nameOf("MouseButton", uint8(b), []string{
		MouseLeft: "MouseLeft", MouseMiddle: "MouseMiddle", MouseRight: "MouseRight", MouseBack: "MouseBack", MouseForward: "MouseForward",
	})
}

// String is the name of the axis's constant.
func (a MouseAxis) String() string {
	return nameOf("MouseAxis", uint8(a), []string{MouseX: "MouseX", MouseY: "MouseY", WheelX: "WheelX", WheelY: "WheelY"})
}

// String is the name of the button's constant.
func (b PadButton) String() string {
	return nameOf("PadButton", uint8(b), []string{
		PadA: "PadA", PadB: "PadB", PadX: "PadX", PadY: "PadY", PadBack: "PadBack", PadGuide: "PadGuide", PadStart: "PadStart",
		PadLeftStick: "PadLeftStick", PadRightStick: "PadRightStick", PadLeftBumper: "PadLeftBumper", PadRightBumper: "PadRightBumper",
		PadUp: "PadUp", PadDown: "PadDown", PadLeft: "PadLeft", PadRight: "PadRight",
		PadLeftTrigger: "PadLeftTrigger", PadRightTrigger: "PadRightTrigger",
	})
}

// String is the name of the axis's constant.
func (a PadAxis) String() string {
	return nameOf("PadAxis", uint8(a), []string{
		LeftX: "LeftX", LeftY: "LeftY", RightX: "RightX", RightY: "RightY", LeftTrigger: "LeftTrigger", RightTrigger: "RightTrigger",
	})
}

// String is the name of the stick's constant.
func (k Stick) String() string {
	return nameOf("Stick", uint8(k), []string{LeftStick: "LeftStick", RightStick: "RightStick"})
}

func nameOf(kind string, value uint8, names []string) string {
	if int(value) < len(names) && names[value] != "" {
		return names[value]
	}
	return fmt.Sprintf("%s(%d)", kind, value)
}
