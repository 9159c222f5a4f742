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
	mirrored   bool // its triangles wind the other way
	customized bool // its objects hide parts or set morph weights
	faded      bool // its objects' colours make a solid material blend
}

// batch is the objects that share a key. Batch 0 is none.
type batch struct {
	batchKey
	count    int
	room     int    // in the list of visible objects
	first    uint32 // slot of a member
	siblings member // the other batches of its shape
	firstBin uint32
	micro    bool // small triangles may take the compute rasteriser
	logged   bool // that it is skipped

	// The levels that the present view may draw; none if finest > coarsest.
	finest, coarsest int
}

// member links the objects of a batch, or the batches of a shape. 0 ends the list.
type member struct{ previous, next uint32 }

func (r *Renderer) batchOf(slot uint32) *batch { return &r.batches[r.instances.items[slot].batch] }

func (b *batch) rich() bool { return b.Shape.rich || b.customized }

// join moves an object to the batch with a key, which it makes if need be.
func (r *Renderer) join(slot uint32, key batchKey) {
	key.faded = r.fades(slot, key.Materials)
	if r.instances.items[slot].batch != 0 {
		if r.batchOf(slot).batchKey == key {
			return
		}
		r.leave(slot)
	}
	index, known := r.batchIndex[key]
	if !known {
		if last := len(r.freeBatches) - 1; last >= 0 {
			index, r.freeBatches = r.freeBatches[last], r.freeBatches[:last]
		} else {
			index, r.batches = uint32(len(r.batches)), append(r.batches, batch{})
		}
		r.batches[index], r.batchIndex[key] = batch{batchKey: key}, index
		r.linkToShape(index)
	}
	b := &r.batches[index]
	r.instances.edit(slot).batch = index
	r.members[slot] = member{next: b.first}
	r.members[b.first].previous, b.first = slot, slot
	if b.count++; b.count > b.room {
		r.layoutStale = true
	}
}

func (r *Renderer) leave(slot uint32) {
	in, m := r.instances.edit(slot), r.members[slot]
	b := &r.batches[in.batch]
	r.members[m.next].previous = m.previous
	if b.first == slot {
		b.first = m.next
	} else {
		r.members[m.previous].next = m.next
	}
	if b.count--; b.count <= b.room/4 {
		r.layoutStale = true
	}
	if b.count == 0 {
		r.unlinkFromShape(in.batch)
		delete(r.batchIndex, b.batchKey)
		*b, r.freeBatches = batch{}, append(r.freeBatches, in.batch)
	}
	in.batch = 0
}

// visible yields the slots of a batch's objects that are not hidden.
func (r *Renderer) visible(b *batch) iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for slot := b.first; slot != 0; slot = r.members[slot].next {
			if r.instances.items[slot].invisible == 0 && !yield(slot) {
				return
			}
		}
	}
}

// followWorld moves the objects whose world matrix has begun or ceased to mirror, or whose colour to
// fade, and hides those that have become inactive.
func (r *Renderer) followWorld() {
	w := r.world
	for i, word := range r.recolored {
		w.Flipped[i] |= word
	}
	for slot := range w.Flipped.All() {
		if r.instances.items[slot].batch != 0 {
			key := r.batchOf(slot).batchKey
			key.mirrored = w.Mirrored.Has(slot)
			r.join(slot, key)
		}
	}
	for slot := range w.Switched.All() {
		if r.instances.items[slot].batch != 0 {
			r.hide(slot, inactive, w.Flags[slot].Has(world.Inactive))
		}
	}
	clear(r.recolored)
	clear(w.Flipped)
	clear(w.Switched)
}
