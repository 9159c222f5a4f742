package ground

import (
	"math/bits"
	"slices"

	"github.com/madang-engine/madang/internal/parallel"
	"github.com/madang-engine/madang/nav/internal/planar"
	"github.com/madang-engine/madang/vmath"
)

// Level picks one of a tile's graphs.
type Level uint8

// The nodes of the fine graph are patches, and those of the coarse one regions.
const (
	Fine Level = iota
	Coarse
)

// Graph is a tile's part of a graph. Every edge has a twin that leads back.
type Graph struct {
	Nodes []Node
	edges []Edge
}

// Node is a patch or a region. Its costs are those of crossing it, in widths of a plain block.
type Node struct {
	Cost   float32
	Delays [4]float32 // what the people on it add, for one who is heading for each side
	first  uint32
	count  uint16
}

// Edge leads to a node that lies beside its own.
type Edge struct {
	To      uint16
	Side    Side
	Outside bool  // To is in the next tile
	Gate    uint8 // between patches: the cells along the side by which it can be crossed
}

// Edges returns those of a node.
func (g *Graph) Edges(node int) []Edge {
	n := &g.Nodes[node]
	return g.edges[n.first:][:n.count]
}

// Link is a way between two points that is not walked.
type Link struct {
	From, To vmath.Vec3
	Cost     float32 // of a metre
	OneWay   bool
}

// Hop is one end of a link.
type Hop struct {
	At      vmath.Vec3
	Patch   uint16
	Arrives bool    // the link may be taken to this end
	Cost    float32 // as a node's
	Far     *Tile
	Twin    uint16 // the other end, in Far's hops
}

// Node returns the one that has a patch.
func (t *Tile) Node(level Level, patch uint16) uint16 {
	if level == Coarse {
		return t.Patches[patch].Region
	}
	return patch
}

// Install puts baked tiles in place of those that differ from them. Connect must follow if any did.
func (g *Ground) Install(baked []*Tile) (changed bool) {
	var fresh, touched []*Tile
	for _, t := range baked {
		place := &g.Tiles[g.rectangle.index(t.Coord)]
		if old := *place; old == nil && len(t.Patches) == 0 || old != nil && old.same(t) {
			continue
		} else if old != nil {
			old.Retired = true
		}
		if *place, fresh = t, append(fresh, t); len(t.Patches) == 0 {
			*place = nil
		}
	}
	seen := map[*Tile]bool{nil: true}
	for _, t := range fresh {
		for _, c := range [...]Coord{t.Coord, t.Beside(West), t.Beside(East), t.Beside(South), t.Beside(North)} {
			if near := g.Tile(c); !seen[near] {
				seen[near], touched = true, append(touched, near)
			}
		}
	}
	for _, pass := range [...]func(*Tile){g.joinPatches, g.joinRegions} {
		parallel.NewLoop(1, func(i, _ int) { pass(touched[i]) }).Run(len(touched))
	}
	return len(fresh) > 0
}

func (t *Tile) same(other *Tile) bool {
	return slices.Equal(t.heights, other.heights) && slices.EqualFunc(t.Patches, other.Patches, func(a, b Patch) bool {
		a.Region, a.Open = b.Region, b.Open
		return a == b
	})
}

// rimBit returns the cell of a block that is the i-th along a side.
func rimBit(s Side, i int) int {
	if s < South {
		return i<<3 | int(s&1)*7
	}
	return int(s&1)*56 | i
}

// joinPatches makes a tile's fine graph, and if it is new, its regions.
func (g *Ground) joinPatches(t *Tile) {
	graph := &t.Graphs[Fine]
	isNew := graph.Nodes == nil
	if isNew {
		graph.Nodes, graph.edges = make([]Node, len(t.Patches)), make([]Edge, 0, 4*len(t.Patches))
		t.reports = make([]uint64, len(t.Patches))
	}
	graph.edges = graph.edges[:0]
	for i := range t.Patches {
		p, first := &t.Patches[i], len(graph.edges)
		for s := range Side(4) {
			graph.edges = g.appendEdges(graph.edges, t, p, s)
		}
		gates := 0
		for _, e := range graph.edges[first:] {
			gates += bits.OnesCount8(e.Gate)
		}
		p.Open = p.Cells == wholeBlock && gates == 4*blockCells && len(graph.edges) == first+4
		// Walls repel, so that ways keep off them where there is room.
		cramped := planar.Mul(float32(4*blockCells-gates), 1.0/(4*blockCells))
		n := &graph.Nodes[i]
		n.Cost, n.first, n.count = p.Cost*(1+cramped), uint32(first), uint16(len(graph.edges)-first)
	}
	if isNew {
		t.findRegions()
	}
}

func (g *Ground) appendEdges(edges []Edge, t *Tile, p *Patch, s Side) []Edge {
	first := len(edges)
	for i := range blockCells {
		bit := rimBit(s, i)
		cell := t.cellAt(p, bit).Beside(s)
		next := g.Tile(Coord{cell.X >> 6, cell.Z >> 6})
		if p.Cells>>bit&1 == 0 || next == nil {
			continue
		}
		if to := next.find(cell, t.height(p, uint(bit)), g.rise+g.Cell); to >= 0 {
			known := slices.IndexFunc(edges[first:], func(e Edge) bool { return int(e.To) == to })
			if known < 0 {
				known, edges = len(edges)-first, append(edges, Edge{To: uint16(to), Side: s, Outside: next != t})
			}
			edges[first+known].Gate |= 1 << i
		}
	}
	return edges
}

func (t *Tile) findRegions() {
	found := make([]bool, len(t.Patches))
	var regions []Node
	var members []uint16
	for seed := range t.Patches {
		if found[seed] {
			continue
		}
		var cost float32
		found[seed], members = true, append(members[:0], uint16(seed))
		for i := 0; i < len(members); i++ {
			p := &t.Patches[members[i]]
			p.Region, cost = uint16(len(regions)), cost+p.Cost
			for _, e := range t.Graphs[Fine].Edges(int(members[i])) {
				if !e.Outside && !found[e.To] {
					found[e.To], members = true, append(members, e.To)
				}
			}
		}
		// A region with more patches than a storey has must wind, and so is longer than its tile is wide.
		regions = append(regions, Node{Cost: tileBlocks * cost / float32(min(len(members), tileBlocks*tileBlocks))})
		t.regionSizes = append(t.regionSizes, float32(len(members)))
	}
	t.Graphs[Coarse].Nodes = regions
}

func (g *Ground) joinRegions(t *Tile) {
	graph := &t.Graphs[Coarse]
	byRegion := make([][]Edge, len(graph.Nodes))
	for i := range t.Patches {
		for _, e := range t.Graphs[Fine].Edges(i) {
			if !e.Outside {
				continue
			}
			e.To, e.Gate = g.Tile(t.Beside(e.Side)).Patches[e.To].Region, 0
			if edges := &byRegion[t.Patches[i].Region]; !slices.Contains(*edges, e) {
				*edges = append(*edges, e)
			}
		}
	}
	graph.edges = graph.edges[:0]
	for i, edges := range byRegion {
		graph.Nodes[i].first, graph.Nodes[i].count = uint32(len(graph.edges)), uint16(len(edges))
		graph.edges = append(graph.edges, edges...)
	}
}

// Connect ties the links whose ends are near the ground to it, in place of any others, and finds the islands.
func (g *Ground) Connect(links []Link) {
	for _, t := range g.hopping {
		t.Hops = t.Hops[:0]
	}
	g.hopping, g.OneWay = g.hopping[:0], false
	for _, l := range links {
		from, found := g.Nearest(l.From, g.Height)
		to, foundTo := g.Nearest(l.To, g.Height)
		if !found || !foundTo || max(len(from.Tile.Hops), len(to.Tile.Hops)) >= MaxPatches-2 {
			continue
		}
		cost := 1 + planar.Distance(from.Point(), to.Point())*l.Cost/g.BlockSize()
		start := len(from.Tile.Hops)
		from.Tile.Hops = append(from.Tile.Hops, Hop{from.Point(), from.Patch, !l.OneWay, cost, to.Tile, 0})
		from.Tile.Hops[start].Twin = uint16(len(to.Tile.Hops))
		to.Tile.Hops = append(to.Tile.Hops, Hop{to.Point(), to.Patch, true, cost, from.Tile, uint16(start)})
		g.hopping, g.OneWay = append(g.hopping, from.Tile, to.Tile), g.OneWay || l.OneWay
	}
	g.findIslands()
	g.Version++
}

// Island returns a number that spots share if there is a way between them, in one direction at least.
func (g *Ground) Island(s *Spot) uint32 {
	return g.islands[s.Tile.firstRegion+uint32(s.Tile.Patches[s.Patch].Region)]
}

func (g *Ground) findIslands() {
	roots := g.islands[:0]
	for _, t := range g.Tiles {
		if t != nil {
			t.firstRegion = uint32(len(roots))
			for range t.Graphs[Coarse].Nodes {
				roots = append(roots, uint32(len(roots)))
			}
		}
	}
	root := func(i uint32) uint32 {
		for ; roots[i] != i; i = roots[i] {
			roots[i] = roots[roots[i]]
		}
		return i
	}
	join := func(t *Tile, region uint16, other *Tile, otherRegion uint16) {
		a, b := root(t.firstRegion+uint32(region)), root(other.firstRegion+uint32(otherRegion))
		roots[max(a, b)] = min(a, b)
	}
	for _, t := range g.Tiles {
		if t == nil {
			continue
		}
		for region := range t.Graphs[Coarse].Nodes {
			for _, e := range t.Graphs[Coarse].Edges(region) {
				if e.Side == West || e.Side == South {
					join(t, uint16(region), g.Tile(t.Beside(e.Side)), e.To)
				}
			}
		}
		for _, h := range t.Hops {
			join(t, t.Node(Coarse, h.Patch), h.Far, h.Far.Node(Coarse, h.Far.Hops[h.Twin].Patch))
		}
	}
	for i := range roots {
		roots[i] = roots[roots[i]]
	}
	g.islands = roots
}
