package nav

import (
	"errors"
	"fmt"
	"math"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/internal/flat"
	"github.com/madang-engine/madang/internal/parallel"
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
	// It grows to crowdSlack with the turns.
	gaitSlack, crowdSlack = 0.02, 0.1
	// It grows to farSlack for one whose height is under farShare of every camera's view.
	farSlack, farShare = 0.5, 1.0 / 70
)

// gait is a Gait, and what its parameter was when the animator was last looked at.
type gait struct {
	Gait
	shown float32
}

// gaits is the system that runs them.
type gaits struct {
	world   *World
	table   *madang.Table[gait]
	objects []madang.GameObject // in the order of the table
	stale   bool

	// Of this frame's share.
	first        int
	due          []madang.GameObject // the zero object for each that can be left alone
	ease         float32             // the part of a change that a turn follows
	crowding     float32             // from 0 without turns to 1
	eyes         []eye
	round, turns int

	sifting *parallel.Loop
	update  func(int, *vmath.Transform)
}

// eye is a camera, and the distance from it at which people are far.
type eye struct {
	position vmath.Vec3
	reach    float32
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
		Attach: func(c *Gait, o madang.GameObject) { of(o).table.Set(o, gait{*c, -1}); of(o).stale = true },
		Detach: func(_ *Gait, o madang.GameObject) { of(o).table.Remove(o); of(o).stale = true },
		Store: &madang.Store[Gait]{Read: func(o madang.GameObject) (Gait, bool) {
			if g, found := madang.FindSystem[gaits](o.Scene()); found && g.table.Get(o) != nil {
				return g.table.Get(o).Gait, true
			}
			return Gait{}, false
		}},
	}
}

func (g *gaits) Start(s *madang.Scene) {
	g.table, g.sifting, g.update = madang.NewTable[gait](s, nil), parallel.NewLoop(2048, g.sift), g.follow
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
	g.round, g.turns, g.crowding = s.Time().Frame/turns, turns, float32(turns-1)/(mostTurns-1)
	g.findEyes(s)
	share := count*(turn+1)/turns - g.first
	g.due = flat.Grow(g.due, share)[:share]
	g.sifting.Run(share)
	s.Parallel(g.due, g.update)
}

func (g *gaits) findEyes(s *madang.Scene) {
	g.eyes = g.eyes[:0]
	for o, camera := range madang.Listed[madang.Camera](s) {
		e := eye{o.WorldPosition(), math.MaxFloat32}
		if land := g.world.crowd().Ground; land != nil && !camera.Orthographic {
			e.reach = land.Height * camera.Projection()[1].Y / (2 * farShare)
		}
		g.eyes = append(g.eyes, e)
	}
}

// speedOf returns an agent's speed, and how far its gait may be from that.
func (g *gaits) speedOf(id uint32) (speed, slack float32) {
	c, most := g.world.crowd(), float32(farSlack)
	for _, e := range g.eyes {
		if c.To[id].Position.Distance(e.position) < e.reach {
			most = crowdSlack
		}
	}
	return c.Velocity(id).Len(), vmath.Lerp(gaitSlack, most, g.crowding)
}

// sift spares most of a large crowd the look at their animators. Each has one now and then, as the game may have changed it.
func (g *gaits) sift(from, to int) {
	rows := g.table.Values()
	for i := from; i < to; i++ {
		o, row := g.objects[g.first+i], &rows[g.first+i]
		if id := g.world.ids.Get(o); id == nil || (g.round+i/64)%g.turns != 0 && row.suits(g.speedOf(*id)) {
			o = madang.GameObject{}
		}
		g.due[i] = o
	}
}

func (g *gait) suits(speed, slack float32) bool {
	return vmath.Abs(speed-g.shown) <= slack && (speed != 0 || g.shown == 0)
}

func (g *gaits) follow(i int, _ *vmath.Transform) {
	o, row := g.due[i], &g.table.Values()[g.first+i]
	id, name := *g.world.ids.Get(o), row.Parameter
	animator, animated := madang.Get[madang.ModelAnimator](o)
	if !animated || g.world.crowd().Agents[id].Fixed || animator.Model() == nil {
		return
	}
	if !animator.Model().HasParameter(name) {
		o.Scene().Fail(fmt.Errorf("the gait of %q sets the parameter %q, which its model's graph lacks", o.Name(), name))
		return
	}
	speed, slack := g.speedOf(id)
	if row.shown = animator.Parameter(name); row.suits(speed, slack) {
		return
	} else if vmath.Abs(speed-row.shown) > slack {
		speed = vmath.Lerp(row.shown, speed, g.ease)
	}
	animator.Set(name, speed)
	row.shown = speed
}
