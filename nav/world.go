// Package nav takes agents to where they are sent, over ground that it bakes from a scene's colliders.
// They share the work of finding ways, and so a million may go at once.
//
//	world := nav.Of(s)
//	err := world.Bake(nav.Settings{})
//	world.Add(soldier, nav.Walker{}).GoTo(gate)
//
// The result is the same on any number of cores. docs/navigation.md is its manual.
package nav

import (
	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/internal/flat"
	"github.com/madang-engine/madang/nav/internal/crowd"
	"github.com/madang-engine/madang/vmath"
)

// World is the system that holds a scene's ground and agents.
type World struct {
	// Show says what to draw as gizmos, near the main camera.
	Show Gizmos

	scene   *madang.Scene
	steered *crowd.Crowd          // which only crowd may read
	ids     *madang.Table[uint32] // in the crowd and the following

	objects []madang.GameObject
	orders  []Order
	ordered flat.Set // orders that the crowd has not been given
	display display
	level   level

	unstepped float64 // seconds that no phase has covered yet
	line      []vmath.Vec3
	members   []member // of the last March
}

func init() {
	madang.DefineEverywhere(func(s *madang.Scene) {
		madang.DefineComponent(s, walkerKind())
		madang.DefineComponent(s, areaKind())
		madang.DefineComponent(s, linkKind())
		madang.DefineComponent(s, gaitKind())
	})
}

// Of returns a scene's World.
func Of(s *madang.Scene) *World { return madang.SystemOf[World](s) }

// Start is called by the scene.
func (w *World) Start(s *madang.Scene) {
	w.scene, w.steered, w.ids = s, crowd.New(w.locate), madang.NewTable(s, w.follow)
	w.ids.Lazy = true // the display finds those that the game has moved, at no cost for the rest
	w.display.start(w)
	w.level.start(w)
	madang.SystemOf[headStart](s).world = w
}

// crowd returns the crowd, once its head start is over.
func (w *World) crowd() *crowd.Crowd {
	w.steered.Settle()
	return w.steered
}

// Order has the scene run navigation before the components, which so see this frame's positions.
func (*World) Order() int { return -100 }

const phaseTime = crowd.Step / crowd.Phases

func isPhase(seconds float64) bool { return seconds > 0.999*phaseTime }

// FixedTick is called by the scene, and moves the crowd on.
func (w *World) FixedTick(s *madang.Scene) {
	for w.unstepped += float64(s.Time().Delta); isPhase(w.unstepped); w.unstepped -= phaseTime {
		w.crowd().Anticipate() // unless the last frame has, so that the frame rate makes no difference
		if w.level.rebake(); w.crowd().Phase == crowd.Phases-1 {
			w.level.update()
			w.giveOrders()
		}
		w.crowd().Advance()
		if w.display.lead -= phaseTime; w.crowd().Phase > 0 {
			w.display.due[w.crowd().Phase-1] = true
		}
	}
}

// Tick is called by the scene, and moves the agents' objects.
func (w *World) Tick(s *madang.Scene) {
	w.level.takeBackground(false)
	w.display.update(s.Time())
}

// FinalTick is called by the scene, and draws the gizmos.
func (w *World) FinalTick(s *madang.Scene) {
	if camera := s.Camera(); w.Show != 0 && camera != nil && w.crowd().Ground != nil {
		w.drawGizmos(camera)
	}
}

// OnDestroy is called by the scene.
func (w *World) OnDestroy(*madang.Scene) {
	w.steered.Settle()
	w.level.takeBackground(true)
}

func (w *World) follow(changes *madang.Changes[uint32]) {
	for _, row := range changes.Destroyed {
		w.free(row.Value)
	}
	for _, objects := range [...][]madang.GameObject{changes.Activated, changes.Altered} {
		for _, o := range objects {
			w.classify(*w.ids.Get(o))
		}
	}
}

// locate takes an agent's position from the crowd, where it does not depend on the frame rate.
func (w *World) locate(o madang.GameObject) (vmath.Vec3, bool) {
	if id := w.ids.Get(o); id != nil && w.crowd().Agents[*id].Present {
		return w.crowd().To[*id].Position, true
	} else if !o.Alive() {
		return vmath.Vec3{}, false
	}
	return o.WorldPosition(), true
}
