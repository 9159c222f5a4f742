package main

import "github.com/madang-engine/madang/input"

func bindControls(in *input.State) {
	in.BindAxis2D("move", input.WASD(), input.Arrows(), input.LeftStick)
	in.Bind("slash", input.MouseLeft, input.J, input.PadX, input.PadRightTrigger)
	in.Bind("thunder", input.MouseRight, input.K, input.PadY, input.PadLeftTrigger)
	in.Bind("dash", input.Space, input.PadA)
	in.Bind("pause", input.Escape, input.PadStart)
	in.Bind("back", input.PadB)

	// Keys and sticks give a rate, and the mouse an angle.
	in.BindAxis("turn", input.Pair{Negative: input.Q, Positive: input.E}, input.RightX)
	in.BindAxis("tilt", input.Scaled{Axis: input.RightY, By: -0.5})
	in.BindAxis("look across", input.Scaled{Axis: input.MouseX, By: 0.003})
	in.BindAxis("look down", input.Scaled{Axis: input.MouseY, By: 0.002})
}

// prompts name the controls on the screen.
type prompts struct{ all, thunder string }

func promptsFor(in *input.State) prompts {
	for slot := range input.MaxPads {
		if in.Pad(slot).Connected() {
			return prompts{"Left stick  move   ·   Right stick  look   ·   X  slash   ·   A  dash   ·   Y  thunder   ·   Start  pause", "Thunder!  Press Y"}
		}
	}
	return prompts{"WASD  move   ·   Mouse  look   ·   Click  slash   ·   Space  dash   ·   Right click  thunder   ·   Esc  pause", "Thunder!  Right click"}
}
