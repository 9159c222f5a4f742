package madang

import (
	"github.com/madang-engine/madang/collide"
	"github.com/madang-engine/madang/internal/flat"
)

// collisions is the system that holds a scene's colliders. It uses nothing that a game could not.
//
// A move only waits in the table, and the next query brings the index up to date: so a query is always
// right, and colliders that nothing asks about cost next to nothing.
type collisions struct {
	ids     *Table[uint32]
	bodies  []body // by id, as the index is; the first is none
	freeIDs []uint32
	index   collide.Index

	triggers
}

type body struct {
	Collider
	object GameObject
	class  collide.Class // zero while it is disabled or inactive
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

func (c *collisions) Start(s *Scene) {
	c.ids, c.bodies = NewTable(s, c.follow), make([]body, 1)
	c.ids.Lazy = true
}

// colliders returns a scene's system with its index up to date.
func (s *Scene) colliders() *collisions {
	c := SystemOf[collisions](s)
	c.ids.Sync()
	return c
}

// id returns that of an object's collider, or 0.
func (c *collisions) id(o GameObject) uint32 {
	if id := c.ids.Get(o); id != nil {
		return *id
	}
	return 0
}

func (c *collisions) set(o GameObject, collider Collider) {
	id := c.id(o)
	reused := id == 0 && len(c.freeIDs) > 0
	if reused {
		id = c.freeIDs[len(c.freeIDs)-1]
	} else if id == 0 {
		id = uint32(len(c.bodies))
	}
	if c.ids.Set(o, id); reused {
		c.freeIDs = c.freeIDs[:len(c.freeIDs)-1]
	}
	c.bodies = flat.Grow(c.bodies, int(id)+1)
	c.triggers.grow(len(c.bodies))
	c.bodies[id].Collider, c.bodies[id].object = collider, o
	c.classify(id)
}

func (c *collisions) remove(o GameObject) {
	if id := c.id(o); id != 0 {
		c.ids.Remove(o)
		c.free(id)
	}
}

func (c *collisions) free(id uint32) {
	c.index.Remove(id)
	c.bodies[id], c.freeIDs = body{}, append(c.freeIDs, id)
	c.setListening(id, false)
}

func (c *collisions) follow(changes *Changes[uint32]) {
	for _, row := range changes.Destroyed {
		c.free(row.Value)
	}
	for _, objects := range [...][]GameObject{changes.Activated, changes.Altered} {
		for _, o := range objects {
			if id := c.id(o); c.classify(id) {
				c.place(id)
			}
		}
	}
	for _, o := range changes.Moved {
		c.place(c.id(o))
	}
}

// classify reports whether a body's class has changed.
func (c *collisions) classify(id uint32) bool {
	b := &c.bodies[id]
	var class collide.Class
	if !b.Disabled && b.object.Active() {
		class = collide.Class{Layers: uint32(b.object.Layer().Mask()), Kinds: solidKinds}
		if b.Trigger {
			class.Kinds = triggerKinds
		}
		if listensToTriggers(b.object) {
			class.Kinds &= listeningKinds
		} else {
			class.Kinds &^= listeningKinds
		}
	}
	c.setListening(id, class.Kinds&listeningKinds != 0)
	class, b.class = b.class, class
	return class != b.class
}

func (c *collisions) place(id uint32) {
	c.changed.add(id)
	if b := &c.bodies[id]; b.class.Kinds != 0 {
		shape := b.place(b.object.World())
		c.index.Put(id, &shape, b.class)
	} else {
		c.index.Remove(id)
	}
}

func (c *collisions) hit(h collide.Hit) Hit {
	return Hit{c.bodies[h.ID].object, h.Point, h.Normal, h.Distance}
}

// others returns the class of the colliders of some kinds that b does not ignore.
func (b *body) others(kinds uint32) collide.Class {
	return collide.Class{Layers: uint32(^b.Ignore), Kinds: kinds}
}

// heeds reports whether other is another body, on a layer that b does not ignore.
func (b *body) heeds(other *body) bool { return b != other && uint32(b.Ignore)&other.class.Layers == 0 }
