package main

import (
	"math"
	"math/rand/v2"

	"github.com/madang-engine/madang/audio"
)

// soundRate is enough for drums and silk strings, and halves the time that they take to compute.
const soundRate = 24000

// sounds are computed once, when the game starts.
type sounds struct {
	swish, thud, hurt, thunder, gong, chime *audio.Sound
	calm, battle                            *audio.Sound // loops
}

func newSounds() sounds {
	return sounds{
		swish:   make(tape, soundRate/4).add(0, 0.25, 1, wind()).sound(),
		thud:    make(tape, soundRate/4).add(0, 0.25, 0.6, drum(130, 22)).add(0, 0.1, 0.4, rattle(45)).sound(),
		hurt:    make(tape, soundRate/2).add(0, 0.5, 0.6, drum(70, 10)).add(0, 0.4, 0.4, pluck(98)).sound(),
		thunder: make(tape, 2*soundRate).add(0, 2, 0.7, drum(45, 3)).add(0, 1.5, 0.3, rattle(5)).add(0, 2, 0.2, bronze(98, 2.5)).sound(),
		gong:    make(tape, 3*soundRate).add(0, 3, 0.6, bronze(123, 1.4)).sound(),
		chime:   make(tape, soundRate).add(0, 0.8, 0.3, bronze(880, 7)).add(0.09, 0.8, 0.3, bronze(1320, 7)).sound(),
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
	t := make(tape, int(beat*float64(len(tune))*soundRate))
	for i, note := range tune {
		at, stroke := beat*float64(i), cycle[i%len(cycle)]
		if note != '.' {
			t.add(at, 1.5, 0.45, pluck(220*math.Exp2(semitones[note-'0']/12)))
		}
		if stroke == 'O' || stroke == 'o' {
			t.add(at, 0.4, 0.35, drum(75, 11))
		}
		if stroke == 'O' || stroke == 't' {
			t.add(at, 0.1, 0.12, rattle(55))
		}
	}
	return t.sound()
}

// An instrument gives the sample at each time in turn, in seconds from when it is struck.
type instrument func(t float64) float64

// tape is a recording whose end joins its start.
type tape []float32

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

func noise() float64 { return 2*rand.Float64() - 1 }

// drum is a skin whose pitch drops as it slackens.
func drum(hertz, decay float64) instrument {
	return func(t float64) float64 { return math.Sin(turn*hertz*(t-0.04*math.Exp(-30*t))) * math.Exp(-decay*t) }
}

func rattle(decay float64) instrument {
	return func(t float64) float64 { return noise() * math.Exp(-decay*t) }
}

// wind is noise that swells and brightens, and dies away.
func wind() instrument {
	var smoothed float64
	return func(t float64) float64 {
		swell := math.Pow(math.Sin(2*turn*t), 2)
		smoothed += (noise() - smoothed) * (0.05 + 0.3*swell)
		return smoothed * swell
	}
}

// bronze has overtones that are out of tune, and two that beat against each other.
func bronze(hertz, decay float64) instrument {
	return func(t float64) (sum float64) {
		for i, overtone := range [...]float64{1, 1.02, 2.01, 2.76, 4.1} {
			sum += math.Sin(turn*hertz*overtone*t) / float64(2+i*i)
		}
		return sum * math.Exp(-decay*t)
	}
}

// pluck is Karplus and Strong's string: a burst of noise that goes round a loop, and is smoothed each time.
func pluck(hertz float64) instrument {
	loop, at := make([]float64, int(soundRate/hertz+0.5)), 0
	for i := range loop {
		loop[i] = 0.5*noise() + 0.5*math.Sin(turn*float64(i)/float64(len(loop)))
	}
	return func(float64) float64 {
		next := (at + 1) % len(loop)
		loop[at], at = 0.495*(loop[at]+loop[next]), next
		return loop[at]
	}
}
