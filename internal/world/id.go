package world

// ID is an object, and not any later one in its slot. The zero ID is none.
type ID struct{ Slot, Generation uint32 }

// ID returns that of the object in a slot, which may be 0.
func (w *World) ID(slot uint32) ID {
	if slot == 0 {
		return ID{}
	}
	return ID{slot, w.Generations[slot]}
}

// Alive reports whether an object has not been removed.
func (w *World) Alive(id ID) bool {
	return id.Slot != 0 && int(id.Slot) < len(w.Generations) && w.Generations[id.Slot] == id.Generation
}
