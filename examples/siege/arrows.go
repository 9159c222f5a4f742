package main

import (
	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/vmath"
)

const (
	// Every arrow takes as long to its mark, so they arrive in the order in which they left.
	flightSeconds = 3
	longestFlight = 1.3 * flightSeconds // of one that misses a wall's top, and falls beyond
	arrowReach    = 0.7
	arrowWound    = 3
)

// shot is all there is to know of an arrow: its place follows from the clock.
type shot struct {
	Arc    arc
	Step   int     // in which it was loosed
	Sticks float32 // seconds after that
	Side   side
}

// quiver is a ring of shots. An arrow stays where it has stuck until it is needed again.
type quiver struct {
	Shots          []shot
	Loosed, Struck int // how many have ever left, and ever reached their marks
}

func (p *plan) arrows() int { return min(p.soldiers/4+500, 100_000) }

// aim returns a shot between two points, which ends in the first wall or ground that it meets on its way down.
func (g *game) aim(by side, from, to vmath.Vec3) shot {
	s := shot{Arc: throw(from, to, flightSeconds), Step: g.Step, Sticks: longestFlight, Side: by}
	times := [...]float32{0.7 * flightSeconds, 0.9 * flightSeconds, 1.03 * flightSeconds, longestFlight}
	for i, start := range times[:len(times)-1] {
		chord := s.Arc.at(times[i+1]).Sub(s.Arc.at(start))
		if hit, found := g.scene.Raycast(vmath.Ray{Origin: s.Arc.at(start), Direction: chord.Normalize()}, chord.Len(), sceneryLayer.Mask()); found {
			s.Sticks = vmath.Lerp(start, times[i+1], hit.Distance/chord.Len())
			break
		}
	}
	return s
}

// arrows moves an object for each shot of the quiver.
type arrows struct {
	*game
	objects []madang.GameObject
	stuck   int // how many of those ever loosed are shown where they stay
	first   int // of the objects that are being moved
	now     float32
	fly     func(int, *vmath.Transform)
}

// reset fits the objects to a new battle.
func (a *arrows) reset() {
	for _, o := range a.objects {
		o.Destroy()
	}
	a.objects, a.stuck = a.objects[:0], a.Quiver.Loosed-len(a.Quiver.Shots)
	a.Quiver.Shots = append(make([]shot, 0, a.field.arrows()), a.Quiver.Shots...)
	for range a.field.arrows() {
		o := lasting(a.scene, "Arrow")
		o.SetPosition(v3(0, -100, 0))
		o.RenderMesh(a.art.arrow.mesh, a.art.arrow.material).SetCastsShadow(false)
		a.objects = append(a.objects, o)
	}
	a.fly = func(i int, local *vmath.Transform) {
		s := &a.Quiver.Shots[a.first+i]
		age := min(a.now-float32(s.Step)/stepsInSecond, s.Sticks)
		local.Position, local.Rotation = s.Arc.at(age), vmath.LookRotation(s.Arc.velocityAt(age), vmath.Up)
	}
}

func (a *arrows) loose(s shot) {
	q, size := &a.Quiver, len(a.objects)
	if q.Loosed-q.Struck == size { // every arrow is in the air
		return
	}
	q.Shots = q.Shots[:min(q.Loosed+1, size)]
	q.Shots[q.Loosed%size] = s
	if q.Loosed++; q.Loosed%16 == 0 {
		a.play(a.sounds.twang, s.Arc.From, 8)
	}
}

// strike wounds those whom this step's arrows come down on.
func (a *arrows) strike() {
	for q := &a.Quiver; q.Struck < q.Loosed; q.Struck++ {
		s := &q.Shots[q.Struck%len(a.objects)]
		if a.Step < s.Step+flightSeconds*stepsInSecond {
			return
		}
		if victim, found := a.crowd.NearestAgent(s.Arc.at(flightSeconds), arrowReach, s.Side.enemies()); found && s.Sticks > 0.95*flightSeconds {
			a.army.wound(a.army.table.Get(victim.Object()), arrowWound, nil)
		}
	}
}

// show moves those that are in the air.
func (a *arrows) show() {
	q, size := &a.Quiver, len(a.objects)
	a.now, a.stuck = a.seconds(), max(a.stuck, q.Loosed-size)
	for next := a.stuck; next < q.Loosed; { // in two runs, where the ring wraps
		a.first = next % size
		count := min(q.Loosed-next, size-a.first)
		a.scene.Parallel(a.objects[a.first:][:count], a.fly)
		next += count
	}
	for a.stuck < q.Loosed && a.now-float32(q.Shots[a.stuck%size].Step)/stepsInSecond > longestFlight {
		a.stuck++
	}
}
