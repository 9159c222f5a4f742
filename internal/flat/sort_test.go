package flat_test

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/madang-engine/madang/internal/flat"
)

func TestSortAgreesWithAStableSort(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var sorter flat.Sorter
	for round := range 200 {
		sorter.Keys = sorter.Keys[:0]
		varying := random.Uint64() & random.Uint64() & random.Uint64()
		for i := range uint32(round * 7 % 300) {
			sorter.Keys = append(sorter.Keys, flat.Key{Order: random.Uint64() | ^varying, Index: i})
		}
		want := slices.SortedStableFunc(slices.Values(sorter.Keys), func(a, b flat.Key) int { return cmp.Compare(a.Order, b.Order) })
		if sorter.Sort(); !slices.Equal(sorter.Keys, want) {
			t.Fatalf("round %d: got %v, want %v", round, sorter.Keys, want)
		}
	}
}
