package madang

import (
	"fmt"
	"iter"

	"github.com/madang-engine/madang/collide"
	"github.com/madang-engine/madang/vmath"
)

// Colliders is a scene's colliders as geometry, for a system that builds on them, such as rigid bodies
// or navigation. It is a handle, and lasts as long as the scene.
type Colliders struct{ system *collisions }

// Colliders returns the handle.
func (s *Scene) Colliders() Colliders { return Colliders{SystemOf[collisions](s)} }

// Index returns the colliders that are in play, where they are now. It must not be changed. Any number
// of goroutines may query it, until the scene next changes.
func (c Colliders) Index() *collide.Index {
	c.system.ids.Sync()
	return &c.system.index
}

// Solids returns the class that finds, in the index, the colliders on some layers that are not triggers.
func (Colliders) Solids(layers LayerMask) collide.Class {
	return collide.Class{Layers: uint32(layers), Kinds: solidKinds}
}

// ID returns the number that an object's collider has in the index, or 0 if it has no collider.
// The numbers are small. One stays the same until its collider is removed, and is then used again.
func (c Colliders) ID(o GameObject) uint32 { return c.system.id(o) }

// Object returns the object whose collider has a number.
func (c Colliders) Object(id uint32) GameObject { return c.system.bodies[id].object }

// All yields the number and the object of each collider, in play or not.
func (c Colliders) All() iter.Seq2[uint32, GameObject] {
	return func(yield func(uint32, GameObject) bool) {
		for o, id := range c.system.ids.All() {
			if !yield(*id, o) {
				return
			}
		}
	}
}

// ColliderChange is a collider's entering the index, leaving it, or being placed in it again.
type ColliderChange struct {
	ID      uint32
	Object  GameObject     // which may have been destroyed, if it has left
	Before  vmath.Box      // its bounds until now; empty if it has entered
	Shape   *collide.Shape // nil if it has left; valid only during the call
	Altered bool           // more than its place may have changed: its description, geometry or layer
	Edited  vmath.Box      // unless it is empty, nothing has changed but the geometry within it, as when terrain is dug
}

// Watch has a function called for each change to the index, triggers too, for as long as the scene lasts.
// The index is updated only when it is needed, so call Index to have all the news up to now.
// The function may read objects, but must neither change the scene nor query its colliders.
func (c Colliders) Watch(changed func(ColliderChange)) {
	if changed == nil {
		panic("madang: the function given to Watch is nil")
	}
	c.system.watchers = append(c.system.watchers, changed)
}

// WatchForms is Watch for a system with an index of its own, which follows moves, layers, activity and
// destruction with a Table and so never has this one updated. The function is called when an object's
// collider is set, switched or removed, and when its geometry may have changed.
func (c Colliders) WatchForms(changed func(o GameObject)) {
	if changed == nil {
		panic("madang: the function given to WatchForms is nil")
	}
	c.system.formWatchers = append(c.system.formWatchers, changed)
}

// Shape returns an object's collider, in play or not, as it would be if the object had some world
// matrix. If it has no form, such as the hull of a flat model, the error wraps one of package collide's.
func (c Colliders) Shape(o GameObject, world vmath.Affine) (collide.Shape, error) {
	collider := o.mustCollider()
	g, err := c.system.geometryOf(&collider, o)
	if err != nil {
		return collide.Shape{}, fmt.Errorf("the collider of %q: %w", o.Name(), err)
	}
	return collider.place(world, g), nil
}

// Push is a Move that stood on a pushable collider, or walked into one.
type Push struct {
	Mover        GameObject
	Velocity     vmath.Vec3 // the offset that it asked for, over Time.Delta
	Ground, Wall Hit        // Object is zero for one that is not pushable
}

// SetPushable says whether Pushes reports the moves that meet an object's collider. That lasts until
// the collider is removed, and is neither cloned nor saved. It panics if there is no collider.
func (c Colliders) SetPushable(o GameObject, pushable bool) {
	o.change()
	o.mustCollider()
	c.system.bodies[c.ID(o)].pushable = pushable
}

// Pushes yields the latest Move of each character, if it met a pushable collider in this frame or the
// one before. So every fixed step sees a steady push, whatever the frame rate. The order is the same in every run.
func (c Colliders) Pushes() iter.Seq[Push] {
	return func(yield func(Push) bool) {
		all := c.system
		for id := range all.pushing.All() {
			m := all.movers[id]
			push := m.push
			if !push.Mover.Alive() || m.pushFrame < push.Mover.Scene().Time().Frame-1 {
				continue
			}
			for _, hit := range [...]*Hit{&push.Ground, &push.Wall} {
				if !hit.Object.Alive() {
					*hit = Hit{}
				}
			}
			if (push.Ground != Hit{} || push.Wall != Hit{}) && !yield(push) {
				return
			}
		}
	}
}
