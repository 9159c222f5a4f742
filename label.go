package madang

import (
	"cmp"
	"image"
	"math"
	"strconv"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/flat"
	"github.com/madang-engine/madang/internal/sketch"
	"github.com/madang-engine/madang/ui"
	"github.com/madang-engine/madang/vmath"
)

// Label is outlined text in the world, which faces each camera and is hidden by what is opaque.
// It shows only where it is large enough to read, and grows to 32 pixels at most.
type Label struct {
	Text     string
	Position vmath.Vec3  // of its centre
	Size     float32     // of the em, in metres; 0.25 by default
	Color    vmath.Color // white by default
	Font     *ui.Font    // the built-in bold one by default
	Layer    Layer
}

// MaxLabels is the most labels that a camera shows. They are the nearest of those that it could.
const MaxLabels = 2048

// The pixels to the em at which a label begins to fade in, and at which it stops growing.
const (
	leastLabelSize = 6
	mostLabelSize  = 32
)

// DrawLabel shows a label in this frame, to each camera that sees its layer.
func (s *Scene) DrawLabel(l Label) {
	labels := &s.signs().labels
	labels.all = append(labels.all, label{Label: l, layers: uint32(l.Layer.Mask())})
}

// DrawNumber is DrawLabel with a number after the text. It allocates nothing, however often that changes.
func (s *Scene) DrawNumber(l Label, number int) {
	labels := &s.signs().labels
	labels.all = append(labels.all, label{l, number, uint32(l.Layer.Mask()), true})
}

type label struct {
	Label
	number   int
	layers   uint32
	numbered bool
}

// labels is those of one frame. Only the few that a camera can read are set in type, on a canvas of their own.
type labels struct {
	all    []label
	seen   flat.Sorter // from the nearest
	canvas *ui.Canvas
	digits []byte
}

// draw writes in a part of the target that is set, and leaves another viewport.
func (all *labels) draw(device *gfx.Device, target *gfx.Texture, port gfx.Viewport, v *sketch.View) error {
	if all.choose(v); len(all.seen.Keys) == 0 {
		return nil
	}
	if all.canvas == nil {
		all.canvas = ui.NewCanvas()
	}
	c, frame := all.canvas, ui.Frame{}
	frame.Width, frame.Height = target.Size()
	c.Begin(frame)
	for i := min(len(all.seen.Keys), MaxLabels) - 1; i >= 0; i-- {
		l := &all.all[all.seen.Keys[i].Index]
		clip := v.ToClip.Apply(l.Position.Vec4(1))
		at := ui.Rect{X: float32(port.X) + (1+clip.X/clip.W)*float32(port.Width)/2, Y: float32(port.Y) + (1-clip.Y/clip.W)*float32(port.Height)/2}
		size := cmp.Or(l.Size, 0.25) * v.PerMetre / clip.W
		style := ui.TextStyle{Font: l.Font, Bold: true, Size: float32(int(min(size, mostLabelSize) + 0.5)), Color: cmp.Or(l.Color, vmath.White), Align: ui.Center, Outline: 1}
		style.Color.A *= min((size-leastLabelSize)/2, 1)
		if c.Depth = clip.Z / clip.W; l.numbered {
			all.digits = strconv.AppendInt(append(all.digits[:0], l.Text...), int64(l.number), 10)
			c.Textf(at, style, "%s", all.digits)
		} else {
			c.Text(at, style, l.Text)
		}
	}
	device.SetViewport(gfx.Viewport{Width: frame.Width, Height: frame.Height})
	device.SetScissor(image.Rect(port.X, port.Y, port.X+port.Width, port.Y+port.Height))
	return c.DrawHere(device, target)
}

// choose lists the labels that are large enough, and near enough to the view for their text to reach it.
func (all *labels) choose(v *sketch.View) {
	keys, m := all.seen.Keys[:0], v.ToClip.Transpose()
	for i := range all.all {
		l := &all.all[i]
		at, size := l.Position.Vec4(1), cmp.Or(l.Size, 0.25)
		w := m[3].Dot(at)
		if !(size*v.PerMetre > leastLabelSize*w) || l.layers&v.Layers == 0 {
			continue
		}
		z, reach := m[2].Dot(at), size*v.PerMetre*float32(len(l.Text)+8)
		if z > 0 && z < w && vmath.Abs(m[0].Dot(at)) < w+reach/v.Pixels.X && vmath.Abs(m[1].Dot(at)) < w+reach/v.Pixels.Y {
			keys = append(keys, flat.Key{Order: uint64(math.Float32bits(z))<<32 | uint64(i), Index: uint32(i)})
		}
	}
	all.seen.Keys = keys
	all.seen.Sort()
}
