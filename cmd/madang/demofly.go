package main

import (
	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/vmath"
)

// flyCamera flies its object by keys and mouse or a gamepad, the faster the higher it is.
type flyCamera struct {
	angles   vmath.Vec3
	velocity vmath.Vec3
}

func (f *flyCamera) Start(o madang.GameObject) {
	f.angles = o.Euler()
	in := o.Scene().Input()
	in.BindAxis2D("fly", input.WASD(), input.LeftStick)
	in.BindAxis2D("look", input.Arrows(), input.RightStick)
	in.BindAxis("climb", input.Pair{Negative: input.Q, Positive: input.E}, input.Pair{Negative: input.PadLeftTrigger, Positive: input.PadRightTrigger})
	in.Bind("hurry", input.LeftShift, input.RightShift, input.PadA)
}

func (f *flyCamera) Tick(o madang.GameObject) {
	s := o.Scene()
	in, seconds := s.Input(), s.Time().Delta
	turn := in.Axis2D("look").Mul(vmath.V2(1.5, -1.5)).Scale(seconds).Add(drag(s, input.MouseLeft, input.MouseRight).Scale(radiansPerPixel))
	f.angles = vmath.V3(vmath.Clamp(f.angles.X+turn.Y, -steepestPitch, steepestPitch), f.angles.Y+turn.X, 0)
	o.SetEuler(f.angles)

	speed, fly := 5+o.Position().Y/2, in.Axis2D("fly")
	if in.Action("hurry").Held() {
		speed *= 5
	}
	wish := o.Forward().Scale(fly.Y).Add(o.Right().Scale(fly.X)).Add(vmath.Up.Scale(in.Axis("climb")))
	f.velocity = f.velocity.Lerp(wish.Scale(speed), min(8*seconds, 1))
	position := o.Position().Add(f.velocity.Scale(seconds))
	o.SetPosition(position.Max(flyingRoom.Min).Min(flyingRoom.Max))
}
