package nav

import (
	"math"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/internal/flat"
	"github.com/madang-engine/madang/nav/internal/crowd"
	"github.com/madang-engine/madang/nav/internal/planar"
	"github.com/madang-engine/madang/vmath"
)

// display is the one place where agents and their objects' transforms meet. When a squad has been steered,
// it has each of their objects glide to where the agent will be at the squad's next turn. If the game has
// moved an object meanwhile, the crowd follows the game.
type display struct {
	world  *World
	shown  []shown
	squads [crowd.Squads][]madang.GameObject
	due    [crowd.Squads]bool
	lead   float64 // of this frame over the crowd's last phase, in seconds
	mover  func(int, *vmath.Transform)

	squad     int     // that is being moved
	clock     float64 // the scene's
	now, then float32 // this frame and the squad's next turn, in steps from the start of this one
	slack     float32 // the seconds by which that turn may come late
}

// shown is the glide that an object was last given.
type shown struct {
	position, velocity vmath.Vec3
	since              float64
	seconds            float32
	nested             bool // it has a parent
	disabled           bool
}

func (d *display) start(w *World) { d.world, d.mover = w, d.move }

// set lists an agent's object, or with the zero object takes it off.
func (d *display) set(id uint32, o madang.GameObject) {
	squad, index := crowd.SquadOf(id)
	d.shown, d.squads[squad] = flat.Grow(d.shown, int(id)+1), flat.Grow(d.squads[squad], index+1)
	d.squads[squad][index] = o
}

func (d *display) update(time *madang.Time) {
	w := d.world
	d.slack, d.clock = time.FixedStep+2*phaseTime, time.Total
	d.lead = min(max(d.lead+float64(time.Delta), 0), float64(time.FixedStep)+phaseTime)
	d.now = float32(min((float64(w.crowd().Phase)*phaseTime+d.lead)/crowd.Step, 1))
	for d.squad = range d.squads {
		if d.then = float32(d.squad+1) / crowd.Phases; d.squad < w.crowd().Phase {
			d.then++
		}
		if d.due[d.squad] && len(d.squads[d.squad]) > 0 {
			w.scene.Parallel(d.squads[d.squad], d.mover)
		}
	}
	clear(d.due[:])
}

// adopt puts an agent where its object is, and has that stand.
func (d *display) adopt(id uint32) {
	o, s := d.world.objects[id], &d.shown[id]
	o.Glide(vmath.Vec3{}, 0, 0)
	world := o.World()
	s.position, s.velocity, s.nested = o.Position(), vmath.Vec3{}, o.Parent().Alive()
	if !finite(world.Origin) {
		world.Origin = d.world.crowd().To[id].Position
	}
	d.world.crowd().Place(id, crowd.Pose{Position: world.Origin, Facing: facing(world.Z)})
}

func facing(forward vmath.Vec3) planar.V {
	if f := planar.Of(forward).Unit(); f.Dot(f) > 0.5 {
		return f
	}
	return planar.V{Z: 1}
}

// strays reports whether an object is not where its glide would have taken it, rounding aside.
func (s *shown) strays(position vmath.Vec3, clock float64) bool {
	off := position.Sub(s.position).Sub(s.velocity.Scale(planar.Min(float32(clock-s.since), s.seconds)))
	return !(off.Dot(off) < 1e-4+1e-11*position.Dot(position))
}

func (d *display) move(index int, local *vmath.Transform) {
	id, c := crowd.Member(d.squad, index), d.world.crowd()
	a, s, o := &c.Agents[id], &d.shown[id], d.squads[d.squad][index]
	if !a.Present {
		return
	} else if a.Fixed {
		c.Place(id, crowd.Pose{Position: finiteOr(o.WorldPosition(), c.To[id].Position)})
		return
	} else if s.strays(local.Position, d.clock) {
		d.adopt(id)
		return
	}
	then, slack := d.then, d.slack
	if c.Swerves(id) { // so sharply that a glide across the turn might cut through a wall
		then, slack = planar.Min(then, 1), 0
	}
	from, to := c.At(id, d.now), c.At(id, then)
	seconds, turns := planar.Max((then-d.now)*crowd.Step, 1e-4), from.Facing != to.Facing || from.Position != to.Position
	if s.nested {
		underParent(o, &from, &to)
	}
	q, spin := &local.Rotation, float32(0)
	if forward := (planar.V{X: 2 * (q.X*q.Z + q.W*q.Y), Z: 1 - 2*(q.X*q.X+q.Y*q.Y)}); turns {
		spin = angle(forward, to.Facing) / planar.Max(seconds, crowd.Step/2)
	} else if off := forward.Sub(to.Facing); off.Dot(off) > 1e-3 { // one who stands faces as the game likes
		c.Turn(id, facing(o.Forward()))
	}
	velocity := to.Position.Sub(from.Position).Scale(1 / seconds)
	if reach := a.Radius / 2; velocity.Dot(velocity)*slack*slack > reach*reach {
		slack = reach / velocity.Len()
	}
	if !turns && s.velocity == (vmath.Vec3{}) && local.Position == from.Position && s.seconds == 0 {
		return
	} else if seconds += slack; !turns {
		seconds = 0
	}
	local.Position, s.position, s.velocity, s.since, s.seconds = from.Position, from.Position, velocity, d.clock, seconds
	o.Glide(velocity, spin, seconds)
}

func finiteOr(p, other vmath.Vec3) vmath.Vec3 {
	if finite(p) {
		return p
	}
	return other
}

func underParent(o madang.GameObject, poses ...*crowd.Pose) {
	if parent := o.Parent(); parent.Alive() {
		inverse := parent.World().Inverse()
		for _, p := range poses {
			p.Position, p.Facing = inverse.Point(p.Position), facing(inverse.Direction(p.Facing.At(0)))
		}
	}
}

// angle returns about how far to the right one direction is of another, up to a quarter turn.
func angle(from, to planar.V) float32 {
	sin, cos := to.Dot(from.Right()), to.Dot(from)
	if cos < 0 {
		return planar.CopySign(math.Pi/2, sin)
	}
	return 3 * sin / (2 + cos)
}
