package route

import (
	"github.com/madang-engine/madang/nav/internal/ground"
	"github.com/madang-engine/madang/nav/internal/planar"
)

// Field leads to a goal from the patches of a corridor. The zero value knows no way.
type Field struct {
	Goal    planar.V
	Version int // of the ground that it was made for

	tiles tileSet
	marks []mark
}

// mark is the signpost on one patch.
type mark struct {
	distance  float32
	direction planar.Packed
	exit      uint16 // a side times MaxPatches plus the patch there, or one of the following
}

const (
	hopExit = (4 + iota) * ground.MaxPatches // plus its index
	goalExit
	noExit
	unknownExit
)

// Advice is what a field has to say at a spot.
type Advice uint8

// The kinds of advice.
const (
	Unknown Advice = iota // the spot is outside the corridor, or the ground has changed there
	Onward
	Last // the aim is the goal
	Hop  // the aim is the start of a link
	NoWay
)

// Clear forgets all ways and keeps the memory.
func (f *Field) Clear() { f.tiles.reset() }

func (f *Field) markAt(s *ground.Spot) *mark {
	if base := f.tiles.base(s.Tile); base >= 0 {
		return &f.marks[base+int32(s.Patch)]
	}
	return nil
}

// Guide returns a point to walk straight towards from a spot, and with Hop the link to take there.
func (f *Field) Guide(g *ground.Ground, s *ground.Spot) (aim planar.V, _ Advice, _ *ground.Hop) {
	m := f.markAt(s)
	if m == nil {
		return s.V, Unknown, nil
	}
	switch kind, index := m.exit&^(ground.MaxPatches-1), m.exit&(ground.MaxPatches-1); kind {
	case unknownExit:
	case noExit:
		return s.V, NoWay, nil
	case goalExit:
		if aim = g.Approach(s, f.Goal); aim == f.Goal {
			return aim, Last, nil
		}
		return aim, Onward, nil
	case hopExit:
		if hops := s.Tile.Hops; int(index) < len(hops) && hops[index].Patch == s.Patch {
			h := &hops[index]
			if aim = g.Approach(s, planar.Of(h.At)); aim != planar.Of(h.At) {
				return aim, Onward, nil
			} else if h.Far.Hops[h.Twin].Arrives {
				return aim, Hop, h
			}
		}
	default:
		if aim = s.Add(m.direction.V().Scale(g.BlockSize() * 0.7)); s.On().Open || f.descends(g, *s, aim, m) {
			return aim, Onward, nil
		}
		for _, e := range s.Tile.Graphs[ground.Fine].Edges(int(s.Patch)) {
			if e.To == index && e.Side == ground.Side(kind/ground.MaxPatches) {
				return g.Leave(s, e), Onward, nil
			}
		}
	}
	return s.V, Unknown, nil
}

// descends reports whether a walk through aim leaves a marked patch for one that is nearer the goal.
// As every step is either that or towards the patch's exit, nobody is led in a circle.
func (f *Field) descends(g *ground.Ground, s ground.Spot, aim planar.V, from *mark) bool {
	start, stride := s, aim.Sub(s.V)
	for g.Walk(&s, s.Add(stride)) {
		if !s.SamePatch(&start) {
			m := f.markAt(&s)
			return m != nil && m.distance < from.distance
		}
	}
	return false
}
