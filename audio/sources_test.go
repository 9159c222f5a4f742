package audio_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/madang-engine/madang/audio"
	"github.com/madang-engine/madang/vmath"
)

func listenAt(m *audio.Mixer, z float32) {
	ears := vmath.Identity
	ears.Origin.Z = z
	m.SetListener(ears)
}

// street has a looping source at every metre.
func street(m *audio.Mixer, s *audio.Sound, count int) (voices []audio.Voice) {
	for i := range count {
		voices = append(voices, m.AddSource(s, vmath.V3(0, 0, float32(i)), audio.Options{Loop: true, Near: 1, Far: 100}))
	}
	return voices
}

func TestTheLoudestSourcesAreHeard(t *testing.T) {
	s := level(0.01)
	rapid.Check(t, func(t *rapid.T) {
		const limit = 4
		m := audio.NewMixer(limit)
		voices, volumes := make([]audio.Voice, 30), make([]float32, 30)
		for range rapid.IntRange(1, 100).Draw(t, "changes") {
			i, volume := rapid.IntRange(0, 29).Draw(t, "source"), float32(rapid.IntRange(1, 16).Draw(t, "volume"))
			switch rapid.IntRange(0, 3).Draw(t, "change") {
			case 0:
				voices[i].Stop()
				voices[i], volumes[i] = m.AddSource(s, vmath.Vec3{}, audio.Options{Loop: true, Volume: volume}), volume
			case 1:
				voices[i].SetVolume(volume)
				volumes[i] = volume
			case 2:
				voices[i].Stop()
			default:
				m.Skip(0.006)
			}
		}
		m.Skip(0.3)
		var heard, unheard []float32
		for i, v := range voices {
			if v.Heard() {
				heard = append(heard, volumes[i])
			} else if v.Playing() {
				unheard = append(unheard, volumes[i])
			}
		}
		if len(heard) > limit || len(unheard) > 0 && (len(heard) < limit || slices.Max(unheard) > 1.25*slices.Min(heard)) {
			t.Fatalf("heard %v, and not %v", heard, unheard)
		}
	})
}

func TestSourcesChangePlacesWithoutClicks(t *testing.T) {
	m := audio.NewMixer(4)
	voices, music := street(m, level(0.2), 5000), m.Play(level(0), audio.Options{Loop: true})
	out := mix(m, 256)
	for i := range 300 {
		listenAt(m, float32(i)/10+float32(i/200)*4000) // a walk, with a jump in it
		out = append(out, mix(m, 256)...)
	}
	var step float64
	for i := 2; i < len(out); i++ {
		step = max(step, math.Abs(float64(out[i]-out[i-2])))
	}
	near(t, "the largest step", step, 0, 0.003)
	near(t, "the last level", float64(out[len(out)-1]), 0.65, 0.1)
	if !voices[4030].Heard() || voices[0].Heard() || !voices[0].Playing() || !music.Heard() {
		t.Error("the near source and the music should be heard, and the far one go on unheard")
	}
}

func TestUnheardSourcesKeepTime(t *testing.T) {
	m, far := audio.NewMixer(1), vmath.V3(0, 0, 1000)
	loop := m.AddSource(sine(450, 44100, 4410), far, audio.Options{Loop: true})
	shot, held := m.AddSource(level(1), far.Scale(2), audio.Options{}), m.AddSource(level(1), far.Scale(2), audio.Options{})
	mix(m, 24064)
	near(t, "the shot's time", float64(shot.Time()), 0.5, 0.01)
	held.SetPaused(true)
	listenAt(m, 1000)
	mix(m, 2*48000-24064)
	near(t, "the loop's error from its phase", errorFromSines(mix(m, 2048), 450, 450), 0, 1e-3)
	near(t, "the paused one's time", float64(held.Time()), 0.5, 0.01)
	if shot.Playing() || !loop.Heard() {
		t.Error("the shot should have ended, and the loop be heard")
	}
	if m.StopAll(); loop.Playing() || held.Playing() {
		t.Error("StopAll has left a source")
	}
}

func TestANewSourceKeepsItsAttackAndAllocatesNothing(t *testing.T) {
	m, blip, out := audio.NewMixer(4), sound(48000, 1, 0.5, 0.5), make([]float32, 1024)
	m.AddSource(blip, vmath.Vec3{}, audio.Options{})
	near(t, "the first sample", float64(mix(m, 256)[0]), 0.5, 0)
	near(t, "the count of allocations", testing.AllocsPerRun(1, func() {
		for i := range 5000 {
			if m.AddSource(blip, vmath.V3(0, 0, float32(i%90)), audio.Options{}); i%500 == 499 {
				m.Mix(out)
			}
		}
	}), 0, 0)
}

// BenchmarkSources mixes one second, while the listener walks past the sources.
func BenchmarkSources(b *testing.B) {
	for _, count := range []int{audio.DefaultVoices, 1000, 10_000, 1_000_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			m, out := audio.NewMixer(audio.DefaultVoices), make([]float32, 2*audio.SampleRate/60)
			street(m, sine(440, 44100, 44100), count)
			for b.Loop() {
				for frame := range 60 {
					listenAt(m, 30+float32(frame)/6)
					m.Mix(out)
				}
			}
		})
	}
}
