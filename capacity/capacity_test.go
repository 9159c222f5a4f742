package capacity_test

import (
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/madang-engine/madang/capacity"
)

const goal = 12.5

func duration(milliseconds float64) time.Duration {
	return time.Duration(milliseconds * float64(time.Millisecond))
}

// search runs a search on a machine whose frames take so many milliseconds, and returns where it ends.
func search(t rapid.TB, s *capacity.Search, count int, cost func(count int) float64) int {
	for frames := 0; !s.Done; frames++ {
		if frames > 10_000 {
			t.Fatalf("the search does not end: %+v", s)
		}
		count = s.Next(count, duration(cost(count)))
	}
	return count
}

func TestSearchFindsNearlyTheLargestSmoothCrowd(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		fixed, each := rapid.Float64Range(0.2, 300).Draw(t, "fixed"), 1/rapid.Float64Range(0.1, 1e6).Draw(t, "characters a millisecond")
		refresh := rapid.SampledFrom([]float64{0.001, 1000.0 / 144, 1000.0 / 60}).Draw(t, "vsync that stays on")
		cost := func(count int) float64 { return refresh * float64(1+int((fixed+each*float64(count))/refresh)) }
		s := &capacity.Search{Least: rapid.IntRange(1, 500).Draw(t, "least"), Most: 1_000_000, Goal: duration(goal)}
		count := s.Least
		for range 2 {
			count = search(t, s, count, cost)
			budget := max(goal, 1.5*cost(s.Least))
			if count < s.Least || cost(count) > budget+0.01 || count < s.Most && duration(cost(count*3/2+1)+0.01) < s.Budget {
				t.Fatalf("%d characters take %v ms of %v", count, cost(count), budget)
			}
			fixed, each = 3*fixed, 3*each // the window grows
			s.Restart()
		}
	})
}

func TestSearchIgnoresAHiccup(t *testing.T) {
	s, frame := &capacity.Search{Least: 12, Most: 1_000_000, Goal: duration(goal)}, 0
	count := search(t, s, s.Least, func(int) float64 {
		if frame++; frame%7 == 0 {
			return 200
		}
		return 4
	})
	if count != s.Most {
		t.Errorf("it stopped at %d", count)
	}
}
