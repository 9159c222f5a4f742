package sketch

import (
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/vmath"
)

// Quad is a rounded rectangle, a picture in one, or a glyph. Lengths are in pixels.
type Quad struct {
	Box, Cut    vmath.Vec4 // left, top, right and bottom; nothing shows outside Cut
	Region      vmath.Vec4 // the same, in UV
	Top, Bottom vmath.Color
	Border      vmath.Color
	Shape       vmath.Vec4 // corner radius, width of the border, blur, angle
	Source      vmath.Vec4 // half a texel of a picture or zeros; a glyph's page or NoGlyph; its magnification
	Depth       float32    // which counts where the target has depths
}

// NoGlyph is the page of a quad that is not a glyph.
const NoGlyph = -1

// Screen is the quads of one frame, in the order in which they are drawn.
type Screen struct {
	stream[Quad]
	runs []run
}

// Reset empties s.
func (s *Screen) Reset() { s.items, s.runs = s.items[:0], s.runs[:0] }

// Empty reports whether there is nothing to draw.
func (s *Screen) Empty() bool { return len(s.items) == 0 }

// Add appends a quad. Only a change from one picture to another costs a draw.
func (s *Screen) Add(q *Quad, picture Picture) {
	s.runs = extend(s.runs, picture, len(s.items))
	s.items = append(s.items, *q)
}

// Draw lays the quads over the viewport that is set, whose picture ends up on target. glyphs is an array of pages.
func (s *Screen) Draw(d *gfx.Device, width, height int, target, glyphs *gfx.Texture) error {
	toClip := vmath.Mat4{{X: 2 / float32(width)}, {Y: -2 / float32(height)}, {}, {X: -1, Y: 1, W: 1}}
	if err := s.begin(d, "Quad", gfx.TriangleStrip, target, View{ToClip: toClip}); err != nil {
		return err
	}
	d.Bind("Glyphs", glyphs)
	d.Bind("GlyphSampler", s.blank.Sampler)
	s.drawRuns(d, s.runs)
	return nil
}
