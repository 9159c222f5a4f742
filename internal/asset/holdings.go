package asset

import "slices"

// Holdings is one hold on each of some assets.
type Holdings []*Entry

// Release gives them up, from the last.
func (h *Holdings) Release() {
	for _, e := range slices.Backward(*h) {
		e.Release()
	}
	*h = nil
}

// Last returns the assets that releasing h would free.
func (h Holdings) Last() Set {
	last, counts := Set{}, map[*Entry]int{}
	for queue := slices.Clone(h); len(queue) > 0; queue = queue[1:] {
		e := queue[0]
		if counts[e]++; counts[e] == e.holds {
			last[e], queue = true, append(queue, e.Held...)
		}
	}
	return last
}

// Set is some assets.
type Set map[*Entry]bool

// Add puts in an asset and all that it uses. e may be nil.
func (set Set) Add(e *Entry) {
	if e == nil || set[e] {
		return
	}
	if set[e] = true; e.Kind.Uses != nil {
		e.Kind.Uses(e.Value, set.Add)
	}
}

// Only returns the asset, unless there is none or more than one.
func (set Set) Only() *Entry {
	if len(set) == 1 {
		for e := range set {
			return e
		}
	}
	return nil
}
