package gpumem

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestFreeListNeverOverlapsAndJoinsUpAgain(t *testing.T) {
	const size = 1 << 16
	random := rand.New(rand.NewPCG(5, 6))
	list := freeList{{0, size}}
	var taken []Span
	giveOne := func() {
		i := random.IntN(len(taken))
		list.give(taken[i])
		taken = slices.Delete(taken, i, i+1)
	}
	for range 20_000 {
		if len(taken) > 0 && random.IntN(5) < 2 {
			giveOne()
			continue
		}
		want, alignment := 1+random.IntN(2000), 1<<random.IntN(10)
		s, ok := list.take(want, alignment)
		if !ok {
			continue
		}
		overlaps := slices.ContainsFunc(taken, func(o Span) bool { return s.From < o.To && o.From < s.To })
		if overlaps || s.Size() != want || s.From%alignment != 0 || s.To > size {
			t.Fatalf("asked for %d bytes on a multiple of %d and got %v, with %v taken", want, alignment, s, taken)
		}
		taken = append(taken, s)
	}
	for len(taken) > 0 {
		giveOne()
	}
	if !slices.Equal(list, freeList{{0, size}}) {
		t.Errorf("with everything given back the list is %v", list)
	}
}
