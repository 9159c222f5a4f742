// Package physics gives objects weight: rigid bodies that fall, stack, bounce and hang from joints.
//
//	physics.Add(crate, physics.Body{})
//
// Bodies collide with each other and with every Collider in the scene. They move in the fixed step
// and are drawn between steps, and the result is the same on any number of cores.
package physics

import (
	"fmt"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/collide"
	"github.com/madang-engine/madang/internal/parallel"
	"github.com/madang-engine/madang/vmath"
)

// Order is the World's place among systems. In each fixed step it runs after the components.
const Order = 100

// World is the system that holds a scene's bodies and joints. Its settings are not saved.
type World struct {
	// Gravity is 9.81 downwards at first. A change wakes every body.
	Gravity vmath.Vec3
	// Substeps is the least number of parts that a step is solved in, from 1 to 64, and 4 at first. More
	// make stacks and joints stiffer, and cost in proportion. Small groups that need more take them.
	Substeps int
	// A character that walks by Move pushes with up to PushForce, 1,000 newtons at first, and stands
	// on bodies with the weight of WalkerMass, 70 kilograms at first.
	PushForce, WalkerMass float32
	// Gizmos draws the bodies' shapes, their contacts and the joints in every frame.
	Gizmos bool

	scene     *madang.Scene
	colliders madang.Colliders
	nodes     *madang.Table[*node]
	crew      parallel.Crew
	watching  bool // the colliders
	ground    body // stands for all that has no body

	steps   uint64
	clock   float64 // at the end of the last step
	dt      float32
	gravity vec // in the last step

	awake    []*body
	stale    []*body
	faulty   []*body  // whose errors have not been logged
	unlinked []*Joint // to be linked in the next step
	joints   []*link  // those that act in this step
	walk     []madang.GameObject
	edits    []edit
	hulls    hulls

	index    collide.Index // of the fixtures' fat boxes
	fixtures []*fixture    // by id
	freeIDs  []uint32
	unpaired []*fixture // whose fat boxes are new

	broadPhase
	narrowPhase
	islands islands
	solver  solver
	display
	beats
	events
}

func init() {
	madang.DefineEverywhere(func(s *madang.Scene) {
		madang.DefineComponent(s, bodyKind())
		madang.DefineComponent(s, jointKind())
	})
}

// In returns a scene's World, and makes it if there is none.
func In(s *madang.Scene) *World { return madang.SystemOf[World](s) }

// Start is the scene's to call.
func (w *World) Start(s *madang.Scene) {
	w.Gravity, w.Substeps, w.PushForce, w.WalkerMass = vmath.V3(0, -9.81, 0), 4, 1000, 70
	w.scene, w.colliders, w.gravity, w.fixtures = s, s.Colliders(), w.Gravity, make([]*fixture, 1)
	w.nodes, w.beat, w.hulls = madang.NewTable(s, w.mirror), &w.frameBeat, hulls{}
	w.ground.setPose(poseOf(vmath.NoTransform))
	w.ground.steady = true // a static collider that changes disturbs its pairs
	w.aimJob, w.searchJob, w.collideJob, w.showJob = w.aimRange, w.searchRange, w.collideRange, w.showOne
	w.solver.start(w)
	madang.SystemOf[usher](s).world = w
}

// watchColliders waits for the first body, so that a scene without any pays nothing for its colliders.
func (w *World) watchColliders() {
	if w.watching {
		return
	}
	w.watching = true
	w.colliders.WatchForms(w.alter)
	w.colliders.Watch(w.noteEdit)
	for _, o := range w.colliders.All() {
		w.alter(o)
	}
}

// Order is the scene's to call.
func (*World) Order() int { return Order }

// FixedTick is the scene's to call. It takes one step.
func (w *World) FixedTick(s *madang.Scene) {
	w.dt = s.Time().Delta
	w.takeSettings()
	w.logFaults()
	w.linkJoints()
	w.takeEdits()
	w.takePushes()
	w.leadKinematics()
	w.findContacts()
	w.islands.find(w)
	w.solver.solve()
	w.moveKinematics()
	w.noteTouches()
	w.noteBreaks()
	w.putToSleep()
	w.steps, w.clock, w.shownAt = w.steps+1, w.clock+float64(w.dt), notShown
	w.showStrays(1)
	w.announce()
}

// FinalTick is the scene's to call.
func (w *World) FinalTick(*madang.Scene) {
	if w.Gizmos {
		w.drawGizmos()
	}
}

// Awake returns the number of bodies that the next step will move.
func (w *World) Awake() (count int) {
	w.nodes.Sync()
	for _, b := range w.awake {
		if b.awake {
			count++
		}
	}
	return count
}

func (w *World) takeSettings() {
	if !soundVec(w.Gravity) || w.Substeps < 1 || w.Substeps > maxSubsteps || !sound(w.PushForce) || !sound(w.WalkerMass) {
		panic(fmt.Sprintf("physics: a World needs a finite Gravity, PushForce and WalkerMass, and from 1 to %d Substeps", maxSubsteps))
	}
	if w.Gravity != w.gravity {
		w.gravity = w.Gravity
		for _, n := range w.nodes.Values() {
			if n.body != nil && w.steps > 0 {
				w.wake(n.body)
			}
		}
	}
	for size := w.crew.Muster(); len(w.colliding) < size; {
		w.colliding = append(w.colliding, new(collider))
	}
}

// findContacts goes on for as long as what is awake wakes more.
func (w *World) findContacts() {
	w.joints, w.edges = emptied(w.joints), w.edges[:0]
	w.forgetRemoved()
	for aimed := 0; aimed < len(w.awake) || len(w.unpaired) > 0 || len(w.edges) < len(w.pairs); {
		first := aimed
		aimed = len(w.awake)
		w.aim(first)
		for _, b := range w.awake[first:aimed] {
			w.gatherJoints(b)
		}
		w.findPairs()
		w.collide()
	}
}

// report logs that a body was given something that it could not take, unless it has before.
func (w *World) report(b *body, err error) {
	if b.logged == nil {
		w.warn(b.node.object, err)
	}
	b.logged = err
}

// logFaults waits for the step, as a body that is being put together has passing faults.
func (w *World) logFaults() {
	for _, b := range w.faulty {
		if b.err != nil && b.node.body == b {
			w.warn(b.node.object, b.err)
		}
	}
	w.faulty = emptied(w.faulty)
}

func (w *World) warn(o madang.GameObject, err error) {
	w.scene.Logger().Warn(fmt.Sprintf("physics: %q: %v", o.Name(), err))
}
