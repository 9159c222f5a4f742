// Package route finds the ways to a goal for all who share it.
//
// A coarse wave spreads from the goal over regions until it has met everybody. The tiles along their
// ways back, and those beside them, are a corridor, and a fine wave over its patches gives a field of
// directions. So the work and the memory follow the ground that will be walked, and not the map.
package route

import (
	"slices"

	"github.com/madang-engine/madang/nav/internal/ground"
	"github.com/madang-engine/madang/nav/internal/planar"
)

// Search makes one field after another: Begin, From for each start, and Run until it is done.
type Search struct {
	coarse, fine wave
	goal         ground.Spot
	version      int
	starts       []int32 // in coarse
	missing      int     // starts that it has not reached
	traced       int     // starts whose ways are in the corridor
}

// Begin drops any search that is under way. With traffic, ways keep off the places where people wait.
func (s *Search) Begin(g *ground.Ground, goal ground.Spot, traffic bool) {
	s.coarse.begin(g, ground.Coarse, traffic)
	s.fine.begin(g, ground.Fine, traffic)
	s.goal, s.version, s.starts, s.missing, s.traced = goal, g.Version, s.starts[:0], 0, 0
	s.coarse.reach(s.coarse.at(&goal), 0)
	s.fine.reach(s.fine.at(&goal), 0)
	s.From(&goal)
}

// From adds a place that the field must cover.
func (s *Search) From(start *ground.Spot) {
	if i := s.coarse.at(start); i >= 0 && !s.coarse.nodes[i].wanted {
		s.coarse.nodes[i].wanted = true
		s.starts, s.missing = append(s.starts, i), s.missing+1
	}
}

// Run goes on for about as many nodes as work has, takes them off it, and reports whether it is done.
func (s *Search) Run(work *int) bool {
	if !s.runCoarse(work) {
		return false
	}
	for ; s.traced < len(s.starts) && *work > 0; s.traced++ {
		*work -= s.trace(s.starts[s.traced])
	}
	for ; *work > 0; *work-- {
		if s.fine.advance() < 0 {
			return true
		}
	}
	return false
}

func (s *Search) runCoarse(work *int) bool {
	for ; s.missing > 0 && *work > 0; *work -= 2 {
		if i := s.coarse.advance(); i < 0 {
			s.missing = 0
		} else if s.coarse.nodes[i].wanted {
			s.missing--
		}
	}
	return s.missing == 0
}

// Reaches reports whether there is a way from a spot to a goal. It uses the coarse wave alone.
func (s *Search) Reaches(g *ground.Ground, from, goal ground.Spot) bool {
	s.Begin(g, goal, false)
	s.From(&from)
	s.runCoarse(new(unlimited))
	return s.coarse.nodes[s.coarse.at(&from)].done
}

const unlimited = 1 << 30

// trace adds the way from a start to the corridor, and returns the work that it took. It alternates
// between the axes as a line is drawn on pixels, and so keeps to the true direction.
func (s *Search) trace(i int32) (work int) {
	var owed float32 // to X
	for i >= 0 && !s.coarse.nodes[i].traced {
		n := &s.coarse.nodes[i]
		n.traced, work = true, work+16
		m, width := &s.coarse.tiles.members[n.member], int32(1)
		if region := &m.tile.Graphs[ground.Coarse].Nodes[i-m.base]; s.coarse.traffic && slices.Min(region.Delays[:]) > region.Cost {
			width = 2 // to find a way round the jam
		}
		for c := range m.at.Around(width).All {
			if t := s.fine.ground.Tile(c); t != nil {
				s.fine.admit(t)
			}
		}
		if i = max(n.via[0], n.via[1]); n.via[0] >= 0 && n.via[1] >= 0 {
			pull := s.coarse.pull(n)
			if owed, i = owed+pull[0]/(pull[0]+pull[1]), n.via[1]; owed > 0.5 {
				owed, i = owed-1, n.via[0]
			}
		}
	}
	return work
}

// Store puts what a finished search has found in a field, whose memory it uses again.
func (s *Search) Store(f *Field) {
	w := &s.fine
	f.Goal, f.Version = s.goal.V, s.version
	f.tiles.copy(&w.tiles)
	if f.marks = f.marks[:0]; cap(f.marks) < len(w.nodes) {
		f.marks = make([]mark, 0, 2*len(w.nodes))
	}
	for i := range w.nodes {
		f.marks = append(f.marks, s.markOf(&w.nodes[i]))
	}
	for _, start := range s.starts {
		n := &s.coarse.nodes[start]
		m := s.coarse.tiles.members[n.member]
		if base := f.tiles.base(m.tile); !n.done && base >= 0 && s.version == w.ground.Version {
			for i, p := range m.tile.Patches {
				if int32(p.Region) == start-m.base {
					f.marks[base+int32(i)].exit = noExit
				}
			}
		}
	}
}

func (s *Search) markOf(n *node) mark {
	w, m := &s.fine, mark{distance: n.distance}
	switch {
	case !n.done:
		m.exit = unknownExit
	case n.hop != 0:
		m.exit = hopExit | (n.hop - 1)
	case n.distance == 0:
		m.exit = goalExit
	default:
		pull, axis := w.pull(n), 0
		if pull[1] > pull[0] {
			axis = 1
		}
		m.direction = planar.Pack(n.sides[0].Outward().Scale(pull[0]).Add(n.sides[1].Outward().Scale(pull[1])).Unit())
		via := n.via[axis]
		m.exit = uint16(n.sides[axis])*ground.MaxPatches | uint16(via-w.tiles.members[w.nodes[via].member].base)
	}
	return m
}
