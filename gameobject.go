package madang

import (
	"cmp"
	"fmt"

	"github.com/madang-engine/madang/internal/world"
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

// New adds an object at the origin, as a root of layer 0. It panics beyond MaxObjects.
func (s *Scene) New(name string) GameObject {
	s.Reserve(1)
	return s.object(s.world.New(name))
}

// Reserve makes room for count more objects at once, which spares a large crowd the copying and
// the garbage of growing step by step. It panics beyond MaxObjects.
func (s *Scene) Reserve(count int) {
	s.check()
	s.checkNotDrawing()
	if count > MaxObjects-s.world.Count {
		panic(fmt.Sprintf("madang: a scene holds at most %d objects", MaxObjects))
	}
	if s.world.Reserve(count) {
		s.anim.Grow(len(s.world.Nodes))
		s.renderer.Grow(len(s.world.Nodes))
	}
}

// Len returns the number of objects in the scene.
func (s *Scene) Len() int { return s.world.Count }

func (s *Scene) object(slot uint32) GameObject {
	if slot == 0 {
		return GameObject{}
	}
	return GameObject{s, slot, s.world.Generations[slot]}
}

// Alive reports whether o is an object that has not been destroyed. It never panics.
func (o GameObject) Alive() bool {
	return o.scene != nil && int(o.slot) < len(o.scene.world.Generations) && o.scene.world.Generations[o.slot] == o.generation
}

// read checks the handle, and returns where the object lies.
func (o GameObject) read() *world.World {
	if !o.Alive() {
		o.refuse()
	}
	return &o.scene.world
}

// change is read for what may not happen inside Parallel.
func (o GameObject) change() *world.World {
	if !o.Alive() || o.scene.world.Editing {
		o.refuse()
	}
	return &o.scene.world
}

func (o GameObject) refuse() {
	switch {
	case o.scene == nil:
		panic("madang: use of the zero GameObject")
	case o.scene.closed || o.Alive():
		o.scene.check()
	}
	panic("madang: use of a destroyed GameObject; ask Alive first")
}

// Compare orders two objects of a scene, for slices.SortFunc. The order means nothing, but is the same
// in every run. It never panics.
func (o GameObject) Compare(other GameObject) int {
	return cmp.Compare(uint64(o.slot)<<32|uint64(o.generation), uint64(other.slot)<<32|uint64(other.generation))
}

// Scene returns the scene that o belongs or belonged to. It never panics.
func (o GameObject) Scene() *Scene { return o.scene }

// Name returns the name, which need not be unique.
func (o GameObject) Name() string { return o.read().Names[o.slot] }

// SetName renames o.
func (o GameObject) SetName(name string) { o.change().Names[o.slot] = name }

// Tag returns the tag, which is empty at first.
func (o GameObject) Tag() string {
	o.read()
	if tag := o.scene.tags.at(o.slot); tag != nil {
		return *tag
	}
	return ""
}

// SetTag marks o for FindTagged.
func (o GameObject) SetTag(tag string) {
	if o.change(); tag == "" {
		o.scene.tags.Remove(o)
	} else {
		o.scene.tags.Set(o, tag)
	}
}

// Find returns the first object with a name, active or not, in the order of FindTagged. It may look at
// every object, so keep the handle.
func (s *Scene) Find(name string) (_ GameObject, found bool) {
	s.checkOpen()
	for slot := range s.world.All() {
		if s.world.Names[slot] == name {
			return s.object(slot), true
		}
	}
	return GameObject{}, false
}

// FindTagged appends the objects with a tag, active or not, in the order in which they tick, which a
// save keeps. It looks at every object.
func (s *Scene) FindTagged(objects []GameObject, tag string) []GameObject {
	s.checkOpen()
	for slot := range s.world.All() {
		if own := s.tags.at(slot); own == nil && tag == "" || own != nil && *own == tag {
			objects = append(objects, s.object(slot))
		}
	}
	return objects
}

// Active reports whether o and all its ancestors are switched on. Only then does it tick and show.
func (o GameObject) Active() bool { return !o.read().Flags[o.slot].Has(world.Inactive) }

// ActiveSelf returns what SetActive last set on o itself.
func (o GameObject) ActiveSelf() bool { return !o.read().Flags[o.slot].Has(world.SwitchedOff) }

// SetActive switches o on or off, and its descendants with it.
func (o GameObject) SetActive(active bool) {
	w := o.change()
	o.scene.checkNotDrawing()
	w.SetActive(o.slot, active)
}
