package render

// linkToShape puts a new batch in its shape's list, so that releasing a shape looks at no others.
func (r *Renderer) linkToShape(index uint32) {
	if b := &r.batches[index]; b.Shape != nil {
		b.siblings = member{next: b.Shape.firstBatch}
		r.batches[b.siblings.next].siblings.previous, b.Shape.firstBatch = index, index
	}
}

func (r *Renderer) unlinkFromShape(index uint32) {
	b := &r.batches[index]
	switch {
	case b.Shape == nil:
		return
	case b.Shape.firstBatch == index:
		b.Shape.firstBatch = b.siblings.next
	default:
		r.batches[b.siblings.previous].siblings.next = b.siblings.next
	}
	r.batches[b.siblings.next].siblings.previous = b.siblings.previous
}

// Shows reports whether any object has a shape.
func (r *Renderer) Shows(s *Shape) bool { return s.firstBatch != 0 }

// Showing returns the slots of the objects that have a shape.
func (r *Renderer) Showing(s *Shape) (slots []uint32) {
	for i := s.firstBatch; i != 0; i = r.batches[i].siblings.next {
		for slot := r.batches[i].first; slot != 0; slot = r.members[slot].next {
			slots = append(slots, slot)
		}
	}
	return slots
}

// Customized reports whether an object may hide parts or fix morph weights.
func (r *Renderer) Customized(slot uint32) bool { return r.batchOf(slot).customized }

// ReleaseShader frees a shader that no material has any more.
func (r *Renderer) ReleaseShader(s *Shader) {
	r.releasePipelines(s)
	delete(r.shaders, s)
}

// Reset forgets every value and texture.
func (m *Material) Reset() {
	clear(m.values)
	clear(m.textures)
	m.rebuild, m.traits = true, traits{}
}

// At returns the list that holds one of a list's materials.
func (list Materials) At(i int) Materials { return list[4*i:][:4] }

// Replace returns the list with one material replaced by that of a list of one.
func (list Materials) Replace(i int, with Materials) Materials {
	return list[:4*i] + with + list[4*i+4:]
}
