package lod

import "slices"

// The most that a cluster holds.
const (
	ClusterVertices  = 64
	ClusterTriangles = 128
)

// Cluster is a batch of triangles that one group of compute threads can skin and test.
type Cluster struct {
	Vertices  []uint32 // indices into the caller's vertices, one for each distinct position
	Triangles []ClusterTriangle
}

// ClusterTriangle is one triangle of a cluster.
type ClusterTriangle struct {
	Corners [3]uint8 // into the cluster's Vertices, in the triangle's own order
	Index   uint32   // the triangle's number in the caller's indices
}

// Clusters deals every triangle into one cluster, and fills each as far as it can. same[v] is the
// vertex that stands for all with v's posed position, as from SamePosition. It panics if an index
// is beyond same.
func Clusters(indices, same []uint32) []Cluster {
	corners := gather(same, indices[:len(indices)/3*3])
	c := clusterer{
		corners: corners,
		fans:    groupBy(corners, len(same)),
		skipped: make([]uint32, len(same)),
		slots:   make([]uint8, len(same)),
		taken:   make([]bool, len(corners)/3),
	}
	var clusters []Cluster
	for {
		for len(c.open.Triangles) < ClusterTriangles {
			t := c.cheapest()
			if t == none || len(c.open.Vertices)+c.missing(t) > ClusterVertices {
				break
			}
			c.take(t)
		}
		if len(c.open.Triangles) == 0 {
			return clusters
		}
		clusters = append(clusters, c.finish())
	}
}

// A clusterer grows a cluster outwards, breadth first, which keeps it round and so shares most vertices.
type clusterer struct {
	corners   []uint32
	fans      groups
	skipped   []uint32 // by vertex: how many triangles at the start of its fan are known to be taken
	slots     []uint8  // by vertex: its place in the open cluster, plus 1
	taken     []bool
	firstFree uint32
	open      Cluster
	waiting   [3][]uint32 // neighbouring triangles, by how many vertices the open cluster lacks
	served    [3]int      // how far each of those lists has been read
}

func (c *clusterer) missing(t uint32) (count int) {
	for _, v := range c.corners[3*t : 3*t+3] {
		if c.slots[v] == 0 {
			count++
		}
	}
	return count
}

// cheapest returns a free triangle that adds the fewest vertices, or none.
func (c *clusterer) cheapest() uint32 {
	for i := range c.waiting {
		for ; c.served[i] < len(c.waiting[i]); c.served[i]++ {
			if t := c.waiting[i][c.served[i]]; !c.taken[t] {
				return t
			}
		}
	}
	for ; int(c.firstFree) < len(c.taken); c.firstFree++ {
		if !c.taken[c.firstFree] {
			return c.firstFree
		}
	}
	return none
}

func (c *clusterer) take(t uint32) {
	c.taken[t] = true
	triangle := ClusterTriangle{Index: t}
	for i, v := range c.corners[3*t : 3*t+3] {
		if c.slots[v] == 0 {
			c.addVertex(v)
		}
		triangle.Corners[i] = c.slots[v] - 1
	}
	c.open.Triangles = append(c.open.Triangles, triangle)
}

func (c *clusterer) addVertex(v uint32) {
	c.open.Vertices = append(c.open.Vertices, v)
	c.slots[v] = uint8(len(c.open.Vertices))
	fan := c.fans.of(v)[c.skipped[v]:]
	for len(fan) > 0 && c.taken[fan[0]/3] {
		fan = fan[1:]
		c.skipped[v]++
	}
	for _, corner := range fan[:min(len(fan), ClusterTriangles)] {
		if t := corner / 3; !c.taken[t] {
			lacks := c.missing(t)
			c.waiting[lacks] = append(c.waiting[lacks], t)
		}
	}
}

// finish returns the open cluster and starts an empty one.
func (c *clusterer) finish() Cluster {
	done := Cluster{slices.Clone(c.open.Vertices), slices.Clone(c.open.Triangles)}
	for _, v := range done.Vertices {
		c.slots[v] = 0
	}
	c.open = Cluster{c.open.Vertices[:0], c.open.Triangles[:0]}
	for i := range c.waiting {
		c.waiting[i], c.served[i] = c.waiting[i][:0], 0
	}
	return done
}
