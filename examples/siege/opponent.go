package main

import "slices"

// sallySeconds is how long the defenders wait for the attack, before they come out to meet it.
const sallySeconds = 12

// lead is the computer's command of a regiment: of the defenders, and of those that the player has told to charge.
func (g *game) lead(r *regiment) {
	f, foe := g.field, r.foe
	goal := r.Home
	switch {
	case r.Duty == obeying || r.Duty == onWall || r.Side == defenders && g.Step < sallySeconds*stepsInSecond:
		return
	case r.fighting > samples/4:
		return
	case r.queued:
		goal = f.onGround(r.center)
	case r.Side == defenders && g.Held > 0:
		goal = f.flag
	case r.Side == attackers && (foe == nil || r.center.Distance(f.flag) < r.center.Distance(foe.center)+flagReach):
		goal = f.flag
	case r.Side == attackers && foe.Duty == onWall && g.dark(): // there is no more time to pick off sentries
		goal = f.flag
	case foe == nil:
	case r.Archers && r.center.Distance(foe.center) < 0.85*f.bowshot():
		goal = f.onGround(r.center)
	case r.Duty == charging || outside(f.fortress, foe.center) == 0:
		goal = f.onGround(foe.center.Add(level(foe.center.Sub(r.center)).Normalize().Scale(f.pitch)))
	}
	// In the open it goes by stages, as the way for a whole regiment takes time and memory by its length.
	if way := goal.Sub(r.center); way.Len() > 3*f.pitch && max(goal.Z, r.center.Z) < f.fortress.Min.Z {
		goal = f.onGround(r.center.Add(way.Normalize().Scale(3 * f.pitch)))
	}
	// A new order costs a new way, so it lets the old one stand while that is nearly right.
	if goal.Distance(r.Goal) > f.pitch/4+0.3*goal.Distance(r.center) || goal == f.flag && r.Goal != goal {
		r.send(goal)
	}
	if r.Side == attackers && g.Target == none {
		g.Target = g.nextBreach()
	}
}

// nextBreach returns the section of the front wall to break next, from the gate outwards. A third of them is enough.
func (g *game) nextBreach() int {
	across := g.field.across
	for i := range across/3 + 1 {
		if section := across/2 + (i+1)/2*2*(i%2*2-1); g.Walls[section] > 0 {
			return section
		}
	}
	return none
}

// autoplay has the computer lead the attackers too.
func (g *game) autoplay() {
	g.Begun = true
	for i := range slices.IndexFunc(g.Regiments, func(r regiment) bool { return r.Side == defenders }) {
		g.Regiments[i].Duty = charging
	}
}
