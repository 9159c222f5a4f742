package render

import "slices"

// Shows reports whether any object has a shape.
func (r *Renderer) Shows(s *Shape) bool {
	for i := range r.batches {
		if r.batches[i].Shape == s {
			return true
		}
	}
	return false
}

// Showing returns the slots of the objects that have a shape.
func (r *Renderer) Showing(s *Shape) (slots []uint32) {
	for i := range r.batches {
		for slot := r.batches[i].first; slot != 0 && r.batches[i].Shape == s; slot = r.members[slot].next {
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
	r.shaders = slices.DeleteFunc(r.shaders, func(other *Shader) bool { return other == s })
}

// Reset forgets every value and texture.
func (m *Material) Reset() {
	clear(m.values)
	clear(m.textures)
	m.rebuild = true
}

// At returns the list that holds one of a list's materials.
func (list Materials) At(i int) Materials { return list[4*i:][:4] }

// Replace returns the list with one material replaced by that of a list of one.
func (list Materials) Replace(i int, with Materials) Materials {
	return list[:4*i] + with + list[4*i+4:]
}
