package ui

import (
	"cmp"

	"github.com/madang-engine/madang/internal/sketch"
	"github.com/madang-engine/madang/vmath"
)

// Style is the look of a rectangle. The zero value shows nothing.
type Style struct {
	Color       vmath.Color
	BottomColor vmath.Color // if it is set, the colour changes to it from top to bottom
	Radius      float32     // of the corners; a large one makes a pill or a disc
	Border      float32     // width, inside the rectangle
	BorderColor vmath.Color
	Shadow      float32 // how far a soft shadow spreads
}

// Theme is the look of what a canvas draws without being given a style.
type Theme struct {
	Font *Font // for text whose style names none; nil for the built-in one

	Panel                    Style // for the caller to hand to Canvas.Panel
	Button, Focused, Pressed Style
	Label                    TextStyle // on a button
	Bar                      Style     // behind the part that is filled

	Well      Style       // behind a list, a text field, a slider's track and a toggle's switch
	Knob      Style       // of a slider, a toggle and a scroll bar
	Accent    vmath.Color // of what is filled, on or selected
	Text      TextStyle   // in every widget but a button
	RowHeight float32     // in columns, lists and drop-downs
	Gap       float32     // between the cells of a row or column, and inside a widget's edge
}

func defaultTheme() Theme {
	button := func(top, bottom, border uint32, shadow float32) Style {
		return Style{Color: vmath.Hex(top), BottomColor: vmath.Hex(bottom), Radius: 10, Border: 2, BorderColor: vmath.Hex(border), Shadow: shadow}
	}
	return Theme{
		Panel: Style{
			Color: vmath.Hex(0x1c2233).WithAlpha(0.96), BottomColor: vmath.Hex(0x10141f).WithAlpha(0.96),
			Radius: 14, Border: 1, BorderColor: vmath.Hex(0x46516e), Shadow: 14,
		},
		Button:  button(0x3a4566, 0x283049, 0x515e85, 4),
		Focused: button(0xe8912d, 0xc2561a, 0xffd9a0, 6),
		Pressed: button(0xa84814, 0xc2651f, 0xe8b574, 0),
		Label:   TextStyle{Size: 20, Align: Center, Bold: true, Shadow: 1},
		Bar:     Style{Color: vmath.Hex(0x10141f).WithAlpha(0.9), Radius: 6, Border: 2, BorderColor: vmath.Hex(0x080a10)},

		Well:      Style{Color: vmath.Hex(0x0b0e17), Radius: 8, Border: 2, BorderColor: vmath.Hex(0x515e85)},
		Knob:      Style{Color: vmath.Hex(0xffffff), BottomColor: vmath.Hex(0xc9d1e6), Radius: 100, Shadow: 2},
		Accent:    vmath.Hex(0x2f7de1),
		Text:      TextStyle{Size: 18, Align: Left, Shadow: 1},
		RowHeight: defaultRowHeight,
		Gap:       10,
	}
}

// Fill draws a rectangle of one colour. Unlike a panel, it lets the mouse through.
func (c *Canvas) Fill(r Rect, color vmath.Color) {
	c.check()
	c.shape(c.place(r, false), &Style{Color: color})
}

// Panel draws a rectangle in a style. It keeps the mouse from the buttons under it.
func (c *Canvas) Panel(r Rect, style Style) {
	c.check()
	box := c.place(r, style.Radius > 0)
	c.buttons.cover(overlap(box, c.clip))
	c.shape(box, &style)
}

// Bar draws a bar that is filled from the left, by a fraction from 0 to 1.
func (c *Canvas) Bar(r Rect, fraction float32, color vmath.Color) {
	c.check()
	box, track, outer := c.place(r, true), &c.Theme.Bar, c.clip
	c.shape(box, track)
	// A bar too thin for its border is still filled.
	box = grow(box, -min(c.stroke(track.Border), round((box.W-box.Y)/5)))
	c.clip.Z = min(outer.Z, vmath.Lerp(box.X, box.Z, fraction))
	c.shape(box, &Style{
		Color: color.Lerp(vmath.White.WithAlpha(color.A), 0.06), BottomColor: color.Lerp(vmath.Black.WithAlpha(color.A), 0.35),
		Radius: track.Radius - track.Border,
	})
	c.clip = outer
}

// stroke returns a width in whole pixels, and at least one unless there is none.
func (c *Canvas) stroke(width float32) float32 {
	if !(width > 0) {
		return 0
	}
	return max(round(width*c.scale()), 1)
}

func (c *Canvas) shape(box vmath.Vec4, style *Style) {
	radius, plain := style.Radius*c.scale(), vmath.Vec4{Z: sketch.NoGlyph}
	if blur := style.Shadow * c.scale(); blur > 0 {
		shade, fallen := vmath.Black.WithAlpha(0.7*style.Color.A), vmath.V4(box.X, box.Y+blur/2, box.Z, box.W+blur/2)
		c.add(&sketch.Quad{Box: fallen, Top: shade, Bottom: shade, Shape: vmath.V4(radius, 0, blur, 0), Source: plain}, blur, sketch.Picture{})
	}
	q := sketch.Quad{
		Box: box, Top: style.Color, Bottom: cmp.Or(style.BottomColor, style.Color), Border: style.BorderColor,
		Shape: vmath.V4(radius, c.stroke(style.Border), 0, 0), Source: plain,
	}
	if q.Top.A > 0 || q.Bottom.A > 0 || q.Border.A > 0 {
		c.add(&q, 0, sketch.Picture{})
	}
}
