package crowd

import (
	"math/rand/v2"
	"testing"
	"time"
)

// No real device is fast on demand, so this one test makes its frame times up.
func TestSwitchoverFindsEachDevicesBestSize(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for best, want := range microAreas {
		s := newSwitchover()
		var costs []time.Duration
		hits := 0
		for frame := range uint64(2000) {
			timed, cost := uint64(0), time.Duration(0)
			if frame >= 2 {
				timed, cost = frame-2, costs[frame-2]
			}
			area, _ := s.area(frame, timed, cost)
			for rung := range microAreas {
				if microAreas[rung] == area {
					costs = append(costs, time.Duration(1000+200*max(rung-best, best-rung)+random.IntN(30)))
				}
			}
			if frame >= 1000 && area == want {
				hits++
			}
		}
		if hits < 985 {
			t.Errorf("where %v pixels is fastest, %d of the last 1000 frames used it", want, hits)
		}
	}
}
