package ui

import (
	"cmp"
	"math"

	"github.com/madang-engine/madang/internal/sketch"
	"github.com/madang-engine/madang/internal/text"
	"github.com/madang-engine/madang/vmath"
)

// TextStyle is the look of text. The zero value is white, of 16 points, from the top left.
type TextStyle struct {
	Font       *Font   // by default the theme's
	Bold       bool    // chooses the bold built-in font; a font of your own has the weight of its file
	Size       float32 // of the em
	Color      vmath.Color
	Align      Anchor  // in the rectangle
	Wrap       bool    // break lines at the rectangle's width, as well as at "\n"
	LineHeight float32 // in ems; 1.25 by default

	Outline      float32     // width
	OutlineColor vmath.Color // black by default; it fades with Color
	Shadow       float32     // how far a shadow falls, down and to the right
}

// halfCapital is how far the baseline lies below the middle of a line, in ems.
const halfCapital = 0.36

// Text draws text in r. What does not fit runs over the edges, so r may be a bare point to align to.
// Only the first 64 KiB show.
func (c *Canvas) Text(r Rect, style TextStyle, text string) {
	c.check()
	c.scratch = append(c.scratch[:0], text...)
	c.write(r, &style, false)
}

// Textf is Text for fmt.Sprintf's result, but allocates nothing, however often the numbers change.
// All its digits are equally wide, so a counter stands still. It panics for an argument that is not a
// number, a string, a []byte or a bool, and calls no String method.
func (c *Canvas) Textf(r Rect, style TextStyle, format string, args ...any) {
	c.check()
	c.scratch = c.format.append(c.scratch[:0], format, args)
	c.write(r, &style, true)
}

// Measure returns the room that Text takes in a rectangle of a width, which counts only if the style wraps.
func (c *Canvas) Measure(width float32, style TextStyle, text string) vmath.Vec2 {
	c.check()
	c.scratch = append(c.scratch[:0], text...)
	layout := c.layOut(width, &style, false)
	if layout == nil {
		return vmath.Vec2{}
	}
	return vmath.V2(layout.Width, float32(len(layout.Lines))*style.LineHeight).Scale(style.Size)
}

// layOut fills in the style's defaults and sets the text in scratch. It returns nil if there is nothing to show.
func (c *Canvas) layOut(width float32, style *TextStyle, tabular bool) *text.Layout {
	style.Size, style.LineHeight = cmp.Or(style.Size, 16), cmp.Or(style.LineHeight, 1.25)
	style.Color, style.OutlineColor = cmp.Or(style.Color, vmath.White), cmp.Or(style.OutlineColor, vmath.Black)
	if !(style.Size > 0) {
		return nil
	}
	if !style.Wrap {
		width = float32(math.Inf(1))
	}
	layout, err := c.setter.Layout(c.font(style), c.scratch, width/style.Size, tabular)
	c.err = cmp.Or(c.err, err)
	return layout
}

func (c *Canvas) font(style *TextStyle) *text.Font {
	switch chosen := cmp.Or(style.Font, c.Theme.Font); {
	case chosen != nil:
		return chosen.open()
	case style.Bold:
		return text.Bold()
	}
	return text.Regular()
}

func (c *Canvas) write(r Rect, style *TextStyle, tabular bool) {
	layout := c.layOut(r.Width, style, tabular)
	if layout == nil || !(style.Color.A > 0) {
		return
	}
	outline := max(style.Outline, 0) * c.scale()
	if style.Shadow > 0 {
		c.writeLayer(r, style, layout, vmath.Black.WithAlpha(0.7*style.Color.A), outline, c.stroke(style.Shadow))
	}
	if outline > 0 {
		c.writeLayer(r, style, layout, style.OutlineColor.WithAlpha(style.OutlineColor.A*style.Color.A), outline, 0)
	}
	c.writeLayer(r, style, layout, style.Color, 0, 0)
}

// lookFor returns how to keep glyphs of a size in the atlas, and how much to magnify them from there.
// Large sizes come in coarser steps, so that text which swells does not fill the atlas.
func lookFor(size, outline float32) (look text.Look, zoom float32) {
	kept, zoom := round(size*text.Steps)/text.Steps, float32(1)
	if size > smallText {
		step := float32(math.Exp2(math.Floor(math.Log2(float64(size / smallText)))))
		kept = min(round(size/step)*step, text.MaxSize)
		zoom = size / kept
	}
	return text.Look{Size: uint16(kept * text.Steps), Outline: uint8(round(min(outline/zoom, text.MaxOutline) * text.Steps))}, zoom
}

// smallText is the most pixels to the em at which glyphs are placed by parts of a pixel.
const smallText = 32

// writeLayer draws every glyph in one colour, spread by outline and moved by drop, both in pixels.
func (c *Canvas) writeLayer(r Rect, style *TextStyle, layout *text.Layout, color vmath.Color, outline, drop float32) {
	scale := c.scale()
	size := style.Size * scale
	look, zoom := lookFor(size, outline)
	across, down := style.Align.fractions()
	pitch, reach := size*style.LineHeight, 4*size+outline
	top := (r.Y+r.Height*down)*scale - pitch*float32(len(layout.Lines))*down
	q := sketch.Quad{Top: color, Bottom: color}
	for i, line := range layout.Lines {
		baseline := round(top+pitch*(float32(i)+0.5)+size*halfCapital) + drop
		if !(baseline > c.clip.Y-reach && baseline < c.clip.W+reach) {
			continue
		}
		left := round((r.X+r.Width*across)*scale-line.Width*size*across) + drop
		for j := range line.Glyphs {
			g := &line.Glyphs[j]
			exact := left + g.X*size
			if !(exact > c.clip.X-reach && exact < c.clip.Z+reach) {
				continue
			}
			x, y := round(exact), baseline+round(g.Y*size)
			if size <= smallText {
				steps := int(round(exact * text.Steps))
				look.Shift = uint8(steps & (text.Steps - 1))
				x = float32(steps-int(look.Shift)) / text.Steps
			}
			image, err := c.atlas.Image(g, look)
			if err != nil {
				c.err = err
				return
			}
			by := zoom * image.Zoom
			x, y = x+image.Left*by, y+image.Top*by
			q.Box = vmath.V4(x, y, x+image.Width*by, y+image.Height*by)
			const texel = 1.0 / text.PageSize
			q.Region = vmath.V4(image.X*texel, image.Y*texel, (image.X+image.Width)*texel, (image.Y+image.Height)*texel)
			q.Source = vmath.Vec4{Z: float32(image.Page), W: max(by, 1)}
			c.add(&q, 0, sketch.Picture{})
		}
	}
}
