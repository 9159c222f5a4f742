package world

import "iter"

// Node is an object's place in the hierarchy. Its links are slots.
type Node struct {
	Parent, FirstChild uint32
	Previous, Next     uint32 // siblings form a ring, and so do the roots of a layer
	Joined             uint64 // when it entered its ring, which orders siblings without a walk
}

// Move makes an object the last child of another that is not under it, or with 0 a root.
func (w *World) Move(slot, parent uint32) {
	w.LeaveBone(slot)
	w.unlink(slot)
	w.link(slot, parent)
	w.spreadCarrying(slot)
	w.Invalidate(slot)
	w.spreadActivity(slot)
}

// SetLayer puts an object on another layer. A root becomes the last of that layer.
func (w *World) SetLayer(slot uint32, layer uint8) {
	if w.Nodes[slot].Parent == 0 {
		w.unlink(slot)
		w.Layers[slot] = layer
		w.link(slot, 0)
	}
	w.Layers[slot] = layer
	w.Note(Altered, slot)
}

// IsUnder reports whether an object is another or one of its descendants.
func (w *World) IsUnder(slot, ancestor uint32) bool {
	if !w.parents.Has(ancestor) { // which keeps building a deep chain linear
		return slot == ancestor
	}
	for slot != 0 && slot != ancestor {
		slot = w.Nodes[slot].Parent
	}
	return slot != 0
}

// First returns the first of an object's siblings, or of its layer's roots.
func (w *World) First(slot uint32) uint32 { return *w.head(slot) }

func (w *World) head(slot uint32) *uint32 {
	if parent := w.Nodes[slot].Parent; parent != 0 {
		return &w.Nodes[parent].FirstChild
	}
	return &w.Roots[w.Layers[slot]]
}

func (w *World) link(slot, parent uint32) {
	n := &w.Nodes[slot]
	w.joinings++
	n.Parent, n.Joined = parent, w.joinings
	w.children.Put(slot, parent != 0)
	if parent != 0 {
		w.parents.Add(parent)
	}
	head := w.head(slot)
	if *head == 0 {
		*head, n.Previous, n.Next = slot, slot, slot
		return
	}
	n.Previous, n.Next = w.Nodes[*head].Previous, *head
	w.Nodes[n.Previous].Next, w.Nodes[n.Next].Previous = slot, slot
}

func (w *World) unlink(slot uint32) {
	n, head := &w.Nodes[slot], w.head(slot)
	if n.Next == slot {
		*head = 0
		w.parents.Put(n.Parent, false)
		w.heeded.Put(n.Parent, false)
		return
	}
	w.Nodes[n.Previous].Next, w.Nodes[n.Next].Previous = n.Next, n.Previous
	if *head == slot {
		*head = n.Next
	}
}

// Ring yields the siblings from a first child or a layer's first root on.
func (w *World) Ring(first uint32) iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for slot := first; slot != 0 && yield(slot); {
			if slot = w.Nodes[slot].Next; slot == first {
				return
			}
		}
	}
}

// Following returns the slot after this one in a depth-first walk of the tree under top, or 0 at
// its end. It steps over slot's descendants unless descend is set, and needs no stack however deep the tree.
func (w *World) Following(slot, top uint32, descend bool) uint32 {
	if child := w.Nodes[slot].FirstChild; descend && child != 0 {
		return child
	}
	for ; slot != top; slot = w.Nodes[slot].Parent {
		if n := &w.Nodes[slot]; n.Next != w.Nodes[n.Parent].FirstChild {
			return n.Next
		}
	}
	return 0
}

// Tree yields an object and its descendants, depth first.
func (w *World) Tree(top uint32) iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for slot := top; slot != 0 && yield(slot); {
			slot = w.Following(slot, top, true)
		}
	}
}

// All yields every object: layer by layer, root by root, a parent before its children.
func (w *World) All() iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for _, first := range &w.Roots {
			for root := range w.Ring(first) {
				for slot := range w.Tree(root) {
					if !yield(slot) {
						return
					}
				}
			}
		}
	}
}
