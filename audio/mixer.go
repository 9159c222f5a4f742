package audio

import (
	"cmp"
	"sync"

	"github.com/madang-engine/madang/internal/platform"
	"github.com/madang-engine/madang/vmath"
)

// SampleRate is the number of stereo frames that make a second of a Mixer's output.
const SampleRate = platform.SampleRate

// DefaultVoices is a limit on voices that suits most games.
const DefaultVoices = 64

// A mixer works in blocks of about 5 ms. Every change of gain is spread over one, so none clicks.
const (
	blockFrames  = 256
	blockSeconds = float32(blockFrames) / SampleRate
)

type block [2 * blockFrames]float32

// Mixer plays sounds together. Its methods, and those of its voices, are safe to call from any goroutine,
// and none but AddSource allocates.
type Mixer struct {
	mu sync.Mutex
	// There are twice as many tracks as voices, so that stopped and stolen ones have room to fade.
	tracks   []track
	limit    int
	sources  sources
	clock    uint64 // blocks played
	volume   float32
	listener listener
	limiter  limiter

	block   block
	unread  []float32 // the end of block that Mix has yet to hand out
	skipped float32   // seconds that Skip owes, less than a block
}

// NewMixer makes a mixer that plays at most so many voices at once. It panics if voices is less than 1.
func NewMixer(voices int) *Mixer {
	if voices < 1 {
		panic("audio: a mixer needs at least one voice")
	}
	return &Mixer{
		tracks:   make([]track, 2*voices),
		limit:    voices,
		volume:   1,
		listener: listener{right: vmath.Right},
		limiter:  limiter{gain: 1},
	}
}

// Options says how to play a sound. The zero value plays it once, as recorded.
type Options struct {
	// Volume multiplies the samples. Zero means 1.
	Volume float32
	// Pitch multiplies the speed: 2 is an octave up and half as long. Zero means 1.
	Pitch float32
	Loop  bool
	// FadeIn is the seconds over which the sound rises from silence.
	FadeIn float32
	// A sound with a position is at full volume within Near metres of the listener, half as loud at each
	// doubling of that, and silent beyond Far. Zero means 5, and 20 times Near.
	Near, Far float32
}

// Play starts a sound that has no position, such as music or a menu's click.
//
// At the limit of voices it takes the place of the quietest, or, if it is quieter than them all, returns
// the zero Voice. A loop without a position counts as the loudest, so music is safe. It panics if sound is nil.
func (m *Mixer) Play(sound *Sound, options Options) Voice { return m.start(newTrack(sound, options)) }

// PlayAt is Play for a sound at a position in the world. A stereo sound is folded to mono.
func (m *Mixer) PlayAt(sound *Sound, position vmath.Vec3, options Options) Voice {
	t := newTrack(sound, options)
	t.placed, t.position = true, position
	return m.start(t)
}

func (m *Mixer) start(t track) Voice {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.voices() == m.limit {
		victim := m.quietest((*track).live)
		if t.rank(m.listener) < victim.rank(m.listener) {
			return Voice{}
		}
		victim.stop(0)
	}
	slot := m.quietest(func(t *track) bool { return !t.live() })
	t.generation = slot.generation + 1
	*slot = t
	return Voice{m, slot, t.generation}
}

// quietest is the eligible track that would be missed least: a free one, or else the lowest in rank
// and, among equals, the one that has played longest.
func (m *Mixer) quietest(eligible func(*track) bool) (found *track) {
	var lowest float32
	for i := range m.tracks {
		t := &m.tracks[i]
		if !eligible(t) {
			continue
		}
		if t.sound == nil {
			return t
		}
		if rank := t.rank(m.listener); found == nil || cmp.Or(cmp.Compare(rank, lowest), cmp.Compare(found.cursor, t.cursor)) < 0 {
			found, lowest = t, rank
		}
	}
	return found
}

// Voices is how many voices are playing or paused, apart from sources.
func (m *Mixer) Voices() int {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.voices()
}

func (m *Mixer) voices() (count int) {
	for i := range m.tracks {
		if m.tracks[i].live() {
			count++
		}
	}
	return count
}

// SetVolume sets the master volume, which is 1 at first.
func (m *Mixer) SetVolume(volume float32) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.volume = clampVolume(volume)
}

// SetListener places the ears by a world transform, whose X axis points to the right ear.
// At first they are at the origin, facing +Z.
func (m *Mixer) SetListener(world vmath.Affine) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.listener = listener{position: world.Origin, right: world.X.Normalize()}
}

// SetPaused pauses or resumes every voice there is now. Later sounds still play, as a pause menu's must.
func (m *Mixer) SetPaused(paused bool) { m.each(func(t *track) { t.paused = paused }) }

// StopAll stops every voice.
func (m *Mixer) StopAll() { m.each(func(t *track) { t.stop(0) }) }

// Replace gives a sound the samples of another, as when its file has changed. Its voices start again.
// No other goroutine may be using the sound, other than to mix with m.
func (m *Mixer) Replace(sound, with *Sound) {
	if sound == nil || with == nil {
		panic("audio: a sound given to Replace is nil")
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.visit(func(t *track) {
		if t.sound == sound {
			t.cursor, t.looped = 0, false
		}
	})
	*sound = *with
}

func (m *Mixer) each(change func(*track)) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.visit(change)
}

func (m *Mixer) visit(change func(*track)) {
	for i := range m.tracks {
		if m.tracks[i].sound != nil {
			change(&m.tracks[i])
		}
	}
	for _, t := range m.sources.all {
		if t.catchUp(m.clock); t.sound != nil {
			change(t)
		}
	}
}

// Mix writes the next samples, left and right in turn, each from -1 to 1. The engine calls it from the sound thread.
func (m *Mixer) Mix(samples []float32) {
	for len(samples) > 0 {
		m.mu.Lock() // for one block at a time, so that the game never waits long
		if len(m.unread) == 0 {
			clear(m.block[:])
			m.advance(&m.block)
			m.limiter.apply(&m.block)
			m.unread = m.block[:]
		}
		n := copy(samples, m.unread)
		samples, m.unread = samples[n:], m.unread[n:]
		m.mu.Unlock()
	}
}

// Skip lets time pass unheard, so that sounds still end where there is no speaker to call Mix.
func (m *Mixer) Skip(seconds float32) {
	m.mu.Lock()
	defer m.mu.Unlock()
	const day = 24 * 60 * 60
	m.skipped += clamp(seconds, 0, day)
	blocks := int(m.skipped / blockSeconds)
	m.skipped -= float32(blocks) * blockSeconds
	for range blocks {
		m.advance(nil)
	}
}

// advance plays a block of every track, adding it to out unless that is nil.
func (m *Mixer) advance(out *block) {
	for i := range m.tracks {
		if t := &m.tracks[i]; t.sound != nil {
			t.advance(out, m.listener, m.volume)
		}
	}
	m.advanceSources(out)
}

// clamp also turns NaN into low: one NaN would silence a whole mix.
func clamp(value, low, high float32) float32 {
	if value >= low {
		return min(value, high)
	}
	return low
}

func clampVolume(volume float32) float32 { return clamp(volume, 0, 16) }

func clampPitch(pitch float32) float32 { return clamp(pitch, 1.0/16, 16) }
