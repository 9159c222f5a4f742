package lod

import (
	"slices"

	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// findScenery marks the parts that no pose moves. Such a part may meet its neighbours edge to edge,
// and the eye has time to dwell on it.
func (s *source) findScenery() {
	moves := make([]bool, len(s.poses[0]))
	for _, pose := range s.poses[1:] {
		for j := range pose {
			moves[j] = moves[j] || pose[j] != s.poses[0][j]
		}
	}
	s.scenery = slices.Repeat([]bool{true}, len(s.parts))
	for c, point := range s.corners {
		if moves[s.skins[point].Joints[0]] {
			s.scenery[s.partOf[c/3]] = false
		}
	}
}

// pinRims keeps the open edges of scenery as they are, so that tiles at different levels still meet.
// Pieces that are small beside their part, such as leaves, stay free.
func (s *source) pinRims(shells uint32) {
	rims := slices.Repeat([]vmath.Box{vmath.EmptyBox}, int(shells))
	parts := slices.Repeat([]vmath.Box{vmath.EmptyBox}, len(s.parts))
	var edges []uint32
	for c, point := range s.corners {
		if part, shell := s.partOf[c/3], s.shellOf[c/3]; s.scenery[part] {
			if s.origins[point] == uint32(c) || s.twin[c] == none {
				parts[part] = parts[part].Include(s.positions[point])
			}
			if s.twin[c] == none {
				rims[shell], edges = rims[shell].Include(s.positions[point]), append(edges, uint32(c))
			}
		}
	}
	for _, edge := range edges {
		if 4*rims[s.shellOf[edge/3]].Size().Len() > parts[s.partOf[edge/3]].Size().Len() {
			s.pinned[s.corners[edge]], s.pinned[s.corners[nextCorner(edge)]] = true, true
		}
	}
}

// pinBuds keeps whole the pieces that a morph target unfolds, whose size at rest says nothing of their worth.
func (s *source) pinBuds(shells uint32) {
	if !slices.ContainsFunc(s.parts, func(p model.Primitive) bool { return len(p.Targets) > 0 }) {
		return
	}
	const mostGrowth = 9 // in area
	rest, unfolded := make([]float32, shells), make([]float32, shells)
	for _, t := range s.sources {
		a, b, c := s.triangle(t)
		v, largest := s.vertices[3*t:], float32(0)
		for _, target := range s.part(t).Targets {
			if d := target.Positions; len(d) > 0 && (d[v[0]] != d[v[1]] || d[v[0]] != d[v[2]]) {
				from := a.Add(d[v[0]])
				largest = max(largest, b.Add(d[v[1]]).Sub(from).Cross(c.Add(d[v[2]]).Sub(from)).Len())
			}
		}
		rest[s.shellOf[t]] += s.areaNormal(t).Len()
		unfolded[s.shellOf[t]] += largest
	}
	for c, point := range s.corners {
		if shell := s.shellOf[c/3]; unfolded[shell] > mostGrowth*rest[shell] {
			s.pinned[point] = true
		}
	}
}
