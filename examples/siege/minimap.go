package main

import (
	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/ui"
	"github.com/madang-engine/madang/vmath"
)

// drawMinimap shows the walls and the regiments. The left button looks at a place on it, and the right one marches there.
func (g *game) drawMinimap(frame ui.Rect) {
	c, in, f := g.scene.Canvas(), g.scene.Input(), g.field
	c.Panel(frame, c.Theme.Panel)
	scale := (frame.Width - 12) / f.bounds.Size().Largest()
	mark := func(at vmath.Vec3, width, depth float32) ui.Rect {
		at = at.Sub(f.bounds.Center()).Scale(scale)
		return ui.Around(frame.Center().Add(vmath.V2(at.X, -at.Z)), max(width*scale, 2), max(depth*scale, 2))
	}
	c.Fill(mark(f.bounds.Center(), f.bounds.Size().X, f.bounds.Size().Z), vmath.Hex(0x3a4a2c))
	c.Fill(mark(f.fortress.Center(), f.fortress.Size().X, f.fortress.Size().Z), vmath.Hex(0x5c533e))
	for i, s := range f.walls {
		if size := s.site.Right().Abs().Scale(wallLength + 2); g.Walls[i] > 0 && s.gate != openGate {
			c.Fill(mark(s.middle, max(size.X, wallWidth), max(size.Z, wallWidth)), granite)
		}
	}
	for i := range g.Regiments {
		if r := &g.Regiments[i]; len(r.men) > 0 {
			color, size := sideColors[r.Side], spacing*vmath.Sqrt(float32(len(r.men)))
			if r.selected {
				color = selectedColor
			}
			c.Fill(mark(r.center, size, size), color)
		}
	}
	c.Panel(mark(f.flag, 7/scale, 7/scale), ui.Style{Color: gold, Radius: 7})
	c.Panel(mark(g.View.Focus, 13/scale, 13/scale), ui.Style{Radius: 13, Border: 1.5, BorderColor: paper})
	c.Panel(mark(g.View.Focus.Add(heading(g.View.Yaw).Scale(9/scale)), 4/scale, 4/scale), ui.Style{Color: paper, Radius: 4})

	if mouse := c.FromPixels(in.MousePosition()); frame.Contains(mouse) && !g.player.dragging && g.screen == playScreen {
		off := mouse.Sub(frame.Center()).Scale(1 / scale)
		if at := f.onGround(f.bounds.Center().Add(v3(off.X, 0, -off.Y))); in.Mouse(input.MouseLeft).Held() {
			g.View.Focus = at
		} else if in.Mouse(input.MouseRight) == input.Down {
			g.order(at)
		}
	}
}
