package madang

import (
	"cmp"
	"runtime/metrics"
	"slices"

	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/ui"
	"github.com/madang-engine/madang/vmath"
)

// Overlay shows what a frame costs and what the scene holds, over the game. Its fields may be changed at any time.
type Overlay struct {
	Open     bool
	Key      input.Key  // opens and closes it; F3 by default
	NoKey    bool       // leaves it to the program to set Open
	Selected GameObject // whose values it shows

	profiling bool         // what SetProfiling asked for
	view      *overlayView // nil while it is closed
}

// Overlay returns the game's overlay, which outlasts the scene.
func (s *Scene) Overlay() *Overlay { return &s.game.overlay }

// overlayView is all that an open overlay holds.
type overlayView struct {
	canvas  *ui.Canvas
	frames  [120]float32 // milliseconds, the newest last
	counted int
	times   []PassTime
	passes  map[string]vmath.Vec2 // milliseconds on the CPU and the GPU, smoothed
	memory  [3]metrics.Sample
	tree    objectTree

	gameFont, font *ui.Font // the second has the first as its fallback, for the game's own names

	objectScroll, objectHeight float32
	components                 []Component // of the selected object
	value                      []byte      // the text of a field
}

// The overlay's measures, in its points.
const (
	overlayMargin = 8
	overlayRow    = 16
	overlayWidth  = 300
	graphHeight   = 56
)

func (v *overlayView) costsHeight() float32 {
	return float32(len(v.times)+10)*overlayRow + graphHeight + 4*overlayMargin
}

func (o *Overlay) update(s *Scene) {
	if !o.NoKey && s.Input().Key(cmp.Or(o.Key, input.F3)) == input.Down {
		o.Open = !o.Open
	}
	s.game.profiler.Enabled = o.profiling || o.Open
	if !o.Open {
		if o.view != nil {
			o.view.canvas.Release()
			o.view = nil
		}
		return
	}
	if o.view == nil {
		o.view = &overlayView{canvas: ui.NewCanvas(), passes: map[string]vmath.Vec2{}, memory: [...]metrics.Sample{
			{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"},
		}}
	}
	o.view.times = s.appendPassTimes(o.view.times[:0])
	frame := s.canvasFrame()
	// In a small window it shrinks to fit.
	frame.Scale = min(frame.Scale, float32(frame.Height)/(o.view.costsHeight()+2*overlayMargin), float32(frame.Width)/(2*overlayWidth+3*overlayMargin))
	frame.MouseTaken = false
	o.view.canvas.Begin(frame)
}

func (o *Overlay) hasMouse() bool { return o.view != nil && o.view.canvas.MouseOver() }

func (o *Overlay) forgetScene() {
	if o.Selected = (GameObject{}); o.view != nil {
		o.view.tree = objectTree{}
	}
}

// draw comes after the frame's ticks, so that it shows what they left.
func (o *Overlay) draw(s *Scene) error {
	v := o.view
	if v == nil {
		return nil
	}
	screen := v.canvas.Screen().Inset(overlayMargin)
	if c := s.canvas.screen; c != nil && c.Theme.Font != nil && c.Theme.Font != v.gameFont {
		v.gameFont, v.font = c.Theme.Font, ui.DefaultFont().WithFallback(c.Theme.Font)
	}
	stats := s.counts()
	stats.Passes = v.times
	v.record(s.time.UnscaledDelta*1000, &stats)
	v.drawCosts(screen.Place(ui.TopLeft, overlayWidth, v.costsHeight()), s, &stats)

	column := screen.Place(ui.TopRight, overlayWidth, screen.Height)
	v.drawTree(column.CutTop(column.Height*0.45, overlayMargin), s, &o.Selected)
	if o.Selected.Alive() {
		v.drawObject(column, o.Selected)
	}
	return v.canvas.Draw(s.game.device, s.game.screen.color)
}

func (v *overlayView) record(milliseconds float32, stats *Stats) {
	copy(v.frames[:], v.frames[1:])
	v.frames[len(v.frames)-1] = milliseconds
	if v.counted%30 == 0 {
		metrics.Read(v.memory[:])
	}
	v.counted++
	for _, pass := range stats.Passes {
		now := vmath.V2(float32(pass.CPU.Seconds()), float32(pass.GPU.Seconds())).Scale(1000)
		v.passes[pass.Name] = v.passes[pass.Name].Lerp(now, max(0.1, 1/float32(v.counted)))
	}
}

func (v *overlayView) drawCosts(r ui.Rect, s *Scene, stats *Stats) {
	c, r := v.canvas, v.panel(r)
	frames := v.frames[max(len(v.frames)-v.counted, 0):]
	var sum float32
	for _, ms := range frames {
		sum += ms
	}
	mean, worst := sum/float32(len(frames)), slices.Max(frames)
	row := r.CutTop(overlayRow, overlayMargin/2)
	c.Textf(row, overlayHeading(), "%.0f FPS   %.2f ms", 1000/max(mean, 1e-3), mean)
	c.Textf(row, overlayLabel(ui.Right), "worst %.2f ms", worst)
	v.drawGraph(r.CutTop(graphHeight, overlayMargin/2), worst)

	var total vmath.Vec2
	for _, pass := range stats.Passes {
		total = total.Add(v.passes[pass.Name])
	}
	const column = 95
	row = r.CutTop(overlayRow, 0)
	c.Text(row, overlayHeading(), "Passes")
	c.Text(row.Move(-column-4, 0), overlayLabel(ui.Right), "CPU ms")
	c.Text(row.Move(-4, 0), overlayLabel(ui.Right), "GPU ms")
	times := func(name string, ms vmath.Vec2, share float32) {
		row := r.CutTop(overlayRow, 0)
		c.Text(row, overlayLabel(ui.Left), name)
		cell := func(r ui.Rect, ms float32, rgb uint32) {
			if bar := r.Width * ms * share; bar >= 0.5 {
				c.Fill(r.Place(ui.Right, bar, r.Height-2), vmath.Hex(rgb))
			}
			c.Textf(r.Move(-4, 0), v.valueStyle(ui.Right), "%.2f", ms)
		}
		gpu := row.Place(ui.Right, column-5, overlayRow)
		cell(gpu.Move(-column, 0), ms.X, 0x27588f)
		cell(gpu, ms.Y, 0x8a4d1c)
	}
	for _, pass := range stats.Passes {
		times(pass.Name, v.passes[pass.Name], 1/max(total.X, total.Y, 1e-3))
	}
	times("all", total, 0)

	r.CutTop(0, overlayMargin)
	const megabyte = 1 << 20
	line := func(name, format string, args ...any) {
		row := r.CutTop(overlayRow, 0)
		c.Text(row, overlayLabel(ui.Left), name)
		c.Textf(row.Move(-4, 0), v.valueStyle(ui.Right), format, args...)
	}
	line("objects", "%d", stats.Objects)
	line("instances", "%d in %d batches", stats.Instances, stats.Batches)
	line("draws", "%d", stats.Draws)
	line("dispatches", "%d", stats.Dispatches)
	heap, held := v.memory[0].Value.Uint64(), v.memory[1].Value.Uint64()-v.memory[2].Value.Uint64()
	line("host memory", "%.1f MB, heap %.1f MB", float64(held)/megabyte, float64(heap)/megabyte)
	line("GPU memory", "%.1f MB", float64(stats.GPUMemory)/megabyte)
	c.Clip(r, func() { c.Text(r.CutTop(overlayRow, 0), overlayLabel(ui.Left), s.game.device.Info().Name) })
}

// drawGraph gives each frame a column, under a line for 60 frames a second.
func (v *overlayView) drawGraph(r ui.Rect, worst float32) {
	const budget = 1000.0 / 60
	c, perMillisecond, width := v.canvas, r.Height/max(2*budget, worst), r.Width/float32(len(v.frames))
	c.Fill(r, vmath.Hex(0x07090e))
	for i, ms := range v.frames {
		rgb := uint32(0x3fae6b)
		if ms > 2.1*budget {
			rgb = 0xe5484d
		} else if ms > 1.1*budget {
			rgb = 0xe8b02d
		}
		c.Fill(r.Place(ui.BottomLeft, width, ms*perMillisecond).Move(float32(i)*width, 0), vmath.Hex(rgb))
	}
	c.Fill(r.Place(ui.Bottom, r.Width, 1).Move(0, -budget*perMillisecond), vmath.White.WithAlpha(0.3))
}

// panel draws a panel and returns the room inside it.
func (v *overlayView) panel(r ui.Rect) ui.Rect {
	v.canvas.Panel(r, ui.Style{Color: vmath.Hex(0x10141f).WithAlpha(0.97), Radius: 6, Border: 1, BorderColor: vmath.Hex(0x343d54)})
	return r.Inset(overlayMargin)
}

func overlayHeading() ui.TextStyle { return ui.TextStyle{Size: 13, Align: ui.Left, Bold: true} }

func (v *overlayView) valueStyle(align ui.Anchor) ui.TextStyle {
	return ui.TextStyle{Font: v.font, Size: 12, Align: align}
}

func overlayLabel(align ui.Anchor) ui.TextStyle {
	return ui.TextStyle{Size: 12, Align: align, Color: vmath.Color{R: 0.38, G: 0.44, B: 0.58, A: 1}}
}
