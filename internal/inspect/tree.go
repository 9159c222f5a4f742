package inspect

import (
	"cmp"
	"maps"
	"slices"

	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/internal/world"
	"github.com/madang-engine/madang/ui"
	"github.com/madang-engine/madang/vmath"
)

// Tree is the panel that lists the objects. It knows its place by the objects that show, not by
// a row's number, and walks on from them, so its cost does not depend on the size of the scene.
type Tree struct {
	world    *world.World
	rows     []world.ID
	expanded map[world.ID]bool
	revealed world.ID // the selection, once the list has moved to it
	wheel    float32  // rows that are yet to be scrolled
}

func (t *Tree) isOpen(slot uint32) bool { return t.expanded[t.world.ID(slot)] }

// below returns the object of the next row, or 0.
func (t *Tree) below(slot uint32) uint32 {
	w := t.world
	if child := w.Nodes[slot].FirstChild; child != 0 && t.isOpen(slot) {
		return child
	}
	for ; w.Nodes[slot].Next == w.First(slot); slot = w.Nodes[slot].Parent {
		if w.Nodes[slot].Parent == 0 {
			return cmp.Or(w.Roots[w.Layers[slot]+1:]...)
		}
	}
	return w.Nodes[slot].Next
}

// above returns the object of the row before, or 0.
func (t *Tree) above(from uint32) uint32 {
	w := t.world
	slot := w.Nodes[from].Previous
	if w.First(from) == from {
		if parent := w.Nodes[from].Parent; parent != 0 {
			return parent
		}
		slot = 0
		for _, head := range w.Roots[:w.Layers[from]] {
			if head != 0 {
				slot = w.Nodes[head].Previous
			}
		}
	}
	for t.isOpen(slot) && w.Nodes[slot].FirstChild != 0 {
		slot = w.Nodes[w.Nodes[slot].FirstChild].Previous
	}
	return slot
}

// move returns the object so many rows down, or up, or as far as the list goes.
func (t *Tree) move(slot uint32, rows int) uint32 {
	for ; rows > 0 && slot != 0; rows-- {
		slot = cmp.Or(t.below(slot), slot)
	}
	for ; rows < 0 && slot != 0; rows++ {
		slot = cmp.Or(t.above(slot), slot)
	}
	return slot
}

// top returns the first of the last frame's rows that is left, or the closed ancestor that hides it.
func (t *Tree) top() uint32 {
	w := t.world
	i := slices.IndexFunc(t.rows, w.Alive)
	if i < 0 {
		return cmp.Or(w.Roots[:]...)
	}
	top := t.rows[i].Slot
	for slot := w.Nodes[top].Parent; slot != 0; slot = w.Nodes[slot].Parent {
		if !t.isOpen(slot) {
			top = slot
		}
	}
	return top
}

// update scrolls by so many rows, or to a new selection, and lists the count of objects that show.
func (t *Tree) update(count, scroll int, selected world.ID) {
	w, top := t.world, t.top()
	if selected != t.revealed && w.Alive(selected) && !slices.Contains(t.rows, selected) {
		for slot := w.Nodes[selected.Slot].Parent; slot != 0; slot = w.Nodes[slot].Parent {
			t.expanded[w.ID(slot)] = true
		}
		top, scroll = selected.Slot, -count/2
	}
	t.revealed = selected
	// Going to the last row and back keeps the list full at its end.
	top = t.move(t.move(t.move(top, scroll), count-1), 1-count)
	t.rows = t.rows[:0]
	for slot := top; slot != 0 && len(t.rows) < count; slot = t.below(slot) {
		t.rows = append(t.rows, w.ID(slot))
	}
}

func (t *Tree) expand(id world.ID, open bool) {
	t.expanded[id] = open
	maps.DeleteFunc(t.expanded, func(id world.ID, open bool) bool { return !open || !t.world.Alive(id) })
}

// steer lets keys that games seldom use work the list, for while the cursor is captured.
func (t *Tree) steer(in *input.State, selected *world.ID) {
	rows := 0
	if in.Repeated(input.PageDown) {
		rows++
	}
	if in.Repeated(input.PageUp) {
		rows--
	}
	switch {
	case len(t.rows) == 0, in.WantsText():
	case !t.world.Alive(*selected):
		if rows != 0 {
			*selected = t.rows[0]
		}
	case in.Repeated(input.End) || in.Repeated(input.Home):
		t.expand(*selected, in.Repeated(input.End))
	default:
		*selected = t.world.ID(t.move(selected.Slot, rows))
	}
}

// Draw lists a world's objects. The wheel scrolls it, and a click or a key changes the selection.
func (t *Tree) Draw(c Pen, r ui.Rect, w *world.World, selected *world.ID) {
	const indent, deepest, numbers = 12, 10, 124
	if t.world != w {
		*t = Tree{world: w, expanded: map[world.ID]bool{}}
	}
	in, mouse := c.Input, c.mouse()
	if r.Contains(mouse) {
		t.wheel -= 3 * in.Wheel().Y
	}
	r = c.panel(r)
	heading := r.CutTop(rowHeight, margin/2)
	c.Text(heading, headingStyle(), "Objects")
	c.Text(heading, labelStyle(ui.Right), "PgUp, PgDn, Home, End")
	scroll := int(t.wheel)
	t.wheel -= float32(scroll)
	t.steer(in, selected)
	t.update(int(r.Height/rowHeight), scroll, *selected)

	for _, o := range t.rows {
		row := r.CutTop(rowHeight, 0)
		if o == *selected {
			c.Fill(row, vmath.Hex(0x27588f))
		} else if row.Contains(mouse) {
			c.Fill(row, vmath.Hex(0x252c40))
		}
		name := row
		for p, depth := w.Nodes[o.Slot].Parent, 0; p != 0 && depth < deepest; p, depth = w.Nodes[p].Parent, depth+1 {
			name.CutLeft(indent, 0)
		}
		arrow := name.CutLeft(indent, 2)
		if w.Nodes[o.Slot].FirstChild != 0 {
			sign := "►"
			if t.expanded[o] {
				sign = "▼"
			}
			style := labelStyle(ui.Center)
			style.Size = 9
			c.Text(arrow, style, sign)
		}
		style := c.valueStyle(ui.Left)
		if w.Flags[o.Slot].Has(world.Inactive) {
			style.Color = labelStyle(ui.Left).Color
		}
		name.Width -= numbers
		c.Clip(name, func() { c.Text(name, style, w.Names[o.Slot]) })
		p := w.Present(o.Slot).Position
		c.Textf(row.Move(-4, 0), labelStyle(ui.Right), "%.1f,  %.1f,  %.1f", p.X, p.Y, p.Z)

		if in.Mouse(input.MouseLeft) == input.Down && row.Contains(mouse) {
			if o == *selected || arrow.Contains(mouse) {
				t.expand(o, !t.expanded[o])
			}
			*selected = o
		}
	}
}
