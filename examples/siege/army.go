package main

import (
	"fmt"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/nav"
	"github.com/madang-engine/madang/vmath"
)

// turns is the number of steps in which every soldier thinks once.
const turns = 24

// army is the system that runs the soldiers of both sides. In each step a share of them think, on all cores,
// and each writes only to himself. What they do to others is then carried out on one core, in order.
// So the battle is the same on any number of cores.
type army struct {
	game    *game
	table   *madang.Table[soldier]
	objects []madang.GameObject // in the order of the table

	first   int // of this step's share
	deeds   []deed
	shots   []shot // of those whose deed is to loose one
	think   func(int, *vmath.Transform)
	tallies [turns]tally
}

// tally counts those who are fighting.
type tally struct{ melee, shooting int }

func (a *army) Start(s *madang.Scene) {
	a.table = madang.RegisterTable[soldier](s, "Soldier")
	a.think = func(i int, _ *vmath.Transform) {
		if s := &a.table.Values()[a.first+i]; s.Health > 0 {
			d := newDice(a.game.Step, i)
			a.deeds[i] = s.think(a.game, &d, &a.shots[i])
		}
	}
}

// muster gives the table's soldiers their handles, and the regiments their men. Nobody enters or leaves
// the table during a battle, the fallen included, so pointers to its rows last.
func (a *army) muster() error {
	a.objects, a.tallies = a.table.Objects(a.objects[:0]), [turns]tally{}
	share := len(a.objects)/turns + 1
	a.deeds, a.shots = make([]deed, share), make([]shot, share)
	for i, o := range a.objects {
		s := &a.table.Values()[i]
		var walks, shows bool
		if s.agent, walks = madang.Get[nav.Agent](o); !walks && s.Health <= 0 {
			continue
		}
		s.body, shows = madang.Get[madang.ModelAnimator](o)
		if !walks || !shows || s.Health <= 0 || s.Regiment < 0 || int(s.Regiment) >= len(a.game.Regiments) {
			return fmt.Errorf("soldier %d lacks health, a walker, a model or a regiment", i)
		}
		r := &a.game.Regiments[s.Regiment]
		r.enlist(s)
		a.game.alive[r.Side]++
	}
	return nil
}

func (a *army) FixedTick(scene *madang.Scene) {
	if !a.game.Begun {
		return
	}
	count, turn := len(a.objects), a.game.Step%turns
	a.first = count * turn / turns
	clear(a.deeds)
	scene.Parallel(a.objects[a.first:count*(turn+1)/turns], a.think)

	var t tally
	for i, did := range a.deeds {
		if did == nothing {
			continue
		}
		switch s := &a.table.Values()[a.first+i]; did {
		case challenges:
			s.pair()
		case parts:
			s.unpair()
		case hits:
			a.wound(s.foe, 1, s)
			fallthrough
		case fences:
			t.melee++
		case looses:
			a.game.arrows.loose(a.shots[i])
			fallthrough
		case aims:
			t.shooting++
		}
	}
	a.tallies[turn] = t
}

func (a *army) fighting() (sum tally) {
	for _, t := range a.tallies {
		sum.melee, sum.shooting = sum.melee+t.melee, sum.shooting+t.shooting
	}
	return sum
}

// wound takes some of a soldier's health, and fells him if that was all. The striker is nil for an arrow or a fall.
func (a *army) wound(s *soldier, points int8, striker *soldier) {
	if s.Health <= 0 {
		return
	}
	r := &a.game.Regiments[s.Regiment]
	if s.Health -= points; striker != nil && r.seen {
		a.game.clash(s)
	}
	if s.Health <= 0 {
		s.unpair()
		r.discharge(s)
		a.game.alive[r.Side]--
		a.game.crowd.Remove(s.body.Object())
		a.game.fell(s, r.seen)
	}
}
