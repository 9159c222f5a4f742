package physics

import "github.com/madang-engine/madang/vmath"

// leapSpeed is the speed above which the move of a kinematic body is taken for a jump, which flings nothing.
const leapSpeed = 200

// beat is the frames, or the fixed steps. A game moves a kinematic body on one or the other, and its
// velocity is the move over the length of that beat, however many steps a frame has.
type beat struct {
	count  uint64
	length float32
	time   float64 // by the World's clock, that the moves made in it are for
}

type beats struct {
	frameBeat, fixedBeat beat
	beat                 *beat // the present one
}

func (w *World) strike(b *beat, length, ahead float32) {
	w.beat, *b = b, beat{b.count + 1, length, w.clock + float64(ahead)}
}

// lead is the last move that the game has made of a kinematic body's object.
type lead struct {
	beat  *beat // nil if it is not being moved
	count uint64
	from  pose
}

// propelled reports whether a body is kinematic and moves by its own velocity.
func (b *body) propelled() bool {
	return !b.dynamic && b.lead.beat == nil && (b.velocity != vec{} || b.spin != vec{})
}

// release ends the velocity that a body has from being led.
func (b *body) release() {
	if b.lead.beat != nil {
		b.lead, b.velocity, b.spin = lead{}, vec{}, vec{}
		b.jump(b.shown)
	}
}

func (w *World) leadTo(b *body, to pose) {
	if w.showing && w.beat == &w.fixedBeat { // it rides on a body, whose frames it follows
		return
	}
	if b.lead.beat != w.beat || b.lead.count != w.beat.count {
		b.lead = lead{w.beat, w.beat.count, b.shown}
	}
	b.shown = to
	w.wake(b)
	if move := to.position.Sub(b.lead.from.position); move.Len() < leapSpeed*w.beat.length {
		b.setVelocity(move.Scale(1/w.beat.length), turnBetween(b.lead.from.rotation, to.rotation).Scale(1/w.beat.length))
	} else {
		b.release()
	}
}

// leadKinematics puts each body that is being moved where its object was, or will be, as the step begins.
func (w *World) leadKinematics() {
	for _, b := range w.awake {
		if beat := b.lead.beat; beat != nil && beat.count != b.lead.count {
			b.release()
		} else if beat != nil {
			b.setPose(b.after(b.shown, float32(w.clock-beat.time)))
		}
	}
}

func (w *World) moveKinematics() {
	for _, b := range w.islands.kinematic {
		b.previous = b.pose
		b.setPose(b.after(b.pose, w.dt))
	}
}

// after returns where a body's velocity takes a pose in some time.
func (b *body) after(p pose, seconds float32) pose {
	return pose{p.position.Add(b.velocity.Scale(seconds)), p.rotation.Mul(vmath.AxisAngle(b.spin, b.spin.Len()*seconds)).Normalize()}
}
