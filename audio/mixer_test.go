package audio_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/madang-engine/madang/audio"
	"github.com/madang-engine/madang/vmath"
)

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %v, want %v within %v", what, got, want, tolerance)
	}
}

func sound(rate, channels int, samples ...float32) *audio.Sound {
	s, err := audio.NewSound(rate, channels, samples)
	if err != nil {
		panic(err)
	}
	return s
}

func sine(hertz float64, rate, frames int) *audio.Sound {
	samples := make([]float32, frames)
	for i := range samples {
		samples[i] = float32(0.5 * math.Sin(2*math.Pi*hertz*float64(i)/float64(rate)))
	}
	return sound(rate, 1, samples...)
}

// level is a second of one value, in which any step is a click.
func level(value float32) *audio.Sound {
	return sound(audio.SampleRate, 1, slices.Repeat([]float32{value}, audio.SampleRate)...)
}

func mix(m *audio.Mixer, frames int) []float32 {
	samples := slices.Repeat([]float32{9}, 2*frames)
	m.Mix(samples)
	return samples
}

// settled is the last frame once all ramps are over.
func settled(m *audio.Mixer) (left, right float64) {
	out := mix(m, 1024)
	return float64(out[len(out)-2]), float64(out[len(out)-1])
}

func peak(samples []float32) (peak float64) {
	for _, s := range samples {
		peak = max(peak, math.Abs(float64(s)))
	}
	return peak
}

// errorFromSines is the root mean square of the difference from a sine in each ear.
func errorFromSines(samples []float32, hertz ...float64) float64 {
	var sum float64
	for i, s := range samples {
		miss := float64(s) - 0.5*math.Sin(2*math.Pi*hertz[i%2]*float64(i/2)/audio.SampleRate)
		sum += miss * miss
	}
	return math.Sqrt(sum / float64(len(samples)))
}

func TestResampledLoopsAreSeamless(t *testing.T) {
	for _, rate := range []int{22050, 44100, 48000, 96000} {
		for _, pitch := range []float32{0.5, 1, 1.25} {
			m := audio.NewMixer(1)
			m.Play(sine(450, rate, rate/150), audio.Options{Loop: true, Pitch: pitch})
			hertz := 450 * float64(pitch)
			near(t, fmt.Sprintf("the error from %d Hz at pitch %v", rate, pitch), errorFromSines(mix(m, 24000), hertz, hertz), 0, 1e-4)
		}
	}
}

func TestVoiceEndsOnTime(t *testing.T) {
	for name, pass := range map[string]func(*audio.Mixer){
		"mixed":   func(m *audio.Mixer) { mix(m, 480) },
		"skipped": func(m *audio.Mixer) { m.Skip(0.01) },
	} {
		m := audio.NewMixer(1)
		v := m.Play(sine(440, 22050, 22050), audio.Options{Pitch: 2})
		hundredths := 0
		for ; v.Playing() && hundredths < 100; hundredths++ {
			near(t, name+": the voice's time", float64(v.Time()), float64(hundredths)/50, 0.011)
			pass(m)
		}
		near(t, name+": hundredths of a second", float64(hundredths), 50, 1)
	}
}

func TestChangesDoNotClick(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*audio.Mixer, audio.Voice)
		want   float64
	}{
		"stop":          {func(_ *audio.Mixer, v audio.Voice) { v.Stop() }, 0},
		"stop all":      {func(m *audio.Mixer, _ audio.Voice) { m.StopAll() }, 0},
		"pause":         {func(_ *audio.Mixer, v audio.Voice) { v.SetPaused(true) }, 0},
		"pause, stop":   {func(_ *audio.Mixer, v audio.Voice) { v.SetPaused(true); v.Stop() }, 0},
		"volume":        {func(_ *audio.Mixer, v audio.Voice) { v.SetVolume(0.5) }, 0.25},
		"NaN volume":    {func(_ *audio.Mixer, v audio.Voice) { v.SetVolume(float32(math.NaN())) }, 0},
		"master volume": {func(m *audio.Mixer, _ audio.Voice) { m.SetVolume(0.2) }, 0.1},
		"move":          {func(_ *audio.Mixer, v audio.Voice) { v.SetPosition(vmath.V3(0, 0, 1000)) }, 0},
		"steal":         {func(m *audio.Mixer, _ audio.Voice) { m.Play(level(0), audio.Options{}) }, 0},
	} {
		m := audio.NewMixer(1)
		v := m.PlayAt(level(0.5), vmath.Vec3{}, audio.Options{})
		out := mix(m, 300)
		c.change(m, v)
		out = append(out, mix(m, 1000)...)
		var step float64
		for i := 2; i < len(out); i++ {
			step = max(step, math.Abs(float64(out[i]-out[i-2])))
		}
		near(t, name+": the largest step", step, 0, 0.003)
		near(t, name+": the level", float64(out[len(out)-1]), c.want, 1e-4)
	}
}

func TestFades(t *testing.T) {
	m := audio.NewMixer(1)
	v := m.Play(level(0.8), audio.Options{FadeIn: 0.2})
	out := mix(m, 12000)
	v.FadeOut(0.2)
	out = append(out, mix(m, 12000)...)
	for frame, want := range map[int]float64{0: 0, 4800: 0.4, 11000: 0.8, 16800: 0.4, 23000: 0} {
		near(t, fmt.Sprint("frame ", frame), float64(out[2*frame]), want, 0.01)
	}
}

func TestPauseHoldsOnlyEarlierVoices(t *testing.T) {
	m := audio.NewMixer(2)
	v := m.Play(level(0.5), audio.Options{})
	mix(m, 1000)
	m.SetPaused(true)
	m.Play(level(0.125), audio.Options{Loop: true})
	left, _ := settled(m)
	near(t, "the level while paused", left, 0.125, 0)
	at := v.Time()
	m.Skip(5)
	near(t, "the paused voice's time", float64(v.Time()), float64(at), 0)
	m.SetPaused(false)
	left, _ = settled(m)
	near(t, "the level afterwards", left, 0.625, 0)
}

func TestStaleVoiceLeavesItsSuccessorAlone(t *testing.T) {
	m := audio.NewMixer(1)
	old := m.Play(sound(48000, 1, 0.1), audio.Options{})
	mix(m, 256)
	m.Play(level(0.5), audio.Options{})
	for _, v := range []audio.Voice{old, {}} {
		v.SetVolume(0)
		v.Stop()
		if left, _ := settled(m); v.Playing() || left != 0.5 {
			t.Errorf("playing: %v, level %v", v.Playing(), left)
		}
	}
}

func TestLimitStealsQuietest(t *testing.T) {
	m, s := audio.NewMixer(3), level(0.1)
	music := m.Play(s, audio.Options{Loop: true, Volume: 0.01})
	distant := m.PlayAt(s, vmath.V3(0, 0, 50), audio.Options{})
	older := m.Play(s, audio.Options{Volume: 0.5})
	mix(m, 512)
	newer := m.Play(s, audio.Options{Volume: 0.5})
	faint := m.Play(s, audio.Options{Volume: 0.2})
	if distant.Playing() || faint.Playing() || !older.Playing() {
		t.Errorf("distant %v, faint %v, older %v", distant.Playing(), faint.Playing(), older.Playing())
	}
	m.Play(s, audio.Options{Volume: 0.5})
	if older.Playing() || !newer.Playing() || !music.Playing() || m.Voices() != 3 {
		t.Errorf("older %v, newer %v, music %v, %d voices", older.Playing(), newer.Playing(), music.Playing(), m.Voices())
	}
}

func TestPosition(t *testing.T) {
	facingX := vmath.Transform{Rotation: vmath.LookRotation(vmath.Right, vmath.Up), Scale: vmath.One.Scale(3)}.Affine()
	facingX.Origin = vmath.V3(100, 0, 0)
	for _, c := range []struct {
		listener    vmath.Affine
		at          vmath.Vec3
		left, right float64
	}{
		{vmath.Identity, vmath.Vec3{}, 1, 1},
		{vmath.Identity, vmath.V3(0, 0, 10), 0.5, 0.5},
		{vmath.Identity, vmath.V3(0, 0, -20), 0.25, 0.25},
		{vmath.Identity, vmath.V3(5, 0, 0), 0.316, 1.378},
		{vmath.Identity, vmath.V3(0, 99.9, 0), 0, 0},
		{vmath.Identity, vmath.V3(float32(math.NaN()), 0, 0), 0, 0},
		{facingX, vmath.V3(100, 0, 5), 1.378, 0.316},
	} {
		m := audio.NewMixer(1)
		m.SetListener(c.listener)
		m.PlayAt(sound(48000, 2, 1, 0), c.at, audio.Options{Loop: true})
		left, right := settled(m)
		near(t, fmt.Sprint("the left gain at ", c.at), 2*left, c.left, 0.002)
		near(t, fmt.Sprint("the right gain at ", c.at), 2*right, c.right, 0.002)
	}
}

func TestLoudMixIsTurnedDownNotDistorted(t *testing.T) {
	m, tone := audio.NewMixer(32), sine(500, 48000, 96)
	for range 32 {
		m.Play(tone, audio.Options{Loop: true})
	}
	near(t, "the first peak", peak(mix(m, 960)), 0.95, 0.05)
	steady := mix(m, 960)
	for i := range steady {
		steady[i] *= 0.5 / 0.9
	}
	near(t, "the distortion", errorFromSines(steady, 500, 500), 0, 1e-3)
	m.StopAll()
	mix(m, 2*audio.SampleRate)
	m.Play(level(0.5), audio.Options{})
	left, _ := settled(m)
	near(t, "a later sound", left, 0.5, 0)
}

// Run with -race too.
func TestRandomPlayWhileMixing(t *testing.T) {
	m := audio.NewMixer(4)
	sounds := []*audio.Sound{sound(384000, 1, 1), sound(1000, 2, 1, -1, -1, 1), sine(440, 44100, 3000)}
	random := rand.New(rand.NewPCG(5, 6))
	number := func() float32 {
		return []float32{0, -1, 0.3, 1, 7, 1e30, float32(math.Inf(1)), float32(math.NaN())}[random.IntN(8)]
	}
	var speaker sync.WaitGroup
	speaker.Go(func() {
		for frames := range 600 {
			near(t, "the peak", peak(mix(m, frames)), 0, 1)
		}
	})
	var voices [8]audio.Voice
	for range 5000 {
		v, position := &voices[random.IntN(len(voices))], vmath.V3(number(), number(), 0)
		options := audio.Options{Volume: number(), Pitch: number(), Loop: number() > 0, FadeIn: number(), Near: number(), Far: number()}
		[]func(){
			func() { *v = m.Play(sounds[random.IntN(3)], options) },
			func() { *v = m.PlayAt(sounds[random.IntN(3)], position, options) },
			func() { v.FadeOut(number()) },
			func() { v.SetPaused(options.Loop) },
			func() { v.SetLoop(options.Loop) },
			func() { v.SetPitch(number()) },
			func() { m.SetListener(vmath.Affine{X: position}) },
			func() { near(t, "the peak", peak(mix(m, 100)), 0, 1) },
		}[random.IntN(8)]()
		near(t, "the count of voices", float64(m.Voices()), 2, 2)
	}
	speaker.Wait()
}

func TestPlayingAllocatesNothing(t *testing.T) {
	m, s, out := audio.NewMixer(4), sine(440, 44100, 44100), make([]float32, 1600)
	near(t, "the count of allocations", testing.AllocsPerRun(50, func() {
		v := m.PlayAt(s, vmath.Right, audio.Options{})
		v.SetPosition(vmath.Up)
		_, _ = v.Playing(), v.Time()
		m.SetPaused(false)
		m.SetListener(vmath.Identity)
		m.Mix(out)
		m.Skip(0.01)
	}), 0, 0)
}

func crowded(voices int) (*audio.Mixer, *audio.Sound) {
	m, s := audio.NewMixer(voices), sine(440, 44100, 44100)
	for i := range voices {
		m.PlayAt(s, vmath.V3(float32(i%30), 0, 1), audio.Options{Loop: true, Pitch: 1 + float32(i)/4096})
	}
	return m, s
}

// BenchmarkMix mixes one second.
func BenchmarkMix(b *testing.B) {
	for _, voices := range []int{1, audio.DefaultVoices, 1024} {
		b.Run(fmt.Sprint(voices), func(b *testing.B) {
			m, _ := crowded(voices)
			out := make([]float32, 2*audio.SampleRate)
			for b.Loop() {
				m.Mix(out)
			}
		})
	}
}

// BenchmarkPlay starts a sound in a full mixer.
func BenchmarkPlay(b *testing.B) {
	for _, voices := range []int{audio.DefaultVoices, 1024} {
		b.Run(fmt.Sprint(voices), func(b *testing.B) {
			m, s := crowded(voices)
			for b.Loop() {
				m.PlayAt(s, vmath.Right, audio.Options{})
			}
		})
	}
}
