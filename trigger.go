package madang

import (
	"cmp"
	"slices"

	"github.com/madang-engine/madang/internal/flat"
)

// TriggerEnterer is a component that wants a call when its object's collider has begun to overlap
// another, and at least one of the two is a trigger. Trigger calls come after every Tick and before
// any FinalTick, and may change the scene freely.
type TriggerEnterer interface{ OnTriggerEnter(o, other GameObject) }

// TriggerStayer is a component that wants a call in each later frame in which they still overlap.
type TriggerStayer interface{ OnTriggerStay(o, other GameObject) }

// TriggerExiter is a component that wants a call when they have ceased to, for whatever reason.
// So other may have been destroyed: it still compares equal to the handle that entered.
type TriggerExiter interface{ OnTriggerExit(o, other GameObject) }

// triggers remembers what overlaps from frame to frame, and looks again only where something changed.
type triggers struct {
	changed       slotQueue // since the overlaps were found
	listeners     flat.Set
	listenerCount int
	overlaps      []overlap // sorted
	former        []overlap // those of the frame before
	audience      []*script
}

// overlap is an object that listens, and one that it touches.
type overlap struct{ listener, other GameObject }

func compareOverlaps(a, b overlap) int {
	key := func(o GameObject) uint64 { return uint64(o.slot)<<32 | uint64(o.generation) }
	if a.listener != b.listener {
		return cmp.Compare(key(a.listener), key(b.listener))
	}
	return cmp.Compare(key(a.other), key(b.other))
}

func listensToTriggers(scripts []*script) bool { return slices.ContainsFunc(scripts, hearsTriggers) }

func hearsTriggers(sc *script) bool {
	switch sc.component.(type) {
	case TriggerEnterer, TriggerStayer, TriggerExiter:
		return true
	}
	return false
}

func (t *triggers) setListening(slot uint32, listening bool) {
	if t.listeners.Has(slot) {
		t.listenerCount--
	}
	if t.listeners.Put(slot, listening); listening {
		t.listenerCount++
	}
}

// updateTriggers runs once a frame, after every Tick and before any FinalTick.
func (s *Scene) updateTriggers() {
	t := &s.physics.triggers
	if t.listenerCount == 0 && len(t.overlaps) == 0 {
		return
	}
	s.findOverlaps()
	rest := t.overlaps
	for _, pair := range t.former {
		if !skipTo(&rest, pair) {
			tell(s, pair, false, TriggerExiter.OnTriggerExit)
		}
	}
	rest = t.former
	kept := t.overlaps[:0]
	for _, pair := range t.overlaps {
		switch {
		case skipTo(&rest, pair):
			tell(s, pair, true, TriggerStayer.OnTriggerStay)
		case s.collides(pair.listener) && s.collides(pair.other) && !slices.ContainsFunc(pair.listener.scripts(), awaitsStart):
			tell(s, pair, true, TriggerEnterer.OnTriggerEnter)
		default: // It has not entered, so it must not exit. Look again in the next frame.
			t.changed.add(pair.listener.slot)
			continue
		}
		kept = append(kept, pair)
	}
	t.overlaps = kept
}

func awaitsStart(sc *script) bool { return !sc.started && !sc.disabled && hearsTriggers(sc) }

// skipTo drops the sorted overlaps that come before one, and reports whether it is the next.
func skipTo(sorted *[]overlap, pair overlap) bool {
	for len(*sorted) > 0 && compareOverlaps((*sorted)[0], pair) < 0 {
		*sorted = (*sorted)[1:]
	}
	return len(*sorted) > 0 && (*sorted)[0] == pair
}

// findOverlaps searches around the colliders that have changed or around those that listen,
// whichever are fewer.
func (s *Scene) findOverlaps() {
	s.colliders()
	t := &s.physics.triggers
	t.former, t.overlaps = t.overlaps, t.former[:0]
	if len(t.changed.slots) < t.listenerCount {
		for _, pair := range t.former {
			if !t.changed.set.Has(pair.listener.slot) && !t.changed.set.Has(pair.other.slot) {
				t.overlaps = append(t.overlaps, pair)
			}
		}
		for _, slot := range t.changed.slots {
			s.addOverlaps(slot, &t.changed.set)
		}
	} else {
		for slot := range t.listeners.All() {
			s.addOverlaps(slot, &t.listeners)
		}
	}
	t.changed.empty()
	slices.SortFunc(t.overlaps, compareOverlaps)
}

// addOverlaps searches around one of a set of slots. A pair within the set is left to its lower slot.
func (s *Scene) addOverlaps(slot uint32, searched *flat.Set) {
	p := &s.physics
	if !p.index.Has(p.ids[slot]) {
		return
	}
	b, shape, kinds := &p.bodies[p.ids[slot]], p.index.Shape(p.ids[slot]), uint32(allKinds)
	if !b.Trigger {
		kinds &= triggerKinds
	}
	if !p.listeners.Has(slot) {
		kinds &= listeningKinds
	}
	p.index.Within(shape.Bounds(), b.others(kinds), func(id uint32) {
		other := &p.bodies[id]
		if !other.heeds(b) || other.slot < slot && searched.Has(other.slot) {
			return
		}
		// Always in one order, so that rounding cannot make a bare touch flicker.
		if low, high := min(id, p.ids[slot]), max(id, p.ids[slot]); !p.index.Shape(low).Overlaps(p.index.Shape(high)) {
			return
		}
		for _, ends := range [2][2]uint32{{slot, other.slot}, {other.slot, slot}} {
			if p.listeners.Has(ends[0]) {
				p.overlaps = append(p.overlaps, overlap{s.object(ends[0]), s.object(ends[1])})
			}
		}
	})
}

// collides reports whether an object still has a collider that is in play.
func (s *Scene) collides(o GameObject) bool {
	p := &s.physics
	return o.Alive() && p.id(o.slot) != 0 && p.bodies[p.ids[o.slot]].class.Kinds != 0
}

// tell calls a trigger method on the listener's components; if they are touching, only while both collide.
func tell[T Component](s *Scene, pair overlap, touching bool, method func(T, GameObject, GameObject)) {
	if !pair.listener.Alive() {
		return
	}
	t := &s.physics.triggers
	t.audience = append(t.audience, pair.listener.scripts()...) // a call may remove components
	for _, sc := range t.audience {
		if c, ok := sc.component.(T); ok && sc.started && sc.live() && (!touching || s.collides(pair.listener) && s.collides(pair.other)) {
			method(c, pair.listener, pair.other)
		}
	}
	t.audience = emptied(t.audience)
}
