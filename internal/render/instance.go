package render

import (
	"math"

	"github.com/madang-engine/madang/internal/flat"
	"github.com/madang-engine/madang/internal/world"
	"github.com/madang-engine/madang/vmath"
)

// instance is how one object looks, beyond its batch. tables.hlsli and object.hlsli read it.
type instance struct {
	batch       uint32
	hiddenParts uint32 // in the tables
	morphs      uint32 // in the tables
	invisible   uint32 // a bit for each reason
	color       vmath.Color
	data        vmath.Vec4
}

// The reasons for an object to be invisible.
const (
	disabled = 1 << iota
	inactive
)

// Grow makes room for objects in slots below count.
func (r *Renderer) Grow(count int) {
	r.instances.grow(count)
	r.members = flat.Grow(r.members, count)
	r.recolored.Grow(count)
}

// Show gives an object that has no look its first: white and visible.
func (r *Renderer) Show(slot uint32, look Look) {
	*r.instances.edit(slot) = instance{color: vmath.White}
	r.join(slot, batchKey{Look: look, mirrored: r.world.Mirrored.Has(slot)})
	r.hide(slot, inactive, r.world.Flags[slot].Has(world.Inactive))
}

// Look returns how an object looks, which for one that is not shown is the zero Look.
func (r *Renderer) Look(slot uint32) Look { return r.batchOf(slot).Look }

// Form is short for Look(slot).Form.
func (r *Renderer) Form(slot uint32) Form { return r.batchOf(slot).Form }

// Shape is short for Look(slot).Shape.
func (r *Renderer) Shape(slot uint32) *Shape { return r.batchOf(slot).Shape }

// SetLook changes how an object looks. A new shape starts whole.
func (r *Renderer) SetLook(slot uint32, look Look) {
	key := r.batchOf(slot).batchKey
	if look.Shape != key.Shape {
		r.forgetShape(slot)
		key.customized = false
	}
	key.Look = look
	r.join(slot, key)
}

// Clear takes an object's look away, if it has one.
func (r *Renderer) Clear(slot uint32) {
	if r.instances.items[slot].batch != 0 {
		r.forgetShape(slot)
		r.leave(slot)
	}
}

func (r *Renderer) forgetShape(slot uint32) {
	in := r.instances.edit(slot)
	if in.hiddenParts != 0 {
		r.tables.Give(flat.Span{Start: in.hiddenParts, Size: r.Shape(slot).hiddenTexels()})
	}
	if in.morphs != 0 {
		r.tables.Give(flat.Span{Start: in.morphs, Size: r.Shape(slot).morphTexels()})
	}
	in.hiddenParts, in.morphs = 0, 0
}

// Enabled returns what SetEnabled has set.
func (r *Renderer) Enabled(slot uint32) bool { return r.instances.items[slot].invisible&disabled == 0 }

// SetEnabled hides or shows an object, which keeps its look and goes on playing.
func (r *Renderer) SetEnabled(slot uint32, enabled bool) { r.hide(slot, disabled, !enabled) }

func (r *Renderer) hide(slot, reason uint32, hidden bool) {
	in := r.instances.edit(slot)
	if in.invisible &^= reason; hidden {
		in.invisible |= reason
	}
}

// Paint returns the colour and the data that an object hands to its material.
func (r *Renderer) Paint(slot uint32) (vmath.Color, vmath.Vec4) {
	return r.instances.items[slot].color, r.instances.items[slot].data
}

// SetColor sets the first of those. Like SetData, it may run beside itself while the world is being edited.
func (r *Renderer) SetColor(slot uint32, color vmath.Color) {
	in := &r.instances.items[slot]
	if r.mark(r.instances.changed, slot); (color.A < 1) != (in.color.A < 1) {
		r.mark(r.recolored, slot)
	}
	in.color = color
}

// SetData sets the second.
func (r *Renderer) SetData(slot uint32, data vmath.Vec4) {
	r.mark(r.instances.changed, slot)
	r.instances.items[slot].data = data
}

func (r *Renderer) mark(set flat.Set, slot uint32) {
	if r.world.Editing {
		set.AddShared(slot)
	} else {
		set.Add(slot)
	}
}

func (s *Shape) hiddenTexels() int { return len(s.parts)/128 + 1 }

func (s *Shape) morphTexels() int { return 3 * (s.Rig.Entries() - len(s.Rig.Bones)) }

// SetHidden hides or shows the parts on one node of an object's model.
func (r *Renderer) SetHidden(slot uint32, node int, hidden bool) {
	shape, in := r.Shape(slot), r.instances.edit(slot)
	if in.hiddenParts == 0 {
		in.hiddenParts = r.tables.Take(shape.hiddenTexels()).Start
		r.customize(slot)
	}
	for i := range shape.parts {
		if shape.parts[i].node == node {
			word := &r.tables.Edit(in.hiddenParts + uint32(i/128))[i/32%4]
			if *word &^= 1 << (i % 32); hidden {
				*word |= 1 << (i % 32)
			}
		}
	}
}

// Hidden reports whether SetHidden has hidden the parts on a node.
func (r *Renderer) Hidden(slot uint32, node int) bool {
	for i, p := range r.Shape(slot).parts {
		if p.node == node {
			return r.partHidden(slot, i)
		}
	}
	return false
}

func (r *Renderer) partHidden(slot uint32, part int) bool {
	at := r.instances.items[slot].hiddenParts
	return at != 0 && r.tables.Items[at+uint32(part/128)][part/32%4]&(1<<(part%32)) != 0
}

// unsetMorph marks a weight that the clips decide.
const unsetMorph = math.MaxUint32

// NoWeight is not a number.
var NoWeight = float32(math.NaN())

// SetMorph fixes the weight of one of a node's morph targets, or with NoWeight hands it back to the clips.
func (r *Renderer) SetMorph(slot uint32, node, target int, weight float32) {
	shape, in := r.Shape(slot), r.instances.edit(slot)
	if in.morphs == 0 {
		taken := r.tables.Take(shape.morphTexels())
		for i := range uint32(taken.Size) {
			r.tables.Items[taken.Start+i] = texel{unsetMorph, unsetMorph, unsetMorph, unsetMorph}
		}
		in.morphs = taken.Start
		r.customize(slot)
	}
	i := shape.Rig.FirstMorph[node] + target
	bits := math.Float32bits(vmath.Clamp(weight, shape.Rig.Morphs[i].Low, shape.Rig.Morphs[i].High))
	if math.IsNaN(float64(weight)) {
		bits = unsetMorph
	}
	r.tables.Edit(in.morphs + uint32(i/4))[i%4] = bits
}

// Morph returns the weight that SetMorph fixed, if it has.
func (r *Renderer) Morph(slot uint32, node, target int) (weight float32, fixed bool) {
	at, i := r.instances.items[slot].morphs, r.Shape(slot).Rig.FirstMorph[node]+target
	if at == 0 {
		return 0, false
	}
	bits := r.tables.Items[at+uint32(i/4)][i%4]
	if bits == unsetMorph {
		return 0, false
	}
	return math.Float32frombits(bits), true
}

func (r *Renderer) customize(slot uint32) {
	key := r.batchOf(slot).batchKey
	key.customized = true
	r.join(slot, key)
}
