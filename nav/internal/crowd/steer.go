package crowd

import (
	"math"
	"runtime"

	"github.com/madang-engine/madang/nav/internal/ground"
	"github.com/madang-engine/madang/nav/internal/planar"
)

// footing is whether an agent is on the ground.
type footing uint8

const (
	onGround  footing = iota
	placed            // by the game, perhaps not on it
	offGround         // on a link, or on its way back from where the ground has gone
	stranded          // with none in reach
)

// walker is one agent while its next pose is worked out.
type walker struct {
	*Agent
	crowd    *Crowd
	goal     *goal
	id       uint32
	spot     ground.Spot
	velocity planar.V
	fence    planar.V // a direction in which it will not be pushed

	candidates candidates
	room       [mostNeighbors]neighbor
	count      int // of its neighbours in room
}

func (c *Crowd) steerRun(run int) {
	w, first := walker{crowd: c}, int(Member(c.coming-1, runOf(run)))
	end := min(first+runOf(run+1)-runOf(run), len(c.Agents))
	runtime.KeepAlive(c.fetch(c.To[first:end]))
	for id := first; id < end; id++ {
		w.Agent, w.id, c.next[id] = &c.Agents[id], uint32(id), c.To[id]
		if pose := &c.next[id]; w.Present && !w.Fixed && c.Ground != nil && !w.coast(pose) && w.findFooting(pose) {
			w.walk(pose)
		}
	}
}

// fetch brings the ground and the neighbours at some poses into the cache. Steering would wait for each piece
// of memory in turn, whereas this loop is short enough for the processor to ask for many at once.
func (c *Crowd) fetch(poses []Pose) (sum uint64) {
	for i := range poses {
		sum += c.Grid.touch(planar.Of(poses[i].Position))
	}
	for i := 0; i < len(poses) && c.Ground != nil; i += 2 {
		sum += c.Ground.Touch(planar.Of(poses[i].Position))
	}
	return sum
}

// turn counts the steps, from another start for each agent, so that what is done now and then is spread evenly.
func (w *walker) turn() int { return w.crowd.steps + int(w.id) }

// coast has an agent that is calm repeat its last step, every other time, and reports whether it did.
// In a column or a crowd at rest most are, and that nearly halves the work.
func (w *walker) coast(pose *Pose) bool {
	if !w.calm || w.turn()%2 == 0 || w.Shove != (planar.V{}) {
		return false
	}
	pose.Position, w.calm = w.ahead, false
	return true
}

// findFooting finds the spot under an agent. If there is none it moves the agent towards one, and reports false.
func (w *walker) findFooting(pose *Pose) bool {
	land := w.crowd.Ground
	if w.calm = false; w.footing != offGround {
		if land.Locate(&w.spot, pose.Position) {
			w.footing = onGround
			return true
		} else if w.footing == stranded && w.turn()%patience != 0 {
			return false
		}
		spot, found := land.Nearest(pose.Position, SnapRange*land.Height)
		switch {
		case !found:
			if w.footing = stranded; w.Agent.goal != 0 {
				w.Status = NoWay
			}
			return false
		case w.footing == placed:
			pose.Position, w.footing = spot.Point(), onGround
			return false
		}
		w.footing, w.ahead = offGround, spot.Point()
	}
	left, stride := planar.Distance(pose.Position, w.ahead), planar.Max(w.Speed, 1)*Step
	pose.face(planar.Of(w.ahead).Sub(planar.Of(pose.Position)).Unit(), 0.5)
	if pose.Position = planar.Between(pose.Position, w.ahead, stride/planar.Max(left, stride)); left <= stride {
		pose.Position, w.footing, w.sees = w.ahead, onGround, false
	}
	return false
}

func (w *walker) walk(pose *Pose) {
	c := w.crowd
	w.goal, w.fence = c.goals.all[w.Agent.goal], planar.V{}
	w.velocity = w.spot.Sub(planar.Of(c.From[w.id].Position)).Scale(1 / Step).Limit(w.Speed)
	if w.count = 0; w.listed {
		w.findNeighbors(pose.Position.Y)
	}
	var toward, want planar.V
	if w.confronts {
		toward, want = w.confront()
	} else {
		want = w.intend()
	}
	w.intent = planar.Pack(want.Scale(1 / planar.Max(w.Speed, 1e-3)))
	velocity := w.avoid(want)
	velocity = velocity.Sub(w.fence.Scale(planar.Positive(velocity.Dot(w.fence))))
	if w.Radius > c.Ground.Radius*1.1 {
		velocity = w.keepOffWalls(velocity)
	}
	if w.Shove != (planar.V{}) {
		velocity, w.Shove = velocity.Add(w.Shove), w.Shove.Scale(0.5)
		if w.Shove.Len() < 0.1 {
			w.Shove = planar.V{}
		}
		want = planar.V{} // nobody turns to face a shove
	}
	start := w.spot.V
	if velocity != (planar.V{}) && !c.Ground.Slide(&w.spot, velocity.Scale(Step)) && w.Status == Walking {
		w.sees = false
	}
	velocity, pose.Position = w.spot.Sub(start).Scale(1/Step), w.spot.Point()
	w.drift = w.drift.Add(velocity.Sub(w.drift).Scale(0.35))
	if w.drift.Dot(w.drift) < 1e-6 {
		w.drift = planar.V{}
	}
	if w.confronts {
		pose.face(toward, 0.6)
	} else if want != (planar.V{}) {
		pose.face(velocity.Add(want.Scale(0.4)).Unit(), 0.45)
	} else if w.Status == Arrived && w.goal.inFormation() {
		pose.face(w.goal.Facing, 0.3)
	}
	change, ahead := velocity.Sub(w.velocity), w.spot
	if w.calm = w.calm && w.turn()%2 == 0 && change.Dot(change) < 0.1*w.Speed*w.Speed && w.footing == onGround && w.Status != Planning &&
		(velocity == planar.V{} || w.spot.On().Open && (!w.sees || w.rest > w.reach+w.Speed)) && c.Ground.Walk(&ahead, ahead.Add(w.spot.Sub(start))); w.calm {
		w.ahead = ahead.Point()
	}
	w.reportTraffic(want, velocity)
}

// face turns a pose a share of the way to a direction, unless that is zero.
func (p *Pose) face(direction planar.V, share float32) {
	if direction.Dot(p.Facing) < 0 { // behind it, where a blend would pass through nothing
		right := p.Facing.Right()
		if direction = right.Scale(direction.Dot(right)).Unit(); direction == (planar.V{}) {
			direction = right
		}
	}
	if off := direction.Sub(p.Facing); direction != (planar.V{}) && off.Dot(off) > 1e-5 {
		p.Facing = p.Facing.Add(off.Scale(share)).Unit()
	}
}

// What an agent of the ground's own radius adds to the cost of a block.
const (
	presence = 0.05 // by being there, which keeps a column wide
	lateness = 0.13 // for each time that it takes longer than a stroll
	oncoming = 0.9  // for those who come the other way

	stroll   = 1.3  // times the time of a free walk
	standing = 2.5  // one who stands counts as being so many times late
	crawl    = 0.06 // the least share of its speed that one who walks is taken to make
)

// reportTraffic counts how long an agent has been held up, and now and then tells the ground.
func (w *walker) reportTraffic(want, velocity planar.V) {
	if square := want.Dot(want); velocity.Dot(want) < square/4 {
		w.held = uint8(min(int(w.held)+1, math.MaxUint8))
	} else if square > 0 {
		w.held -= min(w.held, 2)
	}
	if w.turn()%trafficSteps != 0 || w.Status == Planning {
		return
	}
	size := planar.Min(w.Radius/w.crowd.Ground.Radius, 3)
	// A walker adds the time that it loses itself, which in a queue is many times that of the walk.
	lost, forward := float32(standing), want.Unit()
	if want != (planar.V{}) {
		lost = planar.Positive(1/planar.Max(w.drift.Dot(forward)/want.Len(), crawl) - stroll)
		lost *= 1 + float32(min(w.held, 2*patience))/(0.6*patience) // a jam that lasts is worth a long way round
	}
	delay := planar.Mul(lost, size*size*lateness) + presence
	// Each claims the ground a little ahead and to its right, so that streams that meet both keep right.
	claim := w.spot
	if want != (planar.V{}) {
		w.crowd.Ground.Locate(&claim, claim.Add(planar.V{X: 3, Z: 3}.Turn(forward).Scale(w.Radius)).At(claim.Y()))
	}
	claim.Hinder(delay, forward.Scale(size*size*oncoming))
}

// compass is a quarter of sixteen directions.
var compass = [...]planar.V{{Z: 1}, {X: 0.383, Z: 0.924}, {X: 0.707, Z: 0.707}, {X: 0.924, Z: 0.383}}

// keepOffWalls steers an agent that is wider than the ground was baked for away from the walls that it
// would touch. Where they are on both sides it takes the middle, and if it is held up it squeezes through.
func (w *walker) keepOffWalls(velocity planar.V) planar.V {
	land := w.crowd.Ground
	extra := planar.Mul(w.Radius-land.Radius+planar.Mul(w.Speed, Step), planar.Clamp(1.5-float32(w.held)/patience, 0, 1))
	var away planar.V
	var deepest float32
	for _, direction := range compass {
		for range 4 {
			if probe := w.spot; !land.Walk(&probe, probe.Add(direction.Scale(extra))) {
				depth := planar.Positive(extra - probe.Sub(w.spot.V).Len())
				away, deepest = away.Sub(direction.Scale(depth)), planar.Max(deepest, depth)
			}
			direction = direction.Right()
		}
	}
	out := away.Unit()
	if short := planar.Min(away.Len(), deepest)/Step - w.Speed - velocity.Dot(out); short > 0 {
		velocity = velocity.Add(out.Scale(planar.Min(short, w.Speed))).Limit(w.Speed)
	}
	return velocity
}
