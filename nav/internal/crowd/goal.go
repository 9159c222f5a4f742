package crowd

import (
	"math"
	"sync/atomic"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/internal/parallel"
	"github.com/madang-engine/madang/nav/internal/ground"
	"github.com/madang-engine/madang/nav/internal/planar"
	"github.com/madang-engine/madang/nav/internal/route"
	"github.com/madang-engine/madang/vmath"
)

// Destination is what agents must have in common to share a goal.
type Destination struct {
	Point  vmath.Vec3
	Target madang.GameObject // in place of Point, unless it is zero
	Facing planar.V          // zero unless they go in formation
}

// Locator returns where a target is, unless it is gone.
type Locator func(madang.GameObject) (vmath.Vec3, bool)

// goal is a destination, with all who are going there and the field that leads them.
type goal struct {
	Destination
	index   uint32
	inUse   bool
	members []uint32
	area    float64      // the sum of their squared radii
	room    float32      // the radius within which they fit
	spill   atomic.Int32 // that radius in blocks, where walls have been found to leave them less ground

	point    vmath.Vec3 // of Destination, at present
	spot     ground.Spot
	ground   vmath.Vec3 // spot's point
	island   uint32
	onGround bool
	gone     bool // its target is
	version  int  // of the ground when spot was found; 0 if it must be found again

	field    route.Field
	planned  int // the step in which the field was made
	queued   bool
	lost     atomic.Bool // somebody needs a field, and this one does not help
	followed atomic.Bool // somebody has walked by it in this step

	formation
}

type goals struct {
	crowd    *Crowd
	locate   Locator
	all      []*goal // the first is none
	free     []*goal
	byPlace  map[Destination]*goal
	last     *goal // to be joined, as the next is likely to be too
	updating *parallel.Loop
}

const (
	// SnapRange is how far from the ground a goal or an agent may be, in heights of a walker.
	SnapRange = 8
	// roomFactor times the square of its radius is the area that a settled agent may take.
	roomFactor = 8.5
	// throng is the number of agents from which they plan round traffic.
	throng = 8
	// freshSteps is how long a throng's field lasts.
	freshSteps = 15
)

func (gs *goals) start(c *Crowd, locate Locator) {
	gs.crowd, gs.locate, gs.all, gs.byPlace = c, locate, []*goal{{}}, map[Destination]*goal{}
	gs.updating = parallel.NewLoop(32, gs.updateRange)
}

// Send gives an agent a destination. It has arrived within reach of that, or in its slot in a formation.
// One that is settled is taken to have arrived where it stands.
func (c *Crowd) Send(id uint32, to Destination, slot planar.V, reach float32, settled bool) {
	gs, a := &c.goals, &c.Agents[id]
	g := gs.last
	if g == nil || g.Destination != to {
		if g = gs.byPlace[to]; g == nil {
			g = gs.open(to)
		}
	}
	if gs.last = g; a.goal == g.index && a.slot == slot && a.reach == reach {
		return
	}
	gs.leave(id)
	a.goal, a.member, a.slot, a.reach, a.Status = g.index, uint32(len(g.members)), slot, reach, Planning
	g.members, g.mustered = append(g.members, id), false
	if g.area += a.area(); settled {
		a.Status, a.rest = Arrived, anywhere
	}
}

// Stop takes an agent's destination away.
func (c *Crowd) Stop(id uint32) { c.goals.leave(id) }

// SetRadius sets an agent's Radius, which its goal must know.
func (c *Crowd) SetRadius(id uint32, radius float32) {
	a := &c.Agents[id]
	before := a.area()
	a.Radius = radius
	c.goals.all[a.goal].area += a.area() - before
}

func (a *Agent) area() float64 { return float64(planar.Mul(a.Radius, a.Radius)) }

func (gs *goals) open(to Destination) (g *goal) {
	if last := len(gs.free) - 1; last >= 0 {
		g, gs.free = gs.free[last], gs.free[:last]
	} else {
		g = &goal{index: uint32(len(gs.all))}
		gs.all = append(gs.all, g)
	}
	g.Destination, g.point, g.area, g.gone, g.inUse, gs.byPlace[to] = to, to.Point, 0, false, true, g
	return g
}

func (gs *goals) leave(id uint32) {
	agents := gs.crowd.Agents
	a := &agents[id]
	if g := gs.all[a.goal]; a.goal != 0 {
		last := g.members[len(g.members)-1]
		g.members[a.member], agents[last].member = last, a.member
		g.members, g.area = g.members[:len(g.members)-1], g.area-a.area()
	}
	a.goal, a.Status, a.sees, a.calm, a.held = 0, Idle, false, false, 0
}

func (g *goal) forget() {
	g.field.Clear()
	g.spill.Store(0)
	g.version, g.onGround, g.mustered, g.spot = 0, false, false, ground.Spot{}
}

// update begins a step: goals follow their targets and the ground, and those that need a field queue for one.
func (gs *goals) update() {
	for _, g := range gs.all[1:] {
		switch {
		case len(g.members) > 0 && g.Target != (madang.GameObject{}):
			point, there := gs.locate(g.Target)
			if g.gone = !there; there && point != g.point {
				g.point, g.version = point, 0
				g.spill.Store(0)
			}
		case len(g.members) == 0 && !g.queued && g.inUse:
			delete(gs.byPlace, g.Destination)
			g.forget()
			g.inUse, gs.last, gs.free = false, nil, append(gs.free, g)
		}
	}
	gs.updating.Run(len(gs.all))
	c := gs.crowd
	for _, g := range gs.all[1:] {
		if !g.lost.Load() && !g.followed.Load() {
			continue
		}
		lost, age := g.lost.Swap(false), c.steps-g.planned
		if g.followed.Store(false); g.queued || !g.onGround {
			continue
		}
		if lost || g.field.Goal.Sub(g.spot.V).Len() > 2*c.Ground.BlockSize() {
			c.planner.queue(g, true)
		} else if g.field.Version != c.Ground.Version || len(g.members) >= throng && age >= freshSteps+int(g.index%6) {
			c.planner.queue(g, false)
		}
	}
}

func (gs *goals) updateRange(from, to int) {
	land := gs.crowd.Ground
	for _, g := range gs.all[from:to] {
		if len(g.members) == 0 {
			continue
		}
		if g.version != land.Version {
			if g.spot, g.onGround = land.Nearest(g.point, SnapRange*land.Height); g.onGround {
				g.ground, g.island = g.spot.Point(), land.Island(&g.spot)
			}
			g.version = land.Version
		}
		g.room = planar.Max(planar.Sqrt(float32(max(g.area, 0)*(roomFactor/math.Pi))), float32(g.spill.Load())*land.BlockSize())
		if g.inFormation() && g.onGround {
			gs.crowd.march(g)
		}
	}
}
