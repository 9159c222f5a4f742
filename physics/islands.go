package physics

import "github.com/madang-engine/madang/internal/flat"

// islands sorts the awake bodies into those that touch or are joined, directly or not. An island is
// solved as a whole, and falls asleep as a whole.
type islands struct {
	root      []int32  // by place in World.awake
	all       []island // at the place of each root
	kinematic []*body
}

type island struct {
	bodies, constraints int32
	joints              int32 // among the constraints
	mass, lightest      float32
	restless            bool
	group               int32 // in the solver
	sleeper             *body // the first to be put to sleep
}

// A body is at rest while no point of it is faster than restSpeed, and its island sleeps when all
// have been so for restTime.
const (
	restSpeed = 0.03
	restTime  = 0.5
)

func (all *islands) find(w *World) {
	all.root, all.all = flat.Grow(all.root[:0], len(w.awake)), flat.Grow(all.all[:0], len(w.awake))
	for i := range all.root {
		all.root[i] = int32(i)
	}
	for _, e := range w.edges {
		if e.manifolds > 0 && e.b >= 0 {
			all.join(e.a, e.b)
		}
	}
	for _, l := range w.joints {
		if l.edge = l.places(); l.edge.b >= 0 {
			all.join(l.edge.a, l.edge.b)
		}
	}
	all.kinematic = emptied(all.kinematic)
	for i, b := range w.awake {
		root := all.root[all.root[i]] // which comes earlier, and so has its last value
		is := &all.all[root]
		if all.root[i] = root; int(root) == i {
			*is = island{lightest: farthest}
		}
		if !b.dynamic {
			all.kinematic = append(all.kinematic, b)
			continue
		}
		if is.bodies, is.mass = is.bodies+1, is.mass+b.mass; b.mass < is.lightest {
			is.lightest = b.mass
		}
	}
	for _, e := range w.edges {
		if e.manifolds > 0 {
			is := all.of(e.a)
			is.constraints, is.restless = is.constraints+int32(e.manifolds), is.restless || e.b == moving
		}
	}
	for _, l := range w.joints {
		is := all.of(l.edge.a)
		is.constraints, is.joints, is.restless = is.constraints+1, is.joints+1, is.restless || l.restless()
	}
}

func (all *islands) of(index int32) *island { return &all.all[all.root[index]] }

func (all *islands) join(a, b int32) {
	for root := all.root; root[a] != root[b]; { // Rem's way, which shortens both paths as it goes
		if root[a] < root[b] {
			a, b = b, a
		}
		a, root[a] = root[a], root[b]
	}
}

// substeps returns how many an island needs to stay stiff. What carries many times its own mass sinks
// in with that ratio, and less with the square of the substeps. The larger an island, the fewer it can afford.
func (is *island) substeps(least int) int {
	const budget = 4096 // substeps times constraints
	load := is.mass / is.lightest
	if is.joints > 0 { // the errors of a long chain add up
		load = max(load*max(float32(is.joints)/10, 1), 13)
	}
	substeps := least
	for load > 0.75*float32(substeps*substeps) && 2*substeps <= maxSubsteps/2 && 2*substeps*int(is.constraints) <= budget {
		substeps *= 2
	}
	return substeps
}
