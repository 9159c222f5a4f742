package ui

import "cmp"

const defaultRowHeight = 40

// Layout hands out the cells of a row or a column, in order. A cell can hold another layout.
type Layout struct {
	rest      Rect
	cell, gap float32
	across    bool
}

// Column returns a layout that goes down from the top of r, in rows of the theme's height.
func (c *Canvas) Column(r Rect) Layout { return Layout{rest: r, cell: c.rowHeight(), gap: c.Theme.Gap} }

// Row returns a layout that shares the width of r among so many equal cells.
func (c *Canvas) Row(r Rect, cells int) Layout {
	gap := c.Theme.Gap
	return Layout{rest: r, cell: max((r.Width+gap)/float32(max(cells, 1))-gap, 0), gap: gap, across: true}
}

// Menu draws a panel on the screen that is just high enough for so many rows, and returns their column.
func (c *Canvas) Menu(anchor Anchor, width float32, rows int) Layout {
	gap := c.Theme.Gap
	panel := c.Screen().Inset(2*gap).Place(anchor, width, float32(rows)*(c.rowHeight()+gap)+3*gap)
	c.Panel(panel, c.Theme.Panel)
	return c.Column(panel.Inset(2 * gap))
}

// Next returns the next cell.
func (l *Layout) Next() Rect { return l.Span(1) }

// Span returns so many cells as one, with the gaps between them.
func (l *Layout) Span(cells int) Rect {
	length := float32(max(cells, 1))*(l.cell+l.gap) - l.gap
	if l.across {
		return l.rest.CutLeft(length, l.gap)
	}
	return l.rest.CutTop(length, l.gap)
}

func (c *Canvas) rowHeight() float32 { return max(cmp.Or(c.Theme.RowHeight, defaultRowHeight), 1) }
