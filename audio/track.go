package audio

import (
	"cmp"
	"math"

	"github.com/madang-engine/madang/vmath"
)

// fractionBits of a cursor lie between two frames. Fixed point keeps a loop in tune for ever.
const fractionBits = 32

// track is a mixer's place for a voice. It is free while it has no sound.
type track struct {
	sound      *Sound
	generation uint64
	cursor     uint64

	volume, pitch  float32
	loop, paused   bool
	looped         bool
	placed         bool
	position       vmath.Vec3
	near, far      float32
	fade, fadeStep float32 // a level from 0 to 1, and its change in each block; falling once stopped

	begun bool
	gain  stereo // where the last block ended

	source
}

type stereo struct{ left, right float32 }

func newTrack(sound *Sound, o Options) track {
	if sound == nil {
		panic("audio: the sound to play is nil; check the error from loading it")
	}
	t := track{
		sound: sound, loop: o.Loop, fade: 1,
		volume: clampVolume(cmp.Or(o.Volume, 1)),
		pitch:  clampPitch(cmp.Or(o.Pitch, 1)),
		near:   clamp(cmp.Or(o.Near, 5), 1e-3, 1e9),
	}
	t.far = cmp.Or(o.Far, 20*t.near)
	if o.FadeIn > 0 {
		t.fade, t.fadeStep = 0, fadeStep(o.FadeIn)
	}
	return t
}

func fadeStep(seconds float32) float32 { return blockSeconds / clamp(seconds, blockSeconds, 3600) }

func (t *track) live() bool { return t.sound != nil && t.fadeStep >= 0 }

func (t *track) stop(seconds float32) {
	t.fadeStep = -fadeStep(seconds)
	if !t.begun || t.paused && t.gain == (stereo{}) {
		t.sound = nil // nothing is sounding, so nothing can click
	}
}

// rank is how much the track would be missed.
func (t *track) rank(l listener) float32 {
	loudness := t.volume
	switch {
	case t.placed:
		loudness *= attenuation(t.position.Distance(l.position), t.near, t.far)
	case t.loop && t.live():
		return math.MaxFloat32
	}
	if !t.live() {
		loudness *= t.fade
	}
	return loudness
}

// target is the gain that the next block should end on.
func (t *track) target(l listener, master float32) stereo {
	level := master * t.volume * t.fade * (1 - t.absence)
	switch {
	case t.paused:
		return stereo{}
	case t.placed:
		return l.hear(t.position, t.near, t.far, level)
	}
	return stereo{level, level}
}

// step is how far the cursor goes for each frame of the mix.
func (t *track) step() uint64 {
	return uint64(float64(t.pitch) * float64(t.sound.rate) / SampleRate * (1 << fractionBits))
}

// advance plays one block, adding it to out unless that is nil.
func (t *track) advance(out *block, l listener, master float32) {
	if !t.begun {
		t.begun, t.gain = true, t.target(l, master) // no ramp, which would blunt the attack
	}
	if t.paused && t.gain == (stereo{}) {
		if !t.live() {
			t.sound = nil
		}
		return
	}
	t.fade = clamp(t.fade+t.fadeStep, 0, 1)
	from, to := t.gain, t.target(l, master)
	t.gain = to

	step := t.step()
	if out != nil && (from != stereo{} || to != stereo{}) {
		t.render(out, step, from, to)
	}
	t.cursor += step * blockFrames
	end := uint64(t.sound.frames()) << fractionBits
	switch {
	case !t.live() && t.fade == 0, t.cursor >= end && !t.loop:
		t.sound = nil
	case t.cursor >= end:
		t.cursor, t.looped = t.cursor%end, true
	}
}
