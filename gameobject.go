package madang

import (
	"fmt"

	"github.com/madang-engine/madang/internal/flat"
	"github.com/madang-engine/madang/vmath"
)

// MaxObjects is the most objects that a scene holds at once.
const MaxObjects = 1 << 24

// GameObject is a handle to an object in a scene: small, comparable and safe to copy.
// The zero value is no object.
//
// Except where a method says otherwise, it panics if the object has been destroyed.
type GameObject struct {
	scene      *Scene
	slot       uint32
	generation uint32
}

// node is what every object has besides its name and transform. Links are slots; slot 0 is no object.
type node struct {
	parent     uint32
	firstChild uint32
	previous   uint32 // siblings form a ring, and so do the roots of a layer
	next       uint32
	scripts    uint32 // index into Scene.scripts.sets; 0 without components
	model      uint32 // index into Scene.assets.models; 0 without
	tag        uint32 // index into Scene.tags
	joined     uint64 // when it entered its ring, which orders siblings without a walk
	layer      Layer
	renderer   rendererKind
	flags      nodeFlags
}

type nodeFlags uint8

const (
	switchedOff nodeFlags = 1 << iota // by SetActive
	inactive                          // it or an ancestor is switched off
	rendererOff
	onBone
	ordered // it or a descendant has components in the schedule
	dying   // Destroy has been called on it
	doomed  // it is under one that is dying
	unsaved // by SetSaved
)

// New adds an object at the origin, as a root of layer 0. It panics beyond MaxObjects.
func (s *Scene) New(name string) GameObject {
	s.check()
	s.checkNotDrawing()
	var slot uint32
	if last := len(s.freeSlots) - 1; last >= 0 {
		slot, s.freeSlots = s.freeSlots[last], s.freeSlots[:last]
	} else {
		slot = s.nextSlot
		s.reserve(1)
		s.nextSlot++
	}
	s.count++
	s.generations[slot]++
	s.names[slot], s.locals[slot] = name, vmath.NoTransform
	s.stale.Add(slot)
	s.link(slot, 0)
	return s.object(slot)
}

// Reserve makes room for count more objects at once, which spares a large crowd the copying and
// the garbage of growing step by step. It panics beyond MaxObjects.
func (s *Scene) Reserve(count int) {
	s.check()
	s.checkNotDrawing()
	s.reserve(count)
}

func (s *Scene) reserve(count int) {
	if count > MaxObjects-s.count {
		panic(fmt.Sprintf("madang: a scene holds at most %d objects", MaxObjects))
	}
	slots := s.count + count + 1
	if slots <= len(s.nodes) {
		return
	}
	slots = (slots + 63) &^ 63
	s.nodes, s.names, s.locals = flat.Grow(s.nodes, slots), flat.Grow(s.names, slots), flat.Grow(s.locals, slots)
	s.generations = flat.Grow(s.generations, slots)
	s.stale.Grow(slots)
	s.parents.Grow(slots)
	s.children.Grow(slots)
	s.anim.Grow(slots)
	s.renderer.Grow(slots)
}

// Len returns the number of objects in the scene.
func (s *Scene) Len() int { return s.count }

func (s *Scene) object(slot uint32) GameObject {
	if slot == 0 {
		return GameObject{}
	}
	return GameObject{s, slot, s.generations[slot]}
}

// Alive reports whether o is an object that has not been destroyed. It never panics.
func (o GameObject) Alive() bool {
	return o.scene != nil && int(o.slot) < len(o.scene.generations) && o.scene.generations[o.slot] == o.generation
}

// node returns o's record, valid until the next object is made.
func (o GameObject) node() *node {
	if !o.Alive() || o.scene.inParallel {
		o.refuse()
	}
	return &o.scene.nodes[o.slot]
}

func (o GameObject) refuse() {
	if o.scene == nil {
		panic("madang: use of the zero GameObject")
	}
	o.scene.check()
	panic("madang: use of a destroyed GameObject; ask Alive first")
}

// Scene returns the scene that o belongs or belonged to. It never panics.
func (o GameObject) Scene() *Scene { return o.scene }

// Name returns the name, which need not be unique.
func (o GameObject) Name() string {
	o.node()
	return o.scene.names[o.slot]
}

// SetName renames o.
func (o GameObject) SetName(name string) {
	o.node()
	o.scene.names[o.slot] = name
}

// Tag returns the tag, which is empty at first.
func (o GameObject) Tag() string { return o.scene.tags[o.node().tag] }

// SetTag marks o for FindTagged.
func (o GameObject) SetTag(tag string) {
	n, s := o.node(), o.scene
	index, known := s.tagIndex[tag]
	if !known {
		index = uint32(len(s.tags))
		s.tags, s.tagIndex[tag] = append(s.tags, tag), index
	}
	n.tag = index
}

// Find returns an object with a name, active or not. It looks at every object, so keep the handle.
func (s *Scene) Find(name string) (_ GameObject, found bool) {
	s.check()
	for slot, other := range s.names {
		if other == name && s.generations[slot]%2 == 1 {
			return s.object(uint32(slot)), true
		}
	}
	return GameObject{}, false
}

// FindTagged appends the objects with a tag, active or not. It looks at every object.
func (s *Scene) FindTagged(objects []GameObject, tag string) []GameObject {
	s.check()
	index, known := s.tagIndex[tag]
	if !known {
		return objects
	}
	for slot := range s.nodes {
		if s.nodes[slot].tag == index && s.generations[slot]%2 == 1 {
			objects = append(objects, s.object(uint32(slot)))
		}
	}
	return objects
}

// Active reports whether o and all its ancestors are switched on. Only then does it tick and show.
func (o GameObject) Active() bool { return o.node().flags&inactive == 0 }

// ActiveSelf returns what SetActive last set on o itself.
func (o GameObject) ActiveSelf() bool { return o.node().flags&switchedOff == 0 }

// SetActive switches o on or off, and its descendants with it.
func (o GameObject) SetActive(active bool) {
	n := o.node()
	o.scene.checkNotDrawing()
	n.flags.put(switchedOff, !active)
	o.scene.spreadActivity(o.slot)
}

func (s *Scene) spreadActivity(top uint32) {
	for slot := top; slot != 0; {
		n := &s.nodes[slot]
		off := n.flags&switchedOff != 0 || s.nodes[n.parent].flags&inactive != 0
		changed := off != (n.flags&inactive != 0)
		if changed {
			n.flags.put(inactive, off)
			s.updateVisibility(slot)
			s.colliderChanged(slot)
		}
		slot = s.following(slot, top, changed)
	}
}

func (f *nodeFlags) put(flag nodeFlags, on bool) {
	*f &^= flag
	if on {
		*f |= flag
	}
}
