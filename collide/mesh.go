package collide

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
	"sync"

	"github.com/madang-engine/madang/vmath"
)

// Mesh is any set of triangles. It is a surface, solid from both sides and with no inside.
type Mesh struct {
	vertices  []vmath.Vec3
	triangles []meshTriangle // in the tree's order
	marks     []marks        // likewise
	tree      tree
}

type meshTriangle struct {
	corners [3]uint32
	index   uint32 // as it was given
}

// NewMesh prepares triangles, of either winding, from three indices each, or without indices from
// three vertices each. It keeps neither slice. Vertices at one place are joined, and triangles that
// repeat another or have no area are left out.
func NewMesh(vertices []vmath.Vec3, indices []uint32) (*Mesh, error) {
	if err := checkPoints("a mesh's vertex", vertices); err != nil {
		return nil, err
	}
	m := &Mesh{}
	var welded []uint32
	if m.vertices, welded = weld(vertices); indices == nil {
		indices, welded = welded, nil
	}
	if len(indices)%3 != 0 {
		return nil, fmt.Errorf("a mesh's count of corners is %w: %d is no multiple of 3", ErrRange, len(indices))
	}
	given, items := make([]meshTriangle, 0, len(indices)/3), make([]item, 0, len(indices)/3)
	for i := 0; i < len(indices); i += 3 {
		corners := [3]uint32(indices[i:])
		if highest := max(corners[0], corners[1], corners[2]); int(highest) >= len(vertices) {
			return nil, fmt.Errorf("a mesh's index is %w: %d, with %d vertices", ErrRange, highest, len(vertices))
		}
		if welded != nil {
			corners = [3]uint32{welded[corners[0]], welded[corners[1]], welded[corners[2]]}
		}
		a, b, c := m.vertices[corners[0]], m.vertices[corners[1]], m.vertices[corners[2]]
		ab, ac := wide(b).sub(wide(a)), wide(c).sub(wide(a))
		if normal := ab.cross(ac); normal.dot(normal) > 1e-20*ab.dot(ab)*ac.dot(ac) {
			items = append(items, item{index: uint32(len(given))})
			items[len(given)].around(a, b, c)
			given = append(given, meshTriangle{corners, uint32(i / 3)})
		}
	}
	if len(given) == 0 {
		return nil, fmt.Errorf("a mesh has %w: no triangle with an area", ErrEmpty)
	}

	var found []marks
	var helper sync.WaitGroup
	helper.Go(func() { found = markEdges(m.vertices, given) })
	m.tree = buildTree(items)
	helper.Wait()
	m.triangles, m.marks = make([]meshTriangle, len(items)), make([]marks, len(items))
	for i := range items {
		m.triangles[i], m.marks[i] = given[items[i].index], found[items[i].index]
	}
	return m, nil
}

// weld returns each place once, and for each point the index of its place.
func weld(points []vmath.Vec3) (places []vmath.Vec3, indices []uint32) {
	size := bits.Len(uint(len(points) + len(points)/2))
	table := make([]uint32, 1<<size) // an index plus 1; a Go map takes five times as long
	places, indices = make([]vmath.Vec3, 0, len(points)), make([]uint32, len(points))
	for i, p := range points {
		var hash uint64
		for _, x := range parts(p) {
			if x == 0 {
				x = 0 // and not -0
			}
			hash = (hash ^ hash>>29 ^ uint64(math.Float32bits(x))) * 0x9e3779b97f4a7c15
		}
		at := int(hash >> (64 - size))
		for table[at] != 0 && places[table[at]-1] != p {
			at = (at + 1) & (len(table) - 1)
		}
		if table[at] == 0 {
			places = append(places, p)
			table[at] = uint32(len(places))
		}
		indices[i] = table[at] - 1
	}
	return slices.Clone(places), indices
}

// Bounds returns the smallest box around m.
func (m *Mesh) Bounds() vmath.Box { return m.tree.bounds() }

func (*Mesh) kind() Kind { return MeshKind }

func (m *Mesh) search(p *probe, r *region, visit func(a, b, c vmath.Vec3, at uint32)) {
	m.tree.search(p, func(from, to uint32) {
		for at := from; at < to; at++ {
			corners := &m.triangles[at].corners
			if a, b, c := m.vertices[corners[0]], m.vertices[corners[1]], m.vertices[corners[2]]; p.reaches(a, b, c) && m.marks[at]&repeated == 0 {
				visit(a, b, c, at)
				p.follow(r)
			}
		}
	})
}
