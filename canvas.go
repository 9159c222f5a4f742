package madang

import (
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/sketch"
	"github.com/madang-engine/madang/ui"
)

// canvas is what a scene has been asked to draw in this frame alone.
type canvas struct {
	screen  *ui.Canvas // nil until it is asked for
	sprites sketch.Sprites
	lines   sketch.Lines
	signs   signs
}

// Canvas returns where to draw this frame's interface, from any Tick or FinalTick. It is drawn over
// every camera, and emptied before the next frame. Its settings last as long as the scene.
func (s *Scene) Canvas() *ui.Canvas {
	if s.check(); s.canvas.screen == nil {
		s.canvas.screen = ui.NewCanvas()
		s.canvas.screen.Guard(s.check)
		s.canvas.screen.Begin(s.canvasFrame())
	}
	return s.canvas.screen
}

func (s *Scene) canvasFrame() ui.Frame {
	frame := ui.Frame{Scale: s.Window().Scale(), Seconds: s.time.UnscaledDelta, Input: s.Input(), MouseTaken: s.game.overlay.hasMouse()}
	frame.Clipboard = s.Window()
	frame.Width, frame.Height = s.Window().Size()
	return frame
}

// updateInterface runs once a frame, before any Tick.
func (s *Scene) updateInterface() {
	s.game.overlay.update(s)
	s.canvas.sprites.Reset()
	s.canvas.lines.Reset()
	s.canvas.signs.reset()
	if c := s.canvas.screen; c != nil {
		c.Begin(s.canvasFrame())
	}
}

// drawGizmos is the pass of billboards and lines.
func (s *Scene) drawGizmos(v *render.View) {
	s.canvas.signs.drawnIn = v.Viewport
	if s.canvas.sprites.Empty() && s.canvas.lines.Empty() {
		return
	}
	target, axes := v.Output, v.View.Transpose()
	view := sketch.View{ToClip: v.ViewProjection, Right: axes[0].XYZ(), Up: axes[1].XYZ(), Layers: v.Layers}
	v.Use()
	s.Fail(s.canvas.sprites.Draw(s.game.device, target, view))
	s.Fail(s.canvas.lines.Draw(s.game.device, target, view))
}

// drawInterface runs once a frame, after every camera, unless the window is minimised.
func (g *Game) drawInterface() error {
	if c := g.scene.canvas.screen; c != nil {
		if err := c.Draw(g.device, g.screen.color); err != nil {
			return err
		}
	}
	return g.overlay.draw(g.scene)
}

func (s *Scene) closeInterface() {
	if c := s.canvas.screen; c != nil {
		c.Release()
	}
	s.canvas.sprites.Release()
	s.canvas.lines.Release()
	s.canvas.signs.release()
	s.game.overlay.forgetScene()
}
