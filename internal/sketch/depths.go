package sketch

import (
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/vmath"
)

// Depths carries the depths of a small picture over to a larger one.
type Depths struct{ stream[depthArea] }

type depthArea struct{ Area vmath.Vec4 } // left, top, width and height

// Stretch replaces the depths in the viewport that is set by an area of others. It leaves the colours alone.
func (s *Depths) Stretch(d *gfx.Device, from *gfx.Texture, area gfx.Viewport, target *gfx.Texture) error {
	s.depth = gfx.Depth{Compare: gfx.Always}
	s.items = append(s.items[:0], depthArea{vmath.V4(float32(area.X), float32(area.Y), float32(area.Width), float32(area.Height))})
	if err := s.begin(d, "Stretch", gfx.TriangleStrip, target, View{}); err != nil {
		return err
	}
	d.Bind("SmallDepths", from)
	d.Draw(4, 0)
	return nil
}
