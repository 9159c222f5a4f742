package main

import (
	"math"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/vmath"
)

const cameraDistance = 9

// orbit is where the camera is around the hero.
type orbit struct {
	Yaw, Pitch float32

	distance float32 `json:"-"`
}

// steer turns the camera by the controls.
func (c *orbit) steer(s *madang.Scene) {
	in, rate := s.Input(), 2.6*s.Time().UnscaledDelta
	c.Yaw = float32(math.Mod(float64(c.Yaw+rate*in.Axis("turn")+in.Axis("look across")), turn))
	c.Pitch = vmath.Clamp(c.Pitch+rate*in.Axis("tilt")+in.Axis("look down"), 0.05, 1.2)
}

// follow puts the main camera behind a point. It jumps in front of scenery, and eases out again.
func (c *orbit) follow(s *madang.Scene, feet vmath.Vec3, shake float32) {
	clock := s.Time()
	target := v3(feet.X, 2.2+feet.Y/2, feet.Z)
	back := vmath.Ray{Origin: target, Direction: vmath.Euler(v3(c.Pitch, c.Yaw, 0)).Rotate(vmath.Forward.Neg())}
	c.distance = vmath.Lerp(c.distance, cameraDistance, ease(4, clock.UnscaledDelta))
	if hit, blocked := s.SphereCast(back, 0.3, c.distance, sceneryLayer.Mask()); blocked {
		c.distance = hit.Distance
	}
	// With his back to a wall, it looks down from above rather than through his head.
	eye := back.At(c.distance).Add(v3(0, 0.4*(cameraDistance-c.distance), 0))
	t := float32(clock.Total)
	jolt := v3(vmath.Sin(61*t), vmath.Sin(83*t), vmath.Sin(47*t)).Scale(shake)
	s.Camera().LookAt(eye.Add(jolt), target.Add(jolt))
}

// addLamp has the camera carry a light, which picks the hero out of the crowd from whichever side he is seen.
func addLamp(s *madang.Scene, at vmath.Vec3, intensity float32) {
	lamp := s.Camera().Object().NewChild("Lamp")
	lamp.SetPosition(at)
	light := lamp.AddLight(madang.PointLight)
	light.Color, light.Intensity, light.Range = vmath.Hex(0xffeedd), intensity, 9
}
