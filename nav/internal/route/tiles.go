package route

import "github.com/madang-engine/madang/nav/internal/ground"

// tileSet gives each of some tiles a range of numbers, one for each of its nodes. It is a hash table
// of its own because every walker looks into one at every step, and because it is emptied and copied often.
type tileSet struct {
	members []member
	table   []int32 // a power of two of indexes in members, plus 1
}

type member struct {
	at   ground.Coord
	tile *ground.Tile
	base int32
}

func (s *tileSet) reset() {
	clear(s.members)
	s.members, s.table = s.members[:0], s.table[:0]
}

func (s *tileSet) copy(other *tileSet) {
	s.reset()
	s.members, s.table = append(s.members, other.members...), append(s.table, other.table...)
}

func hash(c ground.Coord) int { return int((uint32(c.X)*0x9e3779b1 + uint32(c.Z)*0x85ebca6b) >> 11) }

// find returns the index of the member at a place, or -1.
func (s *tileSet) find(c ground.Coord) int32 {
	if len(s.table) == 0 {
		return -1
	}
	for i := hash(c); ; i++ {
		if m := s.table[i&(len(s.table)-1)] - 1; m < 0 || s.members[m].at == c {
			return m
		}
	}
}

// base returns the first number of a tile, or -1 if it is not in s.
func (s *tileSet) base(t *ground.Tile) int32 {
	if m := s.find(t.Coord); m >= 0 && s.members[m].tile == t {
		return s.members[m].base
	}
	return -1
}

func (s *tileSet) add(t *ground.Tile, base int32) {
	s.members = append(s.members, member{t.Coord, t, base})
	first := len(s.members) - 1
	if 2*len(s.members) > len(s.table) {
		size := max(2*len(s.table), 32)
		s.table, first = append(s.table[:0], make([]int32, size)...), 0
	}
	for m := first; m < len(s.members); m++ {
		i := hash(s.members[m].at)
		for s.table[i&(len(s.table)-1)] != 0 {
			i++
		}
		s.table[i&(len(s.table)-1)] = int32(m + 1)
	}
}
