package collide

import (
	"cmp"
	"slices"

	"github.com/madang-engine/madang/vmath"
)

// marks holds a bit for each edge of a triangle that is smooth from the front, the same for the back,
// and whether the triangle repeats another.
type marks uint8

const (
	smoothFront marks = 1 << 0 // shifted by the edge
	smoothBack  marks = 1 << 3
	repeated    marks = 1 << 6

	// flatBend is the tangent of the angle, about 3°, by which a surface may fall away and be smooth.
	flatBend = 0.05
	// maxFan is how many triangles on one edge are compared; more leave it sharp.
	maxFan = 16
)

// bend returns from which sides the edge from a to b of triangle abc is smooth, given that triangle
// abd shares it: those from which abd lies flat or rises.
func bend(a, b, c, d vmath.Vec3) (m marks) {
	edge := wide(b).sub(wide(a))
	own, other := edge.cross(wide(c).sub(wide(a))), edge.cross(wide(d).sub(wide(a)))
	// The sine and the cosine of the bend, both times the same length.
	rise, run := own.dot(wide(d).sub(wide(a)))*edge.len(), -own.dot(other)
	if run < 0 && rise*rise < 1e-8*run*run { // it lies on top of abc
		return 0
	}
	slack := flatBend * max(run, 0)
	if rise >= -slack {
		m |= smoothFront
	}
	if rise <= slack {
		m |= smoothBack
	}
	return m
}

// halfEdge is one triangle's use of an edge, listed under the edge's lower vertex.
type halfEdge struct {
	higher, opposite uint32 // vertices
	at               uint32 // the triangle times 4, plus the edge
}

// markEdges finds the triangles that share each edge, by sorting the edges by their vertices.
func markEdges(vertices []vmath.Vec3, triangles []meshTriangle) []marks {
	ends := make([]uint32, len(vertices)+1)
	for i := range triangles {
		c := &triangles[i].corners
		ends[min(c[0], c[1])+1]++
		ends[min(c[1], c[2])+1]++
		ends[min(c[2], c[0])+1]++
	}
	for i := range vertices {
		ends[i+1] += ends[i]
	}
	edges := make([]halfEdge, 3*len(triangles))
	for i := range triangles {
		a, b, c := triangles[i].corners[0], triangles[i].corners[1], triangles[i].corners[2]
		for edge := range 3 {
			edges[ends[min(a, b)]] = halfEdge{max(a, b), c, uint32(4*i + edge)}
			ends[min(a, b)]++
			a, b, c = b, c, a
		}
	}

	found := make([]marks, len(triangles))
	var start uint32
	for _, end := range ends[:len(vertices)] {
		list := edges[start:end]
		slices.SortFunc(list, func(a, b halfEdge) int {
			if a.higher != b.higher {
				return int(a.higher) - int(b.higher)
			}
			return cmp.Or(int(a.opposite)-int(b.opposite), int(a.at)-int(b.at))
		})
		for len(list) > 0 {
			fan, next := list[:1], 1
			for ; next < len(list) && list[next].higher == fan[0].higher; next++ {
				if list[next].opposite == fan[len(fan)-1].opposite {
					found[list[next].at/4] |= repeated
				} else {
					fan = append(fan, list[next])
				}
			}
			if list = list[next:]; len(fan) <= maxFan {
				markFan(vertices, triangles, fan, found)
			}
		}
		start = end
	}
	return found
}

// markFan marks an edge in each of the triangles that share it.
func markFan(vertices []vmath.Vec3, triangles []meshTriangle, fan []halfEdge, found []marks) {
	for _, own := range fan {
		corners, edge := &triangles[own.at/4].corners, own.at%4
		for _, other := range fan {
			if other.at != own.at {
				found[own.at/4] |= bend(vertices[corners[edge]], vertices[corners[(edge+1)%3]], vertices[own.opposite], vertices[other.opposite]) << edge
			}
		}
	}
}
