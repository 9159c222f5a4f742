package route

import (
	"math"

	"github.com/madang-engine/madang/nav/internal/ground"
	"github.com/madang-engine/madang/nav/internal/planar"
	"github.com/madang-engine/madang/vmath"
)

// Finder finds single paths, and keeps its memory for the next.
type Finder struct {
	Search
	field Field
}

// Path appends the corners of a way between two spots, with both ends. Without a way it appends nothing.
func (f *Finder) Path(path []vmath.Vec3, g *ground.Ground, from, to ground.Spot) (_ []vmath.Vec3, found bool) {
	if g.Island(&from) != g.Island(&to) {
		return path, false
	}
	f.Begin(g, to, false)
	f.From(&from)
	f.Run(new(unlimited))
	f.Store(&f.field)
	if longer, found := f.field.Path(path, g, from); found {
		return longer, true
	}
	return path, false
}

// Path appends the corners of the way from a spot, as far as f knows it, and reports whether that is to the goal.
// It follows the field, and keeps a point only where the next is out of sight of the last that it kept.
func (f *Field) Path(path []vmath.Vec3, g *ground.Ground, at ground.Spot) (_ []vmath.Vec3, whole bool) {
	corner, cost := at, at.On().Cost
	path = append(path, at.Point())
	for range 16 * len(f.marks) {
		aim, advice, hop := f.Guide(g, &at)
		if advice == Unknown || advice == NoWay {
			break
		}
		before := at
		// Two cells at a time keep the corners tight.
		if !g.Walk(&at, at.Add(aim.Sub(at.V).Limit(2*g.Cell))) { // the line grazes a corner
			at = before
			g.Walk(&at, aim)
		}
		arrives := aim.Sub(at.V).Len() < g.Cell/8
		if cost = planar.Max(cost, at.On().Cost); !g.Sees(corner, at.Point(), cost) {
			corner, cost, path = before, planar.Max(before.On().Cost, at.On().Cost), append(path, before.Point())
		}
		if arrives && advice == Last {
			return append(path, aim.At(at.Y())), true
		} else if arrives && advice == Hop {
			far := hop.Far.Hops[hop.Twin].At
			g.Locate(&at, far)
			corner, cost, path = at, at.On().Cost, append(path, hop.At, far)
		}
	}
	return append(path, at.Point()), false
}

// AnyCost lets a walk cross all ground.
const AnyCost = math.MaxFloat32
