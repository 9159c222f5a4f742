package main

import "github.com/madang-engine/madang"

// quality is how much the game asks of the machine.
type quality struct {
	shadows, antiAliasing bool
	tolerance             float32 // of the camera
	lines                 int     // the most rows of pixels in which the yard is drawn; 0 for the window's
	atOnce                int     // the most foes in the yard; the rest of a wave waits
}

var qualities = map[string]quality{
	"high":   {shadows: true, antiAliasing: true, tolerance: 0.5, atOnce: 2500},
	"medium": {antiAliasing: true, tolerance: 1.5, atOnce: 1500},
	"low":    {tolerance: 2, lines: 360, atOnce: 500},
}

// setQuality applies the quality of a name to a scene, and returns it.
func setQuality(s *madang.Scene, name string) quality {
	if name == "auto" {
		if name = "high"; s.Device().Info().Software {
			name = "low"
		}
	}
	q := qualities[name]
	s.Camera().Tolerance = q.tolerance
	s.Environment().Shadows, s.Environment().AntiAliasing = q.shadows, q.antiAliasing
	s.Camera().Magnify(q.lines)
	return q
}
