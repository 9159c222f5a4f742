package physics

import "github.com/madang-engine/madang"

// takePushes has the characters that walk by Move push the bodies in their way, and weigh on those underfoot.
func (w *World) takePushes() {
	for push := range w.colliders.Pushes() {
		walking := vec{X: push.Velocity.X, Z: push.Velocity.Z}
		if b := w.pushed(push.Wall); b != nil {
			w.shove(b, push.Wall, walking)
		}
		if b := w.pushed(push.Ground); b != nil && (b.awake || walking != vec{} || push.Velocity.Y < -1) {
			w.wake(b)
			weight := w.gravity.Scale(min(w.WalkerMass, 4*b.mass)) // more would shoot a light thing out from underfoot
			b.addForce(weight, push.Ground.Point.Sub(b.position).Cross(weight))
		}
	}
}

func (w *World) pushed(hit madang.Hit) *body {
	if n := w.find(hit.Object); n != nil && n.fixture != nil && n.fixture.body.dynamic {
		return n.fixture.body
	}
	return nil
}

// shove brings the point that was hit up to the walker's speed, as far as its strength goes.
func (w *World) shove(b *body, hit madang.Hit, walking vec) {
	direction := vec{X: -hit.Normal.X, Z: -hit.Normal.Z}.Normalize()
	var agility matrix
	b.agilityInWorld(&agility)
	arm := hit.Point.Sub(b.position).Cross(direction)
	lacking, give := walking.Sub(b.velocityAt(hit.Point)).Dot(direction), direction.Mul(b.lightness).Dot(direction)+agility.apply(arm).Dot(arm)
	if lacking > 0 && give > 0 && walking.Dot(direction) > 0 {
		force := min(lacking/give/w.dt, w.PushForce)
		b.addForce(direction.Scale(force), arm.Scale(force))
		b.rest = 0
		w.wake(b)
	}
}
