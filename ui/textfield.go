package ui

import (
	"cmp"
	"image"
	"math"
	"strings"

	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/vmath"
)

const doubleClick = 0.4 // seconds

// TextField draws one line of text to edit, or a hint while it is empty, and reports whether Enter or A has
// ended the editing. A click, Enter, A or arriving by Tab begins it. *text changes as the player types,
// up to 4,096 bytes.
func (c *Canvas) TextField(r Rect, hint string, text *string) (entered bool) {
	c.check()
	needValue("TextField", text)
	b, box, room := &c.buttons, c.place(r, true), c.padded(r)
	w, style := c.widget(fieldKind, box, hint), c.Theme.Text
	style.Size, style.Color, style.Align, style.Wrap = cmp.Or(style.Size, 16), cmp.Or(style.Color, vmath.White), Left, false
	c.well(box, w.focused || w.active)
	outer := c.clip
	c.clip = overlap(outer, grow(c.pixels(room), c.stroke(2)))
	shown := *text
	if w.active {
		var composed int
		entered, composed = c.edit(w, room, &style, text)
		room.X -= c.drawEditing(room, &style, composed)
		shown = c.editor.line
	} else if w.held && b.pressed || w.chosen && !b.clicked || w.focused && b.tabbed {
		b.activate(w.index)
		b.clicked = w.held && b.pressed
	}
	if shown == "" {
		shown, style.Color = hint, style.Color.WithAlpha(0.3*style.Color.A)
	}
	c.scratch = append(c.scratch[:0], oneLine(shown)...)
	c.write(room, &style, false)
	c.clip = outer
	return entered
}

func oneLine(s string) string { return strings.ReplaceAll(s, "\n", " ") }

// edit gives the active field this frame's input. It returns how far into the composition the caret stands.
func (c *Canvas) edit(w widget, room Rect, style *TextStyle, text *string) (done bool, composed int) {
	b, e, in := &c.buttons, &c.editor, c.frame.Input
	if b.opened {
		e.text, e.anchor, e.caret, e.scroll, e.idle, e.sinceClick = *text, 0, len(*text), 0, 0, doubleClick
	} else if e.text != *text { // the game has changed it
		e.text = *text
		e.moveTo(len(e.text), false)
	}
	var typed, composing string
	if !e.resting || !b.opened {
		typed = in.Text()
		composing, composed = in.Composition()
	}
	e.resting, e.idle, e.sinceClick = false, e.idle+c.frame.Seconds, e.sinceClick+c.frame.Seconds
	if composing == "" && e.measured.composing == "" || b.opened {
		c.measure(style, "")
		c.pointAtText(w, room, style.Size, b.opened && b.clicked || w.held && b.pressed)
	}
	if typed != "" || composing != "" && e.caret != e.anchor {
		e.insert(typed)
	}
	if composing == "" { // or else the keys are the input method's
		c.measure(style, "")
		e.obey(in, c.frame.Clipboard)
	}
	done = composing == "" && entered(in) || padPressed(in, input.PadA)
	left := b.pressed && !w.held || !c.MouseOnly && b.focus != w.index || composing == "" && b.backed
	if !done && !left {
		b.keepActive()
	} else if composing != "" {
		e.insert(composing)
		composing, composed, e.resting = "", 0, true
	}
	*text = e.text
	c.measure(style, composing)
	return done, composed
}

// pointAtText has a press place the caret, a drag select, and a double click select a word.
func (c *Canvas) pointAtText(w widget, room Rect, size float32, pressed bool) {
	b, e := &c.buttons, &c.editor
	under := func(pixel vmath.Vec2) int { return e.nearest((c.FromPixels(pixel).X - room.X + e.scroll) / size) }
	if pressed {
		at := under(b.pressedAt)
		if e.dragging = e.sinceClick >= doubleClick || at != e.caret; e.dragging {
			e.moveTo(at, !b.opened && either(c.frame.Input, input.LeftShift, input.RightShift))
		} else {
			e.anchor = e.beside(e.beside(at, true, false), false, true)
			e.caret = e.beside(e.anchor, true, true)
		}
		e.sinceClick = 0
	}
	if w.held && e.dragging {
		e.moveTo(under(b.mouse), true)
	}
}

// measure finds the letters of the text, with a composition at the caret, unless they are known.
func (c *Canvas) measure(style *TextStyle, composing string) {
	e := &c.editor
	now := e.measured
	now.before, now.composing, now.after, now.font = e.text, composing, "", c.font(style)
	if composing != "" {
		now.before, now.after = e.text[:e.caret], e.text[e.caret:]
	}
	if now != e.measured {
		var err error
		e.measured, e.line = now, oneLine(now.before+composing+now.after)
		e.letters, err = c.setter.Letters(e.letters[:0], now.font, e.line)
		c.err = cmp.Or(c.err, err)
	}
}

// drawEditing draws the selection, the line under a composition and the caret, and returns the scroll that shows the caret.
func (c *Canvas) drawEditing(room Rect, style *TextStyle, composed int) float32 {
	e, size := &c.editor, style.Size
	caret, width := e.place(e.caret+composed)*size, float32(0)
	for _, l := range e.letters {
		width = max(width, l.From*size, l.To*size)
	}
	e.scroll = max(min(max(e.scroll, caret-room.Width), caret, width-room.Width), 0)
	line := room.Place(Left, 0, size*1.25).Move(-e.scroll, 0)
	from, to := e.selection()
	for _, l := range e.letters {
		r := Rect{line.X + min(l.From, l.To)*size, line.Y, vmath.Abs(l.To-l.From) * size, line.Height}
		if from <= l.Start && l.Start < to {
			c.shape(c.pixels(r), &Style{Color: c.Theme.Accent})
		} else if e.caret <= l.Start && l.Start < e.caret+len(e.measured.composing) {
			c.shape(c.pixels(r.Place(Bottom, r.Width, 1.5)), &Style{Color: style.Color})
		}
	}
	bar := Rect{line.X + caret - 1, line.Y, 2, line.Height}
	if c.SetTextField(bar); math.Mod(float64(e.idle), 1) < 0.6 {
		c.shape(c.place(bar, true), &Style{Color: style.Color})
	}
	return e.scroll
}

// SetTextField says where text is typed, so that an input method puts its list of candidates beside that place.
func (c *Canvas) SetTextField(r Rect) {
	if c.frame.Input != nil {
		edges := c.pixels(r)
		c.frame.Input.SetTextField(image.Rect(int(edges.X), int(edges.Y), int(edges.Z), int(edges.W)))
	}
}
