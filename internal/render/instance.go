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
	batch  uint32
	parts  uint32 // in Tables: two bits a part, for hidden and for team colour; 0 for none
	morphs uint32 // weights that replace the clip's, in Tables; 0 for none
	marks  uint32 // a bit for each reason that it is invisible, and above those its team colour
	color  vmath.Color
	data   vmath.Vec4
}

// The reasons for an object to be invisible.
const (
	disabled = 1 << iota
	inactive
)

// The parts of an object's marks.
//
//hlsl:const include/madang/records/object.hlsli
const (
	invisibleMarks = 3
	teamShift      = 2 // ten bits each for how far the roots of red, green and blue are below 1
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
	glides               *glides

	batchIndex  map[batchKey]uint32
	freeBatches []uint32
	lastJoined  uint32
	stale       bool // the queues must be made again

	shapes  *Shapes
	library *Library
}

func newObjects(c *gpu.Context, w *world.World, shapes *Shapes, library *Library) *Objects {
	o := &Objects{
		World: w, Batches: make([]Batch, 1), batchIndex: map[batchKey]uint32{}, stale: true, shapes: shapes, library: library,
		worlds: c.NewBuffer(gfx.UseStorage), instanceCopy: c.NewBuffer(gfx.UseStorage), glides: newGlides(c, w),
	}
	o.Grow(64)
	return o
}

func (o *Objects) upload() {
	gpu.UploadChanges(o.worlds, o.World.Matrices)
	o.glides.move(o.worlds)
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
	if look.Shape != nil && look.Shape.usual.Size > 0 {
		o.instances.Items[slot].parts = look.Shape.usual.Start
		o.customize(slot)
	}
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
	if in.parts != 0 && in.parts != o.Shape(slot).usual.Start {
		o.shapes.tables.Give(flat.Span{Start: in.parts, Size: o.Shape(slot).partTexels()})
	}
	if in.morphs != 0 {
		o.shapes.tables.Give(flat.Span{Start: in.morphs, Size: o.Shape(slot).Rig.MorphTexels()})
	}
	in.parts, in.morphs = 0, 0
}

// Enabled returns what SetEnabled has set.
func (o *Objects) Enabled(slot uint32) bool { return o.instances.Items[slot].marks&disabled == 0 }

// SetEnabled hides or shows an object, which keeps its look and goes on playing.
func (o *Objects) SetEnabled(slot uint32, enabled bool) { o.hide(slot, disabled, !enabled) }

func (o *Objects) hide(slot, reason uint32, hidden bool) {
	in := o.instances.Edit(slot)
	if in.marks &^= reason; hidden {
		in.marks |= reason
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
