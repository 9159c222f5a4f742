package madang

import (
	"errors"
	"fmt"

	"github.com/madang-engine/madang/internal/world"
)

// ErrCycle is returned for an attempt to make an object its own ancestor.
var ErrCycle = errors.New("an object cannot be its own ancestor")

// Parent returns o's parent, or the zero GameObject for a root.
func (o GameObject) Parent() GameObject { return o.scene.object(o.read().Nodes[o.slot].Parent) }

// Children appends o's children, in the order in which they joined it.
func (o GameObject) Children(objects []GameObject) []GameObject {
	return o.scene.appendRing(objects, o.read().Nodes[o.slot].FirstChild)
}

// Child returns the first of o's descendants with a name, searching depth first.
func (o GameObject) Child(name string) (_ GameObject, found bool) {
	w := o.read()
	for slot := range w.Tree(o.slot) {
		if slot != o.slot && w.Names[slot] == name {
			return o.scene.object(slot), true
		}
	}
	return GameObject{}, false
}

// IsUnder reports whether o is another object, or one of its descendants.
func (o GameObject) IsUnder(ancestor GameObject) bool {
	return o.read() == ancestor.read() && o.scene.world.IsUnder(o.slot, ancestor.slot)
}

// NewChild adds an object under o, at o's origin and on o's layer.
func (o GameObject) NewChild(name string) GameObject {
	layer := o.Layer()
	child := o.scene.New(name)
	child.SetLayer(layer)
	o.scene.move(child.slot, o.slot)
	return child
}

// SetParent makes o the last child of parent, or a root if parent is the zero GameObject.
// It keeps o's local transform, so o moves. On ErrCycle nothing changes.
func (o GameObject) SetParent(parent GameObject) error {
	w, s := o.change(), o.scene
	if s.checkNotDrawing(); parent != (GameObject{}) {
		parent.read()
		if parent.scene != s {
			panic("madang: a parent and its child must be in the same scene")
		}
	}
	if w.IsUnder(parent.slot, o.slot) {
		return fmt.Errorf("putting %q under %q: %w", o.Name(), parent.Name(), ErrCycle)
	}
	s.move(o.slot, parent.slot)
	w.Note(world.Altered, o.slot)
	return nil
}

// SetParentInPlace is SetParent, but keeps o's world transform. Under a parent that is scaled
// unevenly and turned against o, the position is kept and the shape as nearly as it can be without shear.
// Under one that is scaled to nothing, it keeps the local transform.
func (o GameObject) SetParentInPlace(parent GameObject) error {
	world := o.World()
	if err := o.SetParent(parent); err != nil {
		return err
	}
	if toParent, ok := o.toParent(); ok {
		o.SetTransform(world.Mul(toParent).Decompose())
	}
	return nil
}

func (s *Scene) move(slot, parent uint32) {
	s.reprieve(slot)
	s.world.Move(slot, parent)
	s.scripts.moved(slot)
}

func (s *Scene) appendRing(objects []GameObject, first uint32) []GameObject {
	for slot := range s.world.Ring(first) {
		objects = append(objects, s.object(slot))
	}
	return objects
}
