package physics

import (
	"math/bits"

	"github.com/madang-engine/madang/internal/flat"
)

// The solver's work is planned in groups of islands. Small islands make small groups, each of which one
// worker solves from start to end. The large ones make group 0, which all workers share: its constraints
// are sorted by colour, so that no two of a colour move the same body. The plan does not depend on the
// number of workers, and so neither does the result.
const (
	largeIsland = 512 // constraints
	groupWeight = 96  // bodies and constraints, at which a group takes no more islands
	colors      = 64  // and one more, for all that is left, which one worker solves
)

// shelves sorts items by counting. Each colour of group 0 is a shelf, and then each other group.
type shelves struct {
	starts []int32
	next   []int32
	of     []int32  // the shelf of each item as they were counted, and then its place
	used   []uint64 // the colours of each awake body
}

func (s *shelves) reset(groups, bodies int) {
	s.starts, s.used, s.of = flat.Grow(s.starts[:0], colors+groups+1), flat.Grow(s.used[:0], bodies), s.of[:0]
	clear(s.starts)
	clear(s.used)
}

func (s *shelves) count(group int32, e edge) {
	shelf := colors + group
	if group == 0 {
		used := s.used[e.a]
		if e.b >= 0 {
			used |= s.used[e.b]
		}
		shelf = int32(bits.TrailingZeros64(^used))
		if s.used[e.a] |= 1 << uint(shelf); e.b >= 0 {
			s.used[e.b] |= 1 << uint(shelf)
		}
	}
	s.starts[shelf+1]++
	s.of = append(s.of, shelf)
}

func (s *shelves) layOut() {
	for i := 1; i < len(s.starts); i++ {
		s.starts[i] += s.starts[i-1]
	}
	s.next = append(s.next[:0], s.starts...)
}

// place returns where the item goes that was counted at some turn.
func (s *shelves) place(turn int) int32 {
	next := &s.next[s.of[turn]]
	s.of[turn] = *next
	*next++
	return s.of[turn]
}

// source is where a contact comes from.
type source struct {
	pair     int32 // in World.pairs
	manifold int32
	a, b     int32 // the motions
}

// pressed reports whether any of the contacts that were counted at some turns has had an impulse.
func (s *solver) pressed(from, to int) bool {
	for _, place := range s.contactShelves.of[from:to] {
		if s.pushed[place] {
			return true
		}
	}
	return false
}

func (s *solver) plan() {
	w := s.world
	s.formGroups()
	s.contactShelves.reset(len(s.groups), len(w.awake))
	s.jointShelves.reset(len(s.groups), len(w.awake))
	for _, e := range w.edges {
		for range e.manifolds {
			s.count(&s.contactShelves, e)
		}
	}
	for _, l := range w.joints {
		s.count(&s.jointShelves, l.edge)
	}
	s.contactShelves.layOut()
	s.jointShelves.layOut()

	motions := int32(1) // the first stands still, for all that is static
	for i := range s.groups {
		g := &s.groups[i]
		g.from, g.to, motions = motions, motions, motions+g.to
	}
	s.motions, s.movers = flat.Grow(s.motions[:0], int(motions)), flat.Grow(s.movers[:0], int(motions))
	s.slots = flat.Grow(s.slots[:0], len(w.awake))
	for i, b := range w.awake {
		if w.islands.of(int32(i)).bodies > 0 {
			s.slots[i] = s.addMotion(int32(i), b)
		}
	}

	contacts, turn := len(s.contactShelves.of), 0
	s.contacts, s.sources, s.pushed = flat.Grow(s.contacts[:0], contacts), flat.Grow(s.sources[:0], contacts), flat.Grow(s.pushed[:0], contacts)
	for i, e := range w.edges {
		for m := range int32(e.manifolds) {
			from := source{int32(i), m, s.slots[e.a], 0}
			if e.b >= 0 {
				from.b = s.slots[e.b]
			} else if e.b == moving {
				from.b = s.addMotion(e.a, w.pairs[i].b.body)
			}
			s.sources[s.contactShelves.place(turn)] = from
			turn++
		}
	}
	s.joints = flat.Grow(s.joints[:0], len(w.joints))
	for i, l := range w.joints {
		for side := range l.ends {
			if end := &l.ends[side]; end.body.dynamic {
				end.motion = &s.motions[s.slots[end.body.index]]
			} else {
				end.motion = &s.motions[s.addMotion(l.edge.a, end.body)]
			}
		}
		s.joints[s.jointShelves.place(i)] = l
	}
}

// count also makes room for a stand-in. Each constraint has its own for a side that moves and does not
// give, since groups differ in their substeps and run at the same time.
func (s *solver) count(on *shelves, e edge) {
	group := s.world.islands.of(e.a).group
	if on.count(group, e); e.b == moving {
		s.groups[group].to++
	}
}

// addMotion returns the next motion in the group of an awake body.
func (s *solver) addMotion(with int32, b *body) int32 {
	g := &s.groups[s.world.islands.of(with).group]
	s.movers[g.to] = b
	g.to++
	return g.to - 1
}

func (s *solver) formGroups() {
	w := s.world
	s.groups = append(s.groups[:0], group{solver: s, substeps: w.Substeps, lastShelf: colors})
	var open [maxSubsteps + 1]struct{ group, weight int32 }
	for i, root := range w.islands.root {
		is := &w.islands.all[i]
		if int(root) != i || is.bodies == 0 {
			continue
		}
		if is.constraints <= largeIsland {
			substeps := is.substeps(w.Substeps)
			o := &open[substeps]
			if o.group == 0 || o.weight >= groupWeight {
				o.group, o.weight = int32(len(s.groups)), 0
				shelf := colors + len(s.groups)
				s.groups = append(s.groups, group{solver: s, substeps: substeps, firstShelf: shelf, lastShelf: shelf})
			}
			is.group, o.weight = o.group, o.weight+is.bodies+is.constraints
		}
		s.groups[is.group].to += is.bodies
	}
}
