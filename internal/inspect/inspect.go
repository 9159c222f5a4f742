// Package inspect shows a scene on a canvas: its objects, the values of one of them, and what a frame
// costs. It only reads the scene, through [Scene], and needs no device. Each panel can be drawn by
// itself, and none allocates in a steady frame.
package inspect

import (
	"reflect"

	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/internal/world"
	"github.com/madang-engine/madang/ui"
	"github.com/madang-engine/madang/vmath"
)

// Scene is what the panels read.
type Scene interface {
	World() *world.World
	// Labels returns an object's tag and the name of its layer.
	Labels(id world.ID) (tag, layer string)
	// Components appends an object's components, which are valid until the next call.
	Components(components []Component, id world.ID) []Component
	// NameOf returns the name of the object or the asset that a value stands for, if its type is of that sort.
	NameOf(v reflect.Value) (name string, named bool)
}

// Component is one of an object's.
type Component struct {
	Type    reflect.Type // as a game knows it
	Value   any          // a pointer
	Enabled bool
	// Inspect gives the lines to show in place of the exported fields. It may be nil.
	Inspect func(value any, show func(name string, value any))
}

// Pen is what the panels draw with.
type Pen struct {
	*ui.Canvas
	Input *input.State
	Font  *ui.Font // for the game's own names; nil for the default
}

// The measures, in points.
const (
	margin    = 8
	rowHeight = 16
	width     = 300
)

// Overlay is the three panels at the sides of a game's window.
type Overlay struct {
	Costs  Costs
	Tree   Tree
	Object Object
}

// Size returns the least room, in points, that the overlay needs.
func (o *Overlay) Size(passes int) vmath.Vec2 {
	return vmath.V2(2*width+3*margin, costsHeight(passes)+2*margin)
}

// Draw shows a frame's figures and a scene. The user may change the selection.
func (o *Overlay) Draw(p Pen, s Scene, frame *Frame, selected *world.ID) {
	screen := p.Screen().Inset(margin)
	o.Costs.Draw(p, screen.Place(ui.TopLeft, width, costsHeight(len(frame.Passes))), frame)
	column := screen.Place(ui.TopRight, width, screen.Height)
	o.Tree.Draw(p, column.CutTop(column.Height*0.45, margin), s.World(), selected)
	if s.World().Alive(*selected) {
		o.Object.Draw(p, column, s, *selected)
	}
}

// panel draws a panel and returns the room inside it.
func (p Pen) panel(r ui.Rect) ui.Rect {
	p.Panel(r, ui.Style{Color: vmath.Hex(0x10141f).WithAlpha(0.97), Radius: 6, Border: 1, BorderColor: vmath.Hex(0x343d54)})
	return r.Inset(margin)
}

func (p Pen) mouse() vmath.Vec2 { return p.FromPixels(p.Input.MousePosition()) }

func headingStyle() ui.TextStyle { return ui.TextStyle{Size: 13, Align: ui.Left, Bold: true} }

func (p Pen) valueStyle(align ui.Anchor) ui.TextStyle {
	return ui.TextStyle{Font: p.Font, Size: 12, Align: align}
}

func labelStyle(align ui.Anchor) ui.TextStyle {
	return ui.TextStyle{Size: 12, Align: align, Color: vmath.Color{R: 0.38, G: 0.44, B: 0.58, A: 1}}
}
