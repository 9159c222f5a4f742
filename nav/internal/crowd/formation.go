package crowd

import (
	"github.com/madang-engine/madang/nav/internal/ground"
	"github.com/madang-engine/madang/nav/internal/planar"
	"github.com/madang-engine/madang/nav/internal/route"
	"github.com/madang-engine/madang/vmath"
)

// formation is a point that walks a goal's field. Each member keeps to its slot from there while it
// can see that, and otherwise follows the field itself. So ranks break at a gate and form again beyond it.
type formation struct {
	mustered bool // anchor has been set since the last member joined
	halted   bool // it is at the goal
	anchor   vmath.Vec3
	pace     float32
	velocity planar.V
}

// marchPace is the share of its slowest member's speed at which a formation goes, so that stragglers catch up.
const marchPace = 0.85

func (g *goal) inFormation() bool { return g.Facing != planar.V{} }

// muster puts the anchor on the member who is nearest to where the others would have it, and so on their ground.
func (c *Crowd) muster(g *goal) {
	var x, z float64
	g.pace, g.mustered, g.halted = endless, true, false
	settled := true
	for _, id := range g.members {
		a := &c.Agents[id]
		wanted := planar.Of(c.To[id].Position).Sub(a.slot)
		x, z, settled = x+float64(wanted.X), z+float64(wanted.Z), settled && a.Status == Arrived
		g.pace = planar.Min(g.pace, marchPace*a.Speed)
	}
	middle, nearest := planar.V{X: float32(x / float64(len(g.members))), Z: float32(z / float64(len(g.members)))}, float32(endless)
	for _, id := range g.members {
		if off := planar.Of(c.To[id].Position).Sub(middle).Len(); off < nearest {
			g.anchor, nearest = c.To[id].Position, off
		}
	}
	if settled {
		g.anchor = g.ground
	}
}

// march moves a formation's anchor on by a step.
func (c *Crowd) march(g *goal) {
	if !g.mustered {
		c.muster(g)
	}
	land := c.Ground
	spot, found := land.Nearest(g.anchor, SnapRange*land.Height)
	if g.velocity = (planar.V{}); !found || land.Island(&spot) != g.island {
		g.mustered = false
		return
	}
	start, stride := spot.V, g.pace*Step
	aim, advice, hop := g.spot.V, route.Last, (*ground.Hop)(nil)
	if aim.Sub(start).Len() > longSight*land.BlockSize() || !land.Sees(spot, g.ground, spot.On().Cost) {
		aim, advice, hop = g.guide(land, &spot)
	}
	land.Slide(&spot, aim.Sub(start).Limit(stride))
	g.anchor, g.velocity = spot.Point(), spot.Sub(start).Scale(1/Step)
	if g.halted = advice == route.Last && aim.Sub(start).Len() <= stride; advice == route.Hop && aim.Sub(start).Len() <= stride {
		g.anchor = hop.Far.Hops[hop.Twin].At
	}
}

// seesSlot reports whether a straight walk takes a member to its slot, and on the anchor's storey.
func (w *walker) seesSlot(slot planar.V) bool {
	land, own := w.crowd.Ground, w.spot
	if slot.Sub(own.V).Len() > longSight*land.BlockSize() || !land.Walk(&own, slot) {
		return false
	}
	var anchor ground.Spot
	return planar.Abs(own.Y()-w.goal.anchor.Y) < land.Height ||
		land.Locate(&anchor, w.goal.anchor) && land.Sees(anchor, own.Point(), route.AnyCost)
}

// keepRank returns the velocity that holds a member in its moving slot. One who is ahead waits for it.
func (w *walker) keepRank(slot planar.V) planar.V {
	forward := w.goal.velocity.Unit()
	want := w.goal.velocity.Add(slot.Sub(w.spot.V).Limit(w.Speed))
	return want.Sub(forward.Scale(planar.Min(want.Dot(forward), 0))).Limit(w.Speed)
}
