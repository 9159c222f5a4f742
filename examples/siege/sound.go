package main

import (
	"math"

	"github.com/madang-engine/madang/audio"
)

const soundRate = 22050

// sounds are computed when the game starts.
type sounds struct {
	clash, twang, heave, thud, collapse, horn, gong *audio.Sound
	din, drums                                      *audio.Sound // loops
}

func newSounds() sounds {
	d := newDice(5, 5)
	din := newTape(5).add(0, 5, 0.5, rumble(0.12, 0)).add(2.5, 5, 0.5, rumble(0.08, 0))
	for range 70 {
		din.add(float64(5*d.roll()), 0.3, float64(d.between(0.05, 0.25)), metal(float64(d.between(900, 2200)), 18))
	}
	drums := newTape(6.4)
	for i, stroke := range "O..oO.o.O..oO.ooO..oO.o.O.oOoOoo" {
		if stroke != '.' {
			drums.add(0.2*float64(i), 0.7, 0.3, drum(map[rune]float64{'O': 58, 'o': 92}[stroke], 7))
		}
	}
	return sounds{
		clash:    newTape(0.4).add(0, 0.4, 0.4, metal(1500, 14)).add(0, 0.1, 0.3, rumble(0.8, 50)).sound(),
		twang:    newTape(0.5).add(0, 0.2, 0.2, drum(190, 25)).add(0.02, 0.4, 0.25, rumble(0.4, 9)).sound(),
		heave:    newTape(1).add(0, 0.4, 0.5, drum(80, 14)).add(0.05, 0.9, 0.8, rumble(0.1, 4)).sound(),
		thud:     newTape(1).add(0, 1, 0.6, drum(55, 6)).add(0, 0.8, 0.7, rumble(0.2, 7)).sound(),
		collapse: newTape(4).add(0, 2, 0.5, drum(40, 2)).add(0, 4, 2, rumble(0.05, 1)).sound(),
		horn:     newTape(1.6).add(0, 0.45, 0.2, brass(147)).add(0.4, 1.2, 0.2, brass(220)).sound(),
		gong:     newTape(4).add(0, 4, 0.7, metal(110, 1.2)).sound(),
		din:      din.sound(), drums: drums.sound(),
	}
}

func (s *sounds) playMusic(mixer *audio.Mixer) {
	mixer.Play(s.drums, audio.Options{Loop: true, FadeIn: 2, Volume: 0.6})
}

// An instrument gives the sample at each time in turn, in seconds from when it is struck.
type instrument func(t float64) float64

// tape is a recording whose end joins its start.
type tape []float32

func newTape(seconds float64) tape { return make(tape, int(seconds*soundRate)) }

func (t tape) add(at, seconds, volume float64, play instrument) tape {
	count := int(seconds * soundRate)
	for i := range count {
		fade := min(1, float64(i)/24, float64(count-i)/1000) // a sudden start or end would click
		t[(int(at*soundRate)+i)%len(t)] += float32(volume * fade * play(float64(i)/soundRate))
	}
	return t
}

func (t tape) sound() *audio.Sound {
	sound, err := audio.NewSound(soundRate, 1, t)
	if err != nil {
		panic(err) // only a mistake in this file can make a tape that is no sound
	}
	return sound
}

// drum is a skin whose pitch drops as it slackens.
func drum(hertz, decay float64) instrument {
	return func(t float64) float64 { return math.Sin(turn*hertz*(t-0.03*math.Exp(-25*t))) * math.Exp(-decay*t) }
}

// rumble is noise, which is the duller the lower its brightness.
func rumble(brightness, decay float64) instrument {
	d, smoothed := newDice(int(1000*brightness), 0), 0.0
	return func(t float64) float64 {
		smoothed += (float64(d.between(-1, 1)) - smoothed) * brightness
		return smoothed * math.Exp(-decay*t)
	}
}

// metal has overtones that are out of tune.
func metal(hertz, decay float64) instrument {
	return func(t float64) float64 {
		phase := turn * hertz * t
		return (0.5*math.Sin(phase) + 0.3*math.Sin(1.51*phase) + 0.2*math.Sin(2.76*phase)) * math.Exp(-decay*t)
	}
}

// brass swells, and grows brighter as it does.
func brass(hertz float64) instrument {
	return func(t float64) float64 {
		swell, phase := 1-math.Exp(-12*t), turn*hertz*t
		return swell * math.Sin(phase+2.5*swell*math.Sin(phase))
	}
}
