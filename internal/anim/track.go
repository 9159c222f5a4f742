package anim

import "math"

// Track is an object's place in a clip, as a function of the clock, so that playing it takes no
// update at all. track.hlsli evaluates it the same way. The zero track holds the default pose.
//
//hlsl:record records.hlsli
type Track struct {
	clip   uint32 // with the flags below
	second uint32 // the clock at which phase and fade hold
	phase  float32
	rate   float32 // clips a second

	fade     float32
	fadeRate float32
	from     uint32 // the track that this one fades in over, in Tables.Fading; 0 for none
	pace     uint32 // the bits in which the object's speed differs from 1
}

func (t *Track) speed() float32 { return math.Float32frombits(t.pace ^ math.Float32bits(1)) }

// The parts of a track's clip.
//
//hlsl:const records.hlsli
const (
	trackClip    = 1<<24 - 1
	trackLoops   = 1 << 24
	trackPaused  = 1 << 25
	trackDropped = 1 << 26 // it is to be freed, with all that are older
)

func (t *Track) elapsed(clock float64) float64 {
	if t.clip&trackPaused != 0 {
		return 0
	}
	return clock - float64(t.second)
}

// progress counts the clips played, without wrapping or stopping.
func (t *Track) progress(clock float64) float64 {
	return float64(t.phase) + t.elapsed(clock)*float64(t.rate)
}

func (t *Track) phaseAt(clock float64) float64 { return t.confine(t.progress(clock)) }

// confine wraps a loop around, and stops any other clip at its ends.
func (t *Track) confine(progress float64) float64 {
	if t.clip&trackLoops != 0 {
		return progress - math.Floor(progress)
	}
	return min(max(progress, 0), 1)
}

func (t *Track) weightAt(clock float64) float64 {
	if t.from == 0 {
		return 1
	}
	return min(max(float64(t.fade)+t.elapsed(clock)*float64(t.fadeRate), 0), 1)
}

// anchor makes the track pass through a phase and a weight now, at its present rates.
func (t *Track) anchor(clock, phase, weight float64) {
	t.second = uint32(clock)
	since := t.elapsed(clock)
	played := since * float64(t.rate)

	// Rounding, here or on the GPU, must not wrap a loop's start round to its end, or take a clip back from its end.
	loops, rounding := t.clip&trackLoops != 0, 4e-7*math.Abs(played)
	switch {
	case phase == 0 && loops, phase == 1 && played > 0:
		phase += rounding
	case phase == 0 && played < 0:
		phase -= rounding
	}
	t.phase, t.fade = float32(phase-played), float32(weight-since*float64(t.fadeRate))
}

// Playback is what an object is playing.
type Playback struct {
	Clip          int     // an index of the model's clips, or model.None
	Phase         float64 // from 0 to 1
	Weight        float64 // below 1 during a cross-fade
	Speed         float32
	Loops, Paused bool
}

// Playback returns the state of an object's newest track.
func (s *State) Playback(slot uint32) Playback {
	t := &s.Tracks.Items[slot]
	return Playback{
		Clip: int(t.clip&trackClip) - 1, Phase: t.phaseAt(s.clock), Weight: t.weightAt(s.clock),
		Speed: t.speed(), Loops: t.clip&trackLoops != 0, Paused: t.clip&trackPaused != 0,
	}
}

// Play starts a clip, or the default pose, and fades it in over whatever shows now. It ends a pause.
func (s *State) Play(slot uint32, clip int, loop bool, fadeSeconds float32) {
	if s.Tracks.Items[slot].clip&trackPaused != 0 {
		s.SetPaused(slot, false)
	}
	t := s.edit(slot)
	next := Track{clip: uint32(clip + 1), pace: t.pace}
	if loop {
		next.clip |= trackLoops
	}
	if fadeSeconds > 1e-4 {
		s.dropFaded(t)
		next.from, next.fadeRate = t.from, 1/fadeSeconds
		if t.weightAt(s.clock) > 1e-4 { // one that has not begun to show would only crowd out those that do
			next.from = s.keepFading(t)
		}
	} else {
		s.dropOlder(t)
	}
	c := s.rig(slot).clipOf(&next)
	next.rate = c.rate(next.speed())
	phase := 0.0
	if next.rate < 0 && !loop {
		phase = 1
	}
	next.anchor(s.clock, phase, 0)
	*t = next
	s.ask(slot, c)
}

func (s *State) edit(slot uint32) *Track {
	s.mark(s.Tracks.Changed, slot)
	return &s.Tracks.Items[slot]
}

func (g *Rig) clipOf(t *Track) *clip { return &g.clips[t.clip&trackClip] }

func (c *clip) rate(speed float32) float32 {
	if c.duration > ShortestClip {
		return speed / c.duration
	}
	return 0
}

// Seek moves the newest track to a phase.
func (s *State) Seek(slot uint32, phase float64) {
	t := s.edit(slot)
	s.dropFaded(t)
	t.anchor(s.clock, t.confine(phase), t.weightAt(s.clock))
	s.ask(slot, s.rig(slot).clipOf(t))
}

// SetSpeed changes the rate of an object's clips, but not that of its fades.
func (s *State) SetSpeed(slot uint32, speed float32) {
	g := s.rig(slot)
	s.retime(slot, func(t *Track) {
		t.pace = math.Float32bits(speed) ^ math.Float32bits(1)
		t.rate = g.clipOf(t).rate(speed)
	})
}

// SetPaused stops or starts an object's clips and fades.
func (s *State) SetPaused(slot uint32, paused bool) {
	s.retime(slot, func(t *Track) {
		if t.clip &^= trackPaused; paused {
			t.clip |= trackPaused
		}
	})
}

// retime changes all of an object's tracks without moving them.
func (s *State) retime(slot uint32, change func(*Track)) {
	t := s.edit(slot)
	for s.dropFaded(t); ; t = s.editOlder(t.from) {
		phase, weight := t.phaseAt(s.clock), t.weightAt(s.clock)
		change(t)
		t.anchor(s.clock, phase, weight)
		if s.ask(slot, s.rig(slot).clipOf(t)); t.from == 0 {
			return
		}
	}
}
