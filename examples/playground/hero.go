package main

import (
	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/terrain"
	"github.com/madang-engine/madang/ui"
	"github.com/madang-engine/madang/vmath"
)

const gravity, jumpSpeed, cameraDistance = 20, 7, 5

// hero walks by Move, which also pushes the bodies that he runs into and weighs down those that he stands on.
type hero struct {
	land     *terrain.Terrain
	animator madang.ModelAnimator
	rise     float32 // metres a second
	view     float32 // the camera's heading
}

func addHero(s *madang.Scene, land *terrain.Terrain) error {
	dancer, err := s.NewModel(figure.New(figure.Style{}))
	if err != nil {
		return err
	}
	s.Canvas().ReferenceHeight = 540
	in := s.Input()
	in.BindAxis2D("run", input.WASD(), input.LeftStick)
	in.BindAxis2D("look", input.Arrows(), input.RightStick)
	in.Bind("jump", input.Space, input.PadA)
	in.Bind("dig", input.F, input.PadX)

	o := s.New("hero")
	o.SetPosition(vmath.V3(0, 0, -2))
	o.SetCollider(madang.Collider{Shape: madang.CapsuleShape, Center: vmath.V3(0, 0.9, 0), Radius: 0.35, Height: 1.8})
	o.Add(&hero{land: land, animator: o.Animate(dancer)})
	return nil
}

func (h *hero) Tick(o madang.GameObject) {
	s := o.Scene()
	in, seconds := s.Input(), s.Time().Delta
	h.view += 2.5 * in.Axis2D("look").X * seconds
	clip, stick := "Idle", in.Axis2D("run")
	velocity := vmath.AxisAngle(vmath.Up, h.view).Rotate(vmath.V3(stick.X, 0, stick.Y)).Scale(figure.RunSpeed)
	if velocity.Len() > 0 {
		clip = "Run"
		o.SetRotation(o.Rotation().Slerp(vmath.LookRotation(velocity, vmath.Up), min(12*seconds, 1)))
	}
	if !h.animator.Playing(clip) {
		h.animator.CrossFade(clip, 0.2)
	}

	h.rise -= gravity * seconds
	velocity.Y = h.rise
	moved := o.Move(velocity.Scale(seconds), madang.Footing{StepHeight: 0.3})
	if moved.Grounded && in.Action("jump") == input.Down {
		h.rise = jumpSpeed
	} else if moved.Grounded || moved.Ceiling.Object.Alive() {
		h.rise = 0
	}
	if o.Position().Y < -200 { // he has run off the edge of the world
		o.SetPosition(vmath.V3(0, 5, -2))
		h.rise = 0
	}

	if in.Action("dig") == input.Down {
		spade := terrain.Brush{Center: o.Position().Add(o.Forward().Scale(2)), Radius: 2.5}
		s.Fail(h.land.Raise(spade, -0.5))
		s.Fail(h.land.Paint(spade, "dirt", 1))
	}
	s.Canvas().Text(s.Canvas().Screen().Inset(12), ui.TextStyle{Outline: 1}, "WASD: run    Arrows: look    Space: jump    F: dig")
}

// FinalTick puts the camera behind him, and in front of whatever would hide him.
func (h *hero) FinalTick(o madang.GameObject) {
	s, head := o.Scene(), o.Position().Add(vmath.V3(0, 1.5, 0))
	back, distance := vmath.Ray{Origin: head, Direction: vmath.Euler(vmath.V3(0.18, h.view, 0)).Rotate(vmath.Forward).Neg()}, float32(cameraDistance)
	if hit, found := s.SphereCast(back, 0.3, distance, madang.AllLayers); found {
		distance = max(hit.Distance, 0.5)
	}
	s.Camera().LookAt(back.At(distance), head)
}
