package main

import (
	"math"
	"math/rand/v2"

	"github.com/madang-engine/madang/audio"
	"github.com/madang-engine/madang/examples/internal/synth"
)

// sounds are computed once, when the game starts.
type sounds struct {
	swish, thud, hurt, thunder, gong, chime *audio.Sound
	calm, battle                            *audio.Sound // loops
}

func newSounds() sounds {
	return sounds{
		swish:   synth.NewTape(0.25).Add(0, 0.25, 1, wind()).Sound(),
		thud:    synth.NewTape(0.25).Add(0, 0.25, 0.6, synth.Drum(130, 22)).Add(0, 0.1, 0.4, rattle(45)).Sound(),
		hurt:    synth.NewTape(0.5).Add(0, 0.5, 0.6, synth.Drum(70, 10)).Add(0, 0.4, 0.4, pluck(98)).Sound(),
		thunder: synth.NewTape(2).Add(0, 2, 0.7, synth.Drum(45, 3)).Add(0, 1.5, 0.3, rattle(5)).Add(0, 2, 0.2, synth.Bronze(98, 2.5)).Sound(),
		gong:    synth.NewTape(3).Add(0, 3, 0.6, synth.Bronze(123, 1.4)).Sound(),
		chime:   synth.NewTape(1).Add(0, 0.8, 0.3, synth.Bronze(880, 7)).Add(0.09, 0.8, 0.3, synth.Bronze(1320, 7)).Sound(),
		calm:    music(0.36, "O.....t..o.."),
		battle:  music(0.17, "O.to.tO.tot."),
	}
}

// music is a zither's tune in a five-note mode, over a drum's cycle of twelve beats. In the cycle O is
// both heads of the drum, o the deep one and t the stick.
func music(beat float64, cycle string) *audio.Sound {
	const tune = "0..0.23..2.0" + "3..4.32....." + "3..4.56..5.4" + "3.23.10....." +
		"5..5.43..4.5" + "7..6.53....." + "4..3.23.43.2" + "1..2.10..0.."
	semitones := [...]float64{0, 3, 5, 7, 10, 12, 15, 17}
	t := synth.NewTape(beat * float64(len(tune)))
	for i, note := range tune {
		at, stroke := beat*float64(i), cycle[i%len(cycle)]
		if note != '.' {
			t.Add(at, 1.5, 0.45, pluck(220*math.Exp2(semitones[note-'0']/12)))
		}
		if stroke == 'O' || stroke == 'o' {
			t.Add(at, 0.4, 0.35, synth.Drum(75, 11))
		}
		if stroke == 'O' || stroke == 't' {
			t.Add(at, 0.1, 0.12, rattle(55))
		}
	}
	return t.Sound()
}

func noise() float64 { return 2*rand.Float64() - 1 }

func rattle(decay float64) synth.Instrument {
	return func(t float64) float64 { return noise() * math.Exp(-decay*t) }
}

// wind is noise that swells and brightens, and dies away.
func wind() synth.Instrument {
	var smoothed float64
	return func(t float64) float64 {
		swell := math.Pow(math.Sin(2*turn*t), 2)
		smoothed += (noise() - smoothed) * (0.05 + 0.3*swell)
		return smoothed * swell
	}
}

// pluck is Karplus and Strong's string: a burst of noise that goes round a loop, and is smoothed each time.
func pluck(hertz float64) synth.Instrument {
	loop, at := make([]float64, int(synth.Rate/hertz+0.5)), 0
	for i := range loop {
		loop[i] = 0.5*noise() + 0.5*math.Sin(turn*float64(i)/float64(len(loop)))
	}
	return func(float64) float64 {
		next := (at + 1) % len(loop)
		loop[at], at = 0.495*(loop[at]+loop[next]), next
		return loop[at]
	}
}
