package nav

import (
	"errors"
	"fmt"
	"math"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/vmath"
)

// Gait is the stored component that keeps a parameter of its object's ModelAnimator at the speed of its
// [Agent], in metres a second, so that a blend walks and runs as the agent does:
//
//	o.Add(nav.Gait{Parameter: "speed"})
//
// It does nothing while the object lacks either, or is a Fixed agent, whose speed only the game knows.
// If the model has no such parameter, the game ends with an error.
type Gait struct {
	Parameter string `json:"parameter"`
}

const (
	// gaitsInAFrame is how many are looked at in each frame before they take turns, and mostTurns the frames that a round may take.
	gaitsInAFrame, mostTurns = 20_000, 12
	// gaitEase is the seconds over which a gait follows a change, which hides the steps of the steering.
	gaitEase = 0.1
	// gaitSlack is the metres a second by which it may be out, so that one who walks on steadily is left alone.
	gaitSlack = 0.02
)

// gaits is the system that runs them.
type gaits struct {
	world   *World
	table   *madang.Table[Gait]
	objects []madang.GameObject // in the order of the table
	stale   bool
	first   int     // of this frame's share
	ease    float32 // the part of a change that a turn follows
	update  func(int, *vmath.Transform)
}

func gaitKind() madang.ComponentKind[Gait] {
	of := func(o madang.GameObject) *gaits { return madang.SystemOf[gaits](o.Scene()) }
	return madang.ComponentKind[Gait]{
		Name: "nav.Gait",
		Validate: func(c *Gait, _ []madang.Component) error {
			if c.Parameter == "" {
				return errors.New("a gait needs the name of a Parameter")
			}
			return nil
		},
		Attach: func(c *Gait, o madang.GameObject) { of(o).table.Set(o, *c); of(o).stale = true },
		Detach: func(_ *Gait, o madang.GameObject) { of(o).table.Remove(o); of(o).stale = true },
		Store: &madang.Store[Gait]{Read: func(o madang.GameObject) (Gait, bool) {
			if g, found := madang.FindSystem[gaits](o.Scene()); found && g.table.Get(o) != nil {
				return *g.table.Get(o), true
			}
			return Gait{}, false
		}},
	}
}

func (g *gaits) Start(s *madang.Scene) {
	g.table, g.update = madang.NewTable[Gait](s, nil), g.follow
}

func (g *gaits) Tick(s *madang.Scene) {
	if g.stale || len(g.objects) != g.table.Len() {
		g.objects, g.stale = g.table.Objects(g.objects[:0]), false
	}
	count := len(g.objects)
	if count == 0 {
		return
	}
	turns := min((count+gaitsInAFrame-1)/gaitsInAFrame, mostTurns)
	turn := s.Time().Frame % turns
	g.world, g.first = Of(s), count*turn/turns
	g.ease = 1 - float32(math.Exp(-float64(turns)*float64(s.Time().Delta)/gaitEase))
	s.Parallel(g.objects[g.first:count*(turn+1)/turns], g.update)
}

func (g *gaits) follow(i int, _ *vmath.Transform) {
	o, name := g.objects[g.first+i], g.table.Values()[g.first+i].Parameter
	animator, animated := madang.Get[madang.ModelAnimator](o)
	if id := g.world.ids.Get(o); !animated || id == nil || g.world.crowd.Agents[*id].Fixed || animator.Model() == nil {
		return
	}
	if !animator.Model().HasParameter(name) {
		o.Scene().Fail(fmt.Errorf("the gait of %q sets the parameter %q, which its model's graph lacks", o.Name(), name))
		return
	}
	speed, shown := Agent{g.world, o}.Velocity().Len(), animator.Parameter(name)
	if vmath.Abs(speed-shown) > gaitSlack {
		animator.Set(name, vmath.Lerp(shown, speed, g.ease))
	} else if speed == 0 {
		animator.Set(name, 0)
	}
}
