package ragdoll

import (
	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/ik"
	"github.com/madang-engine/madang/vmath"
)

// Rise undoes Fall, and blends from the way that the object lies to its clips over some seconds.
// It does nothing to one that is not Down.
func Rise(o madang.GameObject, seconds float32) {
	if !Down(o) {
		return
	}
	if f, falling := madang.Get[*Falling](o); falling {
		f.Settle(o)
	}
	if r, shows := madang.Get[madang.ModelAnimator](o); shows && r.Model() != nil && seconds > 0 && vmath.Finite(seconds) {
		up := &rising{From: shownPose(r).Local, Seconds: seconds}
		o.Add(up)
		up.blend(o) // its own ticks begin in the next frame
	}
	o.Remove(ik.Held{})
	setAlive(o, true)
}

// rising is the component that blends a ragdoll back into its clips.
type rising struct {
	From    []vmath.Transform `json:"from"`
	Seconds float32           `json:"seconds"`
	Age     float32           `json:"age"`
}

func (r *rising) FinalTick(o madang.GameObject) {
	r.Age += o.Scene().Time().Delta
	if shown, shows := madang.Get[madang.ModelAnimator](o); !(r.Age < r.Seconds) || !shows || shown.Model() == nil || len(shown.Model().Data().Nodes) != len(r.From) {
		o.Remove(r)
		return
	}
	r.blend(o)
}

func (r *rising) blend(o madang.GameObject) {
	pose, risen := ik.Pose(o), vmath.Smoothstep(0, r.Seconds, r.Age)
	for i, from := range r.From {
		pose.Local[i] = from.Lerp(pose.Local[i], risen)
	}
	pose.Update()
}
