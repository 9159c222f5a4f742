package ui

import (
	"math"

	"github.com/madang-engine/madang/vmath"
)

// thin is the pixels below which a shape would be seen to flicker if one came and went as it moved.
const thin = 16

// span is where a shape lies along one axis, in pixels.
type span struct {
	start, length float32
	from, to      float32 // whole, so that its edges are sharp
}

// spanOf rounds both edges, so that neighbours meet. Nothing thin is lost.
func spanOf(start, length float32) span {
	s := span{start, length, round(start), round(start)}
	if length > 0 {
		s.to = max(round(start+length), s.from+1)
	}
	return s
}

// next places the shape that is drawn after s. One that is thin, or stands alone, has the same size
// wherever it lies. But one that goes on from s leaves no seam.
func (s span) next(start, length float32, alone bool) span {
	n := spanOf(start, length)
	switch {
	case !(length > 0):
	case !alone && start == s.start && length == s.length:
		return s
	case !alone && s.length > 0 && s.length < thin && vmath.Abs(s.start+s.length-start) < 1.0/64 && length >= 1:
		n.from, n.to = s.to, max(n.to, s.to+1)
	case alone || length < thin:
		n.to = n.from + max(round(length), 1)
	}
	return n
}

// pixels returns the edges of r, on whole pixels.
func (c *Canvas) pixels(r Rect) vmath.Vec4 {
	scale := c.scale()
	return edges(spanOf(r.X*scale, r.Width*scale), spanOf(r.Y*scale, r.Height*scale))
}

// place is pixels for a shape that is about to be drawn. Bars and what has round corners stand alone.
func (c *Canvas) place(r Rect, alone bool) vmath.Vec4 {
	scale := c.scale()
	c.across, c.down = c.across.next(r.X*scale, r.Width*scale, alone), c.down.next(r.Y*scale, r.Height*scale, alone)
	return edges(c.across, c.down)
}

func edges(across, down span) vmath.Vec4 { return vmath.V4(across.from, down.from, across.to, down.to) }

// round tips a little early, so that neighbours which meet on a half pixel agree in spite of rounding errors.
func round(x float32) float32 { return float32(math.Floor(float64(x) + 0.5 + 1.0/256)) }
