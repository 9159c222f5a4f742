package main

import (
	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/vmath"
)

const (
	maxPersimmons = 3 // in the yard at once
	persimmonHeal = 20
)

// persimmon is the component of the fruit that a brute drops.
type persimmon struct {
	*battle `json:"-"`
	object  madang.GameObject `json:"-"`
}

func (w *world) addPersimmon(parent madang.GameObject) {
	o := parent.NewChild("Persimmon")
	o.SetLayer(pickupLayer)
	o.SetCollider(madang.Collider{Radius: 1, Center: vmath.Up, Trigger: true, Ignore: madang.AllLayers.Without(heroLayer)})
	o.Add(&persimmon{})
	o.SetActive(false)
}

// grow joins the fruit to a battle and gives it its looks, which need no saving.
func (p *persimmon) grow(b *battle, o madang.GameObject) {
	p.battle, p.object, b.persimmons = b, o, append(b.persimmons, p)
	fruit := o.NewChild("Fruit")
	fruit.SetSaved(false)
	b.yard.litBall.put(fruit, 0xff7a1a, v3(0, 0.6, 0), v3(0.6, 0.5, 0.6))
	b.yard.litBlock.put(fruit, 0x3f7a35, v3(0, 1.04, 0), v3(0.3, 0.07, 0.3))
}

// dropPersimmon does nothing while all of them lie in the yard.
func (b *battle) dropPersimmon(at vmath.Vec3) {
	for _, p := range b.persimmons {
		if !p.object.ActiveSelf() {
			p.object.SetPosition(at)
			p.object.SetActive(true)
			return
		}
	}
}

// Tick turns the fruit, under a beam that shows over the heads of the crowd.
func (p *persimmon) Tick(o madang.GameObject) {
	o.Rotate(vmath.Up, 2*p.scene.Time().Delta)
	beam := madang.Billboard{Position: o.Position().Add(v3(0, 2.6, 0)), Size: vmath.V2(1.1, 6), Additive: true}
	beam.Sprite.Color = jade.WithAlpha(0.6)
	p.scene.DrawBillboard(beam)
}

// OnTriggerEnter feeds the hero, since the trigger ignores all else.
func (p *persimmon) OnTriggerEnter(o, _ madang.GameObject) {
	if p.over() {
		return
	}
	p.hero.Health = min(p.hero.Health+persimmonHeal, maxHealth)
	p.effects.burst(o.Position().Add(vmath.Up), 16, jade, 0.5, 4)
	p.play(p.sounds.chime, o.Position())
	o.SetActive(false)
}
