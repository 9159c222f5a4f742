package madang

import (
	"fmt"

	"github.com/madang-engine/madang/collide"
	"github.com/madang-engine/madang/internal/flat"
	"github.com/madang-engine/madang/vmath"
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
	updates uint64 // of the index, so far

	edited       vmath.Box // within GeometryEdited, its area
	watchers     []func(ColliderChange)
	formWatchers []func(GameObject)

	shaped flat.Set // the bodies that need a geometry
	named  map[string]collide.Geometry
	solids solids
	picker picker

	movers  []*mover // by id; nil until it has been given to Move
	pushing flat.Set // the movers whose last move met something pushable

	triggers
}

type body struct {
	object   GameObject
	class    collide.Class // zero while it is disabled or inactive
	movedAt  uint64        // which update of the index last placed it
	geometry collide.Geometry
	pushable bool
	altered  bool // since it was last placed, other than by moving
	warned   bool // that it has no form
	Collider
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
	c.ids.Lazy, c.named, c.edited = true, map[string]collide.Geometry{}, vmath.EmptyBox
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
	// The ids of destroyed objects come free with the news, which a loop that makes and destroys may never wait for.
	if len(c.freeIDs) == 0 && len(c.bodies) > 2*c.ids.Len()+64 {
		c.ids.Sync()
	}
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
	c.movers = flat.Grow(c.movers, len(c.bodies))
	c.grow(len(c.bodies))
	c.shaped.Grow(len(c.bodies))
	c.pushing.Grow(len(c.bodies))
	b := &c.bodies[id]
	b.Collider, b.object, b.geometry, b.altered = collider, o, nil, true
	c.shaped.Put(id, collider.Shape > CapsuleShape)
	c.classify(id)
	c.tellForm(o)
}

// reshape has a body look for its geometry again, when it is next placed.
func (c *collisions) reshape(id uint32) {
	b := &c.bodies[id]
	if b.geometry, b.altered = nil, true; b.object.Alive() {
		c.ids.Set(b.object, id)
		c.tellForm(b.object)
	}
}

func (c *collisions) tellForm(o GameObject) {
	for _, watcher := range c.formWatchers {
		watcher(o)
	}
}

func (c *collisions) remove(o GameObject) {
	if id := c.id(o); id != 0 {
		c.ids.Remove(o)
		c.free(id)
		c.tellForm(o)
	}
}

func (c *collisions) free(id uint32) {
	c.put(id, nil)
	c.bodies[id], c.freeIDs = body{}, append(c.freeIDs, id)
	c.setListening(id, false)
	c.shaped.Put(id, false)
	c.pushing.Put(id, false)
	if c.movers[id] != nil {
		*c.movers[id] = mover{}
	}
}

func (c *collisions) follow(changes *Changes[uint32]) {
	c.updates++
	for _, row := range changes.Destroyed {
		c.free(row.Value)
	}
	for _, objects := range [...][]GameObject{changes.Activated, changes.Altered} {
		for _, o := range objects {
			if id := c.id(o); c.classify(id) || c.shaped.Has(id) { // it may draw something else now
				c.bodies[id].geometry, c.bodies[id].altered = nil, true
				c.place(id)
			}
		}
	}
	for _, o := range changes.Altered {
		if c.shaped.Has(c.id(o)) {
			c.tellForm(o)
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
	b := &c.bodies[id]
	b.movedAt = c.updates
	if b.class.Kinds == 0 || b.Shape > CapsuleShape && b.geometry == nil && !c.findGeometry(b) {
		c.put(id, nil)
		return
	}
	shape := b.place(b.object.World(), b.geometry)
	c.put(id, &shape)
}

// put gives a body its shape in the index, or with nil takes it out, and tells those who watch.
func (c *collisions) put(id uint32, shape *collide.Shape) {
	b, before := &c.bodies[id], vmath.EmptyBox
	if len(c.watchers) > 0 && c.index.Has(id) {
		before = c.index.Shape(id).Bounds()
	}
	if shape != nil {
		c.index.Put(id, shape, b.class)
	} else {
		c.index.Remove(id)
	}
	for _, watcher := range c.watchers {
		change := ColliderChange{ID: id, Object: b.object, Before: before, Altered: b.altered, Edited: vmath.EmptyBox}
		if c.index.Has(id) {
			if change.Shape = c.index.Shape(id); !c.edited.Empty() {
				change.Edited = c.edited.Transform(change.Shape.Space())
			}
		}
		if change.Shape != nil || !before.Empty() {
			watcher(change)
		}
	}
	b.altered = false
}

func (c *collisions) findGeometry(b *body) (found bool) {
	var err error
	if b.geometry, err = c.geometryOf(&b.Collider, b.object); err != nil && !b.warned {
		b.object.Scene().game.config.Logger.Warn(fmt.Sprintf("nothing collides with %q: %v", b.object.Name(), err))
	}
	b.warned = err != nil
	return err == nil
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
