package collide

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/madang-engine/madang/vmath"
)

// MaxHullVertices is the most vertices that a hull has.
const MaxHullVertices = 256

// Hull is a convex solid with flat faces. Its fields are in its own space, and must not be changed.
// [Shape.Space] takes them into the world, where under a mirror the faces wind the other way.
type Hull struct {
	Vertices []vmath.Vec3
	Faces    []Face
	Edges    []Edge

	bounds vmath.Box
}

// Face is a convex polygon of a hull.
type Face struct {
	Normal  vmath.Vec3 // outwards, of length 1
	Offset  float32    // the dot product of Normal and a point on it
	Corners []uint16   // in Vertices, clockwise from outside
}

// Edge is where two faces of a hull meet. The first has the ends in this order, and the second reversed.
type Edge struct {
	Ends  [2]uint16 // in Vertices
	Faces [2]uint16
}

// NewHull wraps points in a hull of at most maxVertices, from 4 to MaxHullVertices. If they need more,
// it keeps those that stand out most, and so lies a little inside the true hull. Triangles in one plane
// become one face. Points that all lie in a plane give ErrDegenerate.
func NewHull(points []vmath.Vec3, maxVertices int) (*Hull, error) {
	if maxVertices < 4 || maxVertices > MaxHullVertices {
		return nil, fmt.Errorf("a hull's limit on vertices is %w: %d is not from 4 to %d", ErrRange, maxVertices, MaxHullVertices)
	}
	if len(points) == 0 {
		return nil, fmt.Errorf("a hull has %w: no points", ErrEmpty)
	}
	if err := checkPoints("a hull's point", points); err != nil {
		return nil, err
	}
	for {
		w := newWrapping(points)
		if !w.wrap(maxVertices) {
			return nil, fmt.Errorf("a hull has %w: its points lie in one plane", ErrDegenerate)
		}
		h := w.hull(points)
		// A vertex within a face or along an edge is no corner. Wrap again without those.
		faces := make([]int, len(h.Vertices))
		for _, face := range h.Faces {
			for _, corner := range face.Corners {
				faces[corner]++
			}
		}
		points = nil
		for i, vertex := range h.Vertices {
			if faces[i] >= 3 {
				points = append(points, vertex)
			}
		}
		if len(points) == len(h.Vertices) {
			return h, nil
		}
	}
}

// Bounds returns the smallest box around h.
func (h *Hull) Bounds() vmath.Box { return h.bounds }

func (*Hull) kind() Kind { return HullKind }

// triangles cuts each face into a fan.
func (h *Hull) triangles(visit func(a, b, c vmath.Vec3, face uint32, m marks)) {
	for index, face := range h.Faces {
		for i, corners := 2, face.Corners; i < len(corners); i++ {
			m := smoothBack * 0b111
			if i > 2 {
				m |= smoothFront
			}
			if i < len(corners)-1 {
				m |= smoothFront << 2
			}
			visit(h.Vertices[corners[0]], h.Vertices[corners[i-1]], h.Vertices[corners[i]], uint32(index), m)
		}
	}
}

// hull joins the facets into faces, each grown from the largest facet that is left.
func (w *wrapping) hull(points []vmath.Vec3) *Hull {
	slices.SortStableFunc(w.facets, func(a, b *facet) int { return cmp.Compare(b.area, a.area) })
	h := &Hull{bounds: vmath.EmptyBox}
	numbers, owners := map[int]uint16{}, map[[2]int]*facet{}
	for _, f := range w.facets {
		for i, corner := range f.corners {
			owners[f.edge(i)] = f
			if _, known := numbers[corner]; !known {
				numbers[corner] = uint16(len(h.Vertices))
				h.Vertices, h.bounds = append(h.Vertices, points[corner]), h.bounds.Include(points[corner])
			}
		}
	}
	edges := map[[2]uint16]int{}
	for _, seed := range w.facets {
		if seed.taken {
			continue
		}
		outline, normal := w.growFace(seed, owners)
		face := Face{Normal: normal.narrow(), Offset: -far}
		for _, vertex := range h.Vertices {
			face.Offset = max(face.Offset, face.Normal.Dot(vertex))
		}
		for i, corner := range outline {
			from, to := numbers[corner], numbers[outline[(i+1)%len(outline)]]
			face.Corners = append(face.Corners, from)
			if at, known := edges[[2]uint16{to, from}]; known {
				h.Edges[at].Faces[1] = uint16(len(h.Faces))
			} else {
				edges[[2]uint16{from, to}] = len(h.Edges)
				h.Edges = append(h.Edges, Edge{[2]uint16{from, to}, [2]uint16{uint16(len(h.Faces))}})
			}
		}
		h.Faces = append(h.Faces, face)
	}
	return h
}

// growFace takes a facet and those around it in its plane. If together they are not one convex
// polygon, as on a surface that curves very gently, it takes that facet alone.
func (w *wrapping) growFace(seed *facet, owners map[[2]int]*facet) (outline []int, normal vec) {
	seed.taken = true
	members, sum := []*facet{seed}, vec{}
	for next := 0; next < len(members); next++ {
		sum = sum.add(members[next].normal.wide())
		for i := range 3 {
			edge := members[next].edge(i)
			f := owners[[2]int{edge[1], edge[0]}]
			offPlane := func(corner int) bool { return -w.height(seed, corner) > w.tolerance }
			if !f.taken && f.normal.wide().dot(seed.normal.wide()) > 0 && !slices.ContainsFunc(f.corners[:], offPlane) {
				f.taken, members = true, append(members, f)
			}
		}
	}
	if outline = w.convexOutline(members, owners, sum.unit()); outline != nil {
		return outline, sum.unit()
	}
	for _, f := range members[1:] {
		f.taken = false
	}
	return seed.corners[:], seed.normal.wide().unit()
}

// convexOutline returns the corners around some facets, or nil if they are not one convex loop.
func (w *wrapping) convexOutline(members []*facet, owners map[[2]int]*facet, normal vec) (outline []int) {
	following, count, start := map[int]int{}, 0, 0
	for _, f := range members {
		for i := range 3 {
			if edge := f.edge(i); !slices.Contains(members, owners[[2]int{edge[1], edge[0]}]) {
				following[edge[0]], count, start = edge[1], count+1, edge[0]
			}
		}
	}
	for at := start; len(outline) < count && !slices.Contains(outline, at); at = following[at] {
		outline = append(outline, at)
	}
	if len(outline) != count || len(following) != count {
		return nil
	}
	for i, corner := range outline {
		before, after := w.points[outline[(i+count-1)%count]], w.points[outline[(i+1)%count]]
		if after.sub(before).wide().unit().cross(w.points[corner].sub(before).wide()).dot(normal) > w.tolerance {
			return nil
		}
	}
	return outline
}
