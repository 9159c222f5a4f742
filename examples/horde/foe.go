package main

import (
	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/nav"
	"github.com/madang-engine/madang/vmath"
)

var foeCollider = madang.Collider{Radius: 0.5, Center: vmath.Up}

// breed is a kind of dokkaebi.
type breed struct {
	size, pace, swing float32 // swing is the speed of its Attack
	health, damage    int
	tint              vmath.Color
}

var (
	imp   = breed{size: 0.9, pace: 3.3, swing: 0.8, health: 1, damage: 5, tint: vmath.White}
	brute = breed{size: 1.6, pace: 2.2, swing: 0.5, health: 8, damage: 15, tint: vmath.RGB(0.3, 1.3, 4)}
)

func (b *breed) radius() float32 { return 0.55 * b.size }

// reach is the distance from the hero at which it stops to strike.
func (b *breed) reach() float32 { return heroRadius + 1.25*b.size }

// foeState is what a foe is doing.
type foeState string

const (
	rising   foeState = "rising" // out of goblin fire
	chasing  foeState = "chasing"
	striking foeState = "striking"
	reeling  foeState = "reeling"
	dying    foeState = "dying"
)

const (
	riseTime  = 0.6
	reelTime  = 0.35
	lieTime   = 1.1
	fadeTime  = 0.3
	flashTime = 0.2
)

// foe is the component of one dokkaebi. It decides and animates; its agent finds the way. Foes are never
// destroyed: one that has fallen is switched off until it rises again, so a battle allocates nothing.
type foe struct {
	Brute  bool       `json:",omitzero"`
	Health int        `json:",omitzero"`
	State  foeState   `json:",omitzero"`
	Since  float32    `json:",omitzero"` // seconds in that state
	Flash  float32    `json:",omitzero"` // 1 as it is struck
	Zeal   float32    `json:",omitzero"` // scales its pace and its swing
	Speed  float32    `json:",omitzero"` // at which the crowd lets it go
	Push   vmath.Vec3 `json:",omitzero"` // the velocity that its last blow has given it

	actor `json:"-"`
	agent nav.Agent `json:"-"`
}

func (w *world) addFoe(parent madang.GameObject) {
	o := parent.NewChild("Dokkaebi")
	o.SetLayer(foeLayer)
	o.Animate(w.dokkaebi)
	o.Add(&foe{})
	o.SetActive(false)
}

func (f *foe) breed() *breed {
	if f.Brute {
		return &brute
	}
	return &imp
}

// enlist makes the foe an agent of its breed. The small give way to the large, and the fallen to nobody.
func (f *foe) enlist() {
	b := f.breed()
	f.agent = f.crowd.Add(f.body.Object(), nav.Walker{
		Radius: b.radius(), Speed: b.pace * vmath.Clamp(f.Zeal, 0.5, 2), Priority: int8(b.health), Disabled: f.State == dying,
	})
}

func (f *foe) enter(state foeState) { f.State, f.Since = state, 0 }

func (f *foe) rise(at vmath.Vec3, isBrute bool, zeal float32) {
	*f = foe{Brute: isBrute, State: rising, Zeal: zeal, actor: f.actor}
	f.Health = f.breed().health
	o := f.body.Object()
	o.SetActive(true)
	o.SetColliderEnabled(true)
	o.SetTransform(vmath.Transform{Position: at, Rotation: vmath.NoRotation, Scale: vmath.One.Scale(0.1)})
	f.enlist()
	f.body.Play("Idle")
	f.effects.burst(at.Add(vmath.Up), 1, goblinFire, 2.5, 1.5)
}

// Tick moves on from one state to the next.
func (f *foe) Tick(o madang.GameObject) {
	dt := f.scene.Time().Delta
	f.Since += dt
	if f.State == chasing && f.hero.Health > 0 {
		f.agent.Follow(f.hero.body.Object(), f.breed().reach()-0.2)
	} else {
		f.agent.Stop()
	}
	f.Speed = vmath.Lerp(f.Speed, f.agent.Velocity().Len(), ease(6, dt))
	size, color := f.breed().size, f.breed().tint
	switch f.State {
	case rising:
		grown := min(f.Since/riseTime, 1)
		size, color = size*grown, goblinFire.Scale(8).Lerp(color, grown)
		if grown == 1 {
			f.enter(chasing)
		}
	case chasing:
		f.chase()
	case striking:
		toHero := vmath.LookRotation(level(f.hero.position().Sub(o.Position())), vmath.Up)
		o.SetRotation(o.Rotation().Slerp(toHero, ease(8, dt)))
		// It glows as it winds up, which is the time to get away or to strike first.
		if windUp := f.body.Time() / figure.AttackImpact; windUp < 1 {
			color = color.Lerp(vmath.RGB(5, 2.5, 0.5), windUp)
			f.effects.halo(o.Position().Add(v3(0, 1.6*size, 0)), blood.WithAlpha(windUp), 1.8*size)
		} else if f.body.Finished() {
			f.enter(chasing)
		}
	case reeling:
		if f.Since > reelTime {
			f.enter(chasing)
		}
	case dying:
		f.fly(o, dt)
		if size *= min(1-(f.Since-lieTime)/fadeTime, 1); size <= 0 {
			f.effects.burst(o.Position().Add(v3(0, 0.6, 0)), 1, goblinFire, 1.2, 3)
			o.SetActive(false)
		}
	}
	o.SetScale(vmath.One.Scale(max(size, 0.1)))
	f.body.SetColor(color.Lerp(vmath.RGB(5, 14, 14), f.Flash))
	f.Flash = max(f.Flash-dt/flashTime, 0) // afterwards, so that it shows in however long a frame
}

// fly carries a fallen foe through the air, and lets it slide to a stop.
func (f *foe) fly(o madang.GameObject, dt float32) {
	to := o.Position().Add(f.Push.Scale(dt))
	if to.Y > 0 {
		f.Push.Y -= gravity * dt
	} else {
		f.Push = level(f.Push).Scale(1 - ease(7, dt))
	}
	o.SetPosition(f.yard.inside(to, f.breed().radius()))
}

func (f *foe) within(distance float32) bool {
	return level(f.body.Object().Position().Sub(f.hero.position())).Len() < distance
}

func (f *foe) chase() {
	b := f.breed()
	switch {
	case f.hero.Health == 0:
		loop(f.body, "Dance", f.Zeal)
	case f.within(b.reach() + 0.2):
		f.enter(striking)
		once(f.body, "Attack", b.swing*f.Zeal)
	case f.body.Fading(): // one gait at a time, however the crowd jostles
	case f.Speed > 1.5*figure.WalkSpeed*b.size:
		loop(f.body, "Run", b.pace*f.Zeal/(figure.RunSpeed*b.size))
	case f.Speed > 0.4:
		loop(f.body, "Walk", f.Zeal)
	default:
		loop(f.body, "Idle", 2*f.Zeal)
	}
}

// OnAnimationEvent is the club coming down.
func (f *foe) OnAnimationEvent(madang.GameObject, madang.AnimationEvent) {
	if b := f.breed(); f.within(b.reach() + 0.5) {
		f.hero.hurt(b.damage)
	}
}

// hurt throws the foe in a direction, and reports whether that was its end.
func (f *foe) hurt(damage int, away vmath.Vec3) (killed bool) {
	o := f.body.Object()
	f.effects.burst(o.Position().Add(vmath.Up), 3, gold, 0.35, 7)
	if f.Health, f.Flash = f.Health-damage, 1; f.Health > 0 {
		if damage > 1 && f.State == chasing { // a brute shrugs off a slash, and nothing stops its club
			f.enter(reeling)
			f.agent.Push(away.Scale(4))
			once(f.body, "Hit", 1.5)
		}
		return false
	}
	f.enter(dying)
	f.Push = away.Scale(f.between(5, 9)).Add(v3(0, away.Len()*f.between(3, 6), 0))
	o.SetColliderEnabled(false)
	f.agent.SetEnabled(false)
	once(f.body, "Die", 1.7*f.Zeal)
	f.countKill(level(o.Position()), f.Brute)
	return true
}
