package madang

import "github.com/madang-engine/madang/ui"

// Magnify has c draw the window's view with at most so many rows of pixels, and stretches that over
// the canvas, which spares a slow GPU. Call it in every frame, before whatever is to lie on top.
//
// It makes c's Target, and releases one of another size. It does nothing while the window is
// minimised, and fails the game if the texture cannot be made.
func (c *Camera) Magnify(rows int) {
	s := c.Object().Scene()
	width, height := s.Window().Size()
	if width == 0 || height == 0 {
		return
	}
	rows = min(rows, height)
	columns := max(width*rows/height, 1)
	if c.Target != nil {
		if w, h := c.Target.Size(); w != columns || h != rows {
			c.Target.Release()
			c.Target = nil
		}
	}
	if c.Target == nil {
		picture, err := s.NewRenderTexture(columns, rows)
		if err != nil {
			s.Fail(err)
			return
		}
		c.Target = picture
	}
	s.Canvas().Sprite(s.Canvas().Screen(), ui.Sprite{Texture: c.Target})
}
