package nav

import (
	"cmp"
	"fmt"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/internal/flat"
	"github.com/madang-engine/madang/nav/internal/crowd"
	"github.com/madang-engine/madang/nav/internal/planar"
	"github.com/madang-engine/madang/vmath"
)

// Walker is the stored component that makes its object an [Agent]. The zero value is a person.
type Walker struct {
	Radius   float32 `json:"radius,omitzero"`   // 0.3 by default
	Speed    float32 `json:"speed,omitzero"`    // in metres a second; 1.4 by default
	Priority int8    `json:"priority,omitzero"` // agents give way to those with a higher one
	// Fixed leaves all moving to the game, as for the player's character. Others still go round it.
	Fixed    bool  `json:"fixed,omitzero"`
	Disabled bool  `json:"disabled,omitzero"` // it is neither moved nor minded
	Order    Order `json:"order,omitzero"`
}

const (
	personRadius = 0.3
	personSpeed  = 1.4
	mostMeasure  = 1000 // of a radius, a height or a speed
)

func (c *Walker) validate() error {
	if !(c.Radius >= 0 && c.Radius <= mostMeasure && c.Speed >= 0 && c.Speed <= mostMeasure) {
		return fmt.Errorf("a walker's Radius and Speed must be from 0 to %d, not %v and %v", mostMeasure, c.Radius, c.Speed)
	}
	return c.Order.validate()
}

func must(err error) {
	if err != nil {
		panic("nav: " + err.Error())
	}
}

func walkerKind() madang.ComponentKind[Walker] {
	agentOn := func(o madang.GameObject) (Agent, bool) {
		w, found := madang.FindSystem[World](o.Scene())
		return Agent{w, o}, found && w.ids.Get(o) != nil
	}
	return madang.ComponentKind[Walker]{
		Name:     "nav.Walker",
		Validate: func(c *Walker, _ []madang.Component) error { return c.validate() },
		Attach:   func(c *Walker, o madang.GameObject) { Of(o.Scene()).Add(o, *c) },
		Detach:   func(_ *Walker, o madang.GameObject) { Of(o.Scene()).Remove(o) },
		Store: &madang.Store[Walker]{
			Read: func(o madang.GameObject) (Walker, bool) {
				if a, found := agentOn(o); found {
					return a.Walker(), true
				}
				return Walker{}, false
			},
			Enabled:    func(o madang.GameObject) bool { return !Agent{Of(o.Scene()), o}.Walker().Disabled },
			SetEnabled: func(o madang.GameObject, enabled bool) { Agent{Of(o.Scene()), o}.SetEnabled(enabled) },
			Handles:    []madang.Handle{madang.HandleOf(agentOn)},
		},
	}
}

// Add makes an object an agent, or describes one afresh. Its position is that of its feet, and it
// faces along +Z. Add panics if a measure is negative or not finite.
func (w *World) Add(o madang.GameObject, c Walker) Agent {
	must(c.validate())
	var id uint32
	if known := w.ids.Get(o); known != nil {
		id = *known
	} else {
		w.ids.Set(o, 0) // first, as it may panic
		id = w.crowd().Add()
		*w.ids.Get(o) = id
		count := len(w.crowd().Agents)
		w.objects, w.orders = flat.Grow(w.objects, count), flat.Grow(w.orders, count)
		w.display.set(id, o)
		w.ordered.Grow(count)
		w.objects[id] = o
		w.level.exclude(o)
	}
	a := &w.crowd().Agents[id]
	w.crowd().SetRadius(id, cmp.Or(c.Radius, personRadius))
	a.Speed, a.Priority, a.Fixed, w.display.shown[id].disabled = cmp.Or(c.Speed, personSpeed), c.Priority, c.Fixed, c.Disabled
	if w.classify(id); a.Fixed || w.display.shown[id].strays(o.Position(), w.scene.Time().Total) {
		w.display.adopt(id)
	}
	w.setOrder(id, c.Order)
	return Agent{w, o}
}

// Remove takes an object's Walker off, if it has one. Unlike the object's own Remove it allocates nothing, which suits the fallen of a battle.
func (w *World) Remove(o madang.GameObject) {
	if id := w.ids.Get(o); id != nil {
		freed := *id
		w.ids.Remove(o)
		o.Glide(vmath.Vec3{}, 0, 0)
		w.free(freed)
	}
}

func (w *World) free(id uint32) {
	w.crowd().Remove(id)
	w.ordered.Put(id, false)
	w.display.set(id, madang.GameObject{})
	w.objects[id], w.orders[id] = madang.GameObject{}, Order{}
}

// classify has an agent follow its object's activity, layer and parent.
func (w *World) classify(id uint32) {
	a, o := &w.crowd().Agents[id], w.objects[id]
	present := o.Active() && !w.display.shown[id].disabled
	if present != a.Present || w.display.shown[id].nested != o.Parent().Alive() {
		w.display.adopt(id)
	}
	a.Present, a.Layer = present, uint8(o.Layer())
}

// Agent is a handle to an object that has a [Walker]; madang.Get finds it too. Its methods panic once the
// object is destroyed or the component removed. Inside Parallel, all but SetEnabled may be called on the function's own agent.
type Agent struct {
	world  *World
	object madang.GameObject
}

// Object returns the agent's object.
func (a Agent) Object() madang.GameObject { return a.object }

func (a Agent) id() uint32 {
	if a.world != nil {
		if id := a.world.ids.Get(a.object); id != nil {
			return *id
		}
	}
	panic("nav: the agent's object has been destroyed, or has no Walker")
}

func (a Agent) state() *crowd.Agent {
	id := a.id()
	return &a.world.crowd().Agents[id]
}

// Walker returns the agent's description with its present order, which [World.Add] takes back.
func (a Agent) Walker() Walker {
	id, s := a.id(), a.state()
	order := a.world.orders[id]
	if order.Kind == FollowOrder && !order.Target.Alive() {
		order = Order{}
	}
	order.Done = order.Kind != NoOrder && a.Status() == Arrived
	return Walker{s.Radius, s.Speed, s.Priority, s.Fixed, a.world.display.shown[id].disabled, order}
}

// SetSpeed sets how fast the agent walks. It panics unless that is above 0.
func (a Agent) SetSpeed(speed float32) {
	if !(speed > 0 && speed <= mostMeasure) {
		panic(fmt.Sprintf("nav: a speed must be above 0 and at most %d, not %v; to stand, call Stop", mostMeasure, speed))
	}
	a.state().Speed = speed
}

// SetEnabled takes the agent out of the crowd, or puts it back where its object then is. It keeps its order.
func (a Agent) SetEnabled(enabled bool) {
	id := a.id()
	a.world.ids.Set(a.object, id) // which refuses a call from inside Parallel
	a.world.display.shown[id].disabled = !enabled
	a.world.classify(id)
}

// Velocity returns how the agent is moving, in metres a second.
func (a Agent) Velocity() vmath.Vec3 {
	id := a.id()
	return a.world.crowd().Velocity(id)
}

// Position returns where the agent is as of the last fixed step. Unlike its object's position, which
// is blended for each frame, that does not depend on the frame rate.
func (a Agent) Position() vmath.Vec3 {
	id, c := a.id(), a.world.crowd()
	if !c.Agents[id].Present {
		return a.object.WorldPosition()
	}
	return c.At(id, float32(c.Phase)/crowd.Phases).Position
}

// Push throws the agent with a velocity that dies away within half a second. Walls and ledges stop it.
func (a Agent) Push(velocity vmath.Vec3) {
	mustBeFinite(velocity)
	s := a.state()
	s.Shove = s.Shove.Add(planar.Of(velocity)).Limit(mostMeasure)
}
