package main

import (
	"slices"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/audio"
	"github.com/madang-engine/madang/decals"
	"github.com/madang-engine/madang/particles"
	"github.com/madang-engine/madang/ragdoll"
	"github.com/madang-engine/madang/vmath"
)

// Metres from the camera within which things are worth showing.
const ragdollRange, detailRange, dustRange = 35, 60, 500

const mostRagdolls = 8 // that are falling at once

// effects are what is only seen and heard. They follow the camera, and so nothing in the battle may depend on them.
type effects struct {
	dust, sparks *particles.Emitter
	blood, rings *decals.Set
	falling      []madang.GameObject
	dice         dice
	eye          vmath.Vec3
}

func newEffects(s *madang.Scene) effects {
	blood := decals.Blood()
	blood.Limit = 2000
	return effects{
		dust: particles.Add(lasting(s, "Dust"), particles.Dust()), sparks: particles.Add(lasting(s, "Sparks"), particles.Sparks()),
		blood: decals.Add(lasting(s, "Blood"), blood), rings: decals.Add(lasting(s, "Rings"), decals.Rings()),
	}
}

func (e *effects) reset() {
	e.blood.Clear()
	e.falling = e.falling[:0]
}

// stir raises a regiment's dust and din, and lights its torch, once a second.
func (g *game) stir(r *regiment) {
	e := &g.effects
	distance := r.center.Distance(e.eye) - r.spread
	r.seen = distance < detailRange
	r.torch.SetActive(g.dark())
	for i := 0; distance < dustRange && i < 4+len(r.men)/32; i++ {
		if s := r.anyone(&e.dice); s.gait == running || s.foe != nil {
			e.dust.Emit(particles.Emission{Position: s.position(), Count: 4, Scale: 3.5 + max(distance, 0)/70, Color: vmath.RGB(1.2, 1.2, 1.2).WithAlpha(0.3)})
		}
	}
	if !r.din.Playing() && r.fighting > 0 {
		r.din = g.scene.Audio().AddSource(g.sounds.din, r.center, audio.Options{Loop: true, Near: 20, Far: 900, FadeIn: 1, Pitch: e.dice.between(0.8, 1.2)})
	}
	r.din.SetPosition(r.center)
	r.din.SetVolume(0.4 * float32(r.fighting) / samples)
}

// clash shows a blow that has landed.
func (g *game) clash(s *soldier) {
	if at := s.position().Add(v3(0, 1.2, 0)); at.Distance(g.effects.eye) < ragdollRange {
		g.effects.sparks.EmitAt(at, 6)
		g.play(g.sounds.clash, at, 4)
	}
}

// fell lays a soldier down for good: as a ragdoll if he is near, and otherwise by a clip.
func (g *game) fell(s *soldier, seen bool) {
	e, o := &g.effects, s.body.Object()
	s.body.SetColor(vmath.RGB(0.5, 0.46, 0.44))
	if distance := s.position().Distance(e.eye); seen && distance < detailRange {
		e.blood.Stamp(decals.Decal{Position: s.position(), Size: 1.3, Reach: 0.2, Angle: turn * e.dice.roll()})
		e.falling = slices.DeleteFunc(e.falling, func(o madang.GameObject) bool {
			_, falling := madang.Get[*ragdoll.Falling](o)
			return !falling
		})
		blow := ragdoll.Options{Impulse: o.Forward().Scale(-130).Add(e.dice.scatter(60)), Layer: debrisLayer, Ignore: debrisLayer.Mask()}
		if distance < ragdollRange && len(e.falling) < mostRagdolls && ragdoll.Fall(o, blow) == nil {
			e.falling = append(e.falling, o)
			return
		}
	}
	s.body.CrossFadeOnce("Die", 0.1)
	if drop := s.position().Y - g.field.onGround(s.position()).Y; drop > wallHeight-1 && !g.underfoot(s.position()) {
		o.Glide(v3(0, -drop, 0), 0, 1)
	}
}

// underfoot reports whether there is still something to lie on at a point.
func (g *game) underfoot(at vmath.Vec3) bool {
	_, found := g.scene.Raycast(vmath.Ray{Origin: at.Add(vmath.Up), Direction: vmath.Up.Neg()}, 2, sceneryLayer.Mask())
	return found
}

// shatter shows a stone's blow.
func (g *game) shatter(at vmath.Vec3) {
	g.effects.dust.Emit(particles.Emission{Position: at, Count: 24, Scale: 4})
	g.effects.sparks.Emit(particles.Emission{Position: at, Count: 120, Scale: 3})
	g.play(g.sounds.thud, at, 60)
}

// play sounds a little different each time, and at full volume within a distance.
func (g *game) play(sound *audio.Sound, at vmath.Vec3, near float32) {
	g.scene.Audio().PlayAt(sound, at, audio.Options{Pitch: g.effects.dice.between(0.8, 1.25), Near: near})
}
