package physics

import (
	"math"

	"github.com/madang-engine/madang/vmath"
)

// rows is a joint as the solver works on it: one for each way that it holds, drives or limits.
//
// Each row is made independent of the held ones before it, so that an impulse along it leaves those
// alone. One pass then solves a joint exactly, and a limit or a motor feels the mass that it really turns.
type rows struct {
	list   [9]row
	forces [9]float32 // from the last step
	count  int
	held   int // the first so many

	owed    wrench // by which the rows have turned since their impulses were applied
	borne   wrench // in this step
	lever   vec    // from the centre of its own body to the anchor
	snapped bool
}

type row struct {
	lever
	direction     vec
	role          role
	offset        float32 // from where it is held; or the gap to a limit, or a motor's speed
	mass, impulse float32
}

type role uint8

const (
	holding role = iota
	driving
	limiting
)

// wrench is an impulse on a joint's own body, and the angular impulses about each body's centre.
type wrench struct{ linear, onA, onB vec }

func (w *wrench) add(other *wrench, weight float32) {
	w.linear, w.onA, w.onB = w.linear.Add(other.linear.Scale(weight)), w.onA.Add(other.onA.Scale(weight)), w.onB.Add(other.onB.Scale(weight))
}

// build makes the rows for where the bodies are now. It leaves their impulses.
func (l *link) build() {
	own, other, j := &l.ends[0], &l.ends[1], &l.settings
	a, b := own.motion, other.motion
	toA, toB := a.rotation.Rotate(own.frame.position), b.rotation.Rotate(other.frame.position)
	apart := own.body.position.Sub(other.body.position).Add(toA.Sub(toB)).Add(a.moved.Sub(b.moved))
	frameA, frameB := own.frame.rotation.Mul(a.rotation), other.frame.rotation.Mul(b.rotation)
	turn := frameA.Mul(frameB.Inverse())
	if turn.W < 0 {
		turn = vmath.Quat(vmath.Vec4(turn).Scale(-1))
	}
	var axes matrix
	axes.setRotation(frameB)
	axis := frameA.Rotate(vmath.Forward)
	if j.Kind == Slider {
		toB = toB.Add(apart)
	}
	along := func(direction vec, role role, offset float32) {
		l.add(direction, toA.Cross(direction), toB.Cross(direction), role, offset)
	}
	about := func(axis vec, role role, offset float32) { l.add(vec{}, axis, axis, role, offset) }

	l.count, l.held, l.lever = 0, 0, toA
	if j.Kind != Distance {
		along(axes.x, holding, apart.Dot(axes.x))
		along(axes.y, holding, apart.Dot(axes.y))
	}
	if j.Kind <= Hinge {
		along(axes.z, holding, apart.Dot(axes.z))
	}
	switch j.Kind {
	case Fixed, Slider:
		about(axes.x, holding, 2*turn.X)
		about(axes.y, holding, 2*turn.Y)
		about(axes.z, holding, 2*turn.Z)
		if j.Kind == Slider {
			l.position = apart.Dot(axes.z)
			along(axes.z, driving, j.Speed)
			l.limit()
		}
	case Hinge:
		about(axis.Cross(axes.x), holding, axis.Dot(axes.x))
		about(axis.Cross(axes.y), holding, axis.Dot(axes.y))
		l.position = j.twist(turn)
		about(axes.z, driving, j.Speed)
		l.limit()
	case Ball:
		lean, cosine := axis.Cross(axes.z), axis.Dot(axes.z)
		l.position = j.twist(turn)
		about(axis.Add(axes.z).Scale(1/max(1+cosine, 0.1)), driving, j.Speed)
		if l.limit(); j.Motor > 0 {
			about(axes.x, driving, 0)
			about(axes.y, driving, 0)
		}
		if j.Swing > 0 {
			about(lean.Normalize(), limiting, j.Swing-vmath.Atan2(lean.Len(), cosine))
		}
	case Distance:
		if l.position = apart.Len(); j.Min < j.Max {
			along(apart.Normalize(), driving, j.Speed)
			l.limit()
		} else if j.Max > 0 {
			along(apart.Normalize(), holding, l.position-j.Max)
		} else {
			along(apart.Normalize(), holding, l.position-j.Rest.Length)
		}
	}
}

// twist returns the angle of a turn about Z, within half a circle of the middle of the limits.
func (j *Joint) twist(turn vmath.Quat) float32 {
	angle, middle := 2*vmath.Atan2(turn.Z, turn.W), (j.Min+j.Max)/2
	return angle - 2*math.Pi*float32(math.Round(float64(angle-middle)/(2*math.Pi)))
}

func (l *link) add(direction, armA, armB vec, role role, offset float32) {
	a, b, r := l.ends[0].motion, l.ends[1].motion, &l.list[l.count]
	lightness := a.lightness.Add(b.lightness)
	whole := direction.Mul(direction).Dot(lightness) + r.set(a, b, armA, armB)
	r.direction, r.role, r.offset = direction, role, offset
	for i := range l.held {
		held := &l.list[i]
		shared := (r.direction.Mul(lightness).Dot(held.direction) + r.armA.Dot(held.turnA) + r.armB.Dot(held.turnB)) * held.mass
		r.direction = r.direction.Sub(held.direction.Scale(shared))
		r.armA, r.armB = r.armA.Sub(held.armA.Scale(shared)), r.armB.Sub(held.armB.Scale(shared))
		if r.turnA, r.turnB = r.turnA.Sub(held.turnA.Scale(shared)), r.turnB.Sub(held.turnB.Scale(shared)); role == holding {
			r.offset -= held.offset * shared
		}
	}
	left := r.direction.Mul(r.direction).Dot(lightness) + r.armA.Dot(r.turnA) + r.armB.Dot(r.turnB)
	if r.mass = 0; left > 1e-7*whole { // or else a lock or another row has it already
		r.mass = inverse(left)
	}
	if l.count++; role == holding {
		l.held++
	}
}

// limit follows the row of the motor with one for each limit, and drops it if there is no motor.
func (l *link) limit() {
	j, free := &l.settings, l.list[l.count-1]
	if j.Motor == 0 {
		l.count--
	}
	if j.Min == 0 && j.Max == 0 {
		return
	}
	low, high := &l.list[l.count], &l.list[l.count+1]
	low.lever, low.direction, low.offset = free.lever, free.direction, l.position-j.Min
	high.lever = lever{free.armA.Neg(), free.armB.Neg(), free.turnA.Neg(), free.turnB.Neg()}
	high.direction, high.offset = free.direction.Neg(), j.Max-l.position
	low.role, low.mass, high.role, high.mass = limiting, free.mass, limiting, free.mass
	l.count += 2
}

// sum returns what the rows' impulses come to.
func (l *link) sum() (w wrench) {
	for i := range l.list[:l.count] {
		r := &l.list[i]
		w.linear, w.onA, w.onB = w.linear.Add(r.direction.Scale(r.impulse)), w.onA.Add(r.armA.Scale(r.impulse)), w.onB.Add(r.armB.Scale(r.impulse))
	}
	return w
}

func (l *link) apply(w *wrench) {
	a, b := l.ends[0].motion, l.ends[1].motion
	a.velocity, a.spin = a.velocity.Add(w.linear.Mul(a.lightness)), a.spin.Add(a.agility.apply(w.onA))
	b.velocity, b.spin = b.velocity.Sub(w.linear.Mul(b.lightness)), b.spin.Sub(b.agility.apply(w.onB))
}

func (l *link) solve(s *softness, h float32) {
	a, b := l.ends[0].motion, l.ends[1].motion
	for i := range l.list[:l.count] {
		r := &l.list[i]
		speed := r.direction.Dot(a.velocity.Sub(b.velocity)) + r.speed(a.spin, b.spin)
		var impulse float32
		switch {
		case r.mass == 0:
		case r.role == driving:
			impulse = vmath.Clamp(r.impulse+r.mass*(r.offset-speed), -l.settings.Motor*h, l.settings.Motor*h)
		case r.role == limiting && r.offset > 0:
			impulse = max(r.impulse-r.mass*(speed+r.offset*s.perSecond), 0)
		default:
			if impulse = r.impulse*s.share - r.mass*(s.share*speed+s.rate*r.offset); r.role == limiting {
				impulse = max(impulse, 0)
			}
		}
		if change := impulse - r.impulse; change != 0 {
			push := r.direction.Scale(change)
			a.velocity, a.spin = a.velocity.Add(push.Mul(a.lightness)), a.spin.Add(r.turnA.Scale(change))
			b.velocity, b.spin = b.velocity.Sub(push.Mul(b.lightness)), b.spin.Sub(r.turnB.Scale(change))
			r.impulse = impulse
		}
	}
}

func (g *group) prepareJoints(from, to int) {
	for _, l := range g.joints[from:to] {
		l.build()
		for i := range l.list {
			l.list[i].impulse = l.forces[i] * g.h
		}
		warm := l.sum()
		l.apply(&warm)
		l.owed, l.borne = wrench{}, wrench{}
	}
}

func (g *group) pushJoints(from, to int) {
	for _, l := range g.joints[from:to] {
		if !l.snapped {
			l.apply(&l.owed)
			l.solve(&g.joint, g.h)
		}
	}
}

func (g *group) relaxJoints(from, to int) {
	for _, l := range g.joints[from:to] {
		if l.snapped {
			continue
		}
		before := l.sum()
		l.build()
		l.owed = l.sum()
		l.owed.add(&before, -1)
		l.solve(&g.rigid, g.h)

		now := l.sum()
		l.borne.add(&now, 1/g.world.dt)
		l.force, l.torque = l.borne.linear.Len(), l.borne.onA.Sub(l.lever.Cross(l.borne.linear)).Len()
		if j := &l.settings; j.BreakForce > 0 && l.force > j.BreakForce || j.BreakTorque > 0 && l.torque > j.BreakTorque {
			l.owed.add(&now, -1) // which takes back all that it has done in this substep
			l.apply(&l.owed)
			l.snapped = true
		}
	}
}

func (g *group) finishJoints(from, to int) {
	for _, l := range g.joints[from:to] {
		l.forces = [len(l.forces)]float32{}
		for i := 0; i < l.count && sound(l.force+l.torque); i++ {
			l.forces[i] = l.list[i].impulse / g.h
		}
	}
}
