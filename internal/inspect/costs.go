package inspect

import (
	"runtime/metrics"
	"slices"
	"time"

	"github.com/madang-engine/madang/ui"
	"github.com/madang-engine/madang/vmath"
)

// Frame is what one frame held and cost.
type Frame struct {
	Milliseconds float32
	Passes       []Pass
	Device       string

	Objects, Instances, Batches, Draws, Dispatches, GPUMemory int
}

// Pass is the cost of one stage of a frame.
type Pass struct {
	Name     string
	CPU, GPU time.Duration
}

// Costs is the panel of the latest frames' figures.
type Costs struct {
	frames  [120]float32 // milliseconds, the newest last
	counted int
	passes  map[string]vmath.Vec2 // milliseconds on the CPU and the GPU, smoothed
	memory  [3]metrics.Sample
}

const graphHeight = 56

func costsHeight(passes int) float32 { return float32(passes+10)*rowHeight + graphHeight + 4*margin }

func (v *Costs) record(stats *Frame) {
	if v.passes == nil {
		v.passes = map[string]vmath.Vec2{}
	}
	copy(v.frames[:], v.frames[1:])
	v.frames[len(v.frames)-1] = stats.Milliseconds
	if v.counted%30 == 0 {
		v.memory = [...]metrics.Sample{
			{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"},
		}
		metrics.Read(v.memory[:])
	}
	v.counted++
	for _, pass := range stats.Passes {
		now := vmath.V2(float32(pass.CPU.Seconds()), float32(pass.GPU.Seconds())).Scale(1000)
		v.passes[pass.Name] = v.passes[pass.Name].Lerp(now, max(0.1, 1/float32(v.counted)))
	}
}

// Draw adds a frame to the figures, and shows them.
func (v *Costs) Draw(c Pen, r ui.Rect, stats *Frame) {
	v.record(stats)
	r = c.panel(r)
	frames := v.frames[max(len(v.frames)-v.counted, 0):]
	var sum float32
	for _, ms := range frames {
		sum += ms
	}
	mean, worst := sum/float32(len(frames)), slices.Max(frames)
	row := r.CutTop(rowHeight, margin/2)
	c.Textf(row, headingStyle(), "%.0f FPS   %.2f ms", 1000/max(mean, 1e-3), mean)
	c.Textf(row, labelStyle(ui.Right), "worst %.2f ms", worst)
	v.drawGraph(c, r.CutTop(graphHeight, margin/2), worst)

	var total vmath.Vec2
	for _, pass := range stats.Passes {
		total = total.Add(v.passes[pass.Name])
	}
	const column = 95
	row = r.CutTop(rowHeight, 0)
	c.Text(row, headingStyle(), "Passes")
	c.Text(row.Move(-column-4, 0), labelStyle(ui.Right), "CPU ms")
	c.Text(row.Move(-4, 0), labelStyle(ui.Right), "GPU ms")
	times := func(name string, ms vmath.Vec2, share float32) {
		row := r.CutTop(rowHeight, 0)
		c.Text(row, labelStyle(ui.Left), name)
		cell := func(r ui.Rect, ms float32, rgb uint32) {
			if bar := r.Width * ms * share; bar >= 0.5 {
				c.Fill(r.Place(ui.Right, bar, r.Height-2), vmath.Hex(rgb))
			}
			c.Textf(r.Move(-4, 0), c.valueStyle(ui.Right), "%.2f", ms)
		}
		gpu := row.Place(ui.Right, column-5, rowHeight)
		cell(gpu.Move(-column, 0), ms.X, 0x27588f)
		cell(gpu, ms.Y, 0x8a4d1c)
	}
	for _, pass := range stats.Passes {
		times(pass.Name, v.passes[pass.Name], 1/max(total.X, total.Y, 1e-3))
	}
	times("all", total, 0)

	r.CutTop(0, margin)
	const megabyte = 1 << 20
	line := func(name, format string, args ...any) {
		row := r.CutTop(rowHeight, 0)
		c.Text(row, labelStyle(ui.Left), name)
		c.Textf(row.Move(-4, 0), c.valueStyle(ui.Right), format, args...)
	}
	line("objects", "%d", stats.Objects)
	line("instances", "%d in %d batches", stats.Instances, stats.Batches)
	line("draws", "%d", stats.Draws)
	line("dispatches", "%d", stats.Dispatches)
	heap, held := v.memory[0].Value.Uint64(), v.memory[1].Value.Uint64()-v.memory[2].Value.Uint64()
	line("host memory", "%.1f MB, heap %.1f MB", float64(held)/megabyte, float64(heap)/megabyte)
	line("GPU memory", "%.1f MB", float64(stats.GPUMemory)/megabyte)
	c.Clip(r, func() { c.Text(r.CutTop(rowHeight, 0), labelStyle(ui.Left), stats.Device) })
}

// drawGraph gives each frame a column, under a line for 60 frames a second.
func (v *Costs) drawGraph(c Pen, r ui.Rect, worst float32) {
	const budget = 1000.0 / 60
	perMillisecond, width := r.Height/max(2*budget, worst), r.Width/float32(len(v.frames))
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
