package route

import (
	"math"

	"github.com/madang-engine/madang/nav/internal/ground"
	"github.com/madang-engine/madang/nav/internal/planar"
)

const unreached = math.MaxFloat32

// wave spreads from a goal over one of the ground's graphs by fast marching: Dijkstra's search, but a
// node that is reached along both axes takes the front to be a line, so that diagonals are not overpriced.
//
// The ground may change between its steps. It then goes round the tiles that have been retired.
type wave struct {
	ground  *ground.Ground
	level   ground.Level
	traffic bool // delays count
	roams   bool // it takes in the tiles that it meets

	tiles tileSet
	nodes []node
	front []uint64 // a heap of a distance's bits above a node's number
}

type node struct {
	distance float32
	via      [2]int32   // along X and along Z: the first neighbour to be done, or -1
	costs    [2]float32 // of going there
	member   int32      // in tiles
	sides    [2]ground.Side
	hop      uint16 // plus 1, if the way on is by a link to via[0]
	done     bool
	wanted   bool // somebody starts here
	traced   bool
}

func (w *wave) begin(g *ground.Ground, level ground.Level, traffic bool) {
	w.ground, w.level, w.traffic, w.roams = g, level, traffic, level == ground.Coarse
	w.tiles.reset()
	w.nodes, w.front = w.nodes[:0], w.front[:0]
}

// admit takes a tile in, and returns its first node, or -1 if an older tile has its place.
func (w *wave) admit(t *ground.Tile) int32 {
	if w.tiles.find(t.Coord) < 0 {
		blank := node{distance: unreached, via: [2]int32{-1, -1}, member: int32(len(w.tiles.members))}
		w.tiles.add(t, int32(len(w.nodes)))
		for range t.Graphs[w.level].Nodes {
			w.nodes = append(w.nodes, blank)
		}
	}
	return w.tiles.base(t)
}

// at returns the node under a spot, or -1.
func (w *wave) at(s *ground.Spot) int32 {
	if base := w.admit(s.Tile); base >= 0 {
		return base + int32(s.Tile.Node(w.level, s.Patch))
	}
	return -1
}

func (w *wave) baseOf(t *ground.Tile) int32 {
	if t == nil {
		return -1
	} else if w.roams {
		return w.admit(t)
	}
	return w.tiles.base(t)
}

// advance finishes the nearest node of the front and returns it, or -1 at the end.
func (w *wave) advance() int32 {
	for len(w.front) > 0 {
		if i := w.pop(); !w.nodes[i].done {
			w.nodes[i].done = true
			w.expand(i)
			return i
		}
	}
	return -1
}

func (w *wave) expand(from int32) {
	distance, m := w.nodes[from].distance, w.tiles.members[w.nodes[from].member]
	if m.tile.Retired {
		return
	}
	for _, e := range m.tile.Graphs[w.level].Edges(int(from - m.base)) {
		t, base := m.tile, m.base
		if e.Outside {
			t = w.ground.Tile(m.at.Beside(e.Side))
			if base = w.baseOf(t); base < 0 {
				continue
			}
		}
		n, axis := &w.nodes[base+int32(e.To)], e.Side>>1&1
		if n.done || n.via[axis] >= 0 && n.hop == 0 {
			continue
		}
		price := &t.Graphs[w.level].Nodes[e.To]
		cost := price.Cost
		if w.traffic {
			cost += price.Delays[e.Side.Opposite()&3]
		}
		reached := distance + cost
		if other := n.via[axis^1]; other >= 0 && n.hop == 0 {
			// The time at which the squares of the two slopes, each over its cost, add up to 1.
			if gap, across := distance-w.nodes[other].distance, n.costs[axis^1]; gap < across {
				sum := planar.Mul(cost, cost) + planar.Mul(across, across)
				reached = distance + cost*(planar.Mul(across, planar.Sqrt(sum-planar.Mul(gap, gap)))-planar.Mul(cost, gap))/sum
			}
		}
		if reached < n.distance {
			if n.hop != 0 {
				n.hop, n.via[0] = 0, -1
			}
			n.via[axis], n.costs[axis], n.sides[axis] = from, cost, e.Side.Opposite()
			w.reach(base+int32(e.To), reached)
		}
	}
	for i := range m.tile.Hops {
		if h := &m.tile.Hops[i]; h.Arrives && int32(m.tile.Node(w.level, h.Patch)) == from-m.base {
			w.hop(from, h)
		}
	}
}

func (w *wave) hop(from int32, h *ground.Hop) {
	base := w.baseOf(h.Far)
	if base < 0 {
		return
	}
	start := h.Far.Node(w.level, h.Far.Hops[h.Twin].Patch)
	reached := w.nodes[from].distance + h.Cost
	if n := &w.nodes[base+int32(start)]; reached < n.distance {
		n.via, n.hop = [2]int32{from, -1}, h.Twin+1
		w.reach(base+int32(start), reached)
	}
}

// pull returns how much of the best way from a node is along each axis.
func (w *wave) pull(n *node) (pull [2]float32) {
	for axis, via := range n.via {
		if via >= 0 {
			pull[axis] = planar.Max(n.distance-w.nodes[via].distance, 1e-6) / (n.costs[axis] * n.costs[axis])
		}
	}
	return pull
}

func (w *wave) reach(i int32, distance float32) {
	w.nodes[i].distance = distance
	entry, at := uint64(math.Float32bits(distance))<<32|uint64(i), len(w.front)
	w.front = append(w.front, entry)
	for ; at > 0 && w.front[(at-1)/2] > entry; at = (at - 1) / 2 {
		w.front[at] = w.front[(at-1)/2]
	}
	w.front[at] = entry
}

func (w *wave) pop() int32 {
	heap, count := w.front, len(w.front)-1
	top, last, at := heap[0], heap[count], 0
	for child := 1; child < count; child = 2*at + 1 {
		var later int
		if heap[child+1] < heap[child] {
			later = 1
		}
		if child += later; heap[child] >= last {
			break
		}
		heap[at], at = heap[child], child
	}
	heap[at], w.front = last, heap[:count]
	return int32(uint32(top))
}
