package render

import (
	"iter"

	"github.com/madang-engine/madang/internal/world"
)

// Form is the kind of render component that an object has.
type Form uint8

// The forms.
const (
	Nothing Form = iota
	Mesh
	Model
	Animator
)

func (f Form) String() string {
	return [...]string{"nothing", "MeshRenderer", "ModelRenderer", "ModelAnimator"}[f]
}

// Look is what objects must have in common to be drawn together.
type Look struct {
	Shape     *Shape // nil draws nothing
	Materials Materials
	Layer     uint8
	Form      Form
	Model     uint32 // what the scene knows the shape by
	NoShadow  bool
}

type batchKey struct {
	Look
	Mirrored   bool // its triangles wind the other way
	Customized bool // its objects hide or colour parts, or set morph weights
	faded      bool // its objects' colours make a solid material blend
}

// Batch is the objects that share a key.
type Batch struct {
	batchKey
	Displaced bool  // one of its materials moves vertices
	Reach     Reach // of all those
	Count     int
	Room      int // in the list of visible objects

	first    uint32 // slot of a member
	siblings member // the other batches of its shape
	logged   bool   // that it is skipped
}

// member links the objects of a batch, or the batches of a shape. 0 ends the list.
type member struct{ previous, next uint32 }

func (o *Objects) batchOf(slot uint32) *Batch { return &o.Batches[o.instances.Items[slot].batch] }

// Rich reports whether b needs the rich shaders of place.hlsli.
func (b *Batch) Rich() bool { return b.Shape.rich || b.Customized }

// join moves an object to the batch with a key, which it makes if need be.
func (o *Objects) join(slot uint32, key batchKey) {
	key.faded = o.fades(slot, key.Materials)
	if o.instances.Items[slot].batch != 0 {
		if o.batchOf(slot).batchKey == key {
			return
		}
		o.leave(slot)
	}
	// A crowd is made one like the other, which spares the hash.
	index, known := o.lastJoined, o.Batches[o.lastJoined].Count > 0 && o.Batches[o.lastJoined].batchKey == key
	if !known {
		index, known = o.batchIndex[key]
	}
	if !known {
		if last := len(o.freeBatches) - 1; last >= 0 {
			index, o.freeBatches = o.freeBatches[last], o.freeBatches[:last]
		} else {
			index, o.Batches = uint32(len(o.Batches)), append(o.Batches, Batch{})
		}
		o.Batches[index], o.batchIndex[key] = Batch{batchKey: key}, index
		o.linkToShape(index)
	}
	b := &o.Batches[index]
	o.instances.Edit(slot).batch, o.lastJoined = index, index
	o.World.Reseat(slot) // it may reach further now
	o.members[slot] = member{next: b.first}
	o.members[b.first].previous, b.first = slot, slot
	if b.Count++; b.Count > b.Room {
		o.stale = true
	}
}

func (o *Objects) leave(slot uint32) {
	in, m := o.instances.Edit(slot), o.members[slot]
	b := &o.Batches[in.batch]
	o.members[m.next].previous = m.previous
	if b.first == slot {
		b.first = m.next
	} else {
		o.members[m.previous].next = m.next
	}
	if b.Count--; b.Count <= b.Room/4 {
		o.stale = true
	}
	if b.Count == 0 {
		o.unlinkFromShape(in.batch)
		delete(o.batchIndex, b.batchKey)
		*b, o.freeBatches = Batch{}, append(o.freeBatches, in.batch)
	}
	in.batch = 0
}

// Visible yields the slots of a batch's objects that are not hidden.
func (o *Objects) Visible(b *Batch) iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for slot := b.first; slot != 0; slot = o.members[slot].next {
			if o.instances.Items[slot].marks&invisibleMarks == 0 && !yield(slot) {
				return
			}
		}
	}
}

// followWorld moves the objects whose world matrix has begun or ceased to mirror, or whose colour to
// fade, and hides those that have become inactive.
func (o *Objects) followWorld() {
	w := o.World
	w.TakeReseated(o.reseat)
	for i, word := range o.recolored {
		w.Flipped[i] |= word
	}
	for slot := range w.Flipped.All() {
		if o.instances.Items[slot].batch != 0 {
			key := o.batchOf(slot).batchKey
			key.Mirrored = w.Mirrored.Has(slot)
			o.join(slot, key)
		}
	}
	for slot := range w.Switched.All() {
		if o.instances.Items[slot].batch != 0 {
			o.hide(slot, inactive, w.Flags[slot].Has(world.Inactive))
		}
	}
	clear(o.recolored)
	clear(w.Flipped)
	clear(w.Switched)
}

// fades reports whether an object's colour lets light through a material that is promised to be solid.
func (o *Objects) fades(slot uint32, list Materials) bool {
	if o.instances.Items[slot].color.A < 1 {
		for i := range list.Len() {
			if m := o.library.Material(list, i); m != nil && m.values[SolidValue] != nil {
				return true
			}
		}
	}
	return false
}

// Stats counts what a renderer holds.
type Stats struct{ Instances, Batches int }

// Stats counts the objects that have a look, and their batches.
func (o *Objects) Stats() Stats {
	stats := Stats{Batches: len(o.batchIndex)}
	for i := range o.Batches {
		stats.Instances += o.Batches[i].Count
	}
	return stats
}
