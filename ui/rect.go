package ui

import "github.com/madang-engine/madang/vmath"

// Rect is a rectangle, with Y down. On a canvas it is in points from the top left.
type Rect struct{ X, Y, Width, Height float32 }

// Anchor is a corner of a rectangle, the middle of a side, or its centre.
type Anchor uint8

// The anchors.
const (
	TopLeft Anchor = iota
	Top
	TopRight
	Left
	Center
	Right
	BottomLeft
	Bottom
	BottomRight
)

// fractions returns how far across and down a rectangle the anchor lies.
func (a Anchor) fractions() (x, y float32) { return float32(a%3) / 2, float32(a/3) / 2 }

// Around returns the rectangle of a size whose centre is a point.
func Around(center vmath.Vec2, width, height float32) Rect {
	return Rect{X: center.X, Y: center.Y}.Place(Center, width, height)
}

// Place returns a rectangle of a size, with its anchor on r's.
func (r Rect) Place(anchor Anchor, width, height float32) Rect {
	x, y := anchor.fractions()
	return Rect{r.X + (r.Width-width)*x, r.Y + (r.Height-height)*y, width, height}
}

// Inset returns r less a margin on every side. A negative margin makes it larger.
func (r Rect) Inset(margin float32) Rect {
	return r.Place(Center, max(r.Width-2*margin, 0), max(r.Height-2*margin, 0))
}

// Move returns r moved right and down.
func (r Rect) Move(x, y float32) Rect { return Rect{r.X + x, r.Y + y, r.Width, r.Height} }

// CutTop takes a row off the top of r, and a gap after it, and returns the row.
func (r *Rect) CutTop(height, gap float32) Rect {
	row := r.Place(Top, r.Width, height)
	r.Y, r.Height = r.Y+height+gap, r.Height-height-gap
	return row
}

// CutLeft takes a column off the left of r, and a gap after it, and returns the column.
func (r *Rect) CutLeft(width, gap float32) Rect {
	column := r.Place(Left, width, r.Height)
	r.X, r.Width = r.X+width+gap, r.Width-width-gap
	return column
}

// Center returns the middle of r.
func (r Rect) Center() vmath.Vec2 { return vmath.V2(r.X+r.Width/2, r.Y+r.Height/2) }

// Contains reports whether a point is in r. Its right and bottom edges are not.
func (r Rect) Contains(point vmath.Vec2) bool {
	return r.X <= point.X && point.X < r.X+r.Width && r.Y <= point.Y && point.Y < r.Y+r.Height
}
