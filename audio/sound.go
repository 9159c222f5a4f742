// Package audio decodes sounds and mixes them. It touches no device: a Mixer writes samples for
// whoever asks, so a test can listen as well as a speaker.
package audio

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
)

const (
	maxSamples       = 1 << 28 // a gibibyte: 46 minutes of stereo at 48 kHz
	minRate, maxRate = 1000, 384000
	maxAmplitude     = 16 // far beyond full scale, and far short of overflowing a mix
)

var (
	errTruncated = errors.New("the file is cut short: copy or export it again")
	errTooLong   = fmt.Errorf("the sound has more than %d samples: split it", maxSamples)
)

// Sound is decoded samples. Only [Mixer.Replace] changes it, so any number of voices and mixers may share it.
type Sound struct {
	rate, channels int
	samples        []float32
}

// NewSound makes a sound from a copy of samples, which run from -1 to 1 at rate frames a second.
// With two channels, left and right take turns.
func NewSound(rate, channels int, samples []float32) (*Sound, error) {
	if len(samples) > maxSamples {
		return nil, errTooLong
	}
	return newSound(rate, channels, slices.Clone(samples))
}

// Decode reads a mono or stereo WAV, Ogg Vorbis, MP3 or FLAC file, whichever its content shows it to be.
func Decode(file []byte) (*Sound, error) {
	if len(file) == 0 {
		return nil, errors.New("the file is empty")
	}
	switch file = withoutID3(file); {
	case len(file) < 4:
		return nil, errTruncated
	case bytes.HasPrefix(file, []byte("RIFF")):
		return decodeWAV(file)
	case bytes.HasPrefix(file, []byte("OggS")):
		return decodeVorbis(file)
	case bytes.HasPrefix(file, []byte("fLaC")):
		return decodeFLAC(file)
	case file[0] == 0xFF && file[1] >= 0xE0:
		return decodeMP3(file)
	}
	return nil, fmt.Errorf("not a WAV, Ogg Vorbis, MP3 or FLAC file (it begins %q): convert it to one", file[:min(len(file), 8)])
}

func damaged(format string, cause error) error {
	return fmt.Errorf("the %s file is damaged (%w): copy or export it again", format, cause)
}

// refusePanic is deferred around the decoders, which trust a stream's tables.
func refusePanic(format string, err *error) {
	if cause := recover(); cause != nil {
		*err = damaged(format, fmt.Errorf("%v", cause))
	}
}

// Duration is the sound's length in seconds.
func (s *Sound) Duration() float32 { return float32(s.frames()) / float32(s.rate) }

func (s *Sound) frames() int { return len(s.samples) / s.channels }

// newSound takes samples for its own.
func newSound(rate, channels int, samples []float32) (*Sound, error) {
	if err := checkFormat(rate, channels); err != nil {
		return nil, err
	}
	if len(samples) == 0 {
		return nil, errors.New("the sound has no samples")
	}
	if len(samples)%channels != 0 {
		return nil, fmt.Errorf("a stereo sound needs an even number of samples, not %d", len(samples))
	}
	for i, sample := range samples {
		if sample >= -maxAmplitude && sample <= maxAmplitude {
			continue
		}
		if math.IsNaN(float64(sample)) {
			return nil, fmt.Errorf("sample %d is not a number", i)
		}
		samples[i] = min(max(sample, -maxAmplitude), maxAmplitude)
	}
	return &Sound{rate, channels, samples}, nil
}

func checkFormat(rate, channels int) error {
	if channels != 1 && channels != 2 {
		return fmt.Errorf("the sound has %d channels: make it mono or stereo", channels)
	}
	if rate < minRate || rate > maxRate {
		return fmt.Errorf("the sample rate is %d Hz: it must be from %d to %d", rate, minRate, maxRate)
	}
	return nil
}
