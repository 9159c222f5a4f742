package render

import (
	"math"

	"github.com/madang-engine/madang/internal/flat"
	"github.com/madang-engine/madang/internal/render/gpu"
	"github.com/madang-engine/madang/vmath"
)

// The marks that a part may have, a bit each.
const (
	hiddenMark = iota
	teamMark
)

func (s *Shape) partTexels() int { return len(s.Parts)/64 + 1 }

func markOf(texels []gpu.Texel, mark, part int) (word *uint32, bit uint32) {
	return &texels[part/64][part/16%4], 1 << (part%16*2 + mark)
}

func hides(texels []gpu.Texel, part int) bool {
	word, bit := markOf(texels, hiddenMark, part)
	return *word&bit != 0
}

func putMark(texels []gpu.Texel, mark, part int, on bool) {
	word, bit := markOf(texels, mark, part)
	if *word &^= bit; on {
		*word |= bit
	}
}

// SetUsualParts says on which nodes a shape's parts are hidden, and on which they take the team colour.
// An object that has shown or hidden a part against the usual keeps it so.
func (o *Objects) SetUsualParts(s *Shape, hidden, team func(node int) bool) {
	tables := &o.shapes.tables
	if s.usual.Size == 0 {
		s.usual = tables.Take(s.partTexels())
	}
	usual := tables.EditSpan(s.usual)
	for _, slot := range o.Showing(s) {
		in := o.instances.Edit(slot)
		if in.parts == 0 || in.parts == s.usual.Start {
			in.parts = s.usual.Start
			o.customize(slot)
			continue
		}
		own := tables.EditSpan(flat.Span{Start: in.parts, Size: s.partTexels()})
		for i, p := range s.Parts {
			if putMark(own, teamMark, i, team(p.node)); hides(own, i) == hides(usual, i) {
				putMark(own, hiddenMark, i, hidden(p.node))
			}
		}
	}
	for i, p := range s.Parts {
		putMark(usual, hiddenMark, i, hidden(p.node))
		putMark(usual, teamMark, i, team(p.node))
	}
}

// SetHidden hides or shows the parts on one node of an object's model.
func (o *Objects) SetHidden(slot uint32, node int, hidden bool) {
	shape, in, tables := o.Shape(slot), o.instances.Edit(slot), &o.shapes.tables
	if in.parts == shape.usual.Start {
		in.parts = tables.Take(shape.partTexels()).Start
		copy(tables.Items[in.parts:], tables.Items[shape.usual.Start:][:shape.usual.Size])
		o.customize(slot)
	}
	own := tables.EditSpan(flat.Span{Start: in.parts, Size: shape.partTexels()})
	for i := range shape.Parts {
		if shape.Parts[i].node == node {
			putMark(own, hiddenMark, i, hidden)
		}
	}
}

// Hidden reports whether an object hides the parts on a node, and whether its shape usually does.
func (o *Objects) Hidden(slot uint32, node int) (hidden, usually bool) {
	shape := o.Shape(slot)
	for i, p := range shape.Parts {
		if p.node == node {
			return o.PartHidden(slot, i), shape.usual.Size > 0 && hides(o.shapes.tables.Items[shape.usual.Start:], i)
		}
	}
	return false, false
}

// PartHidden reports whether an object hides one of its shape's Parts.
func (o *Objects) PartHidden(slot uint32, part int) bool {
	at := o.instances.Items[slot].parts
	return at != 0 && hides(o.shapes.tables.Items[at:], part)
}

const teamSteps = 1<<10 - 1

// TeamColor returns what SetTeamColor has set, as it is kept.
func (o *Objects) TeamColor(slot uint32) vmath.Color {
	channel := func(i int) float32 {
		root := 1 - float32(o.instances.Items[slot].marks>>(teamShift+10*i)&teamSteps)/teamSteps
		return root * root
	}
	return vmath.RGB(channel(0), channel(1), channel(2))
}

// SetTeamColor may run beside itself, as SetColor may.
func (o *Objects) SetTeamColor(slot uint32, color vmath.Color) {
	in := &o.instances.Items[slot]
	o.mark(o.instances.Changed, slot)
	marks := in.marks & invisibleMarks
	for i, channel := range [...]float32{color.R, color.G, color.B} {
		var root float64
		if channel > 0 {
			root = math.Sqrt(float64(min(channel, 1)))
		}
		marks |= uint32((1-root)*teamSteps+0.5) << (teamShift + 10*i)
	}
	in.marks = marks
}
