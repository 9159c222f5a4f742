package render

import (
	"math"

	"github.com/madang-engine/madang/internal/flat"
	"github.com/madang-engine/madang/vmath"
)

// maxTracks is the most clips that one object mixes. Beyond it the oldest, by then faint, is dropped.
const maxTracks = 16

// track is an object's place in a clip, as a function of the clock, so that playing it takes no
// update at all. track.hlsli evaluates it the same way. The zero track holds the default pose.
type track struct {
	clip   uint32 // with the flags below
	second uint32 // the clock at which phase and fade hold
	phase  float32
	rate   float32 // clips a second

	fade     float32
	fadeRate float32
	from     uint32 // the track that this one fades in over, in Renderer.fading; 0 for none
	pace     uint32 // the bits in which the object's speed differs from 1
}

func (t *track) speed() float32 { return math.Float32frombits(t.pace ^ math.Float32bits(1)) }

const (
	trackClip   = 1<<24 - 1
	trackLoops  = 1 << 24
	trackPaused = 1 << 25
)

func (t *track) elapsed(clock float64) float64 {
	if t.clip&trackPaused != 0 {
		return 0
	}
	return clock - float64(t.second)
}

// progress counts the clips played, without wrapping or stopping.
func (t *track) progress(clock float64) float64 {
	return float64(t.phase) + t.elapsed(clock)*float64(t.rate)
}

func (t *track) phaseAt(clock float64) float64 { return t.confine(t.progress(clock)) }

// confine wraps a loop around, and stops any other clip at its ends.
func (t *track) confine(progress float64) float64 {
	if t.clip&trackLoops != 0 {
		return progress - math.Floor(progress)
	}
	return min(max(progress, 0), 1)
}

func (t *track) weightAt(clock float64) float64 {
	if t.from == 0 {
		return 1
	}
	return min(max(float64(t.fade)+t.elapsed(clock)*float64(t.fadeRate), 0), 1)
}

// anchor makes the track pass through a phase and a weight now, at its present rates.
func (t *track) anchor(clock, phase, weight float64) {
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
func (r *Renderer) Playback(slot uint32) Playback {
	t := &r.tracks.items[slot]
	return Playback{
		Clip: int(t.clip&trackClip) - 1, Phase: t.phaseAt(r.clock), Weight: t.weightAt(r.clock),
		Speed: t.speed(), Loops: t.clip&trackLoops != 0, Paused: t.clip&trackPaused != 0,
	}
}

// Play starts a clip, or the default pose, and fades it in over whatever shows now. It ends a pause.
func (r *Renderer) Play(slot uint32, clip int, loop bool, fadeSeconds float32) {
	shape := r.Shape(slot)
	r.bake(shape, clip+1)
	if r.tracks.items[slot].clip&trackPaused != 0 {
		r.SetPaused(slot, false)
	}
	t := r.tracks.edit(slot)
	next := track{clip: uint32(clip + 1), pace: t.pace}
	if loop {
		next.clip |= trackLoops
	}
	if fadeSeconds > 1e-4 {
		r.dropFaded(t)
		next.from, next.fadeRate = t.from, 1/fadeSeconds
		if t.weightAt(r.clock) > 1e-4 { // one that has not begun to show would only crowd out those that do
			next.from = r.keepFading(*t)
		}
	} else {
		r.dropOlder(t)
	}
	next.rate = shape.rate(&next)
	phase := 0.0
	if next.rate < 0 && !loop {
		phase = 1
	}
	next.anchor(r.clock, phase, 0)
	*t = next
}

func (s *Shape) rate(t *track) float32 {
	if clip := t.clip & trackClip; clip > 0 && s.Model.Clips[clip-1].Duration > ShortestClip {
		return t.speed() / s.Model.Clips[clip-1].Duration
	}
	return 0
}

// Seek moves the newest track to a phase.
func (r *Renderer) Seek(slot uint32, phase float64) {
	t := r.tracks.edit(slot)
	r.dropFaded(t)
	t.anchor(r.clock, t.confine(phase), t.weightAt(r.clock))
}

// SetSpeed changes the rate of an object's clips, but not that of its fades.
func (r *Renderer) SetSpeed(slot uint32, speed float32) {
	shape := r.Shape(slot)
	r.retime(slot, func(t *track) {
		t.pace = math.Float32bits(speed) ^ math.Float32bits(1)
		t.rate = shape.rate(t)
	})
}

// SetPaused stops or starts an object's clips and fades.
func (r *Renderer) SetPaused(slot uint32, paused bool) {
	r.retime(slot, func(t *track) {
		if t.clip &^= trackPaused; paused {
			t.clip |= trackPaused
		}
	})
}

// retime changes all of an object's tracks without moving them.
func (r *Renderer) retime(slot uint32, change func(*track)) {
	t := r.tracks.edit(slot)
	for r.dropFaded(t); ; t = r.fading.edit(t.from) {
		phase, weight := t.phaseAt(r.clock), t.weightAt(r.clock)
		change(t)
		t.anchor(r.clock, phase, weight)
		if t.from == 0 {
			return
		}
	}
}

func (r *Renderer) keepFading(t track) uint32 {
	index := uint32(len(r.fading.items))
	if last := len(r.freeFading) - 1; last >= 0 {
		index, r.freeFading = r.freeFading[last], r.freeFading[:last]
	} else {
		// Growing stalls a frame, so where many objects fade it is done once, with room for all.
		if slots := len(r.tracks.items); int(index) == cap(r.fading.items) && int(index) > slots/256 {
			r.fading.items = flat.Grow(r.fading.items, max(slots+slots/8, int(index)+1))[:index]
		}
		r.fading.grow(int(index) + 1)
		r.freeFading = flat.Grow(r.freeFading, cap(r.fading.items))[:0]
	}
	*r.fading.edit(index) = t
	return index
}

// dropFaded frees the tracks that no longer show. Doing so only when an object's tracks change anyway
// means that the end of a fade costs nothing.
func (r *Renderer) dropFaded(t *track) {
	for depth := 2; t.from != 0; depth++ {
		if t.weightAt(r.clock) == 1 || depth == maxTracks {
			r.dropOlder(t)
			return
		}
		t = r.fading.edit(t.from)
	}
}

func (r *Renderer) dropOlder(t *track) {
	for from := t.from; from != 0; from = r.fading.items[from].from {
		r.freeFading = append(r.freeFading, from)
	}
	t.from = 0
}

// NodeTransform returns the matrix from a node of an object's model to the object, as pose.hlsl has it now.
func (r *Renderer) NodeTransform(slot uint32, node int) vmath.Affine {
	shape, matrix := r.Shape(slot), vmath.Identity
	for ; node >= 0; node = shape.Model.Nodes[node].Parent {
		t := &r.tracks.items[slot]
		local := r.sampleNode(shape, t, node)
		for left := 1 - t.weightAt(r.clock); left > 0; {
			t = &r.fading.items[t.from]
			share := left * t.weightAt(r.clock)
			left -= share
			local = local.Lerp(r.sampleNode(shape, t, node), float32(share/max(1-left, 1e-20)))
		}
		matrix = matrix.Mul(local.Affine())
	}
	return matrix
}

func (r *Renderer) sampleNode(s *Shape, t *track, node int) vmath.Transform {
	c := &s.clips[t.clip&trackClip]
	at := t.phaseAt(r.clock) * float64(c.steps)
	frame := int(at + 1e-3)
	frames := r.tables.items[int(c.frames.start)+frameNodes+3*node:]
	a, b := frames[frame*c.frameSize:], frames[min(frame+1, c.steps)*c.frameSize:]
	ratio := func(property int) float32 {
		if a[0][3]&(1<<property) != 0 {
			return 0
		}
		return max(float32(at)-float32(frame), 0)
	}
	return vmath.Transform{
		Position: a[0].floats().Lerp(b[0].floats(), ratio(0)).XYZ(),
		Rotation: vmath.Quat(a[1].floats()).Slerp(vmath.Quat(b[1].floats()), ratio(1)),
		Scale:    a[2].floats().Lerp(b[2].floats(), ratio(2)).XYZ(),
	}
}
