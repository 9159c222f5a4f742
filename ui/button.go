package ui

import (
	"cmp"

	"github.com/madang-engine/madang/vmath"
)

// Button draws a button and reports whether it was chosen in this frame: by a click, or by Enter or
// a gamepad's A while it has the focus. The first button of a new menu has the focus. The mouse, the
// arrows, Tab, the directional pad and the left stick move it. While the game reads typed text, the keys are left to that.
func (c *Canvas) Button(r Rect, label string) bool {
	c.check()
	box := c.place(r, c.Theme.Button.Radius > 0)
	w := c.widget(plainKind, box, label)
	style, text := &c.Theme.Button, c.Theme.Label
	switch {
	case w.chosen || w.held && w.hovered:
		style, r = &c.Theme.Pressed, r.Move(0, 1)
	case w.focused:
		style = &c.Theme.Focused
	}
	c.shape(box, style)
	c.write(r.Place(Center, r.Width-text.Size, r.Height), &text, false)
	return w.chosen
}

// Toggle draws a label and a switch, which is turned as a button is chosen. It reports whether *on has changed.
func (c *Canvas) Toggle(r Rect, label string, on *bool) bool {
	needValue("Toggle", on)
	w, room := c.labelled(plainKind, r, label, 0)
	if w.chosen {
		*on = !*on
	}
	track, style, end := room.Place(Right, r.Height*1.1, r.Height*0.6), c.Theme.Well, Left
	if style.Radius = r.Height; *on {
		style.Color, style.BottomColor, end = c.Theme.Accent, vmath.Color{}, Right
	}
	c.shape(c.place(track, true), &style)
	track = track.Inset(track.Height / 6)
	c.shape(c.place(track.Place(end, track.Height, track.Height), true), &c.Theme.Knob)
	return w.chosen
}

// sliderSteps is the presses of a key that take a slider from end to end.
const sliderSteps = 20

// Slider draws a label and a knob that sets *value between low and high, and reports whether it has
// changed. The mouse drags it, and left and right move it by a twentieth. A value outside the range
// is left as it is until then.
func (c *Canvas) Slider(r Rect, label string, value *float32, low, high float32) bool {
	needValue("Slider", value)
	w, room := c.labelled(sliderKind, r, label, 0.5)
	knob := r.Height / 2
	track := room.Place(Center, max(room.Width-knob, 1), knob/2)
	was, at := *value, unit((*value-low)/(high-low))
	dragged := w.held && c.FromPixels(c.buttons.pressedAt).X >= room.X // not by its label
	if dragged {
		at = unit((c.FromPixels(c.buttons.mouse).X - track.X) / track.Width)
	} else if w.nudge.X != 0 {
		at = unit((round(at*sliderSteps) + w.nudge.X) / sliderSteps)
	}
	if dragged || w.nudge.X != 0 {
		*value = vmath.Clamp(low*(1-at)+high*at, min(low, high), max(low, high))
	}
	c.shape(c.place(track, true), &c.Theme.Well)
	c.shape(c.place(track.Place(Left, track.Width*at, track.Height), true), &Style{Color: c.Theme.Accent, Radius: c.Theme.Well.Radius})
	c.shape(c.place(Around(vmath.V2(track.X+track.Width*at, track.Center().Y), knob, knob), true), &c.Theme.Knob)
	return (dragged || w.nudge.X != 0) && *value != was
}

func needValue[T any](widget string, value *T) {
	if value == nil {
		panic("ui: " + widget + " takes a pointer to the value that it changes, and this one is nil")
	}
}

// unit holds x between 0 and 1, and makes NaN 0.
func unit(x float32) float32 {
	if x > 0 {
		return min(x, 1)
	}
	return 0
}

// labelled draws a widget's ground and label, and returns the room for its control: a share of the
// width, or all of it if there is no label.
func (c *Canvas) labelled(kind kind, r Rect, label string, share float32) (widget, Rect) {
	c.check()
	box := c.place(r, c.Theme.Button.Radius > 0)
	w, style := c.widget(kind, box, label), &c.Theme.Button
	if w.focused {
		style = &c.Theme.Focused
	}
	c.shape(box, style)
	room := c.padded(r)
	if label != "" {
		c.line(room.CutLeft(room.Width-cmp.Or(room.Width*share, r.Height*1.1), 0), label)
	}
	return w, room
}

// padded returns r less the theme's gap on its left and right.
func (c *Canvas) padded(r Rect) Rect { return r.Place(Center, max(r.Width-2*c.Theme.Gap, 0), r.Height) }

// line writes a widget's text, and cuts off what does not fit.
func (c *Canvas) line(r Rect, text string) {
	outer, style := c.clip, c.Theme.Text
	c.clip = overlap(outer, grow(c.pixels(r), 1))
	c.scratch = append(c.scratch[:0], text...)
	c.write(r, &style, false)
	c.clip = outer
}

// well draws the ground of a list or a text field, whose border shows the focus.
func (c *Canvas) well(box vmath.Vec4, focused bool) {
	style := c.Theme.Well
	if focused {
		style.BorderColor = c.Theme.Focused.Color
	}
	c.shape(box, &style)
}
