package anim

import (
	"math"

	"github.com/madang-engine/madang/model"
)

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
	from     uint32 // the track that this one fades in over, in Tables.Linked; 0 for none
	// In a blend, extra has the shares of its second and third clips. Unless the object is an actor, it has
	// the bits in which its speed differs from 1.
	extra uint32
}

func (t *Track) speed() float32 { return math.Float32frombits(t.extra ^ math.Float32bits(1)) }

// The parts of a track's clip.
//
//hlsl:const records.hlsli
const (
	trackClip    = 1<<24 - 1
	trackLoops   = 1 << 24
	trackPaused  = 1 << 25
	trackDropped = 1 << 26 // it is to be freed, with all that are older
	trackBlend   = 1 << 27 // it has a blend's cell, in Tables.Clips, in place of a clip
	trackReturns = 1 << 28 // it fades out when it ends
	trackCast    = 1 << 29 // it is no track, but an actor's cast
	trackBears   = 1 << 30 // something is attached to its object
)

// Slack is the part of a clip or a fade by which a sum of frame times may fall short of its end.
const Slack = 1e-6

func (t *Track) fadeSeconds() float32 {
	if t.fadeRate == 0 {
		return 0
	}
	return 1 / t.fadeRate
}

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

// Playback is what one layer of an object is playing.
type Playback struct {
	Motion        int     // as in Start
	Clip          int     // that, or the clip with the largest share in a blend
	Phase         float64 // from 0 to 1
	Weight        float64 // below 1 during a cross-fade
	Duration      float32
	Speed         float32
	Loops, Paused bool
}

// Playback returns the state of a layer's newest track.
func (s *State) Playback(slot uint32, layer int) Playback {
	t := s.head(slot, layer)
	p := Playback{
		Motion: model.None, Clip: model.None, Phase: t.phaseAt(s.clock), Weight: t.weightAt(s.clock),
		Speed: s.speed(slot), Loops: t.clip&trackLoops != 0, Paused: s.paused(slot),
	}
	if g := s.rig(slot); g != nil {
		p.Motion, p.Clip, p.Duration = int(t.clip&trackClip)-1, int(t.clip&trackClip)-1, s.duration(g, t)
		if b := s.blendOf(t); b >= 0 {
			p.Motion, p.Clip = len(g.model.Clips)+b, s.lead(g, t).clip.number-1
		}
	}
	return p
}

func (s *State) speed(slot uint32) float32 {
	if a := s.actor(slot); a != nil {
		return a.speed
	}
	return s.Tracks.Items[slot].speed()
}

func (s *State) paused(slot uint32) bool { return s.Tracks.Items[slot].clip&trackPaused != 0 }

// Start says what to play, and how.
type Start struct {
	Motion  int     // from Rig.Motion, or model.None: the default pose, or over the base nothing
	Fade    float32 // seconds
	Once    bool
	Returns bool // at its end it fades out as it faded in; for a layer over the base
}

// Play starts something on a layer, and fades it in over whatever shows there now. It ends a pause, and
// takes the layer out of its state.
func (s *State) Play(slot uint32, layer int, how Start) {
	s.unpause(slot)
	s.start(slot, layer, how)
	if a := s.actor(slot); a != nil {
		a.states[layer] = 0
		s.setAlarm(slot)
	}
}

func (s *State) unpause(slot uint32) {
	if s.paused(slot) {
		s.SetPaused(slot, false)
	}
}

func (s *State) start(slot uint32, layer int, how Start) {
	g := s.rig(slot)
	blend := how.Motion - len(g.model.Clips)
	if blend >= 0 {
		s.act(slot)
	}
	t := s.editHead(slot, layer)
	next := Track{clip: uint32(how.Motion+1) | t.clip&(trackBears|trackPaused), extra: t.extra}
	if blend >= 0 {
		b := &g.graph.blends[blend]
		b.place(&next, b.valueFor(s.actor(slot)))
	}
	if !how.Once {
		next.clip |= trackLoops
	} else if how.Returns && how.Motion != model.None {
		next.clip |= trackReturns
	}
	if how.Fade > 1e-4 {
		s.dropFaded(t)
		next.from, next.fadeRate = s.keepFading(t), 1/how.Fade
		t = s.editHead(slot, layer) // it may have moved
	} else {
		s.dropOlder(t)
	}
	next.rate = rate(s.speed(slot), s.duration(g, &next))
	phase := 0.0
	if next.rate < 0 && how.Once {
		phase = 1
	}
	next.anchor(s.clock, phase, 0)
	*t = next
	s.ask(slot, g, t)
}

func (s *State) edit(slot uint32) *Track {
	s.mark(s.Tracks.Changed, slot)
	return &s.Tracks.Items[slot]
}

func (g *Rig) clipOf(t *Track) *clip { return &g.clips[t.clip&trackClip] }

func rate(speed, duration float32) float32 {
	if duration > ShortestClip {
		return speed / duration
	}
	return 0
}

// Seek moves a layer's newest track to a phase.
func (s *State) Seek(slot uint32, layer int, phase float64) {
	t := s.editHead(slot, layer)
	s.dropFaded(t)
	t.anchor(s.clock, t.confine(phase), t.weightAt(s.clock))
	s.ask(slot, s.rig(slot), t)
	s.setAlarm(slot)
}

// SetSpeed changes the rate of an object's clips, but not that of its fades.
func (s *State) SetSpeed(slot uint32, speed float32) {
	if a := s.actor(slot); a != nil {
		a.speed = speed
	} else {
		s.edit(slot).extra = math.Float32bits(speed) ^ math.Float32bits(1)
	}
	s.retimeAll(slot, func(*Track) {})
}

// SetPaused stops or starts an object's clips and fades.
func (s *State) SetPaused(slot uint32, paused bool) {
	pause := func(t *Track) {
		if t.clip &^= trackPaused; paused {
			t.clip |= trackPaused
		}
	}
	s.retimeAll(slot, pause)
	pause(s.edit(slot)) // which may be a cast
}

func (s *State) retimeAll(slot uint32, change func(*Track)) {
	for layer := range s.rig(slot).graph.LayerCount() {
		if layer > 0 && (s.actor(slot) == nil || s.cast(slot).heads[layer] == 0) {
			continue
		}
		t := s.editHead(slot, layer)
		s.dropFaded(t)
		for s.retime(slot, t, change); t.from > nothing; s.retime(slot, t, change) {
			t = s.editLinked(t.from)
		}
	}
	s.setAlarm(slot)
}

// retime changes one of an object's tracks without moving it, and brings its rate up to date.
func (s *State) retime(slot uint32, t *Track, change func(*Track)) {
	g, phase, weight := s.rig(slot), t.phaseAt(s.clock), t.weightAt(s.clock)
	change(t)
	t.rate = rate(s.speed(slot), s.duration(g, t))
	t.anchor(s.clock, phase, weight)
	s.ask(slot, g, t)
}
