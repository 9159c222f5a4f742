package sketch

import (
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/vmath"
)

// Bar is a gauge that faces the camera.
type Bar struct {
	Position vmath.Vec3
	Fill     float32
	Color    vmath.Color
	Size     vmath.Vec2
	Layers   uint32
}

// Bars is the bars of one frame. They write depth, so they need no sorting, and the GPU culls them.
type Bars struct {
	stream[Bar]
	layers uint32
}

// Reset empties b.
func (b *Bars) Reset() { b.items, b.layers, b.sent = b.items[:0], 0, 0 }

// Empty reports whether there is nothing to draw.
func (b *Bars) Empty() bool { return len(b.items) == 0 }

// maxBars keeps their buffer within what every device allows.
const maxBars = 1 << 20

// Add appends a bar.
func (b *Bars) Add(bar Bar) {
	if len(b.items) < maxBars {
		b.items, b.layers = append(b.items, bar), b.layers|bar.Layers
	}
}

// Draw draws the bars that a view sees, in one call, on the target that is set.
func (b *Bars) Draw(d *gfx.Device, target *gfx.Texture, view View) error {
	if b.layers&view.Layers == 0 {
		return nil
	}
	b.depth = gfx.Depth{Compare: gfx.LessEqual}
	if err := b.begin(d, "Bar", gfx.TriangleStrip, target, view); err != nil {
		return err
	}
	b.sent = len(b.items)
	d.DrawInstanced(4, len(b.items), 0, 0)
	return nil
}
