package main

import (
	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/audio"
	"github.com/madang-engine/madang/vmath"
)

const (
	maxHorde = 1_000_000
	riseRate = 900 // foes a second
	bruteGap = 100 // one foe in so many is a brute
	restTime = 2.5 // before each wave
)

// battle is the rules, and the component on the root of all that a saved game holds.
type battle struct {
	Horde, Waves int
	Wave         int // from 1
	Risen, Kills int // since the first wave
	Rest         float32
	Seconds      float32
	Camera       orbit

	field `json:"-"`
}

// field is what a battle has that is not saved.
type field struct {
	*world
	root       madang.GameObject
	hero       *hero
	foes       []*foe
	persimmons []*persimmon
	near       []madang.GameObject // for the answers to queries
}

// newBattle returns the root of a battle that has not begun.
func (w *world) newBattle() madang.GameObject {
	root := w.scene.New("Battle")
	root.Add(&battle{Horde: w.options.Horde, Waves: w.options.Waves, Wave: 1, Rest: restTime, Camera: orbit{Pitch: 0.33}})
	w.addHero(root)
	for range maxPersimmons {
		w.addPersimmon(root)
	}
	for range min(w.options.Horde, w.quality.atOnce) {
		w.addFoe(root)
	}
	return root
}

// through returns the number of foes in the waves up to one. Each wave is larger than the last, and none is empty.
func (b *battle) through(wave int) int {
	share := float64(wave) / float64(b.Waves)
	return wave + int(float64(b.Horde-b.Waves)*share*share)
}

func (b *battle) won() bool  { return b.Kills >= b.Horde }
func (b *battle) over() bool { return b.won() || b.hero.Health == 0 }

func (b *battle) countKill(at vmath.Vec3, wasBrute bool) {
	if b.Kills++; wasBrute {
		b.dropPersimmon(at)
	}
}

// Tick sends the waves.
func (b *battle) Tick(madang.GameObject) {
	dt := b.scene.Time().Delta
	switch {
	case b.over():
	case b.Rest > 0:
		if b.Rest -= dt; b.Rest <= 0 {
			b.scene.Audio().Play(b.sounds.gong, audio.Options{})
		}
	case b.Kills >= b.through(b.Wave):
		b.Wave, b.Rest = b.Wave+1, restTime
	case dt > 0:
		b.raise(min(b.through(b.Wave)-b.Risen, 1+int(riseRate*dt)))
	}
	if !b.over() {
		b.Seconds += dt
	}
}

// raise brings up to count foes into the yard, in a ring about the hero that is wider for a larger wave.
func (b *battle) raise(count int) {
	depth := 0.7 * vmath.Sqrt(float32(min(b.through(b.Wave)-b.through(b.Wave-1), len(b.foes))))
	zeal := 1 + 0.3*float32(b.Wave-1)/float32(b.Waves)
	for _, f := range b.foes {
		if count <= 0 {
			return
		}
		if f.body.Object().ActiveSelf() {
			continue
		}
		at := level(b.hero.position()).Add(heading(b.between(0, turn)).Scale(10 + b.between(0, depth)))
		if at == b.yard.inside(at, brute.radius()) { // or else it gets another chance in the next frame
			b.Risen++
			f.rise(at, b.Risen%bruteGap == 0, zeal*b.between(0.85, 1.15)) // no two keep step
			count--
		}
	}
}
