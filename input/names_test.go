package input_test

import (
	"fmt"
	"testing"

	"github.com/madang-engine/madang/input"
)

func namesUpTo[T ~uint8](last T) string {
	var all []T
	for value := range last + 2 {
		all = append(all, value)
	}
	return fmt.Sprint(all)
}

func TestButtonsAndAxesHaveNames(t *testing.T) {
	equal(t, "mouse buttons", namesUpTo(input.MouseForward), "[MouseLeft MouseMiddle MouseRight MouseBack MouseForward MouseButton(5)]")
	equal(t, "mouse axes", namesUpTo(input.WheelY), "[MouseX MouseY WheelX WheelY MouseAxis(4)]")
	equal(t, "pad buttons", namesUpTo(input.PadRightTrigger), "[PadA PadB PadX PadY PadBack PadGuide PadStart PadLeftStick PadRightStick "+
		"PadLeftBumper PadRightBumper PadUp PadDown PadLeft PadRight PadLeftTrigger PadRightTrigger PadButton(17)]")
	equal(t, "pad axes", namesUpTo(input.RightTrigger), "[LeftX LeftY RightX RightY LeftTrigger RightTrigger PadAxis(6)]")
	equal(t, "sticks", namesUpTo(input.RightStick), "[LeftStick Stick(1) RightStick Stick(3)]")
}
