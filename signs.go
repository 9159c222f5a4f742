package madang

import (
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/sketch"
	"github.com/madang-engine/madang/vmath"
)

// signs is a frame's bars and labels. They are drawn last, on the finished picture at its full size, so
// that no smoothing blurs them and none trails behind a runner.
type signs struct {
	bars    sketch.Bars
	labels  labels
	depths  sketch.Depths
	listed  bool         // among the passes
	drawnIn gfx.Viewport // where the camera that is drawing has left its depths
}

// signs returns them, for one to be added.
func (s *Scene) signs() *signs {
	if s.check(); !s.canvas.signs.listed {
		s.listSigns()
	}
	return &s.canvas.signs
}

func (s *Scene) listSigns() {
	s.canvas.signs.listed = true
	s.renderer.Insert(len(s.renderer.Passes()), &render.Entry{Place: render.AtPost, Name: "signs", Pass: render.PassFunc(s.drawSigns)})
}

func (s *Scene) drawSigns(v *render.View) {
	all, c, device := &s.canvas.signs, s.stage.camera, s.game.device
	if all.bars.Empty() && len(all.labels.all) == 0 {
		return
	}
	// The view's own matrices may be shifted by part of a pixel, and its depths may be of a smaller picture.
	projection, port := c.Projection(), c.viewport
	view := sketch.View{
		ToClip: v.View.Mul(projection), Layers: v.Layers,
		Pixels: vmath.V2(float32(port.Width), float32(port.Height)), PerMetre: projection[1].Y * float32(port.Height) / 2,
	}
	device.SetTarget(gfx.Target{Color: v.Output, Depth: c.surface.depth})
	if device.SetViewport(port); v.Target.Depth != c.surface.depth {
		s.Fail(all.depths.Stretch(device, v.Target.Depth, all.drawnIn, v.Output))
	}
	s.Fail(all.bars.Draw(device, v.Output, view))
	s.Fail(all.labels.draw(device, v.Output, port, &view))
}

func (all *signs) reset() {
	all.bars.Reset()
	all.labels.all = all.labels.all[:0]
}

func (all *signs) release() {
	all.bars.Release()
	all.depths.Release()
	if c := all.labels.canvas; c != nil {
		c.Release()
	}
}
