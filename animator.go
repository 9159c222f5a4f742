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
// the CPU nothing.
//
// Methods that take a clip's name or index panic if the model has no such clip.
type ModelAnimator struct{ ModelRenderer }

// clipSlack is the part of a clip or a fade by which a sum of frame times may fall short of its end.
const clipSlack = 1e-6

// Playback says how to start a clip. The zero value loops it from now on, with no fade.
type Playback struct {
	Once bool    // stop on the last key
	Fade float32 // seconds over which it takes over from the pose that shows now
}

// Animate gives o a ModelAnimator, in the default pose. It panics if o has a render component already.
func (o GameObject) Animate(m *Model) ModelAnimator {
	o.show(render.Animator, m, m.materialList())
	return ModelAnimator{ModelRenderer{Renderer{o}}}
}

// Play loops a clip from its start.
func (a ModelAnimator) Play(clip string) { a.Start(a.clipNamed(clip), Playback{}) }

// PlayOnce plays a clip from its start and holds its last key.
func (a ModelAnimator) PlayOnce(clip string) { a.Start(a.clipNamed(clip), Playback{Once: true}) }

// CrossFade loops a clip from its start, and blends into it over some seconds. Another may begin
// before it ends, with no jump.
func (a ModelAnimator) CrossFade(clip string, seconds float32) {
	a.Start(a.clipNamed(clip), Playback{Fade: seconds})
}

// CrossFadeOnce is CrossFade into a clip that plays once.
func (a ModelAnimator) CrossFadeOnce(clip string, seconds float32) {
	a.Start(a.clipNamed(clip), Playback{Once: true, Fade: seconds})
}

// Start plays the clip at an index, or with model.None returns to the default pose. It keeps the
// speed and ends a pause. At a negative speed a clip that plays once starts from its end.
func (a ModelAnimator) Start(clip int, how Playback) {
	if data := a.data(); clip < model.None || clip >= len(data.Clips) {
		panic(fmt.Sprintf("madang: model %q has %d clips, and so none at index %d", data.Name, len(data.Clips), clip))
	}
	state, slot := a.change()
	state.Play(slot, clip, !how.Once, how.Fade)
	a.object.restartClip()
}

// Clip returns the index of the clip that was started last, or model.None.
func (a ModelAnimator) Clip() int { return a.playback().Clip }

// Playing reports whether the clip that was started last has this name and has not finished.
func (a ModelAnimator) Playing(clip string) bool {
	return a.Clip() == a.clipNamed(clip) && !a.Finished()
}

// Duration returns the length of the clip in seconds.
func (a ModelAnimator) Duration() float32 {
	if clip := a.Clip(); clip != model.None {
		return a.data().Clips[clip].Duration
	}
	return 0
}

// Time returns the seconds into the clip.
func (a ModelAnimator) Time() float32 { return float32(a.playback().Phase * float64(a.Duration())) }

// Seek jumps to a time in the clip. It wraps around in a loop, and is clamped otherwise.
// It panics if the time is not finite.
func (a ModelAnimator) Seek(seconds float32) {
	checkFinite(seconds, "time")
	if duration := a.Duration(); duration > 0 {
		state, slot := a.change()
		state.Seek(slot, float64(seconds)/float64(duration))
		a.object.restartClip()
	}
}

// Loops reports whether the clip loops.
func (a ModelAnimator) Loops() bool { return a.playback().Loops }

// Finished reports whether a clip that plays once has reached its end.
func (a ModelAnimator) Finished() bool {
	p := a.playback()
	return !p.Loops && (a.Duration() == 0 || p.Speed >= 0 && p.Phase >= 1-clipSlack || p.Speed < 0 && p.Phase <= clipSlack)
}

// Fading reports whether a cross-fade is under way.
func (a ModelAnimator) Fading() bool { return a.playback().Weight < 1-clipSlack }

// Speed returns the speed, which is 1 at first.
func (a ModelAnimator) Speed() float32 { return a.playback().Speed }

// SetSpeed sets how fast this and later clips play; a negative speed plays backwards. Fades keep their length.
// It panics if the speed is not finite.
func (a ModelAnimator) SetSpeed(speed float32) {
	checkFinite(speed, "speed")
	state, slot := a.change()
	state.SetSpeed(slot, speed)
}

// Paused reports whether the animator is paused.
func (a ModelAnimator) Paused() bool { return a.playback().Paused }

// SetPaused holds the clip and any cross-fade where they are, or lets them go on.
func (a ModelAnimator) SetPaused(paused bool) {
	state, slot := a.change()
	state.SetPaused(slot, paused)
}

func checkFinite(x float32, what string) {
	if !vmath.Finite(x) {
		panic(fmt.Sprintf("madang: an animator's %s must be finite, not %v", what, x))
	}
}

func (a ModelAnimator) playback() anim.Playback {
	s, slot := a.open()
	return s.anim.Playback(slot)
}

// change comes before anything that may move the bones, and with them what is attached.
func (a ModelAnimator) change() (*anim.State, uint32) {
	s, slot := a.open()
	if look := s.renderer.Look(slot); look.Form != render.Animator || look.Model == 0 {
		panic(fmt.Sprintf("madang: %q has no ModelAnimator with a model", a.object.Name()))
	}
	s.checkNotDrawing()
	a.object.changeOwn()
	s.world.InvalidateChildren(slot)
	return s.anim, slot
}

func (a ModelAnimator) clipNamed(name string) int {
	a.data()
	return a.Model().clipNamed(name)
}

func (m *Model) clipNamed(name string) int {
	data := m.Data()
	clip := data.Clip(name)
	if clip == model.None {
		panic(fmt.Sprintf("madang: model %q has no clip %q; it has %q", data.Name, name, m.Clips()))
	}
	return clip
}
