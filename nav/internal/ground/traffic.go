package ground

import (
	"sync/atomic"

	"github.com/madang-engine/madang/nav/internal/planar"
)

// Traffic is how much the people on a tile hold others up.
type Traffic struct {
	reports     []uint64 // by patch: 16 bits for each side; whole numbers add up the same in any order
	busy        atomic.Bool
	regionSizes []float32
}

const (
	reportUnit = 64
	// forgetting is the weight of the latest reports. With more, armies swing from one way to the other.
	forgetting = 0.45
)

// Hinder reports that somebody at a spot adds a delay for all, and a further one for those who go against
// a flow. Both are as a node's cost. Any goroutine may call it, once for each person between calls of Age.
func (s *Spot) Hinder(delay float32, flow planar.V) {
	var report uint64
	for side, against := range [...]float32{West: flow.X, East: -flow.X, South: flow.Z, North: -flow.Z} {
		report |= uint64(int32((delay+planar.Positive(against))*reportUnit)) << (16 * side)
	}
	if atomic.AddUint64(&s.Tile.reports[s.Patch], report); !s.Tile.busy.Load() {
		s.Tile.busy.Store(true)
	}
}

// Age moves the delays of a tile's nodes towards what has been reported since the last call.
func (t *Tile) Age() {
	if !t.busy.Load() {
		return
	}
	patches, regions := t.Graphs[Fine].Nodes, t.Graphs[Coarse].Nodes
	for i := range regions {
		regions[i].Delays = [4]float32{}
	}
	busy := false
	for i, report := range t.reports {
		delays := &patches[i].Delays
		if report == 0 && delays[0]+delays[1]+delays[2]+delays[3] < 0.05 {
			*delays = [4]float32{}
			continue
		}
		region := t.Patches[i].Region
		weight := tileBlocks / t.regionSizes[region]
		for side := range delays {
			delays[side] = planar.Lerp(delays[side], planar.Mul(float32(uint16(report>>(16*side))), 1.0/reportUnit), forgetting)
			regions[region].Delays[side] += planar.Mul(delays[side], weight)
		}
		busy = true
	}
	clear(t.reports)
	t.busy.Store(busy)
}
