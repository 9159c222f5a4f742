package main

import (
	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/particles"
	"github.com/madang-engine/madang/vmath"
)

const (
	reloadSteps = 9 * stepsInSecond
	stoneSteps  = 5 * stepsInSecond // in the air
	armPivot    = 4.2               // metres up
	armLength   = 6
)

func (p *plan) catapults() int    { return min(2+p.columns/3, 12) }
func (p *plan) wallStrength() int { return 2 * p.catapults() }

// catapult is what shows of one. They throw by the battle's clock, so all that is saved is where their stones are going.
type catapult struct {
	frame, arm, stone madang.GameObject
	fire              *particles.Emitter
}

// addCatapults stands them in a line behind the attackers.
func (f *field) addCatapults(a *art) {
	for i := range f.catapults() {
		frame := place(f.root, a.catapult, f.onGround(v3((float32(i)-float32(f.catapults()-1)/2)*18, 0, f.bounds.Min.Z+10)))
		stone := place(f.root, a.stone, vmath.Vec3{})
		trail := particles.Fire()
		trail.Rate, trail.Size, trail.Life, trail.Glow = 400, particles.Between(1.4, 2), particles.Between(0.08, 0.25), 4
		f.engines = append(f.engines, catapult{frame, place(frame, a.arm, v3(0, armPivot, 0)), stone, particles.Add(stone, trail)})
	}
}

// sinceThrow returns the steps since a catapult last threw, or would have. They take it in turns.
func (g *game) sinceThrow(i int) int { return (g.Step + i*reloadSteps/len(g.Stones)) % reloadSteps }

// stoneArc returns the flight of a catapult's present stone.
func (g *game) stoneArc(i int) arc {
	d := newDice(i, g.Step-g.sinceThrow(i))
	mark := g.field.walls[g.Stones[i]].site.World().Point(v3(d.between(-4, 4), d.between(3, 7), -wallWidth/2))
	return throw(g.field.engines[i].frame.Position().Add(v3(0, armPivot+armLength, 0)), mark, stoneSteps/stepsInSecond)
}

func (g *game) bombard() {
	for i, section := range g.Stones {
		switch since := g.sinceThrow(i); {
		case since == 0 && g.Target != none:
			g.Stones[i] = g.Target
			g.play(g.sounds.heave, g.field.engines[i].frame.Position(), 30)
		case since == stoneSteps && section != none:
			g.shatter(g.stoneArc(i).at(stoneSteps / stepsInSecond))
			if g.Walls[section] == 1 {
				g.breach(section)
			}
			g.Walls[section], g.Stones[i] = max(g.Walls[section]-1, 0), none
		}
	}
}

func (g *game) showCatapults() {
	const cocked, thrown = -2, 0.3 // angles of the arm from upright
	for i, c := range g.field.engines {
		flying, age := g.Stones[i] != none, (float32(g.sinceThrow(i))+g.scene.Time().FixedFraction())/stepsInSecond
		angle := float32(cocked)
		if flying {
			angle = vmath.Lerp(thrown, cocked, vmath.Smoothstep(1, 4.8, age))
		} else if g.Target != none {
			angle = vmath.Lerp(cocked, thrown, vmath.Smoothstep(-0.4, 0, age-reloadSteps/stepsInSecond))
		}
		c.arm.SetEuler(v3(angle, 0, 0))
		if c.stone.SetEnabled(c.fire, flying); flying {
			c.stone.SetPosition(g.stoneArc(i).at(age))
		} else {
			c.stone.SetPosition(c.arm.World().Point(v3(0, armLength, 0.7)))
		}
	}
}
