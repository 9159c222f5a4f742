package anim

import (
	"iter"
	"math"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/madang-engine/madang/motion"
)

// An actor is an object that has used more than one clip at a time: a blend, a layer, a parameter,
// a state or a pose of its own. Until then it has none of what is in this file.
type actor struct {
	slot, rig  uint32
	speed      float32
	triggers   uint32
	parameters [motion.MaxParameters]float32
	states     [Layers]uint16 // one more than an index; 0 for none
}

// cast takes the place of an actor's track in Tables.Tracks, and leads to a track for each layer. sources.hlsli reads it.
type cast struct {
	flags   uint32         // as a track's, with the object's own pose in place of a clip
	heads   [Layers]uint32 // in Tables.Linked
	weights [motion.MaxLayers]uint16
}

const (
	actorBlock = 256
	isActor    = 1 << 31 // in State.rigOf, beside the index of one
)

// actors lie in blocks that never move, so that goroutines can add some while they use others.
type actors struct {
	blocks     []*block // with room for every slot
	actorLock  sync.Mutex
	made       uint32
	freeActors []uint32
	actorCount int
}

type block struct {
	actors  [actorBlock]actor
	due     [actorBlock]float64 // the clock at which each changes by itself
	soonest float64             // none of those is sooner, unless it is stale
	stale   atomic.Bool
}

// actor returns nil for an object that is not one.
func (s *State) actor(slot uint32) *actor {
	index := s.rigOf[slot]
	if index&isActor == 0 {
		return nil
	}
	return &s.blocks[index&^isActor/actorBlock].actors[index%actorBlock]
}

func (s *State) cast(slot uint32) *cast { return (*cast)(unsafe.Pointer(&s.Tracks.Items[slot])) }

// act makes an object an actor, if it is not yet.
func (s *State) act(slot uint32) *actor {
	if a := s.actor(slot); a != nil {
		return a
	}
	rig, base := s.rigOf[slot], *s.edit(slot)
	s.rigOf[slot] = isActor | s.takeActor()
	a := s.actor(slot)
	*a = actor{slot: slot, rig: rig, speed: base.speed()}
	*s.cast(slot) = cast{
		flags: trackCast | base.clip&(trackBears|trackPaused), heads: [Layers]uint32{s.link(&base)},
		weights: [motion.MaxLayers]uint16{whole, whole, whole, whole},
	}
	return a
}

func (s *State) takeActor() (index uint32) {
	s.actorLock.Lock()
	defer s.actorLock.Unlock()
	s.actorCount++
	if last := len(s.freeActors) - 1; last >= 0 {
		index, s.freeActors = s.freeActors[last], s.freeActors[:last]
		return index
	}
	if s.made%actorBlock == 0 {
		b := &block{soonest: math.Inf(1)}
		for i := range b.due {
			b.due[i] = math.Inf(1)
		}
		s.blocks[s.made/actorBlock] = b
	}
	s.made++
	return s.made - 1
}

// retire frees all that an actor has. Its track is then to be overwritten.
func (s *State) retire(slot uint32) {
	s.ClearOwnPose(slot)
	s.setDue(slot, math.Inf(1))
	for _, head := range s.cast(slot).heads {
		s.release(head)
	}
	s.freeActors, s.actorCount = append(s.freeActors, s.rigOf[slot]&^isActor), s.actorCount-1
}

// head returns the newest track of a layer, which is the zero track if it has never played.
func (s *State) head(slot uint32, layer int) *Track {
	switch {
	case s.rigOf[slot]&isActor != 0:
		return s.linked(s.cast(slot).heads[layer])
	case layer == 0:
		return &s.Tracks.Items[slot]
	}
	return s.linked(0)
}

func (s *State) editHead(slot uint32, layer int) *Track {
	if layer == 0 && s.rigOf[slot]&isActor == 0 {
		return s.edit(slot)
	}
	s.act(slot)
	c := s.cast(slot)
	if c.heads[layer] == 0 {
		s.edit(slot)
		c.heads[layer] = s.link(&Track{clip: c.flags & trackPaused})
	}
	return s.editLinked(c.heads[layer])
}

// Weight returns how much a layer counts.
func (s *State) Weight(slot uint32, layer int) float32 {
	if layer == 0 || s.actor(slot) == nil {
		return 1
	}
	return float32(s.cast(slot).weights[layer-1]) / whole
}

// SetWeight sets that, from 0 to 1, for a layer over the base.
func (s *State) SetWeight(slot uint32, layer int, weight float32) {
	s.act(slot)
	s.edit(slot)
	s.cast(slot).weights[layer-1] = uint16(weight*whole + 0.5)
}

func (s *State) setDue(slot uint32, clock float64) {
	index := s.rigOf[slot] &^ isActor
	if b := s.blocks[index/actorBlock]; b.due[index%actorBlock] != clock {
		b.due[index%actorBlock] = clock
		raise(&b.stale)
	}
}

// dueBy yields the actors whose alarm comes by a time, and where it is kept.
func (s *State) dueBy(clock float64) iter.Seq2[uint32, *float64] {
	return func(yield func(uint32, *float64) bool) {
		for _, b := range s.blocks[:(s.made+actorBlock-1)/actorBlock] {
			if b.soonest > clock && !b.stale.Load() {
				continue
			}
			soonest := math.Inf(1)
			for i := range b.due {
				if b.due[i] <= clock && !yield(b.actors[i].slot, &b.due[i]) {
					return
				}
				if b.due[i] < soonest {
					soonest = b.due[i]
				}
			}
			b.soonest = soonest
			b.stale.Store(false)
		}
	}
}
