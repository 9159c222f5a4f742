package main

import (
	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/ik"
	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/motion"
	"github.com/madang-engine/madang/terrain"
	"github.com/madang-engine/madang/ui"
	"github.com/madang-engine/madang/vmath"
)

const gravity, jumpSpeed, cameraDistance, sight = 20, 7, 5, 4

// moves blends his gait by his speed, and lets him swing his sword whatever his legs are doing.
var moves = motion.Graph{
	Parameters: figure.Gait().Parameters,
	Blends:     figure.Gait().Blends,
	Layers:     []motion.Layer{{Name: "arms", Bones: map[string]float32{"Spine": 1}}},
	States: []motion.State{
		{Name: "moving", Clip: "Gait"},
		{Name: "ready", Layer: "arms"},
		{Name: "swinging", Layer: "arms", Clip: "Attack", Once: true},
	},
	Transitions: []motion.Transition{
		{From: "ready", To: "swinging", Trigger: "swing", Fade: 0.1},
		{From: "swinging", To: "ready", AtEnd: true, Fade: 0.2},
	},
}

// hero walks by Move, which also pushes the bodies that he runs into and weighs down those that he stands on.
type hero struct {
	land     *terrain.Terrain
	animator madang.ModelAnimator
	feet     *ik.Feet
	look     *ik.Look
	toys     []madang.GameObject // what catches his eye
	speed    float32             // over the ground
	rise     float32             // metres a second
	view     float32             // the camera's heading
}

func addHero(s *madang.Scene, land *terrain.Terrain) error {
	dancer, err := s.NewModel(figure.New(figure.Style{}))
	if err == nil {
		err = dancer.SetGraph(moves)
	}
	if err != nil {
		return err
	}
	s.Canvas().ReferenceHeight = 540
	in := s.Input()
	in.BindAxis2D("run", input.WASD(), input.LeftStick)
	in.BindAxis2D("look", input.Arrows(), input.RightStick)
	in.Bind("jump", input.Space, input.PadA)
	in.Bind("swing", input.E, input.PadB)
	in.Bind("dig", input.F, input.PadX)

	o := s.New("hero")
	o.SetPosition(vmath.V3(0, 0, -2))
	o.SetCollider(madang.Collider{Shape: madang.CapsuleShape, Center: vmath.V3(0, 0.9, 0), Radius: 0.35, Height: 1.8})
	o.Add(&hero{land: land, animator: o.Animate(dancer), feet: ik.Add(o, &ik.Feet{}), look: ik.Add(o, &ik.Look{}), toys: s.FindTagged(nil, "toy")})
	return nil
}

func (h *hero) Tick(o madang.GameObject) {
	s := o.Scene()
	in, seconds := s.Input(), s.Time().Delta
	h.view += 2.5 * in.Axis2D("look").X * seconds
	stick := in.Axis2D("run")
	velocity := vmath.AxisAngle(vmath.Up, h.view).Rotate(vmath.V3(stick.X, 0, stick.Y)).Scale(figure.RunSpeed)
	if velocity.Len() > 0 {
		o.SetRotation(o.Rotation().Slerp(vmath.LookRotation(velocity, vmath.Up), min(12*seconds, 1)))
	}
	h.speed = vmath.Lerp(h.speed, velocity.Len(), min(10*seconds, 1))
	h.animator.Set("speed", h.speed)
	if in.Action("swing") == input.Down {
		h.animator.Trigger("swing")
	}
	h.look.Target = h.nearestToy(o)

	h.rise -= gravity * seconds
	velocity.Y = h.rise
	moved := o.Move(velocity.Scale(seconds), madang.Footing{StepHeight: 0.3})
	h.feet.Airborne = !moved.Grounded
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
	s.Canvas().Text(s.Canvas().Screen().Inset(12), ui.TextStyle{Outline: 1}, "WASD: run    Arrows: look    Space: jump    E: swing    F: dig")
}

// nearestToy returns the zero object if there is none in sight.
func (h *hero) nearestToy(o madang.GameObject) (nearest madang.GameObject) {
	least := float32(sight)
	for _, toy := range h.toys {
		if to := toy.Position().Sub(o.Position()); to.Len() < least && to.Dot(o.Forward()) > 0 {
			nearest, least = toy, to.Len()
		}
	}
	return nearest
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
