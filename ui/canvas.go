// Package ui draws a game's interface: panels, text, sprites, bars, buttons and other widgets.
// There are none to keep. Each frame says what it shows, and what comes later lies on top:
//
//	c := scene.Canvas()
//	c.Bar(c.Screen().Inset(20).Place(ui.TopLeft, 240, 20), health, vmath.Hex(0xe5484d))
//	if c.Button(c.Screen().Place(ui.Center, 200, 48), "Play") {
//		start()
//	}
//
// Lengths are in points, and colours are linear, as vmath.Hex makes them.
package ui

import (
	"math/bits"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/internal/sketch"
	"github.com/madang-engine/madang/internal/text"
	"github.com/madang-engine/madang/vmath"
)

// Canvas gathers one frame's interface. A scene has one, and calls its Begin, Draw and Release.
type Canvas struct {
	// ReferenceHeight, if it is set, is the height of the screen in points, however large the window
	// is. Otherwise a point is the display's: one pixel, or more on a dense one.
	ReferenceHeight float32
	// MouseOnly keeps the keyboard and gamepads away from widgets, for those that show during play.
	MouseOnly bool
	// Theme is the look of widgets and bars. It may be changed between calls.
	Theme Theme
	// Depth is where the calls that follow lie among a target's depths, from 0 to 1. Only DrawHere has any.
	Depth float32

	frame        Frame
	clip         vmath.Vec4 // in pixels
	quads        sketch.Screen
	buttons      buttons
	choices      choices
	editor       editor
	err          error
	guard        func()
	across, down span // of the last shape

	setter  text.Setter
	atlas   text.Atlas
	glyphs  *gfx.Texture
	scratch []byte
	format  formatter
}

// Frame is what a canvas needs to know of the window.
type Frame struct {
	Width, Height int     // in pixels
	Scale         float32 // pixels in one of the display's points
	Seconds       float32 // since the last frame
	Input         *input.State
	MouseTaken    bool      // by something above the canvas
	Clipboard     Clipboard // for text fields; without one they neither copy nor paste
}

// Clipboard is where text is copied to and pasted from, such as a *madang.Window.
type Clipboard interface {
	Clipboard() string
	SetClipboard(text string)
}

// NewCanvas returns a canvas with the default theme, for use with package gfx alone.
func NewCanvas() *Canvas { return &Canvas{Theme: defaultTheme()} }

// Guard has check called before all that is drawn or measured. A scene's panics if that is not allowed at the moment.
func (c *Canvas) Guard(check func()) { c.guard = check }

func (c *Canvas) check() {
	if c.guard != nil {
		c.guard()
	}
}

// Begin empties the canvas and reads the input for its buttons.
func (c *Canvas) Begin(frame Frame) {
	c.frame, c.clip = frame, vmath.V4(0, 0, float32(frame.Width), float32(frame.Height))
	c.quads.Reset()
	c.across, c.down = span{}, span{}
	c.setter.Sweep()
	c.atlas.NextFrame()
	c.choices.open = false
	if c.buttons.begin(&frame, c.MouseOnly); c.buttons.active == none {
		c.editor.measured.font, c.choices.theme = nil, Theme{} // so that a font can be freed
	}
}

// Draw lays the canvas over a target of the frame's size, and leaves that target set. It returns an
// error if the device fails, or if a font has turned out to be damaged.
func (c *Canvas) Draw(device *gfx.Device, target *gfx.Texture) error {
	c.buttons.textRead = c.frame.Input != nil && c.frame.Input.WantsText()
	c.drawChoices()
	if !c.quads.Empty() {
		device.SetTarget(gfx.Target{Color: target})
	}
	return c.DrawHere(device, target)
}

// DrawHere is Draw on the target and viewport that are set, so that their depths hide what lies behind
// them. output is the texture on which the picture ends up, whose format decides how colours are written.
func (c *Canvas) DrawHere(device *gfx.Device, output *gfx.Texture) error {
	c.drawChoices()
	if c.err != nil || c.quads.Empty() {
		return c.err
	}
	if err := c.uploadGlyphs(device); err != nil {
		return err
	}
	return c.quads.Draw(device, c.frame.Width, c.frame.Height, output, c.glyphs)
}

func (c *Canvas) uploadGlyphs(device *gfx.Device) (err error) {
	pages := c.atlas.Pages
	grown := c.glyphs == nil || c.glyphs.Desc().Layers < len(pages)
	if grown {
		c.glyphs.Release()
		layers := 1 << bits.Len(uint(max(len(pages)-1, 1)))
		desc := gfx.TextureDesc{Width: text.PageSize, Height: text.PageSize, Layers: layers, Shape: gfx.Array, Format: gfx.R8}
		if c.glyphs, err = device.NewTexture(desc); err != nil {
			return err
		}
	}
	for i := range pages {
		if grown || pages[i].Changed {
			c.glyphs.Write(gfx.Level{Layer: i}, pages[i].Texels)
			pages[i].Changed = false
		}
	}
	return nil
}

// Release frees what Draw made on the GPU.
func (c *Canvas) Release() {
	c.quads.Release()
	c.glyphs.Release()
	c.glyphs = nil
}

// Screen returns the whole window.
func (c *Canvas) Screen() Rect {
	size := c.FromPixels(vmath.V2(float32(c.frame.Width), float32(c.frame.Height)))
	return Rect{Width: size.X, Height: size.Y}
}

// FromPixels returns the point at a pixel, such as the mouse's or one from Camera.ToScreen.
func (c *Canvas) FromPixels(pixel vmath.Vec2) vmath.Vec2 {
	return vmath.V2(pixel.X/c.scale(), pixel.Y/c.scale())
}

// Clip calls draw, and shows only as much of what it draws as is inside r.
func (c *Canvas) Clip(r Rect, draw func()) {
	if c.check(); draw == nil {
		panic("ui: the function given to Clip is nil")
	}
	outer := c.clip
	c.clip = overlap(outer, c.pixels(r))
	draw()
	c.clip = outer
}

// scale returns the pixels in a point.
func (c *Canvas) scale() float32 {
	switch {
	case c.ReferenceHeight > 0 && c.frame.Height > 0:
		return float32(c.frame.Height) / c.ReferenceHeight
	case c.frame.Scale > 0:
		return c.frame.Scale
	}
	return 1
}

// add keeps a quad if any of it, or of what is within margin of it, can show.
func (c *Canvas) add(q *sketch.Quad, margin float32, picture sketch.Picture) {
	if q.Cut, q.Depth = c.clip, c.Depth; !empty(q.Box) && !empty(overlap(grow(q.Box, margin), c.clip)) {
		c.quads.Add(q, picture)
	}
}

func empty(box vmath.Vec4) bool { return !(box.X < box.Z && box.Y < box.W) }

func inside(box vmath.Vec4, p vmath.Vec2) bool {
	return box.X <= p.X && p.X < box.Z && box.Y <= p.Y && p.Y < box.W
}

func grow(box vmath.Vec4, by float32) vmath.Vec4 {
	return vmath.V4(box.X-by, box.Y-by, box.Z+by, box.W+by)
}

func overlap(a, b vmath.Vec4) vmath.Vec4 {
	return vmath.V4(max(a.X, b.X), max(a.Y, b.Y), min(a.Z, b.Z), min(a.W, b.W))
}
