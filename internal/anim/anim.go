// Package anim holds what each object of a scene is playing, and needs no device.
//
// An object's track gives its place in a clip as a function of the clock, so playing takes no update.
// Game code reads tracks and the model's own keys. For the GPU, Bake keeps the clips that are in use
// sampled into frames; that is only a cache, and nothing that game code reads depends on it.
//
// An object that blends, or has layers, states or a pose of its own, is an actor, with a track for each layer.
package anim

import (
	"sync/atomic"

	"github.com/madang-engine/madang/internal/flat"
	"github.com/madang-engine/madang/vmath"
)

// Texel is the unit in which shaders read a table.
type Texel = [4]uint32

// Tables is what a renderer copies to the GPU. It clears the marks of change, and alters nothing else.
type Tables struct {
	Tracks   flat.Array[Track]       // by slot
	Linked   flat.Array[Track]       // those of actors, and those that newer ones fade in over; 0 is none
	Clips    flat.Pool[Texel]        // the records of rigs, with their clips, pages and graphs
	Own      flat.Pool[Texel]        // the poses that game code has given
	Frames   flat.Heap[Texel]        // baked local transforms, from which near objects are posed
	Palettes flat.Heap[vmath.Affine] // baked poses, which far objects read as they are
}

// State is the animation of one scene, whose objects it knows by slot.
type State struct {
	Tables
	clock  float64
	shared bool

	rigOf    []uint32 // by slot: an index of rigs, or of an actor, which has that
	rigs     []*Rig   // 0 is none
	freeRigs []uint32

	waiting flat.Set    // the objects that play a clip which is not baked whole
	asked   atomic.Bool // one of those has changed since the last Bake

	bearers int

	actors
	fades
	cache
}

// New returns a state with no objects.
func New() *State {
	s := &State{rigs: []*Rig{nil}, fades: fades{deepest: maxTracks}, cache: newCache()}
	s.Clips, s.Own = flat.NewPool[Texel](1), flat.NewPool[Texel](1)
	s.Linked.Grow(nothing + 1)
	s.Grow(64)
	return s
}

// Grow makes room for objects in slots below count.
func (s *State) Grow(count int) {
	s.Tracks.Grow(count)
	s.waiting.Grow(count)
	s.rigOf = flat.Grow(s.rigOf, count)
	s.blocks = flat.Grow(s.blocks, count/actorBlock+1)
}

// Clock returns the time, in seconds, at which clips are seen and changed.
func (s *State) Clock() float64 { return s.clock }

// SetClock sets that, and lets no state end by itself: Advance does.
func (s *State) SetClock(seconds float64) {
	s.clock = seconds
	s.limitFades()
}

// SetShared begins or ends a time in which goroutines may together read objects and change what they
// play, and do nothing else. While one changes an object, no other may use that object. Their slots may be any.
func (s *State) SetShared(shared bool) {
	if s.shared = shared; !shared {
		s.settleFades()
	}
}

// mark adds to a set that other goroutines may be adding to.
func (s *State) mark(set flat.Set, index uint32) {
	if s.shared {
		set.AddShared(index)
	} else {
		set.Add(index)
	}
}

// raise sets a flag without taking its cache line from the other cores each time.
func raise(flag *atomic.Bool) {
	if !flag.Load() {
		flag.Store(true)
	}
}

// AddRig makes a finished rig ready to be bound and drawn.
func (s *State) AddRig(g *Rig) {
	if last := len(s.freeRigs) - 1; last >= 0 {
		g.index, s.freeRigs = s.freeRigs[last], s.freeRigs[:last]
	} else {
		g.index, s.rigs = uint32(len(s.rigs)), append(s.rigs, nil)
	}
	s.rigs[g.index], g.record = g, s.Clips.Take(rigTexels+len(g.clips))
	s.want(&s.pagesOf(g, &g.clips[0])[0])
}

// RemoveRig frees, for good, a rig that no object plays. It does nothing to one that has not been added.
func (s *State) RemoveRig(g *Rig) {
	if g == nil || g.index == 0 {
		return
	}
	s.rigs[g.index], s.freeRigs, g.index = nil, append(s.freeRigs, g.index), 0
	s.Clips.Give(g.record)
	s.Clips.Give(g.shapeRecord)
	s.Clips.Give(g.graph.record)
	for i := range g.clips {
		s.forget(&g.clips[i])
	}
}

// Bind puts an object in the default pose of a rig, at speed 1. With nil it has none.
func (s *State) Bind(slot uint32, g *Rig) {
	if t := &s.Tracks.Items[slot]; *t != (Track{}) {
		if t.clip&trackBears != 0 {
			s.bearers--
		}
		if s.actor(slot) != nil {
			s.retire(slot)
		} else {
			s.dropOlder(t)
		}
		*s.edit(slot) = Track{}
	}
	if s.rigOf[slot] = 0; g != nil {
		s.rigOf[slot] = g.index
	}
}

// Rig returns the rig that an object is bound to, or nil.
func (s *State) Rig(slot uint32) *Rig { return s.rig(slot) }

func (s *State) rig(slot uint32) *Rig {
	if a := s.actor(slot); a != nil {
		return s.rigs[a.rig]
	}
	return s.rigs[s.rigOf[slot]]
}
