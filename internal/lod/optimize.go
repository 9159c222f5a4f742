package lod

import (
	"math"

	"github.com/madang-engine/madang/model"
)

// none stands in for an index that is absent.
const none = math.MaxUint32

// Optimize returns a primitive that gives the same picture for less work. It welds identical
// vertices, drops unused ones and triangles with two corners in one place, puts the triangles in
// vertex-cache order and the vertices in order of first use. Lines and points are returned as they are.
func Optimize(p model.Primitive) model.Primitive {
	if p.Mode != model.Triangles {
		return p
	}
	vertex, place := sameVertex(&p), SamePosition(p)
	indices := make([]uint32, 0, len(p.Indices))
	for rest := p.Indices; len(rest) >= 3; rest = rest[3:] {
		if a, b, c := rest[0], rest[1], rest[2]; distinct(place[a], place[b], place[c]) {
			indices = append(indices, vertex[a], vertex[b], vertex[c])
		}
	}
	indices = cacheOrder(indices, len(p.Positions))
	out := gatherVertices(&p, renumber(indices, len(p.Positions)))
	out.Indices = indices
	return out
}

func distinct(a, b, c uint32) bool { return a != b && b != c && c != a }

// renumber numbers the vertices of indices in order of first use, and returns their old numbers.
func renumber(indices []uint32, vertices int) []uint32 {
	number := make([]uint32, vertices) // plus 1
	old := make([]uint32, 0, min(vertices, len(indices)))
	for i, v := range indices {
		if number[v] == 0 {
			old = append(old, v)
			number[v] = uint32(len(old))
		}
		indices[i] = number[v] - 1
	}
	return old
}

// gatherVertices returns a primitive like p with copies of the given vertices and no indices.
func gatherVertices(p *model.Primitive, vertices []uint32) model.Primitive {
	out := model.Primitive{
		Mode:      p.Mode,
		Material:  p.Material,
		Positions: gather(p.Positions, vertices),
		Normals:   gather(p.Normals, vertices),
		Tangents:  gather(p.Tangents, vertices),
		Colors:    gather(p.Colors, vertices),
	}
	for i, set := range p.UVs {
		out.UVs[i] = gather(set, vertices)
	}
	for _, set := range p.Influences {
		out.Influences = append(out.Influences, gather(set, vertices))
	}
	for _, t := range p.Targets {
		out.Targets = append(out.Targets,
			model.Target{Positions: gather(t.Positions, vertices), Normals: gather(t.Normals, vertices)})
	}
	return out
}

func gather[T any](values []T, indices []uint32) []T {
	if len(values) == 0 {
		return nil
	}
	out := make([]T, len(indices))
	for i, index := range indices {
		out[i] = values[index]
	}
	return out
}

// groups lists, for each key, the places where it occurs in a slice.
type groups struct{ starts, places []uint32 }

func groupBy(keys []uint32, keyCount int) groups {
	starts := make([]uint32, keyCount+2)
	for _, key := range keys {
		starts[key+2]++
	}
	for i := 2; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	places := make([]uint32, len(keys))
	for place, key := range keys {
		places[starts[key+1]] = uint32(place)
		starts[key+1]++
	}
	return groups{starts, places}
}

func (g groups) of(key uint32) []uint32 { return g.places[g.starts[key]:g.starts[key+1]] }

// cacheOrder reorders triangles by Sander, Nehab and Barczak's method: draw the whole fan round a
// vertex, then move to the oldest neighbour whose own fan will fit in the cache.
func cacheOrder(indices []uint32, vertices int) []uint32 {
	const cacheSize = 16
	fans := groupBy(indices, vertices)
	left, loaded := make([]int32, vertices), make([]int32, vertices)
	for _, v := range indices {
		left[v]++
	}
	drawn := make([]bool, len(indices)/3)
	out := make([]uint32, 0, len(indices))
	recent := make([]uint32, 0, len(indices))
	now := int32(cacheSize + 1)
	for unvisited := 0; len(out) < len(indices); {
		var center uint32
		if last := len(recent) - 1; last >= 0 {
			center, recent = recent[last], recent[:last]
		} else {
			center = indices[unvisited]
			unvisited++
		}
		for center != none && left[center] > 0 {
			start := len(out)
			for _, corner := range fans.of(center) {
				if t := corner / 3; !drawn[t] {
					drawn[t] = true
					out = append(out, indices[3*t:3*t+3]...)
				}
			}
			for _, v := range out[start:] {
				left[v]--
				if now-loaded[v] > cacheSize {
					loaded[v] = now
					now++
				}
			}
			center = none
			oldest := int32(0)
			for _, v := range out[start:] {
				if left[v] == 0 {
					continue
				}
				recent = append(recent, v)
				if age := now - loaded[v]; age > oldest && age+2*left[v] <= cacheSize {
					center, oldest = v, age
				}
			}
		}
	}
	return out
}
