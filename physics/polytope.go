package physics

import (
	"github.com/madang-engine/madang/collide"
	"github.com/madang-engine/madang/internal/flat"
	"github.com/madang-engine/madang/vmath"
)

// polytope is a hull, a box or a triangle, worked out where it lies.
type polytope struct {
	hull     *collide.Hull // which says how the rest is joined; nil until it is placed
	vertices []vec
	faces    []plane
	edges    []ridge // only those from findEdges
	deepest  int     // the vertex that was last the lowest, which is likely to be again
}

type plane struct {
	normal vec
	offset float32
}

type ridge struct {
	start, along vec
	inward       [2]vec // to a point of each of its faces
}

// unitBox reaches 1 along each axis.
var unitBox = func() *collide.Hull {
	var corners []vec
	for i := range 8 {
		corners = append(corners, vmath.V3(float32(i&1*2-1), float32(i&2-1), float32(i&4/2-1)))
	}
	hull, _ := collide.NewHull(corners, len(corners))
	return hull
}()

// flatHull is how the two sides of a triangle are joined.
var flatHull = &collide.Hull{
	Faces: []collide.Face{{Corners: []uint16{0, 1, 2}}, {Corners: []uint16{2, 1, 0}}},
	Edges: []collide.Edge{{Ends: [2]uint16{0, 1}}, {Ends: [2]uint16{1, 2}}, {Ends: [2]uint16{2, 0}}},
}

func (p *polytope) place(s *collide.Shape) {
	if p.hull != nil {
		return
	}
	p.deepest = 0
	space := matrix{s.Axes[0], s.Axes[1], s.Axes[2]}
	normals := space
	switch s.Kind {
	case collide.TriangleKind:
		p.hull, p.vertices = flatHull, append(p.vertices[:0], space.x.Add(s.Center), space.y.Add(s.Center), space.z.Add(s.Center))
		normal := space.y.Sub(space.x).Cross(space.z.Sub(space.x)).Normalize()
		offset := normal.Dot(p.vertices[0])
		p.faces = append(p.faces[:0], plane{normal, offset}, plane{normal.Neg(), -offset})
		return
	case collide.BoxKind:
		p.hull, space = unitBox, matrix{space.x.Scale(s.Half[0]), space.y.Scale(s.Half[1]), space.z.Scale(s.Half[2])}
	default:
		p.hull, normals = s.Geometry.(*collide.Hull), matrix{space.y.Cross(space.z), space.z.Cross(space.x), space.x.Cross(space.y)}
		normals.scale(1 / normals.x.Dot(space.x))
	}
	p.vertices, p.faces = flat.Grow(p.vertices[:0], len(p.hull.Vertices)), flat.Grow(p.faces[:0], len(p.hull.Faces))
	for i, vertex := range p.hull.Vertices {
		p.vertices[i] = space.apply(vertex).Add(s.Center)
	}
	for i := range p.faces {
		face := &p.hull.Faces[i]
		normal := normals.apply(face.Normal).Normalize()
		p.faces[i] = plane{normal, normal.Dot(p.vertices[face.Corners[0]])}
	}
}

// lowest returns the least dot product of a direction with a vertex, or any that is below enough.
func (p *polytope) lowest(direction vec, enough float32) float32 {
	least := p.vertices[p.deepest].Dot(direction)
	for i := 0; i < len(p.vertices) && least >= enough; i++ {
		if height := p.vertices[i].Dot(direction); height < least {
			least, p.deepest = height, i
		}
	}
	return least
}

// bestFace returns the face that another polytope is farthest above.
func (p *polytope) bestFace(other *polytope, enough float32) (best plane, gap float32) {
	gap = -farthest
	for i := 0; i < len(p.faces) && gap <= enough; i++ {
		face := &p.faces[i]
		if height := other.lowest(face.normal, face.offset+gap) - face.offset; height > gap {
			best, gap = *face, height
		}
	}
	return best, gap
}

// findEdges lists the edges that come lower than some height above a plane.
func (p *polytope) findEdges(above plane, height float32) {
	p.edges, height = p.edges[:0], height+above.offset
	for _, edge := range p.hull.Edges {
		start, end := p.vertices[edge.Ends[0]], p.vertices[edge.Ends[1]]
		if start.Dot(above.normal) > height && end.Dot(above.normal) > height {
			continue
		}
		r := ridge{start: start, along: end.Sub(start)}
		for side, face := range edge.Faces {
			for _, corner := range p.hull.Faces[face].Corners {
				if corner != edge.Ends[0] && corner != edge.Ends[1] {
					r.inward[side] = p.vertices[corner].Sub(start)
					break
				}
			}
		}
		p.edges = append(p.edges, r)
	}
}

// face appends the corners of the face that looks most nearly in a direction, of those that reach
// farthest in it, and returns its normal.
func (p *polytope) face(corners []vec, direction vec) ([]vec, vec) {
	top := -p.lowest(direction.Neg(), -farthest)
	best, facing := 0, float32(-2)
	for i := range p.faces {
		if dot := p.faces[i].normal.Dot(direction); dot > facing {
			for _, corner := range p.hull.Faces[i].Corners {
				if p.vertices[corner].Dot(direction) >= top-1e-4 {
					best, facing = i, dot
				}
			}
		}
	}
	for _, corner := range p.hull.Faces[best].Corners {
		corners = append(corners, p.vertices[corner])
	}
	return corners, p.faces[best].normal
}
