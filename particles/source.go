package particles

import (
	"cmp"
	"math"
	"slices"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/vmath"
)

// source is an emitter at work: it decides when particles are born, and holds their pages.
type source struct {
	emitter *Emitter // nil once that has been removed
	object  madang.GameObject
	pending []Emission
	pages   []page // from the oldest; all but the last are full

	number   uint32 // among the scene's sources, so that clones differ
	born     uint32
	owed     float64    // the part of a particle that Rate has not given yet
	position vmath.Vec3 // in the last frame
	running  bool       // in the last frame
	started  bool
}

// page is room in the pool for pageSize particles.
type page struct {
	index, count uint32
	latest       float64 // birth
}

// stream is particles that are born at even intervals along a line.
type stream struct {
	birth
	total          int
	time, interval float64
}

// expire gives back the pages whose particles have all died.
func (src *source) expire(p *pool, now float64) {
	dead := len(src.pages)
	if e := src.emitter; e != nil {
		oldest := now - float64(e.life().Y)
		for dead = 0; dead < len(src.pages) && src.pages[dead].latest <= oldest; {
			dead++
		}
	}
	for _, page := range src.pages[:dead] {
		p.free = append(p.free, page.index)
	}
	src.pages = slices.Delete(src.pages, 0, dead)
}

// step gives birth to this frame's particles. anchor is what their places are counted from.
func (src *source) step(p *pool, style uint32, anchor vmath.Vec3, clock *madang.Time) {
	e, o, pending := src.emitter, src.object, src.pending
	src.pending = src.pending[:0]
	if !o.Active() || !o.Enabled(e) {
		src.running = false
		return
	}
	for i := range pending {
		at := &pending[i]
		s := stream{total: at.Count, time: clock.Total, birth: birth{
			position: at.Position.Sub(anchor), rotation: vmath.Quat{W: 1}, velocity: at.Velocity,
			scale: cmp.Or(at.Scale, 1), color: cmp.Or(at.Color, vmath.White), style: style,
		}}
		if at.Direction != (vmath.Vec3{}) {
			s.rotation = vmath.TurnBetween(vmath.Up, at.Direction.Normalize())
		}
		src.give(p, &s)
	}

	from, position := e.Age, o.WorldPosition().Sub(anchor)
	if e.Age += float64(clock.Delta); !src.started {
		from = max(e.Age-float64(e.life().Y), 0)
	}
	if !src.running {
		src.position = position
	}
	if e.Age > from && (e.Rate > 0 || len(e.Bursts) > 0) {
		own := birth{position: position, rotation: o.WorldRotation(), scale: o.WorldScale().Abs().Largest(), color: vmath.White, style: style}
		src.run(p, own, from, clock.Total-e.Age)
	}
	src.position, src.running, src.started = position, true, true
}

// run follows Rate and Bursts from an age to the present one. start is the scene's time at an age of 0.
func (src *source) run(p *pool, own birth, from, start float64) {
	e := src.emitter
	to := e.Age
	if e.Duration > 0 {
		to = min(to, float64(e.Duration))
	}
	if rate := float64(e.Rate); rate > 0 && to > from {
		// Each is born where the object was at its moment, so a fast one leaves no gaps.
		wait, velocity := (1-src.owed)/rate, own.position.Sub(src.position).Scale(float32(1/(e.Age-from)))
		due, owed := math.Modf(src.owed + (to-from)*rate)
		s := stream{own, int(min(due, MaxParticles)), start + from + wait, 1 / rate}
		s.position, s.stride = src.position.Add(velocity.Scale(float32(wait))), velocity.Scale(1/e.Rate)
		src.owed = owed
		src.give(p, &s)
	}
	for _, b := range e.Bursts {
		at, every := float64(b.At), cmp.Or(float64(b.Every), math.Inf(1))
		if at < from {
			at += math.Ceil((from-at)/cmp.Or(float64(b.Every), 1)) * every
		}
		for ; at < to; at += every {
			src.give(p, &stream{birth: own, total: b.Count, time: start + at})
		}
	}
}

// give finds room for as much of a stream as fits.
func (src *source) give(p *pool, s *stream) {
	s.birth.interval = float32(s.interval * ticksPerSecond)
	for s.total > 0 {
		if n := len(src.pages); n == 0 || src.pages[n-1].count == pageSize {
			index, found := p.take(src.emitter.segments())
			if !found {
				return
			}
			src.pages = append(src.pages, page{index: index, latest: math.Inf(-1)})
		}
		last := &src.pages[len(src.pages)-1]
		count := min(s.total, pageSize-int(last.count))
		s.slot, s.count, s.tick = last.index*pageSize+last.count, uint32(count), ticks(s.time)
		s.seed = src.emitter.Seed*0x85ebca6b + src.number*0x9e3779b9 + src.born
		p.births = append(p.births, s.birth)

		last.count, last.latest = last.count+s.count, max(last.latest, s.time+float64(count-1)*s.interval)
		src.born += s.count
		s.total, s.time, s.position = s.total-count, s.time+float64(count)*s.interval, s.position.Add(s.stride.Scale(float32(count)))
	}
}

func ticks(seconds float64) uint32 { return uint32(int64(math.Floor(seconds * ticksPerSecond))) }

const maxPages = MaxParticles / pageSize

// pool hands out the pages of the one buffer that holds a scene's particles.
type pool struct {
	pages  int // that have ever been taken
	free   []uint32
	load   int     // pages in use, times their segments
	births []birth // of this frame
}

func (p *pool) take(segments int) (index uint32, found bool) {
	if p.load+segments > maxPages {
		return 0, false
	}
	p.load += segments
	if n := len(p.free); n > 0 {
		index, p.free = p.free[n-1], p.free[:n-1]
		return index, true
	}
	p.pages++
	return uint32(p.pages - 1), true
}
