package main

import (
	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/particles"
	"github.com/madang-engine/madang/physics"
	"github.com/madang-engine/madang/vmath"
)

// breach brings a section of wall down, or a gate's doors. Navigation follows the colliders, so the way opens by itself.
func (g *game) breach(index int) {
	s, d := g.field.walls[index], newDice(index, g.Step)
	if s.show(false); g.Target == index {
		g.Target = none
	}
	g.play(g.sounds.collapse, s.middle, 120)
	g.notice.tell("A way is open")
	space, columns, courses, tint := s.site.World(), 8, 7, vmath.White
	if s.gate != noGate {
		columns, courses, tint = 4, 3, oxblood
	} else {
		top := s.middle.Add(v3(0, wallHeight, 0))
		for _, a := range g.crowd.Within(nil, top, wallLength, madang.AllLayers) {
			if at := space.Inverse().Point(a.Position()); vmath.Abs(at.X) < wallLength/2 && at.Y > wallHeight-1 {
				g.army.wound(g.army.table.Get(a.Object()), fullHealth, nil)
			}
		}
	}
	for i := range 2 * columns * courses {
		face := float32(i%2*2 - 1)
		at := v3((float32(i/2%columns)-float32(columns-1)/2)*1.75, 1.3+float32(i/2/columns)*1.05, face*2.2)
		o := g.scene.New("Rubble")
		o.SetLayer(debrisLayer)
		o.SetTransform(vmath.Transform{Position: space.Point(at), Rotation: s.site.Rotation(), Scale: v3(d.between(0.8, 1.6), d.between(0.5, 0.9), d.between(0.7, 1.3))})
		o.RenderMesh(g.art.block.mesh, g.art.block.material).SetColor(tint.Scale(d.between(0.7, 1)).WithAlpha(1))
		burst := v3(at.X*0.3, 1, face*at.Y*0.6).Add(d.scatter(1.5))
		physics.Add(o, physics.Body{Friction: 0.9, Velocity: space.Direction(burst), Spin: d.scatter(3)})
		o.Add(&rubble{Seconds: d.between(6, 8)})
		g.effects.dust.Emit(particles.Emission{Position: o.Position(), Count: 2, Scale: 4})
	}
}

// rubble is a block that tumbles for a while. It then sinks into the ground, so that men can be seen to cross it, and costs nothing more.
type rubble struct{ Seconds float32 }

func (r *rubble) Tick(o madang.GameObject) {
	delta := o.Scene().Time().Delta
	switch r.Seconds -= delta; {
	case r.Seconds > 1:
	case physics.Of(o).Exists():
		o.Remove(physics.Of(o))
		o.RemoveCollider()
	case r.Seconds > 0:
		o.Translate(v3(0, -0.35*delta, 0))
	default:
		o.Remove(r)
	}
}
