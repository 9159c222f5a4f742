package main

import (
	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/audio"
	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/vmath"
)

const (
	runSpeed = 5  // metres a second
	gravity  = 20 // metres a second, in each second
)

// hero is a component. The engine finds its methods by their names, and calls them.
type hero struct {
	animator madang.ModelAnimator
	chime    *audio.Sound
	left     int     // persimmons to gather
	fall     float32 // metres a second
}

func addHero(s *madang.Scene, fruit int) (*hero, error) {
	dancer, err := s.NewModel(figure.New(figure.Style{})) // or s.LoadModel("assets/hero.glb")
	if err != nil {
		return nil, err
	}
	chime, err := s.LoadSound("assets/chime.wav")
	if err != nil {
		return nil, err
	}
	o := s.New("hero")
	o.SetCollider(madang.Collider{Shape: madang.CapsuleShape, Center: vmath.V3(0, 0.9, 0), Radius: 0.4, Height: 1.8})
	o.LookAt(vmath.V3(0, 0, -1))
	h := &hero{animator: o.Animate(dancer), chime: chime, left: fruit}
	h.animator.Play("Idle")
	o.Add(h)
	return h, nil
}

// Tick runs in every frame.
func (h *hero) Tick(o madang.GameObject) {
	s := o.Scene()
	stick, seconds := s.Input().Axis2D("run"), s.Time().Delta
	clip, velocity := "Idle", vmath.Vec3{}
	if h.left == 0 {
		clip = "Dance"
	} else if way := vmath.V3(stick.X, 0, stick.Y); way.Len() > 0 {
		clip, velocity = "Run", way.Scale(runSpeed)
		o.SetRotation(o.Rotation().Slerp(vmath.LookRotation(way, vmath.Up), min(12*seconds, 1)))
	}
	h.fall += gravity * seconds
	velocity.Y = -h.fall
	if o.Move(velocity.Scale(seconds), madang.Footing{StepHeight: 0.3}).Grounded {
		h.fall = 0
	}
	if !h.animator.Playing(clip) {
		h.animator.CrossFade(clip, 0.2)
	}
}

// OnTriggerEnter runs when the hero touches a trigger.
func (h *hero) OnTriggerEnter(o, other madang.GameObject) {
	if other.Name() == "persimmon" {
		other.Destroy()
		o.Scene().Audio().Play(h.chime, audio.Options{})
		h.left--
	}
}

// FinalTick runs after every Tick, so the camera follows where the hero has got to.
func (h *hero) FinalTick(o madang.GameObject) {
	o.Scene().Camera().LookAt(o.Position().Add(vmath.V3(0, 7, -6)), o.Position())
}
