package nav

import (
	"errors"
	"math/rand/v2"
	"sync"

	"github.com/madang-engine/madang/nav/internal/crowd"
	"github.com/madang-engine/madang/nav/internal/ground"
	"github.com/madang-engine/madang/nav/internal/planar"
	"github.com/madang-engine/madang/nav/internal/route"
	"github.com/madang-engine/madang/vmath"
)

// The queries only read, and so are safe inside Parallel. Before the first bake they find nothing.

var finders = sync.Pool{New: func() any { return new(route.Finder) }}

// snap returns the spot that a query's point stands for.
func (w *World) snap(p vmath.Vec3) (ground.Spot, bool) {
	if g := w.crowd().Ground; g != nil && finite(p) {
		return g.Nearest(p, crowd.SnapRange*g.Height)
	}
	return ground.Spot{}, false
}

// Nearest returns the point of the ground that is nearest to another, within a distance.
func (w *World) Nearest(point vmath.Vec3, distance float32) (_ vmath.Vec3, found bool) {
	if g := w.crowd().Ground; g != nil && finite(point) && distance >= 0 {
		if spot, found := g.Nearest(point, min(distance, farthest)); found {
			return spot.Point(), true
		}
	}
	return vmath.Vec3{}, false
}

// farthest stands in for an infinite distance.
const farthest = 1e8

// Path appends the corners of a cheap way between two points, with both ends. It takes no account of
// agents. Without a way it appends nothing. Like the queries below, it uses the ground nearest to each point.
func (w *World) Path(path []vmath.Vec3, from, to vmath.Vec3) (_ []vmath.Vec3, found bool) {
	start, foundStart := w.snap(from)
	end, foundEnd := w.snap(to)
	if !foundStart || !foundEnd {
		return path, false
	}
	finder := finders.Get().(*route.Finder)
	defer finders.Put(finder)
	return finder.Path(path, w.crowd().Ground, start, end)
}

// Reachable reports whether there is a way from one point to another. Unless the level has one-way links, it needs no search.
func (w *World) Reachable(from, to vmath.Vec3) bool {
	start, foundStart := w.snap(from)
	end, foundEnd := w.snap(to)
	return foundStart && foundEnd && w.reaches(start, end)
}

func (w *World) reaches(start, end ground.Spot) bool {
	g := w.crowd().Ground
	if joined := g.Island(&start) == g.Island(&end); !joined || !g.OneWay {
		return joined
	}
	finder := finders.Get().(*route.Finder)
	defer finders.Put(finder)
	return finder.Reaches(g, start, end)
}

// Walk returns where a straight walk from one point towards another ends, and whether that is at the
// other. It follows the ground up and down, and stops at a wall or a ledge.
func (w *World) Walk(from, to vmath.Vec3) (end vmath.Vec3, arrived bool) {
	spot, found := w.snap(from)
	if !found || !finite(to) {
		return from, false
	}
	g := w.crowd().Ground
	arrived = g.Walk(&spot, planar.Of(to)) && planar.Abs(spot.Y()-to.Y) < g.Height
	return spot.Point(), arrived
}

// RandomPoint returns a point of the ground that can be reached from another and lies within a distance
// of it. All such points are about as likely. The same dice give the same point.
func (w *World) RandomPoint(dice *rand.Rand, around vmath.Vec3, distance float32) (_ vmath.Vec3, found bool) {
	start, found := w.snap(around)
	if !found || !(distance >= 0) {
		return vmath.Vec3{}, false
	}
	const tries = 256
	g, distance := w.crowd().Ground, min(distance, farthest)
	for try := range tries {
		// Ever nearer, in case it stands on an island that is a speck in the whole.
		reach := distance / float32(int(1)<<max(try/8-8, 0))
		if spot, hit := g.Sample(dice, around, reach); hit && planar.Distance(spot.Point(), around) <= distance && w.reaches(start, spot) {
			return spot.Point(), true
		}
	}
	return start.Point(), planar.Distance(start.Point(), around) <= distance
}

// Ends returns two points that lie far apart on the largest connected piece of the ground. They are a start and a goal
// for a level whose layout the game does not know. It looks at all the ground, and fails if there is none.
func (w *World) Ends() (start, goal vmath.Vec3, err error) {
	if g := w.crowd().Ground; g != nil {
		if a, b, found := g.Ends(); found {
			return a.Point(), b.Point(), nil
		}
	}
	return start, goal, errors.New("nav: there is no ground; a level needs colliders, room for a walker in metres, and a Bake")
}
