package main

import (
	"math"

	"github.com/madang-engine/madang/audio"
	"github.com/madang-engine/madang/examples/internal/synth"
)

// sounds are computed when the game starts.
type sounds struct {
	clash, twang, heave, thud, collapse, horn, gong *audio.Sound
	din, drums                                      *audio.Sound // loops
}

func newSounds() sounds {
	d := newDice(5, 5)
	din := synth.NewTape(5).Add(0, 5, 0.5, rumble(0.12, 0)).Add(2.5, 5, 0.5, rumble(0.08, 0))
	for range 70 {
		din.Add(float64(5*d.roll()), 0.3, float64(d.between(0.05, 0.25)), synth.Bronze(float64(d.between(900, 2200)), 18))
	}
	drums := synth.NewTape(6.4)
	for i, stroke := range "O..oO.o.O..oO.ooO..oO.o.O.oOoOoo" {
		if stroke != '.' {
			drums.Add(0.2*float64(i), 0.7, 0.3, synth.Drum(map[rune]float64{'O': 58, 'o': 92}[stroke], 7))
		}
	}
	return sounds{
		clash:    synth.NewTape(0.4).Add(0, 0.4, 0.4, synth.Bronze(1500, 14)).Add(0, 0.1, 0.3, rumble(0.8, 50)).Sound(),
		twang:    synth.NewTape(0.5).Add(0, 0.2, 0.2, synth.Drum(190, 25)).Add(0.02, 0.4, 0.25, rumble(0.4, 9)).Sound(),
		heave:    synth.NewTape(1).Add(0, 0.4, 0.5, synth.Drum(80, 14)).Add(0.05, 0.9, 0.8, rumble(0.1, 4)).Sound(),
		thud:     synth.NewTape(1).Add(0, 1, 0.6, synth.Drum(55, 6)).Add(0, 0.8, 0.7, rumble(0.2, 7)).Sound(),
		collapse: synth.NewTape(4).Add(0, 2, 0.5, synth.Drum(40, 2)).Add(0, 4, 2, rumble(0.05, 1)).Sound(),
		horn:     synth.NewTape(1.6).Add(0, 0.45, 0.2, brass(147)).Add(0.4, 1.2, 0.2, brass(220)).Sound(),
		gong:     synth.NewTape(4).Add(0, 4, 0.7, synth.Bronze(110, 1.2)).Sound(),
		din:      din.Sound(), drums: drums.Sound(),
	}
}

func (s *sounds) playMusic(mixer *audio.Mixer) {
	mixer.Play(s.drums, audio.Options{Loop: true, FadeIn: 2, Volume: 0.6})
}

// rumble is noise, which is the duller the lower its brightness.
func rumble(brightness, decay float64) synth.Instrument {
	d, smoothed := newDice(int(1000*brightness), 0), 0.0
	return func(t float64) float64 {
		smoothed += (float64(d.between(-1, 1)) - smoothed) * brightness
		return smoothed * math.Exp(-decay*t)
	}
}

// brass swells, and grows brighter as it does.
func brass(hertz float64) synth.Instrument {
	return func(t float64) float64 {
		swell, phase := 1-math.Exp(-12*t), turn*hertz*t
		return swell * math.Sin(phase+2.5*swell*math.Sin(phase))
	}
}
