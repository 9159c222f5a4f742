package madang

import (
	"cmp"
	"maps"
	"slices"

	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/ui"
	"github.com/madang-engine/madang/vmath"
)

// objectTree is the overlay's list of objects. It knows its place by the objects that show, not by
// a row's number, and walks on from them, so its cost does not depend on the size of the scene.
type objectTree struct {
	rows     []GameObject
	expanded map[GameObject]bool
	revealed GameObject // the selection, once the list has moved to it
	wheel    float32    // rows that are yet to be scrolled
}

// below returns the object of the next row, or the zero GameObject.
func (t *objectTree) below(o GameObject) GameObject {
	s, w, slot := o.scene, o.read(), o.slot
	if child := w.Nodes[slot].FirstChild; child != 0 && t.expanded[o] {
		return s.object(child)
	}
	for ; w.Nodes[slot].Next == w.First(slot); slot = w.Nodes[slot].Parent {
		if w.Nodes[slot].Parent == 0 {
			return s.firstRoot(Layer(w.Layers[slot]) + 1)
		}
	}
	return s.object(w.Nodes[slot].Next)
}

func (s *Scene) firstRoot(from Layer) GameObject { return s.object(cmp.Or(s.world.Roots[from:]...)) }

// above returns the object of the row before, or the zero GameObject.
func (t *objectTree) above(o GameObject) GameObject {
	s, w := o.scene, o.read()
	slot := w.Nodes[o.slot].Previous
	if w.First(o.slot) == o.slot {
		if o.Parent().Alive() {
			return o.Parent()
		}
		slot = 0
		for _, head := range w.Roots[:o.Layer()] {
			if head != 0 {
				slot = w.Nodes[head].Previous
			}
		}
	}
	for t.expanded[s.object(slot)] && w.Nodes[slot].FirstChild != 0 {
		slot = w.Nodes[w.Nodes[slot].FirstChild].Previous
	}
	return s.object(slot)
}

// move returns the object so many rows down, or up, or as far as the list goes.
func (t *objectTree) move(o GameObject, rows int) GameObject {
	step := t.below
	if rows < 0 {
		step, rows = t.above, -rows
	}
	for ; rows > 0 && o.Alive(); rows-- {
		o = cmp.Or(step(o), o)
	}
	return o
}

// top returns the first of the last frame's rows that is left, or the closed ancestor that hides it.
func (t *objectTree) top(s *Scene) GameObject {
	i := slices.IndexFunc(t.rows, GameObject.Alive)
	if i < 0 {
		return s.firstRoot(0)
	}
	top := t.rows[i]
	for o := top.Parent(); o.Alive(); o = o.Parent() {
		if !t.expanded[o] {
			top = o
		}
	}
	return top
}

// update scrolls by so many rows, or to a new selection, and lists the count of objects that show.
func (t *objectTree) update(s *Scene, count, scroll int, selected GameObject) {
	if t.expanded == nil {
		t.expanded = map[GameObject]bool{}
	}
	top := t.top(s)
	if selected != t.revealed && selected.Alive() && !slices.Contains(t.rows, selected) {
		for o := selected.Parent(); o.Alive(); o = o.Parent() {
			t.expanded[o] = true
		}
		top, scroll = selected, -count/2
	}
	t.revealed = selected
	// Going to the last row and back keeps the list full at its end.
	top = t.move(t.move(t.move(top, scroll), count-1), 1-count)
	t.rows = t.rows[:0]
	for o := top; o.Alive() && len(t.rows) < count; o = t.below(o) {
		t.rows = append(t.rows, o)
	}
}

func (t *objectTree) expand(o GameObject, open bool) {
	t.expanded[o] = open
	maps.DeleteFunc(t.expanded, func(o GameObject, open bool) bool { return !open || !o.Alive() })
}

// steer lets keys that games seldom use work the list, for while the cursor is captured.
func (t *objectTree) steer(in *input.State, selected *GameObject) {
	rows := int(oneIf(in.Repeated(input.PageDown)) - oneIf(in.Repeated(input.PageUp)))
	switch {
	case len(t.rows) == 0, in.WantsText():
	case !selected.Alive():
		if rows != 0 {
			*selected = t.rows[0]
		}
	case in.Repeated(input.End) || in.Repeated(input.Home):
		t.expand(*selected, in.Repeated(input.End))
	default:
		*selected = t.move(*selected, rows)
	}
}

func (v *overlayView) drawTree(r ui.Rect, s *Scene, selected *GameObject) {
	const indent, deepest, numbers = 12, 10, 124
	c, t, in := v.canvas, &v.tree, s.Input()
	mouse := c.FromPixels(in.MousePosition())
	if r.Contains(mouse) {
		t.wheel -= 3 * in.Wheel().Y
	}
	r = v.panel(r)
	heading := r.CutTop(overlayRow, overlayMargin/2)
	c.Text(heading, overlayHeading(), "Objects")
	c.Text(heading, overlayLabel(ui.Right), "PgUp, PgDn, Home, End")
	scroll := int(t.wheel)
	t.wheel -= float32(scroll)
	t.steer(in, selected)
	t.update(s, int(r.Height/overlayRow), scroll, *selected)

	for _, o := range t.rows {
		row := r.CutTop(overlayRow, 0)
		if o == *selected {
			c.Fill(row, vmath.Hex(0x27588f))
		} else if row.Contains(mouse) {
			c.Fill(row, vmath.Hex(0x252c40))
		}
		name := row
		for p, depth := o.Parent(), 0; p.Alive() && depth < deepest; p, depth = p.Parent(), depth+1 {
			name.CutLeft(indent, 0)
		}
		arrow := name.CutLeft(indent, 2)
		if o.read().Nodes[o.slot].FirstChild != 0 {
			sign := "►"
			if t.expanded[o] {
				sign = "▼"
			}
			style := overlayLabel(ui.Center)
			style.Size = 9
			c.Text(arrow, style, sign)
		}
		style := v.valueStyle(ui.Left)
		if !o.Active() {
			style.Color = overlayLabel(ui.Left).Color
		}
		name.Width -= numbers
		c.Clip(name, func() { c.Text(name, style, o.Name()) })
		p := o.Position()
		c.Textf(row.Move(-4, 0), overlayLabel(ui.Right), "%.1f,  %.1f,  %.1f", p.X, p.Y, p.Z)

		if in.Mouse(input.MouseLeft) == input.Down && row.Contains(mouse) {
			if o == *selected || arrow.Contains(mouse) {
				t.expand(o, !t.expanded[o])
			}
			*selected = o
		}
	}
}
