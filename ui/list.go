package ui

import (
	"math"

	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/vmath"
)

const (
	wheelRows = 3  // that a notch scrolls
	barWidth  = 14 // of a scroll bar, with its margins
	wellInset = 4  // from a list's edge to its rows
)

// List is what a scrolling list remembers. The zero value has its first row selected.
type List struct {
	// Selected is the row that is marked, or -1 for none. The list scrolls to it when it changes.
	Selected int
	// RowHeight is by default the theme's.
	RowHeight float32

	top     float64 // in rows; float32 would not tell the millionth from its neighbours
	shown   int     // the selection that it last scrolled to
	grip    float32 // where the mouse holds the bar's thumb
	gripped bool
	areas   int // that its rows had in the last frame
}

// List draws a list of count rows, and calls row to draw each of those that show, clipped to r. It reports
// whether the selected row was chosen, by a click, Enter or A. The wheel and the bar scroll it. Up, down,
// Page Up, Page Down, Home and End move the selection, and past either end the focus moves on.
func (c *Canvas) List(r Rect, list *List, count int, row func(index int, r Rect)) bool {
	if c.check(); list == nil || row == nil {
		panic("ui: List needs a *List to keep its place in, and a function that draws a row")
	}
	b, box := &c.buttons, c.place(r, true)
	w, firstArea := c.widget(listKind, box, ""), len(b.areas)-1
	c.well(box, w.focused)
	v := c.listView(r, list, count)
	if w.focused && !c.MouseOnly && b.active == none {
		c.moveSelection(&v, w.nudge.Y)
	}
	c.scroll(&v, w.held, firstArea <= b.hoveredArea && b.hoveredArea <= firstArea+list.areas)
	under := v.rowAt(c.FromPixels(b.mouse))
	if w.held && b.pressed && under != none {
		list.Selected, list.shown = under, under
	}
	keeps := &b.drawn[w.index].keeps
	keeps.up, keeps.down = list.Selected > 0, list.Selected < count-1
	chosen := w.chosen && list.Selected >= 0 && count > 0 && (!b.clicked || !list.gripped && under == list.Selected)
	c.drawRows(&v, row)
	list.areas = len(b.areas) - 1 - firstArea
	return chosen
}

// listView is a list in its place on the screen.
type listView struct {
	*List
	count     int
	rows, bar Rect // the bar is empty if all the rows fit
	height    float32
	page      float64 // rows that fit
}

func (c *Canvas) listView(r Rect, list *List, count int) listView {
	v := listView{List: list, count: max(count, 0), rows: r.Inset(wellInset), height: c.rowHeight()}
	if list.RowHeight > 0 {
		v.height = max(list.RowHeight, 1)
	}
	if v.rows.Height > 0 {
		v.page = float64(v.rows.Height / v.height)
	}
	if float64(count) > v.page+0.01 {
		v.bar = v.rows.Place(Right, barWidth, v.rows.Height)
		v.rows.Width -= barWidth
	}
	list.Selected = max(min(list.Selected, max(v.count-1, 0)), none)
	return v
}

func (v *listView) lastTop() float64 { return max(float64(v.count)-v.page, 0) }

func (v *listView) thumb() Rect {
	thumb := v.bar
	thumb.Height = min(max(v.bar.Height*float32(v.page/float64(v.count)), 2*barWidth), v.bar.Height)
	thumb.Y += (v.bar.Height - thumb.Height) * unit(float32(v.top/v.lastTop()))
	return thumb
}

func (v *listView) rowAt(point vmath.Vec2) int {
	if row := int(v.top + float64((point.Y-v.rows.Y)/v.height)); v.rows.Contains(point) && row < v.count {
		return row
	}
	return none
}

// showing returns the rows that show, from first and short of end.
func (v *listView) showing() (first, end int) {
	return int(v.top), int(min(math.Ceil(v.top+v.page-0.001), float64(v.count)))
}

func (c *Canvas) moveSelection(v *listView, step float32) {
	by := int(step)
	if in := c.frame.Input; in != nil && !c.buttons.typing {
		switch page := max(int(v.page), 1); {
		case in.Repeated(input.PageUp):
			by = -page
		case in.Repeated(input.PageDown):
			by = page
		case in.Repeated(input.Home):
			by = -v.count
		case in.Repeated(input.End):
			by = v.count
		}
	}
	if by != 0 && v.count > 0 {
		v.Selected, v.shown = max(v.Selected+min(by, v.count-1-v.Selected), 0), none
	}
}

// scroll follows the selection, the bar and the wheel.
func (c *Canvas) scroll(v *listView, held, hovered bool) {
	b := &c.buttons
	if v.Selected != v.shown && v.Selected >= 0 {
		v.top = min(max(v.top, float64(v.Selected+1)-v.page), float64(v.Selected))
	}
	v.shown = v.Selected
	mouse, thumb := c.FromPixels(b.mouse), v.thumb()
	if b.pressed {
		if v.gripped, v.grip = held && v.bar.Contains(mouse), thumb.Height/2; thumb.Contains(mouse) {
			v.grip = mouse.Y - thumb.Y
		}
	}
	// A thumb that is only held leaves the list where it is, however many rows a pixel stands for.
	if held && v.gripped && (b.moved && !b.pressed || !thumb.Contains(mouse)) {
		v.top = v.lastTop() * float64(unit((mouse.Y-v.grip-v.bar.Y)/(v.bar.Height-thumb.Height)))
	}
	if hovered {
		v.top -= float64(b.wheel) * min(wheelRows, v.page)
	}
	if v.top = min(v.top, v.lastTop()); !(v.top > 0) {
		v.top = 0
	}
}

func (c *Canvas) drawRows(v *listView, row func(int, Rect)) {
	outer := c.clip
	c.clip = overlap(outer, c.pixels(v.rows))
	first, end := v.showing()
	for i := first; i < end; i++ {
		r := Rect{v.rows.X, v.rows.Y + float32(float64(i)-v.top)*v.height, v.rows.Width, v.height}
		if empty(overlap(c.pixels(r), c.clip)) {
			continue
		}
		if i == v.Selected {
			c.shape(c.pixels(r), &Style{Color: c.Theme.Accent, Radius: max(c.Theme.Well.Radius-wellInset, 0)})
		}
		row(i, c.padded(r))
	}
	if c.clip = outer; v.bar.Width > 0 {
		c.shape(c.place(v.thumb().Inset(wellInset), true), &c.Theme.Knob)
	}
}
