package ui

import (
	"cmp"

	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/vmath"
)

// longestDropDown is the most options that show at once.
const longestDropDown = 8

// choices is the open drop-down's list, which is drawn last so that it lies over all else.
type choices struct {
	open  bool
	list  List
	held  bool // the mouse was pressed in it
	place Rect
	view  listView
	texts []string // of the rows that show
	theme Theme
}

// DropDown draws a label and the selected one of some options, and reports whether *selected has changed.
// Choosing it opens a list, which has the keys and the mouse until an option is chosen, or Escape, B or
// a click elsewhere closes it. An index that is no option's shows as none.
func (c *Canvas) DropDown(r Rect, label string, selected *int, options []string) (changed bool) {
	needValue("DropDown", selected)
	w, room := c.labelled(dropDownKind, r, label, 0.5)
	if w.active && len(options) > 0 {
		if picked := c.choose(room, options); picked != none {
			changed, *selected = picked != *selected, picked
		}
	} else if w.chosen && len(options) > 0 {
		c.buttons.activate(w.index)
		c.choices.list, c.choices.held = List{Selected: max(*selected, 0), shown: none}, false
	}
	arrow, step := room.Place(Right, r.Height/3, r.Height/6), c.stroke(1)
	box, color := c.pixels(arrow), cmp.Or(c.Theme.Text.Color, vmath.White)
	for i := range min(int((box.Z-box.X)/step/2), 64) { // a triangle, which not every font has
		in := float32(i) * step
		c.shape(vmath.V4(box.X+in, box.Y+in, box.Z-in, box.Y+in+step), &Style{Color: color})
	}
	if *selected >= 0 && *selected < len(options) {
		c.line(room.Place(Left, room.Width-arrow.Width-c.Theme.Gap, room.Height), options[*selected])
	}
	return changed
}

// choose works the open list, and returns the option that was chosen in this frame, if any.
func (c *Canvas) choose(beside Rect, options []string) int {
	b, ch, screen := &c.buttons, &c.choices, c.Screen()
	height := min(float32(min(len(options), longestDropDown))*c.rowHeight()+2*wellInset, screen.Height)
	ch.place = Rect{beside.X - c.Theme.Gap - wellInset, beside.Y + beside.Height, beside.Width + 2*c.Theme.Gap + wellInset, height}
	if ch.place.Y+height > screen.Height {
		ch.place.Y = max(beside.Y-height, 0)
	}
	ch.view = c.listView(ch.place, &ch.list, len(options))
	v, mouse := &ch.view, c.FromPixels(b.mouse)
	phase := c.frame.Input.Mouse(input.MouseLeft)
	if b.pressed {
		ch.held = ch.place.Contains(mouse)
	}
	c.moveSelection(v, b.nudge.Y)
	c.scroll(v, ch.held && phase.Held(), true)
	under := v.rowAt(mouse)
	if under != none && (b.moved || b.pressed || b.wheel != 0) {
		v.Selected, v.shown = under, under
	}
	switch {
	case b.confirmed:
		return v.Selected
	case phase == input.Up && ch.held && !v.gripped && under != none && c.frame.Input.Focused():
		return under
	case b.backed || b.pressed && !ch.held:
		return none
	}
	b.keepActive()
	first, end := v.showing()
	ch.open, ch.theme, ch.texts = true, c.Theme, append(ch.texts[:0], options[first:end]...)
	return none
}

func (c *Canvas) drawChoices() {
	ch := &c.choices
	if !ch.open {
		return
	}
	ch.open, c.Theme, ch.theme = false, ch.theme, c.Theme
	style := c.Theme.Well
	style.Shadow = c.Theme.Panel.Shadow
	c.shape(c.place(ch.place, true), &style)
	first, _ := ch.view.showing()
	c.drawRows(&ch.view, func(i int, r Rect) { c.line(r, ch.texts[i-first]) })
	c.Theme = ch.theme
}
