package audio

// render adds a block of the track to out, stepping through its sound while the gain slides.
func (t *track) render(out *block, step uint64, gain, to stereo) {
	var dry block
	for channel := range t.sound.channels {
		t.resample(&dry, channel, step)
	}
	slope := stereo{(to.left - gain.left) / blockFrames, (to.right - gain.right) / blockFrames}
	second, fold := t.sound.channels-1, t.placed && t.sound.channels == 2
	for i := 0; i < len(out); i += 2 {
		left, right := dry[i], dry[i+second]
		if fold {
			left = (left + right) / 2
			right = left
		}
		gain.left += slope.left
		gain.right += slope.right
		out[i] += left * gain.left
		out[i+1] += right * gain.right
	}
}

// resample writes one channel of a block, on a Catmull-Rom curve through the sound's samples.
func (t *track) resample(dry *block, channel int, step uint64) {
	samples, stride, frames := t.sound.samples[channel:], t.sound.channels, t.sound.frames()
	cursor, looped := t.cursor, t.looped
	for i := channel; i < len(dry); i += 2 {
		frame := int(cursor >> fractionBits)
		var a, b, c, d float32
		if frame >= 1 && frame+2 < frames {
			at := frame * stride
			a, b, c, d = samples[at-stride], samples[at], samples[at+stride], samples[at+2*stride]
		} else {
			if frame >= frames {
				if !t.loop {
					return
				}
				cursor, frame, looped = cursor%(uint64(frames)<<fractionBits), frame%frames, true
			}
			a, b = t.sample(frame-1, channel, looped), samples[frame*stride]
			c, d = t.sample(frame+1, channel, t.loop), t.sample(frame+2, channel, t.loop)
		}
		x := float32(uint32(cursor)) / (1 << fractionBits)
		dry[i] = b + x/2*(c-a+x*(2*a-5*b+4*c-d+x*(3*(b-c)+d-a)))
		cursor += step
	}
}

// sample reads a frame that may lie just outside the sound, where there is the other end of a loop, or silence.
func (t *track) sample(frame, channel int, wrap bool) float32 {
	frames := t.sound.frames()
	if !wrap && (frame < 0 || frame >= frames) {
		return 0
	}
	return t.sound.samples[(frame+frames)%frames*t.sound.channels+channel]
}
