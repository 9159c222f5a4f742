// Package crowd walks agents over a ground, to goals that they share and around each other.
//
// It moves in steps, 7.5 to the second. While the agents are shown going from one pose to the next,
// the one after is worked out, for one squad of them in each phase of the step. Every agent decides from the same
// snapshot and writes only to itself, so the order and the number of cores make no difference.
package crowd

import (
	"github.com/madang-engine/madang/internal/flat"
	"github.com/madang-engine/madang/internal/parallel"
	"github.com/madang-engine/madang/nav/internal/ground"
	"github.com/madang-engine/madang/nav/internal/planar"
	"github.com/madang-engine/madang/vmath"
)

const (
	// Step is the time between poses, in seconds.
	Step = Phases / 60.0
	// Phases is the number of calls of Advance in a step.
	Phases = 8
	// Squads is the number of shares in which the agents are steered. The first phase takes the snapshot.
	Squads = Phases - 1

	// Agents are dealt to the squads in runs. The first are short, to share a small crowd evenly, and the
	// rest long, so that those who were made together fetch their ground and neighbours from memory once.
	shortRun, longRun = 128, 1024
	inShortRuns       = 32 * shortRun // of a squad
)

// SquadOf returns an agent's squad and its index there.
func SquadOf(id uint32) (squad, index int) {
	n, size, first := int(id), shortRun, 0
	if n >= Squads*inShortRuns {
		n, size, first = n-Squads*inShortRuns, longRun, inShortRuns
	}
	return n / size % Squads, first + n/size/Squads*size + n%size
}

// Member undoes SquadOf.
func Member(squad, index int) uint32 {
	within := index & (shortRun - 1)
	id := (index-within)*Squads + squad*shortRun
	if index >= inShortRuns {
		within = index & (longRun - 1)
		id = (index-within)*Squads + squad*longRun
	}
	return uint32(id + within)
}

// runOf returns the index at which a squad's n-th run starts.
func runOf(n int) int {
	short := min(n, inShortRuns/shortRun)
	return short*shortRun + (n-short)*longRun
}

// Status is how an agent's order stands.
type Status uint8

// The statuses.
const (
	Idle Status = iota
	Planning
	Walking
	Arrived
	NoWay
)

// Agent is one walker. Its exported fields may be set between calls of Advance.
type Agent struct {
	Radius, Speed float32
	Shove         planar.V // a velocity from outside, which dies away
	Priority      int8
	Layer         uint8
	Fixed         bool // only Place moves it
	Present       bool // it takes part
	Status        Status

	confronts bool          // its goal is set aside
	listed    bool          // a snapshot has had it. The one before may still hold whom it has replaced
	calm      bool          // nothing is about to change, so it may go on as it is for a step
	sees      bool          // a straight walk leads to its target
	held      uint8         // steps for which it has been held up
	footing   footing       // on the ground or off it
	intent    planar.Packed // where it would go if it were alone, as a share of its speed
	drift     planar.V      // its velocity over the last few steps
	goal      uint32
	member    uint32     // its index in the goal's members
	slot      planar.V   // from the middle of its formation
	reach     float32    // from the goal, at which it has arrived
	rest      float32    // from its target, at which it has settled
	ahead     vmath.Vec3 // where it will be on the ground again or, if it is calm, after that step
}

// Pose is where an agent is and how it is turned.
type Pose struct {
	Position vmath.Vec3
	Facing   planar.V // of length 1
}

// Crowd is all the agents of a scene, by number.
type Crowd struct {
	Ground   *ground.Ground // nothing moves while it is nil
	Roads    bool           // some of it costs less than 1, so a straight way may not be the best
	Agents   []Agent
	From, To []Pose
	Phase    int // of this step, that Advance has done
	Grid     *Grid

	confrontations []confrontation

	next      []Pose
	nextGrid  *Grid
	byRow     []body // in which either grid is sorted
	free      flat.Set
	firstFree int // no word of free before this one has any
	steps     int
	count     int // of the agents, when the step began
	goals     goals
	planner   planner

	aging *parallel.Loop
	phases
}

// New returns an empty crowd.
func New(locate Locator) *Crowd {
	c := &Crowd{Phase: Phases - 1}
	c.working, c.aging = parallel.NewLoop(1, c.work), parallel.NewLoop(512, c.ageRange)
	c.Grid, c.nextGrid = newGrid(c), newGrid(c)
	c.goals.start(c, locate)
	c.planner.crowd = c
	return c
}

// Add returns the number of a new agent, which is not yet present. It is the lowest that is free, so agents that
// are made together lie together.
func (c *Crowd) Add() uint32 {
	if c.snapshots {
		c.anticipated = false // the next one must have it
	}
	for ; c.firstFree < len(c.free); c.firstFree++ {
		if word := c.free[c.firstFree]; word != 0 {
			c.free[c.firstFree] &= word - 1
			return flat.Lowest(c.firstFree, word)
		}
	}
	count := len(c.Agents) + 1
	c.free.Grow(count)
	c.Agents, c.From, c.To, c.next = flat.Grow(c.Agents, count), flat.Grow(c.From, count), flat.Grow(c.To, count), flat.Grow(c.next, count)
	c.confrontations = flat.Grow(c.confrontations, count)
	return uint32(count - 1)
}

// Remove takes an agent out. Its number is used again.
func (c *Crowd) Remove(id uint32) {
	c.goals.leave(id)
	c.Agents[id], c.firstFree = Agent{}, min(c.firstFree, int(id/64))
	c.free.Add(id)
}

// Place puts an agent somewhere at once. Goroutines may place different agents together.
func (c *Crowd) Place(id uint32, p Pose) {
	c.From[id], c.To[id], c.next[id] = p, p, p
	a := &c.Agents[id]
	a.footing, a.sees, a.calm = placed, false, false
}

// Turn is Place for the facing alone.
func (c *Crowd) Turn(id uint32, facing planar.V) {
	c.From[id].Facing, c.To[id].Facing, c.next[id].Facing = facing, facing, facing
}

// At returns an agent's pose so many steps after the start of this one. Past 1 its squad must have been steered.
func (c *Crowd) At(id uint32, steps float32) Pose {
	from, to := &c.From[id], &c.To[id]
	if steps > 1 {
		from, to, steps = to, &c.next[id], steps-1
	}
	return Pose{planar.Between(from.Position, to.Position, steps), from.Facing.Add(to.Facing.Sub(from.Facing).Scale(steps))}
}

// Swerves reports whether an agent's next step differs from this one by clearly more than its radius.
func (c *Crowd) Swerves(id uint32) bool {
	to, radius := planar.Of(c.To[id].Position), c.Agents[id].Radius
	change := planar.Of(c.next[id].Position).Sub(to).Sub(to.Sub(planar.Of(c.From[id].Position)))
	return change.Dot(change) > 2*radius*radius
}

// Velocity returns an agent's in this step.
func (c *Crowd) Velocity(id uint32) vmath.Vec3 {
	return c.To[id].Position.Sub(c.From[id].Position).Scale(1 / Step)
}

// SetGround puts the crowd on another ground.
func (c *Crowd) SetGround(g *ground.Ground) {
	c.Ground = g
	c.planner.drop()
	for _, goal := range c.goals.all {
		goal.forget()
	}
}
