package crowd

import (
	"math"
	"sync/atomic"

	"github.com/madang-engine/madang/nav/internal/ground"
	"github.com/madang-engine/madang/nav/internal/planar"
	"github.com/madang-engine/madang/nav/internal/route"
	"github.com/madang-engine/madang/vmath"
)

const (
	endless = math.MaxFloat32
	// anywhere is the rest of an agent that has been loaded as settled.
	anywhere = -1

	// Within so many blocks an agent who sees its goal goes straight there, and needs no field.
	longSight, shortSight = 24, 4
	// lookSteps is the time between two such looks.
	lookSteps = 8

	// braking is the time in which an agent means to cover the last of its way.
	braking = 0.35
	// patience is the number of steps for which an agent is held up before it tries something else.
	patience = 24

	// An agent settles behind one who is this near, in radii, and this straight ahead, as a cosine.
	// It takes much less to keep it there, or it would fidget.
	settleGap, settleCone = 0.8, 0.8
	wedgedCone            = 0.3
	stayGap, stayCone     = 1.3, 0.25
	// settlePace is the share of its speed below which it does. Those who still make way carry the
	// crowd on over the goal, which so ends up in the middle.
	settlePace = 0.25
)

// intend sets an agent's status, and returns the velocity that it would have if it were alone.
func (w *walker) intend() planar.V {
	g, land := w.goal, w.crowd.Ground
	switch {
	case g.index == 0:
		return planar.V{}
	case g.gone:
		w.Status = Idle
		return planar.V{}
	case g.version == 0: // the ground is new
		w.Status = Planning
		return planar.V{}
	case !g.onGround || land.Island(&w.spot) != g.island:
		w.Status = NoWay
		return planar.V{}
	}
	target := g.spot.V
	if g.inFormation() {
		slot := planar.Of(g.anchor).Add(w.slot)
		if w.looks() {
			w.sees = w.seesSlot(slot)
		}
		if w.sees && !g.halted {
			w.Status, w.rest = Walking, endless
			return w.keepRank(slot)
		} else if w.sees {
			target = slot
		}
	}
	way := target.Sub(w.spot.V)
	distance := way.Len()
	if !g.inFormation() && w.looks() {
		w.sees = w.seesGoal(distance)
	}
	if w.settles(target, distance) {
		if w.Status, w.held = Arrived, w.held-min(w.held, 1); distance < w.reach-w.Radius {
			w.fence = way.Unit()
		}
		return planar.V{}
	}
	if w.sees {
		w.Status = Walking
		return way.Scale(planar.Min(w.Speed, planar.Mul(planar.Positive(distance-w.reach), 1/braking)+0.05) / planar.Max(distance, 1e-6))
	}
	return w.followField()
}

// looks reports whether it is time to find out again what the agent sees.
func (w *walker) looks() bool {
	turn := w.turn()
	return turn%lookSteps == 0 && (w.Status != Arrived || turn%(8*lookSteps) == 0) || w.Status == Planning
}

func (w *walker) seesGoal(distance float32) bool {
	land, sight := w.crowd.Ground, float32(longSight)
	if len(w.goal.members) >= throng || w.held > patience || w.crowd.Roads {
		sight = shortSight
	}
	return distance < planar.Mul(sight, land.BlockSize())+w.reach+planar.Mul(w.goal.room, 0.4) &&
		land.Sees(w.spot, w.goal.ground, planar.Max(w.spot.On().Cost, w.goal.spot.On().Cost))
}

func raise(flag *atomic.Bool) {
	if !flag.Load() {
		flag.Store(true)
	}
}

// guide asks a goal's field, and notes that it is in use.
func (g *goal) guide(land *ground.Ground, spot *ground.Spot) (planar.V, route.Advice, *ground.Hop) {
	aim, advice, hop := g.field.Guide(land, spot)
	if advice == route.Last && g.field.Goal != g.spot.V { // its target has moved on
		raise(&g.lost)
	}
	if raise(&g.followed); advice == route.Unknown {
		raise(&g.lost)
	}
	return aim, advice, hop
}

func (w *walker) followField() planar.V {
	aim, advice, hop := w.goal.guide(w.crowd.Ground, &w.spot)
	way := aim.Sub(w.spot.V)
	switch advice {
	case route.Unknown: // it goes on as it was until the field comes
		if w.Status != Walking || w.velocity.Len() < 0.2*w.Speed {
			w.Status = Planning
			return planar.V{}
		}
		return w.velocity.Scale(0.9)
	case route.NoWay:
		w.Status = NoWay
		return planar.V{}
	case route.Hop:
		if way.Len() < 2*w.Radius {
			w.footing, w.ahead = offGround, hop.Far.Hops[hop.Twin].At
		}
	case route.Last:
		w.sees = w.sees || !w.goal.inFormation() && w.seesGoal(way.Len())
	}
	w.Status = Walking
	return way.Unit().Scale(w.Speed)
}

// settles reports whether an agent is as near its target as it needs to be: there, or behind somebody
// who has settled. A crowd so comes to rest from the middle out, and closes up when the middle leaves.
func (w *walker) settles(target planar.V, distance float32) bool {
	g, was := w.goal, w.Status == Arrived
	if was && w.rest == anywhere {
		w.rest = distance
	}
	room, shared := 4*w.Radius, g.room+w.reach
	if g.inFormation() && w.sees {
		shared, room = 0, room*planar.Min(float32(w.held)/patience, 1)
	}
	if was {
		return w.stays(target, distance, shared)
	} else if w.rest = distance; w.sees && distance <= w.reach+planar.Mul(w.Radius, float32(1+min(w.held, 7))/8) {
		return true
	}
	if w.sees && shared > planar.Mul(w.Radius, 3)+w.reach && distance <= w.reach+w.Radius { // the middle of a crowd need not be exact
		return true
	}
	// The longer it is held up, the further out it will make do. That fills rooms and alleys of any shape.
	grudge := 1 + float32(w.held)*float32(w.held)/(8*patience*patience)
	if w.held == math.MaxUint8 {
		grudge = endless
	}
	if distance > planar.Max(room, shared)*grudge || w.drift.Dot(w.intent.V()) > settlePace*w.Speed {
		return false
	}
	forward, cone := w.intent.V().Unit(), float32(settleCone)
	if w.held > patience/4 { // it is wedged between two
		cone = wedgedCone
	}
	if forward == (planar.V{}) { // it has yet to set off
		forward = target.Sub(w.spot.V).Unit()
	}
	for i := range w.near() {
		n := &w.room[i]
		if n.gap > settleGap*w.Radius || n.toward.Dot(forward) < cone || target.Sub(n.at).Len() >= distance {
			continue
		}
		// At the very middle of a shared goal, where none may get through, anybody will do.
		comrade, settled := w.crowd.Agents[n.id].goal == g.index, n.marks&settledMark != 0
		if (comrade && (settled || distance < room+w.reach) || settled && distance <= room*planar.Min(grudge, 4)) &&
			w.crowd.Ground.Sees(w.spot, n.at.At(n.y), route.AnyCost) {
			if comrade && w.held > patience/3 && !w.spot.On().Open {
				g.spillTo(planar.Floor((distance-w.reach)/w.crowd.Ground.BlockSize()) + 2)
			}
			return true
		}
	}
	return false
}

// spillTo widens a goal's room from the next step on. The widest wins, in whatever order they come.
func (g *goal) spillTo(blocks int32) {
	for old := g.spill.Load(); old < blocks && !g.spill.CompareAndSwap(old, blocks); {
		old = g.spill.Load()
	}
}

// stays reports whether one who has settled still has reason to: it has not been carried off, and is
// either there or has somebody in front of it.
func (w *walker) stays(target planar.V, distance, shared float32) bool {
	if distance <= w.reach+w.Radius || shared > planar.Mul(w.Radius, 3)+w.reach && distance <= w.reach+planar.Mul(w.Radius, 3) {
		return true
	} else if distance > planar.Max(w.rest+2*w.Radius, shared) {
		return false
	} else if w.count >= 4 && w.reach == 0 && shared > 0 { // in the thick of it, a gap is not worth closing
		return true
	}
	forward := target.Sub(w.spot.V).Unit()
	for i := range w.near() {
		if n := &w.room[i]; n.toward.Dot(forward) > stayCone && n.gap < stayGap*w.Radius || !w.sees && n.marks&settledMark != 0 {
			return true
		}
	}
	return false
}

// Way appends the corners of the way that an agent means to take, as far as it knows that.
func (c *Crowd) Way(path []vmath.Vec3, id uint32) []vmath.Vec3 {
	a := &c.Agents[id]
	g := c.goals.all[a.goal]
	var spot ground.Spot
	if a.Status != Walking || !c.Ground.Locate(&spot, c.To[id].Position) {
		return path
	} else if a.sees && !g.inFormation() {
		return append(path, spot.Point(), g.ground)
	}
	path, _ = g.field.Path(path, c.Ground, spot)
	return path
}
