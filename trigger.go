package madang

import (
	"math"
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
	changed       idQueue // since the overlaps were found
	listeners     flat.Set
	listenerCount int
	overlaps      []overlap // sorted
	former        []overlap // those of the frame before

	enterers []TriggerEnterer // of one object, as a call may remove components
	stayers  []TriggerStayer
	exiters  []TriggerExiter
}

// idQueue lists ids, each once.
type idQueue struct {
	ids []uint32
	set flat.Set
}

func (q *idQueue) add(id uint32) {
	if !q.set.Has(id) {
		q.set.Add(id)
		q.ids = append(q.ids, id)
	}
}

func (q *idQueue) empty() {
	for _, id := range q.ids {
		q.set.Put(id, false)
	}
	q.ids = q.ids[:0]
}

// overlap is an object that listens, and one that it touches.
type overlap struct{ listener, other GameObject }

func compareOverlaps(a, b overlap) int {
	if a.listener != b.listener {
		return a.listener.Compare(b.listener)
	}
	return a.other.Compare(b.other)
}

func listensToTriggers(o GameObject) bool {
	return has[TriggerEnterer](o) || has[TriggerStayer](o) || has[TriggerExiter](o)
}

func has[T Component](o GameObject) bool {
	_, found := Get[T](o)
	return found
}

func (t *triggers) grow(ids int) {
	t.changed.set.Grow(ids)
	t.listeners.Grow(ids)
}

func (t *triggers) setListening(id uint32, listening bool) {
	if t.listeners.Has(id) {
		t.listenerCount--
	}
	if t.listeners.Put(id, listening); listening {
		t.listenerCount++
	}
}

// Order puts the trigger calls after all that may move things in a Tick.
func (c *collisions) Order() int { return math.MaxInt32 }

// Tick makes the trigger calls.
func (c *collisions) Tick(*Scene) {
	if c.followModels(); c.listenerCount == 0 && len(c.overlaps) == 0 {
		return
	}
	c.findOverlaps()
	rest := c.overlaps
	for _, pair := range c.former {
		if !skipTo(&rest, pair) {
			tell(c, pair, false, &c.exiters, TriggerExiter.OnTriggerExit)
		}
	}
	rest = c.former
	kept := c.overlaps[:0]
	for _, pair := range c.overlaps {
		switch {
		case skipTo(&rest, pair):
			tell(c, pair, true, &c.stayers, TriggerStayer.OnTriggerStay)
		case c.inPlay(pair) && !c.awaitsStart(pair.listener):
			tell(c, pair, true, &c.enterers, TriggerEnterer.OnTriggerEnter)
		default: // It has not entered, so it must not exit. Look again in the next frame.
			c.changed.add(c.id(pair.listener))
			continue
		}
		kept = append(kept, pair)
	}
	c.overlaps = kept
}

func (c *collisions) awaitsStart(o GameObject) bool {
	return anyAwaitsStart(o, &c.enterers) || anyAwaitsStart(o, &c.stayers) || anyAwaitsStart(o, &c.exiters)
}

func anyAwaitsStart[T Component](o GameObject, room *[]T) bool {
	*room = GetAll(emptied(*room), o)
	return slices.ContainsFunc(*room, func(c T) bool { return o.Enabled(c) && !o.Running(c) })
}

// skipTo drops the sorted overlaps that come before one, and reports whether it is the next.
func skipTo(sorted *[]overlap, pair overlap) bool {
	for len(*sorted) > 0 && compareOverlaps((*sorted)[0], pair) < 0 {
		*sorted = (*sorted)[1:]
	}
	return len(*sorted) > 0 && (*sorted)[0] == pair
}

// findOverlaps searches around the colliders that have changed or around those that listen,
// whichever are fewer.
func (c *collisions) findOverlaps() {
	c.ids.Sync()
	c.former, c.overlaps = c.overlaps, c.former[:0]
	if len(c.changed.ids) < c.listenerCount {
		still := func(o GameObject) bool {
			id := c.id(o)
			return id != 0 && !c.changed.set.Has(id)
		}
		for _, pair := range c.former {
			if still(pair.listener) && still(pair.other) {
				c.overlaps = append(c.overlaps, pair)
			}
		}
		for _, id := range c.changed.ids {
			c.addOverlaps(id, c.changed.set)
		}
	} else {
		for id := range c.listeners.All() {
			c.addOverlaps(id, c.listeners)
		}
	}
	c.changed.empty()
	slices.SortFunc(c.overlaps, compareOverlaps)
}

// addOverlaps searches around one of a set of colliders. A pair within the set is left to its lower id.
func (c *collisions) addOverlaps(own uint32, searched flat.Set) {
	if !c.index.Has(own) {
		return
	}
	b, kinds := &c.bodies[own], uint32(allKinds)
	if !b.Trigger {
		kinds &= triggerKinds
	}
	if !c.listeners.Has(own) {
		kinds &= listeningKinds
	}
	c.index.Within(c.index.Shape(own).Bounds(), b.others(kinds), func(id uint32) {
		if !c.bodies[id].heeds(b) || id < own && searched.Has(id) {
			return
		}
		// Always in one order, so that rounding cannot make a bare touch flicker.
		if !c.index.Shape(min(id, own)).Overlaps(c.index.Shape(max(id, own))) {
			return
		}
		for _, ends := range [2][2]uint32{{own, id}, {id, own}} {
			if c.listeners.Has(ends[0]) {
				c.overlaps = append(c.overlaps, overlap{c.bodies[ends[0]].object, c.bodies[ends[1]].object})
			}
		}
	})
}

// inPlay reports whether both objects still have colliders that are switched on.
func (c *collisions) inPlay(pair overlap) bool {
	collides := func(o GameObject) bool {
		id := c.id(o)
		return id != 0 && !c.bodies[id].Disabled && o.Active()
	}
	return collides(pair.listener) && collides(pair.other)
}

// tell calls a trigger method on the listener's components; if they are touching, only while both are in play.
func tell[T Component](c *collisions, pair overlap, touching bool, audience *[]T, method func(T, GameObject, GameObject)) {
	if !pair.listener.Alive() {
		return
	}
	*audience = GetAll(emptied(*audience), pair.listener)
	for _, listener := range *audience {
		if pair.listener.Running(listener) && (!touching || c.inPlay(pair)) {
			method(listener, pair.listener, pair.other)
		}
	}
}
