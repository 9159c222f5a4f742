package main

import (
	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/audio"
	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/vmath"
)

const (
	maxHealth = 100
	maxCharge = 220 // kills by the sword that earn a thunder

	heroRadius = 0.45
	runSpeed   = 6.2
	dashSpeed  = 17
	leapSpeed  = 8.5
	gravity    = 28

	dashTime  = 0.24
	dashRest  = 0.7 // from one dash to the next
	graceTime = 0.6 // after a blow, in which no other lands

	slashReach   = 3.1
	whirlReach   = 3.6
	thunderReach = 12
	thunderSpeed = 26
)

var heroCollider = madang.Collider{Shape: madang.CapsuleShape, Radius: heroRadius, Height: 1.8, Center: v3(0, 0.9, 0), Ignore: foeLayer.Mask()}

// heroMove is what the hero is doing.
type heroMove string

const (
	running  heroMove = "running" // or standing
	slashing heroMove = "slashing"
	whirling heroMove = "whirling" // every third blow, which goes all round
	dashing  heroMove = "dashing"
	leaping  heroMove = "leaping" // to come down with thunder
)

// hero is the player's component. Here and in the other components, the exported fields are saved.
type hero struct {
	Health, Charge int
	Move           heroMove
	Blows          int     // in a row
	Heading        float32 // the way he faces
	Rise           float32 // his speed upwards
	Dash, Grace    float32 // seconds left of dashRest and graceTime
	Thunder        float32 // how far it has spread; 0 while there is none
	ThunderAt      vmath.Vec3
	Queued         bool // a slash, asked for during another move

	actor `json:"-"`
}

func (w *world) addHero(parent madang.GameObject) {
	o := parent.NewChild("Hero")
	o.SetLayer(heroLayer)
	o.Animate(w.dancer).Play("Idle")
	o.Add(&hero{Health: maxHealth, Move: running})
}

func (h *hero) position() vmath.Vec3 { return h.body.Object().Position() }

// Tick reads the controls and moves the hero.
func (h *hero) Tick(o madang.GameObject) {
	dt := h.scene.Time().Delta
	if dt == 0 {
		return
	}
	h.Dash, h.Grace = max(h.Dash-dt, 0), max(h.Grace-dt, 0)
	h.body.SetColor(vmath.White.Scale(1.5).Lerp(vmath.RGB(4, 0.3, 0.3), h.Grace/graceTime))
	h.spreadThunder(dt)

	var velocity vmath.Vec3
	if !h.over() {
		stick := h.scene.Input().Axis2D("move")
		wish := vmath.AxisAngle(vmath.Up, h.Camera.Yaw).Rotate(v3(stick.X, 0, stick.Y))
		h.choose(wish)
		velocity = h.act(wish, dt)
	} else if h.Health > 0 {
		h.Heading, h.Move = h.Camera.Yaw+turn/2, running
		loop(h.body, "Dance", 1)
	}

	h.Rise -= gravity * dt
	if o.Move(velocity.Add(v3(0, h.Rise, 0)).Scale(dt), madang.Footing{}).Grounded {
		h.Rise = 0
	}
	if h.Move == whirling {
		o.SetEuler(v3(0, h.Heading-turn*min(h.body.Time()/0.6, 1), 0))
	} else {
		o.SetRotation(o.Rotation().Slerp(vmath.AxisAngle(vmath.Up, h.Heading), ease(20, dt)))
	}
}

// choose begins the move that the player asks for. A dash or a leap cuts a blow short.
func (h *hero) choose(wish vmath.Vec3) {
	in := h.scene.Input()
	h.Queued = h.Queued || in.Action("slash") == input.Down
	switch {
	case h.Move == leaping || h.Move == dashing:
	case in.Action("thunder") == input.Down && h.Charge >= maxCharge:
		h.Move, h.Charge, h.Rise = leaping, 0, leapSpeed
		once(h.body, "Attack", figure.AttackImpact/(2*leapSpeed/gravity)) // the blow falls as he lands
		h.play(h.sounds.swish, h.position())
	case in.Action("dash") == input.Down && h.Dash == 0:
		h.Move, h.Dash = dashing, dashRest
		h.face(wish)
		loop(h.body, "Run", runSpeed/figure.RunSpeed)
		h.play(h.sounds.swish, h.position())
	case h.Move != running:
	case h.Queued || in.Action("slash").Held():
		h.Move, h.Queued = slashing, false
		if h.Blows++; h.Blows%3 == 0 {
			h.Move = whirling
		}
		if nearest, found := h.scene.Nearest(h.position(), 2*slashReach, foeLayer.Mask()); found {
			h.face(nearest.Point.Sub(h.position()))
		}
		h.face(wish) // the player's aim comes first
		once(h.body, "Attack", 1.9)
		h.play(h.sounds.swish, h.position())
	default:
		h.Blows = 0
	}
}

// act carries the present move on, and returns the hero's velocity.
func (h *hero) act(wish vmath.Vec3, dt float32) vmath.Vec3 {
	switch h.Move {
	case dashing:
		h.effects.burst(h.position().Add(vmath.Up), 2, gold.Scale(0.3), 1.4, 1)
		left := h.Dash - (dashRest - dashTime) // so that it is as long at any frame rate
		if left <= dt {
			h.Move = running
		}
		return heading(h.Heading).Scale(dashSpeed * vmath.Clamp(left/dt, 0, 1))
	case slashing, whirling, leaping:
		if !h.body.Playing("Attack") {
			h.Move = running
		}
		return wish.Scale(0.4 * runSpeed)
	}
	if h.face(wish); wish == (vmath.Vec3{}) {
		loop(h.body, "Idle", 1)
		return wish
	}
	// Wading through a crowd is slow.
	h.near = h.scene.OverlapSphere(h.near[:0], h.position().Add(vmath.Up), 1, foeLayer.Mask())
	velocity := wish.Scale(runSpeed / (1 + 0.3*float32(len(h.near))))
	loop(h.body, "Run", 1)
	h.body.SetSpeed(max(velocity.Len()/figure.RunSpeed, 0.5))
	return velocity
}

// face does nothing without a direction.
func (h *hero) face(direction vmath.Vec3) {
	if level(direction) != (vmath.Vec3{}) {
		h.Heading = vmath.Atan2(direction.X, direction.Z)
	}
}

// OnAnimationEvent lands a blow when the sword does.
func (h *hero) OnAnimationEvent(_ madang.GameObject, event madang.AnimationEvent) {
	waist := h.position().Add(vmath.Up)
	switch {
	case event.Name == recovered:
		h.Move = running
	case h.Move == slashing:
		h.effects.slash.show(waist, h.Heading+0.3, slashReach+0.5, vmath.RGB(0.85, 0.95, 1))
		h.cut(slashReach, -0.25, 1)
	case h.Move == whirling:
		h.effects.ring.show(waist, 0, whirlReach+0.5, gold)
		h.cut(whirlReach, -1, 2)
	case h.Move == leaping:
		h.Thunder, h.ThunderAt = 1, level(waist)
		h.effects.shake, h.effects.hitStop = 0.6, 0.12
		h.effects.burst(h.ThunderAt, 60, gold, 1.2, 20)
		h.scene.Audio().Play(h.sounds.thunder, audio.Options{})
	}
}

// cut strikes the foes within reach whose bearing from the hero's heading has at least a cosine.
func (h *hero) cut(reach, cosine float32, damage int) {
	from, struck := h.position(), false
	h.near = h.scene.OverlapSphere(h.near[:0], from.Add(vmath.Up), reach, foeLayer.Mask())
	for _, o := range h.near {
		away := level(o.Position().Sub(from)).Normalize()
		if f, isFoe := madang.Get[*foe](o); isFoe && away.Dot(heading(h.Heading)) >= cosine {
			if struck = true; f.hurt(damage, away) {
				h.Charge = min(h.Charge+1, maxCharge)
			}
		}
	}
	if struck {
		h.effects.shake, h.effects.hitStop = 0.06*float32(damage), 0.045
		h.play(h.sounds.thud, from)
	}
}

// spreadThunder fells all that its ring passes.
func (h *hero) spreadThunder(dt float32) {
	if h.Thunder == 0 {
		return
	}
	h.Thunder = min(h.Thunder+thunderSpeed*dt, thunderReach)
	h.effects.ring.show(h.ThunderAt.Add(v3(0, 1.5, 0)), 0, h.Thunder+1, gold)
	h.near = h.scene.OverlapSphere(h.near[:0], h.ThunderAt, h.Thunder, foeLayer.Mask())
	for _, o := range h.near {
		if f, isFoe := madang.Get[*foe](o); isFoe {
			f.hurt(f.Health, level(o.Position().Sub(h.ThunderAt)).Normalize().Scale(1.7))
		}
	}
	if h.Thunder == thunderReach {
		h.Thunder = 0
	}
}

func (h *hero) hurt(damage int) {
	if h.over() || h.Grace > 0 || h.Move == dashing || h.Move == leaping {
		return
	}
	h.Health, h.Grace, h.effects.shake = max(h.Health-damage, 0), graceTime, 0.2
	h.effects.burst(h.position().Add(vmath.Up), 10, blood, 0.4, 5)
	h.play(h.sounds.hurt, h.position())
	if h.Health == 0 {
		h.Move = running
		once(h.body, "Die", 0.8)
	}
}
