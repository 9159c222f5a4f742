package ui

import (
	"cmp"
	"math"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/sketch"
	"github.com/madang-engine/madang/vmath"
)

// Texture is a picture on the GPU, such as a *madang.Texture. Drawing one whose scene has ended,
// or releasing one in a frame that has drawn it, panics. One that was released earlier shows nothing.
type Texture interface {
	GPU() (*gfx.Texture, *gfx.Sampler)
}

// Sprite is a picture, or a part of one.
type Sprite struct {
	Texture Texture     // without one the sprite is plain
	Region  Rect        // in the texture's pixels; by default all of it. A negative size mirrors
	Color   vmath.Color // multiplies the picture; white by default
	Angle   float32     // clockwise, about its centre
	Radius  float32     // of its corners on a canvas; a large one makes a disc
}

// Sprite draws a sprite stretched over r. It is not moved to whole pixels, so it can glide.
func (c *Canvas) Sprite(r Rect, sprite Sprite) {
	c.check()
	picture := sketch.PictureOf(sprite.Texture)
	region, halfTexel := picture.Region(sprite.Region.X, sprite.Region.Y, sprite.Region.Width, sprite.Region.Height)
	scale, color := c.scale(), cmp.Or(sprite.Color, vmath.White)
	q := sketch.Quad{
		Box: vmath.V4(r.X*scale, r.Y*scale, (r.X+r.Width)*scale, (r.Y+r.Height)*scale), Region: region, Top: color, Bottom: color,
		Shape: vmath.V4(sprite.Radius*scale, 0, 0, sprite.Angle), Source: vmath.V4(halfTexel.X, halfTexel.Y, sketch.NoGlyph, 0),
	}
	c.add(&q, max(r.Width, r.Height)*scale/2, picture)
}

// FlipBook is an animation whose frames lie in a grid on one texture, row by row from the top left.
type FlipBook struct {
	Texture       Texture
	Columns, Rows int     // 1 by default
	Frames        int     // if the grid is not full
	FPS           float32 // 12 by default
	Once          bool    // stop on the last frame
}

// Duration returns the seconds in which the book shows every frame.
func (b FlipBook) Duration() float32 {
	b = b.withDefaults()
	return float32(b.Frames) / b.FPS
}

// At returns the frame that shows so many seconds after the start. It panics without a texture.
func (b FlipBook) At(seconds float64) Sprite {
	if b = b.withDefaults(); b.Texture == nil {
		panic("ui: a FlipBook needs a Texture")
	}
	count, turned := float64(b.Frames), math.Floor(seconds*float64(b.FPS)+1e-4)
	if !b.Once {
		turned -= math.Floor(turned/count) * count
	}
	frame := 0
	if turned > 0 {
		frame = int(min(turned, count-1))
	}
	sheetWidth, sheetHeight := sketch.PictureOf(b.Texture).Texture.Size()
	width, height := float32(sheetWidth)/float32(b.Columns), float32(sheetHeight)/float32(b.Rows)
	return Sprite{Texture: b.Texture, Region: Rect{float32(frame%b.Columns) * width, float32(frame/b.Columns) * height, width, height}}
}

func (b FlipBook) withDefaults() FlipBook {
	b.Columns, b.Rows, b.FPS = max(b.Columns, 1), max(b.Rows, 1), cmp.Or(b.FPS, 12)
	if b.Frames < 1 || b.Frames > b.Columns*b.Rows {
		b.Frames = b.Columns * b.Rows
	}
	return b
}
