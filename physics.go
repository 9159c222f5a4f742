package madang

import (
	"github.com/madang-engine/madang/internal/collide"
	"github.com/madang-engine/madang/internal/flat"
)

// physics holds a scene's colliders. A change only queues its object, and the next query brings the
// index up to date: so a query is always right, and colliders that nothing asks about cost next to nothing.
type physics struct {
	ids     []uint32 // by slot, as far as the last that has had a collider; 0 for none
	bodies  []body   // by id, as the index is
	freeIDs []uint32
	index   collide.Index
	moved   slotQueue // since the index was brought up to date

	triggers
}

type body struct {
	Collider
	slot  uint32
	class collide.Class // zero while it is disabled or inactive
}

// The kinds of collider in the index. One that listens has a component with a trigger method.
const (
	quietSolid = 1 << iota
	quietTrigger
	listeningSolid
	listeningTrigger

	solidKinds     = quietSolid | listeningSolid
	triggerKinds   = quietTrigger | listeningTrigger
	listeningKinds = listeningSolid | listeningTrigger
	allKinds       = solidKinds | triggerKinds
)

// slotQueue lists slots, each once.
type slotQueue struct {
	slots []uint32
	set   flat.Set
}

func (q *slotQueue) add(slot uint32) {
	if !q.set.Has(slot) {
		q.set.Add(slot)
		q.slots = append(q.slots, slot)
	}
}

func (q *slotQueue) empty() {
	for _, slot := range q.slots {
		q.set.Put(slot, false)
	}
	q.slots = q.slots[:0]
}

func (p *physics) id(slot uint32) uint32 {
	if int(slot) < len(p.ids) {
		return p.ids[slot]
	}
	return 0
}

// bodyFor returns a slot's body, which it makes if there is none.
func (p *physics) bodyFor(slot uint32) *body {
	if p.id(slot) == 0 {
		slots := int(slot) + 1
		p.ids = flat.Grow(p.ids, slots)
		p.moved.set.Grow(slots)
		p.changed.set.Grow(slots)
		p.listeners.Grow(slots)
		id := uint32(max(len(p.bodies), 1))
		if last := len(p.freeIDs) - 1; last >= 0 {
			id, p.freeIDs = p.freeIDs[last], p.freeIDs[:last]
		}
		p.bodies = flat.Grow(p.bodies, int(id)+1)
		p.ids[slot], p.bodies[id] = id, body{slot: slot}
	}
	return &p.bodies[p.ids[slot]]
}

// noteMove runs when an object's world matrix goes stale.
func (p *physics) noteMove(slot uint32) {
	if p.id(slot) != 0 {
		p.moved.add(slot)
	}
}

// noteMoves is noteMove for word i of a set of slots.
func (p *physics) noteMoves(i int, word uint64) {
	if i >= len(p.moved.set) {
		return
	}
	for word &^= p.moved.set[i]; word != 0; word &= word - 1 {
		p.noteMove(flat.Lowest(i, word))
	}
}

// forgetCollider takes away an object's collider, if it has one.
func (s *Scene) forgetCollider(slot uint32) {
	if p := &s.physics; p.id(slot) != 0 {
		p.index.Remove(p.ids[slot])
		p.freeIDs, p.ids[slot] = append(p.freeIDs, p.ids[slot]), 0
		p.changed.add(slot)
		p.setListening(slot, false)
	}
}

// colliderChanged runs when an object's collider, layer, activity or components change.
func (s *Scene) colliderChanged(slot uint32) {
	p := &s.physics
	if p.id(slot) == 0 {
		return
	}
	b, n := &p.bodies[p.ids[slot]], &s.nodes[slot]
	b.class = collide.Class{}
	if !b.Disabled && n.flags&inactive == 0 {
		b.class = collide.Class{Layers: uint32(n.layer.Mask()), Kinds: solidKinds}
		if b.Trigger {
			b.class.Kinds = triggerKinds
		}
		if listensToTriggers(s.scripts.sets[n.scripts]) {
			b.class.Kinds &= listeningKinds
		} else {
			b.class.Kinds &^= listeningKinds
		}
	}
	p.setListening(slot, b.class.Kinds&listeningKinds != 0)
	p.moved.add(slot)
}

// colliders returns the index, up to date.
func (s *Scene) colliders() *collide.Index {
	s.check()
	p := &s.physics
	for _, slot := range p.moved.slots {
		id := p.ids[slot]
		if id == 0 {
			continue
		}
		p.changed.add(slot)
		if b := &p.bodies[id]; b.class.Kinds != 0 {
			shape := b.place(s.world(slot)) // now fresh, so its next move is noted
			p.index.Put(id, &shape, b.class)
		} else {
			p.index.Remove(id)
		}
	}
	p.moved.empty()
	return &p.index
}

// owner returns the object of a shape in the index, or for 0 no object.
func (s *Scene) owner(id uint32) GameObject {
	if id == 0 {
		return GameObject{}
	}
	return s.object(s.physics.bodies[id].slot)
}

// others returns the class of the colliders of some kinds that b does not ignore.
func (b *body) others(kinds uint32) collide.Class {
	return collide.Class{Layers: uint32(^b.Ignore), Kinds: kinds}
}

// heeds reports whether other is another body, on a layer that b does not ignore.
func (b *body) heeds(other *body) bool { return b != other && uint32(b.Ignore)&other.class.Layers == 0 }
