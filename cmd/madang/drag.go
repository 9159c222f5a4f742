package main

import (
	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/vmath"
)

// The cameras of demo and view turn alike.
const (
	radiansPerPixel = 0.004
	steepestPitch   = 1.5
)

// drag returns how many points the mouse has moved in this frame with one of some buttons held.
func drag(s *madang.Scene, buttons ...input.MouseButton) vmath.Vec2 {
	for _, button := range buttons {
		if s.Input().Mouse(button) == input.Press && !s.Canvas().MouseOver() {
			return s.Input().MouseDelta().Scale(1 / s.Window().Scale())
		}
	}
	return vmath.Vec2{}
}
