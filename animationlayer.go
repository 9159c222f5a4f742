package madang

import (
	"fmt"

	"github.com/madang-engine/madang/internal/anim"
	"github.com/madang-engine/madang/model"
)

// AnimationLayer is one layer of one object. It plays a clip or a blend of its own over the layers
// below, and at first nothing. It is a handle, and lasts until the model is given another graph.
//
// Each fade is in seconds, and may be 0. Starting something takes the layer out of its state, and ends a pause.
type AnimationLayer struct {
	animator ModelAnimator
	number   int
}

// Layer returns one of the layers of the model's graph.
func (a ModelAnimator) Layer(name string) AnimationLayer {
	return AnimationLayer{a, a.found(a.rig().Graph().Layer(name))}
}

// Play loops a clip from its start.
func (l AnimationLayer) Play(clip string, fade float32) {
	l.start(anim.Start{Motion: l.motion(clip), Fade: fade})
}

// PlayOnce plays a clip from its start, and at its end fades it out as it faded in.
func (l AnimationLayer) PlayOnce(clip string, fade float32) {
	l.start(anim.Start{Motion: l.motion(clip), Fade: fade, Once: true, Returns: l.number > 0})
}

// PlayAndHold plays a clip from its start and holds its last key.
func (l AnimationLayer) PlayAndHold(clip string, fade float32) {
	l.start(anim.Start{Motion: l.motion(clip), Fade: fade, Once: true})
}

// Stop fades out what the layer plays.
func (l AnimationLayer) Stop(fade float32) { l.start(anim.Start{Motion: model.None, Fade: fade}) }

func (l AnimationLayer) motion(name string) int {
	return l.animator.found(l.animator.rig().Motion(name))
}

func (l AnimationLayer) start(how anim.Start) {
	state, slot := l.change()
	state.Play(slot, l.number, how)
	l.animator.object.restartClips(1 << l.number)
}

// Weight returns how much the layer counts, which is 1 at first.
func (l AnimationLayer) Weight() float32 {
	s, slot := l.animator.open()
	return s.anim.Weight(slot, l.number)
}

// SetWeight sets that, within 0 to 1. It panics if the weight is not finite, or for the base.
func (l AnimationLayer) SetWeight(weight float32) {
	if checkFinite(weight, "weight"); l.number == 0 {
		panic("madang: the base layer has no weight to set")
	}
	state, slot := l.change()
	state.SetWeight(slot, l.number, min(max(weight, 0), 1))
}

// State returns the name of the state that the layer is in. It is empty if the layer is in none.
func (l AnimationLayer) State() string {
	s, slot := l.animator.open()
	return s.anim.StateName(slot, l.number)
}

// Clip is as [ModelAnimator.Clip].
func (l AnimationLayer) Clip() int { return l.playback().Clip }

// Playing is as [ModelAnimator.Playing].
func (l AnimationLayer) Playing(clip string) bool {
	return l.playback().Motion == l.motion(clip) && !l.Finished()
}

// Duration is as [ModelAnimator.Duration].
func (l AnimationLayer) Duration() float32 { return l.playback().Duration }

// Time is as [ModelAnimator.Time].
func (l AnimationLayer) Time() float32 {
	p := l.playback()
	return float32(p.Phase * float64(p.Duration))
}

// Seek is as [ModelAnimator.Seek].
func (l AnimationLayer) Seek(seconds float32) {
	checkFinite(seconds, "time")
	if duration := l.Duration(); duration > 0 {
		state, slot := l.change()
		state.Seek(slot, l.number, float64(seconds)/float64(duration))
		l.animator.object.restartClips(1 << l.number)
	}
}

// Finished reports whether a clip that plays once has reached its end, or a layer over the base plays nothing.
func (l AnimationLayer) Finished() bool {
	p := l.playback()
	return l.number > 0 && p.Clip == model.None ||
		!p.Loops && (p.Duration == 0 || p.Speed >= 0 && p.Phase >= 1-anim.Slack || p.Speed < 0 && p.Phase <= anim.Slack)
}

// Fading is as [ModelAnimator.Fading].
func (l AnimationLayer) Fading() bool { return l.playback().Weight < 1-anim.Slack }

func (l AnimationLayer) playback() anim.Playback {
	s, slot := l.animator.open()
	return s.anim.Playback(slot, l.number)
}

func (l AnimationLayer) change() (*anim.State, uint32) {
	state, slot := l.animator.change()
	if l.number > 0 && l.number >= state.Rig(slot).Graph().LayerCount() {
		panic(fmt.Sprintf("madang: the model of %q no longer has this layer", l.animator.object.Name()))
	}
	return state, slot
}
