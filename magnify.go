package madang

import (
	"cmp"
	"slices"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/ui"
)

// Magnify has c draw on the window as if that had at most so many rows of pixels, and stretches the
// picture, which spares a slow GPU. It lasts until a call with 0. Ray, ToScreen and Pick go on using
// the window's pixels, and the canvas stays sharp.
//
// The cameras that draw on the window before c are magnified with it, and so are those that then
// share its depths by ClearNothing. It is no part of a scene file: the main camera keeps it through a load.
func (c *Camera) Magnify(rows int) {
	if c.owner().scene.check(); rows < 0 {
		panic("madang: Magnify takes a number of rows, or 0 to stop")
	}
	if c.rows = rows; rows > 0 {
		c.Target = nil
	}
}

func (s *Scene) mainCameraRows() int {
	if c := s.Camera(); c != nil {
		return c.rows
	}
	return 0
}

func (s *Scene) magnifyMainCamera(rows int) {
	if c := s.Camera(); c != nil && rows > 0 {
		c.rows = rows
	}
}

// magnifier is a small stand-in for the window, and what stretches it.
type magnifier struct {
	small   renderTarget
	sampler *gfx.Sampler
	canvas  *ui.Canvas
}

// fit makes the small target, and returns how many of a frame's cameras come before it is stretched.
// With none it holds no target.
func (m *magnifier) fit(g *Game, queue []*Camera) (count int, err error) {
	width, height := g.window.Size()
	rows := height
	for i, c := range queue {
		switch {
		case c.Target != nil:
		case 0 < c.stretchedRows && c.stretchedRows < height:
			count, rows = i+1, min(rows, c.stretchedRows)
		case count > 0 && c.Clear == ClearNothing && !slices.ContainsFunc(queue[count:i], (*Camera).onWindow):
			count = i + 1
		}
	}
	if count == 0 {
		m.small.release()
		return 0, nil
	}
	if m.canvas == nil {
		m.canvas = ui.NewCanvas()
		m.sampler, err = g.device.Sampler(gfx.SamplerDesc{WrapU: gfx.Clamp, WrapV: gfx.Clamp})
	}
	return count, cmp.Or(err, m.small.fit(g.device, max(width*rows/height, 1), rows, g.config.RawColor))
}

func (c *Camera) onWindow() bool { return c.Target == nil }

// GPU makes m a ui.Texture.
func (m *magnifier) GPU() (*gfx.Texture, *gfx.Sampler) { return m.small.color, m.sampler }

func (m *magnifier) stretch(device *gfx.Device, screen *renderTarget) error {
	screen.clear(device)
	width, height := screen.color.Size()
	m.canvas.Begin(ui.Frame{Width: width, Height: height})
	m.canvas.Sprite(m.canvas.Screen(), ui.Sprite{Texture: m})
	return m.canvas.Draw(device, screen.color)
}

func (m *magnifier) release() {
	if m.small.release(); m.canvas != nil {
		m.canvas.Release()
	}
}
