package render

import (
	"math"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/flat"
	"github.com/madang-engine/madang/internal/render/gpu"
	"github.com/madang-engine/madang/internal/world"
	"github.com/madang-engine/madang/vmath"
)

// objectRecord is how one object looks, beyond its batch.
//
//hlsl:record include/madang/records/object.hlsli
type objectRecord struct {
	batch       uint32
	hiddenParts uint32 // one bit a part, in Tables; 0 for none
	morphs      uint32 // weights that replace the clip's, in Tables; 0 for none
	invisible   uint32 // a bit for each reason
	color       vmath.Color
	data        vmath.Vec4
}

// The reasons for an object to be invisible.
const (
	disabled = 1 << iota
	inactive
)

// Objects is how each object looks, by slot, and the batches that they form.
type Objects struct {
	World   *world.World
	Batches []Batch // batch 0 is none
	Seats   Seats

	instances            flat.Array[objectRecord]
	members              []member
	recolored            flat.Set // their colour has begun or ceased to fade
	worlds, instanceCopy *gpu.Buffer

	batchIndex  map[batchKey]uint32
	freeBatches []uint32
	stale       bool // the queues must be made again

	shapes  *Shapes
	library *Library
}

func newObjects(c *gpu.Context, w *world.World, shapes *Shapes, library *Library) *Objects {
	o := &Objects{
		World: w, Batches: make([]Batch, 1), batchIndex: map[batchKey]uint32{}, stale: true, shapes: shapes, library: library,
		worlds: c.NewBuffer(gfx.UseStorage), instanceCopy: c.NewBuffer(gfx.UseStorage),
	}
	o.Grow(64)
	return o
}

func (o *Objects) upload() {
	gpu.UploadChanges(o.worlds, o.World.Matrices)
	gpu.UploadChanges(o.instanceCopy, o.instances)
}

// Slots returns the number of slots that there is room for.
func (o *Objects) Slots() int { return len(o.instances.Items) }

// Grow makes room for objects in slots below count.
func (o *Objects) Grow(count int) {
	o.instances.Grow(count)
	o.members = flat.Grow(o.members, count)
	o.recolored.Grow(count)
}

// Show gives an object that has no look its first: white and visible.
func (o *Objects) Show(slot uint32, look Look) {
	*o.instances.Edit(slot) = objectRecord{color: vmath.White}
	o.join(slot, batchKey{Look: look, Mirrored: o.World.Mirrored.Has(slot)})
	o.hide(slot, inactive, o.World.Flags[slot].Has(world.Inactive))
}

// Look returns how an object looks, which for one that is not shown is the zero Look.
func (o *Objects) Look(slot uint32) Look { return o.batchOf(slot).Look }

// Form is short for Look(slot).Form.
func (o *Objects) Form(slot uint32) Form { return o.batchOf(slot).Form }

// Shape is short for Look(slot).Shape.
func (o *Objects) Shape(slot uint32) *Shape { return o.batchOf(slot).Shape }

// SetLook changes how an object looks. A new shape starts whole.
func (o *Objects) SetLook(slot uint32, look Look) {
	key := o.batchOf(slot).batchKey
	if look.Shape != key.Shape {
		o.forgetShape(slot)
		key.Customized = false
	}
	key.Look = look
	o.join(slot, key)
}

// Clear takes an object's look away, if it has one.
func (o *Objects) Clear(slot uint32) {
	if o.instances.Items[slot].batch != 0 {
		o.forgetShape(slot)
		o.leave(slot)
	}
}

func (o *Objects) forgetShape(slot uint32) {
	in := o.instances.Edit(slot)
	if in.hiddenParts != 0 {
		o.shapes.tables.Give(flat.Span{Start: in.hiddenParts, Size: o.Shape(slot).hiddenTexels()})
	}
	if in.morphs != 0 {
		o.shapes.tables.Give(flat.Span{Start: in.morphs, Size: o.Shape(slot).Rig.MorphTexels()})
	}
	in.hiddenParts, in.morphs = 0, 0
}

// Enabled returns what SetEnabled has set.
func (o *Objects) Enabled(slot uint32) bool { return o.instances.Items[slot].invisible&disabled == 0 }

// SetEnabled hides or shows an object, which keeps its look and goes on playing.
func (o *Objects) SetEnabled(slot uint32, enabled bool) { o.hide(slot, disabled, !enabled) }

func (o *Objects) hide(slot, reason uint32, hidden bool) {
	in := o.instances.Edit(slot)
	if in.invisible &^= reason; hidden {
		in.invisible |= reason
	}
}

// Paint returns the colour and the data that an object hands to its material.
func (o *Objects) Paint(slot uint32) (vmath.Color, vmath.Vec4) {
	return o.instances.Items[slot].color, o.instances.Items[slot].data
}

// SetColor sets the first of those. Like SetData, it may run beside itself while the world is being edited.
func (o *Objects) SetColor(slot uint32, color vmath.Color) {
	in := &o.instances.Items[slot]
	if o.mark(o.instances.Changed, slot); (color.A < 1) != (in.color.A < 1) {
		o.mark(o.recolored, slot)
	}
	in.color = color
}

// SetData sets the second.
func (o *Objects) SetData(slot uint32, data vmath.Vec4) {
	o.mark(o.instances.Changed, slot)
	o.instances.Items[slot].data = data
}

func (o *Objects) mark(set flat.Set, slot uint32) {
	if o.World.Editing {
		set.AddShared(slot)
	} else {
		set.Add(slot)
	}
}

func (s *Shape) hiddenTexels() int { return len(s.Parts)/128 + 1 }

// SetHidden hides or shows the parts on one node of an object's model.
func (o *Objects) SetHidden(slot uint32, node int, hidden bool) {
	shape, in := o.Shape(slot), o.instances.Edit(slot)
	if in.hiddenParts == 0 {
		in.hiddenParts = o.shapes.tables.Take(shape.hiddenTexels()).Start
		o.customize(slot)
	}
	for i := range shape.Parts {
		if shape.Parts[i].node == node {
			word := &o.shapes.tables.Edit(in.hiddenParts + uint32(i/128))[i/32%4]
			if *word &^= 1 << (i % 32); hidden {
				*word |= 1 << (i % 32)
			}
		}
	}
}

// Hidden reports whether SetHidden has hidden the parts on a node.
func (o *Objects) Hidden(slot uint32, node int) bool {
	for i, p := range o.Shape(slot).Parts {
		if p.node == node {
			return o.PartHidden(slot, i)
		}
	}
	return false
}

// PartHidden reports whether an object hides one of its shape's Parts.
func (o *Objects) PartHidden(slot uint32, part int) bool {
	at := o.instances.Items[slot].hiddenParts
	return at != 0 && o.shapes.tables.Items[at+uint32(part/128)][part/32%4]&(1<<(part%32)) != 0
}

// unsetMorph marks a weight that the clips decide.
const unsetMorph = math.MaxUint32

// NoWeight is not a number.
var NoWeight = float32(math.NaN())

// SetMorph fixes the weight of one of a node's morph targets, or with NoWeight hands it back to the clips.
func (o *Objects) SetMorph(slot uint32, node, target int, weight float32) {
	shape, in := o.Shape(slot), o.instances.Edit(slot)
	if in.morphs == 0 {
		taken := o.shapes.tables.Take(shape.Rig.MorphTexels())
		for i := range uint32(taken.Size) {
			o.shapes.tables.Items[taken.Start+i] = gpu.Texel{unsetMorph, unsetMorph, unsetMorph, unsetMorph}
		}
		in.morphs = taken.Start
		o.customize(slot)
	}
	i := shape.Rig.FirstMorph[node] + target
	bits := math.Float32bits(vmath.Clamp(weight, shape.Rig.Morphs[i].Low, shape.Rig.Morphs[i].High))
	if math.IsNaN(float64(weight)) {
		bits = unsetMorph
	}
	o.shapes.tables.Edit(in.morphs + uint32(i/4))[i%4] = bits
}

// Morph returns the weight that SetMorph fixed, if it has.
func (o *Objects) Morph(slot uint32, node, target int) (weight float32, fixed bool) {
	at, i := o.instances.Items[slot].morphs, o.Shape(slot).Rig.FirstMorph[node]+target
	if at == 0 {
		return 0, false
	}
	bits := o.shapes.tables.Items[at+uint32(i/4)][i%4]
	if bits == unsetMorph {
		return 0, false
	}
	return math.Float32frombits(bits), true
}

func (o *Objects) customize(slot uint32) {
	key := o.batchOf(slot).batchKey
	key.Customized = true
	o.join(slot, key)
}
