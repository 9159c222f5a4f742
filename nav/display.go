package nav

import (
	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/nav/internal/crowd"
	"github.com/madang-engine/madang/nav/internal/planar"
	"github.com/madang-engine/madang/vmath"
)

// display is the one place where agents and their objects' transforms meet. In each frame it puts the
// objects between the crowd's poses, unless the game has moved one, and then the crowd follows the game.
type display struct {
	world *World
	shown []shown
	lead  float64 // of this frame over the crowd's last phase, in seconds
	share float32 // of the step that has passed
	mover func(int, *vmath.Transform)
}

// shown is what an object's transform was last known to be.
type shown struct {
	position vmath.Vec3
	turn     [2]float32 // its rotation's Y and W
	nested   bool       // it has a parent
	disabled bool
}

func (d *display) start(w *World) { d.world, d.mover = w, d.move }

func (d *display) update(delta float32) {
	w := d.world
	d.lead = min(max(d.lead+float64(delta), 0), float64(w.scene.Time().FixedStep)+phaseTime)
	d.share = float32(min((float64(w.crowd.Phase)*phaseTime+d.lead)/crowd.Step, 1))
	if w.ids.Len() > 0 {
		w.scene.Parallel(w.objects, d.mover)
	}
}

// adopt puts an agent where its object is.
func (d *display) adopt(id uint32) {
	o, s := d.world.objects[id], &d.shown[id]
	local, world := o.Transform(), o.World()
	s.position, s.turn, s.nested = local.Position, turnOf(&local), o.Parent().Alive()
	if !finite(world.Origin) {
		world.Origin = d.world.crowd.To[id].Position
	}
	d.world.crowd.Place(id, crowd.Pose{Position: world.Origin, Facing: facingOf(&world)})
}

func turnOf(t *vmath.Transform) [2]float32 { return [2]float32{t.Rotation.Y, t.Rotation.W} }

func facingOf(world *vmath.Affine) planar.V {
	if facing := planar.Of(world.Z).Unit(); facing.Len() > 0.5 {
		return facing
	}
	return planar.V{Z: 1}
}

func (d *display) move(i int, local *vmath.Transform) {
	c, s := d.world.crowd, &d.shown[i]
	if a := &c.Agents[i]; !a.Present {
		return
	} else if local.Position != s.position || a.Fixed {
		d.adopt(uint32(i))
		return
	} else if turnOf(local) != s.turn {
		c.Turn(uint32(i), facingOf(new(d.world.objects[i].World())))
	}
	from, to := &c.From[i], &c.To[i]
	position := planar.Between(from.Position, to.Position, d.share)
	facing := from.Facing.Add(to.Facing.Sub(from.Facing).Scale(d.share))
	if s.nested {
		position, facing = underParent(d.world.objects[i], position, facing)
	}
	if local.Position = position; from.Facing != to.Facing {
		local.Rotation = yaw(facing)
	}
	s.position, s.turn = position, turnOf(local)
}

func underParent(o madang.GameObject, position vmath.Vec3, facing planar.V) (vmath.Vec3, planar.V) {
	parent := o.Parent()
	if !parent.Alive() {
		return position, facing
	}
	inverse := parent.World().Inverse()
	return inverse.Point(position), planar.Of(inverse.Direction(facing.At(0)))
}

// yaw returns the rotation that takes +Z to a direction. Its half angle is that of their bisector.
func yaw(facing planar.V) vmath.Quat {
	half := planar.V{X: facing.X, Z: facing.Z + facing.Len()}.Unit()
	if half == (planar.V{}) {
		half.X = 1
	}
	return vmath.Quat{Y: half.X, W: half.Z}
}
