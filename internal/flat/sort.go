package flat

// Key is an index and the number by which it sorts.
type Key struct {
	Order uint64
	Index uint32
}

// Sorter sorts keys in linear time, and keeps its memory for the next.
type Sorter struct {
	Keys  []Key
	spare []Key
}

// Sort puts Keys in rising order, stably. It makes a pass for each byte in which the orders differ.
func (s *Sorter) Sort() {
	keys, spare := s.Keys, Grow(s.spare[:0], len(s.Keys))
	var differing uint64
	for i := range keys {
		differing |= keys[i].Order ^ keys[0].Order
	}
	for shift := uint(0); shift < 64; shift += 8 {
		if byte(differing>>shift) == 0 {
			continue
		}
		var starts [256]uint32
		for i := range keys {
			starts[byte(keys[i].Order>>shift)]++
		}
		total := uint32(0)
		for digit, count := range &starts {
			starts[digit], total = total, total+count
		}
		for _, key := range keys {
			digit := byte(key.Order >> shift)
			spare[starts[digit]] = key
			starts[digit]++
		}
		keys, spare = spare, keys
	}
	s.Keys, s.spare = keys, spare
}
