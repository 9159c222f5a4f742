package crowd

import (
	"slices"

	"github.com/madang-engine/madang/nav/internal/ground"
	"github.com/madang-engine/madang/nav/internal/route"
	"github.com/madang-engine/madang/vmath"
)

// planner makes the goals' fields. Its lanes work side by side, each for a counted number of nodes in a
// phase. Their number follows that of the agents and not of the cores, so a field is ready in the same
// phase on every machine. They work while agents are steered, and so hand their fields over afterwards.
type planner struct {
	crowd *Crowd
	lanes []*lane
	turn  int
	busy  []*lane
}

const (
	laneWork      = 3800 // nodes in a phase
	idleWork      = 780  // while nobody is waiting for a field
	snapshotWork  = 1600 // more in the first phase, which has no squad to steer
	leastLanes    = 4
	agentsPerLane = 24_000
)

type lane struct {
	urgent, later line
	goal          *goal // that search is for
	pressing      bool  // it was urgent
	gathered      int   // of its members
	made          []made
	search        route.Search
}

// made is a field that its goal does not have yet.
type made struct {
	goal  *goal
	field route.Field
}

// line is a queue of goals.
type line struct {
	goals []*goal
	head  int
}

func (l *line) take() *goal {
	if l.head == len(l.goals) {
		return nil
	}
	g := l.goals[l.head]
	if l.head++; 2*l.head >= len(l.goals) {
		l.goals, l.head = l.goals[:copy(l.goals, l.goals[l.head:])], 0
	}
	return g
}

func (p *planner) queue(g *goal, urgent bool) {
	for len(p.lanes) < leastLanes+p.crowd.count/agentsPerLane {
		p.lanes = append(p.lanes, new(lane))
	}
	p.turn = (p.turn + 1) % len(p.lanes)
	switch l := p.lanes[p.turn]; {
	case urgent:
		l.urgent.goals, g.queued = append(l.urgent.goals, g), true
	// A goal that is turned away asks again, whereas one in a long line could not become urgent.
	case len(l.later.goals)-l.later.head < 16:
		l.later.goals, g.queued = append(l.later.goals, g), true
	}
}

// drop empties the lanes.
func (p *planner) drop() {
	p.lanes = nil
	for _, g := range p.crowd.goals.all {
		g.queued = false
	}
}

// findBusy lists the lanes that have work, and counts them.
func (p *planner) findBusy() int {
	p.busy = p.busy[:0]
	for _, l := range p.lanes {
		if l.goal != nil || len(l.urgent.goals)+len(l.later.goals) > 0 {
			p.busy = append(p.busy, l)
		}
	}
	return len(p.busy)
}

// deliver swaps the new fields for the old, whose memory the lanes keep.
func (p *planner) deliver() {
	for _, l := range p.busy {
		for i := range l.made {
			g, field := l.made[i].goal, &l.made[i].field
			g.field, *field = *field, g.field
			g.queued, g.planned = false, p.crowd.steps
			g.lost.Store(false)
		}
		l.made = l.made[:0]
	}
}

func (p *planner) work(l *lane) {
	work := idleWork
	if l.pressing || len(l.urgent.goals) > 0 {
		work = laneWork
	}
	if p.crowd.coming == 0 {
		work += snapshotWork
	}
	for ; work > 0; work-- {
		if l.goal == nil && !p.begin(l) {
			return
		}
		if g := l.goal; g != nil && p.gather(l, &work) && l.search.Run(&work) {
			l.made = slices.Grow(l.made, 1)[:len(l.made)+1]
			last := &l.made[len(l.made)-1]
			l.search.Store(&last.field)
			last.goal, l.goal = g, nil
		}
	}
}

// begin takes the next goal, unless there is none. One that needs no field any more is dropped.
func (p *planner) begin(l *lane) bool {
	g := l.urgent.take()
	if l.pressing = g != nil; g == nil {
		g = l.later.take()
	}
	if g == nil {
		return false
	}
	if g.queued = len(g.members) > 0 && g.onGround; g.queued {
		l.goal, l.gathered = g, 0
		l.search.Begin(p.crowd.Ground, g.spot, true)
		if g.inFormation() {
			p.include(l, &g.anchor)
		}
	}
	return true
}

// gather tells the search where the members are, and reports whether it has been told of all.
func (p *planner) gather(l *lane, work *int) bool {
	for members := l.goal.members; l.gathered < len(members); l.gathered++ {
		if *work -= l.gathered & 1; *work <= 0 {
			return false
		}
		if id := members[l.gathered]; p.crowd.Agents[id].Present {
			p.include(l, &p.crowd.To[id].Position)
		}
	}
	l.gathered = allGathered
	return true
}

// allGathered keeps those who join later out of a search that has begun to spread.
const allGathered = 1 << 30

func (p *planner) include(l *lane, at *vmath.Vec3) {
	var spot ground.Spot
	if land := p.crowd.Ground; land.Locate(&spot, *at) && land.Island(&spot) == l.goal.island {
		l.search.From(&spot)
	}
}
