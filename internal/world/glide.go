package world

import (
	"math"
	"sync"
	"sync/atomic"

	"github.com/madang-engine/madang/internal/flat"
	"github.com/madang-engine/madang/vmath"
)

// gliding makes the transforms of some objects a function of the clock.
//
// What is stored of such an object is as of the start of its glide, and Present works out the rest when it is
// asked. So a loose one costs nothing in a frame, and the GPU makes its matrix. The others are moved as the frame begins.
type gliding struct {
	clock      float64
	glides     [2][]Glide // beside the transforms, of the objects in gliders
	gliders    flat.Set
	launching  flat.Set  // not zero for the words in which a draft has been given a glide
	firstGlide sync.Once // makes room for glides, which most scenes never need
	swept      int       // the word of gliders to be looked at next

	altered       flat.Set // gliders whose transform or glide has changed since TakeGlides yielded them
	roots, unsent flat.Set // what it returns
}

// Glide is a steady motion in the parent's space.
type Glide struct {
	Velocity vmath.Vec3
	Spin     float32 // about Y
	Seconds  float32
	fresh    bool // a draft has just been given it
	since    float64
}

func (g *Glide) moves() bool { return g.Seconds > 0 && (g.Velocity != vmath.Vec3{} || g.Spin != 0) }

// carry moves a transform from the start of the glide to a time, and returns the seconds that are left.
func (g *Glide) carry(t *vmath.Transform, clock float64) (left float32) {
	elapsed := float32(clock - g.since)
	if elapsed == 0 {
		return g.Seconds
	} else if elapsed > g.Seconds {
		elapsed = g.Seconds
	}
	t.Position = t.Position.Add(g.Velocity.Scale(elapsed))
	if half := g.Spin * elapsed / 2; half != 0 {
		square := half * half
		sin, cos := half*(1-square/6*(1-square/20)), 1-square/2*(1-square/12)
		if square > 0.04 { // beyond which those series are not exact
			sin, cos = vmath.Sin(half), vmath.Cos(half)
		}
		q := t.Rotation
		unit := 1.5 - (q.X*q.X+q.Y*q.Y+q.Z*q.Z+q.W*q.W)/2 // or rounding would add up, glide after glide
		sin, cos = sin*unit, cos*unit
		t.Rotation = vmath.Quat{X: cos*q.X + sin*q.Z, Y: cos*q.Y + sin*q.W, Z: cos*q.Z - sin*q.X, W: cos*q.W - sin*q.Y}
	}
	return g.Seconds - elapsed
}

// yield gives up the parts of a glide that a change to its transform overrules.
func (g *Glide) yield(position, rotation bool) {
	if position {
		g.Velocity = vmath.Vec3{}
	}
	if rotation {
		g.Spin = 0
	}
}

func (w *World) side(slot uint32) uint64 { return w.second[slot/64] >> (slot % 64) & 1 }

// Present returns an object's transform relative to its parent. Within Edit it is the one from before.
func (w *World) Present(slot uint32) vmath.Transform {
	side := w.side(slot)
	t := w.locals[side][slot]
	if w.gliders.Has(slot) {
		w.glides[side][slot].carry(&t, w.clock)
	}
	return t
}

// Position is that of Present. Copying the whole transform out for it would double the cost of moving an object.
func (w *World) Position(slot uint32) vmath.Vec3 {
	if w.gliders.Has(slot) {
		return w.Present(slot).Position
	}
	return w.Local(slot).Position
}

// Rotation is that of Present.
func (w *World) Rotation(slot uint32) vmath.Quat {
	if w.gliders.Has(slot) {
		return w.Present(slot).Rotation
	}
	return w.Local(slot).Rotation
}

// Change returns an object's transform, to be changed. A new position ends the travel of its glide, and a
// new rotation the spin.
func (w *World) Change(slot uint32, position, rotation bool) *vmath.Transform {
	if i, bit := slot/64, uint64(1)<<(slot%64); (w.gliders[i]|w.Carried[i]|w.heeded[i]|w.listed[i])&bit == 0 { // it concerns nothing else
		w.stale[i] |= bit
		return w.Local(slot)
	}
	if w.gliders.Has(slot) {
		w.restart(slot).yield(position, rotation)
	}
	w.Invalidate(slot)
	return w.Local(slot)
}

// restart has an object's glide start afresh from where it has got to, and ends it if it is over.
func (w *World) restart(slot uint32) *Glide {
	g := &w.glides[w.side(slot)][slot]
	g.Seconds, g.since = g.carry(w.Local(slot), w.clock), w.clock
	w.gliders.Put(slot, g.moves())
	w.altered.Add(slot)
	return g
}

// Launch gives an object a glide in place of any that it has. Within Edit it is for a claimed object's draft.
func (w *World) Launch(slot uint32, g Glide) {
	w.firstGlide.Do(w.makeGlides)
	if g.since = w.clock; w.Editing {
		if word := &w.launching[slot/64]; atomic.LoadUint64(word) == 0 { // a locked write for each would cost more than the rest
			atomic.StoreUint64(word, 1)
		}
		g.fresh = true
		w.glides[w.side(slot)^1][slot] = g
		return
	}
	if w.gliders.Has(slot) {
		w.restart(slot)
		w.Invalidate(slot)
	}
	if g.moves() {
		w.glides[w.side(slot)][slot] = g
		w.altered.Add(slot)
	}
	w.gliders.Put(slot, g.moves())
}

func (w *World) makeGlides() {
	for i := range w.glides {
		w.glides[i] = flat.Grow(w.glides[i], len(w.Nodes))
	}
}

// keepGlide is Keep's part for one who glides and has not been launched again. It reports whether the draft differs.
func (w *World) keepGlide(slot uint32, draft *vmath.Transform) bool {
	side := w.side(slot)
	present, g := w.locals[side][slot], w.glides[side][slot]
	if g.Seconds, g.since = g.carry(&present, w.clock), w.clock; *draft == present {
		return false
	}
	g.yield(draft.Position != present.Position, draft.Rotation != present.Rotation)
	w.glides[side^1][slot] = g
	return true
}

// SetClock moves the gliders on to a time, and tells those who watch them.
func (w *World) SetClock(clock float64) {
	if clock == w.clock {
		return
	}
	leap := !(math.Abs(clock-w.clock) < longestUnsent)
	if w.clock = clock; w.glides[0] == nil {
		return
	} else if leap {
		copy(w.altered, w.gliders)
	}
	// A few of the loose ones are restarted too, so that a glide that is over is noticed within a second.
	first := w.swept
	w.swept = (first + len(w.gliders)/64 + 1) % (len(w.gliders) + 1)
	for i, word := range w.gliders {
		if word == 0 {
			continue
		}
		w.noteMoves(i, word)
		linked, swept := w.heeded[i]|w.children[i], i >= first && (i < w.swept || w.swept <= first)
		if !swept {
			word &= linked
		}
		for ; word != 0; word &= word - 1 {
			slot := flat.Lowest(i, word)
			if g := &w.glides[w.side(slot)][slot]; linked&(word&-word) != 0 || !g.moves() || float32(clock-g.since) >= g.Seconds {
				w.restart(slot)
				w.Invalidate(slot)
			} else if clock-g.since > longestUnsent {
				w.altered.Add(slot)
			}
		}
	}
}

// longestUnsent is the seconds after which a glide is sent again and again, as the GPU's clock is too coarse for a long one.
const longestUnsent = 4

// Clock returns what SetClock has set.
func (w *World) Clock() float64 { return w.clock }

// TakeGlides returns the gliders that have no parent, whose matrices are left to the renderer, and those of them
// whose glide it lacks. The sets end with the last of those gliders, and are valid until the next call.
func (w *World) TakeGlides() (all, changed flat.Set) {
	if w.glides[0] == nil {
		return nil, nil
	}
	w.roots, w.unsent = flat.Grow(w.roots, len(w.gliders)), flat.Grow(w.unsent, len(w.gliders))
	end := 0
	for i, word := range w.gliders {
		if word &^= w.children[i]; word != 0 {
			end = i + 1
		}
		w.roots[i], w.unsent[i] = word, word&w.altered[i]
		w.altered[i] &^= word
	}
	return w.roots[:end], w.unsent[:end]
}

// Course returns what is stored of a glider, and the seconds since then.
func (w *World) Course(slot uint32) (from *vmath.Transform, g *Glide, elapsed float32) {
	side := w.side(slot)
	return &w.locals[side][slot], &w.glides[side][slot], float32(w.clock - w.glides[side][slot].since)
}
