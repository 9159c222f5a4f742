package crowd

import (
	"sync"
	"sync/atomic"

	"github.com/madang-engine/madang/internal/parallel"
)

// phases is the work on the phase that comes next. Apart from the agents' statuses, none of it shows before Advance.
type phases struct {
	working     *parallel.Loop
	coming      int // the phase
	runs        int // of its squad
	snapshots   bool
	anticipated bool

	underWay atomic.Bool
	awaited  atomic.Bool // by Settle
	settling sync.Mutex
}

// Anticipate has other cores start on the next phase, unless it has been called since the last. Settle must come
// before any other use of the crowd.
func (c *Crowd) Anticipate() {
	if c.anticipated {
		return
	}
	c.anticipated, c.coming, c.runs = true, (c.Phase+1)%Phases, 0
	c.underWay.Store(true)
	c.awaited.Store(false)
	if c.snapshots = c.coming == 0; c.snapshots {
		c.working.Start(1)
		return
	}
	for int(Member(c.coming-1, runOf(c.runs))) < len(c.Agents) {
		c.runs++
	}
	c.working.Start(c.planner.findBusy() + c.runs)
}

// Settle finishes what Anticipate has started. Any goroutines may call it together.
func (c *Crowd) Settle() {
	if c.underWay.Load() {
		c.settle()
	}
}

func (c *Crowd) settle() {
	c.settling.Lock()
	defer c.settling.Unlock()
	if c.underWay.Load() {
		defer c.underWay.Store(false)
		c.awaited.Store(true)
		c.working.Finish()
		c.planner.deliver()
	}
}

// runWithin runs a loop inside the anticipated work.
func (c *Crowd) runWithin(l *parallel.Loop, count int) {
	if c.awaited.Load() {
		l.Run(count)
	} else {
		l.RunAside(count)
	}
}

// Advance completes a phase that has been anticipated. Orders and changes to the ground belong before the first, when Phase is the last.
func (c *Crowd) Advance() {
	if c.Phase, c.anticipated, c.snapshots = c.coming, false, false; c.Phase != 0 {
		return
	}
	c.From, c.To, c.next, c.Grid, c.nextGrid = c.To, c.next, c.From, c.nextGrid, c.Grid
	c.steps, c.count = c.steps+1, len(c.Agents)
	if c.Ground != nil {
		c.aging.Run(len(c.Ground.Tiles))
		c.goals.update()
	}
	// With this a small crowd follows its orders in the same step. A large one would keep the game waiting.
	if len(c.planner.lanes) == leastLanes {
		c.working.Run(c.planner.findBusy())
		c.planner.deliver()
	}
}

// work does one of a phase's tasks. The short ones come last, so that the cores finish together.
func (c *Crowd) work(task, _ int) {
	switch lanes := c.planner.busy; {
	case c.snapshots:
		c.nextGrid.build()
	case task < len(lanes):
		c.planner.work(lanes[task])
	default:
		c.steerRun(c.runs - 1 - (task - len(lanes)))
	}
}

// trafficSteps is the time between two reports of an agent to the ground, and two agings of a tile.
const trafficSteps = 4

func (c *Crowd) ageRange(from, to int) {
	for i := from + c.steps%trafficSteps; i < to; i += trafficSteps {
		if t := c.Ground.Tiles[i]; t != nil {
			t.Age()
		}
	}
}
