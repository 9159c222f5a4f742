package main

import (
	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/nav"
	"github.com/madang-engine/madang/vmath"
)

const (
	soldierRadius = 0.3
	soldierSpeed  = 3.8
	fullHealth    = 10

	swordLength = 1.4 // metres at which two stand to fight
	helpRange   = 1.9 // within which a third joins in
	fightRange  = 2.6 // within which blows land
	sightRange  = 8   // within which an idle man goes for a free enemy

	// A blow or a shot takes so many of a soldier's turns, and lands at so many after it begins.
	blowBeats, blowLands  = 3, 1
	shotBeats, shotLooses = 20, 3
)

// soldier is a row of the army's table. While soldiers think, they read only the Health and the rival of others.
type soldier struct {
	Regiment int32
	Health   int8 `json:",omitzero"`

	beat  uint8                `json:"-"` // turns since his blow or shot began
	gait  gait                 `json:"-"`
	rank  int32                `json:"-"` // his index among the regiment's men
	rival *soldier             `json:"-"` // in a duel, who has him for a rival too
	foe   *soldier             `json:"-"` // whom he last went for
	agent nav.Agent            `json:"-"`
	body  madang.ModelAnimator `json:"-"`
}

// deed is what comes of a soldier's turn.
type deed uint8

const (
	nothing deed = iota
	challenges
	parts
	fences
	hits
	aims
	looses
)

// think takes a soldier's turn, inside Parallel.
func (s *soldier) think(g *game, d *dice, arrow *shot) deed {
	r := &g.Regiments[s.Regiment]
	if s.rival == nil && r.pressed {
		s.foe = s.seek(g, r, d)
	} else {
		s.foe = s.rival
	}
	switch {
	case s.foe != nil:
		return s.fight(r, d)
	case r.shoots(g):
		return s.shoot(g, r, d, arrow)
	}
	s.agent.Resume()
	s.walk(d)
	return nothing
}

// seek returns an enemy to go for, or nil. A man on the run passes most of those that he meets, and all who
// have a rival already, so armies run deep into each other. One who stands helps a comrade beside him.
func (s *soldier) seek(g *game, r *regiment, d *dice) *soldier {
	marches, reach := s.agent.Status() == nav.Walking, float32(fightRange)
	if roll := d.roll(); s.foe == nil && (roll > 0.4 || marches && roll > 0.7/float32(g.field.files)) {
		return nil
	} else if r.halted && !r.Archers {
		reach = sightRange
	}
	enemy, found := s.agent.Nearest(reach, r.Side.enemies())
	if !found {
		return nil
	}
	foe, here, there := g.army.table.Get(enemy.Object()), s.agent.Position(), enemy.Position()
	if foe.rival != nil && (marches || here.Distance(there) > helpRange) {
		return nil
	}
	if _, open := g.crowd.Walk(here, there); !open {
		return nil
	}
	return foe
}

func (s *soldier) fight(r *regiment, d *dice) deed {
	there := s.foe.agent.Position()
	s.agent.Confront(there, swordLength)
	switch distance := there.Distance(s.agent.Position()); {
	case s.rival != nil && distance > 2*fightRange:
		return parts
	case s.rival == nil && s.foe.rival == nil && distance < 1.5*fightRange:
		return challenges
	case distance > fightRange:
		s.walk(d)
		return nothing
	}
	skill := float32(0.4)
	if r.Archers {
		skill = 0.2
	}
	if s.swing(blowBeats, d.roll() < 0.7, d) == blowLands && d.roll() < skill {
		return hits
	}
	return fences
}

func (s *soldier) shoot(g *game, r *regiment, d *dice, arrow *shot) deed {
	mark := r.foe.anyone(d).agent
	s.agent.Confront(r.foe.center, endless)
	volley := (g.Step/turns + int(s.Regiment)) % shotBeats
	if s.swing(shotBeats-2, volley == 1 || volley == 0 && d.roll() < 0.5, d) != shotLooses {
		return aims
	}
	to := mark.Position().Add(mark.Velocity().Scale(flightSeconds * d.roll())).Add(d.scatter(2))
	*arrow = g.aim(r.Side, s.agent.Position().Add(v3(0, 1.5, 0)), to)
	return looses
}

const endless = 1e9

// swing goes on with an attack of so many beats, or begins one if he is ready. It returns the beat that he is at.
func (s *soldier) swing(beats uint8, ready bool, d *dice) uint8 {
	if s.beat++; s.gait == attacking && s.beat < beats {
		return s.beat
	}
	if s.beat = beats; ready {
		s.beat, s.gait = 0, attacking
		s.body.SetSpeed(d.between(0.9, 1.15))
		s.body.CrossFadeOnce("Attack", 0.1)
	} else if s.gait != attacking {
		s.walk(d)
	}
	return s.beat
}

type gait uint8

const (
	unknownGait gait = iota // as after a load
	attacking
	standing
	walking
	running
)

var gaits = [...]struct {
	clip  string
	speed float32
}{standing: {"Idle", 1}, walking: {"Walk", 1.1}, running: {"Run", 0.85 * soldierSpeed / figure.RunSpeed}}

// walk chooses the clip that suits his speed. Plain clips cost a crowd less than a blend.
func (s *soldier) walk(d *dice) {
	now := standing
	if speed := s.agent.Velocity().Len(); speed > 2 {
		now = running
	} else if speed > 0.3 {
		now = walking
	}
	if s.gait != now && !s.body.Playing(gaits[now].clip) {
		s.body.SetSpeed(gaits[now].speed * d.between(0.93, 1.07))
		s.body.CrossFade(gaits[now].clip, 0.2)
		s.body.Seek(3 * d.roll())
	}
	s.gait = now
}

// pair begins a duel with his foe, unless another has come first.
func (s *soldier) pair() {
	if f := s.foe; s.rival == nil && f.rival == nil && min(s.Health, f.Health) > 0 {
		s.rival, f.rival = f, s
	}
}

func (s *soldier) unpair() {
	if s.rival != nil {
		s.rival.rival, s.rival = nil, nil
	}
}

func (s *soldier) position() vmath.Vec3 { return s.body.Object().Position() }
