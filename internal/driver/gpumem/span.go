package gpumem

import "slices"

// Span is the range from one number up to another.
type Span struct{ From, To int }

// Size returns its length.
func (s Span) Size() int { return s.To - s.From }

// freeList is the unused spans of a block, in order, no two touching.
type freeList []Span

// take removes the first aligned span of a size.
func (l *freeList) take(size, alignment int) (Span, bool) {
	for i, gap := range *l {
		from := AlignUp(gap.From, alignment)
		if from+size > gap.To {
			continue
		}
		rest := slices.DeleteFunc([]Span{{gap.From, from}, {from + size, gap.To}}, func(s Span) bool { return s.Size() == 0 })
		*l = slices.Replace(*l, i, i+1, rest...)
		return Span{from, from + size}, true
	}
	return Span{}, false
}

// give puts s back, joined to its neighbours.
func (l *freeList) give(s Span) {
	first, _ := slices.BinarySearchFunc(*l, s.From, func(gap Span, at int) int { return gap.From - at })
	end := first
	if end < len(*l) && (*l)[end].From == s.To {
		s.To = (*l)[end].To
		end++
	}
	if first > 0 && (*l)[first-1].To == s.From {
		first--
		s.From = (*l)[first].From
	}
	*l = slices.Replace(*l, first, end, s)
}

// AlignUp rounds n up to a multiple of a power of two.
func AlignUp(n, alignment int) int { return (n + alignment - 1) &^ (alignment - 1) }
