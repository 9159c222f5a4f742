package physics

import "github.com/madang-engine/madang/vmath"

const maxSubsteps = 64

// solver moves the awake bodies through a step, in substeps. In each it has the constraints push, as
// stiff and heavily damped springs, moves the bodies, and then has the constraints relax: they take
// back the speed that only served to mend an error.
type solver struct {
	world *World

	groups   []group
	motions  []motion
	movers   []*body // of the motions
	contacts []contact
	sources  []source // of the contacts
	pushed   []bool   // likewise
	joints   []*link
	slots    []int32 // the motion of each awake body

	contactShelves, jointShelves shelves

	// The stage of group 0 that the crew is on.
	stage              stage
	first              int
	stageJob, groupJob func(worker, from, to int)
}

// group is islands that are solved together.
type group struct {
	*solver
	substeps              int
	from, to              int32 // its motions
	firstShelf, lastShelf int

	h                     float32 // the length of a substep
	rigid, contact, joint softness
	static                softness // of a contact with what does not give
}

// stage is some work on a range of a group's motions, contacts or joints.
type stage func(g *group, from, to int)

// softness makes a constraint a damped spring, whatever its mass.
type softness struct {
	perSecond float32 // the speed that closes a gap of 1 in a substep
	rate      float32 // the speed at which it mends an error of 1
	leastBias float32 // minus the fastest that it pushes out of an overlap
	share     float32 // of the rigid answer that it takes
	leak      float32 // the part of its impulse that it lets go
}

// soft takes the radians that the spring would swing through in a substep, and its damping ratio.
func soft(h, swing, damping float32) softness {
	stiff := swing * (2*damping + swing)
	share := stiff / (1 + stiff)
	return softness{perSecond: 1 / h, rate: share * swing / (2*damping + swing) / h, leastBias: -3, share: share, leak: 1 - share}
}

func (s *solver) start(w *World) {
	s.world = w
	s.stageJob = func(_, from, to int) { s.stage(&s.groups[0], s.first+from, s.first+to) }
	s.groupJob = func(_, from, _ int) { s.groups[1+from].solve() }
}

func (s *solver) solve() {
	s.plan()
	s.motions[0].rotation = vmath.NoRotation
	if g := &s.groups[0]; g.from < g.to {
		g.solve()
	}
	s.world.crew.Run(len(s.groups)-1, 1, s.groupJob)
}

func (g *group) solve() {
	g.h = g.world.dt / float32(g.substeps)
	g.rigid = softness{perSecond: 1 / g.h, share: 1}
	g.contact, g.static, g.joint = soft(g.h, 1, 8), soft(g.h, 1.5, 8), soft(g.h, 1.3, 3)

	g.eachMotion((*group).load)
	g.eachConstraint((*group).prepareJoints, (*group).prepareContacts)
	for substep := range g.substeps {
		if substep > 0 {
			g.eachMotion((*group).accelerate)
		}
		g.eachConstraint((*group).pushJoints, (*group).pushContacts)
		g.eachMotion((*group).move)
		g.eachConstraint((*group).relaxJoints, (*group).relaxContacts)
	}
	g.eachConstraint((*group).finishJoints, (*group).finishContacts)
	g.eachMotion((*group).unload)
}

func (g *group) eachMotion(work stage) { g.run(work, g.from, g.to, 128, g.firstShelf == 0) }

func (g *group) eachConstraint(ofJoints, ofContacts stage) {
	g.eachShelf(ofJoints, g.jointShelves.starts, 16)
	g.eachShelf(ofContacts, g.contactShelves.starts, 32)
}

func (g *group) eachShelf(work stage, starts []int32, grain int) {
	for shelf := g.firstShelf; shelf <= g.lastShelf && starts[shelf] < starts[g.lastShelf+1]; shelf++ {
		g.run(work, starts[shelf], starts[shelf+1], grain, shelf < colors)
	}
}

func (g *group) run(work stage, from, to int32, grain int, shared bool) {
	if count := int(to - from); shared && count > 2*grain {
		g.stage, g.first = work, int(from)
		g.world.crew.Run(count, grain, g.stageJob)
	} else {
		work(g, int(from), int(to))
	}
}
