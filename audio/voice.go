package audio

import "github.com/madang-engine/madang/vmath"

// Voice is one playing of a sound. Once that has ended, been stopped or been stolen, the methods do nothing,
// even if another sound has taken its place. So do the zero Voice's.
type Voice struct {
	mixer      *Mixer
	track      *track
	generation uint64
}

func (v Voice) with(use func(*track)) {
	if v.mixer == nil {
		return
	}
	v.mixer.mu.Lock()
	defer v.mixer.mu.Unlock()
	if v.track.catchUp(v.mixer.clock); v.track.generation == v.generation && v.track.live() {
		use(v.track)
	}
}

// Playing reports whether the voice has not ended. A paused voice still counts.
func (v Voice) Playing() (playing bool) {
	v.with(func(*track) { playing = true })
	return playing
}

// Heard reports whether the voice is playing and, if it is a source, is among the loudest.
func (v Voice) Heard() (heard bool) {
	v.with(func(t *track) { heard = !t.isSource || t.wanted })
	return heard
}

// Time is how many seconds into its sound the voice is, or zero once it has ended.
func (v Voice) Time() (seconds float32) {
	v.with(func(t *track) { seconds = float32(t.cursor>>fractionBits) / float32(t.sound.rate) })
	return seconds
}

// SetVolume sets the volume, within 0 to 16.
func (v Voice) SetVolume(volume float32) { v.with(func(t *track) { t.volume = clampVolume(volume) }) }

// SetPitch sets the speed, within 1/16 to 16.
func (v Voice) SetPitch(pitch float32) { v.with(func(t *track) { t.pitch = clampPitch(pitch) }) }

// SetLoop says whether the voice starts again when it reaches its sound's end.
func (v Voice) SetLoop(loop bool) { v.with(func(t *track) { t.loop = loop }) }

// SetPosition moves a voice that PlayAt or AddSource started. It does nothing to one that Play started.
func (v Voice) SetPosition(position vmath.Vec3) { v.with(func(t *track) { t.position = position }) }

// SetPaused holds the voice where it is, or lets it go on.
func (v Voice) SetPaused(paused bool) { v.with(func(t *track) { t.paused = paused }) }

// Stop ends the voice, with a fade just long enough not to click.
func (v Voice) Stop() { v.FadeOut(0) }

// FadeOut ends the voice, and lets its sound die away over some seconds.
func (v Voice) FadeOut(seconds float32) { v.with(func(t *track) { t.stop(seconds) }) }
