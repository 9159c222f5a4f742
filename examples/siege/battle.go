package main

import (
	"errors"
	"fmt"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/audio"
	"github.com/madang-engine/madang/vmath"
)

const (
	stepsInSecond = 60
	flagReach     = 12 // metres
	flagSeconds   = 15 // for which it must be held
)

type side uint8

const (
	attackers side = iota // the player's
	defenders
)

var sideColors = [...]vmath.Color{vmath.Hex(0x3f8cf0), vmath.Hex(0xe8452f)}

func (s side) layer() madang.Layer       { return attackerLayer + madang.Layer(s) }
func (s side) enemies() madang.LayerMask { return (1 - s).layer().Mask() }

type outcome uint8

const (
	undecided outcome = iota
	won
	routed
	tooLate
)

// battle is the component that a saved game holds. The field and the fortress are built again from its Size.
type battle struct {
	Size      int
	Begun     bool
	Step      int
	Regiments []regiment
	Relayed   int   // the last of those whose order was passed on
	Walls     []int // the stones that each section can still take
	Target    int   // the section that the catapults aim at, or none
	Stones    []int // the section to which each catapult's is flying, or none
	Quiver    quiver
	Held      float32 // the share of its time for which the flag has been
	Outcome   outcome
	View      view

	alive [2]int `json:"-"` // by side
}

const none = -1

// seconds is the age of the battle in this frame, which lies between two steps.
func (g *game) seconds() float32 {
	if !g.Begun {
		return 0
	}
	return (float32(g.Step) + g.scene.Time().FixedFraction()) / stepsInSecond
}

// judge decides whether the battle is over.
func (g *game) judge() {
	if g.Outcome != undecided {
		return
	}
	_, attacked := g.crowd.NearestAgent(g.field.flag, flagReach, defenders.enemies())
	if _, guarded := g.crowd.NearestAgent(g.field.flag, flagReach, attackers.enemies()); !attacked {
		g.Held = max(g.Held-1.0/(flagSeconds*stepsInSecond), 0)
	} else if !guarded {
		g.Held += 1.0 / (flagSeconds * stepsInSecond)
	}
	switch {
	case g.Held >= 1:
		g.Outcome = won
	case g.alive[attackers] < g.field.attackers/10:
		g.Outcome = routed
	case float32(g.Step) >= g.field.dawn*stepsInSecond:
		g.Outcome = tooLate
	default:
		return
	}
	g.scene.Audio().Play(g.sounds.gong, audio.Options{})
}

// validate refuses a file whose numbers do not fit each other, before it replaces the running battle.
func (b *battle) validate([]madang.Component) error {
	if b.Size < leastSoldiers || b.Size > mostSoldiers {
		return fmt.Errorf("a battle has from %d to %d soldiers, not %d", leastSoldiers, mostSoldiers, b.Size)
	}
	p, q := newPlan(b.Size), &b.Quiver
	sound := b.Step >= 0 && b.Relayed >= 0 && b.Outcome <= tooLate && len(b.Walls) == p.sections() && len(b.Stones) == p.catapults() &&
		len(q.Shots) == min(q.Loosed, p.arrows()) && 0 <= q.Struck && q.Struck <= q.Loosed && q.Loosed-q.Struck <= len(q.Shots)
	for _, section := range append([]int{b.Target}, b.Stones...) {
		sound = sound && section >= none && section < len(b.Walls)
	}
	for _, r := range b.Regiments {
		sound = sound && r.Side <= defenders && r.Strength > 0
	}
	for _, s := range q.Shots {
		sound = sound && s.Side <= defenders
	}
	if !sound {
		return errors.New("the battle's numbers do not fit each other")
	}
	return nil
}
