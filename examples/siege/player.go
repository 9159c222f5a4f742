package main

import (
	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/audio"
	"github.com/madang-engine/madang/decals"
	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/ui"
	"github.com/madang-engine/madang/vmath"
)

const mostRings = 3000

var selectedColor = vmath.Hex(0x9cff8a)

// player is what the mouse is in the middle of.
type player struct {
	dragging bool
	corner   vmath.Vec2 // in pixels, where the drag began
	marker   vmath.Vec3 // of the last order
	marked   float32    // seconds for which that still shows
	hurried  bool
}

// command turns the player's input into selections and orders.
func (g *game) command() {
	in, c, p := g.scene.Input(), g.scene.Canvas(), &g.player
	mouse := in.MousePosition()
	switch {
	case in.Mouse(input.MouseLeft) == input.Down && !c.MouseOver():
		p.dragging, p.corner = true, mouse
	case p.dragging && in.Mouse(input.MouseLeft).Held():
		c.Panel(between(c.FromPixels(p.corner), c.FromPixels(mouse)), ui.Style{Color: selectedColor.WithAlpha(0.08), Border: 1.5, BorderColor: selectedColor})
	case p.dragging:
		p.dragging = false
		g.selectIn(between(p.corner, mouse), in.Key(input.LeftShift).Held())
	case in.Mouse(input.MouseRight) == input.Down && !c.MouseOver():
		if hit, found := g.scene.Camera().Pick(mouse, sceneryLayer.Mask()); found && !g.aimCatapults(hit) {
			g.order(hit.Point)
		}
	}
	p.hurried = p.hurried != (in.Action("Hurry") == input.Down)
	all, charge, halt := in.Action("Select all") == input.Down, in.Action("Charge") == input.Down, in.Action("Halt") == input.Down
	if charge {
		g.scene.Audio().Play(g.sounds.horn, audio.Options{})
	}
	for i := range g.Regiments {
		r := &g.Regiments[i]
		if r.selected = (r.selected || all) && r.Side == attackers && len(r.men) > 0; r.selected && charge {
			r.Duty = charging
		} else if r.selected && halt {
			r.Duty = obeying
			r.send(r.center)
		}
	}
}

func between(a, b vmath.Vec2) ui.Rect {
	return ui.Rect{X: min(a.X, b.X), Y: min(a.Y, b.Y), Width: vmath.Abs(a.X - b.X), Height: vmath.Abs(a.Y - b.Y)}
}

// selectIn selects the regiments that show in a box of pixels, and the one that is under its middle.
func (g *game) selectIn(box ui.Rect, more bool) {
	camera := g.scene.Camera()
	for i := range g.Regiments {
		r := &g.Regiments[i]
		r.selected = r.selected && more
		for k := 0; k < len(r.men) && r.Side == attackers && !r.selected; k += len(r.men)/40 | 1 {
			pixel, ahead := camera.ToScreen(r.men[k].position().Add(vmath.Up))
			r.selected = ahead && box.Contains(pixel)
		}
	}
	if hit, found := camera.Pick(box.Center(), sceneryLayer.Mask()); found {
		if a, found := g.crowd.NearestAgent(hit.Point, 4, attackerLayer.Mask()); found {
			g.Regiments[g.army.table.Get(a.Object()).Regiment].selected = true
		}
	}
}

// aimCatapults has them throw at what was hit, if that is the face of a wall or of a barred gate.
func (g *game) aimCatapults(hit madang.Hit) bool {
	for i, s := range g.field.walls {
		if hit.Object.Parent().Alive() && (hit.Object.Parent() == s.whole || s.gate == barredGate && hit.Point.Distance(s.middle) < wallLength/2) &&
			hit.Normal.Y < 0.5 && g.Walls[i] > 0 {
			g.Target = i
			g.notice.tell("The catapults take aim")
			return true
		}
	}
	return false
}

// order sends the selected regiments to a point. They keep their places among each other.
func (g *game) order(point vmath.Vec3) {
	var sum vmath.Vec3
	var count float32
	for i := range g.Regiments {
		if r := &g.Regiments[i]; r.selected {
			sum, count = sum.Add(r.center), count+1
		}
	}
	for i := range g.Regiments {
		if r := &g.Regiments[i]; r.selected {
			goal := g.field.onGround(point.Add(r.center.Sub(sum.Scale(1 / count))))
			if ground, found := g.crowd.Nearest(point, 2); found && count == 1 && g.crowd.Reachable(r.sample(0).agent.Position(), ground) {
				goal = ground // which may be the top of a wall
			}
			r.Duty = obeying
			r.send(goal)
		}
	}
	if count > 0 {
		g.player.marker, g.player.marked = point, 1
		g.scene.Audio().Play(g.sounds.thud, audio.Options{Pitch: 2, Volume: 0.5})
	}
}

// showOrders marks what is selected, where it was sent, and what the catapults aim at.
func (g *game) showOrders() {
	e, p, rings := &g.effects, &g.player, 0
	for i := range g.Regiments {
		r := &g.Regiments[i]
		if !r.selected || len(r.men) == 0 {
			continue
		}
		size := 1 + r.center.Distance(e.eye)/25
		g.scene.DrawBar(madang.Bar{
			Position: r.center.Add(v3(0, bannerHeight+size/2, 0)), Fill: float32(len(r.men)) / float32(r.Strength), Color: selectedColor, Size: vmath.V2(size, size/7),
		})
		if rings += len(r.men); r.center.Distance(e.eye) > detailRange || rings > mostRings {
			rings -= len(r.men)
			e.rings.Show(decals.Decal{Position: r.center, Size: 2.4*r.spread + 2, Reach: 4, Color: selectedColor.WithAlpha(0.7)})
			continue
		}
		for _, s := range r.men {
			e.rings.Show(decals.Decal{Position: s.position(), Size: 1.2, Reach: 0.3, Color: selectedColor})
		}
	}
	if p.marked -= g.scene.Time().UnscaledDelta; p.marked > 0 {
		e.rings.Show(decals.Decal{Position: p.marker, Size: p.marked * (2 + g.View.Distance/10), Color: gold})
	}
	if g.Target != none {
		space := g.field.walls[g.Target].site.World()
		e.rings.Show(decals.Decal{Position: space.Point(v3(0, wallHeight/2, -wallWidth/2)), Normal: space.Z.Neg(), Size: 7, Reach: 1.5, Color: gold})
	}
	e.rings.Show(decals.Decal{Position: g.field.flag, Size: 2 * flagReach, Reach: 0.3, Color: sideColors[defenders].Lerp(sideColors[attackers], g.Held)})
}
