package madang

import (
	"fmt"

	"github.com/madang-engine/madang/internal/anim"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// ModelAnimator is the render component that plays a model's clips. Each object has its own clip,
// time, speed and cross-fade, and the GPU works out its pose: until the next call here, playing costs
// the CPU nothing. With [Model.SetGraph] it has blends, layers and states too.
//
// Where a method takes a clip's name, a blend's will do. Methods panic on a name or index that the model lacks.
type ModelAnimator struct{ ModelRenderer }

// Playback says how to start a clip. The zero value loops it from now on, with no fade.
type Playback struct {
	Once bool    // stop on the last key
	Fade float32 // seconds over which it takes over from the pose that shows now
}

// Animate gives o a ModelAnimator, in the default pose or the first states of the model's graph.
// It panics if o has a render component already.
func (o GameObject) Animate(m *Model) ModelAnimator {
	if o.show(render.Animator, m, m.materialList()); o.scene.anim.Rig(o.slot) != nil {
		o.scene.anim.Begin(o.slot)
	}
	return ModelAnimator{ModelRenderer{Renderer{o}}}
}

func (a ModelAnimator) base() AnimationLayer { return AnimationLayer{animator: a} }

// Play loops a clip from its start.
func (a ModelAnimator) Play(clip string) { a.base().Play(clip, 0) }

// PlayOnce plays a clip from its start and holds its last key.
func (a ModelAnimator) PlayOnce(clip string) { a.base().PlayAndHold(clip, 0) }

// CrossFade loops a clip from its start, and blends into it over some seconds. Another may begin
// before it ends, with no jump.
func (a ModelAnimator) CrossFade(clip string, seconds float32) { a.base().Play(clip, seconds) }

// CrossFadeOnce is CrossFade into a clip that plays once.
func (a ModelAnimator) CrossFadeOnce(clip string, seconds float32) {
	a.base().PlayAndHold(clip, seconds)
}

// Start plays the clip at an index, or with model.None returns to the default pose. It keeps the
// speed and ends a pause. At a negative speed a clip that plays once starts from its end.
func (a ModelAnimator) Start(clip int, how Playback) {
	if data := a.data(); clip < model.None || clip >= len(data.Clips) {
		panic(fmt.Sprintf("madang: model %q has %d clips, and so none at index %d", data.Name, len(data.Clips), clip))
	}
	a.base().start(anim.Start{Motion: clip, Once: how.Once, Fade: how.Fade})
}

// Clip returns the index of the clip that was started last, or model.None. For a blend it is the clip with the largest share.
func (a ModelAnimator) Clip() int { return a.base().Clip() }

// Playing reports whether the clip that was started last has this name and has not finished.
func (a ModelAnimator) Playing(clip string) bool { return a.base().Playing(clip) }

// Duration returns the length of the clip in seconds, or that of a blend's lap as it is mixed now.
func (a ModelAnimator) Duration() float32 { return a.base().Duration() }

// Time returns the seconds into the clip.
func (a ModelAnimator) Time() float32 { return a.base().Time() }

// Seek jumps to a time in the clip. It wraps around in a loop, and is clamped otherwise.
// It panics if the time is not finite.
func (a ModelAnimator) Seek(seconds float32) { a.base().Seek(seconds) }

// Loops reports whether the clip loops.
func (a ModelAnimator) Loops() bool { return a.base().playback().Loops }

// Finished reports whether a clip that plays once has reached its end.
func (a ModelAnimator) Finished() bool { return a.base().Finished() }

// Fading reports whether a cross-fade is under way.
func (a ModelAnimator) Fading() bool { return a.base().Fading() }

// Speed returns the speed, which is 1 at first.
func (a ModelAnimator) Speed() float32 { return a.base().playback().Speed }

// SetSpeed sets how fast this and later clips play, on every layer; a negative speed plays backwards.
// Fades keep their length. It panics if the speed is not finite.
func (a ModelAnimator) SetSpeed(speed float32) {
	checkFinite(speed, "speed")
	state, slot := a.change()
	state.SetSpeed(slot, speed)
}

// Paused reports whether the animator is paused.
func (a ModelAnimator) Paused() bool { return a.base().playback().Paused }

// SetPaused holds the clips and any cross-fades where they are, or lets them go on.
func (a ModelAnimator) SetPaused(paused bool) {
	state, slot := a.change()
	state.SetPaused(slot, paused)
}

func checkFinite(x float32, what string) {
	if !vmath.Finite(x) {
		panic(fmt.Sprintf("madang: an animator's %s must be finite, not %v", what, x))
	}
}

// change comes before anything that may move the bones, and with them what is attached.
func (a ModelAnimator) change() (*anim.State, uint32) {
	s, slot := a.open()
	if s.renderer.Form(slot) != render.Animator || s.anim.Rig(slot) == nil {
		panic(fmt.Sprintf("madang: %q has no ModelAnimator with a model", a.object.Name()))
	}
	s.checkNotDrawing()
	a.object.changeOwn()
	s.world.InvalidateChildren(slot)
	return s.anim, slot
}

func (a ModelAnimator) rig() *anim.Rig {
	s, slot := a.open()
	rig := s.anim.Rig(slot)
	if rig == nil {
		panic(fmt.Sprintf("madang: %q has no model", a.object.Name()))
	}
	return rig
}

// found takes the result of looking a name up in the model.
func (a ModelAnimator) found(index int, err error) int {
	if err != nil {
		panic(fmt.Sprintf("madang: model %q %v", a.data().Name, err))
	}
	return index
}

func (m *Model) clipNamed(name string) int {
	data := m.Data()
	clip := data.Clip(name)
	if clip == model.None {
		panic(fmt.Sprintf("madang: model %q has no clip %q; it has %q", data.Name, name, m.Clips()))
	}
	return clip
}
