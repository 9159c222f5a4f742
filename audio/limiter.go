package audio

import "github.com/madang-engine/madang/vmath"

const (
	limiterKnee    = 0.9  // a mix below this is left exactly as it is
	limiterRelease = 0.02 // the share of lost gain won back in each block: most of it in half a second
)

// limiter turns a loud mix down instead of letting it clip.
type limiter struct{ gain float32 }

func (l *limiter) apply(b *block) {
	var peak float32
	for _, sample := range b {
		if level := vmath.Abs(sample); level > peak {
			peak = level
		}
	}
	if peak <= limiterKnee && l.gain == 1 {
		return
	}
	gain := l.gain
	// Aiming a little above 1 gets there in a finite time.
	l.gain = min(1, gain+(1.01-gain)*limiterRelease, limiterKnee/peak)
	slope := (l.gain - gain) / blockFrames
	for i := 0; i < len(b); i += 2 {
		gain += slope
		b[i], b[i+1] = soften(b[i]*gain), soften(b[i+1]*gain)
	}
}

// soften bends what gets past the knee, while the gain is still falling, into the room that is left below 1.
func soften(sample float32) float32 {
	const room = 1 - limiterKnee
	over := vmath.Abs(sample) - limiterKnee
	if over <= 0 {
		return sample
	}
	level := min(1, limiterKnee+room*over/(room+over))
	if sample < 0 {
		return -level
	}
	return level
}
