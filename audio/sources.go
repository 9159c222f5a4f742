package audio

import (
	"math/bits"
	"slices"

	"github.com/madang-engine/madang/vmath"
)

const (
	sourcesPerBlock = 1024    // that are looked at, however many there are
	swapStep        = 1.0 / 8 // in each block, so that two sources change places in 43 ms
	swapMargin      = 1.25    // by which a source must be louder to take a place, or near equals would flutter
)

// sources is the sounds that go on whether or not they are heard. One that is not heard is left alone,
// and works out where it has got to when it is next looked at.
type sources struct {
	all, spare []*track
	next       int // in all: the search goes round

	mixed    []*track // those that are wanted, and at most as many again that are fading out
	quietest *track   // of the wanted, if no more are
}

// source is what a track needs to be one.
type source struct {
	isSource, mixed, wanted bool
	absence                 float32 // from 0 to 1: how far it has faded for want of a place
	loudness                float32 // when it was last ranked
	clock                   uint64  // the mixer's block that an unheard one has got to
}

// AddSource is PlayAt for a sound that may be one of thousands. It is never dropped or stolen: it keeps time
// until it ends or is stopped, and is heard whenever it is among the loudest sources. As many are heard as
// the mixer has voices, besides those voices. It allocates only when there are more sources than ever before.
func (m *Mixer) AddSource(sound *Sound, position vmath.Vec3, options Options) Voice {
	fresh := newTrack(sound, options)
	m.mu.Lock()
	defer m.mu.Unlock()
	s := &m.sources
	if len(s.spare) == 0 {
		more := make([]track, 64)
		s.spare = slices.Grow(s.spare, len(s.all)+len(more))
		for i := range more {
			s.spare = append(s.spare, &more[i])
		}
		s.all, s.mixed = slices.Grow(s.all, len(more)), slices.Grow(s.mixed, 2*m.limit-len(s.mixed))
	}
	t := s.spare[len(s.spare)-1]
	fresh.placed, fresh.position, fresh.generation = true, position, t.generation+1
	fresh.source = source{isSource: true, clock: m.clock}
	*t, s.spare, s.all = fresh, s.spare[:len(s.spare)-1], append(s.all, t)
	m.offer(t, 0) // with no fade, which would blunt the attack
	return Voice{m, t, t.generation}
}

// offer gives an unheard source a place if it is loud enough. It reports false if that must wait for others to fade.
func (m *Mixer) offer(t *track, absence float32) bool {
	s := &m.sources
	if t.loudness = t.heardRank(m.listener); !(t.loudness > 0) || s.quietest != nil && t.loudness <= s.quietest.loudness*swapMargin {
		return true
	}
	if !t.mixed && len(s.mixed) == 2*m.limit {
		return false
	}
	if t.catchUp(m.clock); t.sound == nil {
		return true
	}
	if loser := s.quietest; loser != nil {
		if loser.wanted = false; !loser.begun {
			m.unmix(loser)
			s.mixed = slices.DeleteFunc(s.mixed, func(t *track) bool { return t == loser })
		}
	}
	if t.wanted = true; !t.mixed {
		t.mixed, t.absence, s.mixed = true, absence, append(s.mixed, t)
	}
	m.findQuietest()
	return true
}

func (m *Mixer) findQuietest() {
	s := &m.sources
	wanted := 0
	s.quietest = nil
	for _, t := range s.mixed {
		if t.wanted {
			if wanted++; s.quietest == nil || t.loudness < s.quietest.loudness {
				s.quietest = t
			}
		}
	}
	if wanted < m.limit {
		s.quietest = nil
	}
}

func (m *Mixer) unmix(t *track) {
	if t.mixed, t.wanted, t.begun, t.clock = false, false, false, m.clock; !t.live() {
		t.sound = nil
	}
}

// rankSources brings the loudness of the heard sources up to date, and tries the next of the others against them.
func (m *Mixer) rankSources() {
	s := &m.sources
	s.mixed = slices.DeleteFunc(s.mixed, func(t *track) bool {
		t.loudness = t.heardRank(m.listener)
		t.wanted = t.wanted && t.loudness > 0
		if t.sound == nil || !t.wanted && (t.absence == 1 || !t.begun) {
			m.unmix(t)
		}
		return !t.mixed
	})
	m.findQuietest()
	for range min(len(s.all), sourcesPerBlock) {
		if s.next >= len(s.all) {
			s.next = 0
		}
		t := s.all[s.next]
		if !t.loop {
			t.catchUp(m.clock)
		}
		switch last := len(s.all) - 1; {
		case t.sound == nil && !t.mixed:
			s.all[s.next] = s.all[last]
			s.all, s.spare = s.all[:last], append(s.spare, t)
		case t.wanted || m.offer(t, 1):
			s.next++
		default:
			return
		}
	}
}

func (m *Mixer) advanceSources(out *block) {
	m.rankSources()
	for _, t := range m.sources.mixed {
		if t.sound == nil {
			continue
		}
		if !t.begun {
			t.begun, t.gain = true, t.target(m.listener, m.volume)
		}
		if t.wanted {
			t.absence = max(t.absence-swapStep, 0)
		} else {
			t.absence = min(t.absence+swapStep, 1)
		}
		t.advance(out, m.listener, m.volume)
	}
	m.clock++
}

func (t *track) heardRank(l listener) float32 {
	if t.paused || t.sound == nil {
		return 0
	}
	return t.rank(l)
}

// catchUp moves an unheard source to where it would be if it had been mixed. It does nothing to any other track.
func (t *track) catchUp(clock uint64) {
	if !t.isSource || t.mixed || t.sound == nil {
		return
	}
	blocks := clock - t.clock
	if t.clock = clock; t.paused {
		return
	}
	t.fade = clamp(t.fade+t.fadeStep*float32(blocks), 0, 1)
	end := uint64(t.sound.frames()) << fractionBits
	high, low := bits.Mul64(t.step()*blockFrames, blocks)
	switch {
	case high == 0 && low < end-t.cursor:
		t.cursor += low
	case t.loop:
		t.cursor, t.looped = (t.cursor+bits.Rem64(high, low, end))%end, true
	default:
		t.sound = nil
	}
}
