package render

// linkToShape puts a new batch in its shape's list, so that releasing a shape looks at no others.
func (o *Objects) linkToShape(index uint32) {
	if b := &o.Batches[index]; b.Shape != nil {
		b.siblings = member{next: b.Shape.firstBatch}
		o.Batches[b.siblings.next].siblings.previous, b.Shape.firstBatch = index, index
	}
}

func (o *Objects) unlinkFromShape(index uint32) {
	b := &o.Batches[index]
	switch {
	case b.Shape == nil:
		return
	case b.Shape.firstBatch == index:
		b.Shape.firstBatch = b.siblings.next
	default:
		o.Batches[b.siblings.previous].siblings.next = b.siblings.next
	}
	o.Batches[b.siblings.next].siblings.previous = b.siblings.previous
}

// Shows reports whether any object has a shape.
func (o *Objects) Shows(s *Shape) bool { return s.firstBatch != 0 }

// Showing returns the slots of the objects that have a shape.
func (o *Objects) Showing(s *Shape) (slots []uint32) {
	for i := s.firstBatch; i != 0; i = o.Batches[i].siblings.next {
		for slot := o.Batches[i].first; slot != 0; slot = o.members[slot].next {
			slots = append(slots, slot)
		}
	}
	return slots
}

// Customized reports whether an object may hide parts or fix morph weights.
func (o *Objects) Customized(slot uint32) bool { return o.batchOf(slot).Customized }
