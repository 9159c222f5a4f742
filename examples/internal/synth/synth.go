// Package synth computes the examples' sounds, by playing simple instruments on to a tape.
package synth

import (
	"math"

	"github.com/madang-engine/madang/audio"
)

// Rate is enough samples a second for drums and silk strings, and halves the time that they take to compute.
const Rate = 24000

// An Instrument gives the sample at each time in turn, in seconds from when it is struck.
type Instrument func(t float64) float64

// Tape is a recording whose end joins its start.
type Tape []float32

// NewTape returns so many seconds of silence.
func NewTape(seconds float64) Tape { return make(Tape, int(seconds*Rate)) }

// Add plays an instrument from a time, over what is there.
func (t Tape) Add(at, seconds, volume float64, play Instrument) Tape {
	count := int(seconds * Rate)
	for i := range count {
		fade := min(1, float64(i)/24, float64(count-i)/1000) // a sudden start or end would click
		t[(int(at*Rate)+i)%len(t)] += float32(volume * fade * play(float64(i)/Rate))
	}
	return t
}

// Sound returns the tape as a sound. It panics if that is empty, or has a sample that is not finite.
func (t Tape) Sound() *audio.Sound {
	sound, err := audio.NewSound(Rate, 1, t)
	if err != nil {
		panic(err)
	}
	return sound
}

// Drum is a skin whose pitch drops as it slackens.
func Drum(hertz, decay float64) Instrument {
	return func(t float64) float64 {
		return math.Sin(2*math.Pi*hertz*(t-0.04*math.Exp(-30*t))) * math.Exp(-decay*t)
	}
}

// Bronze has overtones that are out of tune, and two that beat against each other.
func Bronze(hertz, decay float64) Instrument {
	return func(t float64) (sum float64) {
		for i, overtone := range [...]float64{1, 1.02, 2.01, 2.76, 4.1} {
			sum += math.Sin(2*math.Pi*hertz*overtone*t) / float64(2+i*i)
		}
		return sum * math.Exp(-decay*t)
	}
}
