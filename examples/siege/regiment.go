package main

import (
	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/audio"
	"github.com/madang-engine/madang/nav"
	"github.com/madang-engine/madang/vmath"
)

const (
	// samples is how many of its men stand for a regiment, so that nothing on one core looks at every soldier.
	samples = 8
	// relayedInStep is about how many men are given a new order in one step.
	relayedInStep = 1000
)

type duty uint8

const (
	obeying  duty = iota // it goes where the player says
	charging             // it seeks the enemy out
	guarding             // it does so within the walls
	onWall
)

// regiment is those who take their orders together.
type regiment struct {
	Side               side
	Archers            bool
	Duty               duty
	Strength           int // at the start
	Home, Goal, Facing vmath.Vec3
	Pending            bool // its men have yet to be told of the Goal

	men    []*soldier `json:"-"` // the living
	center vmath.Vec3 `json:"-"`
	spread float32    `json:"-"` // from there to about the furthest
	foe    *regiment  `json:"-"` // the best that it can fight

	fighting int  `json:"-"` // of its samples, hand to hand
	queued   bool `json:"-"` // behind friends who are fighting, or queued themselves
	halted   bool `json:"-"` // at its Goal
	pressed  bool `json:"-"` // an enemy may be near one of its men
	seen     bool `json:"-"` // it is near the camera
	selected bool `json:"-"`

	banner, torch madang.GameObject `json:"-"`
	din           audio.Voice       `json:"-"`
}

func (r *regiment) enlist(s *soldier) { s.rank, r.men = int32(len(r.men)), append(r.men, s) }

func (r *regiment) discharge(s *soldier) {
	last := r.men[len(r.men)-1]
	r.men[s.rank], last.rank = last, s.rank
	if r.men = r.men[:len(r.men)-1]; len(r.men) == 0 {
		r.banner.Destroy()
		r.din.FadeOut(1)
	} else if r.banner.Parent() == s.body.Object() {
		_ = r.banner.SetParent(r.sample(samples / 2).body.Object()) // which fails only for a cycle
	}
}

// sample returns one of a few men who are spread over the regiment.
func (r *regiment) sample(i int) *soldier {
	return r.men[len(r.men)*(100*i+10+37*i%80)/(100*samples)] // at uneven steps, or all would be in one file
}

func (r *regiment) anyone(d *dice) *soldier { return r.men[int(d.roll()*float32(len(r.men)))] }

// raiseBanner gives a man in the middle the regiment's flag, which has a torch for the night.
func (r *regiment) raiseBanner(g *game) {
	r.banner = place(r.men[(len(r.men)+g.field.files)/2%len(r.men)].body.Object(), g.art.banners[r.Side], v3(-0.3, 0, 0.15))
	r.banner.SetSaved(false)
	r.torch = addTorch(place(r.banner, g.art.flame, v3(0, bannerHeight+0.5, 0)), 14, false)
}

func (r *regiment) locate() {
	var places [samples]vmath.Vec3
	r.center, r.spread, r.fighting = vmath.Vec3{}, 0, 0
	for i := range places {
		if places[i] = r.sample(i).agent.Position(); r.sample(i).foe != nil {
			r.fighting++
		}
		r.center = r.center.Add(places[i].Scale(1.0 / samples))
	}
	for _, p := range places {
		r.spread = max(r.spread, p.Distance(r.center))
	}
}

// survey finds out, once a second, where a regiment is and who is near.
func (g *game) survey(r *regiment) {
	r.locate()
	r.halted = !r.Pending && r.center.Distance(r.Goal) < g.field.pitch/3+r.spread/2
	r.foe, r.pressed, r.queued = nil, false, false
	nearest := float32(endless)
	for i := range g.Regiments {
		other := &g.Regiments[i]
		switch way := other.center.Sub(r.center); {
		case len(other.men) == 0:
		case other.Side == r.Side:
			r.queued = r.queued || r.waitsFor(other, way, g.field.pitch)
		default:
			distance := way.Len()
			r.pressed = r.pressed || distance < 1.5*(r.spread+other.spread)+3*sightRange
			// A remnant is not worth going as far for.
			if distance += 2 * g.field.pitch * (1 - float32(len(other.men))/float32(other.Strength)); distance < nearest && (r.Archers || other.Duty != onWall) {
				r.foe, nearest = other, distance
			}
		}
	}
}

// waitsFor reports whether a friend, which lies a way off, holds the front just ahead. To press on would make a crush.
func (r *regiment) waitsFor(friend *regiment, way vmath.Vec3, pitch float32) bool {
	ahead := way.Dot(r.Facing)
	return ahead > pitch/4 && ahead < 1.3*pitch && way.Dot(way)-ahead*ahead < pitch*pitch/3 &&
		(friend.fighting > 0 || friend.queued && friend.Facing.Dot(r.Facing) > 0.5) && 4*len(friend.men) > 3*friend.Strength
}

func (r *regiment) shoots(g *game) bool {
	return r.Archers && r.halted && r.foe != nil && len(r.foe.men) > 0 && r.foe.center.Distance(r.center) < g.field.bowshot()
}

// send gives a regiment somewhere to go. It faces the way that it went.
func (r *regiment) send(goal vmath.Vec3) {
	if way := level(goal.Sub(r.center)); way.Len() > 8 {
		r.Facing = way.Normalize()
	}
	r.Goal, r.Pending, r.halted = goal, true, false
}

// relayOrders tells the men of a few regiments where to go. An order to a whole army so spreads through it, and no frame is long.
func (g *game) relayOrders(men int) {
	for range g.Regiments {
		g.Relayed = (g.Relayed + 1) % len(g.Regiments)
		r := &g.Regiments[g.Relayed]
		if !r.Pending {
			continue
		}
		g.marching = g.marching[:0]
		for _, s := range r.men {
			g.marching = append(g.marching, s.agent)
		}
		g.crowd.March(g.marching, r.Goal, nav.Formation{Spacing: spacing, Facing: r.Facing})
		if r.Pending, men = false, men-len(r.men); men <= 0 {
			return
		}
	}
}
