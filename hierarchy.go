package madang

import (
	"errors"
	"fmt"
)

// ErrCycle is returned for an attempt to make an object its own ancestor.
var ErrCycle = errors.New("an object cannot be its own ancestor")

// Parent returns o's parent, or the zero GameObject for a root.
func (o GameObject) Parent() GameObject { return o.scene.object(o.node().parent) }

// Children appends o's children, in the order in which they joined it.
func (o GameObject) Children(objects []GameObject) []GameObject {
	return o.scene.appendRing(objects, o.node().firstChild)
}

// Child returns the first of o's descendants with a name, searching depth first.
func (o GameObject) Child(name string) (_ GameObject, found bool) {
	s := o.scene
	for slot := o.node().firstChild; slot != 0; slot = s.following(slot, o.slot, true) {
		if s.names[slot] == name {
			return s.object(slot), true
		}
	}
	return GameObject{}, false
}

// NewChild adds an object under o, at o's origin and on o's layer.
func (o GameObject) NewChild(name string) GameObject {
	layer := o.node().layer
	child := o.scene.New(name)
	child.SetLayer(layer)
	o.scene.move(child.slot, o.slot)
	return child
}

// SetParent makes o the last child of parent, or a root if parent is the zero GameObject.
// It keeps o's local transform, so o moves. On ErrCycle nothing changes.
func (o GameObject) SetParent(parent GameObject) error {
	n, s := o.node(), o.scene
	if s.checkNotDrawing(); parent != (GameObject{}) {
		parent.node()
		if parent.scene != s {
			panic("madang: a parent and its child must be in the same scene")
		}
	}
	// An object without children is nobody's ancestor, which keeps building a deep chain linear.
	for slot := parent.slot; slot != 0 && (n.firstChild != 0 || slot == o.slot); slot = s.nodes[slot].parent {
		if slot == o.slot {
			return fmt.Errorf("putting %q under %q: %w", o.Name(), parent.Name(), ErrCycle)
		}
	}
	s.move(o.slot, parent.slot)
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
	s.leaveBone(slot)
	s.reprieve(slot)
	s.unlink(slot)
	s.link(slot, parent)
	s.invalidate(slot)
	s.spreadActivity(slot)
	s.scripts.moved(&s.nodes[slot])
}

// ring returns the head of the ring that a node belongs in.
func (s *Scene) ring(n *node) *uint32 {
	if n.parent == 0 {
		return &s.roots[n.layer]
	}
	return &s.nodes[n.parent].firstChild
}

func (s *Scene) link(slot, parent uint32) {
	n := &s.nodes[slot]
	s.joinings++
	n.parent, n.joined = parent, s.joinings
	s.children.Put(slot, parent != 0)
	if parent != 0 {
		s.parents.Add(parent)
	}
	head := s.ring(n)
	if *head == 0 {
		*head, n.previous, n.next = slot, slot, slot
		return
	}
	n.previous, n.next = s.nodes[*head].previous, *head
	s.nodes[n.previous].next, s.nodes[n.next].previous = slot, slot
}

func (s *Scene) unlink(slot uint32) {
	n := &s.nodes[slot]
	head := s.ring(n)
	if n.next == slot {
		*head = 0
		s.parents.Put(n.parent, false)
		return
	}
	s.nodes[n.previous].next, s.nodes[n.next].previous = n.next, n.previous
	if *head == slot {
		*head = n.next
	}
}

func (s *Scene) appendRing(objects []GameObject, head uint32) []GameObject {
	for slot := head; slot != 0; {
		objects = append(objects, s.object(slot))
		if slot = s.nodes[slot].next; slot == head {
			break
		}
	}
	return objects
}

// following returns the slot after this one in a depth-first walk of the tree under top, or 0 at
// its end. It steps over slot's descendants unless descend is set, and needs no stack however deep the tree.
func (s *Scene) following(slot, top uint32, descend bool) uint32 {
	if child := s.nodes[slot].firstChild; descend && child != 0 {
		return child
	}
	for ; slot != top; slot = s.nodes[slot].parent {
		if n := &s.nodes[slot]; n.next != s.nodes[n.parent].firstChild {
			return n.next
		}
	}
	return 0
}
