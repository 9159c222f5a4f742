package main

import (
	"math/rand/v2"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/ui"
	"github.com/madang-engine/madang/vmath"
)

var (
	gold       = vmath.Hex(0xffc94d)
	blood      = vmath.Hex(0xe5484d)
	jade       = vmath.Hex(0x6fe3a5)
	goblinFire = vmath.Hex(0x4fb8ff)
)

// effects is the component that makes blows readable. None of it changes the game, or is saved.
type effects struct {
	scene   *madang.Scene
	shake   float32 // of the camera, in metres
	hitStop float32 // real seconds for which time all but stands still

	sparks      [768]spark // the newest takes the place of the oldest
	next        int
	slash, ring trail
}

type spark struct {
	at, velocity vmath.Vec3
	color        vmath.Color
	size, life   float32 // life runs from 1 to 0
}

// trail is a flat shape of light that turns and fades.
type trail struct {
	madang.MeshRenderer
	color vmath.Color
	life  float32
}

func newEffects(s *madang.Scene, shapes kit) *effects {
	o, e := s.New("Effects"), &effects{scene: s}
	e.slash.MeshRenderer = shapes.crescent.put(o, 0, vmath.Vec3{}, vmath.One)
	e.ring.MeshRenderer = shapes.ring.put(o, 0, vmath.Vec3{}, vmath.One)
	e.slash.SetCastsShadow(false)
	e.ring.SetCastsShadow(false)
	o.Add(e)
	return e
}

// burst throws sparks from a point, up and outwards.
func (e *effects) burst(at vmath.Vec3, count int, color vmath.Color, size, speed float32) {
	for range count {
		velocity := heading(turn * rand.Float32()).Scale(rand.Float32()).Add(v3(0, rand.Float32(), 0)).Scale(speed)
		e.sparks[e.next] = spark{at, velocity, color, size, 1}
		e.next = (e.next + 1) % len(e.sparks)
	}
}

// halo glows for one frame.
func (e *effects) halo(at vmath.Vec3, color vmath.Color, size float32) {
	e.scene.DrawBillboard(madang.Billboard{Sprite: ui.Sprite{Color: color}, Position: at, Size: vmath.V2(size, size), Additive: true})
}

func (t *trail) show(at vmath.Vec3, angle, radius float32, color vmath.Color) {
	t.Object().SetTransform(vmath.Transform{Position: at, Rotation: vmath.AxisAngle(vmath.Up, angle), Scale: v3(radius, 1, radius)})
	t.color, t.life = color, 1
}

func (t *trail) fade(dt float32) {
	t.SetEnabled(t.life > 0)
	if t.life > 0 {
		t.SetColor(t.color.WithAlpha(t.life))
		t.Object().Rotate(vmath.Up, -2.5*dt)
		t.life -= 4 * dt
	}
}

// FinalTick shows what this frame's ticks have begun, too.
func (e *effects) FinalTick(madang.GameObject) {
	dt := e.scene.Time().Delta
	e.shake -= e.shake * ease(9, dt)
	e.slash.fade(dt)
	e.ring.fade(dt)
	for i := range e.sparks {
		p := &e.sparks[i]
		if p.life <= 0 {
			continue
		}
		e.halo(p.at, p.color.WithAlpha(p.life), p.size*(0.4+0.6*p.life))
		p.at, p.life = p.at.Add(p.velocity.Scale(dt)), p.life-2*dt
	}
}
